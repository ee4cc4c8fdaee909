"""Marked copies, read back by other programs than those that write them."""

import io
import re
import zipfile

import pypandoc
import pypdf
import pypdfium2
import pytest
import typst

SLIP = "The effect is clear, t(28) = 1.20, p = .01."
WRONG = "quote: 'reach {} on', source: {artifact: r.json, pointer: /score}"
RIGHT = "printed: 48, source: {artifact: r.json, pointer: /runs}"
FALSE = "quote: It never fails, sources: {runs: {artifact: r.json, pointer: /runs}}, holds: runs < 5"
TEXT = f"We reach 0.925 on 48 runs. It never fails. {SLIP}"


@pytest.fixture
def results(empty):
    empty.write("r.json", '{"score": 0.871, "runs": 48}')
    empty.claims(WRONG, RIGHT, FALSE)
    return empty


def write_pdf(project, source):
    project.write("paper.pdf", typst.compile(source.encode(), ignore_system_fonts=True))


def write_word(project, markdown):
    pypandoc.convert_text(markdown, "docx", "markdown", outputfile=project.root / "paper.docx")


def annotations(path):
    """Each one's page, the text under it if it is a highlight, and its note."""
    drawn, found = pypdfium2.PdfDocument(path), []
    for number, page in enumerate(pypdf.PdfReader(path).pages):
        for annotation in (reference.get_object() for reference in page.annotations or ()):
            under = ""
            if annotation["/Subtype"] == "/Highlight":
                left, top, right, _, _, bottom, _, _ = map(float, annotation["/QuadPoints"][:8])
                under = drawn[number].get_textpage().get_text_bounded(left + 2, bottom, right - 2, top)
            found.append((number + 1, under.strip(), annotation["/Contents"]))
    return found


def comments(path):
    """The text under each comment, with the comment, as pandoc reads them."""
    text = pypandoc.convert_file(path, "html", extra_args=["--track-changes=all", "--wrap=none"])
    starts = re.finditer(r'<span class="comment-start" id="(\d+)"[^>]*>(.*?)</span>', text, re.DOTALL)
    found = []
    for start in starts:
        under = text[start.end() : text.index(f'<span class="comment-end" id="{start[1]}"')]
        under = re.sub(r'(?s)<span class="comment-start".*?</span>|<[^>]*>', "", under)
        found.append((under, re.sub("<[^>]*>", "", start[2])))
    return found


def plain(path):
    return pypandoc.convert_file(path, "markdown")


def test_a_pdf_gets_a_highlight_and_a_note_on_each_problem(results):
    write_pdf(results, f"#lorem(40)\n#pagebreak()\n{TEXT}")
    original = results.snapshot()
    assert results.audit("run", "--manuscript", "paper.pdf", "-o", "review.pdf").code == 1
    summary, *notes = annotations(results.root / "review.pdf")
    assert summary[2].startswith("Failed. 3 claims: 1 verified, 2 mismatch.")
    assert [note[:2] for note in notes] == [(2, "0.925"), (2, "It never fails."), (2, ".01")]
    assert "Printed 0.925, observed 0.871." in notes[0][2]
    assert original.items() <= results.snapshot().items()
    before, after = (pypdf.PdfReader(results.root / name).pages for name in ("paper.pdf", "review.pdf"))
    assert [page.extract_text() for page in before] == [page.extract_text() for page in after]


def test_a_page_that_cannot_be_read_gets_a_note(empty):
    write_pdf(empty, f"{SLIP}\n#pagebreak()\n#circle(radius: 6cm)")
    assert empty.audit("lint", "paper.pdf", "-o", "review.pdf").code == 1
    summary, slip, picture = annotations(empty.root / "review.pdf")
    assert summary[2].startswith("1 finding")
    assert slip[:2] == (1, ".01")
    assert picture[:2] == (2, "")
    assert "The page has no text" in picture[2]


def test_a_problem_without_a_place_and_a_partial_run_are_in_the_summary(results):
    write_pdf(results, "There is no number here.")
    results.audit("run", "--manuscript", results.root / "paper.pdf", "--only", "c1", "-o", "review.pdf")
    ((_, _, summary),) = annotations(results.root / "review.pdf")
    assert "partial run: 1 of 3 claims" in summary
    assert "Claim c1" in summary.partition("no place in this file")[2]


