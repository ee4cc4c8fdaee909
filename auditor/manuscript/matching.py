"""Gives each claim and waiver the occurrences of its number that it accounts for."""

from __future__ import annotations

import re
from collections import defaultdict, deque
from collections.abc import Iterable, Iterator
from decimal import Decimal
from itertools import islice
from typing import Any, NamedTuple

from auditor.manuscript import mentions
from auditor.manuscript.document import Block, Document
from auditor.manuscript.mentions import Mention
from auditor.manuscript.scopes import Scope, Scopes, scope_of
from auditor.numbers.notation import plain
from auditor.numbers.printed import Printed, parts_of, printed_text
from auditor.project.model import Entry
from auditor.schema.claims import Place
from auditor.schema.config import Waiver
from auditor.support.wording import counted, listed

Owner = Entry | Waiver
_CONTEXT_REACH = 300  # characters, within one sentence or row


class Need(NamedTuple):
    owner: Owner
    place: Place | Waiver
    printed: Printed | None


def _key(part: Printed) -> Any:
    """Equal in value and in the place of the last digit."""
    return part.numbers[0].as_tuple() if part.numbers else part.text.removeprefix("v")


class _Atom(NamedTuple):
    """One number of a mention."""

    mention: Mention
    part: Printed


class Matcher:
    def __init__(self, document: Document, needs: list[Need]) -> None:
        self._needs = needs
        claimed: set[Decimal] = {
            number
            for need in needs
            if need.printed
            for part in parts_of(need.printed)
            for number in part.numbers
        }
        self._mentions = mentions.find(document, claimed)
        self._atoms = [
            _Atom(mention, part) for mention in self._mentions for part in parts_of(mention.printed)
        ]
        self._owners: list[Owner | None] = [None] * len(self._atoms)
        wanted = {scope_of(need.place) for need in needs}
        self.scopes = Scopes(document, wanted)
        self._free: dict[tuple[Scope, Any], deque[int]] = defaultdict(deque)
        # A section's own numbers come before those of its subsections, and years and the like come last.
        ranked = [
            (atom.mention.incidental, distance > 0, index, scope)
            for index, atom in enumerate(self._atoms)
            for scope, distance in self.scopes.around(atom.mention.block).items()
            if scope in wanted
        ]
        for _, _, index, scope in sorted(ranked):
            self._free[scope, _key(self._atoms[index].part)].append(index)

    def assign(self) -> list[tuple[Owner, str]]:
        """Hands out the numbers. Returns those who went without, each with what the text lacks."""
        needs = sorted(self._needs, key=self._priority)
        lacking = [(need.owner, cause) for need in needs if (cause := self._satisfy(need))]
        for need in needs:
            if need.place.times == "any" and need.printed:
                for item in need.printed.items or [need.printed]:
                    self._take(need, _sought(item), len(self._atoms))
        for need in needs:
            if isinstance(need.owner, Waiver) and need.owner.is_whole:
                self._waive_rest(need.owner)
        return lacking

    def _waive_rest(self, waiver: Waiver) -> None:
        scope = scope_of(waiver)
        blocks = {block for block in self.scopes.blocks.get(scope, ()) if self.scopes.owns(scope, block)}
        for index, (mention, _) in enumerate(self._atoms):
            if mention.block in blocks and not self._owners[index] and not mention.optional:
                self._owners[index] = waiver

    def owners(self) -> Iterator[tuple[Mention, tuple[Owner | None, ...]]]:
        """Each mention that counts, with the owner of each of its parts."""
        remaining = iter(self._owners)
        for mention in self._mentions:
            owners = tuple(islice(remaining, max(1, len(mention.printed.numbers))))
            if any(owners) or not mention.optional:
                yield mention, owners

    def _priority(self, need: Need) -> tuple[Any, ...]:
        """The most particular first. Waivers precede claims, so that a missing number is always a claim's."""
        place = need.place
        parts = len(parts_of(need.printed)) if need.printed else 0
        rivals = (
            len(self._candidates(need, _sought(need.printed), None)) if place.context and need.printed else 0
        )
        is_bound = need.printed is not None and need.printed.form == "bound"
        depth = self.scopes.depths.get(scope_of(place), 0)
        return (
            not place.context,
            place.times == "any",
            not scope_of(place).table,
            -depth,
            -parts,
            rivals,
            not is_bound,
            isinstance(need.owner, Entry),
        )

    def _satisfy(self, need: Need) -> str | None:
        """Takes the numbers that the need accounts for, or says what is lacking."""
        place, printed = need.place, need.printed
        if absence := self.scopes.absence(place):
            return absence
        where = self.scopes.describe(place)
        if printed is None:
            gone = place.context and not self._says(place, place.context)
            return f"{where} does not say {place.context!r}." if gone else None
        times = 1 if place.times == "any" else place.times
        # A list is best found as one run, but its items may stand apart.
        whole = self._take(need, _sought(printed), times) if printed.items else 0
        for item in printed.items or [printed]:
            if item.form == "label" and not self._says(place, item.text):
                return f"{where} does not print {item.text}."
            found = whole + self._take(need, _sought(item), times - whole)
            if found < times and _sought(item):
                return self._shortage(need, item, where, found, times)
        return None

    def _shortage(self, need: Need, item: Printed, where: str, found: int, times: int) -> str:
        text, context = printed_text(item), need.place.context
        near = f" near {context!r}" if context else ""
        rivals = {
            owner.claim.id if isinstance(owner, Entry) else "a waiver"
            for atom, owner in zip(self._atoms, self._owners, strict=True)
            if owner and owner is not need.owner and _key(atom.part) == _key(_sought(item)[0])
            and scope_of(need.place) in self.scopes.around(atom.mention.block)
        }  # fmt: skip
        others = f", apart from where it counts for {listed(sorted(rivals), 3)}" if rivals else ""
        if found:
            return f"{where} prints {text}{near} {counted(found, 'time')} and not {times}{others}."
        return f"{where} does not print {text}{near}{others}."

    def _says(self, place: Place | Waiver, words: str) -> bool:
        pattern = _words(words)
        lines = dict.fromkeys(block.line[0] for block in self.scopes.blocks[scope_of(place)])
        return any(map(pattern.search, lines))

    def _take(self, need: Need, parts: list[Printed], most: int) -> int:
        taken = 0
        for start in self._candidates(need, parts, most):
            span = range(start, start + len(parts))
            if taken < most and not any(self._owners[index] for index in span):
                self._owners[span.start : span.stop] = [need.owner] * len(parts)
                taken += 1
        return taken

    def _candidates(self, need: Need, parts: list[Printed], most: int | None) -> list[int]:
        """Where the parts stand in a row and are still free, the nearest to the context first."""
        if not parts or most == 0:
            return []
        free = self._free.get((scope_of(need.place), _key(parts[0])), deque())
        while free and self._owners[free[0]]:
            free.popleft()
        fitting: Iterator[int] = (start for start in free if self._fits(need, parts, start))
        if parts[0].comparator:  # a bound in symbols is a surer match than the bare number
            fitting = iter(sorted(fitting, key=lambda start: not self._atoms[start].part.comparator))
        if not need.place.context:
            return [start for _, start in zip(range((most or 0) * len(parts)), fitting, strict=False)]
        pattern = _words(need.place.context)
        distances = {
            start: _distance(pattern, self._atoms[start].mention, self._atoms[start + len(parts) - 1].mention)
            for start in fitting
        }
        return sorted(
            (start for start in distances if distances[start] <= _CONTEXT_REACH), key=distances.__getitem__
        )

    def _fits(self, need: Need, parts: list[Printed], start: int) -> bool:
        atoms = self._atoms[start : start + len(parts)]
        is_one_form = len(atoms) == 2 and atoms[0].mention is atoms[1].mention
        if (
            is_one_form
            and need.printed
            and {need.printed.form, atoms[0].mention.printed.form} == {"range", "pair"}
        ):
            return False
        return len(atoms) == len(parts) and all(
            self._owners[start + offset] is None
            and _key(atom.part) == _key(part)
            and _is_same_line(atom.mention.block, atoms[0].mention.block)
            and _is_same_relation(need, part, atom)
            # A stray "one" must not stand in for a result that was edited away.
            and (atom.mention.incidental or not atom.mention.optional or not re.search(r"\d", part.text))
            for offset, (atom, part) in enumerate(zip(atoms, parts, strict=True))
        )


