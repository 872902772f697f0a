"""Stage `bootstrap`."""

from pathlib import Path

import numpy as np
import pandas as pd

from senseshift.arrays import generator
from senseshift.change.comparisons import read_comparisons
from senseshift.change.resampling import bootstrap_interval
from senseshift.scorers.calibration import Calibration
from senseshift.stages.io import Output


def run(
    *,
    measure: str,
    samples: int,
    seed: int,
    calibration: Calibration | None,
    usages: Path,
    comparisons: Path,
    scores: Path,
    senses: Path | None,
    intervals: Output,
) -> None:
    """An interval for the measure that ranks the words, for one shard of them."""
    labels = pd.read_parquet(senses).set_index("row")["sense"] if senses else None
    rows = []
    for found in read_comparisons([scores], usages, comparisons, calibration):
        # Without pairs of different documents in each period, there is nothing to resample.
        if np.isfinite(found.units.excess) and (labels is None or len(labels)):
            own = (
                None
                if labels is None
                else labels.loc[found.graph.rows.start : found.graph.rows.stop - 1].to_numpy()
            )
            random = generator(seed, "bootstrap", found.graph.word.lower())
            rows.append((*found.key, *bootstrap_interval(found.units, measure, own, random, samples=samples)))
    pd.DataFrame(rows, columns=["word", "earlier", "later", "ci_low", "ci_high"]).to_parquet(
        intervals, index=False
    )
