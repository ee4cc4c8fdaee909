"""What a review can say of a number or a statement."""

from __future__ import annotations

from enum import Enum


class ReviewState(Enum):
    """The most pressing first. Each has a sign, so that none rests on colour."""

    ERROR = "errors", "!", "could not be checked", "Its claim, its data or its place could not be read."
    MISMATCH = "mismatches", "✗", "mismatch", "The results say otherwise, and no claim explains why."
    OUTDATED = "outdated", "!", "no longer a mismatch", "It holds, but its claim still says that it does not."
    PAPER_ERROR = "paper-errors", "✗", "error in the paper", "The paper is wrong here, for a known reason."
    FINDING = "findings", "△", "lint finding", "It does not fit the paper's own numbers, however they round."
    NOT_REPRODUCED = (
        "not-reproduced",
        "≠",
        "not reproduced",
        "The results here differ, which does not show that the paper is wrong.",
    )
    UNREAD = "unread", "…", "unread", "It may print numbers that were not read, and so not checked."
    UNCLAIMED = "unclaimed", "○", "no claim", "No claim covers this number, so it was not checked."
    UNVERIFIABLE = "unverifiable", "?", "unverifiable", "Nothing at hand can confirm it or refute it."
    CONSISTENT = "consistent", "≈", "consistent", "It holds within a stated tolerance, but not as printed."
    VERIFIED = "verified", "✓", "verified", "It holds, to the last digit that is printed."
    WAIVED = "waived", "–", "waived", "It is set aside, for a stated reason."

    def __init__(self, key: str, sign: str, label: str, meaning: str) -> None:
        self.key = key  # as the page's address spells it
        self.sign = sign
        self.label = label
        self.meaning = meaning

    @property
    def rank(self) -> int:
        return _RANKS[self]

    @property
    def is_problem(self) -> bool:
        """Whether a reader steps to it, and a marked copy has a note on it."""
        return self.rank <= ReviewState.UNREAD.rank


_RANKS = {state: rank for rank, state in enumerate(ReviewState)}
