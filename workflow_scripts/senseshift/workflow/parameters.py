"""Each stage's own settings. A stage re-runs when they change, so they hold all that it depends on.

There is a method for each stage, which takes its rule's wildcards. The names and types of the settings
are those of the stage's `run` function.
"""

import json
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import cache, cached_property
from pathlib import Path
from typing import Any

from pydantic_core import to_jsonable_python

from senseshift.calibration.finding import find_calibration
from senseshift.change.measures.table import PLAIN_MEASURE
from senseshift.config import MAIN
from senseshift.corpus.languages import lemmatiser_version, own_pipeline_files
from senseshift.corpus.sources import input_files
from senseshift.datasets.dwug import cluster_files, judgments_beside, use_files
from senseshift.datasets.gold import cluster_root, gold_tables
from senseshift.datasets.wic import gold_file
from senseshift.encoding.settings import Encoder
from senseshift.files import content_hash
from senseshift.models.card import ADAPTER_FILE, CARD_FILE
from senseshift.plugins import plugin_files
from senseshift.scorers.settings import Score
from senseshift.training.sources import data_files, exclusion_files
from senseshift.workflow.identity import code_hash, data_hash, template_hash
from senseshift.workflow.plan import DEVELOPMENT, SCREEN, Plan
from senseshift.workflow.study import describe_study


@dataclass(frozen=True)
class Job:
    """A stage is handed its `settings`. The user's `files` and the `versions` only make it run again."""

    settings: dict[str, Any] = field(default_factory=dict)
    files: Sequence[Path | str | None] = ()
    versions: Sequence[object] = ()

    def __or__(self, other: "Job") -> "Job":
        return Job(
            self.settings | other.settings, [*self.files, *other.files], [*self.versions, *other.versions]
        )


def given(**settings: Any) -> Job:
    return Job(settings)


def reading(*files: Path | str | None) -> Job:
    return Job(files=files)


