"""Finding a model: a folder, or one revision of a model on the Hugging Face hub."""

import json
import logging
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from senseshift.errors import SenseshiftError
from senseshift.scorers.settings import DEFAULT_MODEL

logger = logging.getLogger("senseshift")
_DEPTH_KEYS = ("num_hidden_layers", "n_layers", "n_layer", "num_layers")
_TOKENIZER_FILES = ("tokenizer.json", "sentencepiece.bpe.model", "vocab.txt", "vocab.json")

# The one DeepMistake architecture that we run, as a checkpoint describes it.
LOCAL_CONFIG = "local_config.json"
ARCHITECTURE = {
    "pool_type": "mean",
    "target_embeddings": "dist_l1ndotn",
    "linear_head": True,
    "head_batchnorm": 1,
    "loss": "crossentropy_loss",
}


@dataclass(frozen=True)
class Model:
    name: str
    folder: str
    revision: str | None
    depth: int
    tokenizer: str | None = None  # its folder, where that is another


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
    if (
        download
        and (folder / LOCAL_CONFIG).exists()
        and not any((folder / f).exists() for f in _TOKENIZER_FILES)
    ):
        # DeepMistake's checkpoints were published without one. All sizes of XLM-R have the same.
        tokenizer = str(_fetch(DEFAULT_MODEL, None, "*.json", "*.model"))
    return Model(name, str(folder), None if local else folder.name, depth, tokenizer)


def still_at_hand(model: Model) -> Model:
    """The same model, fetched again if the hub's cache was cleared since it was found."""
    present = all(Path(folder).is_dir() for folder in (model.folder, model.tokenizer) if folder)
    return model if present else find_model(model.name, model.revision)


def model_json(name: str, path: Path) -> Any:
    try:
        return json.loads(path.read_bytes())
    except (OSError, ValueError) as error:
        raise SenseshiftError(f"model {name} has no readable {path}") from error


def checkpoint_length(model: Model) -> int:
    """The subwords that a DeepMistake checkpoint reads at once. Other architectures are refused."""
    if not (Path(model.folder) / LOCAL_CONFIG).is_file():
        raise SenseshiftError(f"model {model.name} is not a DeepMistake checkpoint: it has no {LOCAL_CONFIG}")
    local = {"siamese": False} | model_json(model.name, Path(model.folder) / LOCAL_CONFIG)
    for key, ours in (ARCHITECTURE | {"siamese": False}).items():
        if local.get(key) != ours and str(local.get(key)).lower() != str(ours).lower():
            raise SenseshiftError(f"model {model.name} has {key} {local.get(key)}; only {ours} can be run")
    if not str(local.get("max_seq_len")).isdigit():
        raise SenseshiftError(f"model {model.name} has no max_seq_len in its {LOCAL_CONFIG}")
    return int(local["max_seq_len"])


def _download(name: str, revision: str | None) -> Path:
    logger.info(f"fetching {name}, unless it is cached")
    folder = _fetch(name, revision, "*.json", "*.txt", "*.model", "model*.safetensors")
    return folder if any(folder.glob("*.safetensors")) else _fetch(name, revision, "pytorch_model*.bin")


def _fetch(name: str, revision: str | None, *patterns: str) -> Path:
    from huggingface_hub import snapshot_download

    try:
        # Folders other than 1_Pooling hold exports for other runtimes, often larger than the model itself.
        found = snapshot_download(
            name, revision=revision, allow_patterns=list(patterns), ignore_patterns="[!1]*/*"
        )
        return Path(str(found))
    except Exception as error:  # the hub's client raises errors of several libraries
        cause = str(error).strip().splitlines()[0] if str(error).strip() else type(error).__name__
        raise SenseshiftError(
            f"could not download model {name} ({cause}). Check the name and the connection and run again, "
            "or set `score.model` to a folder that holds the model."
        ) from error
