"""Stage `screen`."""

from pathlib import Path

import pandas as pd

from senseshift.calibration.reading import Calibration
from senseshift.change.comparisons import ComparisonReader
from senseshift.change.measures.table import OwnMeasures, open_measures
from senseshift.change.screening import Screening, complete_words, promising_words
from senseshift.change.tabulating import interval_table
from senseshift.datasets.gold import match_words
from senseshift.files import write_json
from senseshift.scorers.opening import usage_vectors
from senseshift.scorers.settings import Score
from senseshift.senses.stored import sense_of_each_row
from senseshift.stages.io import Output
from senseshift.tables.columns import KEY

_RESAMPLES = 100  # enough for the width of an interval


def run(
    *,
    size: int,
    share: float,
    shown: list[str],
    by: str,
    own_measures: OwnMeasures,
    seed: int,
    score: Score,
    calibration: Calibration | None,
    usages: Path,
    comparisons: Path,
    scores: list[Path],
    vectors: list[Path],
    senses: list[Path],
    screening: Output,
) -> None:
    """Choose the words that get the full sample. The user asked to see those in `shown`, so they all do."""
    measure = open_measures(own_measures)[by]
    reader = ComparisonReader(usages, comparisons, calibration, usage_vectors(score, usages, vectors))
    sense_of = sense_of_each_row(senses, usages) if senses else None
    values = [(*word.key, measure.value(word)) for word in reader.read(scores, senses=sense_of)]
    intervals = interval_table(reader.read(scores, senses=sense_of), measure, samples=_RESAMPLES, seed=seed)
    estimates = pd.DataFrame(values, columns=[*KEY, "value"]).merge(intervals, on=KEY, how="left")

    pairs = pd.read_parquet(comparisons)
    complete = complete_words(pairs, size)
    asked_for = set(match_words(shown, pairs["word"].unique()).values())
    # A word that is absent from every other period is ranked in no pair, and still has a history.
    unranked = set(pd.read_parquet(usages, columns=["word"])["word"].unique()) - set(estimates["word"])
    promising = (promising_words(estimates, share, complete) | asked_for | unranked) - complete
    write_json(screening, Screening(size=size, promising=promising, complete=complete).as_json)
