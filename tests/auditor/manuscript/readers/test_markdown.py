import json
import re
from contextlib import suppress

import pypandoc
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from auditor.manuscript import mentions
from auditor.manuscript.readers import read_file
from auditor.manuscript.source import SavedText
from auditor.support.errors import FileError

PRINTED = {
    "emphasis": ("It rose **1.5** or _2.5_ or **3**.5.", [1.5, 2.5, 3.5]),
    "scripts": ("We had 2 × 10^-3^ and 4 × 10<sup>5</sup> of CO~2~, or ~6 to ~7.", [2e-3, 4e5, 6, 7]),
    "entities": ("A slope of &minus;0.5&#160;and \\-0.25.", [-0.5, -0.25]),
    "formulas": (r"So $\beta_1 = -0.5$ and \(3 \times 10^{2}\), at $5 or $6.", [-0.5, 300, 5, 6]),
    "display": ("$$\na = 1.5\n- b \\cdot 2.5\n$$ {#eq-3}", [1.5, 2.5]),
    "raw latex": ("\\newcommand{\\rate}{4.5}\n\nIt was \\rate. \\vspace{3mm}", [4.5]),
    "links": ("See [7 mice](http://a.org/8), [9](#ref-a), <http://a.org/10>.\n\n[a]: http://b.org/11", [7]),
    "citations": ("As [see @lee2020, p. 33; @wu] and @lee2021 [p. 4] say, @fig-2 has 5.5.", [5.5]),
    "bookdown": (r"Table \@ref(tab:t2) has 5.5.", [5.5]),
    "comments": ("It was 1.5 <!-- or 2.5\n\nor 3.5 --> and `<!--` 4.5 -->.", [1.5, 4.5]),
    "comment that never closes": ("<!-- It was 1.5.\n\nAnd 2.5.", [1.5, 2.5]),
    "comment before text": ("<!-- a -->      It was 1.5.", [1.5]),
    "script that never closes": ("<style> was on 12.5 of them.\n\nAnd 2.5.", [12.5, 2.5]),
    "script": ("<script>\nx = 1.5\n\ny = 3\n</script> And 2.5.", [2.5]),
    "indented sentence": (
        "\tThe mean was near 1.5 in all.\n\nA\n\n    |a|b|\n    |-|-|\n    |c|2.5|",
        [1.5, 2.5],
    ),
    "text between rules": ("---\n# A\nOf 1.5\n\n---\nNote: 2.5\n\n---\nkey: 3.5\n\n---", [1.5, 2.5, 3.5]),
    "braces in prose": ("The set {n=30} and $x = 1.5, y% = 2.5$.", [30, 1.5, 2.5]),
    "indented html": ("<div>\n\n    <p>It was 1.5.</p>\n\n</div>", [1.5]),
    "code": ("`x = 1.5`\n\n    2.5\n\n```python\n3.5\n```\n\n4.5", [4.5]),
    "tracked changes": ("0.[4]{.insertion}[9]{.deletion}5, {~~1.5~>2.5~~}{-- 3.5--}, ~~4.5~~", [0.45, 2.5]),
    "attributes": ("# Aims {#sec-1 .unnumbered}\n\n![A](a2.png){width=50%}\n\nA [3.5]{.smallcaps}", [3.5]),
    "inline note": ("It was 1.5.^[Or 2.5 [sic].]", [1.5, 2.5]),
    "notes in a row": ("A[^1] b[^2]\n\n[^1]: 1.5\n[^2]: 2.5\n[^3]: Unused, 3.5", [1.5, 2.5]),
    "note of paragraphs": ("A[^n]\n\n# References\n\nLee, 7.\n\n[^n]: B\n\n    Or 2.5", [2.5]),
    "definition": ("Dose\n\n:   About 1.5\n\n    or 2.5", [1.5, 2.5]),
    "definition under its term": ("Dose\n:   About 1.5\n\n    or 2.5", [1.5, 2.5]),
    "result in a citation": ("As [see @lee, who found 2.5; @wu, p. 33] say.", [2.5]),
    "result as a link": ("It was [2.5][run].\n\n[run]: http://a.org/7", [2.5]),
    "formula in a directive": ("```{math}\nx = 2.5\n```", [2.5]),
    "lettered list": ("(a) About 1.5\n\n    or 2.5\n\n(2) 3.5", [1.5, 2.5, 3.5]),
    "admonition": ("!!! note\n\n    About 1.5", [1.5]),
    "divisions": ("::: {.callout-note}\n1.5\n:::\n\n::: {.content-hidden}\n2.5\n:::\n\n3.5", [1.5, 3.5]),
    "head": (
        "---\ntitle: On 8 mice\nfontsize: 11pt\nn: 2.5\nabstract: >\n  Of 1.5\n---\n{{< meta n >}}",
        [8, 1.5, 2.5],
    ),
    "captions of chunks": (
        '```{r a, fig.cap="Of 1.5", fig.width=7}\n#| tbl-cap: Of 2.5\nx <- 3\n```',
        [2.5, 1.5],
    ),
    "chunk that is left out": ('```{r a, include=FALSE, fig.cap="Of 1.5"}\n```\n2.5', [2.5]),
    "stars that multiply": ("Of 1.5*10^-3^ and 2.5*10^-4^.", [1.5e-3, 2.5e-4]),
    "results set as code": ("It was `0.934`, `92%` and `δ = 0.2`, by `f(3)`.", [0.934, 0.92, 0.2]),
    "a rare value set as code": ("Use `3.11` to `3.13`, and get 4.5.", [4.5]),
    "hidden html": ('<span style="display: none">3.5</span> <div hidden>2.5</div> 4.5', [4.5]),
    "roles": ("So {math}`x = 4.5` and {eval}`y + 3`.", [4.5]),
    "references in bold": ("Of 1.5.\n\n**References**\n\n1. Lee. Rats 12, 34 (2011).", [1.5]),
    "macro in the head": ("---\nheader-includes:\n- \\def\\rate{4.5}\\gap{3}\n---\nOf \\rate.", [4.5]),
    "picture after a table": ("Table 1: A\n\n|a|b|\n|-|-|\n|c|2.5|\n\n![](a.png)", [2.5]),
    "code in a formula": ("So $p = `r round(x$p, 3)`$ and 2.5.", [2.5]),
}


