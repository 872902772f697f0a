"""What one step of a recipe trains and validates on, and what the card says of it."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path
from typing import Any

from senseshift.errors import SenseshiftError
from senseshift.models.card import ANY_LANGUAGE
from senseshift.training.examples import Example, count_examples, lemma_of, read_examples
from senseshift.training.raw_text import RawText
from senseshift.training.sense_sets import SenseSet
from senseshift.training.settings import Data, Step
from senseshift.training.task import TrainingSet


class StepData:
    """`examples` and `labelled` are the files of `load_training`, in the order of `sets`."""

    def __init__(
        self,
        step: Step,
        sets: Mapping[str, Data],
        examples: Sequence[Path],
        labelled: Sequence[Path],
        *,
        reads_senses: bool,
    ) -> None:
        self.sets = sets
        self.training: dict[str, TrainingSet] = {}
        self.validation: dict[str, list[Example]] = {}
        self.words: dict[str, set[str]] = defaultdict(set)
        self.held_out: dict[str, set[str | None]] = defaultdict(set)  # each lemma's languages
        pairs_of = dict(zip(sets, map(read_examples, examples), strict=True))
        for name, pairs in pairs_of.items():
            for word in {pair.word for pair in pairs if pair.held_out}:
                self.held_out[lemma_of(word)].add(sets[name].language)
        for (name, data), sense_file in zip(sets.items(), labelled, strict=True):
            pairs = pairs_of[name]
            if validating := [pair for pair in pairs if pair.held_out or name in step.validation]:
                self.validation[name] = validating
            if not data.has_labels:
                self.training[name] = RawText.read(sense_file)
                continue
            sense_set = SenseSet.read(sense_file, data, name)
            self._note_words(pairs, sense_set)
            if name in step.data:
                self.training[name] = self._to_train_on(pairs, sense_set, data.has_senses and reads_senses)

    def _note_words(self, pairs: list[Example], sense_set: SenseSet) -> None:
        """Each under its own language, where a set has several."""
        usual = sense_set.data.language or ANY_LANGUAGE
        for language, lemma, _ in sense_set.words:
            self.words[language or usual].add(lemma)
        for word in {pair.word for pair in pairs} - sense_set.lemmas:
            self.words[usual].add(word)

    def _to_train_on(self, pairs: list[Example], sense_set: SenseSet, as_senses: bool) -> TrainingSet:
        """Without the words that any set holds out: they must be new to the model when it is validated."""
        data = sense_set.data
        kept = [pair for pair in pairs if not self._is_held_out(pair.word, data.language)]
        if not kept:
            raise SenseshiftError(f"every word of {sense_set.name} is among another set's `validation_words`")
        if not as_senses:
            return kept
        usages = [
            own for own in sense_set.usages if not self._is_held_out(own.word, own.language or data.language)
        ]
        return SenseSet(usages, data, sense_set.name)

    def _is_held_out(self, word: str, language: str | None) -> bool:
        """An unknown language may be any."""
        languages = self.held_out.get(lemma_of(word), ())
        return any(None in (language, other) or language == other for other in languages)

    def described(self) -> dict[str, dict[str, Any]]:
        described = {}
        for name, data in self.sets.items():
            # Paths are of no use to whoever gets the model.
            entry = data.model_dump(mode="json", exclude={"path", "exclude", *data.foreign_keys})
            if name in self.training:
                rows = self.training[name]
                entry["training"] = (
                    rows.counts if isinstance(rows, SenseSet | RawText) else count_examples(rows)
                )
            if name in self.validation:
                entry["validation"] = count_examples(self.validation[name])
            described[name] = entry
        return described


def joined_words(*lists: Mapping[str, Iterable[str]]) -> dict[str, list[str]]:
    """By language, the words of all the lists."""
    languages = dict.fromkeys(code for words in lists for code in words)
    return {code: sorted({word for words in lists for word in words.get(code, ())}) for code in languages}
