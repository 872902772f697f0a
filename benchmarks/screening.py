"""A whole vocabulary with screening, beside the first release. Nothing else should be running.

A run that has ended is not made again, so you may stop between two.
"""

from dataclasses import dataclass
from pathlib import Path
from typing import Any

import pandas as pd

from corpora import whole_vocabulary
from first_release import code_of_release
from markdown import publish, table
from senseshift import Results
from speed import minutes
from studies import RANKING_ONLY, kept_ranking, timed_run
from timing import busy, jobs_of

TOP, WIDER_TOP = 100, 120
RECALL = f"of the unscreened top {TOP}, in its top {WIDER_TOP}"
SCREENED = {"sample": {"screen": 20}}
LEAN = {"sample": {"screen": 10, "screen_share": 0.05}}
# Named, so that a kept run and a new one rank alike. Their successors cost as much.
FIXED_BASE, FIXED_SMALL = {"score": {"weights": "base-v2"}}, {"score": {"weights": "small-v1"}}
RELEASE = "the first release"
FIGURES = ["usages", "`lemmatise`", "`encode`", "the whole run", "times as fast", "peak MB of a job"]


@dataclass
class Run:
    seconds: float
    jobs: pd.DataFrame
    ranking: pd.DataFrame


def discovery(data: Path) -> dict[str, Any]:
    return whole_vocabulary(data) | {"rank": {"by": "excess"}}


def recalled(unscreened: pd.DataFrame, ranking: pd.DataFrame) -> int:
    return len(set(unscreened["word"][:TOP]) & set(ranking["word"][:WIDER_TOP]))


def significant(ranking: pd.DataFrame) -> int:
    return int((ranking["q_value"] < 0.05).sum())


def kept_run(folder: Path, config: dict[str, Any], code: Path | None = None) -> Run:
    """From nothing. Its figures are kept apart from its results, which a later run may replace."""
    clock, jobs, ranking = folder / "seconds.txt", folder / "jobs.parquet", folder / "ranking.parquet"
    if not clock.exists():
        seconds = timed_run(folder, config, code)
        jobs_of(folder / "results").to_parquet(jobs)
        Results(folder / "results").ranking.to_parquet(ranking)
        clock.write_text(str(seconds), encoding="utf-8")
    return Run(float(clock.read_text(encoding="utf-8")), pd.read_parquet(jobs), pd.read_parquet(ranking))


def timed_runs(study: dict[str, Any], folder: Path, work: Path) -> dict[str, Run]:
    return {
        RELEASE: kept_run(folder / "release", study, code_of_release(work)),
        "`base`": kept_run(folder / "base", study | SCREENED | FIXED_BASE),
        "`small`": kept_run(folder / "small", study | SCREENED | FIXED_SMALL),
    }


def figures(run: Run, release: Run) -> list[str]:
    """Under the headings FIGURES."""
    usages = run.ranking[["usages_earlier", "usages_later"]].sum().sum()
    times = [busy(run.jobs, "lemmatise"), busy(run.jobs, "encode"), run.seconds]
    ratio, megabytes = release.seconds / run.seconds, run.jobs["megabytes"].max()
    return [f"{usages:,}", *map(minutes, times), f"{ratio:.2f}", f"{megabytes:,.0f}"]


def main(data: Path, work: Path) -> None:
    folder, study = work / "screening", discovery(data)
    # A shared machine's speed drifts, so each size has one run before the release's and one after it.
    lean = {
        "`base`, lean": kept_run(folder / "base-lean", study | LEAN | FIXED_BASE),
        "`small`, lean": kept_run(folder / "small-lean", study | LEAN | FIXED_SMALL),
    }
    runs = timed_runs(study, folder, work) | lean
    rows = [[name, *figures(run, runs[RELEASE])] for name, run in runs.items()]
    publish("speed.md", "screening", table(["", *FIGURES], rows))
    # This one is not timed, so it may take its lemmas and some vectors from the screened run.
    unscreened = kept_ranking(folder / "base", "unscreened", **study | FIXED_BASE | RANKING_ONLY)
    rankings = {name: run.ranking for name, run in runs.items()} | {"`base`, unscreened": unscreened}
    rows = [[name, recalled(unscreened, own), f"{significant(own):,}"] for name, own in rankings.items()]
    publish("speed.md", "screening, kept", table(["", RECALL, "q < 0.05"], rows))