@pytest.mark.parametrize("case", PRINTED)
def test_what_is_printed_is_read(reading, case):
    text, values = PRINTED[case]
    found = reading("paper.qmd", text.encode())
    assert (found.values, found.unread) == (values, [])


@pytest.mark.parametrize(
    "text",
    [
        "{{< include absent.qmd >}}",
        "{{< include paper.qmd >}}",
        "{{< include ../outside.qmd >}}",
        "{{< embed results.ipynb#table >}}",
        "{{< var absent >}}",
        "```{r child=parts}\n```",
        "```{csv-table}\n:file: a.csv\n```",
        "```\nnever closed 3.5",
        "---\nabstract: a: b 3.5\n---",
    ],
)
def test_what_cannot_be_followed_is_unread(empty, reading, text):
    empty.write("../outside.qmd", "It was 9.5.")
    found = reading("paper.qmd", f"It was 1.5.\n\n{text}\n")
    assert set(found.values) == {1.5}
    assert {gap["line"] for gap in found.unread} == {3}


@pytest.mark.parametrize(
    "text",
    [
        "---\ninclude-after-body: tables.tex\n---\n",
        "---\noutput:\n  pdf_document:\n    includes: {in_header: absent.tex}\n---\n",
        "Table 1: Scores\n\n![](scores.png)",
        "::: {#tbl-scores}\n![](scores.png)\n\nScores\n:::",
    ],
)
def test_what_the_build_adds_and_tables_as_pictures_are_unread(reading, text):
    found = reading("paper.qmd", f"{text}\n\nIt was 1.5.")
    assert (found.values, len(found.unread)) == ([1.5], 1)


def test_macros_come_from_a_file_in_the_head(empty, reading):
    empty.write("numbers.tex", r"\newcommand{\rate}{4.5}")
    (number,) = reading("paper.qmd", "---\ninclude-in-header: numbers.tex\n---\nOf $\\rate$.").numbers
    assert (number["text"], number["file"]) == ("4.5", "numbers.tex")


def test_included_numbers_have_their_own_places(empty, reading):
    empty.write("paper/parts/_a.qmd", "# Results\n\nIt was 1.5.[^n]\n")
    empty.write("paper/b.Rmd", "And 2.5.\n")
    empty.write("paper/_variables.yml", "best:\n  score: 3.5\n")
    text = (
        "{{< include parts/_a.qmd >}}\n\n```{r, child='b.Rmd'}\n```\n\n{{< var best.score >}}\n\n[^n]: 4.5\n"
    )
    numbers = reading("paper/main.qmd", text).numbers
    assert [(n["text"], n["file"], n["line"], n["column"], n["section"]) for n in numbers] == [
        ("1.5", "paper/parts/_a.qmd", 3, 8, "Results"),
        ("4.5", "paper/main.qmd", 8, 7, "Results"),
        ("2.5", "paper/b.Rmd", 1, 5, "Results"),
        ("3.5", "paper/_variables.yml", 2, 10, "Results"),
    ]


