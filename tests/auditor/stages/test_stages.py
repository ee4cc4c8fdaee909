import json
import os
import py_compile
import shutil
import signal
import subprocess
import time

import pytest

SLEEPY = """\
import os, time
open('result.json', 'w').write('{"x": 8.25}')
open('pid', 'w').write(str(os.getpid()))
time.sleep(60)
"""


def wait_for(condition):
    deadline = time.monotonic() + 30
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.02)


def test_stages_run_in_order_and_only_once(staged):
    assert staged.audit("run").code == 0
    before = staged.snapshot()
    assert staged.audit("reproduce").text == "fresh simulate fresh summarize"
    assert staged.snapshot() == before
    record = json.loads(staged.read("provenance/summarize.json"))
    assert (record["format"], list(record["inputs"])) == (2, ["raw/data.txt", "summarize.py"])


@pytest.mark.parametrize(
    ("name", "old", "new", "cause"),
    [
        ("summarize.py", "open('result", "0; open('result", "summarize.py changed"),
        ("input.txt", "4", "04", "In stage 'simulate', input.txt changed"),
        ("raw/data.txt", "8", "9", "raw/data.txt was edited"),
        ("result.json", "8.25", "8.250", "result.json was edited"),
        ("audit.yaml", "[python, simulate.py]", "[python, -B, simulate.py]", "its command changed"),
        (
            "audit.yaml",
            "simulate.py, input.txt",
            "simulate.py, input.txt, .gitignore",
            ".gitignore is a new input",
        ),
    ],
)
def test_a_change_is_an_error_that_names_the_file_and_the_mend(staged, name, old, new, cause):
    times = (staged.root / name).stat()
    staged.edit(name, old, new)
    os.utime(staged.root / name, ns=(times.st_atime_ns, times.st_mtime_ns))
    outcome = staged.audit("run")
    assert outcome.code == 2
    assert cause in outcome.text
    assert "Run `audit reproduce summarize`" in outcome.text
    assert staged.audit("reproduce", "summarize").code == 0
    assert staged.audit("run").code == 0


@pytest.mark.parametrize(
    ("name", "cause"),
    [
        ("result.json", "result.json is missing"),
        ("input.txt", "input.txt is no longer there"),
        ("provenance/simulate.json", "no recorded run"),
    ],
)
def test_a_deleted_file_is_an_error(staged, name, cause):
    (staged.root / name).unlink()
    outcome = staged.audit("run")
    assert outcome.code == 2
    assert cause in outcome.text


def test_another_spelling_of_the_path_does_not_escape_provenance(staged):
    (staged.root / "link.json").symlink_to("result.json")
    staged.edit("result.json", "8.25", "8.250")
    results = staged.results(
        *(
            f"printed: 8.25, source: {{artifact: {path}, pointer: /x}}"
            for path in ("raw/../result.json", "link.json", "res*.json")
        )
    )
    assert all("was edited" in result["message"] for result in results)


def test_a_glob_notices_a_deleted_or_planted_output(empty):
    empty.write("make.py", "for i in (1, 2): open(f'out/{i}.json', 'w').write('1')")
    empty.write(
        "audit.yaml", "stages: {make: {run: [python, make.py], inputs: [make.py], outputs: [out/*.json]}}"
    )
    empty.claims("printed: 1, source: {artifact: out/*.json, reduce: mean}")
    assert empty.audit("reproduce").code == empty.audit("run").code == 0
    (empty.root / "out/2.json").rename(empty.root / "out/3.json")
    assert "out/2.json is missing" in empty.audit("run").text
    empty.write("out/2.json", "1")
    assert (
        "out/3.json lies among the outputs of stage 'make', which did not write it" in empty.audit("run").text
    )


def test_a_fresh_clone_with_other_line_ends_is_fresh(staged):
    staged.git("init")
    staged.git("add", ".")
    staged.git("commit", "-m", "all")
    clone = staged.root.parent / "moved"
    staged.git("clone", "--config", "core.autocrlf=true", ".", str(clone))
    assert b"\r\n" in (clone / "result.json").read_bytes()
    assert not (clone / "raw").exists()
    assert not (clone / ".audit").exists()
    assert staged.audit("run", "--project", clone).code == 0
    (clone / "input.txt").write_text("5")
    assert staged.audit("run", "--project", clone).code == 2


def test_identical_outputs_leave_later_stages_fresh(staged):
    staged.edit("input.txt", "4", "04")
    before = staged.snapshot()
    assert staged.audit("reproduce", "--dry-run").text.startswith(
        "would run simulate: input.txt changed may run summarize"
    )
    assert staged.snapshot() == before
    assert staged.audit("reproduce").text.endswith("identical outputs fresh summarize")


def test_a_rerun_upstream_alone_leaves_the_result_stale(staged):
    staged.edit("input.txt", "4", "5")
    staged.audit("reproduce", "simulate")
    shutil.rmtree(staged.root / "raw")
    assert "raw/data.txt changed" in staged.audit("run").text
    staged.audit("reproduce")
    assert staged.audit("run").code == 1


