"""A run that breaks loses nothing, and says why."""

import errno
import os
import resource
import shutil
import signal
import subprocess
import sys
import time

import pytest
from filelock import FileLock

from helpers import TOPIC_SCORER, configure, senseshift, tiny_score, write, write_corpora, write_dwug
from senseshift.errors import explain

pytestmark = pytest.mark.xdist_group("faults")
TABLES = ("ranking.tsv", "binary.tsv", "usages.tsv", "senses.tsv", "skipped.tsv")


def kill_once(folder, pattern):
    """Start a run, and kill all its processes as soon as a file like `pattern` exists."""
    command = [sys.executable, "-m", "senseshift", "run", "--cores", "1"]
    process = subprocess.Popen(command, cwd=folder, start_new_session=True, stderr=subprocess.DEVNULL)
    while not any(folder.glob(pattern)):
        assert process.poll() is None, f"the run ended before {pattern} appeared"
        time.sleep(0.01)
    os.killpg(process.pid, signal.SIGKILL)
    process.wait()


def test_killed_again_and_again_a_run_ends_with_the_same_results(tmp_path, model):
    calm, rough = tmp_path / "calm", tmp_path / "rough"
    configure(calm, periods=write_corpora(calm), targets="words.txt", score=tiny_score(model))
    write(calm / "words.txt", "bank\ntable")
    shutil.copytree(calm, rough)
    senseshift(calm, "run")

    kill_once(rough, "results/cache/corpus/*/sentences/.partial-*")
    assert not any(rough.glob("results/cache/corpus/*/sentences/0.parquet"))
    kill_once(rough, "results/cache/main/vectors/*/.partial-*")
    shards = {path: path.stat().st_mtime_ns for path in rough.glob("results/cache/corpus/*/sentences/*")}
    kill_once(rough, "results/logs/cluster/*.log")
    shards |= {path: path.stat().st_mtime_ns for path in rough.glob("results/cache/main/vectors/*/0/*.npy")}
    kill_once(rough, "results/ranking.tsv")
    kill_once(rough, "results/.partial-*report")
    senseshift(rough, "run")

    assert len(shards) == 3
    assert shards == {path: path.stat().st_mtime_ns for path in shards}
    assert not any(rough.rglob(".partial-*"))
    for name in TABLES:
        assert (rough / "results" / name).read_text() == (calm / "results" / name).read_text()


def test_a_write_that_runs_out_of_room_leaves_nothing_and_the_next_run_goes_on(tmp_path):
    write_dwug(tmp_path / "set", size=300)
    write(tmp_path / "mine.py", TOPIC_SCORER)
    configure(tmp_path, usages="set", score={"scorer": "mine:Topic"})
    target = "results/cache/main/pairs/all.parquet"

    def little_room():
        # Any user may limit file size, and writes then fail partway, as on a full disk.
        resource.setrlimit(resource.RLIMIT_FSIZE, (20_000, 20_000))

    done = senseshift(tmp_path, "run", target, check=False, preexec_fn=little_room)
    assert "senseshift: load_usages failed:" in done.stderr
    assert not any((tmp_path / "results" / "cache" / "main").glob("*"))
    assert "359,400 pairs" in senseshift(tmp_path, "run", target).stderr
    assert "disk is full" in explain(OSError(errno.ENOSPC, "No space left on device"))


def test_the_cause_of_a_failed_job_is_on_the_terminal(tmp_path):
    configure(tmp_path, periods=write_corpora(tmp_path))
    write(tmp_path / "old" / "latin.txt", "Añil.".encode("cp1252"))
    done = senseshift(tmp_path, "run", "targets", check=False)
    assert done.returncode != 0
    assert any("old/latin.txt is not UTF-8" in line for line in done.stderr.splitlines()[-6:])
    assert "Traceback" not in done.stderr


def test_two_runs_do_not_write_to_one_folder(tmp_path):
    configure(tmp_path, periods=write_corpora(tmp_path))
    with FileLock(tmp_path / "results" / "cache" / "lock"):
        assert "another run is writing" in senseshift(tmp_path, "run", "targets", check=False).stderr
