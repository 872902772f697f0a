"""Training on usages that are labelled with senses."""

import json
from itertools import combinations

import numpy as np
import pytest
import torch
from scipy.stats import spearmanr
from sklearn.metrics import roc_auc_score

from helpers import TOPICS, needs_int8, sentences, write
from killing import Killed, Killing
from senseshift import SenseshiftError
from senseshift.datasets.senses import read_labelled
from senseshift.encoding.settings import Compute
from senseshift.models.card import Card
from senseshift.models.finding import find_model
from senseshift.training.adapter_task import AdapterTask
from senseshift.training.alignment import Alignment
from senseshift.training.examples import Example
from senseshift.training.loop import Checkpoint, Trainer
from senseshift.training.raw_text import RawText
from senseshift.training.sense_groups import sense_groups
from senseshift.training.sense_sets import make_sense_sets, relatedness
from senseshift.training.settings import Data, Recipe, Training
from senseshift.training.teacher import Teacher
from senseshift.usage import Usage

DATA = Data(format="senses", path="x", validation_words=["heron"], pseudo_words=0)


@pytest.fixture(scope="module")
def labelled(tmp_path_factory):
    """Each word has a sense for each topic. The first two are of one entry."""
    rows = []
    for word in ("bank", "table", "heron", "clerk"):
        for topic in TOPICS:
            for text in sentences(word, topic, 12):
                start = text.index(f" a {word} ") + 3
                target = [start, start + len(word), word, "n", topic, "b" if topic == "home" else "a"]
                rows.append(json.dumps({"lang": "en", "text": text, "t": [target]}))
    return list(read_labelled(write(tmp_path_factory.mktemp("senses") / "u.jsonl", "\n".join(rows)), "utf-8"))


def make_task(base, precision, epochs=1):
    step = {"data": "topics", "learning_rate": 0.004, "epochs": epochs, "checks_per_epoch": 1}
    recipe = Recipe(model=str(base), precision=precision, steps=[step], adapter={"depth": 2, "size": 16})
    torch.manual_seed(0)
    return AdapterTask(find_model(str(base)), None, recipe.setup, recipe.steps[0], Compute())


def test_a_dictionarys_table_is_read_and_a_bad_row_is_named(tmp_path):
    header = "word,entry,sense,context\n"
    rows = read_labelled(
        write(tmp_path / "d.csv", header + "bank,1,1,the [bank]\nbank,2,1,[Banks] lend"), "utf-8"
    )
    assert [(row.sense, row.usage.form) for row in rows] == [("1 1", "bank"), ("2 1", "Banks")]
    with pytest.raises(SenseshiftError, match=r"line 2.*square brackets"):
        list(read_labelled(write(tmp_path / "d.csv", header + "bank,1,1,the bank"), "utf-8"))


def test_senses_of_one_number_in_two_entries_are_homonyms(tmp_path):
    rows = [{"lang": "en-GB", "text": "bank", "t": [[0, 4, "bank", "n", 1, entry]]} for entry in (0, 1)]
    river, money = read_labelled(write(tmp_path / "d.jsonl", "\n".join(map(json.dumps, rows))), "utf-8")
    assert (relatedness(river, money, 0.3), river.language) == (0, "en")


def test_groups_grade_their_pairs_and_leave_out_excluded_and_held_out_words(labelled):
    training, held_out = make_sense_sets(labelled, DATA, ["clerk_nn"])
    assert (training.lemmas, held_out.lemmas) == ({"bank", "table"}, {"heron"})
    for group in sense_groups(training, 64, np.random.default_rng(0)):
        labels = [label for *_, label in group.pairs]
        assert [labels.count(label) for label in (1, DATA.related, 0)] == [9, 9, 18]


def test_a_pseudo_word_is_another_words_usage_in_this_words_form(labelled):
    training, _ = make_sense_sets(labelled, DATA.model_copy(update={"pseudo_words": 1}), [])
    groups = [
        group for group in sense_groups(training, 64, np.random.default_rng(1)) if len(group.usages) > 9
    ]
    assert groups
    for group in groups:
        assert len({usage.form for usage in group.usages}) == 1
        assert all(label == (first >= 9) for first, second, label in group.pairs if second >= 9)


def test_a_word_with_a_capital_is_not_its_own_pseudo_word(labelled):
    banks = [row._replace(word=word) for row in labelled if row.word == "bank" for word in ("bank", "Bank")]
    training, _ = make_sense_sets(banks, Data(format="senses", path="x", pseudo_words=1), [])
    for seed in range(5):
        groups = sense_groups(training, 64, np.random.default_rng(seed))
        assert [len(group.usages) for group in groups] == [9, 9]


def test_an_adapter_learns_the_senses_of_a_word_that_it_never_saw(base, labelled, tmp_path):
    training, _ = make_sense_sets(labelled, DATA, [])
    unseen = [row for row in labelled if row.word == "heron"]
    pairs = [
        Example("heron", a.usage, b.usage, float(a.sense == b.sense))
        for a in unseen[::3]
        for b in unseen[1::3]
    ]
    task = make_task(base, "float32", epochs=30)
    same = np.array([pair.label for pair in pairs], bool)
    before = task.predict(pairs)
    Trainer(task, {"topics": training}, {}, 0).run(Checkpoint(tmp_path / "checkpoint", "", 1e9))
    after = task.predict(pairs)
    # Related senses are trained towards 1/3 and not 0, so the order of the pairs is what counts.
    assert roc_auc_score(same, after) > max(0.95, roc_auc_score(same, before))


