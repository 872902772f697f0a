import os
import re
import socket
import subprocess
import sys

import pytest

from helpers import ROOT
from senseshift.stages import warm_process
from senseshift.stages.warm import ADDRESS, can_be_forked, run_warm
from senseshift.workflow.warming import WarmProcesses

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="only Linux has the warm process")
JOB = ["describe_sample", "--about", "about.json", "--formulas", "formulas.tsv", "--writes", "formulas"]
JOB += ["--results=.", "--compute", "{}", "--settings", '{"identity": []}', "--log", "job.log"]


@pytest.fixture
def warm(monkeypatch):
    monkeypatch.setenv("OMP_NUM_THREADS", "1")
    monkeypatch.setenv(ADDRESS, "none yet")
    servers = WarmProcesses(["describe_sample"])
    (process,) = servers.processes
    yield process
    process.stdin.close()
    process.wait(60)


def test_a_forked_job_fails_as_a_process_of_its_own_does(here, warm, capfd):
    cold = subprocess.run(
        [sys.executable, "-m", "senseshift.stages", *JOB],
        env=os.environ | {ADDRESS: ""},
        capture_output=True,
        text=True,
    )
    assert run_warm(JOB) == cold.returncode != 0
    assert "about.json" in cold.stderr and capfd.readouterr().err == cold.stderr


def test_a_job_runs_by_itself_once_the_warm_process_has_gone(here, warm):
    warm.stdin.close()
    assert warm.wait(60) == 0
    assert run_warm(JOB) is None


def test_a_job_with_several_threads_is_never_forked(warm, monkeypatch):
    monkeypatch.setenv("OMP_NUM_THREADS", "2")
    assert run_warm(JOB) is None


def test_all_that_is_loaded_ahead_exists_and_starts_no_thread():
    # The warm process passes over any fault here, and a thread would not survive its fork.
    program = """
import sys, threading
from senseshift.stages.preloading import load_ahead_of, load_for_job

load_for_job(["lemmatise", "--settings", '{"model": "lookup", "language": "sv"}'])
load_for_job(["encode"])
load_for_job(["substitute"])
load_ahead_of("trend")
print("senseshift.stages.report" in sys.modules, threading.active_count())
"""
    done = subprocess.run([sys.executable, "-c", program], capture_output=True, text=True, check=True)
    assert done.stdout.split() == ["True", "1"]


@pytest.mark.parametrize(("is_job_waiting", "expected"), [(True, []), (False, ["trend"])])
def test_loading_ahead_waits_for_a_lull(monkeypatch, is_job_waiting, expected):
    (listener, job), (standard_input, run) = socket.socketpair(), socket.socketpair()
    loaded = []
    monkeypatch.setattr(sys, "stdin", standard_input)
    monkeypatch.setattr(warm_process, "load_ahead_of", lambda stage: (loaded.append(stage), job.send(b"+")))
    with listener, job, standard_input, run:
        if is_job_waiting:
            job.send(b"+")
        assert warm_process._wait_for_job(listener, {"trend"})
    assert loaded == expected


def test_beside_a_gpu_no_job_that_may_use_it_is_forked(monkeypatch, tmp_path):
    monkeypatch.setenv("OMP_NUM_THREADS", "1")
    monkeypatch.setattr("senseshift.stages.warm._GPU_DEVICES", [tmp_path])
    rules = re.split(
        r"^rule ", "".join(path.read_text() for path in ROOT.glob("rules/*.smk")), flags=re.MULTILINE
    )
    on_gpu = [rule.partition(":")[0] for rule in rules if "gpu=" in rule]
    assert "score" in on_gpu and not any(map(can_be_forked, on_gpu))
    assert can_be_forked("cluster")
