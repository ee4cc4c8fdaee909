"""Decides from the evidence whether a number is linked."""

from __future__ import annotations

from math import sqrt

from auditor.draft.linking.evidence import CLOSE, Evidence, Option
from auditor.draft.linking.links import NO_CANDIDATE, Link, LinkStatus, Reading
from auditor.draft.results.folder import is_set_aside
from auditor.draft.terms import terms_of

MOST_CHANCE = 0.04  # of an accident, for a link
TOO_FEW_DIGITS = 0.1  # a number with a greater chance is weighed only beside a linked one
_WORTH_NAMING = 1.0  # the chance up to which a candidate makes a number unsure
_TELLING = 0.001  # the chance below which digits make up for a header that names nothing
OTHERS_OFFERED = 4


def link(evidence: Evidence) -> Link:
    """Linked if a value that the words fit rounds to the number, and an accident is unlikely."""
    number = evidence.number
    if not evidence.matches or (chance := chance_of(evidence, evidence.matches[0])) > _WORTH_NAMING:
        return Link(number, LinkStatus.NONE, NO_CANDIDATE, confidence=0)
    best, *rest = (option.reading for option in evidence.matches[: OTHERS_OFFERED + 1])
    summary = evidence.summary(best)
    if not summary:
        return Link.to(number, best, LinkStatus.UNSURE, "only the value matches", others=rest, confidence=0)
    if doubt := _doubt(evidence, chance):
        return Link.to(number, best, LinkStatus.UNSURE, doubt, others=rest, confidence=0.5 / (1 + 5 * chance))
    return Link.to(number, best, LinkStatus.LINKED, f"{summary}; {one_in(chance)}", others=rest)


def chance_of(evidence: Evidence, option: Option) -> float:
    """The odds that a value as fitting as this one rounds to the number by accident."""
    number, odds = evidence.number, evidence.odds
    if (number.is_calculated and not number.block.cell) or not evidence.is_usual_factor(option.reading):
        odds *= 0.3
    is_new = option.reading.fact not in evidence.around.printed
    if option.reading.address.statistic and is_new and len(number.digits) < 3:
        odds *= 0.5  # most of the statistics in the index are ones that nobody has worked out
    accidents = number.chance / odds
    # Where a mean and a median of the same values both match, either would do.
    address = option.reading.address
    alike = (other for other in evidence.matches if other.reading.address.artifact == address.artifact)
    probability = min(sum(other.probability for other in alike), 2 * option.probability)
    if accidents < probability:
        accidents += evidence.crowding(option) / evidence.odds**0.5
    chance = float(accidents / max(probability, 1e-300))
    if MOST_CHANCE < chance < _WORTH_NAMING:
        # Words that mislead make the right value unlikely, but still leave it among the best few.
        return min(chance, sqrt(chance * evidence.luck(option)))
    return chance


def _doubt(evidence: Evidence, chance: float) -> str:
    best, *others = evidence.matches
    if evidence.number.is_bound:
        return "" if _is_bound_pinned(evidence, best) else "a bound is true of too many values"
    if chance > MOST_CHANCE:
        return f"it could be an accident, with a {one_in(chance)}"
    if lack := _lack_of_words(evidence, best.reading):
        return lack
    for other in others[:1]:
        is_elsewhere = other.reading.address.artifact != best.reading.address.artifact
        if is_elsewhere and other.probability > 0.8 * best.probability and chance > MOST_CHANCE / 5:
            return f"{other.reading.description} fits as well"
    if rival := evidence.rival(best.reading) or _successor(evidence, best.reading):
        return f"the value matches, but the words name {rival.description}"
    return ""


def _is_bound_pinned(evidence: Evidence, option: Option) -> bool:
    """Whether a neighbour gives the row, and the words a p value, as in "b = 0.42, p < 0.001"."""
    index, fact = evidence.index, option.reading.fact
    if not evidence.number.spot.printed.comparator or option.reading.address.statistic:
        return False
    is_likeliest = option.probability > 0.5 and any(
        one.reading.fact == fact for one in evidence.likeliest[:1]
    )
    is_named = evidence.share_named("p", CLOSE) > 0 and "p" in terms_of(option.reading.address.measure)
    return is_likeliest and is_named and evidence.is_in_step(fact, index.row)


def _lack_of_words(evidence: Evidence, reading: Reading) -> str:
    """What the words would have to name as well. The fewer the digits, the more that is."""
    number, index, (fact, address, *_) = evidence.number, evidence.index, reading
    if number.may_be_year and address.statistic != "count":
        return "it may be a year"
    if len(number.digits) < 3 and not evidence.fixes(fact, index.row):
        return "it has few digits, and the words do not name its row"
    if (len(number.digits) < 3 or address.statistic) and evidence.strays(reading):
        return "it is a limit of an interval, and the estimate is not linked to that file"
    may_be_quartile = evidence.share_named("quartile") or number.is_interval_end
    if address.statistic.endswith("quartile") and not may_be_quartile:
        return "the words name no quartile"
    if number.block.cell:
        return _lack_in_headers(evidence, reading)
    if address.statistic in ("count", "distinct", "sum", "share"):
        return ""
    is_measure_named = not address.measure or evidence.share_named(address.measure) >= 0.5
    if number.is_round and not is_measure_named and not evidence.is_in_step(fact, index.grid):
        return f"it may be a setting, and the words do not name {address.measure}"
    return _lack_for_statistic(evidence, reading, is_measure_named) if address.statistic else ""


def _lack_in_headers(evidence: Evidence, reading: Reading) -> str:
    index, fact = evidence.index, reading.fact
    is_in_step = evidence.is_in_step(fact, index.row) and evidence.is_in_step(fact, index.column)
    if is_in_step or evidence.number.chance < _TELLING or all(evidence.headers_fit(reading)):
        return ""
    return "its headers do not name both its row and its column"


def _lack_for_statistic(evidence: Evidence, reading: Reading, is_measure_named: bool) -> str:
    number, address = evidence.number, reading.address
    is_in_step = evidence.is_in_step(reading.fact, evidence.index.grid)
    if len(number.digits) < 3 and not (is_measure_named or is_in_step):
        return f"it has few digits, and the words do not name {address.measure}"
    if len(number.digits) < 2 and not is_in_step:
        return "it has one digit, to which some statistic always rounds"
    if evidence.share_named(address.statistic, CLOSE):
        return ""
    if number.is_round and not number.is_percent:
        return f"it may be a setting, and the words name no {address.statistic}"
    if address.statistic == "mean" and evidence.share_named("median", CLOSE):
        return "it is a mean, and the words name a median"
    return ""


def _successor(evidence: Evidence, reading: Reading) -> Reading | None:
    """For a value in an archived file, the one at the same place of a current file, if that differs."""
    if not is_set_aside(reading.address.artifact):
        return None
    for other, _ in evidence.likeliest:
        is_same = other.address.labels == reading.address.labels
        if is_same and not is_set_aside(other.address.artifact):
            return None if evidence.number.agrees_with(other.observed) else other
    return None


def one_in(chance: float) -> str:
    if chance < 1e-6:
        return "chance under 1 in a million"
    return f"chance of about 1 in {float(f'{1 + 1 / chance:.1g}'):,.0f}"
