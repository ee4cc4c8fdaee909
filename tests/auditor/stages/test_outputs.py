"""What becomes of each kind of file that lies among a stage's outputs."""

import errno
import os
import pty
import re
import signal
import sys
import time
from pathlib import Path

import pytest

WAITS = "touch ../started; while [ ! -e ../go ]; do sleep 0.02; done\n"


def also(project, line):
    project.write("fit.sh", project.read("fit.sh") + line + "\n")


def kept(project):
    """The text of each file in the dated folders, by its path in the project."""
    found = (path for path in project.root.glob(".audit/kept/*/**/*") if path.is_file())
    return {"/".join(path.relative_to(project.root).parts[3:]): path.read_text() for path in found}


def wait_for(project, name):
    deadline = time.monotonic() + 60
    while not (project.root / name).exists():
        assert time.monotonic() < deadline
        time.sleep(0.01)


def killed(project):
    script = project.read("fit.sh")
    also(project, "echo half >results/part; " + WAITS)
    with project.start("reproduce") as process:
        wait_for(project, "../started")
        process.kill()
    wait_for(project, ".audit/aside/fit/ended")
    time.sleep(0.02)
    project.write("fit.sh", script)


def test_only_a_recorded_output_that_is_written_anew_is_discarded(fit):
    also(fit, "echo one >results/log")
    fit.audit("reproduce")
    fit.edit("fit.sh", "one", "two")
    fit.write("results/r.json", "edited")
    outcome = fit.audit("reproduce")
    assert kept(fit) == {"results/r.json": "edited"}
    folder = re.search(r"\.audit/kept/\d{4}-\d\d-\d\d-\d{6}-fit", outcome.text)[0]
    assert fit.read(f"{folder}/results/r.json") == "edited"


@pytest.mark.parametrize("name", ["labels.csv", ".hidden", ".gitignore", "deep/a b[1].txt"])
@pytest.mark.parametrize("write", ["echo new >", "echo new >>"])
def test_a_file_from_before_the_first_run_is_kept_when_it_is_overwritten(fit, name, write):
    fit.write(f"results/{name}", "by hand\n")
    also(fit, f"{write}'results/{name}'")
    assert fit.audit("reproduce").code == 0
    assert kept(fit) == {f"results/{name}": "by hand\n"}


def test_a_file_that_the_stage_does_not_write_stays_in_place_throughout(fit):
    notes = fit.write("results/notes.md", "mine")
    before = notes.stat()
    os.mkfifo(fit.root / "results/pipe")
    also(fit, "test -e results/notes.md && test -p results/pipe")
    assert fit.audit("reproduce").code == fit.audit("reproduce", "--force").code == 0
    assert (notes.stat().st_ino, notes.stat().st_ctime_ns) == (before.st_ino, before.st_ctime_ns)
    assert kept(fit) == {}


def test_a_file_too_large_to_copy_waits_aside_and_comes_back(fit):
    large = fit.write("results/model.bin", "")
    os.truncate(large, 2**36)
    inode = large.stat().st_ino
    assert fit.audit("reproduce").code == 0
    assert large.stat().st_ino == inode
    large.unlink()


def test_odd_outputs_are_recorded_and_stay_fresh(fit):
    also(fit, r"cd results; ln -s loop loop; ln -s .. up; echo 1 >$(printf 'caf\351')")
    assert fit.audit("reproduce").code == fit.audit("reproduce", "--force").code == 0
    assert (fit.audit("reproduce").text, kept(fit)) == ("fresh fit", {})


def test_a_file_that_the_stage_removes_comes_back(fit):
    fit.write("results/notes.md", "mine")
    fit.write("fit.sh", "rm -rf results\n" + fit.read("fit.sh"))
    assert fit.audit("reproduce").code == 0
    assert fit.read("results/notes.md") == "mine"


def test_a_stage_that_skips_finished_work_does_it_again(fit):
    fit.write("results/r.json", "3")
    fit.write(
        "fit.sh", "[ -e results/.done -o -e results/r.json ] || echo 7 >results/r.json; touch results/.done"
    )
    assert fit.audit("reproduce").code == fit.audit("run").code == 0
    fit.edit("fit.sh", "7", "8")
    assert (fit.audit("reproduce").code, fit.audit("run").code) == (0, 1)


