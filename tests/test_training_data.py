import json
import re

import numpy as np
import pytest
from pydantic import ValidationError

from helpers import ROOT, configure, senseshift, write, write_dwug
from senseshift import SenseshiftError
from senseshift.config import Config
from senseshift.files import UTF8
from senseshift.stages import load_training
from senseshift.training.examples import count_examples, labels_of, make_examples
from senseshift.training.neighbourhoods import neighbourhoods
from senseshift.training.settings import Data, Recipe
from senseshift.training.sources import excluded_words, read_judged
from senseshift.training.step_data import StepData
from senseshift.workflow.config_file import load_config
from senseshift.workflow.plan import Plan
from senseshift.workflow.recipes import step_tree

WSD = """<corpus><text>
<sentence><wf>El</wf><instance id="a" lemma="banco" pos="NOUN">banco</instance><wf>presta</wf></sentence>
<sentence><instance id="b" lemma="banco" pos="NOUN">Bancos</instance><wf>y</wf>
  <instance id="c" lemma="caja" pos="NOUN">cajas</instance></sentence>
<sentence><wf>Un</wf><instance id="d" lemma="banco" pos="NOUN">banco</instance><wf>de peces</wf></sentence>
</text></corpus>"""


def load(**settings):
    data = Data(**settings)
    return make_examples(read_judged(data, UTF8), data, excluded_words(data, UTF8))[0]


@pytest.mark.parametrize(
    ("example", "labels", "judgments", "expected"),
    [
        ("judgment", "bin1", (1, 2, 3, 4, 0), [0, 0, 1, 1]),
        ("judgment", "bin2", (1, 2, 3, 4, 0), [0, 1]),
        ("median", "bin2", (4, 4, 1), [1]),
        ("median", "bin2", (4, 3), []),
        ("median", "bin1", (2, 3), []),
        ("mean", "graded", (4, 4, 1, 0), [2 / 3]),
        ("median", "graded", (0, 0), []),
    ],
)
def test_labels(example, labels, judgments, expected):
    assert labels_of(judgments, Data(format="dwug", path="x", example=example, labels=labels)) == expected


def test_dwug_pairs_and_held_out_words(here):
    write_dwug(here / "set", size=4)
    assert len(load(format="dwug", path="set")) == 2 * 28
    assert len(load(format="dwug", path="set", pairs="compare")) == 2 * 16
    held = load(format="dwug", path="set", validation_words=["Bank"])
    assert {(e.word, e.label) for e in held if e.held_out} == {("bank", 0)}
    assert {e.word for e in held if not e.held_out} == {"table"}
    assert len(held) == 28 + 16
    with pytest.raises(SenseshiftError, match="leaves none"):
        load(format="dwug", path="set", validation_words=2)


def test_data_of_one_period_validates_on_all_pairs(here):
    for path in write_dwug(here / "set", size=2).glob("data/*/uses.csv"):
        write(path, path.read_text().replace("\t2\t", "\t1\t"))
    assert sum(e.held_out for e in load(format="dwug", path="set", validation_words=1)) == 6


def test_words_are_excluded_in_any_case_and_part_of_speech(here):
    write_dwug(here / "set", stable=("table", "lamp"), size=2)
    write_dwug(here / "other", changed=(), stable=("lamp",), size=2)
    write("words.txt", "BANK_nn\n")
    assert {e.word for e in load(format="dwug", path="set", exclude=["words.txt", "other"])} == {"table"}


def test_wsd_gives_all_pairs_of_a_lemma(here):
    write("dev.data.xml", WSD)
    write("dev.gold.key.txt", "\ufeffa s1\r\nb s3 s1\r\n\r\nc s4\r\nd s2\r\n")
    found = [(e.first.form, e.second.context, e.label) for e in load(format="xl-wsd", path="*.xml")]
    assert found == [
        ("banco", "Bancos y cajas", 1),
        ("banco", "Un banco de peces", 0),
        ("Bancos", "Un banco de peces", 0),
    ]
    write("dev.gold.key.txt", "a s1\n")
    with pytest.raises(SenseshiftError, match="line 3: instance b"):
        load(format="xl-wsd", path="*.xml")


