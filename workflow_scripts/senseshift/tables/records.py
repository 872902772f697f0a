"""Streaming the rows of a CSV or TSV file whose cells hold running text."""

import csv
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import islice
from pathlib import Path

from senseshift.errors import SenseshiftError
from senseshift.files import UTF8, open_text
from senseshift.tables.read import SEPARATORS, column_name, numbered

Record = tuple[str, dict[str, str]]


@dataclass(frozen=True)
class Header:
    line: int
    separator: str
    names: list[str]


def read_records(
    path: Path, required: Sequence[str], encoding: str = UTF8, *, quoted_tabs: bool = True
) -> Iterator[Record]:
    """Each row by column name, after where it stands. Cells are left exactly as they are.

    The header is the first row that has the `required` columns, which also tells the separator.
    """
    header = find_header(path, [column_name(name) for name in required], encoding)
    if header is None:
        return
    quoted = header.separator != "\t" or (quoted_tabs and _is_quoted(path, header, encoding))
    yield from _records(path, header, encoding, quoted=quoted)


def find_header(path: Path, required: list[str], encoding: str) -> Header | None:
    """None for an empty file."""
    with open_text(path, encoding) as handle:
        top = [line[:100_000] for line in islice(handle, 20)]
    candidates = [
        Header(number, separator, [column_name(cell) for cell in cells])
        for number, line in enumerate(top, 1)
        for separator in SEPARATORS
        for cells in csv.reader([line.lstrip("\ufeff")], delimiter=separator, skipinitialspace=True)
        if line.strip()
    ]
    if not candidates:
        return None
    best = max(candidates, key=lambda c: (sum(name in c.names for name in required), -c.line, len(c.names)))
    for name in required:
        if name not in best.names:
            raise SenseshiftError(f"{path} has no column `{name}`; it has {', '.join(best.names)[:200]}")
        if best.names.count(name) > 1:
            raise SenseshiftError(f"{path}, line {best.line}: two columns are named `{name}`")
    if len(best.names) == 1 and ".csv" in path.name.lower():
        return Header(best.line, ",", best.names)
    return best


def _is_quoted(path: Path, header: Header, encoding: str) -> bool:
    """Tab-separated files come with and without quoting. Take the reading that loses no row."""

    def count(*, quoted: bool) -> int:
        try:
            return sum(1 for _ in _records(path, header, encoding, quoted=quoted))
        except SenseshiftError:
            return -1

    return count(quoted=True) >= count(quoted=False)


def _records(path: Path, header: Header, encoding: str, *, quoted: bool) -> Iterator[Record]:
    width = len(header.names)
    needed = max(place for place, name in enumerate(header.names, 1) if name)
    with open_text(path, encoding) as handle:
        reader = csv.reader(
            islice(handle, header.line, None),
            delimiter=header.separator,
            quoting=csv.QUOTE_MINIMAL if quoted else csv.QUOTE_NONE,
            strict=True,
        )
        for where, cells in numbered(reader, path, header.line):
            if not "".join(cells).strip():
                continue
            if len(cells) < needed or "".join(cells[width:]).strip():
                raise SenseshiftError(f"{where}: {len(cells)} cells, but the header has {width}")
            if (
                column_name(cells[0][:100]) != header.names[0]
                or list(map(column_name, cells)) != header.names
            ):
                yield where, dict(zip(header.names, cells, strict=False))
