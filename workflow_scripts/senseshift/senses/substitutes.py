"""The corpus's words that could stand in a usage, from an encoder's masked-word head."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd
import torch
import transformers
from torch.nn.functional import normalize

from senseshift.arrays import Bools, Ints
from senseshift.corpus.languages import language_defaults
from senseshift.encoding.backends.gpu_queue import take_device
from senseshift.encoding.backends.hardware import choose_precision
from senseshift.encoding.backends.linear_maps import speed_up
from senseshift.encoding.forward import target_vectors
from senseshift.encoding.passages import Passage
from senseshift.encoding.pieces import boundaries
from senseshift.encoding.settings import Compute
from senseshift.models.finding import Model
from senseshift.models.network import BERT_LIKE, load_tokenizer
from senseshift.progress import Progress
from senseshift.senses.lexicon import Lexicon
from senseshift.usage import Usage

_REACH = 14  # subwords of context on each side
_BATCH, _KEPT = 32, 40
_MOST_CANDIDATES, _MOST_SUBWORDS = 50_000, 4
_LEAST_SHARE = 0.08  # of the corpus's content words, for those of one length to be worth a pass of their own
# The context alone allows any word that fits. This much weight goes to being like the target as well.
_LIKENESS = 25.0


@dataclass(frozen=True)
class _Candidates:
    """The forms that have one number of subwords."""

    subwords: torch.Tensor  # [form, place]
    lemmas: torch.Tensor
    embeddings: torch.Tensor
    share: float


def load_masked_model(model: Model) -> Any | None:
    """None for a model of another type than BERT's, or one that was published without its head."""
    if (
        transformers.AutoConfig.from_pretrained(model.folder, trust_remote_code=False).model_type
        not in BERT_LIKE
    ):
        return None
    network, loading = transformers.AutoModelForMaskedLM.from_pretrained(
        model.folder,
        dtype=torch.float32,
        trust_remote_code=False,
        use_kernels=False,
        output_loading_info=True,
    )
    return None if loading["missing_keys"] else network.eval().requires_grad_(False)


