# senseshift: from corpora of different periods to the words whose meaning changed.
#
# A rule only wires files to the stage of its name. Local rules take a moment or need the internet, so they
# stay off a cluster's queue.

from snakemake.utils import min_version

min_version("9.27")


report: "rules/about.rst"


include: "rules/common.smk"


rule all:
    """Every result that the config asks for."""
    input:
        plan.results,
        # Without the cache, a changed corpus would go unnoticed.
        [MAIN / "systems/main/answers.parquet"] if plan.config.measures_change else [],


include: "rules/corpus.smk"  # ingest, lemmatise, count, select_targets, describe*, sample, screen, load_usages
include: "rules/training.smk"  # load_training, count_training, train, release_model, check_overlap
include: "rules/scoring.smk"  # pair, fetch_model, check_calibration, encode, embed, score, describe_embedding
include: "rules/change.smk"  # apd, cluster, threshold, answer, bootstrap, permute, diagnose
include: "rules/history.smk"  # trend, substitute, explain, curate, remeasure, gather, assign, history
include: "rules/results.smk"  # rank, rank_trends, evaluate, compare, record, report
include: "rules/exports.smk"  # export_submission, export_dwug, pair_curve
include: "rules/wic.smk"  # load_wic, score_wic, export_wic


onstart:
    study.start()


onsuccess:
    study.succeed()


onerror:
    study.fail()
