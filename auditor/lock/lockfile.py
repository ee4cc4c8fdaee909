"""claims.lock: a sorted projection of a run's results, and of the audit that gave them."""

from __future__ import annotations

from decimal import ROUND_CEILING, ROUND_FLOOR, ROUND_HALF_EVEN, Context, Decimal
from typing import Any

from pydantic import ValidationError

from auditor.checking.comparison import targets
from auditor.checking.results import Report, Result
from auditor.lock import history
from auditor.numbers.decimals import DECIMAL_CONTEXT, last_place
from auditor.numbers.intervals import Interval, middle
from auditor.numbers.printed import parts_of
from auditor.project.model import Project
from auditor.schema.fields import Model
from auditor.stages.provenance import Provenance
from auditor.support import files, limits, paths
from auditor.support.errors import AuditError
from auditor.support.layout import LOCK

FORMAT = 1
_MOST_VALUES = 100  # past this, the least and the greatest stand for all
_MOST_DIGITS = 6  # for a value far larger than the printed one, whose further digits are noise


class LockedClaim(Model):
    verdict: str
    fails: bool = False  # which a known mismatch can come to do without a change of verdict
    observed: list[str] = []  # at the printed precision
    keys: list[str] = []  # of the observed values, if `by` gives them any
    spread: tuple[Decimal, Decimal] | None = None  # in place of `observed`, where rounding decides
    claim: dict[str, Any]


class Lock(Model):
    manuscript: str | None = None
    claims: dict[str, LockedClaim]
    tolerances: dict[str, dict[str, Any]] = {}
    assumptions: dict[str, str] = {}
    waivers: list[dict[str, Any]] = []
    stages: dict[str, dict[str, Any]] = {}


def _written(model: Model, *without: str) -> dict[str, Any]:
    return model.model_dump(mode="json", by_alias=True, exclude_defaults=True, exclude=set(without))


def _in_lock_order(result: Result) -> list[tuple[str, Decimal | str]]:
    """The observed values with their keys, in an order that reordering an artifact's rows does not change."""
    observed, printed = result.observed, result.claim.printed
    if observed is None or printed is None:
        return []
    columns = {name for source in result.entry.sources for name in source.by}
    is_keyed = bool(observed.dimensions) and columns.issuperset(observed.dimensions)
    pairs = [
        (
            observed.describe_key(i) if is_keyed else "",
            str(item) if isinstance(item, str | bool) else middle(item),
        )
        for i, item in enumerate(observed.items)
    ]
    is_ordered = len(targets(printed, result.rule)) > 1 or (
        result.entry.expression and result.entry.expression.is_list
    )
    return (
        pairs if is_ordered else sorted(pairs, key=lambda pair: (pair[0], isinstance(pair[1], str), pair[1]))
    )


def readings(result: Result) -> list[tuple[Decimal | str, int]]:
    """Each observed value, with the finest decimal place that the paper prints for it."""
    items = [item for _, item in _in_lock_order(result)]
    printings = [parts_of(place.printed) for place in result.entry.printings if place.printed]
    numbers = [item for item in items if isinstance(item, Decimal)]
    if len(numbers) > _MOST_VALUES:
        items = [min(numbers), max(numbers)]
    found = []
    for position, item in enumerate(items):
        models = [
            number
            for parts in printings
            for part in (
                parts[position : position + 1] if len(parts) == len(items) and not result.rule.each else parts
            )
            for number in part.numbers
        ]
        place = min(map(last_place, models), default=0)
        if (
            isinstance(item, Decimal)
            and item
            and not (item == item.to_integral_value() and place == 0 and item.adjusted() < 50)
        ):
            digits = max([_MOST_DIGITS, *(len(model.as_tuple().digits) + 1 for model in models)])
            place = max(place, item.adjusted() - digits + 1)
        found.append((item, place))
    return found


def _rounded(value: Decimal | str, place: int) -> str:
    if isinstance(value, str):
        return value
    near = value.quantize(Decimal((0, (1,), place)), ROUND_HALF_EVEN, DECIMAL_CONTEXT)
    return str(near if near else near.copy_abs()).lower()


def _outward(spread: Interval) -> tuple[Decimal, Decimal]:
    """Three digits of each end and of the width, which keeps the readings' last bits out of the lock."""
    width = spread.high - spread.low

    def rounded_to(end: Decimal, direction: str) -> Decimal:
        digits = min(9, 3 + max(0, end.adjusted() - width.adjusted())) if width else 9
        return Context(digits, direction).plus(end)

    return rounded_to(spread.low, ROUND_FLOOR), rounded_to(spread.high, ROUND_CEILING)


def projection(report: Report) -> Lock:
    project = report.project
    config, provenance = project.config, Provenance(project.root, project.graph)
    claims = {
        result.id: LockedClaim(
            verdict=result.verdict.value,
            fails=bool(result.exit_code()),
            keys=[key for key, _ in _in_lock_order(result) if key][:_MOST_VALUES],
            observed=[] if result.rule.spread else [_rounded(*reading) for reading in readings(result)],
            spread=result.rule.spread and _outward(result.rule.spread),
            claim=_written(result.claim, "id", "says", "headline"),
        )
        for result in sorted(report.results, key=lambda result: result.id)
    }
    stages = {}
    for name, stage in sorted(config.stages.items()):
        stages[name] = _written(stage) | {"inputs": sorted(stage.inputs), "outputs": sorted(stage.outputs)}
        if (record := provenance.record(name)) and record.accepted:
            stages[name]["accepted"] = [_written(acceptance) for acceptance in record.accepted]
    return Lock(
        manuscript=", ".join(config.manuscripts) or None,
        claims=claims,
        tolerances={name: _written(band) for name, band in sorted(config.tolerances.items())},
        assumptions=dict(sorted(config.assumptions.items())),
        waivers=sorted(map(_written, config.waivers), key=str),
        stages=stages,
    )


def _sorted(value: Any) -> Any:
    if isinstance(value, dict):
        return {key: _sorted(value[key]) for key in sorted(value)}
    return [_sorted(item) for item in value] if isinstance(value, list) else value


def write(project: Project, lock: Lock) -> None:
    files.write_text(paths.inside(project.root, LOCK), files.versioned_json(_sorted(_written(lock)), FORMAT))


def read(project: Project, revision: str | None = None) -> Lock:
    name = f"{LOCK} at {revision}" if revision is not None else LOCK
    path = paths.inside(project.root, LOCK)
    if revision is None and not path.exists():
        raise AuditError(f"There is no {LOCK} to compare with. Write one with `audit lock`.")
    text = (
        files.read_text(path, LOCK, limits.ARTIFACT_BYTES)
        if revision is None
        else history.committed(project.root, LOCK, revision)
    )
    remedy = "Restore it from version control, or write it again with `audit lock`."
    try:
        return Lock.model_validate(files.parse_versioned_json(text, name, FORMAT, remedy=remedy))
    except ValidationError:
        raise AuditError(f"{name} is damaged. {remedy}") from None
