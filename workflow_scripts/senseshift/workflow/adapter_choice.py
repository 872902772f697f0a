"""Which adapter a study gets, if it names no `weights`."""

from contextlib import suppress
from pathlib import Path
from typing import get_args

from senseshift.calibration.finding import weights_hash
from senseshift.calibration.reading import Calibration
from senseshift.errors import SenseshiftError
from senseshift.models.card import ADAPTER_FILE, read_card
from senseshift.models.shipped import DEFAULT_SIZE, SHIPPED, Size, shipped_folder, shipped_for
from senseshift.scorers.settings import ScoreKeys


def choose_adapter(keys: ScoreKeys, language: str | None) -> tuple[str, str]:
    """The name of a shipped adapter, and the reason for it."""
    if name := _calibrated_for(keys.calibration):
        return name, "`calibration` was made for them"
    size = keys.size or DEFAULT_SIZE
    fitting = shipped_for(language, size)
    if "model" in keys.model_fields_set:
        sizes = [keys.size] if keys.size else get_args(Size)
        names = [name for own in sizes for name in shipped_for(language, own)]
        on_model = [name for name in names if read_card(shipped_folder(name)).model == keys.model]
        # A model in a folder is most likely a copy of the multilingual one. Loading it will tell.
        return (on_model or shipped_for(None, size))[0], f"`model` is {keys.model}"
    if keys.revision:
        on_it = [name for name in fitting if read_card(shipped_folder(name)).revision == keys.revision]
        # In the first release, a revision without a model was one of the multilingual model.
        return (on_it or shipped_for(None, size))[0], f"`revision` is {keys.revision}"
    if SHIPPED[fitting[0]].language:
        return fitting[0], f"they are the best of size {size} for language {language}"
    return fitting[0], f"they are the multilingual ones of size {size}"


def _calibrated_for(calibration: str | None) -> str | None:
    # A bad file is reported where the calibration is loaded.
    with suppress(SenseshiftError, OSError):
        if calibration and (wanted := Calibration.load(Path(calibration)).weights):
            return next(
                (n for n in SHIPPED if weights_hash(shipped_folder(n) / ADAPTER_FILE) == wanted), None
            )
    return None
