"""Starting the warm processes that a local run's short jobs are forked from."""

import os
import socket
import subprocess
import sys
import tempfile
from collections.abc import Collection
from pathlib import Path

from senseshift.stages.warm import ADDRESS, can_be_forked, socket_name

_THREADS = ("OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "MKL_NUM_THREADS", "NUMEXPR_NUM_THREADS")
_LONGEST_FOLDER = 90  # a socket's path may have little over 100 bytes


class WarmProcesses:
    """They live as long as this object does. Only Linux forks safely once the libraries are loaded."""

    def __init__(self, stages: Collection[str]) -> None:
        """`stages` are those that the run has jobs for."""
        self.processes: list[subprocess.Popen[bytes]] = []
        # An empty value in the user's environment turns it off.
        if sys.platform != "linux" or os.environ.get(ADDRESS) == "":
            return
        self.folder = tempfile.TemporaryDirectory(prefix="senseshift-")  # which only this user can enter
        if len(os.fsencode(self.folder.name)) > _LONGEST_FOLDER:
            return
        self._start("jobs", [])
        if "encode" in stages and can_be_forked("encode"):
            self._start(socket_name("encode"), ["encode"])
        os.environ[ADDRESS] = self.folder.name

    def _start(self, name: str, expected: list[str]) -> None:
        with socket.create_server(str(Path(self.folder.name, name)), family=socket.AF_UNIX) as listener:
            module = "senseshift.stages.warm_process"
            process = subprocess.Popen(
                [sys.executable, "-P", "-m", module, str(listener.fileno()), *expected],
                stdin=subprocess.PIPE,
                stdout=subprocess.DEVNULL,
                stderr=subprocess.DEVNULL,
                pass_fds=[listener.fileno()],
                env=os.environ | dict.fromkeys(_THREADS, "1"),
            )
        self.processes.append(process)
