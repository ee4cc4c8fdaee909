"""Links the cells of a table together. Those that agree show which one is wrong."""

from __future__ import annotations

import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from fractions import Fraction
from itertools import groupby

import numpy as np

from auditor.draft.linking import scales
from auditor.draft.linking.alignment import LANES, ROWS, Aligner, Alignment, TableNumber, inform
from auditor.draft.linking.context import Contexts, Words
from auditor.draft.linking.links import Link, LinkStatus, Reading
from auditor.draft.linking.neighbours import Position
from auditor.draft.linking.numbers import PaperNumber, Slip
from auditor.draft.linking.weighing import Priors
from auditor.draft.results.folder import is_set_aside
from auditor.draft.results.index import Index
from auditor.draft.results.labels import Scores
from auditor.draft.terms import terms_of

_MOST_ALIGNMENTS = 8  # of one table, whose parts may come from unlike files
_MOST_CANDIDATES = 400
_LARGE = 500  # numbers in a table, whose pattern then makes up for fewer candidates
_CLEARLY_NAMED = 2.5
_SURE_LINE = 5.0  # the evidence with which a row and a lane accuse a cell that is no mere slip
_OTHER_UNIT = 500  # a value so many times larger or smaller is more likely in a unit that nothing states
_LONGEST_CELL = 80  # characters. A longer one is a sentence
_SIDES = (ROWS, LANES)


class TableLinker:
    """Aligns one table after another."""

    def __init__(self, priors: Priors, contexts: Contexts) -> None:
        self._priors = priors
        self._index = priors.index
        self._contexts = contexts
        self._is_current = np.array([not is_set_aside(name) for name in self._index.artifacts], dtype=bool)

    def links(self, placed: Mapping[PaperNumber, Position]) -> dict[PaperNumber, Link]:
        """For a table's body. An archived file gets only the numbers that no current one explains."""
        links: dict[PaperNumber, Link] = {}
        placed = {number: at for number, at in placed.items() if len(number.block.text) <= _LONGEST_CELL}
        for grids in (self._is_current, ~self._is_current):
            left = {number: position for number, position in placed.items() if number not in links}
            if len(left) < 4 or not grids.any() or (links and len(links) > len(left)):
                continue
            entries = list(self._entries(left, grids))
            inform(entries)
            for _ in range(_MOST_ALIGNMENTS):
                alignment = Aligner(self._index, entries).best()
                if alignment is None:
                    break
                for link in _Conclusions(self._index, self._contexts, alignment, entries).links():
                    if link.status is LinkStatus.LINKED or link.number not in links:
                        links[link.number] = link
                explained = alignment.matched
                entries = [
                    entry
                    for entry in entries
                    if entry not in explained and not _is_surely_wrong(entry, links, alignment)
                ]
        return links

    def _entries(self, placed: dict[PaperNumber, Position], grids: np.ndarray) -> Iterator[TableNumber]:
        index = self._index
        shared = index.labels.unnamed + index.labels.scores(
            self._contexts.of_caption(next(iter(placed)).block)
        )
        most = _MOST_CANDIDATES if len(placed) < _LARGE else _MOST_CANDIDATES // 3
        by_lane: dict[int, Scores] = {}
        for _, group in groupby(placed, lambda number: placed[number][ROWS]):
            in_row = list(group)
            by_row = index.labels.scores(self._contexts.of_row(in_row[0]))
            for number in in_row:
                lane = placed[number][LANES]
                if lane not in by_lane:
                    by_lane[lane] = index.labels.scores(self._contexts.of_column(number))
                options = scales.scales_of(number, aligned=True)
                matches = [self._priors.matches(number, scale) for scale in options]
                facts = np.concatenate(matches)
                priors = np.repeat([scale.weight for scale in options], list(map(len, matches)))
                usable = grids[index.grid[facts]]
                facts, priors = facts[usable], priors[usable]
                lines = index.lines_of(facts)
                named = by_row.take(lines).sum(axis=0), by_lane[lane].take(lines).sum(axis=0)
                weights = (
                    np.log(priors * self._priors.of(facts)) + shared.take(lines).sum(axis=0) + sum(named)
                )
                best = np.argsort(-weights)[:most]
                gains = named[0][best], named[1][best]
                factors = [float(scale.factor) for scale in options]
                yield TableNumber(number, placed[number], facts[best], weights[best], gains, factors)


def _is_surely_wrong(entry: TableNumber, links: Mapping[PaperNumber, Link], alignment: Alignment) -> bool:
    """Whether its row and its lane are so well placed that no weaker alignment may explain it away."""
    link = links.get(entry.number)
    if not link or link.status is not LinkStatus.DISAGREES or alignment.key(entry) is None:
        return False
    lines = (side[line] for side, line in zip(alignment.sides, entry.lines, strict=True))
    return all(len(line.matched) > 1 for line in lines)


