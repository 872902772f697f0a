"""The one interface between a scorer and everything downstream."""

from collections.abc import Sequence
from typing import Literal

from senseshift.arrays import Floats, Ints
from senseshift.usage import Usage

# What a similarity is: any number such as a cosine, minus a condition number, P(same), or 1 to 4.
Scale = Literal["similarity", "condition", "probability", "judgment"]


class Scorer:
    """Gives a raw similarity for pairs of one word's usages. Subclass it to bring your own."""

    scale: Scale = "similarity"
    mixes_words = False  # whether one call may hold the usages of several words

    def similarity(self, usages: Sequence[Usage], pairs: Ints) -> Floats:
        """One value for each row (i, j) of `pairs`: higher is more alike, NaN is no answer."""
        raise NotImplementedError

    def noise(self, usages: Sequence[Usage]) -> list[bool]:
        """Which usages cannot be interpreted, and so belong to no sense."""
        return [False] * len(usages)
