"""Files that could be misread give the right value, or a doubt that names the key to settle it."""

import io

import pandas as pd
import pytest

pytestmark = pytest.mark.usefixtures("any_size")

SUM = "column: x, reduce: sum"
COUNT = "column: x, reduce: count"
STATUS = "status,x\nok,1\nFailed (memory),2\nFAILED: disk,4\ntimed_out,8\nvalid,16\nnot converged,32\n"
ZONES = "t,x\n2030-05-01T22:30:00-04:00,1\n2030-05-02 01:00:00+00:00,2\n2030-05-02T09:00:00+09:00,4\n"
CLOCK = "t,x\n2030-05-01,1\n2030-05-01 08:00:00,2\n2030-05-01T08:00:00.5,4\n2030-05-02 9:15 PM,8\n"
GROUPS = "arm,dose,x\nnew,1,1\n,2,2\n,3,4\nold,1,8\n,2,16\n"
SIZES = "name,x\na,1.5 GiB\nb,512 MiB\nc,0\n"


def where(test, keys=SUM):
    return f"{keys}, where: {{{test}}}"


@pytest.mark.parametrize(
    ("text", "keys", "value"),
    [
        (STATUS, where("status: {contains: failed}"), 6),
        (STATUS, where("status: {contains: 'Failed'}"), 2),
        (STATUS, where("status: crashed", COUNT), 0),
        (STATUS, where("status: invalid", COUNT), 0),
        (STATUS, where("status: converged", COUNT), 0),
        ("id,x\n100000001,1\n", where("id: 100000000", COUNT), 0),
        ("site,x\na,1\na,2\n,4\nb,8\n", where("site: a"), 3),
        ("site,x\na,1\nb,2\n,3\n", where("site: b", "column: x"), 2),
        ("t,x\n9:00,1\n10:00:00,2\n1:00 PM,4\n", where("t: {gt: '9:30'}"), 6),
        ("t,x\n2030-05-01T10:00Z,1\n2030-05-01 11:00+01:00,2\n", "column: t, reduce: distinct", 1),
        ("k,x\n1,0.5\n5,0.9\nall,0.8\n", COUNT, 3),
        ("m,x\nnet,1\nnet (wide),2\n", where("m: net", COUNT), 1),
        ("m,x\nrun1,1\nrun2,2\n", where("m: run3", COUNT), 0),
        (ZONES, where("t: {gt: '2030-05-02T00:30Z'}"), 3),
        (ZONES, where("t: '2030-05-01T20:00-04:00'"), 4),
        (ZONES, where("t: {ne: '2030-05-02 02:30 UTC'}"), 6),
        (ZONES, where("t: {lt: '2030-05-02 03:00 UTC+2'}"), 4),
        (CLOCK, where("t: {le: '2030-05-01 08:00'}"), 3),
        (CLOCK, where("t: '2030-05-01T08:00'"), 2),
        (CLOCK, where("t: 2030-05-01"), 7),
        (CLOCK, where("t: {gt: '2030-05-02 21:00'}"), 8),
        ("t,x\n2030-05-01 23:00+02:00,1\n2030-05-02 01:00+02:00,2\n", where("t: 2030-05-02"), 2),
        ("t,x\n5/25/30 1:05 PM,1\n5/6/30 11:00 AM,2\n", where("t: {lt: '2030-05-25 12:00'}"), 2),
        ('t,x\n"May 3, 2030",1\n4 May 2030 10:00,2\n', where("t: {ge: 2030-05-04}"), 2),
        ("t,x\n2030-05-01,1\n13/05/2030,2\n", where("t: 2030-05-13"), 2),
        ("t,x\n2030-05-01-a,1\n2030-05-01,2\n", where("t: 2030-05-01"), 2),
        ("a\tb\tx\nr1\t1\t2\t4\nr2\t1\t2\t8\n", SUM, 12),
        ("a;x\nb;1.204\nc;0.5\n", SUM, 1.704),
        ("a;x\nb;1.204\nc;1.000.000\n", SUM, 1_001_204),
        ("a\tx\nb\t1.204\nc\t2.350\n", SUM, 3.554),
        ("a;x\nb;1.204\nc;870\n", where("x: 870", COUNT), 1),
        ("set,x\ntext,0.6\nimage,0.7\nAll features,0.9\n", SUM, 2.2),
        ("m,x\nA,0.6\nB,0.9\nMean Teacher,0.7\nAll-CNN,0.8\n", SUM, 3),
        ("m,x\nAge,50\nWeight,70\nTotal cholesterol,190\n", SUM, 310),
        (GROUPS, where("arm: new, dose: 1", "column: x"), 1),
        ("id,x,note\n1,1,slow\n2,2,\n3,4,\n", where("note: slow"), 1),
        ("id,error,x\n1,disk,1\n2,,2\n3,,4\n", where("error: disk"), 1),
        ("arm,size,x\nnew,30,1\n,,2\n", where("arm: new", "column: size"), 30),
        ("run,x\nRun 1: ok,1\nRun 2: crashed,\nRun 3: ok,2\nRun 4: lost,\n", "reduce: count", 4),
        ("run,x\nfirst,1\nsecond,2\nthird try: crashed,\n", "reduce: count", 3),
        ("kind,x\nSource A,1\nSource B,\n", "reduce: count", 2),
        ("m,x,,y,\n,mean,sd,mean,sd\na,1,2,4,8\nb,1,2,4,8\n", "column: y.sd, reduce: sum", 16),
        ("m,x\n,ms\na,1\nb,2\n", COUNT, 2),
        (",x,y\na,1,2\nb,,\nc,3,4\n", "reduce: count", 3),
        (",x,x\nm,1,2\na,4,8\n", "header: [1, 2], column: x.2", 8),
        ("step,x\n1,\n2,0.4\n3,0.5\n", "column: x, reduce: last", 0.5),
        ("step,x\n1,\n2,0.4\n3,0.5\n", "column: x, reduce: first, missing: drop", 0.4),
        ("m,x\na,1\nb,2\na,3\nb,4\n", "column: x, reduce: last, by: m", [3, 4]),
        (SIZES, f"{SUM}, unit: MiB", 2048),
        (SIZES, where("x: {gt: 1 GB}", COUNT), 1),
        (SIZES, where("x: 0.5 GiB", COUNT), 1),
        ("a;x\nb;1,5 h\nc;30 min\n", f"{SUM}, unit: h", 2),
        ("a,x\nb,91%\nc,85%\n", where("x: {gt: 90%}", COUNT), 1),
        ("a,x\nb,-0.25**\nc,1\n", SUM, 0.75),
        ("a,x\nb,0.5 ± 0.25\nc,1.5 (0.5)\n", f"{SUM}, part: 2", 0.75),
        ("a,x\nb,True\nc,False\nd,True\ne,True\n", "column: x, reduce: mean", 0.75),
    ],
)
def test_the_right_value(observe, text, keys, value):
    assert observe(text, keys) == value


