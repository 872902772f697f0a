"""Lemmatised sentences by period: ranges and filters apply here, after spaCy."""

import json
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.parquet as pq

from senseshift.arrays import Bools, Ints
from senseshift.corpus.dates import first_day, last_day
from senseshift.corpus.settings import Filter, Span
from senseshift.errors import SenseshiftError
from senseshift.progress import Progress
from senseshift.text.tidy import fold

TYPE = ["form", "lemma", "pos", "case"]  # what decides which target a token is


class Slice(Span):
    """A period, and the places of its source's shards among a stage's files."""

    shards: tuple[int, ...]


def within(date: str | None, period: Span) -> bool:
    if not period.dated:
        return True
    if date is None or last_day(date) < period.first_day or first_day(date) > period.last_day:
        return False
    if first_day(date) < period.first_day or last_day(date) > period.last_day:
        raise SenseshiftError(
            f"the date {date} is too vague to tell whether it falls in period {period.name}"
        )
    return True


def wanted(metadata: dict[str, str], filters: Filter) -> bool:
    return all(fold(metadata.get(key, "")) in map(fold, values) for key, values in filters.where.items())


@dataclass(frozen=True)
class Corpus:
    shards: Sequence[Path]
    periods: Sequence[Slice]
    filters: Filter

    def sentences(
        self, period: Slice, columns: list[str], losses: Counter[str] | None = None
    ) -> Iterator[pa.Table]:
        """The period's sentences in groups, counting in `losses` those that are left out."""
        losses = Counter() if losses is None else losses
        files = [pq.ParquetFile(self.shards[place]) for place in period.shards]
        progress = Progress(sum(file.metadata.num_rows for file in files), f"sentences of {period.name}")
        for file in files:
            for group in range(file.num_row_groups):
                table = file.read_row_group(group, list({*columns, "date", "metadata", "quality"}))
                dated = _each(table["date"], lambda date: within(date, period))
                chosen = dated & _each(table["metadata"], lambda text: wanted(json.loads(text), self.filters))
                kept = chosen & (table["quality"].to_numpy() >= np.float32(self.filters.min_quality))
                losses["undated"] += table["date"].null_count if period.dated else 0
                losses["dropped_by_metadata"] += int(dated.sum() - chosen.sum())
                losses["dropped_by_quality"] += int(chosen.sum() - kept.sum())
                progress.advance(len(table))
                if kept.any():
                    yield table.filter(kept).select(columns).combine_chunks()


def _each(column: pa.ChunkedArray, test: Callable[[Any], bool]) -> Bools:
    """`test` on every row, run once for each distinct value."""
    encoded = column.combine_chunks().dictionary_encode(null_encoding="encode")
    return np.array([test(value) for value in encoded.dictionary.to_pylist()], bool)[
        encoded.indices.to_numpy()
    ]


def tokens_of(sentences: pa.Table, columns: Sequence[str] = TYPE) -> tuple[pa.Table, Ints]:
    """A row for each word of the sentences, and the row of the sentence that it is in."""
    words = pa.table({name: pc.list_flatten(sentences[name]) for name in columns})
    return words, pc.list_parent_indices(sentences[columns[0]]).to_numpy()
