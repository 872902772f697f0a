"""Finding an encoder: a folder, or one revision of a model on the Hugging Face hub."""

import json
import logging
from dataclasses import dataclass
from pathlib import Path

from senseshift.errors import SenseshiftError

logger = logging.getLogger("senseshift")
_DEPTH_KEYS = ("num_hidden_layers", "n_layers", "n_layer", "num_layers")


@dataclass(frozen=True)
class Model:
    name: str
    folder: str
    revision: str | None
    depth: int


def find_model(name: str, revision: str | None = None) -> Model:
    """Download the model unless it is at hand."""
    local = Path(name).is_dir()
    folder = Path(name) if local else _download(name, revision)
    try:
        config = json.loads((folder / "config.json").read_bytes())
        depth = next(config[key] for key in _DEPTH_KEYS if key in config)
    except (OSError, ValueError, StopIteration) as error:
        raise SenseshiftError(f"model {name} has no config.json of a transformer encoder") from error
    return Model(name, str(folder), None if local else folder.name, depth)


def _download(name: str, revision: str | None) -> Path:
    from huggingface_hub import snapshot_download

    logger.info(f"fetching {name}, unless it is cached")

    def fetch(*patterns: str) -> Path:
        # Folders hold exports for other runtimes, often larger than the model itself.
        return Path(
            str(
                snapshot_download(
                    name, revision=revision, allow_patterns=list(patterns), ignore_patterns="*/*"
                )
            )
        )

    try:
        folder = fetch("*.json", "*.txt", "*.model", "model*.safetensors")
        return folder if any(folder.glob("*.safetensors")) else fetch("pytorch_model*.bin")
    except Exception as error:  # the hub's client raises errors of several libraries
        cause = str(error).strip().splitlines()[0] if str(error).strip() else type(error).__name__
        raise SenseshiftError(
            f"could not download model {name} ({cause}). Check the name and the connection and run again, "
            "or set `score.model` to a folder that holds the model."
        ) from error