def test_rusemshift_takes_the_first_mark_and_drops_the_rest(here):
    rows = [
        "word\tsent1\tsent2\tgroup\tmean\tannotator1\tannotator2",
        'мир\t"""Весь <b><i>мир,</i></b> да <b><i>мир</i></b>"""\tЗа <b><i>мир</i></b>\tCOMPARE\t2\t1\t0',
        "мир\tРади мира\tЗа <b><i>мир</i></b>\tLATER\t4\t4\t4",
        "мир\tБез метки\tЗа <b><i>мир</i></b>\tLATER\t4\t4\t4",
    ]
    write("ru.tsv", "\n".join(rows))
    example, unmarked = load(format="rusemshift", path="ru.tsv")
    assert unmarked.first.form == "мира"
    assert (example.first.context, example.first.start, example.first.form) == (
        '"Весь мир, да мир"',
        6,
        "мир",
    )
    assert example.label == 0
    for text, message in ((rows[0], "holds no judged pairs"), (f"{rows[0]}\n{rows[2][3:]}", "no word")):
        write("more.tsv", text)
        with pytest.raises(SenseshiftError, match=message):
            load(format="rusemshift", path="*.tsv")


@pytest.mark.parametrize(
    ("span", "labels", "message"),
    [
        ("4:99", "a\tb\tBank\t[4]", "line 2: the span"),
        ("4:8", "a\tx\tBank\t[4]", "no usage 'x'"),
        ("4:8", "a\tb\tBank\t[5]", "1 to 4"),
    ],
)
def test_comedi_is_checked(here, span, labels, message):
    write(
        "de/uses.tsv",
        f"identifier\tlemma\tcontext\tindices_target_token\na\tBank\tDie Bank\t{span}\nb\tBank\tBank\t0:4",
    )
    write("de/labels.tsv", f"identifier1\tidentifier2\tlemma\tjudgments\n{labels}")
    with pytest.raises(SenseshiftError, match=message):
        load(format="comedi", path="de")


def test_scores_on_another_scale_are_refused(here):
    pair = {
        "sentence1": "a",
        "start1": 0,
        "end1": 1,
        "sentence2": "a b",
        "start2": 0,
        "end2": 1,
        "score": 0.5,
    }
    write("pairs.jsonl", json.dumps(pair))
    with pytest.raises(SenseshiftError, match="1 to 4"):
        load(format="wic", path="pairs.jsonl")


@pytest.mark.parametrize(
    ("kind", "path", "examples", "words"),
    [
        ("mcl-wic", "mcl-wic/training/*.data", 8000, 3726),
        ("wic-ita", "wic-ita/ranking/train.jsonl", 3820, 279),
        ("comedi", "comedi/dev/*", 5695, 21),
        ("rusemshift", "rusemshift/train_comb.tsv", 3894, 70),
    ],
)
def test_the_public_sets_are_read_whole(data, kind, path, examples, words):
    counts = count_examples(load(format=kind, path=str(data / path)))
    assert (counts["examples"], counts["words"]) == (examples, words)


def test_neighbourhoods_encode_a_usage_once_and_keep_its_labels(here):
    examples = load(format="dwug", path=str(write_dwug(here / "set", size=10)))
    labels = {frozenset((e.first, e.second)): e.label for e in examples}
    found = list(neighbourhoods(examples, np.random.default_rng(0)))
    usages = [usage for group in found for usage in group.usages]
    assert len(usages) == len(set(usages)) == 40
    assert [len(group.pairs) for group in found] == [45] * 4
    assert all(
        labels[frozenset((g.usages[i], g.usages[j]))] == label for g in found for i, j, label in g.pairs
    )


def training(**recipes):
    data = {name: {"format": "wic", "path": name} for name in "abc"}
    return {"language": "en", "training": {"data": data, "recipes": recipes}}


def test_recipes_share_the_steps_that_they_begin_with():
    def recipe(*names, **settings):
        return {"scorer": "deepmistake", "steps": [{"data": name} for name in names], **settings}

    config = Config(
        **training(
            one=recipe("a"), two=recipe("a", "b"), three=recipe("a", "c", "b"), four=recipe("a", seed=1)
        )
    )
    nodes, last = step_tree(config.training)
    assert len(nodes) == 5
    assert nodes[last["two"]].previous == last["one"] == nodes[nodes[last["three"]].previous].previous


