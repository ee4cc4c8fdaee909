"""Writes a new number the way that an old one was typed."""

from __future__ import annotations

import re
from decimal import ROUND_HALF_UP, Decimal
from typing import NamedTuple

from auditor.numbers.decimals import last_place
from auditor.numbers.grammar import WORDS

_SEPARATOR = r"(?:\{[,.]\}|\\,|,\\!|\\ |\\cdot ?|[.,·'~ \u00a0\u2009\u202f])"
DIGITS = re.compile(rf"\.?\d+(?:{_SEPARATOR}(?!10\^)\d+)*")
_NAMES = {value: word for word, value in WORDS.items()}


class UnspellableError(Exception):
    """The number is typed in a way that no rule can carry over. The message goes on from "It"."""


class Spelling(NamedTuple):
    """How some digits are typed, and what they are worth without any power of ten."""

    mantissa: Decimal
    point: str = "."
    grouping: str = ""
    has_leading_zero: bool = True

    @staticmethod
    def of(typed: str, decimal: str = ".") -> Spelling:
        if not DIGITS.fullmatch(typed):
            raise UnspellableError(f"is typed as {typed!r}, and not as plain digits")
        groups, separators = re.split(_SEPARATOR, typed), re.findall(_SEPARATOR, typed)
        point, fraction = decimal, ""
        if separators and _is_point(separators, groups, decimal):
            point, fraction = separators.pop(), groups.pop()
        if any(len(group) != 3 for group in groups[1:]) or len(set(separators)) > 1:
            raise UnspellableError(f"is typed as {typed!r}, with its digits in unusual groups")
        mantissa = Decimal(f"0{''.join(groups)}.{fraction}")
        return Spelling(mantissa, point, separators[0] if separators else "", groups[0] != "")

    def write(self, mantissa: Decimal) -> str:
        whole, _, fraction = f"{mantissa:,f}".partition(".")
        if whole == "0" and fraction and not self.has_leading_zero:
            whole = ""
        whole = whole.replace(",", self.grouping)
        return f"{whole}{self.point}{fraction}" if fraction else whole


def _is_point(separators: list[str], groups: list[str], decimal: str) -> bool:
    """Whether the last separator is the decimal mark, and not one between thousands."""
    last = separators[-1].strip("{}")
    if last == decimal or last.startswith(("·", "\\cdot")):
        return True
    could_be_thousands = len(groups[-1]) == 3 and groups[0] not in ("", "0")
    return last in (".", ",") and not could_be_thousands


class NewDigits(NamedTuple):
    digits: str
    shift: int  # by how much the exponent rises


def respelled(typed: str, old: Decimal, new: Decimal, *, own_exponent: bool, decimal: str = ".") -> NewDigits:
    """The digits that print `new` where `typed` prints `old`. Signs are left to the caller.

    A percent sign or a word such as "million" stays, and so does an exponent that another number shares.
    """
    if typed[:1].isalpha():
        return NewDigits(_in_words(typed, abs(old), abs(new)), 0)
    spelling = Spelling.of(typed, decimal)
    if old and spelling.mantissa:
        power = round((abs(old) / spelling.mantissa).log10())
    else:
        power = last_place(old) - last_place(spelling.mantissa)
    shift = 0
    if own_exponent and new and 1 <= spelling.mantissa < 10:
        shift = new.adjusted() - power
    mantissa = abs(new).scaleb(-power - shift)
    return NewDigits(spelling.write(mantissa), shift)


def _in_words(typed: str, old: Decimal, new: Decimal) -> str:
    worth = sum(WORDS.get(word, 0) for word in re.findall(r"\w+", typed.lower()))
    count = new * worth / old if old else new
    if "hundred" in typed.lower() or count != count.to_integral_value(ROUND_HALF_UP):
        raise UnspellableError("is written in words")
    tens, ones = divmod(int(count), 10)
    if count >= 100:
        return str(int(count))
    words = _NAMES.get(int(count)) or f"{_NAMES[10 * tens]}-{_NAMES[ones]}"
    return words.capitalize() if typed[0].isupper() else words


def shifted_exponent(typed: str, shift: int, *, needs_braces: bool = False) -> str:
    """An exponent such as -03, +5, −3 or ⁻³, raised by `shift` and typed in the same way."""
    lowered = typed.translate(_LOWERED)
    match = re.fullmatch(r"([-+−–]?)\s?(\d+)", lowered)
    if match is None:
        raise UnspellableError(f"has its exponent typed as {typed!r}")
    sign, digits = match.groups()
    is_negative = sign not in ("", "+")
    exponent = (-int(digits) if is_negative else int(digits)) + shift
    if exponent < 0:
        sign = sign if is_negative else "-"
    elif is_negative:
        sign = ""
    width = len(digits) if digits[0] == "0" else 1
    text = f"{sign}{abs(exponent):0{width}}"
    if lowered != typed:
        return text.translate(_RAISED)
    return f"{{{text}}}" if needs_braces and len(text) > 1 else text


_LOWERED = str.maketrans("⁺⁻⁰¹²³⁴⁵⁶⁷⁸⁹", "+-0123456789")
_RAISED = str.maketrans("+-0123456789", "⁺⁻⁰¹²³⁴⁵⁶⁷⁸⁹")
