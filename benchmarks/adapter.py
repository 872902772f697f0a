"""Every shipped adapter on the sets that guided their design."""

from pathlib import Path

import numpy as np

from development import HOMONYMS, LANGUAGE_OF, Vectors, read_set
from markdown import publish, short, table
from scored_sets import ScoredSet
from senseshift.models.shipped import SHIPPED
from studies import with_interval

# Graded change and the adjusted Rand index, from Periti and Tahmasebi (2024).
XL_LEXEME = {"dwug-en": (".886", ".27"), "dwug-de": (".839", ".30")}
WHOLE_SET_SIZES = ("base", "large")


def figures(scored: ScoredSet) -> dict[str, object]:
    found: dict[str, object] = {}
    if scored.has_periods:
        found["pairs, ρ"] = short(scored.pairwise())
        found["graded change, ρ"] = with_interval(scored.graded())
    if scored.has_senses:
        found["same sense or not, AUC"] = with_interval(scored.auc())
        found["senses, adjusted Rand index"] = with_interval(scored.rand())
        found["senses found a word"] = f"{scored.senses_a_word():.1f}"
    if scored.has_periods and scored.has_senses:
        found["unchanged words called changed"] = f"{np.mean(scored.called_changed()):.0%}"
        found["of 20 planted: on top; confirmed"] = (
            f"{scored.planted_on_top('excess')}; {scored.planted_and_confirmed()}"
        )
    return found


def whole_set_row(data: Path, work: Path, name: str, size: str) -> list[str]:
    vectors = Vectors(work, language=LANGUAGE_OF[name], size=size)
    scored = ScoredSet.of(read_set(data, name, per_period=None), vectors)
    graded = with_interval(scored.graded()) if scored.has_periods else ""
    false = f"{np.mean(scored.called_changed()):.1%}" if scored.has_periods else ""
    return [f"`{name}`", f"`{vectors.model.settings.weights}`", graded, with_interval(scored.rand()), false]


def whole_sets(data: Path, work: Path) -> None:
    """On the usages that published figures are for."""
    rows = []
    for name, published in XL_LEXEME.items():
        rows += [whole_set_row(data, work, name, size) for size in WHOLE_SET_SIZES]
        rows.append([f"`{name}`", "XL-LEXEME", *published, ""])
    rows.append(whole_set_row(data, work, HOMONYMS, "base"))
    header = ["", "", "graded change, ρ", "senses, adjusted Rand index", "unchanged words called changed"]
    publish("adapter.md", "whole sets", table(header, rows))


def every_adapter(data: Path, work: Path) -> None:
    sets, columns = {name: read_set(data, name) for name in LANGUAGE_OF}, {}
    for weights, entry in SHIPPED.items():
        vectors = Vectors(work, weights=weights)
        columns[weights] = {
            name: figures(ScoredSet.of(words, vectors))
            for name, words in sets.items()
            if entry.language in (None, LANGUAGE_OF[name])
        }
        print(weights, columns[weights], flush=True)
    rows = []
    for name in sets:
        rows.append([f"**`{name}`**", *[""] * len(columns)])
        for figure in columns["v1"][name]:
            rows.append([figure, *(own.get(name, {}).get(figure, "") for own in columns.values())])
    publish("adapter.md", "guiding", table(["", *(f"`{weights}`" for weights in columns)], rows))


def main(data: Path, work: Path) -> None:
    every_adapter(data, work)
    whole_sets(data, work)
