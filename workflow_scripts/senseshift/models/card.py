"""A trained model's card: its data, settings and scores."""

from collections.abc import Iterable
from pathlib import Path
from typing import Any, Literal

from pydantic import Field, ValidationError

from senseshift.errors import SenseshiftError
from senseshift.files import read_json, write_json
from senseshift.settings import Settings, describe_problem
from senseshift.tables.word_lists import Target

CARD_FILE, ADAPTER_FILE = "card.json", "adapter.safetensors"
ANY_LANGUAGE = "any"
SHIPPED_ADAPTER = Path(__file__).with_name("weights") / "v1"
# Version 1 lacks `clusterer`, `boundary`, `measure` and `precision`, and is read with their defaults.
_FORMAT_VERSION = 2
_BESIDE = "; and for another set of this name: "


class Card(Settings):
    """Its format version also covers the weights beside it."""

    scorer: str
    model: str
    revision: str | None = None
    window: int
    clusterer: str | None = None  # that its boundary was chosen for, if not correlation clustering
    boundary: float | None = Field(None, gt=0, lt=1)  # the P(same) that parts its senses, if not one half
    measure: Literal["contrast"] | None = None  # that ranks listed words, if not its scorer's
    precision: Literal["int8"] | None = None  # a short format that it was measured in, for `auto` to take
    recipe: dict[str, Any] = Field(default_factory=dict)
    steps: tuple[dict[str, Any], ...] = ()
    words: dict[str, list[str]] = Field(default_factory=dict)  # trained or validated on, by language

    @property
    def terms(self) -> dict[str, str | None]:
        """Of each set that it, or a teacher of it, was trained on."""
        # Two sets may have had one name, and then the terms of both hold.
        stated: dict[str, list[str]] = {}
        for step in self.steps:
            own = [(name, data.get("terms")) for name, data in step["data"].items()]
            for name, text in [*step.get("teacher_terms", {}).items(), *own]:
                stated.setdefault(name, []).extend(text.split(_BESIDE) if text else [])
        return {name: _BESIDE.join(dict.fromkeys(texts)) or None for name, texts in stated.items()}

    def seen(self, words: Iterable[str], language: str) -> list[str]:
        """Those of `words` that the model saw, in any letter case and part of speech."""
        known = {Target(word).key[0] for key in (language, ANY_LANGUAGE) for word in self.words.get(key, [])}
        return [word for word in words if Target(word).key[0] in known]

    def save(self, folder: Path) -> None:
        write_json(folder / CARD_FILE, self.model_dump(mode="json"), version=_FORMAT_VERSION)


def read_card(folder: Path) -> Card:
    if not (folder / CARD_FILE).is_file():
        raise SenseshiftError(f"{folder} is not a folder that a recipe made: it has no {CARD_FILE}")
    try:
        return Card(**read_json(folder / CARD_FILE, newest=_FORMAT_VERSION))
    except ValidationError as error:
        raise SenseshiftError(
            f"{folder / CARD_FILE} is not a model's card: {describe_problem(error)}"
        ) from error
