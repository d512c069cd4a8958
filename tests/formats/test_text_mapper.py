import socket
from xml.etree import ElementTree

import pytest

from arcani.errors import Refused
from arcani.formats.maps import read_map
from arcani.formats.source import Source
from arcani.hexes import Hex, HexMap
from arcani.names import check_name
from tests.conftest import EXAMPLES


def read(text, **legend):
    return read_map(Source.from_text(text, "map.txt"), **legend)


def terrain(survey):
    return {str(at): word for at, word in survey.map.terrain.items()}


def places(survey):
    return [(place.name, place.kind, str(place.at)) for place in survey.places]


def noted(survey):
    return "\n".join(survey.notes)


def test_paths_styles_and_includes_are_no_hexes(monkeypatch):
    monkeypatch.delattr(socket, "socket")
    survey = read(
        """\
<g id="camp"><circle r="30"/></g>
# 0909 forest
grass attributes fill="#90ee90"
river path attributes stroke="blue"
camp path M 0,0 h 10
text font-size="12pt"
0001 grass
0204 forest
0204-0405 river "The Inn" left 20%
01.01-03.03 road
include https://example.org/more.txt
license <text>ours</text>
204 swamp
"""
    )
    assert terrain(survey) == {"0001": "grass", "0204": "forest"}
    assert survey.map.layout == "even-q"
    for left_out in ('"river" on line 9', '"road" on line 10', "more.txt", '13 "204 swamp"'):
        assert left_out in noted(survey)
    assert len(survey.notes) == 3


@pytest.mark.parametrize(
    ("words", "meant"),
    [
        ("dark-green fir-forest", "forest"),
        ("FOREST Dark-Green", "forest"),
        ("light-grey forest-hill", "hill"),
        ("white mountains cliff3 height9 arrow2", "mountains"),
        ("green trees", "forest"),
        ("dark-grey swamp2", "swamp"),
        ("water lake", "lake"),
        ("sand desert", "desert"),
        ("light-soil", "plain"),
        ("empty pyramid", "plain"),
        ("", "plain"),
        ("dark-grey lava", "lava"),
        ("dragon forest", "forest"),
        ('grass "Sea of Mountains" 30', "grass"),
        ("forest # was sea", "forest"),
        ("coast", "sea"),
        ("apoc-coast", "sea"),
        ("beach", "beach"),
        ("water\n0101 grass\n0101 dragon", "grass"),
    ],
)
def test_several_words_make_one_terrain(words, meant):
    assert terrain(read(f"0101 {words}")) == {"0101": meant}


@pytest.mark.parametrize(
    "line",
    [
        'soil town "Été"',
        'town "Été" 30 soil',
        '"Été" large-town',
        "town “Été”",
        'town "E\u0301te\u0301"',
        'town "&#201;t&eacute;"',
        'town uwp="B-12" name="Été" 20',
        'town "Été" "a second label" 12 rotate(30)',
        'town "Été',
        'town "Été" # was "Hiver"',
        'forest "The Wood"\n0101 town "Été"',
        'town\n0101 "Été"',
    ],
)
def test_a_place_takes_its_label(line):
    survey = read(f"0101 {line}")
    assert places(survey) == [("Été", "town", "0101")]
    assert terrain(survey)["0101"] in ("plain", "forest")


@pytest.mark.parametrize(
    "comment", [' # rename to "Trier"', "#“Trier”", ' # name="Trier"', ' # a 6" base, city']
)
def test_a_comment_names_nothing(comment):
    survey = read(f"0201 town{comment}\n0202#{comment}")
    assert places(survey) == [("Town 0201", "town", "0201")]
    assert list(terrain(survey)) == ["0201", "0202"]


def test_coast_is_water_unless_the_referee_says_otherwise():
    text = "0101 sea\n0102 coast\n0103 grass"
    assert not read(text).map.passable(Hex(1, 2))
    assert not read(text, impassable=["sea, mountain"]).map.passable(Hex(1, 2))
    assert read(text, terrain=["coast=beach"]).map.passable(Hex(1, 2))


