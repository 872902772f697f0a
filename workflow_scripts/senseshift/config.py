"""A study's whole configuration. Each section's defaults live beside the code that reads it.

`workflow/defaults.py` fills in what depends on other keys, and `workflow/checks.py` holds the sections
against each other.
"""

from typing import Annotated, Any, Literal

from pydantic import Field, field_validator

from senseshift.change.measures.table import OwnMeasures
from senseshift.change.settings import Pairing, Rank, Significance, Threshold
from senseshift.corpus.groups import by_group
from senseshift.corpus.settings import (
    Collection,
    Filter,
    Layout,
    Lemmatise,
    Sample,
    SelectTargets,
    Source,
    Span,
    Steps,
)
from senseshift.encoding.settings import Compute
from senseshift.files import UTF8
from senseshift.plugins import is_plugin
from senseshift.report.settings import Report
from senseshift.scorers.settings import ScoreKeys
from senseshift.senses.settings import Cluster, Senses
from senseshift.settings import Encoding, Language, Name, OneOrMore, Settings, UserPath, UserPaths
from senseshift.tables.read import column_name
from senseshift.training.settings import Training

Export = Literal["lscdiscovery", "semeval", "dwug", "pair-curve", "wic-ita"]
MAIN = "main"


class Period(Span, Layout):
    path: UserPaths | None = None


class System(ScoreKeys):
    name: Name


class Shards(Settings):
    corpus: int = Field(4, ge=1)
    sentences: int = Field(4, ge=1)
    words: int = Field(2, ge=1)


class Config(Settings):
    language: Language
    periods: tuple[Period, ...] = ()
    corpus: Collection | None = None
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
    pair: Pairing = Pairing()
    score: ScoreKeys = ScoreKeys()
    compare: tuple[System, ...] = ()
    training: Training = Training()
    cluster: Cluster = Cluster()
    senses: Senses = Senses()
    threshold: Threshold = Threshold()
    significance: Significance = Significance()
    rank: Rank = Rank()
    report: Report = Report()
    export: Annotated[tuple[Export, ...], OneOrMore] = ()
    shards: Shards = Shards()
    compute: Compute = Compute()

    @field_validator("periods", mode="before")
    @classmethod
    def _in_steps(cls, periods: Any) -> Any:
        return Steps.model_validate(periods).periods() if isinstance(periods, dict) else periods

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
    def screens(self) -> bool:
        return bool(self.sources) and self.sample.is_screened

    @property
    def periods_are_times(self) -> bool:
        """Whether the periods are a plain sequence in time, and not groups, alone or crossed with time."""
        return len(by_group(self.periods)) < 2

    @property
    def own_measures(self) -> OwnMeasures:
        """The user's own measures that rank or answer yes or no."""
        named = {self.threshold.measure: {}, self.rank.by or "": self.rank.options}
        return {name: options for name, options in named.items() if is_plugin(name)}

    @property
    def sources(self) -> dict[str, Source]:
        """Each period's source."""
        sources = {}
        for period in self.periods:
            if files := period if period.path else self.corpus:
                keys = files.model_dump(include=set(Collection.model_fields))
                study = {"encoding": files.encoding or self.encoding, "language": self.language}
                sources[period.name] = Source(**keys | study | {"metadata": self._metadata(period, files)})
        return sources

    def _metadata(self, period: Period, files: Layout) -> list[str]:
        """With the fields that `where` tests, in any period of the same files."""
        metadata = list(files.metadata)
        for field in (field for other in self.periods if other.path == period.path for field in other.where):
            if column_name(field) not in map(column_name, metadata):
                metadata.append(field)
        return metadata
