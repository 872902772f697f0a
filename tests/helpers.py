"""Small corpora, a tiny encoder, and ways to run the workflow on them."""

import json
import random
import re
import subprocess
import sys
from pathlib import Path

import pandas as pd
import yaml

from senseshift.config import Config
from senseshift.stages import count, ingest, lemmatise, sample, select_targets
from senseshift.workflow.parameters import Parameters
from senseshift.workflow.plan import Plan
from senseshift.workflow.preflight import preflight

ROOT = Path(__file__).parents[1]
TOPICS = {
    "river": "water mud reed fish boat stream willow heron ferry flood",
    "money": "loan coin credit debt vault cheque clerk profit ledger saving",
    "home": "kitchen bread lamp chair window garden kettle carpet cellar pillow",
}


def sentences(word, topic, number, seed=0):
    """Distinct sentences that have `word` among a topic's words."""
    draw, made = random.Random(f"{word} {topic} {seed}"), {}
    while len(made) < number:
        near = draw.sample(TOPICS[topic].split(), 5)
        made[f"The {near[0]} and the {near[1]} met a {word} near the {near[2]}, {near[3]} or {near[4]}."] = (
            None
        )
    return list(made)


def write(path, text):
    path = Path(path)
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(text if isinstance(text, bytes) else text.encode())
    return path


def write_corpora(folder, periods=("old", "new"), documents=10):
    """ "bank" moves from the river to money; "table" and "null" stay at home."""
    for period in periods:
        topics = {"bank": "river" if period == "old" else "money", "table": "home", "null": "home"}
        lines = [
            line for word, topic in topics.items() for line in sentences(word, topic, 2 * documents, period)
        ]
        for number in range(documents):
            write(
                folder / period / f"{number}_{1900 + 50 * (period != 'old')}.txt",
                "\n".join(lines[number::documents]),
            )
    return [{"name": period, "path": period} for period in periods]


def write_dwug(folder, changed=("bank",), stable=("table",), size=8):
    """A data set in DWUG layout, with the judgments, clusters and gold that its topics imply."""
    gold = ["lemma\tgrouping\tchange_binary\tchange_binary_gain\tchange_binary_loss\tchange_graded\tCOMPARE"]
    for word in (*changed, *stable):
        uses, senses = ["lemma\tgrouping\tidentifier\tcontext\tindexes_target_token"], {}
        for grouping, topic in ((1, "river"), (2, "money" if word in changed else "river")):
            for number, text in enumerate(sentences(word, topic, size, grouping)):
                start = text.index(f" a {word} ") + 3
                senses[f"{word}-{grouping}-{number}"] = int(topic == "money")
                uses.append(
                    f"{word}\t{grouping}\t{word}-{grouping}-{number}\t{text}\t{start}:{start + len(word)}"
                )
        judgments = ["identifier1\tidentifier2\tannotator\tjudgment"] + [
            f"{a}\t{b}\trule\t{4 if senses[a] == senses[b] else 1}" for a in senses for b in senses if a < b
        ]
        write(folder / "data" / word / "uses.csv", "\n".join(uses) + "\n")
        write(folder / "data" / word / "judgments.csv", "\n".join(judgments) + "\n")
        rows = "".join(f"{name}\t{sense}\n" for name, sense in senses.items())
        write(folder / "clusters" / "opt" / f"{word}.csv", "identifier\tcluster\n" + rows)
        flag = int(word in changed)
        gold.append(f"{word}\t1_2\t{flag}\t{flag}\t{flag}\t{flag}.0\t{4 - 3 * flag}")
    write(folder / "stats" / "opt" / "stats_groupings.csv", "\n".join(gold) + "\n")
    return folder


def write_pairs(path, number=12):
    """WiC-ITA's form; a pair is labelled same if its topics are."""
    rows = []
    for place in range(number):
        one, other = sentences("bank", "river", 1, place) + sentences(
            "bank", ("money", "river")[place % 2], 1, -place - 1
        )
        row = {"id": f"bank.{place}", "lemma": "bank", "label": place % 2, "score": 1 + 3 * (place % 2)}
        for side, text in ((1, one), (2, other)):
            start = text.index("bank")
            row |= {f"sentence{side}": text, f"start{side}": start, f"end{side}": start + 4}
        rows.append(row)
    write(path, "".join(json.dumps(row) + "\n" for row in rows))
    return rows


# A scorer that knows the topics, for runs whose right answer must be known.
TOPIC_SCORER = f"""
import numpy as np
from senseshift import Scorer

TOPICS = {TOPICS!r}

class Topic(Scorer):
    scale = "probability"

    def __init__(self, same=0.9):
        self.same = same

    def similarity(self, usages, pairs):
        hits = [[sum(w in u.context for w in words.split()) for words in TOPICS.values()] for u in usages]
        topics = np.argmax(hits, axis=1)
        return np.where(topics[pairs[:, 0]] == topics[pairs[:, 1]], self.same, 0.1)
"""


def needs_int8(test):
    import pytest

    from senseshift.encoding.backends.int8_products import fastest_product

    return pytest.mark.skipif(not fastest_product(), reason="this CPU has no instructions for int8")(test)


