"""COND and the cosines: scorers that compare two usages' vectors, layer by layer."""

from collections.abc import Iterator
from dataclasses import dataclass
from importlib import import_module
from typing import Any

import numpy as np

from senseshift.arrays import Floats, Ints
from senseshift.errors import SenseshiftError
from senseshift.scorers.base import Scale
from senseshift.scorers.settings import Norm, Score

_ORDERS: dict[Norm, Any] = {"frobenius": "fro", "spectral": 2, "nuclear": "nuc", "one": 1, "infinity": np.inf}
_SINGULAR = 1e30  # stands for an infinite condition number, and fits float32
_BLOCK = 4_000_000  # values held at once


@dataclass(frozen=True)
class LayerScorer:
    """`layers` count from 1. Without a norm, the score is the cosine of the layers' means."""

    layers: tuple[int, ...]
    norm: Norm | None = None
    device: str | None = None  # where torch compares dense sets of pairs, in place of numpy

    @classmethod
    def from_settings(cls, score: Score, depth: int) -> "LayerScorer":
        """The scorer that the settings name, on an encoder of `depth` layers."""
        family, _, variant = score.scorer.partition("-")
        every = tuple(range(1, depth + 1))
        low, high = round(depth / 3), round(2 * depth / 3)
        named = {
            "": score.layers or every,
            "first": every[:low],
            "middle": every[low:high],
            "last": every[high:],
            "avg": every[-4:],
        }
        layers = named[variant] if variant in named else (int(variant),)
        # A single layer's condition number is 1 for every pair.
        if len(layers) < (2 if family == "cond" else 1) or max(layers) > depth:
            raise SenseshiftError(
                f"scorer {score.scorer} needs more layers than the {depth} of {score.model}"
            )
        return cls(layers, score.norm if family == "cond" else None)

    @property
    def scale(self) -> Scale:
        return "condition" if self.norm else "similarity"

    def compare(self, vectors: Floats, pairs: Ints) -> Floats:
        """Similarities from `vectors[usage, layer, :]`, which holds just this scorer's layers."""
        if self.norm is None:
            vectors = vectors.mean(axis=1, keepdims=True, dtype=np.float64)
        result = np.full(len(pairs), np.nan)
        for rows, matrices in _matrices(vectors, pairs, self.device):
            known = np.isfinite(_host(matrices.sum(axis=(1, 2))))
            if self.norm is None:
                result[rows] = _host(matrices[:, 0, 0])
            elif known.any():
                result[rows[known]] = -self._condition(matrices[known], _ORDERS[self.norm])
        return result

    @staticmethod
    def _condition(matrices: Any, order: Any) -> Floats:
        linalg = (np if isinstance(matrices, np.ndarray) else import_module("torch")).linalg
        if order == "nuc":  # `cond` fails on a singular matrix in this norm
            values = _host(linalg.svdvals(matrices))
            return np.minimum(values.sum(1) * (1 / values.clip(1 / _SINGULAR)).sum(1), _SINGULAR)
        condition = _host(linalg.cond(matrices, order))
        if order in (1, np.inf):
            # Swapping the usages transposes S, which turns one of these norms into the other.
            condition = np.sqrt(condition * _host(linalg.cond(matrices.mT, order)))
        return np.minimum(condition, _SINGULAR)


def _host(values: Any) -> Floats:
    return values if isinstance(values, np.ndarray) else values.cpu().numpy()


def cosine_matrix(first: Floats, second: Floats) -> Floats:
    """COND's matrix S: the cosine of each layer of one usage with each layer of another."""
    return _unit(first) @ _unit(second).swapaxes(-1, -2)


def _unit(vectors: Floats) -> Floats:
    wide = vectors.astype(np.float64)
    return wide / np.linalg.norm(wide, axis=-1, keepdims=True)


def _matrices(vectors: Floats, pairs: Ints, device: str | None) -> Iterator[tuple[Ints, Any]]:
    """S for the pairs, a block of rows at a time."""
    count, depth, width = vectors.shape
    if len(pairs) <= 2 * count:
        step = max(1, _BLOCK // (depth * width))
        for start in range(0, len(pairs), step):
            rows = np.arange(start, min(start + step, len(pairs)))
            yield rows, cosine_matrix(vectors[pairs[rows, 0]], vectors[pairs[rows, 1]])
        return
    # Dense pair sets: one large product is far quicker than many small ones.
    flat = _unit(vectors).reshape(count * depth, width)
    if device:  # torch takes seconds to import, so only here
        flat = import_module("torch").from_numpy(flat).to(device)
    step = max(1, _BLOCK // (count * depth * depth))
    for start in range(0, count, step):
        rows = np.flatnonzero((pairs[:, 0] >= start) & (pairs[:, 0] < start + step))
        products = (flat[start * depth : (start + step) * depth] @ flat.T).reshape(-1, depth, count, depth)
        yield rows, products[pairs[rows, 0] - start, :, pairs[rows, 1], :]
