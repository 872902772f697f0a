"""What lies between an int8 layer's matrix products, compiled so that each row is read only once.

A row of `levels` stands for `levels * step + offset`, with its step and offset in `ranges`. The 256 levels
count up from `lowest_level`, which is 0 or -128.
`before` holds each input column's centre and squeeze; `after` each output's scale, weight sum and bias.
"""

import math
from typing import Any

import numpy as np
from numba import njit

from senseshift.arrays import Floats
from senseshift.encoding.backends.int8_products import BLOCK, STEPS

_kernel = njit(cache=True, nogil=True, fastmath=True, error_model="numpy")
# Called as functions, shared parts round one way when just compiled and another when read from the cache.
_part = njit(inline="always")
# Within ±4, the normal distribution function is 1/2 + x P(x²) to four places. erf would not vectorise.
_EDGE = np.float32(4)
_POINTS = 4 * np.cos(np.linspace(0, np.pi / 2, 200, endpoint=False))
_POLYNOMIAL = tuple(
    np.polyfit(_POINTS**2, [math.erf(x / 2**0.5) / (2 * x) for x in _POINTS], 7, w=_POINTS).astype(np.float32)
)
_HIGHEST, _TINY = np.float32(127), np.float32(1e-12)
# In levels. Rounding lengthens a strand by at most 2, and 215 * 152 < 2**15, as the product for AVX2 needs.
_ROW_STRAND, _WEIGHT_STRAND = np.float32(213), np.float32(150)
_NEAREST = 48  # how near two columns may be that are mixed; nearer ones would not vectorise


@njit(cache=True, fastmath=False)  # exact wherever it is called from, so it need be compiled only once
def _rotate(row: Floats) -> None:
    """Spread each value over many columns, by sums and differences: a Walsh-Hadamard transform."""
    half = len(row) // 2
    while half >= _NEAREST and len(row) % (2 * half) == 0:
        for start in range(0, len(row), 2 * half):
            first, second = row[start : start + half], row[start + half : start + 2 * half]
            for j in range(half):
                first[j], second[j] = first[j] + second[j], first[j] - second[j]
        half //= 2


@_part
def _largest(row: Floats) -> np.float32:
    # Only integer maxima vectorise. Without the sign, a number's bits are ordered as its size is.
    bits, largest = row.view(np.int32), np.int32(0)
    for j in range(len(row)):
        largest = max(largest, np.int32(bits[j] & 0x7FFFFFFF))
    return np.float32(np.int32(largest).view(np.float32))


