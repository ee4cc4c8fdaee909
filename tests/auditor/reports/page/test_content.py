"""What the page holds, read without a browser."""

import base64
import io
import json
import subprocess
from datetime import date

import pytest
from lxml import html
from PIL import Image

from auditor.support import limits


def page_of(project, *arguments):
    outcome = project.audit(*(arguments or ["run"]), "--format", "html")
    assert outcome.out, outcome.err
    return html.fromstring(outcome.out)


def words(element):
    return " ".join(element.text_content().split())


def texts(page, path):
    return [words(element) for element in page.xpath(path)]


def marks(page):
    """The text and the state of each mark and badge in the paper."""
    found = page.xpath("//*[@id='paper']//*[@data-remarks]")
    return [(words(mark), mark.get("class").split()[1]) for mark in found]


def source(key):
    return f"source: {{artifact: r.json, pointer: /{key}}}"


def test_the_summary_has_the_order_and_words_of_the_terminal(reviewed):
    reviewed.git("init", "-q")
    reviewed.git("commit", "--allow-empty", "-m", "Start")
    commit = subprocess.check_output(["git", "rev-parse", "HEAD"], text=True)
    terminal, page = reviewed.audit("run").text, page_of(reviewed)
    headings = texts(page, "//*[@id='summary']//h2")
    assert headings[:3] == ["Main results", "Mismatches (2)", "Errors in the paper (1)"]
    assert headings[3:] == ["Lint findings (1)", "Unread (1)"]
    lines = [*headings[:3], *texts(page, "//*[@id='counts']/li"), *texts(page, "//*[@id='conclusion']")]
    positions = [terminal.index(line) for line in lines]
    assert positions == sorted(positions)
    assert texts(page, "//h1") == ["Seeds and their scores"]
    assert f"{date.today()} · last commit {commit[:7]}" in words(page.get_element_by_id("summary"))


def test_everything_is_marked_where_it_stands(reviewed):
    assert set(marks(page_of(reviewed))) >= {
        ("0.921", "verified"),
        ("17", "unclaimed"),
        ("6.40×10−10", "verified"),
        ("0.5", "paper-errors"),
        ("0.99", "not-reproduced"),
        ("✗", "mismatches"),
        ("0.75", "verified"),
        ("0.47", "mismatches"),
        ("? 1 statement", "unverifiable"),
        (".001", "findings"),
        ("\\input{absent}", "unread"),
    }


def test_the_paper_is_set_as_a_paper(reviewed):
    page = page_of(reviewed)
    assert texts(page, "//*[@id='outline']/a")[1:3] == ["1 Results", "2 Discussion"]
    assert texts(page, "//article//thead//th[@colspan='2']") == ["Seed 42"]
    assert texts(page, "//article//tbody/tr[1]/*") == ["ours", "0.921", "0.30"]
    assert texts(page, "//td//b") == ["0.921"]
    assert texts(page, "//*[@class='caption']") == ["Table 1. Scores by model.", "Figure 1. A curve."]
    assert "See Table 1 and Figure 1, as [knuth84] would." in words(page)
    assert texts(page, "//math[@display='block']//mfrac//*[@data-remarks]") == ["0.75"]
    for link in page.xpath("//a[@class='reference'] | //nav/a"):
        assert page.get_element_by_id(link.get("href")[1:]) is not None


def test_a_pdf_figure_is_drawn_and_a_damaged_one_is_named(reviewed):
    (url,) = page_of(reviewed).xpath("//article//img/@src")
    image = Image.open(io.BytesIO(base64.b64decode(url.partition(",")[2]))).convert("RGB")
    red, green, _ = image.getpixel((10, 10))
    assert red > 200 > 100 > green
    assert image.width / image.height == pytest.approx(2, abs=0.01)
    reviewed.write("curve.pdf", b"%PDF-1.7 and no more")
    assert texts(page_of(reviewed), "//*[@class='absent']") == ["curve.pdf is no image that can be shown."]


def test_a_figure_outside_the_project_is_not_read(paper, tmp_path):
    Image.new("RGB", (1, 1)).save(tmp_path / "private.png")
    project = paper("It is 4.\n\n![A plot](../private.png)\n", x=4)
    project.claims(f"printed: 4, {source('x')}")
    page = page_of(project)
    assert not page.xpath("//img")
    assert "leads outside the project" in words(page)


