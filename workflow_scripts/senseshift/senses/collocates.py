"""The content words that keep a sense company."""

import math
from collections import Counter
from collections.abc import Iterable
from itertools import islice

import pandas as pd

from senseshift.senses.lexicon import Lexicon

REACH = 5  # words on each side
_ADJACENT_WEIGHT = 2
_SHOWN = 8


def collocates(usages: pd.DataFrame, lexicon: Lexicon) -> dict[int, list[str]]:
    """For each sense of a word, what is far commoner beside it than beside the others or at large."""
    own_lemmas = lexicon.lemmas_in(usages["form"].unique())
    near: dict[int, Counter[str]] = {sense: Counter() for sense in usages["sense"].unique()}
    sources: dict[tuple[int, str], set[tuple[str, int]]] = {}
    columns = ("sense", "period", "unit", "text", "text_start", "text_end")
    for sense, period, unit, text, start, end in zip(
        *(usages[name].tolist() for name in columns), strict=True
    ):
        for lemma, weight in _neighbours(text, start, end, lexicon).items():
            if lemma not in own_lemmas:
                near[sense][lemma] += weight
                sources.setdefault((sense, lemma), set()).add((period, unit))
    sizes, everywhere = usages["sense"].value_counts().to_dict(), sum(near.values(), Counter())
    chosen = {}
    for sense, counts in near.items():
        scores = {}
        for lemma, count in counts.items():
            # What one document repeats is its topic, and not the sense's.
            if len(sources[sense, lemma]) > 1:
                elsewhere = (everywhere[lemma] - count) / max(1, len(usages) - sizes[sense])
                expected = sizes[sense] * max(elsewhere, 2 * (REACH + 1) * lexicon.share_of[lemma])
                scores[lemma] = count * math.log(count / expected / 2)
        chosen[sense] = [lexicon.spelling_of[lemma] for lemma in _best(scores.items())]
    return chosen


def _neighbours(text: str, start: int, end: int, lexicon: Lexicon) -> dict[str, int]:
    weights: dict[str, int] = {}
    # Piece by piece from the target outwards, since most of a sentence is out of reach.
    before = (form for piece in text[:start].split()[::-1] for form in lexicon.forms(piece)[::-1])
    after = (form for piece in text[end:].split() for form in lexicon.forms(piece))
    for side in (before, after):
        for distance, form in enumerate(islice(side, REACH)):
            if lemma := lexicon.lemma_of.get(form):
                weights[lemma] = max(weights.get(lemma, 1), 1 if distance else _ADJACENT_WEIGHT)
    return weights


def _best(scores: Iterable[tuple[str, float]]) -> list[str]:
    return [
        lemma for lemma, score in sorted(scores, key=lambda item: (-item[1], item[0]))[:_SHOWN] if score > 0
    ]
