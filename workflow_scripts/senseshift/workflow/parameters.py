"""Each stage's own settings, as the one JSON string in its rule's `params`.

A stage re-runs when this string changes, so it holds all that the stage's result depends on, and no more.
"""

import json
from collections.abc import Callable, Iterable
from functools import cache, cached_property
from pathlib import Path
from typing import Any

from pydantic_core import to_jsonable_python

from senseshift.config import MAIN
from senseshift.corpus.languages import lemmatiser_version
from senseshift.corpus.sources import list_files
from senseshift.datasets.dwug import cluster_files, table_in, use_files
from senseshift.datasets.gold import cluster_root, gold_tables
from senseshift.datasets.wic import gold_file
from senseshift.files import content_hash
from senseshift.scorers.calibration import find_calibration
from senseshift.scorers.card import ADAPTER_FILE, CARD_FILE
from senseshift.scorers.custom import module_file
from senseshift.scorers.settings import Encoder
from senseshift.training.sources import data_files
from senseshift.workflow.identity import code_hash, data_hash
from senseshift.workflow.plan import DEVELOPMENT, Plan

Values = dict[str, Any]


class Parameters:
    """A method for each stage, taking the rule's wildcards. `data` lists the user's files that it reads."""

    def __init__(self, plan: Plan) -> None:
        self.plan, self.config = plan, plan.config
        self._hash = cache(data_hash)

    def __call__(self, stage: str) -> Callable[[Any], str]:
        def settings(wildcards: Any) -> str:
            values = getattr(self, stage)(**dict(wildcards.items()))
            data = tuple(Path(path) for path in values.pop("data", ()) if path)
            values["identity"] = [code_hash(stage), self._hash(data), values.pop("version", None)]
            return json.dumps(to_jsonable_python(values), sort_keys=True)

        return settings

    def _common(self, *names: str) -> Values:
        return {name: getattr(self.config, name) for name in names}

    def _calibration(self, system: str = MAIN) -> Values:
        return {"calibration": find_calibration(self.plan.systems[system])}

    def _gold(self) -> Values:
        gold = Path(self.config.gold or "")
        root = cluster_root(gold)
        return self._common("gold", "encoding", "seed") | {
            "data": gold_tables(gold) + (cluster_files(root) if root else [])
        }

    def _corpus(self) -> Values:
        size, sources = self.config.shards.corpus, list(self.plan.sources)
        periods = []
        for period in self.config.periods:
            first = size * sources.index(self.plan.source_of[period.name])
            span = period.model_dump(include={"name", "since", "until"})
            periods.append(span | {"shards": list(range(first, first + size))})
        return {"periods": periods, "filters": self.config.filter}

    def _spelling(self) -> Values:
        spellings = self.config.lemmatise.spellings
        return {"spellings": spellings, "encoding": self.config.encoding, "data": [spellings]}

    def _listed(self, dataset: str) -> Iterable[Path]:
        listed = self.plan.lists[dataset]
        return gold_tables(Path(listed.path)) if listed else []

    def _scorer(self, system: str) -> Values:
        score = self.plan.systems[system].model_copy(update={"calibration": None})
        named = (value for value in score.options.values() if isinstance(value, str) and len(value) < 250)
        files = [value for value in named if Path(value).is_file()]
        if score.is_custom:
            return {"score": score, "data": [module_file(score.scorer), *files]}
        return {"score": score, "data": self._files_in(score.model) if score.reads_pairs else []}

    def _files_in(self, folder: str | None) -> list[Path]:
        """A model's files, unless this run makes them: those are a rule's input."""
        if folder is None or str(Path(folder)) in self.plan.training_results:
            return []
        found = [*Path(folder).glob("[!.]*"), *Path(folder).glob("1_Pooling/*")]
        return sorted(path for path in found if path.is_file())

    def _weights(self, folder: str | None) -> list[str]:
        """An adapter's files by content alone, so that reinstalling elsewhere re-runs nothing."""
        return [
            content_hash(path) for path in self._files_in(folder) if path.name in (ADAPTER_FILE, CARD_FILE)
        ]

    @cached_property
    def lemmatiser(self) -> str | None:
        """The lemmatiser's name and version, unless every corpus is lemmatised already."""
        raw = self.plan.has_raw_text
        return lemmatiser_version(self.config.lemmatise.model, self.config.language) if raw else None

    def ingest(self, source: str) -> Values:
        files = list_files(self.plan.sources[source])
        paths = [path for file in files if file.format for path in (file.path, file.lemmas)]
        return {"source": self.plan.sources[source], "data": paths, "version": self.config.shards.corpus}

    def lemmatise(self, **_: str) -> Values:
        model = self.config.lemmatise.model
        return self._spelling() | self._common("language") | {"model": model, "version": self.lemmatiser}

    def count(self) -> Values:
        return self._corpus()

    def select_targets(self, dataset: str) -> Values:
        selection = self.config.select_targets
        return self._common("language", "encoding") | {
            "listed": self.plan.lists[dataset],
            "by_form": self.config.lemmatise.model == "lookup" and self.lemmatiser is not None,
            "selection": selection,
            "data": [*self._listed(dataset), selection.corrections_file, selection.exclude],
        }

    def describe(self) -> Values:
        return {}

    def sample(self, dataset: str) -> Values:
        return self._corpus() | self._spelling() | self._common("sample", "seed")

    def load_usages(self, dataset: str) -> Values:
        folder, values = self.plan.folders[dataset] or "", self._spelling()
        values["data"] += [*use_files(Path(folder)), *self._listed(dataset)]
        return values | {
            "folder": folder,
            "names": [period.name for period in self.config.periods],
            "names_required": folder == self.config.usages,
            "listed": self.plan.lists[dataset],
            "least": self.config.sample.least,
        }

    def load_wic(self, name: str) -> Values:
        path = self.config.wic[name]
        return {"path": path, "encoding": self.config.encoding, "data": [path]}

    def pair(self, dataset: str, kind: str) -> Values:
        return self._common("seed") | {"pair": self.config.pair.model_copy(update={"kind": kind})}

    def fetch_model(self, name: str) -> Values:
        user = self.plan.models[name]
        return {"name": user.model, "revision": user.revision, "data": self._files_in(user.model)}

    def encode(self, dataset: str, encoder: str, shard: str) -> Values:
        scores = [
            self.plan.systems[system] for system, name in self.plan.encoder_of.items() if name == encoder
        ]
        readers = {
            score.model_dump_json(include={"scorer", "layers", *Encoder.model_fields}) for score in scores
        }
        return {
            "readers": [json.loads(reader) for reader in sorted(readers)],
            "shard": shard,
            "shards": self.config.shards.sentences,
            "data": self._files_in(scores[0].model),
            "version": self._weights(scores[0].trained_folder),
        }

    def score(self, dataset: str, system: str, shard: str) -> Values:
        values = self._scorer(system)
        judged = self.plan.folders[dataset] if values["score"].scorer == "judgments" else None
        values["data"] += _judgments(judged)
        return (
            values
            | self._common("encoding")
            | {"judged": judged, "shard": shard, "shards": self.config.shards.words}
        )

    def score_wic(self, name: str, system: str) -> Values:
        values, path = self._scorer(system), self.config.wic[name]
        values["data"] += [path, gold_file(Path(path))]
        return values | self._calibration(system) | self._common("encoding") | {"path": path}

    def apd(self, system: str, **_: str) -> Values:
        return self._calibration(system)

    def cluster(self, system: str, **_: str) -> Values:
        return self._calibration(system) | self._common("seed") | {"cluster": self.plan.cluster(system)}

    def threshold(self, system: str) -> Values:
        data = gold_tables(Path(self.config.development or "")) if DEVELOPMENT in self.plan.folders else []
        return self._common("threshold", "development", "encoding") | {"data": data}

    def answer(self, system: str) -> Values:
        # Only the main system is ranked; the others are scored on every measure that they have.
        return {
            "by": self.plan.measure if system == MAIN else "apd",
            "binary": self.plan.binary_method(system),
        }

    def bootstrap(self, shard: str) -> Values:
        samples = self.config.significance.bootstrap_samples
        return self._calibration() | self._common("seed") | {"measure": self.plan.measure, "samples": samples}

    def permute(self) -> Values:
        return (
            self._calibration() | self._common("seed") | {"most": self.config.significance.max_permutations}
        )

    def diagnose(self) -> Values:
        return {}

    def rank(self) -> Values:
        return {}

    def evaluate(self) -> Values:
        return self._gold()

    def compare(self) -> Values:
        return self._gold() | {"scorers": [(name, score.scorer) for name, score in self.plan.systems.items()]}

    def record(self) -> Values:
        settings = self.config.model_dump(mode="json", by_alias=True, exclude={"compute"})
        settings["score"] = self.plan.systems[MAIN].model_dump(mode="json")
        settings["pair"]["kind"] = self.config.pair_kind()
        settings["cluster"] = self.plan.cluster(MAIN).model_dump()
        settings["rank"] = {"by": self.plan.measure, "binary": self.plan.binary_method(MAIN)}
        study = {"settings": settings, "lemmatiser": self.lemmatiser} | self._calibration()
        return {"study": study, "benchmarks": self.plan.output / "benchmarks"}

    def report(self) -> Values:
        return self._common("report") | self._calibration()

    def export_submission(self, task: str) -> Values:
        return self._common("language") | {"task": task}

    def export_dwug(self) -> Values:
        return self._calibration() | {"scorer": self.plan.systems[MAIN].scorer}

    def export_wic(self) -> Values:
        return {"description": f"senseshift, {self.plan.systems[MAIN].description}"}

    def pair_curve(self) -> Values:
        values = self._gold()
        values["data"] += _judgments(self.config.usages)
        return values | self._calibration() | {"judged": self.config.usages}

    def load_training(self, name: str) -> Values:
        data = self.config.training.data[name]
        return self._common("encoding") | {"name": name, "source": data, "data": data_files(data)}

    def count_training(self) -> Values:
        steps = [node.step for node in self.plan.steps.values()]
        trained, validating = (
            {name for step in steps for name in getattr(step, key)} for key in ("data", "validation")
        )
        return {"sets": list(self.config.training.data.items()), "validating": sorted(validating - trained)}

    def train(self, name: str) -> Values:
        node = self.plan.steps[name]
        return {
            "setup": node.setup,
            "step": node.step,
            "sets": [(data, self.config.training.data[data]) for data in node.data],
            "checkpoint": self.plan.output / "cache" / "training" / "checkpoints" / f"{name}.pt",
            # Not under `identity`, which a stage never sees: a checkpoint is valid for these alone.
            "origins": [
                code_hash("train"),
                self._hash(tuple(self._files_in(node.setup.model))),
                *self._weights(node.setup.weights_folder),
            ],
        }

    def release_model(self, name: str) -> Values:
        return {"name": name}

    def check_overlap(self) -> Values:
        golds = {key: path for key, path in self._common("gold", "development").items() if path}
        # The shipped weights go by no path here, for it changes with the installation.
        scores = {name: score for name, score in self.plan.systems.items() if score.trained_folder}
        return self._common("language", "encoding") | {
            "scores": scores,
            "golds": golds,
            "data": [table for path in golds.values() for table in gold_tables(Path(path))],
            "version": [self._weights(score.trained_folder) for score in scores.values()],
        }


def _judgments(folder: str | None) -> list[Path | None]:
    return [table_in(uses.parent, "judgments") for uses in use_files(Path(folder))] if folder else []
