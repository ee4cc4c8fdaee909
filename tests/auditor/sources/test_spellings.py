"""Values and tables as programs print them."""

import bz2
import gzip
import lzma

import pandas as pd
import pytest

pytestmark = pytest.mark.usefixtures("any_size")


def verdict(project, cells, printed, keys="reduce: sum"):
    project.write("t.csv", pd.DataFrame({"run": range(len(cells)), "x": cells}).to_csv(index=False))
    return project.result(f"printed: '{printed}', source: {{artifact: t.csv, column: x, {keys}}}")["verdict"]


@pytest.mark.parametrize(
    ("cells", "right", "wrong"),
    [
        (["1:30:00", "0:45:00"], "2.25 h", "2.25 min"),
        (pd.to_timedelta([90_000.5, 172_800], unit="s"), "262800.5 s", "3600.5 s"),
        (["1-02:00:00", "30 min"], "26.5 h", "2.5 h"),
        (["1m30.5s", "2h 5min"], "7590.5 s", "7590.5 ms"),
        (["np.float64(0.5)", "tensor(0.25, device='cuda:0')", "1"], "1.75", "1.00"),
        (["$1,200", "-$0.50"], "1199.5", "0.7"),
        (["€1.200,50", "€3"], "1203.5", "4.2"),
    ],
)
def test_a_cell_gives_the_number_that_it_spells(project, cells, right, wrong):
    assert verdict(project, cells, right) == "verified"
    assert verdict(project, cells, wrong) == "mismatch"


@pytest.mark.parametrize(
    "cells", [["1:30", "2:00"], ["$3", "€4"], ["€1,200", "€3"], ["<0.5", "1"], ["5m", "3 s"]]
)
def test_cells_that_do_not_decide_their_sum_are_an_error(project, cells):
    assert verdict(project, cells, "7 s") == "error"


@pytest.mark.parametrize(
    ("cell", "printed", "expected"),
    [
        ("<0.001", "< 0.001", "verified"),
        ("< 2e-16 ***", "< 0.05", "verified"),
        (">0.99", "> 0.9", "verified"),
        ("<0.001", "0.02", "mismatch"),
        ("<0.001", "> 0.05", "mismatch"),
        ("<0.05", "< 0.001", "error"),
        ("<0.05", "0.02", "error"),
    ],
)
def test_a_bound_in_a_cell_decides_only_what_follows_from_it(project, cell, printed, expected):
    assert verdict(project, [cell, "0.2"], printed, "where: {run: 0}") == expected


def test_a_bound_in_a_cell_can_be_locked_and_mutated(project):
    verdict(project, ["<0.001", "0.2"], "< 0.01", "where: {run: 0}")
    assert [project.audit(command).code for command in ("lock", "drift", "mutate")] == [0, 0, 0]
    assert "<0.001" in project.audit("check", "c0").text
    project.edit("t.csv", "<0.001", "0.4")
    assert project.audit("drift").code == 1


@pytest.mark.parametrize(
    "text",
    [
        "| m | x |\n|:--|--:|\n| big net | 1.5 |\n| b | 2.5 |\n",
        "m      x\n---  ---\na    1.5\nb    2.5\n",
        " m |  x\n---+-----\n a | 1.5\n b | 2.5\n(2 rows)\n",
        "+---+-----+\n| m | x   |\n+===+=====+\n| a | 1.5 |\n+---+-----+\n| b | 2.5 |\n+---+-----+\n",
        "Results\n=======\nm      x\n--------\na    1.5\nb    2.5\n--------\n",
    ],
)
def test_the_rules_of_a_printed_table_are_no_rows(observe, text):
    assert observe(text, "reduce: count", "t.txt") == 2
    assert observe(text, "column: x, reduce: sum", "t.txt") == 4


def test_a_failed_run_is_no_note_whatever_its_name(observe):
    text = "name,x\nDetector: ok,1\nBeam: ok,3\nSource C: diverged,\n"
    assert observe(text, "column: name, reduce: count") == 3


@pytest.mark.parametrize(("ending", "library"), [("gz", gzip), ("xz", lzma), ("bz2", bz2)])
def test_a_compressed_table_is_read_if_it_is_whole(project, observe, ending, library):
    name, packed = f"t.csv.{ending}", library.compress(b"x\n" + b"2\n" * 50)
    project.write(name, packed)
    assert observe(None, "column: x, reduce: sum", name) == 100
    for damaged in (packed[:-9], b"x\n2\n"):
        project.write(name, damaged)
        assert "is not a whole" in observe(None, "column: x, reduce: sum", name)


def test_a_number_in_brackets_may_be_negative(observe):
    assert "may mean minus" in observe("x\n(1.75)\n3\n", "column: x, reduce: sum")


@pytest.mark.parametrize(("printed", "expected"), [("0.0012", "error"), ("0.012", "mismatch")])
def test_a_bound_in_a_cell_accuses_no_number_whose_band_reaches_it(project, printed, expected):
    project.write("t.csv", "term,p\nage,<0.001\nsex,0.2\n")
    source = "source: {artifact: t.csv, column: p, where: {term: age}}"
    claim = f"printed: {printed}, tolerance: {{rel: 0.5, why: other seeds}}, {source}"
    assert project.result(claim)["verdict"] == expected
