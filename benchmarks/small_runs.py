"""Small studies, each from nothing but the downloaded model. Nothing else should be running."""

import json
from pathlib import Path
from typing import Any

import yaml

from counts import read_file
from first_release import code_of_release
from markdown import publish, table
from studies import timed_run
from timing import jobs_of

FIVE_WORDS = ["power", "interest", "party", "order", "field"]
SPEECHES, FEW, MANY = 20, 20, 2500  # each of them for a period
EXAMPLE = Path(__file__).parents[1] / "config.yaml"


def speeches_study(data: Path, folder: Path, words: list[str], speeches: int, usages: int) -> dict[str, Any]:
    """The first UN speeches against the last."""
    lines = read_file(data / "ungdc" / "speeches.jsonl.xz").rstrip().split("\n")
    lines.sort(key=lambda line: json.loads(line)["year"])
    folder.mkdir(parents=True, exist_ok=True)
    files = {"early.jsonl": lines[:speeches], "late.jsonl": lines[-speeches:], "words.txt": words}
    for name, own in files.items():
        (folder / name).write_text("\n".join(own), encoding="utf-8")
    return {
        "language": "en",
        "periods": [{"name": name, "path": str(folder / f"{name}.jsonl")} for name in ("early", "late")],
        "targets": str(folder / "words.txt"),
        "sample": {"usages_per_period": usages},
    }


def main(data: Path, work: Path) -> None:
    folder, rows = work / "small-runs", []

    def add_row(name: str, seconds: float, since: str | None = None) -> None:
        jobs = jobs_of(folder / "study" / "results")
        if since:
            jobs = jobs[jobs["end"] > (start := jobs.loc[jobs["stage"] == since, "end"].max())]
            seconds = jobs["end"].max() - start
        rows.append([name, f"{seconds:.0f} s", f"{jobs['megabytes'].max():,.0f}"])
        print(rows[-1], flush=True)

    five = speeches_study(data, folder / "five", FIVE_WORDS, SPEECHES, FEW)
    timed_run(folder / "study", five)  # downloads, compiles, and brings the files into memory
    add_row("Five words, with the first release", timed_run(folder / "study", five, code_of_release(work)))
    add_row("Five words", timed_run(folder / "study", five))
    one = speeches_study(data, folder / "one", ["country"], 10 * SPEECHES, MANY)
    add_row(f"One word of {2 * MANY:,} usages, after `score`", timed_run(folder / "study", one), "score")
    add_row("The example", timed_run(folder / "study", yaml.safe_load(EXAMPLE.read_text(encoding="utf-8"))))
    publish("speed.md", "small runs", table(["", "time", "peak MB of a job"], rows))
