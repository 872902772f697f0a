"""Whole-vocabulary discovery on real corpora with a trained pipeline, and a check of every sampled span."""

from pathlib import Path
from typing import Any

import pandas as pd

from markdown import publish, table
from senseshift.files import open_text
from senseshift.results import Results
from senseshift.text.tidy import fold
from studies import run_study

FOLDER, PIPELINE, PERIODS = "corpora-es", "es_core_news_md", ("old", "modern")


def whole_vocabulary(data: Path) -> dict[str, Any]:
    corpora = data / "corpora-es"
    return {
        "language": "es",
        "periods": [{"name": name, "path": str(corpora / name)} for name in PERIODS],
        "targets": str(corpora / "targets-4385.txt"),
        "lemmatise": {"model": PIPELINE},
    }


def thinned_periods(data: Path, folder: Path, every: int) -> list[dict[str, str]]:
    """Writes every so-manyth paragraph of the corpora."""
    for period in PERIODS:
        (folder / period).mkdir(parents=True, exist_ok=True)
        for path in (data / "corpora-es" / period).glob("*.gz"):
            with open_text(path) as handle:
                (folder / period / path.stem).write_text("".join(list(handle)[::every]), encoding="utf-8")
    return [{"name": name, "path": str(folder / name)} for name in PERIODS]


def full_study(data: Path, work: Path) -> Results:
    return run_study(work / FOLDER, **whole_vocabulary(data))


def report(results: Results) -> None:
    usages = results.usages
    spans = pd.Series([fold(row.context[row.start : row.end]) for row in usages.itertuples()])
    forms = pd.read_csv(results.folder / "forms.tsv", sep="\t", keep_default_na=False)
    known = set(zip(forms["word"], forms["form"], strict=True))
    pairs = list(zip(usages["word"], spans, strict=True))
    # forms.tsv shares the lemmatiser's mistakes, so forms unlike their target are listed for reading.
    unlike = sorted({f"{form} ({word})" for word, form in pairs if form[:2] != word[:2]})
    print("forms that begin otherwise than their target:", ", ".join(unlike))
    rows = [
        ["words in the corpora", f"{sum(period['tokens'] for period in results.run['periods'].values()):,}"],
        ["distinct targets, ranked", "{targets:,}, {ranked:,}".format(**results.run["words"])],
        ["usages, at up to 100 a period", f"{len(usages):,}"],
        ["spans that are a form lemmatised to their target", f"{sum(pair in known for pair in pairs):,}"],
        ["words with q < 0.05", f"{(results.ranking['q_value'] < 0.05).mean():.0%}"],
    ]
    publish("benchmarks.md", "corpora", table(["corpora-es", ""], rows))


def main(data: Path, work: Path) -> None:
    report(full_study(data, work))
