"""A claim's `context`: a few words that pick the number nearest to them."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterator, Sequence
from functools import lru_cache
from itertools import product

from auditor.manuscript.document import Block
from auditor.manuscript.mentions import Mention
from auditor.numbers.decimals import last_place
from auditor.numbers.notation import plain
from auditor.places.spots import Spot, Statement

_REACH = 300  # characters, within one sentence or row
_MEMBER = r"[-−+]?[\d.]*\d\s?%?"
_JOINT = r"(?:,?\s+(?:and|or|vs\.?|versus)\s+|,\s*)"
_EARLIER_MEMBERS = re.compile(rf"(?:{_MEMBER}{_JOINT})+$")
_LATER_MEMBERS = re.compile(rf"(?:{_JOINT}{_MEMBER})+")
_CLAUSE_BREAK = re.compile(r"[,;]\s|\b(?:and|but|while|whereas|against|versus|vs)\b")


@lru_cache(maxsize=4096)
def _pattern(context: str) -> re.Pattern[str]:
    words = re.findall(r"[^\W_]+", plain(context)) or [context]
    return re.compile(r"(?<![^\W_])" + r"[\W_]*".join(map(re.escape, words)), re.IGNORECASE)


def statements(context: str, blocks: Sequence[Block]) -> Iterator[Statement]:
    """Each place where these blocks say the words. A cell is read with its row."""
    for block in blocks:
        line, offset = block.line
        for match in _pattern(context).finditer(line, offset):
            if match.start() < offset + len(block.text):
                yield Statement(block, match.start() - offset)


def _matches_near(context: str, first: Mention, last: Mention) -> Iterator[tuple[int, re.Match[str]]]:
    """Where the words stand in the same sentence or row, each time with the distance in characters."""
    block = first.block
    line, offset = block.line
    start, end = offset + first.start, last.block.line[1] + last.end
    low, high = (0, len(line)) if block.cell else (block.sentence_at(start)[0], block.sentence_at(end - 1)[1])
    for match in _pattern(context).finditer(line, max(0, start - 2 * _REACH), end + 2 * _REACH):
        distance = max(0, start - match.end(), match.start() - end)
        if low < match.end() and match.start() < high and distance <= _REACH:
            yield distance, match


def distance(
    context: str, run: Sequence[Spot], neighbours: Sequence[Spot], is_rival: Callable[[Spot], bool]
) -> int | None:
    """How far the words are from these spots, or None if they pick a rival among the `neighbours`."""
    first, last = run[0].mention, run[-1].mention
    distances = [
        found
        for found, match in _matches_near(context, first, last)
        if first.block.cell or not _picks_another(match, run, neighbours, is_rival)
    ]
    cell = first.block.cell
    if cell and any(map(_pattern(context).search, cell.column_headers)):
        distances.append(_REACH)
    return min(distances, default=None)


def are_crossed(context: str, spot: Spot, other_context: str, other: Spot) -> bool:
    """Whether two numbers of a sentence have changed places, `spot` now being the earlier one."""
    ours = [match for _, match in _matches_near(context, spot.mention, spot.mention)]
    theirs = [match for _, match in _matches_near(other_context, other.mention, other.mention)]
    return bool(ours and theirs) and all(
        later.start() >= earlier.end()
        and _words_between(later, other.mention) <= _words_between(later, spot.mention)
        and _words_between(earlier, spot.mention) <= _words_between(earlier, other.mention)
        for later, earlier in product(ours, theirs)
    )


def picked(context: str, statement: Statement, spots: Sequence[Spot]) -> Spot | None:
    """The number that the words stand nearest to, in their sentence."""
    block = statement.block
    match = _pattern(context).match(block.text, statement.start)
    start, end = block.sentence_at(statement.start)
    within = [spot for spot in spots if start <= spot.mention.start < end and not spot.mention.optional]
    if match is None or not within:
        return None
    return min(
        within, key=lambda spot: (_words_between(match, spot.mention), spot.mention.start < match.start())
    )


def _picks_another(
    match: re.Match[str], run: Sequence[Spot], neighbours: Sequence[Spot], is_rival: Callable[[Spot], bool]
) -> bool:
    """Whether a nearer number has as many decimals, or is a decimal right after the words."""
    if not run[0].printed.numbers:
        return False
    own = min(_words_between(match, spot.mention) for spot in run)
    start, end = run[0].block.sentence_at(run[0].mention.start)
    for other in neighbours:
        mention = other.mention
        is_in_context = match.start() <= mention.start < match.end()
        if is_in_context or mention.optional or not start <= mention.start < end:
            continue
        if not other.printed.numbers or other.printed.percent != run[0].printed.percent:
            continue
        if _words_between(match, mention) >= own:
            continue
        ours, theirs = last_place(run[0].printed.numbers[0]), last_place(other.printed.numbers[0])
        follows = mention.start >= match.end() and not match.string[match.end() : mention.start].strip(" :=")
        if (ours == theirs and is_rival(other)) or (follows and ours < 0 and theirs < 0):
            return True
    return False


def _words_between(match: re.Match[str], mention: Mention) -> int:
    """The members of a list, as in "1.1, 2.2 and 3.3", are equally near. Another clause is further off."""
    text = match.string
    if match.start() < mention.start:
        between = _EARLIER_MEMBERS.sub("", text[match.end() : mention.start])
    else:
        members = _LATER_MEMBERS.match(text, mention.end, match.start())
        between = text[members.end() if members else mention.end : match.start()]
    return len(re.findall(r"[^\W\d_]{2,}", between)) + len(_CLAUSE_BREAK.findall(between))
