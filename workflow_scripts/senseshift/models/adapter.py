"""An adapter's weights: low-rank updates to an encoder, and a head that mixes its layers into one vector."""

from dataclasses import dataclass
from pathlib import Path
from typing import Any

import torch
from safetensors import SafetensorError
from safetensors.torch import load_file, save
from torch import nn

from senseshift.errors import SenseshiftError
from senseshift.models.card import ADAPTER_FILE, read_card
from senseshift.models.network import BERT_LIKE


class Head(nn.Module):
    """From `[usage, layer, :]`, embeddings included, to a unit vector of `mixes * size` values."""

    def __init__(self, depth: int, width: int, mixes: int, size: int) -> None:
        super().__init__()
        self.size = mixes * size
        self.mix = nn.Parameter(torch.zeros(mixes, depth + 1))
        self.scale = nn.Parameter(torch.ones(mixes, width))
        self.projection = nn.Parameter(torch.zeros(mixes, width, size))

    def forward(self, layers: torch.Tensor) -> torch.Tensor:
        with torch.autocast(layers.device.type, enabled=False):
            mixed = self.mix @ orthonormal(layers) * self.scale
            return nn.functional.normalize(torch.einsum("umw,mws->ums", mixed, self.projection).flatten(1))


def orthonormal(layers: torch.Tensor) -> torch.Tensor:
    """What each layer adds to those below it. This takes out the word's form, which all layers carry."""
    added: list[torch.Tensor] = []
    for vector in layers.float().unbind(1):
        if added:
            basis = torch.stack(added, dim=1)
            vector = vector - ((basis * vector[:, None]).sum(2, keepdim=True) * basis).sum(1)
        added.append(nn.functional.normalize(vector))
    return torch.stack(added, dim=1)


@dataclass(frozen=True)
class Weights:
    """`updates` has, by the name of a linear map, the two factors whose product is added to it."""

    updates: dict[str, tuple[torch.Tensor, torch.Tensor]]
    head: Head
    curve: torch.Tensor  # the midpoint and slope of P(same) on the cosine
    encoder: torch.Tensor  # see `fingerprint`

    @property
    def depth(self) -> int:
        return int(self.head.mix.shape[1]) - 1

    def fits(self, network: Any) -> bool:
        """Whether this is the encoder that they were trained on, in whatever precision."""
        same = fingerprint(network).allclose(self.encoder, 0.02, 1e-4)
        return bool(same and network.config.num_hidden_layers == self.depth)

    def save(self, folder: Path) -> None:
        tensors = {f"head.{name}": value for name, value in self.head.state_dict().items()}
        for name, (down, up) in self.updates.items():
            tensors |= {f"down.{name}": down, f"up.{name}": up}
        halved = {name: value.detach().cpu().half().contiguous() for name, value in tensors.items()}
        # save_file would make a file that only its owner can read.
        (folder / ADAPTER_FILE).write_bytes(save(halved | {"curve": self.curve, "encoder": self.encoder}))

    @classmethod
    def load(cls, folder: Path) -> "Weights":
        read_card(folder)
        try:
            tensors = {name: value.float() for name, value in load_file(folder / ADAPTER_FILE).items()}
            mixes, width, size = tensors["head.projection"].shape
            head = Head(tensors["head.mix"].shape[1] - 1, width, mixes, size)
            head.load_state_dict({name: tensors[f"head.{name}"] for name in head.state_dict()})
            names = [name.removeprefix("down.") for name in tensors if name.startswith("down.")]
            updates = {name: (tensors[f"down.{name}"], tensors[f"up.{name}"]) for name in names}
            return cls(updates, head, tensors["curve"], tensors["encoder"])
        except (SafetensorError, KeyError) as error:
            raise SenseshiftError(f"{folder / ADAPTER_FILE} is damaged or cut short") from error


def fingerprint(network: Any) -> torch.Tensor:
    """A few of an encoder's weights, to know it under any name or folder."""
    if network.config.model_type not in BERT_LIKE:
        raise SenseshiftError(
            f"an adapter needs an encoder of the type {', '.join(BERT_LIKE)}, not {network.config.model_type}"
        )
    first = network.encoder.layer[0].output.dense.weight
    return first.detach().flatten()[:256].cpu().to(torch.bfloat16).float()
