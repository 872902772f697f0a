"""Stage `train`."""

import logging
from pathlib import Path
from typing import Any

import torch

from senseshift.encoding.backends.gpu_queue import claim_gpu
from senseshift.encoding.settings import Compute
from senseshift.files import content_hash, digest, remove
from senseshift.models.card import ADAPTER_FILE, CARD_FILE, Card, read_card
from senseshift.models.finding import fetched_model
from senseshift.stages.io import Output
from senseshift.training.loop import Checkpoint, Trainer
from senseshift.training.settings import Data, Setup, Step
from senseshift.training.sources import excluded_words
from senseshift.training.step_data import StepData, joined_words
from senseshift.training.table import TRAINABLE
from senseshift.training.teacher import Teacher

logger = logging.getLogger("senseshift")


def run(
    *,
    setup: Setup,
    step: Step,
    sets: list[tuple[str, Data]],
    checkpoint: Path,
    origins: list[str],
    encoding: str,
    compute: Compute,
    model: Path,
    previous: Path | None,
    examples: list[Path],
    labelled: list[Path],
    trained: Output,
) -> None:
    """Take one step of a recipe, from the step before it or from the recipe's model."""
    encoder, trainable = fetched_model(model), TRAINABLE[setup.scorer]
    start = previous or (Path(setup.weights_folder) if setup.weights_folder else None)
    data = StepData(step, dict(sets), examples, labelled, reads_senses=trainable.reads_senses)
    if step.patience and not data.validation:
        logger.warning("this step has no validation data, so it cannot stop early")
    torch.manual_seed(setup.seed)
    compute = claim_gpu(compute)
    task = trainable.task()(encoder, start, setup, step, compute)
    if step.teacher_folder:
        untaught = {word for _, source in sets for word in excluded_words(source, encoding)}
        teacher = Teacher(step.teacher_folder, task.window, untaught | set(data.held_out), compute)
        task.learn_from(teacher)
        origins = [*origins, content_hash(step.teacher_folder / ADAPTER_FILE), *sorted(untaught)]
    origin = start or Path(encoder.folder)
    earlier = read_card(origin) if (origin / CARD_FILE).exists() else None
    sources = [origins, encoder, earlier, setup, step, sets, *map(content_hash, examples + labelled)]
    # With one seed, every step would draw the same share of a data set.
    seed = setup.seed + (len(earlier.steps) if earlier else 0)
    course = Trainer(task, data.training, data.validation, seed).run(
        Checkpoint(checkpoint, digest(sources), compute.checkpoint_seconds)
    )
    course |= task.finish(data.validation)

    foreign = {key for other in TRAINABLE.values() for key in other.step_keys} - set(trainable.step_keys)
    record: dict[str, Any] = {
        "settings": step.model_dump(mode="json", exclude=foreign),
        "data": data.described(),
        "device": task.device.type,
        "precision": task.precision,
        **course,
    }
    words = joined_words(earlier.words if earlier else {}, data.words)
    if step.teacher_folder:
        # What the teacher saw, and the terms that it came under, pass on to the student.
        record["settings"]["teacher"] = step.teacher_folder.name
        record["teacher_terms"] = teacher.card.terms
        words = joined_words(words, teacher.card.words)
    trained.mkdir()
    task.save(trained)
    Card(
        scorer=setup.scorer,
        model=encoder.name,
        revision=encoder.revision,
        window=task.window,
        recipe=setup.model_dump(mode="json", include={"seed", *task.recorded(setup)}),
        steps=(*(earlier.steps if earlier else ()), record),
        words=words,
    ).save(trained)
    remove(checkpoint)
