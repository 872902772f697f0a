"""How clean a sentence looks, and whether two sentences are copies of one another."""

import regex
from rapidfuzz.distance import Levenshtein

NEAR_DUPLICATE = 0.85  # least share of characters in common
_SHORTEST = 40  # shorter sentences are alike by chance

_MALFORMED = regex.compile(
    r"[\p{Ll}\p{Lu}]\d+\p{Ll}|\p{Ll}{2}\d|(?<!\w)[015]\p{Ll}{3}|\p{Ll}\p{Lu}(?!\p{Ll}{2})"
    r"|\p{Ll}[!;:,?(){}\[\]]\p{Ll}|[\ufffd^~|\\■•¬{}<>]"
)


def quality(sentence: str) -> float:
    """The share of words without the marks of bad scanning: digits, capitals or symbols inside."""
    if not _MALFORMED.search(sentence):
        return 1.0
    words = sentence.split()
    return sum(not _MALFORMED.search(word) for word in words) / len(words)


def is_misread_copy(one: str, other: str) -> bool:
    """Whether two sentences differ only in scattered characters, not in a word or a number."""
    if (
        min(len(one), len(other)) < _SHORTEST
        or Levenshtein.normalized_similarity(one, other) < NEAR_DUPLICATE
    ):
        return False
    words, others = one.split(), other.split()
    stretches: list[list[int]] = []
    for edit in Levenshtein.opcodes(words, others):
        if edit.tag == "equal":
            continue
        if stretches and stretches[-1][1::2] == [edit.src_start, edit.dest_start]:
            stretches[-1][1::2] = edit.src_end, edit.dest_end
        else:
            stretches.append([edit.src_start, edit.src_end, edit.dest_start, edit.dest_end])
    return all(_misread("".join(words[a:b]), "".join(others[c:d])) for a, b, c, d in stretches)


def _misread(one: str, other: str) -> bool:
    if regex.findall(r"\d+", one) != regex.findall(r"\d+", other) and all(
        regex.search(r"\d", text) for text in (one, other)
    ):
        return regex.sub(r"\d", "", one) != regex.sub(r"\d", "", other)
    # Two edits cover "rn" for "m"; in a short word they would cover any other short word too.
    shortest = min(len(one), len(other))
    return Levenshtein.distance(one, other) <= (1 if shortest < 4 else max(2, shortest // 4))