def test_figures_past_the_limit_are_left_out(reviewed, monkeypatch):
    monkeypatch.setattr(limits, "DOCUMENT_BYTES", 100)
    assert "curve.pdf is left out" in words(page_of(reviewed).get_element_by_id("paper"))


def test_a_problem_inside_a_formula_has_its_sign_and_note(reviewed):
    reviewed.edit("r.json", "0.75", "0.9")
    page = page_of(reviewed)
    (note,) = page.xpath("//li[a/@href='#claim-slope']/@value")
    assert page.xpath("//math/following-sibling::*[@class='sign mismatches']/@data-notes") == [note]


def test_no_absolute_path_is_shown(reviewed, tmp_path):
    elsewhere = tmp_path / ("elsewhere" * 12)  # longer than any message would show
    elsewhere.mkdir()
    for name in ("paper.tex", "curve.pdf"):
        (reviewed.root / name).rename(elsewhere / name)
    for arguments in (["run", "--manuscript"], ["lint"]):
        page = page_of(reviewed, *arguments, elsewhere / "paper.tex")
        assert str(tmp_path) not in html.tostring(page, encoding="unicode")
        assert "paper.tex:" in words(page.get_element_by_id("summary"))
        assert page.xpath("//article//img")


def test_only_the_number_that_misses_is_marked_as_wrong(paper):
    project = paper("# A\n\nIt is 4.0 ± 0.7.\n\n# B\n\nIt is 2.5.\n\n# C\n\nIt was 2.6.", m=4.0, s=0.2, x=2.5)
    pair = (
        "sources: {m: {artifact: r.json, pointer: /m}, s: {artifact: r.json, pointer: /s}}, value: '[m, s]'"
    )
    project.claims(
        f"printed: 4.0 ± 0.7, {pair}",
        f"section: B, printed: 2.5, also: [{{section: C, printed: 2.6}}], {source('x')}",
    )
    expected = [("4.0", "verified"), ("0.7", "mismatches"), ("2.5", "verified"), ("2.6", "mismatches")]
    assert marks(page_of(project)) == expected


def test_a_partial_run_marks_nothing_that_it_did_not_check(paper):
    project = paper("It is 4.0 ± 0.7.", m=4.0, s=0.2)
    project.claims(f"printed: 4.0, {source('m')}", f"printed: 0.7, {source('s')}")
    assert marks(page_of(project, "run", "--only", "c0")) == [("4.0", "verified")]


@pytest.mark.parametrize(
    ("latex", "is_typeset"),
    [
        (r"$x = -2.57$", True),
        (r"$-2.57$", True),
        (r"$x^2_1 + \sqrt{y} = -2.57 z$", True),
        (r"\begin{align} a &= b \nonumber \\ c &= -2.57 \label{c} \end{align}", True),
        (r"\[ \begin{aligned} a &= b \\[2pt] c &= -2.57 \end{aligned} \]", True),
        (r"$\unheardof{x} = -2.57$", False),
        (r"$x = -$2.57", False),
    ],
)
def test_a_number_in_a_formula_is_marked_whether_or_not_that_is_typeset(paper, latex, is_typeset):
    project = paper(f"So {latex} here.", kind="tex", x=-2.57)
    project.claims(f"printed: -2.57, {source('x')}")
    page = page_of(project)
    verified = [text for text, state in marks(page) if state == "verified"]
    assert "2.57" in "".join(verified)
    assert page.xpath("//math") or not is_typeset
    assert not set("\\&{}") & set(words(page.get_element_by_id("paper")))


def test_cases_of_a_claim_are_told_apart(reviewed):
    assert texts(page_of(reviewed), "//*[@class='case']") == ["score", "loss"]


