"""For the scorers that compare stored vectors: which encoder makes them, and what reads them."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING, Any

import numpy as np

from senseshift.arrays import Floats, Ints
from senseshift.scorers.base import Scale
from senseshift.scorers.layers import LayerScorer
from senseshift.scorers.models import Model
from senseshift.scorers.settings import Compute, Score

if TYPE_CHECKING:
    from senseshift.scorers.encoder import SentenceEncoder


@dataclass(frozen=True)
class VectorScorer:
    """The cosine of one vector a usage; with a `curve` (midpoint, slope), its logistic."""

    curve: Sequence[float] | None = None

    @property
    def scale(self) -> Scale:
        return "probability" if self.curve else "similarity"

    def compare(self, vectors: Floats, pairs: Ints) -> Floats:
        return self.from_cosines(LayerScorer((1,)).compare(vectors, pairs))

    def from_cosines(self, cosines: Floats) -> Floats:
        return (1 + np.tanh(self.curve[1] * (cosines - self.curve[0]) / 2)) / 2 if self.curve else cosines


def build_encoder(readers: Sequence[Score], model: Model, compute: Compute) -> "SentenceEncoder":
    """One encoder for scorers that agree on `Score.encoder`."""
    score = readers[0]
    if score.scorer == "adapter":
        from senseshift.scorers.adapter import AdapterEncoder

        return AdapterEncoder(model, Path(score.trained_folder or ""), score, compute)
    if score.scorer == "xl-lexeme":
        from senseshift.scorers.marked import MarkedEncoder

        return MarkedEncoder(model, score, compute)
    from senseshift.scorers.encoder import SentenceEncoder

    layers = {layer for reader in readers for layer in LayerScorer.from_settings(reader, model.depth).layers}
    return SentenceEncoder(model, sorted(layers), score, compute)


def about_vectors(encoder: "SentenceEncoder", model: Model) -> dict[str, Any]:
    """What a reader, and run.json, must know of an encoder's vectors."""
    found = {name: getattr(encoder, name) for name in ("layers", "curve", "precision", "window", "subwords")}
    return found | {"depth": model.depth, "device": str(encoder.device)}


def build_reader(score: Score, about: dict[str, Any]) -> tuple[LayerScorer | VectorScorer, list[int]]:
    """The scorer of such vectors, and which of a usage's rows it takes."""
    if not score.reads_layers:
        return VectorScorer(about["curve"]), [0]
    scorer = LayerScorer.from_settings(score, about["depth"])
    return scorer, [about["layers"].index(layer) for layer in scorer.layers]
