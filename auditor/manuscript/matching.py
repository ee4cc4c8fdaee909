"""Gives each claim and waiver the occurrences of its number that it accounts for."""

from __future__ import annotations

import re
from collections import defaultdict, deque
from collections.abc import Iterable, Iterator
from decimal import Decimal
from itertools import islice
from typing import Any, NamedTuple

from auditor.manuscript.blocks import Block, Section, folded
from auditor.manuscript.mentions import Mention, mentions
from auditor.numbers.notation import plain
from auditor.numbers.printed import Printed, parts_of, printed_text
from auditor.project.model import Entry
from auditor.schema.claims import Place
from auditor.schema.config import Waiver
from auditor.support.wording import counted, listed, suggestion

Owner = Entry | Waiver
_CONTEXT_REACH = 300  # characters, within one sentence
_SENTENCE_END = re.compile(r"(?<!\bal)(?<!\bvs)(?<!\b[a-z]\.[a-z])[.!?]\s+[A-Z]")


_RELATION_BEFORE = (
    r"(?P<negated>\b(?:no|not|never|cannot)\s+(?:\w+\s+)?)?"
    r"(?:(?P<less>[<≤]|\b(?:(?:less|fewer|lower|smaller)\s+than|below|under|at\s+most|up\s+to))"
    r"|[>≥]|\b(?:(?:more|greater|higher|larger)\s+than|above|over|exceed\w*|at\s+least)|(?P<equal>=))\s*$"
)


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
    def __init__(self, name: str, blocks: list[Block], needs: list[Need]) -> None:
        self._name = name
        self._blocks = blocks
        self._needs = needs
        claimed: set[Decimal] = {
            number
            for need in needs
            if need.printed
            for part in parts_of(need.printed)
            for number in part.numbers
        }
        self._mentions = [mention for block in blocks for mention in mentions(block, claimed)]
        self._atoms = [
            _Atom(mention, part) for mention in self._mentions for part in parts_of(mention.printed)
        ]
        self._owners: list[Owner | None] = [None] * len(self._atoms)
        self._sections: dict[str | None, list[Block]] = defaultdict(list)
        self._depths: dict[str | None, int] = {}
        for block in blocks:
            for title, (depth, _) in _names(block.section).items():
                self._sections[title].append(block)
                self._depths[title] = depth
        self._free: dict[tuple[str | None, Any], deque[int]] = defaultdict(deque)
        # A section's own numbers come before those of its subsections.
        ranked = [
            (distance, index, title)
            for index, atom in enumerate(self._atoms)
            for title, (_, distance) in _names(atom.mention.block.section).items()
        ]
        for _, index, title in sorted(ranked, key=lambda entry: entry[0] > 0):
            self._free[title, _key(self._atoms[index].part)].append(index)

    def assign(self) -> list[tuple[Owner, str]]:
        """Hands out the numbers. Returns those who went without, each with what the text lacks."""
        needs = sorted(self._needs, key=self._priority)
        lacking = [(need.owner, cause) for need in needs if (cause := self._satisfy(need))]
        for need in needs:
            if need.place.times == "any" and need.printed:
                for item in need.printed.items or [need.printed]:
                    self._take(need, _sought(item), len(self._atoms))
        return lacking

    def owners(self) -> Iterator[tuple[Mention, tuple[Owner | None, ...]]]:
        """Each mention that counts, with the owner of each of its parts."""
        remaining = iter(self._owners)
        for mention in self._mentions:
            owners = tuple(islice(remaining, max(1, len(mention.printed.numbers))))
            if owners[0] or not mention.optional:
                yield mention, owners

    def _priority(self, need: Need) -> tuple[Any, ...]:
        """The most particular first. Waivers precede claims, so that a missing number is always a claim's."""
        place = need.place
        parts = len(parts_of(need.printed)) if need.printed else 0
        rivals = (
            len(self._candidates(need, _sought(need.printed), None)) if place.context and need.printed else 0
        )
        is_bound = need.printed is not None and need.printed.form == "bound"
        depth = self._depths.get(_section(place), 0)
        return (
            not place.context,
            place.times == "any",
            -depth,
            -parts,
            rivals,
            not is_bound,
            isinstance(need.owner, Entry),
        )

    def _satisfy(self, need: Need) -> str | None:
        """Takes the numbers that the need accounts for, or says what is lacking."""
        place, printed = need.place, need.printed
        if _section(place) not in self._sections:
            names = dict.fromkeys(block.section.name for block in self._blocks if block.section.name)
            hint = suggestion(place.section or "", names) or f" Its sections: {listed(names) or 'none'}."
            return f"{self._name} has no section {place.section}.{hint}"
        where = f"Section {place.section} of {self._name}" if place.section else self._name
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
            and _section(need.place) in _names(atom.mention.block.section)
        }  # fmt: skip
        others = f", apart from where it counts for {listed(sorted(rivals), 3)}" if rivals else ""
        if found:
            return f"{where} prints {text}{near} {counted(found, 'time')} and not {times}{others}."
        return f"{where} does not print {text}{near}{others}."

    def _says(self, place: Place | Waiver, words: str) -> bool:
        pattern = _words(words)
        return any(pattern.search(block.text) for block in self._sections[_section(place)])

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
        free = self._free.get((_section(need.place), _key(parts[0])), deque())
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
            and atom.mention.block is atoms[0].mention.block
            and _is_same_relation(need, part, atom)
            # A stray "one" must not stand in for a result that was edited away.
            and (not atom.mention.optional or not re.search(r"\d", part.text))
            for offset, (atom, part) in enumerate(zip(atoms, parts, strict=True))
        )


