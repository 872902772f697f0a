"""Screening: a small sample of every word decides which words get the full one."""

import math
from collections.abc import Collection
from pathlib import Path

import pandas as pd

from senseshift.change.limits import rounded
from senseshift.files import read_json
from senseshift.settings import Settings

_FEWEST_PROMISING = 10
_WIDTH_IN_ERRORS = 3.92  # of a 95% interval
# A word could have been tested on either sample, so the two tests divide one chance of error between them.
_FULL_PART, _SMALL_PART = 0.8, 0.2


class Screening(Settings):
    """`size` is the small sample's, and `complete` are the words that have no more usages than that."""

    size: int | None = None  # none: the run was not screened
    promising: frozenset[str] = frozenset()
    complete: frozenset[str] = frozenset()

    @classmethod
    def of_sample(cls, about: Path) -> "Screening":
        return cls(**read_json(about).get("screening", {}))

    @property
    def as_json(self) -> dict[str, object]:
        return {"size": self.size, "promising": sorted(self.promising), "complete": sorted(self.complete)}

    def corrected(self, tests: pd.DataFrame) -> pd.DataFrame:
        """With p-values that hold although each word's sample was chosen after a look at it."""
        if self.size is None:
            return tests
        parts = tests["word"].map(self._part).astype(float)
        columns = [name for name in ("p_value", "least_p") if name in tests]
        return tests.assign(**{name: (tests[name] / parts).clip(upper=1) for name in columns})

    def _part(self, word: str) -> float:
        if word in self.complete:
            return 1
        return _FULL_PART if word in self.promising else _SMALL_PART


def complete_words(comparisons: pd.DataFrame, size: int) -> frozenset[str]:
    """Those to which the full sample would add nothing."""
    sampled, counted = (
        comparisons.groupby("word")[[f"{name}_earlier", f"{name}_later"]].max().max(axis=1)
        for name in ("usages", "count")
    )
    return frozenset(sampled.index[(sampled < size) | (counted <= size)])


def promising_count(words: int, share: float) -> int:
    return min(words, max(_FEWEST_PROMISING, math.ceil(rounded(share * words))))


def promising_words(estimates: pd.DataFrame, share: float, complete: Collection[str]) -> set[str]:
    """From each word's `value`, `ci_low` and `ci_high` in each pair of periods.

    They are the highest when given the benefit of one standard error, and those that cannot be judged yet.
    """
    error = (estimates["ci_high"] - estimates["ci_low"]) / _WIDTH_IN_ERRORS
    hopes = (estimates["value"] + error).astype(float).groupby(estimates["word"]).max()
    count = promising_count(len(hopes), share)
    hopes = hopes[~hopes.index.isin(list(complete))]
    return {*hopes.dropna().nlargest(count).index, *hopes.index[hopes.isna()]}
