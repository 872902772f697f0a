"""Novelty: how far some of a word's usages lie from all those of the other period."""

import numpy as np

from senseshift.arrays import Bools, Floats, Ints

_NEAREST, _MOST_NOVEL = 1 / 10, 1 / 3  # shares, so that the size of the sample hardly matters


def novelty(distances: Floats, earlier: Bools, later: Bools, documents: Ints) -> float:
    """Large if one side has usages that are like each other, and like none of the other side.

    A genre mostly shifts the shares of senses that both sides have, which leaves this small.
    """
    apart = np.where(documents[:, None] == documents, np.nan, distances)
    by_side = []
    for own, other in ((earlier, later), (later, earlier)):
        gaps = _to_nearest(apart[np.ix_(own, other)]) - _to_nearest(apart[np.ix_(own, own)])
        gaps = np.sort(gaps[np.isfinite(gaps)])
        if not gaps.size:
            return np.nan
        by_side.append(gaps[-int(np.ceil(_MOST_NOVEL * gaps.size)) :].mean())
    return float(max(by_side))


def _to_nearest(distances: Floats) -> Floats:
    """Each row's mean over its smallest known values; NaN if it has none."""
    counts = np.round(_NEAREST * np.isfinite(distances).sum(axis=1, keepdims=True)).clip(min=1)
    is_near = np.arange(distances.shape[1]) < counts
    return np.where(is_near, np.sort(distances, axis=1), 0).sum(axis=1) / counts[:, 0]
