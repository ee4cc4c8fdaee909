import json
import random

import pytest
import yaml

RESULTS = """\
model,prec,rec,f1
full,0.9132,0.8745,0.8934
no_aug,0.8861,0.8312,0.8578
svm,0.7419,0.7953,0.7677
knn,0.7026,0.6688,0.6853
"""
TABLE = """\
Table: Test scores.

| Method               | Precision | Recall | F1   |
|----------------------|-----------|--------|------|
| Ours                 | 91.3      | 87.5   | 89.3 |
| Without augmentation | 88.6      | 83.1   | 85.8 |
| SVM                  | 74.2      | 79.5   | 76.8 |
| kNN                  | 70.3      | 66.9   | 68.5 |
"""


def others_than_linked(found):
    return {
        text: (one["status"], one["observed"]) for text, one in found.items() if one["status"] != "linked"
    }


def claims(project):
    return yaml.safe_load(project.read("claims/draft.yaml"))["claims"]


def test_a_table_becomes_one_claim(linked, verdicts, empty):
    assert others_than_linked(linked(TABLE, results_csv=RESULTS)) == {}
    assert list(verdicts().values()) == ["verified"] * 12
    (claim,) = claims(empty)
    assert claim["table"]["labels"] == {"Ours": "full", "Without augmentation": "no_aug"}


def test_the_cells_that_agree_show_the_wrong_one(linked, verdicts):
    found = linked(TABLE.replace("83.1", "61.4"), results_csv=RESULTS)
    assert others_than_linked(found) == {"61.4": ("disagrees", 83.12)}
    wrong = [name for name, verdict in verdicts().items() if verdict != "verified"]
    assert [name.partition(".")[2] for name in wrong] == ["without-augmentation.recall"]


def test_swapped_cells_disagree(linked):
    table = TABLE.replace("74.2", "@").replace("79.5", "74.2").replace("@", "79.5")
    found = linked(table, results_csv=RESULTS)
    assert others_than_linked(found) == {"79.5": ("disagrees", 74.19), "74.2": ("disagrees", 79.53)}


@pytest.mark.parametrize(("first", "second", "cells"), [("SVM", "kNN", 6), ("Precision", "Recall", 8)])
def test_swapped_headers_disagree(linked, first, second, cells):
    table = TABLE.replace(first, "@").replace(second, first).replace("@", second)
    wrong = others_than_linked(linked(table, results_csv=RESULTS))
    assert [status for status, _ in wrong.values()] == ["disagrees"] * cells


def test_a_row_from_another_paper_is_left_alone(linked, verdicts, empty):
    found = linked(TABLE + "| Smith et al. | 80.4 | 77.1 | 78.7 |\n", results_csv=RESULTS)
    assert others_than_linked(found) == dict.fromkeys(("80.4", "77.1", "78.7"), ("none", None))
    assert list(verdicts().values()) == ["verified"] * 12
    assert claims(empty)[0]["table"]["skip"] == ["Smith et al."]


def test_an_older_run_does_not_excuse_a_stale_cell(linked):
    old = RESULTS.replace("0.8312", "0.8201")
    found = linked(TABLE.replace("83.1", "82.0"), results_csv=RESULTS, old__results_csv=old)
    assert others_than_linked(found) == {"82.0": ("disagrees", 83.12)}
    assert {file for number in found.values() for file in number["artifacts"]} == {"results.csv"}


def test_measures_down_the_side_and_a_file_for_each_column(linked, verdicts, empty):
    empty.write("out/alpha.json", json.dumps({"loss": 1.2345, "bleu": 31.87, "steps": 48211}))
    empty.write("out/beta.json", json.dumps({"loss": 1.5521, "bleu": 27.13, "steps": 39107}))
    table = """\
    |       | Alpha | Beta  |
    |-------|-------|-------|
    | Loss  | 1.23  | 1.55  |
    | BLEU  | 31.9  | 27.1  |
    | Steps | 48211 | 39107 |
    """
    assert others_than_linked(linked(table)) == {}
    assert list(verdicts().values()) == ["verified"] * 6
    assert len(claims(empty)) == 1


