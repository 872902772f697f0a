"""A sense's share in each period, with intervals and tests that keep documents whole."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
from scipy.special import stdtrit

from senseshift.arrays import Bools, Floats, Ints

# With few documents, the agreement inside one is drawn towards this guess, which counts as so many of them.
_USUAL_AGREEMENT, _GUESS_WEIGHT = 0.4, 3


@dataclass(frozen=True)
class Shares:
    """`counts[document, sense]`, and each document's period. Results are `[period, sense]`."""

    counts: Floats
    place_of: Ints
    periods: int

    @classmethod
    def of(cls, senses: Ints, places: Ints, units: Ints, *, sense_count: int, periods: int) -> "Shares":
        """From usages that each have a sense, a period's place and a document within that period."""
        keys, document = np.unique(np.column_stack([places, units]), axis=0, return_inverse=True)
        counts = np.zeros((len(keys), sense_count))
        np.add.at(counts, (document, senses), 1)
        return cls(counts, keys[:, 0], periods)

    @cached_property
    def usages(self) -> Floats:
        return self._by_period(self.counts)

    @cached_property
    def totals(self) -> Floats:
        return self.usages.sum(axis=1, keepdims=True)

    @cached_property
    def shares(self) -> Floats:
        return self.usages / self.totals.clip(min=1)

    @cached_property
    def effective(self) -> Floats:
        """How many independent usages the period's are worth, since a document tends to keep to one sense."""
        return self.totals / (1 + (self._typical_size - 1).clip(min=0) * self._agreement)

    def interval(self) -> tuple[Floats, Floats]:
        """Wilson's 95% interval, on the effective number of usages."""
        size, share = self.effective.clip(min=1e-9), self.shares
        reach = stdtrit(max(1, self._spare_documents), 0.975) ** 2 / size
        centre = (share + reach / 2) / (1 + reach)
        half = np.sqrt(reach * share * (1 - share) + reach**2 / 4) / (1 + reach)
        return np.where(share == 0, 0, centre - half), np.where(share == 1, 1, centre + half)

    def compare(self, one: Bools, other: Bools) -> tuple[Floats, Floats]:
        """For each row's two choices of periods: Fisher's two-sided p, and the rise in share."""
        from scipy.stats import hypergeom

        own = self.effective * self.shares
        sizes, hits = ([np.round(side @ values) for side in (one, other)] for values in (self.effective, own))
        counts = hits[1], sizes[0] + sizes[1], hits[0] + hits[1], sizes[1]
        tails = np.minimum(hypergeom.cdf(*counts), hypergeom.sf(counts[0] - 1, *counts[1:]))
        rise = _rise(one, other, self.usages, self.totals)
        # The test weighs periods otherwise than their plain shares do, and may so point the other way.
        agrees = rise * _rise(one, other, own, self.effective) > 0
        p_values = np.where(agrees, (2 * tails).clip(max=1), 1)
        return np.where(sizes[0] * sizes[1] > 0, p_values, np.nan), rise

    @cached_property
    def _sizes(self) -> Floats:
        return self.counts.sum(axis=1, keepdims=True)

    @cached_property
    def _typical_size(self) -> Floats:
        """The size of the document that a usage finds itself in, on average."""
        return self._by_period(self._sizes**2) / self.totals.clip(min=1)

    @property
    def _spare_documents(self) -> int:
        return len(self.counts) - len(np.unique(self.place_of))

    @cached_property
    def _agreement(self) -> Floats:
        """Each sense's intraclass correlation within documents, by analysis of variance over all periods."""
        spare, repeats = self._spare_documents, int(self._sizes.sum()) - len(self.counts)
        if not (spare and repeats):
            return np.ones(self.counts.shape[1])
        own = self.counts / self._sizes
        between = (self._sizes * (own - self.shares[self.place_of]) ** 2).sum(axis=0) / spare
        within = (self.counts * (1 - own)).sum(axis=0) / repeats
        spread = between + ((self._sizes.sum() - self._typical_size.sum()) / spare - 1) * within
        # Where no period varies at all, the documents are the only evidence.
        estimate = np.divide(between - within, spread, np.ones_like(spread), where=spread > 0).clip(0, 1)
        weight = min(spare, repeats)
        return (weight * estimate + _GUESS_WEIGHT * _USUAL_AGREEMENT) / (weight + _GUESS_WEIGHT)

    def _by_period(self, values: Floats) -> Floats:
        sums = np.zeros((self.periods, values.shape[1]))
        np.add.at(sums, self.place_of, values)
        return sums


def _rise(one: Bools, other: Bools, hits: Floats, sizes: Floats) -> Floats:
    before, after = (side @ hits / (side @ sizes).clip(min=1) for side in (one, other))
    return after - before
