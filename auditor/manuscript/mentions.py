"""The numbers that a paragraph prints."""

from __future__ import annotations

import re
from collections.abc import Container, Iterator
from decimal import Decimal
from itertools import pairwise
from typing import NamedTuple

from auditor.manuscript.blocks import SKIP_END, SKIP_START, Block
from auditor.numbers import grammar
from auditor.numbers.printed import Printed


class Mention(NamedTuple):
    block: Block
    start: int
    end: int
    printed: Printed
    line: int

    @property
    def optional(self) -> bool:
        """A lone "one" or "zero" is far more often grammar than a result."""
        return self.printed.text.lower() in ("one", "zero")


_SCRIPT = r"[_^](?:\{(?:[^{}]|\{[^{}]{0,200}\}){0,200}\}|-?\d+)"
_TOKEN = re.compile(
    rf"""(?P<version>(?<![\w.])(?:v?\d+(?:\.\d+){{2,}}|\d{{4}}-\d\d-\d\d)(?!\d))
    | (?P<skip>
        {SKIP_START}[^{SKIP_END}]*
      | (?<![\d%])(?!\^\{{[-−]?\d+\.\d)(?:{_SCRIPT})+
      | (?<![^\W_])(?!\d+(?:\.\d*)?[eEx]\d)\d+(?:st\b|nd\b|rd\b|th\b|D\b|[a-fA-F]+\d[\da-fA-F]{{4,}}\b)
      | (?<![^\W_])(?:[A-Z][^\W_]+|[a-z]+[A-Z][^\W_]*)(?:-(?!0\.)\d+(?:\.\d+)*[^\W_]*)+(?![\^×%])
      )
    | (?P<word>(?<![^\W_])(?i:{"|".join(grammar.WORDS)})\b)
    | (?P<name>pH(?=\d)|[^\W\d_]+(?:_?\d+(?:\.\d+)*[^\W\d_]*|_[^\W\d_]+)*)
    | (?P<start>(?<![-–=\d%])(?<![\d%]\ )(?:<=|>=|[<>≤≥⩽⩾≲≳≪≫])\s?(?=[-+−∼~≈.\d])
      | [\[(](?=\s?[-+−.\d])|[-+−–]?\.?\d)""",
    re.VERBOSE,
)
_COMMA_RUN = re.compile(r"\d+(?:,\d+)+")


def _is_list(run: re.Match[str], claimed: Container[Decimal]) -> bool:
    """Whether 320,400 is two numbers. Commas that cannot group thousands never do."""
    text, groups = run.string, run[0].split(",")
    if len(groups[0]) > 3 or groups[0][0] == "0" or any(len(group) != 3 for group in groups[1:]):
        return True
    if re.search(r"[A-Za-z]\($", text[max(0, run.start() - 2) : run.start()]):  # as in F(2,120)
        return True
    if any(group[0] == "0" for group in groups) or len(groups) > 20 or Decimal("".join(groups)) in claimed:
        return len(groups) > 20
    before, after = text[max(0, run.start() - 3) : run.start()].rstrip()[-1:], text[run.end() : run.end() + 1]
    enumerates = (
        (before and before in "=∈{[") or (before, after) == ("(", ")") or text[run.end() :][:2] == ",…"
    )
    return bool(enumerates) and all(0.1 <= int(b) / int(a) <= 10 for a, b in pairwise(groups))


def _with_lists_split(text: str, claimed: Container[Decimal]) -> str:
    """Puts ; for each comma that separates numbers, which leaves every position as it was."""

    def split(run: re.Match[str]) -> str:
        in_decimals = (
            text[max(0, run.start() - 1) : run.start()] == "." and text[max(0, run.start() - 2)].isdigit()
        )
        return run[0].replace(",", ";") if in_decimals or _is_list(run, claimed) else run[0]

    return re.sub(r"(?<!\d)" + _COMMA_RUN.pattern, split, text)


def _is_operand(text: str, position: int) -> bool:
    """Whether a dash after this position is a hyphen or a subtraction, and not a sign."""
    return position >= 0 and (text[position].isalnum() or text[position] in f")]}}%-–{SKIP_END}")


def mentions(block: Block, claimed: Container[Decimal] = ()) -> Iterator[Mention]:
    """`claimed` holds the numbers that claims print, which settles whether 125,431 is one number or two."""
    text = _with_lists_split(block.text, claimed)
    position, line, counted_to = 0, block.line, 0
    while token := _TOKEN.search(text, position):
        start, position = token.span()
        if token["skip"] or token["name"]:
            continue
        if token["version"]:
            printed = Printed(token[0], "label")
        else:
            if text[start] in "-+−–." and _is_operand(text, start - 1):
                position = start + 1
                continue
            found = grammar.read(text, start)
            if found is None:
                position = start + 1 if text[start] in "[(" else position
                continue
            position = found[1]
            printed = found[0]._replace(text=block.text[start:position])
        line += text.count("\n", counted_to, start)
        counted_to = start
        yield Mention(block, start, position, printed, line)
