"""The units that significance tests resample: usages from one document are not independent."""

from collections.abc import Mapping

import numpy as np
import pandas as pd

MIN_DOCUMENTS = 8  # in a period's corpus; with fewer, no word could reach significance
BLOCKS = 20


def unit_kind(documents: int) -> str:
    """What a period of so many documents is resampled by; 0 is for usages that name no document."""
    return "documents" if documents >= MIN_DOCUMENTS else "blocks" if documents else "usages"


def with_units(usages: pd.DataFrame, documents: Mapping[str, int]) -> pd.DataFrame:
    """Add `unit`, which numbers the units among a word's usages in one period.

    The choice goes by the period, not by the word: a word that only two of eighty novels use has two
    units, and cannot be significant.
    """
    # A usage that names no document is one of its own.
    named = usages.assign(
        document=usages["document"].mask(usages["document"] == "", "\n" + usages["identifier"])
    )
    groups = named.sort_values(["document", "position"], kind="stable").groupby(["word", "period"])
    place, size = groups.cumcount().sort_index(), groups["document"].transform("size").sort_index()
    kind = usages["period"].map({period: unit_kind(count) for period, count in documents.items()})
    by_document = groups["document"].transform(lambda names: pd.factorize(names)[0]).sort_index()
    by_block = place * np.minimum(size, BLOCKS) // size
    unit = np.select([kind == "documents", kind == "blocks"], [by_document, by_block], place)
    return usages.assign(unit=unit.astype(np.int64))
