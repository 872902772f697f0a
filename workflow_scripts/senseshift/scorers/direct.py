"""Scoring in memory, without the workflow."""

from collections import defaultdict
from collections.abc import Sequence

import numpy as np

from senseshift.arrays import Floats, Ints
from senseshift.errors import SenseshiftError
from senseshift.scorers.base import Scorer
from senseshift.scorers.custom import checked_similarity, load_scorer
from senseshift.scorers.layers import LayerScorer, cosine_matrix
from senseshift.scorers.models import find_model
from senseshift.scorers.settings import Compute, Score
from senseshift.text.spelling import Speller
from senseshift.usage import Usage


class EncoderScorer(Scorer):
    """COND or a cosine together with its encoder."""

    def __init__(self, score: Score, compute: Compute) -> None:
        from senseshift.scorers.encoder import SentenceEncoder

        model = find_model(score.model, score.revision)
        self.on_layers = LayerScorer.from_settings(score, model.depth)
        self.encoder = SentenceEncoder(model, self.on_layers.layers, score, compute)
        self.scale = self.on_layers.scale

    def similarity(self, usages: Sequence[Usage], pairs: Ints) -> Floats:
        return self.on_layers.compare(self.encoder.encode(usages), pairs)

    def matrix(self, first: Usage, second: Usage) -> Floats:
        """COND's matrix S over this scorer's layers: rows for `first`, columns for `second`."""
        return cosine_matrix(*self.encoder.encode(prepare([first, second])))


def build_scorer(score: Score, compute: Compute | None = None) -> Scorer:
    if score.is_custom:
        return load_scorer(score)
    if score.encoder is None:
        raise SenseshiftError("scorer `judgments` needs a data set in DWUG layout: name it under `usages`")
    return EncoderScorer(score, compute or Compute())


def prepare(usages: Sequence[Usage]) -> list[Usage]:
    """Usages as every scorer sees them."""
    speller = Speller()
    return [usage.tidied().respelled(speller) for usage in usages]


def score_neighbours(scorer: Scorer, usages: Sequence[Usage]) -> Floats:
    """Similarities of prepared usages 0 and 1, 2 and 3, and so on, which may be of many words."""
    pairs = np.arange(len(usages)).reshape(-1, 2)
    if isinstance(scorer, EncoderScorer):
        return scorer.similarity(usages, pairs)
    # Other scorers are promised one word at a time.
    rows_of = defaultdict(list)
    for row, (first, _) in enumerate(pairs):
        rows_of[usages[first].word].append(row)
    result = np.empty(len(pairs))
    for rows in rows_of.values():
        chosen = [usages[index] for index in pairs[rows].ravel().tolist()]
        result[rows] = checked_similarity(scorer, chosen, pairs[: len(rows)])
    return result