@needs_int8
def test_int8_gives_the_gradients_of_float32(base, labelled):
    training, _ = make_sense_sets(labelled, DATA, [])
    gradients = []
    for precision in ("float32", "int8"):
        task = make_task(base, precision)
        task.loss(task.items("topics", training, np.random.default_rng(0))).backward()
        gradients.append(torch.cat([weight.grad.flatten() for weight in task.groups()[0]["params"]]))
    assert torch.cosine_similarity(*gradients, dim=0) > 0.98 and not torch.equal(*gradients)


@pytest.fixture(scope="module")
def teacher(base, labelled, tmp_path_factory):
    """An adapter that has learnt the topics."""
    folder = tmp_path_factory.mktemp("teacher")
    task = make_task(base, "float32", epochs=30)
    Trainer(task, {"topics": make_sense_sets(labelled, DATA, [])[0]}, {}, 0).run(
        Checkpoint(folder / "c", "", 1e9)
    )
    task.save(folder)
    Card(scorer="adapter", model=str(base), window=64).save(folder)
    return folder


@pytest.fixture(scope="module")
def text(tmp_path_factory):
    lines = [line for topic in TOPICS for line in sentences("bank", topic, 60, seed=1)]
    return RawText.from_files([write(tmp_path_factory.mktemp("text") / "t.txt", "\n\n".join(lines))], "utf-8")


def make_student(base, teacher, epochs):
    task = make_task(base, "float32", epochs)
    task.learn_from(Teacher(teacher, 64, [], Compute()))
    return task


def test_a_student_learns_its_teachers_judgments_from_text_alone(base, teacher, text, tmp_path):
    task = make_student(base, teacher, epochs=15)
    lines = [line for topic in TOPICS for line in sentences("table", topic, 6, seed=2)]
    usages = [Usage.marked(line.replace("table", "[table]")) for line in lines]
    pairs = [Example("table", first, second, 0) for first, second in combinations(usages, 2)]
    wanted = [one @ other for one, other in combinations(task.teacher.encoder.encode(usages)[:, 0], 2)]
    before = spearmanr(task.predict(pairs), wanted).statistic
    Trainer(task, {"topics": text}, {}, 0).run(Checkpoint(tmp_path / "c", "", 1e9))
    assert 1 - spearmanr(task.predict(pairs), wanted).statistic < (1 - before) / 2
    task.teacher.encoder.curve = (0.36, 10.0)
    assert task.finish({})["calibration"] == {"midpoint": 0.36, "slope": 10.0, "source": "teacher"}


def test_a_teacher_that_differs_only_in_its_axes_asks_for_no_change():
    torch.manual_seed(0)
    alignment, other_axes = Alignment(16), torch.linalg.qr(torch.randn(16, 16)).Q
    seen, unseen = torch.randn(2, 100, 16)
    alignment(seen @ other_axes, seen)
    assert torch.allclose(alignment(unseen @ other_axes, torch.randn(100, 16)), unseen, atol=1e-4)


def test_the_alignment_still_follows_a_student_that_turns_late():
    torch.manual_seed(0)
    alignment, seen = Alignment(16), torch.randn(100, 16)
    for axes in torch.linalg.qr(torch.randn(2, 16, 16)).Q:
        for _ in range(400):
            turned = alignment(seen, seen @ axes)
        assert torch.allclose(turned, seen @ axes, atol=0.02)


def test_a_resumed_student_ends_as_an_unbroken_one(base, teacher, text, tmp_path):
    def train(checkpoint):
        task = make_student(base, teacher, epochs=2)
        Trainer(task, {"topics": text}, {}, 0).run(checkpoint)
        return task.head.projection

    with pytest.raises(Killed):
        train(Killing(tmp_path / "c.pt", "", 0))
    assert train(Checkpoint(tmp_path / "c.pt", "", 1e9)).equal(train(Checkpoint(tmp_path / "none", "", 1e9)))


def test_no_form_of_an_excluded_word_is_taught(teacher):
    guide = Teacher(teacher, 64, ["plane_nn", "Abgründ"], Compute())
    words = guide.words_near([Usage("Planes of an Abgrunds flew 世界和平 past", 0, 6)])
    assert [word.form for word in words] == ["flew", "世界", "和平", "past"]
    guide = Teacher(teacher, 64, ["Fuß", "e-mail", "climate change", "计算机"], Compute())
    words = guide.words_near([Usage("Füße FUSS e-mails climate changes 用计算机 past", 0, 4)])
    assert [word.form for word in words] == ["past"]


def test_text_needs_a_teacher():
    data = {"novels": {"format": "text", "path": "x"}}
    with pytest.raises(ValueError, match="novels has no labels"):
        Training(data=data, recipes={"mine": {"steps": [{"data": "novels"}]}})
