"""Settings of scorers and of the hardware that they run on."""

import re
from contextlib import suppress
from pathlib import Path
from typing import Annotated, Any, Literal, Self

from pydantic import AfterValidator, Field, field_validator, model_validator

from senseshift.errors import SenseshiftError
from senseshift.files import read_json
from senseshift.settings import Name, Settings, UserPath

DEFAULT_MODEL = "FacebookAI/xlm-roberta-base"
DEFAULT_WINDOW = 256
SHIPPED_ADAPTER = Path(__file__).with_name("weights")
Norm = Literal["frobenius", "spectral", "nuclear", "one", "infinity"]
TrainingPrecision = Literal["auto", "float32", "bfloat16", "float16"]
Precision = Literal[TrainingPrecision, "int8"]
ModelName = Annotated[
    UserPath, AfterValidator(lambda name: DEFAULT_MODEL if name == "xlm-roberta-base" else name)
]

_TRAINED = ("adapter", "deepmistake", "xl-lexeme")
_ON_LAYERS = re.compile(r"cond(-first|-middle|-last)?|cosine-(avg|[1-9]\d*)")
_CUSTOM = re.compile(r"\w+(\.\w+)*:\w+")


class Encoder(Settings):
    """What decides an encoder's vectors: scorers of one family that agree on it share them."""

    model: ModelName = DEFAULT_MODEL
    revision: str | None = None
    weights: UserPath | None = None
    window: int | None = Field(None, ge=8)  # none: what the model was trained with
    precision: Precision = "auto"


class Score(Encoder):
    scorer: str = "adapter"
    recipe: Name | None = None
    layers: tuple[int, ...] | None = None
    norm: Norm = "frobenius"
    options: dict[str, Any] = Field(default_factory=dict)
    calibration: UserPath | None = None

    @model_validator(mode="before")
    @classmethod
    def _fill_in(cls, data: Any) -> Any:
        if not isinstance(data, dict):
            return data
        given = {key: value for key, value in data.items() if value is not None}
        if "recipe" in given:
            return data
        scorer = str(given.get("scorer") or _implied_scorer(given))
        defaults: dict[str, Any] = {"scorer": scorer}
        if scorer == "xl-lexeme":
            defaults["model"] = "pierluigic/xl-lexeme"
        elif scorer not in _TRAINED:
            defaults["window"] = DEFAULT_WINDOW
        return data | defaults | given

    @field_validator("scorer")
    @classmethod
    def _known(cls, scorer: str) -> str:
        if not (
            scorer in (*_TRAINED, "judgments") or _ON_LAYERS.fullmatch(scorer) or _CUSTOM.fullmatch(scorer)
        ):
            raise ValueError(
                f"unknown scorer {scorer!r}; choose adapter, cond, cond-first, cond-middle, cond-last, "
                "cosine-N (N is a layer), cosine-avg, deepmistake, xl-lexeme, judgments or my_module:MyScorer"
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
        if self.recipe and self.calibration:
            raise ValueError(
                "a `calibration` holds for one model: name a copy of its folder, not its `recipe`"
            )
        if self.weights and self.scorer != "adapter":
            raise ValueError(
                "`weights` goes with `scorer: adapter`; other scorers take their folder as `model`"
            )
        if self.scorer == "deepmistake" and self.model == DEFAULT_MODEL and not self.recipe:
            raise ValueError("scorer deepmistake needs a checkpoint's folder as `model`, or a `recipe`")
        return self

    @property
    def is_custom(self) -> bool:
        return ":" in self.scorer

    @property
    def reads_layers(self) -> bool:
        return bool(_ON_LAYERS.fullmatch(self.scorer))

    @property
    def reads_pairs(self) -> bool:
        """Whether one forward pass reads a pair, so that nothing can be encoded beforehand."""
        return self.scorer == "deepmistake"

    @property
    def inverts(self) -> bool:
        """Whether each pair costs a matrix inversion, which is worth a GPU. A cosine is not."""
        return self.reads_layers and self.scorer.startswith("cond")

    @property
    def has_model(self) -> bool:
        return self.reads_layers or self.scorer in _TRAINED

    @property
    def trained_folder(self) -> str | None:
        """Where the weights lie that a recipe may have made."""
        if self.scorer == "adapter":
            return self.weights or str(SHIPPED_ADAPTER)
        return self.model if self.reads_pairs else None

    @property
    def description(self) -> str:
        return f"scorer {self.scorer}" + (f" on {self.model}" if self.has_model else "")

    @property
    def encoder(self) -> Encoder | None:
        """The encoder whose vectors the scorer reads, if it reads any."""
        if not self.has_model or self.reads_pairs:
            return None
        return Encoder(**self.model_dump(include=set(Encoder.model_fields)))


def _implied_scorer(given: dict[str, Any]) -> str:
    """The adapter, unless other settings rule it out: its weights fit one encoder, and it has no norm."""
    if "weights" in given:
        return "adapter"
    if "calibration" in given:
        # A bad file is reported where the calibration is loaded.
        with suppress(SenseshiftError, OSError, KeyError):
            return str(read_json(Path(str(given["calibration"])).expanduser())["scorer"])
    fits = given.get("model", DEFAULT_MODEL) in (DEFAULT_MODEL, "xlm-roberta-base") and "norm" not in given
    return "adapter" if fits else "cond-middle"


class Compute(Settings):
    """Changing these re-runs nothing."""

    device: str = Field("auto", pattern=r"^(auto|cpu|mps|cuda(:\d+)?)$")
    batch_subwords: int | None = Field(None, ge=1)
    checkpoint_seconds: float = Field(300, ge=0)

    @property
    def names_gpu(self) -> bool:
        return self.device.startswith("cuda")
