"""The default scorer on the sets that guided its design."""

from pathlib import Path

import numpy as np
from scipy.stats import spearmanr

from markdown import publish, short, table
from senseshift.change.pairs import dense_pairs
from senseshift.datasets.dwug import read_judgments
from senseshift.results import Results
from senseshift.scorers.judgments import JudgmentScorer
from senseshift.usage import Usage
from studies import GUIDING, graphs, guiding_studies, scores, with_interval

# XL-LEXEME with APD, from Periti and Tahmasebi 2024.
PUBLISHED = {"en": ".886", "de": ".839"}


def pairwise(results: Results, root: Path) -> float:
    """Spearman with the median judgment, over all judged pairs of all words."""
    people, ours, theirs = JudgmentScorer(read_judgments(root)), [], []
    identifiers = results.usages.groupby("word")["identifier"].agg(list)
    for graph in graphs(results):
        pairs = dense_pairs(graph.periods, within=True)
        usages = [Usage("x", 0, 1, identifier, graph.word) for identifier in identifiers[graph.word]]
        ours.append(graph.similarity[*pairs.T])
        theirs.append(people.similarity(usages, pairs))
    both = np.array([np.concatenate(ours), np.concatenate(theirs)])
    return spearmanr(*both[:, np.isfinite(both).all(axis=0)]).statistic


def main(data: Path, work: Path) -> None:
    rows = []
    for language, results in guiding_studies(data, work).items():
        figures = scores(results)
        senses = figures.get(("clusters", "clusters", "adjusted_rand"))
        rows.append(
            [
                f"`{GUIDING[language]}`",
                len(results.ranking),
                short(pairwise(results, data / GUIDING[language])),
                with_interval(figures["change_graded", "blend", "spearman"]),
                PUBLISHED.get(language, ""),
                with_interval(senses) if senses else "",
            ]
        )
    header = ["", "words", "pairwise ρ", "graded change ρ", "XL-LEXEME's", "senses' adjusted Rand index"]
    publish("adapter.md", "guiding", table(header, rows))
