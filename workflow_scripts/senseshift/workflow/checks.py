"""Whether a config's sections agree with each other. Each check has one rule, and reads no data."""

from collections.abc import Iterator
from itertools import combinations, pairwise

from senseshift.change.measures.table import open_measures
from senseshift.change.pairs import covers
from senseshift.config import MAIN, Config
from senseshift.corpus.groups import by_group, overlap_as_written
from senseshift.corpus.settings import Layout
from senseshift.errors import SenseshiftError
from senseshift.scorers.table import method_of
from senseshift.tables.columns import SENSES, USAGES
from senseshift.workflow.defaults import Resolved, System

_PAIR_ADVICE = {
    "all": "needs pairs within each period too: set `pair.kind` to all",
    "compare": "needs every COMPARE pair: set `pair.kind` to compare or all",
}


def check_sections(config: Config) -> None:
    """The checks that need no default filled in."""
    _has_an_input(config)
    _periods_are_two_and_distinct(config)
    _given_usages_stand_alone(config)
    _periods_have_text(config)
    _periods_follow_each_other(config)
    _groups_are_apart(config)
    _metadata_is_usable(config)
    _systems_can_be_compared(config)
    _exports_have_their_input(config)


def check_resolved(config: Config, resolved: Resolved) -> None:
    _judgments_have_a_data_set(config, resolved)
    _baselines_have_a_corpus(config, resolved)
    _threshold_has_one_source(config)
    _measures_have_their_input(config, resolved)
    _answers_have_their_pairs(config, resolved)
    _histories_have_their_input(config, resolved.systems[MAIN])


def _has_an_input(config: Config) -> None:
    if not (config.measures_change or config.wic or config.corpus or config.training.data):
        raise SenseshiftError("no input: set `periods` (each with a `path`, or with `corpus`), or `usages`")


def _periods_are_two_and_distinct(config: Config) -> None:
    names = [period.name for period in config.periods]
    if (names or config.corpus) and len(names) < 2:
        raise SenseshiftError("`periods`: list two or more, oldest first")
    if len(set(names)) < len(names):
        raise SenseshiftError("`periods`: two periods have the same name")


def _given_usages_stand_alone(config: Config) -> None:
    if config.usages and (config.sources or any(period.selects for period in config.periods)):
        raise SenseshiftError("`usages` are sampled already: remove `corpus`, and give `periods` names only")
    if config.usages and config.differs("filter"):
        raise SenseshiftError("`filter` applies to corpora, not to `usages`")
    if config.usages and config.select_targets.drop_names:
        raise SenseshiftError("`select_targets.drop_names` applies to corpora, not to `usages`")


def _periods_have_text(config: Config) -> None:
    if config.usages:
        return
    for period in config.periods:
        if period.path:
            continue
        if not (config.corpus and period.selects):
            raise SenseshiftError(
                f"`periods`: {period.name} needs a `path`, or `from` and `to` with a `corpus`, "
                "or a `where` with one"
            )
        if misplaced := period.model_fields_set & set(Layout.model_fields):
            raise SenseshiftError(
                f"`periods`: {period.name} has no path, so move `{min(misplaced)}` to `corpus`"
            )


def _periods_follow_each_other(config: Config) -> None:
    for group in by_group(config.periods):
        for earlier, later in pairwise(period for period in group if period.dated):
            if earlier.last_day >= later.first_day:
                raise SenseshiftError(
                    f"`periods`: {earlier.name} must end before {later.name} begins; ranges are inclusive"
                )


def _groups_are_apart(config: Config) -> None:
    sources = config.sources
    for one, other in combinations(config.periods, 2):
        is_grouped = one.where or other.where
        if is_grouped and sources[one.name] == sources[other.name] and overlap_as_written(one, other):
            shared = [
                f"{field} {min(values & other.group[field])}"
                for field, values in one.group.items()
                if field in other.group
            ]
            which = f"the documents with {' and '.join(shared)}" if shared else "some documents"
            raise SenseshiftError(
                f"`periods`: {one.name} and {other.name} would both hold {which}, which would be compared "
                "with themselves; give each its own values under `where`, or its own dates"
            )


def _metadata_is_usable(config: Config) -> None:
    for source in config.sources.values():
        if missing := set(config.filter.where) - set(source.metadata):
            raise SenseshiftError(f"`filter.where`: list {min(missing)} under `metadata` of {source.path}")
        if taken := set(source.metadata) & {*USAGES, *SENSES}:
            raise SenseshiftError(
                f"`metadata`: usages.tsv has a column {min(taken)} of its own; rename yours"
            )


