"""Settings of training: data sets, and recipes that train on them step by step."""

from typing import Annotated, Any, Literal, Self

from pydantic import BeforeValidator, Field, model_validator

from senseshift.scorers.settings import DEFAULT_MODEL, SHIPPED_ADAPTER, ModelName, TrainingPrecision
from senseshift.settings import Language, Name, OneOrMore, Settings, UserPath

_WITH_PERIODS = ("rusemshift", "dwug")


class Data(Settings):
    format: Literal["wic", "mcl-wic", "wic-ita", "rusemshift", "dwug", "comedi", "xl-wsd"]
    path: Annotated[tuple[UserPath, ...], OneOrMore, Field(min_length=1)]
    language: Language | None = None
    example: Literal["median", "mean", "judgment"] = "median"
    labels: Literal["graded", "bin1", "bin2"] = "graded"
    pairs: Literal["all", "compare"] = "all"
    exclude: Annotated[tuple[UserPath, ...], OneOrMore] = ()
    validation_words: Annotated[int, Field(ge=0)] | tuple[str, ...] = 0

    @model_validator(mode="after")
    def _has_periods(self) -> Self:
        if self.pairs == "compare" and self.format not in _WITH_PERIODS:
            raise ValueError(f"`pairs: compare` needs periods, which only {' and '.join(_WITH_PERIODS)} have")
        return self


def _shares(value: Any) -> Any:
    return (
        dict.fromkeys(map(str, [value] if isinstance(value, str) else value), 1)
        if isinstance(value, str | list | tuple)
        else value
    )


class Step(Settings):
    """What is left out here takes the recipe's scorer's value, from `_STEP_DEFAULTS`."""

    data: Annotated[dict[Name, Annotated[float, Field(gt=0)]], BeforeValidator(_shares), Field(min_length=1)]
    validation: Annotated[tuple[Name, ...], OneOrMore] = ()
    epochs: float = Field(gt=0)
    learning_rate: float = Field(gt=0)
    weight_decay: float = Field(ge=0)
    window: int = Field(ge=16)
    batch: int = Field(ge=2)
    accumulate: int = Field(ge=1)
    checks_per_epoch: int = Field(2, ge=1)
    patience: int = Field(0, ge=0)
    orders: Literal["both", "one"] = "both"


_STEP_DEFAULTS: dict[str, dict[str, Any]] = {
    "deepmistake": {
        "epochs": 3,
        "learning_rate": 1e-5,
        "weight_decay": 0.1,
        "window": 256,
        "batch": 8,
        "accumulate": 8,
        "patience": 3,
    },
    "adapter": {
        "epochs": 1,
        "learning_rate": 5e-4,
        "weight_decay": 0,
        "window": 64,
        "batch": 32,
        "accumulate": 1,
    },
}


class Adapter(Settings):
    depth: int = Field(10, ge=1)
    first_layer: int = Field(1, ge=1)
    rank: int = Field(10, ge=1)
    mixes: int = Field(4, ge=1)
    size: int = Field(256, ge=1)

    @model_validator(mode="after")
    def _fits(self) -> Self:
        if self.first_layer > self.depth:
            raise ValueError("`first_layer` lies above `depth`")
        if self.mixes * self.size > 1024:
            raise ValueError("a usage's vector, `mixes` times `size`, holds at most 1,024 values")
        return self


class Setup(Settings):
    """What all steps of a recipe have in common."""

    scorer: Literal["adapter", "deepmistake"] = "adapter"
    model: ModelName = DEFAULT_MODEL
    revision: str | None = None
    weights: UserPath | None = None
    adapter: Adapter = Adapter()
    freeze_embeddings: bool = False
    precision: TrainingPrecision = "auto"
    seed: int = Field(0, ge=0)

    @property
    def weights_folder(self) -> str | None:
        return str(SHIPPED_ADAPTER) if self.weights == "shipped" else self.weights


class Recipe(Setup):
    steps: tuple[Step, ...] = Field(min_length=1)

    @model_validator(mode="before")
    @classmethod
    def _fill_steps(cls, data: Any) -> Any:
        if not (isinstance(data, dict) and isinstance(data.get("steps"), list)):
            return data
        defaults = _STEP_DEFAULTS.get(str(data.get("scorer")), _STEP_DEFAULTS["adapter"])
        filled = [
            defaults | {key: value for key, value in step.items() if value is not None}
            if isinstance(step, dict)
            else step
            for step in data["steps"]
        ]
        return data | {"steps": filled}

    @model_validator(mode="after")
    def _fits_scorer(self) -> Self:
        if self.scorer == "deepmistake" and (self.weights or self.adapter != Adapter()):
            raise ValueError("`weights` and `adapter` go with `scorer: adapter`")
        if self.weights and self.adapter != Adapter():
            raise ValueError("`weights` bring their own shape: remove `adapter`")
        if self.scorer == "adapter" and any(step.orders != "both" for step in self.steps):
            raise ValueError("`orders` goes with `scorer: deepmistake`")
        return self

    @property
    def setup(self) -> Setup:
        return Setup(**self.model_dump(exclude={"steps"}))


class Training(Settings):
    data: dict[Name, Data] = Field(default_factory=dict)
    recipes: dict[Name, Recipe] = Field(default_factory=dict)

    @model_validator(mode="after")
    def _steps_have_data(self) -> Self:
        for name, recipe in self.recipes.items():
            for step in recipe.steps:
                if unknown := {*step.data, *step.validation} - set(self.data):
                    raise ValueError(
                        f"recipe {name} names {min(unknown)}, which is not under `training.data`"
                    )
                if both := set(step.data) & set(step.validation):
                    raise ValueError(
                        f"recipe {name} validates on {min(both)}, which it trains on; use `validation_words`"
                    )
        return self
