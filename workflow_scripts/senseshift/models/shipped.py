"""The adapters that come with senseshift, under their values of `score.weights`."""

from dataclasses import dataclass
from pathlib import Path
from typing import Literal

from senseshift.errors import SenseshiftError
from senseshift.models.card import CARD_FILE, Card, read_card
from senseshift.settings import language_code

Size = Literal["small", "base", "large"]
DEFAULT_SIZE: Size = "base"
_FOLDER = Path(__file__).with_name("weights")


@dataclass(frozen=True)
class Shipped:
    size: Size
    language: str | None = None  # none: any


# A study takes the first that fits it.
SHIPPED = {
    "english-v3": Shipped("base", "en"),
    "english-v2": Shipped("base", "en"),
    "english-v1": Shipped("base", "en"),
    "base-v4": Shipped("base"),
    "base-v3": Shipped("base"),
    "base-v2": Shipped("base"),
    "v1": Shipped("base"),
    "small-v3": Shipped("small"),
    "small-v2": Shipped("small"),
    "small-v1": Shipped("small"),
    "english-large-v2": Shipped("large", "en"),
    "english-large-v1": Shipped("large", "en"),
    "large-v3": Shipped("large"),
    "large-v2": Shipped("large"),
    "large-v1": Shipped("large"),
}


def shipped_folder(name: str) -> Path:
    return _FOLDER / name


def weights_folder(weights: str) -> Path:
    """A user's own model goes before a shipped adapter of the same name."""
    is_shipped = weights in SHIPPED and not Path(weights, CARD_FILE).is_file()
    return shipped_folder(weights) if is_shipped else Path(weights)


def adapter_card(folder: Path) -> Card:
    """Of a folder that `weights_folder` gave. A mistyped name is answered with those that exist."""
    if not folder.exists():
        raise SenseshiftError(f"{folder} is neither a folder nor a shipped adapter ({', '.join(SHIPPED)})")
    card = read_card(folder)
    if card.scorer != "adapter":
        raise SenseshiftError(f"{folder} holds a model for scorer {card.scorer}, not an adapter")
    return card


def shipped_for(language: str | None, size: Size) -> list[str]:
    """The adapters of this size that can read the language, the best first."""
    code = language and language_code(language)
    return [name for name, entry in SHIPPED.items() if entry.size == size and entry.language in (None, code)]
