# From scores to measures of change, answers and their uncertainty.


rule apd:
    """APD and the other measures that need no senses."""
    input:
        usages=CACHE / "{dataset}/usages.parquet",
        comparisons=CACHE / "{dataset}/comparisons.parquet",
        scores=rules.score.output.scores,
        vectors=lambda wildcards: vectors_for_measures(wildcards, from_senses=False),
        after=lambda wildcards: calibration_check(wildcards.system),
    output:
        measures=CACHE / "{dataset}/systems/{system}/measures/{shard}.parquet",
    log:
        LOGS / "apd/{dataset}.{system}.{shard}.log",
    benchmark:
        TIMES / "apd/{dataset}.{system}.{shard}.tsv"
    params:
        **stage("apd"),
    shell:
        SHELL


rule cluster:
    """Cluster usages into senses, and compare the periods' senses."""
    input:
        usages=CACHE / "{dataset}/usages.parquet",
        comparisons=CACHE / "{dataset}/comparisons.parquet",
        scores=rules.score.output.scores,
        vectors=lambda wildcards: vectors_for_measures(wildcards, from_senses=True),
    output:
        senses=CACHE / "{dataset}/systems/{system}/senses/{shard}.parquet",
        changes=CACHE / "{dataset}/systems/{system}/changes/{shard}.parquet",
    log:
        LOGS / "cluster/{dataset}.{system}.{shard}.log",
    benchmark:
        TIMES / "cluster/{dataset}.{system}.{shard}.tsv"
    priority: 5  # `trend` waits for it
    params:
        **stage("cluster"),
    shell:
        SHELL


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
    localrule: True
    params:
        **stage("threshold"),
    shell:
        SHELL


rule answer:
    """Gather a system's measures and answer yes or no."""
    input:
        comparisons=lambda wildcards: final("comparisons", wildcards.system),
        measures=lambda wildcards: final("measures", wildcards.system),
        changes=lambda wildcards: final("changes", wildcards.system),
        chosen=rules.threshold.output.chosen,
    output:
        answers=MAIN / "systems/{system}/answers.parquet",
    log:
        LOGS / "answer/{system}.log",
    benchmark:
        TIMES / "answer/{system}.tsv"
    localrule: True
    params:
        **stage("answer"),
    shell:
        SHELL


rule bootstrap:
    """An interval for each word's change, from resampled documents."""
    input:
        usages=MAIN / "usages.parquet",
        comparisons=MAIN / "comparisons.parquet",
        scores=MAIN / "systems/main/scores/{shard}.parquet",
        senses=MAIN / "systems/main/senses/{shard}.parquet" if plan.measure.needs_senses else [],
        vectors=vectors_of("main", "main") if plan.measure.needs_vectors else [],
    output:
        intervals=MAIN / "systems/main/intervals/{shard}.parquet",
    log:
        LOGS / "bootstrap/{shard}.log",
    benchmark:
        TIMES / "bootstrap/{shard}.tsv"
    params:
        **stage("bootstrap"),
    shell:
        SHELL


rule permute:
    """Permutation tests and q-values, over all words and period pairs."""
    input:
        about=MAIN / "about.json",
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
        **stage("permute"),
    shell:
        SHELL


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
        **stage("diagnose"),
    shell:
        SHELL
