"""The size of a file changes how it is stored, and never what is read from it."""

import json
import random
import statistics
import subprocess
import sys
import textwrap
from decimal import Decimal, localcontext
from fractions import Fraction
from functools import partial

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from auditor.numbers.decimals import decimal_arithmetic
from auditor.schema.source import Source
from auditor.sources import chunks, packed_statistics
from auditor.sources.artifacts import Artifacts
from auditor.sources.collecting import Spool
from auditor.sources.packed import PackedCells
from auditor.sources.readers import streaming
from auditor.sources.storage import ListedCells, NumberRange
from auditor.support.errors import AuditError

NUMBERS = st.one_of(
    st.floats(-1e30, 1e30).map(repr),
    st.floats(-10, 10).map(repr),
    st.integers(-(10**25), 10**25).map(str),
    st.sampled_from(
        ["+1", ".5", "5.", "1E3", "0e-400", "-0.0", "0.1", "0.10000000000000000001", "1e-19", "7e19"]
    ),
)


def packed(texts):
    column = PackedCells(Spool())
    for start in range(0, len(texts), 4):
        column.add_texts(texts[start : start + 4])
    return column


@settings(max_examples=150)
@given(st.lists(NUMBERS, min_size=2, max_size=10))
def test_bulk_arithmetic_is_exact(texts):
    exact, rows = list(map(Fraction, texts)), range(len(texts))
    expected = {"sum": sum(exact), "min": min(exact), "max": max(exact), "median": statistics.median(exact)}
    with decimal_arithmetic():
        for how, value in expected.items():
            found = packed_statistics.in_bulk(how, partial(packed(texts).arrays, rows), len(rows))
            assert abs(Fraction(found) - value) <= max(map(abs, exact)) / 10**75
        limit = Decimal(texts[0])
        kept, _ = packed(texts).passing(rows, NumberRange({"gt": limit}))
    assert list(kept) == [row for row in rows if exact[row] > exact[0]]


@pytest.mark.parametrize("text", ["nan", "inf", "0x10", "1_0", "1e", "-", "", "1 ", "٣", "1d5", "infinity"])
def test_both_stores_agree_on_what_is_no_number(text):
    cells = ["1", text, "2"]
    assert list(packed(cells).others_than_numbers(range(3))) == [text]
    assert list(ListedCells(cells).others_than_numbers(range(3))) == [text]
    assert not chunks.number_mask(chunks.of_texts([text]))[0]


LINES = [
    *("a,1,0.5", "b,2,1.5", "a,3,2.25", "c,2,4", "A,1,8") * 6,
    *('"b",2,"1"', '"x,\ny",3,16', 'c, "2",1', " a , 1 , 3 ", '5" disk,1,2', "a,1,", "a,1,NA", 'a,1,"1,204"'),
    *("", ",,", "# note", "#c,1,1", "m,k,x", "Total,,9", "Note: see text,,", "a,1", ",2,1", "é,1,1"),
]
SOURCES = [
    {"reduce": "count"},
    {"column": "x", "reduce": "sum", "missing": "drop"},
    {"column": "x", "reduce": "median", "by": ["k", "m"], "missing": "drop"},
    {"column": "x", "reduce": "each", "where": {"k": ["2", "1"], "x": {"gt": "0.5"}}, "missing": "drop"},
    {"column": "m", "reduce": "distinct", "where": {"k": {"ne": "3"}}},
]


def outcomes(root):
    artifacts, found = Artifacts(root, None), []
    for keys in SOURCES:
        try:
            selection = artifacts.select(Source(artifact="t.csv", **keys), "numbers", several=True)
            found.append((selection.values, list(map(selection.table.place, selection.rows))))
        except AuditError as error:
            found.append(str(error))
    return found


def test_a_messy_file_reads_the_same_in_blocks(project, make_large):
    generator = random.Random(0)
    texts = [
        "\n".join(["m,k,x", *LINES[:5], *generator.choices(LINES[:30] * 4 + LINES, k=40)]) for _ in range(40)
    ]

    def all_outcomes():
        return [outcomes(project.write("t.csv", text.encode()).parent) for text in texts]

    whole = all_outcomes()
    make_large()
    assert all_outcomes() == whole
    assert sum(not isinstance(found, str) for each in whole for found in each) > 50


@pytest.mark.parametrize("name", ["t.csv", "t.jsonl"])
def test_one_pass_reads_the_columns_of_all_claims(project, make_large, monkeypatch, name):
    rows = [dict.fromkeys("abcdef", row) for row in range(40)]
    as_csv = "a,b,c,d,e,f\n" + "".join(",".join(map(str, row.values())) + "\n" for row in rows)
    project.write(name, as_csv if name == "t.csv" else "\n".join(map(json.dumps, rows)))
    make_large()
    finished, blocks = [], streaming.blocks

    def counting(file):
        yield from blocks(file)
        finished.append(file.name)

    monkeypatch.setattr(streaming, "blocks", counting)
    monkeypatch.setattr("auditor.sources.readers.headers.HEAD_ROWS", 3)
    bodies = [f"printed: 780, source: {{artifact: {name}, column: {column}, reduce: sum}}" for column in "de"]
    wrong = f"printed: 8, source: {{artifact: {name}, column: d, where: {{a: 7}}}}"
    assert [result["observed"] for result in project.results(*bodies, wrong)] == [780, 780, 7]
    assert finished == [name]


def test_the_callers_decimal_context_changes_nothing(project):
    project.write("t.csv", "x\n1.23456\n1.23456\n")
    with localcontext(prec=2):
        source = Source(artifact="t.csv", column="x", reduce="sum")
        assert Artifacts(project.root, None).select(source, "numbers", several=False).values.items == [
            Decimal("2.46912")
        ]


def test_a_small_file_imports_no_bulk_library_and_a_large_one_no_pandas(project):
    project.claims(
        "printed: 2.772, source: {artifact: scores.csv, column: accuracy, where: {model: ours}, reduce: sum}"
    )
    script = """
        import sys, auditor
        from auditor.support import limits
        assert not auditor.check(auditor.load(".")).exit_code
        assert not {"numpy", "pyarrow", "dateutil"} & set(sys.modules)
        open("scores.csv", "a").write("other,1,1,1\\n" * 20_000)
        limits.WHOLE_TEXT_BYTES = 0
        assert not auditor.check(auditor.load(".")).exit_code
        assert "pyarrow" in sys.modules and "pandas" not in sys.modules
    """
    subprocess.run([sys.executable, "-c", textwrap.dedent(script)], check=True)
