"""A figure's profile, beside everything else that is done to a roster."""

import json
from contextlib import closing

import pytest

from arcani.chance.proofs import digest_of
from arcani.errors import Clash, Conflict, Refused
from arcani.formats.source import Source
from arcani.referee.raids.founding import Pick, Raids
from arcani.referee.rosters.roster import Rosters
from arcani.referee.rosters.travel import bring_in, whole_roster
from arcani.store.database import Database
from tests.promises.stored import run
from tests.skirmish.conftest import figure

FEN = {"Move": "12cm", "Cost": "57"}


@pytest.fixture
def home(rosters):
    return rosters.create("Orcs", file=Source.from_text("name,Move,Cost\nFen,12cm,57"))


@pytest.fixture
def pocket(tmp_path):
    with closing(Database(tmp_path / "pocket.db")) as database:
        yield database


@pytest.fixture
def away(database, home, pocket):
    return Rosters(pocket).open(bring_in(pocket, file_of(database))[0])


def file_of(database):
    return Source("orcs.json", whole_roster(database, "Orcs")[1])


def test_an_edit_changes_only_its_columns_and_can_be_undone(home):
    entry = home.amend("Fen", profile={"move": "", "COST": " 60 ", "Traits": "Slow"})
    assert entry.text == "Fen has no Move, Cost 60 and Traits Slow."
    assert figure(home, "Fen").profile == {"Cost": "60", "Traits": "Slow"}
    home.undo()
    assert list(figure(home, "Fen").profile.items()) == list(FEN.items())


def test_it_outlasts_a_rename_a_correction_and_a_copy(home):
    home.amend("Fen", name="Marl")
    home.correct("Marl", {"evade": 1}, points=1)
    home.copy("Marl", "Nib")
    home.amend("Marl", profile={"Cost": "1"})
    assert figure(home, "Nib").profile == FEN
    assert figure(home, "Marl").profile == FEN | {"Cost": "1"}


@pytest.mark.parametrize(
    ("profile", "words"),
    [
        ({"Race": "Elf"}, "column of its own"),
        ({"agility": "3"}, "column of its own"),
        ({" ": "3"}, "needs a heading"),
        ({"Cost": "\x1b[2J"}, "control character"),
        ({f"c{n}": "x" for n in range(41)}, "at most 40 columns"),
        ({f"c{n}": "x" * 2000 for n in range(3)}, "at most 5,000 characters"),
    ],
)
def test_a_bad_profile_is_refused(home, profile, words):
    for change, name in ((home.amend, "Fen"), (home.add, "Nib")):
        with pytest.raises(Refused, match=words):
            change(name, profile=profile)


def test_a_stale_page_clashes_only_over_the_same_column(home):
    home.amend("Fen", profile={"Cost": "60"})
    home.once(None, {1: {"profile": {"Move": "12cm", "New": ""}}}).amend(
        "Fen", profile={"Move": "9"}
    )
    with pytest.raises(Conflict, match="he has Move 9 and Cost 60"):
        home.once(None, {1: {"profile": {"Cost": "57"}}}).amend("Fen", profile={"Cost": "1"})


def test_two_devices_changes_to_different_columns_both_stand(database, pocket, home, away):
    home.amend("Fen", name="Marl", profile={"Cost": "60", "Hat": "Shako"})
    away.amend("Fen", profile={"Move": "", "hat": "Shako"})
    bring_in(database, file_of(pocket))
    bring_in(pocket, file_of(database))
    assert (
        figure(home, "Marl").profile
        == figure(away, "Marl").profile
        == {"Cost": "60", "Hat": "Shako"}
    )


@pytest.mark.parametrize(
    ("here", "there", "words"),
    [
        ({"Cost": "60"}, {"cost": "70"}, 'changed the column "cost" of Fen'),
        (*({f"{side}{n}": "x" for n in range(20)} for side in "ab"), "no room for both"),
    ],
)
def test_two_devices_clash_over_one_column_or_the_last_room(
    database, pocket, home, away, here, there, words
):
    home.amend("Fen", profile=here)
    away.amend("Fen", profile=there)
    with pytest.raises(Clash, match=words):
        bring_in(database, file_of(pocket))
    bring_in(database, file_of(pocket), replace=True)
    assert figure(home, "Fen") == figure(away, "Fen")


def test_a_whole_file_with_a_misshapen_profile_is_refused(database, home, pocket):
    whole = json.loads(file_of(database).data.replace(b"12cm", b"12\\u001bcm"))
    whole["checksum"] = digest_of(
        {k: v for k, v in whole.items() if k not in ("format", "version", "checksum")}
    )
    with pytest.raises(Refused, match="control character"):
        bring_in(pocket, Source.from_text(json.dumps(whole)))


def test_a_raid_whose_file_both_sides_get_holds_no_profile(database, home):
    raid = Raids(database).new("Night", "mill", Pick("Orcs"))
    assert [one.profile for one in raid.setup().raiders] == [{}]


def test_the_commands_set_it_and_show_it_and_a_campaign_carries_it(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    run("roster new Orcs")
    run("roster add Orcs Fen --profile Move=12cm --profile Hat=Shako")
    run("roster set Orcs Fen --profile Hat= --profile Cost=57")
    assert "Profile\n  Move  12cm\n  Cost  57\n" in run("roster show Orcs Fen")
    run("campaign new war --scenario two-kings")
    run("campaign tie war Huns Orcs")
    run("campaign export war war.json")
    run("campaign import war.json", "other.db")
    assert run("roster show Orcs --json", "other.db")["figures"][0]["profile"] == FEN
