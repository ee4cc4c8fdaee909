"""Digits that are no results: typed citations and cross-references, dates, versions and identifiers.

Each rule is for what is certain. A number that may be a result stays.
"""

from __future__ import annotations

import re
from collections.abc import Iterator
from itertools import pairwise

from auditor.manuscript.document import WITHOUT_NUMBERS, Block, Document, Kind, Mark, Style

Stretch = tuple[int, int]

_UNIT = r"(?:[%‰°×]|(?:[fpnμµmck]?[bmsgLlV]|dB|[kMGT]?(?:Hz|eV|i?B)|K|times|fold|percent)\b)"
_LABEL = (
    r"\(?(?:[A-Z]\.?|[IVX]+\.)?(?!0\.)\d{1,3}(?:\.(?!0\d)\d\d?)*(?:[A-Za-z](?:,[A-Za-z])*\b)?\)?"
    rf"(?!\d|\.\d|,\d{{3}}|\s?%|\s{_UNIT})"
)
_RUN = rf"{_LABEL}(?:(?:\s?[–-]{{1,2}}\s?|\sto\s){_LABEL})?"
_KINDS = (
    "equation|figure|table|section|appendi(?:x|ce)|chapter|theorem|lemma|footnote"
    "|abbildung|tabelle|abschnitt|kapitel|gleichung|tableau|figura|tabla|tabela|tabella"
)
_SHORT_KINDS = (
    "(?i:eqn?|fig|tab|sect?|ref)|Abb|App|Ch|Thm|Corollary|Proposition|Definition|Algorithm|Listing|Reference"
)
# In lower case and before a decimal, "section" may end a name such as "cross section". Not after these.
_LEADS = (
    "in|see|of|from|to|and|or|by|per|with|as|than|on|at|for|under|using|following|via|also|that|while|where"
    "|into|between|cf|supplementary|supplemental|whereas|but|then|satisfies|gives"
)
_YEAR = r"(?:19|20)\d\d[a-z]?"
_AUTHOR = r"[A-ZÀ-Þ][\w'’-]{1,40}"
_REFERENCE = re.compile(
    rf"""(?<!\w)(?=[\w§(@])(?:
      @[a-z]{{2,4}}[-:][\w-]+ |
      (?:
        (?:https?://|www\.|doi:\s?|arXiv:\s?|10\.\d{{4,9}}/)[^\s\ufffc]*[^\s.,;:)\]\ufffc]
      | (?:(?i:{_KINDS})|{_SHORT_KINDS}|§)
        (?: (?:s\.?|§)\s?{_RUN}
            (?:(?:,\s?{_RUN}){{0,20}}(?:,?\s(?:and|or|&)\s{_RUN}|(?=[).;:]|$)))?
          | \.?\s?{_LABEL}(?:[–-]{{1,2}}{_LABEL}|(?:,\s|\sand\s)(?=\d\d?[A-H]\b){_LABEL})? )
      | et\ al\.?,?\s\(?{_YEAR}\b\)? | {_AUTHOR}\s\({_YEAR}\)
      )
    | (?:(?<=[(;])|(?<=;\s))\s?(?:e\.g\.,?\s|see\s)?{_AUTHOR}(?:\s(?:and|&)\s{_AUTHOR})?,?\s{_YEAR}(?=[;)])
    )""",
    re.VERBOSE,
)
_MODIFIER = re.compile(rf"(?<![\w-])(?!(?i:{_LEADS})\b)[^\W\d][\w]*[ -]$")
_DETERMINER = re.compile(r"\b(?:the|this|these|an?|each|its|their) (?:[\w-]+ )?$", re.IGNORECASE)
_COMPOUND = re.compile(
    r"(?:(?:cross|\bc|ca?esarean).sec|noise fig|water tab|per sec)$|(?-i:\b(?:the|this|a) fig)$",
    re.IGNORECASE,
)
_BRACKETS = re.compile(r"\[(?:[1-9]\d{0,2}(?:(?:,\s?|\s?[–-]\s?)[1-9]\d{0,2})*|\^\w+|-?@[^\]]{1,300})\]")
_BEFORE_INTERVAL = re.compile(
    r"(?:(?:ranged?|interval|CI|CrI|HDI|IQR|quartile|\b[Aa]ged?|between|within|from|is|was|were|are)s?"
    r"(?: of)?|(?i:scale|bound|limit|median)s?(?: of)?|(?i:value|score|lie|fall)s? (?:in|of)|[=∈:\d%])\s?$"
)
_TAG = re.compile(r"\s?\(\d{1,3}(?:\.\d{1,2})?[a-z]?\)")
_RAISED_NOTE = re.compile(
    r"(?<![\d.,])(?P<base>[\d.,]*\d)%?(?P<note>\^\{\d{1,3}(?:[,–-] ?\d{1,3})*\}|[⁰¹²³⁴-⁹]+)"
)

