"""Whole runs on corpora, and what a change makes the next run do."""

import os
import re
import shutil
import subprocess
import sys

import numpy as np
import pytest

from helpers import (
    ROOT,
    configure,
    pending,
    rules_in,
    senseshift,
    sentences,
    tiny_score,
    write,
    write_corpora,
)
from senseshift import Results
from senseshift.config import Config
from senseshift.workflow.parameters import Parameters
from senseshift.workflow.plan import Plan

pytestmark = pytest.mark.xdist_group("workflow")
UP_TO_SAMPLE = {"ingest", "lemmatise", "count", "select_targets", "describe", "sample"}
RESULTS = {"rank", "record", "report"}
NAMES = {"substitute", "explain", "history", "rank_trends"}
SENSES = {"cluster", "answer", "trend", *NAMES, *RESULTS}
AFTER_SAMPLE = {"encode", "score", "apd", "bootstrap", "permute", *SENSES}


@pytest.fixture(scope="module")
def finished(tmp_path_factory, model):
    folder = tmp_path_factory.mktemp("runs") / "my stúdy's"
    config = {"periods": write_corpora(folder), "targets": "words.txt", "score": tiny_score(model)}
    write(folder / "words.txt", "Bank\ntable\nnull\nzebra\n")
    write(folder / "random.py", "raise SystemExit('a module in the working directory shadowed a library')")
    configure(folder, **config)
    return folder, config, senseshift(folder, "run", "--cores", "2")


@pytest.fixture
def study(finished, tmp_path):
    """A copy of the finished run, and a way to change its config."""
    folder = shutil.copytree(finished[0], tmp_path / "copy")
    return folder, lambda **changes: configure(folder, **finished[1] | changes)


def test_the_tables(finished):
    folder, _, done = finished
    results = Results(folder / "results")
    ranking, usages = results.ranking, results.usages
    assert " ".join(ranking.columns[:16]) == (
        "word earlier later rank change_graded measure apd jsd count_earlier count_later "
        "usages_earlier usages_later ci_low ci_high p_value q_value"
    )
    assert (set(ranking["word"]), list(ranking["rank"])) == ({"Bank", "table", "null"}, [1, 2, 3])
    assert ranking["change_graded"].equals(ranking["apd"])
    assert ranking["apd"].is_monotonic_decreasing
    assert ((ranking["ci_low"] < ranking["apd"]) & (ranking["apd"] < ranking["ci_high"])).all()
    assert (ranking[["count_earlier", "usages_later"]] == 20).all(axis=None)
    assert list(results.binary["change_binary"]) == list(ranking["apd"] >= 0.5)
    assert results.skipped.to_numpy().tolist() == [["zebra", "old", "new", "not_found"]]
    assert (len(usages), usages["sense"].min()) == (120, 0)
    for usage in usages.itertuples():
        assert usage.context[usage.start : usage.end] == usage.form == usage.word.lower()
        assert usage.context in (folder / usage.period / usage.document).read_text()
    assert (results.run["threshold"]["source"], results.run["device"]) == ("fixed", "cpu")
    assert "Most changed of 3 words" in done.stdout
    for rule in rules_in(done):
        assert any((folder / "results" / "logs" / rule).iterdir())
        assert any((folder / "results" / "benchmarks" / rule).iterdir())


def test_a_second_run_does_nothing(study):
    folder, change = study
    change(compute={"batch_subwords": 64, "device": "cpu"})
    (folder / "words.txt").touch()
    assert "Nothing to be done" in senseshift(folder, "run", "--cores", "1").stderr


@pytest.mark.parametrize(
    ("changes", "expected"),
    [
        ({"cluster": {"edges": "binary"}}, SENSES),
        ({"threshold": {"value": 0.3}}, {"threshold", "answer", *RESULTS}),
        ({"rank": {"by": "amd"}}, {"answer", "bootstrap", *NAMES, *RESULTS}),
    ],
)
def test_later_settings_rerun_neither_lemmatising_nor_encoding(study, changes, expected):
    folder, change = study
    change(**changes)
    assert pending(folder) == expected


def test_another_scorer_encodes_again_and_samples_nothing(study, model):
    folder, change = study
    change(score={"scorer": "cosine-6", "model": str(model), "precision": "float32"})
    rules = rules_in(senseshift(folder, "run"))
    assert "encode" in rules
    assert not rules & UP_TO_SAMPLE
    # It has no calibration, so it ranks, and says why it does no more.
    results = Results(folder / "results")
    assert results.ranking["apd"].between(0, 2).all()
    assert results.binary["change_binary"].isna().all()
    assert results.usages["sense"].isna().all()
    assert "no calibration" in results.run["notes"][0]


def test_a_new_target_encodes_only_new_passages_and_progress_hides_the_jobs(study):
    folder, _ = study
    write(folder / "words.txt", "Bank\ntable\nnull\nkettle\n")
    done = senseshift(folder, "run", "--progress", "--until", "encode")
    log = next((folder / "results/logs/encode").iterdir()).read_text()
    new, passages = map(int, re.search(r"(\d+) of (\d+) passages are new", log).groups())
    assert 0 < new < passages
    assert not re.search("rule |Finished job|Select jobs|passages are new", done.stderr)


