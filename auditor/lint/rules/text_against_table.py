"""A number in the text against the table cell that its words name."""

from __future__ import annotations

import re
from collections.abc import Iterator

from auditor.lint.assessments import Assessment
from auditor.lint.reading.figures import Figure, figures_between
from auditor.lint.reading.grids import NumericCell
from auditor.lint.reading.labels import words_in
from auditor.lint.reading.paper import Paper
from auditor.lint.reading.patterns import deferred
from auditor.lint.reading.references import CellFinder, Reference, names_all_headers
from auditor.manuscript.document import Block

_STATES_A_VALUE = deferred(
    r"(?:\b(?:of|is|was|were|are|at|reach\w*|achiev\w*|attain\w*|obtain\w*|scor\w*|enrol\w*"
    r"|contain\w*|yield\w*|produc\w*|records?|gives?|shows?|gets?|has|had"
    r"|(?<!compared )with|only|(?<!up )(?<!close )(?<!compared )to)(?: an?)? |= ?)\Z"
)
_GOES_TO_ANOTHER = deferred(r"\b(?:against|versus|vs\.?|compared (?:to|with)|and) \Z|, \Z")
# Words that make it something else: a change, a spread, or an estimate from one model of several.
_OTHER_QUANTITY = deferred(
    r"\b(?:(?:gain|improvement|increase|decrease|reduction|drop|difference|margin|gap|change|deviation"
    r"|range|threshold|maximum|minimum|excess|ratio|correlation)s? (?:\w+ ){0,4}(?:of|is|was)"
    r"|(?:[pPrtFzdnNbβ]|SD|SE|a?OR|HR|RR)(?: ?[=:]| was| of)|a?OR|HR|RR) ?\Z"
)
_GOES_ON = deferred(
    r" ?%? ?(?:[-–×x/]|to \d|times|(?:percentage )?points?|pp\b|higher|lower|more|less|better|worse|faster"
    r"|slower|above|below|or |gain|improve|increase|decrease|reduc|drop|relative|absolute|CI|of )"
)
_OTHER_SETTING = deferred(
    r"(?i:\b(?:without|when|if|would|could|unless|previous\w*|prior|(?<!we )report\w*|ensembl\w*|original\w*"
    r"|earlier|multivaria\w*|adjust\w*|exclud\w*|ablat\w*|remov\w*|subset|subgroup|validation"
    r"|training|train|dev|top-5"
    r"|worst|peak|\w+-shot|balanced|macro|micro|initial|variant|average[ds]? (?:over|across)|expect\w*"
    r"|assum\w*)\b)"
)
_QUALIFIER = deferred(
    r"(?i:\b(?:on|in|for|at|with|under|after|before|among|using|during|across|over) )(?=([^,;()]{1,40}))"
)
_NEUTRAL = frozenset(
    words_in(
        "test benchmark experiments evaluation study trial paper work table contrast comparison"
        " set data dataset task total overall summary particular example"
    )
)
_SMALL_WORDS = frozenset(words_in("the a an our this its their of and all both only"))
_CITED_FLOAT = deferred(r"\b(?:Table|Tab\.|Fig(?:ure|\.)) ?S?\d+")
_NAMES_ITS_DATA = deferred(r"\b(?:on|in|for|at) (?:the )?[A-Z\d]")
_DECIMAL = deferred(r"(?<!\d)\d*\.\d+")
_PLAIN_SENTENCE = 100  # characters
_FARTHEST = 130  # that a number and its labels may span
_NEAR = 0.35  # a slip is of the cell's size, and another quantity seldom is


def _agrees(number: Figure, printed: Figure) -> bool:
    """Also as a percentage of a fraction, and without its sign."""
    size = number._replace(value=abs(number.value))
    return any(size.fits(printed.range.magnitude.times(scale)) for scale in (1, 100, 0.01))


def _prints(entry: NumericCell, number: Figure) -> bool:
    text = entry.sentence.text
    return any(_agrees(number, printed) for printed in figures_between(text, 0, len(text)))


def _description(entry: NumericCell) -> str:
    table = entry.cell.table
    caption = table.float.caption if table.float else ""
    return " ".join([caption, *entry.cell.row_headers, *entry.cell.column_headers])


def _is_of_another_setting(reference: Reference, entry: NumericCell) -> bool:
    """Whether the sentence speaks of a variant, or points to another table or a figure."""
    text, described = reference.sentence.text, _description(entry).lower()
    if any(found[0].lower() not in described for found in _OTHER_SETTING.finditer(text)):
        return True
    if "respectively" in text and not reference.is_paired:
        return True
    block, start = reference.sentence.locate(0)
    cited = _CITED_FLOAT.findall(block.text, start, start + len(text))
    own = entry.cell.table.float
    return bool(cited) and not any(own and own.is_called(name) for name in cited)


def _has_unknown_condition(reference: Reference, entry: NumericCell, title: str) -> bool:
    """Such as "on WikiQA", where neither the table nor the paper's title speaks of that."""
    text = reference.sentence.text
    labels = " ".join(text[label.start : label.end] for label in reference.labels)
    known = {*words_in(f"{_description(entry)} {title} {labels}"), *_NEUTRAL}
    for phrase in _QUALIFIER.finditer(text, 0, reference.span[1] + 30):
        words = [word for word in words_in(phrase[1]) if word not in _SMALL_WORDS][:2]
        if words and not re.match(r"\d*\.\d", words[0]) and known.isdisjoint(words):
            return True
    return False


