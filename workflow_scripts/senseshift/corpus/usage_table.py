"""The table of usages that every data set becomes, with each word's rows together."""

from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.parquet as pq

from senseshift.arrays import Ints, stable_hash
from senseshift.text.spelling import Speller, quote
from senseshift.usage import StoredUsage, Usage

# `context` is the quotation, `text` what a scorer reads, and `sentence` a hash of that.
USAGES = pa.schema(
    [
        *((name, pa.string()) for name in ("word", "period", "identifier", "document", "date", "metadata")),
        *((name, pa.string()) for name in ("form", "context", "text", "pos")),
        *((name, pa.int64()) for name in ("start", "end", "text_start", "text_end", "sentence", "unit")),
    ]
)
# Each shard loads the model, and two run at a time. So many usages are worth a second one, and a further two.
_WORTH_A_SECOND, _WORTH_TWO_MORE = 100, 50_000
_ROWS_AT_ONCE = 20_000


def in_order(usages: pd.DataFrame, words: Sequence[str], periods: Sequence[str]) -> pd.DataFrame:
    """Only the usages of these words and periods, in their order."""
    word, period = (
        pd.Index(words).get_indexer(usages["word"]),
        pd.Index(periods).get_indexer(usages["period"]),
    )
    order = np.lexsort([period, word])
    return usages.iloc[order[(word[order] >= 0) & (period[order] >= 0)]].reset_index(drop=True)


def write_usages(path: Path, usages: pd.DataFrame, speller: Speller, *, stored: bool = False) -> None:
    """`stored` text comes from the lemmatised shards: it is tidy, and marks words broken across lines."""
    parts = (usages.iloc[start : start + _ROWS_AT_ONCE] for start in range(0, len(usages), _ROWS_AT_ONCE))
    write_usage_rows(path, (usage_rows(part, speller, stored=stored) for part in parts))


def write_usage_rows(path: Path, parts: Iterable[pa.Table]) -> None:
    """The parts have the schema USAGES."""
    with pq.ParquetWriter(path, USAGES, compression="zstd") as writer:
        for part in parts:
            writer.write_table(part, row_group_size=_ROWS_AT_ONCE)


def usage_rows(usages: pd.DataFrame, speller: Speller, *, stored: bool = False) -> pa.Table:
    """The usages in the schema USAGES: with their quotation, and the text that a scorer reads."""
    rows = usages.to_dict("records")
    for row in rows:
        given = Usage(row["context"], row["start"], row["end"])
        seen = (given if stored else given.tidied()).respelled(speller)
        if stored:
            row["context"] = quote(row["context"])
        row["date"] = row["date"] if isinstance(row["date"], str) else ""
        row["form"] = row["context"][given.start : given.end]
        row |= {"text": seen.context, "text_start": seen.start, "text_end": seen.end}
        row["sentence"] = stable_hash(seen.context)
    return pa.Table.from_pylist(rows, USAGES)


def scorer_usages(path: Path, rows: Ints) -> Iterator[StoredUsage]:
    """The table's `rows`, which must ascend, as scorers see them."""
    offset, columns = 0, ["text", "text_start", "text_end", "identifier", "word"]
    for batch in pq.ParquetFile(path).iter_batches(_ROWS_AT_ONCE, columns=columns):
        inside = rows[(rows >= offset) & (rows < offset + len(batch))]
        cells = batch.take(inside - offset).to_pydict().values()
        yield from (StoredUsage(*values) for values in zip(*cells, inside.tolist(), strict=True))
        offset += len(batch)


def sentence_shards(path: Path, shards: int) -> Ints:
    """The shard that encodes each row. Few usages leave some shards empty, which then load no model."""
    sentences = pq.read_table(path, columns=["sentence"])["sentence"].to_numpy()
    worthwhile = 1 if len(sentences) < _WORTH_A_SECOND else 2 * (1 + len(sentences) // _WORTH_TWO_MORE)
    return np.asarray(sentences % min(shards, worthwhile))
