"""Which files make a stage stale, and which files are never taken as given."""

import json
import os
import shutil
import time

import pytest

from auditor.stages import digests
from auditor.support import limits

WRITE = "\nimport os; os.makedirs('results', exist_ok=True); open('results/r.json', 'w').write('7')\n"
NOTEBOOK = json.dumps({"cells": [{"cell_type": "code", "source": ["%time 1\n", "import helper"]}]})

# The command, the files that it uses, and one that it does not.
USES = {
    "script": ("python, main.py", {"main.py": WRITE}, "other.py"),
    "option": ("python, main.py, --config=./a.yaml", {"main.py": WRITE, "a.yaml": ""}, "b.yaml"),
    "chain": (
        "python, main.py",
        {"main.py": "import a" + WRITE, "a.py": "def f(): import b", "b.py": ""},
        "c.py",
    ),
    "beside the script": ("python, s/main.py", {"s/main.py": "import a" + WRITE, "s/a.py": ""}, "a.py"),
    "package": (
        "python, -m, p.q",
        {
            "p/__init__.py": "",
            "p/q/__main__.py": "from ..a import x; from . import b" + WRITE,
            "p/a.py": "x = 1",
            "p/q/b.py": "",
        },
        "p/c.py",
    ),
    "star": (
        "python, main.py",
        {"main.py": "from p import *" + WRITE, "p/__init__.py": "__all__ = ['a']", "p/a.py": ""},
        "p/b.py",
    ),
    "sys.path": (
        "python, s/main.py",
        {
            "s/main.py": "import sys, pathlib; LIB = pathlib.Path(__file__).parents[1] / 'lib'\n"
            "sys.path.insert(0, str(LIB)); import a" + WRITE,
            "lib/a.py": "",
        },
        "lib/b.py",
    ),
    "by name": ("python, main.py", {"main.py": "__import__('a')" + WRITE, "a.py": ""}, "b.py"),
    "comment": ("python, main.py", {"main.py": "'import a' # import a" + WRITE}, "a.py"),
    "code": ("python, -c, import a", {"a.py": WRITE}, "b.py"),
    "long code": (f"python, -c, import a; b = {'1 * ' * 99}1; c = {'1 + ' * 99}1", {"a.py": WRITE}, "b.py"),
    "shell": ("sh, -c, 'PYTHONPATH=lib python3 -m a >log.txt'", {"lib/a.py": WRITE}, "log.txt"),
    "shell script": (
        "sh, go.sh",
        {"go.sh": "python3 main.py", "main.py": "import a" + WRITE, "a.py": ""},
        "b.py",
    ),
    "notebook": ("sh, fit.sh, n.ipynb", {"n.ipynb": NOTEBOOK, "helper.py": ""}, "b.py"),
    "newer syntax": ("sh, fit.sh, m.py", {"m.py": "from a import (\n x,\n)\nnew $yntax", "a.py": ""}, "b.py"),
    "installed from src": ("sh, fit.sh, m.py", {"m.py": "import p.a, json", "src/p/a.py": ""}, "src/json.py"),
    "R": ("sh, fit.sh, m.R", {"m.R": "source('a.R')\n# source('b.R')", "a.R": ""}, "b.R"),
    "R path in pieces": ("sh, fit.sh, m.R", {"m.R": "source(here('R', 'a.R'))", "R/a.R": ""}, "R/b.R"),
    "Quarto": ("sh, fit.sh, m.qmd", {"m.qmd": "It's\nsource('a.R')\nimport a", "a.R": "", "a.py": ""}, "b.R"),
    "code of any language": ("""sh, fit.sh, -e, 'render("a b.Rmd", quiet=TRUE)'""", {"a b.Rmd": ""}, "c.Rmd"),
    "attached option": ("sh, fit.sh, -ca.yaml, '--in=b c.csv'", {"a.yaml": "", "b c.csv": ""}, "ca.yaml"),
    "computed folder": (
        "sh, s/go.sh",
        {"s/go.sh": '. "$(dirname "$0")/a.sh"; sh $PWD/fit.sh', "s/a.sh": ""},
        "b.sh",
    ),
    "folder": ("sh, fit.sh, train, --data, raw", {"raw/a.csv": "", "raw/.b/c": ""}, "train/a.py"),
    "glob": ("sh, -c, 'cat raw/*.csv; sh fit.sh'", {"raw/a.csv": ""}, "raw/a.md"),
    "subprocess": (
        "python, main.py",
        {"main.py": "import os; os.system('sh go.sh 1'); print('see b.py first')", "go.sh": "sh fit.sh"},
        "b.py",
    ),
    "sys.path assigned": (
        "python, main.py",
        {"main.py": "import sys; sys.path = ['x', 'lib'] + sys.path; import a" + WRITE, "lib/a.py": ""},
        "lib/b.py",
    ),
    "relative by name": (
        "python, main.py",
        {"main.py": "from importlib import *; import_module('.a', package='p')" + WRITE, "p/a.py": ""},
        "p/b.py",
    ),
    "computed name": (
        "python, main.py",
        {"main.py": "__import__(f'p.{chr(97)}')" + WRITE, "p/a.py": "", "p/b.py": ""},
        "b.py",
    ),
    "environment": ("sh, fit.sh, env/bin/tool", {}, "env/bin/tool"),
}


