"""One table of every measure and yes/no answer, by word and period pair."""

from collections.abc import Sequence
from pathlib import Path

import pandas as pd

from senseshift.change.limits import reaches
from senseshift.change.measures.base import Measure
from senseshift.change.measures.table import PLAIN_MEASURE, measures_among
from senseshift.change.settings import BinaryMethod
from senseshift.errors import SenseshiftError
from senseshift.parquet import read_all
from senseshift.tables.columns import KEY

RELATEDNESS = ["compare", "within_earlier", "within_later"]
UNCALIBRATED = (
    "the scorer has no calibration for this model, so similarities cannot be read as same or different "
    "senses; make one with `senseshift calibrate` and name it under `score.calibration`"
)


def gather_measures(comparisons: Path, measures: Sequence[Path], changes: Sequence[Path]) -> pd.DataFrame:
    """Every target in every period pair; measures are NaN where it has none."""
    table = pd.read_parquet(comparisons)
    for shards in (measures, changes):
        table = table.merge(read_all(shards).astype(dict.fromkeys(KEY, "str")), on=KEY, how="left")
    return table.astype(dict.fromkeys([*measures_among(table.columns), *RELATEDNESS], float))


def is_calibrated(table: pd.DataFrame) -> bool:
    return bool(table["calibrated"].dropna().all())


def with_ranking_measure(table: pd.DataFrame, name: str, measure: Measure) -> pd.DataFrame:
    """Add `change_graded`, and the reason for each word that has none."""
    if measure.needs_senses and not is_calibrated(table):
        raise SenseshiftError(f"cannot rank by {name}: {UNCALIBRATED}")
    why_not = table[PLAIN_MEASURE].isna().map({True: "no_scores", False: measure.missing_reason})
    unmeasured = (table["reason"] == "") & table[name].isna()
    return table.assign(
        change_graded=table[name], measure=name, reason=table["reason"].mask(unmeasured, why_not)
    )


def with_answers(
    table: pd.DataFrame, *, binary: BinaryMethod, threshold: float | None, threshold_measure: str
) -> pd.DataFrame:
    """Add each method's yes or no, and as `change_binary` those of the method that `binary` names."""
    values = table[threshold_measure]
    if threshold is None:
        above = pd.Series(pd.NA, table.index, "Int64")
    else:
        above = values.astype(float).map(lambda value: reaches(value, threshold))
        above = above.astype("Int64").where(values.notna())
    gained, lost = (table[name].map(len, na_action="ignore").astype(float) > 0 for name in ("gained", "lost"))
    has_senses = table["jsd"].notna()
    change, gain, loss = (
        answer.astype("Int64").where(has_senses) for answer in (gained | lost, gained, lost)
    )
    table = table.assign(threshold_change=above, cluster_change=change, cluster_gain=gain, cluster_loss=loss)
    if binary == "threshold":
        change = gain = loss = above
    return table.assign(change_binary=change, change_binary_gain=gain, change_binary_loss=loss)


def in_rank_order(table: pd.DataFrame) -> pd.DataFrame:
    """The ranked rows, period pair by period pair, with `rank` from 1."""
    pair = table.groupby(["earlier", "later"], sort=False).ngroup()
    ranked = table.assign(pair=pair)[table["reason"] == ""]
    ranked = ranked.sort_values(
        ["pair", "change_graded", "word"], ascending=[True, False, True], ignore_index=True
    )
    return ranked.assign(rank=ranked.groupby("pair").cumcount() + 1).drop(columns="pair")


def with_senses(usages: pd.DataFrame, senses: Sequence[Path]) -> pd.DataFrame:
    """The whole usage table with `sense`, which is missing where nothing was clustered."""
    return usages.assign(
        sense=read_all(senses).set_index("row")["sense"].reindex(usages.index).astype("Int64")
    )