def test_failing_rows_come_first(project):
    rows = [f"{seed},{0.2 if seed in (70, 90) else 0.9}\n" for seed in range(100)]
    project.write("many.csv", "seed,score\n" + "".join(rows))
    every = "artifact: many.csv, column: score"
    project.claims(
        f"printed: '> 0.5', source: {{{every}, reduce: each}}",
        f"sources: {{x: {{{every}, by: seed}}}}, holds: x > 0.5",
    )
    lookup = json.loads(page_of(project).get_element_by_id("lookup").text)
    for remark, key in zip(lookup["remarks"], ("", "seed = 70, "), strict=True):
        lines = [text for label, text in (lookup["facts"][fact] for fact in remark["facts"]) if not label]
        assert lines[0] == f"line 72: {key}score = 0.2 (fails)"
        assert lines[1].startswith("line 92:")
        assert lines[2].startswith("line 2:")
        assert lines[-1].startswith("and 89 rows: lines 11, 12,")
    assert "line 72: score = 0.2 (fails)" in project.audit("check", "c0").text


def test_lint_has_a_page_with_no_project(empty):
    empty.write("paper.md", "It holds, t(28) = 2.20, p = .036, but not so, t(28) = 1.20, p = .01.\n")
    assert empty.audit("lint", "paper.md", "-o", "review.html").code == 1
    page = html.fromstring(empty.read("review.html"))
    assert marks(page) == [(".01", "findings")]
    assert texts(page, "//*[@id='conclusion']") == ["1 finding, of which 1 would change significance."]


def test_without_a_manuscript_every_claim_is_listed(project):
    project.claims("printed: 0.921, source: {artifact: scores.csv, column: accuracy, where: {loss: 0.30}}")
    assert texts(page_of(project), "//*[@class='listing']/h2") == ["Reproduced results (1)"]


def page_of_text(empty, name, text):
    empty.write(name, text)
    return page_of(empty, "lint", name)


@pytest.mark.parametrize(
    ("name", "text"),
    [
        (
            "p.tex",
            "A well-\nknown list:\n\\begin{itemize}\\item One\n\\item \\textbf{Two}\\end{itemize}\nDone.",
        ),
        ("p.md", "A list, 3 - 1 long:\n\n- One\n\n1. **Two**\n\nDone.\n"),
    ],
)
def test_the_items_of_a_list_are_set_as_items(empty, name, text):
    assert texts(page_of_text(empty, name, text), "//p[@class='item']") == ["One", "Two"]


def test_a_heading_that_is_the_title_is_set_as_one(paper):
    project = paper("# On Seeds\n\n## Results\n\n### Height\n\nIt is 4.\n", x=4)
    project.edit("audit.yaml", "manuscript", "title: On Seeds\nmanuscript")
    project.claims(f"printed: 4, {source('x')}")
    page = page_of(project)
    assert texts(page, "//article/*[@class='title']") == ["On Seeds"]
    assert texts(page, "//nav/a[@class]") == ["Results", "Height"]


def test_a_reference_to_an_equation_leads_to_it(reviewed):
    reviewed.edit("paper.tex", "as \\cite", "and \\eqref{eq:fit}, as \\cite")
    page = page_of(reviewed)
    (address,) = page.xpath("//a[.='[eq:fit]']/@href")
    assert page.get_element_by_id(address[1:]).xpath(".//mfrac")


def test_an_eps_figure_is_shown_by_its_pdf_and_a_drawing_is_said_to_be_missing(reviewed):
    (reviewed.root / "curve.pdf").rename(reviewed.root / "curve-eps-converted-to.pdf")
    reviewed.write("curve.eps", "%!PS")
    reviewed.edit("paper.tex", "{curve}", "{curve.eps}")
    page = page_of(reviewed)
    assert page.xpath("//article//img")
    assert not page.xpath("//*[@class='absent']")
    reviewed.edit("paper.tex", "\\includegraphics{curve.eps}", "\\begin{tikzpicture}\\end{tikzpicture}")
    assert "not shown" in texts(page_of(reviewed), "//figure/*[@class='absent']")[0]


@pytest.mark.parametrize(
    ("latex", "leaves"),
    [
        (r"\arg\min x", ["arg", "min", "x"]),
        ("x = 10{.}3 \\\n y", ["x", "=", "10.3", "", "y"]),
        (r"x_\text{top\_k}", ["x", "top_k"]),
        (r"f(\text{``a''})", ["f", "(", "“a”", ")"]),
    ],
)
def test_a_formula_shows_no_trace_of_its_source(empty, latex, leaves):
    assert texts(page_of_text(empty, "p.tex", f"So ${latex}$."), "//math//*[not(*)]") == leaves
