"""What differs between a lock and today's results."""

from __future__ import annotations

import json
from collections.abc import Iterator, Sequence
from decimal import Decimal, localcontext
from typing import Any, NamedTuple

from auditor.checking import display
from auditor.checking.results import Report, Result
from auditor.lock import projection
from auditor.lock.lockfile import Lock, LockedClaim
from auditor.lock.places import Places
from auditor.numbers import grammar
from auditor.numbers.decimals import DECIMAL_CONTEXT
from auditor.numbers.intervals import Interval, with_noise
from auditor.places.likeness import is_respelled
from auditor.sources import cells
from auditor.support.outcomes import Verdict

_ABSENT = "(none)"
_MOST_SHOWN_WHOLE = 4  # of a longer list of values, only those that moved are shown


class Change(NamedTuple):
    subject: str  # a claim's id, or a part of audit.yaml
    what: str
    old: str
    new: str
    note: str = ""


class Drift(NamedTuple):
    changes: list[Change]
    unlocked: list[str]  # new claims that excuse nothing
    compared: int


def find_drift(old: Lock, report: Report) -> Drift:
    results = {result.id: result for result in report.results}
    changes: list[Change] = []
    with localcontext(DECIMAL_CONTEXT):
        texts = projection.places_in(report)
        new = projection.lock_of(report, texts)
        for name, locked in old.claims.items():
            if name not in results:
                changes.append(Change(name, "claim removed", locked.verdict, _ABSENT))
                continue
            edits = _edits(name, "edited", locked.claim, new.claims[name].claim)
            changes += [change for change in edits if not _is_respelling(change)]
            changes += _movements(locked, new.claims[name], results[name])
            changes += _displacements(locked, new.claims[name], results[name], texts)
    unlocked = []
    for result in report.results:
        if result.id in old.claims:
            continue
        if excuse := _excuse(result):
            changes.append(Change(result.id, "new claim", _ABSENT, excuse))
        else:
            unlocked.append(result.id)
    return Drift([*changes, *_audit_changes(old, new)], unlocked, len(old.claims))


def _is_respelling(change: Change) -> bool:
    """A quote's `printed` follows the text, where "five" may become 5, and "ms" "milliseconds"."""
    if change.what != "printed edited":
        return False
    try:
        return is_respelled(grammar.parse(change.old), grammar.parse(change.new))
    except ValueError:
        return False


def _excuse(result: Result) -> str:
    """How a claim covers its number without showing that it is right, if it does."""
    if result.known:
        return f"known: {result.known.why}"
    if result.verdict is Verdict.UNVERIFIABLE:
        return f"unverifiable: {result.message}"
    return ""


def _movements(locked: LockedClaim, now: LockedClaim, result: Result) -> Iterator[Change]:
    # Rounding decides the verdict of a spread too, so that counts only if it now fails.
    if result.verdict != locked.verdict and (not locked.spread or result.exit_code()):
        yield Change(result.id, "verdict", locked.verdict, result.verdict.value, result.message)
    elif now.fails and not locked.fails:
        yield Change(result.id, "outcome", "exits 0", "fails", result.message)
    if result.observed is None:
        return
    observed = display.values(result.observed, result.claim.printed)
    if now.keys != locked.keys:
        yield Change(result.id, "keys", "; ".join(locked.keys) or _ABSENT, "; ".join(now.keys) or _ABSENT)
    readings = projection.readings(result)
    if locked.spread:
        spread = Interval(*locked.spread)
        if not all(isinstance(value, Decimal) and spread.meets(value) for value, _ in readings):
            yield Change(result.id, "left the locked spread", display.scalar(spread), observed)
    elif len(readings) != len(locked.observed) or not all(map(_is_unmoved, locked.observed, readings)):
        before, after = locked.observed, now.observed
        if len(before) == len(after) > _MOST_SHOWN_WHOLE:
            moved = [pair for pair in zip(before, after, strict=True) if pair[0] != pair[1]]
            before, after = [old for old, _ in moved], [new for _, new in moved]
        yield Change(result.id, "observed", ", ".join(before) or _ABSENT, ", ".join(after) or _ABSENT)


