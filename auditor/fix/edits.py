"""The characters to replace, in a text or in a claim file, for a number to change."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from decimal import Decimal
from typing import NamedTuple

import yaml

from auditor.fix.spelling import DIGITS, UnspellableError, respelled, shifted_exponent
from auditor.manuscript.document import Style
from auditor.manuscript.source import Place, Span
from auditor.numbers import grammar
from auditor.numbers.printed import parts_of
from auditor.places.spots import Spot

_TYPED_NUMBER = re.compile(rf"{DIGITS.pattern}|\b(?:{'|'.join(grammar.WORDS)})(?:-[a-z]+)?\b", re.IGNORECASE)
_EXPONENT = r"(?P<exponent>[-+−]?\d+|⁻?[⁰¹²³⁴-⁹]+)"
_TEN_TO_THE = r"10(?:\^[{(]?|(?=[⁻⁰¹²³⁴-⁹]))"
_TYPED_EXPONENT = re.compile(rf"(?:[eE]|[^\d]{{1,14}}{_TEN_TO_THE}){_EXPONENT}")
_BARE_POWER = re.compile(_TEN_TO_THE + _EXPONENT)
_MARKDOWN = (".md", ".markdown", ".qmd", ".rmd")
_COLUMN_RULE = re.compile(r"^ *(?:\+[-=:+]+\+|-{2,}(?: +-{2,})+) *$", re.MULTILINE)
_LINE_END = re.compile(r"[^\s|]* *$", re.MULTILINE)
_CELL_END = re.compile(r"(?P<rest>[^\s\d|]*)(?P<spaces> +)")
_SPACED_THOUSANDS = re.compile(r" \d{3}(?!\d)")


class Edit(NamedTuple):
    span: Span
    text: str

    @property
    def key(self) -> tuple[Place, int]:
        """Equal for edits of the same characters, even if their file was read twice."""
        return self.span.place, len(self.span.text)


def in_text(spot: Spot, new: Decimal, decimal: str) -> list[Edit]:
    """Raises UnspellableError if the number is not typed in one piece."""
    part, old = spot.part, spot.printed.numbers[0]
    digits = _one_span(part.typed)
    if digits.text.isdigit() and _SPACED_THOUSANDS.match(spot.block.text, part.digits[1]):
        raise UnspellableError("may be only the start of a number that has spaces between its thousands")
    if part.exponent and digits.text == "10" and old.as_tuple().digits == (1,):
        text, shift = digits.text, _powers_between(old, new)
    else:
        text, shift = respelled(digits.text, old, new, own_exponent=has_own_exponent(spot), decimal=decimal)
    edits = [Edit(digits, text)]
    if shift and part.exponent:
        exponent = _one_span(spot.block.spans(*part.exponent))
        source = exponent.source
        is_bare = source.text[: exponent.start].endswith("^") and spot.block.has_style(
            Style.MATH, part.digits[0]
        )
        edits.append(Edit(exponent, shifted_exponent(exponent.text, shift, needs_braces=is_bare)))
    return [_in_its_column(edit) for edit in edits]


def _in_its_column(edit: Edit) -> Edit:
    """Markdown's grid and simple tables are laid out by spaces, so what follows on the line must not move."""
    span, growth = edit.span, len(edit.text) - len(edit.span.text)
    if not growth or not span.source.file.lower().endswith(_MARKDOWN):
        return edit
    text = span.source.text
    start, end = text.rfind("\n\n", 0, span.start) + 1, text.find("\n\n", span.end)
    if not _COLUMN_RULE.search(text[start:end] if end >= 0 else text[start:]):
        return edit
    if _LINE_END.match(text, span.end):
        return edit
    room = _CELL_END.match(text, span.end)
    if room is None or len(room["spaces"]) <= growth:
        raise UnspellableError("would push its table's columns out of line")
    spaces = " " * (len(room["spaces"]) - growth)
    return Edit(span._replace(end=room.end()), edit.text + room["rest"] + spaces)


def _powers_between(old: Decimal, new: Decimal) -> int:
    if new.normalize().as_tuple().digits != (1,):
        raise UnspellableError("is only a power of ten")
    return new.adjusted() - old.adjusted()


def has_own_exponent(spot: Spot) -> bool:
    """In (6.3 ± 0.2)×10⁻⁴ the two numbers share one, which therefore stays."""
    exponents = [part.exponent for part in spot.mention.parts]
    return spot.part.exponent is not None and exponents.count(spot.part.exponent) == 1


def _one_span(spans: Sequence[Span]) -> Span:
    first, last = spans[0], spans[-1]
    if any(span.source is not first.source or span.start < first.start for span in spans):
        raise UnspellableError("is put together from several places")
    return first._replace(end=last.end)


def in_claim(span: Span, wanted: Sequence[Decimal]) -> Edit:
    """For one `printed` scalar. A name or a unit may hold digits too, so each try is read back."""
    text = span.text
    for position, new in enumerate(wanted):
        old = _numbers_in(text)
        expected = [*old[:position], new, *old[position + 1 :]]
        if _is_same(old, expected):
            continue
        tries = _tries(text, old[position], new)
        text = next((changed for changed in tries if _is_same(_numbers_in(changed), expected)), "")
        if not text:
            raise UnspellableError(f"has `printed: {span.text}`, which cannot be rewritten in the same way")
    return Edit(span, text)


def _tries(text: str, old: Decimal, new: Decimal) -> Iterator[str]:
    for digits in _TYPED_NUMBER.finditer(text):
        power = _TYPED_EXPONENT.match(text, digits.end())
        for own_exponent in (True, False):
            try:
                typed, shift = respelled(digits[0], old, new, own_exponent=own_exponent and bool(power))
            except UnspellableError:
                break
            shifted = _with_exponent_raised(power, shift) if shift and power else text
            yield text[: digits.start()] + typed + shifted[digits.end() :]
    for power in _BARE_POWER.finditer(text):
        yield _with_exponent_raised(power, new.adjusted() - old.adjusted())


def _with_exponent_raised(power: re.Match[str], shift: int) -> str:
    start, end = power.span("exponent")
    return power.string[:start] + shifted_exponent(power["exponent"], shift) + power.string[end:]


def _numbers_in(scalar: str) -> list[Decimal]:
    try:
        printed = grammar.parse(str(yaml.load(scalar, yaml.CBaseLoader)))
    except (ValueError, yaml.YAMLError):
        return []
    return [number for part in parts_of(printed) for number in part.numbers]


def _is_same(first: Sequence[Decimal], second: Sequence[Decimal]) -> bool:
    """In value and in the last digit."""
    return [number.as_tuple() for number in first] == [number.as_tuple() for number in second]
