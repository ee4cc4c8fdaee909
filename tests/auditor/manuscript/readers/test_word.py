import io
import random
import re
import zipfile
from contextlib import suppress

import pypandoc
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from auditor.manuscript import mentions
from auditor.manuscript.readers import read_file
from auditor.manuscript.readers.word.characters import stretches
from auditor.manuscript.readers.word.package import Package
from auditor.support import limits
from auditor.support.errors import FileError

OFFICE = "http://schemas.openxmlformats.org"
NAMESPACES = (
    f'xmlns:w="{OFFICE}/wordprocessingml/2006/main" xmlns:m="{OFFICE}/officeDocument/2006/math" '
    f'xmlns:mc="{OFFICE}/markup-compatibility/2006" xmlns:o="urn:schemas-microsoft-com:office:office"'
)
PAPER = r"""---
title: Growth of 12 cultures
abstract: A gain of 8.5.
---

# Methods

The dose was 2.[7]{.insertion author="B"}[1]{.deletion author="B"}5 mg,
for 3 × 10^-6^ mol of CO~2~.^[Or 19.5.]

## Fit

So $\gamma = -1.25$ and $p < 4 \times 10^{-3}$, with `k = 99`.

$$y = 0.75 x^{2}$$

1. A first step of 6.5

| Arm  | Mean      | Spread |
|------|-----------|--------|
| Sham | 1.5       | 0.25   |
| Drug | **17.25** | 0.5    |

: Table 2. Outcomes
"""


def docx(body, prologue=""):
    kind = f"{OFFICE}/officeDocument/2006/relationships/officeDocument"
    relation = f'<Relationship Type="{kind}" Target="/word/d.xml"/>'
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("_rels/.rels", f"<Relationships>{relation}</Relationships>")
        archive.writestr(
            "word/d.xml", f"{prologue}<w:document {NAMESPACES}><w:body>{body}</w:body></w:document>"
        )
    return data.getvalue()


def run(text, properties=""):
    return f"<w:r><w:rPr>{properties}</w:rPr><w:t>{text}</w:t></w:r>"


def paragraph(*content):
    return f"<w:p>{''.join(item if item.startswith('<') else run(item) for item in content)}</w:p>"


def mark(step):
    return f'<w:r><w:fldChar w:fldCharType="{step}"/></w:r>'


def opened(code):
    return f"{mark('begin')}<w:r><w:instrText>{code}</w:instrText></w:r>{mark('separate')}"


def field(code, result):
    return opened(code) + result + mark("end")


def cell(text, properties=""):
    return f"<w:tc><w:tcPr>{properties}</w:tcPr>{paragraph(text)}</w:tc>"


def table(*rows):
    return f"<w:tbl>{''.join(f'<w:tr>{row}</w:tr>' for row in rows)}</w:tbl>"


@pytest.fixture(scope="module")
def by_pandoc(tmp_path_factory):
    path = tmp_path_factory.mktemp("word") / "paper.docx"
    pypandoc.convert_text(PAPER, "docx", format="markdown", outputfile=path)
    return path


def test_a_paper_reads_as_pandoc_reads_it(reading, by_pandoc):
    found = reading("paper.docx", by_pandoc.read_bytes())
    assert found.values == [12, 8.5, 2.75, 3e-6, 19.5, -1.25, 4e-3, 0.75, 6.5, 1.5, 0.25, 17.25, 0.5]
    converted = reading("paper.md", pypandoc.convert_file(by_pandoc, "markdown", extra_args=["--standalone"]))
    assert found.values == converted.values
    assert [n["section"] for n in found.numbers[:6]] == ["Title", "Abstract", *["Methods"] * 3, "Fit"]
    assert found.cells == converted.cells
    assert found.cells["Drug", "Mean"] == "*17.25*"
    assert found.document.tables[0].float.name == "Table 2"
    assert found.document.title == "Growth of 12 cultures"
    assert [n["paragraph"] for n in found.numbers[2:5]] == [5, 5, 5]


