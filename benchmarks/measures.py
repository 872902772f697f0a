"""The evidence on which the default measures are chosen: no test set, and a planting of its own."""

import random
from pathlib import Path
from typing import get_args

from markdown import publish, short, table
from novels import SHARES, Novels, recovered
from senseshift.change.settings import Measure
from senseshift.datasets.dwug import use_files
from senseshift.results import Results
from studies import run_study, scores, spanish_development

USAGES = 40  # a period, of the 100 that these sets have, to keep the benchmark short
PLANTING = 1


def cut_down(data: Path, work: Path, language: str) -> Results:
    root, folder = data / f"dwug-{language}", work / f"dwug-{language}-{USAGES}"
    for path in use_files(root):
        header, *lines = path.read_text(encoding="utf-8").rstrip("\n").split("\n")
        random.Random(0).shuffle(lines)
        place = header.split("\t").index("grouping")
        kept = [
            line for group in "12" for line in [x for x in lines if x.split("\t")[place] == group][:USAGES]
        ]
        target = folder / "set" / path.relative_to(root)
        target.parent.mkdir(parents=True, exist_ok=True)
        target.write_text("\n".join([header, *kept]), encoding="utf-8")
    config = {"usages": "set", "gold": str(root), "shards": {"sentences": 1}, "report": {"top": 0}}
    return run_study(folder, language=language, **config)


def main(data: Path, work: Path) -> None:
    gold = [
        scores(spanish_development(data, work)),
        *(scores(cut_down(data, work, code)) for code in ("en", "de")),
    ]
    novels = Novels(data, work)
    plantings = [(novels.analyse(0, planted), planted) for _, planted in novels.plantings(PLANTING)]
    rows = []
    for measure in get_args(Measure):
        correlations = [figures["change_graded", measure, "spearman"]["value"] for figures in gold]
        found = [recovered(ranking, planted, measure)[0] for ranking, planted in plantings]
        rows.append([f"`{measure}`", *map(short, [*correlations, sum(correlations) / len(gold)]), *found])
    header = [
        "measure",
        "ρ es",
        "ρ en",
        "ρ de",
        "mean ρ",
        *(f"planted {share:.0%}" for share in SHARES),
    ]
    publish("benchmarks.md", "measures", table(header, rows))
