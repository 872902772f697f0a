"""The GPU path on an NVIDIA card: `CUDA_VISIBLE_DEVICES=0 pytest tests/test_real_gpu.py`."""

import json
from itertools import combinations
from pathlib import Path

import numpy as np
import pytest
import torch
from scipy.stats import spearmanr

from helpers import TOPICS, configure, senseshift, sentences, tiny_score, write, write_corpora
from killing import Killed, Killing
from senseshift import Results, Usage, WordInContext
from senseshift.change.pairs import dense_pairs
from senseshift.encoding.batching import Batcher
from senseshift.encoding.passages import Passage
from senseshift.encoding.settings import Compute
from senseshift.models.card import Card
from senseshift.models.finding import find_model
from senseshift.scorers.cond import ConditionNumbers
from senseshift.senses.lexicon import Lexicon
from senseshift.senses.substitutes import Substituter, load_masked_model
from senseshift.training.loop import Checkpoint, Trainer
from senseshift.training.raw_text import RawText
from senseshift.training.settings import Recipe
from senseshift.training.task import agreement
from senseshift.training.teacher import Teacher
from test_training import SHAPES, STEP, TASKS, examples

pytestmark = pytest.mark.skipif(not torch.cuda.is_available(), reason="torch sees no NVIDIA card")
GPU = "cuda"
LINES = [line for topic in TOPICS for line in sentences("bank", topic, 8)]
USAGES = [Usage.marked(line.replace("bank", "[bank]")) for line in LINES]


def make_task(base, scorer, epochs):
    recipe = Recipe(scorer=scorer, model=str(base), steps=[STEP | {"epochs": epochs}], **SHAPES[scorer])
    torch.manual_seed(0)
    return TASKS[scorer](find_model(str(base)), None, recipe.setup, recipe.steps[0], Compute(device=GPU))


def save(task, base, scorer, folder):
    task.save(folder)
    Card(scorer=scorer, model=str(base), window=64).save(folder)
    return {"weights": folder, "model": base} if scorer == "adapter" else {"model": folder}


@pytest.mark.parametrize(("precision", "error"), [("float32", 0.002), ("float16", 0.01), ("bfloat16", 0.06)])
def test_the_english_adapter_answers_as_on_the_cpu(precision, error):
    pairs = list(combinations(USAGES, 2))
    expected = WordInContext(language="en", device="cpu", precision="float32").p_same(pairs)
    found = WordInContext(language="en", device=GPU, precision=precision).p_same(pairs)
    assert found == pytest.approx(expected, abs=error)


@pytest.mark.parametrize("norm", ["spectral", "frobenius", "nuclear", "one", "infinity"])
def test_condition_numbers_are_the_cpus(norm):
    vectors = np.random.default_rng(0).normal(size=(12, 4, 16)).astype(np.float16)
    vectors[1] = np.nan  # a target that left no subword
    vectors[2, 1] = vectors[2, 0]  # its matrices are singular
    pairs = dense_pairs([""] * len(vectors), within=True)
    expected, found = (ConditionNumbers(norm, gpu).compare(vectors, pairs) for gpu in (None, GPU))
    # How near to infinity a singular matrix comes is a matter of rounding.
    assert found.clip(-1e12) == pytest.approx(expected.clip(-1e12), rel=1e-6, nan_ok=True)


def test_substitutes_are_the_cpus():
    model = WordInContext(language="en", device="cpu").model
    lexicon = Lexicon.of_sentences(LINES, "en")
    usages = [Usage.marked("He rowed a [canoe] up the river."), Usage.marked("She paid back her [mortgage].")]
    best = []
    for device in ("cpu", GPU):
        substituter = Substituter(load_masked_model(model), model, lexicon, Compute(device=device))
        best.append(substituter.substitutes(usages).groupby("place")["substitute"].first().tolist())
    assert best[0] == best[1]


def test_batches_shrink_until_they_fit_the_card():
    _, whole = torch.cuda.mem_get_info()

    def work(batch):
        if len(batch) > 2:
            torch.empty(2 * whole, dtype=torch.uint8, device=GPU)
        return torch.ones(len(batch), device=GPU)

    done = Batcher(80).run(work, [Passage([5] * 10)] * 8)
    assert [result.sum().item() for _, result in done] == [2] * 4


@pytest.mark.parametrize("scorer", TASKS)
def test_a_model_learns_across_a_kill_and_then_runs_on_the_cpu(base, here, scorer):
    training, unseen = {"topics": examples(800, "training")}, examples(300, "unseen")
    with pytest.raises(Killed):
        Trainer(make_task(base, scorer, 6), training, {}, 0).run(Killing(here / "state.pt", "", 0))
    task = make_task(base, scorer, 6)
    Trainer(task, training, {"dev": unseen}, 0).run(Checkpoint(here / "state.pt", "", 1e9))
    where = save(task, base, scorer, here)
    for device in ("cpu", GPU):
        model = WordInContext(scorer=scorer, device=device, **where)
        assert agreement(model.p_same([(e.first, e.second) for e in unseen]), unseen)["accuracy"] > 0.9


def test_a_student_learns_from_a_teacher(base, here):
    teacher, unseen = make_task(base, "adapter", 6), examples(300, "unseen")
    Trainer(teacher, {"topics": examples(800, "training")}, {}, 0).run(Checkpoint(here / "none", "", 1e9))
    save(teacher, base, "adapter", here)
    student = make_task(base, "adapter", 15)
    student.learn_from(Teacher(here, 64, [], Compute(device=GPU)))
    text = RawText([line for topic in TOPICS for line in sentences("bank", topic, 60, seed=1)])
    before = spearmanr(student.predict(unseen), teacher.predict(unseen)).statistic
    Trainer(student, {"topics": text}, {}, 0).run(Checkpoint(here / "none", "", 1e9))
    assert 1 - spearmanr(student.predict(unseen), teacher.predict(unseen)).statistic < (1 - before) / 2


def test_a_study_in_several_jobs_gives_the_cpus_ranking(here, model):
    write("targets.txt", "bank\ntable")
    study = {"periods": write_corpora(here), "targets": "targets.txt", "score": tiny_score(model)}
    study |= {"lemmatise": {"model": "lookup"}, "shards": {"corpus": 1, "sentences": 2, "words": 2}}
    apd = []
    for device in ("cpu", GPU):
        configure(here, output=f"on-{device}", compute={"device": device}, **study)
        senseshift(here, "run", "--cores", "2")
        apd.append(Results(f"on-{device}").ranking.set_index("word")["apd"].to_dict())
    assert apd[1] == pytest.approx(apd[0], rel=0.01)
    about = [path for path in Path(f"on-{GPU}").rglob("*.json") if '"subwords"' in path.read_text()]
    assert any(json.loads(path.read_text()).get("device", "").startswith(GPU) for path in about)
