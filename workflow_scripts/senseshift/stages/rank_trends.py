"""Stage `rank_trends`."""

from pathlib import Path

import pandas as pd

from senseshift.change.drift import SLIGHT
from senseshift.change.kinds import ALL_PERIODS, jsd_at_shift, with_kinds
from senseshift.change.trend_ranking import by_period, ranked_trends, tokens_by_period
from senseshift.change.trends import Axis
from senseshift.files import read_json
from senseshift.senses.base import NOISE
from senseshift.senses.edits import Edits
from senseshift.senses.stored import sense_of_each_row
from senseshift.stages.io import Output
from senseshift.tables.columns import TRENDS
from senseshift.tables.tsv import write_table


def run(
    *,
    is_time: bool,
    least: int,
    about: Path,
    usages: Path,
    comparisons: Path,
    senses: list[Path],
    tests: Path,
    carriers: Path,
    edits: Path | None,
    trends: Output,
) -> None:
    """Write the ranking over all periods."""
    periods, pairs, tested = read_json(about)["periods"], pd.read_parquet(comparisons), pd.read_parquet(tests)
    axis = Axis(periods=tuple(periods), is_time=is_time, least=least)
    tokens = tokens_by_period(periods)
    sample = pd.read_parquet(usages, columns=["word", "period"]).assign(
        sense=sense_of_each_row(senses, usages)
    )
    slight = SLIGHT if (sample["sense"] != NOISE).any() else 0  # only a calibrated scorer gives senses
    ranked = ranked_trends(tested, pairs, tokens, axis, slight)
    sizes = by_period(pairs, "count" if tokens else "usages", axis).sum(axis=1)
    ranked = ranked.assign(earlier=ALL_PERIODS, later=ALL_PERIODS, frequency=ranked["word"].map(sizes))
    ranked["jsd"] = ranked["word"].map(jsd_at_shift(tested, sample))
    ranked = with_kinds(ranked, pd.read_parquet(carriers))
    edited = {word: own.kind for word, own in Edits.load(edits).words.items()}
    write_table(trends, ranked.assign(edited=ranked["word"].map(edited))[TRENDS])