_MONTH = (
    "(?:Jan(?:uary)?|Feb(?:ruary)?|Mar(?:ch)?|Apr(?:il)?|May|June?|July?|Aug(?:ust)?|Sep(?:t|tember)?"
    r"|Oct(?:ober)?|Nov(?:ember)?|Dec(?:ember)?)\b\.?"
)
_RECENT = r"(?:19[5-9]|20[0-3])\d"
_DAY = r"(?:[12]\d|3[01]|0?[1-9])(?:st|nd|rd|th)?"
_END = r"(?![\d%]|[.,]\d)"
_CLAUSE_END = (
    r"(?=[.,;:)](?!\d)|$|\s(?:\(|\ufffc|(?:the|a|an|we|it|by|at|in|on|for|with|when|was|were|is)\b))"
)
_SOFTWARE = (
    "Python|R|Julia|Java|MATLAB|Stata|SPSS|SAS|Prism|PyTorch|TensorFlow|Keras|JAX|NumPy|SciPy|pandas"
    "|scikit-learn|CUDA|cuDNN|Ubuntu|Debian|macOS|GCC|Clang|Rust|OpenJDK|mothur|QIIME|CC[- ]BY|Apache"
)
# Compiled on first use, which a short text may never come to.
_INCIDENTAL = rf"""(?x)(?<![\w.])(?:
      (?![1-9]\d{{0,2}}(?:\.\d{{3}}){{2,}}(?!\.?\d))(?:v\.?)?\d+(?:\.\d+){{2,}}
    | \d{{4}}-\d\d-\d\d(?:[T\ ]\d\d:\d\d(?::\d\d)?)? | \d\d?/\d\d?/(?:19|20)\d\d
    | (?:(?:[Vv]ersion|[Vv]er\.|v\.)\ ?|[Vv](?=0\.)|v)\d+(?:\.\d+)*{_END}
    | (?:{_SOFTWARE})\ \d{{1,2}}\.\d{{1,2}}(?<!\ 0\.\d)(?<!\ 0\.\d\d){_END}(?!\s?{_UNIT}|\ ?±|x\b)
    | (?:{_DAY}\ (?:of\ )?)?{_MONTH}(?:\ {_DAY}(?:[–-]{_DAY})?)?,?\ {_YEAR}{_END}
    | {_YEAR}\ {_MONTH}(?:\ {_DAY}{_END})? | (?<=\bon\ )(?:{_DAY}\ {_MONTH}|{_MONTH}\ {_DAY}{_END})
    | (?i:in|since|until|during|year|early|late|mid|spring|summer|autumn|winter|copyright)[\ -]
      {_YEAR}(?:(?:\ ?[–-]\ ?|\ (?:and|to)\ ){_YEAR})?{_CLAUSE_END}
    | (?<=[a-z(]\ |.\(){_RECENT}[–-]{_RECENT}{_END}(?!\s?{_UNIT})
    | (?:between|from|spanned|spanning)\ {_RECENT}\ (?:and|to)\ {_RECENT}{_CLAUSE_END}
    | (?i:before|after|prior\ to|as\ of)\ {_RECENT}(?<!000){_CLAUSE_END}
    | Horizon\ 2020 | (?<![,\d]\ )(?<![,:])0\d{{4,}}{_END}
    | (?:5\.8|5|1[268]|2[38])S(?=\ r[RD]NA|\ ribosom|\ (?:gene|amplicon|sequenc))
    | [Tt]ype\ [12](?=\ (?:diabetes|error)) | (?:(?:HD|HIP|KIC|TIC)\ \d{{5,}}|(?:NGC|[GR]TX)\ \d{{4}}){_END}
    | (?i:recall|precision|pass|hits?|ndcg|mrr|map|[pr])@\d+{_END}
    | (?:published|recruited|enrolled|collected|conducted)\ (?:in|between|from)\ {_RECENT}
      (?:\ (?:and|to)\ {_RECENT})?(?=\ (?:that|which|and|using|across|as|to|via|were)\b)
    | (?:19|20)\d0s\b | ©\ ?{_YEAR}
    | (?:{_AUTHOR}|al\.)\ \({_YEAR}(?:[,;]\ {_YEAR})*(?:,\ pp?\.\ ?\d+(?:[–-]\d+)?)?\)
    | (?:{_AUTHOR}\ (?:and|&)\ {_AUTHOR},?|al\.,?|{_AUTHOR},)\ {_YEAR}(?:,\ {_YEAR})*(?=[;)\]]|,\ pp?\.)
    | pp?\.\ ?\d+(?:[–-]\d+)?(?=[;)\]])
    | (?:Experiment|Study|Step|Phase|Stage|Model|Hypothesis|Assumption|Remark|Example|Panel|Appendix|Part
      |Tier|Box|Scheme|Movie|Video|Supplementa(?:ry|l)\ (?:Note|Data|File|Method)s?|Additional\ [Ff]ile)
      \ \d[a-z]?{_END}(?![–-]\d|\s?{_UNIT})
    | (?:(?i:grants?|awards?|contracts?|projects?|agreement|protocol|approval|accession|catalog(?:ue)?|cat\.)
         \ (?:(?i:nos?\.?|numbers?|ID)\ ?|\#)
      | (?i:grant)\ (?=\d{{5}})|(?:ISBN|ISSN|ORCID|PMID|RRID|IRB|ISO|RFC):?\ ?\#?)
      [A-Z-]{{0,10}}\d[\w/-]*(?:\.\d[\w/-]*)*
    | \#\d{{3,}} | \d{{4}}(?:-\d{{3,}}[\dX]){{2,}} | [\w.+-]{{1,64}}@[a-z][\w-]{{0,64}}\.[a-z][\w.]*
    )"""
