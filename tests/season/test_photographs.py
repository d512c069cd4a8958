"""A photograph used as a map keeps its pixels and its orientation, and nothing else."""

import re
from base64 import b64decode
from io import BytesIO

import pytest
from hypothesis import given
from hypothesis import strategies as st
from PIL import ExifTags, Image, PngImagePlugin

from arcani.formats import pictures
from arcani.formats.picture_metadata import without_metadata
from arcani.formats.pictures import Backdrop, Picture, read_picture
from arcani.formats.scenario.writing import picture_table
from arcani.formats.source import Source
from arcani.referee.campaigns.founding import Campaigns
from arcani.referee.campaigns.season import looks
from arcani.referee.campaigns.seating import Seating
from arcani.referee.links import HOST, Links
from arcani.store.database import Database
from arcani.web.app import create_app
from tests.conftest import EXAMPLES
from tests.web.conftest import client_of

HOME = b"12 Acacia Avenue"
ORIENTATION = ExifTags.Base.Orientation


def photograph(kind="JPEG", mode="RGB", orientation=6, endian="<", **options):
    """It has the address wherever a camera or an editor could put it."""
    exif, text = Image.Exif(), PngImagePlugin.PngInfo()
    exif.endian = endian
    exif[ExifTags.Base.Make] = HOME.decode()
    exif[ORIENTATION] = orientation
    exif[ExifTags.IFD.GPSInfo] = {ExifTags.GPS.GPSAreaInformation: HOME}
    text.add_text("Place", HOME.decode())
    text.add_text("Packed", HOME.decode(), zip=True)
    text.add_itxt("XML:com.adobe.xmp", HOME.decode())
    text.add(b"prVt", HOME, after_idat=True)
    hidden = {"exif": exif, "pnginfo": text, "xmp": HOME, "comment": HOME, "icc_profile": HOME}
    iptc = b"\xff\xed" + (len(HOME) + 2).to_bytes(2) + HOME
    image = Image.effect_noise((60, 40), 90).convert(mode)
    image.save(file := BytesIO(), kind, extra=iptc, **hidden, **options)
    return file.getvalue() + HOME


def assert_bare(data, original):
    after, before = Image.open(BytesIO(data)), Image.open(BytesIO(original))
    assert after.convert("RGBA").tobytes() == before.convert("RGBA").tobytes()
    assert dict(after.getexif()) == {ORIENTATION: before.getexif()[ORIENTATION]}
    assert not {"icc_profile", "Packed"} & set(after.info)
    assert HOME not in data


@pytest.mark.parametrize(
    "options",
    [
        {},
        {"endian": ">", "orientation": 8},
        {"progressive": True, "restart_marker_blocks": 2},
        {"mode": "CMYK"},
        {"keep_rgb": True},
        {"kind": "MPO", "save_all": True, "append_images": [Image.new("RGB", (8, 8))]},
        {"kind": "PNG"},
        {"kind": "PNG", "mode": "P", "transparency": 0},
    ],
)
def test_only_the_pixels_and_the_orientation_are_kept(options):
    original = photograph(**options)
    data = read_picture(Source("map", original)).data
    assert_bare(data, original)
    assert without_metadata(data) == data


def test_a_comment_between_the_scans_of_a_jpeg_goes_too():
    original = photograph(progressive=True)
    first, scan, last = original.rpartition(b"\xff\xda")
    comment = b"\xff\xff\xfe" + (len(HOME) + 2).to_bytes(2) + HOME
    assert without_metadata(first + comment + scan + last) == without_metadata(original)


@given(st.sampled_from([photograph(), photograph("PNG")]), st.integers(8, 900), st.binary())
def test_a_damaged_picture_keeps_its_digest_from_one_reading_to_the_next(original, cut, noise):
    picture = Picture(original[:cut] + noise)
    assert Picture(picture.data).digest == picture.digest


@pytest.mark.parametrize("kind", ["JPEG", "PNG"])
@pytest.mark.parametrize("stored_whole", [False, True])
def test_no_way_out_has_the_metadata(database, tmp_path, monkeypatch, kind, stored_whole):
    original = photograph(kind)
    with monkeypatch.context() as earlier_release:
        earlier_release.setattr(pictures, "without_metadata", bytes)
        whole = Picture(original)
        table = picture_table(Backdrop(whole.digest, 0, 0, 600, 400), whole)
        scenario = Source.from_text((EXAMPLES / "frontier.toml").read_text("utf-8") + table)
        if not stored_whole:
            earlier_release.undo()
        game = Campaigns(database).new("rhine", scenario)
        first_export = Source("", game.export())

    app, look = create_app(database, background=False), looks.page_look(database, "rhine")
    seat = client_of(app, Seating(database, game).issue("Huns"))
    host = client_of(app, Links(database).issue(HOST))
    draft = host.post("/api/host/editor/beginning", files={"scenario": scenario.data}).json()
    draft = {"scenario": draft["scenario"], "picture": vars(look.backdrop)}
    files = [
        seat.get("/api/campaigns/seat/map.svg").text,
        host.post("/api/host/editor/file", json=draft).text,
        game.export().decode(),
    ]
    for number, export in enumerate([first_export, Source("", game.export())]):
        elsewhere = Database(tmp_path / f"{number}.db")
        files.append(Campaigns(elsewhere).import_(export).export().decode())
        elsewhere.close()
    Campaigns(database).import_(first_export)  # the same picture, so there is no clash
    files.append(game.export().decode())

    assert_bare(client_of(app).get(look.address).content, original)
    for file in files:
        (embedded,) = re.findall(r"(?:/9j/|iVBOR)[\w+/=]{99,}", file)
        assert_bare(b64decode(embedded), original)
