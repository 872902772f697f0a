"""Stage `export_submission`."""

import logging
from pathlib import Path

import pandas as pd

from senseshift.corpus.languages import has_rules, spacy_code
from senseshift.datasets.submissions import write_lscdiscovery, write_semeval
from senseshift.files import read_json
from senseshift.stages.io import Output

logger = logging.getLogger("senseshift")


def run(*, task: str, language: str, about: Path, answers: Path, submission: Output) -> None:
    """Write a shared task's submission, for the first period against the last."""
    first, *_, last = read_json(about)["periods"]
    table = pd.read_parquet(answers)
    table = table[(table["earlier"] == first) & (table["later"] == last)]
    ranked = table[table["reason"] == ""]
    if len(ranked) < len(table):
        logger.warning(f"{len(table) - len(ranked)} targets were not ranked and are missing; see skipped.tsv")
    if ranked["change_binary"].isna().any():
        logger.warning("some words have no yes/no answer, so the submission holds graded change only")
    if task == "lscdiscovery":
        write_lscdiscovery(submission, ranked)
    else:
        from spacy.util import get_lang_class

        name = get_lang_class(spacy_code(language)).__name__.lower() if has_rules(language) else language
        write_semeval(submission, ranked, name)
