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
# Each is tried only on text that holds its first member.
_RESPELLINGS = [
    *(
        (mark, rf"(?<=\d){re.escape(mark)}(?=\d{{3}}(?!\d))", DIGIT_GROUP)
        for mark in ("{,}", "\\,", ",\\!", "\u2009")
    ),
    ("{,}", r"(?<=\d)\{,\}(?=\d)", "."),
    (" 0", r"(?<![\d.,])([1-9]\d{0,2}) (?=0\d\d(?![\d.]\d|\d))", rf"\1{DIGIT_GROUP}"),
    (" 0", rf"(?<={DIGIT_GROUP}\d{{3}}) (?=\d{{3}}(?!\d))", DIGIT_GROUP),
    ("·", r"(?<=\d)·(?=\d)(?!10[\^⁻⁰¹²³⁴-⁹])", "."),  # the raised point of some journals
    ("~", r"(?<=\S)~|~(?![\d.$])", " "),  # a tie, unless it opens a number and means "about"
    ("$$", r"(?<=\d)\$\$(?=\d)", " "),
    ("--", r"(?<!-)--(?!-)", "–"),
    ("-", r"\$ ?- ?\$ *(?=\.?\d)", "−"),
    ("- ", r"([$=(<>≈&] ?)- +(?=\.?\d)", r"\1-"),
    ("\\textminus", r"\\textminus(?:\{\})? *", "−"),
    ("\\textsu", r"(?<=10)\\textsuperscript", "^"),
    ("\\textsu", r"\\textsuperscript", " ^"),
    ("\\textsu", r"\\textsubscript", "_"),
    ("{e}", r"(?<=\d)\\(?:mathrm|text)\{e\}", "e"),
    ("\\frac", r"\\frac ?(\d)(\d)", r" \1/\2"),
    ("10−", r"(?<=×)( ?10)(−\d{1,3})(?![\d.]\d)", r"\1^{\2}"),  # as text copied from a PDF has it
    ("^{+", r"(?<=\d)([_^])\{([-+][^{}]*)\}[_^]\{([-+][^{}]*)\}", r" \2 \3"),  # asymmetric errors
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
    if re.search(_NEEDS_WORK, text):
        text = re.sub(_SIUNITX, _quantity, text) if "\\" in text else text
        for sign, pattern, replacement in _RESPELLINGS:
            text = re.sub(pattern, replacement, text) if sign in text else text
        text = _without_grouping(re.sub(_MACRO, _symbol, text)).replace("× 10", "×10")
        text = re.sub(_SUPERSCRIPT, lambda raised: f"^{{{raised[0].translate(_RAISED)}}}", text)
        return text.translate(_LAST)
    return text


def _quantity(match: re.Match[str]) -> str:
    _, variant, first, *rest = match.groups(default="")
    if variant == "range":
        first += f" to {rest.pop(0)}"
    unit = "".join(rest)
    if variant == "list":
        first = f"{unit}, ".join(first.split(";")) if "percent" in unit else first.replace(";", ", ")
    first = re.sub(r"^e(?=[-+\d])", "1e", re.sub(r" +e", "e", first).replace("+-", "±"))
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
