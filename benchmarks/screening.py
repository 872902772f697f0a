"""A whole vocabulary with screening, beside the first release. Nothing else should be running.

Each run starts from nothing. One that has ended is not made again, so you may stop between two.
"""

from pathlib import Path
from typing import Any

from corpora import whole_vocabulary
from first_release import code_of_release
from markdown import publish, table
from senseshift import Results
from speed import minutes
from studies import timed_run
from timing import jobs_of

TOP, WIDER_TOP = 100, 120
SCREENED = {"sample": {"screen": 20}}
RELEASE, UNSCREENED = "the first release", "`base`, without screening"
SYSTEMS = {
    RELEASE: {},
    "`base`": SCREENED,
    "`small`": SCREENED | {"score": {"size": "small"}},
    UNSCREENED: {},
}


def seconds_of(folder: Path, config: dict[str, Any], code: Path | None) -> float:
    kept = folder / "seconds.txt"
    if not kept.exists():
        kept.write_text(str(timed_run(folder, config, code)), encoding="utf-8")
    return float(kept.read_text(encoding="utf-8"))


def side_by_side(study: dict[str, Any], work: Path) -> str:
    seconds, results = {}, {}
    for place, (name, keys) in enumerate(SYSTEMS.items()):
        folder, code = work / "screening" / str(place), code_of_release(work) if name == RELEASE else None
        seconds[name] = seconds_of(folder, study | {"rank": {"by": "excess"}} | keys, code)
        results[name] = Results(folder / "results")
    best, rows = set(results[UNSCREENED].ranking["word"][:TOP]), []
    for name, own in results.items():
        megabytes, found = jobs_of(own.folder)["megabytes"].max(), set(own.ranking["word"][:WIDER_TOP])
        ratio = seconds[RELEASE] / seconds[name]
        rows.append([name, minutes(seconds[name]), f"{ratio:.2f}", f"{megabytes:,.0f}", len(best & found)])
    header = ["", "time", "times as fast", "peak MB of a job"]
    return table([*header, f"of the unscreened top {TOP}, in its top {WIDER_TOP}"], rows)


def main(data: Path, work: Path) -> None:
    publish("speed.md", "screening", side_by_side(whole_vocabulary(data), work))
