"""LaTeX formulas as MathML, which browsers typeset with no script or request."""

from __future__ import annotations

import html
import re
from collections import Counter
from collections.abc import Sequence
from difflib import SequenceMatcher
from functools import lru_cache
from itertools import pairwise
from typing import NamedTuple
from xml.etree.ElementTree import Element, tostring

from latex2mathml.converter import convert_to_element
from markupsafe import Markup

from auditor.support.wording import inert

# LaTeX can ask for links, styles and classes too. Only what shapes a formula is kept.
_ATTRIBUTES = {
    *("accent", "accentunder", "columnalign", "display", "displaystyle", "fence", "form", "largeop"),
    *("linethickness", "lspace", "mathvariant", "maxsize", "minsize", "movablelimits", "rspace"),
    *("scriptlevel", "stretchy", "width"),
}
# What the converter does not know, in words that it does.
_REWRITES = (
    (re.compile(r"(?<!\\)%.*"), ""),
    (re.compile(r"\\label\s*\{[^{}]*\}"), ""),
    (re.compile(r"\\(?:nonumber|notag|ensuremath|xspace|allowbreak|protect|boldmath)(?![A-Za-z])"), ""),
    (re.compile(r"\\(begin|end)\{(?:aligned|gathered)\}"), r"\\\1{align*}"),
    (re.compile(r"\\(?:mathds|mathbbm)(?![A-Za-z])"), r"\\mathbb"),
    (re.compile(r"\\(?:textsc|textnormal|textup)(?![A-Za-z])"), r"\\text"),
    (re.compile(r"(?<=\\\\)\[[^\]]*\]"), ""),
    (re.compile(r"\\arg(?![A-Za-z])"), r"\\operatorname{arg}"),
    (re.compile(r"(?<!\\)\\\n"), r"\\ "),
    (re.compile(r"(?<=\d)\{\.\}(?=\d)"), "."),
)
_DEFINES = re.compile(r"\\(?:def|let|(?:re)?new|Declare)")  # a macro could expand without end
_ENVIRONMENT = re.compile(r"\\begin\{([^{}]*)\}.*?\\end\{\1\}|\\substack\{.*?\}", re.DOTALL)
_OPENING, _CLOSING = re.compile(r"(?<!\\)\{"), re.compile(r"(?<!\\)\}")
_ALIGNS = re.compile(r"(?<!\\)&|\\\\")
_CHARACTER = re.compile(r"&#x[0-9A-Fa-f]+;")
_DIGITS = re.compile(r"\d+")
_OPERATORS = frozenset("±∓×·⋅∼≈≃≤≥")
_SIGNS = frozenset("−+±")
_BEFORE_AN_OPERAND = frozenset("=<>≤≥≈∼≃(,[{")
_FUNCTION = re.compile("[a-z]{2,}")
_TIGHT = {"lspace": "0", "rspace": "0"}
_BARS = frozenset("|‖")
_ESCAPED = re.compile(r"\\([_&%#$])")
_ROWS = ("mrow", "mstyle", "mtd", "msqrt")  # whose children stand side by side


class Marked(NamedTuple):
    """A number at `start:end` of a formula's text, and the attributes that mark it."""

    start: int
    end: int
    attributes: dict[str, str]


def typeset(latex: str, text: str, marked: Sequence[Marked], is_displayed: bool) -> Markup | None:
    """`text` is the formula as the document has it. Gives nothing rather than lose a mark or misprint."""
    if not marked:
        return _unmarked(latex, text, is_displayed)
    math = _converted(latex, text, is_displayed)
    if math is None:
        return None
    leaves = _leaves_by_offset(math, text)
    parents = {child: parent for parent in math.iter() for child in parent}
    for number in marked:
        own = [leaves.get(digits.start()) for digits in _DIGITS.finditer(text, number.start, number.end)]
        if not own or own[0] is None or own[-1] is None:
            return None
        element = _enclosing(own[0], own[-1], text[number.start : number.end], parents)
        if element.get("class"):
            return None
        element.attrib |= number.attributes | {"tabindex": "0", "role": "link"}
    return _serialized(math)


@lru_cache(maxsize=4096)
def _unmarked(latex: str, text: str, is_displayed: bool) -> Markup | None:
    math = _converted(latex, text, is_displayed)
    return None if math is None else _serialized(math)


