"""The device and number format that `auto` stands for."""

from __future__ import annotations

import logging
import sys
from functools import cache
from typing import TYPE_CHECKING

import torch

from senseshift.encoding.backends.cuda_cards import native_precision, usable_cards, why_unusable
from senseshift.encoding.backends.int8_products import fastest_product
from senseshift.errors import SenseshiftError

if TYPE_CHECKING:
    from senseshift.encoding.settings import Compute, Precision

logger = logging.getLogger("senseshift")


def choose_device(name: str) -> torch.device:
    """A CUDA device has no number unless `name` gives one: see `cards_of`."""
    if name == "cpu":
        return torch.device(name)
    if name == "auto":
        if usable_cards():
            return torch.device("cuda")
        if reason := why_unusable(0):
            _warn_once(f"the GPU is left unused: {reason}")
        return torch.device("mps" if torch.backends.mps.is_available() else "cpu")
    device = torch.device(name)
    if cards_of(device) if device.type == "cuda" else torch.backends.mps.is_available():
        return device
    reason = why_unusable(device.index or 0) if device.type == "cuda" else None
    if device.type == "cuda" and not (reason or torch.backends.cuda.is_built()):
        reason = f"torch finds no such device: this build ({torch.__version__}) cannot use a CUDA card"
    raise SenseshiftError(
        f"`compute.device` is {name}, but {reason or 'torch finds no such device; try auto'}"
    )


def cards_of(device: torch.device) -> list[int]:
    """The cards that a CUDA device may stand for."""
    return [number for number in usable_cards() if device.index in (None, number)]


@cache
def _warn_once(message: str) -> None:
    logger.warning(message)


def choose_precision(
    name: Precision, device: torch.device, *, prefer_int8: bool = False, allow_float16: bool = False
) -> str:
    """A short format only where it is native: emulated, it is slower than float32."""
    wants_int8 = name == "int8" or prefer_int8
    has_int8 = wants_int8 and device.type == "cpu" and fastest_product() is not None
    if name == "int8" and not has_int8:
        raise SenseshiftError(
            "`precision: int8` needs a CPU with AVX2 or ARM's dot products as the device; "
            "set `precision: auto`" + ("" if device.type == "cpu" else ", or `compute.device: cpu`")
        )
    if name != "auto":
        return name
    if device.type == "cpu":
        return _cpu_precision(int8=has_int8)
    native = native_precision(cards_of(device)) if device.type == "cuda" else "float16"
    return "float32" if native == "float16" and not allow_float16 else native


def _cpu_precision(*, int8: bool) -> str:
    features = torch.cpu.get_capabilities()
    # Apple silicon multiplies float32 on a matrix unit of its own, which int8 is not known to beat.
    if int8 and not (sys.platform == "darwin" and features.get("neon")):
        return "int8"
    # Without AMX, Intel's bfloat16 instructions multiply at half the speed of float32.
    intel = "Intel" in str(features.get("cpu_name"))
    native = features.get("amx_bf16") or (features.get("avx512_bf16") and not intel)
    return "bfloat16" if native else "float32"


def batch_budget(compute: Compute, device: torch.device) -> int:
    """Padded subwords in one forward pass. On a CPU, small batches stay in its cache."""
    return compute.batch_subwords or (1024 if device.type == "cpu" else 16384)
