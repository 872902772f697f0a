"""One table of every measure and yes/no answer, by word and period pair."""

from collections.abc import Sequence
from pathlib import Path

import pandas as pd

from senseshift.change.measures import blend
from senseshift.change.settings import FROM_SENSES
from senseshift.errors import SenseshiftError
from senseshift.parquet import read_all

KEY = ["word", "earlier", "later"]
UNCALIBRATED = (
    "the scorer has no calibration for this model, so similarities cannot be read as same or different "
    "senses; make one with `senseshift calibrate` and name it under `score.calibration`"
)


def gather_measures(comparisons: Path, measures: Sequence[Path], changes: Sequence[Path]) -> pd.DataFrame:
    """Every target in every period pair; measures are NaN where it has none."""
    table = pd.read_parquet(comparisons)
    for shards in (measures, changes):
        table = table.merge(read_all(shards).astype(dict.fromkeys(KEY, "str")), on=KEY, how="left")
    numbers = ["apd", "amd", "excess", "jsd", "compare", "within_earlier", "within_later"]
    table = table.astype(dict.fromkeys(numbers, float))
    return table.assign(blend=blend(table["apd"], table["jsd"]))


def is_calibrated(table: pd.DataFrame) -> bool:
    return bool(table["calibrated"].dropna().all())


def with_answers(
    table: pd.DataFrame, *, by: str, binary: str, threshold: float | None, threshold_measure: str
) -> pd.DataFrame:
    """Add `change_graded`, each method's answers, and those of the method that `binary` names."""
    if by in FROM_SENSES and not is_calibrated(table):
        raise SenseshiftError(f"cannot rank by {by}: {UNCALIBRATED}")
    clustered = table["jsd"].notna()
    gain, loss = (table[name].map(len, na_action="ignore").astype(float) > 0 for name in ("gained", "lost"))
    values = table[threshold_measure]
    answers = {
        "threshold_change": (values >= (threshold or 0))
        .astype("Int64")
        .where(values.notna() & (threshold is not None)),
        "cluster_change": (gain | loss).astype("Int64").where(clustered),
        "cluster_gain": gain.astype("Int64").where(clustered),
        "cluster_loss": loss.astype("Int64").where(clustered),
    }
    chosen = (
        ["threshold_change"] * 3
        if binary == "threshold"
        else ["cluster_change", "cluster_gain", "cluster_loss"]
    )
    names = ("change_binary", "change_binary_gain", "change_binary_loss")
    unmeasured = (
        table["apd"]
        .isna()
        .map({True: "no_scores", False: "too_few_documents" if by == "excess" else "only_noise"})
    )
    return table.assign(
        change_graded=table[by],
        measure=by,
        reason=table["reason"].mask((table["reason"] == "") & table[by].isna(), unmeasured),
        **answers,
        **{name: answers[method] for name, method in zip(names, chosen, strict=True)},
    )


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
