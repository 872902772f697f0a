"""The phrases, names and forms that a word's usages stand in."""

from collections import Counter, defaultdict
from collections.abc import Container, Iterator
from dataclasses import dataclass

import numpy as np
import pandas as pd
import regex

from senseshift.arrays import Bools
from senseshift.corpus.languages import CAPITALISES_NOUNS
from senseshift.text.tidy import fold

# A phrase ends at punctuation, but not at a hyphen or an apostrophe.
_WORD = r"\w+(?:['’]\w+)?"
_BEFORE = regex.compile(rf"(?r)(?:({_WORD})[ -])?({_WORD})[ -]$")
_AFTER = regex.compile(rf"[ -]({_WORD})(?:[ -]({_WORD}))?")
_MID_SENTENCE = regex.compile(r"(?r)\p{Ll}[\w'’]*[,;]? $")
_NUMBER = regex.compile(r"^\d\w*")
_FEWEST = 3


@dataclass(frozen=True)
class Pattern:
    text: str
    usages: Bools
    has_content: bool = True  # and is not only function words around the target


def phrases(usages: pd.DataFrame, content: Container[str], language: str) -> list[Pattern]:
    """The target with one or two words next to it, wherever several usages share those."""
    rows: dict[tuple[tuple[str, ...], ...], list[int]] = defaultdict(list)
    spellings: dict[tuple[tuple[str, ...], ...], Counter[tuple[str, bool]]] = defaultdict(Counter)
    for row, (text, start, end) in enumerate(_spans(usages)):
        for before, after in _surroundings(text, start, end):
            key = tuple(
                tuple(_NUMBER.sub("0", fold(word, language)) for word in side) for side in (before, after)
            )
            has_content = any(
                fold(word, language) in content
                or word[0].isdigit()
                or (word[0].isupper() and not text.startswith(word))
                for word in (*before, *after)
            )
            # One function word is no phrase: a new sense often brings its own, as in "want to".
            if has_content or len(before) + len(after) > 1:
                rows[key].append(row)
                spellings[key][" ".join([*before, text[start:end], *after]), has_content] += 1
    patterns = []
    for key in (key for key, own in rows.items() if len(own) >= _FEWEST):
        (spelling, has_content), _ = spellings[key].most_common(1)[0]
        patterns.append(Pattern(spelling, np.isin(np.arange(len(usages)), rows[key]), has_content))
    return patterns


def in_names(usages: pd.DataFrame, language: str) -> Bools:
    """Tagged as a proper noun or, where nouns have no capitals, written with one in mid-sentence."""
    tagged = (usages["pos"] == "PROPN").to_numpy(bool)
    if language in CAPITALISES_NOUNS:
        return tagged
    capital = [
        text[start].isupper() and bool(_MID_SENTENCE.search(text, 0, start))
        for text, start, _ in _spans(usages)
    ]
    return tagged | np.array(capital, bool)


def forms(usages: pd.DataFrame, language: str) -> list[Pattern]:
    """Each inflected form, with its part of speech where that is known."""
    names = np.array(
        [
            fold(text[start:end], language) + (f" ({pos})" if pos else "")
            for (text, start, end), pos in zip(
                _spans(usages), usages["pos"].fillna("").str.strip(), strict=True
            )
        ]
    )
    return [Pattern(str(name), names == name) for name in np.unique(names)]


def _spans(usages: pd.DataFrame) -> Iterator[tuple[str, int, int]]:
    return zip(*(usages[name].tolist() for name in ("text", "text_start", "text_end")), strict=True)


def _surroundings(text: str, start: int, end: int) -> set[tuple[tuple[str, ...], tuple[str, ...]]]:
    before, after = (
        tuple(filter(None, match.groups())) if match else ()
        for match in (_BEFORE.search(text, 0, start), _AFTER.match(text, end))
    )
    options = {(before[-1:], ()), (before, ()), ((), after[:1]), ((), after), (before[-1:], after[:1])}
    return options - {((), ())}
