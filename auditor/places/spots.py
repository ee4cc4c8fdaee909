"""The single numbers of a text, and what ties a claim to them."""

from __future__ import annotations

from collections.abc import Sequence
from itertools import groupby
from typing import Any, NamedTuple

from auditor.manuscript.document import Block
from auditor.manuscript.mentions import Mention, Part
from auditor.manuscript.source import Place
from auditor.numbers.printed import Printed, parts_of
from auditor.numbers.unit_names import unit_symbol
from auditor.schema.claims import Printing


class Spot(NamedTuple):
    """One single number of the text: `m ± s` is one mention, and two spots."""

    mention: Mention
    position: int  # among the mention's parts
    printed: Printed

    @property
    def block(self) -> Block:
        return self.mention.block

    @property
    def part(self) -> Part:
        """How it is spelled, and where it is typed."""
        return self.mention.parts[self.position]

    @property
    def place(self) -> Place:
        return self.part.place

    @property
    def text(self) -> str:
        """Just this number, with any power of ten and percent sign that it shares with its partner."""
        if len(self.mention.printed.numbers) < 2:
            return self.mention.printed.text
        part, block = self.part, self.block.text
        text = block[(part.sign or part.digits)[0] : part.digits[1]]
        if part.exponent:
            text += f"×10^{{{block[part.exponent[0] : part.exponent[1]]}}}"
        return text + ("%" if self.printed.percent else "")


class Tie(NamedTuple):
    """Says that a number which a claim prints stands at this spot."""

    printing: Printing  # the claim, or an entry of its `also`
    position: int  # among the parts of what that prints
    spot: Spot

    def as_dict(self) -> dict[str, Any]:
        mention = self.spot.mention
        found: dict[str, Any] = {
            **self.spot.place.as_dict(),
            "text": self.spot.text,
            "section": mention.block.home,
        }
        if mention.use:
            found["used_at"] = mention.use.as_dict()
        return found


class Statement(NamedTuple):
    """Where the text says the words of a claim that has no number."""

    block: Block
    start: int

    @property
    def place(self) -> Place:
        return self.block.place(self.start)

    @property
    def sentence(self) -> str:
        start, end = self.block.sentence_at(self.start)
        return self.block.text[start:end].strip()

    def as_dict(self) -> dict[str, Any]:
        return {**self.place.as_dict(), "text": self.sentence, "section": self.block.home}


def spots_of(mention: Mention) -> list[Spot]:
    return [Spot(mention, position, part) for position, part in enumerate(parts_of(mention.printed))]


def printed_at(spots: Sequence[Spot]) -> Printed:
    """What these spots print together, as a claim would give it."""
    items: list[Printed] = []
    for mention, own in groupby(spots, lambda spot: spot.mention):
        taken = list(own)
        if len(taken) >= len(mention.printed.numbers):
            found = [mention.printed]
        else:
            found = [spot.printed._replace(text=spot.text) for spot in taken]
        if mention.end < len(mention.block.text) and unit_symbol(mention.unit):
            found = [printed._replace(text=f"{printed.text} {mention.unit}") for printed in found]
        items += found
    if len(items) == 1:
        return items[0]
    return Printed(f"[{', '.join(item.text for item in items)}]", "list", items=tuple(items))
