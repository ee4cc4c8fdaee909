import gzip
import json
import re
import zipfile
from datetime import datetime

import numpy as np
import openpyxl
import pandas as pd
import pytest

CLEAN = "model,n,score\nours,1204,0.125\nbase,87,2.5\n"
SAVED = {
    "byte-order mark": "\ufeff" + CLEAN,
    "CRLF": CLEAN.replace("\n", "\r\n"),
    "CR": CLEAN.replace("\n", "\r"),
    "no last line end": CLEAN.strip(),
    "decimal commas": CLEAN.replace(",", ";").replace(".", ","),
    "decimal commas and grouping points": "model;n;score\nours;1.204,0;0,125\nbase;87;2,5\n",
    "quoted decimal commas": 'model,n,score\nours,1204,"0,125"\nbase,87,"2,5"\n',
    "tabs": CLEAN.replace(",", "\t"),
    "pipes": CLEAN.replace(",", "|"),
    "Excel's sep line": "sep=;\n" + CLEAN.replace(",", ";"),
    "spaces": CLEAN.replace(",", " , "),
    "title": "Results, March\n\n" + CLEAN,
    "padded title": "Results,,\n,,\n" + CLEAN,
    "title as wide as the table": "Results, March, final\n" + CLEAN,
    "comments": '# made by a "script, v2, today\n# score\n' + CLEAN + "# end\n",
    "header as a comment": "# " + CLEAN,
    "blank rows": "\n" + CLEAN.replace("\n", "\n\n,,\n"),
    "note below": CLEAN + "\nSource: our runs\n",
    "padded note below": CLEAN + "Note: preliminary data,,\n",
    "R's write.csv": '"","model","n","score"\n"1","ours",1204,0.125\n"2","base",87,2.5\n',
    "R's write.table": '"model"\t"n"\t"score"\n"1"\t"ours"\t1204\t0.125\n"2"\t"base"\t87\t2.5\n',
    "pandas index": ",model,n,score\n0,ours,1204,0.125\n1,base,87,2.5\n",
    "repeated header": CLEAN.replace("base", "model,n,score\nbase"),
    "trailing delimiters": "model,n,score\nours,1204,0.125,\nbase,87,2.5,\n",
    "percent and thousands": 'model,n,score\nours,"1,204",12.5%\nbase,87,250 %\n',
    "other letter case": CLEAN.upper(),
    "line break in a cell": 'note,model,n,score\n"a\nb",ours,1204,0.125\nc,base,87,2.5\n',
    "an unused column twice": "x,x,model,n,score\n1,2,ours,1204,0.125\n1,2,base,87,2.5\n",
}


def read_back(project, artifact, extra=""):
    keys = [
        "column: n, where: {model: ours}",
        "column: score, where: {n: 1204}",
        "column: score, reduce: sum",
        "column: n, reduce: count",
    ]
    results = project.results(
        *(f"printed: 0, source: {{artifact: {artifact}, {key}{extra}}}" for key in keys)
    )
    return [result["message"] if result["observed"] is None else result["observed"] for result in results]


RIGHT = [1204, 0.125, 2.625, 2]


@pytest.mark.usefixtures("any_size")
@pytest.mark.parametrize("variant", SAVED)
def test_a_saved_table_reads_like_a_clean_one(project, variant):
    project.write("t.csv", SAVED[variant].encode())
    assert read_back(project, "t.csv") == RIGHT
    rows = project.result("printed: 2, source: {artifact: t.csv, reduce: count}")
    assert "give the `header` line" in rows["message"] if "as wide" in variant else rows["observed"] == 2


@pytest.mark.parametrize(("name", "text"), [("t.csv", "1,2\n3,4\n"), ("t.json", '{"a": [1], "b": [2]}')])
def test_rows_are_not_counted_on_a_guess(project, name, text):
    project.write(name, text)
    assert (
        "decides the count"
        in project.result(f"printed: 1, source: {{artifact: {name}, reduce: count}}")["message"]
    )


