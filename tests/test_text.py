import textwrap
import unicodedata

import pytest
from hypothesis import given
from hypothesis import strategies as st

from senseshift.corpus.dates import dates_in_path, parse_date
from senseshift.corpus.lemmatiser import Lemmatiser
from senseshift.corpus.sentences import split_sentences
from senseshift.errors import SenseshiftError
from senseshift.text.paragraphs import MAX_PARAGRAPH, cut, paragraphs
from senseshift.text.quality import is_misread_copy, quality
from senseshift.text.spelling import Speller, quote

CLEAN = [
    "Chapter One",
    "The café by the river opened in the spring, and Mary Brown went there every morning to read the "
    "papers that came up from London by the early coach. Nobody in the town thought it strange.",
    "A well-known painter, who had lodgings over the baker's shop, drew her portrait twice that year and "
    "sold neither of them, although he asked very little. He left in the autumn.",
]
TEXT = "\n".join(CLEAN)


@pytest.mark.parametrize(
    "saved",
    [
        "\ufeff" + TEXT,
        TEXT.replace("\n", "\r\n"),
        TEXT.replace("\n", "\r"),
        TEXT.replace("\n", "  \n\n\n\t"),
        unicodedata.normalize("NFD", TEXT),
        TEXT.replace("morning", "morn\xading").replace("portrait", "por\xad\ntrait"),
        TEXT.replace(" the ", "\xa0the\u202f").replace(". ", ".  "),
        TEXT.replace("river", "ri\x00ver\x1b\u200b").replace(" spring", "\x0cspring"),
        *("\n\n".join(textwrap.fill(line, width) for line in CLEAN) for width in (30, 52, 60, 72, 80)),
        "\n".join(textwrap.fill(line, 72) for line in CLEAN),
    ],
)
def test_untidy_text_gives_the_clean_paragraphs(saved):
    assert list(paragraphs([saved])) == CLEAN


def test_lines_without_punctuation_stay_apart():
    assert list(paragraphs(["the bank be close\nwe sit by the river"])) == [
        "the bank be close",
        "we sit by the river",
    ]


def test_line_breaks_can_be_set():
    assert list(paragraphs(["so late\nand yet. Here"], "boundary")) == ["so late", "and yet. Here"]
    assert list(paragraphs(["Late\nNews\n\nHere"], "space")) == ["Late News", "Here"]


@pytest.mark.parametrize(
    ("text", "seen", "quoted"),
    [
        ("An exam-\nple of it.", "An example of it.", "An exam-ple of it."),
        ("A well-\nknown, well-known man.", "A well-known, well-known man.", "A well-known, well-known man."),
        ("An exam-\n\nple of it.", "An example of it.", "An exam-ple of it."),
        ("The Anglo-\nSaxon.", "The Anglo-Saxon.", "The Anglo-Saxon."),
        ("The ſecond ﬁre.", "The second fire.", "The ſecond ﬁre."),
    ],
)
def test_historical_spelling_is_mended_but_quoted(text, seen, quoted):
    (stored,) = paragraphs([text])
    assert (Speller()(stored).text, quote(stored)) == (seen, quoted)


def test_replacements_keep_case_and_whole_words():
    speller = Speller({"vp": "up", "to-day": "today", "shew": "show"})
    assert speller("Vp, VP and vpon; ſhew's to-day").text == "Up, UP and vpon; show's today"


@given(
    st.lists(st.sampled_from(["ſo", "oﬃce", "vp", "plain", "ex\xadam", "ﬁ", "shewe"]), min_size=1, max_size=8)
)
def test_every_respelled_word_maps_back_to_its_source(words):
    source = " ".join(words)
    modern, start, found = Speller({"vp": "upward", "shewe": "show"})(source), 0, []
    for word in modern.text.split(" "):
        found.append(source[slice(*modern.source_span(start, start + len(word)))])
        start += len(word) + 1
    assert found == words


@given(st.lists(st.text("ab .\nB", max_size=200), max_size=5), st.integers(4, 50))
def test_cutting_loses_nothing_and_keeps_the_limit(parts, limit):
    pieces = list(cut(parts, limit))
    assert "".join(pieces) == "".join(parts)
    assert max(map(len, pieces)) <= limit


def test_a_long_line_is_cut_between_sentences():
    pieces = list(paragraphs(["The ferry crossed the water. " * 2000]))
    assert len(pieces) > 5
    assert all(len(piece) <= MAX_PARAGRAPH and piece.endswith("water.") for piece in pieces)


@pytest.mark.parametrize(
    ("language", "expected"),
    [
        (
            "en",
            [
                "Mr. Polk and J. Q. Adams met.",
                "It cost $5.50, said No. 4.",
                '"Go!" he cried.',
                '"Why?"',
                "So.",
            ],
        ),
        ("en", ["See the U.S. Army.", "Hon. John Bell spoke (briefly).", "1850 was dry."]),
        ("en", ["all is lower case here.", "it still splits."]),
        ("es", ["¿Vienes? preguntó él.", "¡No!", "—Bueno... ya veremos.", "El Sr. Pérez calló."]),
        ("de", ["Am 3. Mai kam er.", "„Gut.“", "Dann ging er."]),
        ("ar", ["ذهب إلى البنك.", "هل عاد؟", "نعم."]),
    ],
)
def test_sentences(language, expected):
    text = " ".join(expected)
    (tokens,) = Lemmatiser("none", language)([text])
    assert [text[part[0].start : part[-1].end] for part in split_sentences(text, tokens)] == expected


@pytest.mark.parametrize(
    ("typed", "iso"),
    [
        *(
            (text, "1850-03-14")
            for text in ("1850-03-14", "14/03/1850", "3/14/1850", "14.3.1850", "14 March 1850")
        ),
        *(
            (text, "1850-03-04")
            for text in ("1850/3/4", "18500304", "March 4, 1850", "1850-03-04T23:00:00-05:00")
        ),
        *((text, "1850") for text in ("1850", " 1850.0 ")),
        *((text, "1850-03") for text in ("1850-03", "March 1850", "03/1850")),
        *((text, None) for text in ("", "n.d.", "NA")),
    ],
)
def test_dates(typed, iso):
    assert parse_date(typed) == iso


@pytest.mark.parametrize(
    "typed", ["01/02/1850", "14/03/50", "43831", "March", "soon", "1850-1859", "1850-13-01"]
)
def test_unclear_dates_are_refused(typed):
    with pytest.raises(SenseshiftError, match="date_format"):
        parse_date(typed)


def test_date_format_settles_the_order():
    assert parse_date("01/02/1850", "%d/%m/%Y") == "1850-02-01"


def test_dates_in_names():
    assert dates_in_path("1840_SPA1009_Ros.txt.gz") == ["1840"]
    assert dates_in_path("2018-02-06-CD180206.txt") == ["2018-02-06"]
    assert dates_in_path("1901/speech.txt") == dates_in_path("speech1901.txt") == ["1901"]
    assert dates_in_path("1850-1859.txt") == ["1850", "1859"]


def test_quality():
    assert quality("McDonald's 3rd boat, in 1850 (or so).") == 1
    assert quality("Th1s w^s bAd tex;t here") == pytest.approx(0.2)


def test_misread_copies_differ_in_characters_not_words():
    advert = "try our modern soap, the best in the town for 20 years and more"
    assert is_misread_copy(advert, "try our modem soap, tbe best in the to wn for 20 years and rnore")
    assert not is_misread_copy(advert, advert.replace("soap", "wine"))
    assert not is_misread_copy(advert, advert.replace("20", "30"))
    assert not is_misread_copy(advert, advert.replace("best", "very best"))