def test_code_is_computed(reading):
    text = "It was `r mean(x)` and `{python} x`.\n\n```{r}\ntable(x)\n```\n\n```{r, eval=FALSE}\nx\n```\n"
    assert [gap.text for gap in reading("paper.Rmd", text).document.computed] == [
        "`r mean(x)`",
        "`{python} x`",
        "```{r}",
    ]


TABLE = """\
| Arm          | Mean     | Spread   |
|--------------|---------:|:--------:|
| Sham         | -1.25    | $0.5$    |
| Treated mice | **12.5** | 100.75   |

: Outcomes {#tbl-main}
"""


@pytest.mark.parametrize(
    "kind", ["pipe_tables", "simple_tables", "multiline_tables", "grid_tables", "raw_html"]
)
def test_each_kind_of_table_that_pandoc_writes(reading, kind):
    others = "-pipe_tables-simple_tables-multiline_tables-grid_tables"
    found = reading("paper.md", pypandoc.convert_text(TABLE, f"markdown{others}+{kind}", format="markdown"))
    assert {headers: text for headers, text in found.cells.items() if headers[1] == "Mean"} == {
        ("Sham", "Mean"): "-1.25",
        ("Treated mice", "Mean"): "*12.5*",
    }
    assert found.values == [-1.25, 0.5, 12.5, 100.75]
    assert found.document.tables_named("Table 1") == found.document.tables_named("outcomes") != []


@pytest.mark.parametrize(
    "text",
    [
        """\
        +-----+-----------+
        | Arm | Score     |
        |     +-----+-----+
        |     | low | top |
        +=====+=====+=====+
        | A   | 1.5 | 2.5 |
        +-----+-----+-----+
        """,
        """\
        <table><thead><tr><th rowspan="2">Arm<th colspan=2>Score

            <tr><th>low<th>top</thead><tr><td>A<td>1.5<td>2.5</table>
        """,
    ],
)
def test_cells_that_span(reading, text):
    assert reading("paper.md", text).cells == {("A", "Score low"): "1.5", ("A", "Score top"): "2.5"}


def test_a_row_keeps_cells_past_the_header_and_pipes_in_formulas(reading):
    found = reading("paper.md", "a | b\n-|-\n$|x|$ | 1.5 | 2.5\n")
    assert [cell.text for cell in found.document.tables[0].rows[1]] == ["|x|", "1.5", "2.5"]


def test_floats_have_their_labels(reading):
    text = "::: {#tbl-a}\n| a | b |\n|-|-|\n| x | 1.5 |\n\nOf 2.5\n:::\n\n![Of 3.5](b.png){#fig-b}\n"
    table, figure = reading("paper.qmd", text).document.floats
    assert (table.name, table.labels, table.caption) == ("Table 1", ["tbl-a"], "Of 2.5")
    assert (figure.name, figure.labels, figure.caption, figure.images) == (
        "Figure 1",
        ["fig-b"],
        "Of 3.5",
        ["b.png"],
    )


def notebook(*cells, **options):
    return json.dumps(
        {"cells": cells, "metadata": {"kernelspec": {"name": "python3"}}, "nbformat": 4}, **options
    )


def test_notebook(reading):
    code = {"cell_type": "code", "execution_count": 8, "source": "x = 9", "outputs": [{"text": ["7.5"]}]}
    hidden = {"cell_type": "markdown", "metadata": {"tags": ["remove-cell"]}, "source": "6.5"}
    text = {"cell_type": "markdown", "source": ["# Results\n", 'A "gain" 😀 of $2 \\times 10^{3}$ or −1.5']}
    found = reading("paper.ipynb", notebook(code, hidden, text, indent=1))
    assert [(n["values"], n["section"]) for n in found.numbers] == [([2000], "Results"), ([-1.5], "Results")]
    assert len(found.document.computed) == 1


@pytest.mark.parametrize("text", ['{"cells": [', "[]", '{"cells": [{"source": 3}]}', "[" * 5000])
def test_a_damaged_notebook_is_refused(empty, text):
    empty.write("paper.ipynb", text)
    outcome = empty.audit("coverage", "paper.ipynb")
    assert outcome.code == 2
    assert re.search(r"paper\.ipynb.* is not a .*notebook", outcome.text)


