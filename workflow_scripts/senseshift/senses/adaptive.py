"""Senses whose boundary adapts to the word: two groups are apart if they are much less alike than each is."""

import numpy as np

from senseshift.arrays import Floats, Ints
from senseshift.senses.average_linkage import AverageLinkage
from senseshift.senses.base import Clusterer

# The boundary holds as it stands between senses whose own usages are this alike. It moves with theirs.
_USUAL_LIKENESS = 0.83
# For a group to be a sense. The share is 5 of 200 usages, the fewest that the k and n rule can call a gain.
_FEWEST, _LEAST_SHARE = 3, 5 / 200
_ROUNDS = 3


class Adaptive(Clusterer):
    description = (
        "average-linkage clustering with a boundary that adapts to how alike each sense's own usages are"
    )

    def cluster(self, p_same: Floats, boundary: float, random: np.random.Generator) -> Ints:
        scores = _Scores(p_same)
        fewest = max(min(_FEWEST, len(p_same) // 6), _LEAST_SHARE * len(p_same))
        groups = scores.settle(AverageLinkage().cluster(p_same, boundary, random), fewest)
        return scores.settle(scores.join(groups, boundary / _USUAL_LIKENESS), fewest)


class _Scores:
    """Means of P(same) without the pairs that have no score. Groups are numbered from 0, without gaps."""

    def __init__(self, p_same: Floats) -> None:
        self.values, self.known = np.nan_to_num(p_same), np.isfinite(p_same).astype(np.float32)

    def to_groups(self, groups: Ints) -> Floats:
        """`[usage, group]`; NaN where the two have no scored pair."""
        members = np.eye(groups.max() + 1, dtype=np.float32)[groups]
        return _ratio(self.values @ members, self.known @ members)

    def between(self, groups: Ints) -> tuple[Floats, Floats]:
        """The sums and the counts of each two groups' scores."""
        members = np.eye(groups.max() + 1, dtype=np.float32)[groups]
        return members.T @ self.values @ members, members.T @ self.known @ members

    def settle(self, groups: Ints, fewest: float) -> Ints:
        """Move each usage to the likest group that is large enough, until no crumb is left."""
        groups, rounds = _renumbered(groups), 0
        while rounds < _ROUNDS or np.bincount(groups).min() < fewest:
            sizes, likeness = np.bincount(groups), self.to_groups(groups)
            # A usage alone in its group has no score with it, and a small sample may keep it so.
            likeness[np.arange(len(groups)), groups] = np.where(
                sizes[groups] == 1, 1, likeness[np.arange(len(groups)), groups]
            )
            is_large = sizes >= min(fewest, sizes.max())
            moved = np.where(is_large, np.nan_to_num(likeness), -1).argmax(axis=1)
            # After the first rounds only crumbs move, so that this ends.
            groups = _renumbered(moved if rounds < _ROUNDS else np.where(is_large[groups], groups, moved))
            if np.bincount(groups).max() < fewest:
                return np.zeros_like(groups)
            rounds += 1
        return groups

    def join(self, groups: Ints, least: float) -> Ints:
        """Join the two likest groups, as long as their likeness is at least this share of their own."""
        sums, counts = self.between(groups)
        while len(sums) > 1:
            within = _within(sums, counts)
            relative = np.nan_to_num(_ratio(_ratio(sums, counts), np.sqrt(np.outer(within, within))))
            kept, gone = divmod(int(np.triu(relative, 1).argmax()), len(sums))
            if kept == gone or relative[kept, gone] < least:
                break
            numbers = _renumbered(np.where(np.arange(len(sums)) == gone, kept, np.arange(len(sums))))
            joining = np.eye(len(sums) - 1)[numbers]
            sums, counts, groups = joining.T @ sums @ joining, joining.T @ counts @ joining, numbers[groups]
        return groups


def _within(sums: Floats, counts: Floats) -> Floats:
    return np.nan_to_num(_ratio(sums.diagonal(), counts.diagonal()), nan=_USUAL_LIKENESS)


def _ratio(values: Floats, by: Floats) -> Floats:
    return np.divide(values, by, np.full(values.shape, np.nan), where=by > 0)


def _renumbered(groups: Ints) -> Ints:
    return np.unique(groups, return_inverse=True)[1]
