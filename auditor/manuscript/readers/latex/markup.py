"""Commands that style their text, and those whose arguments the paper does not print as its own words."""

from __future__ import annotations

import re
from dataclasses import dataclass

from auditor.manuscript.document import Style
from auditor.manuscript.readers.latex.engine import Engine, command, environment
from auditor.manuscript.readers.latex.macros import NO_VALUE, Macro
from auditor.manuscript.readers.latex.tokens import COMMAND, OPEN, TEXT, Token, braced


@dataclass
class Citations:
    are_used: bool = False


def _table(text: str) -> dict[str, str]:
    """Each line holds a signature, or - for none, and then the commands that take it."""
    rows = [line.split() for line in text.strip().splitlines()]
    return {name: signature.strip("-") for signature, *names in rows for name in names}


# These arguments are dropped. Where a command also prints text, that follows as a group of its own.
# In a signature, * is an optional star, [ an optional argument, and { a required one.
_DROPPED = _table(f"""
    -       relax protect long outer protected noexpand unexpanded empty @empty ignorespaces leavevmode
    -       makeatletter makeatother noindent centering raggedright raggedleft arraybackslash maketitle @ / -
    -       tiny scriptsize footnotesize small normalsize large Large LARGE huge Huge selectfont strut !
    -       rm sf tt sc rmfamily sffamily ttfamily scshape upshape displaystyle textstyle scriptstyle
    -       big Big bigg Bigg bigl bigr Bigl Bigr biggl biggr Biggl Biggr limits nolimits nonumber notag
    -       mathrm mathsf mathtt mathcal mathbb mathfrak mathscr mathit mathnormal mathord mathbin mathrel
    -       hat widehat bar overline tilde widetilde vec dot ddot boxed smash llap rlap clap mathclap
    -       nobreak allowbreak phn phs phd colhead nopagecolor DIFaddbegin DIFaddend DIFdelbegin DIFdelend
    -       DIFadd DIFaddFL uppercase lowercase MakeUppercase MakeLowercase immediate {NO_VALUE}
    *       operatorname
    [       added addlinespace footnotemark hyperref highlight
""")
_DROPPED |= _table("""
    {       phantom hphantom vphantom @gobble DIFdel DIFdelFL hypertarget hyperlink cline hhline noalign
    {       tablenotemark tnote altaffilmark inst tablefootmark IEEEauthorrefmark orcidlink index glossary
    {       fontfamily fontshape selectlanguage foreignlanguage nocite nocolhead href
    [{      deleted color textcolor colorbox cellcolor rotatebox todo chcomment
    [{[[    rowcolor columncolor
    {{      fontsize fcolorbox @gobbletwo markboth
    *{{     resizebox
    {[[     scalebox raisebox
    {       adjustbox
""")
_APART = _table("""
    *{      vspace hspace tag needspace Needspace enlargethispage addvspace mspace
    *[{     author affil affiliation address email orcid date thanks institute altaffiliation emailAdd ead
    [{      bibliography bibliographystyle addbibresource pagestyle thispagestyle pagenumbering doi DOI
    [{      linespread setstretch pacs arrayrulecolor pagecolor geometry newgeometry usetikzlibrary tikz
    [{      ccsdesc acmYear acmISBN acmPrice acmDOI acmVolume acmNumber acmArticle acmMonth copyrightyear
    [{      postcode streetaddress received revised accepted published preprint acmBooktitle setcopyright
    [{      shorttitle shortauthors titlerunning authorrunning icmltitlerunning correspondingauthor pubyear
    [{      tablewidth tablecolumns tabletypesize epsscale figurenum linethickness hyphenation typeout message
    [{      IEEEauthorblockN IEEEauthorblockA markright lhead chead rhead lfoot cfoot rfoot fancyhead
    [{      fancyfoot
    [{      newlength newsavebox usebox setcitestyle setlist pagerange volume cortext tablenotetext
    [{      ProvidesPackage ProvidesClass ProvidesFile NeedsTeXFormat ExecuteOptions bibitem altaffiltext
    [{{{    acmConference
    [       linebreak pagebreak nopagebreak printbibliography makecell shortstack thead
    [[      makebox framebox
    [[[{    parbox
    [{{     rule setlength addtolength settowidth counterwithin numberwithin pdfbookmark plottwo
    *{{     DeclareOption icmlauthor icmlaffiliation icmlcorrespondingauthor defcitealias
    {{      PackageWarning PackageInfo PassOptionsToPackage
    [{{{    definecolor rowcolors addcontentsline PackageError newacronym
    {{      colorlet addtocontents newglossaryentry
    *{[{[   newtheorem
    *{{{{   titlespacing
""")
_ENVIRONMENTS = _table("""
    [{      array subarray alignedat
    [[[{    minipage
    {[      multicols
    {       adjustbox spacing addmargin column
    {{      adjustwidth list
    [       itemize enumerate description algorithm algorithmic tablenotes compactitem compactenum
    -       matrix bmatrix pmatrix vmatrix cases aligned split
""")
_STYLES = _table("""
    bold       textbf mathbf bm boldsymbol pmb
    italic     emph textit textsl
    underline  underline uline ul
""")
_SWITCHES = _table("""
    bold       bf bfseries boldmath
    italic     it em itshape sl slshape
""")
_CITATIONS = _table("""
    *[[{  cite citep citet citealp citealt citeauthor citeyear citeyearpar citenum citetalias citepalias
    *[[{  Cite Citep Citet parencite Parencite textcite Textcite autocite Autocite footcite onlinecite
    *[[{  supercite shortcite citeA citeNP newcite citeonline fullcite smartcite
    {{    citeproc
""")
_REFERENCES = _table("""
    *{    ref eqref autoref Autoref cref Cref pageref nameref subref vref Vref labelcref cpageref
    {{    crefrange Crefrange
""")
_READS_FILE = _table("""
    *[{     csvautotabular csvautobooktabular csvautolongtable csvautobooklongtable pgfplotstabletypeset
    *[{     pgfplotstabletypesetfile DTLdisplaydb DTLdisplaylongdb includepdf ExecuteMetaData
    *[{     verbatiminput VerbatimInput lstinputlisting markdownInput csvloop
    *[{{    inputminted
    *[{{{   csvreader DTLforeach
    {{{{    DTLfetch
""")
_COMPUTES = _table("""
    [{      fpeval inteval pgfmathprintnumber directlua luaexec luadirect py pyc sage FPprint pgfkeysvalueof
    -       numexpr pgfmathresult pgfplotsretval foreach loop whiledo forloop @for @whilenum total
""")
# The commands that these define have a value which only LaTeX can work out.
_ASSIGNS = _table("""
    {       pgfmathsetmacro pgfmathtruncatemacro FPeval
    {{      FPround FPtrunc FPadd FPsub FPmul FPdiv
    {{{     DTLgetvalue
""")


