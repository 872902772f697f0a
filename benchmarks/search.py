"""Trains a recipe, and scores what it made on the development sets.

python benchmarks/search.py DATA --recipe recipes/english.yaml --languages en
python benchmarks/search.py DATA --weights v1
"""

import argparse
from pathlib import Path

import numpy as np
import yaml

from development import LANGUAGE_OF, PER_PERIOD, Vectors, read_set
from markdown import short, table
from scored_sets import ScoredSet
from studies import run_workflow

COLUMNS = ["pairwise ρ", "AUC", "Rand", "senses", "ρ apd", "ρ jsd", "ρ contrast", "planted", "false"]


def figures(scored: ScoredSet) -> dict[str, str]:
    row = {"senses": f"{scored.senses_a_word():.1f}"}
    if scored.has_senses:
        row |= {"AUC": short(scored.auc()["value"]), "Rand": short(scored.rand()["value"])}
    if scored.has_periods:
        row |= {f"ρ {name}": short(scored.graded(name)["value"]) for name in ("apd", "jsd", "contrast")}
        row["pairwise ρ"] = short(scored.pairwise())
        row["planted"] = str(scored.planted_and_confirmed())
        row["false"] = f"{np.mean(scored.called_changed()):.0%}"
    return row


def train(recipe: Path, data: Path, work: Path) -> dict[str, dict[str, str]]:
    """The keys of `score` for each model of the file. A run that was stopped goes on."""
    config, folder = yaml.safe_load(recipe.read_bytes()), work / "search" / recipe.stem
    folder.mkdir(parents=True, exist_ok=True)
    if not (folder / "data").exists():
        (folder / "data").symlink_to(data)
    models = run_workflow(folder, **config) / "models"
    return {name: {"weights": str(models / name)} for name in config["training"]["recipes"]}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("data", type=Path, help="the folder of data sets that docs/data.md describes")
    parser.add_argument("--recipe", type=Path, help="a config with recipes, to train first")
    parser.add_argument("--weights", nargs="*", default=[], help="adapters that are trained already")
    parser.add_argument("--languages", nargs="*", default=sorted(set(LANGUAGE_OF.values())))
    parser.add_argument("--usages", type=int, default=PER_PERIOD, help="of a word in each period; 0 for all")
    parser.add_argument("--precision", default="auto")
    parser.add_argument("--work", type=Path, default=Path.home() / ".cache" / "senseshift-benchmarks")
    options = parser.parse_args()
    data, work = options.data.resolve(), options.work.resolve()
    models = {weights: {"weights": weights} for weights in options.weights}
    models |= train(options.recipe, data, work) if options.recipe else {}
    names = [name for name, language in LANGUAGE_OF.items() if language in options.languages]
    sets = {name: read_set(data, name, options.usages or None) for name in names}
    rows = []
    for model, score in models.items():
        vectors = Vectors(work, precision=options.precision, **score)
        for name, words in sets.items():
            row = figures(ScoredSet.of(words, vectors))
            rows.append([model, name, *(row.get(column, "") for column in COLUMNS)])
    print(table(["model", "set", *COLUMNS], rows))


if __name__ == "__main__":
    main()