@njit(cache=True, fastmath=False)
def _longest_strand(row: Floats) -> np.float32:
    """The largest Euclidean length. Columns after the last whole block count as one strand."""
    blocks = row[: len(row) // BLOCK * BLOCK].reshape(-1, STEPS, 4)
    longest = np.float32(0)
    for value in row[blocks.size :]:
        longest += value * value
    for i in range(len(blocks)):
        first = second = third = fourth = np.float32(0)
        for j in range(STEPS):
            first, second = first + blocks[i, j, 0] ** 2, second + blocks[i, j, 1] ** 2
            third, fourth = third + blocks[i, j, 2] ** 2, fourth + blocks[i, j, 3] ** 2
        longest = max(longest, first + second, third + fourth)
    return np.float32(math.sqrt(longest))


@_part
def _to_levels(row: Floats, before: Floats, lowest_level: int, levels: Any, ranges: Floats) -> None:
    """Centre and squeeze each column, rotate the row and spread it over the levels. This uses `row` up."""
    for j in range(len(row)):
        row[j] = (row[j] - before[0, j]) * before[1, j]
    _rotate(row)
    step, middle = (
        max(_largest(row) / _HIGHEST, _longest_strand(row) / _ROW_STRAND, _TINY),
        lowest_level + 128,
    )
    ranges[0], ranges[1] = step, -middle * step
    for j in range(len(row)):
        levels[j] = np.int32(np.rint(row[j] / step)) + middle


@_part
def _from_sums(sums: Any, ranges: Floats, after: Floats, row: Floats) -> None:
    step, offset = ranges[0], ranges[1]
    for j in range(len(row)):
        row[j] = (np.float32(sums[j]) * step + offset * after[1, j]) * after[0, j] + after[2, j]


@_kernel
def rotate(rows: Floats) -> None:
    for i in range(len(rows)):
        _rotate(rows[i])


@_kernel
def quantise_weights(weights: Floats, spread: Floats) -> tuple[Any, Floats]:
    """The levels of `[output, input]`, stretched and rotated, and each output's step and sum of levels.

    AVX2 adds the products of two neighbours in 16 bits and silently clips them, so their sum must fit 8 bits.
    """
    levels, about = np.empty(weights.shape, np.int8), np.empty((2, len(weights)), np.float32)
    row, neighbours = np.empty(len(spread), np.float32), np.empty(len(spread) // 2, np.float32)
    for i in range(len(weights)):
        for j in range(len(row)):
            row[j] = weights[i, j] * spread[j]
        _rotate(row)
        for j in range(len(neighbours)):
            neighbours[j] = row[2 * j] + row[2 * j + 1]
        largest = max(_largest(row), _largest(neighbours))
        step, total = max(largest / _HIGHEST, _longest_strand(row) / _WEIGHT_STRAND, _TINY), 0
        for j in range(len(row)):
            levels[i, j] = np.int32(np.rint(row[j] / step))
            total += levels[i, j]
        about[0, i], about[1, i] = step, total
    return levels, about


@_kernel
def quantise(rows: Floats, before: Floats, lowest_level: int) -> tuple[Any, Floats]:
    levels, ranges = np.empty(rows.shape, np.uint8), np.empty((len(rows), 2), np.float32)
    row = np.empty(rows.shape[1], np.float32)
    for i in range(len(rows)):
        for j in range(len(row)):
            row[j] = rows[i, j]
        _to_levels(row, before, lowest_level, levels[i], ranges[i])
    return levels, ranges


@_kernel
def restore(sums: Any, ranges: Floats, after: Floats) -> Floats:
    """The product's float32 values, written over its integer sums."""
    row, out = np.empty(sums.shape[1], np.float32), sums.view(np.float32)
    for i in range(len(sums)):
        _from_sums(sums[i], ranges[i], after, row)
        for j in range(len(row)):
            out[i, j] = row[j]
    return out


@_kernel
def restore_gelu_quantise(
    sums: Any, ranges: Floats, after: Floats, before: Floats, lowest_level: int
) -> tuple[Any, Floats]:
    levels, row = np.empty(sums.shape, np.uint8), np.empty(sums.shape[1], np.float32)
    for i in range(len(sums)):
        _from_sums(sums[i], ranges[i], after, row)
        for j in range(len(row)):
            value = max(row[j], -_EDGE)
            inside, series = min(value, _EDGE), np.float32(0)
            for coefficient in _POLYNOMIAL:
                series = series * (inside * inside) + coefficient
            row[j] = value * (np.float32(0.5) + inside * series)
        _to_levels(row, before, lowest_level, levels[i], ranges[i])
    return levels, ranges


@_kernel
def restore_add_normalise(
    sums: Any, ranges: Floats, after: Floats, residual: Floats, norm: Floats, epsilon: float
) -> Floats:
    """LayerNorm of the product plus `residual`, written over the sums. `norm` is its weights and biases."""
    row, out = np.empty(sums.shape[1], np.float32), sums.view(np.float32)
    for i in range(len(sums)):
        _from_sums(sums[i], ranges[i], after, row)
        total, squares = np.float32(0), np.float32(0)
        for j in range(len(row)):
            row[j] += residual[i, j]
            total += row[j]
        mean = np.float32(total / len(row))
        for j in range(len(row)):
            squares += (row[j] - mean) * (row[j] - mean)
        scale = np.float32(1 / math.sqrt(squares / len(row) + epsilon))
        for j in range(len(row)):
            out[i, j] = (row[j] - mean) * scale * norm[0, j] + norm[1, j]
    return out