@command(" ".join(_DROPPED))
def _dropped(engine: Engine, token: Token) -> None:
    engine.stream.skip_arguments(_DROPPED[token.text])


@command(" ".join(_APART))
def _apart(engine: Engine, token: Token) -> None:
    engine.stream.skip_arguments(_APART[token.text])
    if engine.builder.passage.last not in "-−":
        engine.builder.space()


@environment(" ".join(_ENVIRONMENTS))
def _environment(engine: Engine, token: Token) -> None:
    engine.stream.skip_arguments(_ENVIRONMENTS[token.text.rstrip("*")])
    separate = engine.builder.space if engine.math else engine.builder.end_block
    separate()
    engine.at_end(separate)


@command("item State STATE par")
def _item(engine: Engine, token: Token) -> None:
    engine.builder.end_block()
    if token.text == "item" and (label := engine.stream.optional()):
        is_count = len(label) == 1 and re.fullmatch(r"\(?\d{1,2}[.)]?", label[0].text)
        wrapper = [token.made(COMMAND, "@count")] if is_count else []
        engine.stream.push([*wrapper, *braced(token, label), token.made(TEXT, " ")])


@command("replaced")
def _replaced(engine: Engine, token: Token) -> None:
    """Tracked changes are taken as accepted."""
    engine.stream.optional()
    new, _ = engine.stream.argument(), engine.stream.argument()
    engine.stream.push(braced(token, new))


@command(" ".join(_STYLES))
@command("text textrm textsf texttt textsc textnormal textup textmd mbox hbox fbox intertext")
def _styled(engine: Engine, token: Token) -> None:
    if token.text == "hbox" and not engine.stream.comes(OPEN):  # as in \hbox to 2cm{...}
        while engine.stream.pending and engine.stream.pending[-1].kind in (TEXT, COMMAND):
            if engine.stream.pending.pop().text == "bgroup":
                engine.enter("{", token)
                return
    engine.enter_argument(token)
    if token.text in _STYLES:
        engine.style(Style(_STYLES[token.text]), token)
    if token.text.startswith("text") or token.text.endswith(("box", "text")):
        engine.math = False


@command(" ".join(_SWITCHES))
def _switch(engine: Engine, token: Token) -> None:
    engine.style(Style(_SWITCHES[token.text]), token)


@command("fontseries")
def _series(engine: Engine, token: Token) -> None:
    if engine.word().startswith("b"):
        engine.style(Style.BOLD, token)


@command("mdseries normalfont")
def _not_bold(engine: Engine, token: Token) -> None:
    engine.builder.close(Style.BOLD)


@command(" ".join(_CITATIONS | _REFERENCES))
def _reference(engine: Engine, token: Token) -> None:
    """The mark's detail is the key or label."""
    engine.stream.skip_arguments((_CITATIONS | _REFERENCES)[token.text][:-1])
    style = Style.CITATION if token.text in _CITATIONS else Style.REFERENCE
    engine.state(Citations).are_used |= style is Style.CITATION
    with engine.builder.styled(style, engine.stream.word()):
        engine.write("[ref]", token._replace(end=token.start))


@command("url nolinkurl path")
def _address(engine: Engine, token: Token) -> None:
    engine.enter_argument(token)
    engine.style(Style.REFERENCE, token)


@command(" ".join(_READS_FILE | _COMPUTES))
def _unread(engine: Engine, token: Token) -> None:
    engine.stream.skip_arguments((_READS_FILE | _COMPUTES)[token.text])
    if token.text == "numexpr":
        engine.stream.skip(re.compile(r"[-+*/()\d ]*"))
    engine.unread(token, "It prints another file's content." if token.text in _READS_FILE else _COMPUTED)


_COMPUTED = "LaTeX computes what it prints."


@command(" ".join(_ASSIGNS))
def _assign(engine: Engine, token: Token) -> None:
    name = engine.stream.word().removeprefix("\\")
    engine.stream.skip_arguments(_ASSIGNS[token.text])
    engine.define(name, Macro([], obstacle=_COMPUTED))


@command("read readline")
def _read(engine: Engine, token: Token) -> None:
    engine.stream.single()
    engine.stream.skip(re.compile(r"\d*\s*to\s*"))
    engine.define(engine.stream.command_name(), Macro([], obstacle="Its value is read from a file."))


@command("Sexpr")
def _inline_code(engine: Engine, token: Token) -> None:
    code = engine.stream.argument()
    end = code[-1].end + 1 if code and code[-1].source is token.source else token.end
    engine.builder.computed(token.span._replace(end=max(end, token.end)))
