"""Settings of scorers and of the hardware that they run on."""

import re
from typing import Any, Literal, Self

from pydantic import Field, field_validator, model_validator

from senseshift.settings import Settings, UserPath

DEFAULT_MODEL = "FacebookAI/xlm-roberta-base"
Norm = Literal["frobenius", "spectral", "nuclear", "one", "infinity"]
Precision = Literal["auto", "float32", "bfloat16", "float16"]

_ON_LAYERS = re.compile(r"cond(-first|-middle|-last)?|cosine-(avg|[1-9]\d*)")
_CUSTOM = re.compile(r"\w+(\.\w+)*:\w+")


class Encoder(Settings):
    """What decides an encoder's vectors: scorers that agree on it share them."""

    model: UserPath = DEFAULT_MODEL
    revision: str | None = None
    window: int = Field(256, ge=8)
    precision: Precision = "auto"

    @field_validator("model")
    @classmethod
    def _full_name(cls, model: str) -> str:
        return DEFAULT_MODEL if model == "xlm-roberta-base" else model


class Score(Encoder):
    scorer: str = "cond-middle"
    layers: tuple[int, ...] | None = None
    norm: Norm = "frobenius"
    options: dict[str, Any] = Field(default_factory=dict)
    calibration: UserPath | None = None

    @field_validator("scorer")
    @classmethod
    def _known(cls, scorer: str) -> str:
        if not (scorer == "judgments" or _ON_LAYERS.fullmatch(scorer) or _CUSTOM.fullmatch(scorer)):
            raise ValueError(
                f"unknown scorer {scorer!r}; choose cond, cond-first, cond-middle, cond-last, "
                "cosine-N (N is a layer), cosine-avg, judgments or my_module:MyScorer"
            )
        return scorer

    @model_validator(mode="after")
    def _fits_scorer(self) -> Self:
        if self.layers is not None:
            if self.scorer != "cond":
                raise ValueError("`layers` goes with `scorer: cond`")
            if len(set(self.layers)) < max(2, len(self.layers)) or min(self.layers) < 1:
                raise ValueError("`layers` takes two or more different layers, counted from 1")
        if self.norm != "frobenius" and not self.scorer.startswith("cond"):
            raise ValueError("`norm` goes with the COND scorers")
        if self.options and not self.is_custom:
            raise ValueError("`options` goes with a scorer of your own, my_module:MyScorer")
        return self

    @property
    def is_custom(self) -> bool:
        return ":" in self.scorer

    @property
    def description(self) -> str:
        return f"scorer {self.scorer}" + (f" on {self.model}" if self.encoder else "")

    @property
    def encoder(self) -> Encoder | None:
        """The encoder whose vectors the scorer reads, if it reads any."""
        if not _ON_LAYERS.fullmatch(self.scorer):
            return None
        return Encoder(**self.model_dump(include=set(Encoder.model_fields)))


class Compute(Settings):
    """Changing these re-runs nothing."""

    device: str = Field("auto", pattern=r"^(auto|cpu|mps|cuda(:\d+)?)$")
    batch_subwords: int | None = Field(None, ge=1)
