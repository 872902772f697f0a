"""The default scorer: an encoder with trained low-rank updates, and a head that gives one vector."""

from __future__ import annotations

from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING

from senseshift.errors import SenseshiftError
from senseshift.models.card import ADAPTER_FILE, SHIPPED_ADAPTER
from senseshift.models.shipped import adapter_card, weights_folder
from senseshift.scorers.cosine import Cosines
from senseshift.scorers.vectors import VectorMethod

if TYPE_CHECKING:
    from senseshift.encoding.encoder import SentenceEncoder
    from senseshift.encoding.settings import Compute
    from senseshift.encoding.stored import AboutVectors
    from senseshift.models.finding import Model
    from senseshift.scorers.settings import Score


class Adapter(VectorMethod):
    names = ("adapter",)
    work = "hu2022"
    explanation = (
        "Such an adapter {} teaches a language model to tell whether two usages have the same sense."
    )
    keys = ("weights", "size")
    family = "adapter"
    is_trained = True
    needs_calibration = False
    measure = "blend"
    answers_by_clusters = True
    matrix_scorer = "cond-middle"

    def describe(self, score: Score) -> str:
        return f"were scored with a low-rank adapter trained on labelled usages (weights: {score.weights}),"

    def trained_file(self, score: Score) -> Path:
        return (weights_folder(score.weights) if score.weights else SHIPPED_ADAPTER) / ADAPTER_FILE

    def recipe_keys(self, folder: str, model: str, revision: str | None) -> dict[str, str | None]:
        return {"model": model, "revision": revision, "weights": folder}

    def check(self, score: Score, model: Model | None) -> None:
        check_weights(self.trained_file(score).parent, score.model)

    def encoder(self, scores: Sequence[Score], model: Model, compute: Compute) -> SentenceEncoder:
        from senseshift.encoding.adapted import AdaptedEncoder

        return AdaptedEncoder(model, self.trained_file(scores[0]).parent, scores[0], compute)

    def comparer(self, score: Score, about: AboutVectors, gpu: str | None) -> Cosines:
        return Cosines(about.curve)


def check_weights(folder: Path, model: str) -> None:
    card = adapter_card(folder)
    # A model in a folder is known by its weights, once they are loaded.
    if card.revision and not Path(model).is_dir() and card.model != model:
        raise SenseshiftError(
            f"these adapter weights were trained on {card.model}, not {model}; COND fits any encoder"
        )
