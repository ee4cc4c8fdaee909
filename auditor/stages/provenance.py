"""What each stage read and wrote when it last ran, and whether that still holds. Only content counts."""

from __future__ import annotations

import os
from pathlib import Path

from pydantic import ValidationError

from auditor.schema.fields import Model
from auditor.stages.graph import Graph
from auditor.support import files, limits, paths
from auditor.support.errors import FileError, StageError
from auditor.support.layout import LOCK, RECORDS, WORKSPACE
from auditor.support.wording import listed

FORMAT = 1


class Acceptance(Model):
    why: str
    changes: list[str]


class Record(Model):
    run: list[str]
    inputs: dict[str, str]  # path to SHA-256
    outputs: dict[str, str]
    seconds: float
    accepted: list[Acceptance] = []  # the edits that were accepted since the last real run


def digest(path: Path) -> str:
    """SHA-256, reading CRLF in a text file as LF, since a checkout may change line ends."""
    from hashlib import sha256

    hasher = sha256()
    with path.open("rb") as file:
        is_text = b"\0" not in file.read(8000)  # git's own test
        file.seek(0)
        while block := file.read(limits.MIB):
            while block.endswith(b"\r") and (following := file.read(4096)):
                block += following
                if not following.strip(b"\r"):
                    break
            hasher.update(block.replace(b"\r\n", b"\n") if is_text and b"\r" in block else block)
    return hasher.hexdigest()


def aside_folder(root: Path, name: str) -> Path:
    return root / WORKSPACE / "aside" / name


