import json

import pytest

from arcani.errors import Refused
from arcani.formats.maps import read_map
from arcani.formats.source import Source
from tests.formats.test_text_mapper import noted, places, read, terrain
from tests.formats.tiled import (
    FOREST,
    GRASS,
    SEA,
    TILES,
    TOWN,
    UNNAMED,
    as_json,
    layer,
    packed,
    tmx,
)

FLIPPED = [GRASS, FOREST | 0x8000_0000, SEA | 0xF000_0000, 0, UNNAMED | 0x1000_0000, TOWN]
TERRAIN = {"0101": "grass", "0201": "forest", "0301": "sea", "0202": "tile-5", "0302": "plain"}
LAWN = layer([GRASS] * 36, 6)


def data(attributes, text):
    return tmx(f'<layer width="3" height="2"><data {attributes}>{text}</data></layer>')


def json_layer(**fields):
    return json.dumps(as_json({"type": "tilelayer", "width": 3, "height": 2} | fields))


def objects(*things, more=""):
    return f"<objectgroup {more}>{''.join(things)}</objectgroup>"


@pytest.mark.parametrize(
    "text",
    [
        tmx(layer(FLIPPED)),
        data("", "".join(f'<tile gid="{tile}"/>' if tile else "<tile/>" for tile in FLIPPED)),
        data('encoding="base64"', f"\n  {packed(FLIPPED)}\n"),
        data('encoding="base64" compression="zlib"', packed(FLIPPED, "zlib")),
        data('encoding="base64" compression="gzip"', packed(FLIPPED, "gzip")),
        tmx(layer(FLIPPED)).replace("<map", '<!DOCTYPE map SYSTEM "map.dtd"><map'),
        json_layer(data=FLIPPED),
        f"```json\n{json_layer(data=FLIPPED)}\n```",
        json_layer(data=packed(FLIPPED), encoding="base64", compression=""),
        json_layer(data=packed(FLIPPED, "gzip"), encoding="base64", compression="gzip"),
        json_layer(chunks=[{"x": 0, "y": 0, "width": 3, "height": 2, "data": FLIPPED}]),
    ],
    ids=range(11),
)
def test_every_way_of_saving_gives_the_same_map(text):
    for encoding in ("utf-8", "utf-8-sig", "utf-16"):
        survey = read_map(Source("map", text.encode(encoding)))
        assert terrain(survey) == TERRAIN
        assert places(survey) == [("Town 0302", "town", "0302")]


@pytest.mark.parametrize(
    ("axis", "index", "layout", "centres"),
    [
        ("x", "odd", "even-q", [(32, 28), (80, 56), (176, 280)]),
        ("x", "even", "odd-q", [(32, 56), (80, 28), (176, 252)]),
        ("y", "odd", "even-r", [(32, 28), (96, 28), (224, 204)]),
        ("y", "even", "odd-r", [(64, 28), (128, 28), (256, 204)]),
    ],
)
@pytest.mark.parametrize("nudge", [(0, 0), (18, 15), (-18, 15), (18, -15), (-18, -15)])
def test_a_point_lies_in_the_hex_around_it(axis, index, layout, centres, nudge):
    things = (
        f'<object name="P{n}" type="city" x="{x + nudge[0]}" y="{y + nudge[1]}"><point/></object>'
        for n, (x, y) in enumerate(centres)
    )
    survey = read(tmx(LAWN, objects(*things), staggeraxis=axis, staggerindex=index))
    assert survey.map.layout == layout
    assert [str(place.at) for place in survey.places] == ["0101", "0201", "0405"]


