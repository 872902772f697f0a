"""The kind of each word's change: what carries it, and whether it stands out from the corpus's drift."""

from collections.abc import Container, Iterator, Sequence
from dataclasses import asdict, fields
from typing import Any

import numpy as np
import pandas as pd

from senseshift.arrays import Floats
from senseshift.change.carriers import Carrier, Sides, find_carrier
from senseshift.change.drift import SLIGHT, drift_p_values
from senseshift.change.measures.jsd import sense_distance
from senseshift.change.novelty import novelty
from senseshift.change.significance import FALSE_DISCOVERIES
from senseshift.tables.columns import KEY

ALL_PERIODS = ""  # stands for both periods in the row that explains a word's trend
TEXTS = ["period", "unit", "form", "pos", "text", "text_start", "text_end"]  # of the usage table
BEYOND_DRIFT = 0.05
_SLIGHT_JSD = 0.2  # what a new sense gives in a twelfth of the usages
_COLUMNS = [*KEY, "excess", "novelty", "noise", *(field.name for field in fields(Carrier))]
Split = tuple[str, str, Sequence[str], Sequence[str]]  # the names of two sides, and the periods of each


def splits_by_word(comparisons: pd.DataFrame, trends: pd.DataFrame) -> dict[str, list[Split]]:
    """Each pair of periods in which a word is ranked, and the two sides of its largest shift."""
    splits: dict[str, list[Split]] = {}
    for word, earlier, later in comparisons.loc[comparisons["reason"] == "", KEY].itertuples(index=False):
        splits.setdefault(word, []).append((earlier, later, [earlier], [later]))
    for word, rest, stretch in trends[["word", "rest", "stretch"]].itertuples(index=False):
        splits.setdefault(word, []).append((ALL_PERIODS, ALL_PERIODS, list(rest), list(stretch)))
    return splits


def carrier_rows(
    word: str,
    distances: Floats,
    usages: pd.DataFrame,
    splits: Sequence[Split],
    content: Container[str],
    language: str,
    screen: int | None = None,
) -> Iterator[dict[str, Any]]:
    # A word that screening chose must be compared with all the others, and not with those chosen.
    in_every_sample = usages.groupby("period").cumcount().to_numpy() < (screen or len(usages))
    documents = usages.groupby(["period", "unit"]).ngroup().to_numpy()
    explained: dict[tuple[tuple[str, ...], ...], dict[str, Any]] = {}
    for earlier, later, *periods in splits:
        # With two periods, the largest shift is the one pair's.
        if (key := tuple(map(tuple, periods))) not in explained:
            one, other = (usages["period"].isin(own).to_numpy() for own in periods)
            rows = np.flatnonzero(one | other)  # of thirty periods, a pair needs two
            sides = Sides(distances[np.ix_(rows, rows)], one[rows], other[rows], documents[rows])
            noise = np.mean([1 / len(np.unique(documents[side & in_every_sample])) for side in (one, other)])
            explained[key] = {"excess": sides.excess(), "noise": noise}
            if np.isfinite(explained[key]["excess"]):
                carrier = find_carrier(sides, usages.iloc[rows], content, language)
                explained[key]["novelty"] = novelty(
                    sides.distances, sides.earlier, sides.later, sides.documents
                )
                explained[key] |= asdict(carrier) if carrier else {}
        yield {"word": word, "earlier": earlier, "later": later, **explained[key]}


def carrier_table(rows: list[dict[str, Any]]) -> pd.DataFrame:
    texts = dict.fromkeys([*KEY, "kind", "evidence"], "str")
    return pd.DataFrame(rows, columns=_COLUMNS).astype(texts | {"explains": "boolean"})


def jsd_at_shift(trends: pd.DataFrame, usages: pd.DataFrame) -> dict[str, float]:
    """For each word with senses, how far their shares differ between the two sides of its largest shift."""
    periods, senses = usages["period"].to_numpy(), usages["sense"].to_numpy()
    rows_of, distances = usages.groupby("word").indices, {}
    for word, *sides in trends[["word", "rest", "stretch"]].itertuples(index=False):
        rows = rows_of[word]
        distances[word] = sense_distance(*(senses[rows][np.isin(periods[rows], side)] for side in sides))
    return distances


def with_kinds(table: pd.DataFrame, carriers: pd.DataFrame) -> pd.DataFrame:
    """Add `kind`, its evidence and `drift_p` to words with `q_value`, `frequency`, `jsd` and `is_slight`."""
    own = table[[*KEY, "frequency"]].merge(carriers, on=KEY, how="left").set_axis(table.index)
    own["drift_p"] = np.nan
    for _, words in own.groupby(["earlier", "later"]):
        own.loc[words.index, "drift_p"] = drift_p_values(words)
    changed = (table["q_value"] < FALSE_DISCOVERIES) & ~(own["drift_p"] >= BEYOND_DRIFT) & ~table["is_slight"]
    # A phrase that came or went is worth a label even where the scorer makes little of it.
    explains = own["explains"].fillna(False).astype(bool)
    leaves_little = explains | (own["excess_without"] < SLIGHT)
    is_fixed = own["kind"].isin(["phrase", "name"])
    # Where the senses held still, only the word's company changed, and a phrase says most about that.
    held_still = table["jsd"] < _SLIGHT_JSD
    is_carried = (explains | (is_fixed & held_still)).where(changed, is_fixed & leaves_little)
    otherwise = np.where(changed & ~held_still, "sense", "none")
    kind = own["kind"].where(is_carried, otherwise).where(table["q_value"].notna())
    evidence = own[["evidence", "evidence_earlier", "evidence_later", "excess_without"]].where(
        kind != "none", axis=0
    )
    return table.assign(kind=kind, **evidence, drift_p=own["drift_p"])
