"""As `blend`, with each pair counted as one sense or two, so that slight differences add nothing."""

from dataclasses import replace

import numpy as np

from senseshift.change.comparison import Comparison
from senseshift.change.measures.blend import Blend
from senseshift.senses.base import EVEN


class Contrast(Blend):
    description = (
        "a weighted mean of the Jensen-Shannon distance between the periods' sense frequencies (two thirds) "
        "and the share of pairs across the periods that the model finds more likely than not to differ "
        "in sense (one third)"
    )
    # A share of pairs spreads about twice as widely as APD, and is high for many stable senses too.
    pair_weight = 1 / 3

    def pairs(self, word: Comparison) -> Comparison:
        """With distances of 0 or 1. A pair without a score keeps its NaN."""
        return replace(word, distances=np.heaviside(word.distances - EVEN, 0))
