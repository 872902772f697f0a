"""COND on LSCDiscovery's words, and the DeepMistake paper's appendix."""

import shutil
from pathlib import Path

import pandas as pd

from markdown import DOCS, publish, short, table
from senseshift.datasets.gold import BINARY, GRADED
from studies import COND, run_study, scores, spanish_development, with_interval

PUBLISHED = {
    "DeepMistake, MCL → DWUG + XL-WSD, APD": (0.712, 0.854, 0.712, 0.480, 0.660),
    "the same, clustering": (0.650, 0.748, 0.693, 0.462, 0.528),
    "best published in each column": (0.735, 0.855, 0.716, 0.591, 0.688),
}
HEADER = ["graded change ρ", "COMPARE ρ", "change F1", "gain F1", "loss F1"]


def rows(figures: dict) -> list[list[str]]:
    systems = {
        "`cond-middle`, APD ≥ 0.5": ("apd", "threshold"),
        "`cond-middle`, JSD and clusters": ("jsd", "clusters"),
        "every word changed": (None, "every_word_changed"),
    }
    return [
        [
            name,
            *(with_interval(figures[gold, measure, "spearman"]) if measure else "" for gold in GRADED),
            *(with_interval(figures[gold, method, "f1"]) for gold in BINARY),
        ]
        for name, (measure, method) in systems.items()
    ]


def main(data: Path, work: Path) -> None:
    development = rows(scores(spanish_development(data, work)))
    publish("replication.md", "lscdiscovery development", table(["40 other words", *HEADER], development))

    test = str(data / "dwug-es" / "test")
    config = {"usages": test, "gold": test, "export": ["pair-curve"], "shards": {"sentences": 1}}
    results = run_study(work / "dwug-es-test", language="es", score=COND, **config)
    published = [[name, *map(short, figures)] for name, figures in PUBLISHED.items()]
    publish(
        "replication.md",
        "lscdiscovery test",
        table(["60 test words", *HEADER], rows(scores(results)) + published),
    )

    curve = pd.read_csv(results.folder / "export" / "pair_curve.tsv", sep="\t").set_index(["gold", "pairs"])
    sizes = ["1", "5", "20", "50", "100", "200", "1000", "all", "judged"]
    cells = curve["mean"].map(short) + curve["deviation"].map(
        lambda sd: f" ± {short(sd)}", na_action="ignore"
    ).fillna("")
    lines = [[f"{gold} ρ", *cells[gold][sizes]] for gold in GRADED]
    publish("replication.md", "pair curve", table(["pairs a word", *sizes], lines))
    shutil.copyfile(results.folder / "export" / "pair_curve.png", DOCS / "images" / "pair-curve.png")
