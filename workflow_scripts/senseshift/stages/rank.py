"""Stage `rank`."""

from pathlib import Path

import numpy as np
import pandas as pd

from senseshift.change.answers import in_rank_order, is_calibrated, with_senses
from senseshift.change.diagnostics import cannot_be_significant, frequency_percentiles
from senseshift.change.drift import SLIGHT
from senseshift.change.kinds import with_kinds
from senseshift.change.measures.table import measures_among
from senseshift.parquet import read_all
from senseshift.senses.edits import Edits
from senseshift.stages.io import Output
from senseshift.tables.columns import BINARY, KEY, RANKING, RANKING_NOTES, SENSES, USAGES
from senseshift.tables.tsv import guard_contexts, with_metadata, write_table


def run(
    *,
    answers: Path,
    intervals: list[Path],
    tests: Path,
    carriers: Path,
    edits: Path | None,
    warnings: Path,
    usages: Path,
    senses: list[Path],
    ranking: Output,
    binary: Output,
    skipped: Output,
    usage_table: Output,
    sense_table: Output,
) -> None:
    """Write the result tables."""
    table = pd.read_parquet(answers)
    write_table(skipped, table.loc[table["reason"] != "", [*KEY, "reason"]])
    ranked = in_rank_order(table)
    for shards in (intervals, [tests], [warnings]):
        ranked = ranked.merge(read_all(shards).astype(dict.fromkeys(KEY, "str")), on=KEY, how="left")
    sizes = [ranked[f"count_{side}"].fillna(ranked[f"usages_{side}"]) for side in ("earlier", "later")]
    is_slight = (ranked["excess"] < SLIGHT) & is_calibrated(table)
    ranked = ranked.assign(frequency=sizes[0] + sizes[1], is_slight=is_slight)
    ranked = with_kinds(ranked, pd.read_parquet(carriers))
    edited = {word: own.kind for word, own in Edits.load(edits).words.items()}
    ranked = _with_notes(ranked).assign(edited=ranked["word"].map(edited))
    further = [name for name in measures_among(ranked.columns) if name not in RANKING]
    write_table(ranking, ranked.reindex(columns=[*RANKING, *further, *RANKING_NOTES]))
    by_rule = {f"kn_rule_{name}": ranked[f"cluster_{name}"] for name in ("change", "gain", "loss")}
    write_table(binary, ranked.assign(**by_rule)[BINARY])
    rows = with_senses(pd.read_parquet(usages, columns=[*USAGES, "metadata"]), senses)
    write_table(sense_table, rows[SENSES])
    write_table(usage_table, with_metadata(guard_contexts(rows[USAGES]), rows["metadata"]))


def _with_notes(ranked: pd.DataFrame) -> pd.DataFrame:
    hopeless = cannot_be_significant(ranked["least_p"].astype(float))
    ranked["warnings"] = [
        " ".join([*codes, "cannot_be_significant"] if is_hopeless else codes)
        for codes, is_hopeless in zip(ranked["warnings"], hopeless, strict=True)
    ]
    ranked["frequency_percentile"] = np.nan
    for _, rows in ranked.groupby(["earlier", "later"]):
        frequency = rows["count_earlier"].astype(float) * rows["count_later"].astype(float)
        ranked.loc[rows.index, "frequency_percentile"] = frequency_percentiles(
            rows["change_graded"], frequency
        )
    for name in ("gained", "lost"):
        ranked[f"{name}_senses"] = ranked[name].map(
            lambda senses: " ".join(map(str, senses)), na_action="ignore"
        )
    return ranked
