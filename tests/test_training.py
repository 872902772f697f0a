"""Tiny models learn which topic a sentence has, which their random weights do not know."""

import json
import os
import random
import signal
import subprocess
import sys
import time

import numpy as np
import pandas as pd
import pytest
import torch

from helpers import TOPICS, configure, pending, senseshift, sentences, write, write_dwug
from killing import Killed, Killing
from senseshift import Results, SenseshiftError, Usage, WordInContext
from senseshift.encoding.settings import Compute
from senseshift.models.finding import find_model
from senseshift.training.adapter_task import AdapterTask
from senseshift.training.cross_task import CrossTask
from senseshift.training.examples import Example
from senseshift.training.loop import Checkpoint, Trainer, plan_updates
from senseshift.training.settings import Recipe
from senseshift.training.task import agreement

TASKS = {"deepmistake": CrossTask, "adapter": AdapterTask}
SHAPES = {"deepmistake": {}, "adapter": {"adapter": {"depth": 2, "first_layer": 1, "rank": 8, "size": 16}}}
STEP = {"data": "topics", "learning_rate": 0.004, "batch": 32, "accumulate": 1, "window": 64}


def examples(number, seed):
    draw, made = random.Random(seed), []
    for place in range(number):
        one, other = draw.sample(sorted(TOPICS), 2)
        word = draw.choice(["bank", "table"])
        texts = [sentences(word, topic, 1, draw.random())[0] for topic in (one, (other, one)[place % 2])]
        made.append(
            Example(word, *(Usage.marked(text.replace(word, f"[{word}]")) for text in texts), place % 2)
        )
    return made


def write_examples(path, found):
    rows = [
        {"lemma": e.word, "label": e.label}
        | {
            f"{key}{side}": value
            for side, u in ((1, e.first), (2, e.second))
            for key, value in (("sentence", u.context), ("start", u.start), ("end", u.end))
        }
        for e in found
    ]
    write(path, "\n".join(map(json.dumps, rows)))


def make_task(base, scorer, **step):
    recipe = Recipe(
        scorer=scorer, model=str(base), precision="float32", steps=[STEP | step], **SHAPES[scorer]
    )
    torch.manual_seed(0)
    return TASKS[scorer](find_model(str(base)), None, recipe.setup, recipe.steps[0], Compute()).eval()


@pytest.mark.parametrize("scorer", TASKS)
def test_a_model_learns_goes_on_after_a_kill_and_scores_a_change_run(base, here, scorer):
    unseen = examples(300, "unseen")
    assert agreement(make_task(base, scorer).predict(unseen), unseen)["accuracy"] < 0.65

    write_examples("topics.jsonl", examples(800, "training"))
    write_examples("dev.jsonl", examples(200, "dev"))
    write_dwug(here / "set", stable=("lamp",))
    data = {
        "topics": {"format": "wic", "path": "topics.jsonl"},
        "dev": {"format": "wic", "path": "dev.jsonl"},
    }
    steps = [STEP | {"epochs": 6, "validation": "dev", "checks_per_epoch": 1}]
    recipes = {
        "tiny": {
            "scorer": scorer,
            "model": str(base),
            "precision": "float32",
            "steps": steps,
            **SHAPES[scorer],
        }
    }
    study = {
        "usages": "set",
        "gold": "set",
        "score": {"recipe": "tiny"},
        "compute": {"checkpoint_seconds": 0.2},
    }
    configure(here, training={"data": data, "recipes": recipes}, **study)
    command = [sys.executable, "-m", "senseshift", "run", "--cores", "1"]
    with subprocess.Popen(command, stderr=subprocess.DEVNULL, start_new_session=True) as run:
        while run.poll() is None and not list(here.glob("results/cache/training/checkpoints/[!.]*.pt")):
            time.sleep(0.02)
        os.killpg(run.pid, signal.SIGKILL)
    assert not (here / "results/models").exists()
    done = senseshift(here, "run", "--cores", "1")
    assert "going on after update" in done.stderr

    folder = "results/models/tiny"
    where = {"weights": folder, "model": str(base)} if scorer == "adapter" else {"model": folder}
    p_same = WordInContext(scorer=scorer, **where).p_same([(e.first, e.second) for e in unseen])
    assert agreement(p_same, unseen)["accuracy"] > 0.9
    results = Results("results")
    assert results.binary.set_index("word")["change_binary"].to_dict() == {"bank": 1, "lamp": 0}
    ranking = results.ranking
    assert np.allclose(ranking["blend"], (ranking["apd"] + ranking["jsd"]) / 2)
    assert ranking["change_graded"].between(ranking["ci_low"] - 1e-9, ranking["ci_high"] + 1e-9).all()
    assert "saw 1 of the 2 `gold` words in training (bank)" in results.run["notes"][0]
    curve = pd.read_csv(f"{folder}/curve.tsv", sep="\t")
    assert curve["loss"].iloc[-1] < curve["loss"].iloc[0]
    assert (
        "| topics | wic | pair's median | graded | training | 800 | 2 |"
        in (here / folder / "README.md").read_text()
    )

    assert pending(here) == set()
    (here / folder / ".snakemake_timestamp").touch()  # as after training it again
    assert "score" in pending(here)
    recipes["longer"] = recipes["tiny"] | {"steps": [*steps, STEP | {"epochs": 0.1}]}
    configure(here, training={"data": data, "recipes": recipes}, **study)
    assert senseshift(here, "run", "--cores", "1", "models").stderr.count("localrule train:") == 1
    assert len(json.loads((here / "results/models/longer/card.json").read_text())["steps"]) == 2


