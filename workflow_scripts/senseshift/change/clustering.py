"""Correlation clustering of a word's usages into senses."""

from collections.abc import Hashable

import networkx as nx
import numpy as np

from senseshift.arrays import Bools, Floats, Ints
from senseshift.change.senses import NOISE
from senseshift.change.solver import loss, pieces, solve


def cluster_matrix(
    weights: Floats, random: np.random.Generator, *, noise: Bools | None = None, effort: float = 1.0
) -> Ints:
    """Senses numbered by size, from signed weights with NaN for no edge. A usage with no edge is noise."""
    weights = weights.astype(np.float64)
    np.fill_diagonal(weights, np.nan)
    usable = np.ones(len(weights), bool) if noise is None else ~noise
    kept = usable & np.isfinite(weights[:, usable]).any(axis=1)
    weights = weights[np.ix_(kept, kept)]
    labels = solve(np.nan_to_num(weights), random, effort=effort)
    # Nothing says that two unconnected parts of a cluster are one sense.
    labels = pieces(weights >= 0, labels, labels)
    senses = np.full(len(kept), NOISE)
    senses[kept] = np.argsort(np.argsort(-np.bincount(labels), kind="stable"))[labels]
    return senses


def cluster_graph(graph: nx.Graph, *, seed: int = 0, effort: float = 1.0) -> nx.Graph:
    """A copy of a graph with signed `weight`s, with each node's `sense` and the graph's `loss`."""
    weights = nx.to_numpy_array(graph, nonedge=np.nan)
    senses = cluster_matrix(weights, np.random.default_rng(seed), effort=effort)
    result = graph.copy()
    labels: dict[Hashable, int] = dict(zip(graph, senses.tolist(), strict=True))
    nx.set_node_attributes(result, labels, "sense")
    result.graph["loss"] = clustering_loss(weights, senses)
    return result


def clustering_loss(weights: Floats, senses: Ints) -> float:
    kept = senses != NOISE
    return float(loss(np.nan_to_num(weights[np.ix_(kept, kept)].astype(np.float64)), senses[kept]))
