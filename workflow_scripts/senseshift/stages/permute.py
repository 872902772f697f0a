"""Stage `permute`."""

from functools import partial
from pathlib import Path

from senseshift.change.comparisons import read_comparisons
from senseshift.change.significance import permutation_tests
from senseshift.scorers.calibration import Calibration
from senseshift.stages.io import Output


def run(
    *,
    most: int,
    seed: int,
    calibration: Calibration | None,
    usages: Path,
    comparisons: Path,
    scores: list[Path],
    tests: Output,
) -> None:
    """Test every word and period pair, and correct for how many there are."""
    read = partial(read_comparisons, scores, usages, comparisons, calibration)
    permutation_tests(read, most=most, seed=seed).to_parquet(tests, index=False)
