"""A word between two periods: what every measure starts from."""

from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

import pandas as pd

from senseshift.arrays import Floats, Ints
from senseshift.change.graphs import Graph, count_graphs, rankable, read_graphs
from senseshift.change.resampling import Units
from senseshift.progress import Progress
from senseshift.scorers.calibration import Calibration, Reading


@dataclass(frozen=True)
class Comparison:
    key: tuple[str, str, str]
    graph: Graph
    reading: Reading
    distances: Floats
    unit_of: Ints

    @cached_property
    def sides(self) -> tuple[Ints, Ints]:
        return self.graph.members(self.key[1]), self.graph.members(self.key[2])

    @cached_property
    def units(self) -> Units:
        return Units(self.distances, *self.sides, self.unit_of)


def read_comparisons(
    scores: Sequence[Path],
    usages: Path,
    comparisons: Path,
    calibration: Calibration | None,
    words: Collection[str] | None = None,
) -> Iterator[Comparison]:
    """Each word of these shards, or only `words`, in each period pair where it can be ranked."""
    pairs, units = rankable(comparisons), pd.read_parquet(usages, columns=["unit"])["unit"].to_numpy()
    progress = Progress(sum(map(count_graphs, scores)) if words is None else len(words), "words")
    for shard in scores:
        for graph in read_graphs(shard, words):
            reading = Reading(graph.scale, calibration)
            distances = reading.distance(graph.similarity)
            for pair in pairs[graph.word]:
                yield Comparison((graph.word, *pair), graph, reading, distances, units[graph.rows])
            progress.advance()