@pytest.mark.parametrize(
    ("script", "cause"),
    [
        ("open('result.json', 'w').write('{'); raise SystemExit('out of cheese')", "out of cheese"),
        ("pass", "did not write its output result.json"),
        ("import os; open('result.json', 'w').write('{'); os.kill(os.getpid(), 9)", "exit code 137"),
    ],
)
def test_a_failing_stage_loses_nothing(staged, script, cause):
    result, record = staged.read("result.json"), staged.read("provenance/summarize.json")
    staged.write("summarize.py", script)
    outcome = staged.audit("reproduce")
    assert outcome.code == 2
    assert cause in outcome.text
    assert (staged.read("result.json"), staged.read("provenance/summarize.json")) == (result, record)
    assert staged.audit("run").code == 2


@pytest.mark.parametrize("how", [signal.SIGKILL, signal.SIGINT, signal.SIGTERM])
def test_a_killed_run_loses_nothing_and_leaves_nothing_fresh(staged, how):
    result, script = staged.read("result.json"), staged.read("summarize.py")
    staged.write("summarize.py", SLEEPY)
    with staged.start(
        "reproduce", preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL)
    ) as process:
        wait_for(lambda: (staged.root / "pid").exists() and staged.read("pid"))
        process.send_signal(how)
        assert b"Traceback" not in process.communicate()[1]
    wait_for(lambda: has_ended(int(staged.read("pid"))))
    assert staged.audit("run").code == 2
    staged.write("summarize.py", script)
    if how == signal.SIGKILL:
        assert "was interrupted" in staged.audit("run").text
    assert "running" not in staged.audit("reproduce").text
    assert staged.read("result.json") == result
    assert staged.audit("run").code == 0


def has_ended(pid):
    state = subprocess.run(
        ["ps", "-o", "state=", "-p", str(pid)], capture_output=True, text=True, check=False
    )
    return state.stdout.strip() in ("", "Z")


def test_two_runs_at_once_do_not_disturb_each_other(staged):
    for script in ("simulate.py", "summarize.py"):
        alone = "import os, time\nos.mkdir('busy'); time.sleep(0.3); os.rmdir('busy')\n"
        staged.write(script, alone + staged.read(script))
    with staged.start("reproduce", "--force") as first, staged.start("reproduce", "--force") as second:
        errors = [process.communicate()[1] for process in (first, second)]
    assert (first.returncode, second.returncode) == (0, 0), errors
    assert staged.audit("run").code == 0


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ("simulate.py, input.txt", "result.json", "form a cycle"),
        ("summarize.py, raw/*", "result.json", "form a cycle: summarize -> summarize"),
        ("summarize.py, raw/*", "result.json", "result.json is among its own stage's outputs"),
        ("outputs: [result.json]", "outputs: [raw/*.txt]", "both claim the output"),
        ("outputs: [result.json]", "outputs: ['*']", "would take in"),
        ("outputs: [result.json]", "outputs: [../result.json]", "outside the project"),
        ("run: [python, simulate.py]", "run: python simulate.py", "as a list"),
        ("run: [python, simulate.py]", "run: [no-such-program]", "cannot start no-such-program"),
        ("input.txt]", "inptu.txt]", "its input inptu.txt is missing"),
    ],
)
def test_a_bad_stage_gets_a_clear_error(staged, old, new, cause):
    staged.edit("audit.yaml", old, new)
    outcome = staged.audit("reproduce")
    assert outcome.code == 2
    assert cause in outcome.text


def test_a_slow_stage_runs_only_when_named(staged):
    staged.edit("audit.yaml", "outputs: [raw/data.txt]", "outputs: [raw/data.txt], slow: true")
    assert "simulate: slow, so taken from its committed outputs" in staged.audit("reproduce", "--force").text
    staged.edit("input.txt", "4", "04")
    assert "not run, though input.txt changed" in staged.audit("reproduce").text
    assert "Run `audit reproduce simulate summarize`" in staged.audit("run").text
    staged.audit("reproduce", "simulate")
    assert staged.audit("run").code == 0
    assert "Did you mean 'simulate'" in staged.audit("reproduce", "simulat").err


def test_accepting_keeps_results_and_shows_until_the_next_run(staged):
    staged.audit("lock")
    staged.write("simulate.py", "# a comment\n" + staged.read("simulate.py"))
    assert staged.audit("reproduce", "--accept", "simulate").code == 2
    assert staged.audit("reproduce", "--accept", "simulate", "--why", "only a comment").code == 0
    for command, code in ((["run"], 0), (["check", "c0"], 0), (["drift"], 1)):
        outcome = staged.audit(*command)
        assert outcome.code == code
        assert "accepted without a rerun" in outcome.text
        assert "only a comment" in outcome.text
    staged.audit("reproduce", "simulate", "--force")
    assert "accepted" not in staged.audit("run").text