def test_means_and_spreads_in_groups_of_rows(linked, verdicts, empty):
    runs = {
        ("iris", "tree"): (0.91, 0.95, 0.96),
        ("iris", "net"): (0.80, 0.83, 0.89),
        ("wine", "tree"): (0.61, 0.72, 0.74),
        ("wine", "net"): (0.52, 0.53, 0.57),
    }
    lines = [
        f"{data},{model},{seed},{x}" for (data, model), own in runs.items() for seed, x in enumerate(own)
    ]
    table = """\
    | Data | Model | Score |
    |------|-------|-------|
    | Iris | Tree  | 0.940 ± 0.026 |
    |      | Net   | 0.840 ± 0.046 |
    | Wine | Tree  | 0.690 ± 0.070 |
    |      | Net   | 0.540 ± 0.027 |
    """
    found = linked(table, runs_csv="data,model,seed,score\n" + "\n".join(lines))
    assert others_than_linked(found) == {"0.027": ("disagrees", pytest.approx(0.0264575))}
    assert list(verdicts().values()) == ["verified"] * 3 + ["mismatch"]
    assert len(claims(empty)) == 1


def test_a_column_that_is_calculated_from_others(linked, verdicts):
    gaps = {"F1   |": "Gap |", "89.3": "3.9", "85.8": "5.5", "76.8": "-5.3", "68.5": "3.4"}
    table = TABLE
    for old, new in gaps.items():
        table = table.replace(old, new)
    found = linked(table, results_csv=RESULTS)
    assert others_than_linked(found) == {}
    assert "difference" in found["-5.3"]["why"]
    assert list(verdicts().values()) == ["verified"] * 12


def test_a_column_of_differences_is_not_taken_for_the_measure_it_names(linked):
    table = "| Method | Δ Precision |\n|-|-|\n| SVM | 71.2 |\n| kNN | 69.1 |\n"
    assert "disagrees" not in [number["status"] for number in linked(table, results_csv=RESULTS).values()]


def test_a_column_may_change_its_magnitude(linked):
    data = (
        "model,size_b,score\nant,0.572,0.413\nbee,7.24,0.558\ncow,68.9,0.702\ndog,405,0.816\nelk,1250,0.874\n"
    )
    rows = (
        "| Ant | 572M | 0.413 |\n| Bee | 7.24B | 0.558 |\n| Cow | 68.9B | 0.702 |\n| Dog | 405B | 0.816 |\n"
    )
    table = f"| Model | Size | Score |\n|-|-|-|\n{rows}| Elk | 1.25T | 0.874 |"
    assert others_than_linked(linked(table, models_csv=data)) == {}


def test_cells_with_stars_and_spreads_in_the_file(linked, verdicts):
    data = "term,estimate,time\nage,-0.163*,4.12 ± 0.31\nsex,0.482**,5.77 ± 0.46\nbmi,0.057,3.05 ± 0.28\n"
    table = """\
    | Term | Estimate | Time        |
    |------|----------|-------------|
    | Age  | -0.163   | 4.12 ± 0.31 |
    | Sex  | 0.482    | 5.77 ± 0.46 |
    | BMI  | 0.057    | 3.05 ± 0.28 |
    """
    assert others_than_linked(linked(table, model_csv=data)) == {}
    assert list(verdicts().values()) == ["verified"] * 6


def test_a_sentence_that_repeats_a_cell_uses_the_tables_names(linked):
    found = linked(TABLE + "\nOurs has a recall of 84.5.\n", results_csv=RESULTS)
    assert others_than_linked(found) == {"84.5": ("disagrees", 87.45)}


@pytest.mark.parametrize("seed", range(95, 103))
def test_a_table_of_unrelated_numbers_is_not_linked(linked, seed):
    draw = random.Random(seed).uniform
    data = "".join(f"run{row},{draw(0.7, 0.9)},{draw(0.7, 0.9)},{draw(0.7, 0.9)}\n" for row in range(60))
    rows = "".join(f"| {name} |" + "".join(f" {draw(70, 90):.1f} |" for _ in "abc") + "\n" for name in "PQRS")
    found = linked(
        "| Method | Precision | Recall | F1 |\n|-|-|-|-|\n" + rows, all_csv="run,prec,rec,f1\n" + data
    )
    assert {number["status"] for number in found.values()} <= {"none", "unsure"}


