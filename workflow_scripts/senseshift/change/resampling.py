"""Uncertainty from the distances already scored, by resampling whole documents."""

import math
from dataclasses import dataclass

import numpy as np

from senseshift.arrays import Floats, Ints
from senseshift.change.measures import blend
from senseshift.change.senses import NOISE, jensen_shannon

_BATCH = 4096


class Units:
    """Two periods' distances summed by pairs of units, without the pairs inside one unit.

    The earlier period's units come first. A resample is then only a vector of weights.
    """

    def __init__(self, distances: Floats, earlier: Ints, later: Ints, units: Ints) -> None:
        self.rows = np.concatenate([earlier, later])
        codes = [np.unique(units[rows], return_inverse=True)[1] for rows in (earlier, later)]
        self.split = int(codes[0].max()) + 1
        codes[1] += self.split
        self.size = int(codes[1].max()) + 1
        self.members = np.eye(self.size)[np.concatenate(codes)]  # usage by unit
        self.is_earlier = (np.arange(self.size) < self.split).astype(np.float64)
        self.between = distances[np.ix_(earlier, later)]
        block = distances[np.ix_(self.rows, self.rows)]
        apart = 1 - np.eye(self.size)
        self.sums = self.members.T @ np.nan_to_num(block) @ self.members * apart
        self.counts = self.members.T @ np.isfinite(block) @ self.members * apart

    @property
    def excess(self) -> float:
        """Mean distance between the periods, minus the mean of the two mean distances within them."""
        return float(self.excess_of(self.is_earlier[None], 1 - self.is_earlier[None])[0])

    @property
    def least_p(self) -> float:
        """The smallest p-value that so many units allow. With equal sides, each split has a twin."""
        return (1 + (2 * self.split == self.size)) / math.comb(self.size, self.split)

    def excess_of(self, earlier: Floats, later: Floats) -> Floats:
        """The excess for each row of weights that the units have in the two periods."""
        totals = []
        for matrix in (self.sums, self.counts):
            left, right = earlier @ matrix, later @ matrix
            totals.append(
                np.stack([np.vecdot(left, later), np.vecdot(left, earlier), np.vecdot(right, later)])
            )
        with np.errstate(invalid="ignore"):
            between, within_earlier, within_later = totals[0] / totals[1]
        return between - (within_earlier + within_later) / 2


def bootstrap_interval(
    units: Units, measure: str, senses: Ints | None, random: np.random.Generator, *, samples: int
) -> tuple[float, float]:
    """A 95% percentile interval, with each period's units drawn with replacement.

    Senses (for JSD) and nearest neighbours (for AMD) are held as they were found.
    """
    sizes = units.split, units.size - units.split
    drawn = np.hstack([random.multinomial(size, np.full(size, 1 / size), samples) for size in sizes])
    weights = np.vstack([np.ones(units.size), drawn])  # the first row is the sample itself
    earlier, later = weights * units.is_earlier, weights * (1 - units.is_earlier)
    with np.errstate(invalid="ignore"):
        values = _resampled(units, measure, senses, earlier, later)
    resampled = values[1:][np.isfinite(values[1:])]
    if not resampled.size:
        return np.nan, np.nan
    low, high = np.quantile(resampled, [0.025, 0.975])
    # Resampling pushes JSD upwards, at times past the estimate itself.
    return float(min(low, values[0])), float(max(high, values[0]))


def _resampled(units: Units, measure: str, senses: Ints | None, earlier: Floats, later: Floats) -> Floats:
    if measure == "excess":
        return units.excess_of(earlier, later)
    if measure == "apd":
        return np.vecdot(earlier @ units.sums, later) / np.vecdot(earlier @ units.counts, later)
    if measure == "amd":
        nearest = np.concatenate([np.fmin.reduce(units.between, axis=axis) for axis in (1, 0)])
        sums, counts = np.nan_to_num(nearest) @ units.members, np.isfinite(nearest) @ units.members
        return (earlier @ sums / (earlier @ counts) + later @ sums / (later @ counts)) / 2
    if measure == "blend":
        return blend(*(_resampled(units, part, senses, earlier, later) for part in ("apd", "jsd")))
    assert senses is not None
    labels = senses[units.rows]
    frequencies = units.members.T @ (labels[:, None] == np.unique(labels[labels != NOISE]))
    return jensen_shannon(earlier @ frequencies, later @ frequencies)


@dataclass
class PermutationTest:
    """A sequential test (Besag and Clifford): it stops once enough permutations match what was seen."""

    random: np.random.Generator
    enough: int = 20
    drawn: int = 0
    matched: int = 0

    @property
    def stopped(self) -> bool:
        return self.matched >= self.enough

    @property
    def p_value(self) -> float:
        return (self.matched + 1) / (self.drawn + 1)

    def run(self, units: Units, limit: int) -> None:
        """Deal the units anew between the periods, until stopped or `limit` permutations in all."""
        observed = units.excess - 1e-10
        while self.drawn < limit and not self.stopped:
            size = min(limit - self.drawn, max(64, self.drawn), _BATCH)
            dealt = self.random.permuted(np.tile(units.is_earlier, (size, 1)), axis=1)
            # A deal whose statistic is undefined counts against the word.
            running = self.matched + np.cumsum(~(units.excess_of(dealt, 1 - dealt) < observed))
            used = min(size, int(np.searchsorted(running, self.enough)) + 1)
            self.drawn, self.matched = self.drawn + used, int(running[used - 1])
