"""LaTeX's notation for numbers and symbols, turned into plain text with the same line breaks."""

from __future__ import annotations

import re
import unicodedata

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
_GROUPED = r"(?<=\d)(?:\{,\}|\\,|\u2009|,\\!)(?=\d{3}(?!\d))"
_MACRO = r"\\([A-Za-z]+|[^A-Za-z\n])"
_BRACE = r"[_^]\{|\}\{|[{}]"
_SUPERSCRIPT = "[⁺⁻]?[⁰¹²³⁴⁵⁶⁷⁸⁹]+"
_NEEDS_WORK = re.compile(r"[\\${}~⁰¹²³⁴⁵⁶⁷⁸⁹\u2009\u00a0]")
_RAISED = str.maketrans("⁺⁻⁰¹²³⁴⁵⁶⁷⁸⁹", "+-0123456789")
_LAST = str.maketrans({"$": None, "\u00a0": " ", "\u2009": " ", "⦃": "{", "⦄": "}", "＄": "$"})


def plain(text: str) -> str:
    """Only sub- and superscripts keep their markup, as _{...} and ^{...}."""
    if not _NEEDS_WORK.search(text):
        return text
    text = re.sub(_SIUNITX, _quantity, text)
    text = re.sub(r"(?<=\d)\{,\}(?=\d)", ".", re.sub(_GROUPED, DIGIT_GROUP, text))
    text = re.sub(r"(?<=\S)~|~(?![\d.$])", " ", text)  # a tie, unless it opens a number and means "about"
    text = re.sub(r"(?<=\d)\$\$(?=\d)", " ", text)
    text = _without_grouping(re.sub(_MACRO, _symbol, text)).replace("× 10", "×10")
    text = re.sub(_SUPERSCRIPT, lambda raised: f"^{{{raised[0].translate(_RAISED)}}}", text)
    return text.translate(_LAST)


def _quantity(match: re.Match[str]) -> str:
    _, variant, first, *rest = match.groups(default="")
    if variant == "range":
        first += f" to {rest.pop(0)}"
    unit = "".join(rest)
    if variant == "list":
        first = f"{unit}, ".join(first.split(";")) if "percent" in unit else first.replace(";", ", ")
    first = re.sub(r"^e(?=[-+\d])", "1e", first.replace("+-", "±"))
    text = f"{first} {unit}" if unit else first
    return text + "\n" * (match[0].count("\n") - text.count("\n"))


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
    kept: list[bool] = []

    def replace(match: re.Match[str]) -> str:
        brace = match[0]
        closing = "}" if brace[0] == "}" and kept and kept.pop() else ""
        if brace[-1] == "{":
            kept.append(brace[0] in "_^")
        return brace if brace[0] in "_^" else closing + (" " if brace == "}{" else "")

    return re.sub(_BRACE, replace, text)
