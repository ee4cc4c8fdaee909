"""The page in Chromium. One browser and one tab serve every test, since starting them is what takes time."""

import re

import pypdfium2
import pytest
from playwright.sync_api import expect, sync_playwright

DESK, PHONE = {"width": 1300, "height": 700}, {"width": 360, "height": 640}
MARKUP = "</script><img src=x onerror=document.title=1><!--"
PATIENCE = 120_000  # milliseconds, for a busy machine


@pytest.fixture(scope="module")
def tab(chromium):
    expect.set_options(timeout=PATIENCE // 4)
    with sync_playwright() as playwright:
        flags = ["--disable-background-networking", "--disable-gpu"]
        tab = playwright.chromium.launch(executable_path=chromium, args=flags).new_page()
        tab.set_default_timeout(PATIENCE)
        yield tab


@pytest.fixture
def visit(tab, reviewed):
    """Opens the page of the project as it then is. No test may cause an error or a request."""
    problems = []
    address = (reviewed.root / "review.html").as_uri()

    def requested(request):
        if not request.url.startswith(("data:", address)):
            problems.append(request.url)

    def opened(fragment="", size=DESK):
        assert reviewed.audit("run", "-o", "review.html").code
        tab.set_viewport_size(size)
        tab.goto(address + fragment)
        return tab

    listeners = {"pageerror": lambda error: problems.append(error), "request": requested}
    listeners["console"] = lambda message: problems.append(message.text)
    for event, listener in listeners.items():
        tab.on(event, listener)
    yield opened
    for event, listener in listeners.items():
        tab.remove_listener(event, listener)
    tab.emulate_media(media="null", color_scheme="null")
    assert problems == []


def mark(page, text):
    return page.locator("#paper .mark", has_text=text).first


def opened_claims(page):
    return page.locator(".evidence .quiet a").all_inner_texts()


def listed(page):
    return [link.get_attribute("href") for link in page.locator(".matches a").all()]


def test_evidence_opens_beside_the_text_and_nothing_moves(visit):
    page = visit()
    number = mark(page, "0.921")
    number.scroll_into_view_if_needed()
    before = number.bounding_box()
    number.click()
    panel = page.locator("#panel")
    for fact in ("paper.tex:6", "line 2: accuracy = 0.921", "It holds, to the last digit"):
        expect(panel).to_contain_text(fact)
    expect(panel.locator("img")).to_have_js_property("naturalWidth", 3)
    assert number.bounding_box() == before
    text = page.locator("#paper").bounding_box()
    assert panel.bounding_box()["x"] >= text["x"] + text["width"]
    page.locator("#paper .badge.mismatches").click()
    expect(panel.locator("dd.fails").last).to_have_text("line 7: seed = 44, accuracy = 0.930 (fails)")


def test_the_keyboard_opens_a_number_in_a_formula_and_returns_to_it(visit):
    page = visit()
    number = page.locator("mfrac .mark")
    number.focus()
    page.keyboard.press("Enter")
    assert opened_claims(page) == ["slope"]
    expect(page.locator("#panel")).to_be_focused()
    page.keyboard.press("Escape")
    expect(page.locator("#panel")).to_be_hidden()
    expect(number).to_be_focused()


def test_a_reader_steps_through_the_problems_in_reading_order(visit):
    page, seen = visit(), []
    for _ in range(7):
        page.keyboard.press("n")
        expect(page.locator(".current")).to_be_in_viewport()
        seen.append(page.locator(".current").text_content())
    assert seen == ["0.5", "0.99", "✗", "0.47", ".001", "\\input{absent}", "0.5"]
    page.get_by_label("Previous").click()
    expect(page.locator("#position")).to_have_text("6 of 6 problems")


def test_search_finds_a_number_in_any_spelling(visit, reviewed):
    reviewed.edit("paper.tex", "Our model", "It keeps 68--83\\% of them. Our model")
    page = visit()
    spellings = {
        "#claim-error": [
            *("6.40e-10", "6.4E-10", "6.40×10-10", "6.40 x 10^-10", "6.40×10⁻¹⁰", "6.40 × 10−10"),
            *(r"$6.40\times10^{-10}$", "0.00000000064", "6,40·10^(-10)", "6.40"),
        ],
        "#claim-cases": ["12500", "12,500", "12 500", "12{,}500", "1.25e4", "N = 12500", "１２５００"],
        "#claim-baseline.score": [".50", "50%", "0,5", "older RUN", "baseline 0.5"],
    }
    for anchor, queries in spellings.items():
        for query in queries:
            page.fill("#search", query)
            assert listed(page) == [anchor], query
    for query in ("68-83", "68% to 83%", "0.68–0.83"):
        page.fill("#search", query)
        expect(page.locator(".match")).to_have_text("68–83%")
    page.fill("#search", "0.92")
    expect(page.locator("#position")).to_have_text("0 matches")


def test_filters_and_the_open_claim_live_in_the_address(visit):
    page = visit()
    page.select_option("#show", "paper-errors")
    assert listed(page) == ["#claim-baseline.score"]
    assert page.url.endswith("#?show=paper-errors")
    page.get_by_role("link", name="1 not reproduced").click()
    assert listed(page) == ["#claim-baseline.loss"]
    page.locator(".matches a").click()
    assert page.url.endswith("#claim-baseline.loss?show=not-reproduced")
    page.reload()
    assert opened_claims(page) == ["baseline.loss"]
    expect(page.locator("#show")).to_have_value("not-reproduced")
    assert page.locator(".match").all_inner_texts() == ["0.99"]
    page.go_back()
    expect(page.locator(".matches a")).to_have_count(1)


def test_links_lead_to_a_claim_a_section_and_a_table(visit):
    page = visit("#finding-1")
    expect(mark(page, ".001")).to_be_in_viewport()
    expect(page.locator(".evidence").first).to_contain_text("p-value")
    page.locator("#outline").get_by_text("Results").click()
    expect(page.get_by_role("heading", name="1 Results")).to_be_in_viewport()
    page.locator("a.reference").first.click()
    expect(page.locator("#paper table")).to_be_in_viewport()
    page.locator("#headlines a").click()
    assert opened_claims(page) == ["accuracy"]
    expect(mark(page, "0.921")).to_be_in_viewport()


def test_a_phone_keeps_the_number_in_view_in_the_dark(visit):
    page = visit(size=PHONE)
    page.emulate_media(color_scheme="dark")
    number = mark(page, "0.47")
    number.evaluate("mark => mark.scrollIntoView({block: 'end'})")
    number.click()
    box = number.bounding_box()
    assert 0 < box["y"] + box["height"] < page.locator("#panel").bounding_box()["y"]
    assert page.evaluate("document.documentElement.scrollWidth") <= PHONE["width"]
    background = page.evaluate("getComputedStyle(document.body).backgroundColor")
    assert max(map(int, re.findall(r"\d+", background))) < 60


def test_the_printout_is_whole_and_gives_the_reasons(visit):
    page = visit("#claim-accuracy?show=mismatches")
    document = pypdfium2.PdfDocument(page.pdf(format="A4"))
    printed = " ".join(" ".join(sheet.get_textpage().get_text_bounded() for sheet in document).split())
    for reason in ("copied from an older run", "the seed of the paper is lost", "there is no archive"):
        assert reason in printed
    assert "unverifiable mismatch error" in printed
    assert "4 (2 known)" in printed
    note = re.search(r"(\d+)\. paper.tex:7 The baseline score", printed)[1]
    assert re.search(rf"scores 0\.5 ?✗ ?{note}", printed)
    assert "Find a number" not in printed


def test_a_wide_table_is_printed_whole(visit, reviewed):
    cells = " & ".join(f"{number}.25 ± 0.75" for number in range(20, 36))
    table = rf"\begin{{tabular}}{{{'r' * 16}}} {cells} \\ {cells} \end{{tabular}}"
    reviewed.edit("paper.tex", r"\section{Discussion}", table + r"\section{Discussion}")
    document = pypdfium2.PdfDocument(visit().pdf(format="A4"))
    printed = " ".join(sheet.get_textpage().get_text_bounded() for sheet in document)
    assert all(f"{number}.25" in printed for number in range(20, 36))


def test_markup_stays_text(visit, reviewed):
    formula = r"$\text{<b>x</b>} \href{javascript:alert(1)}{y} \style{color:red}{z}$"
    reviewed.edit("paper.tex", "Our model", f"{MARKUP} {formula} Our model")
    reviewed.edit("audit.yaml", "manuscript", f"title: '{MARKUP}'\nmanuscript")
    reviewed.edit(
        "claims/other.yaml", "id: code, says: The code is public", f"""id: '"><b>?', says: '{MARKUP}'"""
    )
    page = visit()
    page.locator("#paper .badge.unverifiable").click()
    page.reload()
    assert opened_claims(page) == ['"><b>?']
    expect(page.locator(".evidence h2")).to_have_text(MARKUP)
    expect(page.locator("#paper")).to_contain_text("</script><img src=x onerror=document.title=1>")
    expect(page.locator("mtext")).to_have_text("<b>x</b>")
    page.fill("#search", MARKUP)
    expect(page.locator(".matches .subject").first).to_contain_text(MARKUP)
    assert page.title() == f"{MARKUP} · Claims audit"
    expect(page.locator("img[src=x], math b, #panel b, [href^=javascript], math [style]")).to_have_count(0)
