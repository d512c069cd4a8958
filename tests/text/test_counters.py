import re
from math import hypot
from xml.etree.ElementTree import fromstring

import pytest

from arcani.drawing import slots
from arcani.drawing.pieces import Pieces
from arcani.drawing.scenes import Scene
from arcani.formats.rulebook.intrigue_rules import intrigue_rules
from arcani.formats.scenario import read_scenario
from arcani.intrigue.knowledge import SeenLegion, Sighting
from arcani.intrigue.terms import Health, Name, Rank

WORLD = read_scenario("two-kings", intrigue_rules())
TROYES = WORLD.places["Troyes"]


@pytest.mark.parametrize("places", [[], [TROYES]])
@pytest.mark.parametrize(
    ("kingdoms", "each"), [(1, 1), (1, 2), (1, 3), (2, 2), (2, 3), (5, 3), (64, 3)]
)
def test_counters_stay_within_their_hex_however_many_stand_there(kingdoms, each, places):
    names = [f"K{n}" for n in range(kingdoms)]
    crowd = [
        piece
        for name in names
        for piece in [
            SeenLegion(Name(name, "Host"), TROYES.at, 1),
            Sighting(Name(name, "Duke"), Rank.DUKE, "Troyes", TROYES.at, Health.LIGHT, 1),
            Sighting(Name(name, "Spy"), Rank.AGENT, "Troyes", TROYES.at, Health.GOOD, 1),
        ][:each]
    ]
    scene = Scene(title="", map=WORLD.map, kingdoms=names, places=places, present=crowd)
    (counters,) = fromstring(Pieces(scene).svg()).iterfind(".//g[@class='piece counters']")
    assert len(counters) == (len(crowd) if len(crowd) <= 6 else min(kingdoms, 6))
    for counter in counters:
        x, y, scale = map(float, re.findall(r"-?[\d.]+", counter.get("transform")))
        assert hypot(x, y) + slots.COUNTER * scale < 26.1
