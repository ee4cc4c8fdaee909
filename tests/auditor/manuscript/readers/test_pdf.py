import random
import re

import pypdfium2
import pytest
import typst

from auditor.manuscript import mentions
from auditor.support import limits


def pdf(source):
    return typst.compile(source.encode(), ignore_system_fonts=True)


def drawn(content, font="/BaseFont /Helvetica", trailer=""):
    """A page with these operators, for what Typst does not write."""
    return f"""%PDF-1.4
1 0 obj <</Type /Catalog /Pages 2 0 R>> endobj
2 0 obj <</Type /Pages /Kids [3 0 R] /Count 1>> endobj
3 0 obj <</Type /Page /Parent 2 0 R /MediaBox [0 0 600 800] /Contents 4 0 R
  /Resources <</Font <</F <</Type /Font /Subtype /Type1 {font}>> >> >> >> endobj
4 0 obj <</Length {len(content)}>> stream
{content}
endstream endobj
trailer <</Root 1 0 R {trailer}>>
%%EOF""".encode()


TEXT = (
    "#lorem(70) We saw $2.5 times 10^(-7)$ of them. #lorem(160) The bias was $-0.75$ in 48 runs. #lorem(120)"
)
PAGES = {
    "plain": "",
    "two columns with line numbers": '#set page(columns: 2, height: 9cm)\n#set par.line(numbering: "1")',
    "line numbers on each page": (
        '#set page(height: 9cm)\n#set par.line(numbering: "1", numbering-scope: "page")'
    ),
    "every fifth line": "#set page(height: 12cm)\n#set par.line(numbering: n => if calc.rem(n, 5) == 0 [#n])",
    "every fifth line of short columns": (
        "#set page(columns: 2, height: 8cm)\n#set par.line(numbering: n => if calc.rem(n, 5) == 0 [#n])"
    ),
    "line numbers at the right": '#set par.line(numbering: "1", number-margin: right)',
    "page numbers": '#set page(height: 7cm, numbering: "1 / 1")',
    "one numbered page": '#set page(numbering: "1")',
    "pages of a journal": (
        "#set page(height: 8cm, header: context [J. Tests 14 #h(1fr) #(here().page() + 730)])"
    ),
    "double spacing": '#set page(height: 9cm, numbering: "1")\n#set par(leading: 1.6em, justify: true)',
    "stamp and watermark": (
        "#set page(background: rotate(45deg, text(60pt)[DRAFT 3]),"
        "foreground: place(left + horizon, rotate(-90deg, reflow: true)[preprint 77 of 9 May]))"
    ),
}


@pytest.mark.parametrize("case", PAGES)
def test_only_the_text_of_a_page_is_read(reading, case):
    found = reading("paper.pdf", pdf(f"{PAGES[case]}\n{TEXT}"))
    assert (found.values, found.unread) == ([2.5e-7, -0.75, 48], [])


