"""Which calibration holds for a scorer."""

from pathlib import Path
from typing import Any

from senseshift.calibration.reading import Calibration
from senseshift.errors import SenseshiftError
from senseshift.files import content_hash
from senseshift.models.finding import Model
from senseshift.scorers.settings import Score

_SHIPPED = Path(__file__).with_name("shipped")


def find_calibration(score: Score) -> Calibration | None:
    """The file that the settings name, or else a shipped one that fits."""
    if score.calibration is None:
        shipped = map(Calibration.load, sorted(_SHIPPED.glob("*.json")))
        # Most are another scorer's, which shows without hashing any weights.
        own = (calibration for calibration in shipped if calibration.scorer == score.scorer)
        return next((calibration for calibration in own if not _mismatch(calibration, score)), None)
    named = Calibration.load(Path(score.calibration))
    if mismatch := _mismatch(named, score):
        raise SenseshiftError(f"calibration {score.calibration} was made for {mismatch}")
    return named


def check_revision(calibration: Calibration | None, model: Model) -> None:
    if calibration and calibration.revision and calibration.revision != model.identity():
        raise SenseshiftError(
            f"the calibration was made for another revision of {model.name}; calibrate again"
            + (f", or set `score.revision: {calibration.revision}`" if model.revision else "")
        )


def calibration_key(score: Score) -> dict[str, Any]:
    """The settings that a calibration holds for."""
    names = ["model", "window", "layers", "norm"] if score.method.has_model else ["options"]
    key = {name: getattr(score, name) for name in ["scorer", *names]}
    if file := score.method.trained_file(score):
        # By content: the shipped weights may change with a release, and a recipe's with its data.
        key["weights"] = weights_hash(file) if file.exists() else None
    return key


def weights_hash(file: Path) -> str:
    return content_hash(file)[:12]


def _mismatch(calibration: Calibration, score: Score) -> str | None:
    """The first setting in which `score` differs from what was calibrated."""
    key = calibration_key(score)
    if calibration.window is None and not score.method.is_trained:
        key.pop("window", None)
    for name, used in key.items():
        if (calibrated := getattr(calibration, name)) != used:
            return f"{name} {calibrated}, not {used}"
    return None
