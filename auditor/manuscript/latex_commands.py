"""The LaTeX commands that need more than having their arguments read as text.

Argument specifications are pylatexenc's: * is an optional star, [ an optional argument, { a required one.
"""

from __future__ import annotations


def _table(text: str) -> dict[str, str]:
    """Each line holds a specification, or - for none, and then the commands that take it."""
    rows = [line.split() for line in text.strip().splitlines()]
    return {name: specification.strip("-") for specification, *names in rows for name in names}


SECTION_LEVELS = {"chapter": 0, "section": 1, "subsection": 2, "subsubsection": 3, "paragraph": 4}
FRONT_MATTER = _table("[{ abstract title")
DEFINITIONS = _table("*{[[{ newcommand renewcommand providecommand DeclareRobustCommand")
INCLUDES = _table("""
    {     input include subfile subfileinclude expandableinput InputIfFileExists
    *{{   import subimport
""")
CITATIONS = _table("""
    *[[{  cite citep citet citealp citealt citeauthor citeyear citenum
    *[[{  parencite textcite autocite footcite onlinecite
    *{    ref eqref autoref cref Cref pageref nameref subref vref labelcref
    {{    crefrange Crefrange
""")
# Nothing in these arguments is a claim. Where a command also sets text, that follows as a group of its own.
SILENT = _table("""
    *[[{    label includegraphics vspace hspace usepackage documentclass bibliography bibliographystyle nocite
    *[{     author affil affiliation address email orcid date thanks institute color rowcolor cellcolor tag
    [{      addbibresource graphicspath hypersetup geometry captionsetup sisetup pagestyle thispagestyle doi
    [{      cline linespread setstretch enlargethispage index todo pacs includeonly
    [{      ccsdesc acmYear acmISBN acmPrice acmDOI acmVolume acmNumber acmArticle acmMonth copyrightyear
    [{      postcode streetaddress received revised accepted published preprint altaffiliation
    [{{{    acmConference
    -       toprule midrule bottomrule
    [       addlinespace linebreak pagebreak nopagebreak
    {{      setlength addtolength setcounter addtocounter fontsize multicolumn
    {[{     newcolumntype
    [{{     rule
    {{{     definecolor specialrule
    {[[{{   newenvironment renewenvironment
    *{[{[   newtheorem
    [{[{[   multirow
    *{{     resizebox
    [{      textcolor colorbox rotatebox
    {[[     scalebox raisebox
    [[[{    parbox
    [[      makebox framebox
    [       makecell shortstack hyperref footnotemark
    *[      caption footnote
    {       adjustbox
""")
INVISIBLE = _table("{ phantom hphantom vphantom")  # these may stand inside a number, to align it
ADDRESSES = ("url", "href", "path", "nolinkurl")

TABLES = _table("""
    [{      tabular longtable tblr
    {[{     tabular* tabularx tabulary
""")
FLOATS = _table("[ figure figure* table table*")
ENVIRONMENTS = (
    TABLES
    | FLOATS
    | _table("""
    [{      array subfigure subtable
    [[[{    minipage
    [{[{    wrapfigure wraptable
    {       multicols adjustbox spacing alignat alignat*
    [       itemize enumerate description algorithm algorithmic
""")
)
UNREAD_ENVIRONMENTS = (
    *("verbatim", "Verbatim", "lstlisting", "minted", "comment"),
    *("thebibliography", "tikzpicture", "picture", "filecontents", "CCSXML"),
)