PRINTED = {
    "superscript glyphs": ("About 3 × 10#super[5] and 4 × 10#super[−2] in m#super[2].", [3e5, 4e-2]),
    "scaled superscripts": ("#set super(typographic: false)\nAbout 3 × 10#super[12] here.", [3e12]),
    "subscripts": ("The CO#sub[2] level $x_1^2 = 4.5$ and $F_(1,28) = 5.5$.", [4.5, 5.5]),
    "footnotes": ("It was 7.25#footnote[Or 1.5.] in 30#footnote[B.] runs of $10^2$.", [7.25, 30, 100, 1.5]),
    "footnote on a power": ("So $p = 10^(-3)$#footnote[Or 1.5.] in all.", [1e-3, 1.5]),
    "two numbered lines": ('#set par.line(numbering: "1")\nIt was 4.5.\n\nAnd 6.5.', [4.5, 6.5]),
    "counts that rise with the page": ("With 13 rats#pagebreak() With 14 rats", [13, 14]),
    "raised citations": ("It was shown#super[12,13] to be 4.5.#super[14]", [4.5]),
    "a small fraction": ("The ratio was $3.5/7.25$ in all.", [3.5, 7.25]),
    "thousands": ("Of $12 thin 500$ and 1,250 cells.", [12500, 1250]),
    "groups of decimals": ("Of $0.123 thin 45$ in all.", [0.12345]),
    "struck out": ("It was #strike[about 3.5] #underline[4.5] or #overline[5.5] in all.", [4.5, 5.5]),
    "numbered equations": (
        '#set math.equation(numbering: "(1)")\nSo\n$ y = 2.5 x $\nand\n$ z = a / b $',
        [2.5],
    ),
    "a range over two lines": (
        "#set page(width: 6cm)\nThe range was about 1.5–#linebreak()2.5 in all.",
        [1.5, 2.5],
    ),
    "numbered list": ("The gains:\n+ First 8.5\n+ Then 9.5", [8.5, 9.5]),
    "heading that runs in": ("= 1 Aims\n*1.1. Scope.* It was 4.5.", [4.5]),
    "contents": ('#set heading(numbering: "1.1")\n#outline()\n= Aims\n== Scope\nIt was 4.5.', [4.5]),
    "references": (
        "It was 4.5.\n= References\nLee, J. Tests 12, 33 (2011).\n= Further runs\nOf 5.5.",
        [4.5, 5.5],
    ),
    "authors in bold": (
        "Of 4.5.\n= References\n*1\\. Lee A, Wu BC, Roe D, Kim*\n\n"
        "E. 2011. Tests 12:33.\n\n2\\. Wu B. 2012. Tests 7.",
        [4.5],
    ),
    "text after references": ("= References\nLee, J. Tests 12, 33 (2011).\n\nLoss of 5.5 there.", [5.5]),
    "references with no heading": (
        "It was 4.5.\n\n" + "\n\n".join(f"[{n}] A. Lee, Tests {n}7, 33 (2011)." for n in (1, 2, 3)),
        [4.5],
    ),
    "text in a figure": (
        "#lorem(40)\n#figure(box(width: 6cm, height: 3cm)[#place(circle(radius: 1.4cm)) #place(dx: -6mm)[0.8]"
        "#place(bottom, dy: 2mm)[10 #h(1cm) 20]], caption: [Of 4.5.])\n#lorem(30) And 5.5.",
        [4.5, 5.5],
    ),
    "a column that counts": (
        "#table(columns: 2, stroke: none, [Seed], [Loss], [1], [0.5], [2], [0.25], [3], [0.75], [4], [1.5])",
        [1, 0.5, 2, 0.25, 3, 0.75, 4, 1.5],
    ),
    "a page on its side": ("#rotate(-90deg, reflow: true)[The slope was $3 times 10^4$ here.]", [3e4]),
}


@pytest.mark.parametrize("case", PRINTED)
def test_what_is_printed_is_read(reading, case):
    source, values = PRINTED[case]
    found = reading("paper.pdf", pdf(source))
    assert (found.values, found.unread) == (values, [])


def test_sections_and_sentences_run_over_columns_and_pages(reading):
    source = """
    #set page(columns: 2, height: 7cm, numbering: "1")
    #set heading(numbering: "1.1")
    #set par(justify: true)
    #text(20pt)[On growth]
    = Methods
    #lorem(60) It took 1.5 days.
    == Fitting
    #lorem(50) The growth of the cul-#linebreak(justify: true)tures
    that we had kept was#colbreak()near 2.5 in all.
    = Results
    It was 3.5.
    """
    found = reading("paper.pdf", pdf(source))
    assert [number["section"] for number in found.numbers] == ["1", "1.1", "2"]
    assert found.document.title == "On growth"
    assert (
        mentions.find(found.document)[1].sentence
        == "The growth of the cultures that we had kept was near 2.5 in all."
    )


HEADER = "[Arm], [Mean], [Spread]"
CELLS = "[Sham], [$-1.25$], [0.5 ± 0.1], [Treated mice], [*12.5*], [$3 times 10^2$]"
TABLES = {
    "grid": f"table(columns: 3, {HEADER}, {CELLS})",
    "three rules": f"table(columns: 3, stroke: none, table.hline(), {HEADER}, table.hline(), {CELLS}, "
    "table.hline())",
    "one rule": f"table(columns: 3, stroke: none, {HEADER}, table.hline(), {CELLS})",
    "no rule": f"table(columns: 3, stroke: none, align: right, {HEADER}, {CELLS})",
}