class Provenance:
    """One look at the project: each file is hashed once, so make another after anything changes."""

    def __init__(self, root: Path, graph: Graph) -> None:
        self.root = root
        self.graph = graph
        self._digests: dict[str, str | None] = {}
        self._records: dict[str, Record | None] = {}
        self._real: dict[str, str] = {}
        self._expanded: dict[str, list[str]] = {}
        self._inputs: dict[str, dict[str, str]] = {}
        self._changes: dict[str, list[str]] = {}
        self._stale: dict[str, dict[str, list[str]]] = {}

    def digest(self, path: str) -> str | None:
        if path not in self._digests:
            real = self.root / self.real(path)
            try:
                self._digests[path] = digest(real) if real.is_file() else None
            except OSError as error:
                raise FileError(f"{path} cannot be read: {error.strerror}.") from None
        return self._digests[path]

    def record(self, name: str) -> Record | None:
        if name not in self._records:
            self._records[name] = self._read_record(name)
        return self._records[name]

    def _read_record(self, name: str) -> Record | None:
        path = f"{RECORDS}/{name}.json"
        real = paths.inside(self.root, path)
        if not real.exists():
            return None
        remedy = f"Restore it from version control, or delete it and run `audit reproduce {name}`."
        text = files.read_text(real, path, limits.YAML_BYTES)
        try:
            return Record.model_validate(files.parse_versioned_json(text, path, FORMAT, remedy=remedy))
        except ValidationError:
            raise FileError(f"{path} is damaged. {remedy}") from None

    def save(self, name: str, record: Record) -> None:
        text = files.versioned_json(record.model_dump(exclude_defaults=True), FORMAT)
        files.write_text(paths.inside(self.root, f"{RECORDS}/{name}.json"), text)

    def recorded_outputs(self, name: str) -> dict[str, str]:
        record = self.record(name)
        written = record.outputs if record else {}
        return {path: sha for path, sha in written.items() if self.graph.producer(path) == name}

    def _on_disk(self, patterns: list[str]) -> dict[str, str]:
        for pattern in patterns:
            if pattern not in self._expanded:
                self._expanded[pattern] = paths.expand(self.root, pattern)
        found = sorted({path for pattern in patterns for path in self._expanded[pattern]})
        return {path: sha for path in found if (sha := self.digest(path))}

    def outputs(self, name: str) -> dict[str, str]:
        return self._on_disk(self.graph.stages[name].outputs)

    def inputs(self, name: str) -> dict[str, str]:
        """The inputs now. An absent intermediate has the hash that its own stage recorded."""
        if name not in self._inputs:
            hashes = self._on_disk(self.graph.stages[name].inputs)
            for parent in self.graph.parents[name]:
                absent = self.recorded_outputs(parent).items()
                hashes |= {
                    path: sha for path, sha in absent if path not in hashes and self.graph.reads(name, path)
                }
            self._inputs[name] = {path: hashes[path] for path in sorted(hashes) if self._is_input(name, path)}
        return self._inputs[name]

    def _is_input(self, name: str, path: str) -> bool:
        maker = self.graph.producer(path)
        if maker is None and (real := self.real(path)) != path and (linked := self.graph.producer(real)):
            if not self.graph.reads(name, real):
                raise StageError(
                    f"the input {path} of stage {name!r} is a link to {real}, which stage {linked!r} writes. "
                    "List that path among its inputs too."
                )
            return True
        return maker != name and path != LOCK and not path.startswith(f"{RECORDS}/")

    def real(self, path: str) -> str:
        """Where a path leads, through any links."""
        if path not in self._real:
            self._real[path] = paths.inside(self.root, path).relative_to(self.root).as_posix()
        return self._real[path]

    def changes(self, name: str) -> list[str]:
        """How the command and the inputs differ from those of the recorded run."""
        if name not in self._changes:
            stage, record = self.graph.stages[name], self.record(name)
            if record is None:
                changes = ["it has no recorded run"]
            else:
                inputs = self.inputs(name)
                changes = ["its command changed"] if record.run != stage.run else []
                changes += _differences(
                    record.inputs, inputs, "changed", "is a new input", "is no longer there"
                )
                changes = changes or [f"{pattern} is missing" for pattern in unmatched(stage.inputs, inputs)]
            self._changes[name] = changes
        return self._changes[name]

    def damage(self, name: str) -> list[str]:
        """How the outputs differ from what the recorded run wrote."""
        written = self.recorded_outputs(name)
        outputs = {path: sha for path, sha in self.outputs(name).items() if path in written}
        found = _differences(written, outputs, "was edited", "", "is missing")
        return found or [
            f"{pattern} is missing" for pattern in unmatched(self.graph.stages[name].outputs, outputs)
        ]

    def expected(self, pattern: str) -> list[str]:
        """The recorded outputs that a glob should find, so that a deleted one is not passed over."""
        return [
            path
            for name in self.graph.makers(pattern)
            for path in self.recorded_outputs(name)
            if paths.matches(path, pattern)
        ]

    def require_fresh(self, path: str) -> str | None:
        """The stage that made this artifact from today's inputs, or None if no stage makes it."""
        if not self.graph.stages:
            return None
        if not self.graph.producer(path):  # it may be a link to an output
            path = self.real(path)
        name = self.graph.producer(path)
        if name is None:
            return None
        record, now = self.record(name), self.digest(path)
        stale = self._stale_ancestry(name)
        mend = f"Run `{self._mending_command([*stale, name])}`."
        if now is None or (record and record.outputs.get(path) != now):
            if os.path.lexists(aside_folder(self.root, name)):
                raise StageError(
                    f"{path} is incomplete: stage {name!r} is running or was interrupted. {mend}"
                )
            if now is None:
                raise StageError(f"{path} is missing. {mend}")
            if record and path not in record.outputs:
                raise StageError(
                    f"{path} {self._foreign(name)}. If the stage does write it, run `audit reproduce {name}`."
                )
            raise StageError(f"{path} was edited: it is not what stage {name!r} wrote. {mend}")
        if stale:
            origin, causes = next(iter(stale.items()))
            raise StageError(f"{path} is stale. In stage {origin!r}, {listed(causes, 4)}. {mend}")
        return name

    def _stale_ancestry(self, name: str) -> dict[str, list[str]]:
        """The stages that stand between today's inputs and this one's outputs, with the causes."""
        if name not in self._stale:
            stale: dict[str, list[str]] = {}
            for parent in self.graph.parents[name]:
                stale |= self._stale_ancestry(parent)
                written = self.recorded_outputs(parent)
                edited = [
                    f"{path} {'was edited' if path in written else self._foreign(parent)}"
                    for path, sha in self.inputs(name).items()
                    if written.get(path) != sha and self.graph.producer(path) == parent
                ]
                if edited:
                    stale.setdefault(parent, edited)
            self._stale[name] = stale | ({name: self.changes(name)} if self.changes(name) else {})
        return self._stale[name]

    @staticmethod
    def _foreign(name: str) -> str:
        return (
            f"lies among the outputs of stage {name!r}, which did not write it: move it, or narrow `outputs`"
        )

    def _mending_command(self, names: list[str]) -> str:
        named = [name for name in names if self.graph.stages[name].slow or name == names[-1]]
        return " ".join(["audit reproduce", *dict.fromkeys(named)])


def unmatched(patterns: list[str], found: dict[str, str]) -> list[str]:
    return [
        pattern
        for pattern in patterns
        if pattern not in found and not any(paths.matches(path, pattern) for path in found)
    ]


def _differences(old: dict[str, str], new: dict[str, str], changed: str, added: str, gone: str) -> list[str]:
    return [
        f"{path} {gone if path not in new else added if path not in old else changed}"
        for path in sorted(old.keys() | new.keys())
        if old.get(path) != new.get(path)
    ]
