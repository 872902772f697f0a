"""int8 stays near float32, whichever library multiplies, and whatever shares a batch."""

import os
import subprocess
import sys

import numba
import numpy as np
import pytest
import torch

from helpers import needs_int8
from senseshift import SenseshiftError, Usage, WordInContext
from senseshift.encoding.backends import hardware, int8_products
from senseshift.encoding.backends.int8 import Int8Map
from senseshift.encoding.backends.int8_avx2 import Avx2Product
from senseshift.encoding.backends.int8_kernels import quantise, quantise_weights, restore
from senseshift.encoding.backends.int8_products import OneDnnProduct, OnnxProduct, Product, VnniProduct
from senseshift.training.settings import Recipe

USAGES = [
    Usage.marked(text)
    for text in (
        "He sat on the [bank] of the river.",
        "Reeds grew along the muddy [bank].",
        "The [bank] refused her a loan, although she had never missed a payment in all those years.",
        "Hay que regar la [planta] del jardín.",
        "Vivo en la tercera [planta] del edificio.",
        "Банк выдал [кредит].",
        "[銀行]でお金をおろした。",
    )
]


class ClippingProduct(Product):
    """As AVX2 multiplies: the products of two neighbours are added in 16 bits."""

    def __init__(self, weights):
        self.weights = weights.numpy().astype(np.int32)

    def __call__(self, levels):
        neighbours = (levels[:, None] * self.weights).reshape(len(levels), len(self.weights), -1, 2).sum(3)
        return neighbours.clip(-(2**15), 2**15 - 1).sum(2, dtype=np.int32)


@pytest.fixture(params=[VnniProduct, Avx2Product, OneDnnProduct, OnnxProduct, ClippingProduct])
def product(request, monkeypatch):
    if request.param in (Avx2Product, OneDnnProduct) and not torch.cpu.get_capabilities().get("avx2"):
        pytest.skip("needs AVX2")
    monkeypatch.setattr(int8_products, "fastest_product", lambda threads=1: request.param)
    return request.param


