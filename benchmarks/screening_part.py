"""The runs of `screening` on a part of the text, for a slow CPU. Nothing else should be running."""

from pathlib import Path

from corpora import thinned_periods
from markdown import publish, table
from screening import FIGURES, RELEASE, discovery, figures, timed_runs

EVERY = 20
# By Zipf's law, these have about as many occurrences in the part as all the targets have in the whole.
TARGETS = 4385 // EVERY


def main(data: Path, work: Path) -> None:
    folder, study = work / "screening-part", discovery(data)
    del study["targets"]
    study["periods"] = thinned_periods(data, folder / "text", EVERY)
    study["select_targets"] = {"max_targets": TARGETS}
    runs = timed_runs(study, folder, work)
    rows = [[name, *figures(run, runs[RELEASE])] for name, run in runs.items()]
    publish("speed.md", "screening, part", table(["", *FIGURES], rows))
