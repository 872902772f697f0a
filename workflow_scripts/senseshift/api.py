"""Scoring and comparing a few usages, without Snakemake."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np
from pydantic import ValidationError

from senseshift.arrays import Floats, generator
from senseshift.change.boundary import EVEN, own_boundary
from senseshift.change.measures import amd, apd, blend
from senseshift.change.pairs import dense_pairs, square
from senseshift.change.resampling import Units
from senseshift.change.senses import sense_change
from senseshift.errors import SenseshiftError
from senseshift.scorers.calibration import Reading, find_calibration
from senseshift.scorers.custom import checked_similarity
from senseshift.scorers.direct import EncoderScorer, build_scorer, prepare, score_neighbours
from senseshift.scorers.settings import Compute, Score
from senseshift.settings import describe
from senseshift.usage import Usage


@dataclass(frozen=True)
class Change:
    """`senses` lists the earlier usages, then the later. Without a calibration, it and `jsd` are None."""

    apd: float
    amd: float
    excess: float
    jsd: float | None
    senses: list[int] | None

    @property
    def blend(self) -> float | None:
        return None if self.jsd is None else float(blend(self.apd, self.jsd))


class WordInContext:
    """A scorer with its calibration. `settings` are those of the config's `score` section."""

    def __init__(self, *, device: str = "auto", **settings: Any) -> None:
        try:
            self.settings, self._compute = Score(**settings), Compute(device=device)
        except ValidationError as error:
            raise SenseshiftError(describe(error)) from error
        calibration = find_calibration(self.settings)
        self.scorer = build_scorer(self.settings, self._compute)
        self.reading = Reading(self.scorer.scale, calibration)

    def similarity(self, pairs: Sequence[tuple[Usage, Usage]]) -> Floats:
        """The raw similarity of each pair."""
        return score_neighbours(self.scorer, prepare([usage for pair in pairs for usage in pair]))

    def p_same(self, pairs: Sequence[tuple[Usage, Usage]]) -> Floats:
        """The probability that each pair has one sense; NaN without a calibration."""
        return self.reading.p_same(self.similarity(pairs))

    def matrix(self, first: Usage, second: Usage) -> Floats:
        """COND's matrix S, over the scorer's layers; for `adapter`, over those of `cond-middle`."""
        if self._on_layers is None:
            raise SenseshiftError(f"scorer {self.settings.scorer} has no layers")
        return self._on_layers.matrix(first, second)

    @cached_property
    def _on_layers(self) -> EncoderScorer | None:
        if self.settings.scorer == "adapter":
            settings = self.settings.model_dump(include={"model", "revision", "window", "precision"})
            return EncoderScorer(Score(scorer="cond-middle", **settings), self._compute)
        return self.scorer if isinstance(self.scorer, EncoderScorer) and self.settings.reads_layers else None

    def compare(self, earlier: Sequence[Usage], later: Sequence[Usage], *, seed: int = 0) -> Change:
        """The change between two periods' usages of one word, each usage taken as independent."""
        if not earlier or not later:
            raise SenseshiftError("each period needs at least one usage")
        usages = prepare([*earlier, *later])
        rows = np.arange(len(usages))
        sides = rows[: len(earlier)], rows[len(earlier) :]
        pairs = dense_pairs([""] * len(usages), within=True)
        similarity = square(len(usages), pairs, checked_similarity(self.scorer, usages, pairs))
        distances = self.reading.distance(similarity)
        between = distances[np.ix_(*sides)]
        measures = apd(between), amd(between), Units(distances, *sides, rows).excess
        if not self.reading.calibrated:
            return Change(*measures, None, None)
        from senseshift.change.clustering import cluster_matrix

        senses = cluster_matrix(
            1 - distances - (own_boundary(self.settings) or EVEN), generator(seed, "cluster")
        )
        return Change(*measures, sense_change(*(senses[side] for side in sides)).jsd, senses.tolist())