@pytest.mark.parametrize(
    ("text", "cause", "settling", "value"),
    [
        (
            "a;x\nb;1,204\n",
            "t.csv:2: x is '1,204', where the decimal mark is in doubt",
            "decimal: ','",
            1.204,
        ),
        ("a\tx\nb\t1,204\n", "decimal mark is in doubt", "decimal: '.'", 1204),
        ("a;x\n0,5;1.204\n", "decimal mark is in doubt", "decimal: ','", 1204),
        ("a,x\nb,1\n#c,2\n", "t.csv:3: this row starts with #", "comments: true", 1),
        ("a,x\nb,1\n#c,2\n", "may be data or a comment", "comments: false", 3),
        ("a,x\nb,1\nc,2\nTotal,3\n", "t.csv:4: the row 'Total' may sum up", "where: {a: {ne: Total}}", 3),
        ("a,x\nb,1\nc,2\nTotal,3\n", "keep it with rows: 3", "rows: 3", 6),
        ("a,x\nb,1\nc,3\nMean,2\nSD,1\n", "the row 'Mean'", "where: {a: {ne: [Mean, SD]}}", 4),
        ("a,x\nb,1\nc,2\n,3\n", "t.csv:4: the row '' may sum up", "where: {a: {ne: ''}}", 3),
        ("a,x,y\nb,1,2\n\na,y,x\nc,3,4\n", "t.csv:4: a second table", "header: 4", 4),
        ("a,x,y\nb,1,2\n\nc,d,e\nc,3,4\n", "t.csv:4: a second table", "header: 1", 1),
        ("a,x\nb,1\nTotal,1\nc,2\nd,3\ne,4\n", "t.csv:3: the row 'Total'", "where: {a: {ne: Total}}", 10),
        ("a,x\nb,1\n\nlarge model,\n", "t.csv:4: x is empty", "missing: drop", 1),
        ("a,x\nb,1\n\nc,failed\n", "t.csv:4: x is 'failed'", "where: {a: b}", 1),
        ("x\n1\n\n2\n", "t.csv:3: x is empty", "missing: drop", 3),
        ("a x\nb 1\n", "`header` and `delimiter`", "delimiter: ' '", 1),
        ("a,x\né,1\n".encode("cp1252"), "t.csv:2: not UTF-8", "encoding: cp1252", 1),
        ("a,x\nb,1\n".encode("utf-16"), "`encoding`", "encoding: utf-16", 1),
    ],
)
@pytest.mark.usefixtures("any_size")
def test_an_ambiguous_table_names_the_key_that_settles_it(project, text, cause, settling, value):
    project.write("t.csv", text)
    body = "printed: 0, source: {{artifact: t.csv, column: x, reduce: sum{}}}"
    unsettled, settled = project.results(body.format(""), body.format(f", {settling}"))
    assert unsettled["verdict"] == "error"
    assert cause in unsettled["message"]
    assert settled["observed"] == value


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("t.csv", "a,x\nb,0,5\nc,1,5\n", "t.csv:2: 3 cells, but the header on line 1 has 2"),
        ("t.csv", "a,x,y\nb,1,2\nc,1,2\nd,1", "t.csv:4: 2 cells"),
        ("t.csv", 'x,a\n1,"b\n2,c\n', "t.csv:2: a quote opens here"),
        ("t.csv", "x,x\n1,2\n", "2 columns named 'x'"),
        ("t.csv", "", "is empty"),
        ("t.csv", "x\n1_000\n", "not a finite number"),
        ("t.csv", "x\n91.2%\n88.0\n", "t.csv:3: x is 88.0, while other selected cells are percentages"),
        ("t.csv", "x\n5k\n", "not a finite number"),
        ("t.csv.gz", gzip.compress(b"x\n1\n" * 50)[:-9], "not a whole gzip file"),
        ("t.parquet", "version https://git-lfs.github.com/spec/v1\noid sha256:0\n", "git lfs pull"),
        ("t.parquet", "x\n1\n", "cannot be read as Parquet"),
        ("t.xlsx", "x\n1\n", "cannot be read as a workbook"),
        ("t.json", '[{"x": 1},\n{"x": }]', "t.json:2: invalid JSON"),
        ("t.json", '[{"x": 1, "x": 2}]', "repeated key"),
        ("t.json", '[{"x": 1}, {"x": NaN}]', "t.json#/1: x is 'NaN'"),
        ("t.json", '[{"x": 1}, {"y": 2}]', "t.json#/1: x is empty"),
        ("t.json", '[{"x": 1}, {"x": true}]', "not a finite number"),
        ("t.jsonl", '{"x": 1}\n\n{"x"\n', "t.jsonl:3: invalid JSON"),
        ("t.yaml", "- x: 1\n  x: 2\n", "t.yaml:2: the key 'x' is repeated"),
        ("t.toml", "x = \n", "invalid TOML"),
        ("t.pkl", b"\x80\x04", "Pickles are never read"),
    ],
)
def test_a_broken_file_is_an_error_with_its_place(project, name, content, cause):
    project.write(name, content)
    result = project.result(f"printed: 1, source: {{artifact: {name}, column: x, reduce: sum}}")
    assert result["verdict"] == "error"
    assert cause in result["message"]


