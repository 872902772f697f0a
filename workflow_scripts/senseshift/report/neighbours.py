"""The sentences before and after a usage, from the lemmatised shards."""

from collections import defaultdict
from collections.abc import Collection, Iterator, Sequence
from pathlib import Path

import numpy as np
import pyarrow as pa
import pyarrow.parquet as pq

from senseshift.report.extras import Neighbours
from senseshift.report.records import Row
from senseshift.senses.lines import lasting_part
from senseshift.text.spelling import quote

_COLUMNS = ["key", "document", "position", "text"]
_WIDEST_GAP = 20  # in characters; after a longer one, other text stood between two sentences


def find_neighbours(shards: Sequence[Path], usages: Collection[tuple[str, str]]) -> Neighbours:
    """For `usages` by identifier and document, in one pass over the corpus."""
    identifiers = defaultdict(list)
    for identifier, document in usages:
        identifiers[int(lasting_part(identifier).partition("-")[0], 16), document].append(identifier)
    keys = np.array([key for key, _ in identifiers], np.uint64)
    neighbours: dict[tuple[str, str], tuple[str, str]] = {}
    for shard in shards if usages else ():
        for table, rows in _overlapping(shard):
            wanted = np.isin(table["key"].to_numpy().astype(np.uint64), keys)
            found = [row for row in np.flatnonzero(wanted).tolist() if row in rows]
            near = sorted({row + step for row in found for step in (-1, 0, 1)} - {-1, len(table)})
            sentence_at = dict(zip(near, table.take(np.array(near, int)).to_pylist(), strict=True))
            for row in found:
                before, own, after = sentence_at.get(row - 1), sentence_at[row], sentence_at.get(row + 1)
                for identifier in identifiers.pop((own["key"], own["document"]), ()):
                    neighbours[identifier, own["document"]] = (
                        quote(before["text"]) if before and _adjoin(before, own) else "",
                        quote(after["text"]) if after and _adjoin(own, after) else "",
                    )
    return neighbours


def _overlapping(shard: Path) -> Iterator[tuple[pa.Table, range]]:
    """Tables of sentences, each with the rows whose neighbours it holds too."""
    carried = None
    for batch in pq.ParquetFile(shard).iter_batches(columns=_COLUMNS):
        table = pa.table(batch) if carried is None else pa.concat_tables([carried, pa.table(batch)])
        yield table, range(0 if carried is None else len(carried) - 1, len(table) - 1)
        carried = table.slice(max(0, len(table) - 2))
    if carried is not None:
        yield carried, range(len(carried) - 1, len(carried))


def _adjoin(first: Row, second: Row) -> bool:
    step = second["position"] - first["position"]
    return bool(first["document"] == second["document"] and 0 < step <= len(first["text"]) + _WIDEST_GAP)
