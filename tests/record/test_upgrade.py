"""A club that was in the middle of an evening at revision 0009 goes on with it.

In the sample, turn 1's battle is paid, and Owl has spent that pay and been renamed Hoot. Turn 2 has
an agreed result and a lost mission. A raid is under way. The two files had gone to the hall before
`From home` joined and Alans got a new player.
"""

import gzip
import os
from contextlib import closing
from datetime import date
from pathlib import Path

import pytest

from arcani.referee import Campaigns, Database, Rosters, restore, verify
from arcani.referee.raids.founding import Raids
from arcani.referee.rosters.travel import bring_in
from arcani.skirmish.figures import Figure
from arcani.skirmish.log import Entry, Kind
from arcani.store.migrations import rosters_0009
from arcani.store.migrations.rosters_0009 import OldEntry, OldPart
from tests.record.clubs import cards, file_of, give, resolve, roster_file

SAMPLE = Path(__file__).parent.parent / "promises" / "club_in_format_3"
PAID = {"Hoot": (1, "heavy"), "Pip": (3, "none"), "Wren": (3, "none"), "From home": (3, "none")}

pytestmark = pytest.mark.both_databases


@pytest.fixture
def upgraded():
    """On SQLite the old file is opened as it is, and on PostgreSQL its backup is restored."""
    where = os.environ["ARCANI_DB"]
    if "://" in where:
        restore(SAMPLE / "backup.arcani")
    else:
        Path(where).write_bytes(gzip.decompress((SAMPLE / "backup.arcani").read_bytes()))
    with closing(Database()) as database:
        yield database


def test_its_ties_results_and_raids_pay_and_a_rewind_takes_old_pay_back(upgraded):
    club = Campaigns(upgraded).open("marches")
    assert cards(upgraded, "Rifles") == PAID
    resolve(club)
    # That result does not say who fought, so it pays those who are tied as the turn resolves.
    paid = {
        "Hoot": (2, "heavy"),
        "Pip": (4, "light"),
        "Wren": (5, "none"),
        "From home": (4, "none"),
    }
    assert cards(upgraded, "Rifles") == paid

    club.rewind(1)
    unpaid = PAID | {"Hoot": (-1, "none"), "Pip": (1, "none"), "Wren": (1, "none")}
    assert (cards(upgraded, "Rifles"), cards(upgraded, "Pikes")["Pip"]) == (unpaid, (1, "none"))
    resolve(club)
    assert (cards(upgraded, "Rifles"), cards(upgraded, "Pikes")["Pip"]) == (PAID, (1, "dead"))
    give(Raids(upgraded).open("mill"))
    assert cards(upgraded, "Rifles")["From home"] == (4, "none")
    verify(file_of(club))


def test_its_old_entries_can_be_undone(upgraded):
    rifles = Rosters(upgraded).open("Rifles")
    rifles.undo(5)
    for _ in range(4):
        rifles.undo()
    assert cards(upgraded, "Rifles")["Owl"] == (3, "heavy")
    assert list(cards(upgraded, "Rifles")) == ["Owl", "Pip", "Wren", "Gone"]


def test_files_that_left_before_the_upgrade_are_joined(upgraded, phone):
    assert "1 new entry" in bring_in(upgraded, SAMPLE / "rifles.json")[1].text
    assert cards(upgraded, "Rifles") == PAID | {"From the hall": (3, "none")}
    bring_in(phone, SAMPLE / "rifles.json")
    bring_in(phone, roster_file(upgraded, "Rifles"))
    assert cards(phone, "Rifles") == cards(upgraded, "Rifles")

    club = Campaigns(upgraded).import_(SAMPLE / "marches.json")
    assert len(club.seat("Alans").post.letters()) == 2
    assert club.seat("Alans").sheet().notes == ""
    assert club.club.night().rosters == {"Alans": ("Rifles",), "Britons": ("Pikes",)}
    assert club.seat("Alans").missions.current().state == "over"


def test_an_old_file_brings_back_nothing_that_has_been_changed_since(upgraded):
    club = Campaigns(upgraded).import_(SAMPLE / "marches.json")
    club.seat("Britons").keep_notes("A new plan")
    club.seat("Britons").give_orders("Stoat: counter")
    club.set_bot("Alans")
    assert Campaigns(upgraded).bring_in(SAMPLE / "marches.json").notes == [
        "The file has nothing new."
    ]


def test_old_tables_of_one_size_on_one_day_get_different_ids():
    def ids(name):
        entry = Entry(1, date(2026, 1, 1), Kind.IMPORT, "Imported 1 figure.")
        old = OldEntry(entry, None, None, {1: OldPart(None, "Came in with 3 points.")})
        return rosters_0009.upgraded("Rifles", {1: Figure(name, "Albion")}, [old]).uids[1]

    assert ids("Owl") == ids("Owl") != ids("Hans")
