"""What `curate` tells later stages of the user's corrections."""

from pathlib import Path
from typing import Any

from pydantic import Field

from senseshift.files import read_json, write_json
from senseshift.senses.base import NOISE
from senseshift.settings import Settings


class Example(Settings):
    """A line from outside the sample, with its vectors if the scorer has any."""

    sense: int
    vectors: list[list[float]]


class WordEdits(Settings):
    names: dict[int, str] = Field(default_factory=dict)  # by sense
    listed: dict[str, int] = Field(default_factory=dict)  # the sense of each identifier; noise if dropped
    examples: tuple[Example, ...] = ()
    boundary: float | None = None
    is_redrawn: bool = False

    @property
    def dropped(self) -> list[str]:
        return [identifier for identifier, sense in self.listed.items() if sense == NOISE]

    @property
    def kind(self) -> str:
        """The code in the column `edited`."""
        changes_figures = self.is_redrawn or self.boundary or self.dropped
        return "redrawn" if changes_figures else "named" if self.names else ""

    @property
    def summary(self) -> dict[str, Any]:
        """For run.json."""
        return {
            "edited": self.kind,
            "names": list(self.names.values()),
            "dropped": self.dropped,
            "boundary": self.boundary,
        }


class Edits(Settings):
    words: dict[str, WordEdits] = Field(default_factory=dict)
    notes: tuple[str, ...] = ()

    def of(self, word: str) -> WordEdits:
        return self.words.get(word) or WordEdits()

    def save(self, path: Path) -> None:
        write_json(path, self.model_dump(mode="json"))

    @classmethod
    def load(cls, path: Path | None) -> "Edits":
        return cls(**read_json(path)) if path else cls()
