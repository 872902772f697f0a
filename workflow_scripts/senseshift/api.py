"""Scoring and comparing a few usages, without Snakemake."""

import os
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path
from typing import Any

import numpy as np
from pydantic import ValidationError

from senseshift.arrays import Floats, generator
from senseshift.calibration.finding import check_revision, find_calibration
from senseshift.calibration.reading import Reading
from senseshift.change.bootstrap import bootstrap_interval
from senseshift.change.comparison import Comparison
from senseshift.change.measures.table import MEASURES, measure_word
from senseshift.change.pairs import dense_pairs, square
from senseshift.change.resampling import PermutationTest
from senseshift.encoding.settings import Compute, Precision
from senseshift.errors import SenseshiftError
from senseshift.models.finding import find_model
from senseshift.models.shipped import Size
from senseshift.scorers.base import checked_similarity, score_neighbours
from senseshift.scorers.cond import Norm
from senseshift.scorers.matrices import cosine_matrix
from senseshift.scorers.method import Prepared
from senseshift.scorers.opening import open_scorer
from senseshift.scorers.vectors import LayerMethod, VectorScorer
from senseshift.senses.finding import SenseFinder
from senseshift.senses.settings import Cluster
from senseshift.settings import describe_problem
from senseshift.usage import Usage, prepare
from senseshift.workflow.defaults import Choices, resolve_cluster, score_settings

_RESAMPLES, _PERMUTATIONS = 1000, 9999


@dataclass(frozen=True)
class Change:
    """How much a word changed, as `WordInContext.compare` gives it. Higher is more change.

    Attributes:
        apd: The mean distance between the two periods' usages.
        amd: The mean distance to the nearest usage of the other period.
        excess: `apd` minus the mean distance within the periods.
        jsd: The distance between the periods' sense frequencies; None without a calibration.
        senses: The sense of each earlier usage, then of each later one; None without a calibration.
        measures: Every measure by name, such as "contrast"; NaN where the scorer cannot give it.
        ci_low: The lower end of a 95% interval for `excess`; NaN if a period has one document.
        ci_high: Its upper end.
        p_value: How often documents dealt at random between the periods give as high an `excess`.

    Example:
        >>> Change(apd=0.8, amd=0.6, excess=0.5, jsd=1.0, senses=[0, 1]).blend
        0.9
    """

    apd: float
    amd: float
    excess: float
    jsd: float | None
    senses: list[int] | None
    measures: Mapping[str, float] = field(default_factory=dict)
    ci_low: float = np.nan
    ci_high: float = np.nan
    p_value: float = np.nan

    @property
    def blend(self) -> float | None:
        """The mean of `apd` and `jsd`."""
        return None if self.jsd is None else (self.apd + self.jsd) / 2


