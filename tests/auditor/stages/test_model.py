"""Random edits, failures, signals and kills, after which every byte is accounted for.

Each text is written once and is unique, so finding it anywhere in the project shows that it was not lost.
"""

import hashlib
import json
import os
import random
import signal
import time
from contextlib import suppress
from pathlib import Path

import pytest

from auditor.stages import aside

STAGE = """\
import json, os, pathlib, shutil, sys, time
plan = json.load(open("../plan.json"))
for name, text in plan["writes"].items():
    pathlib.Path(name).parent.mkdir(exist_ok=True, parents=True)
    pathlib.Path(name).write_text(text)
if plan["links"] and not os.path.lexists("out/data"):
    os.symlink("../data", "out/data")
if plan["waits"]:
    pathlib.Path("../started").touch()
    time.sleep(60)
sys.exit(plan["code"])
"""
NAMES = ["out/a.txt", "out/b.txt", "out/.hidden", "out/deep/c.txt", "out/notes.md"]
RESULT = "out/r.json"


class Killed(BaseException):
    pass


class Model:
    def __init__(self, project, seed, monkeypatch):
        self.project, self.random, self.monkeypatch = project, random.Random(seed), monkeypatch
        self.count = 0
        self.alive = set()  # the texts that must be somewhere
        self.recorded = {}  # the texts that a good run wrote, by path
        self.stage = "fit"
        project.write("fit.py", STAGE)
        project.write("data/raw.csv", "irreplaceable")
        project.claims(f"printed: '> 0', source: {{artifact: {RESULT}}}")
        self.rename()

    def text(self):
        self.count += 1
        self.alive.add(str(1000 + self.count))
        return str(1000 + self.count)

    def standing(self):
        files = {name: self.project.root / name for name in [*NAMES, RESULT]}
        return {name: path.read_text() for name, path in files.items() if path.is_file()}

    def plan(self, code=0, waits=False):
        names = [RESULT, *self.random.sample(NAMES[:-1], self.random.randint(0, 3))]
        writes = {name: self.text() for name in names}
        plan = {"writes": writes, "links": self.random.random() < 0.3, "waits": waits, "code": code}
        self.project.write("../plan.json", json.dumps(plan))
        return writes

    def replaced(self, writes):
        """The one case in which bytes may go: an old output, as recorded, that was written anew."""
        self.alive -= {self.recorded.get(name) for name in writes}
        self.recorded |= writes

    def rename(self):
        self.stage = self.random.choice(["fit", "train"])
        self.project.write(
            "audit.yaml", f"stages: {{{self.stage}: {{run: [python, fit.py], outputs: [out]}}}}"
        )

    def edit(self):
        name = self.random.choice([*NAMES, RESULT])
        self.alive.discard(self.standing().get(name))  # the user's own doing
        self.project.write(name, self.text())

    def delete(self):
        name = self.random.choice([*NAMES, RESULT])
        self.alive.discard(self.standing().get(name))
        (self.project.root / name).unlink(missing_ok=True)

    def succeed(self):
        was_settled, before, writes = self.is_settled(), self.standing(), self.plan()
        assert self.project.audit("reproduce", "--force").code == 0
        self.replaced(writes)
        assert writes.items() <= self.standing().items()
        assert not was_settled or self.standing() == before | writes
        assert self.project.audit("run").code == 0

    def fail(self):
        was_settled, before = self.is_settled(), self.standing()
        self.plan(code=1)
        outcome = self.project.audit("reproduce", "--force")
        assert outcome.code == 2
        assert ".audit/kept/" in outcome.text
        assert not was_settled or self.standing() == before

    def interrupt(self):
        how = self.random.choice(
            [signal.SIGINT, signal.SIGTERM, signal.SIGHUP, signal.SIGKILL, signal.SIGKILL]
        )
        was_settled, before = self.is_settled(), self.standing()
        self.plan(waits=True)
        started = self.project.root.parent / "started"
        with self.project.start("reproduce", "--force", preexec_fn=default_signals) as process:
            wait_for(started)
            process.send_signal(how)
            assert b"Traceback" not in process.communicate()[1]
        started.unlink()
        if how == signal.SIGKILL:
            wait_for(self.project.root / f".audit/aside/{self.stage}/ended")
            time.sleep(0.02)
        else:
            assert not was_settled or self.standing() == before

    def die_between_two_steps(self):
        """As after `kill -9`: from a random step on, nothing more happens to any file."""
        writes = self.plan(code=self.random.choice([0, 0, 1]))
        steps = iter(range(self.random.randint(0, 14)))

        def mortal(function):
            def step(*arguments, **options):
                if next(steps, None) is None:
                    raise Killed
                return function(*arguments, **options)

            return step

        log = self.project.root / f".audit/logs/{self.stage}.log"
        log.unlink(missing_ok=True)
        with self.monkeypatch.context() as patch:
            for name in ("rename", "replace", "unlink", "rmdir"):
                patch.setattr(Path, name, mortal(getattr(Path, name)))
            patch.setattr(aside.shutil, "rmtree", mortal(aside.shutil.rmtree))
            with suppress(Killed):
                self.project.audit("reproduce", "--force")
        record = self.project.root / f"provenance/{self.stage}.json"
        if not log.exists():
            self.alive -= set(writes.values())  # the command never started
        elif record.exists() and sha(writes[RESULT]) in record.read_text():
            self.replaced(writes)

    def is_settled(self):
        return not list(self.project.root.glob(".audit/aside/*"))

    def verify(self):
        found = set()
        for folder, _, names in os.walk(self.project.root):
            found |= {path.read_bytes() for name in names if (path := Path(folder, name)).is_file()}
        assert {text for text in self.alive if text.encode() not in found} == set()
        assert self.project.read("data/raw.csv") == "irreplaceable"
        if self.project.audit("run").code == 0:
            record = json.loads(self.project.read(f"provenance/{self.stage}.json"))
            assert record["outputs"][RESULT] == sha(self.standing()[RESULT])


def sha(text):
    return hashlib.sha256(text.encode()).hexdigest()


def default_signals():
    for number in (signal.SIGINT, signal.SIGHUP):
        signal.signal(number, signal.SIG_DFL)


def wait_for(path):
    deadline = time.monotonic() + 60
    while not path.exists():
        assert time.monotonic() < deadline
        time.sleep(0.01)


@pytest.mark.parametrize("seed", range(int(os.environ.get("AUDIT_TEST_SEEDS", 4))))
def test_every_byte_is_accounted_for(empty, monkeypatch, seed):
    model = Model(empty, seed, monkeypatch)
    actions = {
        model.edit: 5,
        model.delete: 1,
        model.rename: 1,
        model.succeed: 3,
        model.fail: 2,
        model.interrupt: 1,
        model.die_between_two_steps: 4,
    }
    for action in model.random.choices(list(actions), list(actions.values()), k=24):
        action()
        model.verify()
    model.succeed()
    model.verify()
    assert model.is_settled()
