"""A development set as one model scores it: as published, dealt at random, and with planted senses."""

import random
from collections.abc import Iterable
from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path

import numpy as np
import pandas as pd
from scipy.stats import spearmanr
from sklearn.metrics import adjusted_rand_score, roc_auc_score

from development import LANGUAGE_OF, Vectors, Word, in_form_of, read_set
from senseshift.arrays import Floats, generator
from senseshift.change.comparison import Comparison
from senseshift.change.gain_loss import sense_change
from senseshift.change.measures.table import MEASURES
from senseshift.change.resampling import PermutationTest
from senseshift.evaluation.statistics import Statistic, mean, spearman
from senseshift.senses.base import NOISE
from senseshift.senses.finding import SenseFinder
from senseshift.senses.settings import Cluster
from senseshift.workflow.defaults import Choices, listed_measure, resolve_cluster
from studies import READING

PLANTED_SHARE, PLANTED_WORDS = 0.3, 20
PLANTED_P = 0.05 * PLANTED_WORDS / 300  # what q < 0.05 asks of 20 findings among 300 words
DEALS = 500  # with fewer, the share called changed is uncertain by a point
Estimate = dict[str, float | None]


@dataclass(frozen=True)
class ScoredSet:
    words: list[Word]
    vectors: Vectors
    cluster: Cluster

    @classmethod
    def of(cls, words: list[Word], vectors: Vectors) -> "ScoredSet":
        """With the clusterer and the boundary of the model's card."""
        return cls(words, vectors, resolve_cluster(Cluster(), vectors.model.settings, Choices()))

    @property
    def has_senses(self) -> bool:
        return any((word.senses != NOISE).any() for word in self.words)

    @property
    def has_periods(self) -> bool:
        return self.words[0].is_later is not None

    @cached_property
    def published(self) -> list[Comparison]:
        return self._compared(self.words)

    @cached_property
    def unchanged(self) -> list[Comparison]:
        """Each word's usages in two random halves."""
        pairs = zip(self.published, map(_dealt, self.words), strict=True)
        return [
            replace(own, earlier=np.flatnonzero(~later), later=np.flatnonzero(later)) for own, later in pairs
        ]

    @cached_property
    def planted(self) -> list[Comparison]:
        """Random halves of some words, the later one in part replaced by another word's usages."""
        draw, planted = random.Random(0), []
        for word in draw.sample(self.words, min(PLANTED_WORDS, len(self.words))):
            alike = [other for other in self.words if other is not word and _kind(other) == _kind(word)]
            usages, is_later = list(word.usages), _dealt(word)
            replaced = np.flatnonzero(is_later)[: round(PLANTED_SHARE * is_later.sum())]
            for row, given in zip(replaced, draw.choice(alike).usages, strict=False):
                usages[row] = in_form_of(given, usages[row].form)
            planted.append(replace(word, usages=usages, is_later=is_later))
        return self._compared(planted)

    def _compared(self, words: list[Word]) -> list[Comparison]:
        self.vectors.of([usage for word in words for usage in word.usages])
        find_senses, comparisons = SenseFinder(self.cluster, 0), []
        for word in words:
            p_same, rows = self.vectors.p_same(word.usages), np.arange(len(word.usages))
            later = np.zeros(len(rows), bool) if word.is_later is None else word.is_later
            senses, vectors = find_senses(p_same, READING), self.vectors.of(word.usages)
            comparisons.append(Comparison(1 - p_same, rows[~later], rows[later], rows, senses, vectors))
        return comparisons

    def pairwise(self) -> float:
        """Spearman with people's median judgment, over all judged pairs of all words."""
        ours = [-own.distances[np.triu_indices(len(own.distances), 1)] for own in self.published]
        judged = [word.judged for word in self.words]
        return spearmanr(np.concatenate(ours), np.concatenate(judged), nan_policy="omit").statistic

    def auc(self) -> Estimate:
        return _mean(map(_within_word_auc, self.words, self.published))

    def rand(self) -> Estimate:
        return _mean(map(_rand_index, self.words, self.published))

    def senses_a_word(self) -> float:
        return np.mean([own.senses.max() + 1 for own in self.published])

    def graded(self, measure: str | None = None) -> Estimate:
        """By default, with the measure that ranks listed words for this model."""
        measure = measure or listed_measure(self.vectors.model.settings, Choices())
        both = {"ours": _values(measure, self.published), "gold": [word.change for word in self.words]}
        return Statistic(spearman, pd.DataFrame(both)).estimate(0)

    def called_changed(self) -> list[bool]:
        """For each word in each of many deals into random halves, whether it gains or loses a sense."""
        answers = []
        for word, own in zip(self.words, self.published, strict=True):
            for deal in range(DEALS):
                is_later = _dealt(word, deal)
                change = sense_change(own.senses[~is_later], own.senses[is_later])
                answers.append(bool(change.gained or change.lost))
        return answers

    def planted_on_top(self, measure: str) -> int:
        """How many planted words outrank nine tenths of the unchanged ones."""
        return int(
            (_values(measure, self.planted) > np.quantile(_values(measure, self.unchanged), 0.9)).sum()
        )

    def planted_and_confirmed(self) -> int:
        tests = [PermutationTest(generator(0, "permute")) for _ in self.planted]
        for test, own in zip(tests, self.planted, strict=True):
            test.run(own.units, 9999)
        return sum(test.p_value < PLANTED_P for test in tests)


def default_sets(data: Path, work: Path) -> dict[str, ScoredSet]:
    """Each set with the model that a study in its language gets."""
    return {
        name: ScoredSet.of(read_set(data, name), Vectors(work, language=language))
        for name, language in LANGUAGE_OF.items()
    }


def _dealt(word: Word, deal: int = 0) -> np.ndarray:
    return generator(deal, "deal", word.name).permutation(len(word.usages)) % 2 == 1


def _kind(word: Word) -> tuple[bool, bool]:
    """The English names tell verbs from nouns, and German capitals tell nouns from the rest."""
    return word.name.endswith("_vb"), word.name[0].isupper()


def _values(measure: str, comparisons: list[Comparison]) -> Floats:
    return np.array([MEASURES[measure].value(own) for own in comparisons])


def _mean(values: Iterable[float]) -> Estimate:
    return Statistic(mean, pd.DataFrame({"ours": list(values), "gold": 0}).dropna()).estimate(0)


def _within_word_auc(word: Word, ours: Comparison) -> float:
    """How often a pair of one sense outscores a pair of two. NaN for a word with hardly a second sense."""
    known = word.senses != NOISE
    senses = word.senses[known]
    if not known.any() or len(senses) - np.bincount(senses).max() < 5:
        return np.nan
    pairs = np.triu_indices(len(senses), 1)
    return roc_auc_score(senses[pairs[0]] != senses[pairs[1]], ours.distances[np.ix_(known, known)][pairs])


def _rand_index(word: Word, ours: Comparison) -> float:
    """What we call noise counts against us, as senses of one usage each."""
    known = word.senses != NOISE
    senses = np.where(ours.senses == NOISE, -1 - np.arange(len(known)), ours.senses)
    return adjusted_rand_score(word.senses[known], senses[known]) if known.sum() > 1 else np.nan
