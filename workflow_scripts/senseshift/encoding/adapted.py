"""An encoder with an adapter: it gives one trained vector for a usage."""

from pathlib import Path

import torch

from senseshift.encoding.encoder import SentenceEncoder
from senseshift.encoding.passages import Passage
from senseshift.encoding.settings import Compute, Encoder
from senseshift.errors import SenseshiftError
from senseshift.models.adapter import Weights
from senseshift.models.card import read_card
from senseshift.models.finding import Model


class AdaptedEncoder(SentenceEncoder):
    """The updates are merged into the encoder, so they cost nothing when it runs."""

    curve: tuple[float, ...]

    def __init__(self, model: Model, folder: Path, settings: Encoder, compute: Compute) -> None:
        self.weights, self.card = Weights.load(folder), read_card(folder)
        self.prefers_int8 = self.card.precision == "int8"
        settings = settings.model_copy(update={"window": settings.window or self.card.window})
        super().__init__(model, range(min(self.weights.depth, model.depth) + 1), settings, compute)
        self.head = self.weights.head
        self.curve = tuple(self.weights.curve.tolist())
        self.shape = (1, self.head.size)

    def adapt(self) -> None:
        if not self.weights.fits(self.network):
            raise SenseshiftError(
                f"these adapter weights were trained on {self.card.model}, not {self.model.name}; "
                "name that model, or train an adapter for this one"
            )
        for name, (down, up) in self.weights.updates.items():
            matrix = self.network.get_submodule(name).weight.data
            matrix.copy_(matrix.float().addmm_(up, down))

    def move_to(self, device: torch.device) -> None:
        super().move_to(device)
        self.head.to(device)

    def vectors(self, batch: list[Passage]) -> torch.Tensor:
        return self.head(super().vectors(batch))[:, None]
