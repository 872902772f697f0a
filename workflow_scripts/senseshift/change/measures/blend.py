"""The mean of APD, which is high for many stable senses, and JSD, which is 0 wherever there is one."""

from senseshift.arrays import Floats
from senseshift.change.comparison import Comparison
from senseshift.change.measures.apd import Apd
from senseshift.change.measures.base import Measure
from senseshift.change.measures.jsd import Jsd


class Blend(Measure):
    description = (
        "the mean of the average pairwise distance between periods and the Jensen-Shannon distance "
        "between their sense frequencies"
    )
    needs_pairs = "all"
    needs_senses = True
    missing_reason = "only_noise"
    pair_weight = 1 / 2  # JSD has the rest

    def pairs(self, word: Comparison) -> Comparison:
        """The word as APD reads it."""
        return word

    def value(self, word: Comparison) -> float:
        return self.pair_weight * Apd().value(self.pairs(word)) + (1 - self.pair_weight) * Jsd().value(word)

    def resampled(self, word: Comparison, earlier: Floats, later: Floats) -> Floats:
        apd, jsd = Apd().resampled(self.pairs(word), earlier, later), Jsd().resampled(word, earlier, later)
        return self.pair_weight * apd + (1 - self.pair_weight) * jsd
