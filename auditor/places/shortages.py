"""Says what became of a number that the text no longer prints where its claim says."""

from __future__ import annotations

from collections.abc import Hashable, Mapping, Sequence
from functools import cached_property

from auditor.numbers.printed import Printed, printed_text
from auditor.places import contexts, likeness
from auditor.places.likeness import digits_of
from auditor.places.matching import Need, Owner, Shortage, sought
from auditor.places.scopes import Scopes, scope_of
from auditor.places.spots import Spot
from auditor.places.text import Text
from auditor.project.model import Entry
from auditor.support.wording import counted, listed


def places_of(spots: Sequence[Spot]) -> str:
    """Where a reader meets these numbers."""
    return listed(dict.fromkeys(str(spot.mention.use or spot.place) for spot in spots), 4)


class Whereabouts:
    """Looks for numbers in a text whose spots have been handed out."""

    def __init__(self, text: Text, scopes: Scopes, owners: Mapping[Spot, Owner]) -> None:
        self._text = text
        self._scopes = scopes
        self._owners = owners

    @cached_property
    def _by_digits(self) -> dict[Hashable, list[Spot]]:
        spots: dict[Hashable, list[Spot]] = {}
        for spot in self._text.spots:
            spots.setdefault(digits_of(spot.printed), []).append(spot)
        return spots

    def alike(self, part: Printed) -> list[Spot]:
        """The spots that print this number, and need a claim."""
        return [spot for spot in self._by_digits.get(digits_of(part), ()) if not spot.mention.optional]

    def unclaimed(self, part: Printed) -> list[Spot]:
        """The spots that print this number and have neither a claim nor a waiver."""
        return [spot for spot in self.alike(part) if spot not in self._owners]

    def explain(self, shortage: Shortage) -> str:
        need, item, found, is_swapped = shortage
        place = need.place
        wanted = printed_text(item) + (f" near {place.context!r}" if place.context else "")
        where = self._scopes.describe(place)
        if found:
            lack = f"{where} prints {wanted} {counted(found, 'time')} and not {place.times}"
        else:
            lack = f"{where} does not print {wanted}"
        parts = sought(item)
        if not parts:
            return f"{lack}."
        if is_swapped:
            places = places_of([spot for spot in self.unclaimed(parts[0]) if self._is_within(need, spot)])
            return f"{lack}. It has changed places with another number of its sentence, at {places}."
        if rivals := self._rivals(need, parts[0]):
            lack += f", apart from where it counts for {listed(rivals, 3)}"
        return f"{lack}. {self._instead(need, parts[0])}".strip()

    def _is_within(self, need: Need, spot: Spot) -> bool:
        return scope_of(need.place) in self._scopes.around(spot.block)

    def _rivals(self, need: Need, part: Printed) -> list[str]:
        names = set()
        for spot in self._by_digits.get(digits_of(part), ()):
            owner = self._owners.get(spot)
            if owner and owner is not need.owner and self._is_within(need, spot):
                names.add(owner.claim.id if isinstance(owner, Entry) else "a waiver")
        return sorted(names)

    def _instead(self, need: Need, part: Printed) -> str:
        """What stands in its place, or where it went."""
        place, free = need.place, self.unclaimed(part)
        blocks = self._scopes.blocks.get(scope_of(place), [])
        alike = []
        for spot in free:
            difference = likeness.difference(part, spot, may_be_limit=need.may_be_limit)
            if difference and self._is_within(need, spot):
                return f"{places_of([spot])} prints it {difference}."
            if not difference:
                alike.append(spot)
        sentences = []
        statement = next(contexts.statements(place.context, blocks), None) if place.context else None
        if statement and place.context:
            nearest = contexts.picked(place.context, statement, self._text.by_block.get(statement.block, []))
            if nearest and digits_of(nearest.printed) != digits_of(part):
                sentences.append(
                    f"The number nearest to those words is {nearest.text}, at {places_of([nearest])}."
                )
        if alike and not sentences:
            return f"It has only moved, to {places_of(alike)} ({alike[0].block.home or 'no section'})."
        if alike:
            sentences.append(f"{printed_text(part)} is at {places_of(alike)}.")
        if not sentences and blocks and place.section:
            sentences.append(f"That section starts at {blocks[0].place()}.")
        return " ".join(sentences)
