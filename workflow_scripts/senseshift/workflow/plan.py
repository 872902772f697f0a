"""What a config asks of the workflow: its sources, data sets, encoders and results."""

import json
import re
from collections.abc import Iterable
from pathlib import Path

from senseshift.change.boundary import own_boundary
from senseshift.change.settings import Cluster
from senseshift.config import MAIN, Config
from senseshift.corpus.languages import CAPITALISES_NOUNS
from senseshift.corpus.settings import Source
from senseshift.corpus.sources import list_files
from senseshift.datasets.word_source import WordSource
from senseshift.files import digest, safe_name
from senseshift.scorers.settings import Encoder, Score
from senseshift.training.settings import Setup
from senseshift.workflow.recipes import step_tree

DEVELOPMENT = "development"
DISCOVERY_MEASURE = "excess"  # over a whole vocabulary, APD mostly finds the words that have many senses
TABLES = ("ranking.tsv", "binary.tsv", "skipped.tsv", "usages.tsv", "senses.tsv")
CORPUS_TABLES = ("corpus.tsv", "forms.tsv", "missed_forms.tsv")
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
        self.config = config
        self.output = Path(config.output)
        self.systems = config.systems
        # Named by what they are, not by their period, so that renaming or adding a period costs nothing.
        self.source_of = {period: _source_name(source) for period, source in config.sources.items()}
        self.sources = {self.source_of[period]: source for period, source in config.sources.items()}
        self.encoder_of = {name: _encoder_name(s) for name, s in self.systems.items() if s.encoder}
        self.steps, self.last_step = step_tree(config.training)
        scores = config.measures_change or config.wic
        self.model_of = {name: _model_name(s) for name, s in self.systems.items() if s.has_model and scores}
        self.model_of_step = {name: _model_name(node.setup) for name, node in self.steps.items()}
        self.models: dict[str, Score | Setup] = {
            key: self.systems[name] for name, key in self.model_of.items()
        }
        self.models |= {key: self.steps[name].setup for name, key in self.model_of_step.items()}

        # A data set's usages are in a DWUG folder or, where that is None, sampled from the corpora.
        self.folders: dict[str, str | None] = {MAIN: config.usages} if config.measures_change else {}
        self.lists = {MAIN: self._words(config.targets, is_gold=False)}
        if config.development and config.measures_change:
            own = (Path(config.development) / "data").is_dir()
            self.folders[DEVELOPMENT] = config.development if own else config.usages
            self.lists[DEVELOPMENT] = None if own else self._words(config.development, is_gold=True)

    def _words(self, path: str | None, *, is_gold: bool) -> WordSource | None:
        keep_case = self.config.language in CAPITALISES_NOUNS
        return (
            WordSource(path=path, encoding=self.config.encoding, is_gold=is_gold, keep_case=keep_case)
            if path
            else None
        )

    @property
    def has_raw_text(self) -> bool:
        """Whether any corpus still needs a lemmatiser."""
        return any(not file.lemmatised for source in self.sources.values() for file in list_files(source))

    @property
    def sampled(self) -> str:
        """A pattern for the data sets that are sampled from the corpora."""
        return _any_of(name for name, folder in self.folders.items() if folder is None)

    @property
    def given(self) -> str:
        return _any_of(name for name, folder in self.folders.items() if folder)

    @property
    def measure(self) -> str:
        if self.config.rank.by or self.config.pair_kind() != "all":
            return self.config.rank.by or "apd"
        if self.sources and not self.config.targets:
            return DISCOVERY_MEASURE
        return "blend" if self.systems[MAIN].scorer == "adapter" else "apd"

    def cluster(self, system: str) -> Cluster:
        cluster = self.config.cluster
        return cluster.model_copy(update={"boundary": cluster.boundary or own_boundary(self.systems[system])})

    def pair_kind(self, system: str, dataset: str) -> str:
        return self.config.pair_kind(system, given=bool(self.folders[dataset]))

    def binary_method(self, system: str) -> str:
        """Judgments and the adapter are clustered, as for the gold; others get DeepMistake's threshold."""
        config = self.config
        clustered = self.systems[system].scorer in ("judgments", "adapter") and config.pair.kind == "all"
        asked = config.development or config.threshold.value is not None
        return config.rank.binary or ("clusters" if clustered and not asked else "threshold")

    @property
    def compute(self) -> str:
        """Settings that change no result, and so must stay out of the rules' `params`."""
        return json.dumps({"compute": self.config.compute.model_dump()})

    @property
    def wic_results(self) -> list[str]:
        return [
            str(self.output / "wic" / name / f"{system}.tsv")
            for name in self.config.wic
            for system in self.systems
        ]

    @property
    def training_results(self) -> list[str]:
        training = self.config.training
        names = ["training_data.tsv"] * bool(training.data) + [f"models/{name}" for name in training.recipes]
        return [str(self.output / name) for name in names]

    @property
    def results(self) -> list[str]:
        config = self.config
        names = [EXPORTS[export] for export in config.export]
        if config.measures_change:
            names += [*TABLES, "run.json", "report", *CORPUS_TABLES * bool(self.sources)]
            names += ["evaluation.json"] * bool(config.gold) + ["comparison.tsv"] * bool(config.compare)
        return [str(self.output / name) for name in names] + self.wic_results + self.training_results


def _source_name(source: Source) -> str:
    return f"{safe_name(Path(source.path).name)}-{digest(source.model_dump(exclude_defaults=True))[:6]}"


def _model_name(user: Score | Setup) -> str:
    return f"{safe_name(Path(user.model).name)}-{digest([user.model, user.revision])[:6]}"


def _encoder_name(score: Score) -> str:
    family = "layers" if score.reads_layers else score.scorer
    return f"{family}-{digest(score.model_dump(include=set(Encoder.model_fields)))[:8]}"


def _any_of(names: Iterable[str]) -> str:
    return "|".join(map(re.escape, names)) or "(?!)"
