"""The shipped weights, and what stays as it was now that they are the default."""

import json
import shutil

import pytest

from helpers import write, write_dwug
from senseshift import SenseshiftError, Usage, WordInContext
from senseshift.calibration.finding import calibration_key, find_calibration
from senseshift.calibration.reading import Calibration
from senseshift.config import Config
from senseshift.datasets.gold import read_gold
from senseshift.datasets.senses import read_labelled
from senseshift.models.card import SHIPPED_ADAPTER, read_card
from senseshift.models.finding import DEFAULT_MODEL
from senseshift.models.shipped import SHIPPED, weights_folder
from senseshift.workflow.defaults import score_settings
from senseshift.workflow.plan import Plan
from senseshift.workflow.preflight import check_scorer, preflight

pytestmark = pytest.mark.xdist_group("adapter")
SMALL_ENCODER = "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2"
LARGE_ENCODER = "FacebookAI/xlm-roberta-large"
ADJECTIVES = ["old", "new", "big", "small", "quiet", "other"]


@pytest.fixture(scope="module")
def default():
    return WordInContext()


@pytest.mark.parametrize(
    "texts",
    [
        (
            "He sat on the [bank] of the river.",
            "Reeds grew along the muddy [bank].",
            "The [bank] refused her a loan.",
        ),
        (
            "Hay que regar la [planta] del jardín.",
            "Esta [planta] florece en mayo.",
            "Vivo en la tercera [planta] del edificio.",
        ),
        # Dutch and Swedish were not trained on.
        (
            "De [bank] leent geld uit.",
            "Zij opende een rekening bij de [bank].",
            "We zaten op de [bank] tv te kijken.",
        ),
        (
            "Katten fångade en [mus] i källaren.",
            "En [mus] gnagde på osten.",
            "Klicka på ikonen med din [mus].",
        ),
    ],
)
def test_the_default_tells_senses_apart(default, texts):
    one, same, other = map(Usage.marked, texts)
    near, far = default.p_same([(one, same), (one, other)])
    assert near > 0.5 and near > far + 0.15


def test_compare_gives_an_interval_and_a_p_value_that_keep_documents_whole(default):
    river = [Usage.marked(f"He sat on the {word} [bank] of the river.") for word in ADJECTIVES]
    money = [Usage.marked(f"The {word} [bank] refused her a loan.") for word in ADJECTIVES]
    change = default.compare(river, money)
    assert 0 < change.ci_low <= change.excess <= change.ci_high and change.p_value < 0.01
    assert default.compare(river, money, documents=list("aaabbbcccddd")).p_value > 0.25
    assert default.compare(river[:3] + money[:3], river[3:] + money[3:]).p_value > 0.25


def test_the_default_is_small_and_still_shows_conds_matrix(default):
    usage = Usage.marked("the [bank]")
    assert sum(path.stat().st_size for path in SHIPPED_ADAPTER.iterdir()) < 5_000_000
    assert default.scorer.encoder.encode([usage]).size <= 1024
    assert default.matrix(usage, usage).shape == (4, 4)


@pytest.mark.parametrize(
    ("name", "language"),
    [("dwug-es/test", "es"), ("dwug-es/extra", "es"), ("dwug-en", "en"), ("dwug-de", "de")],
)
def test_it_saw_no_word_that_it_is_scored_on(data, name, language):
    card = read_card(SHIPPED_ADAPTER)
    assert card.words[language]
    assert card.seen(read_gold(data / name).words, language) == []


@pytest.mark.parametrize(
    ("settings", "scorer"),
    [
        ({}, "adapter"),
        ({"model": "xlm-roberta-base"}, "adapter"),
        ({"model": "other"}, "cond-middle"),
        ({"norm": "spectral"}, "cond-middle"),
        ({"calibration": "old.json"}, "cond-middle"),
    ],
)
def test_settings_that_name_no_scorer_keep_working(here, settings, scorer):
    curve = {"threshold": -900, "midpoint": -7, "slope": 2, "window": 256, "model": score_settings().model}
    write("old.json", json.dumps({"format_version": 1, "scorer": "cond-middle", **curve}))
    assert score_settings(**settings).scorer == scorer
    check_scorer(score_settings(**settings))


def test_another_encoder_is_refused_before_the_run():
    with pytest.raises(SenseshiftError, match="trained on FacebookAI/xlm-roberta-base"):
        check_scorer(score_settings(scorer="adapter", model="FacebookAI/roberta-base"))


def test_a_calibration_holds_for_its_weights_and_window(here):
    made = Calibration(**calibration_key(score_settings()), threshold=0.4, midpoint=0, slope=1)
    made.save(here / "own.json")
    assert find_calibration(score_settings(calibration="own.json")) == made
    write("other/adapter.safetensors", "other weights")
    for key, value in (("window", 256), ("weights", "other")):
        with pytest.raises(SenseshiftError, match=f"made for {key}"):
            find_calibration(score_settings(calibration="own.json", **{key: value}))


