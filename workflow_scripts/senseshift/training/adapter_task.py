"""Training an adapter and its head."""

from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

import numpy as np
import peft
import torch
from torch import nn

from senseshift.arrays import Floats
from senseshift.calibration.fitting import fit_curve
from senseshift.calibration.reading import logistic
from senseshift.encoding.forward import target_vectors
from senseshift.encoding.passages import Passage, batches, make_passages
from senseshift.encoding.settings import Compute
from senseshift.errors import SenseshiftError
from senseshift.models.adapter import Head, Weights, fingerprint
from senseshift.models.finding import Model
from senseshift.models.network import load_network, load_tokenizer, longest_window
from senseshift.scorers.cosine import Cosines
from senseshift.training.alignment import Alignment
from senseshift.training.examples import Example
from senseshift.training.neighbourhoods import Neighbourhood, neighbourhoods
from senseshift.training.recent import RecentWords
from senseshift.training.sense_groups import sense_groups
from senseshift.training.sense_sets import SenseSet
from senseshift.training.settings import Adapter, Setup, Step
from senseshift.training.task import Task
from senseshift.training.teacher import Teacher

_ALPHA = 2  # peft's factor on an update
_HEAD_RATE = 10  # times the updates' learning rate
_MIDPOINT, _SLOPE = 0.5, 6.0  # of P(same) on the cosine, before training
_CALIBRATING = 100  # the fewest validation pairs of each answer that a curve is fitted to