def build_model(folder, layers=6, spread=0.2):
    import torch
    import transformers
    from tokenizers import Tokenizer, models, pre_tokenizers, processors

    words = sorted({*" ".join(TOPICS.values()).split(), "the", "and", "met", "near", "bank", "table"})
    pieces = ["▁", *map(chr, range(33, 127)), *(f"▁{word}" for word in words)]
    vocabulary = [(name, 0.0) for name in ("<s>", "<pad>", "</s>", "<unk>")] + [
        (piece, -1.0) for piece in pieces
    ]
    tokenizer = Tokenizer(models.Unigram(vocabulary, unk_id=3))
    tokenizer.pre_tokenizer = pre_tokenizers.Metaspace()
    tokenizer.post_processor = processors.TemplateProcessing(
        "<s> $A </s>", special_tokens=[("<s>", 0), ("</s>", 2)]
    )
    names = {"bos_token": "<s>", "pad_token": "<pad>", "eos_token": "</s>", "unk_token": "<unk>"}
    transformers.PreTrainedTokenizerFast(tokenizer_object=tokenizer, **names).save_pretrained(folder)
    torch.manual_seed(0)
    sizes = {
        "hidden_size": 32,
        "intermediate_size": 64,
        "num_attention_heads": 2,
        "max_position_embeddings": 130,
    }
    config = transformers.XLMRobertaConfig(
        vocab_size=len(vocabulary), num_hidden_layers=layers, initializer_range=spread, **sizes
    )
    transformers.XLMRobertaModel(config).save_pretrained(folder)


def write_calibration(model):
    curve = {"threshold": -4.0, "midpoint": -1.386, "slope": 4.0}
    content = {"format_version": 1, "scorer": "cond-middle", "model": str(model), **curve}
    write(model.parent / "calibration.json", json.dumps(content))


def tiny_score(model):
    return {
        "scorer": "cond-middle",
        "model": str(model),
        "calibration": str(model.parent / "calibration.json"),
        "precision": "float32",
    }


def configure(folder, **config):
    defaults = {"language": "en", "shards": {"corpus": 1, "sentences": 1, "words": 1}, "report": {"top": 2}}
    write(folder / "config.yaml", yaml.safe_dump(defaults | config))


def senseshift(folder, *arguments, check=True, **options):
    command = [sys.executable, "-P", "-m", "senseshift", *map(str, arguments)]
    done = subprocess.run(command, cwd=folder, capture_output=True, text=True, **options)
    assert not check or done.returncode == 0, done.stdout + done.stderr
    return done


def rules_in(done):
    return set(re.findall(r"^(?:local)?rule (\w+):", done.stdout + done.stderr, re.MULTILINE)) - {"all"}


def pending(folder, **options):
    """The rules that a run would execute."""
    return rules_in(senseshift(folder, "run", "--dry-run", **options))


class Sampled:
    """The stages up to `sample`, called in this process with the workflow's own settings."""

    def __init__(self, **config):
        from pydantic import validate_call

        plan = Plan(Config(**{"language": "en", "shards": {"corpus": 1}, **config}))
        preflight(plan)
        work = Path("work")
        work.mkdir(exist_ok=True)

        def call(module, wildcards, **files):
            values = json.loads(Parameters(plan).as_json(module.__name__.rpartition(".")[2], wildcards))
            del values["identity"]
            validate_call(module.run)(**values, **files)

        shards = []
        for source in plan.sources:
            blocks = [work / f"{source}.{shard}.blocks" for shard in range(plan.config.shards.corpus)]
            call(ingest, {"source": source}, blocks=blocks)
            for path in blocks:
                shards.append(path.with_suffix(".sentences"))
                call(lemmatise, {}, blocks=path, sentences=shards[-1])
        names = ("vocabulary", "sizes", "matches", "targets", "usages", "comparisons", "about")
        paths = {name: work / name for name in names}
        call(count, {}, sentences=shards, **{name: paths[name] for name in names[:2]})
        files = {name: paths[name] for name in (names[0], *names[2:4])}
        call(select_targets, {"dataset": "main"}, sentences=shards, verdicts=work / "verdicts", **files)
        inputs = {"sentences": shards} | {name: paths[name] for name in names[1:4]}
        self.draw = lambda dataset, **files: call(sample, {"dataset": dataset}, **inputs, **files)
        self.draw("main", **{name: paths[name] for name in names[4:]})
        self.shards = shards
        self.sentences = pd.concat(map(pd.read_parquet, shards))
        self.words = json.loads(paths["targets"].read_text())["words"]
        self.sizes = pd.read_parquet(paths["sizes"]).set_index("period")
        self.usages = pd.read_parquet(paths["usages"])
        self.comparisons = pd.read_parquet(paths["comparisons"]).set_index("word")


def sample_texts(old, new=None, targets=None, **config):
    """Sample from two texts in the working directory."""
    write("old.txt", old)
    write("new.txt", old if new is None else new)
    if targets:
        config["targets"] = str(write("words.txt", targets))
    periods = [{"name": "old", "path": "old.txt"}, {"name": "new", "path": "new.txt"}]
    return Sampled(**{"periods": periods, "sample": {"min_usages": 1}, **config})


def conllu(*sentences):
    """From sentences of form/lemma/tag. A form that ends in ^ has no space after it; ~ is a space in one."""
    lines = []
    for sentence in sentences:
        for number, token in enumerate(sentence.split(" "), 1):
            form, lemma, pos = token.replace("~", " ").split("/")
            space = "SpaceAfter=No" if form.endswith("^") else "_"
            lines.append("\t".join([str(number), form.rstrip("^"), lemma, pos, *"_____", space]))
        lines.append("")
    return "\n".join(lines) + "\n"


def sample_lemmatised(text, language, targets=None, **config):
    periods = [{"name": name, "path": str(write(f"{name}.conllu", text))} for name in ("old", "new")]
    if targets:
        config["targets"] = str(write("words.txt", targets))
    return Sampled(language=language, periods=periods, sample={"min_usages": 1}, **config)
