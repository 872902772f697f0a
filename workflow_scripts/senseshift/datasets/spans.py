"""Checking that a span from a file still points at its target."""

import unicodedata
from collections.abc import Sequence
from itertools import chain

import regex

from senseshift.errors import SenseshiftError
from senseshift.text.tidy import tidy, tidy_piece
from senseshift.usage import Usage

_SPACED = regex.compile(r"[\p{Ll}\p{Lu}]{2}")  # letters of scripts that put spaces between words
_IN_WORD = regex.compile(r"\w")


def locate(readings: Sequence[str], start: int, end: int, where: str) -> Usage:
    """The usage in the first reading of a context, unless the span frames a whole word only in another.

    Saving a file can decompose its accents or pad its cells, after the offsets were counted.
    """
    restored = (unicodedata.normalize("NFC", reading).lstrip() for reading in readings)
    context = next(
        (text for text in chain(readings, restored) if _frames_a_word(text, start, end)), readings[0]
    )
    try:
        usage = Usage(context, start, end)
    except SenseshiftError as error:
        raise SenseshiftError(f"{where}: {error}") from error
    form = usage.form
    inside = _SPACED.fullmatch(context[:start][-1:] + form[0]) or _SPACED.fullmatch(
        context[end - 1 : end + 1]
    )
    # A stem or a part of a compound may be a target, but not if it reaches over a space.
    if inside and " " in tidy_piece(form):
        raise SenseshiftError(f"{where}: the span {start}:{end}, {form!r}, cuts through a word")
    return usage


def _frames_a_word(context: str, start: int, end: int) -> bool:
    """Whether the span holds whole words, with or without punctuation."""
    form, before, after = context[start:end], context[:start][-1:], context[end : end + 1]
    whole = len(form) == end - start and form == form.strip() and bool(_IN_WORD.search(form))
    return whole and not _IN_WORD.search(before + after)


def read_span(cell: str, where: str) -> tuple[int, int]:
    span = regex.fullmatch(r"(\d+) ?: ?(\d+)", tidy(cell))
    if span is None:
        raise SenseshiftError(f"{where}: a span is start:end, not {cell!r}")
    return int(span[1]), int(span[2])
