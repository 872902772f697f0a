"""The fixed development sets, and a model's cached vectors for them. No test set is among them."""

import random
from collections import defaultdict
from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path

import numpy as np

from senseshift import Usage, WordInContext
from senseshift.arrays import Floats, Ints
from senseshift.change.pairs import dense_pairs, square
from senseshift.datasets.dwug import read_clusters, read_judgments, read_uses
from senseshift.datasets.gold import read_gold
from senseshift.datasets.senses import read_labelled
from senseshift.files import UTF8, content_hash, digest
from senseshift.scorers.judgments import JudgmentScorer
from senseshift.senses.base import NOISE
from senseshift.usage import prepare

HOMONYMS = "coarsewsd-20"
LANGUAGE_OF = {HOMONYMS: "en", "dwug-en": "en", "dwug-de": "de", "dwug-es/extra": "es"}
HOMONYM_USAGES, MANY_HOMONYM_USAGES = 50, 150
PER_PERIOD = 50  # of the usages of a word in a usage graph, most of which have 100
_WORTH_KEEPING = 200


@dataclass(frozen=True)
class Word:
    name: str
    usages: list[Usage]
    senses: Ints  # people's; NOISE where they gave none
    is_later: np.ndarray | None = None
    judged: Floats | None = None  # people's median for each of `dense_pairs`
    change: float | None = None


def read_set(data: Path, name: str, per_period: int | None = PER_PERIOD) -> list[Word]:
    """`per_period` cuts a usage graph's words to a fixed sample. None keeps all, or many of a homonym."""
    if name == HOMONYMS:
        most = HOMONYM_USAGES if per_period else MANY_HOMONYM_USAGES
        return labelled_words(data / "senses" / name / "usages.jsonl.xz", most)
    return _usage_graphs(data / name, per_period)


def labelled_words(path: Path, most: int) -> list[Word]:
    by_word = defaultdict(list)
    for labelled in read_labelled(path, UTF8):
        by_word[labelled.word].append(labelled)
    words = []
    for name, rows in sorted(by_word.items()):
        drawn = random.Random(name).sample(rows, min(most, len(rows)))
        senses = np.unique([row.sense for row in drawn], return_inverse=True)[1]
        words.append(Word(name, prepare(replace(row.usage, word=name) for row in drawn), senses))
    return words


def _usage_graphs(root: Path, per_period: int | None) -> list[Word]:
    by_word = defaultdict(lambda: defaultdict(list))
    for row in read_uses(root):
        usage = Usage(row["context"], row["start"], row["end"], row["identifier"], row["word"])
        by_word[row["word"]][row["period"]].append(usage)
    clusters, people = read_clusters(root), JudgmentScorer(read_judgments(root))
    (gold,) = read_gold(root).groupings.values()
    words = []
    for name, periods in sorted(by_word.items()):
        earlier, later = (
            random.Random(name).sample(rows, len(rows))[:per_period] for _, rows in sorted(periods.items())
        )
        usages = prepare(earlier + later)
        words.append(
            Word(
                name,
                usages,
                np.array([clusters.get(name, {}).get(usage.identifier, NOISE) for usage in usages]),
                is_later=np.arange(len(usages)) >= len(earlier),
                judged=people.similarity(usages, dense_pairs([""] * len(usages), within=True)),
                change=gold["change_graded"][name],
            )
        )
    return words


class Vectors:
    """A model's vectors, each encoded once and kept under `work`."""

    def __init__(self, work: Path, **score: str) -> None:
        self.model = WordInContext(**score)
        settings = self.model.settings
        weights = content_hash(settings.method.trained_file(settings))
        encoder = self.model.scorer.encoder
        self.file = work / "vectors" / f"{digest([weights, encoder.window, encoder.precision])}.npz"

    @cached_property
    def known(self) -> dict[str, Floats]:
        if not self.file.exists():
            return {}
        stored = np.load(self.file)
        return dict(zip(stored["keys"].tolist(), stored["vectors"], strict=True))

    def of(self, usages: list[Usage]) -> Floats:
        keys = [digest([usage.context, usage.start, usage.end]) for usage in usages]
        if new := {key: usage for key, usage in zip(keys, usages, strict=True) if key not in self.known}:
            self.known.update(zip(new, self.model.scorer.vectors(list(new.values())), strict=True))
            if len(new) >= _WORTH_KEEPING:
                self.file.parent.mkdir(parents=True, exist_ok=True)
                np.savez(self.file, keys=list(self.known), vectors=np.stack(list(self.known.values())))
        return np.stack([self.known[key] for key in keys])

    def p_same(self, usages: list[Usage]) -> Floats:
        pairs = dense_pairs([""] * len(usages), within=True)
        return square(len(usages), pairs, self.model.scorer.comparer.compare(self.of(usages), pairs))


def in_form_of(usage: Usage, form: str) -> Usage:
    """Another word's usage, rewritten to this form: a sense that only its context gives away."""
    form = form.capitalize() if usage.form[0].isupper() else form.lower()
    context = usage.context[: usage.start] + form + usage.context[usage.end :]
    return Usage(context, usage.start, usage.start + len(form))
