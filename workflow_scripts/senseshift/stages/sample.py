"""Stage `sample`."""

from collections import Counter
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import pandas as pd

from senseshift.change.screening import Screening
from senseshift.corpus.eligibility import check_sizes, eligibility, words_with_a_history
from senseshift.corpus.groups import compared_pairs
from senseshift.corpus.periods import Corpus, Slice
from senseshift.corpus.sampling import sample_period
from senseshift.corpus.settings import Filter, Sample
from senseshift.corpus.small_sample import KeptSample
from senseshift.corpus.units import unit_kind, with_units
from senseshift.corpus.usage_table import in_order, write_usages
from senseshift.files import read_json, write_json
from senseshift.progress import counted
from senseshift.stages.io import Output
from senseshift.tables.word_lists import read_speller


def run(
    *,
    periods: list[Slice],
    filters: Filter,
    sample: Sample,
    least: int,
    seed: int,
    language: str,
    spellings: Path | None,
    encoding: str,
    sentences: list[Path],
    sizes: Path,
    matches: Path,
    targets: Path,
    usages: Output,
    comparisons: Output,
    about: Output,
    screening: Path | None = None,
    small_usages: Path | None = None,
    small_about: Path | None = None,
) -> None:
    """Draw each target's usages, and note where there are too few to rank it."""
    corpus, kinds, chosen = Corpus(sentences, periods, filters), pd.read_parquet(matches), read_json(targets)
    counts = kinds.groupby(["word", "period"])["count"].sum()
    check_sizes(counts.clip(upper=sample.usages_per_period).groupby("word").sum())
    screened = Screening(**read_json(screening)) if screening else Screening()
    smaller = {
        word: screened.size for word in chosen["words"] if screened.size and word not in screened.promising
    }
    kept = KeptSample()
    if small_usages and small_about:
        kept = KeptSample.read(small_usages, small_about, without=screened.promising)
    needed = kinds[~kinds["word"].isin(kept.sampled["word"].unique())]
    drawn = {
        p.name: sample_period(
            corpus,
            p,
            needed[needed["period"] == p.name],
            sample,
            seed=seed,
            language=language,
            smaller=smaller,
        )
        for p in periods
    }
    table = pd.concat([own.usages for own in drawn.values()], ignore_index=True)
    copies = {name: own.copies + kept.copies.get(name, Counter()) for name, own in drawn.items()}
    pairs = eligibility(
        chosen["words"],
        compared_pairs(periods),
        pd.concat([table[["word", "period"]], kept.sampled]),
        counts.to_dict(),
        least=least,
        reasons=chosen["reasons"],
    )
    for side in ("earlier", "later"):
        pairs[f"near_duplicates_{side}"] = [
            copies[p][w] for w, p in zip(pairs["word"], pairs[side], strict=True)
        ]
    pairs.to_parquet(comparisons, index=False)

    totals, words, names = (
        pd.read_parquet(sizes).set_index("period"),
        words_with_a_history(pairs, least),
        list(drawn),
    )
    table = with_units(in_order(table, words, names), totals["documents"].to_dict())
    write_usages(usages, table, read_speller(spellings, encoding, language), stored=True)
    kept.add_to(usages, words, names)

    formulas = [*kept.formulas, *(row for name, own in drawn.items() for row in own.formula_rows(name))]
    formulas.sort(key=lambda row: (names.index(row[1]), row[0]))
    write_json(about, _described(totals, copies, formulas) | {"screening": screened.as_json})


def _described(
    totals: pd.DataFrame, copies: dict[str, Counter[str]], formulas: list[tuple[Any, ...]]
) -> dict[str, Any]:
    in_formulas = dict.fromkeys(copies, 0)
    for _, period, _, _, count, _ in formulas:
        in_formulas[period] += count
    totals = totals.assign(
        resampled_by=totals["documents"].map(unit_kind),
        near_duplicates=[own.total() for own in copies.values()],
        formulas=list(in_formulas.values()),
    )
    notes = [_note_on(formulas, totals["formulas"].sum())] if formulas else []
    return {"periods": totals.to_dict("index"), "copies": copies, "formulas": formulas, "notes": notes}


def _note_on(formulas: Sequence[Sequence[object]], usages: int) -> str:
    words = counted(len({word for word, *_ in formulas}), "target")
    return f"The samples of {words} pass over {counted(usages, 'usage')} in set formulas; see formulas.tsv."
