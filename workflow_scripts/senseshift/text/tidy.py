"""Removal of what a reader cannot see: it differs between copies of the same text."""

import re
import unicodedata

# Controls, soft hyphens, zero-width spaces, direction marks and lone surrogates. Joiners stay: they
# are part of Persian and Indic spelling.
_INVISIBLE = re.compile(
    "[\x00-\x08\x0e-\x1f\x7f-\x84\x86-\x9f\xad\u200b\u200e\u200f\u202a-\u202e\u2060\u2066-\u2069"
    "\ud800-\udfff\ufeff]"
)
_LINE_BREAK = re.compile("\r\n?|[\x85\u2028\u2029]")
_SOFT_BREAK = re.compile("\xad[ \t]*\n[ \t]*")
_BLANKS = re.compile(r"[^\S\n]{2,}|[^\S\n ]")
_WHITESPACE = re.compile(r"\s+")
_DOTLESS_I = ("tr", "az", "crh", "gag", "tt")  # languages whose I is the capital of ı, and İ of i
_IRISH_PREFIX = re.compile(r"\b([nt])(?=[AEIOUÁÉÍÓÚ])")  # nAthair is n-athair in lower case


def tidy_lines(text: str) -> str:
    """Composed accents, single spaces and no invisible characters, with line breaks kept."""
    text = _INVISIBLE.sub("", _SOFT_BREAK.sub("", _LINE_BREAK.sub("\n", text)))
    return _BLANKS.sub(" ", unicodedata.normalize("NFC", text))


def tidy_piece(text: str) -> str:
    """The same on one line, keeping a space at either end."""
    if text.isprintable() and "  " not in text and unicodedata.is_normalized("NFC", text):
        return text  # most text, and ten times as quick to see
    return _WHITESPACE.sub(" ", tidy_lines(text))


def tidy(text: str) -> str:
    return tidy_piece(text).strip()


def fold(word: str, language: str = "") -> str:
    """The spelling by which words are matched. Not `casefold`, which would merge Maße and Masse."""
    return lower(tidy(word), language).replace("’", "'").replace("\u2010", "-").replace("\u2011", "-")


def lower(word: str, language: str = "") -> str:
    if language in _DOTLESS_I:
        word = word.replace("I", "ı")
    elif language == "ga":
        word = _IRISH_PREFIX.sub(r"\1-", word)
    return word.replace("İ", "i").lower()


def upper(word: str, language: str = "") -> str:
    return (word.replace("i", "İ") if language in _DOTLESS_I else word).upper()


def without_accents(word: str) -> str:
    letters = unicodedata.normalize("NFD", word.replace("ı", "i"))
    return "".join(letter for letter in letters if not unicodedata.combining(letter))
