"""Phrases that many messages share."""

from __future__ import annotations

import re
from collections.abc import Collection, Iterable
from itertools import islice

# Control characters and the marks that reorder text, which could forge a verdict.
_UNSAFE = "[\x00-\x08\x0b-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff\ufffe\uffff]"
_ABSOLUTE_PATH = r"(?:^|\()(?:/|[A-Za-z]:[/\\])"
_LONGEST_ITEM, _LONGEST_PATH = 100, 5_000


def inert(text: str) -> str:
    """One line of text, with control characters spelled out."""
    if text.isprintable():
        return text
    spelled_out = re.sub(_UNSAFE, lambda found: ascii(found[0])[1:-1], text.replace("\u202f", " "))
    return re.sub(r"\s*[\n\t]\s*", " ", spelled_out)


def counted(count: int, noun: str, plural: str = "") -> str:
    return f"{count:,} {noun if count == 1 else plural or noun + 's'}"


def shortened(text: str, width: int = 60) -> str:
    return text if len(text) <= width else text[: width - 3] + "..."


def listed(items: Collection[object], most: int = 12) -> str:
    shown = ", ".join(_item(str(item)) for item in islice(items, most))
    return shown + (f" and {len(items) - most:,} more" if len(items) > most else "")


def _item(text: str) -> str:
    """An absolute path stays whole, or it would lose its line, and the page could not take its folder off."""
    if len(text) > _LONGEST_ITEM and re.search(_ABSOLUTE_PATH, text):
        return shortened(text, _LONGEST_PATH)
    return shortened(text, _LONGEST_ITEM)


def suggestion(word: str, choices: Iterable[str], likeness: float = 0.6) -> str:
    """A sentence offering the choices nearest to a mistyped word, or nothing."""
    from difflib import get_close_matches

    nearest = get_close_matches(word, list(choices), n=3, cutoff=likeness)
    return f" Did you mean {' or '.join(map(repr, nearest))}?" if nearest else ""


def duration(seconds: float) -> str:
    if seconds < 90:
        return f"{seconds:.1f} s"
    return f"{seconds / 60:.0f} min" if seconds < 5400 else f"{seconds / 3600:.1f} h"


def too_old(name: str, unwatched: Collection[str]) -> str:
    """Says which inputs a record of format 1 does not watch, and how to renew it."""
    return (
        f"The record of stage {name} is too old to notice edits of {listed(unwatched, 4)}. "
        f"`audit reproduce {name} --force` renews it."
    )
