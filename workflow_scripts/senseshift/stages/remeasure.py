"""Stage `remeasure`."""

from collections.abc import Collection, Iterator
from dataclasses import replace
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd

from senseshift.calibration.reading import Calibration, Reading
from senseshift.change.comparisons import ComparisonReader, StoredComparison
from senseshift.change.graphs import read_graphs
from senseshift.change.kinds import TEXTS, carrier_rows, carrier_table, splits_by_word
from senseshift.change.measures.table import OwnMeasures, open_measures
from senseshift.change.screening import Screening
from senseshift.change.settings import Significance
from senseshift.change.significance import Words, permutation_tests, with_q_values
from senseshift.change.tabulating import change_table, interval_table, measure_table
from senseshift.change.trends import Axis, Course, trend_table
from senseshift.files import read_json
from senseshift.parquet import read_all
from senseshift.scorers.opening import usage_vectors
from senseshift.scorers.settings import Score
from senseshift.senses.base import NOISE
from senseshift.senses.edits import Edits
from senseshift.senses.settings import Cluster
from senseshift.senses.stored import sense_of_each_row
from senseshift.stages.io import Output


def run(
    *,
    cluster: Cluster,
    by: str,
    own_measures: OwnMeasures,
    significance: Significance,
    is_time: bool,
    least: int,
    seed: int,
    language: str,
    score: Score,
    calibration: Calibration | None,
    about: Path,
    usages: Path,
    scores: list[Path],
    vectors: list[Path],
    lexicon: Path,
    comparisons: Path,
    senses: Path,
    edits: Path,
    found_measures: list[Path],
    found_changes: list[Path],
    found_intervals: list[Path],
    found_tests: Path,
    found_trends: Path,
    found_carriers: Path,
    measures: Output,
    changes: Output,
    intervals: Output,
    tests: Output,
    trends: Output,
    carriers: Output,
) -> None:
    """Copy each table, with the words that the user redrew worked out anew."""
    redrawn = {word: own for word, own in Edits.load(edits).words.items() if own.kind == "redrawn"}
    table, sense_of = (
        pd.read_parquet(usages, columns=["identifier", *TEXTS]),
        sense_of_each_row([senses], usages),
    )
    graphs, courses = {}, {}
    for graph in (graph for shard in scores for graph in read_graphs(shard, redrawn)):
        rows, own = table.iloc[graph.rows], redrawn[graph.word]
        listed = rows["identifier"].map(own.listed).to_numpy(float)
        periods = np.where(listed == NOISE, "", graph.periods)  # a dropped usage belongs to no period
        graphs[graph.word] = replace(graph, periods=periods)
        distances = Reading(graph.scale, calibration).distance(graph.similarity)
        drawn = np.isfinite(listed) if own.is_redrawn else None
        courses[graph.word] = Course(
            graph.word, distances, periods, rows["unit"].to_numpy(), sense_of[graph.rows], drawn
        )
    reader = ComparisonReader(usages, comparisons, calibration, usage_vectors(score, usages, vectors))
    shortened = [word for word, own in redrawn.items() if own.dropped]

    def compared(words: Words) -> Iterator[StoredComparison]:
        for word in shortened if words is None else sorted(words):
            yield from reader.of(graphs[word], courses[word].senses)

    every, most = open_measures(own_measures), significance.max_permutations
    anew = measure_table(compared(shortened), every)
    _replaced(found_measures, shortened, anew).to_parquet(measures, index=False)
    anew = change_table(compared(redrawn), every, k=cluster.k, n=cluster.n)
    _replaced(found_changes, redrawn, anew).to_parquet(changes, index=False)
    anew = interval_table(compared(redrawn), every[by], samples=significance.bootstrap_samples, seed=seed)
    _replaced(found_intervals, redrawn, anew).to_parquet(intervals, index=False)
    screening = Screening.of_sample(about)
    anew = screening.corrected(
        permutation_tests(compared, most=most, seed=seed, fewest=_permutations(found_tests))
    )
    with_q_values(_replaced([found_tests], shortened, anew)).to_parquet(tests, index=False)

    shifts = trend_table(
        lambda words: [courses[word] for word in sorted(words or courses)],
        Axis(periods=tuple(read_json(about)["periods"]), is_time=is_time, least=least),
        most=most,
        seed=seed,
        fewest=_permutations(found_trends),
    )
    with_q_values(_replaced([found_trends], redrawn, screening.corrected(shifts))).to_parquet(
        trends, index=False
    )

    splits, content = (
        splits_by_word(pd.read_parquet(comparisons), shifts),
        set(pd.read_parquet(lexicon)["form"]),
    )
    explained: list[dict[str, Any]] = []
    for word, graph in graphs.items():
        texts = table.iloc[graph.rows].assign(period=graph.periods)
        explained += carrier_rows(
            word, courses[word].distances, texts, splits.get(word, []), content, language, screening.size
        )
    _replaced([found_carriers], redrawn, carrier_table(explained)).to_parquet(carriers, index=False)


def _permutations(tests: Path) -> int:
    return int(pd.read_parquet(tests)["permutations"].fillna(0).to_numpy().max(initial=0))


def _replaced(found: list[Path], words: Collection[str], anew: pd.DataFrame) -> pd.DataFrame:
    table = read_all(found)
    kept = table[~table["word"].isin(list(words))]
    return pd.concat([kept, anew], ignore_index=True) if len(anew) else kept
