"""LaTeX's notation for numbers and symbols, as claims type it, turned into plain text."""

from __future__ import annotations

import re
import unicodedata
from typing import NamedTuple

DIGIT_GROUP = "\u202f"  # what \, and {,} between digits become

_SYMBOLS = {
    "times": "×",
    "cdot": "·",
    "pm": "±",
    "mp": "∓",
    "percent": "%",
    "%": "%",
    "textpercent": "%",
    "le": "≤",
    "leq": "≤",
    "leqslant": "≤",
    "ge": "≥",
    "geq": "≥",
    "geqslant": "≥",
    "lt": "<",
    "gt": ">",
    "textless": "<",
    "textgreater": ">",
    "textpm": "±",
    "texttimes": "×",
    "textminus": "−",
    "ne": "≠",
    "sim": "∼",
    "textasciitilde": "∼",
    "approx": "≈",
    "simeq": "≈",
    "neq": "≠",
    "equiv": "≡",
    "in": "∈",
    "ldots": "…",
    "dots": "…",
    "cdots": "…",
    "to": "→",
    "infty": "∞",
    "circ": "°",
    "degree": "°",
    "star": "⋆",
    "dagger": "†",
    "sum": "∑",
    "sqrt": "√",
    "langle": "⟨",
    "rangle": "⟩",
    "hslash": "ℏ",
    "lesssim": "≲",
    "gtrsim": "≳",
    "ll": "≪",
    "gg": "≫",
    "lambda": "λ",
    "Lambda": "Λ",
    "textendash": "–",
    "textemdash": "—",
    "hbar": "ℏ",
    "S": "§",
    "{": "⦃",
    "}": "⦄",
    "$": "＄",
    "&": "&",
    "#": "#",
    "_": "_",
    "\\": " ",
    "quad": " ",
    "qquad": " ",
    **dict.fromkeys(",;: ", " "),
    **dict.fromkeys("!()[]/-", ""),
}
# The patterns are compiled on first use, since most runs meet no LaTeX.
_STYLES = (
    r"(text|math)[a-z]*|emph|underline|bm|boldsymbol|operatorname|ensuremath|mbox|left|right|[bB]igg?[lr]?"
    r"|bf|it|rm|em|bfseries|itshape|tiny|(script|footnote)size|small|large|displaystyle|xspace|[dt]?frac"
    r"|num|si|unit|SI|qty|ang|(num|SI|qty)list|numprint|widehat|hat|overline|bar|tilde"
)
_ARGUMENT = r"\s*\{([^{}]*)\}"
_SIUNITX = (
    r"\\(num|SI|qty)(range|list)?(?![A-Za-z])(?:\[[^\]\n]{0,200}\])?" + _ARGUMENT + f"(?:{_ARGUMENT})?" * 2
)


class _Rewrite(NamedTuple):
    name: str
    cue: str  # the pattern is tried only on text that holds this
    pattern: str
    replacement: str


def _between_thousands(name: str, mark: str) -> _Rewrite:
    return _Rewrite(name, mark, rf"(?<=\d){re.escape(mark)}(?=\d{{3}}(?!\d))", DIGIT_GROUP)


