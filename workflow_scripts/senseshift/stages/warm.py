"""Handing a job to the run's warm process, which has imported the libraries already.

Most jobs of a small study would spend nearly all their time on imports.
"""

import json
import os
import socket

ADDRESS = "SENSESHIFT_WARM"  # in the environment: the folder of their sockets, while a run has such processes
STARTED = b"+"
_KILLED, _INTERRUPTED = 137, 130
MODEL_STAGES = ("encode", "substitute")
_MAY_USE_GPU = (*MODEL_STAGES, "score", "score_wic", "curate")
_GPU_DEVICES = ("/dev/nvidiactl", "/dev/kfd", "/dev/dxg")  # NVIDIA's, AMD's, and any under Windows


def socket_name(stage: str) -> str:
    """Jobs that run a model have a process of their own, so that no other job waits for torch to load."""
    return "models" if stage in MODEL_STAGES else "jobs"


def can_be_forked(stage: str) -> bool:
    # A GPU's driver does not survive a fork, and importing a library may wake it.
    if stage in _MAY_USE_GPU and any(map(os.path.exists, _GPU_DEVICES)):
        return False
    if stage in MODEL_STAGES:
        return True
    # Libraries other than torch take their number of threads as they load, and the warm process has one.
    return stage != "train" and os.environ.get("OMP_NUM_THREADS") == "1"


def run_warm(arguments: list[str]) -> int | None:
    """The job's exit status, or None if it must run in this process."""
    if not (os.environ.get(ADDRESS) and arguments and can_be_forked(arguments[0])):
        return None
    with socket.socket(socket.AF_UNIX) as connection:
        try:
            connection.connect(f"{os.environ[ADDRESS]}/{socket_name(arguments[0])}")
            socket.send_fds(connection, [STARTED], [1, 2])
            job = {"arguments": arguments, "folder": os.getcwd(), "environment": dict(os.environ)}  # noqa: PTH109
            connection.sendall(json.dumps(job).encode() + b"\n")
            if connection.recv(1) != STARTED:
                return None
        except OSError:
            return None
        try:
            status = connection.recv(1)
        except KeyboardInterrupt:
            return _INTERRUPTED
        return status[0] if status else _KILLED
