"""Calibration: what a raw similarity says about P(same sense)."""

from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np
from pydantic import Field, ValidationError

from senseshift.arrays import Bools, Floats
from senseshift.errors import SenseshiftError
from senseshift.files import content_hash, read_json, write_json
from senseshift.scorers.base import Scale
from senseshift.scorers.card import ADAPTER_FILE, CARD_FILE
from senseshift.scorers.settings import Norm, Score
from senseshift.settings import Settings, describe

_SHIPPED = Path(__file__).with_name("calibrations")


class Calibration(Settings):
    """Same sense at `threshold` and above; P(same) = 1 / (1 + exp(-slope * (feature - midpoint)))."""

    scorer: str
    model: str | None = None
    weights: str | None = None  # a hash that tells trained weights apart
    window: int | None = None  # none: any window, or a trained model's own
    layers: tuple[int, ...] | None = None
    norm: Norm = "frobenius"
    options: dict[str, Any] = Field(default_factory=dict)
    threshold: float
    midpoint: float
    slope: float = Field(gt=0)
    source: str = ""

    def mismatch(self, score: Score) -> str | None:
        """The first setting in which `score` differs from what was calibrated."""
        for key, theirs in calibration_key(score).items():
            ours = getattr(self, key)
            if ours != theirs and not (key == "window" and ours is None and score.reads_layers):
                return f"{key} {ours}, not {theirs}"
        return None

    def save(self, path: Path) -> None:
        write_json(path, self.model_dump(mode="json"))

    @classmethod
    def load(cls, path: Path) -> "Calibration":
        try:
            return cls(**read_json(path))
        except ValidationError as error:
            raise SenseshiftError(f"{path} is not a calibration: {describe(error)}") from error


def calibration_key(score: Score) -> dict[str, Any]:
    """The settings that a calibration holds for."""
    keys = ["model", "window", "layers", "norm"] if score.has_model else ["options"]
    found = {key: getattr(score, key) for key in ["scorer", *keys]}
    if score.trained_folder:
        # By content: the shipped weights may change with a release, and a recipe's with its data.
        file = Path(score.trained_folder) / (CARD_FILE if score.reads_pairs else ADAPTER_FILE)
        found["weights"] = content_hash(file)[:12] if file.exists() else None
    return found


def find_calibration(score: Score) -> Calibration | None:
    """The file that the settings name, or else a shipped one that fits."""
    if score.calibration is None:
        shipped = map(Calibration.load, sorted(_SHIPPED.glob("*.json")))
        return next((found for found in shipped if not found.mismatch(score)), None)
    named = Calibration.load(Path(score.calibration))
    if mismatch := named.mismatch(score):
        raise SenseshiftError(f"calibration {score.calibration} was made for {mismatch}")
    return named


def feature(similarity: Floats, scale: Scale) -> Floats:
    """A similarity on a scale where averaging and a logistic curve make sense."""
    values = np.asarray(similarity, np.float64)
    if scale == "condition":
        return -np.log(-values)
    if scale == "probability":
        values = values.clip(1e-7, 1 - 1e-7)
        return np.log(values / (1 - values))
    return values


@dataclass(frozen=True)
class Reading:
    """How to read one scorer's similarities. A missing score stays NaN."""

    scale: Scale
    calibration: Calibration | None = None

    @property
    def calibrated(self) -> bool:
        return self.calibration is not None or self.scale in ("probability", "judgment")

    def p_same(self, similarity: Floats) -> Floats:
        values = np.asarray(similarity, np.float64)
        if self.calibration:
            logit = self.calibration.slope * (feature(values, self.scale) - self.calibration.midpoint)
            return (1 + np.tanh(logit / 2)) / 2
        if self.scale == "judgment":
            return (values - 1) / 3
        return values if self.scale == "probability" else np.full_like(values, np.nan)

    def same_sense(self, similarity: Floats) -> Bools:
        if self.calibration:
            return np.asarray(similarity >= self.calibration.threshold)
        return self.p_same(similarity) >= 0.5

    def distance(self, similarity: Floats) -> Floats:
        """P(different); without a calibration, log COND or one minus the similarity."""
        if self.calibrated:
            return 1 - self.p_same(similarity)
        return -feature(similarity, self.scale) + (self.scale == "similarity")
