"""Exact products of 8-bit rows and weights, by the library that suits the CPU."""

import os
from typing import Any

import numpy as np
import torch

from senseshift.errors import SenseshiftError

# A block of 32 columns is read in 8 steps of 4. The first two columns of each step make one strand, and the
# last two another.
BLOCK, STEPS = 32, 8
_CHECKED_OUTPUTS = slice(None, None, 15)


class Product:
    """Multiplies rows of `levels` by the weights `[output, input]`, and gives the integer sums."""

    lowest_level = 0  # of a row's 256; they come as unsigned bytes either way

    def __init__(self, weights: torch.Tensor) -> None:
        raise NotImplementedError

    def __call__(self, levels: Any) -> Any:
        raise NotImplementedError


class VnniProduct(Product):
    """torch's plain integer product, which is fast only with AVX-512 VNNI."""

    lowest_level = -128

    def __init__(self, weights: torch.Tensor) -> None:
        self.weights = weights.T.contiguous()

    def __call__(self, levels: Any) -> Any:
        return torch._int_mm(torch.from_numpy(levels.view(np.int8)), self.weights).numpy()


class OneDnnProduct(Product):
    """oneDNN, inside torch, for other x86 CPUs. It needs none of torch's deprecated quantised tensors."""

    def __init__(self, weights: torch.Tensor) -> None:
        self.weights = torch.ops.onednn.qlinear_prepack(weights, None)
        self.scales, self.zeros = torch.ones(len(weights)), torch.zeros(len(weights), dtype=torch.int64)

    def __call__(self, levels: Any) -> Any:
        # Each with a scale of one and a zero point of nought, since the kernels do the scaling.
        rows = (torch.from_numpy(levels), 1.0, 0)
        weights = (self.weights, self.scales, self.zeros)
        output = (1.0, 0, torch.float32)
        return torch.ops.onednn.qlinear_pointwise(*rows, *weights, None, *output, "none", [], "").numpy()


class OnnxProduct(Product):
    """ONNX Runtime, for ARM, where not every build of torch has oneDNN."""

    def __init__(self, weights: torch.Tensor) -> None:
        os.environ["ORT_DISABLE_TELEMETRY"] = "1"  # it would otherwise report its use to Microsoft
        import onnxruntime
        from onnx import TensorProto, helper, numpy_helper

        outputs, inputs = weights.shape
        graph = helper.make_graph(
            [helper.make_node("MatMulInteger", ["levels", "weights"], ["sums"])],
            "product",
            [helper.make_tensor_value_info("levels", TensorProto.UINT8, [None, inputs])],
            [helper.make_tensor_value_info("sums", TensorProto.INT32, [None, outputs])],
            [numpy_helper.from_array(weights.T.contiguous().numpy(), "weights")],
        )
        model = helper.make_model(graph, opset_imports=[helper.make_opsetid("", 13)], ir_version=8)
        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = torch.get_num_threads()
        # Each product has a session, and idle ones must hold neither cores nor memory.
        options.add_session_config_entry("session.intra_op.allow_spinning", "0")
        options.enable_cpu_mem_arena = False
        self.session = onnxruntime.InferenceSession(
            model.SerializeToString(), options, providers=["CPUExecutionProvider"]
        )

    def __call__(self, levels: Any) -> Any:
        return self.session.run(None, {"levels": levels})[0]


def fastest_product(threads: int = 1) -> type[Product] | None:
    """For products that are each to use so many threads. None on a CPU that has no instructions for it."""
    features = torch.cpu.get_capabilities()
    # ATEN_CPU_CAPABILITY=avx2 holds a newer CPU to what an older one can do.
    is_held = os.environ.get("ATEN_CPU_CAPABILITY") == "avx2"
    if features.get("avx512_vnni") and not is_held:
        return VnniProduct
    has_more = (features.get("avx_vnni") or features.get("avx512_bw")) and not is_held
    if features.get("avx2") and not has_more and threads == 1:
        from senseshift.encoding.backends.int8_avx2 import Avx2Product, can_be_compiled

        if can_be_compiled():
            return Avx2Product
    if features.get("avx2") and torch.backends.mkldnn.is_available():
        return OneDnnProduct
    return OnnxProduct if features.get("dot") else None


def checked_product(weights: torch.Tensor) -> Product:
    """Tried with the highest level in each pair of columns, since a library that clips does not say so."""
    kind = fastest_product(torch.get_num_threads())
    assert kind
    steps = np.arange(weights.shape[1]) // 4 % STEPS
    rows = kind.lowest_level + 128 + 127 * (steps == np.arange(STEPS)[:, None])
    product, expected = kind(weights), torch.from_numpy(rows).double() @ weights[_CHECKED_OUTPUTS].T.double()
    sums = product(np.tile(rows, (4, 1)).astype(np.uint8))[:, _CHECKED_OUTPUTS]
    if not np.allclose(sums, expected.repeat(4, 1).numpy(), rtol=1e-6, atol=0):
        raise SenseshiftError("8-bit products come out wrong on this CPU; set `score.precision: float32`")
    return product
