"""The static report: an index, and a page for each word that is shown in full."""

import logging
import warnings
from collections.abc import Iterable
from pathlib import Path
from typing import Any

import jinja2
import matplotlib
import pandas as pd

from senseshift.arrays import Floats
from senseshift.change.diagnostics import WARNINGS
from senseshift.datasets.gold import match_words
from senseshift.files import safe_name
from senseshift.report.charts import plot_frequency, plot_graph, plot_shares
from senseshift.report.figures import save_figure
from senseshift.report.senses import Background, group_usages
from senseshift.report.settings import Report
from senseshift.results import Results

logger = logging.getLogger("senseshift")
_COLUMNS = [
    "rank",
    "word",
    "change_graded",
    "ci_low",
    "ci_high",
    "q_value",
    "apd",
    "jsd",
    "frequency_percentile",
]
_ENVIRONMENT = jinja2.Environment(
    loader=jinja2.PackageLoader("senseshift.report"),
    autoescape=True,
    undefined=jinja2.StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
)
_ENVIRONMENT.filters["figure"] = lambda value, form=".3f": "–" if pd.isna(value) else format(value, form)


def shown_words(results: Results, settings: Report) -> set[str]:
    """Each period pair's top words, and those that the user names."""
    ranking = results.ranking
    named = match_words(settings.words, ranking["word"])
    if missing := [word for word in settings.words if word not in named]:
        logger.warning(f"`report.words`: not ranked, so not shown: {', '.join(missing)}")
    return {*ranking.loc[ranking["rank"] <= settings.top, "word"], *named.values()}


def write_report(
    folder: Path, results: Results, distances: Iterable[tuple[str, Floats]], *, evaluated: bool
) -> None:
    """`distances` has a matrix for each word that gets a page."""
    for name in ("words", "figures"):
        (folder / name).mkdir(parents=True)
    # Text stays text in the figures too: no formulas from "$", and the browser supplies the fonts.
    style = {"text.parse_math": False, "svg.fonttype": "none", "svg.hashsalt": "senseshift"}
    with matplotlib.rc_context(style), warnings.catch_warnings():  # type: ignore[arg-type]
        warnings.filterwarnings("ignore", "Glyph .* missing")
        contexts = results.usages["context"].drop_duplicates()
        background = Background(list(contexts.iloc[:: 1 + len(contexts) // 20_000]))
        pages = {word: _write_word(folder, word, matrix, results, background) for word, matrix in distances}
        _write_index(folder, results, pages, evaluated=evaluated)


def _render(path: Path, template: str, **values: Any) -> None:
    path.write_text(
        _ENVIRONMENT.get_template(template).render(explanations=WARNINGS, **values), encoding="utf-8"
    )


def _write_word(folder: Path, word: str, distances: Floats, results: Results, background: Background) -> str:
    name, periods = safe_name(word), list(results.run["periods"])
    usages, answers, ranking = (
        table[table["word"] == word] for table in (results.usages, results.binary, results.ranking)
    )
    groups = group_usages(usages, distances, answers, periods, background)
    clustered = usages["sense"].notna().all()
    if clustered:
        save_figure(plot_shares(groups, periods), folder / "figures" / f"{name}.senses.svg")
    save_figure(
        plot_graph(distances, groups, usages["period"], periods), folder / "figures" / f"{name}.graph.svg"
    )
    _render(
        folder / "words" / f"{name}.html",
        "word.html",
        word=word,
        name=name,
        periods=periods,
        clustered=clustered,
        groups=groups,
        usages=usages.to_dict("records"),
        comparisons=ranking.to_dict("records"),
    )
    return f"words/{name}.html"


def _write_index(folder: Path, results: Results, pages: dict[str, str], *, evaluated: bool) -> None:
    comparisons = []
    answered = results.ranking.assign(
        changed=results.binary["change_binary"], page=results.ranking["word"].map(pages)
    )
    for place, ((earlier, later), rows) in enumerate(answered.groupby(["earlier", "later"], sort=False)):
        figure = f"figures/frequency.{place + 1}.svg"
        save_figure(plot_frequency(rows), folder / figure)
        table = (
            rows[[*_COLUMNS, "changed", "count_earlier", "count_later", "warnings", "page"]]
            .round(6)
            .astype(object)
        )
        comparisons.append(
            {
                "earlier": earlier,
                "later": later,
                "figure": figure,
                "words": len(rows),
                "tested": int(rows["q_value"].notna().sum()),
                "significant": int((rows["q_value"] < 0.05).sum()),
                "rows": table.where(table.notna(), None).to_dict("records"),
            }
        )
    _render(
        folder / "index.html",
        "index.html",
        run=results.run,
        comparisons=comparisons,
        pages=dict(sorted(pages.items())),
        skipped=results.skipped["reason"].value_counts().to_dict(),
        evaluation=results.evaluation if evaluated else None,
    )
