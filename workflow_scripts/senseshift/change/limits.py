"""Comparing a figure that was made of counts with a limit."""

_ROUNDING = 1e-9


def reaches(value: float, limit: float) -> bool:
    """Shares of 20 or 100 usages often meet a limit exactly, and to a computer 0.7 - 0.4 is less than 0.3."""
    return bool(value >= limit * (1 - _ROUNDING))