def _displacements(
    locked: LockedClaim, now: LockedClaim, result: Result, texts: Sequence[Places]
) -> Iterator[Change]:
    """Rewording and moving a number's sentence are free, unless another number takes its place."""
    lost = [digest for digest in locked.places if digest not in now.places]
    if lost and result.statements:
        statement = result.statements[0]
        yield Change(result.id, "sentence", "(as locked)", statement.sentence, f"It is at {statement.place}.")
        return
    own = {tie.spot.printed.numbers: tie.spot for tie in result.ties}
    for digest in lost:
        standing = [spot for places in texts for spot in places.standing_at(digest)]
        if standing and own and not any(spot.printed.numbers in own for spot in standing):
            other, moved = standing[0], next(iter(own.values()))
            note = (
                f"{other.text} now stands in its place, at {other.place}. {moved.text} is at {moved.place}."
            )
            yield Change(result.id, "place", moved.text, other.text, note)


def _is_unmoved(locked: str, reading: tuple[Decimal | str, int]) -> bool:
    """A value on the edge between two roundings may fall either way, and has not moved."""
    value, place = reading
    number = cells.number(locked)
    if isinstance(value, str) or number is None:
        return value == locked
    return with_noise(Interval.around(number, place)).meets(value)


def _leaves(value: Any, path: str = "") -> Iterator[tuple[str, str]]:
    if isinstance(value, dict) and value:
        for key, member in value.items():
            yield from _leaves(member, f"{path}.{key}" if path else key)
    else:
        yield path, value if isinstance(value, str) else json.dumps(value, ensure_ascii=False, sort_keys=True)


def _edits(subject: str, verb: str, old: dict[str, Any], new: dict[str, Any]) -> Iterator[Change]:
    if old != new:
        before, after = dict(_leaves(old)), dict(_leaves(new))
        for key in dict.fromkeys([*before, *after]):
            if before.get(key) != after.get(key):
                yield Change(subject, f"{key} {verb}", before.get(key, _ABSENT), after.get(key, _ABSENT))


def _audit_changes(old: Lock, new: Lock) -> Iterator[Change]:
    if old.manuscript and old.manuscript != new.manuscript:
        yield Change("manuscript", "edited", old.manuscript, new.manuscript or _ABSENT)
    for name, band in old.tolerances.items():
        if name in new.tolerances:
            yield from _edits(f"tolerance {name}", "edited", band, new.tolerances[name])
    for name, text in old.assumptions.items():
        if new.assumptions.get(name, text) != text:
            yield Change(f"assumption {name}", "edited", text, new.assumptions[name])
    remaining = list(old.waivers)
    for waiver in new.waivers:
        if waiver in remaining:
            remaining.remove(waiver)
        else:
            yield Change(
                "waivers", "new waiver", _ABSENT, ", ".join(f"{key} {value}" for key, value in waiver.items())
            )
    for name in dict.fromkeys([*old.stages, *new.stages]):
        yield from _stage_changes(
            f"stage {name}", dict(old.stages.get(name, {})), dict(new.stages.get(name, {}))
        )


def _stage_changes(subject: str, before: dict[str, Any], after: dict[str, Any]) -> Iterator[Change]:
    accepted_before, accepted = before.pop("accepted", []), after.pop("accepted", [])
    if not after:
        yield Change(subject, "removed", " ".join(before.get("run", ())), _ABSENT)
    elif before:
        yield from _edits(subject, "redefined", before, after)
    if accepted[: len(accepted_before)] == accepted_before:
        accepted = accepted[len(accepted_before) :]
    for acceptance in accepted:
        changes = "; ".join(acceptance["changes"])
        yield Change(subject, "accepted without a rerun", _ABSENT, acceptance["why"], changes)
