import pytest

from shop.money import format_cents, percent_of


@pytest.mark.parametrize("cents, percent, expected", [(1000, 19, 190), (5, 10, 1), (49, 1, 0), (10000, 100, 10000)])
def test_percent_rounds_half_up(cents, percent, expected):
    assert percent_of(cents, percent) == expected


@pytest.mark.parametrize("cents, expected", [(1999, "19.99"), (0, "0.00"), (-1, "-0.01")])
def test_formats_cents(cents, expected):
    assert format_cents(cents) == expected
