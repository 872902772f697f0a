"""Recipes as a tree of steps: those that begin alike share their first steps."""

from dataclasses import dataclass

from senseshift.files import digest
from senseshift.training.settings import Setup, Step, Training


@dataclass(frozen=True)
class Node:
    setup: Setup
    step: Step
    previous: str | None

    @property
    def data(self) -> list[str]:
        return sorted({*self.step.data, *self.step.validation})


def step_tree(training: Training) -> tuple[dict[str, Node], dict[str, str]]:
    """Every step under a name that says what led to it, and each recipe's last step."""
    nodes, last = {}, {}
    for name, recipe in training.recipes.items():
        previous = None
        for step in recipe.steps:
            history = digest([recipe.setup.model_dump(), step.model_dump(), previous])
            key = f"{'+'.join(sorted(step.data))[:40]}-{history}"
            nodes[key] = Node(recipe.setup, step, previous)
            previous = last[name] = key
    return nodes, last
