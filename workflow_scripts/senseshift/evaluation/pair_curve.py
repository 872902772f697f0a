"""How APD's agreement with gold depends on the number of pairs (DeepMistake's appendix)."""

from collections.abc import Mapping
from typing import Any

import numpy as np
import pandas as pd

from senseshift.arrays import Floats, generator
from senseshift.datasets.gold import GRADED, Values
from senseshift.errors import SenseshiftError
from senseshift.evaluation.change import gold_column
from senseshift.evaluation.statistics import spearman

SIZES = (1, 2, 5, 10, 20, 50, 100, 150, 200, 300, 500, 1000)
REPEATS = 100


def pair_curve(
    distances: Mapping[str, Floats], judged: Mapping[str, Floats], gold: Values, *, seed: int = 0
) -> pd.DataFrame:
    """Rows of gold, pairs, mean and deviation, from each word's COMPARE distances.

    Pairs are drawn with replacement. Two more rows take every pair ("all"), and the pairs that
    people judged ("judged"), if every word has some.
    """
    rows: list[tuple[str, str, Any, Any]] = []
    for name in GRADED:
        truth = gold_column(gold, name, distances)
        if len(truth) < 3:
            continue
        for size in SIZES:
            drawn = [
                generator(seed, word).choice(distances[word], (REPEATS, size)).mean(1) for word in truth.index
            ]
            correlations = spearman(np.column_stack(drawn), truth.to_numpy())
            rows.append((name, str(size), np.nanmean(correlations), np.nanstd(correlations, ddof=1)))
        for label, chosen in (("all", distances), ("judged", judged)):
            if all(len(chosen.get(word, ())) for word in truth.index):
                means = np.array([chosen[word].mean() for word in truth.index])
                rows.append((name, label, float(spearman(means, truth.to_numpy())), np.nan))
    if not rows:
        raise SenseshiftError("the pair curve needs graded gold for three or more ranked words")
    return pd.DataFrame(rows, columns=["gold", "pairs", "mean", "deviation"])
