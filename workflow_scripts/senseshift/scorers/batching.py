"""Running a model over passages, in batches that fit the device."""

import logging
from collections import deque
from collections.abc import Callable, Iterator, Sequence
from itertools import chain, groupby

import torch

from senseshift.errors import SenseshiftError
from senseshift.scorers.passages import Passage, batches

logger = logging.getLogger("senseshift")


def in_batches(
    work: Callable[[list[Passage]], torch.Tensor], passages: Sequence[Passage], budget: int, precision: str
) -> Iterator[tuple[list[Passage], torch.Tensor]]:
    """Each batch with its result. When a GPU runs out of memory, the rest go in batches of half the size."""
    waiting = split_batches(passages, budget, precision)
    while waiting:
        batch = waiting[0]
        try:
            with torch.inference_mode():
                result = work(batch)
        except torch.OutOfMemoryError as error:
            if len(batch) == 1:
                raise SenseshiftError(
                    "the GPU has too little free memory for a single passage; "
                    "free it, shorten `score.window`, or set `compute.device: cpu`"
                ) from error
            budget = len(batch) // 2 * len(batch[0].ids)
            logger.warning(f"out of GPU memory; going on with batches of {budget:,} subwords")
            waiting = split_batches(list(chain(*waiting)), budget, precision)
        else:
            yield waiting.popleft(), result


def split_batches(passages: Sequence[Passage], budget: int, precision: str) -> deque[list[Passage]]:
    if precision != "int8":
        return deque(batches(passages, budget))
    # Padding moves the last bits of attention, and rounding to 8 bits would make much of that.
    alike = groupby(sorted(passages, key=_length, reverse=True), _length)
    return deque(batch for _, group in alike for batch in batches(list(group), budget))


def _length(passage: Passage) -> int:
    return len(passage.ids)
