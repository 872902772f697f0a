"""Trends, dates and shares, on words whose true history is known."""

import numpy as np
import pandas as pd
import pytest

from senseshift.change.arrivals import arrival, departure
from senseshift.change.series import Series, sense_points
from senseshift.change.shares import Shares
from senseshift.change.timeline import Timeline, whole_movement, with_movement
from senseshift.change.trend_ranking import ranked_trends
from senseshift.change.trends import Axis, Course, trend_table
from senseshift.stages.history import _share_in_formulas


def axis(periods, is_time=True):
    return Axis(periods=[f"p{place}" for place in range(periods)], is_time=is_time, least=5)


def usages(shares, seed=0, size=40):
    """Sense 1 has these shares, and a document tends to keep to one sense. None is a period of two usages."""
    random, rows = np.random.default_rng(seed), []
    for place, share in enumerate(shares):
        own, unit = [], 0
        while len(own) < size:
            leaning = share if share in (0, 1, None) else random.beta(2 * share, 2 - 2 * share)
            own += [
                (f"p{place}", unit, int(random.random() < (leaning or 0)))
                for _ in range(random.geometric(0.45))
            ]
            unit += 1
        rows += own[: 2 if share is None else size]
    return pd.DataFrame(rows, columns=["period", "unit", "sense"]).assign(drawn=False, dropped=False)


def course(table, word="w", drawn=None):
    senses = table["sense"].to_numpy()
    noise = np.random.default_rng(0).normal(0, 0.05, (len(senses), len(senses)))
    distances = np.where(senses[:, None] == senses, 0.25, 0.75) + noise + noise.T
    np.fill_diagonal(distances, np.nan)
    return Course(word, distances, table["period"].to_numpy(), table["unit"].to_numpy(), senses, drawn)


def trends(courses, periods):
    return trend_table(
        lambda words: [c for c in courses if words is None or c.word in words], periods, most=2000, seed=0
    )


@pytest.mark.parametrize(
    ("shares", "shape", "dates"),
    [
        ([0, 0, 0, 0.7, 0.7, 0.7], "abrupt", {"p3"}),
        ([0.8, 0, 0, 0, 0, 0], "abrupt", {"p1"}),
        ([0, 0.1, 0.25, 0.4, 0.6, 0.75, 0.9, 1], "gradual", {"p3", "p4", "p5"}),
        ([0, 0, 0.8, 0.8, 0, 0], "temporary", {"p2", "p4"}),
        ([0, 0, None, 0.7, None, 0.7], "abrupt", {"p3"}),
        ([0, 0.7], "changed", {"p1"}),
        ([0] * 21 + [0.7] * 9, "abrupt", {"p21"}),
    ],
)
def test_a_change_is_found_dated_and_given_its_shape(shares, shape, dates):
    periods = axis(len(shares))
    row = trends([course(usages(shares))], periods).iloc[0]
    assert (row["shape"], row["p_value"] < 0.01) == (shape, True)
    assert row["change_period"] in dates
    places = [periods.periods.index(row[f"change_{name}"]) for name in ("earliest", "period", "latest")]
    assert places == sorted(places)


def test_documents_that_keep_to_one_sense_make_no_false_trends():
    table = trends([course(usages([0.3] * 6, seed, 25), f"w{seed}") for seed in range(100)], axis(6))
    assert (table["p_value"] < 0.05).sum() <= 9
    assert not (table["q_value"] < 0.05).any()


def test_the_odd_group_is_named_wherever_it_stands():
    row = trends([course(usages([0, 0.8, 0, 0]))], axis(4, is_time=False)).iloc[0]
    assert (row["shape"], row["change_period"], row["p_value"] < 0.01) == ("differs", "p1", True)


def test_the_change_is_the_excess_without_pairs_inside_a_document():
    table = usages([0.1, 0.8])
    places, senses = (table["period"] == "p1").to_numpy(int), table["sense"].to_numpy()
    series = Series(sense_points(senses), places, table["unit"].to_numpy(), ordered=True)
    documents = table.groupby(["period", "unit"]).ngroup().to_numpy()
    differ, apart = senses[:, None] != senses, documents[:, None] != documents
    earlier, between, later = (differ[apart & (places[:, None] + places == side)].mean() for side in range(3))
    assert series.excess(series.totals)[0][0] == pytest.approx(between - (earlier + later) / 2)


