"""Measures of change that need only distances between usages. A missing distance is NaN."""

from typing import Any

import numpy as np

from senseshift.arrays import Floats


def mean_known(values: Floats) -> float:
    known = values[np.isfinite(values)]
    return float(known.mean()) if known.size else np.nan


def apd(between: Floats) -> float:
    """Average pairwise distance, from `between[earlier usage, later usage]`."""
    return mean_known(between)


def amd(between: Floats) -> float:
    """The mean distance to the nearest usage of the other period, averaged over both directions."""
    return (mean_known(np.fmin.reduce(between, axis=0)) + mean_known(np.fmin.reduce(between, axis=1))) / 2


def blend(apd: Any, jsd: Any) -> Any:
    """APD is high for a word with many stable senses, and JSD is 0 for any word with one."""
    return (apd + jsd) / 2
