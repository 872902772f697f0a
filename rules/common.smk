# Names that every rule file uses.

import shlex
import sys

from senseshift.workflow.hooks import Run
from senseshift.workflow.parameters import Parameters

study = Run(workflow)
plan = study.plan
settings = Parameters(plan)

OUT = plan.output
CACHE, LOGS, TIMES = OUT / "cache", OUT / "logs", OUT / "benchmarks"
MAIN = CACHE / "main"
CORPUS_SHARDS = range(plan.config.shards.corpus)
SENTENCE_SHARDS = range(plan.config.shards.sentences)
WORD_SHARDS = range(plan.config.shards.words)

# Filled in when a job starts, so neither the interpreter's path nor the hardware re-runs anything.
# -P keeps a user's own random.py or csv.py in the working directory from shadowing a library.
PYTHON, COMPUTE = sys.executable, plan.compute
STAGE = "{PYTHON:q} -P -m senseshift.stages {rule} --settings {params.settings:q} --log {log:q}"


wildcard_constraints:
    shard=r"\d+",
    dataset="[^/]+",
    system="[^/]+",
    encoder="[^/]+",
    source="[^/]+",
    name="[^/]+",


def vectors_of(system, dataset):
    """The encoded shards that a system reads: none, for judgments or a user's scorer."""
    if system not in plan.encoder_of:
        return []
    return [CACHE / dataset / "vectors" / plan.encoder_of[system] / str(shard) for shard in SENTENCE_SHARDS]


def shards_of(kind, system="main", dataset="main"):
    return [CACHE / dataset / "systems" / system / kind / f"{shard}.parquet" for shard in WORD_SHARDS]