class Substituter:
    """A word of several subwords is scored against as many masks, among the words of its length."""

    def __init__(self, network: Any, model: Model, lexicon: Lexicon, compute: Compute) -> None:
        self.lexicon, self.tokenizer = lexicon, load_tokenizer(model.name, model.folder)
        forms = lexicon.table.nlargest(_MOST_CANDIDATES, "count")
        forms = forms[self._is_distinct(forms["form"].tolist())]
        lemmas, self.lemmas = pd.factorize(forms["lemma"])
        # In running text, a German noun has its capital.
        written = forms["form"].mask(forms["spelling"].str[0].str.isupper(), forms["form"].str.capitalize())
        subwords = self._subwords([f" {form}" for form in written])
        self.network = network.to(take_device(compute))  # late, or a GPU would idle meanwhile
        self.embeddings = self.network.get_input_embeddings().weight
        self.centre = self.embeddings[sorted({subword for ids in subwords for subword in ids})].mean(0)
        self.candidates = list(self._by_length(subwords, lemmas, forms["count"].to_numpy()))
        self._narrow_head()
        is_plain = self.network.config.hidden_act == "gelu"
        if choose_precision("auto", self.network.device, prefer_int8=is_plain) == "int8":
            speed_up(self.network.base_model, self.tokenizer, "int8", self.network.device)

    def _is_distinct(self, forms: list[str]) -> Bools:
        """A model that drops accents reads "thé" as "the". Function words and commoner forms come first."""
        function_words = set(language_defaults(self.lexicon.language).stop_words) - set(forms)
        subwords = self._subwords([f" {form}" for form in (*function_words, *forms)])
        return ~pd.Series(map(tuple, subwords)).duplicated().to_numpy()[len(function_words) :]

    def _by_length(self, subwords: list[list[int]], lemmas: Ints, counts: Ints) -> Iterator[_Candidates]:
        lengths = np.array([0 if self.tokenizer.unk_token_id in ids else len(ids) for ids in subwords])
        for length in range(1, _MOST_SUBWORDS + 1):
            rows = np.flatnonzero(lengths == length)
            if (share := counts[rows].sum() / counts.sum()) >= _LEAST_SHARE:
                ids = torch.tensor([subwords[row] for row in rows], device=self.network.device)
                own = torch.tensor(lemmas[rows], device=ids.device)
                yield _Candidates(ids, own, self._embedded(ids), float(share))

    def substitutes(self, usages: Sequence[Usage]) -> pd.DataFrame:
        """Rows of a usage's `place`, one of its likeliest `substitute`s, and the `probability` of that."""
        rows, progress = [], Progress(len(usages), "lines")
        for start in range(0, len(usages) if self.candidates else 0, _BATCH):
            batch = usages[start : start + _BATCH]
            best = self._probabilities(batch).topk(min(_KEPT, len(self.lemmas)))
            for place, (lemmas, chances) in enumerate(
                zip(best.indices.tolist(), best.values.tolist(), strict=True), start
            ):
                spellings = (self.lexicon.spelling_of[self.lemmas[lemma]] for lemma in lemmas)
                rows += [
                    (place, word, chance) for word, chance in zip(spellings, chances, strict=True) if chance
                ]
            progress.advance(len(batch))
        return pd.DataFrame(rows, columns=["place", "substitute", "probability"])

    @torch.inference_mode()
    def _probabilities(self, usages: Sequence[Usage]) -> torch.Tensor:
        """`[usage, lemma]`."""
        device = self.network.device
        # "the bank / [MASK] of the river" asks for another word for it, in any language.
        left = [
            ids[-_REACH:] for ids in self._subwords([f"{usage.context[: usage.end]} /" for usage in usages])
        ]
        right = [ids[:_REACH] for ids in self._subwords([usage.context[usage.end :] for usage in usages])]
        own = self._subwords([f" {usage.form}" for usage in usages])
        targets = torch.cat([self._embedded(torch.tensor([ids or [0]], device=device)) for ids in own])
        is_own = torch.tensor(np.array([self._is_own(usage) for usage in usages]), device=device)
        probabilities = torch.zeros(is_own.shape, device=device)
        for group in self.candidates:
            length = group.subwords.shape[1]
            fit = self._masked(left, right, length)[
                :, torch.arange(length), self.column_of[group.subwords]
            ].sum(-1)
            scores = fit + _LIKENESS * targets @ group.embeddings.T
            chances = scores.masked_fill(is_own[:, group.lemmas], -torch.inf).softmax(-1).nan_to_num()
            probabilities.index_add_(1, group.lemmas, group.share * chances)
        return probabilities

    def _masked(self, left: list[list[int]], right: list[list[int]], masks: int) -> torch.Tensor:
        """`[usage, mask, subword]`: logits, with so many masks between the two sides."""
        (first, last), passages = boundaries(self.tokenizer), []
        for row, (before, after) in enumerate(zip(left, right, strict=True)):
            ids = [first, *before, *[self.tokenizer.mask_token_id] * masks, *after, last]
            passages.append(Passage(ids, [(row, [1 + len(before) + mask]) for mask in range(masks)]))
        states = target_vectors(self.network.base_model, passages, [self.network.config.num_hidden_layers])
        return self.head(states).view(len(passages), masks, -1)

    def _narrow_head(self) -> None:
        """The whole vocabulary would cost more than the encoder: keep the candidates' subwords."""
        (self.head,) = (part for part in self.network.children() if part is not self.network.base_model)
        output = self.network.get_output_embeddings()
        needed = torch.cat(
            [self.centre.new_zeros(1).long(), *(own.subwords.flatten() for own in self.candidates)]
        ).unique()
        self.column_of = needed.new_zeros(len(output.weight)).index_copy(
            0, needed, torch.arange(len(needed)).to(needed)
        )
        output.weight, output.bias = (
            torch.nn.Parameter(part[needed], False) for part in (output.weight, output.bias)
        )

    def _is_own(self, usage: Usage) -> np.ndarray:
        forms = self.lexicon.forms(f"{usage.form} {usage.word.partition('_')[0]}")
        return np.asarray(self.lemmas.isin([*forms, *map(self.lexicon.lemma_of.get, forms)]))

    def _embedded(self, subwords: torch.Tensor) -> torch.Tensor:
        return normalize(self.embeddings[subwords].mean(1) - self.centre)

    def _subwords(self, texts: list[str]) -> list[list[int]]:
        """A corpus's own "<mask>" is text."""
        encoded = self.tokenizer(texts, add_special_tokens=False, split_special_tokens=True, verbose=False)
        return list(encoded["input_ids"])