@pytest.mark.parametrize(
    ("text", "keys", "key", "settled", "value"),
    [
        (STATUS, where("status: failed", COUNT), "rows: 0", "rows: 0", 0),
        (STATUS, where("status: failure", COUNT), "rows: 0", "rows: 0", 0),
        (STATUS, where("status: timed out", COUNT), "timed_out", "rows: 0", 0),
        (STATUS, where("status: {ne: failed}"), "rows: 6", "rows: 6", 63),
        ("s,x\nfailed,1\nfailed (disk),2\n", where("s: failed", COUNT), "contains", "rows: 1", 1),
        ("s,x\nok,1\nCrashed,2\n", where("s: failed", COUNT), "'Crashed'", "rows: 0", 0),
        ("s,x\n0.30000000000000004,1\n", where("s: 0.3", COUNT), "may mean it", "rows: 0", 0),
        ("m,x\na,1\nb,2\n,4\n", where("m: b"), "fill_down", "fill_down: m", 6),
        ("m,x\na,1\nValues are means of five runs,\n", "reduce: count", "comments", "comments: true", 1),
        ("seed,x\n1,0.5\n2,0.9\nmean,0.69\n", COUNT, "'mean'", "where: {seed: {ne: mean}}", 2),
        ("m,x\nAll,0.6\na,0.5\nb,0.9\n", COUNT, "'All'", "where: {m: {ne: All}}", 2),
        ("a,b,c,m,x\n1,1,1,p,1\n1,1,1,q,2\n1,1,1,Both,3\n", SUM, "'Both'", "where: {m: [p, q]}", 3),
        ("t,x\n2030-05-01,1\n", where("t: 01/05/2030", COUNT), "2030-05-01", "rows: 0", 0),
        ("m,x\nours,1\nSource only,\n", "reduce: count", "comments", "comments: false", 2),
        ("m,x\na,1\n〃,2\nb,4\n", where("m: a"), "fill_down", "fill_down: m", 3),
        ("s,x\n5 ms,1\n", where("s: 5", COUNT), "'5 ms'", "rows: 0", 0),
        (
            "t,x\n05/06/2030 10:00,1\n",
            where("t: {ne: 2030-06-05}", COUNT),
            "date_order",
            "date_order: day-first",
            0,
        ),
        (
            "t,x\n05/06/2030,1\n",
            where("t: {ge: 2030-06-01}", COUNT),
            "date_order",
            "date_order: month-first",
            0,
        ),
        ('"x" "y"\n"r1" 1 ""\n"r2" 2 ""\n'.replace(" ", "\t"), SUM, "row_names", "row_names: true", 3),
        ("a\tx\nb\t1\t\nc\t2\t\n", SUM, "row_names", "row_names: false", 3),
        ("w,x,note\nage,9,1,\nsex,8,2,\n", SUM, "row_names", "row_names: true", 3),
        ("model;x;note\n1;a;1;\n2;b;2;\n", SUM, "row_names", "row_names: true", 3),
        ("a,x\nb,1,\nc,2,\n", SUM, "row_names", "row_names: false", 3),
        ("a;x\nb;1.204\nc;2.350\n", SUM, "decimal", "decimal: ','", 3554),
        ("a\tx\nb\t1.204\nc\t870\n", SUM, "decimal", "decimal: '.'", 871.204),
        ("a;x\nb;1.204\n", where("x: 1204", COUNT), "decimal", "decimal: ','", 1),
        ("m,x\na,0.5\nb,0.9\nAll,0.62\n", SUM, "ne: 'All'", "where: {m: {ne: All}}", 1.4),
        ("m,x\na,0.5\nb,0.9\nweighted avg,0.62\n", SUM, "rows: 3", "rows: 3", 2.02),
        ("m,x\nAll ages,3\na,1\nb,2\n", SUM, "'All ages'", "where: {m: {ne: All ages}}", 3),
        ("m,x\na,1\nb,2\nTotal (n = 2),3\n", "column: m, reduce: distinct", "sum up", "rows: 3", 3),
        ("g,m,x\n1,a,1\n1,b,2\n1,all,3\n2,a,4\n2,b,8\n2,all,12\n", SUM, "'all'", "where: {m: [a, b]}", 15),
        ("m,x\na,1\nb,2\nTotal,3\n", "column: x, reduce: last", "'Total'", "where: {m: {ne: Total}}", 2),
        (GROUPS, where("arm: new"), "fill_down", "fill_down: arm", 7),
        (GROUPS, where("arm: {ne: new}"), "fill_down", "fill_down: [arm]", 24),
        (GROUPS, where("arm: old, dose: 2", "column: x"), "fill_down", "fill_down: arm", 16),
        (GROUPS, f"{SUM}, by: arm, missing: drop", "fill_down", "fill_down: arm", [7, 24]),
        (GROUPS, where("arm: new"), "fill_down: []", "fill_down: []", 1),
        ("m,x\na,1\nb,2\nSeeds used: five,\n", "reduce: count", "comments", "comments: true", 2),
        ("m,x\na,1\nb,2\nSeeds used: five,\n", "reduce: count", "comments", "comments: false", 3),
        ("step,x\n1,0.4\n2,\n", "column: x, reduce: last", "missing: drop", "missing: drop", 0.4),
        (SIZES, SUM, "unit: GiB", "unit: GiB", 2),
        ("a,x\nb,2 s\nc,3\n", SUM, "`unit`", "unit: s", 5),
        ("a,x\nb,2 kg\n", SUM, "unit: kg", "unit: kg", 2),
        ("a,x\nb,(0.05)\n", SUM, "part: 1", "part: 1", 0.05),
    ],
)
def test_a_doubt_names_its_key(observe, text, keys, key, settled, value):
    assert key in observe(text, keys)
    assert observe(text, f"{keys}, {settled}") == value