class WordInContext:
    """A scorer with its calibration. The arguments are the keys of a config's `score`, with its defaults.

    Args:
        scorer: Such as "adapter", "cond-middle" or "my_module:MyScorer".
        model: The encoder's name on the Hugging Face hub, or its folder.
        revision: The model's revision on the hub.
        weights: The name of a shipped adapter, such as "v1", or the folder of your own.
        size: Which size of shipped adapter.
        language: The usages' language, such as "en", to get the best adapter for it.
        window: The most subwords in one forward pass.
        precision: The encoder's number format.
        layers: The layers that "cond" reads, counted from 1.
        norm: The norm of COND's condition number.
        options: The arguments of a scorer of your own.
        calibration: A file from `senseshift calibrate`.
        recipe: Only None, so that a run's recorded settings can be passed whole.
        device: "auto", "cpu", "cuda", "cuda:1" or "mps".

    Raises:
        SenseshiftError: A setting is wrong, or the model cannot be had.

    Example:
        >>> model = WordInContext()
        >>> river = Usage.marked("He sat on the [bank] of the river.")
        >>> money = Usage.marked("The [bank] refused her a loan.")
        >>> model.p_same([(river, money)]) < 0.5
        array([ True])
    """

    def __init__(
        self,
        *,
        scorer: str | None = None,
        model: str | Path | None = None,
        revision: str | None = None,
        weights: str | Path | None = None,
        size: Size | None = None,
        language: str | None = None,
        window: int | None = None,
        precision: Precision | None = None,
        layers: Sequence[int] | None = None,
        norm: Norm | None = None,
        options: Mapping[str, Any] | None = None,
        calibration: str | Path | None = None,
        recipe: None = None,
        device: str = "auto",
    ) -> None:
        self.settings = score_settings(
            language,
            scorer=scorer,
            size=size,
            model=model and os.fspath(model),
            revision=revision,
            weights=weights and os.fspath(weights),
            window=window,
            precision=precision,
            layers=layers,
            norm=norm,
            options=options,
            calibration=calibration and os.fspath(calibration),
            recipe=recipe,
        )
        try:
            self._compute = Compute(device=device)
        except ValidationError as error:
            raise SenseshiftError(describe_problem(error)) from error
        curve = find_calibration(self.settings)  # a misfit shows before the model is loaded
        self.model = find_model(self.settings.model, revision) if self.settings.method.has_model else None
        if self.model:
            check_revision(curve, self.model)
        self.scorer = open_scorer(self.settings, self._compute, Prepared(self.model))
        self.reading = Reading(self.scorer.scale, curve)

    def similarity(self, pairs: Sequence[tuple[Usage, Usage]]) -> Floats:
        """Score pairs of usages on the scorer's own scale.

        Args:
            pairs: Each is two usages of one word.

        Returns:
            A raw similarity for each pair: higher is more alike, and NaN is no answer.

        Example:
            >>> model.similarity([(river, money), (river, river)]).argmax()
            np.int64(1)
        """
        return score_neighbours(self.scorer, prepare(usage for pair in pairs for usage in pair))

    def p_same(self, pairs: Sequence[tuple[Usage, Usage]]) -> Floats:
        """Say how likely pairs of usages are to have one sense.

        Args:
            pairs: Each is two usages of one word.

        Returns:
            A probability for each pair; NaN if the scorer has no calibration.

        Example:
            >>> model.p_same([(river, river)]) > 0.5
            array([ True])
        """
        return self.reading.p_same(self.similarity(pairs))

    def matrix(self, first: Usage, second: Usage) -> Floats:
        """Show what COND looks at: the cosines between two usages' layers.

        Args:
            first: The usage of the rows.
            second: The usage of the columns.

        Returns:
            The matrix S over the scorer's layers; for "adapter", over those of "cond-middle".

        Example:
            >>> model.matrix(river, money).shape
            (4, 4)
        """
        return cosine_matrix(*self._on_layers.vectors(prepare([first, second])))

    @cached_property
    def _on_layers(self) -> VectorScorer:
        method, scorer = self.settings.method, self.scorer
        if method.matrix_scorer:
            encoder = self.settings.model_dump(include={"model", "revision", "window", "precision"})
            scorer = open_scorer(
                score_settings(scorer=method.matrix_scorer, **encoder), self._compute, Prepared(self.model)
            )
        elif not isinstance(method, LayerMethod):
            raise SenseshiftError(f"scorer {self.settings.scorer} has no layers")
        assert isinstance(scorer, VectorScorer)
        return scorer

    def compare(
        self,
        earlier: Sequence[Usage],
        later: Sequence[Usage],
        *,
        seed: int = 0,
        clusterer: str | None = None,
        boundary: float | None = None,
        documents: Sequence[str] | None = None,
    ) -> Change:
        """Measure and test the change between two periods' usages of one word.

        Args:
            earlier: The usages of the earlier period.
            later: Those of the later period.
            seed: The same seed gives the same senses.
            clusterer: As `cluster.method` in a config.
            boundary: As `cluster.boundary`; lower it for fewer, broader senses.
            documents: The document of each earlier usage, then of each later one. The interval and the
                test keep a document's usages together. Without it, each usage is taken as independent.

        Returns:
            Every measure, the senses, an interval and a p-value.

        Example:
            >>> model.compare([river], [money]).senses
            [0, 1]
        """
        if not earlier or not later:
            raise SenseshiftError("each period needs at least one usage")
        if documents is not None and len(documents) != len(earlier) + len(later):
            raise SenseshiftError("`documents` needs one name for each usage, the earlier ones first")
        try:
            cluster = resolve_cluster(
                Cluster.model_validate({"method": clusterer, "boundary": boundary}), self.settings, Choices()
            )
        except ValidationError as error:
            raise SenseshiftError(describe_problem(error)) from error
        similarity, vectors = self._score_all_pairs(prepare([*earlier, *later]))
        senses = SenseFinder(cluster, seed)(similarity, self.reading) if self.reading.calibrated else None
        rows, distances = np.arange(len(similarity)), self.reading.distance(similarity)
        units = rows if documents is None else np.unique(documents, return_inverse=True)[1]
        word = Comparison(distances, rows[: len(earlier)], rows[len(earlier) :], units, senses, vectors)
        values = measure_word(MEASURES, word, "all")
        jsd, labels = (None, None) if senses is None else (values["jsd"], senses.tolist())
        return Change(
            values["apd"], values["amd"], values["excess"], jsd, labels, values, *_uncertainty(word, seed)
        )

    def _score_all_pairs(self, usages: list[Usage]) -> tuple[Floats, Floats | None]:
        """The square matrix of similarities, and the usages' vectors if the scorer has any."""
        pairs = dense_pairs([""] * len(usages), within=True)
        if not isinstance(self.scorer, VectorScorer):
            return square(len(usages), pairs, checked_similarity(self.scorer, usages, pairs)), None
        vectors = self.scorer.vectors(usages)
        return square(len(usages), pairs, self.scorer.comparer.compare(vectors, pairs)), vectors


def _uncertainty(word: Comparison, seed: int) -> tuple[float, float, float]:
    """The interval and the p-value of the excess."""
    if not np.isfinite(word.units.excess):
        return np.nan, np.nan, np.nan
    low, high = bootstrap_interval(MEASURES["excess"], word, generator(seed, "bootstrap"), samples=_RESAMPLES)
    test = PermutationTest(generator(seed, "permute"))
    test.run(word.units, _PERMUTATIONS)
    return low, high, max(test.p_value, word.units.least_p)
