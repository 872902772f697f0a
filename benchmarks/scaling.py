"""A tenth of the corpus against all of it, from the files to the sample."""

import shutil
from pathlib import Path

import pandas as pd

from corpora import thinned_periods
from markdown import publish, table
from studies import run_workflow
from timing import jobs_of

STAGES = ("ingest", "lemmatise", "count", "select_targets", "sample")
TARGETS = 200  # frequent enough to fill their samples in the tenth too


def prepare(data: Path, folder: Path, every: int) -> pd.DataFrame:
    """The jobs of a run on every so-manyth paragraph."""
    shutil.rmtree(folder, ignore_errors=True)
    periods = thinned_periods(data, folder, every)
    config = {"lemmatise": {"model": "lookup"}, "select_targets": {"max_targets": TARGETS}}
    return jobs_of(run_workflow(folder, ["--until", "sample"], language="es", periods=periods, **config))


def main(data: Path, work: Path) -> None:
    found, sentences = [], []
    for every in (10, 1):
        jobs = prepare(data, work / f"scaling-{every}", every)
        stages = jobs.assign(seconds=jobs["end"] - jobs["start"]).groupby("stage")
        found.append(stages.agg({"seconds": "sum", "megabytes": "max"}).loc[list(STAGES)])
        shards = (work / f"scaling-{every}").glob("results/cache/corpus/*/sentences/*")
        sentences.append(
            pd.concat(pd.read_parquet(path, columns=["key"]) for path in shards)["key"].nunique()
        )
        found[-1].loc["all"] = found[-1]["seconds"].sum(), found[-1]["megabytes"].max()
    tenth, whole = found
    rows = [
        [
            f"`{a.Index}`" if a.Index in STAGES else "together",
            *(f"{value:,.0f}" for value in (a.seconds, b.seconds)),
            f"{b.seconds / a.seconds:.1f}",
        ]
        + [f"{value:,.0f}" for value in (a.megabytes, b.megabytes)]
        for a, b in zip(tenth.itertuples(), whole.itertuples(), strict=True)
    ]
    header = ["", "job seconds, a tenth", "all", "ratio", "peak MB, a tenth", "all"]
    note = "Distinct sentences: {:,} and {:,}.".format(*sentences)
    publish("speed.md", "scaling", f"{table(header, rows)}\n\n{note}")
