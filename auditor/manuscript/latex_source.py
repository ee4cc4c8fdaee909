"""Parses LaTeX with pylatexenc, after respelling what it would misread. Every line keeps its number.

Authors open an environment or a formula in one macro and close it in another, which sends a parser that
pairs them astray. So both become plain commands here, and only braces nest.
"""

from __future__ import annotations

import logging
import re
from functools import cache
from typing import Any

from pylatexenc import latexwalker, macrospec

from auditor.manuscript import latex_commands as commands

logging.getLogger("pylatexenc").setLevel(logging.ERROR)

DOLLAR = "\ue002"
BEGIN, END = "auditbegin", "auditend"
# A command for each kind of arguments that an environment takes.
_BEGINS = {
    spec: BEGIN + "x" * n for n, spec in enumerate(dict.fromkeys(["", *commands.ENVIRONMENTS.values()]))
}

_UNREAD = re.compile(
    rf"""\\begin\s*\{{(?P<name>(?:{"|".join(commands.UNREAD_ENVIRONMENTS)})\*?)\}}
      .*?(?:\\end\s*\{{(?P=name)\}}|(?P<open>\Z))
    | \\(?:{"|".join(commands.ADDRESSES)})\s*\{{[^{{}}\n]*\}}
    | \\verb\*?(?P<bar>\W)[^\n]*?(?P=bar)
    | \\cmidrule\s*(?:\[[^\]\n]*\])?(?:\([^)\n]*\))?\s*\{{[^{{}}\n]*\}}
    | \\if(?:false\b|\ ?0\s)(?:(?!\\if[a-z]|\\else\b|\\fi\b).)*\\(?:fi|else)\b
    | (?P<kept>\\[\\%]|%[^\n]*)""",  # so that nothing in a comment counts as a command
    re.VERBOSE | re.DOTALL,
)
_DEF = re.compile(r"\\[gex]?def[ \t]*(\\[A-Za-z]+)[ \t]*((?:#\d)*)(?=\s*\{)")
_DOCUMENT_COMMAND = re.compile(r"\\(?:New|Renew|Declare)DocumentCommand *\{?(\\[A-Za-z]+)\}? *\{([m ]*)\}")
_STRUCTURE = re.compile(r"\\[\\$]|(?P<math>\$|\\[()\[\]])|\\(?P<edge>begin|end)[ \t]*\{(?P<name>[^{}\n]*)\}")


def _unread(match: re.Match[str]) -> str:
    if match["open"] is not None:
        line = match.string.count("\n", 0, match.start()) + 1
        raise ValueError(f"{line}: \\begin{{{match['name']}}} is never ended.")
    return match["kept"] or " " + "%\n" * match[0].count("\n")


def _flattened(match: re.Match[str]) -> str:
    if match["edge"]:
        command = END if match["edge"] == "end" else _BEGINS[commands.ENVIRONMENTS.get(match["name"], "")]
        return f"\\{command}{{{match['name']}}}"
    return DOLLAR if match["math"] else match[0]


def prepared(text: str) -> str:
    """Raises ValueError, starting with the line, for an environment that would hide the rest of the text."""
    text = _UNREAD.sub(_unread, text)
    text = _DEF.sub(lambda match: f"\\newcommand{match[1]}[{len(match[2]) // 2}]", text)
    text = _DOCUMENT_COMMAND.sub(lambda match: f"\\newcommand{match[1]}[{match[2].count('m')}]", text)
    text = re.sub(r"(\\let *\\[A-Za-z]+) *=", r"\1", text)
    text = re.sub(r"\\input +([\w./-]+)", r"\\input{\1}", text)
    return _STRUCTURE.sub(_flattened, text)


@cache
def _context() -> Any:
    specifications = {"let": "{{", END: "{"} | {command: "{" + spec for spec, command in _BEGINS.items()}
    specifications |= (
        dict.fromkeys(commands.SECTION_LEVELS, "*[{") | commands.FRONT_MATTER | commands.DEFINITIONS
    )
    specifications |= commands.SILENT | commands.INVISIBLE | commands.CITATIONS | commands.INCLUDES
    macros = [macrospec.MacroSpec(*entry) for entry in specifications.items()]
    database = macrospec.LatexContextDb()
    database.add_context_category(
        "audit", macros=[*macros, latexwalker.get_default_latex_context_db().get_macro_spec("\\")]
    )
    database.set_unknown_macro_spec(macrospec.MacroSpec(""))
    database.set_unknown_environment_spec(macrospec.EnvironmentSpec(""))
    return database


def parse(text: str, *, strict: bool) -> list[Any]:
    """Raises LatexWalkerError. Without `strict`, a command at the end of a macro may lack its arguments."""
    nodes: list[Any] = latexwalker.LatexWalker(text, _context(), tolerant_parsing=True).get_latex_nodes()[0]
    # An open brace makes one argument of all that follows, which a silent command would then hide.
    last = nodes[-1] if nodes else None
    if strict and isinstance(last, latexwalker.LatexMacroNode) and _open_braces(last.latex_verbatim()):
        raise latexwalker.LatexWalkerParseError("a brace never closes", pos=last.pos)
    return nodes


def _open_braces(text: str) -> bool:
    bare = re.sub(r"\\.|%.*", "", text)
    return bare.count("{") > bare.count("}")


def argument(node: Any) -> str:
    text: str = node.latex_verbatim() if node else ""
    return text[1:-1] if isinstance(node, latexwalker.LatexGroupNode) else text.strip()
