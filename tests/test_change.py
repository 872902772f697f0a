from itertools import combinations

import networkx as nx
import numpy as np
import pandas as pd
import pytest
from scipy.optimize import Bounds, LinearConstraint, milp
from scipy.spatial.distance import jensenshannon

from senseshift import SenseshiftError, Usage, cluster_graph
from senseshift.change.gain_loss import frequency_bounds, sense_change
from senseshift.change.measures.jsd import sense_distance
from senseshift.change.pairs import dense_pairs, zipped_pairs
from senseshift.change.thresholds import best_f1_threshold
from senseshift.datasets.dwug import read_clusters, read_uses
from senseshift.datasets.gold import read_gold
from senseshift.datasets.judged import Judgment
from senseshift.period_pairs import period_pairs
from senseshift.scorers.judgments import JudgmentScorer
from senseshift.senses.base import disagreement
from senseshift.senses.correlation import Correlation
from senseshift.senses.finding import cluster_usages


def cluster_matrix(weights, random, noise=None):
    return cluster_usages(Correlation(), weights, 0, random, noise)


def optimum(weights):
    """The least loss, by integer programming: x is 1 for a pair in one cluster, and is transitive."""
    column = {pair: place for place, pair in enumerate(combinations(range(len(weights)), 2))}
    rows = []
    for triple in combinations(range(len(weights)), 3):
        for signs in ((1, 1, -1), (1, -1, 1), (-1, 1, 1)):
            rows.append(np.zeros(len(column)))
            rows[-1][[column[pair] for pair in combinations(triple, 2)]] = signs
    gains = np.nan_to_num([weights[pair] for pair in column])
    result = milp(-gains, integrality=1, bounds=Bounds(0, 1), constraints=LinearConstraint(rows, ub=1))
    return gains.clip(min=0).sum() + result.fun


@pytest.mark.parametrize("density", [0.3, 1.0])
@pytest.mark.parametrize("values", [(-0.5, 0.5), (-1.5, -0.5, 0, 0.5, 1.5)], ids=["binary", "weighted"])
def test_solver_reaches_the_exact_optimum(density, values):
    for seed in range(8):
        random = np.random.default_rng(seed)
        upper = np.triu(
            np.where(random.random((12, 12)) < density, random.choice(values, (12, 12)), np.nan), 1
        )
        weights = upper + upper.T
        assert disagreement(weights, cluster_matrix(weights, random)) == pytest.approx(optimum(weights))


def test_graphs_in_and_out():
    graph = nx.Graph()
    graph.add_weighted_edges_from(
        [("x", "y", 1), ("a", "b", 2), ("b", "c", 2), ("a", "c", -0.5), ("c", "x", -1)]
    )
    graph.add_node("alone")
    result = cluster_graph(graph)
    assert dict(result.nodes(data="sense")) == {"a": 0, "b": 0, "c": 0, "x": 1, "y": 1, "alone": -1}
    assert result.graph["loss"] == 0.5
    assert not nx.get_node_attributes(graph, "sense")


def test_no_cap_on_senses_and_the_same_seed_gives_the_same_senses():
    assert len(set(cluster_matrix(-np.ones((50, 50)), np.random.default_rng(0)))) == 50
    noise = np.random.default_rng(0).normal(size=(40, 40))
    one, other = (cluster_matrix(noise + noise.T, np.random.default_rng(1)) for _ in range(2))
    assert (one == other).all()


@pytest.mark.parametrize(
    ("usages", "bounds"), [(20, (1, 3)), (35, (1, 4)), (45, (1, 4)), (150, (2, 5)), (250, (2, 5))]
)
def test_k_and_n_round_halves_to_even(usages, bounds):
    assert frequency_bounds(usages) == bounds


def test_gain_loss_and_jsd():
    periods = np.array([0] * 6 + [1] * 3 + [2, -1]), np.array([0] * 5 + [2] * 3 + [3] * 2)
    change = sense_change(*periods)
    assert (change.gained, change.lost) == ([2], [1])
    assert sense_distance(*periods) == pytest.approx(jensenshannon([6, 3, 1, 0], [5, 0, 3, 2], base=2))
    assert np.isnan(sense_distance(np.array([-1]), np.array([0])))


@pytest.mark.parametrize("bounds", [{"k": 3}, {"n": 1}, {"k": 5, "n": 2}])
@pytest.mark.parametrize("rare", [1, 3])
def test_equal_periods_gain_and_lose_nothing_whatever_k_and_n(bounds, rare):
    period = np.array([0] * 27 + [1] * rare)
    change = sense_change(period, period, **bounds)
    assert (change.gained, change.lost) == ([], [])


@pytest.mark.parametrize("name", ["dwug-en", "dwug-de"])
def test_published_clusters_give_the_gold(data, name):
    clusters, gold = read_clusters(data / name), read_gold(data / name).groupings["1_2"]
    for word, usages in pd.DataFrame(read_uses(data / name)).groupby("word"):
        periods = [rows["identifier"].map(clusters[word]).to_numpy() for _, rows in usages.groupby("period")]
        change = sense_change(*periods)
        assert sense_distance(*periods) == pytest.approx(gold["change_graded"][word], abs=1e-9)
        assert bool(change.gained) == gold["change_binary_gain"][word]
        assert bool(change.lost) == gold["change_binary_loss"][word]


def test_pair_sets():
    periods = ["a"] * 3 + ["b"] * 4
    assert (len(dense_pairs(periods, within=True)), len(dense_pairs(periods, within=False))) == (21, 12)
    zipped = zipped_pairs(periods, list("1234567"), [("a", "b")], limit=100, seed=0)
    assert sorted(zipped[:, 0]) == [0, 1, 2]
    assert len(set(zipped[:, 1]) & {3, 4, 5, 6}) == 3
    assert len(zipped_pairs(periods, list("1234567"), [("a", "b")], limit=2, seed=0)) == 2
    assert period_pairs("abc") == [("a", "b"), ("b", "c"), ("a", "c")]


def test_threshold_has_the_best_f1():
    values, changed = np.array([0.1, 0.2, 0.4, 0.5, 0.6, 0.9]), np.array([0, 0, 1, 0, 1, 1], bool)
    assert best_f1_threshold(values, changed) == pytest.approx((0.3, 6 / 7))
    with pytest.raises(SenseshiftError, match="did not"):
        best_f1_threshold(values, changed | True)


def test_judgments_take_the_median_of_medians_and_find_noise():
    rows = [
        ("a", "b", "x", 4),
        ("b", "a", "x", 4),
        ("a", "b", "x", 1),
        ("a", "b", "y", 1),
        ("a", "c", "x", 0),
    ]
    scorer = JudgmentScorer({"w": [Judgment(*row) for row in [*rows, ("b", "c", "y", 2)]]})
    usages = [Usage("w", 0, 1, name, "w") for name in "abcd"]
    similarity = scorer.similarity(usages, np.array([[0, 1], [0, 2], [1, 2]]))
    assert similarity == pytest.approx([2.5, np.nan, 2], nan_ok=True)
    assert scorer.noise(usages) == [False, False, True, True]


def test_a_usage_linked_only_to_noise_is_noise():
    weights = np.full((4, 4), np.nan)
    weights[[0, 1, 2, 3], [1, 0, 3, 2]] = 1
    senses = cluster_matrix(weights, np.random.default_rng(0), noise=np.array([False, False, False, True]))
    assert senses.tolist() == [0, 0, -1, -1]
