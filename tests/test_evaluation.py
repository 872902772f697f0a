import numpy as np
import pandas as pd
import pytest
from scipy.stats import spearmanr

from senseshift.datasets.gold import Gold
from senseshift.evaluation.change import evaluate_change, sense_agreement
from senseshift.evaluation.pair_curve import pair_curve
from senseshift.evaluation.statistics import Statistic, spearman
from senseshift.evaluation.wic import classification


def evaluation(development=()):
    apd = [0.9, 0.7, 0.4, 0.1, np.nan]
    answers = pd.DataFrame(
        {"word": list("abcde"), "earlier": "1", "later": "2", "apd": apd, "change_graded": apd}
    )
    answers[["amd", "excess", "jsd", "cluster_change", "cluster_gain", "cluster_loss"]] = np.nan
    answers["threshold_change"] = [1, 1, 0, 0, np.nan]
    values = {
        "change_graded": dict(zip("Abcdez", [0.8, 0.3, 0.5, 0.0, 1, 1], strict=True)),
        "COMPARE": dict(zip("Abcd", [1, 2, 3, 4], strict=True)),
        "change_binary": dict(zip("Abcd", [1, 0, 1, 1], strict=True)),
    }
    return evaluate_change(answers, Gold({"": values}), ["1", "2"], development)["1", "2"]


def test_known_values():
    result = evaluation()
    values = {key: statistic.estimate(0)["value"] for key, statistic in result.statistics.items()}
    assert result.not_ranked == ["e", "z"]
    assert values == pytest.approx(
        {
            ("change_graded", "apd", "spearman"): 0.8,
            ("COMPARE", "apd", "spearman"): 1,
            ("change_binary", "threshold", "precision"): 1 / 2,
            ("change_binary", "threshold", "recall"): 1 / 3,
            ("change_binary", "threshold", "f1"): 2 / 5,
            ("change_binary", "every_word_changed", "precision"): 3 / 4,
            ("change_binary", "every_word_changed", "recall"): 1,
            ("change_binary", "every_word_changed", "f1"): 6 / 7,
        }
    )


def test_development_words_are_named_and_get_no_yes_no_score():
    result = evaluation(development=["B"])
    assert result.development_words == ["b"]
    assert list(result.statistics["change_binary", "threshold", "f1"].data.index) == ["a", "c", "d"]


def test_spearman_with_ties_and_its_paired_interval():
    random = np.random.default_rng(0)
    gold = random.integers(8, size=60).astype(float)
    ours = gold + 3 * random.normal(size=60)
    one, other = (
        Statistic(spearman, pd.DataFrame({"ours": x, "gold": gold})) for x in (ours, ours + 0.3 * gold)
    )
    alone, difference = one.estimate(0), other.minus(one, 0)
    assert alone["value"] == pytest.approx(spearmanr(ours, gold).statistic)
    assert alone["ci_low"] < other.estimate(0)["value"] < alone["ci_high"]
    assert 0 < difference["ci_low"] < difference["value"] < difference["ci_high"]


def test_adjusted_rand_ignores_numbering_and_noise():
    senses = pd.DataFrame({"word": "w", "identifier": list("abcdef"), "sense": [0, 0, 1, 1, -1, 0]})
    gold = {"w": dict(zip("abcdef", [5, 5, 2, 2, 2, -1], strict=True))}
    assert sense_agreement(senses, gold).estimate(0)["value"] == 1


def test_weighted_and_macro_f1():
    figures = classification(np.array([1, 1, 1, 0], bool), np.array([1, 1, 0, 0], bool))
    assert figures == pytest.approx(
        {"accuracy": 0.75, "precision": 0.875, "recall": 0.75, "f1_weighted": 23 / 30, "f1_macro": 11 / 15}
    )


def test_more_pairs_give_a_higher_and_steadier_correlation():
    random = np.random.default_rng(0)
    distances = {f"w{n}": n / 20 + random.normal(size=400) for n in range(20)}
    judged = {word: -values for word, values in distances.items()}
    curve = pair_curve(distances, judged, {"change_graded": {f"w{n}": n for n in range(20)}}).set_index(
        "pairs"
    )
    assert curve.loc["1", "mean"] < curve.loc["20", "mean"] < curve.loc["1000", "mean"]
    assert curve.loc["1", "deviation"] > 5 * curve.loc["1000", "deviation"]
    assert curve.loc["all", "mean"] == -curve.loc["judged", "mean"] > 0.95