class AdapterTask(Task):
    criterion = "spearman"

    def __init__(self, model: Model, start: Path | None, setup: Setup, step: Step, compute: Compute) -> None:
        super().__init__(model, start, setup, step, compute)
        weights = Weights.load(start) if start else None
        self.depth = weights.depth if weights else setup.adapter.depth
        if self.depth > model.depth:
            raise SenseshiftError(
                f"the adapter's `depth` is {self.depth}, but {model.name} has {model.depth} layers"
            )
        # Frozen weights need no float32 copy; peft keeps the updates in float32.
        network = load_network(model, self.precision, self.depth).requires_grad_(False)
        self.encoder = fingerprint(network)
        if weights and not weights.fits(network):
            raise SenseshiftError(f"the adapter in {start} was not trained on {model.name}")
        weights = weights or _fresh(network, setup.adapter, self.encoder)
        self.network, self.head = _adapted(network, weights), weights.head
        self.curve = tuple(weights.curve.tolist())
        self.bend = nn.Parameter(torch.zeros(2))  # what training adds to the curve's slope and offset
        self.teacher: Teacher | None = None
        self.recent = RecentWords(self.head.size)
        self.tokenizer = load_tokenizer(model.name, model.folder)
        self.window = min(step.window, longest_window(network.config, self.tokenizer))
        if self.precision == "int8":
            from senseshift.training.frozen_int8 import freeze_in_int8

            freeze_in_int8(self.network, self.tokenizer)
        self.to(self.device)

    def train(self, mode: bool = True) -> "AdapterTask":
        """Without dropout: the head reads small differences between layers."""
        return super().train(False)

    def learn_from(self, teacher: Teacher) -> None:
        if teacher.size != self.head.size:
            raise SenseshiftError(
                f"the `teacher` gives vectors of {teacher.size} values, so `mixes` times `size` must be that"
            )
        self.teacher, self.alignment = teacher, Alignment(teacher.size).to(self.device)

    def groups(self) -> list[dict[str, Any]]:
        updates = [parameter for parameter in self.network.parameters() if parameter.requires_grad]
        head = [*self.head.parameters(), self.bend]
        return [
            {"params": updates, "weight_decay": self.step.weight_decay},
            {"params": head, "lr": _HEAD_RATE * self.step.learning_rate, "weight_decay": 0.0},
        ]

    def items(
        self, name: str, examples: Sequence[Example] | SenseSet, random: np.random.Generator
    ) -> list[Neighbourhood]:
        if isinstance(examples, SenseSet):
            return list(sense_groups(examples, self.window, random))
        return list(neighbourhoods(examples, random))

    def batches(self, items: list[Neighbourhood]) -> list[list[Neighbourhood]]:
        made: list[list[Neighbourhood]] = []
        for group in items:
            if not made or sum(len(other.usages) for other in made[-1]) >= self.step.batch:
                made.append([])
            made[-1].append(group)
        return made

    def loss(self, batch: list[Neighbourhood]) -> torch.Tensor:
        usages = [usage for group in batch for usage in group.usages]
        bystanders = [word for group in batch for word in group.bystanders] if self.step.other_words else []
        labelled = usages + [word.usage for word in bystanders]
        every = labelled + (self.teacher.words_near(usages) if self.teacher else [])
        # Other words never cost a forward pass of their own.
        passages = [
            p for p in make_passages(every, self.tokenizer, self.window) if p.targets[0][0] < len(usages)
        ]
        vectors = self._vectors(len(every), [passages])
        encoded = vectors.any(1)

        loss, weight = self._group_loss(batch, vectors, encoded)
        has_vector = encoded.tolist()  # a GPU would be waited for once for each row
        rows = [row for row in range(len(usages), len(labelled)) if has_vector[row]]
        if rows:
            cosines, answers, shared = self.recent.pair_up(
                [bystanders[row - len(usages)] for row in rows], vectors[rows]
            )
            # A batch with few such pairs does not give each of them the weight of many.
            share = self.step.other_words * (shared.sum() / weight.clamp(min=1e-6)).clamp(max=1)
            loss = loss + share * self._pair_loss(cosines, answers, shared)
        if self.teacher:
            rows = [row for row in range(len(labelled), len(every)) if has_vector[row]]
            taught = self.teacher.loss([every[row] for row in rows], vectors[rows], self.alignment)
            loss = loss + self.step.teacher_weight * taught
        return loss

    def _group_loss(
        self, batch: list[Neighbourhood], vectors: torch.Tensor, encoded: torch.Tensor
    ) -> tuple[torch.Tensor, torch.Tensor]:
        """The loss on the groups' own pairs, and the sum of their weights."""
        pairs, labels, shares, offset = [], [], [], 0
        for group in batch:
            for i, j, label in group.pairs:
                pairs.append((offset + i, offset + j))
                labels.append(label)
                # The many pairs of a few usages say less than as many independent ones.
                shares.append((len(group.usages) / 2 / len(group.pairs)) ** 0.5)
            offset += len(group.usages)
        first, second = torch.tensor(pairs, dtype=torch.int64, device=self.device).view(-1, 2).T
        weights = vectors.new_tensor(shares) * (encoded[first] & encoded[second])
        cosines = (vectors[first] * vectors[second]).sum(1)
        return self._pair_loss(cosines, vectors.new_tensor(labels), weights), weights.sum()

    def _pair_loss(self, cosines: torch.Tensor, labels: torch.Tensor, weights: torch.Tensor) -> torch.Tensor:
        logits = self.curve[1] * (cosines - self.curve[0]) * (1 + self.bend[0]) + 4 * self.bend[1]
        losses = nn.functional.binary_cross_entropy_with_logits(logits, labels, weights, reduction="sum")
        return losses / weights.sum().clamp(min=1e-6)

    def predict(self, examples: Sequence[Example]) -> Floats:
        return logistic(self._cosines(examples), *self._learned_curve())

    def finish(self, validation: Mapping[str, Sequence[Example]]) -> dict[str, Any]:
        """Calibrate P(same) on words that were not trained on, where there are enough."""
        decided = {name: [e for e in pairs if e.label != 0.5] for name, pairs in validation.items()}
        same = np.array([example.label > 0.5 for pairs in decided.values() for example in pairs], bool)
        source, self.curve = "training pairs", self._learned_curve()
        # Only labelled pairs bend the curve. Without any, the student has learnt its teacher's cosines.
        if self.teacher and not self.bend.any():
            source, self.curve = "teacher", self.teacher.encoder.curve
        if min(same.sum(), (~same).sum()) >= _CALIBRATING:
            cosines = np.concatenate([self._cosines(pairs) for pairs in decided.values()])
            weights = np.concatenate(
                [np.full(len(pairs), 1 / max(1, len(pairs))) for pairs in decided.values()]
            )
            known = np.isfinite(cosines)
            source, self.curve = (
                "validation pairs",
                fit_curve(cosines[known], same[known], weights[known] / weights.mean()),
            )
        if self.curve[1] <= 0:
            raise SenseshiftError(
                "the trained adapter is no higher for pairs labelled same: check the labels"
            )
        return {"calibration": {"midpoint": self.curve[0], "slope": self.curve[1], "source": source}}

    def recorded(self, setup: Setup) -> set[str]:
        return set() if setup.weights else {"adapter"}

    def save(self, folder: Path) -> None:
        updates = {
            name: (module.lora_A["default"].weight, _ALPHA * module.lora_B["default"].weight)
            for name, module in self.network.named_modules()
            if isinstance(module, peft.tuners.lora.LoraLayer)
        }
        Weights(updates, self.head, torch.tensor(self.curve), self.encoder).save(folder)

    def _learned_curve(self) -> tuple[float, float]:
        stretch, shift = self.bend.tolist()
        slope = self.curve[1] * (1 + stretch)
        return self.curve[0] - 4 * shift / slope, slope

    @torch.no_grad()
    def _cosines(self, examples: Sequence[Example]) -> Floats:
        usages = list(
            dict.fromkeys(usage for example in examples for usage in (example.first, example.second))
        )
        place = {usage: row for row, usage in enumerate(usages)}
        passages = make_passages(usages, self.tokenizer, self.window)
        with torch.autocast(self.device.type, getattr(torch, self.precision), enabled="16" in self.precision):
            vectors = self._vectors(len(usages), list(batches(passages, self.budget))).cpu().numpy()
        vectors[~vectors.any(axis=1)] = np.nan
        pairs = np.array([(place[e.first], place[e.second]) for e in examples], np.int64).reshape(-1, 2)
        return Cosines().compare(vectors[:, None], pairs)

    def _vectors(self, count: int, groups: list[list[Passage]]) -> torch.Tensor:
        """Zeros for a target of which the tokenizer keeps nothing."""
        vectors = torch.zeros(count, self.head.size, device=self.device)
        for passages in filter(None, groups):
            rows = [row for passage in passages for row, _ in passage.targets]
            vectors[rows] = self.head(target_vectors(self.network, passages, range(self.depth + 1)))
        return vectors


