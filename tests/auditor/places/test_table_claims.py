import json

import pytest

RUNS = """\
site,species,seed,height,width,p
north,oak,1,10.0,3.0,0.003
north,oak,2,10.2,3.2,0.003
north,red_elm,1,12.0,2.0,0.2
north,red_elm,2,12.4,2.2,0.2
south,oak,1,14.0,5.0,0.02
south,oak,2,14.6,5.2,0.02
south,red_elm,1,11.0,6.0,0.7
south,red_elm,2,11.8,6.2,0.7
"""
NORTH = [["Tree", "Height (m)", "Width"], ["Oak", "10.1 ± 0.1", "**3.1**"], ["Red elm", "12.2 ± 0.3", "2.1"]]
MEASURES = "{Height: {column: height, reduce: [mean, std]}, Width: {column: width, reduce: mean, bold: max}}"
SIMPLE = f"where: {{site: north}}, table: {{name: Sizes, rows: species, columns: {MEASURES}}}"


def markdown(rows):
    header, *body = (f"| {' | '.join(row)} |\n" for row in rows)
    return f"Table: Sizes of trees.\n\n{header}{'|---' * len(rows[0])}|\n{''.join(body)}"


def latex(body):
    tabular = r"\begin{tabular}{lllll}" + f"\n{body}\n" + r"\end{tabular}"
    return r"\begin{table}\caption{Sizes}\label{t}" + tabular + r"\end{table}"


@pytest.fixture
def table(paper):
    def check(text, keys):
        project = paper(markdown(text)) if isinstance(text, list) else paper(latex(text), kind="tex")
        project.write("runs.csv", RUNS)
        project.claims(keys if "artifact" in keys else f"artifact: runs.csv, {keys}")
        return project

    return check


def outcomes(project):
    return {result["id"].removeprefix("c0."): result["verdict"] for result in project.results()}


def assert_all_verified(project, count):
    results = project.results()
    assert [result["message"] for result in results] == [""] * count
    assert project.audit("run").code == 0


def test_each_cell_is_a_claim_like_any_other(table):
    project = table(NORTH, SIMPLE)
    assert list(outcomes(project)) == ["oak.height-m", "oak.width", "red-elm.height-m", "red-elm.width"]
    assert_all_verified(project, 4)
    for command in ("coverage", "mutate", "lock", "drift", "check c0.oak.width", "check 12.2"):
        assert project.audit(*command.split()).code == 0, command
    project.edit("runs.csv", "10.2,3.2", "10.2,3.8")
    assert "c0.oak.width verdict verified -> mismatch" in project.audit("drift").text


def swapped(first, second):
    rows = [list(row) for row in NORTH]
    for (row, column), (other_row, other_column) in zip(first, second, strict=True):
        rows[row][column], rows[other_row][other_column] = NORTH[other_row][other_column], NORTH[row][column]
    return rows


@pytest.mark.parametrize(
    "rows",
    [
        swapped([(1, 1)], [(2, 1)]),
        swapped([(1, 0)], [(2, 0)]),
        swapped([(0, 1)], [(0, 2)]),
        [*NORTH, ["Ash", "10.1 ± 0.1", "1.0"]],
        [*NORTH, NORTH[2]],
    ],
)
def test_a_swap_or_a_row_without_data_of_its_own_fails(table, rows):
    assert table(rows, SIMPLE).audit("run").code


def test_reordering_whole_rows_and_columns_changes_nothing(table):
    rows = [[name, width, height] for name, height, width in (NORTH[0], NORTH[2], NORTH[1])]
    assert_all_verified(table(rows, SIMPLE), 4)


@pytest.mark.parametrize(
    ("oak", "elm", "wrong"),
    [
        ("3.1", "**2.1**", ["oak.width", "red-elm.width"]),
        ("**3.1**", "**2.1**", ["red-elm.width"]),
        ("3.1", "2.1", ["oak.width"]),
    ],
)
def test_exactly_the_best_cell_is_bold(table, oak, elm, wrong):
    rows = [NORTH[0], [*NORTH[1][:2], oak], [*NORTH[2][:2], elm]]
    assert [name for name, verdict in outcomes(table(rows, SIMPLE)).items() if verdict == "mismatch"] == wrong