@pytest.mark.parametrize(
    ("keys", "weights", "model"),
    [
        ({"language": "en"}, "english-v3", "google-bert/bert-base-uncased"),
        ({"language": "en", "size": "base"}, "english-v3", "google-bert/bert-base-uncased"),
        ({"language": "EN_us"}, "english-v3", "google-bert/bert-base-uncased"),
        ({"weights": "english-v1"}, "english-v1", "google-bert/bert-base-uncased"),
        ({"language": "sv"}, "base-v4", "FacebookAI/xlm-roberta-base"),
        ({"language": "en", "weights": "v1"}, "v1", "FacebookAI/xlm-roberta-base"),
        ({"language": "en", "model": "xlm-roberta-base"}, "base-v4", "FacebookAI/xlm-roberta-base"),
        ({"language": "en", "revision": read_card(SHIPPED_ADAPTER).revision}, "base-v4", DEFAULT_MODEL),
        ({"language": "en", "size": "small"}, "small-v3", SMALL_ENCODER),
        ({"scorer": "adapter", "model": SMALL_ENCODER}, "small-v3", SMALL_ENCODER),
        ({"language": "sv", "size": "large"}, "large-v3", LARGE_ENCODER),
        ({"language": "en", "size": "large"}, "english-large-v2", "FacebookAI/roberta-large"),
        ({"language": "en", "size": "large", "model": LARGE_ENCODER}, "large-v3", LARGE_ENCODER),
        ({"scorer": "adapter", "model": LARGE_ENCODER}, "large-v3", LARGE_ENCODER),
        ({"language": "en", "calibration": "own.json"}, "v1", "FacebookAI/xlm-roberta-base"),
    ],
)
def test_the_language_chooses_the_adapter_unless_another_key_does(here, keys, weights, model):
    key = calibration_key(score_settings(weights="v1"))
    Calibration(**key, threshold=0.4, midpoint=0, slope=1).save(here / "own.json")
    score = score_settings(**keys)
    check_scorer(score)
    assert (score.weights, score.model) == (weights, model)


def test_weights_of_another_size_are_refused_and_a_users_folder_goes_before_a_name(here):
    with pytest.raises(SenseshiftError, match="not of `size: large`"):
        score_settings(weights="v1", size="large")
    shutil.copytree(SHIPPED_ADAPTER, "english-v1")
    assert score_settings(weights="english-v1").model == "FacebookAI/xlm-roberta-base"


def test_no_folder_takes_the_place_of_a_shipped_adapter_unasked(here):
    (here / "english-v3").mkdir()
    assert score_settings(language="en").model == "google-bert/bert-base-uncased"
    shutil.copytree(SHIPPED_ADAPTER, "base-v4")
    with pytest.raises(SenseshiftError, match="the folder base-v4 has the name of the shipped adapter"):
        score_settings(language="sv")


@pytest.mark.parametrize(
    ("score", "recipe", "step"),
    [({"weights": "base-2"}, {}, {}), ({}, {"weights": "base-2"}, {}), ({}, {}, {"teacher": "base-2"})],
)
def test_a_mistyped_adapter_is_answered_with_the_shipped_ones(here, score, recipe, step):
    write_dwug(here / "set")
    write(here / "own.csv", "word,sense,context\n")
    training = {
        "data": {"own": {"format": "senses", "path": "own.csv"}},
        "recipes": {"mine": {"steps": [{"data": "own", **step}], **recipe}},
    }
    with pytest.raises(
        SenseshiftError, match=r"base-2 is neither a folder nor a shipped adapter .* base-v4,"
    ):
        preflight(Plan(Config(language="de", usages="set", score=score, training=training)))


def test_an_english_adapter_for_another_language_is_warned_of(here, caplog):
    write_dwug(here / "set")
    preflight(Plan(Config(language="de", usages="set", score={"weights": "english-v2"})))
    assert "english-v2 reads only language en, and `language` is de" in caplog.text


def test_a_mistyped_clusterer_on_a_card_is_named(here):
    shutil.copytree(SHIPPED_ADAPTER, "own")
    read_card(here / "own").model_copy(update={"clusterer": "adaptiv"}).save(here / "own")
    with pytest.raises(SenseshiftError, match=r"on the model's card.*unknown clusterer 'adaptiv'"):
        Plan(Config(language="de", usages="set", score={"weights": "own"}))


def test_a_card_keeps_the_terms_of_an_earlier_set_of_the_same_name():
    card = read_card(SHIPPED_ADAPTER)
    assert card.terms["mcl-en"] == "CC BY-NC 4.0"
    later = card.model_copy(update={"steps": (*card.steps, {"data": {"mcl-en": {"terms": "CC0"}}})})
    assert later.terms["mcl-en"] == "CC BY-NC 4.0; and for another set of this name: CC0"


@pytest.mark.parametrize("weights", [name for name in SHIPPED if name != "v1"])
def test_no_adapter_saw_a_word_that_it_is_scored_on_or_a_non_commercial_set(data, weights):
    homonyms = {row.word for row in read_labelled(data / "senses/coarsewsd-20/usages.jsonl.xz", "utf-8")}
    card = read_card(weights_folder(weights))
    assert card.seen([*read_gold(data / "dwug-en").words, *homonyms], "en") == []
    assert len(card.words["en"]) > 1000
    for name in ("dwug-es/test", "dwug-es/extra"):
        assert card.seen(read_gold(data / name).words, "es") == []
    assert card.seen(read_gold(data / "dwug-de").words, "de") == []
    assert all(terms and "NC" not in terms for terms in card.terms.values())
