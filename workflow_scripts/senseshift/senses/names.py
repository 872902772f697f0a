"""A sense's substitutes and label, from the substitutes of its lines."""

from collections.abc import Sequence

import pandas as pd

_SHOWN, _IN_LABEL = 5, 2
_CONTRAST = 0.5


def sense_substitutes(lines: pd.DataFrame) -> dict[int, list[str]]:
    """For one word. `lines` has a `row`, its `sense`, and a `substitute` with its `probability` there.

    A substitute counts for more the more lines take it, and for less if another sense takes it too.
    """
    # The root keeps one line that is sure of its word from outvoting the others.
    votes = (lines["probability"] ** 0.5).groupby([lines["substitute"], lines["sense"]]).sum()
    fit = votes.unstack(fill_value=0) / lines.groupby("sense")["row"].nunique()
    chosen = {}
    for sense in fit.columns:
        own, rival = fit[sense], fit.drop(columns=sense).max(axis=1).fillna(0)
        scores = (own * (own / (own + rival)) ** _CONTRAST)[own > 0]
        chosen[int(sense)] = list(scores.nlargest(_SHOWN).index)
    return chosen


def labels(substitutes: Sequence[Sequence[str]], collocates: Sequence[Sequence[str]]) -> list[str]:
    """A short label for each sense of a word, no two alike."""
    made: list[str] = []
    for sense, (replacing, near) in enumerate(zip(_told_apart(substitutes), collocates, strict=True)):
        options = [", ".join(replacing[:size]) for size in range(_IN_LABEL, _SHOWN + 1)] if replacing else []
        options += [f"near {', '.join(near[:size])}" for size in range(_IN_LABEL, _SHOWN + 1)] if near else []
        made.append(next((label for label in options if label not in made), f"sense {sense}"))
    return made


def _told_apart(substitutes: Sequence[Sequence[str]]) -> list[list[str]]:
    """Senses whose labels would have the same words keep one of them, and go on with words of their own."""
    heads = [set(words[:_IN_LABEL]) for words in substitutes]
    told_apart = []
    for sense, words in enumerate(substitutes):
        rivals = [
            substitutes[other] for other, head in enumerate(heads) if other != sense and head == heads[sense]
        ]
        own = [word for word in words[_IN_LABEL:] if _comes_first(word, words, rivals)]
        own = [word for word in own if {words[0], word} not in heads]
        told_apart.append([words[0], *own] if rivals and own else list(words))
    return told_apart


def _comes_first(word: str, words: Sequence[str], rivals: Sequence[Sequence[str]]) -> bool:
    return all(word not in rival or words.index(word) < rival.index(word) for rival in rivals)
