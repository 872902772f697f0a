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

from senseshift.corpus.languages import needs_torch
from senseshift.corpus.spacy_import import import_spacy
from senseshift.stages.command_line import main
from senseshift.stages.warm import MODEL_STAGES, STARTED

_FOR_MODELS = (
    "transformers.models.auto.modeling_auto",
    "transformers.models.auto.tokenization_auto",
    "transformers.models.bert.modeling_bert",  # which brings all that any other encoder needs
    "senseshift.encoding.backends.int8",
)


def serve(listener: socket.socket, expected: list[str]) -> None:
    """The libraries of the `expected` stages load at once, while the run's first jobs are at work."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    signal.signal(signal.SIGCHLD, signal.SIG_IGN)  # nobody waits for a copy: it reports to its own job
    for stage in expected:
        with suppress(Exception):
            _load_libraries([stage])
    # The run holds the other end of the standard input, which closes however the run ends.
    while sys.stdin not in select.select([listener, sys.stdin], [], [])[0]:
        connection, _ = listener.accept()
        with connection, connection.makefile("rb") as request, suppress(OSError, ValueError):
            streams = socket.recv_fds(connection, 1, 2)[1]
            job = json.loads(request.readline())
            with suppress(Exception):  # the copy meets the same fault, and reports it
                _load_libraries(job["arguments"])
            gc.freeze()
            if not os.fork():
                listener.close()
                _work(connection, streams, job)
            for stream in streams:
                os.close(stream)


def _load_libraries(arguments: list[str]) -> None:
    """Also those that the stage imports only when it needs them, which take longest."""
    stage = arguments[0]
    importlib.import_module(f"senseshift.stages.{stage}")
    if stage == "lemmatise":
        model = json.loads(arguments[arguments.index("--settings") + 1])["model"]
        import_spacy(with_torch=needs_torch(model))
    if stage in ("explain", "history"):
        importlib.import_module("scipy.stats")
    if stage in MODEL_STAGES:
        for name in _FOR_MODELS:
            importlib.import_module(name)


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
