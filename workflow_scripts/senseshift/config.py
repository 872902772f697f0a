"""A study's whole configuration. Each section's defaults live beside the code that reads it."""

from itertools import pairwise
from pathlib import Path
from typing import Annotated, Literal, Self

from pydantic import Field, field_validator, model_validator

from senseshift.change.settings import FROM_SENSES, Cluster, Pair, Rank, Significance, Threshold
from senseshift.corpus.settings import Filter, Layout, Lemmatise, Sample, SelectTargets, Source, Span
from senseshift.files import UTF8
from senseshift.report.settings import Report
from senseshift.scorers.settings import Compute, Score
from senseshift.settings import Encoding, Language, Name, OneOrMore, Settings, UserPath
from senseshift.training.settings import Training

Export = Literal["lscdiscovery", "semeval", "dwug", "pair-curve", "wic-ita"]
MAIN = "main"
_USAGE_COLUMNS = (
    "word",
    "period",
    "identifier",
    "document",
    "date",
    "form",
    "start",
    "end",
    "context",
    "sense",
)


class Period(Span, Layout):
    path: UserPath | None = None


class System(Score):
    name: Name


class Shards(Settings):
    corpus: int = Field(4, ge=1)
    sentences: int = Field(4, ge=1)
    words: int = Field(2, ge=1)