RAISED = '<w:vertAlign w:val="superscript"/>'
BOX = f"<w:txbxContent>{paragraph('Boxed 2.5')}</w:txbxContent>"
PRINTED = {
    "moved text": (
        paragraph(f"<w:moveFrom>{run('1.5')}</w:moveFrom><w:moveTo>{run('2.5')}</w:moveTo>"),
        [2.5],
    ),
    "insertion that was deleted": (paragraph("2.", f"<w:ins><w:del>{run('9')}</w:del></w:ins>", "5"), [2.5]),
    "deleted end of paragraph": (
        paragraph("<w:pPr><w:rPr><w:del/></w:rPr></w:pPr>", "2.") + paragraph("5"),
        [2.5],
    ),
    "deleted row": (
        table(cell("a") + cell("2.5"), "<w:trPr><w:del/></w:trPr>" + cell("b") + cell("1.5")),
        [2.5],
    ),
    "former formatting": (
        paragraph("1", run("05", f"<w:rPrChange><w:rPr>{RAISED}</w:rPr></w:rPrChange>")),
        [105],
    ),
    "hidden and struck": (paragraph(run("1.5", "<w:vanish/>"), run("3", "<w:strike/>"), "2.5"), [2.5]),
    "exponent in two runs": (paragraph("2 × 10", run("−", RAISED), run("3", RAISED + "<w:b/>")), [2e-3]),
    "raised by hand": (paragraph("2 × 10", run("3", '<w:position w:val="6"/>')), [2e3]),
    "symbol font": (
        paragraph(
            '<w:r><w:sym w:font="Symbol" w:char="F02D"/></w:r>',
            "2 ",
            run("´", '<w:rFonts w:ascii="Symbol"/>'),
            " 10",
            run("3", RAISED),
        ),
        [-2e3],
    ),
    "hyphen that does not break": (paragraph("r = ", "<w:r><w:noBreakHyphen/></w:r>", "0.5"), [-0.5]),
    "tab and break": (
        paragraph("1.5", "<w:r><w:tab/></w:r>", "2.5", "<w:r><w:br/></w:r>", "3.5"),
        [1.5, 2.5, 3.5],
    ),
    "citation": (paragraph("It was 10", field("ADDIN EN.CITE 77", run("12", RAISED)), " in all"), [10]),
    "citation in a control": (
        paragraph(
            f"<w:sdt><w:sdtPr><w:citation/></w:sdtPr><w:sdtContent>{run('(7)')}</w:sdtContent></w:sdt>"
        ),
        [],
    ),
    "fields of results": (
        paragraph(
            field("REF mean", run("1.5")),
            " and ",
            f'<w:fldSimple w:instr="=SUM(A1)">{run("2.5")}</w:fldSimple>',
        ),
        [1.5, 2.5],
    ),
    "cross-reference": (paragraph("See ", field("REF _Ref12 \\r", run("3.2"))), []),
    "bibliography": (
        paragraph(opened("ADDIN ZOTERO_BIBL"), "Lee 12") + paragraph("Wu 13", mark("end")) + paragraph("2.5"),
        [2.5],
    ),
    "typed references": (
        paragraph(run("References", "<w:b/>")) + paragraph("Lee 12, 2011") + paragraph("Table 1. Of 2.5"),
        [2.5],
    ),
    "text box": (
        paragraph(
            f"<w:r><mc:AlternateContent><mc:Choice><w:drawing>{BOX}</w:drawing></mc:Choice><mc:Fallback><w:pict>{BOX}</w:pict></mc:Fallback></mc:AlternateContent></w:r>"
        ),
        [2.5],
    ),
    "phantom": (
        paragraph(
            '<m:oMath><m:phant><m:phantPr><m:show m:val="off"/></m:phantPr><m:e><m:r><m:t>-</m:t></m:r></m:e>'
            "</m:phant><m:r><m:t>2.5</m:t></m:r></m:oMath>"
        ),
        [2.5],
    ),
    "number of an equation": (
        paragraph("<m:oMath><m:r><m:t>x=2.5</m:t></m:r></m:oMath><w:r><w:tab/></w:r>", "(3)"),
        [2.5],
    ),
}


@pytest.mark.parametrize("case", PRINTED)
def test_what_is_printed_is_read(reading, case):
    body, values = PRINTED[case]
    found = reading("paper.docx", docx(body))
    assert (found.values, found.unread) == (values, [])


@pytest.mark.parametrize(
    "body",
    [
        paragraph('<w:r><w:object><o:OLEObject ProgID="Equation.DSMT4"/></w:object></w:r>'),
        paragraph('<w:r><w:object><o:OLEObject ProgID="Excel.Sheet.12"/></w:object></w:r>'),
        paragraph("Table 1. Outcomes") + paragraph("<w:r><w:drawing/></w:r>"),
        paragraph(mark("begin"), "3.5"),
        paragraph("<w:subDoc/>"),
        "<w:altChunk/>",
    ],
)
def test_what_cannot_be_followed_is_unread(reading, body):
    found = reading("paper.docx", docx(paragraph("It was 1.5.") + body))
    assert found.values == [1.5]
    assert [gap["paragraph"] > 1 for gap in found.unread] == [True]