class Parameters:
    def __init__(self, plan: Plan) -> None:
        self.plan, self.config = plan, plan.config
        self._hash = cache(data_hash)

    def as_json(self, stage: str, wildcards: Mapping[str, str]) -> str:
        """The one string in the rule's `params` that Snakemake compares with the last run's."""
        job: Job = getattr(self, stage)(**wildcards)
        files = tuple(Path(path) for path in job.files if path)
        identity = [code_hash(stage), self._hash(files), *job.versions]
        return json.dumps(to_jsonable_python(job.settings | {"identity": identity}), sort_keys=True)

    @cached_property
    def lemmatiser(self) -> str | None:
        """The lemmatiser's name and version, unless every corpus is lemmatised already."""
        if not self.plan.has_raw_text:
            return None
        return lemmatiser_version(self.config.lemmatise.model, self.config.language)

    # From files to usages

    def ingest(self, source: str) -> Job:
        paths = input_files(self.plan.sources[source])
        return Job({"source": self.plan.sources[source]}, paths, [self.config.shards.corpus])

    def lemmatise(self, **_: str) -> Job:
        model = self.config.lemmatise.model
        job = Job({"model": model}, own_pipeline_files(model), [self.lemmatiser])
        return job | self._spelling() | self._keys("language")

    def count(self) -> Job:
        return self._corpus()

    def select_targets(self, dataset: str) -> Job:
        selection = self.config.select_targets
        by_form = self.config.lemmatise.model == "lookup" and self.lemmatiser is not None
        lists = self._listed(dataset) | reading(selection.corrections_file, selection.exclude)
        job = given(by_form=by_form, selection=selection) | self._corpus()
        return job | lists | self._keys("language", "encoding")

    def describe(self) -> Job:
        return self._keys("language")

    def describe_discovery(self) -> Job:
        return Job()

    def describe_sample(self) -> Job:
        return Job()

    def sample(self, dataset: str) -> Job:
        sample = self.config.sample
        size = sample.screen if dataset == SCREEN else sample.usages_per_period
        drawing = sample.model_dump(exclude={"screen", "screen_share"}) | {"usages_per_period": size}
        job = given(sample=drawing, least=self.plan.resolved.min_usages)
        return job | self._corpus() | self._spelling() | self._keys("seed", "language")

    def screen(self) -> Job:
        sample = self.config.sample
        job = given(size=sample.screen, share=sample.screen_share, shown=self.config.report.words)
        return job | given(by=self.plan.resolved.measure) | self._measuring(MAIN) | self._keys("seed")

    def load_usages(self, dataset: str) -> Job:
        folder = self.plan.folders[dataset] or ""
        job = given(
            folder=folder,
            names=[period.name for period in self.config.periods],
            names_required=folder == self.config.usages,
            least=self.plan.resolved.min_usages,
            language=self.config.language,
        )
        return job | reading(*use_files(Path(folder))) | self._listed(dataset) | self._spelling()

    def load_wic(self, name: str) -> Job:
        return given(path=self.config.wic[name]) | reading(self.config.wic[name]) | self._keys("encoding")

    # Scoring

    def pair(self, dataset: str, kind: str) -> Job:
        return given(pair=self.config.pair.model_copy(update={"kind": kind})) | self._keys("seed")

    def fetch_model(self, name: str) -> Job:
        user = self.plan.models[name]
        return given(name=user.model, revision=user.revision) | reading(*self._files_in(user.model))

    def check_calibration(self, system: str) -> Job:
        return self._calibration(system)

    def encode(self, dataset: str, encoder: str, shard: str) -> Job:
        scores = [
            self.plan.scores[system] for system, name in self.plan.encoder_of.items() if name == encoder
        ]
        distinct = {
            score.model_dump_json(include={"scorer", "layers", *Encoder.model_fields}) for score in scores
        }
        job = given(
            scores=list(map(json.loads, sorted(distinct))), shard=shard, shards=self.config.shards.sentences
        )
        job |= given(slot=f"{dataset}.{encoder}.{shard}", code=code_hash("encode"))
        return job | Job(files=self._files_in(scores[0].model), versions=self._weights(scores[0]))

    def embed(self, dataset: str, system: str) -> Job:
        return (
            given(options=self.plan.scores[system].options) | self._corpus() | self._keys("seed", "language")
        )

    def describe_embedding(self) -> Job:
        return given(systems=self.plan.embedding_systems)

    def score(self, dataset: str, system: str, shard: str) -> Job:
        judged = self.plan.folders[dataset] if self.plan.scores[system].method.reads_judgments else None
        shards = given(shard=shard, shards=self.config.shards.words)
        return shards | self._scorer(system) | _judgments(judged) | self._keys("encoding")

    def score_wic(self, name: str, system: str) -> Job:
        labels = reading(gold_file(Path(self.config.wic[name])))
        return self.load_wic(name) | labels | self._scorer(system) | self._calibration(system)

    # Change

    def apd(self, system: str, **_: str) -> Job:
        return self._measuring(system)

    def cluster(self, system: str, **_: str) -> Job:
        return self._clustering(system) | self._measuring(system)

    def threshold(self, system: str) -> Job:
        threshold = self.config.threshold
        default = self.plan.measures[threshold.measure].default_threshold
        job = given(measure=threshold.measure, fixed=default if threshold.value is None else threshold.value)
        if DEVELOPMENT in self.plan.folders:
            job |= reading(*gold_tables(Path(self.config.development or "")))
        return job | self._keys("development", "encoding")

    def answer(self, system: str) -> Job:
        # Only the main system is ranked; the others are scored on every measure that they have.
        by = self.plan.resolved.measure if system == MAIN else PLAIN_MEASURE
        return given(by=by, binary=self.plan.resolved.systems[system].binary) | self._keys("own_measures")

    def bootstrap(self, shard: str) -> Job:
        job = given(by=self.plan.resolved.measure, samples=self.config.significance.bootstrap_samples)
        return job | self._measuring(MAIN) | self._keys("seed")

    def permute(self) -> Job:
        return (
            given(most=self.config.significance.max_permutations) | self._calibration() | self._keys("seed")
        )

    def diagnose(self) -> Job:
        return Job()

    # Histories

    def trend(self) -> Job:
        return self.permute() | self._axis()

    def substitute(self) -> Job:
        job = given(by=self.plan.resolved.measure, most=self.config.senses.name_words)
        required = given(is_required=bool(self.config.senses.name_model), shown=self.config.report.words)
        model = reading(*self._files_in(self.config.senses.name_model))
        return job | required | model | self._calibration() | self._keys("language")

    def explain(self) -> Job:
        return self._calibration() | self._keys("language")

    def curate(self) -> Job:
        file = self.config.senses.file
        job = given(file=file, least=self.plan.resolved.min_usages) | reading(file) | self._clustering(MAIN)
        corpus = self._corpus() if self.plan.sources else given(periods=[], filters=self.config.filter)
        scorer = (
            given(score=self.plan.scores[MAIN]) | reading(*self._scorer(MAIN).files) | self._calibration()
        )
        return job | scorer | corpus | self._spelling() | self._keys("language")

    def remeasure(self) -> Job:
        job = given(by=self.plan.resolved.measure) | self._keys("significance", "language")
        return job | self.cluster(MAIN) | self._axis()

    def gather(self) -> Job:
        return (
            given(most=self.config.senses.max_occurrences)
            | self._corpus()
            | self._spelling()
            | self._keys("language")
        )

    def assign(self) -> Job:
        main = self.plan.resolved.systems[MAIN]
        return given(boundary=main.cluster.boundary, score=main.score) | self._calibration()

    def history(self) -> Job:
        return self._axis() | self._keys("language")

    # Results

    def rank(self) -> Job:
        return Job()

    def rank_trends(self) -> Job:
        return self._axis()

    def evaluate(self) -> Job:
        return self._gold()

    def compare(self) -> Job:
        return (
            given(scorers=[(name, score.scorer) for name, score in self.plan.scores.items()]) | self._gold()
        )

    def record(self) -> Job:
        return given(
            study=describe_study(self.plan, self.lemmatiser),
            results=self.plan.output,
        )

    def report(self) -> Job:
        file = self.config.senses.file
        values = {"corrections": file, "least": self.plan.resolved.min_usages}
        job = Job(values, [file], [template_hash()])
        return job | self._keys("report") | self._calibration()

    def export_submission(self, task: str) -> Job:
        return given(task=task) | self._keys("language")

    def export_dwug(self) -> Job:
        score = self.plan.scores[MAIN]
        return given(annotator=score.method.annotator(score)) | self._calibration()

    def export_wic(self) -> Job:
        return given(description=f"senseshift, {self.plan.scores[MAIN].description}")

    def pair_curve(self) -> Job:
        return self._gold() | _judgments(self.config.usages) | self._calibration()

    # Training

    def load_training(self, name: str) -> Job:
        data = self.config.training.data[name]
        return given(name=name, source=data) | reading(*data_files(data)) | self._keys("encoding")

    def count_training(self) -> Job:
        steps = [node.step for node in self.plan.steps.values()]
        trained = {name for step in steps for name in step.data}
        validating = {name for step in steps for name in step.validation}
        return given(sets=list(self.config.training.data.items()), validating=sorted(validating - trained))

    def train(self, name: str) -> Job:
        node, sets = self.plan.steps[name], self.config.training.data
        # A teacher that this run makes is an input of the rule.
        teacher = None if node.step.teacher_folder in self.plan.teaching_recipes else node.step.teacher_folder
        job = given(
            setup=node.setup,
            step=node.step,
            sets=[(data, sets[data]) for data in node.data],
            checkpoint=self.plan.output / "cache" / "training" / "checkpoints" / f"{name}.pt",
            # Not under `versions`, which a stage never sees: a checkpoint is valid for these alone.
            origins=[
                code_hash("train"),
                self._hash(tuple(self._files_in(node.setup.model))),
                *self._adapter_hashes(node.setup.weights_folder),
                *self._adapter_hashes(teacher),
            ],
            encoding=self.config.encoding,
        )
        if node.step.teacher:
            job |= reading(*(file for data in node.data for file in exclusion_files(sets[data])))
        return job

    def release_model(self, name: str) -> Job:
        return given(name=name)

    def check_overlap(self) -> Job:
        golds = {key: path for key, path in self._keys("gold", "development").settings.items() if path}
        scores = {name: score for name, score in self.plan.scores.items() if score.method.trained_file(score)}
        tables = [table for path in golds.values() for table in gold_tables(Path(path))]
        job = Job({"scores": scores, "golds": golds}, tables, list(map(self._weights, scores.values())))
        return job | self._keys("language", "encoding")

    # What several stages share

    def _keys(self, *names: str) -> Job:
        return Job({name: getattr(self.config, name) for name in names})

    def _calibration(self, system: str = MAIN) -> Job:
        return given(calibration=find_calibration(self.plan.scores[system]))

    def _clustering(self, system: str) -> Job:
        cluster = self.plan.resolved.systems[system].cluster
        return (
            given(cluster=cluster)
            | reading(*plugin_files(cluster.method, cluster.options))
            | self._keys("seed")
        )

    def _axis(self) -> Job:
        return given(is_time=self.config.periods_are_times, least=self.plan.resolved.min_usages)

    def _measuring(self, system: str) -> Job:
        own = self.config.own_measures
        modules = reading(*(file for name, options in own.items() for file in plugin_files(name, options)))
        return given(own_measures=own, score=self.plan.scores[system]) | modules | self._calibration(system)

    def _gold(self) -> Job:
        gold = Path(self.config.gold or "")
        root = cluster_root(gold)
        files = gold_tables(gold) + (cluster_files(root) if root else [])
        return self._keys("gold", "encoding", "seed") | reading(*files)

    def _corpus(self) -> Job:
        size, sources = self.config.shards.corpus, list(self.plan.sources)
        periods = []
        for period in self.config.periods:
            first = size * sources.index(self.plan.source_of[period.name])
            span = period.model_dump(include={"name", "since", "until", "where"})
            periods.append(span | {"shards": list(range(first, first + size))})
        # The shards are places among the rule's inputs, whose order Snakemake does not compare.
        return given(periods=periods, filters=self.config.filter) | Job(versions=[sources])

    def _spelling(self) -> Job:
        spellings = self.config.lemmatise.spellings
        return given(spellings=spellings) | reading(spellings) | self._keys("encoding")

    def _listed(self, dataset: str) -> Job:
        listed = self.plan.lists[dataset]
        return Job({"listed": listed}, gold_tables(Path(listed.path)) if listed else [])

    def _scorer(self, system: str) -> Job:
        score = self.plan.scores[system].model_copy(update={"calibration": None})
        files = self._files_in(score.model) if score.method.reads_pairs else []
        return given(score=score) | reading(*files, *plugin_files(score.scorer, score.options))

    def _files_in(self, folder: str | Path | None) -> list[Path]:
        """A model's files, unless this run makes them: those are a rule's input."""
        if folder is None or str(Path(folder)) in self.plan.training_results:
            return []
        paths = [*Path(folder).glob("[!.]*"), *Path(folder).glob("1_Pooling/*")]
        return sorted(path for path in paths if path.is_file())

    def _weights(self, score: Score) -> list[str]:
        file = score.method.trained_file(score)
        return self._adapter_hashes(file and file.parent)

    def _adapter_hashes(self, folder: str | Path | None) -> list[str]:
        """By content alone, so that reinstalling elsewhere re-runs nothing."""
        files = self._files_in(folder)
        return [content_hash(path) for path in files if path.name in (ADAPTER_FILE, CARD_FILE)]


def _judgments(folder: str | None) -> Job:
    files = [judgments_beside(uses) for uses in use_files(Path(folder))] if folder else []
    return Job({"judged": folder}, files)
