"""The phrases, names and forms that a word's usages stand in."""

from collections import Counter, defaultdict
from collections.abc import Container, Iterator
from dataclasses import dataclass
from functools import lru_cache
from typing import NamedTuple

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
_USAGES_OF_A_WORD = 10_000
_Key = tuple[int, tuple[str, ...]]  # the target's place among the words around it, with 0 for any number


class _Wording(NamedTuple):
    key: _Key
    spelling: str
    words: list[str]
    has_name_or_number: bool


@dataclass(frozen=True)
class Pattern:
    text: str
    usages: Bools
    has_content: bool = True  # and is not only function words around the target


def phrases(usages: pd.DataFrame, content: Container[str], language: str) -> list[Pattern]:
    """The target with one or two words next to it, wherever several usages share those."""
    rows: dict[_Key, list[int]] = defaultdict(list)
    spellings: dict[_Key, Counter[tuple[str, bool]]] = defaultdict(Counter)
    for row, span in enumerate(_spans(usages)):
        for key, spelling, words, has_name_or_number in _wordings(*span, language):
            has_content = has_name_or_number or any(word in content for word in words)
            # One function word is no phrase: a new sense often brings its own, as in "want to".
            if has_content or len(words) > 1:
                rows[key].append(row)
                spellings[key][spelling, has_content] += 1
    patterns = []
    for key in (key for key, own in rows.items() if len(own) >= _FEWEST):
        (spelling, has_content), _ = spellings[key].most_common(1)[0]
        patterns.append(Pattern(spelling, np.bincount(rows[key], minlength=len(usages)) > 0, has_content))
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


@lru_cache(maxsize=_USAGES_OF_A_WORD)  # each pair of periods asks again
def _wordings(text: str, start: int, end: int, language: str) -> list[_Wording]:
    wordings = []
    for before, after in _surroundings(text, start, end):
        words = [fold(word, language) for word in (*before, *after)]
        key = len(before), tuple(_NUMBER.sub("0", word) for word in words)
        has_name_or_number = any(
            word[0].isdigit() or (word[0].isupper() and not text.startswith(word)) for word in before + after
        )
        spelling = " ".join([*before, text[start:end], *after])
        wordings.append(_Wording(key, spelling, words, has_name_or_number))
    return wordings


def _surroundings(text: str, start: int, end: int) -> set[tuple[tuple[str, ...], tuple[str, ...]]]:
    before, after = (
        tuple(filter(None, match.groups())) if match else ()
        for match in (_BEFORE.search(text, 0, start), _AFTER.match(text, end))
    )
    options = {(before[-1:], ()), (before, ()), ((), after[:1]), ((), after), (before[-1:], after[:1])}
    return options - {((), ())}
