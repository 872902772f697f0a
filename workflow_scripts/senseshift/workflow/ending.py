"""Giving the prompt back as soon as a run's work is done."""

import atexit
import gc
import threading


def hasten_exit() -> None:
    # Snakemake sets a timer to look for more jobs a second after each one, and Python would wait for it.
    for thread in threading.enumerate():
        if isinstance(thread, threading.Timer) and _is_schedulers(thread):
            thread.cancel()
    # A last search of the libraries' objects for garbage would take another half second.
    atexit.register(gc.freeze)


def _is_schedulers(timer: threading.Timer) -> bool:
    return str(getattr(timer.function, "__module__", "")).startswith("snakemake.scheduling.")
