import base64

import pytest
from playwright.sync_api import expect, sync_playwright

PIXEL = base64.b64decode(
    "iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAYAAAAfFcSJAAAADUlEQVR42mNk+M9QDwADhgGAWjR9awAAAABJRU5ErkJggg=="
)
ATTACK = "</script><img src=x onerror=document.title=`taken`>"
ONE = "source: {artifact: scores.csv, column: accuracy, where: {model: ours, seed: 42}}"


@pytest.fixture(scope="module")
def browser(chromium):
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=chromium, args=["--disable-background-networking"])


@pytest.fixture
def page(project, browser):
    project.write("plot.png", PIXEL)
    project.write(
        "paper.txt",
        f"1 Results\n\nWe reach 0.921 {ATTACK} in 17 runs.\n\n2 Discussion\n\nOthers reach 0.5.\n",
    )
    project.claims(f"section: 1, printed: 0.921, figure: plot.png, {ONE}", f"section: 2, printed: 0.5, {ONE}")
    project.edit("claims/main.yaml", "id: c1, says: A statement", f"""id: 'c1"><b>', says: '{ATTACK}'""")
    assert project.audit("run", "--manuscript", "paper.txt", "-o", "report.html").code == 1
    page, problems = browser.new_page(viewport={"width": 360, "height": 640}), []
    page.on("pageerror", problems.append)
    page.on("console", lambda message: problems.append(message.text))
    page.on(
        "request",
        lambda request: (
            request.url.startswith("data:") or "report.html" in request.url or problems.append(request.url)
        ),
    )
    page.goto((project.root / "report.html").as_uri())
    yield page
    page.close()
    assert problems == []


def test_search_and_filters(page):
    shown = page.locator(".claim:visible")
    expect(shown).to_have_count(2)
    page.get_by_label("Verdict").select_option("mismatch")
    expect(shown).to_have_attribute("data-verdict", "mismatch")
    page.locator("#section").select_option("1")
    expect(shown).to_have_count(0)
    page.get_by_label("Verdict").select_option("")
    expect(shown).to_have_attribute("data-verdict", "verified")
    page.get_by_label("Search").fill("nothing like it")
    expect(page.locator("#shown")).to_have_text("0 of 2 claims")


def test_a_number_leads_by_keyboard_to_its_claim_and_figure(page):
    page.get_by_label("Verdict").select_option("mismatch")
    page.locator("a.number.verified").focus()
    page.keyboard.press("Enter")
    claim = page.locator("#claim-c0")
    expect(claim.get_by_text("line 2: accuracy = 0.921")).to_be_visible()
    expect(claim.locator("img")).to_have_js_property("naturalWidth", 1)
    expect(claim.locator("summary")).to_be_focused()
    page.keyboard.press("Enter")
    expect(claim.locator("dl")).to_be_hidden()


def test_it_fits_a_phone_and_does_not_rest_on_colour(page):
    page.locator("a.number.mismatch").click()
    expect(page.locator(".claim[open]")).to_have_attribute("data-verdict", "mismatch")
    assert page.evaluate("document.documentElement.scrollWidth") <= 360
    assert page.locator(".number").all_inner_texts() == ["0.921✓", "17○", "0.5✗"]


def test_text_stays_text(page):
    assert page.title() == "Claims audit"
    expect(page.locator("#manuscript")).to_contain_text(ATTACK)
    expect(page.locator(".says").first).to_contain_text(ATTACK)
    expect(page.locator("img[src=x], b")).to_have_count(0)