@pytest.mark.parametrize("position", ["top", "bottom"])
@pytest.mark.parametrize("case", TABLES)
def test_tables(reading, case, position):
    figure = f"#figure({TABLES[case]}, caption: [Outcomes])"
    source = f"#set figure.caption(position: {position})\n#lorem(40)\n{figure}\n#lorem(40)"
    found = reading("paper.pdf", pdf(source))
    assert found.cells == {
        ("Sham", "Mean"): "−1.25",
        ("Sham", "Spread"): "0.5 ± 0.1",
        ("Treated mice", "Mean"): "*12.5*",
        ("Treated mice", "Spread"): "3 × 10^{2}",
    }
    assert found.document.tables[0].float.name == "Table 1"


def test_headers_on_two_levels_and_groups_of_rows(reading):
    source = """#table(columns: 4, stroke: none, align: center + horizon, table.hline(),
      [], [], table.cell(colspan: 2)[Score], table.hline(start: 2),
      [Site], [Arm], [low], [top], table.hline(),
      table.cell(rowspan: 3)[North], [A], [1.5], [2.5], [B], [], [3.5], [C], [4.5], [], table.hline())"""
    assert reading("paper.pdf", pdf(source)).cells == {
        ("North A", "Score low"): "1.5",
        ("North A", "Score top"): "2.5",
        ("North B", "Score top"): "3.5",
        ("North C", "Score low"): "4.5",
    }


def test_a_table_over_two_pages_is_one(reading):
    rows = ", ".join(f"[Run {chr(97 + index)}], [{index}.5]" for index in range(20))
    found = reading(
        "paper.pdf", pdf(f"#set page(height: 11cm)\n#table(columns: 2, table.header[Name][Loss], {rows})")
    )
    assert len(found.document.tables) == 1
    assert found.cells == {(f"Run {chr(97 + index)}", "Loss"): f"{index}.5" for index in range(20)}


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (drawn("0 0 m 300 700 l 500 0 l f"), "no text"),
        (drawn("0 0 m 300 700 l 500 0 l f BT /F 10 Tf 300 20 Td (1) Tj ET"), "no text"),
        (drawn("BT /F 10 Tf 100 400 Td (Table 1: Scores) Tj ET 90 390 m 300 390 l 90 200 l f"), "picture"),
        (drawn("BT /F 10 Tf 3 Tr 100 400 Td (The mean was 4.5) Tj ET"), "is a scan"),
        (drawn(r"BT /F 10 Tf 100 400 Td (The slope was \0014.5) Tj ET"), "which sign"),
    ],
)
def test_what_cannot_be_read_is_unread(reading, data, cause):
    (gap,) = reading("paper.pdf", data).unread
    assert gap["page"] == 1
    assert cause in str(gap)


def test_a_footnotes_mark_in_the_run_of_an_exponent(reading):
    text = "BT /F 10 Tf 100 400 Td (It was near 10) Tj /F 7 Tf 3.6 Ts [(3) -70 (1)] TJ ET "
    note = "BT /F 6 Tf 3 Ts 100 100 Td (1) Tj /F 8 Tf 0 Ts (A remark) Tj ET"
    assert reading("paper.pdf", drawn(text + note)).values == [1000]


def test_a_sign_under_the_code_of_a_digit(reading):
    mapping = "/ToUnicode 5 0 R>> >> >> >> endobj\n5 0 obj <</Length 38>> stream\n"
    mapping += "1 beginbfchar <2D> <0032> endbfchar\nendstream"
    data = drawn("BT /F 10 Tf 100 400 Td (The slope was -4.5) Tj ET").replace(
        b">> >> >> >>", mapping.encode()
    )
    assert pypdfium2.PdfDocument(data)[0].get_textpage().get_text_range() == "The slope was 24.5"
    assert reading("paper.pdf", data).values == [-4.5]


