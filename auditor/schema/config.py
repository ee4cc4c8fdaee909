"""The shape of audit.yaml."""

from typing import Annotated, Literal

from pydantic import BeforeValidator, Field, StringConstraints, model_validator

from auditor.schema.claims import Tolerance
from auditor.schema.fields import Model, PrintedField, ProjectPath, Prose, Text, Times, as_list, one_or_many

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
    """A number in the manuscript that is no result, all those of a section or table, or unread content."""

    printed: PrintedField | None = None
    why: Prose
    section: Text | None = None
    table: Text | None = Field(default=None, description="A table's label, number or words of its caption.")
    unread: Prose | None = Field(default=None, description="Part of what `audit coverage` lists as unread.")
    context: Text | None = None
    times: Times = 1
    document: ProjectPath | None = None

    @model_validator(mode="after")
    def _names_one_thing(self) -> "Waiver":
        if self.section and self.table:
            raise ValueError("a waiver takes `section` or `table`, not both.")
        if self.printed and self.unread:
            raise ValueError("a waiver takes `printed` or `unread`, not both.")
        if not self.printed and (self.context or self.times != 1 or not self.subject):
            raise ValueError(
                "`printed` is missing. Only a whole `section` or `table`, or `unread`, needs none."
            )
        return self

    @property
    def is_whole(self) -> bool:
        """Whether it covers all of its section or table."""
        return not (self.printed or self.unread)

    @property
    def subject(self) -> str:
        return self.printed.text if self.printed else self.unread or self.table or self.section or ""


class FindingWaiver(Model):
    """A finding of `audit lint` that is no slip."""

    rule: Text = Field(description="The rule's name, such as p-value.")
    text: Prose = Field(description="The finding's text, or a part of it.")
    why: Prose


class Lint(Model):
    """The settings of `audit lint`."""

    waivers: list[FindingWaiver] = []


class Config(Model):
    """The settings of a project."""

    format: int = Field(default=1, ge=1, le=1, description="The version of this file's format.")
    title: Prose | None = Field(default=None, description="The paper's name, for reports.")
    manuscript: Annotated[
        tuple[ProjectPath, ...], BeforeValidator(as_list), one_or_many({"type": "string"})
    ] = Field(default=(), description="The paper, or a list of the paper and its supplements.")
    decimal: Literal[".", ","] = Field(default=".", description="The manuscript's decimal sign.")
    tolerances: dict[str, Tolerance] = Field(
        default={}, description="Tolerances that claims refer to by name."
    )
    assumptions: dict[str, Prose] = Field(
        default={}, description="Details that the paper leaves out, by name."
    )
    waivers: list[Waiver] = []
    lint: Lint = Lint.model_construct()  # validating it would build a validator at every start
    stages: dict[StageName, Stage] = {}

    @property
    def manuscripts(self) -> list[str]:
        """The files of the paper."""
        return list(dict.fromkeys(self.manuscript))

    def band(self, tolerance: str | Tolerance | None) -> Tolerance | None:
        """The band that a claim's `tolerance` gives or names, if any."""
        if isinstance(tolerance, str):
            return self.tolerances.get(tolerance)
        return tolerance
