"""Gives each claim and waiver the occurrences of its printed number that it accounts for."""

from __future__ import annotations

from collections import defaultdict, deque
from collections.abc import Hashable, Iterator, Sequence
from functools import cached_property
from itertools import combinations, islice
from typing import Any, NamedTuple

from auditor.manuscript import mentions
from auditor.manuscript.document import Block
from auditor.numbers.decimals import last_place
from auditor.numbers.notation import plain
from auditor.numbers.printed import Printed, parts_of
from auditor.places import contexts, likeness
from auditor.places.likeness import digits_of
from auditor.places.scopes import Scope, Scopes, scope_of
from auditor.places.spots import Spot
from auditor.places.text import Text
from auditor.project.model import Entry
from auditor.schema.claims import Printing
from auditor.schema.config import Waiver

Owner = Entry | Waiver


class Need(NamedTuple):
    """A number that a claim or a waiver says the text prints."""

    owner: Owner
    place: Printing | Waiver
    printed: Printed

    @property
    def may_be_limit(self) -> bool:
        """A setting may be printed as a limit, as in k ≤ 32. A measured value may not."""
        return isinstance(self.owner, Waiver) or self.owner.claim.tolerance == "exact"


class Shortage(NamedTuple):
    """The text prints `item` only `found` times."""

    need: Need
    item: Printed
    found: int
    is_swapped: bool = False


class Taken(NamedTuple):
    need: Need
    position: int  # among the parts that the need prints
    spot: Spot


def sought(printed: Printed) -> list[Printed]:
    """The numbers to look for. A label such as "Python 3.11.2" prints those within it."""
    found: list[Printed] = []
    for part in parts_of(printed):
        if part.form == "label":
            found += [
                inner for whole, _ in mentions.numbers_in(plain(part.text)) for inner in parts_of(whole)
            ]
        else:
            found.append(part)
    return found


