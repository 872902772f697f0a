"""The corpus's own content words, from which senses get their names."""

from collections import Counter
from collections.abc import Iterable
from functools import cached_property, lru_cache

import pandas as pd
import regex

from senseshift.corpus.content_words import content_words
from senseshift.corpus.languages import CAPITALISES_NOUNS, lemma_tables
from senseshift.corpus.lemma_table import lemma_table
from senseshift.corpus.sentences import Case
from senseshift.corpus.targets import has_tags, with_headwords
from senseshift.text.tidy import fold

_UNSPACED = r"\p{Han}\p{Hiragana}\p{Katakana}ー\p{Thai}\p{Lao}\p{Khmer}\p{Myanmar}"
_RUN = regex.compile(rf"([{_UNSPACED}]+)|((?:[\w--[{_UNSPACED}]]|(?<=\w)['’](?=\w))+)", regex.V1)
_LONGEST_UNSPACED = 12


@lru_cache(maxsize=100_000)  # collocates asks for one word at a time
def _runs(text: str, language: str) -> list[tuple[str, str]]:
    return list(_RUN.findall(fold(text, language)))


class Lexicon:
    """`table` has each `form` of a content word and its `count`, with its `lemma`, `spelling` and `share`."""

    def __init__(self, table: pd.DataFrame, language: str) -> None:
        self.table, self.language = table, language

    @classmethod
    def of_vocabulary(cls, vocabulary: pd.DataFrame, language: str) -> "Lexicon":
        every = with_headwords(vocabulary, {}, language)
        tagged = has_tags(vocabulary)
        rows = content_words(every, language, tagged=tagged)
        counts = rows.groupby(["form", "key", "headword"], as_index=False)["count"].sum()
        counts = counts.sort_values("count", ascending=False, kind="stable")
        # A form that is mostly a function word or a name tells nothing where it stands untagged.
        total = counts["form"].map(every.groupby("form")["count"].sum())
        counts = counts[2 * counts.groupby("form")["count"].transform("sum") > total].drop_duplicates("form")
        by_lemma = counts.groupby("key")
        if language in CAPITALISES_NOUNS:
            spelling = by_lemma["headword"].transform("first")
        elif tagged:
            spelling = counts["key"]
        else:
            # A table of lemmas files "mesa" under the rare verb "mesar", which would name no sense.
            spelling = counts["key"].where(
                counts["key"].isin(every["form"]), by_lemma["form"].transform("first")
            )
        table = counts.assign(
            lemma=counts["key"],
            spelling=spelling,
            share=by_lemma["count"].transform("sum") / vocabulary["count"].sum(),
        )
        return cls(table[["form", "lemma", "spelling", "count", "share"]].reset_index(drop=True), language)

    @classmethod
    def of_sentences(cls, sentences: Iterable[str], language: str) -> "Lexicon":
        """For usages that come without a corpus."""
        counts: Counter[tuple[str, Case]] = Counter()
        for sentence in sentences:
            for place, word in enumerate(spaced for _, spaced in _RUN.findall(sentence) if spaced):
                counts[word, Case.OPENING if not place else Case(word[0].isupper())] += 1
        lemmas = lemma_table(language) if lemma_tables(language) else {}
        rows = [
            (fold(word, language), lemmas.get(word) or lemmas.get(fold(word, language), word), case, count)
            for (word, case), count in counts.items()
        ]
        vocabulary = pd.DataFrame(rows, columns=["form", "lemma", "case", "count"]).astype(
            {"form": "str", "lemma": "str"}
        )
        return cls.of_vocabulary(vocabulary.assign(pos="", period=""), language)

    @cached_property
    def lemma_of(self) -> dict[str, str]:
        return dict(zip(self.table["form"], self.table["lemma"], strict=True))

    @cached_property
    def spelling_of(self) -> dict[str, str]:
        return dict(zip(self.table["lemma"], self.table["spelling"], strict=True))

    @cached_property
    def share_of(self) -> dict[str, float]:
        """Each lemma's share of the corpus's words."""
        return dict(zip(self.table["lemma"], self.table["share"], strict=True))

    def forms(self, text: str) -> list[str]:
        """The text's words. Where a script has no spaces, the longest known word is taken first."""
        forms: list[str] = []
        for unspaced, spaced in _runs(text, self.language):
            forms += [spaced] if spaced else self._cut(unspaced)
        return forms

    def lemmas_in(self, texts: Iterable[str]) -> set[str]:
        return {self.lemma_of[form] for text in texts for form in self.forms(text) if form in self.lemma_of}

    def _cut(self, run: str) -> list[str]:
        words = []
        while run:
            sizes = range(min(len(run), _LONGEST_UNSPACED), 1, -1)
            size = next((size for size in sizes if run[:size] in self.lemma_of), 1)
            words.append(run[:size])
            run = run[size:]
        return words
