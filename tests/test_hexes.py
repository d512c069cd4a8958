import math

import pytest

from arcani import Refused
from arcani.hexes import Hex, HexMap, Layout


@pytest.mark.parametrize(
    ("layout", "distance"), [("even-q", 8), ("odd-q", 7), ("even-r", 9), ("odd-r", 9)]
)
def test_parity_is_that_of_the_printed_number(layout, distance):
    assert Layout(layout).distance(Hex.parse("0101"), Hex.parse("0805")) == distance


@pytest.mark.parametrize("layout", Layout)
@pytest.mark.parametrize("start", [Hex(1, 1), Hex(4, 5), Hex(5, 4)])
def test_distance_agrees_with_a_search_over_hexes_that_touch_on_paper(layout, start):
    def on_paper(at):
        along, across = at if layout.endswith("q") else at[::-1]
        shifted = along % 2 == layout.startswith("odd")
        return along * math.sqrt(3) / 2, across + shifted / 2

    land = HexMap.plain(9, 9, layout)
    steps, edge = {start: 0}, [start]
    for at in edge:
        for other in land.terrain.keys() - steps.keys():
            if math.dist(on_paper(at), on_paper(other)) < 1.01:
                steps[other] = steps[at] + 1
                edge.append(other)
    assert steps == {at: land.distance(start, at) for at in land.terrain} == land.walk(start)
    assert land.within(start, 3) == {at for at, far in steps.items() if far <= 3}


def test_a_walk_goes_around_impassable_terrain():
    terrain = {**HexMap.plain(3, 3).terrain, Hex(2, 1): "sea", Hex(2, 2): "sea"}
    land = HexMap(Layout.EVEN_Q, terrain, frozenset({"sea"}))
    assert land.walk(Hex(1, 1))[Hex(3, 1)] == 6
    assert set(land.walk(Hex(1, 1), 2)) == {Hex(1, 1), Hex(1, 2), Hex(1, 3)}


@pytest.mark.parametrize("label", ["0304", "03.04", "3,4", " 3, 4 "])
def test_a_label_is_column_then_row(label):
    assert Hex.parse(label) == Hex(3, 4)


def test_labels_past_99_are_dotted():
    assert [str(Hex(101, 7)), str(Hex(3, 4))] == ["101.07", "0304"]


@pytest.mark.parametrize("label", ["304", "10107"])
def test_a_label_that_could_be_split_two_ways_is_refused(label):
    with pytest.raises(Refused, match="ambiguous"):
        Hex.parse(label)


@pytest.mark.parametrize("layout", Layout)
def test_a_march_toward_a_goal_ends_on_the_first_hex_that_is_fewest_steps_from_it(layout):
    terrain = {
        at: "sea" if (at.column * 3 + at.row**2) % 7 < 2 else "plain"
        for at in HexMap.plain(9, 9).terrain
    }
    land = HexMap(layout, terrain, frozenset({"sea"}))
    for goal in (Hex(1, 1), Hex(1, 2), Hex(5, 5), Hex(9, 8)):
        steps = land.walk(goal, 6)
        for start in filter(land.passable, terrain):
            ends = [(steps[at], at) for at in land.walk(start, 2) if at in steps]
            assert land.toward(start, goal, 2, 6) == (min(ends)[1] if start in steps else None)