LOCK = f"/ID [<00> <00>] /Encrypt <</Filter /Standard /V 1 /R 2 /P -4 /O <{'11' * 32}> /U <{'22' * 32}>>>"


@pytest.mark.parametrize(
    ("data", "cause"),
    [(b"The mean was 4.5.", "is damaged"), (b"", "is damaged"), (drawn("", trailer=LOCK), "is encrypted")],
)
def test_a_file_that_cannot_be_read_is_refused(empty, data, cause):
    empty.write("paper.pdf", data)
    outcome = empty.audit("coverage", "paper.pdf")
    assert outcome.code == 2
    assert f"paper.pdf {cause}" in outcome.text


def test_limits_of_pages_and_time(empty, monkeypatch):
    with pypdfium2.PdfDocument.new() as document:
        for _ in range(limits.PDF_PAGES + 1):
            document.new_page(10, 10).close()
        document.save(empty.root / "paper.pdf")
    assert "more pages than the limit of 3,000" in empty.audit("coverage", "paper.pdf").text
    monkeypatch.setattr(limits, "PDF_SECONDS", 0)
    assert "takes longer to read than the limit" in empty.audit("coverage", "paper.pdf").text


def test_no_module_is_imported_from_the_papers_folder(empty, reading):
    empty.write("pypdfium2.py", "raise SystemExit(3)")
    assert reading("paper.pdf", pdf("It was 4.5.")).values == [4.5]


def test_each_place_leads_to_the_box_of_its_digits(empty, reading):
    chance = random.Random(3)
    numbers = [f"{chance.uniform(1, 900):.2f}" for _ in range(60)]
    forms = ["#lorem({1}) {0} ", "$alpha = {0}$ #lorem({1}) ", "office *{0}* #lorem({1})\n\n"]
    text = "".join(chance.choice(forms).format(number, chance.randrange(1, 30)) for number in numbers)
    found = mentions.find(reading("paper.pdf", pdf(f"#set page(columns: 2, height: 9cm)\n{text}")).document)
    assert [mention.printed.text for mention in found] == numbers
    with pypdfium2.PdfDocument(empty.root / "paper.pdf") as document:
        for mention in found:
            page = document[mention.place.page - 1].get_textpage()
            (span,) = mention.parts[0].typed
            boxes = [
                page.get_rect(index) for index in range(page.count_rects(span.start, span.end - span.start))
            ]
            assert "".join(page.get_text_bounded(*box).strip() for box in boxes) == mention.printed.text


def test_any_file_is_read_or_refused(empty):
    chance = random.Random(2)
    words = [
        "1",
        "2.5",
        "Table 1:",
        "Figure 2.",
        "References",
        "(3)",
        "a b c of the and so on-",
        r"\001",
        "1 Aims",
    ]
    codes = set()
    for round_ in range(8):
        content = ""
        for _ in range(150):
            size, x, y = (
                chance.choice([0, 7, 10, 10, 14]),
                chance.randrange(12) * 40,
                chance.randrange(50) * 12,
            )
            content += f"BT /F {size} Tf {x} {y} Td ({chance.choice(words)}) Tj ET\n"
            content += chance.choice(["", "", f"40 {y} 400 0.5 re f\n", f"{x} {y} 30 30 re S\n"])
        data = bytearray(drawn(content))
        data[chance.randrange(300 if round_ % 2 else len(data))] = chance.randrange(256)
        empty.write("paper.pdf", bytes(data))
        outcome = empty.audit("coverage", "paper.pdf")
        assert outcome.code in (0, 1) or re.search(r"paper\.pdf is damaged, or is not a PDF", outcome.text)
        codes.add(outcome.code)
    assert 1 in codes


def test_the_pages_of_a_long_paper_keep_their_order(reading):
    heights = [page + 0.5 for page in range(20)]
    pages = [
        f"#v({page}cm) The {'tall ' * page}tree had grown to {x} by then." for page, x in enumerate(heights)
    ]
    assert reading("paper.pdf", pdf("\n#pagebreak()\n".join(pages))).values == heights
