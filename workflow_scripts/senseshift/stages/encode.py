"""Stage `encode`."""

from pathlib import Path
from typing import Any

import numpy as np

from senseshift.corpus.usage_table import scorer_usages, sentence_shards
from senseshift.files import read_json, write_json
from senseshift.scorers.layers import LayerScorer
from senseshift.scorers.models import Model, find_model
from senseshift.scorers.settings import Compute, Encoder, Score
from senseshift.scorers.vectors import ABOUT, allocate
from senseshift.stages.io import Output


def run(
    *,
    encoder: Encoder,
    readers: list[Score],
    shard: int,
    shards: int,
    compute: Compute,
    model: Path,
    usages: Path,
    vectors: Output,
) -> None:
    """Encode one shard of sentences, keeping the layers that its `readers` need."""
    found = Model(**read_json(model))
    layers = sorted(
        {layer for score in readers for layer in LayerScorer.from_settings(score, found.depth).layers}
    )
    chosen = scorer_usages(usages, np.flatnonzero(sentence_shards(usages, shards) == shard))
    about: dict[str, Any] = {"depth": found.depth, "layers": layers}
    vectors.mkdir()
    if chosen:
        from senseshift.scorers.encoder import SentenceEncoder

        if not Path(found.folder).is_dir():  # the hub's cache was cleared since
            found = find_model(found.name, found.revision)
        network = SentenceEncoder(found, layers, encoder, compute)
        array = allocate(vectors, (len(chosen), len(layers), network.width))
        network.encode(chosen, array)
        array.flush()
        about |= {"device": str(network.device), "precision": network.precision, "subwords": network.subwords}
    write_json(vectors / ABOUT, about)
