"""Checks of a config's files, so that a mistake is refused before hours of work."""

import logging
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from senseshift.calibration.finding import find_calibration
from senseshift.change.measures.table import MEASURES, STEADY_MEASURES
from senseshift.config import MAIN
from senseshift.corpus.languages import lemmatiser_version
from senseshift.corpus.settings import UNTAGGED
from senseshift.corpus.source_checks import check_source
from senseshift.corpus.sources import CorpusFile
from senseshift.datasets.dwug import judgment_files, use_files
from senseshift.datasets.gold import read_gold
from senseshift.errors import SenseshiftError, explain
from senseshift.models.finding import local_model
from senseshift.models.shipped import SHIPPED, adapter_card
from senseshift.scorers.adapter import check_weights
from senseshift.scorers.settings import Score
from senseshift.senses.corrections import read_corrections
from senseshift.tables.word_lists import read_replacements, read_targets
from senseshift.training.sources import data_files
from senseshift.workflow.defaults import score_key
from senseshift.workflow.plan import Plan

logger = logging.getLogger("senseshift")


@contextmanager
def _key(name: str) -> Iterator[None]:
    try:
        yield
    except (SenseshiftError, OSError) as error:
        raise SenseshiftError(f"`{name}`: {explain(error)}") from error


def preflight(plan: Plan) -> None:
    if plan.output.is_file():
        raise SenseshiftError(f"`output`: {plan.output} is a file, not a folder")
    files = _check_corpora(plan)
    has_raw_text = plan.has_raw_text
    if has_raw_text:
        lemmatiser_version(plan.config.lemmatise.model, plan.config.language)
    _check_lists(plan, untagged=has_raw_text and plan.config.lemmatise.model in UNTAGGED)
    _check_data_sets(plan)
    _check_methods(plan)
    _check_screening(plan)
    _check_training(plan)
    _check_corrections(plan)
    _check_inputs_survive(plan, files)


def _check_corpora(plan: Plan) -> list[CorpusFile]:
    files, checked = [], set()
    for period in plan.config.periods if plan.sources else ():
        source = plan.source_of[period.name]
        if (source, period.dated) not in checked:
            checked.add((source, period.dated))
            with _key(f"periods.{period.name}" if period.path else "corpus"):
                own = plan.files_of(source)
                check_source(plan.sources[source], own, plan.output, dated=period.dated)
                files += [file for file in own if file.candidates]
    undated = [plan.source_of[p.name] for p in plan.config.periods if p.path and not p.selects]
    if len(set(undated)) < len(undated):
        logger.warning("two periods have the same `path`, so they hold the same text")
    return files


def _check_data_sets(plan: Plan) -> None:
    needs_judgments = any(score.method.reads_judgments for score in plan.scores.values())
    for dataset, folder in plan.folders.items():
        if folder:
            with _key("usages" if folder == plan.config.usages else dataset):
                use_files(Path(folder))
                if needs_judgments:
                    judgment_files(Path(folder))
    for name, path in plan.config.wic.items():
        with _key(f"wic.{name}"):
            Path(path).open("rb").close()


def _check_methods(plan: Plan) -> None:
    config, main = plan.config, plan.scores[MAIN]
    if config.measures_change or config.wic:
        for name, score in plan.scores.items():
            with _key(score_key(name)):
                check_scorer(score)
            shipped = SHIPPED.get(score.weights or "")
            if shipped and shipped.language not in (None, config.language):
                logger.warning(
                    f"`{score_key(name)}`: the adapter {score.weights} reads only language "
                    f"{shipped.language}, and `language` is {config.language}"
                )
    with _key("cluster"):
        config.cluster.open()
    if plan.measure.needs_senses and main.method.needs_calibration and not find_calibration(main):
        raise SenseshiftError(
            f"`rank.by`: {plan.resolved.measure} needs senses, and so a calibration; "
            "see `senseshift calibrate`"
        )


def check_scorer(score: Score) -> None:
    find_calibration(score)
    if not score.recipe:
        score.method.check(score, local_model(score.model) if score.method.has_model else None)


def _check_inputs_survive(plan: Plan, files: list[CorpusFile]) -> None:
    config = plan.config
    named = [config.usages, config.targets, config.gold, config.development, *config.wic.values()]
    named += [source.documents for source in plan.sources.values()]
    named += [path for recipe in config.training.recipes.values() for path in (recipe.model, recipe.weights)]
    named += [path for s in plan.scores.values() if not s.recipe for path in (s.model, s.weights)]
    output = plan.output.resolve()
    written = [Path(path).resolve() for path in plan.results]
    for path in [*(Path(name) for name in named if name), *(file.path for file in files)]:
        resolved = path.resolve()
        if resolved.is_relative_to(output) and any(map(resolved.is_relative_to, written)):
            raise SenseshiftError(
                f"`output`: the run would overwrite its own input {path}; choose another folder"
            )


def _check_screening(plan: Plan) -> None:
    measure = plan.resolved.measure
    if plan.config.screens and measure in MEASURES and measure not in STEADY_MEASURES:
        logger.warning(
            f"{measure} is higher in a small sample, and `sample.screen` gives most words one, "
            "so they may rank too high; remove `screen`, or set `rank.by` to excess"
        )


def _check_corrections(plan: Plan) -> None:
    file, usual = plan.config.senses.file, Path("senses.yaml")
    if file:
        with _key("senses.file"):
            read_corrections(Path(file))
    elif plan.config.measures_change and usual.is_file():
        logger.warning(f"{usual} is not used; to apply it, add to the config: senses: {{file: {usual}}}")


def _check_training(plan: Plan) -> None:
    for name, data in plan.config.training.data.items():
        with _key(f"training.data.{name}"):
            for file in data_files(data):
                file.open("rb").close()
    for name, recipe in plan.config.training.recipes.items():
        with _key(f"training.recipes.{name}"):
            local_model(recipe.model)
            if recipe.weights_folder:
                check_weights(Path(recipe.weights_folder), recipe.model)
            for step in recipe.steps:
                if step.teacher_folder and step.teacher_folder not in plan.teaching_recipes:
                    adapter_card(step.teacher_folder)


def _check_lists(plan: Plan, *, untagged: bool) -> None:
    config = plan.config
    for key, path, read in (
        ("lemmatise.spellings", config.lemmatise.spellings, read_replacements),
        ("select_targets.corrections", config.select_targets.corrections_file, read_replacements),
        ("select_targets.exclude", config.select_targets.exclude, read_targets),
    ):
        if path:
            with _key(key):
                read(Path(path), config.encoding)
    if config.gold:
        with _key("gold"):
            gold = read_gold(Path(config.gold), config.encoding)
            if config.periods:
                gold.check([period.name for period in config.periods])
    if config.development:
        with _key("development"):
            gold = read_gold(Path(config.development), config.encoding)
            if not any("change_binary" in values for values in gold.groupings.values()):
                raise SenseshiftError(f"{config.development} has no change_binary to choose a threshold by")
    for dataset, listed in plan.lists.items():
        with _key("development" if listed and listed.is_gold else "targets"):
            tagged = [target.word for target in listed.read() if target.pos] if listed else []
            if tagged and untagged and not plan.folders.get(dataset):
                raise SenseshiftError(
                    f"{tagged[0]} has a part of speech, which `{config.lemmatise.model}` cannot give; "
                    "list the bare word, or name a spaCy pipeline under `lemmatise.model`"
                )
    if config.select_targets.by_pos and untagged:
        raise SenseshiftError("`select_targets.by_pos` needs a spaCy pipeline under `lemmatise.model`")
