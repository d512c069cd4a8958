"""A table's size, as wargamers write it."""

import pytest

from arcani.errors import Refused
from arcani.formats.sites.sizes import parse_table
from arcani.raid.scenery import Size, Unit


@pytest.mark.parametrize(
    "text",
    ["4 x 3 ft", "4'x3'", "4’ × 3’", "4 FT by 3 Feet", '48" x 36"', "48″ x 36″", "4ft x 36 in."],
)
def test_feet_and_inches_are_read_however_they_are_typed(text):
    assert parse_table(text) == Size(1219, 914, Unit.INCHES)


@pytest.mark.parametrize("text", ["120 x 90 cm", "1.2m x 0,9m", "1200*900\xa0mm"])
def test_metric_sizes_are_read(text):
    assert parse_table(text) == Size(1200, 900, Unit.CENTIMETRES)


@pytest.mark.parametrize("text", ["4'6\" x 3'", "4 ft 6 x 3 ft", "4.5 x 3 ft"])
def test_a_side_may_have_both_feet_and_inches(text):
    assert parse_table(text) == Size(1372, 914, Unit.INCHES)


@pytest.mark.parametrize("text", ["4 x 3", "4 ft", "4 x 3 x 2 ft", "4 x 3 yd", "1,200 x 900 mm"])
def test_what_is_no_size_is_refused_with_an_example(text):
    with pytest.raises(Refused, match="4 x 3 ft"):
        parse_table(text)


@pytest.mark.parametrize("text", ["4 x 3 in", "120 x 90 ft"])
def test_a_slip_of_the_unit_is_refused(text):
    with pytest.raises(Refused, match="sides are from"):
        parse_table(text)
