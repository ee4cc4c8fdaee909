"""Seeded properties of the LaTeX and plain text readers."""

from decimal import Decimal

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from auditor.manuscript import mentions
from auditor.manuscript.readers import read_file
from auditor.manuscript.source import SavedText
from auditor.support.errors import FileError

# Each has @ where the digits go: first in the preamble, then in the text.
WAYS = [
    ("", "a mean of @"),
    ("", "né à Zürich --- \\emph{so}  \t @\\%"),
    ("", "$x =\n  @$"),
    ("", "$\\mathbf{@}\\times10^{-3}$"),
    ("", "% not 7\n   @"),
    ("", "\\footnote{about @}"),
    ("", "\\num{@} and"),
    ("", "\\SI{@}{\\metre}"),
    ("", "\\begin{tabular}{l>{$}r<{$}} a & @ \\\\ \\end{tabular}"),
    ("", "\\begin{figure}\\caption{Of @.}\\end{figure}"),
    ("", "\\iffalse 8 \\else @ \\fi"),
    ("", "\\replaced{@}{9}"),
    ("\\newcommand{\\NAME}{@}", "\\NAME{}"),
    ("\\def\\NAME#1;{\\textbf{#1}}", "\\NAME @;"),
    ("\\newcommand{\\NAME}[1][@]{$#1$}", "\\NAME,"),
    ("\\def\\NAMEa{@}\\edef\\NAME{\\NAMEa}", "\\csname NAME\\endcsname"),
]
DIGITS = st.decimals(min_value="0.01", max_value="99999", places=2).map(str)


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    return tmp_path_factory.mktemp("places")


def found(folder, name, data):
    (folder / name).write_bytes(data)
    return mentions.find(read_file(folder / name, name, folder))


@settings(max_examples=100)
@given(
    st.lists(st.tuples(st.sampled_from(WAYS), DIGITS), min_size=1, max_size=8),
    st.sampled_from(["\n", "\r\n", "\r"]),
    st.sampled_from(["", "\ufeff"]),
)
def test_a_numbers_place_holds_its_digits_in_the_file_as_saved(folder, numbers, line_end, mark):
    preamble, body = [], []
    for letter, ((definition, use), digits) in zip("abcdefgh", numbers, strict=False):
        preamble.append(definition.replace("NAME", f"my{letter}").replace("@", digits))
        body.append(use.replace("NAME", f"my{letter}").replace("@", digits))
    text = "".join(preamble) + "\n\\begin{document}\n" + " and\n".join(body) + "\n\\end{document}\n"
    data = (mark + text.replace("\n", line_end)).encode()
    saved, lines, typed = SavedText(data), text.split("\n"), []
    for mention in found(folder, "p.tex", data):
        (span,) = mention.parts[0].typed
        start, end = span.as_saved(saved)
        typed.append(saved.text[start:end])
        assert lines[mention.place.line - 1][mention.place.column - 1 :].startswith(typed[-1])
        assert mention.printed.numbers[0].as_tuple().digits == Decimal(typed[-1]).as_tuple().digits
    assert sorted(typed) == sorted(digits for _, digits in numbers)


COMMANDS = """def let edef newcommand csname endcsname expandafter ifx ifnum ifcase iffalse ifodd if else or
fi newif ifthenelse num SI qtyrange tablenum multicolumn{2}{c} multirow{-2}{*} caption captionof{table} label
footnote section title abstract textbf bf frac input endinput endhead hline cmidrule( startdata tablehead
enddata bgroup egroup item verb arabic{a} setcounter{a} documentclass usepackage ( ) [ ] ' the hbox appendix
NewDocumentCommand newenvironment newcolumntype Sexpr cite unless global textsuperscript vskip \\ a a"""
ENVIRONMENTS = "tabular longtable deluxetable table subtable document abstract align a"
PIECES = [*"{{}}[]$&^_~#%*\n\t 1,-=", "\n\n", "2.5", "#1", "$$", "⁻³", "10", "1e5", "minus "]
PIECES += [f"\\{name}" for name in COMMANDS.split()]
for name in ENVIRONMENTS.split():
    PIECES += [f"\\begin{{{name}}}", f"\\begin{{{name}}}{{lSr@{{.}}l}}", f"\\end{{{name}}}"]


@given(st.lists(st.sampled_from(PIECES), max_size=25).map("".join), st.sampled_from(["p.tex", "p.txt"]))
def test_any_text_is_read_or_refused_and_its_digits_lead_back(folder, text, name):
    try:
        numbers = found(folder, name, text.encode())
    except FileError:
        return
    for mention in numbers:
        assert mention.printed.text == mention.block.text[mention.start : mention.end]
        for part in mention.parts:
            assert all(0 <= span.start <= span.end <= len(text) for span in part.typed)
            assert part.place.line <= text.count("\n") + 1
        if mention.block.cell:
            line, offset = mention.block.line
            assert line[offset:].startswith(mention.block.text)
            assert len(mention.block.cell.column_headers) <= mention.block.cell.table.header_rows
