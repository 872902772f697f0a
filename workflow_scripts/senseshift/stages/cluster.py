"""Stage `cluster`."""

from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd

from senseshift.arrays import generator
from senseshift.change.boundary import EVEN
from senseshift.change.graphs import count_graphs, rankable, read_graphs
from senseshift.change.senses import sense_change
from senseshift.change.settings import Cluster
from senseshift.progress import Progress
from senseshift.scorers.calibration import Calibration, Reading
from senseshift.stages.io import Output


def run(
    *,
    cluster: Cluster,
    calibration: Calibration | None,
    seed: int,
    comparisons: Path,
    scores: Path,
    senses: Output,
    changes: Output,
) -> None:
    """Cluster each word's usages of all periods together, and compare the periods' senses."""
    pairs, progress = rankable(comparisons), Progress(count_graphs(scores), "words")
    labelled: list[tuple[int, int]] = []
    rows: list[tuple[Any, ...]] = []
    for graph in read_graphs(scores):
        reading = Reading(graph.scale, calibration)
        if not (reading.calibrated and graph.kind == "all"):
            break
        from senseshift.change.clustering import cluster_matrix

        weights = reading.p_same(graph.similarity) - (cluster.boundary or EVEN)
        if cluster.edges == "binary":
            same = weights >= 0 if cluster.boundary else reading.same_sense(graph.similarity)
            weights = np.where(np.isfinite(weights), same - 0.5, np.nan)
        labels = cluster_matrix(weights, generator(seed, "cluster"), noise=graph.noise, effort=cluster.effort)
        labelled += enumerate(labels.tolist(), graph.rows.start)
        for pair in pairs[graph.word]:
            change = sense_change(
                *(labels[graph.members(period)] for period in pair), k=cluster.k, n=cluster.n
            )
            rows.append((graph.word, *pair, change.jsd, change.gained, change.lost))
        progress.advance()
    pd.DataFrame(labelled, columns=["row", "sense"]).to_parquet(senses, index=False)
    pd.DataFrame(rows, columns=["word", "earlier", "later", "jsd", "gained", "lost"]).to_parquet(
        changes, index=False
    )
