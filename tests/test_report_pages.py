"""The report in a browser, on invented results."""

import re
import struct
from xml.etree import ElementTree

import pandas as pd
import pytest
import yaml
from playwright.sync_api import expect

from report_browser import (
    CHROMIUM,
    chromium,
    downloaded,
    downloaded_rows,
    new_tab,
    shown,
    visit,
    without_faults,
)
from report_study import Study, Word, changed, stable
from senseshift.change.screening import _FULL_PART, _SMALL_PART

pytestmark = pytest.mark.xdist_group("report pages")
PERIODS = ["1900s", "1910s", "1920s", "1930s"]
MARKUP = "<img src=x onerror=window.ran=1>"
ARABIC = "بنك"
OF_TIME = re.compile(
    r"\b(periods?|chang(e|ed|es)|earlier|later|rose|fell|timeline|through time|shift|arriv\w+|vanish\w+)\b",
    re.I,
)


@pytest.fixture(scope="module", autouse=True)
def without_frequency_figures():
    """They are slow to draw, no page shows them, and test_report.py looks at them."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr("senseshift.report.pages.write_frequency_figures", lambda *_: None)
        yield


@pytest.fixture(scope="module")
def tab():
    """One for all tests, since a new one costs more than most of them."""
    if not CHROMIUM:
        pytest.skip("Chromium is not on the PATH")
    with chromium() as browser:
        yield new_tab(browser)


@pytest.fixture
def page(tab):
    tab.set_viewport_size({"width": 1100, "height": 700})
    tab.emulate_media(media="screen", color_scheme="light")
    with without_faults(tab):
        yield tab
    tab.evaluate("localStorage.clear()")


@pytest.fixture(scope="module")
def index(tmp_path_factory):
    words = [
        changed("bank", 4, warnings="few_usages"),
        changed(ARABIC, 4, sentence="ذهب الرجل إلى {} في الصباح الباكر ليسحب بعض المال."),
        Word("set", {f"kind {number}": [3] * 4 for number in range(14)}),
        Word(MARKUP, {f"={MARKUP}": [6] * 4}, sentence="=1+1 </script> is the {} of it"),
        *(stable(f"thing{number}", 4, size=5) for number in range(46)),
    ]
    study = Study(tmp_path_factory.mktemp("pages"), words, PERIODS, report={"corpus_name": "Old letters"})
    counts = [("otter", "too_rare", 3, "otter, otters"), ("bank", "target", 4800, "bank, banks")]
    return study.report(
        top=1,
        discovery=pd.DataFrame(counts, columns=["word", "reason", "count", "forms"]),
        neighbours=lambda lines: dict.fromkeys(lines, ("It was said before.", "It was said after.")),
    )


def listed_words(page):
    return page.locator("#ranking .entry .word-cell a")


def first_shares(page):
    """Each sense's share in the first period."""
    page.click("#shares > summary")
    cells = page.locator("#shares tbody tr:first-child td > b")
    cells.first.wait_for()
    return cells.all_inner_texts()


def unfold(page):
    page.evaluate("document.querySelectorAll('details:not(.line *)').forEach((fold) => (fold.open = true))")
    page.wait_for_function("!document.querySelector('details[open] > .fold-body:empty')")


def overflow(page):
    return page.evaluate("document.documentElement.scrollWidth - document.documentElement.clientWidth")


def test_the_ranking_says_what_changed_and_why(page, index):
    visit(page, index)
    expect(page.locator("#page .lead")).to_contain_text("50 words from Old letters, in 4 periods")
    row = page.locator("#ranking .entry").first
    for part in ("Meaning changed", "first shows in 1920s", "edge, shore ▼ fell 90% → 25%", "600 → 600"):
        expect(row).to_contain_text(part)
    assert row.locator(".timeline-cell g").count() == len(PERIODS)
    row.get_by_text("Why?").click()
    expect(page.locator(".reasons").first).to_contain_text("gives q 0.002")
    expect(page.locator(".reasons .warnings")).to_contain_text("In 1910s: 20 usages")
    explanations = set()
    for help_button in page.locator("#ranking thead .help").all():
        help_button.click()
        explanations.add(page.inner_text("#column-help"))
    assert len(explanations) == page.locator("#ranking thead th").count() == 6


