"""The full run from nothing, and the baselines on the same input. Nothing else should be running."""

from pathlib import Path

import baselines
import corpora
from markdown import publish, table
from senseshift.models.adapter import Weights
from senseshift.models.card import SHIPPED_ADAPTER
from senseshift.results import Results
from studies import timed_run
from timing import apart, busy, jobs_of

WHOLE_SENTENCE = 510
SHOWN = 15  # seconds; quicker stages share a row


def minutes(seconds: float) -> str:
    return f"{seconds / 60:,.1f} min" if seconds < 36_000 else f"{seconds / 3600:,.1f} h"


def stages(results: Results, seconds: float) -> None:
    jobs = jobs_of(results.folder)
    slow = jobs["stage"].map(lambda stage: busy(jobs, stage) >= SHOWN)
    jobs["stage"] = jobs["stage"].map("`{}`".format).where(slow, "the rest")
    names = sorted(jobs["stage"].unique(), key=lambda name: name == "the rest")
    groups = jobs.groupby("stage")["megabytes"]
    rows = [
        [name, groups.size()[name], minutes(busy(jobs, name)), f"{groups.max()[name]:,.0f}"] for name in names
    ]
    rows.append(
        ["**the whole run**", len(jobs), f"**{minutes(seconds)}**", f"{jobs['megabytes'].max():,.0f}"]
    )
    disk = sum(path.stat().st_size for path in results.folder.parent.rglob("*") if path.is_file())
    note = f"{results.run['subwords']:,} subwords in {results.run['precision']}; {disk / 1e9:.1f} GB on disk."
    publish("speed.md", "stages", f"{table(['stage', 'jobs', 'time', 'peak MB of a job'], rows)}\n\n{note}")


def ratios(results: Results, depth: int) -> None:
    jobs, cache = jobs_of(results.folder), results.folder / "cache"
    scoring, lemmatising = busy(jobs, "encode", "score"), busy(jobs, "lemmatise")
    plain = baselines.one_pass_a_usage
    timed = {
        "(a) float32, one pass a usage": apart(plain, cache / "main", depth, WHOLE_SENTENCE),
        "the same, cut to our windows": apart(plain, cache / "main", depth, results.run["window"]),
        "(b) large cross-encoder, 100 pairs a word": apart(baselines.cross_encoder, cache / "main"),
    }
    found = [(name, *own, scoring) for name, own in timed.items()]
    (seconds, same), megabytes = apart(baselines.whole_pipeline, cache / "corpus")
    found.append(("(c) spaCy's whole pipeline, one process", seconds, megabytes, lemmatising))
    rows = [
        [name, minutes(theirs), f"{megabytes:,.0f}", minutes(ours), f"**{theirs / ours:,.1f}**"]
        for name, theirs, megabytes, ours in found
    ]
    header = ["baseline", "its time", "its peak MB", "our time", "ratio"]
    publish("speed.md", "ratios", f"{table(header, rows)}\n\nOf (c)'s words, {same:.2%} have our lemma.")


def report(results: Results, seconds: float) -> None:
    depth = Weights.load(SHIPPED_ADAPTER).depth
    stages(results, seconds)
    ratios(results, depth)


def main(data: Path, work: Path) -> None:
    folder = work / corpora.FOLDER
    seconds = timed_run(folder, corpora.whole_vocabulary(data))
    report(Results(folder / "results"), seconds)
