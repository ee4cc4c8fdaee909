"""Numbers that the paper calculates from others: differences, ratios, and a table's means and totals."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping, Sequence
from itertools import islice, permutations
from math import fsum, log
from typing import NamedTuple

from auditor.draft.linking.judging import MOST_CHANCE
from auditor.draft.linking.links import Link, LinkStatus, Reading
from auditor.draft.linking.neighbours import Position
from auditor.draft.linking.numbers import PaperNumber
from auditor.draft.linking.scales import ONE, TIMES

_MOST_OPERANDS = 12
_MOST_LINES = 12  # of a table, that are tried as calculated. Totals and means come last


class Formula(NamedTuple):
    """A calculation, in words and as the expression of a claim."""

    name: str
    expression: str
    compute: Callable[[Sequence[float]], float]

    def link(
        self, number: PaperNumber, operands: Sequence[Reading], status: LinkStatus, evidence: str
    ) -> Link:
        return Link(
            number, status, evidence, tuple(operands), self.expression, self.name, self.value(operands)
        )

    def value(self, operands: Sequence[Reading]) -> float:
        try:
            return self.compute([operand.observed for operand in operands])
        except ZeroDivisionError:
            return float("nan")


_DIFFERENCE = Formula("difference", "{0} - {1}", lambda x: x[0] - x[1])
_RATIO = Formula("ratio", "{0} / {1}", lambda x: x[0] / x[1])
_RISE = Formula("relative difference", "100 * ({0} - {1}) / {1}", lambda x: 100 * (x[0] - x[1]) / x[1])
_FALL = Formula("relative difference", "100 * ({1} - {0}) / {1}", lambda x: 100 * (x[1] - x[0]) / x[1])
_SHARE = Formula("ratio", "100 * {0} / {1}", lambda x: 100 * x[0] / x[1])
_POINTS = Formula("difference", "100 * ({0} - {1})", lambda x: 100 * (x[0] - x[1]))


def _over(count: int) -> Iterator[Formula]:
    total = " + ".join(f"{{{place}}}" for place in range(count))
    yield Formula("mean", f"({total}) / {count}", lambda x: fsum(x) / count)
    yield Formula("sum", total, fsum)


def in_prose(
    number: PaperNumber, near: Sequence[Reading], further: Sequence[Reading], named: Sequence[Reading]
) -> Link | None:
    """A difference, ratio or share of two values. Those that its sentence prints or names come first."""
    own = _distinct(near)
    pairs = list(permutations(own, 2))
    counts = [(part, whole) for part, whole in pairs if _are_counts(part, whole)]
    attempts = [[(_SHARE, pair) for pair in counts]] if number.is_percent else []
    if number.is_calculated:
        best, alike = _alike(named[:2]), _alike([*own, *further, *named])
        for some in ([pair for pair in pairs if len(own) == 2 or _are_alike(*pair)], best, alike):
            attempts.append([(formula, pair) for pair in some for formula in _formulas_for(number, pair)])
    chance = number.chance
    if _is_ratio(number):  # values of one kind have ratios near 1
        chance = max(chance, number.step / max(abs(number.value - 1), number.step))
    for tried in attempts:
        if chance * len(tried) / 2 > MOST_CHANCE:  # half of them have the other sign
            continue
        for formula, pair in tried:
            if number.agrees_with(formula.value(pair)):
                return formula.link(number, pair, LinkStatus.LINKED, "the text around it speaks of both")
    return None


def wrong_difference(number: PaperNumber, near: Sequence[Reading]) -> Link | None:
    """A gain in points that is not the gap between the only two values that its sentence prints."""
    pairs = [(high, low) for high, low in _alike(near) if high.observed > low.observed]
    if len(near) != 2 or not pairs or not _is_in_points(number) or number.is_hedged or number.value <= 0:
        return None
    pair = pairs[0]
    if pair[0].address.measure != pair[1].address.measure:
        return None
    formula = _formulas_for(number, pair)[0]
    value = formula.value(pair)
    is_rounding = abs(value - number.value) <= 1.5 * number.step  # it may be that of the rounded values
    if is_rounding or number.ratio_to(value) > 2:
        return None
    return formula.link(number, pair, LinkStatus.DISAGREES, "its sentence prints just these two")


def _is_in_points(number: PaperNumber) -> bool:
    return number.mention.unit.lower() in ("pp", "percentage", "point", "points")


def _alike(readings: Sequence[Reading]) -> list[tuple[Reading, Reading]]:
    return [pair for pair in permutations(_distinct(readings), 2) if _are_alike(*pair)]


def _distinct(readings: Sequence[Reading]) -> list[Reading]:
    return list({reading.observed: reading for reading in readings}.values())[:_MOST_OPERANDS]


def _is_ratio(number: PaperNumber) -> bool:
    return number.mention.unit.lower() in TIMES or number.is_factor


def _formulas_for(number: PaperNumber, pair: Sequence[Reading]) -> list[Formula]:
    if _is_ratio(number):
        return [_RATIO]
    in_points = number.is_percent or _is_in_points(number)
    is_fraction = all(reading.factor == ONE and abs(reading.observed) <= 1 for reading in pair)
    difference = _POINTS if in_points and is_fraction else _DIFFERENCE
    return [difference, _RISE, _FALL] if number.is_percent else [difference]


def _are_counts(part: Reading, whole: Reading) -> bool:
    are_whole = all(one.factor == ONE and one.observed % 1 == 0 for one in (part, whole))
    return are_whole and 0 < part.observed < whole.observed


def _are_alike(first: Reading, second: Reading) -> bool:
    """Whether two values differ in just one label, or in their file."""
    one, other = first.address, second.address
    differing = len(set(one.labels) ^ set(other.labels))
    is_alike = differing <= 2 if one.artifact == other.artifact else differing == 0
    return is_alike and first.factor == second.factor


def in_table(placed: Mapping[PaperNumber, Position], links: Mapping[PaperNumber, Link]) -> Iterator[Link]:
    """Whole columns, and whole rows, that are calculated from the linked ones."""
    for side in (1, 0):
        known: dict[int, dict[int, Reading]] = defaultdict(dict)
        open_lines: dict[int, dict[int, PaperNumber]] = defaultdict(dict)
        for number, position in placed.items():
            link = links.get(number)
            if link and link.is_decided and link.reading:
                known[position[side]][position[1 - side]] = link.reading
            elif not (link and link.is_decided):
                open_lines[position[side]][position[1 - side]] = number
        mostly_open = [
            line for line, own in open_lines.items() if len(own) > max(1, len(known.get(line, ())))
        ]
        for line in mostly_open[-_MOST_LINES:]:
            yield from _calculated_line(line, open_lines[line], known)


Attempt = dict[PaperNumber, tuple[Reading, ...]]  # the operands of each number


def _calculated_line(
    line: int, numbers: dict[int, PaperNumber], known: dict[int, dict[int, Reading]]
) -> Iterator[Link]:
    sample = dict(list(numbers.items())[:: 1 + len(numbers) // _MOST_OPERANDS])
    evidences = [_evidence(*attempt) for attempt in _attempts(line, sample, known)]
    if not evidences or max(evidences) < log(len(evidences) / MOST_CHANCE) + 2:
        return
    formula, operands = next(islice(_attempts(line, numbers, known), evidences.index(max(evidences)), None))
    right = {number for number, own in operands.items() if number.agrees_with(formula.value(own))}
    said = f"the same holds for {len(right)} of {len(operands)} cells in its line"
    for number, own in operands.items():
        value = formula.value(own)
        if number in right:
            yield formula.link(number, own, LinkStatus.LINKED, said)
        elif (
            number.slip_from(value) and abs(value - number.value) > 2 * number.step
        ):  # beyond rounded operands
            yield formula.link(number, own, LinkStatus.DISAGREES, said)


def _evidence(formula: Formula, operands: Attempt) -> float:
    """How surprising it is that a formula gives so many of the numbers. Equal numbers count once."""
    right = [number for number, own in operands.items() if number.agrees_with(formula.value(own))]
    surprises = {number.value: -log(number.chance) for number in right if number.value}
    return sum(surprises.values()) if len(surprises) > 1 and 2 * len(right) >= len(operands) else 0


def _attempts(
    line: int, numbers: dict[int, PaperNumber], known: dict[int, dict[int, Reading]]
) -> Iterator[tuple[Formula, Attempt]]:
    def taken(lines: Sequence[int]) -> Attempt:
        return {
            number: tuple(known[other][across] for other in lines)
            for across, number in numbers.items()
            if all(across in known[other] for other in lines)
        }

    others = sorted(other for other in known if other != line)
    before, after = [other for other in others if other < line], [other for other in others if other > line]
    stretches = {tuple(before[start::step]) for step in (1, 2) for start in range(min(len(before), 30))}
    for lines in sorted(stretches | {tuple(after), tuple(others)}):
        if 1 < len(lines) <= 30:
            yield from ((formula, taken(lines)) for formula in _over(len(lines)))
    nearest = sorted(others, key=lambda other: abs(other - line))[:6]
    pairs = [taken(pair) for pair in permutations(nearest, 2)]
    for other in nearest[:4]:  # each against one cell of its line, such as a baseline's
        own = taken([other])
        references = list(known[other].values())
        for reference in references[:2] + references[2:][-1:]:
            pairs.append({number: (reading, reference) for number, (reading,) in own.items()})
            pairs.append({number: (reference, reading) for number, (reading,) in own.items()})
    for operands in pairs:
        for formula in (_DIFFERENCE, _RATIO, _RISE, _FALL, _SHARE, _POINTS):
            yield formula, operands
