"""A BERT-like encoder's layers in 8-bit integers.

Each subword gets a scale of its own, integer sums are exact, and attention never sees padding, so a vector
does not depend on what else is in its batch.
"""

import os
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from functools import cache
from itertools import groupby
from typing import Any

import numpy as np
import torch
from torch import nn
from torch.nn.functional import scaled_dot_product_attention

from senseshift.arrays import Floats, Ints
from senseshift.encoding.backends.int8_kernels import (
    quantise,
    quantise_weights,
    restore,
    restore_add_normalise,
    restore_gelu_quantise,
    rotate,
)
from senseshift.encoding.backends.int8_products import checked_product
from senseshift.encoding.pieces import boundaries

# What shows a column's usual size. It is the same for every language, study and shard.
_PROBE_TEXT = (
    "In the spring of 1871 the old mill was sold, and nobody in the village could say who had bought it. "
    "We believe that these measures will not be enough unless all governments keep their promises. "
    "Cuando llegó la noche, la señora cerró las ventanas y preguntó a su hijo por qué no había escrito. "
    "Die Regierung hat gestern erklärt, dass der Vertrag erst nach einer langen Prüfung gelten soll. "
    "Il faut du temps pour comprendre une ville. Nessuno sapeva dove fosse finita la lettera. "
    "Вечером мы долго говорили о том, как изменилась жизнь в городе. 他们昨天在河边讨论了新的计划。"
    "وصل المسافرون إلى المدينة قبل الغروب."
)
_PROBE_LENGTH, _TEXT_PASSAGES, _RANDOM_PASSAGES = 48, 4, 2
_MOVED = 0.6  # how much of the columns' unevenness moves into the weights


class Int8Map:
    """Linear maps that read the same rows, side by side, given some rows that they typically read.

    A few of an encoder's values are far larger than the rest, and would use up the levels. The columns'
    means move into the bias, and part of their spread into the weights. Rows and weights are then rotated
    alike, which keeps their product and shares out what is still large.
    """

    def __init__(self, linears: Sequence[nn.Linear], typical: torch.Tensor) -> None:
        weight, bias = (
            torch.cat([getattr(linear, name).data for linear in linears]) for name in ("weight", "bias")
        )
        centre, spread = typical.mean(0), typical.std(0)
        spread = (spread + spread.mean()) ** _MOVED / (weight.abs().amax(0) + 1e-6) ** (1 - _MOVED)
        # Without signs at random, the rotation would gather a row's mean into a few columns.
        spread *= torch.from_numpy(np.random.default_rng(0).choice([-1, 1], len(spread)))
        levels, steps_and_sums = quantise_weights(weight.numpy(), (spread / _growth(len(spread))).numpy())
        self.before = torch.stack([centre, 1 / spread]).numpy()
        self.after = np.vstack([steps_and_sums, (bias + weight @ centre).numpy()])
        self.product = checked_product(torch.from_numpy(levels))

    def __call__(self, rows: Floats) -> tuple[Any, Floats, Floats]:
        return self.multiply(*quantise(rows, self.before, self.product.lowest_level))

    def multiply(self, levels: Any, ranges: Floats) -> tuple[Any, Floats, Floats]:
        """The integer sums, and what a kernel needs to restore their values."""
        return self.product(levels), ranges, self.after


def _growth(width: int) -> int:
    """By how much rotating two rows multiplies their product."""
    unit = np.eye(1, width, dtype=np.float32)
    rotate(unit)
    return int((unit**2).sum())


@cache
def _workers(process: int) -> ThreadPoolExecutor:
    """Anew for each `process`, since threads do not survive a fork. They start as they are needed."""
    return ThreadPoolExecutor(os.cpu_count(), initializer=_use_one_core)


def _use_one_core() -> None:
    torch.get_num_threads()  # a thread's first call would otherwise undo the setting
    torch.set_num_threads(1)


