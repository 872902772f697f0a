"""Stored vectors: a folder for each shard of sentences, with a memory-mapped array."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

import numpy as np

from senseshift.arrays import Floats, Ints
from senseshift.files import read_json
from senseshift.scorers.layers import LayerScorer
from senseshift.scorers.readers import build_reader
from senseshift.scorers.settings import Score

ARRAY, ABOUT = "vectors.npy", "about.json"


def allocate(folder: Path, shape: tuple[int, int, int]) -> np.memmap[Any, Any]:
    """A mapped array whose space is written out first: a full disk would later kill us without a word."""
    array = np.lib.format.open_memmap(folder / ARRAY, "w+", np.float16, shape)
    with (folder / ARRAY).open("r+b") as handle:
        handle.seek(array.offset)
        for _ in range(shape[0]):
            handle.write(bytes(array[0].nbytes))
    return array


class StoredScorer:
    """A scorer on the vectors that `encode` stored. `shard_of` says which folder holds each usage."""

    def __init__(
        self, score: Score, folders: Sequence[Path], shard_of: Ints, device: str | None = None
    ) -> None:
        self.scorer, self.columns = build_reader(score, read_json(folders[shard_of[0]] / ABOUT))
        if isinstance(self.scorer, LayerScorer):
            self.scorer = replace(self.scorer, device=device)
        self.scale = self.scorer.scale
        self.shard_of = shard_of
        self.place = np.zeros(len(shard_of), np.int64)
        self.arrays = {}
        for shard in np.unique(shard_of):
            self.place[shard_of == shard] = np.arange((shard_of == shard).sum())
            self.arrays[shard] = np.load(folders[shard] / ARRAY, mmap_mode="r")

    def vectors(self, rows: Ints) -> Floats:
        """This scorer's layers, for rows of the usage table."""
        return np.stack([self.arrays[self.shard_of[row]][self.place[row], self.columns] for row in rows])

    def similarity(self, rows: Ints, pairs: Ints) -> Floats:
        """For pairs of places in `rows`."""
        return self.scorer.compare(self.vectors(rows), pairs)