def test_the_ranking_filters_downloads_and_keeps_its_state(page, index):
    visit(page, index)
    expect(listed_words(page)).to_have_count(40)
    page.click("#more")
    expect(listed_words(page)).to_have_count(50)
    page.click("#answer-meaning")
    page.fill("#search", "SHÓRE")
    page.click("#sort-rate")
    expect(listed_words(page)).to_have_text([ARABIC, "bank"])
    rows = downloaded_rows(page, "#download")
    assert [(row["word"], row["sense_rose"], row["per_million 1900s"]) for row in rows] == [
        (ARABIC, "loan, firm", "450"),
        ("bank", "loan, firm", "600"),
    ]
    listed_words(page).first.click()
    page.click("a[rel=next]")
    shown(page, "word bank")
    assert page.inner_text("a[rel=prev]") == f"Previous: {ARABIC}" and not page.locator("a[rel=next]").count()
    page.go_back()
    page.go_back()
    page.reload()
    expect(listed_words(page)).to_have_text([ARABIC, "bank"])
    assert page.input_value("#search") == "SHÓRE"
    page.check("#clean")
    expect(listed_words(page)).to_have_text([ARABIC])
    page.select_option("#compare", label="1900s to 1930s")
    expect(page.locator("#ranking .timeline-cell g")).to_have_count(2)


def test_the_ranking_says_why_a_word_is_missing(page, index):
    visit(page, index, answer="stable")
    for text, reason in [
        ("zeppelin", "too few different sentences"),
        ("otters", "It occurs 3 times in the corpus. A target needs"),
        ("banks", "is a form of bank"),
        ("bank", "Your filters hide bank"),
        ("quagga", "The corpus does not have it"),
    ]:
        page.fill("#search", text)
        expect(page.locator("#missing")).to_contain_text(reason)


def test_a_word_reads_like_a_dictionary_entry(page, index):
    visit(page, index, word="bank")
    expect(page.locator(".sense h3 bdi")).to_have_text(["edge, shore", "loan, firm"])
    expect(page.locator(".sense").first).to_contain_text("First in the sample 1900, text0.txt")
    assert first_shares(page) == ["90%", "10%"]
    expect(page.locator("#shares tbody tr").first).to_contain_text("90% (69% to 97%)")
    expect(page.locator("#history svg").first).to_contain_text("n = 20")
    visit(page, index, word="thing45")
    expect(page.locator("#line-count")).to_have_text("20 of 20 sentences")
    page.goto((index.parent / "words" / "bank.html").as_uri())
    shown(page, "word bank")


def test_the_concordance_aligns_sorts_filters_and_cites(page, index):
    visit(page, index, word="bank")
    edges = page.eval_on_selector_all(".kwic mark", "(all) => all.map((m) => m.getBoundingClientRect().left)")
    assert len(edges) == 50 and max(edges) - min(edges) < 1
    page.select_option("#by-sense", label="loan, firm")
    page.select_option("#by-period", "1930s")
    expect(page.locator("#line-count")).to_have_text("15 of 80 sentences")
    page.select_option("#by-field", "party")
    page.select_option("#by-value", "red")
    page.fill("#by-from", "1935")
    page.select_option("#order", "-date")
    expect(page.locator("#lines .when")).to_have_text(["1938", "1938", "1936", "1936"])
    rows = downloaded_rows(page, "#download-lines")
    assert [(row["form"], row["party"], row["sense"]) for row in rows] == [("bank", "red", "loan, firm")] * 4
    page.click("#copy-lines")
    expect(page.locator("#status")).to_have_text("Copied 4 sentences.")
    first = rows[0]
    assert page.evaluate("navigator.clipboard.readText()").splitlines()[0] == (
        f"“{first['before']}bank{first['after']}” ({first['document']}, 1938, party: red)"
    )
    page.click("#lines summary")
    expect(page.locator("#lines .neighbour")).to_have_text(["It was said before.", "It was said after."])


def test_a_point_leads_to_its_word_or_its_sentences(page, index):
    visit(page, index)
    page.click("#scatter-fold > summary")
    page.click("#scatter a")
    shown(page, "word bank")
    page.click("#history a")
    expect(page.locator("#line-count")).to_have_text("18 of 80 sentences")
    page.click("#map-fold > summary")
    point = page.locator("#map a").last
    text = point.locator("title").text_content().partition(": ")[2]
    point.click()
    expect(page.locator("#lines .sentence")).to_contain_text([text])
    expect(page.locator("#line-count")).to_have_text("1 of 80 sentences")


