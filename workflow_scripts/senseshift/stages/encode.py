"""Stage `encode`."""

from pathlib import Path

import numpy as np

from senseshift.corpus.usage_table import scorer_usages, sentence_shards
from senseshift.files import read_json, write_json
from senseshift.scorers.gpu_queue import claim_gpu
from senseshift.scorers.models import Model, still_at_hand
from senseshift.scorers.readers import about_vectors, build_encoder
from senseshift.scorers.settings import Compute, Score
from senseshift.scorers.vectors import ABOUT, allocate
from senseshift.stages.io import Output


def run(
    *,
    readers: list[Score],
    shard: int,
    shards: int,
    compute: Compute,
    model: Path,
    usages: Path,
    vectors: Output,
) -> None:
    """Encode one shard of sentences, keeping what its `readers` need."""
    chosen = scorer_usages(usages, np.flatnonzero(sentence_shards(usages, shards) == shard))
    vectors.mkdir()
    about = {}
    if chosen:
        found = still_at_hand(Model(**read_json(model)))
        encoder = build_encoder(readers, found, claim_gpu(compute))
        array = allocate(vectors, (len(chosen), *encoder.shape))
        encoder.encode(chosen, array)
        array.flush()
        about = about_vectors(encoder, found)
    write_json(vectors / ABOUT, about)
