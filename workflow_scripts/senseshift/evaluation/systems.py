"""Evaluating a system from the files of its run."""

from collections.abc import Sequence
from pathlib import Path

import pandas as pd

from senseshift.change.answers import with_senses
from senseshift.datasets.dwug import read_clusters
from senseshift.datasets.gold import cluster_root, read_gold
from senseshift.evaluation.change import Evaluation, evaluate_change, sense_agreement
from senseshift.files import read_json


def evaluate_system(
    gold: Path,
    encoding: str,
    *,
    about: Path,
    usages: Path,
    answers: Path,
    chosen: Path,
    senses: Sequence[Path],
) -> dict[tuple[str, str], Evaluation]:
    periods, table = list(read_json(about)["periods"]), read_gold(gold, encoding)
    table.check(periods)
    evaluations = evaluate_change(pd.read_parquet(answers), table, periods, read_json(chosen)["words"])
    if root := cluster_root(gold):
        labelled = with_senses(pd.read_parquet(usages, columns=["word", "period", "identifier"]), senses)
        clusters = read_clusters(root, encoding)
        for pair, evaluation in evaluations.items():
            if agreement := sense_agreement(labelled[labelled["period"].isin(pair)], clusters):
                evaluation.statistics["clusters", "clusters", "adjusted_rand"] = agreement
    return evaluations
