"""Who joins a season, who leaves it, and what the club adds to it."""

import pytest

from arcani import limits
from arcani.declared import to_json
from arcani.errors import Conflict, NotFound, Refused
from arcani.formats.pictures import Backdrop, Picture, read_picture
from arcani.formats.rulebook.intrigue_rules import intrigue_rules
from arcani.formats.scenario.writing import picture_table
from arcani.formats.source import Source
from arcani.referee import verify
from arcani.referee.backups import back_up, restore
from arcani.referee.campaigns.founding import Campaigns
from arcani.referee.campaigns.season import looks
from arcani.referee.campaigns.season.invitations import ClaimedSeat, claim, claimed, invitation
from arcani.referee.campaigns.season.latecomers import add_latecomer
from arcani.referee.campaigns.season.players import give_name, wants_name
from arcani.referee.campaigns.season.watching import spectacle
from arcani.referee.campaigns.seating import Seating
from arcani.referee.links import Links
from arcani.store import seasons
from arcani.store.database import Database
from arcani.store.links import Role
from tests.conftest import EXAMPLES
from tests.season.conftest import picture

KEY, OTHER_KEY = "a" * 16, "b" * 16


def test_a_latecomer_gets_what_the_others_began_with_and_a_leaver_is_retired(database):
    game = Campaigns(database).new("war", kingdoms=4, seed="1", rules=intrigue_rules(edition=2))
    first = game.world()
    game.set_bot(first.kingdoms)
    for _ in range(3):
        game.resolve()
    shields = spectacle(database, "war").race
    add_latecomer(database, "war", "Albion")
    world = game.world()

    def kit(of, kingdom):
        places = sorted(place.kind for place in of.places.values() if place.owner == kingdom)
        return places, sorted((one.rank, one.level) for one in of.subjects[kingdom])

    assert kit(world, "Albion") == kit(first, "Franks")
    capital = world.places[world.kingdoms["Albion"].capital]
    assert sum(world.map.distance(capital.at, city.at) <= 7 for city in world.cities) == 2
    income = game.seat("Albion").view().income
    assert world.kingdoms["Albion"].gold == first.kingdoms["Franks"].gold + 3 * income
    assert looks.page_look(database, "war").shields["Franks"] == 0
    assert spectacle(database, "war").race != shields
    with pytest.raises(Conflict, match="already a kingdom"):
        add_latecomer(database, "war", "ALBION")

    game.seat("Huns").give_orders("Huns: give Albion 100")
    game.edit({"kingdoms": [{"name": "Huns", "remove": True}]})
    assert "retired" in [event["kind"] for event in to_json(game.gazette())["events"]]
    assert "Huns" not in {place.owner for place in game.world().places.values()}
    game.set_bot("Albion")
    game.resolve()
    assert game.status().out == ("Huns",)
    assert verify(Source("", game.export())).turns == 4


@pytest.mark.both_databases
def test_a_seat_is_claimed_once_and_its_claimant_can_ask_again(database, rhine):
    link = claim(database, "rhine", "franks", "Ann", KEY)
    assert claim(database, "rhine", "Franks", "Ann", KEY) == link
    with pytest.raises(Conflict, match="is taken"):
        claim(database, "rhine", "Franks", "Bob", OTHER_KEY)
    with pytest.raises(Conflict, match="Ann already plays Franks"):
        claim(database, "rhine", "Huns", "ann", OTHER_KEY)
    Seating(database, rhine).revoke("Franks")
    with pytest.raises(Conflict, match="is taken"):
        claim(database, "rhine", "Franks", "Ann", KEY)
    rhine.set_bot("Huns")
    seats = invitation(database, "rhine").seats
    assert [(one.player, one.free) for one in seats] == [("Ann", False), ("A bot", False)]
    Seating(database, rhine).issue("Franks", newcomer=True)
    assert spectacle(database, "rhine").players == {}


@pytest.mark.both_databases
def test_a_spectator_reads_only_letters_to_all_and_his_link_can_end(database, rhine, arcani):
    rhine.seat("Huns").post.write('To "all" of you', ["Franks"])
    arcani("campaign write rhine Huns Tremble --to all --unsigned")
    assert [(one.sender, one.text) for one in spectacle(database, "rhine").letters] == [
        (None, "Tremble")
    ]
    old, new = (arcani("campaign seats rhine --watch").out.strip() for _ in range(2))
    look_up = Links(database).look_up
    assert "/watch#" in new
    assert look_up(old.partition("#")[2]) is None
    assert look_up(new.partition("#")[2]).role is Role.SPECTATOR
    Campaigns(database).delete("rhine")
    assert look_up(new.partition("#")[2]) is None