def _systems_can_be_compared(config: Config) -> None:
    names = [MAIN, *(system.name for system in config.compare)]
    if len(set(names)) < len(names):
        raise SenseshiftError(f"`compare`: names must differ from each other and from {MAIN!r}")
    # A baseline that is learnt from the corpora has a table of its own to read.
    need_gold = [own for own in config.compare if not (own.scorer and method_of(own.scorer).reads_corpus)]
    if need_gold and config.measures_change and not config.gold:
        raise SenseshiftError("`compare` needs `gold` to score the systems against")


def _exports_have_their_input(config: Config) -> None:
    for export in config.export:
        if export == "wic-ita" and not {"test", "test_eng"} & set(config.wic):
            raise SenseshiftError("`export`: wic-ita needs pairs named test or test_eng under `wic`")
        if export != "wic-ita" and not config.measures_change:
            raise SenseshiftError(f"`export`: {export} needs `periods` or `usages`")
        if export == "pair-curve" and not config.gold:
            raise SenseshiftError("`export`: pair-curve needs `gold`")


def _judgments_have_a_data_set(config: Config, resolved: Resolved) -> None:
    for system in resolved.systems.values():
        if system.score.method.reads_judgments and (config.wic or not config.usages):
            raise SenseshiftError(
                f"scorer `{system.score.scorer}` needs `usages`, a data set with judgments, and no `wic`"
            )


def _baselines_have_a_corpus(config: Config, resolved: Resolved) -> None:
    for name, system in resolved.systems.items():
        scorer = system.score.scorer
        if not system.score.method.reads_corpus:
            continue
        if name == MAIN:
            raise SenseshiftError(
                f"{scorer} cannot tell a word's usages apart, so it gives no senses and no tests: "
                f"name it as `compare: [{{name: baseline, scorer: {scorer}}}]`"
            )
        if not config.sources or config.wic:
            raise SenseshiftError(f"scorer `{scorer}` learns from corpora: it needs `periods`, and no `wic`")


def _threshold_has_one_source(config: Config) -> None:
    name, is_set = config.threshold.measure, config.threshold.value is not None
    if config.development and is_set:
        raise SenseshiftError("`development` chooses the threshold: remove it or `threshold.value`")
    has_default = open_measures(config.own_measures)[name].default_threshold is not None
    if not (config.development or is_set or has_default):
        raise SenseshiftError(f"a threshold on {name} needs `threshold.value` or `development`")


def _measures_have_their_input(config: Config, resolved: Resolved) -> None:
    measures = open_measures(config.own_measures)
    for name, system in _measures_in_use(config, resolved):
        measure = measures[name]
        # Senses are found only where all pairs are scored.
        needed = "all" if measure.needs_senses else measure.needs_pairs
        if not covers(system.pair_kind, needed):
            raise SenseshiftError(f"{name} {_PAIR_ADVICE[needed]}")
        if measure.needs_vectors and not system.score.vector_method:
            raise SenseshiftError(f"{name} needs a vector for each usage, and {system.score.scorer} has none")


def _measures_in_use(config: Config, resolved: Resolved) -> Iterator[tuple[str, System]]:
    """The ranking is the main system's, and the threshold holds for every one."""
    yield resolved.measure, resolved.systems[MAIN]
    for system in resolved.systems.values():
        yield config.threshold.measure, system


def _answers_have_their_pairs(config: Config, resolved: Resolved) -> None:
    if config.rank.binary == "clusters" and any(s.pair_kind != "all" for s in resolved.systems.values()):
        raise SenseshiftError(f"clusters {_PAIR_ADVICE['all']}")
    if config.screens and resolved.systems[MAIN].pair_kind != "all":
        raise SenseshiftError(f"`sample.screen` {_PAIR_ADVICE['all']}, or remove `screen`")
    if "pair-curve" in config.export and not covers(resolved.systems[MAIN].pair_kind, "compare"):
        raise SenseshiftError(f"pair-curve {_PAIR_ADVICE['compare']}")


def _histories_have_their_input(config: Config, main: System) -> None:
    assigns_all = config.senses.assign == "all"
    if not (config.senses.file or assigns_all):
        return
    if not config.measures_change:
        raise SenseshiftError("`senses` needs `periods` or `usages`")
    if main.pair_kind != "all":
        raise SenseshiftError(f"`senses` {_PAIR_ADVICE['all']}")
    if assigns_all and (config.usages or not config.targets):
        raise SenseshiftError(
            "`senses.assign: all` reads every occurrence in a corpus of the words in `targets`: list some"
        )
    if assigns_all and not main.score.vector_method:
        raise SenseshiftError(
            f"`senses.assign: all` needs a vector for each usage, and {main.score.scorer} has none"
        )