def test_merged_cells_in_a_frame(reading):
    first, below = '<w:vMerge w:val="restart"/>', "<w:vMerge/>"
    inner = table(
        cell("Site", first) + cell("Arm", first) + cell("Score", '<w:gridSpan w:val="2"/>'),
        cell("", below) + cell("", below) + cell("low") + cell("top"),
        cell("North", first) + cell("A") + cell("1.5") + cell(run("2.5", "<w:b/>")),
        cell("", below) + cell("B") + cell("") + cell("3.5"),
    )
    assert reading("paper.docx", docx(table(f"<w:tc>{inner}</w:tc>"))).cells == {
        ("North A", "Score low"): "1.5",
        ("North A", "Score top"): "*2.5*",
        ("North B", "Score top"): "3.5",
    }


REFUSED = {
    "damaged, or is not a Word document": docx(paragraph("1.5"))[:-30],
    "encrypted, or is an old .doc file": b"\xd0\xcf\x11\xe0" + bytes(600),
    "word/d.xml is damaged": docx("<w:p>"),
    "declares a DTD": docx(paragraph("&e;"), '<!DOCTYPE d [<!ENTITY e "1.5">]>'),
    "unpacks to more than the limit": docx(" " * (limits.MIB + 1)),
    "more than 50 deep": docx("<w:tbl><w:tr><w:tc>" * 60 + "</w:tc></w:tr></w:tbl>" * 60),
}


@pytest.mark.parametrize("cause", REFUSED)
def test_a_file_that_cannot_be_read_is_refused(empty, monkeypatch, cause):
    monkeypatch.setattr(limits, "WORD_PART_BYTES", limits.MIB)
    empty.write("paper.docx", REFUSED[cause])
    outcome = empty.audit("coverage", "paper.docx")
    assert outcome.code == 2
    assert "paper.docx" in outcome.text
    assert cause in outcome.text


WRAPPINGS = [
    "{}",
    "<w:ins>{}</w:ins>",
    "<w:hyperlink>{}</w:hyperlink>",
    "{}<w:del><w:r><w:delText>9</w:delText></w:r></w:del>",
]


@settings(max_examples=40)
@given(st.lists(st.integers(1000, 99999), min_size=1, max_size=4), st.randoms(use_true_random=False))
def test_each_place_leads_back_to_the_runs_of_its_digits(tmp_path_factory, hundredths, chance):
    numbers = [f"{count / 100:.2f}" for count in hundredths]
    body = ""
    for number in numbers:
        text = f"It was é {number} in all"
        cut = chance.randrange(len(text))
        body += paragraph(
            *(chance.choice(WRAPPINGS).format(run(piece)) for piece in (text[:cut], text[cut:]))
        )
    path = tmp_path_factory.getbasetemp() / "places.docx"
    path.write_bytes(docx(body))
    found = mentions.find(read_file(path, path.name, path.parent))
    assert [mention.place.paragraph for mention in found] == list(range(1, len(numbers) + 1))
    package = Package(path, path.name)
    for mention, number in zip(found, numbers, strict=True):
        pieces = [stretch for span in mention.parts[0].typed for stretch in stretches(package, span)]
        assert "".join(element.text[start:end] for element, start, end in pieces) == number


def test_any_file_is_read_or_refused(tmp_path, by_pandoc):
    chance, path = random.Random(1), tmp_path / "paper.docx"
    bodies = "".join(body for body, _ in PRINTED.values())
    names = [
        *sorted(set(re.findall(r"<([wm]:\w+)", bodies))),
        "m:f",
        "m:d",
        "m:sup",
        "m:oMathPara",
        "w:footnoteReference",
    ]
    read = 0
    for _ in range(150):
        old, new = chance.sample(names, 2)
        damaged = bytearray(by_pandoc.read_bytes())
        damaged[chance.randrange(len(damaged))] = chance.randrange(256)
        for data in (docx(re.sub(rf"(</?){old}\b", rf"\1{new}", bodies)), damaged):
            path.write_bytes(data)
            with suppress(FileError):
                read += all(
                    found.place.paragraph for found in mentions.find(read_file(path, path.name, tmp_path))
                )
    assert read > 150
