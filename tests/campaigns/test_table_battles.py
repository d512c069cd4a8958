"""Battles that the club fights with miniatures."""

from pathlib import Path

import pytest

from arcani import Conflict, Refused
from arcani.declared import to_json
from arcani.formats.source import Source
from arcani.referee import Campaigns, verify
from tests.campaigns.conftest import entry, state


def battles_fought(run):
    return sum(event["kind"] == "battle" for event in run.json["gazette"]["events"])


@pytest.fixture
def siege(rhine, database):
    """The Salian Host stands before Worms, where Edeco and an unseen agent are."""
    text = Path("frontier.toml").read_text().replace('at = "0405"', 'at = "0906"')
    Path("siege.toml").write_text(f'battles = "table"\n{text}')
    return Campaigns(database).new("siege", "siege.toml", seed="siege")


def test_resolve_names_the_battle_it_waits_for(rhine, siege):
    refusal = rhine("campaign resolve siege --turn 1", status=2).err
    assert "waits for the battle at 0906 between Franks and Huns" in refusal
    assert "1 table battle" in rhine("campaign list").out
    assert "waits for its result" in rhine("campaign battle siege").out


def test_the_referee_enters_a_result_with_wounds_and_deaths(rhine, siege):
    casualties = "--casualty edeco=dead --casualty 'Franks/Ragnar the Tall=Serious Wounds'"
    rhine(f"campaign battle siege 0906 --winner franks {casualties}")
    for _ in range(2):
        rhine("campaign resolve siege --turn 1")
        world = state(rhine, "siege")
        assert entry(world["places"], "Worms")["owner"] == "Franks"
        healths = [entry(world["characters"], n)["health"] for n in ("Edeco", "Ragnar the Tall")]
        assert healths == ["dead", "serious"]
        rhine("campaign rewind siege --to 1")  # the result stands, like the orders


@pytest.mark.parametrize("command", ["battle siege 0906 --dice", "bot siege Huns"])
def test_dice_settle_it_if_the_referee_says_so_or_a_bot_is_a_side(rhine, siege, command):
    rhine(f"campaign {command}")
    assert battles_fought(rhine("campaign resolve siege --turn 1 --json")) == 1


def test_resolve_can_leave_every_open_battle_to_the_dice(rhine, siege):
    assert battles_fought(rhine("campaign resolve siege --turn 1 --dice --json")) == 1
    rhine("campaign rewind siege --to 1")
    assert battles_fought(rhine("campaign resolve siege --turn 1 --json")) == 1


@pytest.mark.parametrize(
    ("result", "says"),
    [
        ("0101 --winner Franks", "There is one at 0906"),
        ("0906 --winner Goths", "no kingdom"),
        ("0906 --winner Huns --casualty Clodio=dead", "Nobody called"),
        ("0906 --winner Huns --casualty Edeco=weary", "light, serious"),
        ("0906 --winner Huns --casualty Edeco", "Write it like"),
        ("0906", "either --winner"),
        ("0906 --dice --table", "either --winner"),
        ("0906 --table", "on the table already"),
    ],
)
def test_a_wrong_result_is_refused(rhine, siege, result, says):
    assert says in rhine(f"campaign battle siege {result}", status=2).err


def test_one_side_enters_and_the_other_confirms_what_it_was_shown(siege):
    franks, huns = siege.seat("Franks"), siege.seat("Huns")
    franks.enter_battle("0906", "Franks")
    shown = huns.sheet().battles[0].result
    franks.enter_battle("0906", "Franks", {"Edeco": "dead"})
    with pytest.raises(Conflict, match="changed since"):
        huns.confirm_battle("0906", shown)
    with pytest.raises(Conflict, match="Huns must confirm"):
        siege.resolve(1)
    huns.confirm_battle("0906")
    with pytest.raises(Conflict, match="already agreed"):
        franks.enter_battle("0906", "Huns")
    assert not siege.resolve(1).already


def rulings(siege, kingdom):
    return [
        e["text"]
        for e in to_json(siege.seat(kingdom).report())["events"]
        if e["kind"] == "overrule"
    ]


def test_a_battle_that_dice_settled_is_put_back_on_the_table(rhine, siege):
    siege.resolve(1, dice_for_battles=True)
    siege.rewind(1)
    assert "waits for its result" in rhine("campaign battle siege 0906 --table").out
    assert "back on the table" in rulings(siege, "Huns")[0]
    rhine("campaign resolve siege --turn 1", status=2)


def test_only_the_sides_are_told_that_their_result_is_overruled(siege):
    siege.seat("Franks").enter_battle("0906", "Franks")
    siege.seat("Huns").confirm_battle("0906")
    siege.settle_battle("0906", "Franks", {"Scottas": "light"})  # an agent, whom Franks cannot see
    assert not rulings(siege, "Franks")
    siege.settle_battle("0906", "Huns")
    siege.settle_battle("0906", None)
    for side in ("Franks", "Huns"):
        overruled, diced = rulings(siege, side)
        assert ("won by Huns" in overruled, "to the dice" in diced) == (True, True)
    assert not to_json(siege.gazette())["events"]
    assert verify(Source("export", siege.export())).interventions == ((1, "overrule"),) * 2


def test_a_battle_betrays_no_agent(siege):
    with pytest.raises(Refused, match="Nobody called"):
        siege.seat("Huns").enter_battle("0906", "Huns", {"Scottas": "light"})
    siege.settle_battle("0906", "Franks", {"Scottas": "dead"})
    assert "Scottas" not in repr(siege.seat("Franks").sheet().battles)
    siege.resolve(1)
    assert "Scottas" not in siege.seat("Franks").dispatch()
    assert "Scottas (Huns) fell" in siege.seat("Huns").dispatch()


def test_the_turn_resolves_by_itself_when_all_are_ready_and_the_battle_is_agreed(siege):
    siege.resolve_when_ready()
    siege.seat("Franks").set_ready()
    siege.seat("Huns").give_orders("Scottas: train")
    siege.seat("Huns").enter_battle("0906", "Huns")
    assert siege.status().turn == 1
    siege.seat("Franks").confirm_battle("0906")
    assert siege.status().turn == 2
