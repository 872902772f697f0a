"""Every default that depends on another key, each with the reason for it."""

from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, TypeVar

from pydantic import ValidationError

from senseshift.calibration.reading import Calibration
from senseshift.change.measures.table import DISCOVERY_MEASURE, PLAIN_MEASURE
from senseshift.change.pairs import PairKind
from senseshift.change.settings import BinaryMethod
from senseshift.config import MAIN, Config
from senseshift.encoding.settings import DEFAULT_WINDOW
from senseshift.errors import SenseshiftError
from senseshift.models.card import CARD_FILE, Card, read_card
from senseshift.models.finding import DEFAULT_MODEL
from senseshift.models.shipped import SHIPPED, shipped_folder, weights_folder
from senseshift.scorers.settings import Score, ScoreKeys
from senseshift.scorers.table import DEFAULT_SCORER, UNTRAINED_SCORER, method_of
from senseshift.senses.base import EVEN
from senseshift.senses.settings import Cluster
from senseshift.settings import describe_problem
from senseshift.workflow.adapter_choice import choose_adapter

_MIN_USAGES = 5
Value = TypeVar("Value")


@dataclass(frozen=True)
class Choice:
    key: str
    value: Any
    reason: str


@dataclass
class Choices:
    """Notes each choice as it is made, with `prefix` before its key."""

    made: list[Choice] = field(default_factory=list)
    prefix: str = ""

    def take(self, key: str, value: Value, reason: str) -> Value:
        self.made.append(Choice(self.prefix + key, value, reason))
        return value


@dataclass(frozen=True)
class System:
    score: Score
    pair_kind: PairKind
    cluster: Cluster
    binary: BinaryMethod


@dataclass(frozen=True)
class Resolved:
    systems: dict[str, System]
    measure: str
    min_usages: int
    choices: list[Choice]


def resolve(config: Config) -> Resolved:
    """Fill in what the config leaves open."""
    choices, systems = Choices(), {}
    named: dict[str, ScoreKeys] = {MAIN: config.score} | {system.name: system for system in config.compare}
    for name, keys in named.items():
        own = Choices(choices.made, "" if name == MAIN else f"compare.{name}: ")
        try:
            score = resolve_score(_with_recipe(keys, config, own), config.language, own)
        except SenseshiftError as error:
            raise SenseshiftError(f"`{score_key(name)}`: {error}") from error
        if not config.measures_change:
            own = Choices()  # the rest has no bearing on this run
        pair_kind = _pair_kind(config, score, own)
        cluster = resolve_cluster(config.cluster, score, own)
        systems[name] = System(score, pair_kind, cluster, _binary_method(config, score, own))
    rest = choices if config.measures_change else Choices()
    measure = _measure(config, systems[MAIN], rest)
    return Resolved(systems, measure, _min_usages(config, rest), choices.made)


def score_key(system: str) -> str:
    return "score" if system == MAIN else f"compare.{system}"


def score_settings(language: str | None = None, **keys: Any) -> Score:
    """The keys of `score` outside a config, with the same defaults."""
    try:
        given = ScoreKeys(**keys)
    except ValidationError as error:
        raise SenseshiftError(describe_problem(error)) from error
    if given.recipe:
        raise SenseshiftError("`recipe` belongs in a config; here, name the model's folder")
    return resolve_score(given, language, Choices())


def resolve_score(keys: ScoreKeys, language: str | None, choices: Choices) -> Score:
    values = keys.model_dump(exclude_unset=True, exclude={"name"})
    values["scorer"] = scorer = keys.scorer or choices.take("score.scorer", *_implied_scorer(keys))
    method = method_of(scorer)
    if "weights" in method.keys and not keys.recipe:
        values |= _adapter_keys(keys, language, choices)
    if "model" not in values and method.default_model not in (None, DEFAULT_MODEL):
        values["model"] = choices.take("score.model", method.default_model, f"it is {scorer}'s own")
    if "window" not in values and not method.is_trained:
        values["window"] = DEFAULT_WINDOW
        if method.has_model:
            choices.take("score.window", DEFAULT_WINDOW, f"{scorer} was not trained on any length")
    try:
        score = Score(**values)
    except ValidationError as error:
        implied = "" if keys.scorer else f" (`scorer` is {scorer}, since {_implied_scorer(keys)[1]})"
        raise SenseshiftError(describe_problem(error) + implied) from error
    if not score.window and (card := _card(score)):
        choices.take("score.window", card.window, "the model's card gives it")
    return score


def _adapter_keys(keys: ScoreKeys, language: str | None, choices: Choices) -> dict[str, str]:
    weights = keys.weights or choices.take("score.weights", *choose_adapter(keys, language))
    if keys.size and (weights not in SHIPPED or SHIPPED[weights].size != keys.size):
        raise SenseshiftError(f"the weights {weights} are not of `size: {keys.size}`: remove one of the two")
    folder = weights_folder(weights)
    if not keys.weights and folder != shipped_folder(weights):
        raise SenseshiftError(
            f"the folder {weights} has the name of the shipped adapter that this study would get: "
            f"rename it, or set `weights: {weights}` to use the model in it"
        )
    if "model" in keys.model_fields_set or not (folder / CARD_FILE).is_file():
        return {"weights": weights}
    card = read_card(folder)
    # A card without a revision names a folder on the machine that trained it.
    if card.model == DEFAULT_MODEL or not card.revision:
        return {"weights": weights}
    return {
        "weights": weights,
        "model": choices.take("score.model", card.model, "the weights were trained on it"),
    }


