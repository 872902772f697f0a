"""trends.tsv: the words in the order of their change over all periods, with those that arrive or vanish."""

from collections.abc import Mapping

import numpy as np
import pandas as pd

from senseshift.change.arrivals import arrival, departure
from senseshift.change.significance import FALSE_DISCOVERIES
from senseshift.change.trends import Axis


def tokens_by_period(periods: dict[str, dict[str, int]]) -> dict[str, int]:
    """Empty for ready-made usages, which come without their corpus."""
    return {name: period["tokens"] for name, period in periods.items() if "tokens" in period}


def by_period(comparisons: pd.DataFrame, name: str, axis: Axis) -> pd.DataFrame:
    """The `count` or the `usages` of each target, with a column for each period."""
    sides = [
        comparisons[["word", side, f"{name}_{side}"]].set_axis(["word", "period", name], axis=1)
        for side in ("earlier", "later")
    ]
    table = (
        pd.concat(sides)
        .drop_duplicates(["word", "period"])
        .pivot(index="word", columns="period", values=name)
    )
    return table.reindex(columns=list(axis.periods)).astype(float)


def ranked_trends(
    trends: pd.DataFrame, comparisons: pd.DataFrame, tokens: Mapping[str, int], axis: Axis, slight: float = 0
) -> pd.DataFrame:
    """A word that has too few periods to be measured is listed only if it arrived or vanished.

    One whose `change` is less than `slight` is stable, however significant that is.
    """
    enough = (by_period(comparisons, "usages", axis) >= axis.least).sum(axis=1)
    table = (
        trends.set_index("word")
        .reindex(enough.index[enough > 0])
        .assign(periods=enough, arrived="", vanished="")
    )
    table = table.astype(dict.fromkeys(["shape", "change_period", "change_earliest", "change_latest"], "str"))
    tested = table["q_value"].astype(float)
    table["is_slight"] = table["change"].astype(float) < slight
    has_changed = (tested < FALSE_DISCOVERIES) & ~table["is_slight"]
    table["shape"] = table["shape"].where(has_changed, "stable").where(tested.notna(), "untested")
    if axis.is_time and tokens:
        sizes = np.array([tokens[period] for period in axis.periods], float)
        counts = by_period(comparisons, "count", axis).loc[table.index]
        for shape, find in (("vanished", departure), ("arrived", arrival)):
            places = (find(own, sizes) for own in counts.to_numpy())
            table[shape] = ["" if place is None else axis.periods[place] for place in places]
            # A change of meaning says more than a change of frequency, which has its own columns.
            rows = (table[shape] != "") & ~has_changed
            table.loc[rows, "shape"], table.loc[rows, "change_period"] = shape, table[shape]
            table.loc[rows, ["change_earliest", "change_latest"]] = np.nan
    table = table[table["change"].notna() | (table["shape"] != "untested")].reset_index()
    table = table.sort_values(["change", "word"], ascending=[False, True], ignore_index=True)
    return table.assign(rank=pd.Series(table.index + 1, dtype="Int64").where(table["change"].notna()))
