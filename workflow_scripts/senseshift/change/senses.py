"""Graded and binary change from the senses of two periods' usages."""

from dataclasses import dataclass

import numpy as np

from senseshift.arrays import Floats, Ints

NOISE = -1


@dataclass(frozen=True)
class SenseChange:
    """`jsd` is NaN if either period has only noise."""

    jsd: float
    gained: list[int]
    lost: list[int]


def frequency_bounds(usages: int) -> tuple[int, int]:
    """A sense is absent from a period with at most k usages, and present with at least n."""
    return min(3, max(1, round(usages / 100))), min(5, max(3, round(usages / 10)))


def jensen_shannon(one: Floats, other: Floats) -> Floats:
    """The Jensen-Shannon distance, base 2, between frequencies along the last axis."""
    with np.errstate(divide="ignore", invalid="ignore"):
        shares = np.stack([one / one.sum(-1, keepdims=True), other / other.sum(-1, keepdims=True)])
        terms = np.where(shares == 0, 0, shares * np.log2(shares / shares.mean(axis=0)))
    return np.sqrt(np.maximum(terms.sum(axis=(0, -1)) / 2, 0))


def sense_change(earlier: Ints, later: Ints, *, k: int | None = None, n: int | None = None) -> SenseChange:
    """Noise counts towards a period's size, which sets k and n, but is no sense."""
    senses = max(earlier.max(initial=0), later.max(initial=0)) + 1
    counts, absent, present = [], [], []
    for period in (earlier, later):
        low, high = frequency_bounds(len(period))
        counts.append(np.bincount(period[period != NOISE], minlength=senses).astype(np.float64))
        absent.append(counts[-1] <= (low if k is None else k))
        present.append(counts[-1] >= (high if n is None else n))
    return SenseChange(
        float(jensen_shannon(*counts)),
        np.flatnonzero(absent[0] & present[1]).tolist(),
        np.flatnonzero(present[0] & absent[1]).tolist(),
    )
