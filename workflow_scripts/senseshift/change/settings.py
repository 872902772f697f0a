"""Settings of the stages from pairs to a ranking."""

from typing import Literal

from pydantic import Field

from senseshift.settings import Settings

Measure = Literal["apd", "amd", "excess", "jsd", "blend"]
FROM_SENSES = ("jsd", "blend")


class Pair(Settings):
    kind: Literal["all", "compare", "zipped"] = "all"
    max_zipped: int = Field(100, ge=1)


class Cluster(Settings):
    edges: Literal["weighted", "binary"] = "weighted"
    boundary: float | None = Field(None, gt=0, lt=1)
    effort: float = Field(1, gt=0)
    k: int | None = Field(None, ge=0)
    n: int | None = Field(None, ge=1)


class Threshold(Settings):
    measure: Measure = "apd"
    value: float | None = None


class Significance(Settings):
    bootstrap_samples: int = Field(1000, ge=100)
    max_permutations: int = Field(10_000_000, ge=99)


class Rank(Settings):
    by: Measure | None = None
    binary: Literal["threshold", "clusters"] | None = None
