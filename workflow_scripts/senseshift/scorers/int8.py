"""An encoder's linear maps in 8-bit integers, which CPUs with AVX-512 VNNI multiply fastest.

Each subword gets a scale of its own, and integer sums are exact. So in batches without padding, a vector
does not depend on what else is encoded.
"""

from typing import Any

import numpy as np
import torch
from numba import njit
from torch import nn

from senseshift.arrays import Floats

_PROBE = (6, 48)  # passages and subwords
_MOVED = 0.75  # how much of the columns' unevenness moves into the weights


@njit(cache=True, fastmath=True, error_model="numpy")
def _quantise(
    rows: Floats, centre: Floats, squeeze: Floats, out: Any, steps: Floats, middles: Floats
) -> None:
    """Centre and squeeze each column, then spread each row over 255 levels."""
    row, ends = np.empty(rows.shape[1], np.float32), np.empty(2, np.float32)
    # Only integer maxima compile to vector code. Read as signed integers, the largest is the highest
    # value; read as unsigned, it is the lowest, since the sign is the top bit.
    signed, unsigned = row.view(np.int32), row.view(np.uint32)
    for i in range(len(rows)):
        for j in range(len(row)):
            row[j] = (rows[i, j] - centre[j]) * squeeze[j]
        highest, lowest = np.int32(0), np.uint32(2**31)
        for j in range(len(row)):
            highest, lowest = max(highest, signed[j]), max(lowest, unsigned[j])
        ends.view(np.int32)[0], ends.view(np.uint32)[1] = highest, lowest
        middle, step = (
            (ends[0] + ends[1]) / np.float32(2),
            (ends[0] - ends[1]) / np.float32(254) + np.float32(1e-12),
        )
        steps[i], middles[i] = step, middle
        for j in range(len(row)):
            out[i, j] = np.int32(np.rint((row[j] - middle) / step))


@njit(cache=True, fastmath=True)
def _restore(sums: Any, steps: Floats, middles: Floats, scales: Floats, totals: Floats, bias: Floats) -> None:
    """Write the float32 results over the integer sums, which saves a second array of their size."""
    row, out = np.empty(len(bias), np.float32), sums.view(np.float32)
    for i in range(len(sums)):
        step, middle = steps[i], middles[i]
        for j in range(len(row)):
            row[j] = (np.float32(sums[i, j]) * step + middle * totals[j]) * scales[j] + bias[j]
        for j in range(len(row)):
            out[i, j] = row[j]


class Int8Linear(nn.Module):
    """Takes the place of `linear`, given some rows that it typically reads.

    A few of an encoder's columns are always far larger than the rest, and would use up the levels. Their
    mean moves into the bias, and part of their spread into the weights.
    """

    def __init__(self, linear: nn.Linear, typical: torch.Tensor) -> None:
        super().__init__()
        weight, centre = linear.weight.data, typical.mean(0)
        spread = typical.std(0)
        spread = (spread + spread.mean()) ** _MOVED / (weight.abs().amax(0) + 1e-6) ** (1 - _MOVED)
        bias = weight @ centre + (0 if linear.bias is None else linear.bias.data)
        scales = (weight * spread).abs().amax(1).clamp(min=1e-12) / 127
        levels = (weight * spread / scales[:, None]).round()
        self.levels = levels.to(torch.int8).T.contiguous()
        self.before = centre.numpy(), (1 / spread).numpy()
        self.after = scales.numpy(), levels.sum(1).numpy(), bias.numpy()

    def forward(self, states: torch.Tensor) -> torch.Tensor:
        rows = states.reshape(-1, states.shape[-1]).contiguous()
        levels, (steps, middles) = (
            torch.empty(rows.shape, dtype=torch.int8),
            np.empty((2, len(rows)), np.float32),
        )
        _quantise(rows.numpy(), *self.before, levels.numpy(), steps, middles)
        sums = torch._int_mm(levels, self.levels)
        _restore(sums.numpy(), steps, middles, *self.after)
        return sums.view(torch.float32).view(*states.shape[:-1], -1)


@torch.no_grad()
def to_int8(network: Any) -> None:
    """Replace the linear maps of a float32 encoder's layers."""
    names = {part: name for name, part in network.encoder.named_modules() if isinstance(part, nn.Linear)}

    def replace(linear: nn.Linear, inputs: tuple[torch.Tensor, ...]) -> None:
        network.encoder.set_submodule(names[linear], Int8Linear(linear, inputs[0].flatten(0, -2)))

    for linear in names:
        linear.register_forward_pre_hook(replace)
    # Random subwords show the large columns, and are the same for every language, study and shard.
    subwords = torch.from_numpy(np.random.default_rng(0).integers(5, network.config.vocab_size, _PROBE))
    threads = torch.get_num_threads()
    torch.set_num_threads(1)  # more would move the scales' last bits, and with them every rounding
    try:
        network(input_ids=subwords)
    finally:
        torch.set_num_threads(threads)
