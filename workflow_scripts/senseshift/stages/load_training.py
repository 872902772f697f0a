"""Stage `load_training`."""

import logging
from collections import defaultdict

from senseshift.datasets.senses import Labelled
from senseshift.files import write_json
from senseshift.stages.io import Output
from senseshift.training.examples import count_examples, lemma_of, make_examples, write_examples
from senseshift.training.sense_sets import SenseSet, make_sense_sets, word_of
from senseshift.training.settings import Data
from senseshift.training.sources import excluded_words, read_judged, read_senses, read_text

logger = logging.getLogger("senseshift")


def run(
    *, name: str, source: Data, encoding: str, examples: Output, labelled: Output, counts: Output
) -> None:
    """Check one set of training data, and store its labelled pairs and its sense-labelled usages."""
    if not source.has_labels:
        text = read_text(source, encoding)
        text.write(labelled)
        write_examples(examples, [])
        write_json(counts, {"training": text.counts})
        return
    excluded = excluded_words(source, encoding)
    if source.has_senses:
        usages = list(read_senses(source, encoding))
        words = {usage.word for usage in usages}
        _warn_of_capitals(name, usages)
        sense_set, held_out = make_sense_sets(usages, source, excluded)
        pairs = [*sense_set.pairs(held_out=False), *held_out.pairs(held_out=True)]
    else:
        sense_set = SenseSet([], source)
        judged = list(read_judged(source, encoding))
        words = {pair.word for pair in judged if pair}
        pairs, unusable = make_examples(judged, source, excluded)
        if unusable:
            logger.warning(f"{name}: {unusable:,} pairs have no target or no label, and are left out")
    if excluded and set(map(lemma_of, excluded)).isdisjoint(map(lemma_of, words)):
        logger.warning(f"{name} has no word that `exclude` lists, such as {min(excluded)!r}")
    sense_set.write(labelled)
    write_examples(examples, pairs)
    parts = {"training": [e for e in pairs if not e.held_out], "validation": [e for e in pairs if e.held_out]}
    figures = {part: count_examples(chosen) for part, chosen in parts.items() if chosen}
    write_json(counts, figures | {"training": sense_set.counts} if source.has_senses else figures)


def _warn_of_capitals(name: str, usages: list[Labelled]) -> None:
    """They may be two words, or a spreadsheet may have capitalised one."""
    spellings = defaultdict(set)
    for language, word, pos in set(map(word_of, usages)):
        spellings[language, lemma_of(word), pos].add(word)
    if twice := sorted(" and ".join(sorted(own)) for own in spellings.values() if len(own) > 1):
        logger.warning(f"{name}: words that differ only in capitals are kept apart, such as {twice[0]}")