def test_writing_the_same_bytes_counts_as_writing(fit):
    fit.write("results/r.json", "7\n")
    assert fit.audit("reproduce").code == fit.audit("run").code == 0
    assert kept(fit) == {}


def test_an_earlier_output_stays_but_feeds_no_later_run_or_claim(fit):
    fit.write("fit.sh", "mkdir -p results; echo 7 >results/seed1; cat results/seed* >results/r.json")
    fit.audit("reproduce")
    fit.edit("fit.sh", "seed1", "seed2")
    for _ in range(2):
        assert fit.audit("reproduce", "--force").code == fit.audit("run").code == 0
        assert fit.read("results/seed1") == "7\n"
    assert "former output" in fit.result("printed: 7, source: {artifact: results/seed1}")["message"]


def test_an_earlier_output_gives_way_where_a_glob_would_read_it(fit):
    fit.write("fit.sh", "mkdir -p results; echo 7 >results/part-1.json")
    fit.claims("printed: 7, source: {artifact: results/*.json, reduce: sum}")
    fit.audit("reproduce")
    fit.edit("fit.sh", "part-1", "part-2")
    assert fit.audit("reproduce").code == fit.audit("run").code == 0
    assert kept(fit) == {"results/part-1.json": "7\n"}


def test_a_failed_run_is_taken_back_and_its_work_is_kept(fit):
    fit.write("results/labels.csv", "by hand")
    fit.audit("reproduce")
    fit.write("fit.sh", "cd results; echo 8 >r.json; echo x >labels.csv; echo hours >.checkpoint; exit 1")
    assert fit.audit("reproduce").code == 2
    assert {path.name: path.read_text() for path in fit.root.glob("results/*")} == {
        "r.json": "7\n",
        "labels.csv": "by hand",
    }
    assert kept(fit) == {
        "results/r.json": "8\n",
        "results/labels.csv": "x\n",
        "results/.checkpoint": "hours\n",
    }


@pytest.mark.parametrize("code", [0, 1])
def test_the_manuscript_among_the_outputs_is_never_moved_or_reverted(fit, code):
    fit.write("audit.yaml", fit.read("audit.yaml") + "manuscript: results/paper.md\n")
    fit.write("results/paper.md", "It is 7.\n")
    also(fit, f"echo 'More text.' >>results/paper.md; exit {code}")
    for _ in range(2):
        fit.audit("reproduce", "--force")
    assert fit.read("results/paper.md") == "It is 7.\nMore text.\nMore text.\n"


@pytest.mark.parametrize("code", [0, 1])
def test_neither_are_the_files_that_it_includes(fit, code):
    fit.write("audit.yaml", fit.read("audit.yaml") + "manuscript: results/paper.tex\n")
    fit.write("results/paper.tex", r"\documentclass{article}\begin{document}\input{intro}\end{document}")
    fit.write("results/intro.tex", "It is 7.\n")
    also(fit, f"echo 'More text.' >>results/intro.tex; exit {code}")
    for _ in range(2):
        fit.audit("reproduce", "--force")
    assert fit.read("results/intro.tex") == "It is 7.\nMore text.\nMore text.\n"


def test_a_script_among_the_outputs_is_an_input(empty):
    empty.write("audit.yaml", "stages: {fit: {run: [sh, work/fit.sh, work/r.json], outputs: [work]}}")
    empty.write("work/fit.sh", 'echo 7 >"$1"')
    empty.write("work/r.json", "3")
    empty.claims("printed: 7, source: {artifact: work/r.json}")
    assert [empty.audit(*command.split()).code for command in ("reproduce", "check c0 --regenerate")] == [
        0,
        0,
    ]
    empty.edit("work/fit.sh", "7", "8")
    assert "work/fit.sh changed" in empty.audit("run").text


