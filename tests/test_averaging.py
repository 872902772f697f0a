"""`senseshift average`."""

import shutil
from dataclasses import replace
from pathlib import Path

import pytest
import torch

from helpers import write
from senseshift import Usage, WordInContext
from senseshift.cli import main
from senseshift.models.adapter import Weights
from senseshift.models.card import Card, read_card
from senseshift.models.shipped import shipped_folder
from senseshift.training.card_text import card_text

pytestmark = pytest.mark.xdist_group("adapter")

MEMBERS = ("english-v1", "english-v2")  # the second was trained from the first


def average(*adapters):
    return main(["average", *adapters, "--output", "mean"])


def test_every_weight_is_the_mean_of_the_members(here):
    assert average(*MEMBERS) == 0
    mean, one, other = map(Weights.load, [Path("mean"), *map(shipped_folder, MEMBERS)])

    def values(weights):
        factors = [factor for name in sorted(weights.updates) for factor in weights.updates[name]]
        return torch.cat([part.flatten() for part in (*factors, *weights.head.parameters(), weights.curve)])

    assert values(mean).allclose((values(one) + values(other)) / 2, rtol=1e-3, atol=1e-6)
    assert not values(mean).allclose(values(one), rtol=1e-3, atol=1e-6)


def test_whoever_may_read_the_card_may_read_the_weights(here):
    average(*MEMBERS)
    assert Path("mean/adapter.safetensors").stat().st_mode == Path("mean/card.json").stat().st_mode


def test_the_card_has_each_step_once_and_all_terms_and_words_but_no_members_boundary(here):
    average(*MEMBERS)
    card, (one, other) = read_card(Path("mean")), [read_card(shipped_folder(name)) for name in MEMBERS]
    assert [(member["name"], member["steps"]) for member in card.recipe["average_of"]] == [
        ("english-v1", [1]),
        ("english-v2", [1, 2]),
    ]
    assert card.terms == one.terms | other.terms
    assert set(card.words["en"]) == {*one.words["en"], *other.words["en"]}
    assert card.words["de"] == sorted(other.words["de"])
    assert (card.boundary, card.clusterer, card.measure, card.precision) == (None, None, None, None)
    assert "## Step 2" in card_text("mean", card)


def test_the_average_scores_like_any_adapter(here):
    average(*MEMBERS)
    river = Usage.marked("We sat on the [bank] of the river.")
    shore = Usage.marked("Reeds grew along the muddy [bank] of the stream.")
    money = Usage.marked("The [bank] refused her a loan.")
    same, different = WordInContext(weights="mean").p_same([(river, shore), (river, money)])
    assert same > 0.5 > different


@pytest.mark.parametrize(
    ("adapters", "message"),
    [
        (["english-v1"], "at least two"),
        (["english-v1", "base-v2"], "different encoders"),
        (["v1", "base-v2"], "differ under `adapter`"),
        (["english-v1", "other-seed"], "no common origin"),
        (["english-v1", "cross"], "not an adapter"),
        (["english-v1", "mistyped"], "mistyped is neither a folder nor a shipped adapter (english-v3, "),
        (["english-v1", "english-v1"], "named twice"),
    ],
)
def test_adapters_whose_mean_would_be_meaningless_are_refused(here, capsys, adapters, message):
    weights = Weights.load(shipped_folder("english-v1"))
    # The same function, in factors that another seed might have led to.
    rolled = {name: (down.roll(1, 0), up.roll(1, 1)) for name, (down, up) in weights.updates.items()}
    shutil.copytree(shipped_folder("english-v1"), "other-seed")
    replace(weights, updates=rolled).save(Path("other-seed"))
    Path("cross").mkdir()
    Card(scorer="deepmistake", model="any", window=64).save(Path("cross"))
    assert average(*adapters) == 2
    assert message in capsys.readouterr().err
    assert not Path("mean").exists()


def test_a_folder_is_never_replaced(here, capsys):
    notes = write(here / "mean" / "notes.txt", "mine")
    assert average(*MEMBERS) == 2
    assert "exists already" in capsys.readouterr().err
    assert notes.read_text() == "mine"


def test_the_mean_never_takes_the_name_of_a_shipped_adapter(here, capsys):
    assert main(["average", *MEMBERS, "--output", "english-v3/"]) == 2
    assert "is the name of a shipped adapter" in capsys.readouterr().err
    assert not Path("english-v3").exists()