@pytest.mark.parametrize("text", [">" * 500 + " 1.5", "^[" * 500 + "1.5" + "]" * 500, ": " * 500 + "1.5"])
def test_deep_nesting_is_refused_or_read(empty, text):
    empty.write("paper.md", text)
    outcome = empty.audit("coverage", "paper.md")
    assert "nested more than 100 deep" in outcome.text or "1.5" in outcome.out


SETTINGS = [
    "It was N.",
    "## Gain of N ##",
    "> - é 😀 **N** and\n>   more",
    "1. a\n\n\t*so* &amp; \\* N",
    "A[^N]\n\n[^N]: b\n\n    c N",
    "a <!-- 1\n2 --> [N](u) b",
    "| a | b |\n|-|-|\n| `|` | $x = N$ |",
    "+---+----------+\n| a | b        |\n+===+==========+\n| c | d        |\n|   | N    |\n+---+----------+",
    "a     b\n---   -----\nc     N",
    "<table><tr><td>a</td><td> <b>N</b></td></tr></table>",
    '```{r, fig.cap="a \\"b\\" N"}\n```',
    "> $$\n> x = N\n> $$",
    "---\nabstract: 'a\n  b N'\n---",
]


@settings(max_examples=60)
@given(
    st.lists(st.sampled_from(SETTINGS), min_size=1, max_size=8),
    st.sampled_from(["\n", "\r\n", "ipynb"]),
    st.booleans(),
)
def test_each_place_holds_its_digits_in_the_saved_file(tmp_path_factory, blocks, form, has_mark):
    numbers = [f"{index + 10}.25" for index in range(len(blocks))]
    text = "\n\n* * *\n\n".join(
        block.replace("N", number) for block, number in zip(blocks, numbers, strict=True)
    )
    name = "paper.ipynb" if form == "ipynb" else "paper.qmd"
    if form == "ipynb":
        text = notebook({"cell_type": "markdown", "source": text.splitlines(keepends=True)}, indent=1)
    else:
        text = text.replace("\n", form)
    root = tmp_path_factory.mktemp("places")
    (root / name).write_text(text, encoding="utf-8-sig" if has_mark else "utf-8", newline="")
    saved = SavedText((root / name).read_bytes())
    found = mentions.find(read_file(root / name, name, root))
    assert [mention.printed.text for mention in found] == numbers
    for mention in found:
        (span,) = mention.parts[0].typed
        assert saved.text[slice(*span.as_saved(saved))] == mention.printed.text
        assert saved.text.startswith(mention.printed.text, saved.offset(mention.place))


SIGNS = [
    *"\n\n\n\t |*_`$[]^~<>{}\\#:+-=@!\"'(",
    "    ",
    "1.5",
    "a",
    "---\n",
    "-- --\n",
    "+--+\n",
    "```",
    "{r}",
    ":::",
]
SIGNS += [
    "<table>",
    "</table>",
    "<td>",
    "<h2>",
    "</h2>",
    "<sup>",
    "[^a]",
    "\\begin{a}",
    "\\end{a}",
    "![",
    "title: ",
]


@settings(max_examples=400)
@given(st.lists(st.sampled_from(SIGNS + SETTINGS), max_size=30))
def test_any_text_is_read_or_refused(tmp_path_factory, pieces):
    path = tmp_path_factory.getbasetemp() / "fuzz.qmd"
    path.write_text("".join(pieces).replace("N", "2.5"))
    with suppress(FileError):
        for mention in mentions.find(read_file(path, path.name, path.parent)):
            assert mention.place.line <= path.read_text().count("\n") + 1


@pytest.mark.parametrize(
    "line",
    ["!include a.md", "{% include_relative a.md %}", "{{#include a.md}}", "```{r}\n#| child: a.md\n```"],
)
def test_the_includes_of_other_tools_are_read_or_else_unread(reading, empty, line):
    assert len(reading("paper.md", f"It was 1.5.\n\n{line}\n").unread) == 1
    empty.write("a.md", "Then 2.5.\n")
    found = reading("paper.md")
    assert (found.values, found.unread) == ([1.5, 2.5], [])


@pytest.mark.parametrize(
    ("name", "form"),
    [
        ("paper.md", "```\nx <- 3\n@\n```"),
        ("paper.md", "Output:\n\n    x <- 3\n    @\n"),
        ("paper.tex", "\\begin{verbatim}\nx <- 3\n@\n\\end{verbatim}"),
    ],
)
def test_the_pasted_output_of_a_test_is_kept_as_code(reading, name, form):
    line = "t = -2.2, df = 28, p-value = 0.036"
    found = reading(name, form.replace("@", line).encode())
    assert (found.document.blocks[-1].text, found.values) == (line, [])
