"""Running the workflow for a benchmark, in a folder that keeps its cache."""

import os
import shutil
import subprocess
import sys
import time
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import pandas as pd
import yaml

from markdown import short
from senseshift.arrays import Floats, Ints
from senseshift.calibration.reading import Reading
from senseshift.change.graphs import Graph, read_graphs
from senseshift.models.card import SHIPPED_ADAPTER, read_card
from senseshift.results import Results
from senseshift.senses.finding import SenseFinder
from senseshift.senses.settings import Cluster

COND = {"scorer": "cond-middle"}
# What `precision: auto` picks depends on the CPU, so the figures name the one that every CPU has.
ADAPTER = {"scorer": "adapter", "weights": "v1", "precision": "float32"}
BOUNDARY = read_card(SHIPPED_ADAPTER).boundary
RANKING_ONLY = {"report": {"top": 0}, "senses": {"name_words": 0}}
READING = Reading("probability")
# The sets that guided the default scorer's design. None of their words was trained on.
GUIDING = {"es": "dwug-es/extra", "en": "dwug-en", "de": "dwug-de"}


def run_study(folder: Path, **config: Any) -> Results:
    return Results(run_workflow(folder, **config))


def kept_ranking(folder: Path, name: str, **config: Any) -> pd.DataFrame:
    """For runs that share a folder and its cache, where each replaces the results of the last."""
    kept = folder / f"{name}.parquet"
    if not kept.exists():
        run_study(folder, **config).ranking.to_parquet(kept)
    return pd.read_parquet(kept)


def run_workflow(folder: Path, options: Sequence[str] = (), code: Path | None = None, **config: Any) -> Path:
    """`code` holds another version of the package."""
    folder.mkdir(parents=True, exist_ok=True)
    (folder / "config.yaml").write_text(yaml.safe_dump(config), encoding="utf-8")
    print(f"running the workflow in {folder}", flush=True)
    paths = os.pathsep.join(str(path) for path in (code, os.environ.get("PYTHONPATH")) if path)
    with (folder / "run.log").open("w") as log:
        subprocess.run(
            [sys.executable, "-m", "senseshift", "run", *options],
            cwd=folder,
            env=os.environ | {"PYTHONPATH": paths},
            stdout=log,
            stderr=log,
            check=True,
        )
    return folder / "results"


def timed_run(folder: Path, config: dict[str, Any], code: Path | None = None) -> float:
    """The seconds of a run from nothing."""
    shutil.rmtree(folder, ignore_errors=True)
    started = time.monotonic()
    run_workflow(folder, code=code, **config)
    return time.monotonic() - started


def scores(results: Results) -> dict[tuple[str, str, str], dict[str, Any]]:
    """The rows of evaluation.json by gold, measure and metric."""
    assert results.evaluation
    rows = results.evaluation["comparisons"][0]["scores"]
    return {(row["gold"], row["measure"], row["metric"]): row for row in rows}


def with_interval(row: dict[str, Any]) -> str:
    return f"{short(row['value'])} [{short(row['ci_low'], 2)}, {short(row['ci_high'], 2)}]"


def spanish_development(data: Path, work: Path) -> Results:
    """The 40 Spanish words that are not test words, as one data set, scored by `cond-middle`."""
    folder, gold = work / "dwug-es-40", []
    for part in ("dev", "extra"):
        source = data / "dwug-es" / part
        for path in source.glob("data/*/*.csv"):
            target = folder / "set" / path.relative_to(source)
            target.parent.mkdir(parents=True, exist_ok=True)
            shutil.copyfile(path, target)
        lines = (source / "stats" / "opt" / "stats_groupings.csv").read_text(encoding="utf-8").splitlines()
        gold += lines[bool(gold) :]
    (folder / "set" / "stats_groupings.csv").write_text("\n".join(gold), encoding="utf-8")
    return run_study(folder, language="es", usages="set", gold="set", score=COND, shards={"sentences": 1})


def default_study(
    data: Path, work: Path, language: str, name: str, score: dict[str, str] = ADAPTER
) -> Results:
    """A DWUG data set against its gold, with every other setting at its default."""
    config = {"usages": str(data / name), "gold": str(data / name), "shards": {"sentences": 1}}
    folder = work / f"{score['weights']}-{score['precision']}-{name.replace('/', '-')}"
    return run_study(folder, language=language, score=score, **RANKING_ONLY, **config)


def guiding_studies(data: Path, work: Path) -> dict[str, Results]:
    return {language: default_study(data, work, language, name) for language, name in GUIDING.items()}


def graphs(results: Results) -> list[Graph]:
    shards = sorted(results.folder.glob("cache/main/systems/main/scores/*.parquet"))
    return [graph for shard in shards for graph in read_graphs(shard)]


def find_senses(p_same: Floats, **settings: Any) -> Ints:
    """As a run with the default scorer finds them."""
    return SenseFinder(Cluster(**{"boundary": BOUNDARY} | settings), seed=0)(p_same, READING)
