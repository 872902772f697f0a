# What a user reads. No rule reads it back: later stages take a clean copy from the cache.


rule rank:
    """Write the result tables."""
    input:
        answers=MAIN / "systems/main/answers.parquet",
        intervals=final("intervals"),
        tests=final("tests"),
        carriers=final("carriers"),
        edits=EDITS,
        warnings=rules.diagnose.output.warnings,
        usages=MAIN / "usages.parquet",
        senses=final("senses"),
    output:
        ranking=CLEAN / "ranking.tsv",
        binary=CLEAN / "binary.tsv",
        skipped=CLEAN / "skipped.tsv",
        usage_table=CLEAN / "usages.tsv",
        sense_table=CLEAN / "senses.tsv",
        published=[table(OUT / name) for name in TABLES],
    log:
        LOGS / "rank/main.log",
    benchmark:
        TIMES / "rank/main.tsv"
    params:
        **stage("rank"),
    shell:
        SHELL


rule rank_trends:
    """Write the ranking over all periods."""
    input:
        about=MAIN / "about.json",
        usages=MAIN / "usages.parquet",
        comparisons=final("comparisons"),
        senses=final("senses"),
        tests=final("trends"),
        carriers=final("carriers"),
        edits=EDITS,
    output:
        trends=CLEAN / "trends.tsv",
        published=table(OUT / "trends.tsv"),
    log:
        LOGS / "rank_trends/main.log",
    benchmark:
        TIMES / "rank_trends/main.tsv"
    params:
        **stage("rank_trends"),
    shell:
        SHELL


rule evaluate:
    """Score every measure against gold."""
    input:
        about=MAIN / "about.json",
        usages=MAIN / "usages.parquet",
        answers=MAIN / "systems/main/answers.parquet",
        chosen=MAIN / "systems/main/threshold.json",
        senses=final("senses"),
    output:
        evaluation=CLEAN / "evaluation.json",
        published=table(OUT / "evaluation.json"),
    log:
        LOGS / "evaluate/main.log",
    benchmark:
        TIMES / "evaluate/main.tsv"
    params:
        **stage("evaluate"),
    shell:
        SHELL


rule compare:
    """Score several systems side by side, with paired differences."""
    input:
        about=MAIN / "about.json",
        usages=MAIN / "usages.parquet",
        answers=expand(rules.answer.output.answers, system=plan.scores),
        chosen=expand(rules.threshold.output.chosen, system=plan.scores),
        senses=[shard for system in plan.scores for shard in shards_of("senses", system)],
    output:
        comparison=table(OUT / "comparison.tsv"),
    log:
        LOGS / "compare/main.log",
    benchmark:
        TIMES / "compare/main.tsv"
    params:
        **stage("compare"),
    shell:
        SHELL


rule record:
    """Record settings, versions, thresholds and times."""
    input:
        about=MAIN / "about.json",
        answers=MAIN / "systems/main/answers.parquet",
        chosen=MAIN / "systems/main/threshold.json",
        model=model_of("main"),
        scores=shards_of("scores"),
        overlap=rules.check_overlap.output if plan.config.gold or plan.config.development else [],
        vectors=vectors_of("main", "main"),
        edits=EDITS,
        gathered=rules.gather.output.about if plan.assigns_all else [],
        after=[rules.rank.output.ranking, rules.rank_trends.output.trends, rules.history.output.inventory],
    output:
        record=CLEAN / "run.json",
        published=table(OUT / "run.json"),
    log:
        LOGS / "record/main.log",
    benchmark:
        TIMES / "record/main.tsv"
    localrule: True
    params:
        **stage("record"),
    shell:
        SHELL


rule report:
    """Write the static report."""
    input:
        record=rules.record.output.record,
        usages=MAIN / "usages.parquet",
        comparisons=found("comparisons"),
        scores=shards_of("scores"),
        found_senses=found("senses"),
        vocabulary=rules.count.output.vocabulary if plan.sources else [],
        discovery=MAIN / "verdicts.parquet" if plan.sources and not plan.config.targets else [],
        targets=MAIN / "targets.json" if plan.sources else [],
        sentences=SENTENCES,
        after=[CLEAN / name for name in (*TABLES, *HISTORY_TABLES)]
        + ([CLEAN / "occurrences.tsv"] if plan.assigns_all else []),
        evaluation=rules.evaluate.output.evaluation if plan.config.gold else [],
    output:
        folder=report(directory(OUT / "report"), htmlindex="index.html", category="Report"),
    log:
        LOGS / "report/main.log",
    benchmark:
        TIMES / "report/main.tsv"
    params:
        **stage("report"),
    shell:
        SHELL
