"""Usages labelled with senses: a sentence a line in JSON, or a dictionary's examples in a table."""

from collections.abc import Iterator
from pathlib import Path
from typing import Any, NamedTuple

from senseshift.datasets.spans import locate
from senseshift.errors import SenseshiftError
from senseshift.files import open_text
from senseshift.settings import language_code
from senseshift.tables.read import json_lines, whole_number
from senseshift.tables.records import read_records
from senseshift.text.tidy import tidy
from senseshift.usage import Usage

_FIELDS = "[start, end, lemma, pos, sense, entry]"


class Labelled(NamedTuple):
    """Senses of two entries are homonyms. `pos`, `entry` and `language` are empty where unknown."""

    word: str
    pos: str
    sense: str
    entry: str
    language: str
    context: str
    start: int
    end: int

    @property
    def usage(self) -> Usage:
        return Usage(self.context, self.start, self.end)

    def at(self, usage: Usage) -> "Labelled":
        return self._replace(context=usage.context, start=usage.start, end=usage.end)


def holds_json(path: Path) -> bool:
    return bool({".jsonl", ".ndjson"} & {suffix.lower() for suffix in path.suffixes})


def read_labelled(path: Path, encoding: str) -> Iterator[Labelled]:
    if holds_json(path):
        with open_text(path, encoding) as handle:
            for where, sentence in json_lines(handle, path):
                yield from _words_of(sentence, where)
    else:
        for where, row in read_records(path, ["word", "sense", "context"], encoding):
            yield _example(row, where)


def _words_of(sentence: dict[str, Any], where: str) -> Iterator[Labelled]:
    text, words = sentence.get("text"), sentence.get("t")
    language = language_code(str(sentence.get("lang") or ""))
    if not (isinstance(text, str) and isinstance(words, list)):
        raise SenseshiftError(f"{where}: a sentence needs `text`, and under `t` a list of {_FIELDS}")
    for word in words:
        match word:
            case [int(start), int(end), str(lemma), pos, sense, entry] if lemma and sense not in (None, ""):
                if not (0 <= start < end <= len(text) and text[start:end].strip()):
                    raise SenseshiftError(f"{where}: the span {start}:{end} is no word of the text")
                entry = "" if entry is None else str(entry)
                yield Labelled(
                    lemma, str(pos or ""), _in_entry(entry, str(sense)), entry, language, text, start, end
                )
            case _:
                raise SenseshiftError(f"{where}: a labelled word is {_FIELDS}, not {word!r:.80}")


def _example(row: dict[str, str], where: str) -> Labelled:
    word, pos, sense, entry = (tidy(row.get(name, "")) for name in ("word", "pos", "sense", "entry"))
    if not (word and sense):
        raise SenseshiftError(f"{where}: an example needs a `word` and a `sense`")
    if tidy(row.get("start", "")):
        span = [whole_number(row.get(name, ""), where) for name in ("start", "end")]
        usage = locate([row["context"]], span[0], span[1], where)
    else:
        try:
            usage = Usage.marked(row["context"])
        except SenseshiftError as error:
            raise SenseshiftError(f"{where}: {error}, or give its `start` and `end`") from error
    return Labelled(word, pos, _in_entry(entry, sense), entry, "", usage.context, usage.start, usage.end)


def _in_entry(entry: str, sense: str) -> str:
    """A dictionary numbers the senses anew in each entry."""
    return f"{entry} {sense}".strip()
