"""A run on real corpora with a trained pipeline, and a check of every sampled span."""

from pathlib import Path

import pandas as pd

from markdown import publish, table
from senseshift.text.tidy import fold
from studies import COND, run_study

TARGETS = 330
PIPELINE = "es_core_news_md"


def main(data: Path, work: Path) -> None:
    corpora, folder = data / "corpora-es", work / "corpora-es"
    folder.mkdir(parents=True, exist_ok=True)
    words = (corpora / "targets-4385.txt").read_text(encoding="utf-8").split()[:TARGETS]
    (folder / "targets.txt").write_text("\n".join(words), encoding="utf-8")
    results = run_study(
        folder,
        language="es",
        periods=[{"name": name, "path": str(corpora / name)} for name in ("old", "modern")],
        targets="targets.txt",
        lemmatise={"model": PIPELINE},
        score=COND,
        sample={"usages_per_period": 20},
    )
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
        ["targets listed, ranked", f"{len(words)}, {len(results.ranking)}"],
        ["usages, at 20 a period", f"{len(usages):,}"],
        ["spans that are a form lemmatised to their target", f"{sum(pair in known for pair in pairs):,}"],
        ["words with q < 0.05", f"{(results.ranking['q_value'] < 0.05).mean():.0%}"],
    ]
    publish("benchmarks.md", "corpora", table(["corpora-es", ""], rows))