@pytest.mark.parametrize("kind", USES)
def test_what_a_command_uses_is_an_input_and_nothing_else(fit, kind):
    command, used, unused = USES[kind]
    fit.edit("audit.yaml", "sh, fit.sh", command)
    for name, text in (used | {unused: "", "env/pyvenv.cfg": ""}).items():
        fit.write(name, text)
    assert fit.audit("reproduce").code == 0
    fit.write(unused, "# edited")
    assert fit.audit("check", "c0", "--regenerate").code == 0
    for name, text in used.items():
        fit.write(name, text + "\n")
        assert f"{name} changed" in fit.audit("run").text
        fit.write(name, text)


@pytest.mark.parametrize("new", ["s/json.py", "s/a/__init__.py", "s/local.py", "extras/fast.py", "s/p/b.py"])
def test_a_new_module_that_shadows_or_satisfies_an_import(fit, new):
    fit.edit("audit.yaml", "sh, fit.sh", "sh, fit.sh, s/main.py")
    fit.write("s/main.py", "import json, a, local\nfrom extras import fast\nfrom p import b")
    fit.write("s/a.py", "")
    fit.write("s/p/__init__.py", "")
    fit.audit("reproduce")
    fit.write("s/unused.py", "")
    assert fit.audit("run").code == 0
    fit.write(new, "")
    assert f"{new} is a new input" in fit.audit("run").text


def test_a_listed_module_settles_a_computed_name_and_is_followed(fit):
    fit.edit("audit.yaml", "sh, fit.sh]", "python, main.py], inputs: [p/a.py]")
    fit.write("main.py", "__import__('p.' + chr(97))" + WRITE)
    for name, text in {"p/__init__.py": "", "p/a.py": "from . import shared", "p/shared.py": ""}.items():
        fit.write(name, text)
    fit.write("p/b.py", "")
    fit.audit("reproduce")
    fit.write("p/b.py", "# edited")
    assert fit.audit("run").code == 0
    fit.write("p/shared.py", "# edited")
    assert "p/shared.py changed" in fit.audit("run").text


@pytest.mark.parametrize("earlier", ["logs/old.log", "elsewhere"])
def test_a_named_folder_is_an_input_unless_the_stage_writes_to_it(fit, earlier):
    fit.edit("audit.yaml", "fit.sh]", "fit.sh, raw/, --logs, logs, --out, results]")
    fit.write("fit.sh", fit.read("fit.sh") + "mkdir -p logs; test -e logs/new.log || touch logs/new.log")
    fit.write("raw/a.csv", "")
    fit.write(earlier, "")
    assert "logs changed while it ran, and so is taken to be no input" in fit.audit("reproduce").text
    for _ in range(2):
        fit.write(earlier, fit.read(earlier) + "more")
        fit.write("logs/new.log", fit.read(earlier))
        assert fit.audit("run").code == fit.audit("reproduce", "--force").code == 0
    fit.write("raw/b.csv", "")
    assert "raw/b.csv is a new input" in fit.audit("run").text


