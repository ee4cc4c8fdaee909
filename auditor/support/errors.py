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


class SelectionError(AuditError):
    """A source does not address usable values."""


class ExpressionError(AuditError):
    """An expression is malformed, or has no value for its inputs."""


class ComparisonError(AuditError):
    """The observed values do not have the shape of the printed ones."""


class StageError(AuditError):
    """A stage is out of date, failed or cannot run."""
