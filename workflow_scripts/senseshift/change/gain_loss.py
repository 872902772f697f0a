"""Senses gained and lost between two periods, by the k and n rule of the word usage graphs."""

from dataclasses import dataclass

import numpy as np

from senseshift.arrays import Ints
from senseshift.senses.base import NOISE


@dataclass(frozen=True)
class SenseChange:
    gained: list[int]
    lost: list[int]


def frequency_bounds(usages: int) -> tuple[int, int]:
    """A sense is absent from a period with at most k usages, and present with at least n."""
    return min(3, max(1, round(usages / 100))), min(5, max(3, round(usages / 10)))


def sense_change(earlier: Ints, later: Ints, *, k: int | None = None, n: int | None = None) -> SenseChange:
    """Noise counts towards a period's size, which sets k and n, but is no sense."""
    senses = max(earlier.max(initial=0), later.max(initial=0)) + 1
    absent, present = [], []
    for period in (earlier, later):
        low, high = frequency_bounds(len(period))
        counts = np.bincount(period[period != NOISE], minlength=senses)
        absent.append(counts <= (low if k is None else k))
        # A user's k may reach n, and no sense is both absent and present.
        present.append((counts >= (high if n is None else n)) & ~absent[-1])
    return SenseChange(
        np.flatnonzero(absent[0] & present[1]).tolist(),
        np.flatnonzero(present[0] & absent[1]).tolist(),
    )
