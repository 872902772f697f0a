"""Whether a word changed more than comparable words of the same corpus did."""

import numpy as np
import pandas as pd
from scipy.special import ndtr

from senseshift.arrays import Floats

FEWEST_WORDS = 50
# The excess that a new sense gives in about a sixth of the usages. Style and topic alone often give less,
# and with enough usages that is significant too. It holds for distances that are probabilities.
SLIGHT = 0.02
_ROUNDS, _OUTLYING = 20, 1.5  # in standard deviations: a word beyond this has less say in what is usual
_MAD_TO_DEVIATION = 1.4826


def drift_p_values(words: pd.DataFrame) -> Floats:
    """For the words of one comparison, each with its `excess`, `novelty`, `noise` and `frequency`.

    Style, spelling and genre move every word a little. Most words are taken to have changed by that alone,
    so their spread shows what it can do to a word as frequent and as widespread as this one.
    """
    # The excess sees senses whose shares moved, and novelty those that one side lacks.
    change = (words["excess"] + words["novelty"]).to_numpy(float)
    p_values, known = np.full(len(words), np.nan), np.isfinite(change)
    if known.sum() < FEWEST_WORDS:
        return p_values
    own, sizes = words[known], change[known]
    traits = np.column_stack(
        [np.ones(len(own)), np.log(own["frequency"].astype(float)), np.cbrt(own["noise"])]
    )
    weights = np.ones(len(own))
    for _ in range(_ROUNDS):
        fit = np.linalg.lstsq(traits * weights[:, None], sizes * weights)[0]
        residuals = sizes - traits @ fit
        residuals -= np.median(residuals)
        deviations = residuals / max(_MAD_TO_DEVIATION * np.median(np.abs(residuals)), 1e-9)
        weights = np.sqrt(_OUTLYING / np.abs(deviations).clip(min=_OUTLYING))
    p_values[known] = ndtr(-deviations)
    return p_values
