"""A document with its numbers found."""

from __future__ import annotations

from collections.abc import Collection
from decimal import Decimal
from functools import cached_property

from auditor.manuscript import mentions
from auditor.manuscript.document import Block, Document
from auditor.places.spots import Spot, spots_of
from auditor.places.words import Words


class Text:
    """`claimed` holds the numbers that claims print, which settles whether 125,431 is one number or two."""

    def __init__(self, document: Document, claimed: Collection[Decimal] = ()) -> None:
        self.document = document
        self.claimed = claimed
        self.mentions = mentions.find(document, claimed)
        self.spots = [spot for mention in self.mentions for spot in spots_of(mention)]

    @cached_property
    def by_block(self) -> dict[Block, list[Spot]]:
        """The spots of each block that has any."""
        spots: dict[Block, list[Spot]] = {}
        for spot in self.spots:
            spots.setdefault(spot.mention.block, []).append(spot)
        return spots

    @cached_property
    def words(self) -> Words:
        return Words(self.document, self.by_block)
