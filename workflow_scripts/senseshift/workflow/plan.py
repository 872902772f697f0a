"""What a config asks of the workflow: its sources, data sets, encoders and results."""

import re
from collections.abc import Iterable
from functools import cached_property
from pathlib import Path

from senseshift.change.measures.table import open_measures
from senseshift.change.pairs import PairKind
from senseshift.config import MAIN, Config
from senseshift.corpus.languages import CAPITALISES_NOUNS
from senseshift.corpus.settings import Source
from senseshift.corpus.source_checks import some_of
from senseshift.corpus.sources import CorpusFile, list_files
from senseshift.datasets.word_source import WordSource
from senseshift.encoding.settings import Encoder
from senseshift.files import digest, safe_name
from senseshift.scorers.settings import Score
from senseshift.training.settings import Setup
from senseshift.workflow.checks import check_resolved, check_sections
from senseshift.workflow.defaults import resolve
from senseshift.workflow.recipes import step_tree, teaching_recipes

DEVELOPMENT, SCREEN = "development", "screen"  # data sets, beside the main one
TABLES = ("ranking.tsv", "binary.tsv", "skipped.tsv", "usages.tsv", "senses.tsv")
HISTORY_TABLES = ("inventory.tsv", "timeline.tsv", "trends.tsv")
OCCURRENCES, WORD2VEC_TABLE = "occurrences.tsv", "word2vec.tsv"
CORPUS_TABLES = ("corpus.tsv", "forms.tsv", "missed_forms.tsv")
SAMPLE_TABLES, DISCOVERY_TABLES = ("formulas.tsv",), ("vocabulary.tsv", "arrivals.tsv")
EXPORTS = {
    "lscdiscovery": "export/lscdiscovery/answer.zip",
    "semeval": "export/semeval/answer.zip",
    "dwug": "export/dwug",
    "pair-curve": "export/pair_curve.tsv",
    "wic-ita": "export/wic-ita.zip",
}


class Plan:
    """The values that the rules' wildcards take."""

    def __init__(self, config: Config) -> None:
        check_sections(config)
        self.config, self.resolved = config, resolve(config)
        check_resolved(config, self.resolved)
        self.output = Path(config.output)
        self.scores = {name: system.score for name, system in self.resolved.systems.items()}
        self.measures = open_measures(config.own_measures)
        self.measure = self.measures[self.resolved.measure]

        # Named by what they are, not by their period, so that renaming or adding a period costs nothing.
        sources = config.sources
        self.source_of = {period: _source_name(source) for period, source in sources.items()}
        self.sources = {self.source_of[period]: source for period, source in sources.items()}

        self._files: dict[str, list[CorpusFile]] = {}

        self.encoder_of: dict[str, str] = {}
        self.model_of: dict[str, str] = {}
        self.models: dict[str, Score | Setup] = {}
        for name, score in self.scores.items():
            if score.vector_method:
                keys = score.model_dump(include=set(Encoder.model_fields))
                self.encoder_of[name] = f"{score.vector_method.family}-{digest(keys)[:8]}"
            if score.method.has_model and (config.measures_change or config.wic):
                self.model_of[name] = _model_name(score)
                self.models[_model_name(score)] = score
        self.naming_model = self._naming_model() if config.measures_change else None
        self.steps, self.last_step = step_tree(config.training)
        self.teaching_recipes = teaching_recipes(config.training, self.output / "models")
        self.model_of_step = {name: _model_name(node.setup) for name, node in self.steps.items()}
        self.models |= {key: self.steps[name].setup for name, key in self.model_of_step.items()}

        # A data set's usages are in a DWUG folder or, where that is None, sampled from the corpora.
        self.folders: dict[str, str | None] = {MAIN: config.usages} if config.measures_change else {}
        self.lists = {MAIN: self._words(config.targets, is_gold=False)}
        if self.config.screens:
            self.folders[SCREEN] = None
        if config.development and config.measures_change:
            own = (Path(config.development) / "data").is_dir()
            self.folders[DEVELOPMENT] = config.development if own else config.usages
            self.lists[DEVELOPMENT] = None if own else self._words(config.development, is_gold=True)

    def _naming_model(self) -> str | None:
        """The record of the model whose masked-word head gives substitutes."""
        senses = self.config.senses
        if senses.name_words == 0:
            return None
        if senses.name_model:
            own = Setup(model=senses.name_model)
            self.models[_model_name(own)] = own
            return _model_name(own)
        return self.model_of.get(MAIN)

    @property
    def embedding_systems(self) -> list[str]:
        return [name for name, score in self.scores.items() if score.method.reads_corpus]

    @property
    def assigns_all(self) -> bool:
        return self.config.senses.assign == "all"

    def _words(self, path: str | None, *, is_gold: bool) -> WordSource | None:
        if not path:
            return None
        keep_case = self.config.language in CAPITALISES_NOUNS
        return WordSource(path=path, encoding=self.config.encoding, is_gold=is_gold, keep_case=keep_case)

    def files_of(self, source: str) -> list[CorpusFile]:
        if source not in self._files:
            self._files[source] = list_files(self.sources[source])
        return self._files[source]

    @cached_property
    def has_raw_text(self) -> bool:
        """Whether any corpus still needs a lemmatiser."""
        return any(not file.lemmatised for source in self.sources for file in some_of(self.files_of(source)))

    @property
    def sampled(self) -> str:
        """A pattern for the data sets that are sampled from the corpora."""
        return _any_of(name for name, folder in self.folders.items() if folder is None)

    @property
    def given(self) -> str:
        return _any_of(name for name, folder in self.folders.items() if folder)

    def pair_kind(self, system: str, dataset: str) -> PairKind:
        """Given usages are few, so no scorer is spared any of their pairs."""
        return self.config.pair.kind if self.folders[dataset] else self.resolved.systems[system].pair_kind

    def measures_need_vectors(self, *, from_senses: bool) -> bool:
        return any(m.needs_vectors for m in self.measures.values() if m.needs_senses == from_senses)

    @property
    def wic_results(self) -> list[str]:
        return [
            str(self.output / "wic" / name / f"{system}.tsv")
            for name in self.config.wic
            for system in self.scores
        ]

    @property
    def training_results(self) -> list[str]:
        training = self.config.training
        names = ["training_data.tsv"] if training.data else []
        names += [f"models/{name}" for name in training.recipes]
        return [str(self.output / name) for name in names]

    @property
    def results(self) -> list[str]:
        config = self.config
        names = [EXPORTS[export] for export in config.export]
        if config.measures_change:
            names += [*TABLES, *HISTORY_TABLES, "run.json", "report"]
            if self.assigns_all:
                names.append(OCCURRENCES)
            if self.sources:
                names += CORPUS_TABLES + SAMPLE_TABLES + (() if config.targets else DISCOVERY_TABLES)
            if config.gold:
                names.append("evaluation.json")
            if config.gold and config.compare:
                names.append("comparison.tsv")
            if self.embedding_systems:
                names.append(WORD2VEC_TABLE)
        return [str(self.output / name) for name in names] + self.wic_results + self.training_results


def _source_name(source: Source) -> str:
    return f"{safe_name(Path(source.paths[0]).name)}-{digest(source.model_dump(exclude_defaults=True))[:6]}"


def _model_name(user: Score | Setup) -> str:
    return f"{safe_name(Path(user.model).name)}-{digest([user.model, user.revision])[:6]}"


def _any_of(names: Iterable[str]) -> str:
    return "|".join(map(re.escape, names)) or "(?!)"
