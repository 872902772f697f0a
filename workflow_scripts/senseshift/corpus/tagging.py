"""A trained spaCy pipeline's lemmas and parts of speech, without its work for each repeat of a word."""

from collections.abc import Iterable, Iterator
from typing import Any, NamedTuple

from senseshift.corpus import token_kinds, token_vectors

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
        from spacy.tokenizer import Tokenizer

        self.nlp, self.lemmatizer = nlp, None
        self._words: dict[bytes, Word] = {}
        if type(nlp.tokenizer) is Tokenizer:
            nlp.tokenizer.max_cache_size = token_kinds.MOST_KINDS
        for name, part in nlp.pipeline:
            if type(part) is Tok2Vec:
                token_vectors.speed_up(part.model, nlp.get_pipe_config(name)["model"], nlp.vocab)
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
            if len(self._words) > token_kinds.MOST_KINDS:
                self._words.clear()
            kinds = token_kinds.kinds_of(doc, _ANALYSIS)
            for place, kind in enumerate(kinds):
                if kind not in self._words:
                    self._words[kind] = self._word(doc[place])
            yield [self._words[kind] for kind in kinds]

    def _word(self, token: Any) -> Word:
        if self.lemmatizer and (self.lemmatizer.overwrite or not token.lemma):
            return Word(token.text, self.lemmatizer.lemmatize(token)[0], token.pos_)
        return Word(token.text, token.lemma_, token.pos_)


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
