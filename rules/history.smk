# From the senses that were found to each word's history, with the user's corrections.


rule trend:
    """Measure, date and test each word's change over all periods."""
    input:
        about=MAIN / "about.json",
        usages=MAIN / "usages.parquet",
        scores=shards_of("scores"),
        senses=shards_of("senses"),
    output:
        trends=MAIN / "systems/main/trends.parquet",
    log:
        LOGS / "trend/main.log",
    benchmark:
        TIMES / "trend/main.tsv"
    priority: 5  # one long job, which others can run beside
    params:
        **stage("trend"),
    shell:
        SHELL


rule substitute:
    """Find the words that could stand in each sense's typical lines. Corrections come after this."""
    input:
        vocabulary=rules.count.output.vocabulary if plan.sources else [],
        model=model_record(plan.naming_model),
        usages=MAIN / "usages.parquet",
        scores=shards_of("scores"),
        senses=shards_of("senses"),
        measures=shards_of("changes" if plan.measure.needs_senses else "measures"),
        trends=rules.trend.output.trends,
    output:
        lexicon=MAIN / "lexicon.parquet",
        substitutes=MAIN / "systems/main/substitutes.parquet",
    log:
        LOGS / "substitute/main.log",
    benchmark:
        TIMES / "substitute/main.tsv"
    threads: 16 if plan.naming_model else 1
    resources:
        gpu=gpus(plan.naming_model),
    params:
        **stage("substitute"),
    shell:
        SHELL


rule explain:
    """Look for a phrase, a name or a form that carries each word's change."""
    input:
        about=MAIN / "about.json",
        usages=MAIN / "usages.parquet",
        comparisons=MAIN / "comparisons.parquet",
        scores=shards_of("scores"),
        trends=rules.trend.output.trends,
        lexicon=rules.substitute.output.lexicon,
    output:
        carriers=MAIN / "systems/main/carriers.parquet",
    log:
        LOGS / "explain/main.log",
    benchmark:
        TIMES / "explain/main.tsv"
    params:
        **stage("explain"),
    shell:
        SHELL


rule curate:
    """Apply the user's corrections to the senses that were found."""
    input:
        sentences=SENTENCES,
        matches=MAIN / "matches.parquet" if plan.sources else [],
        model=model_of("main"),
        usages=MAIN / "usages.parquet",
        scores=shards_of("scores"),
        vectors=vectors_of("main", "main"),
        found_comparisons=found("comparisons"),
        found_senses=found("senses"),
    output:
        comparisons=MAIN / "curated/comparisons.parquet",
        senses=MAIN / "curated/senses.parquet",
        edits=MAIN / "curated/edits.json",
    log:
        LOGS / "curate/main.log",
    benchmark:
        TIMES / "curate/main.tsv"
    resources:
        gpu=gpus(model_of("main")),
    params:
        **stage("curate"),
    shell:
        SHELL


rule remeasure:
    """Work out the corrected words' measures, tests and trends anew."""
    input:
        **{f"found_{kind}": found(kind) for kind in REMEASURED},
        about=MAIN / "about.json",
        usages=MAIN / "usages.parquet",
        scores=shards_of("scores"),
        vectors=vectors_of("main", "main"),
        lexicon=rules.substitute.output.lexicon,
        comparisons=rules.curate.output.comparisons,
        senses=rules.curate.output.senses,
        edits=rules.curate.output.edits,
    output:
        **{kind: MAIN / "curated" / f"{kind}.parquet" for kind in REMEASURED},
    log:
        LOGS / "remeasure/main.log",
    benchmark:
        TIMES / "remeasure/main.tsv"
    params:
        **stage("remeasure"),
    shell:
        SHELL


rule gather:
    """Collect every occurrence of the sampled words."""
    input:
        sentences=SENTENCES,
        matches=MAIN / "matches.parquet",
        sample=MAIN / "usages.parquet",
    output:
        occurrences=CACHE / "occurrences/all.parquet",
        usages=CACHE / "occurrences/usages.parquet",
        about=CACHE / "occurrences/about.json",
    log:
        LOGS / "gather/main.log",
    benchmark:
        TIMES / "gather/main.tsv"
    params:
        **stage("gather"),
    shell:
        SHELL


rule assign:
    """Give every occurrence a sense."""
    input:
        usages=MAIN / "usages.parquet",
        vectors=vectors_of("main", "main"),
        senses=final("senses"),
        edits=EDITS,
        occurrences=rules.gather.output.occurrences,
        other_usages=rules.gather.output.usages,
        other_vectors=vectors_of("main", "occurrences"),
    output:
        assigned=MAIN / "assigned.parquet",
        table=CLEAN / "occurrences.tsv",
        published=table(OUT / "occurrences.tsv"),
    log:
        LOGS / "assign/main.log",
    benchmark:
        TIMES / "assign/main.tsv"
    params:
        **stage("assign"),
    shell:
        SHELL


rule history:
    """Write each word's senses and timeline."""
    input:
        about=MAIN / "about.json",
        usages=MAIN / "usages.parquet",
        comparisons=final("comparisons"),
        senses=final("senses"),
        lexicon=rules.substitute.output.lexicon,
        substitutes=rules.substitute.output.substitutes,
        edits=EDITS,
        assigned=rules.assign.output.assigned if plan.assigns_all else [],
    output:
        inventory=CLEAN / "inventory.tsv",
        timeline=CLEAN / "timeline.tsv",
        published=[table(OUT / "inventory.tsv"), table(OUT / "timeline.tsv")],
    log:
        LOGS / "history/main.log",
    benchmark:
        TIMES / "history/main.tsv"
    priority: 5  # one long job, which others can run beside
    params:
        **stage("history"),
    shell:
        SHELL