class Matcher:
    """Adds to `owners`, which starts with the spots that quotes and tables have taken."""

    def __init__(self, text: Text, scopes: Scopes, needs: Sequence[Need], owners: dict[Spot, Owner]) -> None:
        self._text = text
        self._scopes = scopes
        self._needs = needs
        self._owners = owners
        self._pinned = set(owners)
        self.taken: list[Taken] = []
        self._free: dict[tuple[Scope, Hashable], deque[int]] = defaultdict(deque)
        wanted = {scope_of(need.place) for need in needs}
        # A section's own numbers come before those of its subsections, and years and the like come last.
        ranked = [
            (spot.mention.incidental, distance > 0, index, scope)
            for index, spot in enumerate(text.spots if needs else ())
            for scope, distance in scopes.around(spot.block).items()
            if scope in wanted
        ]
        for _, _, index, scope in sorted(ranked):
            self._free[scope, digits_of(text.spots[index].printed)].append(index)

    def assign(self) -> list[Shortage]:
        """Hands out the numbers, and returns what is lacking."""
        needs = sorted(self._needs, key=self._priority)
        shortages = [shortage for need in needs if (shortage := self._satisfy(need))]
        for need in needs:
            if need.place.times == "any":
                for position, item in _items(need.printed):
                    self._take(need, item, position, len(self._text.spots))
        return shortages + self._give_back_crossed()

    def _give_back_crossed(self) -> list[Shortage]:
        """Numbers of different kinds, or of one list, are swapped if each stands at the other's context."""
        by_sentence: dict[object, list[Taken]] = defaultdict(list)
        for taken in self.taken:
            block, place = taken.spot.block, taken.need.place
            if place.context and place.times == 1 and not block.cell and len(sought(taken.need.printed)) == 1:
                by_sentence[block, block.sentence_at(taken.spot.mention.start)].append(taken)
        crossed: dict[Spot, Need] = {}
        for together in by_sentence.values():
            together.sort(key=lambda taken: (taken.spot.mention.start, taken.spot.position))
            for (need, _, spot), (other_need, _, other) in combinations(together, 2):
                if digits_of(spot.printed) != digits_of(other.printed) and contexts.are_crossed(
                    need.place.context or "", spot, other_need.place.context or "", other
                ):
                    crossed |= {spot: need, other: other_need}
        self.taken = [taken for taken in self.taken if taken.spot not in crossed]
        for spot in crossed:
            del self._owners[spot]
        return [Shortage(need, need.printed, 0, is_swapped=True) for need in crossed.values()]

    def _priority(self, need: Need) -> tuple[Any, ...]:
        """The most particular first. Waivers precede claims, so that a missing number is always a claim's."""
        place, scope = need.place, scope_of(need.place)
        rivals = len(self._candidates(need, sought(need.printed), 0)) if place.context else 0
        return (
            not place.context,
            place.times == "any",
            not scope.table,
            -self._scopes.depths.get(scope, 0),
            -len(parts_of(need.printed)),
            rivals,
            need.printed.form != "bound",
            isinstance(need.owner, Entry),
        )

    def _satisfy(self, need: Need) -> Shortage | None:
        place, printed = need.place, need.printed
        times = 1 if place.times == "any" else place.times
        # A list is best found as one run, but its items may stand apart.
        as_one_run = self._take(need, printed, 0, times) if printed.items else 0
        for position, item in _items(printed):
            blocks = self._scopes.blocks.get(scope_of(place), [])
            if item.form == "label" and not any(contexts.statements(item.text, blocks)):
                return Shortage(need, item, 0)
            found = as_one_run + self._take(need, item, position, times - as_one_run)
            if found < times and sought(item):
                return Shortage(need, item, found)
        return None

    def _take(self, need: Need, item: Printed, position: int, most: int) -> int:
        parts, taken = sought(item), 0
        if not parts or not most:
            return 0
        for start in self._candidates(need, parts, most):
            run = self._text.spots[start : start + len(parts)]
            if taken < most and not any(spot in self._owners for spot in run):
                self._owners.update(dict.fromkeys(run, need.owner))
                self.taken += [Taken(need, position + offset, spot) for offset, spot in enumerate(run)]
                taken += 1
        return taken

    def _candidates(self, need: Need, parts: list[Printed], most: int) -> list[int]:
        """Where the parts stand in a row and are still free, the nearest to the context first."""
        if not parts:
            return []
        spots = self._text.spots
        free = self._free.get((scope_of(need.place), digits_of(parts[0])), deque())
        while free and spots[free[0]] in self._owners:
            free.popleft()
        fitting: Iterator[int] = (start for start in free if self._fits(need, parts, start))
        if parts[0].comparator:  # a bound in symbols is a surer match than the bare number
            fitting = iter(sorted(fitting, key=lambda start: not spots[start].printed.comparator))
        if not need.place.context:
            return list(islice(fitting, most * len(parts)))
        distances = {}
        for start in fitting:
            run = spots[start : start + len(parts)]
            distance = contexts.distance(
                need.place.context, run, self._text.by_block[run[0].block], self._is_rival
            )
            if distance is not None:
                distances[start] = distance
        return sorted(distances, key=distances.__getitem__)

    def _is_rival(self, spot: Spot) -> bool:
        """Sentences are full of counts, so a context reaches past a whole number that is accounted for."""
        if last_place(spot.printed.numbers[0]) < 0:
            return True
        if spot in self._pinned:
            return False
        neighbours = self._text.by_block[spot.block]
        for need in self._needs_by_digits.get(digits_of(spot.printed), ()):
            context = need.place.context
            if scope_of(need.place) not in self._scopes.around(spot.block):
                continue
            if not context or contexts.distance(context, [spot], neighbours, lambda _: True) is not None:
                return False
        return True

    @cached_property
    def _needs_by_digits(self) -> dict[Hashable, list[Need]]:
        needs = defaultdict(list)
        for need in self._needs:
            for part in sought(need.printed):
                needs[digits_of(part)].append(need)
        return needs

    def _fits(self, need: Need, parts: list[Printed], start: int) -> bool:
        run = self._text.spots[start : start + len(parts)]
        if len(run) < len(parts):
            return False
        is_one_form = len(run) == 2 and run[0].mention is run[1].mention
        if is_one_form and {need.printed.form, run[0].mention.printed.form} == {"range", "pair"}:
            return False
        return all(
            spot not in self._owners
            and digits_of(spot.printed) == digits_of(part)
            and _is_same_line(spot.block, run[0].block)
            and not likeness.difference(part, spot, may_be_limit=need.may_be_limit)
            for spot, part in zip(run, parts, strict=True)
        )


def _items(printed: Printed) -> Iterator[tuple[int, Printed]]:
    """The members of a list, or else the one form, each with the position of its first part."""
    position = 0
    for item in printed.items or [printed]:
        yield position, item
        position += len(parts_of(item))


def _is_same_line(first: Block, second: Block) -> bool:
    if first.cell and second.cell:
        return (first.cell.table, first.cell.row) == (second.cell.table, second.cell.row)
    return first is second
