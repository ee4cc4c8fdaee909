"""Workbooks, Parquet and the formats of other programs, as their libraries write them."""

import json
import re
import sqlite3
import zipfile
from contextlib import closing
from datetime import UTC, date, datetime, timedelta

import h5py
import numpy as np
import openpyxl
import pandas as pd
import pyarrow as pa
import pyreadr
import pyreadstat
import pytest
import rdata
import xlsxwriter
from pyarrow import parquet

from auditor.sources.artifacts import Artifacts
from auditor.support import limits

FRAME = pd.DataFrame({"model": ["a", "a", "b"], "seed": [1, 2, 1], "x": [0.1, 0.2, np.nan]})
SUM = "column: x, reduce: sum"


def write_sqlite(path, *statements):
    with closing(sqlite3.connect(path)) as database:
        FRAME.to_sql("runs", database, index=False)
        database.executescript(";".join(statements))


def write_group(path):
    with h5py.File(path, "w") as file:
        file["model"], file["seed"], file["x"] = list(FRAME.model), FRAME.seed, FRAME.x.astype("float32")


WRITERS = {
    "t.sqlite": write_sqlite,
    "t.h5": write_group,
    "t.rds": lambda path: pyreadr.write_rds(path, FRAME, compress="gzip"),
    "t.RData": lambda path: pyreadr.write_rdata(path, FRAME, df_name="runs"),
    "t.dta": lambda path: FRAME.astype({"x": "float32", "model": "category"}).to_stata(path),
    "t.sav": lambda path: pyreadstat.write_sav(FRAME.fillna(99), path, missing_ranges={"x": [99]}),
    "parts.parquet": lambda path: FRAME.to_parquet(path, partition_cols=["model", "seed"]),
    "dataset": lambda path: FRAME.to_parquet(path, partition_cols=["model"]),
}


@pytest.mark.parametrize("name", WRITERS)
def test_each_format_gives_exact_values_and_shows_its_gaps(project, observe, name):
    WRITERS[name](project.root / name)
    before = project.snapshot()
    exact = f"printed: 0.3, tolerance: exact, source: {{artifact: {name}, {SUM}, where: {{model: a}}}}"
    assert project.result(exact)["verdict"] == "verified"
    assert observe(None, "column: x, where: {model: a, seed: 2}", name) == 0.2
    assert "missing: drop" in observe(None, SUM, name)
    assert len(project.snapshot()) == len(before) + 1  # the claims


@pytest.mark.parametrize("name", ["t.sqlite", "t.h5", "t.rds", "t.dta", "t.sav", "t.ipynb"])
def test_a_damaged_file_is_named(observe, name):
    assert observe("x\n1\n" * 100, "column: x" if name != "t.ipynb" else "pattern: (1)", name).startswith(
        name
    )


def test_every_table_of_a_file_can_be_listed(project):
    write_sqlite(project.root / "t.db", "CREATE VIEW best AS SELECT max(x) AS x FROM runs")
    found = [
        (keys, list(table.column("x").plain)) for keys, table in Artifacts(project.root, None).tables("t.db")
    ]
    assert found == [
        ({"artifact": "t.db", "table": "best"}, ["0.2"]),
        ({"artifact": "t.db", "table": "runs"}, ["0.1", "0.2", ""]),
    ]


def test_a_view_that_never_ends_is_refused(project, observe, monkeypatch):
    monkeypatch.setattr(limits, "QUERY_SECONDS", 0.05)
    endless = "WITH RECURSIVE n(x) AS (SELECT 1 UNION ALL SELECT x + 1 FROM n) SELECT max(x) AS x FROM n"
    write_sqlite(project.root / "t.db", f"CREATE VIEW v AS {endless}")
    assert "ran past the limit" in observe(None, "table: v, column: x", "t.db")
    assert "Choose one with `table`" in observe(None, "column: x", "t.db")


def test_a_database_with_rows_in_its_log_is_not_read_short(project, observe):
    write_sqlite(project.root / "t.db", "PRAGMA journal_mode = WAL")
    with closing(sqlite3.connect(project.root / "t.db", isolation_level=None)) as database:
        database.execute("DELETE FROM runs WHERE model = 'b'")
        assert "t.db-wal" in observe(None, "reduce: count", "t.db")
    assert observe(None, "reduce: count", "t.db") == 2


