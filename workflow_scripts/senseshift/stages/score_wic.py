"""Stage `score_wic`."""

from pathlib import Path

import numpy as np

from senseshift.corpus.usage_table import scorer_usages, sentence_shards
from senseshift.datasets.wic import read_pairs
from senseshift.evaluation.wic import wic_results
from senseshift.files import write_json
from senseshift.scorers.calibration import Calibration, Reading
from senseshift.scorers.direct import fetched_scorer, score_neighbours
from senseshift.scorers.settings import Compute, Score
from senseshift.scorers.vectors import StoredScorer
from senseshift.stages.io import Output
from senseshift.tables.tsv import write_table


def run(
    *,
    score: Score,
    calibration: Calibration | None,
    path: Path,
    encoding: str,
    compute: Compute,
    model: Path | None,
    usages: Path,
    vectors: list[Path],
    scores: Output,
    evaluation: Output,
) -> None:
    """Score Word-in-Context pairs, and evaluate them against their own labels."""
    pairs = read_pairs(path, encoding)
    rows = np.arange(2 * len(pairs))
    if vectors:
        stored = StoredScorer(score, vectors, sentence_shards(usages, len(vectors)))
        scale, similarity = stored.scale, stored.similarity(rows, rows.reshape(-1, 2))
    else:
        scorer = fetched_scorer(score, model, compute)
        scale, similarity = scorer.scale, score_neighbours(scorer, scorer_usages(usages, rows))
    table, figures = wic_results(pairs, similarity, Reading(scale, calibration))
    write_table(scores, table)
    write_json(evaluation, {"settings": score.model_dump(mode="json"), **figures})
