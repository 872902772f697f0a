"""What carries the difference between two sets of a word's usages, if not its senses."""

from collections.abc import Container
from dataclasses import dataclass
from functools import cached_property

import numpy as np
import pandas as pd

from senseshift.arrays import Bools, Floats, Ints
from senseshift.change.limits import reaches
from senseshift.change.patterns import Pattern, forms, in_names, phrases
from senseshift.change.shares import Shares

_LEAST_SHIFT, _CHANCE = 0.12, 0.01  # of a pattern's share between the two sides
_LEFT_OVER = 0.35  # a pattern carries a change if at most this much of it is left without the pattern
_LEFT_BY_FUNCTION_WORDS = 0.1  # "the … of" goes with many a new sense
_FEWEST_LEFT = 4


@dataclass(frozen=True)
class Carrier:
    """A pattern whose share moved. It `explains` the change if little is left without it."""

    kind: str
    evidence: str
    evidence_earlier: float
    evidence_later: float
    excess_without: float
    explains: bool


@dataclass(frozen=True)
class Sides:
    """`documents` numbers each usage's document. A usage may be on neither side."""

    distances: Floats
    earlier: Bools
    later: Bools
    documents: Ints

    @cached_property
    def _pairs(self) -> tuple[Floats, Floats]:
        counted = np.isfinite(self.distances) & (self.documents[:, None] != self.documents)
        return np.where(counted, self.distances, 0), counted.astype(float)

    def excess(self, kept: Bools | bool = True) -> float:
        """The mean distance between the sides less that within them; NaN with too few usages."""
        sides = np.array([self.earlier & kept, self.later & kept], float)
        sums, counts = (sides @ matrix @ sides.T for matrix in self._pairs)
        if not counts.all() or sides.sum(axis=1).min() < _FEWEST_LEFT:
            return np.nan
        means = sums / counts
        return float(means[0, 1] - np.trace(means) / 2)

    def shares(self, pattern: Pattern) -> tuple[float, float]:
        return float(pattern.usages[self.earlier].mean()), float(pattern.usages[self.later].mean())

    def moved(self, patterns: list[Pattern]) -> list[Pattern]:
        """Those whose share differs between the sides by more than their documents explain."""
        used, (one, other) = self.earlier | self.later, np.eye(2, dtype=bool)[:, None]
        moved = []
        for pattern in patterns:
            if reaches(abs(np.subtract(*self.shares(pattern))), _LEAST_SHIFT):
                inside, places = pattern.usages[used].astype(int), self.later[used].astype(int)
                counted = Shares.of(inside, places, self.documents[used], sense_count=2, periods=2)
                if counted.compare(one, other)[0][0, 1] < _CHANCE:
                    moved.append(pattern)
        return moved


def find_carrier(
    sides: Sides, usages: pd.DataFrame, content: Container[str], language: str
) -> Carrier | None:
    """A name, a phrase or grammar that explains the change; or else the phrase that moved most."""
    named = in_names(usages, language)
    moved = sorted(sides.moved(phrases(usages, content, language)), key=lambda own: _promise(sides, own))
    carriers = [_without(sides, "name" if named[own.usages].mean() > 0.5 else "phrase", own) for own in moved]
    for pattern in sides.moved([Pattern(usages["form"][named].mode()[0], named)] if named.any() else []):
        spelled = next((own.evidence for own in carriers if own.kind == "name"), pattern.text)
        carriers.insert(0, _without(sides, "name", Pattern(spelled, named)))
    carriers += _grammar(sides, forms(usages, language))
    telling = {own.text for own in moved if own.has_content}
    candidates = [own for own in carriers if own.explains] + [
        own for own in carriers if own.evidence in telling
    ]
    return candidates[0] if candidates else None


def _promise(sides: Sides, pattern: Pattern) -> tuple[bool, float, int, str]:
    """Content words first, then the largest shift, then the longer of two that move alike."""
    return (
        not pattern.has_content,
        -abs(np.subtract(*sides.shares(pattern))),
        -len(pattern.text),
        pattern.text,
    )


def _without(sides: Sides, kind: str, pattern: Pattern) -> Carrier:
    left = sides.excess(~pattern.usages)
    most = _LEFT_OVER if pattern.has_content else _LEFT_BY_FUNCTION_WORDS
    # With hardly a usage outside the pattern, nothing else can be shown to have changed.
    explains = pattern.has_content if np.isnan(left) else left <= most * sides.excess()
    return Carrier(kind, pattern.text, *sides.shares(pattern), left, explains)


def _grammar(sides: Sides, patterns: list[Pattern]) -> list[Carrier]:
    """The change that is left when each form is compared only with itself."""
    moved = sides.moved(patterns)
    if not moved:
        return []
    excesses = np.array([sides.excess(own.usages) for own in patterns])
    weights = np.array([min(sides.shares(own)) for own in patterns]) * np.isfinite(excesses)
    left = float(np.nan_to_num(excesses) @ weights / weights.sum()) if weights.any() else np.nan
    risen = max(moved, key=lambda own: sides.shares(own)[1] - sides.shares(own)[0])
    # Where the sides hardly share a form, nothing but the form can be shown to have changed.
    explains = bool(np.isnan(left) or left <= _LEFT_OVER * sides.excess())
    return [Carrier("grammar", risen.text, *sides.shares(risen), left, explains)]