class Int8Layer(nn.Module):
    def __init__(self, layer: Any, typical: dict[nn.Module, torch.Tensor]) -> None:
        super().__init__()
        own, outputs = layer.attention.self, (layer.attention.output, layer.output)
        self.heads = own.num_attention_heads
        self.attention = Int8Map([own.query, own.key, own.value], typical[own.query])
        self.mix, self.widen, self.narrow = (
            Int8Map([part.dense], typical[part.dense])
            for part in (outputs[0], layer.intermediate, outputs[1])
        )
        self.norms = [
            (torch.stack([norm.weight, norm.bias]).numpy(), norm.eps)
            for norm in (part.LayerNorm for part in outputs)
        ]

    def forward(self, rows: Floats, lengths: Sequence[int], only: Ints | None = None) -> Floats:
        """From `[subword, :]` of passages laid end to end to the same, or to `only` these rows of it.

        Each thread takes some of the passages, so `only` must name the rows of one passage after another's.
        """
        threads = min(torch.get_num_threads(), len(lengths))
        if threads == 1:
            return self._run(rows, lengths, only)
        parts, start = [], 0
        for share in np.array_split(lengths, threads):
            end = start + share.sum()
            own = None if only is None else only[(only >= start) & (only < end)] - start
            parts.append(_workers(os.getpid()).submit(self._run, rows[start:end], share.tolist(), own))
            start = end
        return np.concatenate([part.result() for part in parts])

    def _run(self, rows: Floats, lengths: Sequence[int], only: Ints | None) -> Floats:
        attended = self._attend(torch.from_numpy(restore(*self.attention(rows))), lengths).numpy()
        if only is not None:
            rows, attended = rows[only], attended[only]
        rows = restore_add_normalise(*self.mix(attended), rows, *self.norms[0])
        wide = restore_gelu_quantise(*self.widen(rows), self.narrow.before, self.narrow.product.lowest_level)
        return restore_add_normalise(*self.narrow.multiply(*wide), rows, *self.norms[1])

    def _attend(self, projected: torch.Tensor, lengths: Sequence[int]) -> torch.Tensor:
        """Padding would move the last bits of attention, and rounding to 8 bits would make much of that."""
        attended, start = [], 0
        for length, alike in groupby(lengths):
            count = len(list(alike))
            parts = projected[start : start + count * length].view(count, length, 3, self.heads, -1)
            heads = scaled_dot_product_attention(*parts.permute(2, 0, 3, 1, 4))
            attended.append(heads.transpose(1, 2).reshape(count * length, -1))
            start += count * length
        return attended[0] if len(attended) == 1 else torch.cat(attended)


@torch.no_grad()
def to_int8(network: Any, tokenizer: Any) -> None:
    """Replace the layers of a float32 encoder."""
    threads = torch.get_num_threads()
    # More would move the scales' last bits, and with them every rounding. A product, too, runs on one.
    torch.set_num_threads(1)
    try:
        typical = typical_inputs(network, tokenizer)
        network.encoder.layer = nn.ModuleList(Int8Layer(layer, typical) for layer in network.encoder.layer)
    finally:
        torch.set_num_threads(threads)
    network.in_int8 = True


@torch.no_grad()
def typical_inputs(network: Any, tokenizer: Any) -> dict[nn.Module, torch.Tensor]:
    """Some rows that each linear map of the encoder reads."""
    typical: dict[nn.Module, torch.Tensor] = {}
    hooks = [
        part.register_forward_pre_hook(lambda linear, read: typical.update({linear: read[0].flatten(0, 1)}))
        for part in network.encoder.modules()
        if isinstance(part, nn.Linear)
    ]
    network(input_ids=_probe(tokenizer))
    for hook in hooks:
        hook.remove()
    return typical


def _probe(tokenizer: Any) -> torch.Tensor:
    """Passages of the text, and of random subwords, which stand in for every other language."""
    text = tokenizer(_PROBE_TEXT, add_special_tokens=False, verbose=False)["input_ids"]
    whole = min(len(text) // _PROBE_LENGTH, _TEXT_PASSAGES) * _PROBE_LENGTH
    random = np.random.default_rng(0).integers(5, len(tokenizer), _RANDOM_PASSAGES * _PROBE_LENGTH)
    passages = np.array([*text[:whole], *random]).reshape(-1, _PROBE_LENGTH)
    opening, separator = boundaries(tokenizer)
    return torch.tensor([[opening, *passage[2:].tolist(), separator] for passage in passages])