def _is_in_abstract(block: Block) -> bool:
    return block.section.name.lower() == "abstract"


def _printed_after_abstract(paper: Paper) -> set[str]:
    body = (block for block in paper.document.blocks if not _is_in_abstract(block))
    return {number for block in body for number in _DECIMAL.findall(block.text)}


def _is_unsupported_headline(reference: Reference, entry: NumericCell, printed: set[str]) -> bool:
    """An abstract's number that stands nowhere else can only be the table's, unless that is of other data."""
    number = reference.figure
    if not _is_in_abstract(reference.sentence.block) or not number.decimals or number.text in printed:
        return False
    return not _NAMES_ITS_DATA.search(_description(entry))


def _is_like(number: Figure, entry: NumericCell) -> bool:
    """As a fraction or as a percentage, it has the cell's size and about its precision."""
    printed = entry.figure
    for scale, shift in ((1, 0), (100, 2)):
        is_near = abs(number.value - scale * printed.value) <= _NEAR * abs(scale * printed.value)
        decimals = printed.decimals - shift
        is_rough = number.decimals == 0 and number.value % 5 == 0  # "90%" may mean about that
        if is_near and (number.decimals == decimals or (number.decimals < decimals and not is_rough)):
            return True
    return number.decimals == printed.decimals > 0 and sorted(number.text) == sorted(printed.text)


def _may_be_another_cell(reference: Reference, values: set[float]) -> bool:
    """A value that the table has elsewhere is a slip only in a sentence too plain to mean that cell."""
    text = reference.sentence.text
    is_plain = len(reference.labels) == 2 and len(figures_between(text, 0, len(text))) == 1
    if is_plain and len(text) < _PLAIN_SENTENCE:
        return False
    return reference.figure.value in values


def _is_introduced(reference: Reference) -> bool:
    """As in "an accuracy of 94.2", "DenseNet (91.4)" and "against 91.4 for DenseNet"."""
    text, number = reference.sentence.text, reference.figure
    before = (max(0, number.start - 30), number.start)
    if reference.is_paired:
        return True
    if any(
        text[label.end : number.start] in (" ", ": ") and text.endswith("(", 0, label.start)
        for label in reference.labels
    ):
        return True
    if _GOES_TO_ANOTHER.search(text, *before):
        end = reference.span[1]
        return end > number.end and not text.startswith(" and ", end)
    if any(text[label.end : number.start] == " (" for label in reference.labels):
        return bool(re.match(r"%?\)", text[number.end : number.end + 2]))
    return bool(_STATES_A_VALUE.search(text, *before))


def _is_given_as_value(reference: Reference) -> bool:
    text, number = reference.sentence.text, reference.figure
    if _OTHER_QUANTITY.search(text, max(0, number.start - 50), number.start):
        return False
    return _is_introduced(reference) and not _GOES_ON.match(text, number.end)


def _states_the_cell(reference: Reference) -> bool:
    """Whether the number is given as the value of one cell."""
    number, text = reference.figure, reference.sentence.text
    entry = reference.entries[0]
    if len({one.figure.value for one in reference.entries}) > 1 or not names_all_headers(reference, entry):
        return False
    if reference.span[1] - reference.span[0] > _FARTHEST:
        return False
    before = (max(0, number.start - 50), number.start)
    if not _is_given_as_value(reference):
        return False
    is_count = not number.decimals and not text.startswith("%", number.end)
    if is_count and (entry.rest or number.value < 100 or re.search(r"[\d)] of \Z", text[slice(*before)])):
        return False
    if not _is_like(number, entry):
        return False
    return not _is_of_another_setting(reference, entry)


def _slip(reference: Reference) -> Assessment:
    entry = reference.entries[0]
    cell, float_ = entry.cell, entry.cell.table.float
    table = float_.name if float_ and float_.name else "The table"
    names = ", ".join([*cell.row_headers, *cell.column_headers])
    place = entry.sentence.block.place()
    message = f"{table} gives {entry.figure.text} for {names} ({place}), not {reference.figure.text}."
    return Assessment(reference.sentence, reference.figure, reference.span, message)


def check(paper: Paper) -> Iterator[Assessment]:
    if not paper.document.tables:
        return
    finder = CellFinder(paper)
    values = {table: {one.figure.value for one in cells.values()} for table, cells in finder.entries.items()}
    printed = _printed_after_abstract(paper)
    for sentence in paper.prose:
        found = list(finder.in_sentence(sentence))
        agreeing = [one for one in found if any(_prints(entry, one.figure) for entry in one.entries)]
        yield from (Assessment(sentence, one.figure, one.span) for one in agreeing)
        quoted = {entry.cell for one in agreeing for entry in one.entries}
        right = {one.figure.value for one in agreeing}
        confirmed = {cell.table for cell in quoted}  # a right number shows that the sentence is about it
        given = [one.figure.decimals for one in found if _is_given_as_value(one)]
        for reference in found:
            entry = reference.entries[0]
            table = entry.cell.table
            # Once the sentence has given a cell's value, its other numbers are about something else.
            if entry.cell in quoted or not _states_the_cell(reference):
                continue
            if table not in confirmed and given.count(reference.figure.decimals) > 1:
                continue  # several values, and none the table's, are those of another experiment
            is_about_it = table in confirmed or _is_unsupported_headline(reference, entry, printed)
            if not is_about_it and _has_unknown_condition(reference, entry, paper.document.title):
                continue
            if reference.figure.value in right or not _may_be_another_cell(reference, values[table]):
                quoted.add(entry.cell)
                yield _slip(reference)
