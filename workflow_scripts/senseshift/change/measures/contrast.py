"""As `blend`, with each pair counted as one sense or two, so that slight differences add nothing."""

from dataclasses import replace

import numpy as np

from senseshift.arrays import Floats
from senseshift.change.comparison import Comparison
from senseshift.change.measures.apd import Apd
from senseshift.change.measures.base import Measure
from senseshift.change.measures.jsd import Jsd
from senseshift.senses.base import EVEN

# A share of pairs spreads about twice as widely as APD, and is high for many stable senses too.
_PAIRS, _SENSES = 1 / 3, 2 / 3


class Contrast(Measure):
    description = (
        "a weighted mean of the Jensen-Shannon distance between the periods' sense frequencies (two thirds) "
        "and the share of pairs across the periods that the model finds more likely than not to differ "
        "in sense (one third)"
    )
    needs_pairs = "all"
    needs_senses = True
    missing_reason = "only_noise"

    def value(self, word: Comparison) -> float:
        return _PAIRS * Apd().value(_decided(word)) + _SENSES * Jsd().value(word)

    def resampled(self, word: Comparison, earlier: Floats, later: Floats) -> Floats:
        different = Apd().resampled(_decided(word), earlier, later)
        return _PAIRS * different + _SENSES * Jsd().resampled(word, earlier, later)


def _decided(word: Comparison) -> Comparison:
    """With distances of 0 or 1. A pair without a score keeps its NaN."""
    return replace(word, distances=np.heaviside(word.distances - EVEN, 0))
