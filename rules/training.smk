# From judged pairs to a trained scorer.


rule load_training:
    """Check a set of training data and store its labelled pairs."""
    output:
        examples=CACHE / "training/data/{name}.parquet",
        labelled=CACHE / "training/data/senses/{name}.parquet",
        counts=CACHE / "training/data/{name}.json",
    log:
        LOGS / "load_training/{name}.log",
    benchmark:
        TIMES / "load_training/{name}.tsv"
    params:
        **stage("load_training"),
    shell:
        SHELL


rule count_training:
    """Tabulate the training data."""
    input:
        counts=expand(rules.load_training.output.counts, name=plan.config.training.data),
    output:
        table=OUT / "training_data.tsv",
    log:
        LOGS / "count_training/main.log",
    benchmark:
        TIMES / "count_training/main.tsv"
    priority: 5
    localrule: True
    params:
        **stage("count_training"),
    shell:
        SHELL


rule train:
    """One step of a recipe. It keeps a checkpoint, and goes on from it after a kill."""
    input:
        model=lambda wildcards: CACHE / f"models/{plan.model_of_step[wildcards.name]}.json",
        previous=lambda wildcards: step_folder(plan.steps[wildcards.name].previous),
        examples=lambda wildcards: expand(
            rules.load_training.output.examples, name=plan.steps[wildcards.name].data
        ),
        labelled=lambda wildcards: expand(
            rules.load_training.output.labelled, name=plan.steps[wildcards.name].data
        ),
        after=lambda wildcards: teacher_of(plan.steps[wildcards.name].step),
    output:
        trained=directory(CACHE / "training/steps/{name}"),
    log:
        LOGS / "train/{name}.log",
    benchmark:
        TIMES / "train/{name}.tsv"
    threads: 16
    resources:
        gpu=gpus(),
    params:
        **stage("train"),
    shell:
        SHELL


rule release_model:
    """A recipe's finished model, with its card."""
    input:
        trained=lambda wildcards: step_folder(plan.last_step[wildcards.name]),
    output:
        folder=directory(OUT / "models/{name}"),
    log:
        LOGS / "release_model/{name}.log",
    benchmark:
        TIMES / "release_model/{name}.tsv"
    localrule: True
    params:
        **stage("release_model"),
    shell:
        SHELL


rule check_overlap:
    """Warn of gold and development words that a model was trained on."""
    input:
        after=[trained_by(score) for score in plan.scores.values() if score.recipe],
    output:
        overlap=MAIN / "overlap.json",
    log:
        LOGS / "check_overlap/main.log",
    benchmark:
        TIMES / "check_overlap/main.tsv"
    priority: 5
    localrule: True
    params:
        **stage("check_overlap"),
    shell:
        SHELL


rule models:
    """Only train."""
    input:
        plan.training_results,
