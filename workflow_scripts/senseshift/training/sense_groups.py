"""Drawing small groups of one word's sense-labelled usages, with pseudo-words among them."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import combinations
from typing import TypeVar

import numpy as np

from senseshift.arrays import stable_hash
from senseshift.datasets.senses import Labelled
from senseshift.training.examples import lemma_of
from senseshift.training.neighbourhoods import Bystander, Neighbourhood
from senseshift.training.sense_sets import Senses, SenseSet, Word, relatedness, word_of

_SENSES, _USAGES_A_SENSE, _DONATED = 3, 3, 2
_WORDS_A_SUBWORD = 0.7
_UNSPACED = 12  # characters; a longer run without a space is cut too, for Japanese and Chinese
Item = TypeVar("Item")


def sense_groups(sense_set: SenseSet, window: int, random: np.random.Generator) -> Iterator[Neighbourhood]:
    """One group for each word, however frequent: a few words make up half of a labelled corpus."""
    alike: dict[tuple[str, str], list[Word]] = defaultdict(list)
    for word in sense_set.words:
        alike[word[0], word[2]].append(word)
    for word, senses in sense_set.words.items():
        members = _draw_usages(senses, random)
        (donor,) = _sample(alike[word[0], word[2]], 1, random)
        donated = []
        if lemma_of(donor[1]) != lemma_of(word[1]) and random.random() < sense_set.data.pseudo_words:
            repeated = [usages for usages in sense_set.words[donor] if len(usages) > 1]
            donated = _sample(_sample(repeated, 1, random)[0], _DONATED, random)
        yield _group(sense_set, members, donated, window, random)


def _draw_usages(senses: Senses, random: np.random.Generator) -> list[Labelled]:
    """A sense that has several usages, and others. Frequent senses are likelier, but not by their count."""
    weights = np.sqrt([len(usages) for usages in senses])
    order = random.choice(len(senses), len(senses), replace=False, p=weights / weights.sum()).tolist()
    first = next(place for place in order if len(senses[place]) > 1)
    chosen = [first, *(place for place in order if place != first)][:_SENSES]
    return [labelled for place in chosen for labelled in _sample(senses[place], _USAGES_A_SENSE, random)]


def _sample(items: Sequence[Item], count: int, random: np.random.Generator) -> list[Item]:
    return [items[place] for place in random.choice(len(items), min(count, len(items)), replace=False)]


def _group(
    sense_set: SenseSet,
    members: list[Labelled],
    donated: list[Labelled],
    window: int,
    random: np.random.Generator,
) -> Neighbourhood:
    """A donated usage is another word's, rewritten to this word's form: only its context gives it away."""
    usages, bystanders = [], []
    forms = [labelled.usage.form for labelled in members]
    new_forms = [*forms, *(_likest(labelled.usage.form, forms) for labelled in donated)]
    for labelled, form in zip([*members, *donated], new_forms, strict=True):
        target, *others = _excerpt(labelled, form, sense_set.in_sentence[labelled.context], window, random)
        usages.append(target.usage)
        bystanders += [_bystander(other, sense_set) for other in others]
    related, own = sense_set.data.related, len(members)
    pairs = []
    for i, j in combinations(range(len(usages)), 2):
        if j < own:
            pairs.append((i, j, relatedness(members[i], members[j], related)))
        else:
            pairs.append((i, j, 1.0 if i >= own else 0.0))
    return Neighbourhood(usages, pairs, bystanders)


def _likest(donor: str, forms: list[str]) -> str:
    """The form that best keeps the donor's ending and capital, so that grammar is no clue."""
    form = max(forms, key=lambda form: sum(form[-size:] == donor[-size:] for size in (1, 2, 3)) or -len(form))
    return form[0].upper() + form[1:] if donor[0].isupper() else form[0].lower() + form[1:]


def _excerpt(
    target: Labelled, form: str, sentence: list[Labelled], window: int, random: np.random.Generator
) -> list[Labelled]:
    """The target as `form` in about `window` subwords of its sentence, then the labelled words there."""
    text, room = target.context, int(window * _WORDS_A_SUBWORD)
    pieces = re.compile(rf"\S{{1,{_UNSPACED}}}")
    before = [piece.start() for piece in pieces.finditer(text, 0, target.start)]
    after = [piece.end() for piece in pieces.finditer(text, target.end)]
    left = min(len(before), max(room - len(after), round(room * random.uniform(0.35, 0.65))))
    right = min(len(after), room - left)
    start, end = before[-left] if left else target.start, after[right - 1] if right else target.end
    excerpt = text[start : target.start] + form + text[target.end : end]
    growth = len(form) - (target.end - target.start)
    placed = [target._replace(context=excerpt, start=target.start - start, end=target.end - start + growth)]
    for other in sentence:
        if start <= other.start and other.end <= target.start:
            placed.append(other._replace(context=excerpt, start=other.start - start, end=other.end - start))
        elif target.end <= other.start and other.end <= end:
            shift = growth - start
            placed.append(other._replace(context=excerpt, start=other.start + shift, end=other.end + shift))
    return placed


def _bystander(labelled: Labelled, sense_set: SenseSet) -> Bystander:
    entry = stable_hash(labelled.entry) if labelled.entry else 0
    word = stable_hash(repr((sense_set.name, word_of(labelled))))  # senses hold within one set
    return Bystander(labelled.usage, word, stable_hash(labelled.sense), entry, sense_set.data.related)
