"""What a warm process loads once, so that none of the jobs that it forks has to."""

import importlib
import json

import numpy as np

from senseshift.corpus.languages import needs_torch
from senseshift.corpus.spacy_import import import_spacy

_FOR_MODELS = (
    "transformers.models.auto.modeling_auto",
    "transformers.models.auto.tokenization_auto",
    "transformers.models.bert.modeling_bert",  # which brings all that any other encoder needs
    "senseshift.encoding.backends.int8",
)
# A stage imports these only when it needs them, and they take longest.
_LATE_IMPORTS = {
    "encode": _FOR_MODELS,
    "substitute": (*_FOR_MODELS, "spacy", "senseshift.senses.substitutes"),
    "explain": ("scipy.stats",),
    "history": ("scipy.stats",),
}
# From `trend` on, a run mostly has one job at a time, which leaves a core free to load for the later ones.
_LATER_STAGES = {"trend": ("explain", "rank", "rank_trends", "history", "record", "report")}


def load_libraries(stage: str) -> None:
    for name in (f"senseshift.stages.{stage}", *_LATE_IMPORTS.get(stage, ())):
        importlib.import_module(name)
    if stage == "encode":
        _start_numba()


def load_for_job(arguments: list[str]) -> None:
    load_libraries(arguments[0])
    if arguments[0] == "lemmatise":
        settings = json.loads(arguments[arguments.index("--settings") + 1])
        # Not its table of lemmas, which can take a gigabyte, and would stay for the rest of the run.
        import_spacy(with_torch=needs_torch(settings["model"]))


def load_ahead_of(stage: str) -> None:
    """For when a job of this stage has been forked."""
    for later in _LATER_STAGES.get(stage, ()):
        load_libraries(later)


def _start_numba() -> None:
    """Its first call, even of a kernel that is compiled already, loads all that numba can compile."""
    from senseshift.encoding.backends.int8_kernels import rotate

    rotate(np.eye(1, 64, dtype=np.float32))
