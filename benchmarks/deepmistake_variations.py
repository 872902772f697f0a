"""Other second steps for `recipes/deepmistake-cpu.yaml`, compared on words that are not test words."""

from pathlib import Path
from typing import Any

from scipy.stats import spearmanr

from deepmistake import RECIPE, run_beside, score, table_rows
from lscdiscovery import HEADER
from markdown import publish, short, table
from senseshift import WordInContext
from senseshift.training.examples import Example, make_examples
from senseshift.training.settings import Data
from senseshift.training.sources import read_judged
from studies import scores, with_interval

EXTRA = "dwug-es/extra"
DATA = RECIPE["training"]["data"]
OTHER_DATA = {
    "each": DATA["dwug"] | {"example": "judgment"},
    "graded": DATA["dwug"] | {"labels": "graded", "example": "mean"},
}
WIDER = {"window": 96, "validation": []}
FASTER = WIDER | {"learning_rate": 3e-5}
# What each recipe changes in the second step.
CHANGES: dict[str, dict[str, Any] | None] = {
    "mcl": None,
    "base": {},
    "each": WIDER | {"data": "each"},
    "graded": FASTER | {"data": "graded"},
    "three": FASTER | {"epochs": 3, "patience": 0},
    "long": FASTER | {"window": 256, "batch": 8, "accumulate": 4},
}
ROWS = [
    ("none", "mcl", 48),
    ("the recipe's", "base", 48),
    ("the recipe's", "base", 96),
    ("each judgment as an example", "each", 96),
    ("graded labels, rate 0.00003", "graded", 96),
    ("three epochs, rate 0.00003", "three", 96),
    ("rate 0.00003", "long", 256),
]
WIDER_ONLY = ROWS[2]


def train(data: Path, work: Path) -> Path:
    (recipe,) = RECIPE["training"]["recipes"].values()
    first, second = recipe["steps"]
    recipes = {
        name: recipe | {"precision": "float32", "steps": [first, *([] if new is None else [second | new])]}
        for name, new in CHANGES.items()
    }
    training = {"data": DATA | OTHER_DATA, "recipes": recipes}
    return run_beside(data, work / "deepmistake-variations", [], language="es", training=training)


def judged_across_periods(words: Path) -> list[Example]:
    data = Data(format="dwug", path=(str(words),), pairs="compare")
    return make_examples(read_judged(data, "utf-8"), data, ())[0]


def pairwise(model: Path, window: int, examples: list[Example]) -> float:
    scorer = WordInContext(scorer="deepmistake", model=str(model), window=window, precision="int8")
    found = scorer.p_same([(example.first, example.second) for example in examples])
    return spearmanr(found, [example.label for example in examples]).statistic


def on_all_pairs(data: Path, work: Path, model: Path, window: int) -> list[str]:
    words, name = f"data/{EXTRA}", f"{model.name}-{window}"
    figures = scores(score(data, work, model, name, window, usages=words, gold=words, wic={}))
    return [with_interval(figures["change_graded", measure, "spearman"]) for measure in ("apd", "jsd")]


def main(data: Path, work: Path) -> None:
    models, examples = train(data, work) / "models", judged_across_periods(data / EXTRA)
    found = {row: pairwise(models / row[1], row[2], examples) for row in ROWS}
    best, rows = max(found, key=found.__getitem__), []
    for row in ROWS:
        step, name, window = row
        change = on_all_pairs(data, work, models / name, window) if row in (best, WIDER_ONLY) else ["", ""]
        rows.append([step, window, short(found[row]), *change])
    header = ["second step", "subwords", f"ρ on {len(examples):,} judged pairs", "ρ of APD", "ρ of JSD"]
    publish("replication.md", "deepmistake variations", table(header, rows))

    step, name, window = best
    test = score(data, work, models / name, "best-test", window, wic={})
    publish(
        "replication.md", "deepmistake best", table([f"60 test words; {step}", *HEADER], table_rows(test))
    )
