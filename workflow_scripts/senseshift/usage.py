"""A usage: one occurrence of a target in its context."""

import unicodedata
from dataclasses import dataclass, replace

import regex

from senseshift.errors import SenseshiftError
from senseshift.text.spelling import Speller
from senseshift.text.tidy import tidy, tidy_piece

_CORE = regex.compile(r"\w(?:.*\w)?", regex.DOTALL)


@dataclass(frozen=True)
class Usage:
    """The target is `context[start:end]`."""

    context: str
    start: int
    end: int
    identifier: str = ""
    word: str = ""

    def __post_init__(self) -> None:
        if not 0 <= self.start < self.end <= len(self.context):
            raise SenseshiftError(
                f"the span {self.start}:{self.end} is not within the {len(self.context)} characters"
            )
        if not tidy(self.form):
            raise SenseshiftError(f"the span {self.start}:{self.end} holds only whitespace")

    @classmethod
    def marked(cls, text: str) -> "Usage":
        """A usage from text with its target in square brackets: "the river [bank]"."""
        found = list(regex.finditer(r"\[([^\[\]]+)\]", text))
        if len(found) != 1:
            raise SenseshiftError(f"mark one target with square brackets in {text!r}")
        start, end = found[0].span()
        return cls(text[:start] + found[0][1] + text[end:], start, end - 2)

    @property
    def form(self) -> str:
        return self.context[self.start : self.end]

    def tidied(self) -> "Usage":
        """Without invisible characters, and without punctuation that the span takes in."""
        core = _CORE.search(self.form)
        start, end = (self.start + core.start(), self.start + core.end()) if core else (self.start, self.end)
        while end < len(self.context) and unicodedata.combining(self.context[end]):
            end += 1
        left, form, right = self.context[:start], self.context[start:end], self.context[end:]
        return self._joined(tidy_piece(left).lstrip(), tidy(form), tidy_piece(right).rstrip())

    def respelled(self, speller: Speller) -> "Usage":
        """In the spelling that the encoder sees."""
        left, right = speller(self.context[: self.start]).text, speller(self.context[self.end :]).text
        return self._joined(left, speller(self.form).text or self.form, right)

    def _joined(self, left: str, form: str, right: str) -> "Usage":
        return replace(self, context=left + form + right, start=len(left), end=len(left) + len(form))
