# From scores to measures of change, answers and their uncertainty.


rule apd:
    """APD, AMD and the excess of between-period over within-period distance."""
    input:
        usages=CACHE / "{dataset}/usages.parquet",
        comparisons=CACHE / "{dataset}/comparisons.parquet",
        scores=rules.score.output.scores,
    output:
        measures=CACHE / "{dataset}/systems/{system}/measures/{shard}.parquet",
    log:
        LOGS / "apd/{dataset}.{system}.{shard}.log",
    benchmark:
        TIMES / "apd/{dataset}.{system}.{shard}.tsv"
    params:
        settings=settings("apd"),
    shell:
        STAGE
        + (
            " --usages {input.usages:q} --comparisons {input.comparisons:q} --scores {input.scores:q}"
            " --measures {output.measures:q}"
        )


rule cluster:
    """Cluster usages into senses, and compare the periods' senses."""
    input:
        comparisons=CACHE / "{dataset}/comparisons.parquet",
        scores=rules.score.output.scores,
    output:
        senses=CACHE / "{dataset}/systems/{system}/senses/{shard}.parquet",
        changes=CACHE / "{dataset}/systems/{system}/changes/{shard}.parquet",
    log:
        LOGS / "cluster/{dataset}.{system}.{shard}.log",
    benchmark:
        TIMES / "cluster/{dataset}.{system}.{shard}.tsv"
    params:
        settings=settings("cluster"),
    shell:
        STAGE
        + (
            " --comparisons {input.comparisons:q} --scores {input.scores:q} --senses {output.senses:q}"
            " --changes {output.changes:q}"
        )


rule threshold:
    """Choose the yes/no threshold on development words, or take a fixed one."""
    input:
        about=CACHE / "development/about.json" if plan.config.development else [],
        comparisons=CACHE / "development/comparisons.parquet" if plan.config.development else [],
        measures=shards_of("measures", "{system}", "development") if plan.config.development else [],
        changes=shards_of("changes", "{system}", "development") if plan.config.development else [],
    output:
        chosen=MAIN / "systems/{system}/threshold.json",
    log:
        LOGS / "threshold/{system}.log",
    benchmark:
        TIMES / "threshold/{system}.tsv"
    params:
        settings=settings("threshold"),
    shell:
        STAGE
        + (
            " --about {input.about:q} --comparisons {input.comparisons:q}"
            " --measures {input.measures:q} --changes {input.changes:q} --chosen {output.chosen:q}"
        )


rule answer:
    """Gather a system's measures and answer yes or no."""
    input:
        comparisons=MAIN / "comparisons.parquet",
        measures=shards_of("measures", "{system}"),
        changes=shards_of("changes", "{system}"),
        chosen=rules.threshold.output.chosen,
    output:
        answers=MAIN / "systems/{system}/answers.parquet",
    log:
        LOGS / "answer/{system}.log",
    benchmark:
        TIMES / "answer/{system}.tsv"
    params:
        settings=settings("answer"),
    shell:
        STAGE
        + (
            " --comparisons {input.comparisons:q} --measures {input.measures:q}"
            " --changes {input.changes:q} --chosen {input.chosen:q} --answers {output.answers:q}"
        )


rule bootstrap:
    """An interval for each word's change, from resampled documents."""
    input:
        usages=MAIN / "usages.parquet",
        comparisons=MAIN / "comparisons.parquet",
        scores=MAIN / "systems/main/scores/{shard}.parquet",
        senses=MAIN / "systems/main/senses/{shard}.parquet" if plan.measure in FROM_SENSES else [],
    output:
        intervals=MAIN / "systems/main/intervals/{shard}.parquet",
    log:
        LOGS / "bootstrap/{shard}.log",
    benchmark:
        TIMES / "bootstrap/{shard}.tsv"
    params:
        settings=settings("bootstrap"),
    shell:
        STAGE
        + (
            " --usages {input.usages:q} --comparisons {input.comparisons:q} --scores {input.scores:q}"
            " --senses {input.senses:q} --intervals {output.intervals:q}"
        )


rule permute:
    """Permutation tests and q-values, over all words and period pairs."""
    input:
        usages=MAIN / "usages.parquet",
        comparisons=MAIN / "comparisons.parquet",
        scores=shards_of("scores"),
    output:
        tests=MAIN / "systems/main/tests.parquet",
    log:
        LOGS / "permute/main.log",
    benchmark:
        TIMES / "permute/main.tsv"
    params:
        settings=settings("permute"),
    shell:
        STAGE
        + (
            " --usages {input.usages:q} --comparisons {input.comparisons:q} --scores {input.scores:q}"
            " --tests {output.tests:q}"
        )


rule diagnose:
    """Warn of artefacts in each word's usages."""
    input:
        usages=MAIN / "usages.parquet",
        comparisons=MAIN / "comparisons.parquet",
        about=MAIN / "about.json",
        vocabulary=rules.count.output.vocabulary if plan.sources else [],
    output:
        warnings=MAIN / "warnings.parquet",
    log:
        LOGS / "diagnose/main.log",
    benchmark:
        TIMES / "diagnose/main.tsv"
    params:
        settings=settings("diagnose"),
    shell:
        STAGE
        + (
            " --usages {input.usages:q} --comparisons {input.comparisons:q} --about {input.about:q}"
            " --vocabulary {input.vocabulary:q} --warnings {output.warnings:q}"
        )
