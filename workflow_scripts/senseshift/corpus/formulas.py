"""Usages that say nothing of a word's meaning: an editor's references, running heads and set formulas."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass
from typing import NamedTuple

import regex

from senseshift.text.spelling import BROKEN

PROBE = 100  # a word's first sentences by priority, in which its formulas are looked for
_REPEATED = 5  # times among those
_FORMULA, _HEAD, _PHRASE = 8, 6, 4  # words
_FREELY_WORDED = 10  # usages
_REACH = 100  # characters on either side of the target
_UNCLOSED = 30  # characters; a sentence may end at the full stop of "[5th meeting, para. 2]"
_WORD = regex.compile(r"[\p{L}\p{M}#]+")
_NUMBER = regex.compile(r"\d[\d.,:/]*(?:st|nd|rd|th)?")
_OPENED = regex.compile(r"(?r)[\[(][^\[\]()]*(?:\([^()]*\)[^\[\]()]*)*$")
_CLOSED = regex.compile(r"(?:[^\[\]()]|\([^()]*\))*(?:[\])]|$)")


class Formula(NamedTuple):
    kind: str
    wording: str  # in lower case, with # for each number


@dataclass(frozen=True)
class Surroundings:
    """The words around a target, and the brackets that it stands in, if any."""

    words: list[str]
    first: int
    last: int
    is_capitalised: bool
    bracketed: str

    @classmethod
    def of(cls, text: str, start: int, end: int) -> "Surroundings":
        parts = text[max(0, start - _REACH) : start], text[start:end], text[end : end + _REACH]
        before, form, after = (_NUMBER.sub("#", part.replace(BROKEN, "").lower()) for part in parts)
        left, own = _WORD.findall(before), _WORD.findall(form)
        opened = _OPENED.search(before) if "(" in before or "[" in before else None
        closed = opened and _CLOSED.match(after)
        bracketed = opened[0] + form + closed[0] if opened and closed else ""
        if not bracketed.endswith(("]", ")")) and len(bracketed) > _UNCLOSED:
            bracketed = ""
        words = left + own + _WORD.findall(after)
        return cls(words, len(left), len(left) + len(own), text[start].isupper(), bracketed)

    def stretches(self, size: int) -> list[str]:
        """Each stretch of `size` words that holds the target, or else the whole of a shorter sentence."""
        size = min(size + self.last - self.first - 1, len(self.words))
        starts = range(max(0, self.last - size), min(self.first, len(self.words) - size) + 1)
        return [" ".join(self.words[start : start + size]) for start in starts]

    def possible_formulas(self) -> list[Formula]:
        formulas = [Formula("apparatus", self.bracketed)] if self.bracketed else []
        if self.is_capitalised:
            formulas += [Formula("heading", words) for words in self.stretches(_HEAD) if "#" in words]
        return formulas + [Formula("formula", words) for words in self.stretches(_FORMULA)]


def find_formulas(usages: Iterable[tuple[str, int, int]]) -> list[Formula | None]:
    """The formula that each usage is part of. They are one word's, in one period, in order of priority.

    Only the first PROBE decide what is a formula, so the answer does not depend on the size of the sample.
    """
    around = [Surroundings.of(*usage) for usage in usages]
    possible = [usage.possible_formulas() for usage in around]
    counts = Counter(formula for formulas in possible[:PROBE] for formula in set(formulas))
    repeated = {formula for formula, count in counts.items() if count >= _REPEATED}
    if repeated and not _is_used_freely(around[:PROBE]):
        # Set wording is then the word's ordinary use, and nothing would be left to stand for it.
        repeated = {formula for formula in repeated if formula.kind == "apparatus"}
    return [
        max((f for f in formulas if f in repeated or _is_reference(f)), key=counts.__getitem__, default=None)
        for formulas in possible
    ]


def _is_reference(formula: Formula) -> bool:
    """Square brackets with a number are an editor's, however rare."""
    return formula.wording.startswith("[") and "#" in formula.wording


def _is_used_freely(usages: list[Surroundings]) -> bool:
    phrases = [set(usage.stretches(_PHRASE)) for usage in usages]
    counts = Counter(phrase for own in phrases for phrase in own)
    return sum(all(counts[phrase] < _REPEATED for phrase in own) for own in phrases) >= _FREELY_WORDED
