# Names that every rule file uses.

from senseshift.calibration.finding import find_calibration
from senseshift.workflow.hooks import Run
from senseshift.workflow.jobs import SHELL, Jobs
from senseshift.workflow.plan import HISTORY_TABLES, SCREEN, TABLES

study = Run(workflow, config)
plan = study.plan
stage = Jobs(plan).params

OUT = plan.output
CACHE, LOGS, TIMES = OUT / "cache", OUT / "logs", OUT / "benchmarks"
MAIN = CACHE / "main"
CLEAN = MAIN / "tables"
CORPUS_SHARDS = range(plan.config.shards.corpus)
SENTENCE_SHARDS = range(plan.config.shards.sentences)
WORD_SHARDS = range(plan.config.shards.words)
SENTENCES = [
    CACHE / "corpus" / source / "sentences" / f"{shard}.parquet"
    for source in plan.sources
    for shard in CORPUS_SHARDS
]
REMEASURED = ("measures", "changes", "intervals", "tests", "trends", "carriers")
EDITS = [MAIN / "curated/edits.json"] if plan.config.senses.file else []


wildcard_constraints:
    shard=r"\d+",
    dataset="[^/]+",
    system="[^/]+",
    encoder="[^/]+",
    source="[^/]+",
    name="[^/]+",
    kind="[a-z]+",


def targets_of(dataset):
    """The folder with a data set's targets. Screening has those of the main one."""
    return MAIN if dataset == SCREEN else CACHE / dataset


def screening_of(dataset, name):
    """One of screening's files, for the data set that is sampled after it."""
    return [CACHE / SCREEN / name] if plan.config.screens and dataset == "main" else []


def vectors_of(system, dataset):
    """The encoded shards that a system reads: none, for judgments or a user's scorer."""
    if system not in plan.encoder_of:
        return []
    return [CACHE / dataset / "vectors" / plan.encoder_of[system] / str(shard) for shard in SENTENCE_SHARDS]


def embedding_of(system, dataset="main"):
    return (
        [CACHE / dataset / "systems" / system / "embedded.parquet"]
        if system in plan.embedding_systems
        else []
    )


def calibration_check(system):
    """For a system whose calibration was made on one revision of its model."""
    calibration = find_calibration(plan.scores[system])
    return [CACHE / "calibrations" / f"{system}.json"] if calibration and calibration.revision else []


def vectors_for_measures(wildcards, from_senses):
    needed = plan.measures_need_vectors(from_senses=from_senses)
    return vectors_of(wildcards.system, wildcards.dataset) if needed else []


def table(path):
    """A table that `snakemake --report` holds too."""
    return report(path, category="Tables")


def shards_of(kind, system="main", dataset="main"):
    return [CACHE / dataset / "systems" / system / kind / f"{shard}.parquet" for shard in WORD_SHARDS]


def found(kind, system="main"):
    """The files of one of the tables that corrections change, as they were before."""
    if kind == "comparisons":
        return [MAIN / "comparisons.parquet"]
    if kind in ("tests", "trends", "carriers"):
        return [MAIN / "systems" / system / f"{kind}.parquet"]
    return shards_of(kind, system)


def final(kind, system="main"):
    """The same with the user's corrections, which hold for the main system alone."""
    return [MAIN / "curated" / f"{kind}.parquet"] if EDITS and system == "main" else found(kind, system)


def model_record(name):
    return [CACHE / "models" / f"{name}.json"] if name else []


def model_of(system):
    """The record of the model that a system runs, if it runs one."""
    return model_record(plan.model_of.get(system))


def pair_reader(system):
    """The model of a system that runs it while scoring, and not in `encode`."""
    return model_of(system) if plan.scores[system].method.reads_pairs else []


def encoded_for(encoder):
    """One of the systems that share an encoder."""
    return next(system for system, name in plan.encoder_of.items() if name == encoder)


def trained_by(score):
    return [OUT / "models" / score.recipe] if score.recipe else []


def teacher_of(step):
    """Its folder, if this run trains it."""
    recipe = plan.teaching_recipes.get(step.teacher_folder)
    return [OUT / "models" / recipe] if recipe else []


def step_folder(name):
    return [CACHE / "training/steps" / name] if name else []


def gpus(runs_model=True):
    """On a cluster, `auto` cannot ask for a GPU: whether there are any is not known here."""
    return int(bool(runs_model) and plan.config.compute.names_gpu)


def encoding_threads(wildcards):
    """Two jobs on half of the cores each beat one on all. With GPUs, enough jobs start to fill them all."""
    if workflow.remote_exec:  # a job on a cluster's node has its cores to itself
        return 16
    shards = len(SENTENCE_SHARDS)
    jobs = shards if gpus() else min(2, shards)
    cores = workflow.resource_settings.cores or 16
    # On three cores, jobs of one thread would run three at a time, with three times the memory.
    return cores if (cores, jobs) == (3, 2) else max(1, min(16, cores // jobs))


def scoring_gpus(wildcards):
    dense = plan.pair_kind(wildcards.system, wildcards.dataset) != "zipped"
    return gpus(
        pair_reader(wildcards.system) or (dense and plan.scores[wildcards.system].method.compares_on_gpu)
    )
