"""Each sense's share in each period, and whether it rose or fell."""

from collections import defaultdict
from dataclasses import dataclass
from functools import cached_property

import numpy as np
import pandas as pd

from senseshift.arrays import Bools, Floats, Ints
from senseshift.change.shares import Shares
from senseshift.change.significance import FALSE_DISCOVERIES, with_q_values
from senseshift.change.trends import Axis
from senseshift.senses.base import NOISE


@dataclass(frozen=True)
class Timeline:
    """One word's `usages`, each with a `sense`, `period` and `unit`.

    A usage is `drawn` if the user placed it, and `dropped` if they left it out.
    """

    usages: pd.DataFrame
    sense_count: int
    axis: Axis

    @cached_property
    def counted(self) -> Shares:
        return self._shares(self._every)

    @cached_property
    def tested(self) -> Shares:
        """Without the usages that the user placed, who could see their dates."""
        drawn = self.usages["drawn"].to_numpy(bool)
        return self._shares(~drawn) if drawn.any() else self.counted

    @cached_property
    def has_enough(self) -> np.ndarray:
        sizes = self._sizes(~self.usages["dropped"].to_numpy(bool))
        return np.asarray(sizes >= self.axis.least) & (self.counted.totals[:, 0] > 0)

    def rows(self, per_million: Floats) -> dict[str, np.ndarray]:
        """Columns with a row for each sense and period, from the word's own rate in each period.

        A period in time is tested against the one before it, and a group against all the others.
        """
        shown, (low, high) = self.has_enough[:, None], self.counted.interval()
        places, alone = np.flatnonzero(self.has_enough), np.eye(len(shown), dtype=bool)
        if self.axis.is_time:
            others, places = alone[places[:-1]], places[1:]
        else:
            others = ~alone[places] & self.has_enough
        p_value, difference = np.full((2, *low.shape), np.nan)
        p_value[places], difference[places] = self.tested.compare(others, alone[places])
        # Noise is a usage too, so the senses' rates may add up to less than the word's.
        rates = per_million[:, None] * self.counted.usages / self._sizes(self._every).clip(min=1)[:, None]
        columns = {
            "sense": np.broadcast_to(np.arange(self.sense_count), low.shape),
            "period": np.broadcast_to(np.array(self.axis.periods)[:, None], low.shape),
            "usages": self.counted.usages.astype(int),
            "share": np.where(shown, self.counted.shares, np.nan),
            "ci_low": np.where(shown, low, np.nan),
            "ci_high": np.where(shown, high, np.nan),
            "per_million": np.where(shown | (per_million == 0)[:, None], rates, np.nan),
            "p_value": p_value,
            "difference": difference,
        }
        return {name: values.T.ravel() for name, values in columns.items()}

    def overall(self) -> dict[str, np.ndarray]:
        """Columns with a row for each sense: its best cut of the periods in two, allowing for that choice."""
        places, every = np.flatnonzero(self.has_enough), np.arange(len(self.has_enough))
        if len(places) < 2:
            return {name: np.full(self.sense_count, np.nan) for name in ("p_value", "difference", "cut")}
        later = every >= places[1:, None] if self.axis.is_time else every == places[:, None]
        p_values, differences = self.tested.compare(~later & self.has_enough, later & self.has_enough)
        best = np.nan_to_num(p_values, nan=2).argmin(axis=0), np.arange(self.sense_count)
        choices = len(later) if len(places) > 2 else 1
        return {
            "p_value": (p_values[best] * choices).clip(max=1),
            "difference": differences[best],
            "cut": later.argmax(axis=1)[best[0]],  # the place of the first period after it
        }

    @property
    def _every(self) -> Bools:
        return np.ones(len(self.usages), bool)

    @cached_property
    def _periods(self) -> Ints:
        """The place of each usage's period."""
        return np.array([self.axis.periods.index(period) for period in self.usages["period"].tolist()], int)

    def _sizes(self, chosen: Bools) -> Ints:
        return np.bincount(self._periods[chosen], minlength=len(self.axis.periods))

    def _shares(self, chosen: Bools) -> Shares:
        senses = self.usages["sense"].to_numpy(int)
        chosen = chosen & (senses != NOISE)
        return Shares.of(
            senses[chosen],
            self._periods[chosen],
            self.usages["unit"].to_numpy(int)[chosen],
            sense_count=self.sense_count,
            periods=len(self.axis.periods),
        )


def with_movement(table: pd.DataFrame, axis: Axis) -> pd.DataFrame:
    """Add `q_value` over all the table's tests, and `movement` where that is small enough."""
    table = with_q_values(table)
    up, down = ("rose", "fell") if axis.is_time else ("higher", "lower")
    moved = table["q_value"] < FALSE_DISCOVERIES
    return table.assign(movement=np.select([moved & (table["difference"] > 0), moved], [up, down], ""))


def whole_movement(senses: pd.DataFrame, timeline: pd.DataFrame, axis: Axis) -> pd.Series:
    """One code for each sense, from its overall test in `senses` and its steps in `timeline`."""
    steps = defaultdict(list)
    for step in timeline[timeline["movement"] != ""].itertuples():
        steps[step.word, step.sense].append((axis.periods.index(step.period), step.movement))
    shares = timeline.dropna(subset="share").groupby(["word", "sense"])["share"].agg(list).to_dict()
    codes = []
    for own in senses.itertuples():
        overall = [(own.cut, own.movement)] if own.movement else []
        moves = [move for _, move in sorted(steps[own.word, own.sense] + overall)]
        if not moves:
            codes.append("")
        else:
            codes.append(_in_one_code(moves, shares[own.word, own.sense]) if axis.is_time else "differs")
    return pd.Series(codes, senses.index, "str")


def _in_one_code(moves: list[str], shares: list[float]) -> str:
    """A sense that rose, fell back and then rose higher than ever has risen. Likewise for a fall."""
    extreme = max(shares) if moves[0] == "rose" else min(shares)
    if moves[0] == moves[-1] and shares[-1] == extreme:
        return moves[0]
    return "_and_".join(dict.fromkeys(moves))
