"""Checks of a config's files, so that a mistake is refused before hours of work."""

import logging
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from senseshift.change.settings import FROM_SENSES
from senseshift.config import MAIN
from senseshift.corpus.dates import dates_in_path
from senseshift.corpus.languages import lemmatiser_version
from senseshift.corpus.settings import UNTAGGED, Source
from senseshift.corpus.sources import CorpusFile, list_files
from senseshift.datasets.dwug import judgment_files, use_files
from senseshift.datasets.gold import read_gold
from senseshift.errors import SenseshiftError, explain
from senseshift.files import UTF8
from senseshift.scorers.calibration import find_calibration
from senseshift.scorers.card import read_card
from senseshift.scorers.custom import module_file
from senseshift.scorers.layers import LayerScorer
from senseshift.scorers.models import Model, checkpoint_length, find_model
from senseshift.scorers.settings import Score
from senseshift.tables.records import find_header
from senseshift.tables.word_lists import read_replacements, read_targets
from senseshift.training.sources import data_files
from senseshift.workflow.plan import Plan

logger = logging.getLogger("senseshift")


@contextmanager
def _key(name: str) -> Iterator[None]:
    try:
        yield
    except (SenseshiftError, OSError) as error:
        raise SenseshiftError(f"`{name}`: {explain(error)}") from error


def preflight(plan: Plan) -> None:
    config = plan.config
    if plan.output.is_file():
        raise SenseshiftError(f"`output`: {plan.output} is a file, not a folder")
    files = []
    for period in config.periods if config.sources else ():
        with _key(f"periods.{period.name}" if period.path else "corpus"):
            files += _check_source(config.sources[period.name], plan.output, dated=period.dated)
    undated = [plan.source_of[p.name] for p in config.periods if p.path and not p.dated]
    if len(set(undated)) < len(undated):
        logger.warning("two periods have the same `path`, so they hold the same text")
    raw = any(not file.lemmatised for file in files)
    if raw:
        lemmatiser_version(config.lemmatise.model, config.language)
    _check_lists(plan, untagged=raw and config.lemmatise.model in UNTAGGED)
    for dataset, folder in plan.folders.items():
        if folder:
            with _key("usages" if folder == config.usages else dataset):
                judged = any(score.scorer == "judgments" for score in plan.systems.values())
                (judgment_files if judged else use_files)(Path(folder))
    for name, path in config.wic.items():
        with _key(f"wic.{name}"):
            Path(path).open("rb").close()
    for name, score in plan.systems.items() if config.measures_change or config.wic else ():
        with _key("score" if name == MAIN else f"compare.{name}"):
            check_scorer(score)
    _check_training(plan)
    main = plan.systems[MAIN]
    if (
        plan.measure in FROM_SENSES
        and main.encoder
        and main.scorer != "adapter"
        and not find_calibration(main)
    ):
        raise SenseshiftError(
            f"`rank.by`: {plan.measure} needs senses, and so a calibration; see `senseshift calibrate`"
        )
    _check_overlap(plan, files)


def _check_overlap(plan: Plan, files: list[CorpusFile]) -> None:
    config = plan.config
    named = [config.usages, config.targets, config.gold, config.development, *config.wic.values()]
    named += [path for recipe in config.training.recipes.values() for path in (recipe.model, recipe.weights)]
    named += [path for s in plan.systems.values() if not s.recipe for path in (s.model, s.weights)]
    output = plan.output.resolve()
    written = [Path(path).resolve() for path in plan.results]
    for path in [*(Path(name) for name in named if name), *(file.path for file in files)]:
        resolved = path.resolve()
        if resolved.is_relative_to(output) and any(map(resolved.is_relative_to, written)):
            raise SenseshiftError(
                f"`output`: the run would overwrite its own input {path}; choose another folder"
            )


def check_scorer(score: Score) -> None:
    find_calibration(score)
    if score.is_custom:
        module_file(score.scorer)
    if score.recipe or not score.has_model:
        return
    model = _local_model(score.model)
    if model and score.reads_layers:
        LayerScorer.from_settings(score, model.depth)
    if model and score.reads_pairs:
        checkpoint_length(model)
    if score.scorer == "adapter":
        _check_adapter(score.trained_folder or "", score.model)


def _local_model(name: str) -> Model | None:
    if Path(name).is_dir():
        return find_model(name, download=False)
    if name.startswith((".", "/")) or name.count("/") > 1:
        raise SenseshiftError(f"the model folder {name} does not exist")
    return None


def _check_adapter(folder: str, model: str) -> None:
    card = read_card(Path(folder))
    if card.scorer != "adapter":
        raise SenseshiftError(f"{folder} holds a model for scorer {card.scorer}, not an adapter")
    # A model in a folder is known by its weights, once they are loaded.
    if card.revision and not Path(model).is_dir() and card.model != model:
        raise SenseshiftError(
            f"these adapter weights were trained on {card.model}, not {model}; COND fits any encoder"
        )


def _check_training(plan: Plan) -> None:
    for name, data in plan.config.training.data.items():
        with _key(f"training.data.{name}"):
            for file in data_files(data):
                file.open("rb").close()
    for name, recipe in plan.config.training.recipes.items():
        with _key(f"training.recipes.{name}"):
            _local_model(recipe.model)
            if recipe.weights_folder:
                _check_adapter(recipe.weights_folder, recipe.model)


def _check_source(source: Source, output: Path, *, dated: bool) -> list[CorpusFile]:
    files = [file for file in list_files(source) if file.format]
    if output.resolve().is_relative_to(Path(source.path).resolve()):
        raise SenseshiftError(
            f"the output folder {output} lies inside {source.path}, and would be read as text"
        )
    columns = source.columns
    for file in files:
        if file.format == "csv":
            find_header(file.path, columns, source.encoding or UTF8)
        elif file.format not in ("jsonl", "parquet") and len(columns) > 1:
            raise SenseshiftError(f"{file.path} is not a table, so it has no column `{columns[1]}`")
    if dated and not source.date:
        dates = {file.path: dates_in_path(file.name) for file in files}
        if not any(dates.values()):
            raise SenseshiftError(f"no file of {source.path} has a year in its name; name a `date` column")
        for path, found in dates.items():
            if len(found) > 1:
                raise SenseshiftError(
                    f"the name of {path} holds several dates ({', '.join(found)}); leave one"
                )
    return files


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
