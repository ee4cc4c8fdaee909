"""The failures that the auditor expects, one class for each phase."""

from __future__ import annotations

from collections.abc import Iterable
from typing import NamedTuple


class AuditError(Exception):
    """A failure that is explained to the user without a traceback."""


class Problem(NamedTuple):
    file: str
    line: int
    cause: str

    def __str__(self) -> str:
        return f"{self.file}:{self.line}: {self.cause}"


class ProjectError(AuditError):
    """The claim files or audit.yaml are invalid."""

    def __init__(self, problems: Iterable[Problem]) -> None:
        self.problems = sorted(set(problems))
        super().__init__("\n".join(map(str, self.problems)))


class FileError(AuditError):
    """A file is missing, unreadable, too large or outside the project."""


class UnreadableError(FileError):
    """A file cannot be turned into text. Without a line, the cause goes on from the file's name."""

    def __init__(self, file: str, cause: str, line: int | None = None) -> None:
        self.file, self.cause, self.line = file, cause, line
        super().__init__(f"{file} {cause}" if line is None else f"{file}:{line}: {cause}")

    @property
    def problem(self) -> Problem:
        if self.line is None:
            return Problem(self.file, 1, f"this file {self.cause}")
        return Problem(self.file, self.line, self.cause)


class SelectionError(AuditError):
    """A source does not address usable values."""


class ExpressionError(AuditError):
    """An expression is malformed, or has no value for its inputs."""


class ComparisonError(AuditError):
    """The observed values do not have the shape of the printed ones."""


class PlaceError(AuditError):
    """A quote or a table claim does not fit the manuscript."""


class StageError(AuditError):
    """A stage is out of date, failed or cannot run."""
