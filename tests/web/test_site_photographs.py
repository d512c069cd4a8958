"""A photograph of a club's table: in a site's file, in a raid, and in the raid's record."""

import json
from base64 import b64encode
from datetime import timedelta
from io import BytesIO

import pytest
from PIL import ExifTags, Image

from arcani import limits
from arcani.errors import NotFound, Refused
from arcani.formats.pictures import Picture
from arcani.formats.rulebook.skirmish_rules import skirmish_rules
from arcani.formats.sites import bundled_sites, read_site
from arcani.formats.source import Source
from arcani.raid.state import Phase, Side
from arcani.referee.campaigns.season.looks import store_picture
from arcani.referee.envelope import Unverified
from arcani.referee.raids.founding import Pick, Raids
from arcani.referee.raids.records import verified
from arcani.referee.rosters.sample_raid import sample_roster
from arcani.store import clock
from arcani.store.seasons import SPARE_PICTURE_DAYS, load_picture
from tests.web.conftest import client_of

PLACE = "The club's secret hut"


def photograph(kind="JPEG", colour="green"):
    exif, file = Image.Exif(), BytesIO()
    exif.get_ifd(ExifTags.IFD.GPSInfo)[ExifTags.GPS.GPSAreaInformation] = PLACE.encode()
    Image.new("RGB", (64, 48), colour).save(file, kind, exif=exif.tobytes())
    assert PLACE.encode() in file.getvalue()
    return file.getvalue()


def mill_with(picture):
    mill = bundled_sites()["mill"].read_bytes()
    return Source("mill.toml", b"picture = '" + b64encode(picture) + b"'\n" + mill)


@pytest.fixture
def raid(database):
    sample_roster(database, "Rifles")
    return Raids(database).new("Mill", mill_with(photograph()), Pick("Rifles", ["Rifleman Owl"]))


def test_a_raid_links_its_picture_and_serves_it_without_its_place(app, raid, host_link):
    host, address = client_of(app, host_link), f"/pictures/{raid.setup().site.picture}"
    sheet = host.get("/api/raid/site", params={"raid": "Mill"}).json()["sheet"]
    assert f'href="{address}"' in sheet["plan"]["svg"]
    served = host.get(address).content
    assert Image.open(BytesIO(served)).size == (64, 48)
    assert PLACE.encode() not in served


def test_the_record_holds_the_picture_and_no_other_passes(raid):
    while (view := raid.known_to(Side.RAIDERS).view).phase is not Phase.OVER:
        raid.give_orders(Side.RAIDERS, view.turn, [])
    record = json.loads(raid.export())
    assert record["picture"] == Picture(photograph()).text
    verified(json.dumps(record))
    for other in ("", Picture(photograph(colour="red")).text):
        with pytest.raises(Unverified, match="picture"):
            verified(json.dumps(record | {"picture": other}))


def test_a_raids_picture_is_kept_when_spare_ones_go(database, raid, monkeypatch):
    store_picture(database, spare := Picture(photograph(colour="red")))
    later = clock.now() + timedelta(SPARE_PICTURE_DAYS + 1)
    monkeypatch.setattr(clock, "now", lambda: later)
    store_picture(database, Picture(photograph(colour="blue")))
    with database.reading() as connection:
        assert load_picture(connection, raid.setup().site.picture).data
        with pytest.raises(NotFound):
            load_picture(connection, spare.digest)


@pytest.mark.parametrize(
    ("data", "refusal"),
    [
        (b'<svg xmlns="http://www.w3.org/2000/svg"/>', "neither a PNG nor a JPEG"),
        (b"\x89PNG<svg/>", "damaged"),
        (b"\xff\xd8\xff<svg/>\xff\xd9", "damaged"),
        (photograph()[:-20], "cut short"),
        (photograph("PNG")[:-20], "cut short"),
        (photograph()[:-2] + bytes(limits.SITE_PICTURE_BYTES) + b"\xff\xd9", "at most 2 MB"),
    ],
    ids=["svg", "no png", "no jpeg", "short jpeg", "short png", "large"],
)
def test_only_a_whole_picture_within_the_limit_is_taken(data, refusal):
    with pytest.raises(Refused, match=f"line 1.*{refusal}"):
        read_site(mill_with(data), skirmish_rules())
