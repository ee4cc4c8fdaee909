"""Decides from the evidence whether a number without a link is a wrong copy of some value."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence

from auditor.draft.linking.evidence import Evidence, Option
from auditor.draft.linking.judging import OTHERS_OFFERED
from auditor.draft.linking.links import Link, LinkStatus, Reading
from auditor.draft.linking.numbers import PaperNumber, Slip
from auditor.draft.results.folder import is_set_aside
from auditor.draft.terms import terms_of

_DECISIVE = 0.5  # the probability with which words alone point to one source
_STANDS_OUT = 0.4
_LIKELY = 0.04  # the least probability of a value, unless it shares many digits with the number
_NEAR, _NEAR_IN_PROSE = 1.25, 1.1  # the greatest ratio between a stale number and its value
_RICH = 5_000  # values and statistics of one file
_MANY_ROWS = 300
_ODDS_NEEDED = 16
_FOR_A_REPEAT = 5
_SLIPS_FOR_EACH_DIGIT = 7
_LIMITS = frozenset(terms_of("lower upper ci"))


def accusation(evidence: Evidence, twins: Sequence[Link], *, needs_slip: bool) -> Link | None:
    """That the number is wrong, if the words point to one value and nothing else explains it.

    `twins` are the links of the paper's other numbers with the same digits.
    """
    number = evidence.number
    if number.is_hedged or number.is_calculated or number.may_be_year:
        return None
    if number.is_beside_citation and not evidence.around.beside:
        return None
    matches = [option for option in evidence.matches if not is_set_aside(option.reading.address.artifact)]
    explained = max((option.probability for option in matches), default=0) / number.chance * evidence.odds
    for option in evidence.likeliest:
        if not _may_be_meant(evidence, option):
            continue
        reading = option.reading
        slip = number.slip_from(reading.observed)
        odds = _odds_by_slip(evidence, option, slip, matches)
        if not needs_slip:
            odds = max(odds, _odds_by_words(evidence, option, slip))
        odds *= _support_of_twins(evidence, option, slip, twins)
        if odds > max(_ODDS_NEEDED, 10 * explained):
            offers = dict.fromkeys(other for other, _ in (*matches[:2], *evidence.likeliest))
            others = [other for other in offers if other != reading and number.ratio_to(other.observed) < 3]
            said = "; ".join(filter(None, (evidence.summary(reading), slip)))
            return Link.to(number, reading, LinkStatus.DISAGREES, said, others=others[:OTHERS_OFFERED])
    return None


def _may_be_meant(evidence: Evidence, option: Option) -> bool:
    """Whether a value that differs is likely enough, and no neighbour prints it."""
    number, values, (reading, probability) = evidence.number, evidence.index.values, option
    least = min(_LIKELY, 10 * number.chance) / _favour_for_repeat(evidence, reading)
    if probability < least or number.agrees_with(reading.observed):
        return False
    if any(values[fact] == values[reading.fact] for fact in evidence.around.beside):
        return False
    in_sentence = () if number.block.cell else evidence.around.others
    if _is_decisive(evidence, option):  # a number with a source of its own may round alike
        sources = values[list(evidence.around.beside)] * float(reading.factor)
        in_sentence = [other for other in in_sentence if not any(map(other.agrees_with, sources))]
    if any(other.step == number.step and other.agrees_with(reading.observed) for other in in_sentence):
        return False
    return is_of_its_kind(evidence, reading) and (
        _is_pinned(evidence, reading) or _stands_out(evidence, option)
    )


def _support_of_twins(evidence: Evidence, option: Option, slip: Slip | None, twins: Sequence[Link]) -> float:
    """A number that recurs is seldom a slip of the hand, unless it is known to be wrong elsewhere."""
    if any(
        twin.status is LinkStatus.DISAGREES and twin.observed == option.reading.observed for twin in twins
    ):
        return _ODDS_NEEDED
    if not twins or (slip is not Slip.LAST_DIGIT and _is_decisive(evidence, option)):
        return 1
    has_other_source = any(twin.is_decided or twin.number.block.cell for twin in twins)
    return 0 if has_other_source or slip is Slip.LAST_DIGIT else 0.25


def _stands_out(evidence: Evidence, option: Option) -> bool:
    """Whether a sentence and its neighbours all but choose a value, though its labels are long."""
    number = evidence.number
    is_slip = number.slip_from(option.reading.observed) not in (None, Slip.LAST_DIGIT)
    is_telling = len(number.digits) > 2 and not number.block.cell
    return (
        is_slip
        and is_telling
        and option.probability >= _STANDS_OUT
        and bool(evidence.summary(option.reading))
    )


def one_for_each_value(links: Iterable[Link]) -> Iterator[Link]:
    """If several numbers of a sentence are set against one value, only the nearest can be its copy."""
    rivals = defaultdict(list)
    for link in links:
        if link.status is LinkStatus.DISAGREES and link.reading:
            block, start = link.number.block, link.number.mention.start
            rivals[block, block.sentence_at(start), link.reading.fact].append(link)
        else:
            yield link
    for own in rivals.values():
        yield min(own, key=lambda link: link.number.ratio_to(link.observed or 0))


def _is_decisive(evidence: Evidence, option: Option) -> bool:
    """Whether the words name all of one value's labels, and leave it likelier than all others together."""
    labels = option.reading.address.labels
    return option.probability >= _DECISIVE and all(evidence.share_named(label) > 0.5 for label in labels)


