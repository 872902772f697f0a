"""The small sample that screening drew. Most words keep it, and need not be drawn again."""

from collections import Counter
from collections.abc import Collection, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import pandas as pd
import pyarrow as pa
import pyarrow.parquet as pq

from senseshift.corpus.usage_table import USAGES, in_order, write_usage_rows
from senseshift.files import read_json


@dataclass(frozen=True)
class KeptSample:
    """Stored `usages`, with the `copies` (by period and word) and `formulas` that they passed over."""

    usages: pa.Table = field(default_factory=USAGES.empty_table)
    copies: dict[str, Counter[str]] = field(default_factory=dict)
    formulas: list[tuple[Any, ...]] = field(default_factory=list)

    @classmethod
    def read(cls, usages: Path, about: Path, *, without: Collection[str]) -> "KeptSample":
        stored, described = pq.read_table(usages), read_json(about)
        word_of_row = stored["word"].to_pandas()
        is_kept = ~word_of_row.isin(without)
        words = set(word_of_row[is_kept])
        copies = {
            period: Counter({word: count for word, count in counts.items() if word in words})
            for period, counts in described["copies"].items()
        }
        formulas = [tuple(row) for row in described["formulas"] if row[0] in words]
        return cls(stored.filter(pa.array(is_kept)), copies, formulas)

    @property
    def sampled(self) -> pd.DataFrame:
        """Each usage's `word` and `period`."""
        return self.usages.select(["word", "period"]).to_pandas()

    def add_to(self, path: Path, words: Sequence[str], periods: Sequence[str]) -> None:
        """Put these usages among those of a stored table, in the order of the `words` and `periods`."""
        if not len(self.usages):
            return
        whole = pa.concat_tables([pq.read_table(path), self.usages])
        places = whole.select(["word", "period"]).to_pandas().reset_index(names="row")
        rows = in_order(places, words, periods)["row"].to_numpy()
        write_usage_rows(path, [whole.take(rows)])