@pytest.mark.parametrize(
    "group",
    [
        objects('<object name="Enns" class="Town" x="144" y="252" width="64" height="56"/>'),
        objects(f'<object name="Enns" gid="{TOWN}" x="144" y="308" width="64" height="56"/>'),
        objects(
            '<object name="Enns" type="town" x="204" y="248" width="64" height="56" rotation="90"/>'
        ),
        objects(
            '<object name="Enns" type="town" x="0" y="0">'
            '<polygon points="166,270 186,270 176,290"/></object>'
        ),
        objects('<object name="Enns" x="176" y="280"/>', more='name="Towns"'),
        objects('<object name="Enns" x="176" y="280"/>'),
        objects(
            '<object name="Enns" x="176" y="280"><properties>'
            '<property name="kind" value="town"/></properties></object>'
        ),
        objects(
            '<object type="town" x="176" y="280"/>',
            '<object x="156" y="280" width="40" height="12"><text>Enns</text></object>',
        ),
        '<group offsetx="100">'
        + objects('<object name="Enns" type="town" x="76" y="80"/>', more='offsety="200"')
        + "</group>",
    ],
    ids=range(9),
)
def test_an_object_of_any_shape_stands_where_its_middle_is(group):
    assert places(read(tmx(LAWN, group))) == [("Enns", "town", "0405")]


@pytest.mark.parametrize(("version", "at"), [("1.8.2", "2101"), ("1.10.2", "2001")])
def test_an_odd_width_is_rounded_as_that_version_of_tiled_does(version, at):
    town = objects('<object type="town" x="972" y="40"/>')
    text = tmx(layer([GRASS] * 30, 30), town, tilewidth=65, hexsidelength=33, tiledversion=version)
    assert str(read(text).places[0].at) == at


def test_whatever_is_left_out_is_named():
    things = objects(
        '<object name="Secret" type="town" x="32" y="28" visible="0"/>',
        '<object name="Atlantis" type="city" x="-500" y="28"/>',
        '<object name="Stamped" template="town.tx" x="32" y="28"/>',
        '<object name="Danube" x="32" y="28"><polyline points="0,0 9,9"/></object>',
        '<object name="Start" type="spawn" x="80" y="56"/>',
        '<object name="Suburb" type="village" x="176" y="280"/>',
        '<object name="Enns" type="city" x="176" y="280"/>',
    )
    flood = f'<group name="Flood" visible="0">{layer([SEA] * 6)}</group>'
    survey = read(tmx(LAWN, flood, '<imagelayer name="Scan"/>', things))
    assert set(terrain(survey).values()) == {"grass"}
    assert places(survey) == [("Enns", "city", "0405")]
    for name in ("Secret", "Atlantis", "Stamped", "Danube", "Start", "Suburb", "Flood", "Scan"):
        assert name in noted(survey)


def test_a_higher_layer_covers_a_lower_one():
    text = tmx(layer([SEA, SEA, FOREST, SEA], 4), layer([0, GRASS, TOWN, UNNAMED], 4))
    assert list(terrain(read(text)).values()) == ["sea", "grass", "forest", "sea"]
    assert terrain(read(text, terrain=["5=lava"]))["0401"] == "lava"


@pytest.mark.parametrize("name", ["ship", "Whale 2", ""])
def test_an_unknown_decoration_leaves_known_terrain_as_it_is(name):
    tiles = f'<tile id="0" type="sea"/><tile id="1" type="{name}"/>'
    survey = read(tmx(layer([1, 1, 1]), layer([0, 2, 0]), tileset=f"<tileset>{tiles}</tileset>"))
    assert set(survey.map.terrain.values()) == survey.map.impassable == {"sea"}
    [tile] = survey.unknown_tiles
    assert f"left out: {tile.name} (as at 0201)" in noted(survey)


def test_tiles_with_no_known_meaning_are_listed_and_warned_of():
    text = tmx(layer([1, 2, 3]), tileset='<tileset><tile id="2" type="blue"/></tileset>')
    assert [tile.number for tile in read(text).unknown_tiles] == [1, 2, 3]
    assert read(text).notes[0].startswith("No terrain was understood")
    explained = read(text, terrain=["1=sea", "3=none"])
    assert [tile.number for tile in explained.unknown_tiles] == [2]
    assert "No terrain" not in noted(explained)


def test_a_layout_that_is_given_leaves_objects_in_their_hexes():
    objects = '<objectgroup><object name="Ostia" type="city" x="80" y="56"/></objectgroup>'
    survey = read(tmx(layer([GRASS] * 6), objects), layout="odd-r")
    assert (survey.map.layout, places(survey)) == ("odd-r", [("Ostia", "city", "0201")])


