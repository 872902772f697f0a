"""Stage `load_wic`."""

from dataclasses import asdict
from pathlib import Path

import pandas as pd

from senseshift.corpus.usage_table import write_usages
from senseshift.datasets.wic import read_pairs
from senseshift.stages.io import Output
from senseshift.text.spelling import Speller


def run(*, path: Path, encoding: str, usages: Output) -> None:
    """Store Word-in-Context pairs as usages, each pair on two neighbouring rows."""
    rows = [asdict(usage) for pair in read_pairs(path, encoding) for usage in (pair.first, pair.second)]
    write_usages(usages, pd.DataFrame(rows).assign(date=""), Speller())
