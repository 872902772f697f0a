"""The recipes in the docs, followed to the letter, and the API's own examples."""

import doctest
import os
import re
import shutil
import subprocess
import sys

import pytest

import senseshift as package
from helpers import ROOT, TOPIC_SCORER, configure, pending, senseshift, write, write_dwug
from senseshift import Results, Usage, WordInContext


def listing(page, name):
    return re.search(rf"(?s)```python\n(# {name}\n.*?)```", (ROOT / page).read_text())[1]


def test_a_users_measure_and_clusterer_plug_in(here):
    write_dwug(here / "set")
    write("topics.py", TOPIC_SCORER)
    for name in ("quantile.py", "linked.py"):
        write(name, listing("docs/extending.md", name))
    configure(
        here,
        usages="set",
        gold="set",
        score={"scorer": "topics:Topic"},
        rank={"by": "quantile:Quantile", "options": {"share": 0.9}},
        cluster={"method": "linked:Linked", "options": {"margin": 0.1}},
    )
    senseshift(here, "run", "--cores", "1")
    results = Results()
    ranking = results.ranking
    assert (
        ranking["change_graded"].tolist()
        == ranking["quantile:Quantile"].tolist()
        == pytest.approx([0.9, 0.1])
    )
    assert ranking["ci_high"].tolist() == pytest.approx([0.9, 0.1])
    assert ranking["jsd"].tolist() == [1, 0]
    assert "quantile:Quantile" in {row["measure"] for row in results.evaluation["comparisons"][0]["scores"]}
    methods = (here / "results/report/index.html").read_text()
    assert "a high quantile of the distances" in methods and "the clusterer linked:Linked" in methods
    write("linked.py", listing("docs/extending.md", "linked.py").replace(">=", ">"))
    assert pending(here) == {
        "cluster",
        "answer",
        "rank",
        "trend",
        "substitute",
        "explain",
        "history",
        "rank_trends",
        "evaluate",
        "record",
        "report",
    }


def test_a_new_scorer_measure_and_clusterer_each_take_one_file_and_one_entry(here, model):
    source = shutil.copytree(ROOT / "workflow_scripts", here / "edited") / "senseshift"
    for file, kind, entry, after in (
        ("scorers/euclidean.py", "Euclidean", "Euclidean(),", "    Cosine(),"),
        ("change/measures/median.py", "Median", '"median": Median(),', '    "samd": Samd(),'),
        ("senses/single.py", "Single", '"single": Single,', '    "spectral": Spectral,'),
    ):
        table = write(source / file, listing("CONTRIBUTING.md", file)).with_name("table.py")
        imported = f"from senseshift.{file[:-3].replace('/', '.')} import {kind}\n"
        write(table, imported + table.read_text().replace(after, f"{after} {entry}"))
    write_dwug(here / "set")
    score = {"scorer": "euclidean", "model": str(model)}
    configure(here, usages="set", score=score, rank={"by": "median"}, cluster={"method": "single"})
    snakemake = [
        sys.executable,
        "-P",
        "-m",
        "snakemake",
        "-s",
        ROOT / "Snakefile",
        "-c1",
        "results/ranking.tsv",
    ]
    subprocess.run(snakemake, env=os.environ | {"PYTHONPATH": str(source.parent)}, check=True)
    header, first, _ = (line.split("\t") for line in (here / "results/ranking.tsv").read_text().splitlines())
    row = dict(zip(header, first, strict=True))
    assert (row["measure"], row["change_graded"]) == ("median", row["median"])
    assert float(row["median"]) > 1 and 0 < float(row["prt"]) < 1


@pytest.mark.xdist_group("adapter")
def test_the_examples_in_the_public_docstrings(monkeypatch):
    monkeypatch.chdir(ROOT / "tests" / "release")
    given = {
        "model": WordInContext(),
        "river": Usage.marked("He sat on the [bank] of the river."),
        "money": Usage.marked("The [bank] refused her a loan."),
    }
    runner = doctest.DocTestRunner()
    for name in set(package.__all__) - {"SenseshiftError"}:
        examples = doctest.DocTestFinder().find(getattr(package, name), extraglobs=given)
        assert any(test.examples for test in examples), name
        # The plots need a run with histories, so test_histories.py runs their examples.
        for test in (test for test in examples if ".plot_" not in test.name):
            assert runner.run(test).failed == 0