def test_hdf5_reads_a_slice_and_nothing_from_other_files(project, observe):
    other = project.write("../other.bin", bytes(8))
    with h5py.File(project.root / "../other.h5", "w") as file:
        file["x"] = [7]
    with h5py.File(project.root / "t.h5", "w") as file:
        file.create_dataset("run/huge", (10**6, 10**6), "f4", chunks=(8, 8))[5, :3] = [0.1, 0.2, 0.4]
        file["run/best"] = 0.9
        file["linked"] = h5py.ExternalLink("../other.h5", "/x")
        file.create_dataset("outside", (1,), "i8", external=[(str(other), 0, 8)])
    assert observe(None, "array: run/huge, index: [5, ':3'], reduce: sum", "t.h5") == 0.7
    assert observe(None, "array: /run/best", "t.h5") == 0.9
    assert "limit of" in observe(None, "array: run/huge, reduce: sum", "t.h5")
    assert "shape (1000000, 1000000)" in observe(None, "array: run/huge, index: [1000000, 0]", "t.h5")
    assert "has no array 'linked'" in observe(None, "array: linked", "t.h5")
    assert "in other files" in observe(None, "array: outside", "t.h5")


def test_a_labelled_value_is_selected_by_either_and_counts_as_its_number(project, observe):
    labels = {"seed": {1: "first", 2: "second"}}
    pyreadstat.write_sav(FRAME, project.root / "t.sav", variable_value_labels=labels)
    for seed in ("second", "2"):
        assert observe(None, f"column: x, where: {{seed: {seed}}}", "t.sav") == 0.2
    assert observe(None, "column: seed, reduce: sum", "t.sav") == 4
    assert "may mean it" in observe(None, "where: {seed: First}, reduce: count", "t.sav")


def test_a_notebook_gives_what_it_shows(project, observe):
    pieces = ["loss 9\r", "loss \x1b[1m0.", "25\x1b[0m\n"]
    outputs = [{"output_type": "stream", "name": "stdout", "text": [piece]} for piece in pieces]
    outputs.append({"output_type": "error", "traceback": ["print('loss 3')"]})
    outputs.append({"output_type": "execute_result", "data": {"text/plain": ["score 7"]}})
    cells = [{"cell_type": "markdown", "source": "loss 1"}, {"source": "# loss 2", "outputs": outputs}]
    text = json.dumps({"nbformat": 4, "cells": cells})
    assert observe(text, r"pattern: 'loss (\S+)'", "t.ipynb") == 0.25
    assert "cell 2, output line 2" in observe(text, r"pattern: '(score)'", "t.ipynb")


def test_parquet_with_nested_fields_times_and_durations(project, observe):
    start = datetime(2030, 5, 1, 12, tzinfo=UTC)
    table = pa.table(
        {
            "run": [{"score": {"x": 1.5}, "tags": ["a"]}, None],
            "at": [start, start + timedelta(hours=1)],
            "took": [timedelta(minutes=30), timedelta(minutes=60)],
            "done": [True, False],
        }
    )
    parquet.write_table(table, project.root / "t.parquet")
    later = "where: {at: {gt: '2030-05-01T14:30+02:00'}}"
    assert observe(None, "column: run.score.x, where: {done: true}", "t.parquet") == 1.5
    assert "missing value" in observe(None, f"column: run.score.x, {later}", "t.parquet")
    assert observe(None, "column: took, reduce: sum", "t.parquet", "1 h") == 1.5
    assert "a list" in observe(None, "where: {run.tags: {contains: a}}, reduce: count", "t.parquet")


def test_a_parquet_index_of_another_length_is_not_guessed(project, observe):
    table = pa.Table.from_pandas(FRAME.rename_axis("epoch"))
    parquet.write_table(pa.concat_tables([table, table]), project.root / "t.parquet")
    assert "not as long as the table" in observe(None, "where: {epoch: 4}, reduce: count", "t.parquet")
    assert observe(None, "column: seed, reduce: sum", "t.parquet") == 8


def test_a_parquet_column_that_no_claim_names_is_not_unpacked(project, observe, monkeypatch):
    monkeypatch.setattr(limits, "STREAMED_BYTES", 2**20)
    table = pa.table({"text": [f"{row}" + "x" * 100_000 for row in range(20)], "x": [1] * 20})
    parquet.write_table(table, project.root / "t.parquet")
    assert observe(None, SUM, "t.parquet") == 20
    assert "limit of 1 MiB" in observe(None, "column: text, reduce: distinct", "t.parquet")


