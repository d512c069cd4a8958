import gzip

import pytest

from arcani import limits
from arcani.errors import Refused
from arcani.formats.maps import read_map
from arcani.formats.source import Source

TERRAINS = ["Blank", "Flat Grazing Land", "Hills Forest Mixed", "Water Ocean", "Mountains"]


def spot(x, y, level="WORLD"):
    return f'<location viewLevel="{level}" x="{x}" y="{y}" />'


def label(text, x, y, secret="false"):
    return f'<label mapLayer="Labels" isGMOnly="{secret}">{spot(x, y)}{text}</label>'


def feature(kind, x, y, name="", secret="false", layer="Features", secret_name="false"):
    return (
        f'<feature type="{kind}" mapLayer="{layer}" isGMOnly="{secret}">'
        f"{spot(x, y)}{label(name, x, y, secret_name)}</feature>"
    )


def xml(features="", labels="", lie="COLUMNS", year=2017, columns=("123", "411", "011"), first=0):
    """A tile is its terrain's digit, or * for a mountain that is for the GM only."""
    prefix = "Classic/" * (year == 2025)
    terrains = "\t".join(f"{prefix}{name}\t{n}" for n, name in enumerate(TERRAINS))
    tiles = {str(n): f"{n}\t1\t0\t0\t0\tZ\n" for n in range(10)} | {"*": "4\t1\t0\t1\t0\tZ\n"}
    lines = "".join(f"<tilerow>\n{''.join(map(tiles.get, one))}</tilerow>\n" for one in columns)
    return (
        f"<?xml version='{1.1 if year == 2025 else 1.0}' encoding='utf-16'?>\n"
        f'<map type="WORLD"\nhexOrientation="{lie}">\n'
        f'<gridandnumbering numberFirstCol="{first}" numberFirstRow="{first}" '
        'numberOrder="COL_ROW" />'
        f'<terrainmap>{terrains}</terrainmap>\n<maplayer name="Plots" isVisible="false"/>\n'
        f'<tiles viewLevel="WORLD" tilesWide="3" tilesHigh="3">\n{lines}</tiles>\n'
        f"<features>{features}</features><labels>{labels}</labels></map>"
    )


def wxx(text):
    return Source("map.wxx", gzip.compress(("\ufeff" + text).encode("utf-16-be")))


def places(survey):
    return {place.name: (place.kind, str(place.at)) for place in survey.places}


@pytest.mark.parametrize("year", [2017, 2025])
def test_terrain_settlements_and_their_labels_are_read(year):
    prefix = "Classic/" * (year == 2025)
    features = feature(f"{prefix}Settlement Capital", 150, 150, "Élan")
    features += feature(f"{prefix}Settlement Village", 375, 600)
    survey = read_map(wxx(xml(features, label("Eel Weir", 380, 690), year=year)))
    terrain = {str(at): word for at, word in survey.map.terrain.items()}
    assert [terrain[at] for at in ("0000", "0001", "0002", "0100", "0200")] == [
        *("grassland", "hills", "water", "mountains", "plain")
    ]
    assert (survey.map.layout, survey.map.impassable) == ("odd-q", {"water"})
    assert places(survey) == {"Élan": ("city", "0000"), "Eel Weir": ("village", "0101")}
    assert survey.notes == ("Blank hexes count as open land: 1 of them.",)


@pytest.mark.parametrize(
    ("lie", "first", "point", "layout", "at"),
    [
        ("ROWS", 0, (600, 375), "odd-r", "0101"),
        ("ROWS", 1, (750, 600), "even-r", "0303"),
        ("COLUMNS", 1, (375, 300), "even-q", "0201"),
    ],
)
def test_hexes_keep_their_stagger_and_their_numbers(lie, first, point, layout, at):
    survey = read_map(wxx(xml(feature("Settlement Town", *point, "Ayr"), lie=lie, first=first)))
    assert (survey.map.layout, places(survey)) == (layout, {"Ayr": ("town", at)})


def test_what_is_for_the_gm_only_is_left_out_and_listed():
    features = feature("Settlement City", 150, 150, "Lair", secret="true")
    features += feature("Settlement Town", 600, 150, "Den", layer="Plots")
    features += feature("Settlement Town", 600, 450, "Trap", secret_name="true")
    text = xml(features, label("Hoard", 600, 450, "true"), columns=("111", "*11", "111"))
    survey = read_map(wxx(text))
    assert places(survey) == {"Town 0201": ("town", "0201")}
    assert "mountains" not in survey.map.terrain.values()
    [note] = [note for note in survey.notes if "GM only" in note]
    assert all(name in note for name in ("Lair", "Den", "Trap", "Hoard", "column 1, row 0"))


def test_it_reads_alike_when_unpacked_or_saved_again():
    text = xml(feature("Settlement Town", 150, 150, "Ayr"))
    for data in (text.encode("utf-16"), text.replace("\n", "\r\n").encode()):
        assert read_map(Source("map.xml", data)) == read_map(wxx(text))


@pytest.mark.parametrize(
    ("source", "fault"),
    [
        (Source("map.wxx", wxx(xml()).data[:-20]), "cut short or damaged"),
        (wxx(xml(lie="SQUARE")), "not of hexes"),
        (wxx(xml(columns=("11", "111", "111"))), "should have 3 × 3 tiles"),
        (wxx(xml(columns=("191", "111", "111"))), "column 0, row 1 is damaged"),
        (wxx(xml(feature("Settlement Town", "nan", 1))), "where a number should"),
        (Source("map.png", b"\x89PNG\r\n"), "choose Editor"),
    ],
)
def test_a_refusal_names_its_cause(source, fault):
    with pytest.raises(Refused, match=fault):
        read_map(source)


def test_a_small_file_that_unpacks_to_a_huge_one_is_refused(monkeypatch):
    monkeypatch.setattr(limits, "UNPACKED_BYTES", limits.MEGABYTE)
    with pytest.raises(Refused, match="Unpacked, the file is over the limit of 1 MB"):
        read_map(Source("map.wxx", gzip.compress(b" " * 2 * limits.MEGABYTE)))


def test_a_map_that_numbers_its_rows_first_says_how_they_are_numbered_here():
    survey = read_map(wxx(xml().replace("COL_ROW", "ROW_COL")))
    assert "Arcani puts the column first" in survey.notes[0]


@pytest.mark.parametrize("drop", [165, 100, -100], ids=["below", "low in the hex", "high in it"])
def test_towns_one_above_another_each_take_their_own_free_label(drop):
    towns = "".join(feature("Settlement Town", 600, y) for y in (150, 450))
    labels = label("Lower", 600, 450 + drop) + label("Upper", 610, 150 + drop)
    found = places(read_map(wxx(xml(towns, labels))))
    assert found == {"Upper": ("town", "0200"), "Lower": ("town", "0201")}


def test_a_label_in_the_middle_of_the_next_hex_names_no_town():
    survey = read_map(wxx(xml(feature("Settlement Town", 600, 150), label("Moor", 600, 450))))
    assert list(places(survey)) == ["Town 0200"]


@pytest.mark.parametrize(("name", "start"), [("old.HXM", b"map\0"), ("map", b"\xac\xed\0\x05")])
def test_a_hexographer_map_is_sent_through_worldographer(name, start):
    with pytest.raises(Refused, match="Open it in Worldographer"):
        read_map(Source(name, start + b"\0sr"))
