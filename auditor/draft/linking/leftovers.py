"""The last word on numbers that have no source of their own: they may be calculated, swapped or wrong."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from auditor.draft.linking import accusing, formulas
from auditor.draft.linking.evidence import Evidence
from auditor.draft.linking.judging import TOO_FEW_DIGITS
from auditor.draft.linking.knowledge import Knowledge
from auditor.draft.linking.links import Link, LinkStatus
from auditor.draft.linking.neighbours import Neighbour, Twins, closest
from auditor.draft.linking.numbers import PaperNumber


def conclusions(numbers: Sequence[PaperNumber], known: Knowledge, twins: Twins) -> Iterator[Link]:
    """For those of the numbers about which there is one."""
    found = [_conclusion(number, known, twins) for number in numbers if not known.is_decided(number)]
    return accusing.one_for_each_value(filter(None, found))


def _conclusion(number: PaperNumber, known: Knowledge, twins: Twins) -> Link | None:
    if number.chance >= TOO_FEW_DIGITS or number.is_bound or known.is_in_barren_lane(number):
        return None
    neighbours = known.neighbours_of(number)
    if not number.block.cell:
        calculated = _calculated(number, neighbours, known)
        if calculated or number.is_calculated:
            return calculated
    # A column of which little is linked measures something else, whatever its header seems to say.
    lane = known.near.whole_lane(number)
    is_alone = sum(map(known.is_decided, lane)) < 0.4 * (len(lane) - 1)
    if is_alone and (len(number.digits) < 3 or (len(lane) > 2 and not closest(neighbours))):
        return None
    if number.is_short_count and not (lane and closest(neighbours)):
        return None
    evidence = known.evidence(number, neighbours)
    of_twins = list(map(known.link_of, twins.of(number)))
    return _swapped(evidence, known) or accusing.accusation(evidence, of_twins, needs_slip=is_alone)


def _calculated(number: PaperNumber, neighbours: Sequence[Neighbour], known: Knowledge) -> Link | None:
    """A sentence may compare the values that are printed near it, and those that it names best."""
    near = [neighbour.reading for neighbour in closest(neighbours)]
    further = [neighbour.reading for neighbour in neighbours if neighbour.is_decided]
    named = list(known.named_by(number)) if number.is_calculated else []
    if link := formulas.in_prose(number, near, further, named):
        return link
    are_right = all(known.link_of(other).status is LinkStatus.LINKED for other in known.near.close_to(number))
    return formulas.wrong_difference(number, near) if are_right else None


def _swapped(evidence: Evidence, known: Knowledge) -> Link | None:
    """Two numbers that each have the value that the other's words name."""
    number = evidence.number
    own = known.link_of(number).reading
    if not own or not (rival := evidence.rival(own)):
        return None
    for _, others in known.near.around(number):
        for other in (other for other in others if other.agrees_with(rival.observed)):
            back = known.evidence(other, known.neighbours_of(other)).rival(rival)
            if back and back.fact == own.fact:
                said = f"the words name it, and it is swapped with {other.text}"
                return Link.to(number, rival, LinkStatus.DISAGREES, said, others=[own])
    return None