def _fresh(network: Any, shape: Adapter, encoder: torch.Tensor) -> Weights:
    """Updates that change nothing yet, and mixes that each lean on a part of the upper layers."""
    updates = {}
    for number in range(shape.first_layer - 1, shape.depth):
        for name, module in network.encoder.layer[number].named_modules(prefix=f"encoder.layer.{number}"):
            if isinstance(module, nn.Linear):
                down = nn.Linear(module.in_features, shape.rank).weight.data
                updates[name] = down, torch.zeros(module.out_features, shape.rank)
    head = Head(shape.depth, network.config.hidden_size, shape.mixes, shape.size)
    upper = torch.arange(2 * shape.depth // 5, shape.depth + 1)
    for mix, projection, layers in zip(
        head.mix.data, head.projection.data, upper.tensor_split(shape.mixes), strict=True
    ):
        mix[upper], mix[layers] = 0.3, 1.0
        nn.init.orthogonal_(projection, gain=10)  # only its direction counts, so a large one moves slowly
    return Weights(updates, head, torch.tensor([_MIDPOINT, _SLOPE]), encoder)


def _adapted(network: Any, weights: Weights) -> Any:
    rank = len(next(iter(weights.updates.values()))[0])
    config = peft.LoraConfig(r=rank, lora_alpha=_ALPHA * rank, target_modules=list(weights.updates))
    network = peft.inject_adapter_in_model(config, network)
    for name, (down, up) in weights.updates.items():
        module = network.get_submodule(name)
        module.lora_A["default"].weight.data, module.lora_B["default"].weight.data = down, up / _ALPHA
        module.cast_input_dtype_enabled = False  # mixed precision casts the small factors instead
    return network