@pytest.mark.parametrize(
    ("options", "layout"),
    [
        ("option horizontal", "even-r"),
        ("option swap-even-odd", "odd-q"),
        ("option horizontal\noption swap-even-odd", "odd-r"),
        ("option  swap-even-odd # as in the book\nOption Horizontal\noption horizontal", "odd-r"),
        ("# option horizontal\noption global\noption coordinates-format {X}.{Y}", "even-q"),
    ],
)
def test_the_obsidian_options_give_the_layout(options, layout):
    survey = read(f"0101 forest\n{options}")
    assert (survey.map.layout, survey.notes) == (layout, ())


def test_an_unknown_option_is_named():
    assert "option horizontal-rule" in noted(read("option horizontal-rule\n0101 forest"))


def test_a_layout_that_is_given_overrides_the_maps(arcani):
    text = "option horizontal\n" + "".join(f"{at} grass\n" for at in HexMap.plain(8, 10).terrain)
    assert arcani("map show - --json --layout ODD-Q", stdin=text).json["layout"] == "odd-q"
    assert "Did you mean odd-" in arcani("map show - --layout odd-z", stdin=text, status=2).err
    started = arcani("campaign new a --kingdoms 2 --map - --layout even-q", stdin=text)
    assert "closer together" in " ".join(started.out.split())
    assert arcani("campaign state a --json").json["map"]["layout"] == "even-q"


def test_every_place_gets_a_name_that_an_order_can_carry():
    labels = ["Ford", "FORD", "Ford 0103", "Ford", "", "A: b/c #1,\x1b", "0304", "x" * 90, "x" * 90]
    survey = read("\n".join(f'01{row:02} village "{label}"' for row, label in enumerate(labels, 1)))
    names = [place.name for place in survey.places]
    assert names[:7] == [
        *("Ford", "FORD 0102", "Ford 0103", "Ford 0104"),
        *("Village 0105", "A b c 1", "Village 0304"),
    ]
    assert len(set(map(check_name, names))) == len(labels)
    assert '"FORD" to FORD 0102' in noted(survey)


def test_the_referee_is_told_what_is_no_place_and_can_make_it_one():
    text = '0101 forest "Deep Wood"\n0102 hill keep "The Watch"\n0103 lava shrine\n0104 trees'
    survey = read(text)
    assert not survey.places
    for left_out in ('"Deep Wood" at 0101', '"The Watch" at 0102', "keep", "shrine", "lava"):
        assert left_out in noted(survey)
    survey = read(text, terrain=["Keep=Town, lava=mountain", "shrine=none", "forest=jungle"])
    assert places(survey) == [("The Watch", "town", "0102")]
    assert list(terrain(survey).values()) == ["jungle", "hill", "mountain", "jungle"]
    assert "shrine" not in noted(survey)


@pytest.mark.parametrize(
    ("said", "impassable"),
    [
        (None, {"ocean", "water", "lake"}),
        (["Sea, mountain", "lava"], {"ocean", "water", "mountains", "lava"}),
        (["none"], set()),
        (["marsh"], set()),
    ],
)
def test_the_referee_says_what_is_impassable(said, impassable):
    survey = read("0101 ocean\n0102 water\n0103 lake\n0104 mountains\n0105 lava", impassable=said)
    assert survey.map.impassable == impassable
    assert ("march over this water" in noted(survey)) == (said is not None)


@pytest.mark.parametrize(
    ("legend", "words"),
    [
        ({"terrain": ["lavva=sea"]}, "Did you mean lava"),
        ({"terrain": ["lava"]}, "like lava=mountain"),
        ({"impassable": ["lavva"]}, "Did you mean lava"),
    ],
)
def test_a_slip_in_the_legend_is_refused(legend, words):
    with pytest.raises(Refused, match=words):
        read("0101 lava", **legend)


def test_dotted_labels_are_kept_and_other_levels_left_out():
    survey = read("101.07 forest\n010100 hill\n010101 swamp\n03.04.02 sea")
    assert terrain(survey) == {"0101": "hill", "101.07": "forest"}
    assert "010101, 03.04.02" in noted(survey)


def test_a_map_with_negative_numbers_moves_and_keeps_its_shape():
    survey = read("-03-02 forest\n-02-02 hill\n0001 swamp")
    at = {word: at for at, word in survey.map.terrain.items()}
    assert at == {"forest": (1, 2), "hill": (2, 2), "swamp": (4, 5)}
    assert survey.map.distance(at["forest"], at["swamp"]) == survey.map.distance(
        Hex(-3, -2), Hex(0, 1)
    )
    assert "+4 columns and +4 rows" in noted(survey)


