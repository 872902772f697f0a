"""Stage `check_overlap`."""

import logging
from pathlib import Path

from senseshift.datasets.gold import read_gold
from senseshift.files import write_json
from senseshift.scorers.card import CARD_FILE, read_card
from senseshift.scorers.settings import Score
from senseshift.stages.io import Output

logger = logging.getLogger("senseshift")


def run(
    *, scores: dict[str, Score], golds: dict[str, Path], language: str, encoding: str, overlap: Output
) -> None:
    """Find the gold and development words that each system's model saw in training."""
    found = []
    for system, score in scores.items():
        folder = Path(score.trained_folder or "")
        # A published checkpoint has no card, so nothing is known of its words.
        for key, gold in golds.items() if (folder / CARD_FILE).exists() else ():
            words = read_gold(gold, encoding).words
            if seen := read_card(folder).seen(words, language):
                shown = ", ".join(seen[:5] + ["..."] * (len(seen) > 5))
                note = (
                    f"The model of system {system} saw {len(seen)} of the {len(words)} `{key}` words "
                    f"in training ({shown}), so figures that rest on them are too good."
                )
                logger.warning(note)
                found.append({"system": system, "key": key, "words": seen, "note": note})
    write_json(overlap, {"found": found})
