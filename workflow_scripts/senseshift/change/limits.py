"""Comparing a figure that was made of counts with a limit."""


def reaches(value: float, limit: float) -> bool:
    """Shares of 20 or 100 usages often meet a limit exactly, and to a computer 0.7 - 0.4 is less than 0.3."""
    return rounded(value) >= rounded(limit)


def rounded(value: float) -> float:
    """Without the last digits, which only tell in which order it was added up."""
    return float(f"{value:.12g}")
