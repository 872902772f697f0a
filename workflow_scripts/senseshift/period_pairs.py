"""Which periods are compared. Apart from the stages, so that checks before a run need no pandas."""

from collections.abc import Sequence
from itertools import pairwise


def period_pairs(periods: Sequence[str]) -> list[tuple[str, str]]:
    """Every consecutive pair, and first against last."""
    pairs = list(pairwise(periods))
    return [*pairs, (periods[0], periods[-1])] if len(periods) > 2 else pairs
