"""A word's senses as a dictionary would list them."""

from collections import Counter
from typing import Any

import pandas as pd

from senseshift.senses.base import NOISE
from senseshift.senses.collocates import collocates
from senseshift.senses.edits import WordEdits
from senseshift.senses.lexicon import Lexicon
from senseshift.senses.names import labels, sense_substitutes

_MOSTLY = 0.8


def describe_senses(
    sample: pd.DataFrame, substitutes: pd.DataFrame, lexicon: Lexicon, edits: WordEdits
) -> list[dict[str, Any]]:
    """A row for each sense. `substitutes` are those of some of the `sample`'s rows."""
    sample = sample[sample["sense"] != NOISE]
    senses = range(max([-1, *sample["sense"], *edits.names]) + 1)
    by_substitutes = _substitutes(sample, substitutes, lexicon) if len(substitutes) else {}
    by_collocates = collocates(sample, lexicon)
    replacing, near = (
        [found.get(sense, []) for sense in senses] for found in (by_substitutes, by_collocates)
    )
    made = labels(replacing, near)
    tags = list(zip(sample["sense"].tolist(), sample["pos"].fillna("").tolist(), strict=True))
    return [
        {
            "sense": sense,
            "label": edits.names.get(sense, made[sense]),
            "substitutes": ", ".join(replacing[sense]),
            "collocates": ", ".join(near[sense]),
            "pos": _part_of_speech([tag.strip() for own, tag in tags if own == sense]),
        }
        for sense in senses
    ]


def _substitutes(sample: pd.DataFrame, substitutes: pd.DataFrame, lexicon: Lexicon) -> dict[int, list[str]]:
    lines = substitutes.join(sample["sense"], on="row", how="inner")
    # The lemmatiser may not know that a rare or an old form is the word itself, but the sample shows it.
    itself = [lexicon.spelling_of[lemma] for lemma in lexicon.lemmas_in(sample["form"].unique())]
    lines = lines[~lines["substitute"].isin(itself)]
    return sense_substitutes(lines) if len(lines) else {}


def _part_of_speech(tags: list[str]) -> str:
    """The one that nearly all usages have, or else the two commonest."""
    common = Counter(filter(None, tags)).most_common(2)
    if common and common[0][1] >= _MOSTLY * sum(map(bool, tags)):
        return common[0][0]
    return ", ".join(tag for tag, _ in common)
