import re
from decimal import Decimal, localcontext

import pytest
from hypothesis import example, given
from hypothesis import strategies as st

from auditor.numbers.decimals import DECIMAL_CONTEXT
from auditor.numbers.expressions import Expression
from auditor.numbers.values import in_order, single
from auditor.support.errors import ExpressionError

SOURCES = {
    "ours": "{column: accuracy, where: {model: ours}, by: [seed]}",
    "base": "{column: accuracy, where: {model: base}, by: [seed]}",
    "both": "{column: accuracy, by: [model, seed]}",
    "flipped": "{column: loss, by: [seed, model]}",
    "two": "{column: accuracy, where: {model: ours, seed: [42, 43]}, by: [seed]}",
    "lone": "{column: accuracy, where: {loss: {lt: 0.44}}, by: [model, seed]}",
    "rows": "{column: accuracy, where: {model: ours}}",
    "losses": "{column: loss, where: {model: ours}}",
    "others": "{column: accuracy, where: {model: base}}",
}


def sources_of(expression):
    words = re.findall(r'(?<!")\b\w+', expression)
    used = ", ".join(f"{name}: {source}" for name, source in SOURCES.items() if name in words)
    return f"artifact: scores.csv, sources: {{{used}}}"


@pytest.mark.parametrize(
    ("value", "expected"),
    [
        ("sum(ours > base)", 2),
        ("mean(ours - base)", 0.026),
        ("max(ours) / min(base) - 1", 0.926 / 0.88 - 1),
        ("[min(both), max(both)]", [0.88, 0.93]),
        ('mean(both, "seed")', [0.924, 0.898]),
        ("max(ours, base)", [0.921, 0.925, 0.93]),
        ("sum(both > flipped)", 6),
        ("sum(rows > losses)", 3),
        ("argmax(ours)", 44),
        ("len(both) + abs(-2) ** 3 + sqrt(16) + log10(1000)", 21),
        ("round(median(ours), 2) + floor(1.5) + ceil(1.5) + log(exp(1))", 4.93),
        ("std([1, 2, 3])", 1),
    ],
)
def test_value(project, value, expected):
    assert project.result(f"printed: 0, value: '{value}', {sources_of(value)}")["observed"] == pytest.approx(
        expected
    )


@pytest.mark.parametrize(
    ("holds", "verdict"),
    [
        ("ours > 0.92", "verified"),
        ("ours > base", "mismatch"),  # true of the lists, as Python compares them
        ("any(ours < base) and not all(ours < base)", "verified"),
        ("0.9 < ours < 0.926", "mismatch"),
        ("ours > base or base > 0.92", "verified"),
        ("[2, 1] > [1, 2]", "mismatch"),
        ('argmax(both, "model") == "ours"', "mismatch"),
        ('argmax(mean(both, "seed"), "model") == "ours"', "verified"),
        ("0.1 + 0.2 == 0.3 and 1 / 3 * 3 == 1", "verified"),
    ],
)
def test_holds(project, holds, verdict):
    assert project.result(f"holds: '{holds}', {sources_of(holds)}")["verdict"] == verdict


@pytest.mark.parametrize(
    ("holds", "cause"),
    [
        ("ours > two", "only one has (44)"),
        ("rows > others", "unequal keys"),
        ("ours > both", "cannot be paired"),
        ("ours", "not true or false"),
        ("all(ours)", "not true or false"),
        ("ours / 0 > 1", "divides by zero"),
        ("sqrt(-ours) > 1", "undefined"),
        ("log10(0 * ours) < 1", "infinite"),
        ("9 ** 9 ** 9 ** 9 > ours", "out of range"),
        ('argmin(both * 0, "model") == "ours"', "tie"),
        ('argmax(lone, "model") == "ours"', "lacks a rival"),
        ('ours != "a"', "is text"),
        ('mean(ours, "model") > 0', "not among"),
        ("ours > orus", "Did you mean 'ours'"),
        ("avg(ours) > 0", "not a function"),
        ("ours ^ 2 > 0", "power with **"),
        ('__import__("os").system("true")', "not allowed"),
        ("ours.real > 0", "not allowed"),
        ("[x for x in ours]", "not allowed"),
        ("ours >", "not an expression"),
        ('printed("nope") > 0', "no claim 'nope'"),
        ('printed("c0") > 0', "itself"),
    ],
)
def test_a_bad_expression_exits_2(project, holds, cause):
    project.claims(f"holds: '{holds}', {sources_of(holds)}")
    outcome = project.audit("run")
    assert outcome.code == 2
    assert cause in outcome.text


@pytest.mark.parametrize(
    ("keys", "verdict"),
    [
        ("""printed: 3.59, value: 'printed("c0") + printed("c1")'""", "verified"),  # 3.4 to 3.6
        ("""printed: 3.61, value: 'printed("c0") + printed("c1")'""", "mismatch"),
        ("""printed: 0.000, value: '(printed("c0") - 1.2) ** 2'""", "verified"),
        ("""printed: 30.1, value: 'printed("c2") / 2'""", "mismatch"),
        ("""holds: 'printed("c0") < printed("c1")'""", "verified"),
        ("""holds: 'printed("c0") > printed("c1")'""", "mismatch"),
        ("""holds: 'printed("c0") < 1.21'""", "error"),
        ("""printed: 1, value: '1 / (printed("c0") - 1.2)'""", "error"),
    ],
)
def test_printed_values_are_intervals(project, keys, verdict):
    printed = ["printed: 1.2", "printed: 2.3", "printed: 60, tolerance: exact"]
    assert project.results(*(f"{one}, unverifiable: lost" for one in printed), keys)[3]["verdict"] == verdict


LEAVES = st.sampled_from(
    ["x", "y", "0", "1.5", "1e9999", "True", '"a"', '"position"', "[1, 2]", "1j", "None", "0x1e"]
)
FORMS = [
    "({} + {})",
    "({} / {})",
    "({} ** {})",
    "({} < {})",
    "({} == {})",
    "({} and {})",
    "[{}, {}]",
    "-{}",
    "not {}",
]
FORMS += [
    f"{name}({{}})" for name in ("sqrt", "log", "exp", "std", "all", "len", "argmin", "floor", "printed")
]
FORMS += [f"{name}({{}}, {{}})" for name in ("round", "min", "mean", "argmax", "len")]
TREES = st.recursive(
    LEAVES, lambda inner: st.builds(str.format, st.sampled_from(FORMS), inner, inner), max_leaves=6
)


@given(TREES | st.text("xy01.e+-*/()[],<=\"'\\ \0é", max_size=12))
@example("round(x, 1e9999)")
@example("-" * 1500 + "x")
def test_any_expression_has_a_value_or_a_clear_error(text):
    inputs = {"x": single(Decimal(2)), "y": in_order([Decimal(0), Decimal(-3)])}
    try:
        expression = Expression(text, inputs)
        with localcontext(DECIMAL_CONTEXT):
            values = expression.evaluate(
                inputs | {f'printed("{name}")': inputs["x"] for name in expression.references}
            )
    except ExpressionError:
        return
    assert len(values.items) == len(values.keys) > 0