@pytest.mark.parametrize("code", [0, 1])
@pytest.mark.parametrize(
    "link", ["ln -s ../data results/data", "ln -s ../../outside results/data", "ln data/raw.csv results/raw"]
)
def test_nothing_is_lost_behind_a_link_that_the_stage_makes(fit, link, code):
    files = [fit.write("data/raw.csv", "7"), fit.write("../outside/raw.csv", "7")]
    also(fit, f"{link} || exit 9; exit {code}")
    for _ in range(2):
        outcome = fit.audit("reproduce", "--force")
        assert outcome.code == 2 * code
        assert "exit code 9" not in outcome.text
    assert [file.read_text() for file in files] == ["7", "7"]


@pytest.mark.parametrize("link", [os.symlink, os.link])
def test_a_stage_does_not_write_through_the_users_link(fit, link):
    (fit.root / "results").mkdir()
    link(fit.write("data/raw.csv", "irreplaceable"), fit.root / "results/table.csv")
    also(fit, "echo new >results/table.csv")
    assert fit.audit("reproduce").code == 0
    assert (fit.read("data/raw.csv"), fit.read("results/table.csv")) == ("irreplaceable", "new\n")


@pytest.mark.parametrize("output", ["results", "results/r.json", "results/*.json"])
def test_the_output_folder_may_be_the_users_link(fit, output):
    fit.edit("audit.yaml", "[results]", f"[{output}]")
    fit.write("store/2024/notes.md", "mine")
    (fit.root / "results").symlink_to("store/2024")
    for _ in range(2):
        assert fit.audit("reproduce", "--force").code == fit.audit("run").code == 0
    assert (fit.root / "results").is_symlink()
    assert (fit.read("store/2024/notes.md"), kept(fit)) == ("mine", {})
    fit.edit("fit.sh", "7", "8")
    assert "stale" in fit.result("printed: 7, source: {artifact: store/2024/r.json}")["message"]


def test_claims_read_through_a_link_that_the_stage_made(fit):
    fit.write("data/x.json", "5")
    also(fit, "cd results; mkdir -p run1; echo 6 >run1/x.json; ln -s run1 latest; ln -s ../data data")
    fit.claims(
        "printed: 6, source: {artifact: results/latest/x.json}",
        "printed: 5, source: {artifact: results/data/x.json}",
    )
    for _ in range(2):
        assert fit.audit("reproduce", "--force").code == fit.audit("run").code == 0
    fit.write("results/run1/x.json", "6.0")
    assert "was edited" in fit.audit("run").text


def test_claims_read_through_the_users_link_to_an_output(fit):
    (fit.root / "results/run1").mkdir(parents=True)
    (fit.root / "results/latest").symlink_to("run1")
    also(fit, "echo 6 >results/run1/x.json")
    fit.claims("printed: 6, source: {artifact: results/latest/x.json}")
    assert fit.audit("reproduce").code == fit.audit("run").code == 0


def test_an_old_file_does_not_come_back_through_a_new_link_or_over_a_new_folder(fit):
    script = fit.read("fit.sh")
    also(fit, "cd results; mkdir -p a; echo 1 >a/x; echo 2 >b")
    fit.audit("reproduce")
    (fit.root / "data").mkdir()
    fit.write("fit.sh", script + "cd results; rmdir a; ln -s ../data a; mkdir b; echo 3 >b/y")
    assert fit.audit("reproduce").code == 0
    assert kept(fit) == {"results/a/x": "1\n", "results/b": "2\n"}
    assert list((fit.root / "data").iterdir()) == []


def test_outputs_on_another_file_system(fit, monkeypatch):
    rename = Path.rename

    def within_one(source, target):
        if (".audit" in source.parts) != (".audit" in Path(target).parts):
            raise OSError(errno.EXDEV, "Invalid cross-device link")
        return rename(source, target)

    monkeypatch.setattr(Path, "rename", within_one)
    fit.audit("reproduce")
    fit.write("fit.sh", "echo 8 >results/r.json; exit 1")
    assert fit.audit("reproduce").code == 2
    assert [path.read_text() for path in (fit.root / "results").iterdir()] == ["7\n"]
    assert kept(fit) == {"results/r.json": "8\n"}