@pytest.mark.parametrize(
    ("text", "keys", "cause"),
    [
        (ZONES, where("t: {ge: 2030-05-02}"), "several zones"),
        (ZONES, where("t: {ge: '2030-05-02 00:30'}"), "several zones"),
        (CLOCK, where("t: {ge: '2030-05-01 08:00Z'}"), "no time zone"),
        ("t,x\n2030-05-01 10:00 IST,1\n", where("t: {ge: '2030-05-01 08:00'}"), "can be compared"),
        ("t,x\n20300501,1\n", where("t: 2030-05-01", COUNT), "may mean it"),
        ("a,x\nb,91%\nc,85%\n", where("x: {gt: 90}", COUNT), "as 90%"),
        (SIZES, where("x: {gt: 1}", COUNT), "its unit"),
        (SIZES, f"{SUM}, unit: s", "cannot be converted"),
        ("a,x\nb,1.5 million\n", SUM, "not a finite number"),
        ('a,x\nb,"0,5 ± 0,1"\n', f"{SUM}, part: 2", "no number 2"),
    ],
)
def test_what_cannot_be_compared_is_an_error(observe, text, keys, cause):
    assert cause in observe(text, keys)


@pytest.mark.parametrize(
    ("cell", "printed", "keys", "verdict"),
    [
        ("512 MiB", "0.5 GiB", "", "verified"),
        ("512 MiB", r"'$512\,\mathrm{MiB}$'", "", "verified"),
        ("512 MiB", "512", "", "verified"),
        ("512 MiB", "512 MB", "", "mismatch"),
        ("512 MiB", "512 GiB", ", unit: MiB", "mismatch"),
        ("512 MiB", "512 Mb", "", "error"),
        ("512 MiB", "512 s", "", "error"),
        ("90min", "1.5 hours per run", "", "verified"),
        ("90 min", "'< 2 h'", "", "verified"),
        ("90 min", "1.5 h", ", scale: 1/60", "verified"),
        ("5400", "1.5 h", ", unit: s", "verified"),
        ("3.2x", "3.2×", "", "verified"),
        ("12 kb", "12 kb", "", "verified"),
        ("12 kb", "12 kB", "", "error"),
        ("0.851 ± 0.024", "0.85 ± 0.02", "", "verified"),
        ("0.851 ± 0.034", "0.85 ± 0.02", "", "mismatch"),
        ("85.1 +/- 2.4 %", "85 ± 2%", "", "verified"),
    ],
)
def test_a_cell_against_what_is_printed(project, cell, printed, keys, verdict):
    project.write("t.csv", f"a,x\nb,{cell}\n")
    result = project.result(f"printed: {printed}, source: {{artifact: t.csv, column: x{keys}}}")
    assert result["verdict"] == verdict