def _serialized(math: Element) -> Markup:
    return Markup(tostring(math, encoding="unicode", short_empty_elements=False))


def _converted(latex: str, text: str, is_displayed: bool) -> Element | None:
    for pattern, replacement in _REWRITES:
        latex = pattern.sub(replacement, latex)
    if _DEFINES.search(latex) or len(_OPENING.findall(latex)) != len(_CLOSING.findall(latex)):
        return None
    if _ALIGNS.search(_ENVIRONMENT.sub("", latex)):
        latex = rf"\begin{{align*}}{latex}\end{{align*}}"
    try:
        math = convert_to_element(latex, display="block" if is_displayed else "inline")
    except Exception:  # the converter's errors share no base class, and bad LaTeX raises built-in ones too
        return None
    for element in math.iter():
        element.attrib = {name: value for name, value in element.attrib.items() if name in _ATTRIBUTES}
        if element.text is None:
            continue
        if re.search(r"\\[A-Za-z]", element.text):
            return None  # an unknown command
        element.text = inert(_CHARACTER.sub(lambda found: html.unescape(found[0]), element.text))
        if element.tag == "mtext":
            element.text = _ESCAPED.sub(r"\1", element.text).replace("``", "“").replace("''", "”")
        _classify(element)
    if _digit_counts(text) - _digit_counts("".join(math.itertext())):
        return None
    for group in math.iter("mrow"):
        if len(group) == 1 and group[0].tag == "mo":  # LaTeX sets no space around {,} or {\sim}
            group[0].attrib |= _TIGHT
    for row in math.iter():
        for before, element in pairwise(row):
            if row.tag in _ROWS and element.text in _SIGNS and before.text in _BEFORE_AN_OPERAND:
                element.set("form", "prefix")
    return math


def _digit_counts(text: str) -> Counter[str]:
    return Counter(re.findall("[0-9]", text))


def _classify(element: Element) -> None:
    """A browser spaces a symbol by its kind, which the converter often leaves open."""
    if element.text == "∞":
        element.tag = "mi"
    elif element.text == "/" or element.text in _BARS:
        element.attrib |= _TIGHT
    elif element.tag == "mi" and element.text in _OPERATORS:
        element.tag = "mo"
    elif element.tag == "mi" and _FUNCTION.fullmatch(element.text or ""):
        element.tag = "mo"
        element.attrib |= {"lspace": "0.15em", "rspace": "0.15em"}


def _leaves_by_offset(math: Element, text: str) -> dict[int, Element]:
    """The element that holds each run of digits in the text."""
    in_math = [(digits, leaf) for leaf in math.iter() for digits in _DIGITS.findall(leaf.text or "")]
    in_text = list(_DIGITS.finditer(text))
    matcher = SequenceMatcher(None, [found[0] for found in in_text], [digits for digits, _ in in_math])
    return {
        in_text[match.a + step].start(): in_math[match.b + step][1]
        for match in matcher.get_matching_blocks()
        for step in range(match.size)
    }


def _lineage(element: Element, parents: dict[Element, Element]) -> list[Element]:
    lineage = [element]
    while lineage[-1] in parents:
        lineage.append(parents[lineage[-1]])
    return lineage


def _enclosing(first: Element, last: Element, number: str, parents: dict[Element, Element]) -> Element:
    """The least element that holds both leaves, with the number's signs. A new row is made if need be."""
    from_first, from_last = _lineage(first, parents), _lineage(last, parents)
    row = next(element for element in from_first[1:] if element in from_last)
    if row.tag not in _ROWS:
        return first if first is last else row
    children = list(row)
    start = children.index(from_first[from_first.index(row) - 1])
    end = children.index(from_last[from_last.index(row) - 1]) + 1
    if start and children[start - 1].text == number[0].replace("-", "−") and not number[0].isdigit():
        start -= 1
    if end < len(children) and children[end].text == number[-1] and not number[-1].isdigit():
        end += 1
    enclosing = Element("mrow")
    enclosing.extend(children[start:end])
    row[start:end] = [enclosing]
    parents |= dict.fromkeys(enclosing, enclosing) | {enclosing: row}
    return enclosing
