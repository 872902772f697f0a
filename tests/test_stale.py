"""No sequence of kills, copies and edits ends in old numbers that pass for new ones."""

import json
import os
import shutil
import signal
import subprocess
import sys
import time
from pathlib import Path

import pandas as pd
import pytest

from helpers import (
    TOPIC_SCORER,
    build_model,
    configure,
    pending,
    senseshift,
    write,
    write_corpora,
    write_dwug,
    write_pairs,
)
from report_browser import report_data
from senseshift import Results, SenseshiftError, WordInContext
from senseshift.cli import main
from senseshift.config import Config
from senseshift.files import digest
from senseshift.workflow.edit_watch import EditWatch
from senseshift.workflow.ledger import Claim, seconds_by_stage
from senseshift.workflow.parameters import Parameters
from senseshift.workflow.plan import Plan
from senseshift.workflow.receipts import Receipts

pytestmark = pytest.mark.xdist_group("stale")
SCORES = "results/cache/main/systems/main/scores/0.parquet"
WAITING = """
import os, time
class Waiting(Topic):
    def __init__(self, same, lists=()):
        self.same = same
        if same == 0.7:
            open("started", "w").write(str(os.getpid()))
            while not os.path.exists("go"):
                time.sleep(0.05)
"""


def set_up(folder, same=0.9, **more):
    options = {"same": same, "lists": [{"stop words": "stop.txt"}]}
    configure(folder, usages="set", score={"scorer": "mine:Waiting", "options": options}, **more)


@pytest.fixture(scope="module")
def finished(tmp_path_factory):
    folder = tmp_path_factory.mktemp("stale")
    write_dwug(folder / "set")
    write(folder / "mine.py", TOPIC_SCORER + WAITING)
    write(folder / "stop.txt", "the")
    set_up(folder, gold="set")
    senseshift(folder, "run")
    return folder


@pytest.fixture
def study(finished, here):
    return shutil.copytree(finished, here, dirs_exist_ok=True)


def wait_until(condition):
    deadline = time.monotonic() + 300
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.05)


def start_slow_run(study):
    set_up(study, 0.7)
    command = [sys.executable, "-m", "senseshift", "run", SCORES]
    with (study / "first.log").open("w") as log:
        process = subprocess.Popen(
            command,
            stderr=log,
            start_new_session=True,
            preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
        )
    wait_until((study / "started").exists)
    return process


def test_a_job_that_outlives_its_run_does_not_replace_the_next_runs_result(study):
    first = start_slow_run(study)
    first.kill()
    first.wait()
    set_up(study, 0.8)
    senseshift(study, "run", SCORES)
    newer = (study / SCORES).read_bytes()
    write("go", "")
    wait_until(lambda: "a later run has taken over" in (study / "first.log").read_text())
    assert (study / SCORES).read_bytes() == newer


def test_ctrl_c_blames_nothing(study):
    run = start_slow_run(study)
    os.killpg(run.pid, signal.SIGINT)
    assert run.wait(120) != 0
    said = (study / "first.log").read_text()
    assert "stopped by Ctrl-C" in said
    assert "disk" not in said and "Traceback" not in said


def test_an_older_copy_of_the_results_is_not_called_current(study):
    shutil.copytree("results", "older")
    set_up(study, 0.8, gold="set")
    senseshift(study, "run", SCORES)
    for hidden in (shutil.ignore_patterns(".*"), None):
        shutil.copytree("older", "results", dirs_exist_ok=True, ignore=hidden)
        assert "settings are unknown" in senseshift(study, "run", check=False).stderr


def test_results_without_snakemakes_records_are_not_called_current(study):
    shutil.rmtree(".snakemake/metadata")
    assert "settings are unknown" in senseshift(study, "run", check=False).stderr


def test_a_folder_of_the_first_release_can_be_run_again_and_keeps_its_edits(study):
    (token,) = study.glob(".snakemake/metadata/senseshift-*")
    write(f".snakemake/senseshift/{digest('results')}", token.read_text())
    for path in (token, study / "results/cache/provenance"):
        path.unlink()
    shutil.rmtree("results/.published")
    write("results/skipped.tsv", "my notes")
    set_up(study, 0.8)
    senseshift(study, "run", SCORES)
    assert [path.read_text() for path in study.glob("results/edited/*")] == ["my notes"]
    assert not (study / "results/evaluation.json").exists()


