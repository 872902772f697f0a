import os
from pathlib import Path

import pytest
from hypothesis import HealthCheck, settings

from helpers import build_model, write_calibration

# The tests' models are tiny, and two workers' threads would only wait for each other.
os.environ.setdefault("OMP_NUM_THREADS", "1")
# The tests expect a CPU's numbers. Only test_real_gpu.py is for a card, which this variable then has to name.
os.environ.setdefault("CUDA_VISIBLE_DEVICES", "")

settings.register_profile(
    "quick",
    derandomize=True,
    max_examples=60,
    deadline=None,
    database=None,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("quick")


@pytest.fixture(scope="session")
def model(tmp_path_factory):
    """A tiny encoder with random weights, in XLM-R's layout, and a calibration beside it."""
    folder = tmp_path_factory.mktemp("encoder") / "tiny"
    build_model(folder)
    write_calibration(folder)
    return folder


@pytest.fixture(scope="module")
def base(tmp_path_factory):
    """A smaller encoder, to train on."""
    folder = tmp_path_factory.mktemp("base") / "tiny"
    build_model(folder, layers=2, spread=0.05)
    return folder


@pytest.fixture(scope="session")
def data():
    folder = Path(os.environ.get("SENSESHIFT_DATA", Path(__file__).parents[2] / "shared" / "data"))
    if not folder.is_dir():
        pytest.skip("the public data sets are absent; set SENSESHIFT_DATA to their folder (docs/data.md)")
    return folder


@pytest.fixture
def here(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    return tmp_path


def pytest_make_parametrize_id(val, argname):
    """Bytes stay out of ids: compressed ones hold the time, and every worker must collect the same ids."""
    return argname if isinstance(val, bytes) else None
