"""How a claim and a command can end."""

from __future__ import annotations

from enum import IntEnum, StrEnum


class Verdict(StrEnum):
    """From best to worst."""

    VERIFIED = "verified"
    CONSISTENT = "consistent"
    UNVERIFIABLE = "unverifiable"
    MISMATCH = "mismatch"
    ERROR = "error"

    @property
    def passes(self) -> bool:
        return self in (Verdict.VERIFIED, Verdict.CONSISTENT)


class ExitCode(IntEnum):
    OK = 0
    FAILED = 1  # something was checked and does not hold
    ERROR = 2  # something could not be checked