def resolve_cluster(cluster: Cluster, score: Score, choices: Choices) -> Cluster:
    card = _card(score)
    if not card:
        return cluster
    is_open = not ({"method", "effort", "edges"} & cluster.model_fields_set)
    if card.clusterer and is_open:
        method = choices.take("cluster.method", card.clusterer, "the model's card gives it")
        try:
            cluster = cluster.model_copy(update={"method": Cluster(method=method).method})
        except ValidationError as error:
            raise SenseshiftError(
                f"the `clusterer` on the model's card: {describe_problem(error)}"
            ) from error
    elif card.clusterer and "method" not in cluster.model_fields_set:
        choices.take("cluster.method", cluster.method, "`cluster.effort` or `cluster.edges` is set")
    if cluster.boundary or not card.boundary:
        return cluster
    if score.calibration:
        choices.take("cluster.boundary", EVEN, "`score.calibration` replaces the model's own P(same)")
        return cluster
    if card.clusterer and card.clusterer != cluster.method:
        choices.take("cluster.boundary", EVEN, f"the one on the model's card is for {card.clusterer}")
        return cluster
    boundary = choices.take("cluster.boundary", card.boundary, "the model's card gives it")
    return cluster.model_copy(update={"boundary": boundary})


def _card(score: Score) -> Card | None:
    """A recipe's model has none until it is trained."""
    return None if score.recipe else score.method.card(score)


def _implied_scorer(keys: ScoreKeys) -> tuple[str, str]:
    if keys.weights or keys.size:
        return DEFAULT_SCORER, f"`{'weights' if keys.weights else 'size'}` is an adapter's key"
    if keys.calibration:
        # A bad file is reported where the calibration is loaded.
        with suppress(SenseshiftError, OSError, ValueError):
            scorer = Calibration.load(Path(keys.calibration)).scorer
            method_of(scorer)
            return scorer, "`calibration` was made for it"
    if keys.model != DEFAULT_MODEL:
        return UNTRAINED_SCORER, f"`model` is {keys.model}, and no `weights` are named for it"
    if "norm" in keys.model_fields_set:
        return UNTRAINED_SCORER, "`norm` is set, and the adapter has none"
    return DEFAULT_SCORER, "no key asks for another"


def _with_recipe(keys: ScoreKeys, config: Config, choices: Choices) -> ScoreKeys:
    """A system that names a recipe takes its scorer and its model from it."""
    if not keys.recipe:
        return keys
    if keys.recipe not in config.training.recipes:
        raise SenseshiftError(f"there is no recipe {keys.recipe} under `training.recipes`")
    recipe, folder = config.training.recipes[keys.recipe], str(Path(config.output, "models", keys.recipe))
    trained = {
        "scorer": recipe.scorer,
        **method_of(recipe.scorer).recipe_keys(folder, recipe.model, recipe.revision),
    }
    for key, value in trained.items():
        if key in keys.model_fields_set and getattr(keys, key) != value:
            raise SenseshiftError(f"recipe {keys.recipe} sets the `{key}`: remove it here")
        if value:
            choices.take(f"score.{key}", value, f"recipe {keys.recipe} sets it")
    return keys.model_copy(update=trained)


def _pair_kind(config: Config, score: Score, choices: Choices) -> PairKind:
    if score.method.reads_pairs and not config.usages and "kind" not in config.pair.model_fields_set:
        reason = f"{score.scorer} reads each pair, and would take weeks over all pairs of a corpus's samples"
        return choices.take("pair.kind", "zipped", reason)
    return config.pair.kind


def _binary_method(config: Config, score: Score, choices: Choices) -> BinaryMethod:
    if config.rank.binary:
        return config.rank.binary
    if config.development:
        reason = "`development` chooses a threshold"
    elif config.threshold.value is not None:
        reason = "`threshold.value` is set"
    elif config.pair.kind != "all":
        reason = "senses need `pair.kind: all`"
    elif not score.method.answers_by_clusters:
        reason = f"it is the default for scorer {score.scorer}"
    else:
        return choices.take("rank.binary", "clusters", f"it is the default for scorer {score.scorer}")
    return choices.take("rank.binary", "threshold", f"{reason}; gain and loss then only copy change")


def _measure(config: Config, main: System, choices: Choices) -> str:
    if config.rank.by:
        return config.rank.by
    if main.pair_kind != "all":
        return choices.take("rank.by", PLAIN_MEASURE, "no pairs are scored within a period")
    if config.sources and not config.targets:
        reason = "targets are discovered, and APD would mostly find the words that have many senses"
        return choices.take("rank.by", DISCOVERY_MEASURE, reason)
    if config.screens:
        reason = "`sample.screen` gives samples of two sizes, and a small one has a higher `jsd`"
        return choices.take("rank.by", DISCOVERY_MEASURE, reason)
    return listed_measure(main.score, choices)


def listed_measure(score: Score, choices: Choices) -> str:
    if (card := _card(score)) and card.measure:
        return choices.take("rank.by", card.measure, "the model's card gives it for listed words")
    reason = f"it is the default for listed words with scorer {score.scorer}"
    return choices.take("rank.by", score.method.measure, reason)


def _min_usages(config: Config, choices: Choices) -> int:
    sample = config.sample
    if sample.min_usages is None and sample.usages_per_period < _MIN_USAGES:
        return choices.take("sample.min_usages", sample.usages_per_period, "no more are sampled")
    return sample.min_usages or _MIN_USAGES