class _Conclusions:
    """What one alignment says about each cell that it covers."""

    def __init__(
        self, index: Index, contexts: Contexts, alignment: Alignment, entries: Sequence[TableNumber]
    ) -> None:
        self._index = index
        self._contexts = contexts
        self._alignment = alignment
        self._covered = [entry for entry in entries if alignment.key(entry) is not None]
        self._matched = {entry: self._reading(entry, fact) for entry, fact in alignment.matched.items()}
        self._agreeing = f"{len(self._matched)} of the {len(self._covered)} numbers aligned with it agree"
        self._factors: dict[tuple[int, int], Counter[Fraction]] = defaultdict(Counter)
        for entry, reading in self._matched.items():
            for line in enumerate(entry.lines):
                self._factors[line][reading.factor] += 1

    def links(self) -> Iterator[Link]:
        misnamed = {
            (side, line): self._other_name(side, *next(iter(placed.matched.items())))
            for side in _SIDES
            for line, placed in self._alignment.sides[side].items()
        }
        swapped = {(side, line) for side in _SIDES for line in self._mend_swaps(side)}
        for entry in self._covered:
            is_swapped = not swapped.isdisjoint(enumerate(entry.lines))
            doubt = next(filter(None, map(misnamed.get, enumerate(entry.lines))), "")
            if link := self._link(entry, is_swapped):
                if doubt and not is_swapped:
                    yield Link.to(entry.number, link.readings[0], LinkStatus.UNSURE, doubt, confidence=0)
                else:
                    yield link

    def _link(self, entry: TableNumber, is_swapped: bool) -> Link | None:
        number = entry.number
        if entry in self._matched and not is_swapped:
            return Link.to(number, self._matched[entry], LinkStatus.LINKED, self._agreeing)
        facts = self._index.with_key(self._alignment.key(entry) or 0)
        readings = [Reading.of(self._index, fact, self._factor_for(entry, fact)) for fact in facts]
        if not readings:
            return None
        reading = min(readings, key=lambda reading: abs(reading.observed - number.value))
        if number.agrees_with(reading.observed):
            return Link.to(number, reading, LinkStatus.LINKED, self._agreeing)
        if is_swapped:
            return Link.to(number, reading, LinkStatus.DISAGREES, "it stands under another's header")
        slip = number.slip_from(reading.observed)
        said = "; ".join(filter(None, (self._agreeing, slip)))
        if self._accuses(entry, reading, slip) and (slip or len(readings) == 1):
            return Link.to(number, reading, LinkStatus.DISAGREES, said)
        return Link.to(
            number, reading, LinkStatus.UNSURE, f"its value differs, and only {said}", confidence=0
        )

    def _accuses(self, entry: TableNumber, reading: Reading, slip: Slip | None) -> bool:
        """A lone digit is a slip of any other, and a line with many misses may have another source."""
        number = entry.number
        if number.is_hedged or len(number.digits) < 2 or len(self._matched) < 0.6 * len(self._covered):
            return False
        evidence = min(
            side[line].evidence for side, line in zip(self._alignment.sides, entry.lines, strict=True)
        )
        if number.is_short_count and reading.address.statistic not in ("", "count", "sum"):
            return False  # a setting, which some statistic happens to give in other rows
        if number.ratio_to(reading.observed) > _OTHER_UNIT:
            return False
        is_telling = slip is not None and number.chance < 0.04
        if slip is Slip.LAST_DIGIT and reading.address.statistic:  # it may be taken over slightly other rows
            is_telling = False
        return is_telling or evidence >= _SURE_LINE

    def _reading(self, entry: TableNumber, fact: int) -> Reading:
        value = float(self._index.values[fact])
        factors = [scale.factor for scale in scales.scales_of(entry.number, aligned=True)]
        fitting = (factor for factor in factors if entry.number.agrees_with(value * float(factor)))
        return Reading.of(self._index, fact, next(fitting, scales.ONE))

    def _factor_for(self, entry: TableNumber, fact: int) -> Fraction:
        """The usual factor of its row or of its lane, whichever brings a value nearer."""
        lines = [self._factors[line] for line in enumerate(entry.lines) if self._factors[line]]
        uniform = [factors for factors in lines if max(factors.values()) >= 0.8 * factors.total()]
        usual = [factors.most_common(1)[0][0] for factors in uniform or lines]
        factors = [
            factor * step for step in scales.steps_of(entry.number) for factor in usual or [scales.ONE]
        ]
        return entry.number.nearest_factor(float(self._index.values[fact]), factors)

    def _words(self, side: int, number: PaperNumber) -> Words:
        return self._contexts.of_row(number) if side == ROWS else self._contexts.of_column(number)

    def _other_name(self, side: int, entry: TableNumber, fact: int) -> str:
        """Says so if a line's header names nothing of its source, and is the very name of another."""
        index, cell = self._index, entry.number.block.cell
        assert cell
        header = set(terms_of(" ".join((cell.row_headers, cell.column_headers)[side][-1:])))
        address = index.address(fact)
        own = terms_of(" ".join((*address.labels, *address.hints)))
        is_second = entry.number.position or re.search(r"\d", cell.text[: entry.number.mention.start])
        if not header or (side == LANES and is_second):  # as is the 50 of 12/50
            return ""
        if self._words(side, entry.number).keys() & own:
            return ""
        lines = np.r_[index.row[index.column_of(fact)], index.column[index.row_of(fact)]]
        for line in np.intersect1d(lines, index.labels.gains(min(header))[0]):
            other = index.lines[line]
            if any(set(terms_of(label)) == header for label in other.labels):
                return f"its header names {other.description} instead"
        return ""

    def _mend_swaps(self, side: int) -> set[int]:
        """Exchanges the places of two lines whose headers each name the other's values, and returns those."""
        index, lines = self._index, self._alignment.sides[side]
        entries, facts = zip(*(next(iter(line.matched.items())) for line in lines.values()), strict=True)
        scores = (index.labels.scores(self._words(side, entry.number)) for entry in entries)
        fits = np.array([index.total(own, np.array(facts)) for own in scores])
        better = fits - fits.diagonal()[:, None] >= _CLEARLY_NAMED
        order, swapped = list(lines), set[int]()
        for one, other in np.argwhere(better & better.T):
            first, second = order[one], order[other]
            if not {first, second} & swapped:
                lines[first], lines[second] = lines[second], lines[first]
                swapped |= {first, second}
        return swapped
