"""The shape of a claim, as pydantic validates it."""

from typing import TYPE_CHECKING, Annotated, Any, Literal, Self

from pydantic import (
    BeforeValidator,
    Field,
    PlainValidator,
    StringConstraints,
    WithJsonSchema,
    model_validator,
)

from auditor.schema.fields import (
    SCALAR,
    FiniteDecimal,
    Model,
    PrintedField,
    ProjectPath,
    Prose,
    Text,
    Texts,
    Times,
    as_list,
    one_or_many,
)
from auditor.schema.source import Source

if TYPE_CHECKING:
    from auditor.schema.table import TableClaim

ClaimKind = Literal["result", "setting"]
SLOT = "{}"  # stands for the number in a quote


class Tolerance(Model):
    """A band that is wider than the printed precision, with its reason."""

    why: Prose
    abs: Annotated[FiniteDecimal, Field(gt=0)] | None = None
    rel: Annotated[FiniteDecimal, Field(gt=0)] | None = None
    origin: FiniteDecimal | None = Field(
        default=None, alias="from", description="Where `rel` measures the distance from."
    )
    factor: Annotated[FiniteDecimal, Field(gt=1)] | None = None
    sigfigs: int | None = Field(default=None, ge=1, le=50)
    spread: Source | None = Field(
        default=None, description="Equally valid readings of a result that rounding decides."
    )

    @model_validator(mode="after")
    def _one_kind(self) -> Self:
        if [self.abs, self.rel, self.factor, self.sigfigs, self.spread].count(None) != 4:
            raise ValueError("give exactly one of abs, rel, factor, sigfigs and spread.")
        if self.origin is not None and self.rel is None:
            raise ValueError("`from` goes with `rel`.")
        return self


class Known(Model):
    """A mismatch that is understood."""

    kind: Literal["paper-error", "not-reproduced"]
    why: Prose
    shown_by: Texts = Field(
        default=(), description="The ids of the claims that demonstrate it. They must hold."
    )


class Printing(Model):
    """Where a result is printed, and as what."""

    section: Text | None = Field(default=None, description="The section's number, title or LaTeX label.")
    printed: PrintedField | None = Field(default=None, description="The number, as the paper prints it.")
    quote: Prose | None = Field(default=None, description="Words of the paper, with {} for the number.")
    times: Times = Field(default=1, description="How often the section prints it, or `any`.")
    context: Text | None = Field(
        default=None, description="A few nearby words, to pick between equal numbers."
    )
    document: ProjectPath | None = Field(
        default=None, description="The file that prints it, if not the manuscript."
    )

    def is_same_place(self, other: "Printing") -> bool:
        """Whether both say the same of where and what is printed, apart from an inherited `document`."""
        mine = (self.section, self.quote, self.context, self.printed)
        return mine == (other.section, other.quote, other.context, other.printed)

    @property
    def is_read_from_text(self) -> bool:
        """Whether only the text can tell its number."""
        return self.printed is None and self.has_number

    @property
    def has_number(self) -> bool:
        """Whether it prints a number, or will read one from the text."""
        return self.printed is not None or (self.quote is not None and SLOT in self.quote)


def _table(value: Any) -> "TableClaim":
    # Building the table's models would slow the start of every project that has none.
    from auditor.schema.table import TableClaim

    return TableClaim.model_validate(value)


if TYPE_CHECKING:
    TableField = TableClaim
else:
    TableField = Annotated[Any, PlainValidator(_table)]


class Claim(Printing):
    """One checkable statement."""

    id: Annotated[str, StringConstraints(pattern=r"^\S+$"), WithJsonSchema(SCALAR)]
    says: Prose = Field(description="The statement, in words.")
    kind: ClaimKind = Field(
        default="result", description="A setting only reads back what the work was given."
    )
    headline: bool = Field(default=False, description="One of the few claims that the paper rests on.")
    source: Source | None = None
    sources: dict[str, Source] | None = Field(
        default=None, description="Named sources for `value` or `holds`."
    )
    value: Text | None = Field(default=None, description="An expression that gives the printed number.")
    holds: Text | None = Field(default=None, description="An expression that must be true.")
    table: TableField | None = Field(default=None, description="A table of the paper, checked cell by cell.")
    tolerance: str | Tolerance | None = Field(
        default=None, description="`exact`, a name from audit.yaml or a band."
    )
    also: tuple[Printing, ...] = Field(default=(), description="The other places that print this result.")
    assumes: Texts = Field(default=(), description="Names of assumptions in audit.yaml.")
    known: Known | None = None
    unverifiable: Prose | None = Field(default=None, description="Why nothing can check this statement.")
    figure: Annotated[tuple[ProjectPath, ...], BeforeValidator(as_list), one_or_many({"type": "string"})] = (
        Field(default=(), description="Images or PDF figures to show beside the claim.")
    )
    draft: bool = Field(
        default=False, description="Proposed by `audit draft`. `audit accept` deletes the key."
    )
