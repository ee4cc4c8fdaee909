"""Decides from the evidence whether a number is linked, or disagrees."""

from __future__ import annotations

from auditor.draft.linking.evidence import Evidence, Option
from auditor.draft.linking.links import NO_CANDIDATE, Link, Reading, Status
from auditor.draft.results.folder import is_set_aside

MOST_CHANCE = 0.03  # of an accident, for a link
_WORTH_NAMING = 1.0  # the chance up to which a candidate makes a number unsure
_DECISIVE = 0.5  # the probability with which words alone point to one source
_NEAR = 1.25  # the greatest ratio between a stale number and its value
_LEAST_FOR_A_SLIP = 0.03  # the probability of a value, however many digits it shares with the number
_ODDS_FOR_A_SLIP = 16
_SLIPS_FOR_EACH_DIGIT = 7
_OTHERS_OFFERED = 4


def link(evidence: Evidence) -> Link:
    """Linked if a value that the words fit rounds to the number, and an accident is unlikely."""
    number = evidence.number
    if not evidence.matches or (chance := _chance(evidence, evidence.matches[0])) > _WORTH_NAMING:
        return Link(number, Status.NONE, NO_CANDIDATE, confidence=0)
    best, *rest = (option.reading for option in evidence.matches[: _OTHERS_OFFERED + 1])
    summary = evidence.summary(best)
    if not summary:
        return Link.to(number, best, Status.UNSURE, "only the value matches", others=rest, confidence=0)
    if doubt := _doubt(evidence, chance):
        return Link.to(number, best, Status.UNSURE, doubt, others=rest, confidence=0.5 / (1 + 5 * chance))
    return Link.to(number, best, Status.LINKED, f"{summary}; {_one_in(chance)}", others=rest)


def _chance(evidence: Evidence, option: Option) -> float:
    """The odds that a value as fitting as this one rounds to the number by accident."""
    number, odds = evidence.number, evidence.odds
    if number.is_whole and number.chance > 0.005 and not number.block.cell:  # most of them are settings
        odds *= 0.6 if number.is_percent and number.value % 5 else 0.25
    if number.is_calculated or not evidence.is_usual_factor(option.reading):
        odds *= 0.3
    accidents = number.chance / odds
    if accidents < option.probability:
        accidents += evidence.crowding(option) / evidence.odds**0.5
    return float(accidents / max(option.probability, 1e-300))


def _doubt(evidence: Evidence, chance: float) -> str:
    best, *others = evidence.matches
    if evidence.number.is_bound:
        return "a bound is true of too many values"
    if chance > MOST_CHANCE:
        return f"it could be an accident, with a {_one_in(chance)}"
    for other in others[:1]:
        is_elsewhere = other.reading.address.artifact != best.reading.address.artifact
        if is_elsewhere and other.probability > 0.8 * best.probability and chance > MOST_CHANCE / 5:
            return f"{other.reading.description} fits as well"
    if rival := evidence.rival(best.reading) or _successor(evidence, best.reading):
        return f"the value matches, but the words name {rival.description}"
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


def accusation(evidence: Evidence) -> Link | None:
    """That the number is wrong, if the words point to one value and nothing else explains it."""
    number = evidence.number
    if number.is_bound or number.is_hedged or number.is_calculated or number.chance > 0.1:
        return None
    if number.is_beside_citation and not evidence.around.beside:
        return None
    current = [option for option in evidence.matches if not is_set_aside(option.reading.address.artifact)]
    explained = current[0].probability / number.chance if current else 0
    taken = {float(evidence.index.values[fact]) for fact in evidence.around.beside}
    for option in evidence.likeliest:
        reading = option.reading
        if number.agrees_with(reading.observed) or evidence.index.values[reading.fact] in taken:
            continue
        slip = number.slip_from(reading.observed)
        if _odds_of_error(evidence, option, slip) > max(_ODDS_FOR_A_SLIP, 10 * explained * evidence.odds):
            others = [other for other, _ in (*current[:2], *evidence.likeliest) if other != reading]
            said = "; ".join(filter(None, (evidence.summary(reading), slip)))
            return Link.to(number, reading, Status.DISAGREES, said, others=others[:_OTHERS_OFFERED])
    return None


def _odds_of_error(evidence: Evidence, option: Option, slip: str) -> float:
    """How much likelier the number is if it is a wrong copy of this value than if it has no source here."""
    number, (reading, probability) = evidence.number, option
    if probability < _LEAST_FOR_A_SLIP or not _is_pinned(evidence, reading):
        return 0
    if not evidence.is_usual_factor(reading):
        return 0
    is_named = all(evidence.share_named(label) > 0.5 for label in reading.address.labels)
    is_decisive = probability >= _DECISIVE and is_named
    if number.is_short_count and not (is_decisive and evidence.around.beside):
        return 0
    odds = 0.0
    if is_decisive and (slip or number.ratio_to(reading.observed) < _NEAR):
        odds = 3 * _ODDS_FOR_A_SLIP * probability
    if slip:
        each = max(number.chance, evidence.crowding(option), 1e-4)
        accidents = each * _SLIPS_FOR_EACH_DIGIT * len(number.digits)
        odds = max(odds, probability * evidence.odds / accidents)
    return odds


def _is_pinned(evidence: Evidence, reading: Reading) -> bool:
    """Whether the words name a value's row or column, and they or the neighbours fix the other too."""
    index, fact = evidence.index, reading.fact
    named, fixed = [], []
    for lines in (index.row, index.column):
        line = index.lines[lines[fact]]
        is_named = any(evidence.share_named(label) >= 0.5 for label in (*line.labels, *line.notes))
        named.append(is_named)
        fixed.append(is_named or not line.labels or evidence.is_in_step(fact, lines))
    return any(named) and (all(fixed) or fact in evidence.around.printed)


def _one_in(chance: float) -> str:
    if chance < 1e-6:
        return "chance under 1 in a million"
    return f"chance of about 1 in {float(f'{1 + 1 / chance:.1g}'):,.0f}"