def test_lines_that_a_user_sorted_by_date_are_no_evidence():
    table = usages([0.3, 0.3])
    drawn = (table.groupby("period").cumcount() < 25).to_numpy()
    table.loc[drawn, "sense"] = (table["period"] == "p1").astype(int)
    assert trends([course(table, drawn=np.zeros(80, bool))], axis(2))["p_value"][0] < 0.01
    assert trends([course(table, drawn=drawn)], axis(2))["p_value"][0] > 0.05
    assert Timeline(table.assign(drawn=drawn), 2, axis(2)).overall()["p_value"].min() > 0.05


def test_the_intervals_of_shares_cover_the_truth():
    covered = []
    for seed in range(150):
        table = usages([0.1, 0.3, 0.5], seed)
        places = table["period"].str[1].astype(int)
        low, high = Shares.of(table["sense"], places, table["unit"], sense_count=2, periods=3).interval()
        covered += list((low[:, 1] <= [0.1, 0.3, 0.5]) & (high[:, 1] >= [0.1, 0.3, 0.5]))
    assert 0.92 < np.mean(covered) < 0.98


def timeline(counts, units=range(30), is_time=True):
    rows = [
        (f"p{at}", unit, int(n < count)) for at, count in enumerate(counts) for n, unit in enumerate(units)
    ]
    periods = axis(len(counts), is_time)
    history = Timeline(
        pd.DataFrame(rows, columns=["period", "unit", "sense"]).assign(drawn=False, dropped=False), 2, periods
    )
    steps = with_movement(pd.DataFrame(history.rows(np.full(len(counts), 60.0))).assign(word="w"), periods)
    senses = with_movement(pd.DataFrame(history.overall()).assign(word="w", sense=[0, 1]), periods)
    return steps[steps["sense"] == 1], whole_movement(senses, steps, periods).tolist()


def test_a_sense_rose_only_when_a_test_says_so():
    steps, whole = timeline([2, 26])
    assert (steps["movement"].tolist(), whole) == (["", "rose"], ["fell", "rose"])
    assert steps["per_million"].tolist() == [4, 52]
    assert timeline([1, 3])[1] == ["", ""]
    assert timeline([2, 26, 3])[1] == ["fell_and_rose", "rose_and_fell"]
    slowly = timeline([3, 7, 11, 15, 19, 23])
    assert (set(slowly[0]["movement"]), slowly[1]) == ({""}, ["fell", "rose"])


def test_a_slow_rise_and_a_sharp_fall_are_named_in_their_order():
    steps, whole = timeline([1, 1, 1, 7, 13, 19, 25, 27, 11])
    assert (steps["movement"].tolist(), whole[1]) == ([""] * 8 + ["fell"], "rose_and_fell")


def test_a_setback_on_the_way_to_a_new_height_is_a_rise():
    assert timeline([5, 40, 10, 95], range(100))[1] == ["fell", "rose"]
    assert timeline([5, 90, 5, 30], range(100))[1] == ["fell_and_rose", "rose_and_fell"]


