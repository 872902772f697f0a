"""Errors that a user can act on."""

import errno

FAILED = "failed: "  # starts the last entry in the log of a failed stage


class SenseshiftError(Exception):
    """Bad input or settings. The message names the cause and is shown without a traceback."""


def explain(error: BaseException) -> str | None:
    """A message for the user, or None where the error is a bug that deserves its traceback."""
    text = str(error)
    if isinstance(error, SenseshiftError):
        return text
    if getattr(error, "errno", None) in (errno.ENOSPC, errno.EDQUOT) or "No space left" in text:
        return "the disk is full. Free some space and run again: finished stages are kept."
    if isinstance(error, MemoryError) or "out of memory" in text or "can't allocate memory" in text:
        return (
            "out of memory. Lower `compute.batch_subwords`, raise `shards` or use fewer cores, "
            "and run again: finished stages are kept."
        )
    if isinstance(error, OSError) and error.strerror:
        return f"{error.filename}: {error.strerror}" if error.filename else error.strerror
    return None
