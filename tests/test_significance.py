from dataclasses import replace
from itertools import product
from types import SimpleNamespace

import numpy as np
import pandas as pd
import pytest
from scipy.stats import false_discovery_control

from helpers import sentences
from senseshift import Comparison
from senseshift.change.bootstrap import bootstrap_interval
from senseshift.change.diagnostics import (
    cannot_be_significant,
    frequency_percentiles,
    with_signs,
    word_warnings,
)
from senseshift.change.limits import rounded
from senseshift.change.measures.table import MEASURES
from senseshift.change.resampling import PermutationTest, Units
from senseshift.change.significance import permutation_tests, with_q_values
from senseshift.corpus.units import with_units


def word(seed, *, shift=0.0, documents=20, each=2, by_document=True):
    """Usages on a line. Those of one document lie close, and the later period's are shifted."""
    random = np.random.default_rng(seed)
    unit = np.repeat(np.arange(2 * documents), each)
    later = unit >= documents
    place = random.normal(size=2 * documents)[unit] + 0.1 * random.normal(size=len(unit)) + shift * later
    distances = np.abs(place[:, None] - place)
    np.fill_diagonal(distances, np.nan)
    return Comparison(
        distances,
        np.flatnonzero(~later),
        np.flatnonzero(later),
        unit if by_document else np.arange(len(unit)),
    )


def p_value(compared, limit=999):
    test = PermutationTest(np.random.default_rng(0))
    test.run(compared.units, limit)
    return test.p_value


def test_excess_leaves_out_pairs_from_one_document():
    distances = np.full((5, 5), 0.8)
    distances[:3, :3], distances[3:, 3:], distances[:2, :2] = 0.2, 0.4, 0.0
    units = Units(distances, np.arange(3), np.arange(3, 5), np.array([0, 0, 1, 0, 1]))
    assert units.excess == pytest.approx(0.8 - (0.2 + 0.4) / 2)
    assert units.least_p == pytest.approx(2 / 6)


def test_no_change_is_found_at_the_nominal_rate_only_if_documents_stay_whole():
    whole, apart = (
        np.mean([p_value(word(seed, documents=8, each=5, by_document=flag)) < 0.05 for seed in range(300)])
        for flag in (True, False)
    )
    assert 0.02 < whole < 0.08
    assert apart > 0.3


def test_a_lone_finding_gets_enough_permutations_and_dull_words_few():
    words = {f"w{seed}": word(seed, shift=5 * (seed == 0)) for seed in range(300)}

    def read(wanted):
        names = words if wanted is None else wanted
        return [SimpleNamespace(key=(n, "a", "b"), units=words[n].units) for n in names]

    table = permutation_tests(read, most=10**7, seed=0).set_index("word")
    assert list(table.index[table["q_value"] < 0.05]) == ["w0"]
    assert table.loc["w0", "p_value"] == 1 / (table.loc["w0", "permutations"] + 1)
    assert table["permutations"].median() < 100


def test_few_documents_cannot_be_significant():
    assert p_value(word(0, shift=9, documents=2, each=20)) > 0.2
    least = pd.Series([1e-9, 1e-9, 1 / 3, 0.04, np.nan])
    assert cannot_be_significant(least).tolist() == [False, False, True, True, True]


def test_intervals_cover_the_true_apd():
    truth = 2 * np.sqrt(1.01 / np.pi)  # the mean distance between two independent normal values
    intervals = [
        bootstrap_interval(MEASURES["apd"], word(seed), np.random.default_rng(0), samples=300)
        for seed in range(200)
    ]
    assert 0.88 < np.mean([low < truth < high for low, high in intervals]) < 0.99


def test_each_measure_has_its_own_interval():
    senses = np.repeat([0, 1, 0, 1], [30, 10, 10, 30])
    vectors = np.random.default_rng(0).normal(size=(80, 1, 3)) + np.repeat([[[4, 0, 0]], [[0, 4, 0]]], 40, 0)
    shifted = replace(word(0, shift=2), senses=senses, vectors=vectors)
    for measure in MEASURES.values():
        low, high = bootstrap_interval(measure, shifted, np.random.default_rng(0), samples=1000)
        assert low < measure.value(shifted) < high
        assert (low + high) / 2 == pytest.approx(measure.value(shifted), rel=0.15)


def side(period, form="bank", documents=10, size=30, damage=lambda text: text):
    texts = [damage(text).replace("bank", form) for text in sentences("bank", "river", size, period)]
    table = pd.DataFrame({"text": texts, "period": period, "document": np.arange(size) % documents})
    starts = table["text"].str.find(form)
    return with_signs(table.assign(text_start=starts, text_end=starts + len(form)), None)


@pytest.mark.parametrize(
    ("later", "rates", "expected"),
    [
        ({}, (1, 2), []),
        ({}, (1, 9), ["frequency_shift"]),
        ({"size": 10}, None, ["few_usages"]),
        ({"documents": 2}, None, ["few_documents"]),
        ({"form": "Bank"}, None, ["capitalisation_shift"]),
        ({"form": "banked"}, None, ["form_shift"]),
        ({"damage": lambda text: text.replace("near", "ne4r")}, None, ["quality_shift"]),
    ],
)
def test_warnings(later, rates, expected):
    assert word_warnings(side("a"), side("b", **later), rates, dict.fromkeys("ab", "documents")) == expected


@pytest.mark.parametrize("capitals", [0, 11, 27, 40, 70])
def test_a_shift_of_exactly_30_points_is_warned_of_wherever_it_starts(capitals):
    plain = side("a", size=100)
    earlier, later, less = (plain.assign(capital=plain.index < capitals + more) for more in (0, 30, 29))
    assert word_warnings(earlier, later, None, {"a": "documents"}) == ["capitalisation_shift"]
    assert word_warnings(earlier, less, None, {"a": "documents"}) == []


def test_exactly_half_of_the_usages_in_other_forms_is_warned_of():
    plain = side("a", size=20)
    for first, second in product(range(11), repeat=2):
        earlier = plain.assign(form=np.repeat(["bank", "banks", "banked"], [10 + first, 10 - first, 0]))
        later = plain.assign(
            form=np.repeat(["bank", "banks", "banked", "banking"], [first, 10 - first, second, 10 - second])
        )
        assert word_warnings(earlier, later, None, {"a": "documents"}) == ["form_shift"]


def test_percentiles_are_among_words_of_like_frequency():
    frequency = pd.Series(np.arange(400.0))
    change = (frequency // 200).mask(frequency == 50, 0.5)
    percentiles = frequency_percentiles(change, frequency)
    assert (percentiles[50], percentiles[350]) == (99.5, 50)


def test_a_usage_without_a_document_is_a_unit_of_its_own():
    usages = pd.DataFrame(
        {"word": "w", "period": "a", "document": ["x", "", "x", ""], "identifier": list("1234")}
    )
    units = with_units(usages.assign(position=0), {"a": 10})["unit"]
    assert (units[0], units.nunique()) == (units[2], 3)


def test_q_values_are_benjamini_and_hochbergs_over_the_tests_that_there_are():
    p_values = np.random.default_rng(0).random(50).round(2) ** 3
    table = with_q_values(pd.DataFrame({"p_value": [np.nan, *p_values]}))
    expected = map(rounded, false_discovery_control(p_values))
    np.testing.assert_array_equal(table["q_value"], [np.nan, *expected])
