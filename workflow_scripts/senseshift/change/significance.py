"""Permutation tests of all words together, with Benjamini-Hochberg q-values."""

from collections.abc import Callable, Collection, Iterable, Iterator

import numpy as np
import pandas as pd

from senseshift.arrays import generator
from senseshift.change.comparisons import StoredComparison
from senseshift.change.limits import rounded
from senseshift.change.resampling import PermutationTest, Testable
from senseshift.tables.columns import KEY

FALSE_DISCOVERIES = 0.05  # the q-value below which a result is put in words
_FIRST_ROUND = 1999
Key = tuple[str, ...]  # the word comes first
Words = Collection[str] | None  # none: all


def permutation_tests(
    read: Callable[[Words], Iterable[StoredComparison]], *, most: int, seed: int, fewest: int = 0
) -> pd.DataFrame:
    """The test of each word and period pair."""

    def statistics(words: Words) -> Iterator[tuple[Key, Testable]]:
        return ((word.key, word.units) for word in read(words))

    return sequential_tests(statistics, KEY, most=most, seed=seed, fewest=fewest)


def sequential_tests(
    read: Callable[[Words], Iterable[tuple[Key, Testable]]],
    columns: list[str],
    *,
    most: int,
    seed: int,
    fewest: int = 0,
) -> pd.DataFrame:
    """Rounds of ever more permutations, for the words still open. `columns` name the parts of a key.

    Where a few words of a run are tested again, `fewest` gives them the permutations that the rest had.
    """
    tests: dict[Key, PermutationTest] = {}
    least_p = {}
    limit, words = min(max(_FIRST_ROUND, fewest), most), None
    while True:
        for key, statistic in read(words):
            if words is None and np.isfinite(statistic.observed):
                tests[key] = PermutationTest(generator(seed, "permute", key[0].lower()))
                least_p[key] = statistic.least_p
            if key in tests:
                tests[key].run(statistic, limit)
        words = {key[0] for key, test in tests.items() if not test.stopped}
        if not words or limit >= (needed := min(most, _needed(list(tests.values())))):
            break
        limit = min(needed, 4 * limit)
    # Chance can put a sampled p-value below what the word's documents allow.
    rows = [(*key, max(test.p_value, least_p[key]), least_p[key], test.drawn) for key, test in tests.items()]
    return with_q_values(pd.DataFrame(rows, columns=[*columns, "p_value", "least_p", "permutations"]))


def with_q_values(tests: pd.DataFrame) -> pd.DataFrame:
    """Over all rows that have a `p_value`."""
    # scipy.stats has this too, but importing it would double the time of a small job.
    falling = tests["p_value"].dropna().astype(float).sort_values(ascending=False)
    q_values = (falling * (len(falling) / np.arange(len(falling), 0, -1))).cummin()
    return tests.assign(q_value=q_values.map(rounded))


def _needed(tests: list[PermutationTest]) -> int:
    """Enough permutations for the words that none has matched yet to reach q = 0.01.

    A lone finding among thousands needs hundreds of thousands. Many findings need few each.
    """
    return 100 * len(tests) // max(1, sum(test.matched == 0 for test in tests))
