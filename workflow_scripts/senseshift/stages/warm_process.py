"""The warm process: it forks a copy of itself for each job, and ends with the run that started it."""

import gc
import importlib
import json
import os
import select
import signal
import socket
import sys
import threading
from contextlib import suppress
from typing import Any, NoReturn

from senseshift.stages.command_line import main
from senseshift.stages.preloading import load_ahead_of, load_for_job, load_libraries
from senseshift.stages.warm import MODEL_STAGES, STARTED

_LULL_SECONDS = 0.4  # longer than the gaps between short jobs, which would have to wait for the loading


def serve(listener: socket.socket, expected: list[str]) -> None:
    """The libraries of the `expected` stages load at once, while the run's first jobs are at work."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    signal.signal(signal.SIGCHLD, signal.SIG_IGN)  # nobody waits for a copy: it reports to its own job
    for stage in expected:
        with suppress(Exception):
            load_libraries(stage)
    forked: set[str] = set()
    while _wait_for_job(listener, forked):
        connection, _ = listener.accept()
        with connection, connection.makefile("rb") as request, suppress(OSError, ValueError):
            streams = socket.recv_fds(connection, 1, 2)[1]
            job = json.loads(request.readline())
            with suppress(Exception):  # the copy meets the same fault, and reports it
                load_for_job(job["arguments"])
            gc.freeze()
            if not os.fork():
                listener.close()
                _work(connection, streams, job)
            for stream in streams:
                os.close(stream)
            forked.add(job["arguments"][0])


def _wait_for_job(listener: socket.socket, forked: set[str]) -> bool:
    """False once the run has ended. A lull is used to load for the stages after the `forked` ones."""
    # The run holds the other end of the standard input, which closes however the run ends.
    watched = [listener, sys.stdin]
    if not select.select(watched, [], [], _LULL_SECONDS)[0]:
        for stage in forked:
            with suppress(Exception):
                load_ahead_of(stage)
    return sys.stdin not in select.select(watched, [], [])[0]


def _work(connection: socket.socket, streams: list[int], job: dict[str, Any]) -> NoReturn:
    status = 1
    try:
        signal.signal(signal.SIGINT, signal.default_int_handler)
        signal.signal(signal.SIGCHLD, signal.SIG_DFL)
        for number, stream in enumerate(streams, 1):
            os.dup2(stream, number)
        os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
        os.chdir(job["folder"])
        os.environ.clear()
        os.environ.update(job["environment"])
        if job["arguments"][0] in MODEL_STAGES and (threads := os.environ.get("OMP_NUM_THREADS")) != "1":
            importlib.import_module("torch").set_num_threads(int(threads or len(os.sched_getaffinity(0))))
        connection.sendall(STARTED)
        threading.Thread(target=_end_with, args=[connection], daemon=True).start()
        status = main(job["arguments"])
    finally:
        with suppress(OSError):
            sys.stdout.flush()
            sys.stderr.flush()
        with suppress(OSError):
            connection.sendall(bytes([status]))
        os._exit(status)


def _end_with(connection: socket.socket) -> None:
    """Snakemake stops a job by killing the process that handed it over."""
    with suppress(OSError):
        connection.recv(1)
    os._exit(1)


if __name__ == "__main__":
    gc.set_threshold(50_000)
    serve(socket.socket(fileno=int(sys.argv[1])), sys.argv[2:])
