import json
import os
import shutil
import subprocess
import sys
import textwrap
from pathlib import Path
from typing import NamedTuple

import pytest
from hypothesis import settings

from auditor.cli.main import main

settings.register_profile("seeded", derandomize=True, deadline=None, database=None, max_examples=200)
settings.load_profile("seeded")

SCORES = """\
model,seed,accuracy,loss
ours,42,0.921,0.30
ours,43,0.925,0.28
ours,44,0.926,0.26
base,42,0.880,0.41
base,43,0.884,0.45
base,44,0.930,0.43
"""


class Outcome(NamedTuple):
    code: int
    out: str
    err: str

    @property
    def text(self):
        """Everything printed, without the line breaks of wrapping."""
        return " ".join((self.out + self.err).split())

    @property
    def json(self):
        return json.loads(self.out)


class Workspace:
    """A project in a temporary folder, driven through the command line."""

    def __init__(self, root, capture):
        self.root = root
        self._capture = capture

    def write(self, name, content):
        path = self.root / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content if isinstance(content, bytes) else textwrap.dedent(content).encode())
        return path

    def read(self, name):
        return (self.root / name).read_text()

    def edit(self, name, old, new):
        assert old in self.read(name)
        (self.root / name).write_text(self.read(name).replace(old, new))

    def claims(self, *bodies):
        """Writes claims c0, c1, ... from the text of their keys."""
        lines = [f"  - {{id: c{i}, says: A statement, {body}}}\n" for i, body in enumerate(bodies)]
        self.write("claims/main.yaml", "claims:\n" + "".join(lines))

    def checks_something(self):
        """Adds a claim that holds, since a project of unverifiable claims alone does not pass."""
        self.write("sound/value.json", "true")
        claim = "{id: sound, says: It holds, sources: {x: {artifact: sound/value.json}}, holds: x}"
        self.write("claims/sound.yaml", f"claims: [{claim}]")

    def audit(self, *arguments):
        self._capture.readouterr()
        code = main(list(map(str, arguments)))
        return Outcome(code, *self._capture.readouterr())

    def results(self, *bodies):
        if bodies:
            self.claims(*bodies)
        outcome = self.audit("run", "--format", "json")
        assert outcome.out, outcome.err
        return outcome.json["claims"]

    def result(self, body):
        return self.results(body)[0]

    def start(self, *arguments, env=None, **options):
        """The command as a process of its own."""
        options = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "cwd": self.root} | options
        command = [sys.executable, "-m", "auditor", *map(str, arguments)]
        return subprocess.Popen(command, env=os.environ | (env or {}), **options)

    def process(self, *arguments, **options):
        with self.start(*arguments, **options) as process:
            out, err = process.communicate(timeout=120)
        return Outcome(process.returncode, out.decode(errors="replace"), err.decode(errors="replace"))

    def git(self, *arguments):
        identity = ["-c", "user.name=test", "-c", "user.email=test@example.invalid"]
        subprocess.run(["git", *identity, *arguments], cwd=self.root, check=True, capture_output=True)

    def snapshot(self):
        return {path: path.read_bytes() for path in self.root.rglob("*") if path.is_file()}


@pytest.fixture
def empty(tmp_path, monkeypatch, capsys):
    root = tmp_path / "project"
    root.mkdir()
    monkeypatch.chdir(root)
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path / "cache"))
    for name in ("COLUMNS", "FORCE_COLOR", "NO_COLOR"):
        monkeypatch.delenv(name, raising=False)
    return Workspace(root, capsys)


@pytest.fixture
def project(empty):
    empty.write("scores.csv", SCORES)
    (empty.root / "claims").mkdir()
    return empty


@pytest.fixture
def paper(empty):
    """Writes a manuscript, and a file of results whose keys are those given."""

    def write(text, *, kind="md", **results):
        if kind == "tex":
            text = f"\\documentclass{{article}}\n\\begin{{document}}\n{text}\n\\end{{document}}\n"
        empty.write(f"paper.{kind}", text)
        empty.write("audit.yaml", f"manuscript: paper.{kind}\n")
        empty.write("r.json", json.dumps(results))
        return empty

    return write


@pytest.fixture
def staged(empty):
    """input.txt -> simulate -> raw/data.txt (ignored by git) -> summarize -> result.json -> c0."""
    empty.write("input.txt", "4\n")
    empty.write("simulate.py", "open('raw/data.txt', 'w').write(str(2 * int(open('input.txt').read())))\n")
    empty.write(
        "summarize.py", "open('result.json', 'w').write('{\"x\": %s.25}\\n' % open('raw/data.txt').read())\n"
    )
    empty.write(".gitignore", "raw/\n")
    empty.write(
        "audit.yaml",
        """\
        stages:
          summarize: {run: [python, summarize.py], inputs: [summarize.py, raw/*], outputs: [result.json]}
          simulate: {run: [python, simulate.py], inputs: [simulate.py, input.txt], outputs: [raw/data.txt]}
        """,
    )
    empty.claims("printed: 8.25, source: {artifact: result.json, pointer: /x}")
    assert empty.audit("reproduce").code == 0
    return empty


@pytest.fixture(scope="session")
def repository():
    return Path(__file__).parents[2]


@pytest.fixture(scope="session")
def needs():
    """Skips a test whose outside tool is absent. Under .ci/run, which installs it, that fails."""

    def need(found, what):
        if not found:
            (pytest.fail if "AUDIT_TEST_SCHEMAS" in os.environ else pytest.skip)(f"needs {what}")
        return found

    return need


@pytest.fixture(scope="session")
def chromium(needs):
    return needs(shutil.which("chromium") or shutil.which("google-chrome"), "Chromium on PATH")
