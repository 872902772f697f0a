"""An exact product of 8-bit rows and weights for CPUs that have only AVX2.

AVX2 multiplies bytes into 16-bit sums. Libraries must widen each of these to 32 bits at once, which takes as
long as the multiplying. Here a 16-bit sum first collects a whole strand of 16 products. It cannot overflow:
it is at most the product of the two strands' Euclidean lengths, which int8_kernels keeps below 2**15.
"""

from typing import Any

import numpy as np
import torch
from llvmlite import binding, ir
from numba import config, njit, types
from numba.core import cgutils
from numba.extending import intrinsic

from senseshift.encoding.backends.int8_products import BLOCK, STEPS, Product

# The sums of 6 rows by 16 outputs fill twelve of the sixteen registers.
_ROWS, _OUTPUTS = 6, 16
_CACHED_BYTES = 2**17  # of weights, which stay in the second cache while all rows pass by
_BYTES, _SHORTS, _WORDS = (ir.VectorType(ir.IntType(bits), 256 // bits) for bits in (8, 16, 32))


class Avx2Product(Product):
    lowest_level = -128

    def __init__(self, weights: torch.Tensor) -> None:
        self.panels, self.outputs = _pack(weights.numpy()), len(weights)

    def __call__(self, levels: Any) -> Any:
        count, width = levels.shape
        rows = np.full((count + -count % _ROWS, self.panels.shape[1] * BLOCK), 128, np.uint8)
        np.bitwise_xor(levels, 128, out=rows[:count, :width])  # adds 128 to a signed byte
        sums = np.empty((len(rows), len(self.panels) * _OUTPUTS), np.int32)
        _multiply(rows, self.panels, sums)
        return np.ascontiguousarray(sums[:count, : self.outputs])


def can_be_compiled() -> bool:
    """On a cluster, numba may have been told to compile for any CPU, and then knows no AVX2."""
    numba: Any = config
    return bool(numba.ENABLE_AVX and not (numba.CPU_NAME or numba.CPU_FEATURES or numba.DISABLE_JIT))


def _pack(weights: Any) -> Any:
    """Weights `[output, input]` in fours, as `[panel, block, step, output]`: the order of reading.

    AVX2 needs unsigned rows, so 128 is added to them. A last step holds what takes that out of each sum.
    """
    outputs, inputs = weights.shape
    fours = np.pad(weights, [(0, -outputs % _OUTPUTS), (0, -inputs % BLOCK)]).view(np.int32)
    shape = (len(fours) // _OUTPUTS, fours.shape[1] // STEPS)
    panels = np.empty((*shape, STEPS + 1, _OUTPUTS), np.int32)
    panels[:, :, :STEPS] = fours.reshape(shape[0], _OUTPUTS, shape[1], STEPS).transpose(0, 2, 3, 1)
    totals = panels[:, :, :STEPS].view(np.int8).sum(2, dtype=np.int16)
    # These may wrap around, as the sums do. That is harmless, since the true sum fits.
    panels[:, :, STEPS].view(np.int16)[:] = (totals[..., ::2] + totals[..., 1::2]) * np.int16(-128)
    return panels


@njit(cache=True, nogil=True)
def _multiply(rows: Any, panels: Any, sums: Any) -> None:
    count, width = rows.shape
    cached = max(1, _CACHED_BYTES // panels.strides[0])
    for first in range(0, len(panels), cached):
        for row in range(0, count, _ROWS):
            for panel in range(first, min(len(panels), first + cached)):
                _tile(
                    rows.ctypes.data + row * width,
                    width,
                    panels.ctypes.data + panel * panels.strides[0],
                    sums.ctypes.data + row * sums.strides[0] + panel * _OUTPUTS * sums.itemsize,
                    sums.strides[0],
                )


class _Instructions:
    """Writes AVX2 instructions, which no compiler would choose by itself. Addresses are in bytes."""

    def __init__(self, builder: Any) -> None:
        self.builder = builder

    def pointer(self, kind: Any, address: Any, offset: int) -> Any:
        return self.builder.bitcast(self.builder.gep(address, [ir.IntType(64)(offset)]), kind.as_pointer())

    def load(self, kind: Any, address: Any, offset: int) -> Any:
        return self.builder.load(self.pointer(kind, address, offset), align=1)

    def four_bytes_everywhere(self, address: Any, offset: int) -> Any:
        word = self.load(ir.IntType(32), address, offset)
        first = self.builder.insert_element(_WORDS(None), word, ir.IntType(32)(0))
        return self.builder.bitcast(self.builder.shuffle_vector(first, first, _WORDS(None)), _BYTES)

    def add_products(self, sums: Any, unsigned: Any, signed: Any) -> Any:
        # Marked as a side effect, so that the compiler cannot put off the additions and run out of registers.
        kind = ir.FunctionType(ir.LiteralStructType([_SHORTS, _SHORTS]), [_SHORTS, _BYTES, _BYTES])
        code = "vpmaddubsw $4, $3, $1\nvpaddw $1, $2, $0"
        both = self.builder.asm(kind, code, "=x,=&x,x,x,x", [sums, unsigned, signed], side_effect=True)
        return self.builder.extract_value(both, 0)

    def widen_and_add(self, sums: Any, total: Any, offset: int) -> None:
        """Each output's two strands go to its 32-bit total, which is in memory."""
        kind = ir.FunctionType(_WORDS, [_SHORTS, _SHORTS, total.type])
        code = f"vpmaddwd $1, $2, $0\nvpaddd {offset}($3), $0, $0\nvmovdqu $0, {offset}($3)"
        self.builder.asm(kind, code, "=x,x,x,r,~{memory}", [sums, _SHORTS([1] * 16), total], side_effect=True)


@intrinsic
def _tile(typing: Any, rows: Any, width: Any, panel: Any, sums: Any, stride: Any) -> Any:
    """The sums of `_ROWS` rows by one panel."""
    return types.void(*[types.intp] * 5), _write_tile


def _write_tile(context: Any, builder: Any, signature: Any, arguments: Any) -> None:
    binding.initialize_native_asmparser()
    avx2, number = _Instructions(builder), ir.IntType(64)
    rows, panel, sums = (builder.inttoptr(arguments[place], cgutils.voidptr_t) for place in (0, 2, 3))
    width, stride = arguments[1], arguments[4]
    cells = [(row, half) for row in range(_ROWS) for half in (0, 32)]
    totals = cgutils.alloca_once_value(builder, ir.ArrayType(_WORDS, len(cells))(None))

    def line(address: Any, row: int, length: Any) -> Any:
        return builder.gep(address, [builder.mul(number(row), length)])

    with cgutils.for_range(builder, builder.udiv(width, number(BLOCK))) as loop:
        block = builder.gep(rows, [builder.mul(loop.index, number(BLOCK))])
        steps = builder.gep(panel, [builder.mul(loop.index, number((STEPS + 1) * 64))])
        strands = {(row, half): avx2.load(_SHORTS, steps, STEPS * 64 + half) for row, half in cells}
        for step in range(STEPS):
            weights = {half: avx2.load(_BYTES, steps, step * 64 + half) for half in (0, 32)}
            for row in range(_ROWS):
                levels = avx2.four_bytes_everywhere(line(block, row, width), step * 4)
                for half, own in weights.items():
                    strands[row, half] = avx2.add_products(strands[row, half], levels, own)
        for place, cell in enumerate(cells):
            avx2.widen_and_add(strands[cell], totals, place * 32)
    for place, (row, half) in enumerate(cells):
        total = builder.load(cgutils.gep_inbounds(builder, totals, 0, place))
        builder.store(total, avx2.pointer(_WORDS, line(sums, row, stride), half), align=1)
