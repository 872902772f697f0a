"""Pairs that people judged, as every source of training data gives them."""

from dataclasses import dataclass

from senseshift.errors import SenseshiftError
from senseshift.tables.read import number
from senseshift.usage import Usage


@dataclass(frozen=True)
class Judged:
    """`judgments` are relatedness from 1 to 4; a source with yes/no labels gives one, 4 or 1."""

    word: str
    first: Usage
    second: Usage
    judgments: tuple[float, ...]
    across: bool | None = None  # whether the usages are of two periods; None if the source has no periods


def judgment(cell: object, where: str) -> float:
    """1 to 4, or 0 for "cannot decide"."""
    value = number(cell, where)
    if not (value == 0 or 1 <= value <= 4):
        raise SenseshiftError(f"{where}: a judgment is 1 to 4, or 0 for undecided, not {cell!r}")
    return value
