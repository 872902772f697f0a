"""Stage `apd`."""

from pathlib import Path

import numpy as np
import pandas as pd

from senseshift.change.comparisons import read_comparisons
from senseshift.change.measures import amd, apd, mean_known
from senseshift.scorers.calibration import Calibration
from senseshift.stages.io import Output

_COLUMNS = ["calibrated", "apd", "amd", "excess", "compare", "within_earlier", "within_later"]


def run(
    *, calibration: Calibration | None, usages: Path, comparisons: Path, scores: Path, measures: Output
) -> None:
    """APD and the other measures that need no senses, for one shard of words."""
    rows = []
    for found in read_comparisons([scores], usages, comparisons, calibration):
        earlier, later = found.sides
        between = found.distances[np.ix_(earlier, later)]
        # DWUG's COMPARE, EARLIER and LATER are mean relatedness, from 1 to 4.
        relatedness = [
            4 - 3 * mean_known(found.distances[np.ix_(*sides)]) if found.reading.calibrated else np.nan
            for sides in ((earlier, later), (earlier, earlier), (later, later))
        ]
        # A zipped usage has one partner, so it has no nearest one.
        nearest = np.nan if found.graph.kind == "zipped" else amd(between)
        rows.append(
            (
                *found.key,
                found.reading.calibrated,
                apd(between),
                nearest,
                found.units.excess,
                *relatedness,
            )
        )
    pd.DataFrame(rows, columns=["word", "earlier", "later", *_COLUMNS]).to_parquet(measures, index=False)
