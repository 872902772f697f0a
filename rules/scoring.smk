# From usages to a raw similarity for each pair.


rule pair:
    """Say which pairs of each word's usages are scored."""
    input:
        usages=CACHE / "{dataset}/usages.parquet",
        comparisons=CACHE / "{dataset}/comparisons.parquet",
    output:
        pairs=CACHE / "{dataset}/pairs.parquet",
    log:
        LOGS / "pair/{dataset}.log",
    benchmark:
        TIMES / "pair/{dataset}.tsv"
    params:
        settings=settings("pair"),
    shell:
        STAGE + " --usages {input.usages:q} --comparisons {input.comparisons:q} --pairs {output.pairs:q}"


rule fetch_model:
    """Download an encoder, early, so that a failure shows before the long stages."""
    output:
        model=CACHE / "models/{encoder}.json",
    log:
        LOGS / "fetch_model/{encoder}.log",
    benchmark:
        TIMES / "fetch_model/{encoder}.tsv"
    priority: 10
    params:
        settings=settings("fetch_model"),
    shell:
        STAGE + " --model {output.model:q}"


rule encode:
    """Encode a shard of sentences, each once for all its targets."""
    input:
        model=rules.fetch_model.output.model,
        usages=CACHE / "{dataset}/usages.parquet",
    output:
        vectors=directory(CACHE / "{dataset}/vectors/{encoder}/{shard}"),
    log:
        LOGS / "encode/{dataset}.{encoder}.{shard}.log",
    benchmark:
        TIMES / "encode/{dataset}.{encoder}.{shard}.tsv"
    threads: 16
    params:
        settings=settings("encode"),
    shell:
        STAGE
        + (
            " --settings {COMPUTE:q} --model {input.model:q} --usages {input.usages:q}"
            " --vectors {output.vectors:q}"
        )


rule score:
    """Score the pairs of a shard of words."""
    input:
        usages=CACHE / "{dataset}/usages.parquet",
        pairs=rules.pair.output.pairs,
        vectors=lambda wildcards: vectors_of(wildcards.system, wildcards.dataset),
    output:
        scores=CACHE / "{dataset}/systems/{system}/scores/{shard}.parquet",
    log:
        LOGS / "score/{dataset}.{system}.{shard}.log",
    benchmark:
        TIMES / "score/{dataset}.{system}.{shard}.tsv"
    params:
        settings=settings("score"),
    shell:
        STAGE
        + (
            " --usages {input.usages:q} --pairs {input.pairs:q} --vectors {input.vectors:q}"
            " --scores {output.scores:q}"
        )
