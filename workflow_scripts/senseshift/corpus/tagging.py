"""A trained spaCy pipeline's lemmas and parts of speech, without its work for each repeat of a word."""

from collections.abc import Iterable, Iterator
from typing import Any, NamedTuple

import numpy as np

from senseshift.arrays import Floats

_MOST_KINDS = 100_000  # of token, that are remembered at a time
# spaCy's own embedding layer reads these and no more, unless a pipeline asks it for other attributes.
_SPELLING = ["ORTH", "NORM", "SPACY"]
_FROM_SPELLING = {*_SPELLING, "LOWER", "PREFIX", "SUFFIX", "SHAPE", "IS_SPACE"}
# All that spaCy's own lemmatisers read.
_ANALYSIS = ["ORTH", "NORM", "POS", "MORPH", "LEMMA", "SENT_START"]


class Word(NamedTuple):
    text: str
    lemma: str
    pos: str


class Tagger:
    """Gives what `nlp` would. Parts that are not spaCy's own may read anything, so they run as they are."""

    def __init__(self, nlp: Any) -> None:
        from spacy.pipeline import AttributeRuler, Lemmatizer, Tok2Vec

        self.nlp, self.lemmatizer = nlp, None
        self._words: dict[tuple[int, ...], Word] = {}
        for name, part in nlp.pipeline:
            if type(part) is Tok2Vec and _embeds_spelling(nlp.get_pipe_config(name)["model"]):
                _remember_embeddings(part.model, nlp.vocab)
        *_, before_last, last = [None, None, *(part for _, part in nlp.pipeline)]
        if isinstance(last, Lemmatizer) and type(last).__module__.startswith("spacy."):
            self.lemmatizer = last
            _index_as_sets(last.lookups)
            if type(before_last) is AttributeRuler:
                _drop_unread_rules(before_last)

    def __call__(self, texts: Iterable[str]) -> Iterator[list[Word]]:
        called_here = self.nlp.pipe_names[-1:] if self.lemmatizer else []
        # Small batches: a tagger's memory grows with the batch, and its speed does not.
        for doc in self.nlp.pipe(texts, batch_size=32, disable=called_here):
            if len(self._words) > _MOST_KINDS:
                self._words.clear()
            kinds = _kinds(doc, _ANALYSIS)
            for place, kind in enumerate(kinds):
                if kind not in self._words:
                    self._words[kind] = self._word(doc[place])
            yield [self._words[kind] for kind in kinds]

    def _word(self, token: Any) -> Word:
        if self.lemmatizer and (self.lemmatizer.overwrite or not token.lemma):
            return Word(token.text, self.lemmatizer.lemmatize(token)[0], token.pos_)
        return Word(token.text, token.lemma_, token.pos_)


def _kinds(doc: Any, attributes: list[str]) -> list[tuple[int, ...]]:
    return list(map(tuple, doc.to_array(attributes).tolist()))


def _index_as_sets(lookups: Any) -> None:
    """The known lemmas come in long lists, which the rules would search for each guess."""
    index = lookups.get_table("lemma_index", {})
    for pos, lemmas in list(index.items()):
        index[pos] = frozenset(lemmas)


def _drop_unread_rules(ruler: Any) -> None:
    """Many pipelines have a rule for each part of speech, which only copies it to the fine tag."""
    needed = [rule for rule in ruler.patterns if set(rule["attrs"]) - {"TAG", "DEP"}]
    if needed:  # spaCy warns of a ruler without rules
        ruler.clear()
        ruler.add_patterns(needed)


def _embeds_spelling(network: dict[str, Any]) -> bool:
    embed = network["embed"] if network.get("@architectures") == "spacy.Tok2Vec.v2" else {}
    return embed.get("@architectures") == "spacy.MultiHashEmbed.v2" and set(embed["attrs"]) <= _FROM_SPELLING


def _remember_embeddings(network: Any, vocab: Any) -> None:
    from thinc.api import Model

    layer = network.get_ref("embed")
    embeddings = _Embeddings(layer, vocab)
    network.replace_node(layer, Model("remembered", lambda _, docs, is_train: (embeddings(docs), None)))


class _Embeddings:
    """A token's vector before the network looks at its neighbours."""

    def __init__(self, layer: Any, vocab: Any) -> None:
        self.layer, self.vocab = layer, vocab
        self.known: dict[tuple[int, ...], Floats] = {}

    def __call__(self, docs: list[Any]) -> list[Floats]:
        if len(self.known) > _MOST_KINDS:
            self.known.clear()
        kinds = [_kinds(doc, _SPELLING) for doc in docs]
        if new := list(dict.fromkeys(kind for own in kinds for kind in own if kind not in self.known)):
            self.known.update(zip(new, self.layer.predict([self._as_doc(new)])[0], strict=True))
        rows = np.array([self.known[kind] for own in kinds for kind in own])
        return np.split(rows, np.cumsum([len(own) for own in kinds[:-1]], dtype=int))

    def _as_doc(self, kinds: list[tuple[int, ...]]) -> Any:
        from spacy.tokens import Doc

        forms, norms, spaces = zip(*kinds, strict=True)
        doc = Doc(self.vocab, [self.vocab.strings[form] for form in forms], list(map(bool, spaces)))
        return doc.from_array(["NORM"], np.array(norms, np.uint64))
