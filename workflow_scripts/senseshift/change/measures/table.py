"""Every measure, under its name in the config and in the result tables."""

from collections.abc import Iterable, Mapping
from typing import Any

import numpy as np

from senseshift.change.comparison import Comparison
from senseshift.change.measures.amd import Amd
from senseshift.change.measures.apd import Apd
from senseshift.change.measures.base import Measure
from senseshift.change.measures.blend import Blend
from senseshift.change.measures.contrast import Contrast
from senseshift.change.measures.excess import Excess
from senseshift.change.measures.jsd import Jsd
from senseshift.change.measures.prt import Prt
from senseshift.change.measures.samd import Samd
from senseshift.change.pairs import PairKind, covers
from senseshift.plugins import is_plugin, open_plugin

MEASURES: dict[str, Measure] = {
    "apd": Apd(),
    "amd": Amd(),
    "excess": Excess(),
    "jsd": Jsd(),
    "blend": Blend(),
    "prt": Prt(),
    "samd": Samd(),
    "contrast": Contrast(),
}
PLAIN_MEASURE = "apd"  # which every scorer and every kind of pairs can give
DISCOVERY_MEASURE = "excess"  # over a whole vocabulary, APD mostly finds the words that have many senses
STEADY_MEASURES = ("excess", "apd")  # the others are higher in a small sample

OwnMeasures = dict[str, dict[str, Any]]  # a user's measures by name, each with its options


def open_measures(own: OwnMeasures) -> dict[str, Measure]:
    return MEASURES | {name: open_plugin(name, Measure, options) for name, options in own.items()}


def measures_among(columns: Iterable[str]) -> list[str]:
    """The columns of a table that are measures: ours in their order, then a user's."""
    names = list(columns)
    return [name for name in MEASURES if name in names] + list(filter(is_plugin, names))


def measure_word(measures: Mapping[str, Measure], word: Comparison, scored: PairKind) -> dict[str, float]:
    """Each measure's value, or NaN where the word lacks what the measure needs."""
    values = dict.fromkeys(measures, np.nan)
    for name, measure in measures.items():
        lacks_senses = measure.needs_senses and word.senses is None
        lacks_vectors = measure.needs_vectors and word.vectors is None
        if covers(scored, measure.needs_pairs) and not (lacks_senses or lacks_vectors):
            values[name] = float(measure.value(word))
    return values
