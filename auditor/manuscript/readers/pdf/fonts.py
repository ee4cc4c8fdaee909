"""What a font's name tells: its weight and slant, and the meaning of codes that it leaves unexplained."""

from __future__ import annotations

import re
from functools import cache, lru_cache

from auditor.manuscript.readers.pdf.sheet import UNKNOWN_GLYPH

_BOLD = re.compile(
    r"bold|black|heavy|demi|medi(?!um)|[-.]B[dI]?$|^(?:CM|SF|EC)\w*?B[XI]?\w*?\d|T[BZ]I?$", re.I
)
_ITALIC = re.compile(r"ital|obli|slant|[-.]B?It?$|^(?:CM|SF|EC)\w*?(?:TI|SL)\d|TB?I$", re.IGNORECASE)
_LARGE_OPERATORS = re.compile(
    r"EX\d|Extension|[tp]xex|exs?$|esint|^X[YM]|^L(?:INE|CIRCLE)|MTEX", re.IGNORECASE
)
_UNKNOWN = re.compile(r"[\x00-\x09\x0b\x0c\x0e-\x1f\x7f-\x9f\ud800-\uf8ff\ufffd-\uffff]")

_CODES: list[tuple[str, dict[str, str]]] = [
    # TeX's symbol fonts hold no digits, and its math italic no semicolon.
    (
        r"CMB?SY|[tp]xb?sys?$|MathSymbols",
        dict(zip("\0\1\2\3\6\x0c\x14\x15\x18\x19\x1c\x1d01236hi", "−·×∗±⊙≤≥∼≈≪≫′∞∈∋\u0338⟨⟩", strict=True)),
    ),
    (r"CMMI|[tp]xb?mi|MathItalic", {":": ".", ";": ",", "?": "⋆", "\x0f": "ϵ", "\x16": "μ"}),
    (r"MSAM|[tp]xsya", {".": "≲", "&": "≳", "6": "≤", ">": "≥"}),
    # TeX's bitmap fonts have no name.
    (
        r"^$",
        {"\x10": "“", "\x11": "”", "\x15": "–", "\x16": "—", "\x1b": "ff", "\x1c": "fi", "\x1d": "fl"}
        | {"\x1e": "ffi", "\x1f": "ffl", "\x88": "•"},
    ),
    # Several publishers' fonts give signs the codes of digits and letters.
    (
        r"GreekwithMathPi|MathematicalPi-One",
        dict(zip("123456789,.#$;", "+−×÷=±∓°′<>≤≥∼", strict=True)),
    ),
    (r"^Adv", {"¼": "=", "ð": "(", "Þ": ")", "þ": "+"}),
]


@cache
def is_bold(font: str) -> bool:
    """Whether the font's name says that it is bold."""
    return bool(_BOLD.search(font))


@cache
def is_italic(font: str) -> bool:
    """Whether the font's name says that it is italic."""
    return bool(_ITALIC.search(font))


def printable(text: str) -> str:
    """The text, with one sign for every code that names no character."""
    return _UNKNOWN.sub(UNKNOWN_GLYPH, text)


@cache
def _meanings(font: str) -> dict[int, str] | None:
    if _LARGE_OPERATORS.search(font):
        return None
    return str.maketrans(next((codes for names, codes in _CODES if re.search(names, font)), {}))


@lru_cache(maxsize=20_000)
def decoded(text: str, font: str) -> str:
    """What these codes print in this font. Large operators, whose codes are any, give nothing."""
    meanings = _meanings(font)
    if meanings is None:
        return ""
    return printable(text.translate(meanings))
