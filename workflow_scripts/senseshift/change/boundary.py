"""The P(same) at which an edge of a usage graph turns from negative to positive."""

from senseshift.scorers.settings import Score

EVEN = 0.5
SHIPPED = 0.45  # at one half, the shipped adapter splits senses that people keep together


def own_boundary(score: Score) -> float | None:
    """None where the scorer's calibration decides."""
    return SHIPPED if score.scorer == "adapter" and not (score.weights or score.calibration) else None