def test_sources_in_one_expression_share_a_unit(project):
    project.write("t.csv", SIZES)
    a, b = (f"{{artifact: t.csv, column: x, where: {{name: {name}}}}}" for name in "ab")
    sources = f"sources: {{a: {a}, b: {b}}}"
    mixed, stated, printed = project.results(
        f"printed: 3, value: a / b, {sources}",
        f"printed: 3, value: a / b, {sources.replace('column', 'unit: B, column')}",
        f"printed: 1024 MiB, value: a - b, {sources}",
    )
    assert "a is in GiB, and b is in MiB" in mixed["message"]
    assert [stated["verdict"], printed["verdict"]] == ["verified", "verified"]


FRAME = pd.DataFrame({"m": list("aabb"), "d": list("pqpq"), "x": [1, 2, 4, 8], "y": [1, 1, 1, 2]})
BOTH = FRAME.groupby("m")[["x", "y"]].agg(["sum", "max"])
LEVELS = {
    "aggregated": (BOTH, {}, "x.sum"),
    "index reset": (BOTH.reset_index(), {"index": False}, "x.sum"),
    "index reset and written": (BOTH.reset_index(), {}, "x.sum"),
    "one statistic": (FRAME.groupby("m")[["x", "y"]].agg(["sum"]), {}, "x"),
    "one column": (FRAME.groupby("m")[["x"]].agg(["sum", "max"]), {}, "sum"),
    "two keys": (FRAME.assign(d="p").groupby(["m", "d"])[["x", "y"]].agg(["sum", "max"]), {}, "x.sum"),
    "pivoted": (FRAME.assign(d=7).pivot_table(["x", "y"], "m", "d", ["sum", "max"]), {}, "sum.x.7"),
    "pivoted on numbers": (FRAME.assign(d=[1, 2, 3, 3]).pivot_table(["x"], "m", "d", "sum", 0), {}, "x.3"),
}


