"""Stage `history`."""

from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd

from senseshift.change.screening import Screening
from senseshift.change.timeline import Timeline, whole_movement, with_movement
from senseshift.change.trend_ranking import by_period, tokens_by_period
from senseshift.change.trends import Axis
from senseshift.corpus.units import with_units
from senseshift.files import read_json
from senseshift.senses.attestations import attestations
from senseshift.senses.base import NOISE
from senseshift.senses.edits import Edits
from senseshift.senses.inventory import describe_senses
from senseshift.senses.lexicon import Lexicon
from senseshift.senses.stored import sense_of_each_row
from senseshift.stages.io import Output
from senseshift.tables.chunks import in_one_piece
from senseshift.tables.columns import INVENTORY, TIMELINE
from senseshift.tables.tsv import write_table

_SAMPLE = ["word", "period", "identifier", "date", "unit", "form", "pos", "text", "text_start", "text_end"]


def run(
    *,
    language: str,
    is_time: bool,
    least: int,
    about: Path,
    usages: Path,
    comparisons: Path,
    senses: list[Path],
    lexicon: Path,
    substitutes: Path,
    edits: Path | None,
    assigned: Path | None,
    inventory: Output,
    timeline: Output,
) -> None:
    """Write each word's history: its senses, and their shares in each period."""
    periods, pairs, corrections = read_json(about)["periods"], pd.read_parquet(comparisons), Edits.load(edits)
    axis = Axis(periods=tuple(periods), is_time=is_time, least=least)
    tokens = tokens_by_period(periods)
    sample = pd.read_parquet(usages, columns=_SAMPLE).assign(sense=sense_of_each_row(senses, usages))
    counted = in_one_piece(_counted(sample, assigned, periods))
    rates = by_period(pairs, "count", axis) / pd.Series(tokens, axis.periods, float) * 1e6
    in_formulas = _share_in_formulas(read_json(about).get("formulas", []), sample, axis)
    words, lines = Lexicon(pd.read_parquet(lexicon), language), pd.read_parquet(substitutes)
    entries, steps, rows_of = [], [], counted.groupby("word").indices
    for word, own in sample.groupby("word", sort=False):
        own_edits = corrections.of(word)
        described = describe_senses(own, lines[lines["row"].between(*own.index[[0, -1]])], words, own_edits)
        if described:
            rows = counted.iloc[rows_of[word]]
            basis = rows["basis"].iloc[0]
            # Lines from outside the sample leave the sample as it is, but draw other occurrences to them.
            is_redrawn = own_edits.is_redrawn or (basis == "corpus" and bool(own_edits.examples))
            drawn = rows["identifier"].isin(own_edits.listed if is_redrawn else ())
            dropped = rows["identifier"].isin(own_edits.dropped)
            history = Timeline(rows.assign(drawn=drawn, dropped=dropped), len(described), axis)
            shared = {"word": word, "basis": basis, "edited": "redrawn" if is_redrawn else own_edits.kind}
            totals = history.counted.usages.sum(axis=0)
            sizes = {"usages": totals.astype(int), "share": totals / max(1, totals.sum())}
            columns = {name: [sense[name] for sense in described] for name in described[0]}
            entries.append(pd.DataFrame(columns | shared | sizes | history.overall()))
            rate = rates.loc[word] * (1 - in_formulas.loc[word]) if basis == "sample" else rates.loc[word]
            steps.append(pd.DataFrame(shared | history.rows(rate.to_numpy())))
    if not entries:
        write_table(timeline, pd.DataFrame(columns=TIMELINE))
        write_table(inventory, pd.DataFrame(columns=INVENTORY))
        return
    screening = Screening.of_sample(about)
    shares, listed = (
        _tested(pd.concat(parts, ignore_index=True), screening, axis) for parts in (steps, entries)
    )
    write_table(timeline, shares[TIMELINE])
    listed = listed.assign(movement=whole_movement(listed, shares, axis))
    dates = attestations(counted[counted["sense"] != NOISE], axis)
    write_table(inventory, listed.join(dates, on=["word", "sense"])[INVENTORY])


def _tested(table: pd.DataFrame, screening: Screening, axis: Axis) -> pd.DataFrame:
    """A test on the whole corpus is the same whichever sample screening chose."""
    p_values = screening.corrected(table)["p_value"].where(table["basis"] == "sample", table["p_value"])
    return with_movement(table.assign(p_value=p_values), axis)


def _share_in_formulas(formulas: list[list[Any]], sample: pd.DataFrame, axis: Axis) -> pd.DataFrame:
    """By word and period. The samples passed over these usages, so they have none of its senses.

    Dropped lines count as sampled here, since the timeline takes their share off by itself.
    """
    sampled = pd.crosstab(sample["word"], sample["period"]).reindex(columns=list(axis.periods), fill_value=0)
    passed = pd.DataFrame(0.0, sampled.index, sampled.columns)
    for word, period, _, _, count, _ in formulas:
        if word in passed.index:
            passed.loc[word, period] += count
    return (passed / (passed + sampled)).fillna(0)


def _counted(sample: pd.DataFrame, assigned: Path | None, periods: dict[str, dict[str, int]]) -> pd.DataFrame:
    """The usages that each word's shares and dates rest on: all that it has, or else its sample."""
    columns = ["word", "period", "identifier", "date", "unit", "sense", "confidence", "basis"]
    sample = sample.assign(confidence=1.0, basis="sample")[columns]
    every = pd.read_parquet(assigned) if assigned else pd.DataFrame()
    if every.empty:
        return sample
    documents = {name: period["documents"] for name, period in periods.items()}
    every = with_units(every.assign(position=np.arange(len(every)), basis="corpus"), documents)
    return pd.concat([sample[~sample["word"].isin(every["word"])], every[columns]], ignore_index=True)
