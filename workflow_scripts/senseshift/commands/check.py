"""`senseshift check`."""

import argparse
import os
import time
from collections import Counter
from functools import cache
from pathlib import Path

from senseshift.config import MAIN
from senseshift.corpus.lemmatise import Tokeniser, sentence_rows
from senseshift.corpus.survey import Survey, survey_source
from senseshift.datasets.dwug import oldest_first, read_uses
from senseshift.datasets.wic import read_pairs
from senseshift.errors import SenseshiftError
from senseshift.tables.word_lists import read_replacements
from senseshift.text.spelling import Speller
from senseshift.text.tidy import fold
from senseshift.workflow.config_file import load_config
from senseshift.workflow.plan import Plan
from senseshift.workflow.preflight import preflight

# Rough figures for xlm-roberta-base and cond-middle; docs/running.md says where they come from.
_SUBWORDS_A_CORE_SECOND = (1300, 400)  # with and without native bfloat16
_SUBWORDS_A_WORD, _WORDS_A_SAMPLED_SENTENCE = 1.4, 35
_BYTES_A_WORD, _BYTES_A_USAGE = 16, 7000


def main(parser: argparse.ArgumentParser, arguments: list[str]) -> int:
    parser.add_argument("--configfile", type=Path, nargs="+", default=[])
    plan = Plan(load_config(parser.parse_args(arguments).configfile))
    preflight(plan)
    config = plan.config
    for name, path in config.wic.items():
        print(f"{name}: {len(read_pairs(Path(path), config.encoding)):,} pairs")
    if config.usages:
        uses = list(read_uses(Path(config.usages), config.encoding))
        sizes = Counter(use["period"] for use in uses)
        for period in oldest_first(set(sizes), [period.name for period in config.periods]):
            print(
                f"{period}: {sizes[period]:,} usages of {len({u['word'] for u in uses if u['period'] == period}):,} words"
            )
        _print_cost(len(uses), sum(len(use["context"].split()) for use in uses), 0)
    elif plan.sources:
        _check_corpora(plan)
    return 0


def _check_corpora(plan: Plan) -> None:
    config = plan.config
    spellings = config.lemmatise.spellings
    speller = Speller(read_replacements(Path(spellings), config.encoding) if spellings else None)

    @cache
    def lemmatiser() -> Tokeniser:
        from senseshift.corpus.lemmatiser import Lemmatiser

        return Lemmatiser(config.lemmatise.model, config.language)

    words: dict[str, float] = {}
    total = seconds = timed = 0.0
    for key, source in plan.sources.items():
        periods = [period for period in config.periods if plan.source_of[period.name] == key]
        survey = survey_source(source, periods, config.filter)
        total += survey.words[""] * survey.scale
        print(f"{source.path}: {survey.files:,} files")
        for reason, text in {
            "undated": "have no date",
            "outside": "fall in no period",
            "filtered": "fail `filter`",
        }.items():
            if survey.left_out[reason]:
                print(f"  {_amount(survey.left_out[reason], survey)} documents {text} ({reason})")
        for name in (period.name for period in periods):
            if not survey.words[name] and survey.scale == 1 and not survey.cut_short:
                raise SenseshiftError(f"period {name} has no text; check its files, dates and `filter`")
            words[name] = survey.words[name] * survey.scale
            print(
                f"  {name}: {_amount(survey.documents[name], survey)} documents, {_amount(survey.words[name], survey)} words"
            )
            blocks = survey.blocks.get(name, [])
            if any(block["tokens"] is None for block in blocks):
                lemmatiser()
            started = time.monotonic()
            rows = list(sentence_rows(blocks, speller, lemmatiser))
            seconds, timed = (
                seconds + time.monotonic() - started,
                timed + sum(len(row["form"]) for row in rows),
            )
            pairs = Counter(
                p for row in rows for p in zip(row["form"], row["lemma"], strict=True) if p[0] != fold(p[1])
            )
            shown = [f"{form} > {lemma}" for (form, lemma), _ in pairs.most_common() if len(form) > 4][:8]
            if rows:
                print(
                    f"    text:   {rows[len(rows) // 2]['text'][:100]}\n    lemmas: {', '.join(shown) or 'equal the forms'}"
                )
    print(
        f"Lemmatising: about {total * seconds / max(1, timed) / 60 / (os.cpu_count() or 1):.1f} minutes on all cores."
    )
    listed = plan.lists[MAIN]
    targets = len(listed.read()) if listed else config.select_targets.max_targets or 4000
    print(
        f"Targets: {'' if listed else 'perhaps up to '}{targets:,}; `senseshift run targets` finds their forms."
    )
    usages = [min(size / 3, targets * config.sample.usages_per_period) for size in words.values()]
    encoded = sum(
        min(size, _WORDS_A_SAMPLED_SENTENCE * count)
        for size, count in zip(words.values(), usages, strict=True)
    )
    _print_cost(sum(usages), encoded, total)


def _amount(count: int, survey: Survey) -> str:
    return f"{'over ' if survey.cut_short else 'about ' if survey.scale > 1 else ''}{round(count * survey.scale):,}"


def _print_cost(usages: float, encoded_words: float, corpus_words: float) -> None:
    quick, slow = (
        encoded_words * _SUBWORDS_A_WORD / rate / (os.cpu_count() or 1) / 60
        for rate in _SUBWORDS_A_CORE_SECOND
    )
    print(f"Encoding on this CPU: up to {quick:,.0f} minutes with native bfloat16, {slow:,.0f} without.")
    print(
        f"Disk: up to {(corpus_words * _BYTES_A_WORD + usages * _BYTES_A_USAGE) / 1e9:.1f} GB, besides the model."
    )
