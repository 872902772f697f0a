"""Finding a model: a folder, or one revision of a model on the Hugging Face hub."""

import json
import logging
from contextlib import suppress
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Any

from senseshift.errors import SenseshiftError
from senseshift.files import content_hash, digest, read_json
from senseshift.models.card import read_card
from senseshift.models.shipped import SHIPPED, shipped_folder

logger = logging.getLogger("senseshift")
DEFAULT_MODEL = "FacebookAI/xlm-roberta-base"
_DEPTH_KEYS = ("num_hidden_layers", "n_layers", "n_layer", "num_layers")
_TOKENIZER_FILES = ("tokenizer.json", "sentencepiece.bpe.model", "spiece.model", "vocab.txt", "vocab.json")
LOCAL_CONFIG = "local_config.json"  # only DeepMistake's checkpoints have one


@dataclass(frozen=True)
class Model:
    name: str
    folder: str
    revision: str | None
    depth: int
    tokenizer: str | None = None  # its folder, where that is another

    def identity(self) -> str:
        """Its revision on the hub or, for a folder, a hash of its weights."""
        weights = (
            path
            for path in Path(self.folder).iterdir()
            if path.match("*.safetensors") or path.match("*model*.bin")
        )
        return self.revision or digest(sorted(map(content_hash, weights)))


def find_model(name: str, revision: str | None = None, *, download: bool = True) -> Model:
    """Download the model unless it is at hand."""
    local = Path(name).is_dir()
    folder = Path(name) if local else _download(name, revision)
    try:
        config = json.loads((folder / "config.json").read_bytes())
        depth = next(config[key] for key in _DEPTH_KEYS if key in config)
    except (OSError, ValueError, StopIteration) as error:
        raise SenseshiftError(f"model {name} has no config.json of a transformer encoder") from error
    tokenizer = None
    has_tokenizer = any((folder / file).exists() for file in _TOKENIZER_FILES)
    if download and (folder / LOCAL_CONFIG).exists() and not has_tokenizer:
        # DeepMistake's checkpoints were published without one. All sizes of XLM-R have the same.
        tokenizer = str(_fetch(DEFAULT_MODEL, None, "*.json", "*.model"))
    return Model(name, str(folder), None if local else folder.name, depth, tokenizer)


def local_model(name: str) -> Model | None:
    """The model if `name` is a folder, and None if it is a name on the hub."""
    if Path(name).is_dir():
        return find_model(name, download=False)
    if name.startswith((".", "/")) or name.count("/") > 1:
        raise SenseshiftError(f"the model folder {name} does not exist")
    return None


def fetched_model(record: Path) -> Model:
    """The model that `fetch_model` recorded, fetched again if the hub's cache was cleared since."""
    model = Model(**read_json(record))
    present = all(Path(folder).is_dir() for folder in (model.folder, model.tokenizer) if folder)
    return model if present else find_model(model.name, model.revision)


def tested_revision(name: str) -> str | None:
    """The revision that the shipped adapters were trained on. A later one could change every score."""
    cards = (read_card(shipped_folder(weights)) for weights in SHIPPED)
    return next((card.revision for card in cards if card.model == name), None)


def model_json(name: str, path: Path) -> Any:
    try:
        return json.loads(path.read_bytes())
    except (OSError, ValueError) as error:
        raise SenseshiftError(f"model {name} has no readable {path}") from error


def _download(name: str, revision: str | None) -> Path:
    logger.info(f"fetching {name}, unless it is cached")
    folder = _fetch(name, revision, "*.json", "*.txt", "*.model", "model*.safetensors")
    if not any(folder.glob("*.safetensors")):
        folder = _fetch(name, revision, "pytorch_model*.bin")
        if not any(folder.glob("pytorch_model*.bin")):
            raise _not_downloaded(name, "its weights are missing")
    return folder


def _fetch(name: str, revision: str | None, *patterns: str) -> Path:
    from huggingface_hub import snapshot_download

    if not revision and (tested := tested_revision(name)):
        with suppress(SenseshiftError):  # a mirror or an offline cache may hold only the latest
            return _fetch(name, tested, *patterns)
    # Folders other than 1_Pooling hold exports for other runtimes, often larger than the model itself.
    snapshot = partial(
        snapshot_download, name, revision=revision, allow_patterns=list(patterns), ignore_patterns="[!1]*/*"
    )
    try:
        return Path(str(snapshot()))
    except Exception as error:  # the hub's client raises errors of several libraries
        cause = str(error).strip().partition("\n")[0] or type(error).__name__
        with suppress(OSError, ValueError):
            folder = Path(str(snapshot(local_files_only=True)))
            logger.warning(f"the hub did not answer for {name} ({cause}), so the cached copy is used")
            return folder
        raise _not_downloaded(name, cause) from error


def _not_downloaded(name: str, cause: str) -> SenseshiftError:
    return SenseshiftError(
        f"could not download model {name} ({cause}). Check the name and the connection and run again, "
        "or set `score.model` to a folder that holds the model. "
        "For an adapter, then also name it under `score.weights`."
    )
