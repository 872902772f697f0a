"""The Parquet files between stages."""

from collections.abc import Iterable
from pathlib import Path
from typing import Any, Self

import pandas as pd
import pyarrow as pa
import pyarrow.parquet as pq


class RowWriter:
    """Writes rows in groups, so that neither writer nor reader holds the whole file."""

    def __init__(self, path: Path, schema: pa.Schema, *, group: int = 10_000) -> None:
        self.writer = pq.ParquetWriter(path, schema, compression="zstd")
        self.schema, self.group = schema, group
        self.rows: list[dict[str, Any]] = []

    def write(self, row: dict[str, Any]) -> None:
        self.rows.append(row)
        if len(self.rows) >= self.group:
            self.flush()

    def flush(self) -> None:
        if self.rows:
            self.writer.write_table(pa.Table.from_pylist(self.rows, self.schema))
            self.rows = []

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        with self.writer:
            self.flush()


def read_all(paths: Iterable[Path]) -> pd.DataFrame:
    """The shards of one table. An empty shard has no say in the column types."""
    tables = [pd.read_parquet(path) for path in paths]
    return pd.concat([table for table in tables if len(table)] or tables, ignore_index=True)
