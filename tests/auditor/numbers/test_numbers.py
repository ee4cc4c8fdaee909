import json
from decimal import Decimal
from fractions import Fraction
from pathlib import Path

import pytest
from hypothesis import example, given
from hypothesis import strategies as st

from auditor.checking.comparison import Rule, compare
from auditor.numbers import grammar
from auditor.numbers.values import single

LINES = (Path(__file__).parents[2] / "data/number-forms.tsv").read_text(encoding="utf-8").splitlines()
FORMS = [line.split("\t") for line in LINES[1:]] + [
    ["from = 0.5 to 2e-3", "[0.5, 0.002]", "[0.0005, 0.002]"],
    ["1.5 ± 2e-3", "[1.5, 0.002]", "[0.0015, 0.002]"],
    ["900–1.2e3", "[900, 1200]", "[900000, 1200]"],
    ["3 to 5 million", "[3e6, 5e6]", "[3, 5e6]"],
    ["1.23(4)e-5", "[1.23e-5, 4e-7]", "[1.23e-5, 4e-2]"],
    ["(68 ± 3)%", "[0.68, 0.03]", "[68, 3]"],
    ["-0.5 to -0.2", "[-0.5, -0.2]", "[-0.5, 0.2]"],
    [r"\SIrange{5}{10}{\percent}", "[0.05, 0.1]", "[5, 10]"],
    ["$2^{10}$", "1024", "2"],
    ["$R^2 = 0.98$", "0.981", "2"],
    ["9.8 m/s^2", "9.81", "9.9"],
    ["$3{,}14$", "3.141", "314"],
    ["two hundred and five", "205", "200"],
    [r"$\lesssim 1$", "1", "1.1"],
    ["12 percent", "0.12", "12"],
    ["9007199254740993", "9007199254740993", "9007199254740992"],
]


@pytest.mark.parametrize(("printed", "passes", "fails"), FORMS)
def test_each_form_passes_and_fails(project, printed, passes, fails):
    project.write("values.json", f'{{"passes": {passes}, "fails": {fails}}}')
    bodies = (
        f"printed: '{printed}', source: {{artifact: values.json, pointer: /{key}}}"
        for key in ("passes", "fails")
    )
    results = project.results(*bodies)
    assert [result["verdict"] for result in results] == ["verified", "mismatch"]
    assert results[0]["printed"] == printed
    assert results[0]["observed"] == json.loads(passes)


@pytest.mark.parametrize(("printed", "passes", "fails"), FORMS)
def test_each_form_is_found_in_a_manuscript(project, printed, passes, fails):
    project.write("paper.txt", f"We measured {printed} in the end.\n")
    project.claims(f"printed: '{printed}', unverifiable: lost")
    outcome = project.audit("coverage", "paper.txt", "--format", "json")
    assert [number["status"] for number in outcome.json["numbers"]] == ["covered"]
    assert outcome.code == 0


@pytest.mark.parametrize(
    "text",
    [
        "3,14",
        "1 2",
        "5e",
        "1.5^x",
        "1/3",
        "5 +",
        "0.5, 0.6",
        "5 (of 7) %",
        "1½",
        "1‰",
        "1 dozen",
        "1 thousandth",
        "1 in five",
    ],
)
def test_a_doubtful_number_is_never_read_in_part(project, text):
    value = text[0] if text[0] != "0" else "0.5"
    project.write("v.json", value)
    project.claims(f"printed: '{text}', source: {{artifact: v.json}}")
    assert project.audit("run").code != 0


def verdict(text, value, **rule):
    return compare(grammar.parse(text), single(Decimal(value)), Rule(**rule)).verdict


digits = st.integers(-(10**12), 10**12)
places = st.integers(-330, 300)


@given(digits, places)
@example(125, -3)
@example(835, -127)
def test_the_interval_is_closed_and_half_a_unit_wide(mantissa, place):
    text = f"{mantissa}e{place}"
    for side in (-1, 1):
        assert verdict(text, f"{mantissa * 10 + 5 * side}e{place - 1}") == "verified"
        assert verdict(text, f"{mantissa * 10**9 + 500_000_001 * side}e{place - 9}") == "mismatch"


@given(st.floats(allow_nan=False, allow_infinity=False), st.integers(0, 14))
def test_whatever_python_prints_for_a_value_verifies(value, precision):
    assert verdict(f"{value:.{precision}e}", Decimal(value)) == "verified"


@given(
    digits,
    st.integers(0, 8),
    st.integers(-50, 50),
    st.sampled_from(["{m}e{e}", r"${m}\times10^{{{e}}}$", "{m} × 10^{e}", r"\num{{{m}e{e}}}"]),
)
def test_every_notation_gives_the_same_number(mantissa, decimals, exponent, form):
    parsed = grammar.parse(form.format(m=f"{Decimal(mantissa).scaleb(-decimals):f}", e=exponent)).numbers[0]
    assert Fraction(parsed) == mantissa * Fraction(10) ** (exponent - decimals)
    assert parsed.as_tuple().exponent == exponent - decimals


@given(digits, places, st.sampled_from(["<", "<=", ">", ">="]), st.sampled_from([-1, 0, 1]))
def test_a_bound_is_compared_as_written(mantissa, place, comparator, step):
    holds = {"<": step < 0, "<=": step <= 0, ">": step > 0, ">=": step >= 0}[comparator]
    found = verdict(f"{comparator} {mantissa}e{place}", f"{mantissa * 10**9 + step}e{place - 9}")
    assert found == ("verified" if holds else "mismatch")


@given(digits, places)
def test_exact_admits_only_equality(mantissa, place):
    assert verdict(f"{mantissa}e{place}", f"{mantissa}000e{place - 3}", exact=True) == "verified"
    assert verdict(f"{mantissa}e{place}", f"{mantissa * 10**9 + 1}e{place - 9}", exact=True) == "mismatch"


PIECES = [
    *"0159.,-+−–eE×x^{}()[]$%±<>=~ \\_⁻²٣ſİK",
    "10",
    "9999",
    " to ",
    " of ",
    r"\times",
    r"\num{",
    "six",
    " million",
]


@given(st.lists(st.sampled_from(PIECES), max_size=12).map("".join))
@example("ſix")
@example("0^-1")
@example("999^9999")
def test_any_text_is_parsed_or_refused(text):
    try:
        printed = grammar.parse(text)
    except ValueError:
        return
    assert all(number.is_finite() for number in printed.numbers)
    assert len(printed.numbers) == {"label": 0, "range": 2, "pair": 2}.get(printed.form, 1)
