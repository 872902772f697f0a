"""A trained adapter as a teacher: its vector for every word of a passage is what the student should give."""

from collections.abc import Iterable, Sequence
from pathlib import Path

import regex
import torch

from senseshift.encoding.adapted import AdaptedEncoder
from senseshift.encoding.settings import Compute, Encoder
from senseshift.models.finding import find_model
from senseshift.models.shipped import adapter_card
from senseshift.text.tidy import without_accents
from senseshift.training.alignment import Alignment
from senseshift.training.examples import lemma_of
from senseshift.usage import Usage

# Shorter words are mostly grammar. Chinese and Japanese have no spaces, and most words of two characters.
WORD = regex.compile(r"\p{Han}{2}|(?<![\p{L}\p{M}])[[\p{L}\p{M}]--\p{Han}]{3,30}", regex.VERSION1)
_CHARACTERS_A_SUBWORD = 4
_SHORTEST_STEM, _ENDING = 3, 2


class Teacher:
    def __init__(self, folder: Path, window: int, excluded: Iterable[str], compute: Compute) -> None:
        self.card = adapter_card(folder)
        model = find_model(self.card.model, self.card.revision)
        self.encoder = AdaptedEncoder(model, folder, Encoder(model=model.name, window=window), compute)
        self.size, self.reach = self.encoder.head.size, window * _CHARACTERS_A_SUBWORD
        # The words of a sentence come without lemmas, so excluded ones are known by how they begin.
        lemmas = [_plain(lemma_of(word)) for word in excluded]
        parts = [*lemmas, *(part for lemma in lemmas for part in WORD.findall(lemma))]
        self.stems = tuple(part[: max(_SHORTEST_STEM, len(part) - _ENDING)] for part in parts)
        # Without spaces a word may begin anywhere, so all its characters are avoided.
        self.characters = set(regex.findall(r"\p{Han}", "".join(lemmas)))

    def words_near(self, usages: Iterable[Usage]) -> list[Usage]:
        """The words that may share a passage with these usages, and may be taught."""
        words = [
            Usage(usage.context, *word.span())
            for usage in usages
            for word in WORD.finditer(usage.context)
            if abs(word.start() - usage.start) <= self.reach
            and not _plain(word[0]).startswith(self.stems)
            and self.characters.isdisjoint(word[0])
        ]
        return list(dict.fromkeys(words))

    def loss(self, words: Sequence[Usage], vectors: torch.Tensor, alignment: Alignment) -> torch.Tensor:
        """The mean cosine distance of the student's unit vectors from the teacher's."""
        with torch.autocast(vectors.device.type, enabled=False):
            wanted = torch.from_numpy(self.encoder.encode(words)[:, 0]).to(vectors)
            known = wanted.isfinite().all(1)
            wanted = alignment(wanted[known], vectors[known])
        return (1 - (vectors[known] * wanted).sum(1)).sum() / known.sum().clamp(min=1)


def _plain(word: str) -> str:
    return without_accents(word.casefold())