def test_targets_ranges_filters_and_corrections_rerun_no_spacy(study, finished):
    folder, change = study
    write(folder / "words.txt", "bank\nriver\n")
    assert pending(folder) & UP_TO_SAMPLE == {"select_targets", "describe", "sample"}
    write(folder / "barred.txt", "river")
    change(
        periods=[{"name": "then", "path": "old", "to": 1900}, finished[1]["periods"][1]],
        filter={"min_quality": 0.5},
        select_targets={"corrections": {"banke": "bank"}, "exclude": "barred.txt"},
    )
    assert pending(folder) & UP_TO_SAMPLE == UP_TO_SAMPLE - {"ingest", "lemmatise"}


@pytest.mark.parametrize("edit", ["change", "add", "remove"])
def test_a_changed_corpus_is_noticed(study, edit):
    path = study[0] / "old" / "0_1900.txt"
    stat = path.stat()
    if edit == "remove":
        path.unlink()
    else:
        target = write(
            path if edit == "change" else path.with_name("more.txt"), path.read_text().replace("met", "hit")
        )
        os.utime(target, ns=(stat.st_atime_ns, stat.st_mtime_ns))
    shown = senseshift(study[0], "run", "--dry-run").stdout
    assert shown.count("rule lemmatise:") == 1
    assert "source=old-" in shown


def test_adding_a_period_lemmatises_only_that_period(study, finished):
    folder, change = study
    write(folder / "newest" / "0.txt", " ".join(sentences("bank", "home", 9)))
    change(periods=[*finished[1]["periods"], {"name": "newest", "path": "newest"}])
    done = senseshift(folder, "run", "targets")
    assert done.stderr.count("rule lemmatise:") == 1
    assert rules_in(done) == UP_TO_SAMPLE - {"sample"} | {"targets"}
    assert "Bank\tnewest\tbank\t9\n" in (folder / "results" / "forms.tsv").read_text()


REWORDED = [
    ("encoding/encoder.py", '"""Target vectors', '# A remark.\n"""The vectors'),
    ("encoding/encoder.py", "overflow 16 bits", "are too large"),
    ("encoding/encoder.py", '"subwords")', '"pieces")'),
    ("encoding/batching.py", "going on with", "continuing in"),
    ("settings.py", "this key is required", "this key is needed"),
    ("encoding/backends/cuda_cards.py", "has no kernels", "lacks kernels"),
    ("progress.py", "} left", "} to go"),
    ("errors.py", "the disk is full", "no room"),
    ("text/tidy.py", "def tidy(text: str) -> str:", "def tidy(\n    text: str,\n) -> str:  # a remark"),
]


@pytest.mark.parametrize(
    ("edits", "expected"),
    [
        (REWORDED, set()),
        ([("senses/solver.py", "1e-9", "1e-8")], SENSES),
        ([("change/thresholds.py", "argmax", "nanargmax")], {"threshold", "answer", *RESULTS}),
        ([("report/templates/word.html", "<h1>", "<h1 >")], {"report"}),
        ([("encoding/passages.py", "window // 2", "window // 3")], AFTER_SAMPLE),
    ],
)
def test_an_edit_reruns_just_the_stages_whose_work_it_changes(study, tmp_path, edits, expected):
    package = shutil.copytree(ROOT / "workflow_scripts", tmp_path / "edited")
    for module, old, new in edits:
        path = package / "senseshift" / module
        assert old in path.read_text()
        path.write_text(path.read_text().replace(old, new))
    command = [
        sys.executable,
        "-P",
        "-m",
        "snakemake",
        "-s",
        ROOT / "Snakefile",
        "-n",
        "--directory",
        study[0],
    ]
    done = subprocess.run(
        command, env=os.environ | {"PYTHONPATH": str(package)}, capture_output=True, text=True, check=True
    )
    assert rules_in(done) == expected


def test_one_core_and_other_shards_give_the_same_results(study, finished):
    folder, change = study
    change(shards={"corpus": 2, "sentences": 2, "words": 4})
    senseshift(folder, "run", "--cores", "1")
    before, after = Results(finished[0] / "results"), Results(folder / "results")
    assert before.usages.drop(columns="sense").equals(after.usages.drop(columns="sense"))
    columns = ["apd", "amd", "excess", "ci_low", "ci_high"]
    assert np.allclose(before.ranking[columns], after.ranking[columns], atol=1e-3)


def test_results_whose_settings_are_unknown_are_not_called_current(study):
    folder, change = study
    change(output=str(folder / "results"))
    assert "settings are unknown" in senseshift(folder, "run", check=False).stderr
    change()
    shutil.rmtree(folder / "results" / "cache")
    assert "ingest" in pending(folder)
    shutil.rmtree(folder / ".snakemake")
    assert "settings are unknown" in senseshift(folder, "run", check=False).stderr


def test_new_weights_in_a_model_folder_change_what_encode_is_given(here, model):
    copy = shutil.copytree(model, here / "model")
    plan = Plan(Config(language="en", usages="set", score={"model": "model"}))
    wildcards = {"dataset": "main", "encoder": plan.encoder_of["main"], "shard": "0"}
    before = Parameters(plan).as_json("encode", wildcards)
    write(copy / "model.safetensors", "other weights")
    assert Parameters(plan).as_json("encode", wildcards) != before