def _is_same_relation(need: Need, part: Printed, atom: _Atom) -> bool:
    """Whether p < 0.05 in the text is what the claim prints, and not p = 0.05 or p > 0.05."""
    if atom.part.comparator and not part.comparator:
        # A setting may be printed as a limit, as in k ≤ 32. A measured value may not.
        return isinstance(need.owner, Waiver) or need.owner.claim.tolerance == "exact"
    if part.comparator and not atom.part.comparator:
        return atom.mention.relation[:1] in ("", part.comparator[0])
    return part.comparator == atom.part.comparator


def _is_same_line(first: Block, second: Block) -> bool:
    if first.cell and second.cell:
        return (first.cell.table, first.cell.row) == (second.cell.table, second.cell.row)
    return first is second


def _sought(printed: Printed) -> list[Printed]:
    """The numbers to look for. A label such as "Python 3.11.2" prints those within it."""
    return [
        inner
        for part in parts_of(printed)
        for inner in (_within(part.text) if part.form == "label" else [part])
    ]


def _within(label: str) -> Iterator[Printed]:
    for printed, _ in mentions.numbers_in(plain(label)):
        yield from parts_of(printed)


def _words(text: str) -> re.Pattern[str]:
    words: Iterable[str] = re.findall(r"[^\W_]+", plain(text)) or [text]
    return re.compile(r"(?<![^\W_])" + r"[\W_]*".join(map(re.escape, words)), re.IGNORECASE)


def _distance(context: re.Pattern[str], first: Mention, last: Mention) -> float:
    """How far the nearest such words are, in the same sentence or row."""
    block, best = first.block, float("inf")
    text, offset = block.line
    start, end = offset + first.start, last.block.line[1] + last.end
    low, high = (0, len(text)) if block.cell else (block.sentence_at(start)[0], block.sentence_at(end - 1)[1])
    for match in context.finditer(text, max(0, start - 2 * _CONTEXT_REACH), end + 2 * _CONTEXT_REACH):
        if low < match.end() and match.start() < high:
            best = min(best, max(0, start - match.end(), match.start() - end))
    return best
