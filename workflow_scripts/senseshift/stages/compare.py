"""Stage `compare`."""

from pathlib import Path

import pandas as pd

from senseshift.evaluation.change import KEY
from senseshift.evaluation.systems import evaluate_system
from senseshift.stages.io import Output
from senseshift.tables.tsv import write_table

_DIFFERENCE = {"value": "difference", "ci_low": "difference_low", "ci_high": "difference_high"}
_COLUMNS = ["system", "scorer", "earlier", "later", *KEY, "value", "ci_low", "ci_high", "words"]


def run(
    *,
    scorers: list[tuple[str, str]],
    gold: Path,
    encoding: str,
    seed: int,
    about: Path,
    usages: Path,
    answers: list[Path],
    chosen: list[Path],
    senses: list[Path],
    comparison: Output,
) -> None:
    """Score each system against gold, and take its difference from the first."""
    shards = len(senses) // len(scorers)
    systems = [
        evaluate_system(
            gold,
            encoding,
            about=about,
            usages=usages,
            answers=answers[place],
            chosen=chosen[place],
            senses=senses[place * shards : (place + 1) * shards],
        )
        for place in range(len(scorers))
    ]
    rows = []
    for names, system in zip(scorers, systems, strict=True):
        for pair, evaluation in system.items():
            for key, statistic in evaluation.statistics.items():
                row = dict(zip(_COLUMNS, (*names, *pair, *key), strict=False)) | statistic.estimate(seed)
                if system is not systems[0] and (reference := systems[0][pair].statistics.get(key)):
                    difference = statistic.minus(reference, seed)
                    row |= {name: difference[part] for part, name in _DIFFERENCE.items()}
                rows.append(row | {"development_words": len(evaluation.development_words)})
    write_table(
        comparison, pd.DataFrame(rows, columns=[*_COLUMNS, *_DIFFERENCE.values(), "development_words"])
    )
