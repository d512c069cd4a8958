"""The referee's edits, amendments, rewinds and ending."""

from pathlib import Path

import pytest

from tests.campaigns.conftest import entry, state

LATECOMER = """
kingdoms = [{ name = "Goths", capital = "Toulouse" }]
places = [{ name = "Toulouse", kind = "town", at = "0311", owner = "Goths" }]
characters = [{ name = "Goths/Alaric", rank = "king", base = "Toulouse" }]
"""


def news(arcani, kingdom):
    events = arcani(f"campaign report rhine {kingdom} --json").json["events"]
    return [event["text"] for event in events if event["section"] == "referee"]


@pytest.mark.parametrize(
    ("edit", "franks", "huns"),
    [
        ("--kingdom huns --gold 5", None, "holds 5 gold"),
        ("--character Scottas --level 9", None, "level 9 agent"),
        ("--character Attila --health weary", None, "weary"),
        ("--character Attila --base Tournai", "King Attila (Huns) is seen at Tournai", "Tournai"),
        ("--character Gundo --remove", "Gundo has left the map", None),
        ("--character Franks/Odo --rank duke --base Trier", "Duke Odo is at Trier", None),
        ("--legion 'Salian Host' --at 0505", "Salian Host stands at hex 0505", None),
        ("--legion Horde --kingdom Huns --at 0406", "Horde (Huns) stands at", "Horde stands at"),
        ("--place Trier --owner Huns", "Trier (0606) is held by Huns", "Trier (0606) is held"),
        ("--place Worms --owner neutral", None, "Worms (0906) is neutral"),
        ("--place Trier --kind town", "is a city no more", "is a city no more"),
        ("--place Metz --kind village --at 0505", "Metz (0505) is neutral", None),
        ("--sighting Scottas --kingdom Franks", "Agent Scottas (Huns) is seen at Worms", None),
        ("--sighting Edeco --kingdom Franks --remove", "no longer to be seen", None),
    ],
)
def test_an_edit_is_logged_and_told_to_those_who_could_see_it(rhine, edit, franks, huns):
    rhine(f"campaign edit rhine {edit}")
    for kingdom, expected in [("Franks", franks), ("Huns", huns)]:
        told = " ".join(news(rhine, kingdom))
        assert expected in told if expected else not told
    assert len(rhine("campaign log rhine --json").json["turns"][0]["edits"]) == 1


def test_whoever_is_in_a_legion_moves_with_it(rhine):
    rhine("campaign edit rhine --legion 'Salian Host' --at 0505")
    assert entry(state(rhine)["characters"], "Ragnar the Tall")["at"] == "0505"


@pytest.mark.parametrize(
    ("edit", "says"),
    [
        ("--place Tournai --owner Huns", "must be a place that Franks owns"),
        ("--place Worms --remove", "Edeco would be left without Worms"),
        ("--legion 'Salian Host' --remove", "Give a new base"),
        ("--character Clodio --remove", "no King"),
        ("--character Merovech --rank king", "two Kings"),
        ("--character Edeko --health dead", "Did you mean Edeco?"),
        ("--character Huns/Edeko --health dead", "Did you mean Edeco?"),
        ("--place Wrms --owner Huns", "Did you mean Worms?"),
        ("--character Edeco --gold 5", 'no key "gold"'),
        ("--character Edeco --health light", "change nothing"),
        ("--kingdom Goths --gold 5", 'needs "capital"'),
        ("--health dead", "Give a file"),
    ],
)
def test_an_edit_that_would_break_the_world_is_refused(rhine, edit, says):
    before = state(rhine)
    assert says in rhine(f"campaign edit rhine {edit}", status=2).err
    assert state(rhine) == before


def test_a_city_that_is_demoted_stays_on_everyones_map(rhine):
    rhine("campaign edit rhine --place Trier --kind town")
    assert (
        entry(rhine("campaign report rhine Huns --json").json["places"], "Trier")["kind"] == "town"
    )


def test_nobody_in_plain_sight_can_be_hidden(rhine):
    rhine("campaign edit rhine --character Merovech --base Worms")
    hide = "campaign edit rhine --sighting Merovech --kingdom Huns --remove"
    assert "plain sight" in rhine(hide, status=2).err


