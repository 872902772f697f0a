"""`sample.screen`: a small sample for every word, and the full one for the promising."""

from pathlib import Path

import numpy as np
import pandas as pd
import pytest

from helpers import TOPIC_SCORER, configure, sample_texts, senseshift, sentences, write
from senseshift import Results, SenseshiftError
from senseshift.change.screening import Screening, complete_words, promising_count, promising_words
from senseshift.config import Config
from senseshift.files import read_json, write_json
from senseshift.workflow.defaults import resolve
from senseshift.workflow.plan import Plan

STABLE = [f"thing{letter}" for letter in "abcdefghijklmn"]


def test_the_promising_words_get_the_full_sample_and_the_tests_allow_for_the_choice(tmp_path):
    for period, topic in (("old", "river"), ("new", "money")):
        lines = sentences("zebra", topic, 20) + sentences("rarity", "home", 5, period)
        lines += sentences("newcomer", "home", 20, period) if period == "new" else []
        for word in STABLE:
            lines += sentences(word, "home", 20, period)
        for number in range(20):
            write(tmp_path / period / f"{number}.txt", "\n".join(lines[number::20]))
    write(tmp_path / "topic.py", TOPIC_SCORER)
    configure(
        tmp_path,
        periods=[{"name": name, "path": name} for name in ("old", "new")],
        targets=str(write(tmp_path / "words.txt", "\n".join([*STABLE, "rarity", "zebra", "newcomer"]))),
        sample={"usages_per_period": 15, "screen": 6, "drop_formulas": False, "drop_near_duplicates": False},
        score={"scorer": "topic:Topic"},
        rank={"by": "blend"},
        report={"words": ["thingn"]},
    )
    assert "blend is higher in a small sample" in senseshift(tmp_path, "run").stderr
    results = Results(tmp_path / "results")
    ranking = results.ranking.set_index("word")
    assert ranking.loc[["zebra", "thingn", "rarity"], "usages_later"].tolist() == [15, 15, 5]
    assert ranking["usages_earlier"].value_counts().to_dict() == {15: 11, 6: 4, 5: 1}
    assert results.run["screening"] == {"size": 6, "full": 12}
    assert (results.usages["word"] == "newcomer").sum() == 15
    assert ranking.index[ranking["q_value"] < 0.05].tolist() == ["zebra"]
    drawn = pd.read_parquet(tmp_path / "results/cache/main/systems/main/tests.parquet").set_index("word")
    assert ranking.loc["zebra", "p_value"] == pytest.approx(
        1 / (drawn.loc["zebra", "permutations"] + 1) / 0.8, rel=1e-3
    )
    first = pd.read_parquet(tmp_path / "results/cache/screen/usages.parquet")["identifier"]
    assert set(first) < set(results.usages["identifier"])


def drawn(sampled, name, dataset, **inputs):
    outputs = {kind: Path(f"{name}.{kind}") for kind in ("usages", "comparisons", "about")}
    sampled.draw(dataset, **outputs, **inputs)
    return outputs


@pytest.mark.parametrize("promising", [[], ["table"], ["bank", "table", "zebra"]])
def test_keeping_the_small_sample_gives_what_drawing_it_again_would(here, promising):
    texts = []
    for period in ("old", "new"):
        lines = sentences("rarity", "home", 1, period)
        for word in ("zebra", "table", "bank"):
            own = sentences(word, "river", 12, period)
            misread = [line.replace(" near ", " ncar ") for line in own]
            references = [f"It was said [{word} {n}] by them, as {'x' * n} knew." for n in range(10, 18)]
            lines += own + misread + references
        texts.append("\n".join(lines))
    sizes = {"usages_per_period": 10, "screen": 6, "min_usages": 2}
    sampled = sample_texts(*texts, "zebra\nrarity\nbank\ntable", sample=sizes)
    small = drawn(sampled, "small", "screen")
    screening = Path("screening.json")
    write_json(screening, {"size": 6, "promising": promising})
    again = drawn(sampled, "again", "main", screening=screening)
    kept = drawn(
        sampled, "kept", "main", screening=screening, small_usages=small["usages"], small_about=small["about"]
    )
    for kind in ("usages", "comparisons"):
        pd.testing.assert_frame_equal(pd.read_parquet(kept[kind]), pd.read_parquet(again[kind]))
    about = read_json(kept["about"])
    assert about == read_json(again["about"])
    assert about["periods"]["old"]["near_duplicates"] and about["periods"]["old"]["formulas"]
    assert len(pd.read_parquet(kept["usages"])) == 2 * (3 * 6 + 4 * len(promising))


def test_a_doubtful_word_goes_before_a_sure_one_and_an_unmeasured_one_is_kept():
    rows = [(f"sure{number}", 0.2, 0.19, 0.21) for number in range(20)]
    rows += [("doubtful", 0.15, 0, 0.4), ("unmeasured", np.nan, np.nan, np.nan), ("rare", 0.9, 0.8, 1)]
    estimates = pd.DataFrame(rows, columns=["word", "value", "ci_low", "ci_high"])
    chosen = promising_words(estimates, 0.1, {"rare"})
    assert {"doubtful", "unmeasured"} < chosen and "rare" not in chosen and len(chosen) == 11


def test_even_the_worst_choice_of_samples_keeps_the_error_rate():
    small, full = np.random.default_rng(0).random((2, 100_000))
    takes_full = full / 0.8 < small / 0.2
    tests = pd.DataFrame(
        {"word": np.arange(len(full)).astype(str), "p_value": np.where(takes_full, full, small)}
    )
    corrected = Screening(size=20, promising=set(tests["word"][takes_full])).corrected(tests)
    assert (tests["p_value"] < 0.05).mean() > 0.06
    assert (corrected["p_value"] < 0.05).mean() == pytest.approx(0.05, abs=0.002)


def test_screening_needs_all_pairs():
    periods = [{"name": name, "path": name} for name in ("old", "new")]
    with pytest.raises(SenseshiftError, match=r"`sample\.screen` needs pairs within each period"):
        Plan(Config(language="en", periods=periods, sample={"screen": 20}, pair={"kind": "zipped"}))


def test_a_share_that_is_a_whole_number_of_words_gives_that_number():
    assert [promising_count(300, percent / 100) for percent in range(4, 101)] == list(range(12, 301, 3))


def test_a_word_with_just_enough_usages_for_the_small_sample_is_complete():
    sizes = {"usages_earlier": [6, 6, 5], "usages_later": 5, "count_earlier": [6, 7, 9], "count_later": 5}
    assert complete_words(pd.DataFrame({"word": ["just", "more", "copied"], **sizes}), 6) == {
        "just",
        "copied",
    }


@pytest.mark.parametrize(("sample", "measure"), [({"screen": 20}, "excess"), ({}, "contrast")])
def test_samples_of_two_sizes_are_ranked_by_a_measure_that_size_does_not_move(here, sample, measure):
    periods = [{"name": name, "path": name} for name in ("old", "new")]
    config = Config(language="en", periods=periods, targets=str(write("words.txt", "bank")), sample=sample)
    assert resolve(config).measure == measure