@pytest.mark.parametrize(("count", "width"), [(1, 8), (7, 50), (16, 312), (45, 768), (100, 3072)])
def test_sums_are_exact_even_where_a_row_lies_along_the_weights(product, count, width):
    """Those make the largest sums there are, whether their values are even, normal or mostly nought."""
    random = np.random.default_rng(0)
    values = random.normal(size=(count, width))
    values = np.vstack([np.sign(values), values, values**5, np.abs(values), np.ones((1, width))])
    values, ones = values.astype(np.float32), np.ones(width, np.float32)
    if product is ClippingProduct:  # which holds every single product at once
        values = values[:: 1 + count // 10]
    weights, _ = quantise_weights(values, ones)
    levels, _ = quantise(np.vstack([values, -values]), np.stack([0 * ones, ones]), product.lowest_level)
    rows = levels.view(np.int8) if product.lowest_level else levels
    expected = rows.astype(float) @ weights.T.astype(float)
    assert np.allclose(product(torch.from_numpy(weights))(levels), expected, rtol=1e-6, atol=0)


@pytest.mark.parametrize("width", [64, 312, 384])
@torch.no_grad()
def test_int8_copes_with_a_column_far_larger_than_the_rest(product, width):
    torch.manual_seed(0)
    linear, rows = torch.nn.Linear(width, 48), torch.randn(200, width)
    rows[:, 3] += 300
    quantised, centre = Int8Map([linear], rows[:100]), rows[:100].mean(0)
    # Also rows of one sign, and one that is all noughts once it is centred.
    for new in (rows[100:], centre + rows[:4, 10:11].abs(), centre - rows[:4, 10:11].abs(), centre[None]):
        assert restore(*quantised(new.numpy())) == pytest.approx(linear(new).numpy(), abs=0.05)


@torch.no_grad()
def test_one_large_value_leaves_levels_for_the_rest_of_its_row(product):
    torch.manual_seed(0)
    linear, rows = torch.nn.Linear(3072, 16), torch.randn(60, 3072)
    quantised = Int8Map([linear], rows[:50])
    rows[50:, 7] = 100
    errors = restore(*quantised(rows[50:].numpy())) - linear(rows[50:]).numpy()
    assert errors.std() < 0.035  # about 0.07 without the rotation


def test_a_library_that_clips_its_sums_is_refused(monkeypatch):
    monkeypatch.setattr(int8_products, "fastest_product", lambda threads=1: ClippingProduct)
    with pytest.raises(SenseshiftError, match="come out wrong on this CPU"):
        int8_products.checked_product(torch.full((4, 8), 127, dtype=torch.int8))


KERNELS = """
from hashlib import sha256
import numpy as np
from senseshift.encoding.backends import int8_kernels as k
random = np.random.default_rng(0)
rows, after, before = (random.normal(size=(count, 768)).astype(np.float32) for count in (500, 3, 2))
sums, ranges = random.integers(-9999, 9999, rows.shape).astype(np.float32), rows[:, :2] / 1000
k.rotate(rows)
for found in (
    rows,
    *k.quantise(rows, before, 0),
    *k.quantise_weights(rows, before[0]),
    k.restore(sums.copy(), ranges, after),
    *k.restore_gelu_quantise(sums, ranges, after, before, 0),
    k.restore_add_normalise(sums, ranges, after, rows, before, 1e-5),
):
    print(sha256(found).hexdigest())
"""


def test_kernels_give_the_same_bits_just_compiled_and_from_the_cache(tmp_path):
    environment = os.environ | {"NUMBA_CACHE_DIR": str(tmp_path)}
    compiled = subprocess.check_output([sys.executable, "-c", KERNELS], env=environment)
    assert list(tmp_path.rglob("*.nbc"))
    assert subprocess.check_output([sys.executable, "-c", KERNELS], env=environment) == compiled


@needs_int8
def test_the_default_in_int8_is_near_float32_and_the_same_in_any_batch():
    def encoder(precision):
        return WordInContext(precision=precision, device="cpu").scorer.encoder

    vectors = encoder("int8").encode(USAGES).astype(float)
    cosines = (vectors * encoder("float32").encode(USAGES)).sum(2)
    assert cosines.mean() > 0.995
    assert cosines.min() > 0.985
    threads = torch.get_num_threads()
    torch.set_num_threads(1 if threads > 1 else 2)
    try:
        again = encoder("int8")
        alone = np.concatenate([again.encode([usage]) for usage in USAGES])
        torch.set_num_threads(3)
        shared_out = again.encode(USAGES)
        assert torch.get_num_threads() == 3
    finally:
        torch.set_num_threads(threads)
    assert alone == pytest.approx(vectors, abs=2e-4)
    assert shared_out == pytest.approx(vectors, abs=2e-4)


@pytest.fixture
def cpu_with(monkeypatch):
    def pretend(*features, name="", platform="linux"):
        described = dict.fromkeys(features, True) | {"cpu_name": name}
        monkeypatch.setattr(torch.cpu, "get_capabilities", lambda: described)
        monkeypatch.setattr(torch.backends.mkldnn, "is_available", lambda: True)
        monkeypatch.setattr(sys, "platform", platform)
        monkeypatch.delenv("ATEN_CPU_CAPABILITY", raising=False)

    return pretend


@pytest.mark.parametrize(
    ("features", "about", "preferred", "expected"),
    [
        ("avx512_vnni avx512_bf16", {}, True, "int8"),
        ("avx512_vnni avx512_bf16", {}, False, "bfloat16"),
        ("avx2", {}, True, "int8"),
        ("avx2", {}, False, "float32"),
        ("avx", {}, True, "float32"),
        ("neon dot", {}, True, "int8"),
        ("neon", {}, True, "float32"),
        ("neon dot", {"platform": "darwin"}, True, "float32"),
        ("avx512_bf16", {"name": "Intel Xeon"}, False, "float32"),
        ("avx512_bf16 amx_bf16", {"name": "Intel Xeon"}, False, "bfloat16"),
    ],
)
def test_int8_is_chosen_only_where_it_is_wanted_and_native(cpu_with, features, about, preferred, expected):
    cpu_with(*features.split(), **about)
    assert hardware.choose_precision("auto", torch.device("cpu"), prefer_int8=preferred) == expected


def test_a_newer_cpu_can_be_held_to_avx2(cpu_with, monkeypatch):
    cpu_with("avx2", "avx512_vnni")
    assert int8_products.fastest_product() is VnniProduct
    monkeypatch.setenv("ATEN_CPU_CAPABILITY", "avx2")
    assert int8_products.fastest_product() is Avx2Product


@pytest.mark.parametrize(
    ("features", "compiled_for", "expected"),
    [
        ("avx2", None, Avx2Product),
        ("avx2", "generic", OneDnnProduct),
        ("avx2 avx_vnni", None, OneDnnProduct),
        ("avx2 avx512_bw", None, OneDnnProduct),
    ],
)
def test_our_own_product_is_only_for_plain_avx2(cpu_with, monkeypatch, features, compiled_for, expected):
    cpu_with(*features.split())
    monkeypatch.setattr(numba.config, "CPU_NAME", compiled_for)
    assert int8_products.fastest_product() is expected
    assert int8_products.fastest_product(threads=2) is OneDnnProduct  # as in training


def test_int8_is_refused_where_it_cannot_run(cpu_with):
    with pytest.raises(SenseshiftError, match=r"needs a CPU with AVX2.*compute.device: cpu"):
        hardware.choose_precision("int8", torch.device("cuda"))
    cpu_with("avx")
    with pytest.raises(SenseshiftError, match=r"set `precision: auto`$"):
        hardware.choose_precision("int8", torch.device("cpu"))
    with pytest.raises(ValueError, match="precision"):
        Recipe(scorer="deepmistake", precision="int8", steps=[{"data": "pairs"}])
