"""The keys of a claim that work out what some linked numbers print."""

from __future__ import annotations

from collections.abc import Sequence
from fractions import Fraction
from string import ascii_lowercase
from typing import Any, NamedTuple

from jsonpointer import JsonPointer

from auditor.draft.linking.links import Link
from auditor.draft.results.addresses import Address

Keys = dict[str, Any]

# The statistics that no `reduce` gives.
_EXPRESSIONS = {
    "se": "std({0}) / sqrt(len({0}))",
    "population std": "std({0}) * sqrt(1 - 1 / len({0}))",
}
_QUANTILES = {"lower quartile": {"quantile": "0.25"}, "upper quartile": {"quantile": "0.75"}}


class Calculation(NamedTuple):
    """Sources, and for each number an expression of them."""

    expressions: tuple[str, ...]
    sources: dict[str, Keys]

    @property
    def is_plain(self) -> bool:
        """Whether each number is just one source."""
        return self.expressions == tuple(self.sources)

    @property
    def keys(self) -> Keys:
        """As a claim has them."""
        if self.is_plain and len(self.sources) == 1:
            return {"source": next(iter(self.sources.values()))}
        value = ", ".join(self.expressions)
        return {"value": f"[{value}]" if len(self.expressions) > 1 else value, "sources": self.sources}


def calculation_of(links: Sequence[Link]) -> Calculation:
    """For numbers that stand together, such as a mean and its spread."""
    sources: dict[str, Keys] = {}
    return Calculation(tuple(_expression(link, sources) for link in links), sources)


def _expression(link: Link, sources: dict[str, Keys]) -> str:
    """A claim reads 92.4% as 0.924, where a link has 92.4."""
    formula, shrink = link.formula or "{0}", Fraction(1)
    if link.number.is_percent and formula.startswith("100 * "):
        formula = formula.removeprefix("100 * ")
    elif link.number.is_percent and "/ {" in formula:
        formula += " / 100"
    elif link.number.is_percent:
        shrink = Fraction(1, 100)
    operands = [_operand(reading.address, reading.factor * shrink, sources) for reading in link.readings]
    if link.formula:
        operands = [operand if operand.isalnum() else f"({operand})" for operand in operands]
    return formula.format(*operands)


def _operand(address: Address, scale: Fraction, sources: dict[str, Keys]) -> str:
    def named(source: Keys) -> str:
        turns, letter = divmod(len(sources), len(ascii_lowercase))
        name = ascii_lowercase[letter] + str(turns or "")
        sources[name] = source
        return name

    if address.statistic == "share":
        among = tuple(test for test in address.where if test[0] in address.among)
        part = named(source_of(address._replace(statistic="count"), scale))
        whole = named(source_of(address._replace(statistic="count", where=among), Fraction(1)))
        return f"{part} / {whole}"
    if expression := _EXPRESSIONS.get(address.statistic):
        return expression.format(named(source_of(address._replace(statistic=""), scale)))
    return named(source_of(address, scale))


def source_of(address: Address, scale: Fraction) -> Keys:
    """The keys of a source, in the order that people read them."""
    keys = {
        "artifact": address.artifact,
        "pointer": JsonPointer.from_parts(address.pointer).path,
        "column": address.column,
        "where": dict(address.where),
        "reduce": _QUANTILES.get(address.statistic, address.statistic),
        **{key: list(value) if isinstance(value, tuple) else value for key, value in address.options},
        "scale": "" if scale == 1 else str(scale),
    }
    return {key: value for key, value in keys.items() if value not in ("", {})}