def test_cells_that_tie_as_printed_may_both_be_bold(table):
    rows = [["Site", "Seed"], ["North", "**1.5**"], ["South", "**1.5**"]]
    keys = "table: {name: Sizes, rows: site, columns: {Seed: {column: seed, reduce: mean, bold: min}}}"
    assert_all_verified(table(rows, keys), 2)


def test_one_cell_can_be_known_and_another_calculated_with(table):
    rows = [*NORTH[:2], ["Red elm", "12.2 ± 0.3", "2.7"]]
    known = "cells: {red-elm.width: {known: {kind: paper-error, why: a typo}}}, rows:"
    project = table(rows, SIMPLE.replace("rows:", known))
    project.write("paper.md", project.read("paper.md") + "\nTwice that is 6.2.\n")
    twice = """{id: twice, says: Twice, quote: 'that is {}', value: '2 * printed("c0.oak.width")'}"""
    project.write("claims/twice.yaml", f"claims: [{twice}]")
    assert project.audit("run").code == 0
    assert project.audit("run", "--strict").code == 1


MEAN_HEIGHT = "source: {column: height, reduce: mean}"


@pytest.mark.parametrize(
    ("text", "keys", "cells"),
    [
        pytest.param(
            [["Tree", "North", "South"], ["Oak", "10.1", "14.3"], ["Elm", "12.2", "–"]],
            f"{MEAN_HEIGHT}, table: {{name: Table 1, rows: species, columns: site, "
            f"labels: {{Elm: red_elm}}}}",
            3,
            id="columns that are values, a label and a dash",
        ),
        pytest.param(
            [["Measure", "Oak", "Red elm"], ["Height", "12.2", "11.8"], ["Width", "**4.1**", "4.1"]],
            "source: {reduce: mean}, table: {name: Sizes, rows: {Height: height, "
            "Width: {column: width, bold: max}}, columns: species}",
            4,
            id="measures down the side",
        ),
        pytest.param(
            r"& \multicolumn{2}{c}{North} & \multicolumn{2}{c}{South} \\ Tree & H & W & H & W \\ \hline"
            r" Oak & 10.1 & 3.1 & 14.3 & 5.1 \\",
            "source: {reduce: mean}, table: {name: t, rows: species, columns: [site, {H: height, W: width}]}",
            4,
            id="headers on two levels",
        ),
        pytest.param(
            r"Tree & H \\ \hline \multicolumn{2}{l}{North} \\ Oak & 10.1 \\ Red elm & \textbf{12.2} \\"
            r" \multicolumn{2}{l}{South} \\ Oak & \textbf{14.3} \\ Red elm & 11.4 \\",
            f"{MEAN_HEIGHT}, table: {{name: t, rows: [site, species], "
            f"columns: {{H: {{bold: max in group}}}}}}",
            4,
            id="row groups",
        ),
        pytest.param(
            r"Site & Seed & H \\ \hline \multirow{2}{*}{North} & 1 & 11.0 \\"
            r" & 2 & 11.3 \\ South & 1 & 12.5 \\",
            f"{MEAN_HEIGHT}, table: {{name: t, rows: [site, seed], columns: {{H: {{}}}}}}",
            3,
            id="row headers that are numbers",
        ),
        pytest.param(
            r"Site & H \\ \hline North & $10.1^{**}$ \\ & (0.1) \\ South & 14.3* \\ & (0.4) \\",
            "where: {species: oak}, table: {name: t, rows: site, "
            "columns: {H: {column: height, reduce: [mean, std], "
            "stars: {column: p, reduce: max, levels: [0.05, 0.01, 0.001]}}}}",
            4,
            id="stars, and errors on the row below",
        ),
        pytest.param(
            [["Site", "Ratio"], ["North", "4.29"], ["Both", "2.93"]],
            "source: {reduce: mean}, table: {name: Sizes, rows: site, labels: {Both: {}}, "
            "columns: {Ratio: {value: h / w, sources: {h: height, w: width}}}}",
            2,
            id="calculated cells and a row over all the data",
        ),
    ],
)
def test_what_real_tables_do(table, text, keys, cells):
    project = table(text, keys)
    assert_all_verified(project, cells)
    assert project.audit("coverage").code == 0
    project.write("runs.csv", RUNS.replace("north,oak,1,10.0,3.0,0.003", "north,oak,1,19.0,3.0,0.04"))
    assert project.audit("run").code == 1


