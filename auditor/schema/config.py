"""The shape of audit.yaml."""

from __future__ import annotations

from typing import Annotated

from pydantic import Field, StringConstraints

from auditor.schema.claims import Tolerance
from auditor.schema.fields import Model, PrintedField, ProjectPath, Prose, Text, Times

StageName = Annotated[str, StringConstraints(pattern=r"^\w[\w.-]*$")]


class Stage(Model):
    """A command that makes artifacts."""

    run: list[Text] = Field(min_length=1, description="The program and its arguments. No shell is involved.")
    inputs: list[ProjectPath] = Field(
        default=[],
        description="The files, folders or globs that decide the results. "
        "Files named in `run`, and the project's modules that they import, count without being listed.",
    )
    ignore: list[ProjectPath] = Field(
        default=[], description="Files that would count as inputs, but cannot change the results."
    )
    outputs: list[ProjectPath] = Field(
        min_length=1, description="The files, folders or globs that it writes."
    )
    slow: bool = Field(default=False, description="A slow stage runs only when it is named.")


class Waiver(Model):
    """A number in the manuscript that is no result."""

    printed: PrintedField
    why: Prose
    section: Text | None = None
    context: Text | None = None
    times: Times = 1
    document: ProjectPath | None = None


class Config(Model):
    """The settings of a project."""

    format: int = Field(default=1, ge=1, le=1, description="The version of this file's format.")
    title: Prose | None = Field(default=None, description="The paper's name, for reports.")
    manuscript: ProjectPath | None = Field(
        default=None, description="The paper: LaTeX, Markdown or plain text."
    )
    tolerances: dict[str, Tolerance] = Field(
        default={}, description="Tolerances that claims refer to by name."
    )
    assumptions: dict[str, Prose] = Field(
        default={}, description="Details that the paper leaves out, by name."
    )
    waivers: list[Waiver] = []
    stages: dict[StageName, Stage] = {}