def test_no_two_kingdoms_share_a_shield(database, rhine):
    looks.choose_shield(database, "rhine", "Franks", 40)
    assert looks.page_look(database, "rhine").shields == {"Franks": 40, "Huns": 1}
    with pytest.raises(Conflict, match="shield of Franks"):
        looks.choose_shield(database, "rhine", "Huns", 40)


@pytest.mark.both_databases
def test_a_picture_travels_in_a_scenario_an_export_and_a_backup(database, tmp_path, monkeypatch):
    ground = Picture(picture("JPEG"))
    table = picture_table(Backdrop(ground.digest, -5, 10, 600, 400), ground)
    scenario = Source.from_text((EXAMPLES / "frontier.toml").read_text("utf-8") + table)
    game = Campaigns(database).new("rhine", scenario)
    claim(database, "rhine", "Huns", "Ann", KEY)
    look = looks.page_look(database, "rhine")

    restore(back_up(database, tmp_path / "backup")[0], tmp_path / "restored.db")
    imported = Database(tmp_path / "imported.db")
    Campaigns(imported).import_(Source("", game.export()))
    for copy in (database, Database(tmp_path / "restored.db"), imported):
        assert looks.page_look(copy, "rhine") == look
        saved = b"".join(looks.with_picture(copy, look, f'<image href="{look.address}"/>'))
        assert saved.decode() == f'<image href="data:image/jpeg;base64,{ground.text}"/>'
        assert spectacle(copy, "rhine").players == {"Huns": "Ann"}
        copy.close()

    spare = Picture(picture())
    looks.store_picture(database, spare)
    monkeypatch.setattr(seasons, "SPARE_PICTURE_DAYS", -1)
    looks.store_picture(database, Picture(picture(size=(9, 9))))
    assert looks.stored_picture(database, ground.digest) == ground
    with pytest.raises(NotFound):
        looks.stored_picture(database, spare.digest)


@pytest.mark.parametrize(
    ("data", "fault"),
    [
        (lambda: picture(size=(8000, 8000), mode="1"), "8,000 × 8,000 pixels"),
        (lambda: picture("GIF"), "neither a PNG nor a JPEG"),
        (lambda: picture()[:12], "cut short"),
        (lambda: picture().ljust(limits.PICTURE_BYTES + 1), "limit of 10 MB"),
    ],
)
def test_an_unfit_picture_is_refused(data, fault):
    with pytest.raises(Refused, match=fault):
        read_picture(Source("map.png", data()))


def _free(database):
    return [seat.kingdom for seat in invitation(database, "rhine").seats if seat.free]


def test_a_seat_that_waits_for_a_member_misses_no_turns(database, rhine):
    Seating(database, rhine).share(Role.INVITATION)
    claim(database, "rhine", "Franks", "Ann", KEY)
    rhine.timetable.change(bot_after=1)
    rhine.resolve(1)
    assert (rhine.status().bots, _free(database)) == ({"Franks": "good"}, ["Huns"])


def test_a_later_invitation_offers_the_seats_that_bots_were_only_minding(database, rhine):
    rhine.timetable.change(bot_after=1)
    rhine.resolve(1)
    assert _free(database) == ["Franks", "Huns"]
    claim(database, "rhine", "Huns", "Ann", KEY)
    assert (rhine.status().bots, _free(database)) == ({"Franks": "good"}, ["Franks"])


def test_a_member_has_one_seat_at_a_time_and_another_once_he_is_out(database, rhine):
    add_latecomer(database, "rhine", "Albion")
    link = claim(database, "rhine", "Franks", "Ann", KEY)
    with pytest.raises(Conflict, match="already have the seat of Franks"):
        claim(database, "rhine", "Huns", "Annie", KEY)
    rhine.edit({"kingdoms": [{"name": "Franks", "remove": True}]})
    second = claim(database, "rhine", "Huns", "Ann", KEY)
    assert claimed(database, "rhine", KEY) == [
        ClaimedSeat("Franks", link, in_play=False),
        ClaimedSeat("Huns", second, in_play=True),
    ]
    assert claimed(database, "rhine", OTHER_KEY) == []


def test_a_replacement_is_asked_for_a_name_that_nobody_else_has(database, rhine):
    assert not wants_name(database, "rhine", "Franks")
    claim(database, "rhine", "Franks", "Ann", KEY)
    claim(database, "rhine", "Huns", "Bob", OTHER_KEY)
    assert not wants_name(database, "rhine", "Franks")
    Seating(database, rhine).issue("Franks", newcomer=True)
    assert wants_name(database, "rhine", "Franks")
    with pytest.raises(Conflict, match="Bob already plays Huns"):
        give_name(database, "rhine", "Franks", "bob")
    give_name(database, "rhine", "Franks", "cat")
    give_name(database, "rhine", "Franks", "Cat")
    assert spectacle(database, "rhine").players == {"Franks": "Cat", "Huns": "Bob"}
