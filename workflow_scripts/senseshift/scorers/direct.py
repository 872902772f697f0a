"""Scoring in memory, without the workflow."""

from collections import defaultdict
from collections.abc import Sequence
from pathlib import Path

import numpy as np

from senseshift.arrays import Floats, Ints
from senseshift.errors import SenseshiftError
from senseshift.files import read_json
from senseshift.scorers.base import Scorer
from senseshift.scorers.custom import checked_similarity, load_scorer
from senseshift.scorers.layers import cosine_matrix
from senseshift.scorers.models import Model, find_model, still_at_hand
from senseshift.scorers.readers import about_vectors, build_encoder, build_reader
from senseshift.scorers.settings import Compute, Score
from senseshift.text.spelling import Speller
from senseshift.usage import Usage


class EncoderScorer(Scorer):
    """A scorer of vectors together with its encoder."""

    mixes_words = True

    def __init__(self, score: Score, compute: Compute) -> None:
        model = find_model(score.model, score.revision)
        self.encoder = build_encoder([score], model, compute)
        self.on_layers, self.columns = build_reader(score, about_vectors(self.encoder, model))
        self.scale = self.on_layers.scale

    def similarity(self, usages: Sequence[Usage], pairs: Ints) -> Floats:
        return self.on_layers.compare(self.encoder.encode(usages)[:, self.columns], pairs)

    def matrix(self, first: Usage, second: Usage) -> Floats:
        """COND's matrix S over this scorer's layers: rows for `first`, columns for `second`."""
        return cosine_matrix(*self.encoder.encode(prepare([first, second]))[:, self.columns])


def build_scorer(score: Score, compute: Compute | None = None) -> Scorer:
    if score.recipe:
        raise SenseshiftError("`recipe` belongs in a config; here, name the model's folder")
    if score.scorer == "judgments":
        raise SenseshiftError("scorer `judgments` needs a data set in DWUG layout: name it under `usages`")
    compute = compute or Compute()
    return EncoderScorer(score, compute) if score.encoder else fetched_scorer(score, None, compute)


def fetched_scorer(score: Score, fetched: Path | None, compute: Compute) -> Scorer:
    """A scorer that reads text, with the model that `fetch_model` found, if it ran."""
    if score.is_custom:
        return load_scorer(score)
    from senseshift.scorers.deepmistake import DeepMistake
    from senseshift.scorers.gpu_queue import claim_gpu

    if fetched:  # by the workflow, whose jobs take turns on a GPU
        return DeepMistake(still_at_hand(Model(**read_json(fetched))), score, claim_gpu(compute))
    return DeepMistake(find_model(score.model, score.revision), score, compute)


def prepare(usages: Sequence[Usage]) -> list[Usage]:
    """Usages as every scorer sees them."""
    speller = Speller()
    return [usage.tidied().respelled(speller) for usage in usages]


def score_neighbours(scorer: Scorer, usages: Sequence[Usage]) -> Floats:
    """Similarities of prepared usages 0 and 1, 2 and 3, and so on, which may be of many words."""
    pairs = np.arange(len(usages)).reshape(-1, 2)
    if scorer.mixes_words:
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
