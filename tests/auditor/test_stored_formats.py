"""What users stored under each released format. These projects are never regenerated."""

import shutil


def test_a_project_stored_in_format_1_opens_whole(empty, repository):
    shutil.copytree(repository / "tests/data/format-1", empty.root, dirs_exist_ok=True)
    assert [result["verdict"] for result in empty.results()] == [
        "verified",
        "consistent",
        "consistent",
        "mismatch",
        "verified",
        "unverifiable",
    ]
    assert "accepted without a rerun: only a comment" in empty.audit("run").text
    assert empty.audit("run").code == empty.audit("coverage").code == empty.audit("drift").code == 0


def test_records_in_format_2_open_whole(empty, repository):
    shutil.copytree(repository / "tests/data/format-2", empty.root, dirs_exist_ok=True)
    assert empty.audit("reproduce").text == "fresh fit"
    assert empty.audit("run").code == 0
    assert "former output" in empty.result("printed: 1, source: {artifact: results/old.json}")["message"]
    empty.write("json.py", "")
    assert "json.py is a new input" in empty.audit("reproduce", "--dry-run").text


def test_a_lock_in_format_2_keeps_its_places(empty, repository):
    shutil.copytree(repository / "tests/data/format-2", empty.root, dirs_exist_ok=True)
    assert [result["verdict"] for result in empty.results()] == ["verified"] * 7
    assert [empty.audit(command).code for command in ("coverage", "lint", "drift")] == [0, 0, 0]
    empty.edit("paper.tex", "taller than elms", "taller than elms in one plot")
    changes = empty.audit("drift", "--format", "json").json["changes"]
    assert [change["subject"] for change in changes] == ["order"]
