"""Tells whether a word is a unit, and whether two spellings are the same unit. Nothing here converts."""

from __future__ import annotations

from functools import cache

from auditor.numbers.units import unit_named

_PREFIXES = {
    "": "",
    "T": "tera",
    "G": "giga",
    "M": "mega",
    "k": "kilo",
    "d": "deci",
    "c": "centi",
    "m": "milli",
    "µ": "micro",
    "n": "nano",
    "p": "pico",
    "f": "femto",
}
# Each symbol, with its names.
_PREFIXED = {
    "g": "gram",
    "m": "metre meter",
    "L": "litre liter",
    "s": "second",
    "mol": "mole",
    "M": "molar",
    "Hz": "hertz",
    "W": "watt",
    "Wh": "",
    "J": "joule",
    "eV": "electronvolt",
    "V": "volt",
    "A": "ampere",
    "K": "kelvin",
    "N": "newton",
    "Pa": "pascal",
    "T": "tesla",
    "Gy": "gray",
    "pc": "parsec",
    "yr": "year",
    "b": "",
    "bp": "",
    "bit": "bit",
    "bps": "",
}
_OTHERS = {
    "×": "x times fold",
    "°C": "℃",
    "°F": "℉",
    "months": "month mo",
    "dB": "",
    "ppm": "",
    "ppb": "",
    "k": "",
}


@cache
def _symbols() -> dict[str, str]:
    """The symbol that each spelling stands for."""
    symbols: dict[str, str] = {}
    for base, names in _PREFIXED.items():
        for prefix, prefix_name in _PREFIXES.items():
            symbol = prefix + base
            spellings = [symbol, symbol.replace("L", "l"), symbol.replace("µ", "u"), symbol.replace("µ", "μ")]
            spellings += [prefix_name + name + plural for name in names.split() for plural in ("", "s")]
            symbols |= dict.fromkeys(spellings, symbol)
    for symbol, names in _OTHERS.items():
        symbols |= dict.fromkeys([symbol, *names.split()], symbol)
    return symbols


def unit_symbol(text: str) -> str | None:
    """The one spelling of a unit such as `milliseconds` or `mg/kg`, or None for any other word."""
    first, *divisors = text.split("/")
    symbol = _simple_symbol(first)
    if symbol is None:
        return None
    return "/".join([symbol, *(_simple_symbol(divisor) or divisor for divisor in divisors)])


def _simple_symbol(text: str) -> str | None:
    name, caret, power = text.partition("^")
    unit = unit_named(name)
    symbol = unit.symbol if unit else _symbols().get(name)
    return symbol and symbol + caret + power.strip("{}")
