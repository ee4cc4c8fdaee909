"""The statistical functions of expressions: their names, and how their arguments are grouped and paired."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from decimal import Decimal
from functools import partial
from operator import attrgetter

from auditor.numbers import distributions, inference
from auditor.numbers.inference import ALTERNATIVES, Inference, Sample, as_decimal
from auditor.numbers.operations import aligned, groups_of
from auditor.numbers.statistics import statistic
from auditor.numbers.values import Scalar, Values, quantity
from auditor.support.errors import ExpressionError
from auditor.support.wording import listed

_MOST_ARGUMENTS = 100
_USUAL_LEVEL = Decimal("0.95")


def _is_text(values: Values) -> bool:
    return not values.dimensions and isinstance(values.items[0], str)


def _exact(name: str, items: Sequence[Scalar]) -> list[Decimal]:
    numbers = [quantity(item) for item in items]
    exact = [number for number in numbers if isinstance(number, Decimal)]
    if len(exact) < len(numbers):
        raise ExpressionError(f"{name} needs the values themselves, and a printed number is rounded.")
    return exact


def _floats(name: str, items: Sequence[Scalar]) -> list[float]:
    return [float(number) for number in _exact(name, items)]


def _sorted_arguments(
    name: str, arguments: Sequence[Values], counts: Sequence[int]
) -> tuple[list[Values], list[Values], str]:
    """The samples, the keys to work over, and the alternative hypothesis."""
    samples = [one for one in arguments if not _is_text(one)]
    if len(samples) not in counts:
        raise ExpressionError(
            f"{name} takes {' or '.join(map(str, counts))} sets of values, not {len(samples)}."
        )
    words = [one for one in arguments if _is_text(one)]
    alternatives = [str(one.items[0]) for one in words if one.items[0] in ALTERNATIVES]
    if len(alternatives) > 1:
        raise ExpressionError(f"{name} takes one of {listed(ALTERNATIVES)}.")
    over = [one for one in words if one.items[0] not in ALTERNATIVES]
    return samples, over, next(iter(alternatives), "two-sided")


def _each_group(values: Values, over: Sequence[Values], of: Callable[[list[int]], Decimal]) -> Values:
    dimensions, groups = groups_of(values, over)
    return Values([of(group) for group in groups.values()], dimensions, list(groups))


def _of_two_groups(name: str, test: Callable[..., Inference], field: str, *arguments: Values) -> Values:
    (first, second), over, alternative = _sorted_arguments(name, arguments, [2])
    dimensions, groups = groups_of(first, over)
    other_dimensions, other_groups = groups_of(second, over)
    if dimensions != other_dimensions or groups.keys() != other_groups.keys():
        raise ExpressionError(
            f"the two samples of {name} have unequal keys. Give both sources the same `by`."
        )

    def of(a: list[int], b: list[int]) -> float | None:
        samples = [_floats(name, [side.items[i] for i in at]) for side, at in ((first, a), (second, b))]
        value: float | None = getattr(test(*samples, alternative), field)
        return value

    items = [as_decimal(name, partial(of, group, other_groups[key])) for key, group in groups.items()]
    return Values(items, dimensions, list(groups))


def _of_differences(name: str, test: Callable[..., Inference], field: str, *arguments: Values) -> Values:
    """Differences are taken in decimal, so that two which are equal tie."""
    (first, *others), over, alternative = _sorted_arguments(name, arguments, [1, 2])
    numbers = _exact(name, first.items)
    for other in others:
        items = aligned(other, first) if other.dimensions else list(other.items) * len(numbers)
        numbers = [a - b for a, b in zip(numbers, _exact(name, items), strict=True)]

    def of(group: list[int]) -> Decimal:
        return as_decimal(name, lambda: getattr(test([float(numbers[i]) for i in group], alternative), field))

    return _each_group(first, over, of)


def _of_pairs(
    name: str, calculate: Callable[[Sample, Sample, str], float | None], *arguments: Values
) -> Values:
    (first, second), over, alternative = _sorted_arguments(name, arguments, [2])
    x, y = _floats(name, first.items), _floats(name, aligned(second, first))

    def of(group: list[int]) -> Decimal:
        return as_decimal(name, lambda: calculate([x[i] for i in group], [y[i] for i in group], alternative))

    return _each_group(first, over, of)


def _field(test: Callable[..., Inference], field: str) -> Callable[..., float | None]:
    return lambda *arguments: attrgetter(field)(test(*arguments))


def _of_line(read: Callable[..., float]) -> Callable[..., float]:
    return lambda x, y, _: read(inference.line(x, y))


def _contingency(name: str, tables: Sequence[Values]) -> list[list[float]]:
    """Counts under two keys, or else one row of counts for each argument."""
    first = tables[0]
    if len(tables) > 1 or len(first.dimensions) != 2:
        return [_floats(name, aligned(row, first)) for row in tables]
    cells = dict(zip(first.keys, _floats(name, first.items), strict=True))
    rows, columns = (list(dict.fromkeys(key[axis] for key in first.keys)) for axis in (0, 1))
    return [[cells.get((row, column), 0) for column in columns] for row in rows]


def _chi_square(name: str, field: str, *arguments: Values) -> Values:
    words = [one.items[0] for one in arguments if _is_text(one)]
    tables = [one for one in arguments if not _is_text(one)]
    if not tables or words not in ([], ["yates"]):
        raise ExpressionError(f'{name} takes counts, and then "yates" for the continuity correction.')
    counts = _contingency(name, tables)
    if len(counts[0]) < 2 or any(count < 0 or count % 1 for row in counts for count in row):
        raise ExpressionError(f"{name} takes whole counts in at least two categories.")
    return Values([as_decimal(name, lambda: getattr(inference.chi_square(counts, yates=bool(words)), field))])


def _standard_error(name: str, sample: list[Decimal]) -> Decimal:
    if len(sample) < 2:
        raise ExpressionError(f"{name} needs at least two values, and has one.")
    return statistic("std", sample) / Decimal(len(sample)).sqrt()


def _sem(values: Values, *over: Values) -> Values:
    if not all(map(_is_text, over)):
        raise ExpressionError("sem takes one source or list, as in sem([a, b]).")
    numbers = _exact("sem", values.items)
    return _each_group(values, over, lambda group: _standard_error("sem", [numbers[i] for i in group]))


def _interval(
    name: str, end: Callable[[Decimal, Decimal], Decimal], values: Values, *others: Values
) -> Values:
    """`end` takes the mean and the half-width of Student's interval."""
    levels = [level for one in others if not _is_text(one) for level in _exact(name, one.items)] or [
        _USUAL_LEVEL
    ]
    if len(levels) > 1 or not 0 < levels[0] < 1:
        raise ExpressionError(f"{name} takes one source, and a level between 0 and 1, as in {name}(x, 0.9).")
    numbers = _exact(name, values.items)

    def of(group: list[int]) -> Decimal:
        sample = [numbers[i] for i in group]
        error = _standard_error(name, sample)
        t = as_decimal(name, lambda: distributions.t_of_p(float(1 - levels[0]), len(sample) - 1))
        return end(statistic("mean", sample), t * error)

    return _each_group(values, [one for one in others if _is_text(one)], of)


