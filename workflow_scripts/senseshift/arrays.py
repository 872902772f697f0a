"""Names for array types, and seeds that do not depend on the order of work."""

import hashlib
from typing import Any

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.floating[Any]]
Ints = NDArray[np.integer[Any]]
Bools = NDArray[np.bool_]


def stable_hash(text: str) -> int:
    """A 63-bit hash that is the same in every process."""
    return int.from_bytes(hashlib.blake2b(text.encode(), digest_size=8).digest()) >> 1


def generator(seed: int, *names: str) -> np.random.Generator:
    """A random stream of its own for each word, so that shards and other words leave it alone."""
    return np.random.default_rng([seed, *map(stable_hash, names)])
