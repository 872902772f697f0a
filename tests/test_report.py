"""A discovery run over three periods, with hostile text, and its report in a browser."""

import shutil

import pytest
from playwright.sync_api import sync_playwright

from helpers import TOPIC_SCORER, configure, senseshift, write, write_corpora
from senseshift import Results

pytestmark = pytest.mark.xdist_group("report")
SCRIPT = "A loan from the bank <script>window.ran = 1</script> or <img src=x onerror=window.ran=1> credit."
FORMULA = "=1+1 is what the bank clerk put in the ledger."
LAST = "</script>$x^$ new"


@pytest.fixture(scope="module")
def results(tmp_path_factory):
    folder = tmp_path_factory.mktemp("report")
    periods = write_corpora(folder, ("old", "middle", "new"))
    periods[2]["name"] = LAST
    write(folder / "new" / "=cmd <b>1999.txt", f"{SCRIPT}\n\n{FORMULA}")
    write(folder / "mine.py", TOPIC_SCORER)
    configure(
        folder,
        periods=periods,
        score={"scorer": "mine:Topic"},
        rank={"by": "excess"},
        report={"top": 1, "words": "Table"},
    )
    senseshift(folder, "run")
    return Results(folder / "results")


@pytest.fixture
def page(results):
    chromium = shutil.which("chromium") or shutil.which("chromium-browser") or shutil.which("google-chrome")
    if not chromium:
        pytest.skip("Chromium is not on the PATH")
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=chromium)
        page, faults = browser.new_page(offline=True), []
        page.on("pageerror", faults.append)
        page.on("requestfailed", faults.append)
        page.goto((results.folder / "report" / "index.html").as_uri())
        yield page
        assert not faults
        assert page.evaluate("window.ran") is None
        browser.close()


def test_a_sense_is_followed_through_three_periods(results):
    bank = results.binary.query("word == 'bank'").set_index(["earlier", "later"])
    assert list(bank.index) == [("old", "middle"), ("middle", LAST), ("old", LAST)]
    assert bank[["gained_senses", "lost_senses"]].to_numpy().tolist() == [["0", "1"], ["", ""], ["0", "1"]]
    senses = results.usages.query("word == 'bank'").groupby("period")["sense"].agg(set)
    assert senses.to_dict() == {"old": {1}, "middle": {0}, LAST: {0}}
    assert (results.ranking["rank"] == 1).sum() == 3


def test_no_cell_is_a_formula(results):
    assert {SCRIPT, FORMULA} < set(results.usages["context"])
    for path in results.folder.glob("*.tsv"):
        assert not any(
            cell.startswith(("=", "+", "@"))
            for line in path.read_text().splitlines()
            for cell in line.split("\t")
        )


def test_the_ranking_sorts_and_searches(page, results):
    words = page.locator("#ranking tbody td:nth-child(2)")
    ranked = results.ranking.query("later == 'middle'")["word"]
    assert words.all_inner_texts() == list(ranked)
    page.click("th[data-key=word]")
    assert words.all_inner_texts() == sorted(ranked)
    page.fill("#search", "TÁB")
    assert words.all_inner_texts() == ["table"]
    assert words.locator("a").count() == 1
    page.fill("#search", "")
    page.select_option("#pair", index=1)
    assert words.count() == (results.ranking["earlier"] == "middle").sum()
    methods = page.inner_text("#methods")
    for part in (LAST, "mine:Topic", "up to 100 distinct sentences", "whole documents", "Benjamini-Hochberg"):
        assert part in methods


def test_a_words_page_shows_corpus_text_as_text(page):
    page.click("text=bank >> nth=0")
    page.wait_for_load_state()
    text = page.text_content("main")
    for part in (
        SCRIPT,
        FORMULA,
        "=cmd <b>1999.txt, 1999",
        "gained between old and middle",
        "lost between old and",
    ):
        assert part in text
    assert set(page.locator("mark").all_text_contents()) == {"bank"}
    assert page.evaluate("[...document.images].map((image) => image.naturalWidth > 0)") == [True, True]
