"""Progress with a time estimate, fit for a terminal and for a log file."""

import logging
import time
from datetime import timedelta

logger = logging.getLogger("senseshift")


class Progress:
    """Logs a line now and then. Parallel jobs share a terminal, so a redrawn bar would not do."""

    def __init__(self, total: int, unit: str, *, every: float = 20.0) -> None:
        self.total, self.unit, self.every = total, unit, every
        self.done = 0
        self.started = self.reported = time.monotonic()

    def advance(self, amount: int = 1) -> None:
        self.done += amount
        now = time.monotonic()
        if now - self.reported < self.every or not 0 < self.done < self.total:
            return
        self.reported = now
        left = timedelta(seconds=round((now - self.started) * (self.total - self.done) / self.done))
        logger.info(f"{self.done / self.total:.0%} of {self.total:,} {self.unit}, about {left} left")


def duration(seconds: float) -> str:
    """Roughly, in the unit that fits."""
    unit, size = next(
        (u, s) for u, s in (("day", 86400), ("hour", 3600), ("minute", 60)) if seconds >= 2 * s or s == 60
    )
    count = max(1, round(seconds / size))
    return f"{count:,} {unit}{'s' * (count != 1)}"