class Config(Settings):
    language: Language
    periods: tuple[Period, ...] = ()
    corpus: Source | None = None
    usages: UserPath | None = None
    wic: dict[Name, UserPath] = Field(default_factory=dict)
    encoding: Encoding = UTF8
    targets: UserPath | None = None
    gold: UserPath | None = None
    development: UserPath | None = None
    output: UserPath = "results"
    seed: int = Field(0, ge=0)
    lemmatise: Lemmatise = Lemmatise()
    filter: Filter = Filter()
    select_targets: SelectTargets = SelectTargets()
    sample: Sample = Sample()
    pair: Pair = Pair()
    score: Score = Score()
    compare: tuple[System, ...] = ()
    training: Training = Training()
    cluster: Cluster = Cluster()
    threshold: Threshold = Threshold()
    significance: Significance = Significance()
    rank: Rank = Rank()
    report: Report = Report()
    export: Annotated[tuple[Export, ...], OneOrMore] = ()
    shards: Shards = Shards()
    compute: Compute = Compute()

    @field_validator("output")
    @classmethod
    def _no_wildcards(cls, output: str) -> str:
        if "{" in output or "}" in output:
            raise ValueError("Snakemake cannot write to a folder with braces in its name")
        return output

    @property
    def measures_change(self) -> bool:
        return bool(self.periods or self.usages)

    @property
    def systems(self) -> dict[str, Score]:
        scores = {MAIN: self.score} | {s.name: s for s in self.compare}
        return {name: self._resolved(score) for name, score in scores.items()}

    def _resolved(self, score: Score) -> Score:
        """A system that names a recipe takes its scorer and its model from it."""
        values = score.model_dump(exclude={"name"})
        if score.recipe:
            recipe, folder = (
                self.training.recipes[score.recipe],
                str(Path(self.output, "models", score.recipe)),
            )
            values |= {"scorer": recipe.scorer, "model": folder}
            if recipe.scorer == "adapter":
                values |= {"model": recipe.model, "revision": recipe.revision, "weights": folder}
        return Score(**values)

    def pair_kind(self, system: str = MAIN, *, given: bool = False) -> str:
        """A scorer that reads every pair would take weeks over all pairs of a corpus's samples."""
        sparing = self.systems[system].reads_pairs and not (given or self.usages)
        return "zipped" if sparing and "kind" not in self.pair.model_fields_set else self.pair.kind

    @property
    def sources(self) -> dict[str, Source]:
        """Each period's source."""
        sources = {}
        for period in self.periods:
            own = period.model_dump(include=set(Source.model_fields))
            if source := Source(**own) if period.path else self.corpus:
                sources[period.name] = source.model_copy(
                    update={"encoding": source.encoding or self.encoding}
                )
        return sources

    @model_validator(mode="after")
    def _has_one_input(self) -> Self:
        names = [period.name for period in self.periods]
        if not (self.measures_change or self.wic or self.corpus or self.training.data):
            raise ValueError("no input: set `periods` (each with a `path`, or with `corpus`), or `usages`")
        if (names or self.corpus) and len(names) < 2:
            raise ValueError("`periods`: list two or more, oldest first")
        if len(set(names)) < len(names):
            raise ValueError("`periods`: two periods have the same name")
        if self.usages and (self.sources or any(period.dated for period in self.periods)):
            raise ValueError("`usages` are sampled already: remove `corpus`, and give `periods` names only")
        for period in () if self.usages else self.periods:
            if not period.path and not (self.corpus and period.dated):
                raise ValueError(
                    f"`periods`: {period.name} needs a `path`, or `from` and `to` with a `corpus`"
                )
            if not period.path and (extra := period.model_fields_set & set(Layout.model_fields)):
                raise ValueError(f"`periods`: {period.name} has no path, so move `{min(extra)}` to `corpus`")
        for earlier, later in pairwise(period for period in self.periods if period.dated):
            if earlier.last_day >= later.first_day:
                raise ValueError(
                    f"`periods`: {earlier.name} must end before {later.name} begins; ranges are inclusive"
                )
        return self

    @model_validator(mode="after")
    def _recipes_exist(self) -> Self:
        for score in (self.score, *self.compare):
            if score.recipe and score.recipe not in self.training.recipes:
                raise ValueError(f"`recipe`: there is no {score.recipe} under `training.recipes`")
            named = (
                score.model_fields_set & {"model", "revision", "weights", "scorer"} if score.recipe else ()
            )
            for key in named:
                if getattr(score, key) != getattr(self._resolved(score), key):
                    raise ValueError(f"recipe {score.recipe} sets the `{key}`: remove it here")
        return self

    @model_validator(mode="after")
    def _sections_agree(self) -> Self:
        if len(self.systems) <= len(self.compare):
            raise ValueError(f"`compare`: names must differ from each other and from {MAIN!r}")
        if self.compare and self.measures_change and not self.gold:
            raise ValueError("`compare` needs `gold` to score the systems against")
        if any(score.scorer == "judgments" for score in self.systems.values()) and (
            self.wic or not self.usages
        ):
            raise ValueError("scorer `judgments` needs `usages`, a data set with judgments, and no `wic`")
        if self.development and self.threshold.value is not None:
            raise ValueError("`development` chooses the threshold: remove it or `threshold.value`")
        if self.threshold.measure != "apd" and not self.development and self.threshold.value is None:
            raise ValueError(
                f"a threshold on {self.threshold.measure} needs `threshold.value` or `development`"
            )
        wanted = {self.rank.by, self.threshold.measure, self.rank.binary} & {
            *FROM_SENSES,
            "excess",
            "clusters",
        }
        # The threshold and the yes/no method hold for every system, the ranking for the main one.
        shared = self.threshold.measure != "apd" or self.rank.binary == "clusters"
        kinds = [self.pair_kind(system) for system in (self.systems if shared else [MAIN])]
        kind = "zipped" if "zipped" in kinds else kinds[0]
        if wanted and kind != "all":
            raise ValueError(f"{wanted.pop()} needs pairs within each period too: set `pair.kind` to all")
        needs_compare = {self.rank.by, self.threshold.measure, *self.export} & {"amd", "pair-curve"}
        if needs_compare and kind == "zipped":
            raise ValueError(
                f"{needs_compare.pop()} needs every COMPARE pair: set `pair.kind` to compare or all"
            )
        for source in self.sources.values():
            if missing := set(self.filter.where) - set(source.metadata):
                raise ValueError(f"`filter.where`: list {min(missing)} under `metadata` of {source.path}")
            if taken := set(source.metadata) & set(_USAGE_COLUMNS):
                raise ValueError(f"`metadata`: usages.tsv has a column {min(taken)} of its own; rename yours")
        if self.usages and self.filter != Filter():
            raise ValueError("`filter` applies to corpora, not to `usages`")
        for export in self.export:
            if export == "wic-ita" and not {"test", "test_eng"} & set(self.wic):
                raise ValueError("`export`: wic-ita needs pairs named test or test_eng under `wic`")
            if export != "wic-ita" and not self.measures_change:
                raise ValueError(f"`export`: {export} needs `periods` or `usages`")
            if export == "pair-curve" and not self.gold:
                raise ValueError("`export`: pair-curve needs `gold`")
        return self