def test_a_header_that_names_another_column_does_not_accuse_a_near_copy(linked):
    rows = {
        "ash": (3072, 3072, 0.41),
        "elm": (1663, 1663, 0.57),
        "fir": (1194, 1195, 0.63),
        "oak": (5215, 5215, 0.78),
    }
    data = "tree,size,packed,score\n" + "".join(f"{name},{a},{b},{c}\n" for name, (a, b, c) in rows.items())
    table = "| Tree | Size | Score |\n|-|-|-|\n" + "".join(
        f"| {name} | {b} | {c} |\n" for name, (_, b, c) in rows.items()
    )
    assert others_than_linked(linked(table, trees_csv=data)) == {}


def test_a_column_is_kept_when_half_of_its_cells_have_slips(linked):
    found = linked(TABLE.replace("87.5", "84.5").replace("79.5", "76.5"), results_csv=RESULTS)
    assert others_than_linked(found) == {"84.5": ("disagrees", 87.45), "76.5": ("disagrees", 79.53)}


def test_a_caption_does_not_lend_its_row_to_a_cell_of_another(linked):
    table = (
        "Table: Rivals of the SVM.\n\n| Method | Recall |\n|-|-|\n| Perceptron | 76.5 |\n| Lasso | 61.2 |\n"
    )
    assert {number["status"] for number in linked(table, results_csv=RESULTS).values()} == {"none"}


def test_the_levels_of_a_design_are_not_linked_to_their_statistics(linked):
    runs = [f"{batch},{width},{batch * width % 97}" for batch in (32, 128, 512) for width in (10, 20, 40) * 5]
    table = "| Setting | Values |\n|-|-|\n| batch | 32, 128, 512 |\n| width | 10, 20, 40 |\n"
    found = linked(table + "\nThe median batch was 128.", runs_csv="batch,width,loss\n" + "\n".join(runs))
    assert {number["status"] for number in found.values()} <= {"none", "unsure"}


def test_the_total_of_a_fraction_is_linked_under_the_header_of_its_part(linked):
    data = "model,solved,n,time\nant,137,412,3.52\nbee,208,398,4.17\ncow,291,405,6.83\n"
    rows = "| Ant | 137/412 | 3.52 |\n| Bee | 208/398 | 4.17 |\n| Cow | 291/405 | 6.83 |\n"
    assert others_than_linked(linked("| Model | Solved | Time |\n|-|-|-|\n" + rows, runs_csv=data)) == {}


def test_cells_that_a_program_or_a_currency_wraps(linked, verdicts):
    data = 'plan,cost,gain\nant,"$1,240",np.float64(0.4127)\nbee,"$3,715",np.float64(0.6582)\n'
    table = "| Plan | Cost | Gain |\n|-|-|-|\n| Ant | 1,240 | 0.413 |\n| Bee | 3,715 | 0.658 |\n"
    assert others_than_linked(linked(table, plans_csv=data)) == {}
    assert list(verdicts().values()) == ["verified"] * 4


def test_a_size_that_tells_rows_apart_becomes_a_header(linked, verdicts, empty):
    runs = [
        ("parse", "1B", 0.412, 31.7),
        ("parse", "7B", 0.538, 44.1),
        ("tag", "1B", 0.673, 52.9),
        ("tag", "7B", 0.791, 68.3),
    ]
    data = "task,size,exact,bleu\n" + "".join(f"{task},m{size},{a},{b}\n" for task, size, a, b in runs)
    rows = "".join(f"| {task} | {size} | {a} | {b} |\n" for task, size, a, b in runs)
    linked("| Task | Size | Exact | BLEU |\n|-|-|-|-|\n" + rows, runs_csv=data)
    assert list(verdicts().values()) == ["verified"] * 8
    assert len(claims(empty)) == 1


def test_a_row_of_totals_that_is_stored_apart_joins_the_same_claim(linked, verdicts, empty):
    sites = [{"site": "north", "mass": 41.27, "ph": 6.13}, {"site": "south", "mass": 57.81, "ph": 7.42}]
    stored = json.dumps({"sites": sites, "pooled": {"mass": 51.06, "ph": 6.98}})
    rows = "| North | 41.27 | 6.13 |\n| South | 57.81 | 7.42 |\n| Pooled | 51.06 | 6.98 |\n"
    linked("| Site | Mass | pH |\n|-|-|-|\n" + rows, soil_json=stored)
    assert list(verdicts().values()) == ["verified"] * 6
    assert len(claims(empty)) == 1