FRAME = pd.DataFrame({"model": ["ours", "base"], "n": [1204, 87], "score": [0.125, 2.5]})
WRITERS = {
    "t.tsv.gz": lambda path: FRAME.to_csv(path, sep="\t"),
    "records.json": lambda path: FRAME.to_json(path, orient="records"),
    "columns.json": lambda path: FRAME.to_json(path),
    "index.json": lambda path: FRAME.to_json(path, orient="index"),
    "lists.json": lambda path: path.write_text(json.dumps(FRAME.to_dict("list"))),
    "t.jsonl": lambda path: FRAME.to_json(path, orient="records", lines=True),
    "t.yml": lambda path: path.write_text(
        "- {model: ours, n: 1204, score: 0.125}\n- {model: base, n: 87, score: 2.5}"
    ),
    "t.parquet": lambda path: FRAME.astype({"score": "float32", "model": "category"}).to_parquet(path),
    "t.xlsx": lambda path: FRAME.to_excel(path, startrow=2, startcol=1),
    "t.npy": lambda path: np.save(
        path, np.array(list(FRAME.itertuples(index=False)), [("model", "U4"), ("n", int), ("score", "f4")])
    ),
}


@pytest.mark.usefixtures("any_size")
@pytest.mark.parametrize("name", WRITERS)
def test_every_table_format_gives_the_same_values(project, name):
    WRITERS[name](project.root / name)
    assert read_back(project, name) == RIGHT


@pytest.mark.parametrize("last", ["SE", "mean", "all", ""])
def test_a_last_row_that_only_sounds_like_a_statistic_is_data(project, last):
    project.write("t.csv", f"name,x\nNA,0.5\nUS,0.9\n{last},1.6\n")
    assert project.result("printed: 3, source: {artifact: t.csv, column: x, reduce: sum}")["observed"] == 3


def test_pointers(project):
    project.write(
        "t.toml",
        '[run]\n"a/b" = 1_000.50\nbig = 9007199254740993\n'
        "[[run.rows]]\nm = {x = 2}\n[[run.rows]]\nm = {x = 3}\n",
    )
    keys = [
        "pointer: /run/a~1b",
        "pointer: /run/big",
        "pointer: /run/rows/1/m/x",
        "pointer: /run/rows, column: m.x, reduce: sum",
    ]
    keys += ["pointer: /run/bug", "pointer: run.big", "pointer: /run/rows/2"]
    results = project.results(*(f"printed: 0, source: {{artifact: t.toml, {key}}}" for key in keys))
    assert [result["observed"] for result in results[:4]] == [1000.5, 9007199254740993, 3, 5]
    for result, cause in zip(
        results[4:], ["Did you mean 'big'", "Write it as /run/big", "holds 2 items"], strict=True
    ):
        assert cause in result["message"]