def test_shares_follow_edits_which_outlast_the_page(page, index):
    visit(page, index, word="bank", period="1900s", sense=0)
    for number in range(4):
        page.check(f"[data-identifier=u{number}] input")
    page.select_option("#move-to", "new")
    page.fill("#new-name", "loan, firm")
    page.click("#move")
    assert "Another sense has this name" in page.eval_on_selector("#new-name", "(i) => i.validationMessage")
    page.fill("#new-name", f'no: "{MARKUP}"')
    page.click("#move")
    assert first_shares(page) == ["70%", "10%", "20%"]
    for number in range(4, 8):
        page.check(f"[data-identifier=u{number}] input")
    page.click("#drop")
    page.click("#edit-1")
    page.select_option("#merge-1", "0")
    page.get_by_role("button", name="Merge", exact=True).click()
    assert first_shares(page) == ["75%", "25%"]
    page.click("#undo")

    visit(page, index, word="bank")
    expect(page.locator("#edit-bar")).to_contain_text("Unsaved edits: bank")
    assert first_shares(page) == ["63%", "13%", "25%"]
    entry = yaml.safe_load(downloaded(page, "#save-senses"))["bank"]
    assert set(entry["senses"][f'no: "{MARKUP}"']) == {"u0", "u1", "u2", "u3"}
    assert set(entry["drop"]) == {"u4", "u5", "u6", "u7"}
    expect(page.locator("#edit-bar")).to_contain_text("senses: {file: senses.yaml}")
    page.click("#discard")
    assert first_shares(page) == ["90%", "10%"]


def test_a_figure_saves_with_all_that_explains_it(page, index):
    page.emulate_media(color_scheme="dark")
    visit(page, index, word="bank")
    drawing = ElementTree.fromstring(downloaded(page, "#history >> text=Save SVG"))
    text = " ".join(" ".join(node.itertext()) for node in drawing.findall(".//{*}text"))
    for part in ("Senses of “bank”", "edge, shore", "loan, firm", "n = 20", "1930s", "Old letters"):
        assert part in text
    assert drawing.get("color") == "black" and not drawing.findall(".//{*}a")
    picture = downloaded(page, "#history >> text=Save PNG")
    assert picture.startswith(b"\x89PNG")
    assert struct.unpack(">II", picture[16:24]) == (3 * 720, 3 * int(drawing.get("height")))


def test_every_work_that_the_methods_cite_has_its_bibtex(page, index):
    visit(page, index, page="methods")
    text = page.inner_text("#methods")
    assert "Targets were chosen automatically" in text and "This gave 51 targets" in text
    cited = {f"{name.lower()}{year}" for name, year in re.findall(r"\(([A-Z]\w+)[\w. ]* (\d{4})\)", text)}
    keys = re.findall(r"@\w+\{(\w+),", downloaded(page, "#save-bibtex").decode())
    assert "benjamini1995" in cited and set(keys) == {"senseshift", *cited}
    assert page.locator(".reference").count() == len(cited)


def test_a_users_text_stays_text(page, index):
    visit(page, index, search="onerror")
    expect(listed_words(page)).to_have_text([MARKUP])
    listed_words(page).click()
    expect(page.locator("h1.headword")).to_have_text(MARKUP)
    unfold(page)
    row = downloaded_rows(page, "#download-lines")[0]
    assert (row["before"], row["sense"]) == (" =1+1 </script> is the ", f" ={MARKUP}")
    drawing = ElementTree.fromstring(downloaded(page, "#history >> text=Save SVG"))
    assert MARKUP in "".join(drawing.itertext()) and not page.locator("img").count()


def test_right_to_left_lines_begin_on_the_right(page, index):
    visit(page, index, word=ARABIC)
    before, target = (page.locator(f".kwic {part}").first.bounding_box() for part in (".before", "mark"))
    assert before["x"] >= target["x"] + target["width"] - 1


def test_every_page_fits_a_phone(page, index):
    page.set_viewport_size({"width": 390, "height": 800})
    for state in ({}, {"word": "bank"}, {"word": MARKUP}, {"page": "methods"}):
        visit(page, index, **state)
        unfold(page)
        assert overflow(page) == 0, state
        widths = page.eval_on_selector_all(".kwic", "(all) => all.map((line) => line.clientWidth)")
        assert bool(widths) == ("word" in state) and all(width > 280 for width in widths)


def test_dark_mode_is_dark_and_print_is_not(page, index):
    def lightness(name):
        colour = page.evaluate(f"getComputedStyle(document.body).{name}")
        return sum(map(int, re.findall(r"\d+", colour)[:3])) / 3

    page.emulate_media(color_scheme="dark")
    visit(page, index, word="bank")
    assert lightness("backgroundColor") < 60 and lightness("color") > 200
    page.emulate_media(media="print")
    assert lightness("backgroundColor") > 240 and lightness("color") < 60
    expect(page.locator("#history svg").first).to_be_visible()
    expect(page.locator("#download-lines")).to_be_hidden()


