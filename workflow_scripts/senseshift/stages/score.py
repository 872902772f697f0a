"""Stage `score`."""

from pathlib import Path

import numpy as np

from senseshift.change.graphs import SCORES, pairs_of, word_shard
from senseshift.corpus.usage_table import scorer_usages, sentence_shards
from senseshift.datasets.dwug import read_judgments
from senseshift.datasets.gold import match_words
from senseshift.parquet import RowWriter
from senseshift.progress import Progress
from senseshift.scorers.custom import checked_similarity, load_scorer
from senseshift.scorers.judgments import JudgmentScorer
from senseshift.scorers.settings import Score
from senseshift.scorers.vectors import StoredScorer
from senseshift.stages.io import Output


def run(
    *,
    score: Score,
    judged: Path | None,
    encoding: str,
    shard: int,
    shards: int,
    usages: Path,
    pairs: Path,
    vectors: list[Path],
    scores: Output,
) -> None:
    """Give each pair of one shard of words its raw similarity."""
    records = word_shard(pairs, shard, shards)
    spans = [np.arange(record["row"], record["row"] + len(record["periods"])) for record in records]
    progress = Progress(len(records), "words")
    with RowWriter(scores, SCORES, group=16) as writer:
        if not records:
            return
        if vectors:
            stored = StoredScorer(score, vectors, sentence_shards(usages, len(vectors)))
        else:
            scorer = (
                _judgments(judged, encoding, [r["word"] for r in records]) if judged else load_scorer(score)
            )
            texts = iter(scorer_usages(usages, np.concatenate(spans)))
        for record, rows in zip(records, spans, strict=True):
            if vectors:
                scale, noise = stored.scale, [False] * len(rows)
                similarity = stored.similarity(rows, pairs_of(record))
            else:
                chosen = [next(texts) for _ in rows]
                scale, noise = scorer.scale, scorer.noise(chosen)
                similarity = checked_similarity(scorer, chosen, pairs_of(record))
            writer.write(
                {**record, "scale": scale, "similarity": similarity.astype(np.float32), "noise": noise}
            )
            progress.advance()


def _judgments(folder: Path, encoding: str, words: list[str]) -> JudgmentScorer:
    judgments = read_judgments(folder, encoding)
    theirs = match_words(words, judgments)
    return JudgmentScorer({word: judgments[theirs[word]] if word in theirs else [] for word in words})