@pytest.mark.parametrize(("words", "output"), [("--from, raw", "raw/a.txt"), ("raw", "raw")])
def test_a_stage_follows_the_one_that_fills_a_folder_that_it_names(fit, words, output):
    fit.write("make.sh", "mkdir -p raw; echo 7 >raw/a.txt")
    fit.write("fit.sh", "mkdir -p results; cp raw/a.txt results/r.json")
    fit.edit("audit.yaml", "fit.sh]", f"fit.sh, {words}]")
    fit.edit("audit.yaml", "}}", "}, make: {run: [sh, make.sh, --for, results], outputs: [" + output + "]}}")
    assert "done fit" in fit.audit("reproduce").text
    assert fit.audit("check", "c0", "--regenerate").code == 0
    (fit.root / "raw/a.txt").unlink()
    assert fit.audit("run").code == 0
    fit.edit("make.sh", "7", "8")
    assert "make.sh changed" in fit.audit("run").text


def test_a_stage_with_more_inputs_than_a_record_holds_is_refused_at_once(fit, monkeypatch):
    monkeypatch.setattr(limits, "YAML_BYTES", 500)
    fit.edit("audit.yaml", "fit.sh]", "fit.sh, raw/]")
    for number in range(9):
        fit.write(f"raw/{number}", "")
    assert "10 inputs, more than its record can hold" in fit.audit("reproduce").text
    assert not (fit.root / "results").exists()
    fit.edit("audit.yaml", "outputs", "ignore: [raw], outputs")
    assert fit.audit("reproduce").code == 0


def test_a_failure_in_the_scratch_folder_points_to_no_log_of_another_run(fit):
    fit.write("unlisted.txt", "7")
    fit.write("fit.sh", "mkdir -p results; cp unlisted.txt results/r.json")
    fit.audit("reproduce")
    text = fit.audit("check", "c0", "--regenerate").text
    assert "unlisted.txt" in text
    assert ".audit/logs" not in text


def test_an_ignored_module_is_copied_and_looked_through(fit):
    fit.edit("audit.yaml", "sh, fit.sh]", "python, main.py], ignore: [cli*.py]")
    for name, text in {"main.py": "import cli", "cli.py": "import model", "model.py": WRITE}.items():
        fit.write(name, text)
    fit.audit("reproduce")
    fit.write("cli.py", "import model  # a help text")
    assert fit.audit("check", "c0", "--regenerate").code == 0
    fit.edit("audit.yaml", "cli*.py", "")
    assert "cli.py is a new input" in fit.audit("run").text
    fit.edit("audit.yaml", "[]", "[cli.py]")
    fit.write("model.py", WRITE + "\n")
    assert "model.py changed" in fit.audit("run").text


@pytest.mark.parametrize("command", ["python, main.py", "sh, fit.sh, rate.py"])
def test_a_stage_follows_the_one_that_makes_what_it_uses(fit, command):
    fit.write("main.py", "import rate" + WRITE)
    fit.write("make.sh", "echo 'x = 1' >rate.py")
    fit.edit("audit.yaml", "sh, fit.sh", command)
    fit.edit("audit.yaml", "}}", "}, make: {run: [sh, make.sh], outputs: [rate.py]}}")
    assert fit.audit("reproduce").code == fit.audit("check", "c0", "--regenerate").code == 0
    (fit.root / "rate.py").unlink()
    assert fit.audit("run").code == 0
    fit.edit("make.sh", "1", "2")
    assert "make.sh changed" in fit.audit("run").text


def test_a_log_that_the_command_names_is_no_input(fit):
    fit.edit("audit.yaml", "fit.sh]", "fit.sh, --log, fit.log, --also, local.yaml], inputs: [data]")
    fit.write("data/x", "")
    fit.write("fit.sh", fit.read("fit.sh") + "echo run | tee -a fit.log data/.cache")
    for _ in range(3):
        assert fit.audit("reproduce", "--force").code == fit.audit("run").code == 0
    fit.write("local.yaml", "")
    assert "local.yaml is a new input" in fit.audit("run").text


def test_an_input_that_changes_during_the_run_leaves_it_stale(fit):
    fit.write("fit.sh", fit.read("fit.sh") + "echo '#' >>fit.sh\n")
    assert "while it ran, fit.sh changed" in fit.audit("reproduce").text
    assert fit.audit("run").code == 2