def test_word_gets_a_comment_on_each_problem(results):
    write_word(results, TEXT.replace("0.925", "0.9**25**"))
    results.edit("claims/main.yaml", "id: c0, says: A statement", 'id: c0, says: "</w:t> & \\e"')
    assert results.audit("run", "--manuscript", "paper.docx", "-o", "review.docx").code == 1
    summary, *notes = comments(results.root / "review.docx")
    assert summary[1].startswith("Failed. 3 claims")
    assert [under for under, _ in notes] == ["0.925", "It never fails.", ".01"]
    assert "&lt;/w:t&gt; &amp; \\x1b" in notes[0][1]
    assert plain(results.root / "review.docx") == plain(results.root / "paper.docx")


def test_word_keeps_its_own_comments_changes_formulas_and_footnotes(empty):
    comment = '[Is it?]{.comment-start id="7" author="B"}So[]{.comment-end id="7"}'
    change = '[t(30) = 1.10, p = .02]{.insertion author="B"}'
    write_word(empty, f"{comment} we see {change}. Also $t(40) = 1.00, p = .03$.^[{SLIP}]")
    assert empty.audit("lint", "paper.docx", "-o", "review.docx").code == 1
    found = comments(empty.root / "review.docx")
    assert ("So", "Is it?") in found
    slips = [under for under, note in found if note.startswith("Lint finding")]
    assert [slips[0], slips[2]] == [".02", ".01"]
    assert ".03" in slips[1]
    assert plain(empty.root / "review.docx") == plain(empty.root / "paper.docx")


def test_word_without_a_part_for_comments_gets_one(empty):
    write_word(empty, SLIP)
    stripped = io.BytesIO()
    with zipfile.ZipFile(empty.root / "paper.docx") as old, zipfile.ZipFile(stripped, "w") as new:
        for name in old.namelist():
            if name != "word/comments.xml":
                new.writestr(name, re.sub(rb"<[^<>]*comments\.xml[^<>]*>", b"", old.read(name)))
    empty.write("paper.docx", stripped.getvalue())
    empty.audit("lint", "paper.docx", "-o", "review.docx")
    assert comments(empty.root / "review.docx")[1][0] == ".01"
    with zipfile.ZipFile(empty.root / "review.docx") as copy:
        assert b'PartName="/word/comments.xml"' in copy.read("[Content_Types].xml")
        assert b'/comments" Target="comments.xml"' in copy.read("word/_rels/document.xml.rels")


def test_a_damaged_picture_in_a_word_file_is_an_error(empty):
    write_word(empty, SLIP)
    path = empty.root / "paper.docx"
    with zipfile.ZipFile(path, "a") as archive:
        archive.writestr("word/media/plot.png", "whole picture")
    path.write_bytes(path.read_bytes().replace(b"whole picture", b"other picture"))
    outcome = empty.audit("lint", "paper.docx", "-o", "review.docx")
    assert (outcome.code, (empty.root / "review.docx").exists()) == (2, False)
    assert "paper.docx is damaged" in outcome.text


@pytest.mark.parametrize(
    ("command", "complaint"),
    [
        ("run --manuscript paper.pdf -o paper.pdf", "not overwritten"),
        ("run --manuscript paper.pdf -o link.pdf", "not overwritten"),
        ("lint paper.pdf -o paper.pdf", "not overwritten"),
        ("lint paper.pdf -o link.pdf", "not overwritten"),
        ("lint paper.md -o paper.pdf", "paper.md is no .pdf file"),
        ("lint paper.pdf -o review.docx", "paper.pdf is no .docx file"),
        ("run --only c1 -o review.pdf", "needs a manuscript"),
        ("lint paper.pdf --format pdf", "Name it with -o"),
    ],
)
def test_a_refusal_changes_no_file(results, command, complaint):
    write_pdf(results, TEXT)
    results.write("paper.md", TEXT)
    (results.root / "link.pdf").symlink_to("paper.pdf")
    before = results.snapshot()
    outcome = results.audit(*command.split())
    assert outcome.code == 2
    assert complaint in outcome.text
    assert results.snapshot() == before
