"""Invented result tables of any size, from which a report is written without a run."""

import json
import random
from dataclasses import dataclass, field
from pathlib import Path

import numpy as np
import pandas as pd

from senseshift import Results
from senseshift.change.shares import Shares
from senseshift.corpus.settings import Filter, Sample, SelectTargets
from senseshift.period_pairs import period_pairs
from senseshift.report.extras import Extras, Scores
from senseshift.report.pages import write_report
from senseshift.report.settings import Report
from senseshift.tables import columns
from senseshift.tables.tsv import guard_contexts, write_table

_RUN = Path(__file__).parent / "release" / "results" / "run.json"
_TOKENS, _COUNT = 2_000_000, 300
_FILLERS = [
    "".join(random.Random(number).choices("etaoinshrdlucmfwp", k=2 + number % 8)) for number in range(5000)
]


@dataclass(frozen=True)
class Word:
    """`senses` has each label's number of usages in each period. `trend` overrides cells of its tables."""

    word: str
    senses: dict[str, list[int]]
    movements: tuple[str, ...] = ()
    trend: dict = field(default_factory=dict)
    warnings: str = ""
    sentence: str = ""  # with {} for the word; invented if empty


def changed(word, periods, size=20, trend=None, **options):
    half = periods // 2
    old = [size - 2] * half + [size // 4] * (periods - half)
    senses = {"edge, shore": old, "loan, firm": [size - count for count in old]}
    tests = {"kind": "sense", "p_value": 0.0004, "q_value": 0.002, "drift_p": 0.01, "shape": "abrupt"}
    return Word(word, senses, ("fell", "rose"), tests | (trend or {}), **options)


def stable(word, periods, size=20, **options):
    return Word(word, {"desk, board": [size] * periods}, **options)


class Study:
    """With `has_senses` off, the tables are those of a run without a calibration."""

    def __init__(
        self, folder, words, periods, *, axis="time", has_senses=True, length=12, screening=None, **settings
    ):
        self.folder, self.words, self.periods = Path(folder), words, periods
        self.has_senses, self.length, self.random = has_senses, length, random.Random(0)
        self.rows = {name: [] for name in ("usages", "inventory", "timeline", "trends", "ranking")}
        self.clusters = {}
        for rank, word in enumerate(words, 1):
            self._add_usages(word)
            self._add_answers(word, rank)
        self.folder.mkdir(parents=True, exist_ok=True)
        self._write_tables()
        self._write_run({"axis": axis, "screening": screening}, settings)

    def _add_usages(self, word):
        own = []
        for place, period in enumerate(self.periods):
            for sense, counts in enumerate(word.senses.values()):
                for _ in range(counts[place]):
                    fillers = self.random.choices(_FILLERS, k=self.length)
                    fillers.insert(self.random.randrange(self.length), "{}")
                    before, after = (word.sentence or " ".join(fillers) + ".").split("{}")
                    number = len(own)
                    own.append(
                        {"word": word.word, "period": period, "identifier": f"u{number}", "sense": sense}
                        | {"document": f"text{number % 7}.txt", "date": str(1900 + 10 * place + number % 10)}
                        | {"form": word.word, "start": len(before), "end": len(before + word.word)}
                        | {"context": before + word.word + after, "party": ("red", "blue")[number % 2]}
                        | {"place": place}
                    )
        self.rows["usages"] += own
        self.clusters[word.word] = senses = np.array([row["sense"] for row in own])
        if self.has_senses:
            places, documents = np.array([row["place"] for row in own]), np.arange(len(own))
            shares = Shares.of(
                senses, places, documents, sense_count=len(word.senses), periods=len(self.periods)
            )
            self._add_senses(word, own, shares)

    def _add_senses(self, word, usages, shares):
        low, high = shares.interval()
        for sense, label in enumerate(word.senses):
            own = sorted((row for row in usages if row["sense"] == sense), key=lambda row: row["date"])
            key = {"word": word.word, "sense": sense, "basis": "sample"}
            ends = {
                f"{end}_{name}": own[at][name]
                for end, at in (("first", 0), ("last", -1))
                for name in ("date", "identifier")
            }
            movement = dict(enumerate(word.movements)).get(sense, "")
            self.rows["inventory"].append(
                key
                | ends
                | {"label": label, "substitutes": label, "collocates": "near, beside", "movement": movement}
                | {"usages": len(own), "share": len(own) / len(usages), "q_value": 0.01 if movement else 0.6}
            )
            for place, period in enumerate(self.periods):
                share, row = shares.shares[place, sense], key | {"period": period}
                if shares.totals[place, 0] >= 5:
                    row |= {"share": share, "ci_low": low[place, sense], "ci_high": high[place, sense]}
                    row |= {"per_million": share * 1e6 * self._count(word) / _TOKENS}
                self.rows["timeline"].append(row | {"usages": shares.usages[place, sense]})

    def _count(self, word):
        return _COUNT * len(word.word)

    def _add_answers(self, word, rank):
        middle, size = self.periods[len(self.periods) // 2], 1 / (1 + rank)
        row = {"word": word.word, "rank": rank, "change": size, "p_value": 0.3, "q_value": 0.5}
        row |= {f"change_{name}": middle for name in ("period", "earliest", "latest")}
        row |= {"shape": "stable", "kind": "none"} | word.trend
        self.rows["trends"].append(row)
        sizes = dict(zip(self.periods, np.sum(list(word.senses.values()), axis=0), strict=True))
        for pair in period_pairs(self.periods) if row["rank"] else ():
            cells = {"change_graded": size, "measure": "apd", "apd": size, "warnings": word.warnings}
            cells["excess"] = row["change"]
            for side, period in zip(("earlier", "later"), pair, strict=True):
                cells |= {side: period, f"count_{side}": self._count(word), f"usages_{side}": sizes[period]}
            self.rows["ranking"].append(row | cells)

    def _write_tables(self):
        tables = {name: pd.DataFrame(rows) for name, rows in self.rows.items()}
        usages, pairs = tables["usages"], period_pairs(self.periods)
        order = [pairs.index((row["earlier"], row["later"])) for row in self.rows["ranking"]]
        ranking = tables["ranking"].iloc[np.argsort(order, kind="stable")]
        skipped = pd.DataFrame([("zeppelin", *pair, "too_few_usages") for pair in pairs])
        for name, table, names in [
            ("usages", guard_contexts(usages), [*columns.USAGES, "party"]),
            ("senses", usages if self.has_senses else usages.drop(columns="sense"), columns.SENSES),
            ("ranking", ranking, [*columns.RANKING, *columns.RANKING_NOTES]),
            ("binary", ranking, columns.BINARY),
            ("skipped", skipped.set_axis([*columns.KEY, "reason"], axis=1), [*columns.KEY, "reason"]),
            ("inventory", tables["inventory"], columns.INVENTORY),
            ("timeline", tables["timeline"], columns.TIMELINE),
            ("trends", tables["trends"], columns.TRENDS),
        ]:
            write_table(self.folder / f"{name}.tsv", table.reindex(columns=names))

    def _write_run(self, about, settings):
        run = json.loads(_RUN.read_text())
        sizes = {"documents": 70, "sentences": 90_000, "tokens": _TOKENS, "near_duplicates": 0, "formulas": 0}
        run["periods"] = {name: sizes | {"resampled_by": "documents"} for name in self.periods}
        defaults = {"select_targets": SelectTargets(), "sample": Sample(), "filter": Filter()}
        run["settings"] |= {name: section.model_dump(mode="json") for name, section in defaults.items()}
        run["settings"] |= {"corpus": {"path": "speeches"}, "periods": [], "targets": None, "gold": None}
        run["settings"] |= {"senses": {"assign": "sample", "file": None}} | settings
        run["descriptions"] = {
            "scorer": "were scored at random",
            "measure": "the average pairwise distance between periods",
            "clusterer": "correlation clustering",
        }
        run["words"] = {"targets": len(self.words) + 1, "ranked": len(self.words)}
        (self.folder / "run.json").write_text(json.dumps(run | about | {"edited": {}, "notes": []}))

    def p_same(self, word):
        """Usages of one sense are alike, with some scatter."""
        senses = self.clusters[word]
        points = np.random.default_rng(0).normal(0, 0.25, (len(senses), 2))
        points += np.column_stack([np.cos(2.4 * senses), np.sin(2.4 * senses)]) * (1 + senses[:, None] / 4)
        p_same = np.exp(-np.linalg.norm(points[:, None] - points, axis=2))
        np.fill_diagonal(p_same, np.nan)
        return p_same

    def report(self, top=3, **extras):
        """Write the report, and give its first page."""
        matrices = ((word, self.p_same(word)) for word in self.clusters)
        defaults = {
            "min_usages": 5,
            "scores": (
                Scores(word, 1 - p_same, p_same if self.has_senses else None) for word, p_same in matrices
            ),
            "clusters": np.concatenate(list(self.clusters.values())),
            "counts": {word.word: dict.fromkeys(self.periods, self._count(word)) for word in self.words},
        }
        folder = self.folder / "report"
        write_report(
            folder, Results(self.folder), Report(top=top), Extras(**defaults | extras), evaluated=False
        )
        return folder / "index.html"
