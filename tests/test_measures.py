from itertools import permutations

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.spatial.distance import cosine

from senseshift import Comparison, Measure
from senseshift.change.measures.table import MEASURES, measure_word


def comparison(between, **more):
    earlier, later = np.shape(between)
    distances = np.full((earlier + later, earlier + later), np.nan)
    distances[:earlier, earlier:], distances[earlier:, :earlier] = between, np.transpose(between)
    rows = np.arange(earlier + later)
    return Comparison(distances, rows[:earlier], rows[earlier:], rows // 2, **more)


def test_missing_scores_are_not_zero():
    values = measure_word(MEASURES, comparison([[0.2, np.nan, np.nan], [0.4, 0.9, np.nan]]), "all")
    assert values["apd"] == pytest.approx(0.5)
    assert values["amd"] == pytest.approx((0.3 + 0.55) / 2)
    assert values["samd"] == pytest.approx((0.2 + 0.9) / 2)


def test_contrast_counts_the_scored_pairs_that_are_more_likely_two_senses_than_one():
    word = comparison([[0.1, 0.5, np.nan], [0.51, 0.9, 0.3]], senses=np.array([0, 0, 1, 1, 1]))
    assert MEASURES["contrast"].value(word) == pytest.approx((2 / 5 + 2 * 1) / 3)


def test_contrast_ranks_a_new_sense_above_one_varied_sense_where_blend_does_not():
    varied = comparison(np.full((20, 20), 0.45), senses=np.zeros(40, int))
    is_new = np.arange(20) < 2
    gained = comparison(np.tile(np.where(is_new, 0.9, 0.1), (20, 1)), senses=np.r_[np.zeros(20, int), is_new])
    assert MEASURES["blend"].value(gained) < MEASURES["blend"].value(varied)
    assert MEASURES["contrast"].value(gained) > MEASURES["contrast"].value(varied) == 0


def test_a_measure_is_empty_where_it_lacks_its_pairs_senses_or_vectors():
    values = measure_word(MEASURES, comparison([[0.2, 0.3], [0.4, 0.9]]), "zipped")
    assert [name for name, value in values.items() if np.isfinite(value)] == ["apd"]


@given(st.integers(1, 4), st.integers(0, 2), st.integers(0, 99))
def test_samd_is_the_best_of_all_matchings(fewer, more, seed):
    between = np.random.default_rng(seed).random((fewer, fewer + more))
    best = min(
        between[range(fewer), partners].mean() for partners in permutations(range(fewer + more), fewer)
    )
    assert MEASURES["samd"].value(comparison(between)) == pytest.approx(best)
    assert MEASURES["samd"].value(comparison(between.T)) == pytest.approx(best)


def test_prt_is_the_cosine_distance_of_the_means_without_usages_that_have_no_vector():
    vectors = np.random.default_rng(0).normal(size=(7, 2, 5))
    vectors[0] = np.nan
    expected = cosine(vectors[1:3].mean(axis=(0, 1)), vectors[3:].mean(axis=(0, 1)))
    assert MEASURES["prt"].value(comparison(np.zeros((3, 4)), vectors=vectors)) == pytest.approx(expected)


@pytest.mark.parametrize("name", ["apd", "jsd", "blend", "prt", "contrast"])
def test_quick_resampling_equals_measuring_each_sample(name):
    random = np.random.default_rng(0)
    word = comparison(
        random.random((6, 8)), senses=random.integers(0, 3, 14), vectors=random.normal(size=(14, 1, 4))
    )
    times = random.integers(1, 4, (5, 7))
    drawn = times * word.units.is_earlier, times * (1 - word.units.is_earlier)
    assert MEASURES[name].resampled(word, *drawn) == pytest.approx(
        Measure.resampled(MEASURES[name], word, *drawn)
    )
