"""What 8-bit integers cost the default scorer in agreement with people."""

from pathlib import Path
from statistics import fmean

from adapter import pairwise
from markdown import publish, short, table
from senseshift.datasets.gold import BINARY
from senseshift.results import Results
from studies import ADAPTER, GUIDING, default_study, scores

MEASURES = ("blend", "apd", "excess")


def row(data: Path, studies: dict[str, Results]) -> list[str]:
    figures = [scores(results) for results in studies.values()]
    found = [
        [pairwise(results, data / GUIDING[language]) for language, results in studies.items()],
        *([of["change_graded", measure, "spearman"]["value"] for of in figures] for measure in MEASURES),
        [fmean(of[gold, "clusters", "f1"]["value"] for gold in BINARY) for of in figures],
    ]
    return [f"{short(fmean(values))} ({' '.join(short(value, 2) for value in values)})" for values in found]


def main(data: Path, work: Path) -> None:
    rows = []
    for precision in ("bfloat16", "int8"):
        score = ADAPTER | {"precision": precision}
        studies = {
            language: default_study(data, work, language, name, score) for language, name in GUIDING.items()
        }
        rows.append([precision, *row(data, studies)])
    header = [
        "mean (es en de)",
        "pairwise ρ",
        *(f"`{measure}` ρ" for measure in MEASURES),
        "clusters' mean F1",
    ]
    publish("speed.md", "precision", table(header, rows))
