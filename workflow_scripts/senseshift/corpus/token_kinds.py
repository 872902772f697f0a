"""Tokens that are alike, so that work on them is done once."""

from typing import Any

MOST_KINDS = 100_000  # that are remembered at a time


def kinds_of(doc: Any, attributes: list[str]) -> list[bytes]:
    """For each token, a key that only tokens with the same `attributes` share."""
    values = doc.to_array(attributes)
    return list(values.view(f"V{values.itemsize * len(attributes)}").ravel().tolist())