def _is_same_relation(need: Need, part: Printed, atom: _Atom) -> bool:
    """Whether p < 0.05 in the text is what the claim prints, and not p = 0.05 or p > 0.05."""
    if atom.part.comparator and not part.comparator:
        # A setting may be printed as a limit, as in k ≤ 32. A measured value may not.
        return isinstance(need.owner, Waiver) or need.owner.claim.tolerance == "exact"
    if part.comparator and not atom.part.comparator:
        return _direction(atom.mention) in (None, part.comparator[0])
    return part.comparator == atom.part.comparator


def _direction(mention: Mention) -> str | None:
    """Which side of a number the words around it put the value on: <, >, = or no telling."""
    text = mention.block.text
    if said := re.search(_RELATION_BEFORE, text[max(0, mention.start - 40) : mention.start], re.IGNORECASE):
        return "=" if said["equal"] else "<" if bool(said["less"]) != bool(said["negated"]) else ">"
    if flipped := re.match(r" ?(?:([<≤])|[>≥]) ?[^\W\d]", text[mention.end : mention.end + 4]):  # 0.05 < p
        return ">" if flipped[1] else "<"
    return None


def _sought(printed: Printed) -> list[Printed]:
    """The numbers to look for. A label such as "Python 3.11.2" prints those within it."""
    return [
        inner
        for part in parts_of(printed)
        for inner in (_within(part.text) if part.form == "label" else [part])
    ]


def _within(label: str) -> Iterator[Printed]:
    for mention in mentions(Block(plain(label), "", 1, Section("", frozenset()))):
        yield from parts_of(mention.printed)


def _section(place: Place | Waiver) -> str | None:
    return folded(place.section) if place.section else None


def _names(section: Section) -> dict[str | None, tuple[int, int]]:
    """Each name under which a section's text is found, with that section's depth and its distance from it."""
    lineage = section.lineage
    names: dict[str | None, tuple[int, int]] = {None: (0, 0)}
    for distance, ancestor in reversed(list(enumerate(lineage))):
        names |= dict.fromkeys(ancestor.names, (len(lineage) - distance, distance))
    return names


def _words(text: str) -> re.Pattern[str]:
    words: Iterable[str] = re.findall(r"[^\W_]+", plain(text)) or [text]
    return re.compile(r"(?<![^\W_])" + r"[\W_]*".join(map(re.escape, words)), re.IGNORECASE)


def _distance(context: re.Pattern[str], first: Mention, last: Mention) -> float:
    text, best = first.block.text, float("inf")
    for match in context.finditer(
        text, max(0, first.start - 2 * _CONTEXT_REACH), last.end + 2 * _CONTEXT_REACH
    ):
        start, end = (match.end(), first.start) if match.end() <= first.start else (last.end, match.start())
        in_another_row = "\t" in text and "\n" in text[start:end]
        if start >= end or not (in_another_row or _SENTENCE_END.search(text, start, end + 1)):
            best = min(best, max(0, end - start))
    return best
