"""Tokens and lemmas from spaCy: a trained pipeline, or a tokenizer with a lookup table."""

import logging
from collections.abc import Iterable, Iterator
from functools import lru_cache
from itertools import tee
from typing import Any

from senseshift.corpus.languages import has_rules, needs_torch, spacy_code
from senseshift.corpus.lemma_table import lemma_table
from senseshift.corpus.readers.document import Token
from senseshift.corpus.settings import UNTAGGED
from senseshift.corpus.spacy_import import import_spacy
from senseshift.corpus.tagging import Tagger, Word
from senseshift.errors import SenseshiftError
from senseshift.text.punctuation import spaced
from senseshift.text.tidy import fold

logger = logging.getLogger("senseshift")
_THIN = 20_000


def blank_pipeline(language: str) -> Any:
    try:
        return import_spacy().blank(spacy_code(language) if has_rules(language) else "xx")
    except ImportError as error:  # Japanese, Korean and Thai need a segmenter of their own
        raise SenseshiftError(f"spaCy cannot tokenise {language!r} yet: {error}") from error


class Lemmatiser:
    def __init__(self, model: str, language: str) -> None:
        self.trained, self.language = model not in UNTAGGED, language
        if self.trained:
            spacy = import_spacy(with_torch=needs_torch(model))
            from thinc.api import use_ops

            try:
                # numpy's matrix products are several times as fast as those of thinc's own library.
                with use_ops("numpy", use_blis=False):
                    self.nlp = spacy.load(model, exclude=["parser", "ner", "senter"])
            except (OSError, ValueError, ImportError) as error:
                raise SenseshiftError(f"cannot load the spaCy pipeline {model}: {error}") from error
        else:
            self.nlp = blank_pipeline(language)
        self._tagger = Tagger(self.nlp)
        self.table = lemma_table(language) if model == "lookup" else {}
        if model == "lookup" and len(self.table) < _THIN:
            logger.warning(
                f"the lookup table for {language!r} has only {len(self.table):,} forms, so most "
                "inflected words will be missed; name a spaCy pipeline under `lemmatise.model`"
            )
        self._look_up = lru_cache(maxsize=200_000)(self._entry)

    def __call__(self, texts: Iterable[str]) -> Iterator[list[Token]]:
        originals, copies = tee(texts)
        analysed = self._tagger(spaced(text, self.language) for text in copies)
        for text, words in zip(originals, analysed, strict=True):
            yield list(self._tokens(text, words))

    def _tokens(self, text: str, words: list[Word]) -> Iterator[Token]:
        """spaCy read the text with spaces added, so each token is found again in the original."""
        end = 0
        for form, lemma, pos in words:
            # A Vietnamese word may hold spaces, and so reach over added ones.
            if not (pieces := form.split()):
                continue
            start = text.index(pieces[0], end)
            for piece in pieces:
                end = text.index(piece, end) + len(piece)
            if self.trained:
                # A verb with clitics has a lemma of several words: decírselo, "decir él él".
                yield Token(start, end, lemma.partition(" ")[0] or form, pos)
            else:
                yield Token(start, end, self._look_up(text[start:end]))

    def _entry(self, form: str) -> str:
        return self.table.get(form) or self.table.get(fold(form, self.language)) or form
