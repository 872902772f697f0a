"""Statistics over words. Each takes resamples along its first axis, so that a bootstrap is one call."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np
import pandas as pd
from scipy.stats import rankdata

from senseshift.arrays import Floats, generator

RESAMPLES = 2000
Function = Callable[[Floats, Floats], Floats]


def spearman(ours: Floats, gold: Floats) -> Floats:
    x, y = (rankdata(values, axis=-1) - (values.shape[-1] + 1) / 2 for values in (ours, gold))
    with np.errstate(invalid="ignore"):
        return (x * y).sum(-1) / np.sqrt((x * x).sum(-1) * (y * y).sum(-1))


def precision(ours: Floats, gold: Floats) -> Floats:
    return (ours * gold).sum(-1) / np.maximum(ours.sum(-1), 1)


def recall(ours: Floats, gold: Floats) -> Floats:
    return precision(gold, ours)


def f1(ours: Floats, gold: Floats) -> Floats:
    return 2 * (ours * gold).sum(-1) / np.maximum((ours + gold).sum(-1), 1)


def mean(ours: Floats, _: Floats) -> Floats:
    return ours.mean(-1)


@dataclass(frozen=True)
class Statistic:
    """`data` has the columns `ours` and `gold`, by word."""

    function: Function
    data: pd.DataFrame

    def estimate(self, seed: int) -> dict[str, float | None]:
        return _summary(self._draws(self.data.index, seed), len(self.data))

    def minus(self, other: "Statistic", seed: int) -> dict[str, float | None]:
        """The difference on the words that both have, with both drawn alike: a paired bootstrap."""
        words = self.data.index.intersection(other.data.index)
        if words.empty:
            return _summary(np.array([np.nan]), 0)
        return _summary(self._draws(words, seed) - other._draws(words, seed), len(words))

    def _draws(self, words: pd.Index, seed: int) -> Floats:
        """The statistic on the words, then on each resample of them."""
        data = self.data.loc[words.sort_values()]
        drawn = generator(seed, "words").integers(len(words), size=(RESAMPLES, len(words)))
        rows = np.vstack([np.arange(len(words)), drawn])
        return self.function(data["ours"].to_numpy(float)[rows], data["gold"].to_numpy(float)[rows])


def _summary(draws: Floats, words: int) -> dict[str, float | None]:
    resampled = draws[1:][np.isfinite(draws[1:])]
    if np.isnan(draws[0]) or not resampled.size:
        return {"value": None, "ci_low": None, "ci_high": None, "words": words}
    low, high = np.quantile(resampled, [0.025, 0.975])
    return {"value": float(draws[0]), "ci_low": float(low), "ci_high": float(high), "words": words}