def test_the_picture_that_text_mapper_makes_holds_its_source():
    picture = '<?xml version="1.0"?>\n<svg>\n<!-- Source\n0101 town "A&#45;&#45;B"\n-->\n</svg>'
    assert places(read(picture)) == [("A--B", "town", "0101")]


@pytest.mark.parametrize(
    ("text", "words"),
    [("", "no hex"), ("include gnomeyland.txt", "no hex"), ("01.01 a\n301.01 a", "300 × 300")],
)
def test_what_is_no_playable_map_is_refused(text, words):
    with pytest.raises(Refused, match=f"map.txt: .*{words}"):
        read(text)


def test_kingdoms_are_seated_on_the_map_as_it_is(arcani, tmp_path):
    text = (EXAMPLES / "noricum.txt").read_text("utf-8").replace("2214 ", "0005 ")
    (tmp_path / "map.txt").write_text(text, "utf-8")
    legend = "--terrain keep=town --impassable sea,mountain"
    shown = arcani(f"map show map.txt --json {legend}").json
    assert "river" in arcani(f"campaign new a --kingdoms 3 --map map.txt {legend}").out
    state = arcani("campaign state a --json").json
    land = state["map"]
    assert (land["first-column"], land["impassable"]) == (0, ["mountains", "ocean"])
    assert {"0001", "2214"} < set(land["holes"])
    assert {at: word for word, hexes in land["terrain"].items() for at in hexes} == {
        at: word for at, word in shown["terrain"].items() if word != "plain"
    }
    kept = [{key: place[key] for key in ("name", "kind", "at")} for place in state["places"]]
    assert all(place in kept for place in shown["places"])
    assert [place["kind"] for place in kept].count("city") >= 4
    arcani("campaign bot a Franks Huns Visigoths")
    arcani("campaign resolve a")
    arcani("campaign export a a.json")
    arcani("campaign verify a.json")


@pytest.mark.parametrize(
    ("options", "words"),
    [
        ("--kingdoms 2 --map -", "too small"),
        ("--scenario two-kings --map -", "either a scenario"),
        ("--kingdoms 2 --impassable sea", "--map FILE"),
        ("--kingdoms 2 --layout odd-r", "--map FILE"),
    ],
)
def test_no_campaign_starts_on_a_map_that_will_not_do(arcani, options, words):
    assert words in arcani(f"campaign new a {options}", stdin="0101 grass", status=2).err
    assert arcani("campaign list --json").json["campaigns"] == []


def test_map_show_prints_and_draws(arcani, tmp_path):
    (tmp_path / "a&b.txt").write_text('0101 forest\n0201 lava town "Pons <i>Aeni</i> &lt;"')
    shown = arcani("map show a&b.txt --json --terrain lava=sea --svg map.svg").json
    assert shown["layout"] == "even-q"
    assert shown["terrain"] == {"0101": "forest", "0201": "sea"}
    assert shown["places"] == [{"name": "Pons Aeni <", "kind": "town", "at": "0201"}]
    assert "Pons Aeni <" in ElementTree.parse(tmp_path / "map.svg").getroot().itertext()
    assert "lava (as at 0201)" in arcani("map show a&b.txt").out


@pytest.mark.parametrize(
    "labels",
    [
        '"Oxbridge notes|Oxbridge"',
        '"Oxbridge|"',
        '"The Wolds" 30 rotate(30) "Oxbridge"',
        '"market" name="Oxbridge"',
    ],
)
def test_a_town_has_the_name_that_its_hex_shows(labels):
    assert places(read(f"0101 grass town {labels}")) == [("Oxbridge", "town", "0101")]


def test_a_cliff_along_an_edge_is_not_the_terrain_of_the_hex():
    text = "0101 light-green firs cliff1\n0102 green cliff0 cliff5\n0103 cliff"
    survey = read(text)
    assert terrain(survey) == {"0101": "forest", "0102": "plain", "0103": "cliff"}
    assert "cliff1 (as at 0101)" in survey.notes[0]
    assert terrain(read(text, terrain=["cliff1=hill"]))["0101"] == "hill"
