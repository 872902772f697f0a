"""Stage `score`."""

import json
import logging
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import numpy as np
import pyarrow.parquet as pq

from senseshift.arrays import Floats, Ints
from senseshift.change.graphs import SCORES, pairs_of, word_shard
from senseshift.corpus.usage_table import scorer_usages, sentence_shards
from senseshift.datasets.dwug import read_judgments
from senseshift.datasets.gold import match_words
from senseshift.parquet import RowWriter
from senseshift.progress import Progress, duration
from senseshift.scorers.base import Scorer
from senseshift.scorers.custom import checked_similarity
from senseshift.scorers.direct import fetched_scorer
from senseshift.scorers.judgments import JudgmentScorer
from senseshift.scorers.settings import Compute, Score
from senseshift.scorers.vectors import ABOUT, StoredScorer
from senseshift.stages.io import Output

logger = logging.getLogger("senseshift")
Records = list[dict[str, Any]]
Scored = Iterator[tuple[Floats, list[bool]]]
_TIMED_WORDS, _TIMED_PAIRS = 8, 4


def run(
    *,
    score: Score,
    judged: Path | None,
    encoding: str,
    shard: int,
    shards: int,
    compute: Compute,
    model: Path | None,
    usages: Path,
    pairs: Path,
    vectors: list[Path],
    scores: Output,
) -> None:
    """Give each pair of one shard of words its raw similarity."""
    records, about = word_shard(pairs, shard, shards), {}
    if not records:
        pq.write_table(SCORES.empty_table(), scores)
        return
    if vectors:
        device = None if records[0]["kind"] == "zipped" else _device(score, compute)
        stored = StoredScorer(score, vectors, sentence_shards(usages, len(vectors)), device)
        scale = stored.scale
        found: Scored = (
            (stored.similarity(_rows(r), pairs_of(r)), [False] * len(r["periods"])) for r in records
        )
    else:
        scorer = _judgments(judged, encoding, records) if judged else fetched_scorer(score, model, compute)
        if score.reads_pairs:
            _forecast(scorer, usages, word_shard(pairs, 0, 1))
            about = {name: str(getattr(scorer, name)) for name in ("device", "precision", "window")}
        scale, found = scorer.scale, _from_text(scorer, usages, records)
    progress = Progress(len(records), "words")
    with RowWriter(scores, SCORES.with_metadata({ABOUT: json.dumps(about)}), group=16) as writer:
        for record, (similarity, noise) in zip(records, found, strict=True):
            writer.write(
                {**record, "scale": scale, "similarity": similarity.astype(np.float32), "noise": noise}
            )
            progress.advance()


def _device(score: Score, compute: Compute) -> str | None:
    """The GPU that compares stored vectors, if one does."""
    if not (score.inverts and compute.names_gpu):
        return None
    from senseshift.scorers.gpu_queue import claim_gpu

    return claim_gpu(compute).device


def _rows(record: dict[str, Any]) -> Ints:
    return np.arange(record["row"], record["row"] + len(record["periods"]))


def _from_text(scorer: Scorer, usages: Path, records: Records) -> Scored:
    texts = iter(scorer_usages(usages, np.concatenate([_rows(record) for record in records])))
    for record in records:
        chosen = [next(texts) for _ in record["periods"]]
        yield checked_similarity(scorer, chosen, pairs_of(record)), scorer.noise(chosen)


def _forecast(scorer: Any, usages: Path, records: Records) -> None:
    """Say what all shards together will take, while stopping still costs nothing."""
    total = sum(len(pairs_of(record)) for record in records)
    timed = records[:: max(1, len(records) // _TIMED_WORDS)]
    random = np.random.default_rng(0)
    rows = np.concatenate([record["row"] + random.choice(pairs_of(record), _TIMED_PAIRS) for record in timed])
    distinct, places = np.unique(rows, return_inverse=True)
    seconds = total * scorer.seconds_a_pair(scorer_usages(usages, distinct), places.reshape(-1, 2))
    advice = " Fewer targets, `pair.kind: zipped` or a GPU would shorten that." if seconds > 3600 else ""
    work = f"{total:,} pairs of {len(records):,} words"
    logger.warning(f"{work} will take about {duration(seconds)} on {scorer.device}.{advice}")


def _judgments(folder: Path, encoding: str, records: Records) -> JudgmentScorer:
    judgments, words = read_judgments(folder, encoding), [record["word"] for record in records]
    theirs = match_words(words, judgments)
    return JudgmentScorer({word: judgments[theirs[word]] if word in theirs else [] for word in words})
