"""Links the cells of a table together. Those that agree show which one is wrong."""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from fractions import Fraction
from itertools import combinations, groupby

import numpy as np

from auditor.draft.linking import alignment as aligning
from auditor.draft.linking import scales
from auditor.draft.linking.alignment import LANES, ROWS, Aligner, Alignment, Entry
from auditor.draft.linking.context import Contexts, Words
from auditor.draft.linking.links import Link, Reading, Status
from auditor.draft.linking.numbers import PaperNumber
from auditor.draft.linking.weighing import Priors
from auditor.draft.results.folder import is_set_aside
from auditor.draft.terms import terms_of
from auditor.manuscript.tables import Cell

_MOST_ALIGNMENTS = 8  # of one table, whose parts may come from unlike files
_MOST_CANDIDATES = 600
_CLEARLY_NAMED = 2.0

Position = tuple[int, int]  # a row and a lane


def cell_of(number: PaperNumber) -> Cell:
    assert number.block.cell
    return number.block.cell


def positions(numbers: Sequence[PaperNumber]) -> dict[PaperNumber, Position]:
    """The row and lane of each number of one table."""
    lanes: dict[tuple[int, int], int] = {}
    found = {}
    for cell, in_cell in groupby(numbers, cell_of):
        for order, number in enumerate(in_cell):
            found[number] = cell.row, lanes.setdefault((cell.column, order), len(lanes))
    return found


