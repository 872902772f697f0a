"""Warnings: signs that a high score may come from something other than meaning."""

from collections import Counter, defaultdict
from collections.abc import Collection, Mapping, Sequence

import numpy as np
import pandas as pd
import regex

from senseshift.change.limits import reaches
from senseshift.text.quality import quality
from senseshift.text.tidy import fold

WARNINGS = {
    "few_usages": "Fewer than 15 usages in a period: the score is noisy.",
    "few_documents": "In a period, fewer than five documents, or one with over half of the usages.",
    "frequency_shift": "Relative frequency changed fivefold or more: the topic or genre may differ.",
    "capitalisation_shift": "The share of capitalised usages moved by 30 points or more: a name or heading?",
    "form_shift": "Half or more of the usages moved to other forms: grammar, spelling or the lemmatiser?",
    "quality_shift": "The share of malformed or unknown words moved by 2 points or more: scanning errors?",
    "cannot_be_significant": "Too few documents for any outcome of the test to reach q < 0.05.",
}
_WORD = regex.compile(r"\p{L}[\p{L}\p{M}]*")
_MID_SENTENCE = regex.compile(r"(?r)[\w,] $")


def oddness(text: str, attested: Collection[str] | None) -> float:
    """The share of a sentence's words that are malformed or, in lower case, next to unknown in the corpus."""
    words = _WORD.findall(text)
    unknown = 0 if attested is None else sum(word.islower() and word not in attested for word in words)
    return max(1 - quality(text), unknown / max(1, len(words)))


def attested_words(vocabulary: pd.DataFrame) -> set[str]:
    """Runs of letters that the corpus has more than twice, but for those that look like a common misreading.

    A scanner repeats its errors, so "tbe" can be frequent. It gives itself away by missing from a
    period, and by being one letter off a word ten times as frequent.
    """
    counts: Counter[str] = Counter()
    periods: dict[str, set[str]] = defaultdict(set)
    for (form, period), count in vocabulary.groupby(["form", "period"])["count"].sum().items():
        for word in _WORD.findall(form):
            counts[word] += count
            periods[word].add(period)
    frequent = {word: count for word, count in counts.items() if count > 2}
    nearby: Counter[str] = Counter()
    for word, count in frequent.items():
        for variant in _shortened(word) if count >= 30 else ():
            nearby[variant] = max(nearby[variant], count)
    every = vocabulary["period"].nunique()
    return {
        word
        for word, count in frequent.items()
        if len(periods[word]) == every or all(nearby[variant] < 10 * count for variant in _shortened(word))
    }


def _shortened(word: str) -> list[str]:
    """The word, and the word without each letter. Two words one edit apart share one of these."""
    return [word[:place] + word[place + 1 :] for place in range(min(len(word), 40) + 1)]


def with_signs(usages: pd.DataFrame, attested: Collection[str] | None) -> pd.DataFrame:
    """Add what `word_warnings` reads: each usage's folded `form`, `capital` and `oddness`."""
    spans = list(zip(usages["text"], usages["text_start"], usages["text_end"], strict=True))
    return usages.assign(
        form=[fold(text[start:end]) for text, start, end in spans],
        capital=[
            text[start].isupper() and bool(_MID_SENTENCE.match(text, 0, start)) for text, start, _ in spans
        ],
        oddness=usages["text"].map({text: oddness(text, attested) for text in usages["text"].unique()}),
    )


def word_warnings(
    earlier: pd.DataFrame, later: pd.DataFrame, rates: Sequence[float] | None, kinds: Mapping[str, str]
) -> list[str]:
    """The codes that apply to one word's usages in two periods. `kinds` says what each is resampled by."""
    sources = [
        Counter(side["document"].tolist())
        for side in (earlier, later)
        if kinds[side["period"].iloc[0]] == "documents"
    ]
    odd = abs(earlier["oddness"].mean() - later["oddness"].mean())
    signs = {
        "few_usages": min(len(earlier), len(later)) < 15,
        "few_documents": any(
            len(counts) < 5 or 2 * max(counts.values()) > counts.total() for counts in sources
        ),
        "frequency_shift": rates is not None and reaches(max(rates), 5 * min(rates)),
        "capitalisation_shift": reaches(abs(earlier["capital"].mean() - later["capital"].mean()), 0.3),
        "form_shift": reaches(_share_moved(earlier["form"], later["form"]), 0.5),
        "quality_shift": reaches(odd, 0.02)
        and odd >= 2 * np.hypot(earlier["oddness"].sem(), later["oddness"].sem()),
    }
    return [code for code, applies in signs.items() if applies]


def _share_moved(earlier: pd.Series, later: pd.Series) -> float:
    """The share of usages that would have to change their value to make the two sides alike."""
    one, other = Counter(earlier.tolist()), Counter(later.tolist())
    return sum(abs(one[value] / len(earlier) - other[value] / len(later)) for value in one | other) / 2


def frequency_percentiles(change: pd.Series, frequency: pd.Series, *, neighbours: int = 100) -> pd.Series:
    """The percentile of each word's change among the words next to it in order of frequency."""
    ordered = change.loc[frequency.dropna().sort_values(kind="stable").index]
    values = ordered.to_numpy()
    result = []
    for place, value in enumerate(values):
        start = max(0, min(place - neighbours // 2, len(values) - neighbours - 1))
        peers = values[start : start + neighbours + 1]
        result.append(100 * np.mean((peers < value) + (peers == value) / 2))
    return pd.Series(result, ordered.index, dtype=float).round(1)


def cannot_be_significant(least_p: pd.Series) -> pd.Series:
    """The words that Benjamini-Hochberg would not pass even if every test gave its least p-value."""
    steps = np.sort(least_p.dropna())
    passing = steps[steps < 0.05 * np.arange(1, len(steps) + 1) / max(1, len(steps))]
    return (least_p > passing.max(initial=0)) | (least_p.isna() & least_p.notna().any())
