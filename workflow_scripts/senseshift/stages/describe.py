"""Stage `describe`."""

from pathlib import Path

import pandas as pd

from senseshift.corpus.usage_table import in_order
from senseshift.files import read_json
from senseshift.stages.io import Output
from senseshift.tables.tsv import write_table


def run(*, sizes: Path, matches: Path, targets: Path, corpus: Output, forms: Output) -> None:
    """Tabulate each period's size, and the forms found for each target."""
    totals = pd.read_parquet(sizes)
    write_table(corpus, totals)
    counts = pd.read_parquet(matches).groupby(["word", "period", "form"], as_index=False)["count"].sum()
    counts = counts.sort_values("count", ascending=False, kind="stable")
    write_table(forms, in_order(counts, read_json(targets)["words"], list(totals["period"])))