def test_the_referee_explains_tiles_by_number_or_name():
    survey = read(tmx(layer(FLIPPED)), terrain=["5=village", "tile-1=lava", "forest=hill"])
    assert terrain(survey) == TERRAIN | {"0101": "lava", "0201": "hill", "0202": "plain"}
    assert ("Village 0202", "village", "0202") in places(survey)


@pytest.mark.parametrize("comment", ["// ours", "/* ours */"])
def test_a_comment_above_json_is_called_damage_on_its_line(comment):
    with pytest.raises(Refused, match="line 1: The JSON is damaged"):
        read(f"{comment}\n{json.dumps(as_json({'data': [2] * 6}))}")


def test_older_json_has_its_tiles_by_id():
    old = as_json({"data": [2] * 6}) | {"tilesets": [{"tiles": {"1": {"type": "marsh"}}}]}
    assert set(terrain(read(json.dumps(old))).values()) == {"marsh"}


def test_a_terrain_set_names_its_tiles():
    tileset = (
        '<tileset firstgid="7"><wangsets><wangset><wangcolor name="Sand"/><wangcolor name="Marsh"/>'
        '<wangtile tileid="1" wangid="0,2,0,2,0,1,0,2"/></wangset></wangsets></tileset>'
    )
    assert terrain(read(tmx(layer([8], 1), tileset=tileset))) == {"0101": "marsh"}


def test_an_infinite_map_moves_clear_of_negative_numbers():
    chunks = "".join(
        f'<chunk x="{x}" y="{y}" width="2" height="2">{tile},0,0,0</chunk>'
        for x, y, tile in ((-16, -16, SEA), (0, 0, GRASS))
    )
    town = objects('<object name="Enns" type="town" x="-736" y="-868"/>')
    survey = read(tmx(f'<layer><data encoding="csv">{chunks}</data></layer>', town, infinite=1))
    assert terrain(survey) == {"0101": "sea", "1717": "grass"}
    assert places(survey) == [("Enns", "town", "0101")]


def test_a_tileset_is_read_beside_a_file_and_never_for_an_upload(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "land.tsx").write_text(f"<tileset>{TILES}</tileset>")

    def naming(source):
        return tmx(layer([FOREST], 1), tileset=f'<tileset firstgid="1" source="{source}"/>')

    def from_disk(source):
        (tmp_path / "map.tmx").write_text(naming(source))
        return read_map("map.tmx")

    assert terrain(from_disk("land.tsx")) == {"0101": "forest"}
    unread = [read(naming("land.tsx")), read(naming(tmp_path / "land.tsx")), from_disk("lost.tsx")]
    for survey in unread:
        assert terrain(survey) == {"0101": "tile-2"}
        assert "could not be read" in noted(survey)


@pytest.mark.parametrize(
    ("text", "words"),
    [
        (tmx(LAWN, orientation="orthogonal"), r"square \(orthogonal\)"),
        (tmx(LAWN, orientation="isometric"), "isometric"),
        (tmx(LAWN, orientation="staggered"), r"isometric \(staggered\)"),
        (tmx(LAWN, tilewidth="wide"), 'damaged at "tilewidth"'),
        (tmx(LAWN, objects("<object/>"), tileheight=0), "no size"),
        (tmx(layer([0] * 6)), "no tiles"),
        (tmx(layer([1] * 301, 301)), "300 × 300"),
        (tmx(LAWN)[:-20], "line 6: The XML is damaged"),
        (data('encoding="csv"', "1,2,3"), "does not hold 3 × 2"),
        (data('encoding="csv"', "1,2,3,4,5,-6"), "does not hold 3 × 2"),
        (data('encoding="base64" compression="zlib"', "AAAA"), "does not hold 3 × 2"),
        (data('encoding="base64" compression="zstd"', "AAAA"), "zstd.*CSV, zlib or gzip"),
        (json_layer(data=[1, 1, 1, 1, 1, None]), "does not hold 3 × 2"),
        (json_layer(data=FLIPPED)[:-5], "The JSON is damaged"),
        (f"<tileset>{TILES}</tileset>", "a tileset, and not a map"),
        ('{"format": 1}', "not a map from Tiled"),
    ],
    ids=range(16),
)
def test_a_fault_is_named(text, words):
    with pytest.raises(Refused, match=f"map.txt.*{words}"):
        read(text)
