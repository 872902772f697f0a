"""Word-in-Context scores against labels and graded judgments."""

from collections.abc import Sequence
from typing import Any

import numpy as np
import pandas as pd
from scipy.stats import spearmanr
from sklearn.metrics import precision_recall_fscore_support

from senseshift.arrays import Bools, Floats
from senseshift.calibration.reading import Reading
from senseshift.datasets.wic import WicPair


def classification(same: Bools, predicted: Bools) -> dict[str, float]:
    """Precision and recall are weighted by support, as in the COND paper; WiC-ITA ranks by macro F1."""
    precision, recall, f1, support = precision_recall_fscore_support(
        same, predicted, average=None, zero_division=0
    )
    return {
        "accuracy": float(np.mean(same == predicted)),
        "precision": float(np.average(precision, weights=support)),
        "recall": float(np.average(recall, weights=support)),
        "f1_weighted": float(np.average(f1, weights=support)),
        "f1_macro": float(np.mean(f1)),
    }


def evaluate_wic(
    similarity: Floats, predicted: Bools | None, labels: Floats, scores: Floats
) -> dict[str, Any]:
    """Whatever the gold allows. Spearman is against graded scores, or against labels if there are none."""
    scored = np.isfinite(similarity)
    result: dict[str, Any] = {"pairs": len(similarity), "unscored": int((~scored).sum())}
    name, gold = ("score", scores) if np.isfinite(scores).any() else ("label", labels)
    rows = scored & np.isfinite(gold)
    if min(len(set(gold[rows])), len(set(similarity[rows]))) > 1:
        result |= {
            "spearman": float(spearmanr(similarity[rows], gold[rows]).statistic),
            "spearman_with": name,
        }
    rows = scored & np.isfinite(labels)
    if predicted is not None and rows.any():
        result |= classification(labels[rows] == 1, predicted[rows])
    return result


def wic_results(
    pairs: Sequence[WicPair], similarity: Floats, reading: Reading
) -> tuple[pd.DataFrame, dict[str, Any]]:
    """The table of scores, and its evaluation."""
    same = reading.same_sense(similarity) if reading.calibrated else None
    table = pd.DataFrame(
        {
            "id": [pair.id for pair in pairs],
            "similarity": similarity,
            "p_same": reading.p_same(similarity),
            "same_sense": pd.Series(same, range(len(pairs)), "Int64").where(np.isfinite(similarity)),
        }
    )
    labels, scores = np.array([(pair.label, pair.score) for pair in pairs]).T
    return table, evaluate_wic(similarity, same, labels, scores)
