"""Quicker stand-ins for the two halves of spaCy's usual network. They give its numbers, and cannot learn."""

from typing import Any

import numpy as np

from senseshift.arrays import Floats
from senseshift.corpus import token_kinds

# spaCy's own embedding layer reads these and no more, unless a pipeline asks it for other attributes.
_SPELLING = ["ORTH", "NORM", "SPACY"]
_FROM_SPELLING = {*_SPELLING, "LOWER", "PREFIX", "SUFFIX", "SHAPE", "IS_SPACE"}
_LEAST_VARIANCE = 1e-8  # what thinc's normalisation adds


def speed_up(network: Any, config: dict[str, Any], vocab: Any) -> None:
    """Replace those parts of a Tok2Vec's network that its `config` shows to be the usual ones."""
    if config.get("@architectures") != "spacy.Tok2Vec.v2":
        return
    embed, encode = config["embed"], config["encode"]
    if embed.get("@architectures") == "spacy.MultiHashEmbed.v2" and set(embed["attrs"]) <= _FROM_SPELLING:
        layer = network.get_ref("embed")
        _replace(network, layer, "remembered", _Embeddings(layer, vocab))
    if encode.get("@architectures") == "spacy.MaxoutWindowEncoder.v2":
        (layer,) = network.get_ref("encode").layers  # around it, spaCy joins and parts the documents
        _replace(network, layer, "convolutions", _Convolutions(layer, encode["window_size"]))


def _replace(network: Any, layer: Any, name: str, stand_in: Any) -> None:
    from thinc.api import Model

    network.replace_node(layer, Model(name, lambda _, given, is_train: (stand_in(given), None)))


class _Embeddings:
    """A token's vector before the network looks at its neighbours."""

    def __init__(self, layer: Any, vocab: Any) -> None:
        self.layer, self.vocab = layer, vocab
        self.known: dict[bytes, bytes] = {}  # as bytes, which are far quicker to join than arrays

    def __call__(self, docs: list[Any]) -> list[Floats]:
        if len(self.known) > token_kinds.MOST_KINDS:
            self.known.clear()
        kinds = [kind for doc in docs for kind in token_kinds.kinds_of(doc, _SPELLING)]
        if new := list(dict.fromkeys([kind for kind in kinds if kind not in self.known])):
            (vectors,) = self.layer.predict([self._as_doc(new)])
            self.known.update(zip(new, map(np.ndarray.tobytes, vectors), strict=True))
        rows = np.frombuffer(b"".join([self.known[kind] for kind in kinds]), np.float32)
        ends = np.cumsum([len(doc) for doc in docs[:-1]], dtype=int)
        return np.split(rows.reshape(len(kinds), self.layer.get_dim("nO")), ends)

    def _as_doc(self, kinds: list[bytes]) -> Any:
        from spacy.tokens import Doc

        forms, norms, spaces = np.frombuffer(b"".join(kinds), np.uint64).reshape(len(kinds), -1).T
        words = [self.vocab.strings[form] for form in forms.tolist()]
        return Doc(self.vocab, words, spaces.astype(bool).tolist()).from_array(["NORM"], norms.copy())


class _Convolutions:
    """The layers that mix each token with its neighbours.

    Here a token is a column, so that numpy works on long rows, and nothing is kept for training.
    """

    def __init__(self, network: Any, reach: int) -> None:
        parts = list(network.walk(order="dfs_pre"))
        maxouts, norms = ([part for part in parts if part.name == name] for name in ("maxout", "layernorm"))
        self.reach = reach
        self.layers = [
            (_by_piece(maxout), norm.get_param("G")[:, None], norm.get_param("b")[:, None])
            for maxout, norm in zip(maxouts, norms, strict=True)
        ]

    def __call__(self, rows: Floats) -> Floats:
        (count, width), span = rows.shape, 2 * self.reach + 1
        padded = np.zeros((width, count + 2 * self.reach), np.float32)
        state = padded[:, self.reach : self.reach + count]
        state[:] = rows.T
        windows = np.ones((span * width + 1, count), np.float32)  # the last row is for the bias
        for weights, gain, offset in self.layers:
            for shift in range(span):
                windows[shift * width : (shift + 1) * width] = padded[:, shift : shift + count]
            best = (weights @ windows).reshape(-1, width, count).max(0)
            best -= best.mean(0)
            best /= np.sqrt(np.einsum("ij,ij->j", best, best) / width + _LEAST_VARIANCE)
            best *= gain
            best += offset
            state += best
        return np.ascontiguousarray(state.T)


def _by_piece(maxout: Any) -> Floats:
    """The weights of one piece after another's, with the bias as a last column."""
    weights = np.concatenate([maxout.get_param("W"), maxout.get_param("b")[..., None]], axis=2)
    return np.ascontiguousarray(weights.transpose(1, 0, 2)).reshape(-1, weights.shape[2])