@pytest.mark.parametrize("pattern", ["conf", "conf/*", "conf/**/*.yaml"])
def test_hidden_files_count_and_litter_does_not(fit, pattern):
    fit.edit("audit.yaml", "outputs", f"inputs: ['{pattern}'], outputs")
    fit.write("conf/a.yaml", "")
    fit.write("conf/.hydra/b.yaml", "")
    fit.audit("reproduce")
    for name in (
        ".DS_Store",
        "._a.yaml",
        ".a.yaml.swp",
        ".gitkeep",
        ".ipynb_checkpoints/a.yaml",
        "__pycache__/a",
    ):
        fit.write(f"conf/{name}", "litter")
    assert fit.audit("run").code == 0
    fit.write("conf/.hydra/b.yaml", "rate: 2")
    assert "conf/.hydra/b.yaml changed" in fit.audit("run").text


def test_an_input_that_git_ignores_may_be_absent_from_a_clone(fit):
    fit.edit("audit.yaml", "outputs", "inputs: [data], outputs")
    for name in ("data/x.txt", "data/keep.log", "data/a.log", "data/raw/b.bin"):
        fit.write(name, "1")
    fit.write(".gitignore", "*.log\n")
    fit.write("data/.gitignore", "!keep.log\n/raw/\n")
    fit.git("init")
    fit.write(".git/info/exclude", "*.mine\n")
    fit.write("data/notes.mine", "1")
    fit.audit("reproduce")
    fit.git("add", ".")
    fit.git("commit", "-m", "all")
    fit.git("clone", ".", "../clone")
    assert fit.audit("run", "--project", "../clone").code == 0
    (fit.root / "../clone/data/keep.log").unlink()
    assert "data/keep.log is no longer there" in fit.audit("run", "--project", "../clone").text
    fit.write("data/a.log", "2")
    assert "data/a.log changed" in fit.audit("run").text
    (fit.root / "data/a.log").unlink()
    assert "data/a.log is no longer there" in fit.audit("run").text


@pytest.mark.parametrize(
    "config",
    [
        "",
        "stages: {fit: {run: [touch, new], outputs: [new]}}",
        "stages: {renamed: {run: [touch, new], outputs: [new]}}",
    ],
)
def test_a_former_output_is_not_taken_as_given(fit, config):
    fit.audit("reproduce")
    fit.write("audit.yaml", config)
    for _ in range(3):
        assert "results/r.json is a former output of stage 'fit'" in fit.audit("run").text
        assert fit.audit("reproduce", "--force").code == 0
    (fit.root / "results").rename(fit.root / "data")
    fit.edit("claims/main.yaml", "results", "data")
    assert fit.audit("run").code == 0


def test_a_former_output_is_no_input_either(staged):
    staged.edit("audit.yaml", "outputs: [raw/data.txt]", "outputs: [new.txt]")
    staged.edit("simulate.py", "raw/data.txt", "new.txt")
    assert "raw/data.txt is a former output" in staged.audit("reproduce").text
    assert staged.audit("run").code == 2


@pytest.mark.parametrize("artifact", ["Results/r.json", "RESULTS/*.json"])
def test_a_path_that_differs_from_an_output_only_in_case(fit, artifact):
    fit.audit("reproduce")
    fit.write(artifact.replace("*", "r"), "7")
    assert "only in letter case" in fit.result(f"printed: 7, source: {{artifact: {artifact}}}")["message"]


@pytest.mark.parametrize("name", ["input.txt", "raw/data.txt", "result.json"])
def test_an_lfs_pointer_is_named_as_one(staged, name):
    staged.write(name, f"version https://git-lfs.github.com/spec/v1\noid sha256:{'0' * 64}\nsize 2\n")
    assert "git lfs pull" in staged.audit("run").text


def test_a_record_of_format_1_stays_fresh_until_it_is_renewed(fit):
    fit.edit("audit.yaml", "outputs", "inputs: [data], outputs")
    fit.write("data/x", "")
    fit.write("data/.hidden", "")
    fit.audit("reproduce")
    record = json.loads(fit.read("provenance/fit.json"))
    record |= {"format": 1, "inputs": {"data/x": record["inputs"]["data/x"]}}
    fit.write("provenance/fit.json", json.dumps(record))
    assert fit.audit("run").code == 0
    for command in ("reproduce", "run", "run --format markdown", "check c0"):
        assert "too old to notice edits of data/.hidden, fit.sh" in fit.audit(*command.split()).text
    assert "The pass does not cover edits that an old record" in fit.audit("run").text
    summary = fit.audit("run", "--format", "json").json["summary"]
    assert summary["unwatched_inputs"] == {"fit": ["data/.hidden", "fit.sh"]}
    fit.edit("audit.yaml", "outputs", "slow: true, outputs")
    assert "too old to notice" in fit.audit("reproduce").text
    fit.audit("reproduce", "--accept", "fit", "--why", "unchanged since the run")
    assert "too old" not in fit.audit("run").text
    fit.write("fit.sh", "")
    assert "fit.sh changed" in fit.audit("run").text