class TableLinker:
    """Aligns one table after another."""

    def __init__(self, priors: Priors, contexts: Contexts) -> None:
        self._priors = priors
        self._index = priors.index
        self._contexts = contexts
        self._is_current = np.array([not is_set_aside(name) for name in self._index.artifacts], dtype=bool)

    def links(self, numbers: Sequence[PaperNumber]) -> dict[PaperNumber, Link]:
        """For the numbers of a table's body. An archived file gets only those that no current one explains."""
        links: dict[PaperNumber, Link] = {}
        placed = positions(numbers)
        for grids in filter(np.any, (self._is_current, ~self._is_current)):
            entries = list(self._entries({n: at for n, at in placed.items() if n not in links}, grids))
            aligning.inform(entries)
            for _ in range(_MOST_ALIGNMENTS):
                alignment = Aligner(self._index, entries).best()
                if alignment is None:
                    break
                explained = alignment.matched
                for link in self._concluded(alignment, entries):
                    if link.status is Status.LINKED or link.number not in links:
                        links[link.number] = link
                entries = [entry for entry in entries if entry not in explained]
        return links

    def _words(self, number: PaperNumber, side: int) -> Words:
        cell = cell_of(number)
        return self._contexts.of_row(cell) if side == ROWS else self._contexts.of_column(number, cell)

    def _entries(self, placed: dict[PaperNumber, Position], grids: np.ndarray) -> Iterator[Entry]:
        index = self._index
        if not placed:
            return
        shared = index.unnamed + index.scores(self._contexts.of_caption(next(iter(placed)).block))
        by_lane = {}
        for _, in_row in groupby(placed.items(), lambda item: item[1][ROWS]):
            by_row = None
            for number, position in in_row:
                if by_row is None:
                    by_row = index.scores(self._words(number, ROWS))
                if position[LANES] not in by_lane:
                    by_lane[position[LANES]] = index.scores(self._words(number, LANES)).astype(np.float32)
                options = scales.scales_of(number, aligned=True)
                matches = [self._priors.matches(number, scale) for scale in options]
                facts = np.concatenate(matches)
                priors = self._priors.of(facts) * np.repeat([scale.weight for scale in options], list(map(len, matches)))
                usable = grids[index.grid[facts]]
                facts, priors = facts[usable], priors[usable]
                named = index.total(by_row, facts), index.total(by_lane[position[LANES]], facts)
                weights = np.log(priors) + index.total(shared, facts) + named[0] + named[1]
                best = np.argsort(-weights, kind="stable")[:_MOST_CANDIDATES]
                yield Entry(number, position, facts[best], weights[best], (named[0][best], named[1][best]))

    def _concluded(self, alignment: Alignment, entries: Sequence[Entry]) -> Iterator[Link]:
        matched = alignment.matched
        factors = self._factors(matched)
        covered = [entry for entry in entries if alignment.key(entry) is not None]
        totals = Counter((side, entry.lines[side]) for entry in covered for side in (ROWS, LANES))
        misses = Counter((side, entry.lines[side]) for entry in covered if entry not in matched for side in (ROWS, LANES))
        swapped = {side: self._mend_swaps(alignment, side) for side in (ROWS, LANES)}
        agreeing = f"{len(matched)} of the {len(covered)} numbers aligned with it agree"
        for entry in covered:
            number = entry.number
            is_swapped = any(entry.lines[side] in swapped[side] for side in (ROWS, LANES))
            if entry in matched and not is_swapped:
                yield self._agreeing(entry, Reading.of(self._index, matched[entry], factors[entry]), agreeing)
                continue
            facts = self._index.with_key(alignment.key(entry) or 0)
            readings = [Reading.of(self._index, fact, self._factor_for(entry, fact, factors)) for fact in facts]
            if right := next((reading for reading in readings if number.agrees_with(reading.observed)), None):
                yield Link.to(number, right, Status.LINKED, agreeing)
            elif len(readings) == 1 and is_swapped:
                yield Link.to(number, readings[0], Status.DISAGREES, "it stands under another's header")
            elif len(readings) == 1:
                slip = number.slip_from(readings[0].observed)
                most = max(misses[side, entry.lines[side]] / totals[side, entry.lines[side]] for side in (ROWS, LANES))
                is_clear = most <= 0.5 and (slip or len(matched) >= 0.7 * len(covered)) or (slip and len(matched) >= 0.7 * len(covered))
                status = Status.DISAGREES if is_clear and not number.is_hedged else Status.UNSURE
                yield Link.to(number, readings[0], status, "; ".join(filter(None, (agreeing, slip))), confidence=0)

    def _agreeing(self, entry: Entry, reading: Reading, evidence: str) -> Link:
        """A row that holds another's values is not linked, if the data have one with its very name."""
        cell, index = cell_of(entry.number), self._index
        own = {term for label in (*reading.address.labels, *reading.address.hints) for term in terms_of(label)}
        for side, headers in ((ROWS, cell.row_headers), (LANES, cell.column_headers)):
            header = set(terms_of(headers[-1])) if headers else set()
            if not header or own & self._contexts.of_text(headers[-1]).keys():
                continue
            lines = index.gains(min(header))[0]
            for fact in np.concatenate([index.column_of(reading.fact), index.row_of(reading.fact)]):
                for line in np.intersect1d(lines, (index.row[fact], index.column[fact])) if len(lines) else ():
                    if any(set(terms_of(label)) == header for label in index.lines[line].labels):
                        doubt = f"the value matches, but the header names {index.address(fact).description}"
                        return Link.to(entry.number, reading, Status.UNSURE, doubt, confidence=0)
        return Link.to(entry.number, reading, Status.LINKED, evidence)

    def _factors(self, matched: dict[Entry, int]) -> dict[Entry, Fraction]:
        return {
            entry: next(
                (
                    scale.factor
                    for scale in scales.scales_of(entry.number, aligned=True)
                    if entry.number.agrees_with(self._index.values[fact] * float(scale.factor))
                ),
                scales.ONE,
            )
            for entry, fact in matched.items()
        }

    def _factor_for(self, entry: Entry, fact: int, factors: dict[Entry, Fraction]) -> Fraction:
        """Of the factors in its row and lane, the one that brings a value nearest."""
        near = {factor for other, factor in factors.items() if any(map(int.__eq__, other.lines, entry.lines))}
        value, number = abs(self._index.values[fact]), entry.number
        return min(
            sorted(near or {scales.ONE}),
            key=lambda factor: abs(np.log((value * float(factor) + number.step) / (abs(number.value) + number.step))),
        )

    def _mend_swaps(self, alignment: Alignment, side: int) -> set[int]:
        """Exchanges the places of two lines whose headers each name the other's values, and returns those."""
        lines = alignment.sides[side]
        samples = {line: next(iter(placed.matched.items())) for line, placed in lines.items()}
        facts = np.array([fact for _, fact in samples.values()])
        fits = np.array([
            self._index.total(self._index.scores(self._words(entry.number, side)), facts) for entry, _ in samples.values()
        ])
        better = fits - fits.diagonal()[:, None] >= _CLEARLY_NAMED
        order, swapped = list(lines), set[int]()
        for i, j in np.argwhere(better & better.T):
            first, second = order[i], order[j]
            if not {first, second} & swapped:
                lines[first], lines[second] = lines[second], lines[first]
                swapped |= {first, second}
        return swapped


def teach(vocabulary, links: Sequence[Link]) -> None:
    """Learns from a table what the paper calls a label: German for de, or ReqCov for coverage."""
    for headers_of in (lambda cell: cell.row_headers, lambda cell: cell.column_headers):
        labels: dict[str, list[set[str]]] = defaultdict(list)
        for link in links:
            if link.status is Status.LINKED and link.reading:
                for header in headers_of(cell_of(link.number)):
                    labels[header].append(set(link.reading.address.labels))
        common = {header: set.intersection(*sets) for header, sets in labels.items() if len(sets) > 1}
        everywhere = Counter(label for own in common.values() for label in own)
        words = Counter(word for header in common for word in terms_of(header))
        for header, own in common.items():
            terms = {term for label in own if everywhere[label] == 1 for term in terms_of(label)}
            said = [word for word in terms_of(header) if words[word] == 1 and word.isalpha() and len(word) > 1]
            if len(common) > 1 and len(terms) <= 3 and len(said) <= 2:
                for word in set(said) - terms:
                    for term in terms.difference(terms_of(header)):
                        vocabulary.teach(word, term, 0.9 / len(said) ** 0.5)
