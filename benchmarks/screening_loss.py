"""What screening costs in findings, with the adapter `small-v1`. Nothing here is timed.

The screened run follows the unscreened one in the same folder, and finds its vectors in that one's cache.
"""

from pathlib import Path
from typing import Any

import pandas as pd

from markdown import publish, table
from novels import PERIODS, WORDS, write_halves
from screening import FIXED_SMALL, LEAN, RECALL, SCREENED, discovery, recalled, significant
from studies import kept_ranking

UNSCREENED = "without screening"
SAMPLES = {UNSCREENED: {}, "with screening": SCREENED}


def rankings(folder: Path, study: dict[str, Any], samples: dict[str, Any]) -> dict[str, pd.DataFrame]:
    """One for each way of sampling, by `small-v1`: the later small adapters have read some of the novels."""
    return {
        name: kept_ranking(folder, name, **study, **FIXED_SMALL, **keys) for name, keys in samples.items()
    }


def missed(data: Path, work: Path) -> str:
    found, rows = rankings(work / "vocabulary", discovery(data), SAMPLES), []
    for name, ranking in found.items():
        counts = [
            ranking[["usages_earlier", "usages_later"]].sum().sum(),
            recalled(found[UNSCREENED], ranking),
            significant(ranking),
            (ranking["kind"] == "sense").sum(),
        ]
        rows.append([name, *(f"{count:,}" for count in counts)])
    return table(["", "usages", RECALL, "q < 0.05", "kind `sense`"], rows)


def false_discoveries(data: Path, work: Path) -> str:
    """In random halves of the novels."""
    write_halves(data, work / "halves")
    study = {"language": "es", "periods": PERIODS, "select_targets": {"max_targets": WORDS}}
    rows = [
        [name, len(ranking), *((ranking[test] < 0.05).sum() for test in ("p_value", "q_value"))]
        for name, ranking in rankings(
            work / "halves", study, SAMPLES | {"with the lean screen": LEAN}
        ).items()
    ]
    return table(["", "unchanged words", "p < 0.05", "q < 0.05"], rows)


def main(data: Path, work: Path) -> None:
    publish("speed.md", "screening, missed", missed(data, work / "screening-loss"))
    publish("speed.md", "screening, false", false_discoveries(data, work / "screening-loss"))