_HINTS = re.compile(r"[^\W\d][ .-]? ?[#(]?\d|\d\.\d+\.\d|\d{4}|[#@]|\dS ")
_ITEM = re.compile(r"(?<![^\s])\(?([1-9])\)(?= [\w\ufffc])")
_ROUND_BRACKETS = re.compile(r"(?<=[^\d\s%] )\((\d{1,3}(?:(?:, ?|[–-])\d{1,3})*)\)")
_LARGEST_LABEL = 50  # of a figure, table or section. Equations and references count higher
# Authors also set a result, or a statement with signs that no program has, as code.
_RESULT_AS_CODE = re.compile(r"[-+−]?\d*\.\d+%?(?: ?± ?[\d.]+%?)?|\d+%|.*[≈≤≥±×Α-ω].*")
_LARGEST_STEP = 3  # between them, since a table or caption may cite the ones between
_FEWEST_AS_CODE = 3  # to be sure that it is this author's way to set a result
_FEWEST_CITED = 8  # in their order, to be sure that a paper cites as (1), (2, 3)


def _typed_citations(block: Block, text: str) -> Iterator[Stretch]:
    for match in _BRACKETS.finditer(text):
        start = match.start()
        ends = [int(end) for end in re.findall(r"\d{1,3}", match[0])]
        is_alone = block.kind is Kind.CELL and not re.search(r"[^\W\d]", text)
        may_be_interval = len(ends) == 2 and ends[0] <= ends[1]
        if may_be_interval and (is_alone or _BEFORE_INTERVAL.search(text, max(0, start - 16), start)):
            continue
        if not block.has_style(Style.MATH, start + 1):
            yield match.span()


def _is_ordinary_noun(reference: str, before: str) -> bool:
    """Whether a word such as "section" only happens to stand before a number."""
    if _COMPOUND.search(before + reference[:3]):
        return True
    noun = re.match(r"(?:section|figure|table|equation|sec|tab|ref|eq)s? (\d+(?:\.\d)?)", reference)
    if not noun or not _MODIFIER.search(before):
        return False
    is_usual_label = len(noun[1]) <= 2
    return not is_usual_label or bool(_DETERMINER.search(before))


