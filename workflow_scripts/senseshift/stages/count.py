"""Stage `count`."""

import logging
from pathlib import Path

from senseshift.corpus.periods import Corpus, Slice
from senseshift.corpus.settings import Filter
from senseshift.corpus.vocabulary import count_vocabulary
from senseshift.stages.io import Output

logger = logging.getLogger("senseshift")


def run(
    *, periods: list[Slice], filters: Filter, sentences: list[Path], vocabulary: Output, sizes: Output
) -> None:
    """Count each period's words, and the sentences that dates and filters leave out."""
    counts, totals = count_vocabulary(Corpus(sentences, periods, filters))
    counts.to_parquet(vocabulary, index=False)
    totals.to_parquet(sizes, index=False)
    for row in totals.to_dict("records"):
        name = row.pop("period")
        logger.info(f"{name}: " + ", ".join(f"{n:,} {key.replace('_', ' ')}" for key, n in row.items() if n))