def test_a_star_too_many_is_a_mismatch(table):
    stars = "stars: {column: p, reduce: max, levels: [0.05, 0.01]}"
    keys = (
        f"where: {{species: oak}}, {MEAN_HEIGHT}, table: {{name: t, rows: site, columns: {{H: {{{stars}}}}}}}"
    )
    project = table(r"Site & H \\ \hline South & 14.3** \\", keys)
    assert outcomes(project) == {"south.h": "verified", "south.h.stars": "mismatch"}


@pytest.mark.parametrize(
    "source",
    [
        "artifact: all.json, source: {pointer: '/{tree}/{site}'}",
        "artifact: 'of/{tree}.json', source: {pointer: '/{site}'}",
    ],
)
def test_headers_fill_in_names_in_braces(table, source):
    rows = [["Tree", "North", "South"], ["Oak", "1.5", "2.5"], ["Red elm", "3.5", "4.5"]]
    project = table(rows, f"{source}, table: {{name: Sizes, rows: tree, columns: site}}")
    heights = {"oak": {"north": 1.5, "south": 2.5}, "red_elm": {"north": 3.5, "south": 4.5}}
    project.write("all.json", json.dumps(heights))
    for tree, by_site in heights.items():
        project.write(f"of/{tree}.json", json.dumps(by_site))
    assert_all_verified(project, 4)


def test_unlisted_columns_and_skipped_rows_stay_uncovered(table):
    rows = [*NORTH, ["Cited", "9.9", "1.1"]]
    width = "columns: {Width: {column: width, reduce: mean}}"
    keys = f"where: {{site: north}}, table: {{name: Sizes, rows: species, skip: Cited, {width}}}"
    project = table(rows, keys)
    assert_all_verified(project, 2)
    assert project.audit("coverage", "--format", "json").json["summary"]["uncovered"] == 4


@pytest.mark.parametrize(
    ("old", "new", "words"),
    [
        ("name: Sizes", "name: Table 9", "has no table 'Table 9'"),
        ("Width:", "Widht:", "no column 'Widht'. Did you mean 'Width'"),
        ("rows: species", "rows: site", "'Oak' matches no site in the data"),
        ("rows: species", "rows: species, cells: {oak.depth: {headline: true}}", "which is no cell"),
        ("column: width", "colum: width", "claims/main.yaml:2: unknown key 'colum'. Did you mean 'column'"),
        ("table:", "printed: 5, table:", "takes no `printed`"),
    ],
)
def test_a_claim_that_does_not_fit_its_table_is_an_error(table, old, new, words):
    outcome = table(NORTH, SIMPLE.replace(old, new)).audit("run")
    assert outcome.code == 2
    assert words in outcome.text


def _sizes(paper, headers, keys=""):
    rows = "".join(f"| {header} | {time} |\n" for header, time in zip(headers, (2.5, 7.5), strict=True))
    project = paper(f"Table: Times.\n\n| Size | Time |\n|---|---|\n{rows}")
    project.write("times.csv", "size,time\n8,2.5\n1000,7.5\n")
    return project.results(
        f"artifact: times.csv, table: {{name: Times, rows: size, {keys} columns: {{Time: time}}}}"
    )


@pytest.mark.parametrize("headers", [("n = 8", "n = 1,000"), ("8 threads", "$10^3$"), ("8", "1000 [3]")])
def test_a_header_names_its_number_in_any_spelling(paper, headers):
    assert [result["verdict"] for result in _sizes(paper, headers)] == ["verified", "verified"]


def test_a_label_that_is_not_in_the_data_is_an_error_even_if_its_header_is(paper):
    first, _ = _sizes(paper, ("8", "1000"), "labels: {'8': '80'},")
    assert first["verdict"] == "error"
    assert "`labels` gives '80' for '8'" in first["message"]
