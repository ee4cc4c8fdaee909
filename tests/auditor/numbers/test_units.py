from decimal import Decimal, localcontext

import pytest

from auditor.numbers import units


@pytest.mark.parametrize(
    ("value", "given", "wanted", "expected"),
    [
        ("512", "MiB", "GiB", "0.5"),
        ("1", "GiB", "MB", "1073.741824"),
        ("90", "Minutes", "h", "1.5"),
        ("250", "µs", "ms", "0.25"),
        ("2", "days", "hrs", "48"),
    ],
)
def test_conversions_are_exact_in_any_context(value, given, wanted, expected):
    with localcontext(prec=2):
        converted = units.convert(Decimal(value), units.unit_named(given), units.unit_named(wanted))
    assert converted == Decimal(expected)


@pytest.mark.parametrize("symbol", ["kb", "Mb", "pp", "m", "S", "MB/s"])
def test_a_symbol_with_another_meaning_is_no_unit(symbol):
    assert units.unit_named(symbol) is None


def test_a_size_is_no_time():
    with pytest.raises(ValueError, match="MB is a size, and s is a time"):
        units.convert(Decimal(1), units.unit_named("MB"), units.unit_named("s"))


@pytest.mark.parametrize(
    ("printed", "suffix"),
    [
        ("41.2", ""),
        (r"$41.2\,\mathrm{GiB}$", "GiB"),
        ("(3.1 ± 0.2) ms.", "ms"),
        (r"2 \times 10^{3} s", "s"),
        ("24-hour", "hour"),
        (r"\SI{41.2}{\gibi\byte}", "gibibyte"),
    ],
)
def test_the_suffix_of_a_printed_number(printed, suffix):
    assert units.suffix_of(printed) == suffix
