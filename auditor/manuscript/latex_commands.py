"""The LaTeX commands that need more than having their arguments read as text.

Argument specifications are pylatexenc's: * is an optional star, [ an optional argument, { a required one.
"""

from __future__ import annotations

from functools import cache
from typing import Any

from pylatexenc import latexwalker, macrospec


def _all(specification: str, names: str) -> dict[str, str]:
    return dict.fromkeys(names.split(), specification)


SECTION_LEVELS = {"chapter": 0, "section": 1, "subsection": 2, "subsubsection": 3, "paragraph": 4}
DEFINITIONS = _all("*{[[{", "newcommand renewcommand providecommand DeclareRobustCommand")
INCLUDES = _all("{", "input include subfile") | _all("*{{", "import subimport")
CITATIONS = (
    _all(
        "*[[{",
        "cite citep citet citealp citealt citeauthor citeyear citenum "
        "parencite textcite autocite footcite onlinecite",
    )
    | _all("*{", "ref eqref autoref cref Cref pageref nameref subref vref labelcref")
    | _all("{{", "crefrange Crefrange")
)
# Nothing in these commands' arguments is a claim.
SILENT = (
    _all(
        "*[[{",
        "label includegraphics vspace hspace usepackage documentclass bibliography bibliographystyle nocite",
    )
    | _all(
        "*[{",
        "author affil affiliation address email orcid date thanks institute color rowcolor cellcolor tag",
    )
    | _all(
        "[{",
        "addbibresource graphicspath hypersetup geometry captionsetup sisetup pagestyle thispagestyle doi",
    )
    | _all(
        "[{",
        "cline phantom hphantom vphantom linespread setstretch enlargethispage index todo pacs includeonly",
    )
    | _all("[", "toprule midrule bottomrule addlinespace linebreak pagebreak nopagebreak")
    | _all("{{", "setlength addtolength setcounter addtocounter fontsize")
    | _all("{[{", "newcolumntype")
    | _all("[{{", "rule")
    | _all("{{{", "definecolor specialrule")
    | _all("{[[{{", "newenvironment renewenvironment")
    | _all("*{[{[", "newtheorem")
    # Their text follows as a group of its own.
    | _all("{{", "multicolumn")
    | _all("[{[{[", "multirow")
    | _all("*{{", "resizebox")
    | _all("[{", "textcolor colorbox rotatebox")
    | _all("{[[", "scalebox raisebox")
    | _all("[[[{", "parbox")
    | _all("[[", "makebox framebox")
    | _all("[", "makecell shortstack hyperref footnotemark")
    | _all("*[", "caption footnote \\")
    | _all("{", "adjustbox")
)
ADDRESSES = (
    "url",
    "href",
    "path",
    "nolinkurl",
)  # their argument may hold a bare %, so it is cut before parsing
SILENT_ENVIRONMENTS = ("thebibliography", "tikzpicture", "picture", "filecontents", "CCSXML")
VERBATIM_ENVIRONMENTS = ("verbatim", "Verbatim", "lstlisting", "minted", "comment")
_ENVIRONMENTS = (
    _all("[{", "tabular array longtable subfigure subtable tblr")
    | _all("{[{", "tabular* tabularx tabulary")
    | _all("[[[{", "minipage")
    | _all("[{[{", "wrapfigure wraptable")
    | _all("{", "multicols adjustbox spacing alignat alignat*")
    | _all("[", "figure figure* table table* itemize enumerate description algorithm algorithmic")
)


@cache
def context() -> Any:
    commands = (
        SILENT | CITATIONS | INCLUDES | DEFINITIONS | dict.fromkeys(SECTION_LEVELS, "*[{") | {"abstract": "{"}
    )
    database = macrospec.LatexContextDb()
    database.add_context_category(
        "audit",
        macros=[
            macrospec.MacroSpec(name, specification)
            for name, specification in commands.items()
            if name != "\\"
        ]
        + [latexwalker.get_default_latex_context_db().get_macro_spec(name) for name in ("verb", "\\")],
        environments=[
            macrospec.EnvironmentSpec(name, specification) for name, specification in _ENVIRONMENTS.items()
        ],
    )
    database.set_unknown_macro_spec(macrospec.MacroSpec(""))
    database.set_unknown_environment_spec(macrospec.EnvironmentSpec(""))
    return database
