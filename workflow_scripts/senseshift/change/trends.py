"""One measure and one test for each word over all periods."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np
import pandas as pd

from senseshift.arrays import Bools, Floats, Ints, generator
from senseshift.change.resampling import Testable
from senseshift.change.series import Series, score_points, sense_points
from senseshift.change.shapes import largest_shift, odd_group
from senseshift.change.significance import Key, Words, sequential_tests
from senseshift.settings import Settings

_SHIFT = ["word", "change", "shape", "change_period", "change_earliest", "change_latest", "rest", "stretch"]


class Axis(Settings):
    """The periods in their order. One with fewer than `least` usages of a word is a gap in its history."""

    periods: tuple[str, ...]
    is_time: bool
    least: int


@dataclass(frozen=True)
class Course:
    """A word's usages over all periods.

    `drawn` is given where the user redrew the senses, and marks the usages that they listed.
    """

    word: str
    distances: Floats
    periods: Sequence[str] | np.ndarray
    units: Ints
    senses: Ints | None = None
    drawn: Bools | None = None

    @cached_property
    def counted(self) -> Ints:
        """The rows of all usages but the dropped ones, which have no period."""
        return np.flatnonzero(np.asarray(self.periods) != "")

    @cached_property
    def points(self) -> Floats:
        """For the `counted` usages.

        Half by the scores, which see a shift too fine to be a sense, and half by the senses.
        """
        distances = self.distances[np.ix_(self.counted, self.counted)]
        if self.senses is None:
            return score_points(distances)
        by_senses = sense_points(self.senses[self.counted])
        if self.drawn is not None:
            return by_senses
        return np.hstack([score_points(distances), by_senses]) / np.sqrt(2)

    def series(self, axis: Axis, *, to_test: bool = False) -> tuple[Series | None, list[str]]:
        """Over the periods that are no gaps. A test leaves out what the user placed, knowing its date."""
        periods = np.asarray(self.periods)
        names = [name for name in axis.periods if (periods == name).sum() >= axis.least]
        kept = np.isin(periods, names)
        if to_test and self.drawn is not None:
            kept &= ~self.drawn
            names = [name for name in names if name in periods[kept]]
        if len(names) < 2:
            return None, names
        places = pd.Index(names).get_indexer(periods[kept])
        points = self.points[kept[self.counted]]
        return Series(points, places, self.units[kept], ordered=axis.is_time), names


def trend_table(
    read: Callable[[Words], Iterable[Course]], axis: Axis, *, most: int, seed: int, fewest: int = 0
) -> pd.DataFrame:
    """A row for each word that has two periods to compare. `read` gives all words, or those named."""
    shifts = []

    def statistics(words: Words) -> Iterator[tuple[Key, Testable]]:
        for course in read(words):
            if words is None and (shift := _shift(course, axis, seed)):
                shifts.append(shift)
            if series := course.series(axis, to_test=True)[0]:
                yield (course.word,), series

    tests = sequential_tests(statistics, ["word"], most=most, seed=seed, fewest=fewest).astype(
        {"word": "str"}
    )
    return pd.DataFrame(shifts, columns=_SHIFT).astype({"word": "str"}).merge(tests, on="word", how="left")


def _shift(course: Course, axis: Axis, seed: int) -> tuple[object, ...] | None:
    series, names = course.series(axis)
    if not series or np.isnan(series.observed):
        return None
    random = generator(seed, "date", course.word.lower())
    shift = largest_shift(series, random) if axis.is_time else odd_group(series)
    earliest = names[shift.earliest]
    if axis.is_time:  # it may have come anywhere in a gap before that
        earliest = axis.periods[axis.periods.index(names[shift.earliest - 1]) + 1]
    dates = names[shift.place], earliest, names[shift.latest]
    stretch = [names[place] for place in shift.stretch]
    return (
        course.word,
        shift.size,
        shift.shape,
        *dates,
        [name for name in names if name not in stretch],
        stretch,
    )
