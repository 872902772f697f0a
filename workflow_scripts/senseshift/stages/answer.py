"""Stage `answer`."""

import logging
from pathlib import Path

from senseshift.change.answers import UNCALIBRATED, gather_measures, is_calibrated, with_answers
from senseshift.files import read_json
from senseshift.stages.io import Output

logger = logging.getLogger("senseshift")


def run(
    *,
    by: str,
    binary: str,
    comparisons: Path,
    measures: list[Path],
    changes: list[Path],
    chosen: Path,
    answers: Output,
) -> None:
    """Gather one system's measures, and answer yes or no for each word."""
    table, threshold = gather_measures(comparisons, measures, changes), read_json(chosen)
    value = threshold["value"] if is_calibrated(table) else None
    if value is None:
        logger.warning(f"senses and yes/no answers are left empty: {UNCALIBRATED}")
    table = with_answers(table, by=by, binary=binary, threshold=value, threshold_measure=threshold["measure"])
    table.to_parquet(answers, index=False)