def test_a_long_dead_king_does_not_stand_in_for_the_living_one(rhine):
    rhine("campaign edit rhine --character Clodio --health dead")
    rhine("campaign state rhine --scenario interregnum.toml")
    rhine("campaign new saved --scenario interregnum.toml")
    for name in ("rhine", "saved"):
        news = rhine(f"campaign resolve {name} --turn 1 --json").json["gazette"]["events"]
        assert [event["heir"] for event in news if event["kind"] == "succession"] == ["Merovech"]
    assert "no King" in rhine("campaign edit rhine --character Merovech --rank duke", status=2).err


def test_a_file_of_edits_is_refused_whole(rhine):
    before = state(rhine)
    Path("edit.toml").write_text(LATECOMER.replace('base = "Toulouse"', 'base = "Tolosa"'))
    assert "edit.toml, line 4" in rhine("campaign edit rhine edit.toml", status=2).err
    assert state(rhine) == before


def test_a_kingdom_joins_late_and_a_rewind_takes_it_out_again(played):
    Path("edit.toml").write_text(LATECOMER)
    played("campaign edit rhine edit.toml")
    assert news(played, "Huns") == ["A new kingdom joins the game: Goths."]
    played("campaign orders rhine Goths -", stdin="Alaric: hire")
    played("campaign resolve rhine")
    assert "had not joined" in played("campaign report rhine Goths --turn 1", status=2).err
    played("campaign rewind rhine --to 1")
    played("campaign report rhine Goths", status=2)
    played("campaign export rhine all.json")
    played("campaign verify all.json")


def test_an_order_that_an_edit_has_spoiled_says_so(rhine):
    rhine("campaign orders rhine Franks franks-turn-1.txt")
    rhine("campaign edit rhine --character Wulfram --health dead")
    assert "no living character" in rhine("campaign orders rhine Franks").out


def test_an_amendment_of_the_terms_of_victory_is_refused_since_it_would_not_apply(rhine):
    Path("club.toml").write_text("[intrigue]\nrelocate-fee = 7\nlast-turn = 30\n")
    refusal = rhine("campaign amend rhine --rules club.toml", status=2).err
    assert "last-turn" in refusal
    assert "relocate-fee" not in refusal


def test_an_amendment_is_told_to_all_and_holds_from_the_next_turn(rhine):
    def fee():
        sheet = rhine("campaign orders rhine Franks - --json", stdin="Clodio: relocate Trier")
        return sheet.json["fees"]

    Path("club.toml").write_text("[intrigue]\nrelocate-fee = 7\n")
    rhine("campaign amend rhine --rules club.toml")
    assert "from turn 2 on: relocate-fee 500 to 7" in news(rhine, "Huns")[0]
    assert fee() == 500
    rhine("campaign resolve rhine")
    assert fee() == 7
    rhine("campaign amend rhine --rules club.toml", status=2)
    rhine("campaign rewind rhine --to 1")
    assert fee() == 500


def test_a_rewind_brings_everything_back_together_and_the_dice_fall_the_same(played):
    played("campaign orders rhine Franks -", stdin="Gundo: ride-and-guard Clodio\nAnsa: train")
    played("campaign resolve rhine")
    played("campaign orders rhine Franks -", stdin="Wulfram: assassinate Edeco\nAnsa: poison Edeco")
    third = state(played)
    assert third["escorts"]
    played("campaign resolve rhine")
    fourth = state(played)
    played("campaign edit rhine --character Gundo --health dead")

    played("campaign rewind rhine --to 3")
    assert state(played) == third
    played("campaign resolve rhine")
    assert state(played) == fourth


@pytest.mark.parametrize("kingdom", ["Franks", "Huns"])
def test_a_rewind_is_told_even_to_someone_who_looks_only_after_the_turn_is_replayed(
    played, kingdom
):
    played("campaign rewind rhine --to 1")
    assert "rewound the game from turn 2 to turn 1" in news(played, kingdom)[0]
    played("campaign resolve rhine")
    assert news(played, kingdom)[0].startswith("During turn 1: The referee rewound")


@pytest.mark.parametrize("to", [0, 2, 3])
def test_a_rewind_goes_only_to_a_resolved_turn(played, to):
    assert "from 1 to 1" in played(f"campaign rewind rhine --to {to}", status=2).err


@pytest.mark.parametrize(
    "command",
    [
        *("resolve rhine", "resolve rhine --turn 2", "rewind rhine --to 1", "end rhine"),
        *("edit rhine --kingdom Huns --gold 1", "orders rhine Huns franks-turn-1.txt"),
    ],
)
def test_a_finished_game_cannot_be_changed(played, command):
    assert played("campaign end rhine --winner franks --json").json["winners"] == ["Franks"]
    assert "is over" in played(f"campaign {command}", status=2).err