def test_a_row_that_stands_twice_is_drafted_twice(linked, verdicts):
    linked(TABLE + "| Default | 91.3 | 87.5 | 89.3 |\n", results_csv=RESULTS)
    assert list(verdicts().values()) == ["verified"] * 15


def test_tables_that_no_name_tells_apart_get_a_claim_for_each_cell(linked, verdicts, empty):
    header, rule, *rows = TABLE.splitlines()[2:]
    again = [
        row.replace("SVM ", "Ours").replace("kNN                 ", "Without augmentation")
        for row in rows[2:]
    ]
    paper = "\n".join(["# Results", "", header, rule, *rows[:2], "", "And again:", "", header, rule, *again])
    later = RESULTS.splitlines()[0] + "\nfull,0.7419,0.7953,0.7677\nno_aug,0.7026,0.6688,0.6853\n"
    linked(paper, first_csv="\n".join(RESULTS.splitlines()[:3]), second_csv=later)
    assert list(verdicts().values()) == ["verified"] * 12
    assert "nothing new" in empty.audit("draft").text


@pytest.mark.parametrize(
    ("content", "key"),
    [
        (
            RESULTS.partition("\n")[2]
            .replace("full", "1")
            .replace("no_aug", "2")
            .replace("svm", "3")
            .replace("knn", "4")
            .encode(),
            "header",
        ),
        (RESULTS.replace("prec,rec,f1", "x,x,x").encode(), "header"),
        (RESULTS.replace("full", "\u00e9lan").encode("cp1252"), "encoding"),
    ],
)
def test_a_file_that_needs_a_key_to_be_read_gets_it_in_the_draft(linked, verdicts, empty, content, key):
    (empty.root / "results.csv").write_bytes(content)
    assert others_than_linked(linked(TABLE)) == {}
    assert list(verdicts().values()) == ["verified"] * 12
    assert f"{key}: " in empty.read("claims/draft.yaml")


def test_a_cell_is_not_set_against_another_file_than_its_neighbours(linked):
    cohort = "group,age\nnormal,54.29\ncarrier,64.37\n"
    table = "| Group | Age |\n|-|-|\n| Normal | 54.29 |\n| Carrier | 64.37 |\n| Adenoma | 63.01 |\n"
    found = linked(table, screened_csv=cohort, treated_csv="group,age\nadenoma,63.11\ncancer,58.72\n")
    assert (found["54.29"]["status"], found["63.01"]["status"]) == ("linked", "none")


STALE = """\
Table: Speed of each store.

| Store    | Latency (ms) | Throughput |
|----------|--------------|------------|
| Redis    | 12.41        | 8123       |
| Postgres | 35.72        | 2950       |
| SQLite   | 21.08        | 4410       |
"""
RERUN = "store,latency_ms,throughput\nredis,13.87,7702\npostgres,33.15,3121\nsqlite,24.6,4005\n"


def test_a_table_that_is_stale_throughout_disagrees(linked, verdicts):
    found = linked(STALE, speed_csv=RERUN)
    assert {number["status"] for number in found.values()} == {"disagrees"}
    assert [number["observed"] for number in found.values()] == [13.87, 7702, 33.15, 3121, 24.6, 4005]
    assert list(verdicts().values()) == ["mismatch"] * 6


@pytest.mark.parametrize(
    ("text", "files"),
    [
        (STALE, {"east_csv": RERUN, "west_csv": RERUN.replace("1", "2")}),
        (STALE, {"old__speed_csv": RERUN}),
        (STALE + "\n" + STALE.replace("2", "3"), {"speed_csv": RERUN}),
        (
            STALE + "\n" + "Table: Again.\n\n" + RERUN.replace(",", "|").replace("\n", "\n-|-|-\n", 1),
            {"speed_csv": RERUN},
        ),
    ],
    ids=["two files fit", "the file is archived", "two tables fit", "another table prints the file"],
)
def test_a_table_is_not_called_stale_if_its_source_is_in_doubt(linked, text, files):
    assert "disagrees" not in {number["status"] for number in linked(text, **files).values()}