@pytest.mark.parametrize("path", ["../fit.sh", "/fit.sh", "a\\u0000"])
def test_a_record_that_points_outside_is_damaged(fit, path):
    fit.audit("reproduce")
    fit.edit("provenance/fit.json", '"fit.sh":', f'"{path}":')
    assert "provenance/fit.json is damaged" in fit.audit("run").text


@pytest.fixture
def hashed(fit, monkeypatch):
    """The names of the large files that get hashed."""
    fit.edit("audit.yaml", "outputs", "inputs: [big.bin], outputs")
    fit.write("big.bin", bytes(9 * 2**20))
    time.sleep(0.05)
    names, digest = [], digests.digest

    def counting(path):
        names.extend([path.name] * (path.suffix == ".bin"))
        return digest(path)

    monkeypatch.setattr(digests, "digest", counting)
    fit.audit("reproduce")
    return names


def test_a_large_input_is_hashed_once_and_reading_writes_nothing_in_the_project(fit, hashed):
    before = fit.snapshot()
    assert [fit.audit(command).code for command in ("run", "mutate", "reproduce")] == [0, 0, 0]
    assert (hashed, fit.snapshot()) == (["big.bin"], before)


def test_an_edit_that_keeps_the_size_and_the_time_is_noticed(fit, hashed):
    path = fit.root / "big.bin"
    times = path.stat()
    with path.open("r+b") as file:
        file.write(b"x")
    os.utime(path, ns=(times.st_atime_ns, times.st_mtime_ns))
    assert "big.bin changed" in fit.audit("run").text


@pytest.mark.parametrize("content", ["", "[1]", '{"big.bin": 5}'])
def test_a_damaged_or_unwritable_memory_only_costs_time(fit, hashed, content, monkeypatch, tmp_path):
    (memory,) = tmp_path.glob("cache/claims-audit/hashes/*")
    memory.write_text(content)
    assert fit.audit("run").code == 0
    monkeypatch.setenv("XDG_CACHE_HOME", str(memory))
    assert fit.audit("run").code == 0
    assert len(hashed) == 3


@pytest.mark.parametrize(
    ("arguments", "recipe"),
    [("", "Makefile"), (", -C, work", "work/GNUmakefile"), (", -f, rules.mk", "rules.mk")],
)
@pytest.mark.parametrize("edited", ["the recipe", "the script"])
def test_a_makefile_and_its_scripts_are_inputs(empty, needs, arguments, recipe, edited):
    needs(shutil.which("make"), "make")
    script = recipe.replace(recipe.rpartition("/")[2], "fit.sh")
    empty.write(recipe, "all:\n\t@$(SHELL) fit.sh # to results\n")
    empty.write(script, f"echo 7 > '{empty.root}/r.json'\n")
    empty.write("audit.yaml", f"stages: {{fit: {{run: [make{arguments}], outputs: [r.json]}}}}")
    assert empty.audit("reproduce").code == 0
    assert empty.result("printed: 7, source: {artifact: r.json}")["verdict"] == "verified"
    changed = recipe if edited == "the recipe" else script
    empty.write(changed, "")
    assert f"{changed} changed" in empty.audit("run").text


def test_a_folder_after_another_programs_option_c_is_an_input(empty):
    empty.write("fit.sh", "echo 7 > r.json\n")
    empty.write("conf/rate.txt", "1")
    empty.write("audit.yaml", "stages: {fit: {run: [sh, fit.sh, -C, conf], outputs: [r.json]}}")
    assert empty.audit("reproduce").code == 0
    empty.write("conf/rate.txt", "2")
    assert "conf/rate.txt changed" in empty.result("printed: 7, source: {artifact: r.json}")["message"]
