"""Words that arrive in a corpus or vanish from it, by their frequency alone."""

import numpy as np
from scipy.special import bdtr

from senseshift.arrays import Floats
from senseshift.change.limits import reaches

_RARER = 20  # an absent word is at least so many times rarer than a present one
_CHANCE = 0.001
_PRESENT = 5  # occurrences


def arrival(counts: Floats, tokens: Floats) -> int | None:
    """The place of the first period that has the word, if it was all but absent before."""
    fitting = [place for place in range(1, len(counts)) if _is_new_at(place, counts, tokens)]
    if not fitting:
        return None
    # A word that grows fast looks new at every step, and a stray usage or two is no arrival.
    place = fitting[-1]
    while place - 1 in fitting and counts[place - 1] >= _PRESENT:
        place -= 1
    return place


def _is_new_at(place: int, counts: Floats, tokens: Floats) -> bool:
    before, after = slice(place), slice(place, None)
    rate = counts[after].sum() / tokens[after].sum()
    highest_before = (counts[before] / tokens[before]).max()
    rate_before = counts[before].sum() / tokens[before].sum()
    absent = reaches(rate, rate_before * _RARER) and reaches(rate, highest_before * _RARER / 2)
    chance = bdtr(int(counts[before].sum()), int(counts.sum()), tokens[before].sum() / tokens.sum())
    return bool(counts[place] and absent and chance < _CHANCE)


def departure(counts: Floats, tokens: Floats) -> int | None:
    """The place of the first period from which on it is all but absent."""
    place = arrival(np.flip(counts), np.flip(tokens))
    return None if place is None else len(counts) - place
