"""Reading a set of training data in any of its formats."""

import glob
from collections.abc import Iterator
from pathlib import Path

from senseshift.datasets import dwug
from senseshift.datasets.senses import Labelled, holds_json, read_labelled
from senseshift.errors import SenseshiftError
from senseshift.tables.word_lists import read_targets
from senseshift.training.formats import DATA_FORMATS, Pairs
from senseshift.training.raw_text import RawText
from senseshift.training.settings import Data


def _paths(data: Data) -> list[Path]:
    paths: list[Path] = []
    for pattern in data.path:
        matches = [pattern] if Path(pattern).exists() else sorted(glob.glob(pattern))  # noqa: PTH207
        if not matches:
            raise SenseshiftError(f"{pattern} does not exist")
        paths += map(Path, matches)
    return list(dict.fromkeys(paths))


def data_files(data: Data) -> list[Path]:
    """Every file that the data set's examples depend on."""
    files: list[Path | None] = []
    layout = DATA_FORMATS[data.format]
    for path in _paths(data):
        if path.is_dir() and not layout.is_folder:
            raise SenseshiftError(f"{path} is a folder; name the files of {data.format}, or a glob")
        files += layout.files(path)
    return [file for file in files if file] + exclusion_files(data)


def exclusion_files(data: Data) -> list[Path]:
    files = []
    for path in map(Path, data.exclude):
        files += dwug.use_files(path) if path.is_dir() else [path]
    return files


def excluded_words(data: Data, encoding: str) -> set[str]:
    words: set[str] = set()
    for path in map(Path, data.exclude):
        if path.is_dir():
            words |= {use["word"] for use in dwug.read_uses(path, encoding)}
        elif holds_json(path):
            words |= {labelled.word for labelled in read_labelled(path, encoding)}
        else:
            words |= {target.word for target in read_targets(path, encoding)}
    return words


def read_judged(data: Data, encoding: str) -> Pairs:
    read = DATA_FORMATS[data.format].pairs
    assert read
    return read(_paths(data), encoding)


def read_text(data: Data, encoding: str) -> RawText:
    return RawText.from_files(_paths(data), encoding)


def read_senses(data: Data, encoding: str) -> Iterator[Labelled]:
    """Of a file in several languages, only the set's `language`, if it has one."""
    for path in _paths(data):
        for labelled in read_labelled(path, encoding):
            if not (data.language and labelled.language) or labelled.language == data.language:
                yield labelled
