"""`blend` with each pair counted as one sense or two, so that variety within a sense adds nothing."""

from dataclasses import replace

import numpy as np

from senseshift.arrays import Floats
from senseshift.change.comparison import Comparison
from senseshift.change.measures.blend import Blend
from senseshift.senses.base import EVEN


class Contrast(Blend):
    description = (
        "the mean of the share of pairs across the periods that were judged to have different senses, "
        "and the Jensen-Shannon distance between the periods' sense frequencies"
    )

    def value(self, word: Comparison) -> float:
        return super().value(_decided(word))

    def resampled(self, word: Comparison, earlier: Floats, later: Floats) -> Floats:
        return super().resampled(_decided(word), earlier, later)


def _decided(word: Comparison) -> Comparison:
    """With distances of 0 or 1. A pair without a score keeps its NaN."""
    return replace(word, distances=np.heaviside(word.distances - EVEN, 0))