def test_the_keyboard_alone_renames_a_sense(page, index):
    def tab_to(selector):
        for _ in range(60):
            page.keyboard.press("Tab")
            if page.evaluate("(selector) => document.activeElement.matches(selector)", selector):
                return
        pytest.fail(f"Tab does not reach {selector}")

    visit(page, index)
    tab_to(".word-cell a")
    page.keyboard.press("Enter")
    expect(page.locator("h1.headword")).to_be_focused()
    tab_to("#edit-0")
    page.keyboard.press("Enter")
    page.wait_for_selector("#name-0")
    tab_to("#name-0")
    page.keyboard.type("riverside\n")
    expect(page.locator(".sense h3 bdi").first).to_have_text("riverside")
    expect(page.locator("#edit-0")).to_be_focused()


def test_many_senses_are_all_listed_and_the_figure_says_what_it_lacks(page, index):
    page.set_viewport_size({"width": 390, "height": 800})
    visit(page, index, word="set")
    expect(page.locator("#history")).to_contain_text("Not drawn: 6 further senses")
    unfold(page)
    expect(page.locator(".sense")).to_have_count(14)
    assert overflow(page) == 0


def test_the_labels_of_many_periods_do_not_collide(page, tmp_path):
    years = [str(year) for year in range(1900, 1928)]
    page.set_viewport_size({"width": 390, "height": 800})
    visit(page, Study(tmp_path, [changed("bank", len(years), size=8)], years).report(top=0), word="bank")
    labels = "#history [aria-label='x-axis tick label'] text"
    boxes = page.eval_on_selector_all(labels, "(all) => all.map((t) => t.getBoundingClientRect().toJSON())")
    assert len(boxes) >= 10 and overflow(page) == 0
    assert all(boxes[place]["left"] >= boxes[place - 1]["right"] - 1 for place in range(1, len(boxes)))


@pytest.mark.parametrize(("size", "answer"), [(0.1, "Used differently"), (0.01, "No clear change")])
def test_a_word_of_one_sense_is_never_said_to_have_changed_its_meaning(page, tmp_path, size, answer):
    tests = {"change": size, "p_value": 0.0004, "q_value": 0.002, "drift_p": 0.01, "shape": "abrupt"}
    visit(page, Study(tmp_path, [stable("desk", 4, trend=tests)], PERIODS).report(top=0))
    expect(page.locator(".entry .answer")).to_have_text(answer)


def test_a_run_without_senses_still_shows_frequency_and_sentences(page, tmp_path):
    visit(page, Study(tmp_path, [changed("bank", 2)], PERIODS[:2], has_senses=False).report(top=0))
    expect(page.locator(".entry .answer")).to_have_text("Used differently")
    listed_words(page).click()
    expect(page.locator("#history")).to_contain_text("Frequency of “bank”")
    page.check("#lines input >> nth=0")
    expect(page.locator("#line-editor button")).to_have_text(["Copy"])


@pytest.mark.parametrize("groups", [["North", "South"], ["North", "South", "East"]])
def test_groups_are_compared_without_words_of_time(page, tmp_path, groups):
    warnings = "frequency_shift capitalisation_shift form_shift quality_shift"
    word = changed("bank", len(groups), trend={"shape": "differs"}, warnings=warnings)
    words = [
        Word("bank", word.senses, ("differs", "differs"), word.trend, warnings),
        stable("desk", len(groups)),
    ]
    index = Study(tmp_path, words, groups, axis="groups").report(top=0)
    for state in ({}, {"word": "bank"}, {"page": "methods"}):
        visit(page, index, **state)
        if not state:
            page.click("text=Why?")
            page.wait_for_selector(".reasons .facts")
        unfold(page)
        text = page.inner_text("main").partition("\nReferences\n")[0]
        assert "group" in text and not OF_TIME.findall(text)


def test_a_screened_word_says_that_its_sample_is_small(page, tmp_path):
    words = [changed("bank", 2), stable("desk", 2, size=6)]
    index = Study(tmp_path, words, PERIODS[:2], screening={"size": 6, "full": 1}).report(top=0)
    for word, notes in (("desk", 1), ("bank", 0)):
        visit(page, index, word=word)
        assert page.locator("#small-sample").count() == notes
    methods = page.text_content("#methods")
    assert "up to 6 usages from each period, and only 1 word got the full sample" in methods
    assert f"divided by {_FULL_PART}, and one from the small sample by {_SMALL_PART}" in methods
