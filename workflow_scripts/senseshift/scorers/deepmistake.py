"""Scorer `deepmistake`: a cross-encoder reads each pair, in both orders."""

import time
from collections.abc import Sequence

import numpy as np

from senseshift.arrays import Floats, Ints
from senseshift.progress import Progress
from senseshift.scorers.base import Scorer
from senseshift.scorers.batching import Batcher
from senseshift.scorers.cross_encoder import CrossEncoder
from senseshift.scorers.hardware import batch_budget, choose_device, choose_precision
from senseshift.scorers.linear_maps import speed_up
from senseshift.scorers.models import Model
from senseshift.scorers.network import longest_input, weight_type
from senseshift.scorers.passages import Passage
from senseshift.scorers.pieces import Pieces, pair_passage, split_usages
from senseshift.scorers.settings import Compute, Encoder
from senseshift.usage import Usage

_BLOCK = 2000  # pairs whose subwords are held at once


class DeepMistake(Scorer):
    scale = "probability"
    mixes_words = True

    def __init__(self, model: Model, settings: Encoder, compute: Compute) -> None:
        self.device = choose_device(compute.device)
        self.precision = choose_precision(settings.precision, self.device)
        self.budget = batch_budget(compute, self.device)
        self.network = CrossEncoder.load(model).to(self.device)
        self.network.roberta.to(weight_type(self.precision))
        speed_up(self.network.roberta, self.precision)
        self.window = set_length(self.network, settings.window)

    def similarity(self, usages: Sequence[Usage], pairs: Ints) -> Floats:
        batcher = Batcher(self.budget, self.precision)
        found = p_same(self.network, usages, pairs, batcher)
        self.budget = batcher.budget
        return found

    def seconds_a_pair(self, usages: Sequence[Usage], pairs: Ints) -> float:
        """Timed on these pairs, after one pass that warms the device up."""
        self.similarity(usages, pairs[:1])
        started = time.monotonic()
        self.similarity(usages, pairs)
        return (time.monotonic() - started) / len(pairs)


def set_length(network: CrossEncoder, length: int | None) -> int:
    """To `length` if given, but never beyond what the encoder can read."""
    network.length = min(length or network.length, longest_input(network.roberta.config, network.tokenizer))
    return network.length


def both_orders(network: CrossEncoder, first: Pieces, second: Pieces, row: int) -> list[Passage]:
    """None where a target leaves no subword, or the two alone are more than the encoder can read."""
    limit = longest_input(network.roberta.config, network.tokenizer)
    if not (first.target and second.target) or len(first.target) + len(second.target) + 3 > limit:
        return []
    orders = ((first, second), (second, first))
    return [pair_passage(one, other, network.tokenizer, network.length, row) for one, other in orders]


def p_same(network: CrossEncoder, usages: Sequence[Usage], pairs: Ints, budget: int | Batcher) -> Floats:
    """The mean of both orders' probabilities."""
    pieces, sums = split_usages(usages, network.tokenizer), np.full(len(pairs), np.nan)
    batcher = budget if isinstance(budget, Batcher) else Batcher(budget)
    progress = Progress(len(pairs), "pairs", every=300)
    for start in range(0, len(pairs), _BLOCK):
        block = list(enumerate(pairs[start : start + _BLOCK].tolist(), start))
        passages = [
            found for row, (i, j) in block for found in both_orders(network, pieces[i], pieces[j], row)
        ]
        sums[[passage.targets[0][0] for passage in passages]] = 0
        for batch, logits in batcher.run(network, passages):
            same = logits.softmax(1)[:, 1].cpu().numpy()
            np.add.at(sums, [passage.targets[0][0] for passage in batch], same)
        progress.advance(len(block))
    return sums / 2
