import shutil

import pytest

from helpers import ROOT, configure, senseshift, write, write_corpora, write_dwug, write_pairs
from senseshift.cli import main
from senseshift.config import Config
from senseshift.errors import SenseshiftError
from senseshift.models.card import SHIPPED_ADAPTER
from senseshift.workflow.config_file import load_config
from senseshift.workflow.plan import Plan
from senseshift.workflow.preflight import preflight

PERIODS = "periods: [{name: old, path: old}, {name: new, path: new}]\n"
BASE = "language: en\n" + PERIODS


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (PERIODS, "`language`: this key is required"),
        ("language: English\n" + PERIODS, "`language`: expected a language code"),
        ("language: en", "no input"),
        ("language: en\nperiods: [{name: a, path: old}]", "two or more"),
        (
            "language: en\nperiods: [{name: a, path: old}, {name: b, path: gone}]",
            "`periods.b`: gone does not exist",
        ),
        (
            "language: en\ncorpus: {path: old}\nperiods: [{name: a, to: 1900}, {name: b, from: 1900}]",
            "must end before",
        ),
        (
            "language: en\ncorpus: {path: tagged.txt}\nperiods: [{name: a, to: 1900}, {name: b, from: 1901}]",
            "has a year",
        ),
        ("language: zh\n" + PERIODS, "`lookup` has no table for language 'zh'"),
        (
            BASE + "sample: {usages_per_perod: 5}",
            "`sample`: unknown key `usages_per_perod`; did you mean `usages_per_period`",
        ),
        (BASE + "sample: {usages_per_period: 0}", "`sample.usages_per_period`"),
        (BASE + "score: cond", "`score`: expected keys and values"),
        (BASE + "score: {scorer: magic}", "unknown scorer 'magic'"),
        (BASE + "score: {scorer: judgments}", "needs `usages`"),
        (BASE + "score: {scorer: 'mine:Scorer'}", "no module mine"),
        (BASE + "score: {model: ./gone}", "./gone does not exist"),
        (BASE + "lemmatise: {model: xx_not_there}", "spacy download xx_not_there"),
        (BASE + "targets: gone.txt", "`targets`: gone.txt"),
        (BASE + "targets: tagged.txt", "record_NOUN has a part of speech"),
        (BASE + "gold: gone.csv", "`gold`: gone.csv does not exist"),
        (BASE + "output: old/results", "lies inside old"),
        (BASE + "rank: {by: jsd}\npair: {kind: zipped}", "set `pair.kind` to all"),
        (BASE + "filter: {where: {genre: news}}", "list genre under `metadata`"),
        (BASE + "seed: 1\nseed: 2", "line 4: `seed` is set twice"),
        (BASE + "rank: {by: amd}\npair: {kind: zipped}", "needs every COMPARE pair"),
        (BASE + "rank: {by: jsd}\nscore: {scorer: cosine-12}", "and so a calibration"),
        (BASE + "output: .\ngold: ranking.tsv", "would overwrite its own input ranking.tsv"),
        (BASE + "gold: other.tsv", "no grouping of the gold (a_b, b_c)"),
        (BASE + "targets: [bank, fog]", "`targets`: expected the name of a file"),
        (BASE + "rank: {by: magic}", "unknown measure 'magic'; choose one of apd"),
        (BASE + "rank: {by: prt}\nscore: {scorer: 'mine:Scorer'}", "prt needs a vector for each usage"),
        (BASE + "rank: {by: 'json:JSONDecoder'}", "must be a subclass of senseshift.Measure"),
        (BASE + "cluster: {method: magic}", "unknown clusterer 'magic'"),
        (BASE + "cluster: {method: spectral, effort: 2}", "`effort` goes with `method: correlation`"),
        (BASE + "cluster: {method: 'mine:Clusterer'}", "`cluster`: mine:Clusterer: no module mine"),
        (BASE + "score: {layers: [1, 2]}", "`layers` goes with scorer cond, not adapter"),
        (BASE + "seed: [1", "config.yaml, line 3"),
    ],
)
def test_a_bad_config_is_refused_in_a_line(here, text, message):
    write_corpora(here)
    write("tagged.txt", "record_NOUN")
    write("ranking.tsv", "bank\t0.5")
    write("other.tsv", "word,grouping,graded\nbank,a_b,0.5\nbank,b_c,0.5")
    write("config.yaml", text)
    with pytest.raises(SenseshiftError) as error:
        preflight(Plan(load_config()))
    assert message in str(error.value)
    assert "\n" not in str(error.value)


def test_the_workflow_refuses_before_any_work_and_without_a_traceback(here):
    write("config.yaml", BASE)
    done = senseshift(here, "run", check=False)
    assert done.returncode != 0
    assert done.stderr.splitlines()[-1] == "senseshift: `periods.old`: old does not exist"
    assert len((done.stdout + done.stderr).splitlines()) <= 2
    assert not (here / "results").exists()