@pytest.mark.parametrize("name", ["t.csv", "t.xlsx"])
@pytest.mark.parametrize("shape", LEVELS)
def test_the_headers_on_several_levels_that_pandas_writes(project, observe, shape, name):
    frame, options, column = LEVELS[shape]
    if name == "t.csv":
        frame.to_csv(project.root / name, **options)
    else:
        frame.to_excel(project.root / name)
    assert observe(None, f"column: {column}, where: {{m: b}}", name) == 12
    assert observe(None, "reduce: count", name) == 2


def test_the_margins_of_a_pivot_table_are_no_data(observe):
    text = FRAME[1:].pivot_table("x", "m", margins=True).to_csv()
    assert len(pd.read_csv(io.StringIO(text))) == 3
    assert "'All' may sum up" in observe(text, "column: x, reduce: mean")


def test_files_pair_by_row_only_when_asked_and_equally_long(project):
    project.write("a.csv", "x\n1\n2\n")
    project.write("b.jsonl", '{"y": 10}\n{"y": 100}\n')
    project.write("c.csv", "y\n1\n2\n3\n")
    body = "printed: 210, value: sum(a * b), sources: {a: {artifact: a.csv, column: x, by: _row}, b: {%s}}"
    paired, longer, unasked = project.results(
        body % "artifact: b.jsonl, column: y, by: _row",
        body % "artifact: c.csv, column: y, by: _row",
        body % "artifact: b.jsonl, column: y",
    )
    assert paired["verdict"] == "verified"
    assert "only one has (3)" in longer["message"]
    assert "by: _row" in unasked["message"]


def test_the_last_row_of_a_glob_is_taken_for_each_file(project, observe):
    project.write("runs/2.csv", "x\n1\n2\n")
    project.write("runs/10.csv", "x\n4\n8\n")
    assert "by: _file" in observe(None, "column: x, reduce: last", "runs/*.csv")
    assert observe(None, "column: x, reduce: last, by: _file", "runs/*.csv") == [8, 2]


def test_one_file_with_doubtful_dates_is_not_passed_over(project, observe):
    project.write("runs/a.csv", "t,x\n05/06/2030,1\n25/06/2030,2\n")
    project.write("runs/b.csv", "t,x\n05/06/2030,4\n")
    assert "runs/b.csv:2" in observe(None, where("t: 2030-06-05"), "runs/*.csv")


def test_a_claim_does_not_change_how_the_next_reads_a_document(project):
    project.write("s.json", FRAME.to_json(orient="split"))
    bodies = [f"printed: 15, source: {{artifact: s.json{keys}}}" for keys in ("", f", {SUM}", "")]
    assert [result["verdict"] for result in project.results(*bodies)] == ["error", "verified", "error"]


def test_a_log_is_not_counted_as_clean_for_its_letter_case(observe):
    assert "(?i)" in observe("run 1 FAILED\n", "pattern: (failed), reduce: count", "run.log")
    assert observe("run 1 done\n", "pattern: (failed), reduce: count", "run.log") == 0
