"""Recipes as a tree of steps: those that begin alike share their first steps."""

from dataclasses import dataclass
from graphlib import CycleError, TopologicalSorter
from pathlib import Path

from senseshift.errors import SenseshiftError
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


def teaching_recipes(training: Training, models: Path) -> dict[Path, str]:
    """The recipes that teach another, by the folder that the other names for them."""
    made = {(models / name).resolve(): name for name in training.recipes}
    teachers, order = {}, TopologicalSorter[str]()
    for name, recipe in training.recipes.items():
        for folder in (step.teacher_folder for step in recipe.steps):
            if folder and folder.resolve() in made:
                teachers[folder] = made[folder.resolve()]
                order.add(name, teachers[folder])
    try:
        order.prepare()
    except CycleError as error:
        raise SenseshiftError(f"recipe {error.args[1][0]} would have to learn from its own result") from error
    return teachers
