"""What 8-bit integers cost each language's default adapter, on a fixed part of the guiding sets."""

from collections import defaultdict
from dataclasses import dataclass
from pathlib import Path
from statistics import fmean

import numpy as np
from scipy.stats import spearmanr
from sklearn.metrics import adjusted_rand_score

from markdown import publish, short, table
from senseshift import Usage, WordInContext
from senseshift.arrays import Floats, Ints
from senseshift.datasets.dwug import cluster_files, read_clusters, read_judgments, read_uses
from senseshift.datasets.judged import edge_values
from senseshift.senses.finding import SenseFinder
from senseshift.senses.settings import Cluster
from senseshift.workflow.defaults import Choices, resolve_cluster
from studies import GUIDING, READING

# One word in so many, and one usage in so many. The Spanish set is small, and is taken whole.
STEPS = {"es": (1, 1), "en": (3, 3), "de": (3, 3)}
PRECISIONS = ("float32", "int8")


@dataclass
class Scored:
    """A word's usages in one precision."""

    identifiers: list[str]
    p_same: Floats
    senses: Ints


def part_of(root: Path, word_step: int, usage_step: int) -> dict[str, list[Usage]]:
    usages = defaultdict(list)
    for use in read_uses(root):
        usages[use["word"]].append(Usage(use["context"], use["start"], use["end"], use["identifier"]))
    return {word: usages[word][::usage_step] for word in sorted(usages)[::word_step]}


def score(model: WordInContext, usages: list[Usage]) -> Scored:
    pairs = np.indices((len(usages), len(usages))).reshape(2, -1).T
    p_same = model.scorer.similarity(usages, pairs).reshape(len(usages), -1)
    find_senses = SenseFinder(resolve_cluster(Cluster(), model.settings, Choices()), seed=0)
    return Scored([usage.identifier for usage in usages], p_same, find_senses(p_same, READING))


def pairwise(words: dict[str, Scored], root: Path) -> float:
    judgments, both = read_judgments(root), []
    for word, scored in words.items():
        rows = {identifier: row for row, identifier in enumerate(scored.identifiers)}
        for (first, second), value in edge_values(judgments[word]).items():
            if first in rows and second in rows:
                both.append((scored.p_same[rows[first], rows[second]], value))
    return spearmanr(both, nan_policy="omit").statistic


def senses_against_people(words: dict[str, Scored], root: Path) -> float:
    clusters, indices = read_clusters(root), []
    for word, scored in words.items():
        theirs = np.array([clusters[word].get(identifier, -1) for identifier in scored.identifiers])
        indices.append(adjusted_rand_score(theirs[theirs >= 0], scored.senses[theirs >= 0]))
    return fmean(indices)


def row(root: Path, plain: dict[str, Scored], quick: dict[str, Scored]) -> list[str]:
    alike = fmean(adjusted_rand_score(plain[word].senses, quick[word].senses) for word in plain)
    moved = max(abs(np.nanmean(plain[word].p_same - quick[word].p_same)) for word in plain)
    return [
        f"{len(plain)}; {sum(len(scored.senses) for scored in plain.values())}",
        "; ".join(short(pairwise(words, root)) for words in (plain, quick)),
        "; ".join(
            short(senses_against_people(words, root)) for words in (plain, quick) if cluster_files(root)
        ),
        short(alike),
        short(moved),
    ]


def main(data: Path, work: Path) -> None:
    rows = []
    for language, name in GUIDING.items():
        models = [WordInContext(language=language, precision=own, device="cpu") for own in PRECISIONS]
        part = part_of(data / name, *STEPS[language])
        plain, quick = ({word: score(model, usages) for word, usages in part.items()} for model in models)
        rows.append([f"`{name}`", *row(data / name, plain, quick)])
    header = [
        "",
        "words; usages",
        "pairwise ρ: float32; int8",
        "senses against people's: float32; int8",
        "int8's senses against float32's",
        "largest shift of a word's mean P(same)",
    ]
    publish("speed.md", "precision", table(header, rows))
