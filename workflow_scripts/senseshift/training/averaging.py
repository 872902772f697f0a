"""One adapter from several of one origin. Their mean keeps what all have learnt, and less of their noise."""

import copy
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import Any

import torch

from senseshift.errors import SenseshiftError
from senseshift.models.adapter import Weights
from senseshift.models.card import Card
from senseshift.models.shipped import adapter_card
from senseshift.training.step_data import joined_words

# Training leaves the first factors near their random start: the cosine of two runs' is about 0.9 with one
# seed, and 0 with two.
_LEAST_KINSHIP = 0.3


def average_adapters(folders: Sequence[Path], into: Path) -> None:
    cards = [adapter_card(folder) for folder in folders]
    members = [Weights.load(folder) for folder in folders]
    for folder, member in zip(folders[1:], members[1:], strict=True):
        if reason := _mismatch(members[0], member):
            raise SenseshiftError(f"{folders[0]} and {folder} cannot be averaged: {reason}")
    into.mkdir()
    _mean_weights(members).save(into)
    _joined_card(folders, cards).save(into)


def _mismatch(one: Weights, other: Weights) -> str | None:
    if not one.encoder.equal(other.encoder):
        return "they adapt different encoders"
    if _shapes(one) != _shapes(other):
        return "their recipes differ under `adapter`"
    if torch.cosine_similarity(_first_factors(one), _first_factors(other), dim=0) < _LEAST_KINSHIP:
        return "they have no common origin. Train them with one `seed`, or from the same `weights`"
    return None


def _shapes(weights: Weights) -> dict[str, torch.Size]:
    tensors = weights.head.state_dict() | {name: down for name, (down, _) in weights.updates.items()}
    return {name: tensor.shape for name, tensor in tensors.items()}


def _first_factors(weights: Weights) -> torch.Tensor:
    return torch.cat([weights.updates[name][0].flatten() for name in sorted(weights.updates)])


def _mean(tensors: Iterable[torch.Tensor]) -> torch.Tensor:
    return torch.stack(list(tensors)).mean(0)


def _mean_weights(members: Sequence[Weights]) -> Weights:
    """Factor by factor, so that the updates keep their rank and can be trained further."""
    head, heads = copy.deepcopy(members[0].head), [member.head.state_dict() for member in members]
    head.load_state_dict({name: _mean(own[name] for own in heads) for name in heads[0]})
    updates = {}
    for name in members[0].updates:
        downs, ups = zip(*(member.updates[name] for member in members), strict=True)
        updates[name] = (_mean(downs), _mean(ups))
    return Weights(updates, head, _mean(member.curve for member in members), members[0].encoder)


def _joined_card(folders: Sequence[Path], cards: Sequence[Card]) -> Card:
    """With every member's steps, terms and words, and without what was measured for a member alone."""
    steps: list[dict[str, Any]] = []
    members = []
    for folder, card in zip(folders, cards, strict=True):
        steps += [step for step in card.steps if step not in steps]
        numbers = [steps.index(step) + 1 for step in card.steps]
        members.append({"name": folder.resolve().name, "recipe": card.recipe, "steps": numbers})
    return Card(
        scorer=cards[0].scorer,
        model=cards[0].model,
        revision=cards[0].revision,
        window=min(card.window for card in cards),
        recipe={"average_of": members},
        steps=tuple(steps),
        words=joined_words(*(card.words for card in cards)),
    )