def _end_of_labels(reference: re.Match[str]) -> int | None:
    """A number that is too large for a label ends the list, as in "Figures 2 and 120 mice"."""
    if re.match(r"(?i:ref)[a-z]*\.? ?\d+\.\d", reference[0]):  # as in "Reference 1.5, treated 2.5"
        return None
    if re.match(r"(?i:fig|tab|sec|app|ch|alg)[a-z]*\.? ?\d", reference[0]):
        for label in re.finditer(r"(?<![\d.])\d+", reference[0]):
            if int(label[0]) > _LARGEST_LABEL:
                return reference.start() + label.start()
    return reference.end()


def marked(block: Block) -> Iterator[Stretch]:
    """What the reader has marked as code, a citation or the like."""
    for mark in block.marks:
        if mark.style in WITHOUT_NUMBERS and not _may_be_result(block, mark):
            yield mark.start, mark.end


def _may_be_result(block: Block, mark: Mark) -> bool:
    return mark.style is Style.CODE and bool(_RESULT_AS_CODE.fullmatch(block.text, mark.start, mark.end))


def rare_code(document: Document) -> dict[Block, list[Stretch]]:
    """Numbers set as code, in a document that seldom does so. They are then no results."""
    found: dict[Block, list[Stretch]] = {}
    for block in document.blocks:
        for mark in block.marks:
            if _may_be_result(block, mark):
                found.setdefault(block, []).append((mark.start, mark.end))
    return found if sum(map(len, found.values())) < _FEWEST_AS_CODE else {}


def references(document: Document, block: Block, text: str) -> Iterator[Stretch]:
    """Where the text only points to something else. No claim can be about these digits."""
    for match in _REFERENCE.finditer(text):
        end = _end_of_labels(match)
        if end and not _is_ordinary_noun(match[0], text[max(0, match.start() - 30) : match.start()]):
            yield match.start(), end
    if "[" in text and document.citations == "typed":
        yield from _typed_citations(block, text)
    for mark in block.marks:
        if mark.style is Style.DISPLAY and (tag := _TAG.match(text, mark.end)):
            yield tag.span()
    for match in _RAISED_NOTE.finditer(text):
        is_power = match["base"] == "10" or (len(match["base"]) == 1 and match["base"] > "1")
        if not is_power and not block.has_style(Style.MATH, match.end("base") - 1):
            yield match.span("note")


def incidental(document: Document, block: Block, text: str) -> Iterator[Stretch]:
    """Where numbers need no claim, though they may have one."""
    if _HINTS.search(text):
        yield from (match.span() for match in re.finditer(_INCIDENTAL, text))
    if "[" in text and document.citations == "unsure":
        yield from _typed_citations(block, text)
    if block.kind is Kind.PARAGRAPH and (marker := re.match(r"\d{1,2}[.)](?= [A-Z])", text)):
        yield marker.span()
    if ")" in text:
        yield from _counted_items(text)


def _counted_items(text: str) -> list[Stretch]:
    """The marks of a list within a sentence: (1), (2) and so on."""
    items = list(_ITEM.finditer(text))
    if len(items) > 1 and [int(item[1]) for item in items] == list(range(1, len(items) + 1)):
        return [item.span() for item in items]
    return []


def counted_citations(document: Document) -> dict[Block, list[Stretch]]:
    """Citations in round brackets. Only those that go on counting up from 1 can be told from results."""
    if document.citations == "marked":
        return {}
    found: dict[Block, list[Stretch]] = {}
    highest = 0
    paragraphs = [block for block in document.blocks if block.kind is Kind.PARAGRAPH]
    for block in paragraphs:
        for match in _ROUND_BRACKETS.finditer(block.text):
            cited: set[int] = set()
            for first, last in re.findall(r"(\d+)(?:[–-](\d+))?", match[1]):
                cited.update(range(int(first), int(last or first) + 1))
            new = sorted(number for number in cited if number > highest)
            goes_on = all(later - earlier <= _LARGEST_STEP for earlier, later in pairwise([highest, *new]))
            if new and goes_on and 0 not in cited:
                highest = new[-1]
                found.setdefault(block, []).append(match.span())
    if sum(map(len, found.values())) < _FEWEST_CITED:
        return {}
    return found