def test_each_step_draws_another_share_of_a_set(base, here):
    write_examples("topics.jsonl", examples(200, "training"))
    # Steps that learn nothing have the same loss only on the same examples.
    step = STEP | {"data": {"topics": 0.1}, "learning_rate": 1e-12, "checks_per_epoch": 1}
    recipe = {"model": str(base), "precision": "float32", "steps": [step, step], **SHAPES["adapter"]}
    data = {"topics": {"format": "wic", "path": "topics.jsonl"}}
    configure(here, training={"data": data, "recipes": {"tiny": recipe}})
    senseshift(here, "run", "--cores", "1", "models")
    first, second = pd.read_csv("results/models/tiny/curve.tsv", sep="\t")["loss"]
    assert abs(first - second) > 0.005


@pytest.mark.parametrize("scorer", TASKS)
def test_a_resumed_run_ends_as_an_unbroken_one(base, here, scorer):
    found = examples(64, 0)

    def train(checkpoint):
        task = make_task(base, scorer, epochs=2, batch=16, accumulate=2)
        course = Trainer(task, {"topics": found}, {"dev": found[:20]}, 0).run(checkpoint)
        return task.eval().predict(found).tolist(), course["curve"]

    with pytest.raises(Killed):
        train(Killing(here / "state.pt", "key", 0))
    assert Checkpoint(here / "state.pt", "another run", 99).load() is None
    assert train(Checkpoint(here / "state.pt", "key", 99)) == train(Checkpoint(here / "none.pt", "key", 99))


def test_early_stopping_keeps_the_best_weights(base, here):
    found = examples(400, 0)
    opposite = [Example(e.word, e.first, e.second, 1 - e.label) for e in found[:100]]
    task = make_task(base, "adapter", epochs=20, patience=2)
    course = Trainer(task, {"topics": found}, {"dev": opposite}, 0).run(Checkpoint(here / "state.pt", "", 99))
    scores = [check["validation"]["dev"] for check in course["curve"]]
    assert course["kept"] == course["curve"][-3] and len(scores) < 40
    assert agreement(task.predict(opposite), opposite) == max(scores, key=lambda score: score["spearman"])


@pytest.mark.parametrize(
    ("step", "passages"),
    [
        ({}, 200),
        ({"orders": "one"}, 100),
        ({"epochs": 1.5}, 300),
        ({"data": {"topics": 0.5}}, 100),
        ({"data": {"topics": 2}}, 400),
    ],
)
def test_epochs_shares_and_orders_set_the_amount_of_training(base, step, passages):
    updates = plan_updates(
        make_task(base, "deepmistake", **{"epochs": 1, "batch": 10} | step), {"topics": examples(100, 0)}, 0
    )
    assert sum(len(batch) for update in updates for batch in update) == passages


def test_a_stored_adapter_scores_as_in_training_and_only_on_its_encoder(base, model, here):
    found, task = examples(100, 0), make_task(base, "adapter")
    Trainer(task, {"topics": found}, {}, 0).run(Checkpoint(here / "state.pt", "", 99))
    expected = task.predict(found)
    task.finish({})
    task.save(here)
    write(
        "card.json", json.dumps({"format_version": 1, "scorer": "adapter", "model": "the base", "window": 64})
    )
    stored = WordInContext(weights=".", model=str(base), precision="float32")
    assert np.abs(stored.p_same([(e.first, e.second) for e in found]) - expected).max() < 0.01
    with pytest.raises(SenseshiftError, match="trained on the base, not"):
        WordInContext(weights=".", model=str(model))