def _functions() -> dict[str, Callable[..., Values]]:
    functions: dict[str, Callable[..., Values]] = {"sem": _sem}
    fields = {"": "statistic", "_p": "p", "_df": "df"}
    for suffix, field in fields.items():
        t_tests = {f"ttest{suffix}": inference.student, f"welch{suffix}": inference.welch}
        functions |= {name: partial(_of_two_groups, name, test, field) for name, test in t_tests.items()}
        name = f"ttest_paired{suffix}"
        functions[name] = partial(_of_differences, name, inference.t_against_zero, field)
        functions[f"chi2{suffix}"] = partial(_chi_square, f"chi2{suffix}", field)
        if field == "df":
            continue
        name = f"mannwhitney{suffix}"
        functions[name] = partial(_of_two_groups, name, inference.mann_whitney, field)
        name = f"wilcoxon{suffix}"
        functions[name] = partial(_of_differences, name, inference.wilcoxon, field)
        for correlation in (inference.pearson, inference.spearman, inference.kendall):
            name = correlation.__name__ + suffix
            functions[name] = partial(_of_pairs, name, _field(correlation, field))
    of_line: dict[str, Callable[..., float]] = {
        "slope": attrgetter("slope"),
        "slope_se": attrgetter("stderr"),
        "intercept": attrgetter("intercept"),
        "r2": lambda line: line.rvalue**2,
    }
    functions |= {name: partial(_of_pairs, name, _of_line(read)) for name, read in of_line.items()}
    ends = {
        "ci_low": lambda mean, half: mean - half,
        "ci_high": lambda mean, half: mean + half,
        "ci_half": lambda _, half: half,
    }
    return functions | {name: partial(_interval, name, end) for name, end in ends.items()}


# Each function, with the most arguments that it takes.
FUNCTIONS = {name: (function, _MOST_ARGUMENTS) for name, function in _functions().items()}
