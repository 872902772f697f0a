"""Real discovery: how many of each system's top words are changes of meaning, when read blind.

verdicts.tsv holds the readings. For top words that it lacks, their usages are written to unread.txt in the
work folder, in alphabetical order and without the system's name.
"""

from pathlib import Path
from typing import Any

import pandas as pd

from markdown import publish, table
from senseshift import Results
from studies import kept_ranking
from three_systems import LEAN, Systems

TOP, LINES, REACH = 30, 8, 45
VERDICTS = Path(__file__).with_name("verdicts.tsv")
SAMPLE = {"usages_per_period": 50}
TAGGER = "en_core_web_sm"


def studies(data: Path) -> dict[str, dict[str, Any]]:
    return {
        "ungdc": {
            "corpus": {"path": str(data / "ungdc" / "speeches.jsonl.xz"), "date": "year"},
            "periods": [{"name": "early", "to": 1970}, {"name": "late", "from": 1998}],
            "select_targets": {"max_targets": 2000},
        },
        "sotu": {
            "corpus": {"path": "example:sotu"},
            "periods": [{"name": "early", "to": 1899}, {"name": "late", "from": 1946}],
            "select_targets": {"max_targets": 1000},
        },
    }


def top_words(systems: Systems) -> dict[str, pd.Index]:
    today, senses = systems.today, systems.today[systems.today["kind"] == "sense"]
    rankings = {
        "kind `sense`, by `excess`": senses,
        "kind `sense`, by `jsd`": senses.sort_values("jsd", ascending=False),
        "kind `sense`, by `drift_p`": senses.sort_values("drift_p"),
        "every kind, by `excess`": today,
        "the first release": systems.release,
        "word2vec": systems.word2vec,
    }
    return {name: ranking.index[:TOP] for name, ranking in rankings.items()}


def concordance(word: str, runs: list[Results]) -> str:
    """From the first run that has the word."""
    usages = next(own for run in runs if len(own := run.usages[run.usages["word"] == word]))
    lines = [f"# {word}"]
    for period, own in usages.groupby("period"):
        for usage in own.sample(min(LINES, len(own)), random_state=0).itertuples():
            lines.append(f"{period[0]} {usage.context[max(0, usage.start - REACH) : usage.end + REACH]}")
    return "\n".join(lines)


def publish_if_read(
    name: str, corpus: str, tops: dict[str, pd.Index], runs: list[Results], folder: Path
) -> None:
    verdicts = pd.read_csv(VERDICTS, sep="\t", keep_default_na=False)
    read = verdicts[verdicts["corpus"] == corpus].set_index("word")["verdict"]
    if unread := sorted({word for top in tops.values() for word in top} - set(read.index)):
        text = "\n".join(concordance(word, runs) for word in unread)
        (folder / "unread.txt").write_text(text, encoding="utf-8")
        print(f"read {folder / 'unread.txt'}, add its words to {VERDICTS}, and run this again", flush=True)
        return
    rows = [[system, f"{(read[top] == 'meaning').sum()} of {len(top)}"] for system, top in tops.items()]
    publish("benchmarks.md", f"discovery {name}", table(["top words", "changes of meaning"], rows))


def with_a_tagger(data: Path, work: Path) -> None:
    folder, tops = work / "discovery-tagged", {}
    config = LEAN | studies(data)["ungdc"] | {"language": "en", "lemmatise": {"model": TAGGER}}
    for size in (50, 100):
        sample = {"usages_per_period": size, "screen": 20}
        ranking = kept_ranking(folder, f"ranking-{size}", **config, sample=sample, senses={"name_words": 0})
        words = ranking.set_index("word").query("kind == 'sense'").index
        tops[f"kind `sense`, with a tagger and {size} usages a period"] = words[:TOP]
    publish_if_read("tagged", "ungdc", tops, [Results(folder / "results")], folder)


def main(data: Path, work: Path) -> None:
    for corpus, config in studies(data).items():
        folder, config = work / f"discovery-{corpus}", config | {"language": "en", "sample": SAMPLE}
        systems = Systems.run(folder, work, config, sample=SAMPLE | {"screen": 20})
        runs = [systems.results, Results(folder / "release" / "results")]
        publish_if_read(corpus, corpus, top_words(systems), runs, folder)
    with_a_tagger(data, work)