def test_a_glob_stacks_files(project):
    project.write("runs/a/m.json", '{"score": 1}')
    project.write("runs/b/deep/m.json", '{"score": 2}')
    keys = [
        "pointer: /score, reduce: sum",
        "column: score, where: {_file: {contains: /b/}}",
        "pointer: /other, reduce: sum",
    ]
    results = project.results(*(f"printed: 0, source: {{artifact: runs/**/*.json, {key}}}" for key in keys))
    assert [result["observed"] for result in results] == [3, 2, None]
    assert (
        "no file matches"
        in project.result("printed: 0, source: {artifact: runs/*.csv, reduce: count}")["message"]
    )


def test_logs(project):
    project.write("run.log", "epoch 1 loss=0.5\nepoch 2 loss=2.5e-2\nshift -3\n")
    patterns = [
        r"'2 loss=(\S+)'",
        r"'loss=(\S+)', reduce: max",
        r"'loss=(\S+)'",
        r"'2 loss=([\d.]+)'",
        r"'shift .*(\d)'",
        "'loss'",
        "'acc=(.*)'",
    ]
    results = project.results(
        *(f"printed: 0, source: {{artifact: run.log, pattern: {pattern}}}" for pattern in patterns)
    )
    assert [result["observed"] for result in results[:2]] == [0.025, 0.5]
    causes = [
        "run.log:1, run.log:2",
        "only 2.5 out of 2.5e-2",
        "only 3 out of -3",
        "0 groups",
        "nothing in run.log matches",
    ]
    for result, cause in zip(results[2:], causes, strict=True):
        assert cause in result["message"]


def test_arrays(project):
    np.savez_compressed(project.root / "a.npz", grid=np.arange(6).reshape(2, 3), scalar=np.float32(0.1))
    np.save(project.root / "objects.npy", np.array([{}], dtype=object))
    keys = [
        "array: grid, index: [1, -1]",
        "array: grid, index: [':', 1], reduce: sum",
        "array: scalar",
        "array: grid, index: 2",
        "index: 0",
    ]
    results = project.results(*(f"printed: 0, source: {{artifact: a.npz, {key}}}" for key in keys))
    assert [result["observed"] for result in results[:3]] == [5, 5, 0.1]
    assert "shape (2, 3)" in results[3]["message"]
    assert "Choose one with `array`" in results[4]["message"]
    assert "pickled" in project.result("printed: 0, source: {artifact: objects.npy}")["message"]


def test_a_workbook_with_formulas_dates_and_a_wrong_size(project):
    book = openpyxl.Workbook()
    for row in (["day", "x"], [datetime(2024, 1, 5), 1], ["saved", "=B2*2"], ["unsaved", "=B2*3"]):
        book.active.append(row)
    book.create_sheet("Notes").append(["text"])
    book.save(project.root / "plain.xlsx")
    with (
        zipfile.ZipFile(project.root / "plain.xlsx") as plain,
        zipfile.ZipFile(project.root / "t.xlsx", "w") as saved,
    ):
        for name in plain.namelist():
            xml = re.sub(rb'<dimension ref="[^"]*"', b'<dimension ref="A1:A1"', plain.read(name))
            saved.writestr(name, re.sub(rb"(B2\*2</f>)<v ?/?>(</v>)?", rb"\1<v>2</v>", xml))
    keys = [f"sheet: Sheet, where: {{day: {day}}}" for day in ("2024-01-05", "saved", "unsaved")] + [
        "where: {day: saved}"
    ]
    results = project.results(
        *(f"printed: 0, source: {{artifact: t.xlsx, column: x, {key}}}" for key in keys)
    )
    assert [result["observed"] for result in results[:2]] == [1, 2]
    assert "t.xlsx[Sheet]:4" in results[2]["message"]
    assert "formula with no saved value" in results[2]["message"]
    assert results[3]["observed"] == 2  # the only sheet with these columns
    counted = project.result("printed: 3, source: {artifact: t.xlsx, reduce: count}")
    assert "Choose one with `sheet`" in counted["message"]