def test_a_test_that_points_against_the_plain_shares_shows_no_movement():
    # The first group's two documents count for little in the test, which so finds the last group higher.
    rows = [("p0", n // 20, 1) for n in range(40)] + [("p1", n, 0) for n in range(40)]
    rows += [("p2", n, int(n < 18)) for n in range(40)]
    table = pd.DataFrame(rows, columns=["period", "unit", "sense"]).assign(drawn=False, dropped=False)
    last = pd.DataFrame(Timeline(table, 2, axis(3, is_time=False)).rows(np.ones(3))).iloc[-1]
    assert (last["share"], last["difference"], last["p_value"]) == pytest.approx((0.45, -0.05, 1))


def test_dropped_lines_do_not_fill_a_gap():
    table = usages([0, 1, 0])
    dropped = table.index.isin(range(43, 80))
    table = table.assign(dropped=dropped, sense=table["sense"].mask(dropped, -1))
    rows = Timeline(table, 2, axis(3)).rows(np.ones(3))
    assert np.isnan(rows["share"]).tolist() == [False, True, False] * 2
    assert rows["p_value"][2] == 1


def test_dropped_lines_leave_no_trace_in_a_trend():
    table = usages([0.2, 0.5, 0.9]).replace({"period": {"p1": ""}})
    whole, kept = course(table), np.flatnonzero(table["period"] != "")
    without = Course(
        "w", whole.distances[np.ix_(kept, kept)], whole.periods[kept], whole.units[kept], whole.senses[kept]
    )
    one, other = (
        trend_table(lambda _, own=own: [own], axis(3), most=100, seed=0) for own in (whole, without)
    )
    pd.testing.assert_frame_equal(one, other, check_exact=True)


def shift_of(shares, is_time=True):
    table = usages(shares)
    senses = table["sense"].to_numpy()
    distances = np.where(senses[:, None] == senses, 0.1, 0.9)
    course = Course("w", distances, table["period"].to_numpy(), table["unit"].to_numpy(), senses)
    return trend_table(lambda _: [course], axis(len(shares), is_time), most=100, seed=0).iloc[0]


def test_a_shift_after_a_gap_may_have_come_in_the_gap():
    shift = shift_of([0, 0, None, None, 0.9, 0.9])
    assert shift[["change_earliest", "change_period", "change_latest"]].tolist() == ["p2", "p4", "p4"]


@pytest.mark.parametrize("shares", [[0, 0.9], [0.9, 0]])
def test_of_two_groups_the_second_is_the_one_that_differs(shares):
    assert shift_of(shares, is_time=False)["stretch"] == ["p1"]


def test_usages_in_formulas_have_their_share_of_a_words_count():
    sample = pd.DataFrame({"word": "meeting", "period": ["p0", "p1"] * 20, "sense": [-1] * 10 + [0] * 30})
    formulas = [
        [word, "p0", "apparatus", "[0th meeting]", 80, "[13th meeting]"] for word in ("meeting", "rare")
    ]
    assert _share_in_formulas(formulas, sample, axis(3)).loc["meeting"].tolist() == [0.8, 0, 0]


def test_two_documents_a_period_prove_nothing():
    assert timeline([0, 30], units=[0] * 15 + [1] * 15)[1] == ["", ""]


def test_groups_are_higher_or_lower_and_never_rise():
    steps, whole = timeline([3, 27, 3], is_time=False)
    assert (steps["movement"].tolist(), whole) == (["lower", "higher", "lower"], ["differs", "differs"])


def test_a_sparse_period_is_a_gap():
    rows = Timeline(usages([0, None, 0.9]), 2, axis(3)).rows(np.ones(3))
    assert np.isnan(rows["share"]).tolist() == [False, True, False] * 2
    assert rows["p_value"][2] < 0.001  # against the period before the gap


@pytest.mark.parametrize(
    ("counts", "first", "gone"),
    [
        ([0, 0, 1, 0, 70, 25], 4, None),
        ([40, 30, 0, 0, 0, 0], None, 2),
        ([0, 0, 50, 60, 0, 0], 2, 4),
        ([0, 0, 0, 25, 30, 600], 3, None),
        ([0, 0, 0, 0, 1, 2], None, None),
        ([10, 20, 40, 60, 80, 100], None, None),
    ],
)
def test_a_word_arrives_or_vanishes(counts, first, gone):
    counts, tokens = np.array(counts, float), np.full(6, 1e6)
    assert (arrival(counts, tokens), departure(counts, tokens)) == (first, gone)


def test_a_tiny_period_without_the_word_is_no_sign_that_it_arrived():
    assert arrival(np.array([0.0, 50]), np.array([1e4, 1e6])) is None


@pytest.mark.parametrize(("q_value", "shape", "period"), [(0.01, "abrupt", "p2"), (0.5, "arrived", "p1")])
def test_an_arrival_does_not_hide_a_later_change_of_meaning(q_value, shape, period):
    sizes = {"earlier": [0, 40], "later": [40, 40]}
    counts = {f"{name}_{side}": own for name in ("count", "usages") for side, own in sizes.items()}
    comparisons = pd.DataFrame({"word": "climate", "earlier": ["p0", "p1"], "later": ["p1", "p2"], **counts})
    dates = dict.fromkeys(["change_period", "change_earliest", "change_latest"], "p2")
    trends = pd.DataFrame(
        [{"word": "climate", "change": 0.5, "shape": "abrupt", "q_value": q_value, **dates}]
    )
    (row,) = ranked_trends(trends, comparisons, dict.fromkeys(axis(3).periods, 10**5), axis(3)).itertuples()
    assert (row.shape, row.change_period, row.arrived) == (shape, period, "p1")
    slight = ranked_trends(trends, comparisons, dict.fromkeys(axis(3).periods, 10**5), axis(3), slight=0.6)
    assert slight["shape"].item() == "arrived"
    assert ranked_trends(trends, comparisons, {}, axis(3), slight=0.6)["shape"].item() == "stable"