# In order: a later one sees what the earlier ones wrote.
_REWRITES = [
    _between_thousands("braced comma between thousands", "{,}"),
    _between_thousands("thin space between thousands", "\\,"),
    _between_thousands("tight comma between thousands", ",\\!"),
    _between_thousands("Unicode thin space between thousands", "\u2009"),
    _Rewrite("any other braced comma is a decimal mark", "{,}", r"(?<=\d)\{,\}(?=\d)", "."),
    _Rewrite(
        "space before thousands that start with 0",
        " 0",
        r"(?<![\d.,])([1-9]\d{0,2}) (?=0\d\d(?![\d.]\d|\d))",
        rf"\1{DIGIT_GROUP}",
    ),
    _Rewrite(
        "further spaces in that number", " 0", rf"(?<={DIGIT_GROUP}\d{{3}}) (?=\d{{3}}(?!\d))", DIGIT_GROUP
    ),
    _Rewrite("raised decimal point", "·", r"(?<=\d)·(?=\d)(?!10[\^⁻⁰¹²³⁴-⁹])", "."),
    _Rewrite("tie, unless it means 'about'", "~", r"(?<=\S)~|~(?![\d.$])", " "),
    _Rewrite("two formulas that touch", "$$", r"(?<=\d)\$\$(?=\d)", " "),
    _Rewrite("en dash", "--", r"(?<!-)--(?!-)", "–"),
    _Rewrite("minus sign in a formula of its own", "-", r"\$ ?- ?\$ *(?=\.?\d)", "−"),
    _Rewrite("space after a minus sign", "- ", r"([$=(<>≈&] ?)- +(?=\.?\d)", r"\1-"),
    _Rewrite("text minus", "\\textminus", r"\\textminus(?:\{\})? *", "−"),
    _Rewrite("text superscript as a power of ten", "\\textsu", r"(?<=10)\\textsuperscript", "^"),
    _Rewrite("any other text superscript is a mark", "\\textsu", r"\\textsuperscript", " ^"),
    _Rewrite("text subscript", "\\textsu", r"\\textsubscript", "_"),
    _Rewrite("upright e of an exponent", "{e}", r"(?<=\d)\\(?:mathrm|text)\{e\}", "e"),
    _Rewrite("fraction without braces", "\\frac", r"\\frac ?(\d)(\d)", r" \1/\2"),
    _Rewrite("power of ten copied from a PDF", "10−", r"(?<=×)( ?10)(−\d{1,3})(?![\d.]\d)", r"\1^{\2}"),
    _Rewrite("asymmetric errors", "^{+", r"(?<=\d)([_^])\{([-+][^{}]*)\}[_^]\{([-+][^{}]*)\}", r" \2 \3"),
]
_MACRO = r"\\([A-Za-z]+|[^A-Za-z\n])"
_BRACE = r"[_^]\{|\}\{|[{}]"
_SUPERSCRIPT = "[⁺⁻]?[⁰¹²³⁴⁵⁶⁷⁸⁹]+"
_NEEDS_WORK = r"[\\${}~·％⁰¹²³⁴⁵⁶⁷⁸⁹\u2009\u00a0\u2010-\u2012]|--|- |\d 0|10−"
_RAISED = str.maketrans("⁺⁻⁰¹²³⁴⁵⁶⁷⁸⁹", "+-0123456789")
_LAST = str.maketrans(
    {
        "$": None,
        "\u00a0": " ",
        "\u2009": " ",
        "⦃": "{",
        "⦄": "}",
        "＄": "$",
        "％": "%",
        **dict.fromkeys("\u2010\u2011\u2012", "-"),
    }
)


def plain(text: str) -> str:
    """Only sub- and superscripts keep their markup, as _{...} and ^{...}."""
    if not re.search(_NEEDS_WORK, text):
        return text
    if "\\" in text:
        text = re.sub(_SIUNITX, _quantity, text)
    for rewrite in _REWRITES:
        if rewrite.cue in text:
            text = re.sub(rewrite.pattern, rewrite.replacement, text)
    text = re.sub(_MACRO, _symbol, text)
    text = _without_grouping(text).replace("× 10", "×10")
    text = re.sub(_SUPERSCRIPT, lambda raised: f"^{{{raised[0].translate(_RAISED)}}}", text)
    return text.translate(_LAST)


def _quantity(match: re.Match[str]) -> str:
    """What one of siunitx's commands prints."""
    _, variant, numbers, *rest = match.groups(default="")
    if variant == "range":
        numbers += f" to {rest.pop(0)}"
    unit = "".join(rest)
    if variant == "list":
        repeated_unit = unit if "percent" in unit else ""
        numbers = numbers.replace(";", f"{repeated_unit}, ")
    numbers = re.sub(r" +e", "e", numbers).replace("+-", "±")
    numbers = re.sub(r"^e(?=[-+\d])", "1e", numbers)
    return f"{numbers} {unit}" if unit else numbers


def _symbol(match: re.Match[str]) -> str:
    name = match[1]
    if name in _SYMBOLS:
        return _SYMBOLS[name]
    if re.fullmatch(_STYLES, name):
        return ""
    try:
        case = "CAPITAL" if name[0].isupper() else "SMALL"
        return unicodedata.lookup(f"GREEK {case} LETTER {name.removeprefix('var').upper()}")
    except KeyError:
        return f" {name} " if name.isalpha() else ""  # the spaces keep a number that follows out of the name


def _without_grouping(text: str) -> str:
    """Drops every pair of braces but those of a sub- or superscript."""
    closings: list[str] = []  # what each open brace's partner will be written as

    def replace(match: re.Match[str]) -> str:
        brace = match[0]
        if brace[0] in "_^":
            closings.append("}")
            return brace
        written = ""
        if brace[0] == "}" and closings:
            written = closings.pop()
        if brace[-1] == "{":
            closings.append("")
        if brace == "}{":  # two arguments, which must not run together
            written += " "
        return written

    return re.sub(_BRACE, replace, text)