def test_line_numbers_survive_batches_blank_rows_and_line_breaks(project):
    project.write("t.csv", 'title\n\nid,x\n"a\nb",0\n\n' + "".join(f"r{i},{i}\n" for i in range(5000)))
    project.claims("printed: 4321, source: {artifact: t.csv, column: x, where: {id: r4321}}")
    assert "line 4328: x = 4321" in project.audit("check", "c0").text


def test_what_pandas_and_numpy_write_by_default(project):
    frame = pd.DataFrame({"m": list("aabb"), "s": [1, 2, 1, 2], "x": [1, 2, 4, 8]})
    frame.set_index(["m", "s"]).to_excel(project.root / "merged.xlsx")
    frame.to_json(project.root / "split.json", orient="split")
    frame.rename_axis("seed").to_parquet(project.root / "range.parquet")
    np.savetxt(project.root / "named.txt", frame[["s", "x"]], header="s x")
    np.savetxt(project.root / "bare.txt", frame[["s", "x"]])
    np.savetxt(project.root / "one.txt", [1, 2])
    sources = [f"{name}, column: x, where: {{m: a}}" for name in ("merged.xlsx", "split.json")]
    sources += [
        "range.parquet, column: x, where: {seed: {lt: 2}}",
        "named.txt, column: x, where: {x: {lt: 3}}",
    ]
    sources += ["bare.txt, header: 0, column: 2, where: {2: {lt: 3}}", "one.txt"]
    results = project.results(
        *(f"printed: 3, source: {{artifact: {source}, reduce: sum}}" for source in sources)
    )
    assert [result["message"] or result["observed"] for result in results] == [3] * 6


def test_a_glob_counts_each_run_once_and_misses_none(project):
    project.write("runs/a/m.csv", "x\n1\n")
    project.write("store/m.csv", "x\n2\n")
    (project.root / "runs/b").symlink_to("../store")
    (project.root / "runs/latest").symlink_to("a")
    body = "printed: 3, source: {artifact: runs/**/m.csv, column: x, reduce: sum}"
    assert project.result(body)["observed"] == 3
    project.write("runs/c/m.csv", "x\n")
    assert "runs/c/m.csv has no rows" in project.result(body)["message"]


@pytest.mark.parametrize(
    ("text", "pattern"), [("1.5D-03", r"([\d.]+)"), ("0,75", r"^([\d.]+)"), ("-.25", r"(\d+)")]
)
def test_a_pattern_never_cuts_a_number_short(project, text, pattern):
    project.write("run.log", text)
    result = project.result(f"printed: 1, source: {{artifact: run.log, pattern: '{pattern}'}}")
    assert f"out of {text}" in result["message"]


def test_a_glob_needs_only_the_columns_that_the_claim_names(project):
    project.write("runs/a.csv", "rate,x\n0.1,1\n")
    project.write("runs/b.csv", "decay,x\n0.2,2\n")
    total, single = project.results(
        "printed: 3, source: {artifact: runs/*.csv, column: x, reduce: sum}",
        "printed: 3, source: {artifact: runs/*.csv, column: x}",
    )
    assert total["verdict"] == "verified"
    assert "They differ in _file" in single["message"]


def test_one_claims_header_settles_nothing_for_another(project):
    project.write("t.csv", "a,x,y\nb,1,2\n\na,y,x\nc,3,4\n")
    body = "printed: 1, source: {{artifact: t.csv, column: x, reduce: sum{}}}"
    results = project.results(body.format(", header: 1"), body.format(""))
    assert [result["verdict"] for result in results] == ["verified", "error"]