def test_plain_values_stay_as_typed(here):
    write(
        "config.yaml",
        "\ufefflanguage: no\r\nsample:\r\nperiods: [{name: 1850_59, path: no}, {name: 1950, path: on}]",
    )
    config = load_config()
    assert config.language == load_config(overrides={"language": False}).language == "no"
    assert [(period.name, period.path) for period in config.periods] == [("1850_59", "no"), ("1950", "on")]


def test_a_named_file_replaces_the_one_in_the_working_directory(here):
    write("config.yaml", (ROOT / "config.yaml").read_text())
    config = load_config([write("mine.yaml", BASE)], {"sample": {"usages_per_period": "7"}})
    assert (config.corpus, config.select_targets.max_targets, config.sample.usages_per_period) == (
        None,
        None,
        7,
    )


@pytest.mark.parametrize("flags", [[], ["--example"]])
def test_init_writes_the_scorer_out_and_overwrites_nothing(here, flags, capsys):
    assert main(["init", "my study", *flags]) == 0
    assert {"scorer", "size"} <= load_config([here / "my study" / "config.yaml"]).score.model_fields_set
    assert main(["init", "my study"]) == 2
    assert "exists already" in capsys.readouterr().err


def test_check_gives_a_first_look(here, capsys):
    write(
        "news.csv",
        "year,text\n1850,The horses were running.\n1950,The cars stopped.\n,No date.\n1900,Between.",
    )
    periods = "periods: [{name: a, to: 1899}, {name: b, from: 1946}]"
    write("config.yaml", f"language: en\ncorpus: {{path: news.csv, date: year}}\n{periods}")
    assert main(["check"]) == 0
    shown = capsys.readouterr().out
    for part in ("a: 1 document, 4 words", "1 document without a date", "horses > horse", "minute", "GB"):
        assert part in shown
    assert not (here / "results").exists()


@pytest.mark.parametrize(
    ("score", "expected"),
    [
        ({"precision": "float32"}, "on this CPU in float32."),
        ({"scorer": "cond", "precision": "bfloat16", "model": "no/such"}, "in bfloat16, if the model has 12"),
        ({"recipe": "own", "precision": "float32"}, "on this CPU in float32"),
    ],
)
def test_check_says_what_its_estimate_rests_on(here, capsys, score, expected):
    write_pairs(here / "pairs.jsonl")
    data, recipe = {"format": "wic", "path": "pairs.jsonl"}, {"steps": [{"data": "pairs"}]}
    training = {"data": {"pairs": data}, "recipes": {"own": recipe}}
    configure(here, periods=write_corpora(here), score=score, training=training)
    assert main(["check"]) == 0
    assert expected in capsys.readouterr().out


@pytest.mark.parametrize(
    ("settings", "expected"),
    [
        ({}, ("contrast", "clusters", 0.58)),
        ({"rank": {"by": "blend"}}, ("blend", "clusters", 0.58)),
        ({"score": {"weights": "v1"}}, ("blend", "clusters", 0.45)),
        ({"threshold": {"value": 0.4}, "cluster": {"boundary": 0.3}}, ("contrast", "threshold", 0.3)),
        ({"score": {"weights": "mine"}}, ("blend", "clusters", None)),
        ({"pair": {"kind": "compare"}}, ("apd", "threshold", 0.58)),
        ({"score": {"scorer": "cond-middle"}}, ("apd", "threshold", None)),
    ],
)
def test_defaults_follow_the_scorer(settings, expected):
    resolved = Plan(Config(language="en", usages="set", **settings)).resolved
    main = resolved.systems["main"]
    assert (resolved.measure, main.binary, main.cluster.boundary) == expected


@pytest.mark.parametrize(
    ("settings", "line"),
    [
        ({"score": {"norm": "frobenius"}}, "score.scorer: cond-middle, since `norm` is set"),
        (
            {"threshold": {"value": 0.5}},
            "rank.binary: threshold, since `threshold.value` is set; gain and loss",
        ),
        ({"development": "dev"}, "rank.binary: threshold, since `development` chooses a threshold"),
        ({}, "cluster.boundary: 0.58, since the model's card gives it"),
        ({"cluster": {"effort": 1}}, "cluster.method: correlation, since `cluster.effort` or"),
        ({}, "rank.by: excess, since targets are discovered"),
    ],
)
def test_check_gives_each_dependent_default_with_its_reason(here, capsys, settings, line):
    write_dwug(here / "dev")
    configure(here, periods=write_corpora(here), **settings)
    assert main(["check"]) == 0
    assert line in capsys.readouterr().out


def test_a_copy_of_a_model_keeps_the_boundary_of_its_card(here):
    shutil.copytree(SHIPPED_ADAPTER, "copy")
    write(
        "copy/card.json", (here / "copy/card.json").read_text().replace('"boundary": 0.45', '"boundary": 0.3')
    )
    plan = Plan(Config(language="en", usages="set", score={"weights": "copy"}))
    assert plan.resolved.systems["main"].cluster.boundary == 0.3
