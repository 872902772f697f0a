"""One answer for each word, in plain words, that agrees with its tests, its kind and its senses."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from senseshift.change.drift import SLIGHT
from senseshift.change.kinds import BEYOND_DRIFT
from senseshift.change.significance import FALSE_DISCOVERIES
from senseshift.report.histories import History
from senseshift.report.movements import Movements, movements_in_words, overall_movements, pair_movements
from senseshift.report.records import Row

# For each answer: its headline for periods in time, and for groups.
_HEADLINES = {
    "meaning": ("Meaning changed", "Meaning differs"),
    "usage": ("Used differently", "Used differently"),
    "phrase": ("A fixed phrase", "A fixed phrase"),
    "name": ("A name", "A name"),
    "grammar": ("Grammar", "Grammar"),
    "arrived": ("Arrived", "Arrived"),
    "vanished": ("Vanished", "Vanished"),
    "mixed": ("Borderline", "Borderline"),
    "drift": ("No more than other words", "No more than other words"),
    "stable": ("No clear change", "No clear difference"),
    "untested": ("Not tested", "Not tested"),
}
_SHAPES = {
    "abrupt": "The change was abrupt, and first shows in",
    "gradual": "The change was gradual, with its largest step in",
    "temporary": "The change did not last, and its largest step came in",
}


@dataclass(frozen=True)
class Verdict:
    code: str
    headline: str
    detail: str
    movements: Movements  # within the periods that are compared


@dataclass(frozen=True)
class Judge:
    periods: Sequence[str]
    is_time: bool

    @classmethod
    def of(cls, run: Row) -> "Judge":
        return cls(list(run["periods"]), run["axis"] == "time")

    @property
    def has_one_pair(self) -> bool:
        """Then ranking.tsv and trends.tsv answer the same question, and the report goes by the first."""
        return len(self.periods) == 2

    @property
    def headlines(self) -> dict[str, str]:
        return {code: self._headline(code) for code in _HEADLINES}

    def source(self, history: History) -> Row:
        """The row that has the word's rank, and the test that its answer starts from."""
        if not self.has_one_pair:
            return history.trend or {}
        return history.pairs[0] if history.pairs else {}

    def overall(self, history: History) -> Verdict:
        verdict, trend = self._of_meaning(history), history.trend
        if not trend or trend["shape"] not in ("arrived", "vanished"):
            return verdict
        detail = _coming_and_going(trend)
        if verdict.code == "meaning":
            detail += f" Its meaning changed too: {movements_in_words(history, verdict.movements)}."
        elif verdict.code == "usage":
            detail += " Where it occurs, its usages differ beyond chance too."
        return self._verdict(trend["shape"], detail, verdict.movements)

    def between(self, history: History, pair: Row) -> Verdict:
        if self.has_one_pair:
            return self.overall(history)
        movements = pair_movements(history, pair, self.periods, is_time=self.is_time)
        return self._judge(pair, history, movements, "", _pair_shares(pair))

    def _of_meaning(self, history: History) -> Verdict:
        row, movements = self.source(history), overall_movements(history)
        if row.get("q_value") is None:
            return self._untested(movements)
        if self.has_one_pair:
            trend = history.trend or {}
            if trend.get("q_value") is not None and _stands_out(trend) != _stands_out(row):
                return self._borderline(history, movements)
            return self._judge(row, history, movements, "", _pair_shares(row))
        verdict = self._judge(row, history, movements, self._when(row), self._trend_shares(row))
        lone = next(filter(_stands_out, history.pairs), None)
        if lone and verdict.code in ("stable", "drift"):
            remark = f"Taken alone, {lone['earlier']} and {lone['later']} do differ."
            return replace(verdict, detail=f"{verdict.detail} {remark}")
        return verdict

    def _judge(self, row: Row, history: History, movements: Movements, when: str, shares: str) -> Verdict:
        if row["q_value"] is None:
            return self._untested(movements)
        senses = movements_in_words(history, movements)
        if row["kind"] in ("phrase", "name", "grammar"):
            rest = when if _stands_out(row) else "As a whole, the word does not stand out."
            return self._verdict(row["kind"], f"“{row['evidence']}” accounts for {shares}. {rest}", movements)
        if row["kind"] == "sense" and senses:
            return self._verdict("meaning", f"{_sentence(senses)} {when}", movements)
        if row["kind"] == "sense" or (_stands_out(row) and not _is_slight(row)):
            but = ", but no one sense accounts for that" if history.senses else ""
            return self._verdict("usage", f"Its usages differ beyond chance{but}. {when}", movements)
        alone = f" Tested alone, {senses}." if senses else ""
        if _stands_out(row):
            detail = "Its usages differ, but too slightly to show more than a change of style or topic."
            return self._verdict("stable", detail + alone, movements)
        if row["q_value"] < FALSE_DISCOVERIES:
            detail = "Its usages differ, but so do those of comparable words in this corpus."
            return self._verdict("drift", detail + alone, movements)
        return self._verdict(
            "stable", f"Chance could explain the differences in its usages.{alone}", movements
        )

    def _borderline(self, history: History, movements: Movements) -> Verdict:
        detail = "The word stands out in one of its two tests, but not in the other."
        if senses := movements_in_words(history, movements):
            detail += f" {_sentence(senses)}"
        return self._verdict("mixed", detail, movements)

    def _untested(self, movements: Movements) -> Verdict:
        unit = "periods" if self.is_time else "groups"
        detail = (
            f"A test needs two {unit} with enough usages, scored against others from different documents."
        )
        return self._verdict("untested", detail, movements)

    def _verdict(self, code: str, detail: str, movements: Movements) -> Verdict:
        return Verdict(code, self._headline(code), detail.strip(), movements)

    def _headline(self, code: str) -> str:
        in_time, for_groups = _HEADLINES[code]
        return in_time if self.is_time else for_groups

    def _when(self, trend: Row) -> str:
        period, earliest, latest = (trend[f"change_{name}"] for name in ("period", "earliest", "latest"))
        if trend["shape"] == "differs":
            return f"{period} is least like the others."
        if trend["shape"] == "changed":
            return f"The change shows in {period}."
        if trend["shape"] not in _SHAPES:
            return ""
        ends = [
            f"as {end} as {name}" for end, name in (("early", earliest), ("late", latest)) if name != period
        ]
        doubt = f" (possibly {' or '.join(ends)})" if ends and earliest and latest else ""
        return f"{_SHAPES[trend['shape']]} {period}{doubt}."

    def _trend_shares(self, trend: Row) -> str:
        if not trend["evidence"]:
            return ""
        rest, stretch = (f"{trend[f'evidence_{side}']:.0%}" for side in ("earlier", "later"))
        if not self.is_time:
            return f"{stretch} of its usages in {trend['change_period']}, against {rest} elsewhere"
        if trend["shape"] in ("temporary", "stable"):
            return f"{stretch} of its usages in one stretch of periods, against {rest} in the rest"
        return f"{rest} of its usages before the shift and {stretch} after it"


def _stands_out(row: Row) -> bool:
    """Beyond chance, and beyond comparable words where there are enough of those to tell."""
    if row["q_value"] is None or row["q_value"] >= FALSE_DISCOVERIES:
        return False
    return row["drift_p"] is None or row["drift_p"] < BEYOND_DRIFT


def _is_slight(row: Row) -> bool:
    """A row of ranking.tsv or of trends.tsv."""
    return bool(row["excess" if "excess" in row else "change"] < SLIGHT)


def _sentence(clause: str) -> str:
    return f"{clause[0].upper()}{clause[1:]}."


def _pair_shares(pair: Row) -> str:
    if not pair["evidence"]:
        return ""
    return (
        f"{pair['evidence_earlier']:.0%} of its usages in {pair['earlier']} "
        f"and {pair['evidence_later']:.0%} in {pair['later']}"
    )


def _coming_and_going(trend: Row) -> str:
    spans = [f"before {trend['arrived']}"] if trend["arrived"] else []
    spans += [f"from {trend['vanished']} on"] if trend["vanished"] else []
    return f"The corpus has it rarely or never {', and '.join(spans)}."
