"""Stage `substitute`."""

import logging
from collections.abc import Collection
from pathlib import Path

import numpy as np
import pandas as pd

from senseshift.arrays import Ints
from senseshift.calibration.reading import Calibration, Reading
from senseshift.change.graphs import read_graphs
from senseshift.corpus.usage_table import scorer_usages
from senseshift.datasets.gold import match_words
from senseshift.encoding.settings import Compute
from senseshift.errors import SenseshiftError
from senseshift.models.finding import Model, fetched_model
from senseshift.parquet import read_all
from senseshift.senses.base import NOISE
from senseshift.senses.lexicon import Lexicon
from senseshift.senses.stored import sense_of_each_row
from senseshift.senses.typical import typical_rows, typicality
from senseshift.stages.io import Output

logger = logging.getLogger("senseshift")
_LINES, _SMALLEST = 6, 3  # the lines that name a sense, and the usages of one that is worth a name
_FEWEST_WORDS, _SHARE_OF_WORDS = 40, 0.04
_NONE = pd.DataFrame({"row": np.empty(0, int), "substitute": pd.array([], "str"), "probability": np.empty(0)})


def run(
    *,
    by: str,
    most: int | None,
    shown: list[str],
    is_required: bool,
    language: str,
    calibration: Calibration | None,
    compute: Compute,
    vocabulary: Path | None,
    model: Path | None,
    usages: Path,
    scores: list[Path],
    senses: list[Path],
    measures: list[Path],
    trends: Path,
    lexicon: Output,
    substitutes: Output,
) -> None:
    """List the corpus's content words, and those that could replace the target in typical lines."""
    if vocabulary:
        words = Lexicon.of_vocabulary(pd.read_parquet(vocabulary), language)
    else:
        words = Lexicon.of_sentences(pd.read_parquet(usages, columns=["text"])["text"].unique(), language)
    words.table.to_parquet(lexicon, index=False)
    table = pd.read_parquet(usages, columns=["word", "period", "unit"])
    table["sense"] = sense_of_each_row(senses, usages)
    chosen = _worth_reading(table["word"].unique(), read_all(measures), by, pd.read_parquet(trends), most)
    chosen |= set(match_words(shown, table["word"].unique()).values())
    rows = (
        _typical_lines(table, scores, chosen, calibration) if model and len(words.table) else np.empty(0, int)
    )
    found = _substitutes(fetched_model(model), words, usages, rows, compute) if model and len(rows) else _NONE
    if found is None:
        message = "the model has no masked-word head, which gives the senses their substitutes"
        if is_required:
            raise SenseshiftError(f"`senses.name_model`: {message}")
        logger.warning(f"{message}; name one that has under `senses.name_model`")
    (_NONE if found is None else found).to_parquet(substitutes, index=False)


def _worth_reading(
    words: Collection[str], measures: pd.DataFrame, by: str, trends: pd.DataFrame, most: int | None
) -> set[str]:
    """Those that come highest in any ranking."""
    by_pair = (
        measures[by].astype(float).groupby([measures["earlier"], measures["later"]]).rank(ascending=False)
    )
    ranks = pd.concat(
        [
            by_pair.set_axis(measures["word"]),
            trends.set_index("word")["change"].astype(float).rank(ascending=False),
        ]
    )
    best = ranks.groupby(level=0).min().reindex(sorted(words)).sort_values(kind="stable")
    return set(
        best.index[: max(_FEWEST_WORDS, round(_SHARE_OF_WORDS * len(words))) if most is None else most]
    )


def _typical_lines(
    table: pd.DataFrame, scores: list[Path], words: set[str], calibration: Calibration | None
) -> Ints:
    rows = []
    for graph in (graph for shard in scores for graph in read_graphs(shard, words)):
        own = table.iloc[graph.rows]
        senses, documents = own["sense"].to_numpy(), own.groupby(["period", "unit"]).ngroup().to_numpy()
        typical = typicality(Reading(graph.scale, calibration).distance(graph.similarity), senses)
        for sense in np.flatnonzero(np.bincount(senses[senses != NOISE]) >= _SMALLEST):
            lines = typical_rows(typical, np.flatnonzero(senses == sense), documents, _LINES)
            rows += [graph.rows.start + line for line in lines]
    return np.sort(np.array(rows, int))


def _substitutes(
    model: Model, words: Lexicon, usages: Path, rows: Ints, compute: Compute
) -> pd.DataFrame | None:
    from senseshift.encoding.backends.gpu_queue import in_turn
    from senseshift.senses.substitutes import Substituter, load_masked_model

    network = load_masked_model(model)
    if network is None:
        return None
    found = Substituter(network, model, words, in_turn(compute)).substitutes(
        list(scorer_usages(usages, rows))
    )
    return found.assign(row=rows[found["place"].to_numpy(int)]).drop(columns="place")
