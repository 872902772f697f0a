"""Checks senseshift's forward pass on a GPU against the CPU, and times it: `python benchmarks/gpu_check.py`.

It needs only torch and transformers, and without `--model` no download. It fails if the vectors are off.
"""

import argparse
import copy
import sys
import time
from pathlib import Path
from typing import Any

import torch
import transformers

sys.path.insert(0, str(Path(__file__).parents[1] / "workflow_scripts"))  # senseshift need not be installed

from senseshift.encoding.backends.hardware import cards_of, choose_device, choose_precision
from senseshift.encoding.batching import Batcher
from senseshift.encoding.forward import target_vectors
from senseshift.encoding.passages import Passage
from senseshift.errors import SenseshiftError

CHECKED, BUDGET = 32, 16384  # passages that the CPU encodes too; subwords in a batch
SHARPER = 6  # a factor on the scores of attention
LARGEST_ERROR = {"float32": 0.001, "float16": 0.02, "bfloat16": 0.1}  # as a share of a vector's length


def random_passages(count: int, vocabulary: int) -> list[Passage]:
    """Of many lengths, as a corpus's are, each with one target of two subwords."""
    lengths = torch.randint(8, 67, (count,)).tolist()
    return [
        Passage(torch.randint(5, vocabulary, (length,)).tolist(), [(row, [length // 2, length // 2 + 1])])
        for row, length in enumerate(lengths)
    ]


def random_network() -> Any:
    """Of the base size. As it is initialised, it attends to all subwords alike, which would hide a fault."""
    network = transformers.XLMRobertaModel(transformers.XLMRobertaConfig(vocab_size=1000))
    for layer in network.encoder.layer:
        layer.attention.self.query.weight.data *= SHARPER
    return network


def encode(network: Any, passages: list[Passage]) -> torch.Tensor:
    layers = [network.config.num_hidden_layers]
    done = Batcher(BUDGET).run(lambda batch: target_vectors(network, batch, layers), passages)
    return torch.cat([vectors[:, 0].cpu() for _, vectors in done])


def check(network: Any, device: torch.device, timed: int) -> bool:
    passages = random_passages(max(timed, CHECKED), network.config.vocab_size)
    expected, agrees = encode(network, passages[:CHECKED]), True
    for precision in dict.fromkeys(["float32", choose_precision("auto", device, allow_float16=True)]):
        moved = copy.deepcopy(network).to(device, getattr(torch, precision))
        error = ((encode(moved, passages[:CHECKED]) - expected).norm(dim=1) / expected.norm(dim=1)).max()
        started = time.monotonic()
        encode(moved, passages)
        rate = sum(len(passage.ids) for passage in passages) / (time.monotonic() - started)
        near = bool(error <= LARGEST_ERROR[precision])
        print(f"{precision}: {'agrees' if near else 'WRONG'}, off by {error:.2%}; {rate:,.0f} subwords/s")
        agrees &= near
    return agrees


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--device", default="auto")
    parser.add_argument("--model", help="a BERT-like model; default: random weights of the base size")
    parser.add_argument("--passages", type=int, default=10_000, help="how many are timed")
    options = parser.parse_args()
    device = choose_device(options.device)
    if device.type == "cpu" and options.device == "auto":
        raise SenseshiftError("torch finds no GPU that it can use")
    if device.type == "cuda":
        device = torch.device("cuda", cards_of(device)[0])
    name = torch.cuda.get_device_name(device) if device.type == "cuda" else device
    print(f"{name}, torch {torch.__version__}, transformers {transformers.__version__}")
    torch.manual_seed(0)
    if options.model:
        network = transformers.AutoModel.from_pretrained(options.model, dtype=torch.float32)
    else:
        network = random_network()
    return 0 if check(network.eval(), device, options.passages) else 1


if __name__ == "__main__":
    try:
        sys.exit(main())
    except SenseshiftError as error:
        sys.exit(str(error))