def test_edited_tables_reach_no_result_and_are_kept(study):
    report = study / "results/report"
    senses, shown = Results().usages["sense"].tolist(), report_data(report, "study")
    edits = {}
    for name in ("ranking.tsv", "senses.tsv"):
        header, *rows = (study / "results" / name).read_text().splitlines(keepends=True)
        edits[name] = write(f"results/{name}", header + "".join(rows[::-1])).read_text()
    assert Results().usages["sense"].tolist() == senses
    edits["senses.tsv"] = write(
        "results/senses.tsv", edits["senses.tsv"].replace("\t1\n", "\t0\n")
    ).read_text()
    done = senseshift(study, "run")
    assert "Nothing to be done" in done.stderr and "results/senses.tsv was edited" in done.stderr

    set_up(study, report={"top": 1})
    assert "your edit is kept as results/edited/ranking." in senseshift(study, "run").stderr
    assert sorted(path.read_text() for path in study.glob("results/edited/*")) == sorted(edits.values())
    assert report_data(report, "study") == shown
    assert [sense for page in report_data(report, "words-0") for sense in page["lines"]["sense"]] == senses
    # The gold went with that change of the config.
    assert not (study / "results/evaluation.json").exists() and "evaluate" not in Results().run["seconds"]
    assert "score" in Results().run["seconds"]


def test_a_file_deep_in_the_options_is_tracked(study):
    assert not pending(study)
    write("stop.txt", "a")
    assert "score" in pending(study)


def test_the_times_are_those_of_the_jobs_that_the_results_rest_on(here, monkeypatch):
    clock = iter(range(0, 100, 5))
    monkeypatch.setattr("senseshift.workflow.ledger.time.monotonic", lambda: next(clock))
    for stage, inputs, output in (("encode", [], "old"), ("encode", [], "new"), ("score", ["new"], "scores")):
        Claim(here, stage, inputs, [output]).finish()
    assert seconds_by_stage(here, ["scores"]) == {"encode": 5, "score": 5}


def test_a_calibration_holds_for_one_revision_of_its_model(here, model):
    shutil.copytree(model, "encoder")
    rows = write_pairs(here / "pairs.jsonl")
    score = {"scorer": "cosine-1", "model": "encoder"}
    assert main(["wic", "pairs.jsonl", "--scorer", "cosine-1", "--model", "encoder"]) == 0
    similarity = [float(line.split("\t")[1]) for line in (here / "scores.tsv").read_text().splitlines()[1:]]
    labelled = [
        row | {"label": int(value > sorted(similarity)[5])}
        for row, value in zip(rows, similarity, strict=True)
    ]
    write("pairs.jsonl", "\n".join(map(json.dumps, labelled)))
    assert main(["calibrate", "pairs.jsonl", "--scorer", "cosine-1", "--model", "encoder"]) == 0
    score["calibration"] = "calibration.json"
    assert WordInContext(**score).reading.calibrated

    build_model(here / "encoder", spread=0.1)
    with pytest.raises(SenseshiftError, match="another revision of encoder"):
        WordInContext(**score)
    configure(here, wic={"pairs": "pairs.jsonl"}, score=score)
    assert "another revision of encoder" in senseshift(here, "run", "--cores", "1", check=False).stderr


def test_a_table_that_is_saved_during_a_run_is_kept_and_one_that_a_job_wrote_is_not(here):
    receipts, told = Receipts(Path("results")), []
    mine, renewed = (write(f"results/{name}.tsv", "old") for name in ("ranking", "binary"))
    for table in (mine, renewed):
        receipts.write(table, table)
        for file in (table, receipts.file_of(table)):
            os.utime(file, (0, 0))
    watch = EditWatch(receipts, [mine, renewed], lambda table, copy: told.append((table, copy.read_text())))
    write(mine, "my notes")
    receipts.write(renewed, write(renewed, "new"))
    watch.look()
    watch.look()
    assert told == [(mine, "my notes")]


def test_swapping_the_paths_of_two_periods_swaps_their_text(here):
    write_corpora(here)
    write("old/more.txt", "One more document about a bank.")
    for paths, documents in ((["old", "new"], [11, 10]), (["new", "old"], [10, 11])):
        periods = [{"name": "early", "path": paths[0]}, {"name": "late", "path": paths[1]}]
        configure(here, periods=periods, lemmatise={"model": "none"})
        senseshift(here, "run", "results/cache/corpus/sizes.parquet")
        assert pd.read_parquet("results/cache/corpus/sizes.parquet")["documents"].tolist() == documents


def test_a_profile_that_goes_by_times_alone_hides_no_change(study):
    write("profile/config.yaml", "rerun-triggers: mtime")
    set_up(study, 0.8, gold="set")
    assert "score" in pending(study, env=os.environ | {"SNAKEMAKE_PROFILE": "profile"})


@pytest.mark.parametrize(
    ("stage", "file"), [("lemmatise", "pipeline/tagger/model"), ("substitute", "namer/model.safetensors")]
)
def test_a_model_in_a_folder_is_known_by_its_files(here, stage, file):
    write("pipeline/meta.json", json.dumps({"lang": "en", "name": "pipeline", "version": "0.0.0"}))
    keys = {"lemmatise": {"model": "./pipeline"}, "senses": {"name_model": "namer"}}
    plan, settings = Plan(Config(language="en", periods=write_corpora(here), **keys)), set()
    for weights in ("first", "trained again"):
        write(file, weights)
        settings.add(Parameters(plan).as_json(stage, {}))
    assert len(settings) == 2
