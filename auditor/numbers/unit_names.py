"""Tells whether a word is a unit, and whether two spellings are the same unit. Nothing here converts."""

from __future__ import annotations

from functools import cache

from auditor.numbers.units import unit_named

_PREFIXES = {
    "": "",
    "P": "peta",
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
    "FLOP": "flop",
    "cal": "calorie",
    "bar": "bar",
    "rad": "radian",
    "Da": "dalton",
    "Jy": "jansky",
    "Sv": "sievert",
    "Ω": "ohm",
}
_OTHERS = {
    "×": "x times fold",
    "°": "deg degree degrees",
    "°C": "℃ Celsius",
    "°F": "℉ Fahrenheit",
    "days": "d",
    "months": "month mo",
    "yr": "yrs",
    "kg": "Kg",
    "µm": "micron microns",
    "lb": "lbs pound pounds",
    "tonne": "tonnes",
    "mi": "mile miles",
    "ft": "foot feet",
    "inch": "inches",
    "ha": "hectare hectares",
    "Å": "angstrom angstroms",
    "AU": "au",
    "arcsec": "arcsecond arcseconds",
    "arcmin": "arcminute arcminutes",
    "px": "pixel pixels",
    "USD": "dollar dollars",
    "EUR": "euro euros",
    **dict.fromkeys("GBP dB dBm ppm ppb k mph rpm fps atm psi mmHg mas mag dex".split(), ""),  # noqa: SIM905
}


@cache
def _symbols() -> dict[str, str]:
    """The symbol that each spelling stands for."""
    symbols: dict[str, str] = {}
    for base, names in _PREFIXED.items():
        for prefix, prefix_name in _PREFIXES.items():
            symbol = prefix + base
            spellings = [symbol, symbol.replace("L", "l"), symbol.replace("µ", "u"), symbol.replace("µ", "μ")]
            if base == "FLOP":
                spellings += [f"{symbol}s", f"{symbol}S"]
            spellings += [prefix_name + name + plural for name in names.split() for plural in ("", "s")]
            symbols |= dict.fromkeys(spellings, symbol)
    for symbol, names in _OTHERS.items():
        symbols |= dict.fromkeys([symbol, *names.split()], symbol)
    return symbols


def unit_symbol(text: str) -> str | None:
    """The one spelling of a unit such as `milliseconds` or `mg/kg`, or None for any other word."""
    names = text.split("/")
    symbols = [_simple_symbol(name) for name in names]
    if not any(symbols):
        return None
    return "/".join(symbol or name for symbol, name in zip(symbols, names, strict=True))


def _simple_symbol(text: str) -> str | None:
    name, caret, power = text.partition("^")
    unit = unit_named(name)
    symbol = unit.symbol if unit else _symbols().get(name)
    return symbol and symbol + caret + power.strip("{}")
