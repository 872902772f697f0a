"""What carries a change, and whether it stands out from the corpus's drift."""

import numpy as np
import pandas as pd
import pytest

from senseshift import Usage
from senseshift.change.drift import drift_p_values
from senseshift.change.kinds import carrier_rows, carrier_table, jsd_at_shift, with_kinds
from senseshift.change.novelty import novelty

CONTENT = {"health", "took", "needs", *(f"word{number}" for number in range(99))}


def kind_of(newcomers, *, scorer_sees=True, q_value=0.001, language="en", is_slight=False, jsd=0.5):
    """The later half of the later period has the new texts, which the scorer may take for another sense."""
    texts = [f"They word{n % 30} the [care] word{n % 29}." for n in range(60)]
    texts += [newcomers[n % len(newcomers)].format(n) for n in range(20)]
    usages = pd.DataFrame(
        [(u.form, u.context, u.start, u.end) for u in map(Usage.marked, texts)],
        columns=["form", "text", "text_start", "text_end"],
    ).assign(period=["old"] * 40 + ["new"] * 40, unit=range(80), pos="")
    is_new = (np.arange(80) >= 60) & scorer_sees
    distances = np.where(is_new[:, None] == is_new, 0.2, 0.8)
    rows = carrier_rows("care", distances, usages, [("old", "new", ["old"], ["new"])], CONTENT, language)
    tested = pd.DataFrame(
        [{"word": "care", "earlier": "old", "later": "new", "q_value": q_value, "frequency": 80}]
    )
    return with_kinds(tested.assign(is_slight=is_slight, jsd=jsd), carrier_table(list(rows))).iloc[0]


@pytest.mark.parametrize(
    ("newcomers", "kind", "evidence"),
    [
        (["We word{} health [care] now.", "Health [care], word{}."], "phrase", "health care"),
        (["It word{0} in [care] of word{0}."], "phrase", "in care of"),
        (["Word{0} (see the {0}th [care])."], "phrase", None),
        (["She word{} the World [Care] today."], "name", None),
        (["She met word{0} [Care] word{0}."], "name", "Care"),
        (["They word{0} the [cares] word{0}."], "grammar", "cares"),
    ],
)
def test_a_phrase_a_name_or_a_form_that_carries_the_change_is_named(newcomers, kind, evidence):
    row = kind_of(newcomers)
    assert (row["kind"], row["evidence_earlier"], row["evidence_later"]) == (kind, 0, 0.5)
    assert evidence in (None, row["evidence"])
    assert row["excess_without"] == pytest.approx(0)


def test_a_new_sense_in_many_contexts_is_a_sense_also_with_a_favourite_phrase():
    assert kind_of(["It word{0} a [care] word{0}."])["kind"] == "sense"
    row = kind_of(["It word{0} a [care] word{0}.", "Word{0} [care] word{0}.", "Word{} health [care]."])
    assert row["kind"] == "sense"


def test_a_capital_at_the_start_of_a_sentence_or_on_a_german_noun_is_no_name():
    assert kind_of(["Done. [Care] word{}."])["kind"] == "sense"
    assert kind_of(["Sie word{0} die [Care] word{0}."], language="de")["kind"] == "sense"


def test_without_a_significant_change_only_a_phrase_gets_a_label():
    assert kind_of(["It word{0} a [cares] word{0}."], scorer_sees=False, q_value=0.6)["kind"] == "none"
    assert kind_of(["Word{} health [care]."], scorer_sees=False, q_value=0.6)["kind"] == "phrase"


def test_where_every_word_drifts_only_those_that_changed_more_stand_out():
    random = np.random.default_rng(0)
    frequency = np.exp(random.uniform(4, 9, 400))
    drift = 0.004 * np.log(frequency) * random.chisquare(8, 400) / 8
    changed = np.arange(400) < 20
    words = pd.DataFrame(
        {"excess": drift + 0.08 * changed, "novelty": drift, "noise": 0.02, "frequency": frequency}
    )
    passed = drift_p_values(words) < 0.05
    assert passed[changed].all() and passed[~changed].mean() < 0.1
    assert np.isnan(drift_p_values(words[:20])).all()


@pytest.mark.parametrize(("is_slight", "kind"), [(False, "sense"), (True, "none")])
def test_a_slight_change_is_none_of_sense_however_significant(is_slight, kind):
    assert kind_of(["They word{0} the [care] word{0}."], is_slight=is_slight)["kind"] == kind


def test_a_word_whose_senses_held_still_has_no_change_of_sense():
    varied = ["They word{0} the [care] word{0}."]
    kinds = [kind_of(varied, jsd=jsd)["kind"] for jsd in (0, 0.15, 0.3, np.nan)]
    assert kinds == ["none", "none", "sense", "sense"]
    with_a_favourite = [*varied, "Word{} health [care]."]
    assert kind_of(with_a_favourite)["kind"] == "sense"
    row = kind_of(with_a_favourite, jsd=0)
    assert (row["kind"], row["evidence"]) == ("phrase", "health care")


def test_a_trends_senses_are_compared_across_its_largest_shift():
    senses = {"replaced": [0, 0, 1], "steady": [0, -1, 0], "unclustered": [-1, -1, -1]}
    usages = pd.DataFrame(
        [(word, *cells) for word, own in senses.items() for cells in zip("abc", own, strict=True)],
        columns=["word", "period", "sense"],
    )
    trends = pd.DataFrame({"word": list(senses), "rest": [["a", "b"]] * 3, "stretch": [["c"]] * 3})
    expected = {"replaced": 1, "steady": 0, "unclustered": np.nan}
    assert jsd_at_shift(trends, usages) == pytest.approx(expected, nan_ok=True)


def novelty_of(earlier, later, documents=None):
    """From each usage's sense."""
    senses = np.array(earlier + later)
    is_later = np.arange(len(senses)) >= len(earlier)
    distances = np.where(senses[:, None] == senses, 0.2, 0.8)
    return novelty(distances, ~is_later, is_later, np.array(documents or range(len(senses))))


def test_novelty_sees_a_sense_that_one_side_lacks_and_not_a_shift_of_shares():
    assert novelty_of([0] * 30, [0] * 15 + [1] * 15) == pytest.approx(0.6)
    assert novelty_of([0] * 15 + [1] * 15, [0] * 30) == pytest.approx(0.6)
    assert novelty_of([0] * 24 + [1] * 6, [0] * 6 + [1] * 24) == pytest.approx(0)


def test_the_usages_of_one_document_do_not_vouch_for_each_other():
    assert novelty_of([0] * 30, [0] * 15 + [1] * 15, [*range(45), *[45] * 15]) == pytest.approx(0)
    assert np.isnan(novelty_of([0] * 5, [1] * 5, [0] * 5 + [1] * 5))


def test_a_new_sense_stands_out_among_words_whose_shares_moved_as_much():
    random = np.random.default_rng(0)
    is_new = np.arange(200) < 10
    words = pd.DataFrame(
        {
            "excess": random.uniform(0.03, 0.15, 200),
            "novelty": random.uniform(0, 0.1, 200) + 0.3 * is_new,
            "noise": 0.02,
            "frequency": random.uniform(100, 1000, 200),
        }
    )
    passed = drift_p_values(words) < 0.05
    assert passed[is_new].all() and passed[~is_new].mean() < 0.07