@pytest.mark.parametrize(
    ("step", "score", "message"),
    [
        ({"data": "x"}, {}, "names x, which is not under"),
        ({"data": ["a", "b"], "validation": "a"}, {}, "validates on a"),
        ({"data": "a"}, {"recipe": "other"}, "there is no recipe other"),
        ({"data": "a"}, {"recipe": "r", "scorer": "cond"}, "sets the `scorer`"),
    ],
)
def test_recipes_are_checked(step, score, message):
    with pytest.raises((ValidationError, SenseshiftError), match=message):
        Plan(Config(**training(r={"steps": [step]}), score=score))


@pytest.mark.parametrize("name", ["adapter", "deepmistake", "deepmistake-cpu"])
def test_the_shipped_recipes_train_on_no_test_set(name):
    training = load_config([ROOT / "recipes" / f"{name}.yaml"]).training
    paths = " ".join(path for data in training.data.values() for path in data.path)
    assert training.recipes
    assert not re.search("dwug-es/test|gold_truth|mcl-wic/test|dwug-en|dwug-de", paths)


def stored_dictionary(name, words, **keys):
    """A set with two senses for each language and word, and the files that `load_training` makes of it."""
    rows = [
        {"lang": language, "text": f"{word} {number}", "t": [[0, len(word), word, "n", number % 2, ""]]}
        for language, word in words
        for number in range(4)
    ]
    path = write(f"{name}.jsonl", "\n".join(map(json.dumps, rows)))
    data = Data(format="senses", path=str(path), **keys)
    files = {part: path.with_suffix(f".{part}") for part in ("examples", "labelled", "counts")}
    load_training.run(name=name, source=data, encoding=UTF8, **files)
    return data, files["examples"], files["labelled"]


def test_no_set_of_a_step_trains_on_a_word_that_another_holds_out(here):
    english = stored_dictionary(
        "en", [("en", "gift"), ("en", "bank")], language="en", validation_words=["gift"]
    )
    many = stored_dictionary("many", [("en", "gift"), ("sv", "gift"), ("sv", "bok")])
    sets, examples, labelled = zip(english, many, strict=True)
    (step,) = Recipe(steps=[{"data": ["en", "many"]}]).steps
    data = StepData(step, {"en": sets[0], "many": sets[1]}, examples, labelled, reads_senses=True)
    assert set(data.training["many"].words) == {("sv", "gift", "n"), ("sv", "bok", "n")}
    assert data.words == {"en": {"gift", "bank"}, "sv": {"gift", "bok"}}


def test_an_exclusion_that_fits_nothing_and_a_stray_capital_are_named(here, caplog):
    write("gold.txt", "bank 1")
    stored_dictionary("own", [("en", "bank"), ("en", "Bank")], exclude="gold.txt")
    assert "own has no word that `exclude` lists, such as 'bank 1'" in caplog.text
    assert "kept apart, such as Bank and bank" in caplog.text


def test_a_recipe_waits_for_the_one_that_teaches_it(here, model):
    write_dwug(here / "set")
    plain = {"model": str(model), "steps": [{"data": "set"}]}
    student = plain | {"steps": [{"data": "set", "teacher": "./results/models/teacher/"}]}
    data = {"set": {"format": "dwug", "path": "set"}}
    configure(here, training={"data": data, "recipes": {"student": student, "teacher": plain}})
    done = senseshift(here, "run", "--dry-run", "results/models/student")
    assert (done.stdout + done.stderr).count("rule train:") == 2


def test_a_recipe_is_not_its_own_teacher():
    recipes = {"own": {"steps": [{"data": "set", "teacher": "results/models/own"}]}}
    training = {"data": {"set": {"format": "dwug", "path": "set"}}, "recipes": recipes}
    with pytest.raises(SenseshiftError, match="recipe own would have to learn from its own result"):
        Plan(Config(language="en", training=training))