def _odds_by_words(evidence: Evidence, option: Option, slip: Slip | None) -> float:
    """If the words name all of one value's labels, any number near it is taken for a stale copy."""
    number, (reading, probability) = evidence.number, option
    if not _is_decisive(evidence, option):
        return 0
    if number.is_whole and number.chance > 0.02 and not evidence.around.beside:
        return 0
    is_small = slip in (None, Slip.LAST_DIGIT)
    if is_small and reading.address.statistic and len(number.digits) < 3:
        return 0  # the same statistic of slightly other rows would be as near
    if not slip and reading.address.statistic and evidence.index.count_in(reading.address.artifact) > _RICH:
        return 0  # such a file has subsets of rows that the words may not show
    return 3 * _ODDS_NEEDED * probability if slip or _is_near(number, reading.observed) else 0


def _is_near(number: PaperNumber, observed: float) -> bool:
    """Whether it could be the same result from an earlier run."""
    if number.block.cell:
        return number.ratio_to(observed) < _NEAR
    is_telling = number.chance < 0.01 and observed * number.value > 0
    return is_telling and number.ratio_to(observed) < _NEAR_IN_PROSE


def _odds_by_slip(evidence: Evidence, option: Option, slip: Slip | None, matches: list[Option]) -> float:
    """A likely value is seldom one slip away from a number by accident."""
    number, (reading, probability) = evidence.number, option
    is_repeat = reading.fact in evidence.around.printed
    if not slip or number.is_short_count or (slip is Slip.LAST_DIGIT and not is_repeat):
        return 0
    named = [evidence.share_named(label) >= 0.5 for label in reading.address.labels]
    if 2 * sum(named) < len(named) and not is_repeat and not _stands_out(evidence, option):
        return 0
    if any(_may_be_missed(other, option, slip) for other in matches):
        return 0
    each = max(number.chance, evidence.crowding(option), 1e-5)
    odds = evidence.odds * _favour_for_repeat(evidence, reading)
    return probability * odds / (each * _SLIPS_FOR_EACH_DIGIT * len(number.digits))


def _favour_for_repeat(evidence: Evidence, reading: Reading) -> float:
    """A sentence that repeats one cell of a table tends to repeat others of its row or column."""
    number, index, around = evidence.number, evidence.index, evidence.around
    if number.block.cell or len(number.digits) < 3 or reading.fact not in around.printed:
        return 1
    is_in_step = any(evidence.is_in_step(reading.fact, lines) for lines in (index.row, index.column))
    is_slip = number.slip_from(reading.observed) in (Slip.DIGIT, Slip.SWAP)
    return _FOR_A_REPEAT if is_in_step and is_slip else 1


def _may_be_missed(match: Option, option: Option, slip: Slip) -> bool:
    """Whether a value that agrees may be the right one, in a row that the words have missed."""
    one, other = match.reading.address, option.reading.address
    if one.measure != other.measure:
        return False
    lead = 3_000 if one.artifact == other.artifact else 300  # by which the other must be likelier
    return slip is Slip.LAST_DIGIT or lead * match.probability > option.probability


def is_of_its_kind(evidence: Evidence, reading: Reading) -> bool:
    """Whether a value is the sort of thing that the number prints: a limit, a count or a statistic."""
    number, index, (fact, address, *_) = evidence.number, evidence.index, reading
    if not evidence.is_usual_factor(reading) or evidence.strays(reading):
        return False
    if number.is_interval_end and _LIMITS.isdisjoint(terms_of(" ".join(address.labels))):
        return False
    if address.statistic and fact not in evidence.around.printed:
        is_end = number.mention.printed.form == "range"  # of an interval that may be of any kind
        if is_end or not _is_statistic_meant(evidence, reading):
            return False
    if address.statistic and len(number.digits) < 3 and not evidence.is_in_step(fact, index.grid):
        return False  # some statistic is a digit away from any two digits
    are_whole = index.values[index.column_of(fact)] % 1 == 0
    return not (len(are_whole) > 2 and are_whole.all() and reading.factor == 1 and number.value % 1)


def _is_pinned(evidence: Evidence, reading: Reading) -> bool:
    """Whether the words name a value's row or column, and they or the neighbours fix the other too."""
    number, index, fact = evidence.number, evidence.index, reading.fact
    if not all(evidence.headers_fit(reading)):
        return False
    files = {index.artifacts[index.grid[other]] for other in evidence.around.beside}
    if number.block.cell and files and reading.address.artifact not in files:
        return False
    is_among_runs = len(index.column_of(fact)) > _MANY_ROWS  # of which a neighbour may fit several
    if is_among_runs and any(
        evidence.share_named(label) < 1 for label in index.lines[index.row[fact]].labels
    ):
        return False
    sides = index.row, index.column
    is_repeat = fact in evidence.around.printed and len(number.digits) > 2 and not number.block.cell
    is_fixed = is_repeat or all(evidence.fixes(fact, lines) for lines in sides)
    return is_fixed and any(evidence.names(fact, lines) for lines in sides)


def _is_statistic_meant(evidence: Evidence, reading: Reading) -> bool:
    """Whether the words or a neighbour choose this statistic. A mean goes without saying in a plain file."""
    index, address = evidence.index, reading.address
    if evidence.share_named(address.statistic) or evidence.is_in_step(reading.fact, index.column):
        return True
    return address.statistic in ("mean", "count") and index.count_in(address.artifact) <= _RICH
