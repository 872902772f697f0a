"""Human judgments as a scorer, by the rules of word usage graphs."""

from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from statistics import median
from typing import NamedTuple

import numpy as np

from senseshift.arrays import Floats, Ints
from senseshift.scorers.base import Scorer
from senseshift.usage import Usage


class Judgment(NamedTuple):
    """Relatedness from 1 to 4; 0 is "cannot decide"."""

    first: str
    second: str
    annotator: str
    value: float


def annotator_values(judgments: Sequence[Judgment]) -> dict[frozenset[str], tuple[float, ...]]:
    """For each pair, each annotator's own median."""
    values: dict[frozenset[str], dict[str, list[float]]] = defaultdict(lambda: defaultdict(list))
    for first, second, annotator, value in judgments:
        if value and first != second:
            values[frozenset((first, second))][annotator].append(value)
    return {pair: tuple(map(median, by_annotator.values())) for pair, by_annotator in values.items()}


def edge_values(judgments: Sequence[Judgment]) -> dict[frozenset[str], float]:
    """For each pair, the median over annotators."""
    return {pair: median(values) for pair, values in annotator_values(judgments).items()}


class JudgmentScorer(Scorer):
    scale = "judgment"

    def __init__(self, judgments: Mapping[str, Sequence[Judgment]]) -> None:
        self.judgments = judgments

    def similarity(self, usages: Sequence[Usage], pairs: Ints) -> Floats:
        place = {usage.identifier: row for row, usage in enumerate(usages)}
        matrix = np.full((len(usages), len(usages)), np.nan)
        for (first, second), value in edge_values(self.judgments[usages[0].word]).items():
            if first in place and second in place:
                matrix[place[first], place[second]] = matrix[place[second], place[first]] = value
        return matrix[pairs[:, 0], pairs[:, 1]]

    def noise(self, usages: Sequence[Usage]) -> list[bool]:
        """Usages with at least half of their judgments undecided, or with none."""
        balance: Counter[str] = Counter()
        for judgment in self.judgments[usages[0].word]:
            for identifier in {judgment.first, judgment.second}:
                balance[identifier] += 1 if judgment.value else -1
        return [balance[usage.identifier] <= 0 for usage in usages]
