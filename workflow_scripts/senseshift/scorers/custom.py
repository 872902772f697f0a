"""A user's own scorer, named as `my_module:MyScorer`."""

import importlib
import importlib.util
import sys
from collections.abc import Sequence
from pathlib import Path

import numpy as np

from senseshift.arrays import Floats, Ints
from senseshift.errors import SenseshiftError
from senseshift.scorers.base import Scorer
from senseshift.scorers.settings import Score
from senseshift.usage import Usage

_RANGES = {
    "probability": (0, 1),
    "judgment": (1, 4),
    "condition": (-np.inf, -1),
    "similarity": (-np.inf, np.inf),
}


def module_file(scorer: str) -> Path:
    """Where the scorer's module lies: among the installed packages or in the working directory."""
    name = scorer.partition(":")[0]
    if str(Path.cwd()) not in sys.path:
        sys.path.append(str(Path.cwd()))
    try:
        spec = importlib.util.find_spec(name)
    except ModuleNotFoundError:
        spec = None
    if spec is None or spec.origin is None:
        raise SenseshiftError(f"scorer {scorer}: no module {name} is installed or in the working directory")
    return Path(spec.origin)


def load_scorer(score: Score) -> Scorer:
    module_file(score.scorer)
    module, _, name = score.scorer.partition(":")
    found = getattr(importlib.import_module(module), name, None)
    if not (isinstance(found, type) and issubclass(found, Scorer)) or found.scale not in _RANGES:
        raise SenseshiftError(
            f"scorer {score.scorer} must subclass senseshift.Scorer, with a `scale` of {', '.join(_RANGES)}"
        )
    return found(**score.options)


def checked_similarity(scorer: Scorer, usages: Sequence[Usage], pairs: Ints) -> Floats:
    values = np.asarray(scorer.similarity(usages, pairs), np.float64)
    low, high = _RANGES[scorer.scale]
    name = type(scorer).__name__
    if values.shape != (len(pairs),):
        raise SenseshiftError(f"{name} gave scores of shape {values.shape} for {len(pairs)} pairs")
    if ((values < low) | (values > high) | np.isinf(values)).any():
        raise SenseshiftError(f"{name} gave scores that are infinite or outside its scale, {low} to {high}")
    return values