def test_a_folder_is_a_table_only_if_it_is_parquet(project, observe):
    FRAME.to_parquet(project.root / "parts", partition_cols=["model"])
    project.write("parts/_SUCCESS", "")
    assert observe(None, "reduce: count", "parts") == 3
    project.write("parts/notes.csv", "x\n1\n")
    assert "with a glob" in observe(None, "reduce: count", "parts")
    assert observe(None, "where: {model: b}, reduce: count", "parts/*/*.parquet") == 1


@pytest.mark.parametrize(
    ("saved", "expected"), [((0, 0), "no saved value"), ((0, 2), 1), (("#DIV/0!", 2), "error of a formula")]
)
def test_a_formula_counts_only_if_it_was_calculated(project, observe, saved, expected):
    with xlsxwriter.Workbook(project.root / "t.xlsx") as book:
        sheet = book.add_worksheet()
        sheet.write_row(0, 0, ["run", "x"])
        for row, value in enumerate(saved, 1):
            sheet.write(row, 0, row)
            sheet.write_formula(row, 1, f"=A{row + 1}*2-2", None, value)
    for test in ("2", "{ne: 0}", "{gt: 1}"):
        found = observe(None, f"where: {{x: {test}}}, reduce: count", "t.xlsx")
        assert expected in found if isinstance(expected, str) else found == expected
    assert observe(None, "column: run, reduce: sum", "t.xlsx") == 3


def test_zeros_that_excel_calculated_are_values(project, observe):
    with xlsxwriter.Workbook(project.root / "a.xlsx") as book:
        book.add_worksheet().write_column(0, 0, ["x", "=1-1"])
    with (
        zipfile.ZipFile(project.root / "a.xlsx") as old,
        zipfile.ZipFile(project.root / "t.xlsx", "w") as new,
    ):
        for name in old.namelist():
            new.writestr(name, re.sub(rb' fullCalcOnLoad="1"', b"", old.read(name)))
    assert observe(None, SUM, "t.xlsx") == 0


def test_a_merged_number_is_not_summed_twice_unasked(project, observe):
    book = openpyxl.Workbook()
    for row in (["arm", "x"], ["a", 1.204], ["b"], ["c", 20]):
        book.active.append(row)
    book.active.merge_cells("B2:B3")
    book.save(project.root / "t.xlsx")
    assert "merged: once" in observe(None, SUM, "t.xlsx")
    assert observe(None, f"{SUM}, merged: once", "t.xlsx") == 21.204
    assert observe(None, f"{SUM}, merged: each", "t.xlsx") == 22.408
    assert observe(None, "column: x, where: {arm: b}", "t.xlsx") == 1.204
    assert observe(None, "column: x, reduce: max", "t.xlsx") == 20


def test_a_pointer_leads_into_an_r_list(project, observe):
    runs = FRAME.astype({"model": "category"}).set_axis(pd.Index(["r1", "r2", "r3"], dtype=object))
    rdata.write_rda(
        project.root / "t.RData", {"fit": {"n": 30, "runs": runs}, "grid": np.array([[1, 2], [3, 4]])}
    )
    assert observe(None, "pointer: /fit/n", "t.RData") == 30
    assert observe(None, "table: grid, pointer: /0/1", "t.RData") == 2
    assert observe(None, "pointer: /fit/runs, column: x, where: {_row: r2, model: a}", "t.RData") == 0.2
    assert "Choose one with `table`" in observe(None, "column: x", "t.RData")


def test_r_keeps_dates_as_numbers(project, observe):
    frame = pd.DataFrame({"day": [date(2030, 5, 1), date(2030, 5, 2)], "x": [1, 2]})
    frame["at"] = pd.to_datetime(["2030-05-01 10:00", "2030-05-01 12:00"])
    pyreadr.write_rds(project.root / "t.rds", frame)
    assert observe(None, "column: x, where: {day: {gt: 2030-05-01}}", "t.rds") == 2
    assert observe(None, "column: x, where: {at: {lt: '2030-05-01 11:00'}}", "t.rds") == 1
