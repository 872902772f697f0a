"""One forward pass over passages, which gives their targets' vectors."""

from collections.abc import Sequence
from typing import Any

import torch
from torch.nn.attention import SDPBackend, sdpa_kernel
from torch.nn.functional import embedding_bag, scaled_dot_product_attention

from senseshift.encoding.passages import Passage
from senseshift.models.network import BERT_LIKE

# Not cuDNN's, which recent cards prefer: it makes a new plan for each shape, and few batches share one.
_ATTENTION = [SDPBackend.FLASH_ATTENTION, SDPBackend.EFFICIENT_ATTENTION, SDPBackend.MATH]


class Batch:
    """Passages as padded tensors. `places` are the targets' subwords among all the padded ones."""

    def __init__(self, passages: Sequence[Passage], padding: int, device: torch.device) -> None:
        length = max(len(passage.ids) for passage in passages)
        rows = [passage.ids + [padding] * (length - len(passage.ids)) for passage in passages]
        targets = [(line, places) for line, passage in enumerate(passages) for _, places in passage.targets]
        self.ids = torch.tensor(rows, device=device)
        lengths = torch.tensor([len(passage.ids) for passage in passages], device=device)
        self.mask = torch.arange(length, device=device) < lengths[:, None]
        self.places = torch.tensor(
            [line * length + place for line, places in targets for place in places], device=device
        )
        sizes = torch.tensor([len(places) for _, places in targets])
        self._starts = (sizes.cumsum(0) - sizes).to(device)
        self._shares = (1 / sizes).repeat_interleave(sizes).to(device)

    def means(self, subwords: torch.Tensor) -> torch.Tensor:
        """Each target's mean, from one vector for each of `places`."""
        with torch.autocast(subwords.device.type, enabled=False):
            rows = torch.arange(len(subwords), device=subwords.device)
            return embedding_bag(
                rows, subwords.float(), self._starts, mode="sum", per_sample_weights=self._shares
            )


@sdpa_kernel(_ATTENTION)
def target_vectors(network: Any, passages: Sequence[Passage], layers: Sequence[int]) -> torch.Tensor:
    """`[target, layer, :]`, the mean of the target's subwords. Layer 0 is the embeddings."""
    batch = Batch(passages, network.config.pad_token_id or 0, network.device)
    if getattr(network, "in_int8", False):
        states = _int8_pass(network, batch, max(layers))
    elif network.config.model_type in BERT_LIKE and not network.config.is_decoder:
        states = _lean_pass(network, batch, max(layers))
    else:
        whole = network(input_ids=batch.ids, attention_mask=batch.mask.long(), output_hidden_states=True)
        states = [state.flatten(0, 1)[batch.places] for state in whole.hidden_states]
    return torch.stack([batch.means(states[layer]) for layer in layers], dim=1)


@sdpa_kernel(_ATTENTION)
def last_layer(network: Any, batch: Batch) -> torch.Tensor:
    """`[passage, subword, :]`. What it holds for the padding means nothing."""
    if not getattr(network, "in_int8", False):
        return network(input_ids=batch.ids, attention_mask=batch.mask.long()).last_hidden_state
    padded, lengths = network.embeddings(input_ids=batch.ids), batch.mask.sum(1).tolist()
    state = padded[batch.mask].numpy()
    for layer in network.encoder.layer:
        state = layer(state, lengths)
    padded[batch.mask] = torch.from_numpy(state)
    return padded


def _int8_pass(network: Any, batch: Batch, depth: int) -> list[torch.Tensor]:
    """Without padding, and in the top layer only the targets."""
    mask, lengths = batch.mask.flatten(), batch.mask.sum(1).tolist()
    # In numpy: after any work of theirs, torch's idle threads would spin on the cores that the layers need.
    targets = (mask.cumsum(0) - 1)[batch.places].numpy()
    state, states = network.embeddings(input_ids=batch.ids).flatten(0, 1)[mask].numpy(), []
    for number, layer in enumerate(network.encoder.layer[:depth], 1):
        states.append(state[targets])
        state = layer(state, lengths, only=targets if number == depth else None)
    return [torch.from_numpy(own) for own in (*states, state)]


def _lean_pass(network: Any, batch: Batch, depth: int) -> list[torch.Tensor]:
    """The network's own modules on fewer rows: no padding, and in the top layer only the targets."""
    mask = batch.mask.flatten()
    real, unpadded = mask.nonzero()[:, 0], mask.cumsum(0) - 1
    targets, heads = unpadded[batch.places], network.config.num_attention_heads
    state = network.embeddings(input_ids=batch.ids).flatten(0, 1).index_select(0, real)
    states, padded = [state.index_select(0, targets)], len(real) < len(mask)
    for number, layer in enumerate(network.encoder.layer[:depth], 1):
        own = layer.attention.self
        query, key, value = (
            _rows(part(state), unpadded, padded).view(*batch.mask.shape, heads, -1).transpose(1, 2)
            for part in (own.query, own.key, own.value)
        )
        attended = _attend(query, key, value, batch.mask[:, None, None], own.dropout)
        attended = attended.transpose(1, 2).reshape(len(mask), -1)
        if number == depth:
            real, state = batch.places, state.index_select(0, targets)
        state = layer.attention.output(_rows(attended, real, padded or number == depth), state)
        state = layer.output(layer.intermediate(state), state)
        states.append(state if number == depth else state.index_select(0, targets))
    return states


def _rows(state: torch.Tensor, rows: torch.Tensor, needed: bool) -> torch.Tensor:
    return state.index_select(0, rows) if needed else state


def _attend(query: Any, key: Any, value: Any, mask: torch.Tensor, dropout: Any) -> torch.Tensor:
    # On a CPU, the fused kernel's backward pass alone took a fifth of the time of training.
    if query.requires_grad and query.device.type == "cpu":
        scores = query @ key.mT * query.shape[-1] ** -0.5
        return dropout(scores.masked_fill(~mask, -torch.inf).softmax(-1)) @ value
    return scaled_dot_product_attention(query, key, value, mask, dropout.p if dropout.training else 0.0)
