"""One job at a time on each GPU of a workstation."""

import getpass
import logging
import tempfile
import time
from contextlib import suppress
from pathlib import Path

import torch
from filelock import FileLock, Timeout

from senseshift.scorers.hardware import choose_device
from senseshift.scorers.settings import Compute

logger = logging.getLogger("senseshift")
_held: list[FileLock] = []  # a lock ends when nothing refers to it


def claim_gpu(compute: Compute) -> Compute:
    """The settings, naming a GPU that this process has to itself until it ends. Waits until one is free."""
    device = choose_device(compute.device)
    if device.type != "cuda":
        return compute
    numbers = range(torch.cuda.device_count()) if device.index is None else [device.index]
    locks = {number: _lock(number) for number in numbers}
    waiting = False
    while True:
        for number, lock in locks.items():
            with suppress(Timeout):
                lock.acquire(blocking=False)
                _held.append(lock)
                torch.cuda.set_device(number)
                return compute.model_copy(update={"device": f"cuda:{number}"})
        if not waiting:
            logger.info("waiting for a GPU that another job is using")
        waiting = True
        time.sleep(1)


def _lock(number: int) -> FileLock:
    # By UUID, since CUDA_VISIBLE_DEVICES renumbers the GPUs.
    name = f"senseshift-{getpass.getuser()}-{torch.cuda.get_device_properties(number).uuid}.lock"
    return FileLock(Path(tempfile.gettempdir(), name))
