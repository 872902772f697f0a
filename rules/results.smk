# What a user reads.


rule rank:
    """Write the result tables."""
    input:
        answers=MAIN / "systems/main/answers.parquet",
        intervals=shards_of("intervals"),
        tests=rules.permute.output.tests,
        warnings=rules.diagnose.output.warnings,
        usages=MAIN / "usages.parquet",
        senses=shards_of("senses"),
    output:
        ranking=OUT / "ranking.tsv",
        binary=OUT / "binary.tsv",
        skipped=OUT / "skipped.tsv",
        usage_table=OUT / "usages.tsv",
        sense_table=OUT / "senses.tsv",
    log:
        LOGS / "rank/main.log",
    benchmark:
        TIMES / "rank/main.tsv"
    params:
        settings=settings("rank"),
    shell:
        STAGE
        + (
            " --answers {input.answers:q} --intervals {input.intervals:q} --tests {input.tests:q}"
            " --warnings {input.warnings:q} --usages {input.usages:q} --senses {input.senses:q}"
            " --ranking {output.ranking:q} --binary {output.binary:q} --skipped {output.skipped:q}"
            " --usage_table {output.usage_table:q} --sense_table {output.sense_table:q}"
        )


rule evaluate:
    """Score every measure against gold."""
    input:
        about=MAIN / "about.json",
        usages=MAIN / "usages.parquet",
        answers=MAIN / "systems/main/answers.parquet",
        chosen=MAIN / "systems/main/threshold.json",
        senses=shards_of("senses"),
    output:
        evaluation=OUT / "evaluation.json",
    log:
        LOGS / "evaluate/main.log",
    benchmark:
        TIMES / "evaluate/main.tsv"
    params:
        settings=settings("evaluate"),
    shell:
        STAGE
        + (
            " --about {input.about:q} --usages {input.usages:q} --answers {input.answers:q}"
            " --chosen {input.chosen:q} --senses {input.senses:q} --evaluation {output.evaluation:q}"
        )


rule compare:
    """Score several systems side by side, with paired differences."""
    input:
        about=MAIN / "about.json",
        usages=MAIN / "usages.parquet",
        answers=expand(rules.answer.output.answers, system=plan.systems),
        chosen=expand(rules.threshold.output.chosen, system=plan.systems),
        senses=[shard for system in plan.systems for shard in shards_of("senses", system)],
    output:
        comparison=OUT / "comparison.tsv",
    log:
        LOGS / "compare/main.log",
    benchmark:
        TIMES / "compare/main.tsv"
    params:
        settings=settings("compare"),
    shell:
        STAGE
        + (
            " --about {input.about:q} --usages {input.usages:q} --answers {input.answers:q}"
            " --chosen {input.chosen:q} --senses {input.senses:q} --comparison {output.comparison:q}"
        )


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
        after=rules.rank.output,
    output:
        record=OUT / "run.json",
    log:
        LOGS / "record/main.log",
    benchmark:
        TIMES / "record/main.tsv"
    params:
        settings=settings("record"),
    shell:
        STAGE
        + (
            " --about {input.about:q} --answers {input.answers:q} --chosen {input.chosen:q}"
            " --model {input.model:q} --vectors {input.vectors:q} --record {output.record:q}"
            " --scores {input.scores:q} --overlap {input.overlap:q}"
        )


rule report:
    """Write the static report."""
    input:
        record=rules.record.output.record,
        scores=shards_of("scores"),
        after=[*rules.rank.output, *(rules.evaluate.output if plan.config.gold else [])],
    output:
        folder=directory(OUT / "report"),
    log:
        LOGS / "report/main.log",
    benchmark:
        TIMES / "report/main.tsv"
    params:
        settings=settings("report"),
    shell:
        STAGE + (" --record {input.record:q} --scores {input.scores:q}" " --folder {output.folder:q}")