@pytest.mark.parametrize("config", ["{fit:", "{renamed:"])
def test_work_done_after_a_kill_stays_in_place(fit, config):
    fit.write("results/notes.md", "first")
    fit.audit("reproduce")
    killed(fit)
    fit.write("results/notes.md", "later")
    fit.write("results/labels.csv", "by hand")
    fit.edit("audit.yaml", "{fit:", config)
    assert fit.audit("reproduce").code == fit.audit("run").code == 0
    assert (fit.read("results/notes.md"), fit.read("results/labels.csv")) == ("later", "by hand")
    assert kept(fit) == {"results/part": "half\n", "results/notes.md": "first"}


def test_a_stage_that_was_removed_after_a_kill_gets_its_outputs_back(fit):
    also(fit, "echo hours >results/model")
    fit.audit("reproduce")
    fit.write("fit.sh", "")
    killed(fit)
    fit.write("audit.yaml", "")
    assert "restored" in fit.audit("reproduce").text
    assert fit.read("results/model") == "hours\n"


def test_what_the_first_release_left_aside_comes_back(fit):
    fit.audit("reproduce")
    fit.write(".audit/aside/fit/foreign/results/notes.md", "mine")
    fit.write(".audit/aside/fit/files/results/r.json", (fit.root / "results/r.json").read_bytes())
    fit.write("results/r.json", "partial")
    assert fit.audit("reproduce").code == fit.audit("run").code == 0
    assert fit.read("results/notes.md") == "mine"
    assert b"partial" in fit.snapshot().values()


def test_a_closed_terminal_acts_like_ctrl_c(fit):
    fit.audit("reproduce")
    fit.write("fit.sh", "echo 8 >results/r.json; " + WAITS)
    leader, follower = pty.openpty()

    def take_terminal():
        signal.signal(signal.SIGHUP, signal.SIG_DFL)
        os.login_tty(follower)

    with fit.start("reproduce", preexec_fn=take_terminal, stdout=None, stderr=None) as process:
        os.close(follower)
        wait_for(fit, "../started")
        os.close(leader)
    assert process.returncode != 0
    assert (fit.read("results/r.json"), kept(fit)) == ("7\n", {"results/r.json": "8\n"})


def test_nohup_keeps_a_run_going(fit):
    also(fit, WAITS)
    with fit.start("reproduce", preexec_fn=lambda: signal.signal(signal.SIGHUP, signal.SIG_IGN)) as process:
        wait_for(fit, "../started")
        process.send_signal(signal.SIGHUP)
        fit.write("../go", "")
        process.communicate()
    assert process.returncode == 0


def test_stages_that_read_the_same_outputs_run_side_by_side_and_hold_up_their_maker(fit):
    stages = "{fit: {run: [sh, fit.sh], outputs: [results]}"
    for name, script in (("a", WAITS + "touch a"), ("b", "touch b")):
        fit.write(f"{name}.sh", script)
        stages += f", {name}: {{run: [sh, {name}.sh], inputs: [results], outputs: [{name}]}}"
    fit.write("audit.yaml", f"stages: {stages}}}")
    with fit.start("reproduce", "a") as first:
        wait_for(fit, "../started")
        assert fit.audit("reproduce", "b").code == 0
        with fit.start("reproduce", "fit", "--force") as second:
            assert b"waiting" in second.stdout.readline()
            fit.write("../go", "")
            second.communicate()
        first.communicate()
    assert (first.returncode, second.returncode) == (0, 0)


def test_a_stage_inherits_the_users_environment_and_nothing_else(fit, monkeypatch):
    for name in ("PYDANTIC_DISABLE_PLUGINS", "PYTHONUNBUFFERED"):
        monkeypatch.delenv(name, raising=False)
    also(fit, "env >results/env")
    assert fit.process("reproduce", env={"LC_ALL": "C.UTF-8", "MINE": "1"}).code == 0
    seen = set(re.findall(r"(?m)^(\w+)=", fit.read("results/env")))
    assert seen - os.environ.keys() - {"PWD", "LC_ALL", "SHLVL", "_"} == {"MINE"}


def test_python_may_be_another_interpreter(fit):
    fit.edit("audit.yaml", "sh, fit.sh", "python, -c, pass")
    fit.write("tools/other", f'#!/bin/sh\nsh fit.sh; exec {sys.executable} "$@"').chmod(0o755)
    assert fit.audit("reproduce").code == 2
    assert fit.audit("reproduce", "--python", "tools/other").code == 0