def test_an_edited_output_cannot_be_accepted(staged):
    staged.edit("result.json", "8.25", "9")
    staged.edit("summarize.py", "open('result", "0; open('result")
    assert staged.audit("reproduce", "--accept", "summarize", "--why", "trust me").code == 2


def test_regenerate_leaves_the_checkout_untouched(staged):
    staged.write(
        "audit.yaml", staged.read("audit.yaml") + "  other: {run: ['false'], outputs: [other.txt]}\n"
    )
    shutil.rmtree(staged.root / "raw")
    before = staged.snapshot()
    outcome = staged.audit("check", "c0", "--regenerate")
    assert outcome.code == 0
    assert "Printed 8.25 Accepted 8.245 to 8.255 Committed 8.25 Fresh 8.25: verified" in outcome.text
    assert staged.snapshot() == before


def test_regenerate_exposes_a_result_that_the_code_does_not_give(staged):
    staged.edit("input.txt", "4", "5")
    staged.audit("reproduce", "--accept", "simulate", "--why", "wrongly")
    outcome = staged.audit("check", "c0", "--regenerate", "--format", "json")
    claim = outcome.json["claims"][0]
    assert (outcome.code, claim["observed"], claim["fresh"]["observed"]) == (1, 8.25, 10.25)


def test_regenerate_starts_from_a_slow_stage(staged):
    staged.edit("audit.yaml", "outputs: [raw/data.txt]", "outputs: [raw/data.txt], slow: true")
    outcome = staged.audit("check", "c0", "--regenerate")
    assert outcome.code == 0
    assert "committed outputs of simulate" in outcome.text
    assert "s): audit reproduce --force simulate" in outcome.text
    assert "running simulate" not in outcome.text


def test_regenerate_finds_an_undeclared_input(staged):
    staged.edit("audit.yaml", "simulate.py, input.txt", "simulate.py")
    staged.audit("reproduce")
    outcome = staged.audit("check", "c0", "--regenerate")
    assert outcome.code == 2
    assert "undeclared" in outcome.text


def test_cached_bytecode_cannot_stand_in_for_edited_code(staged):
    module = staged.write("rate.py", "RATE = 4")
    staged.write("simulate.py", "import rate; open('raw/data.txt', 'w').write(str(2 * rate.RATE))")
    staged.edit("audit.yaml", "input.txt", "rate.py")
    py_compile.compile(module)
    times = module.stat()
    staged.edit("rate.py", "4", "5")
    os.utime(module, ns=(times.st_atime_ns, times.st_mtime_ns))
    staged.audit("reproduce")
    assert staged.results()[0]["observed"] == 10.25


def test_a_file_that_the_stage_never_wrote_is_never_deleted(staged):
    staged.edit("audit.yaml", "outputs: [raw/data.txt]", "outputs: [raw]")
    staged.write("raw/by-hand.txt", "precious")
    assert staged.audit("reproduce", "--force").code == 0
    assert staged.read("raw/by-hand.txt") == "precious"
    assert "raw/by-hand.txt lies among the outputs" in staged.audit("run").text
    (staged.root / "raw/by-hand.txt").unlink()
    assert staged.audit("reproduce").code == staged.audit("check", "c0", "--regenerate").code == 0


def test_links_do_not_hide_a_stage(staged):
    (staged.root / "latest").symlink_to("raw")
    staged.edit("audit.yaml", "raw/*]", "latest/*]")
    assert "is a link to raw/data.txt" in staged.audit("run").text
    staged.edit("audit.yaml", "latest/*]", "latest/*, raw/*]")
    (staged.root / "link.json").symlink_to("result.json")
    staged.edit("claims/main.yaml", "result.json", "link.json")
    assert staged.audit("reproduce").code == 0
    assert (
        "rebuilt in a scratch folder by simulate, summarize"
        in staged.audit("check", "c0", "--regenerate").text
    )


def test_regenerate_imports_the_copy_and_not_the_checkout(staged):
    staged.write(
        "src/lib.py", "from pathlib import Path\n(Path(__file__).parents[1] / 'raw/data.txt').write_text('8')"
    )
    staged.write("simulate.py", "import lib")
    staged.edit("audit.yaml", "input.txt", "src")
    env = {"PYTHONPATH": str(staged.root / "src"), "PYTHONDONTWRITEBYTECODE": "1"}
    assert staged.process("reproduce", env=env).code == 0
    (staged.root / "raw/data.txt").unlink()
    assert staged.process("check", "c0", "--regenerate", env=env).code == 0
    assert not (staged.root / "raw/data.txt").exists()


def test_the_tools_own_records_are_no_inputs(empty):
    empty.write(
        "audit.yaml", "stages: {s: {run: [sh, -c, echo 1 > v.json], inputs: ['*'], outputs: [v.json]}}"
    )
    empty.claims("printed: 1, source: {artifact: v.json}")
    assert [empty.audit(command).code for command in ("reproduce", "lock", "run")] == [0, 0, 0]
