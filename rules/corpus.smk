# From corpus files, or usages sampled already, to one table of usages.


rule ingest:
    """Read a source's files into shards of tidy paragraphs."""
    output:
        blocks=[CACHE / "corpus/{source}/blocks" / f"{shard}.parquet" for shard in CORPUS_SHARDS],
    log:
        LOGS / "ingest/{source}.log",
    benchmark:
        TIMES / "ingest/{source}.tsv"
    params:
        **stage("ingest"),
    shell:
        SHELL


rule lemmatise:
    """Split a shard into sentences and lemmatise them."""
    input:
        blocks=CACHE / "corpus/{source}/blocks/{shard}.parquet",
    output:
        sentences=CACHE / "corpus/{source}/sentences/{shard}.parquet",
    log:
        LOGS / "lemmatise/{source}.{shard}.log",
    benchmark:
        TIMES / "lemmatise/{source}.{shard}.tsv"
    params:
        **stage("lemmatise"),
    shell:
        SHELL


rule count:
    """Count each period's words, after date ranges and filters."""
    input:
        sentences=expand(rules.lemmatise.output.sentences, source=plan.sources, shard=CORPUS_SHARDS),
    output:
        vocabulary=CACHE / "corpus/vocabulary.parquet",
        sizes=CACHE / "corpus/sizes.parquet",
    log:
        LOGS / "count/corpus.log",
    benchmark:
        TIMES / "count/corpus.tsv"
    params:
        **stage("count"),
    shell:
        SHELL


rule select_targets:
    """Match the listed targets, or discover the shared content words."""
    input:
        sentences=expand(rules.lemmatise.output.sentences, source=plan.sources, shard=CORPUS_SHARDS),
        vocabulary=rules.count.output.vocabulary,
    output:
        matches=CACHE / "{dataset}/matches.parquet",
        targets=CACHE / "{dataset}/targets.json",
        verdicts=CACHE / "{dataset}/verdicts.parquet",
    log:
        LOGS / "select_targets/{dataset}.log",
    benchmark:
        TIMES / "select_targets/{dataset}.tsv"
    params:
        **stage("select_targets"),
    shell:
        SHELL


rule describe:
    """Tabulate the periods' sizes and each target's forms."""
    input:
        vocabulary=rules.count.output.vocabulary,
        sizes=rules.count.output.sizes,
        matches=MAIN / "matches.parquet",
        targets=MAIN / "targets.json",
    output:
        corpus=table(OUT / "corpus.tsv"),
        forms=table(OUT / "forms.tsv"),
        missed=table(OUT / "missed_forms.tsv"),
    log:
        LOGS / "describe/main.log",
    benchmark:
        TIMES / "describe/main.tsv"
    localrule: True
    params:
        **stage("describe"),
    shell:
        SHELL


rule describe_discovery:
    """Tabulate why each word is a target or is none, and the words that arrive or vanish."""
    input:
        verdicts=MAIN / "verdicts.parquet",
        targets=MAIN / "targets.json",
    output:
        vocabulary=table(OUT / "vocabulary.tsv"),
        arrivals=table(OUT / "arrivals.tsv"),
    log:
        LOGS / "describe_discovery/main.log",
    benchmark:
        TIMES / "describe_discovery/main.tsv"
    localrule: True
    params:
        **stage("describe_discovery"),
    shell:
        SHELL


rule targets:
    """Stop after selecting the targets, to look at forms.tsv before anything is encoded."""
    input:
        rules.describe.output if plan.sources else MAIN / "usages.parquet",
        rules.describe_discovery.output if plan.sources and not plan.config.targets else [],


rule sample:
    """Draw each target's usages by shared priority."""
    input:
        sentences=expand(rules.lemmatise.output.sentences, source=plan.sources, shard=CORPUS_SHARDS),
        sizes=rules.count.output.sizes,
        matches=lambda wildcards: targets_of(wildcards.dataset) / "matches.parquet",
        targets=lambda wildcards: targets_of(wildcards.dataset) / "targets.json",
        screening=lambda wildcards: screening_of(wildcards.dataset, "screening.json"),
        small_usages=lambda wildcards: screening_of(wildcards.dataset, "usages.parquet"),
        small_about=lambda wildcards: screening_of(wildcards.dataset, "about.json"),
    output:
        usages=CACHE / "{dataset}/usages.parquet",
        comparisons=CACHE / "{dataset}/comparisons.parquet",
        about=CACHE / "{dataset}/about.json",
    log:
        LOGS / "sample/{dataset}.log",
    benchmark:
        TIMES / "sample/{dataset}.tsv"
    wildcard_constraints:
        dataset=plan.sampled,
    params:
        **stage("sample"),
    shell:
        SHELL


rule screen:
    """Choose the words that get the full sample, from a small one of every word."""
    input:
        usages=CACHE / SCREEN / "usages.parquet",
        comparisons=CACHE / SCREEN / "comparisons.parquet",
        scores=shards_of("scores", dataset=SCREEN),
        senses=shards_of("senses", dataset=SCREEN) if plan.measure.needs_senses else [],
        vectors=vectors_of("main", SCREEN) if plan.measure.needs_vectors else [],
    output:
        screening=CACHE / SCREEN / "screening.json",
    log:
        LOGS / "screen/main.log",
    benchmark:
        TIMES / "screen/main.tsv"
    params:
        **stage("screen"),
    shell:
        SHELL


rule describe_sample:
    """Tabulate the formulas that were kept out of the samples."""
    input:
        about=MAIN / "about.json",
    output:
        formulas=table(OUT / "formulas.tsv"),
    log:
        LOGS / "describe_sample/main.log",
    benchmark:
        TIMES / "describe_sample/main.tsv"
    localrule: True
    params:
        **stage("describe_sample"),
    shell:
        SHELL


rule load_usages:
    """Check and take usages in DWUG layout, in place of `sample`."""
    output:
        usages=CACHE / "{dataset}/usages.parquet",
        comparisons=CACHE / "{dataset}/comparisons.parquet",
        about=CACHE / "{dataset}/about.json",
    log:
        LOGS / "load_usages/{dataset}.log",
    benchmark:
        TIMES / "load_usages/{dataset}.tsv"
    wildcard_constraints:
        dataset=plan.given,
    params:
        **stage("load_usages"),
    shell:
        SHELL
