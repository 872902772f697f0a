"""How clean a sentence looks, and whether two sentences are copies of one another."""

from functools import lru_cache

import regex
from rapidfuzz.distance import Levenshtein

NEAR_DUPLICATE = 0.85  # least share of characters in common
_SHORTEST = 40  # shorter sentences are alike by chance

_MALFORMED = regex.compile(
    r"[\p{Ll}\p{Lu}]\d+\p{Ll}|\p{Ll}{2}\d|(?<!\w)[015]\p{Ll}{3}|\p{Ll}\p{Lu}(?!\p{Ll}{2})"
    r"|\p{Ll}[!;:,?(){}\[\]]\p{Ll}|[\ufffd^~|\\■•¬{}<>]"
)
_LOOK_ALIKE_PAIRS = {"rn": "m", "vv": "w", "ii": "u"}
_LOOK_ALIKE = str.maketrans("hc1l0ſf5u", "beiiosssn")
_SYLLABIC = regex.compile(r"[\p{Han}\p{Hangul}\p{Hiragana}\p{Katakana}]")


def quality(sentence: str) -> float:
    """The share of words without the marks of bad scanning: digits, capitals or symbols inside."""
    words = sentence.split()
    return sum(map(_is_well_formed, words)) / len(words) if words else 1.0


@lru_cache(maxsize=100_000)
def _is_well_formed(word: str) -> bool:
    return not _MALFORMED.search(word)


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
    return all(_misread_words(words[a:b], others[c:d]) for a, b, c, d in stretches)


def _misread_words(words: list[str], others: list[str]) -> bool:
    if len(words) == len(others) and all(map(_misread, words, others)):
        return True
    return _misread("".join(words), "".join(others))  # a scanner also adds and loses spaces


def _misread(one: str, other: str) -> bool:
    """Whether a scanner could have made one of the other. It adds no prefix: legal is not illegal."""
    numbers = [regex.findall(r"\d+", text) for text in (one, other)]
    if all(numbers) and numbers[0] != numbers[1]:
        return regex.sub(r"\d", "", one) != regex.sub(r"\d", "", other)
    shapes = _shape(one), _shape(other)
    return shapes[0] == shapes[1] or _one_letter_inside(one, other) or _one_letter_inside(*shapes)


def _one_letter_inside(one: str, other: str) -> bool:
    # Any other letter at either end, in a short word, or in Chinese characters may well make another word.
    is_inside = min(len(one), len(other)) >= 5 and one[0] == other[0] and one[-1] == other[-1]
    return is_inside and not _SYLLABIC.search(one) and Levenshtein.distance(one, other) == 1


def _shape(word: str) -> str:
    """The word without punctuation, and with one letter for all those that look alike."""
    for letters, look_alike in _LOOK_ALIKE_PAIRS.items():
        word = word.replace(letters, look_alike)
    return str(regex.sub(r"\W", "", word)).translate(_LOOK_ALIKE)
