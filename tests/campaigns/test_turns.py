"""A club's turn at the command line."""

import json
import subprocess
import sys
from pathlib import Path

import pytest

from arcani.referee import Campaigns
from tests.campaigns.conftest import entry, state


def given(arcani):
    return [o["order"] for o in arcani("campaign orders rhine Franks --json").json["orders"]]


def test_orders_are_echoed_with_their_fees_and_odds(rhine):
    echo = rhine("campaign orders RHINE franks franks-turn-1.txt").out
    assert "Wulfram: poison Huns/Edeco\n    2,500 gold; success 50%, cornered 25%" in echo
    assert "5 orders for 3,000 gold, which leaves 27,000." in echo
    assert "Hidden defences are not counted" in echo


def test_checking_orders_stores_nothing(rhine):
    assert not rhine("campaign orders rhine Franks franks-turn-1.txt --check --json").json["saved"]
    assert given(rhine) == []


def test_an_empty_sheet_says_which_orders_it_cancelled(rhine):
    rhine("campaign orders rhine Franks -", stdin="Ansa: train")
    assert "cancelled these:\nAnsa: train" in rhine("campaign orders rhine Franks -", stdin="").err


def test_every_bad_line_is_listed_and_the_earlier_orders_are_kept(rhine):
    rhine("campaign orders rhine Franks - ", stdin="Wulfram: train")
    Path("bad.txt").write_text(
        "Wulfram: poisen Edeco\nAnsa: counter\nGundo: recon 304\nOdo: train\nClodio: train\nAnsa\n"
    )
    errors = rhine("campaign orders rhine Franks bad.txt", status=2).err.splitlines()
    assert [line.split(":")[0] for line in errors] == [
        f"bad.txt, line {n}" for n in (1, 3, 4, 5, 6)
    ]
    assert "Did you mean poison?" in errors[0]
    assert "ambiguous" in errors[1]
    assert given(rhine) == ["train"]


@pytest.mark.parametrize(
    ("line", "understood"),
    [
        ("WULFRAM : Poison huns / edeco  # at last", "poison Huns/Edeco"),
        ("Agent Wulfram: assassinate Baron Edeco.", "assassinate Huns/Edeco"),
        (
            "Gundo: Ride & Guard Clodio and Merovech",
            "ride-and-guard Franks/Clodio, Franks/Merovech",
        ),
        ("Ansa: relocate to worms", "relocate Worms"),
        ("Ansa: relocate 9,6", "relocate 0906"),
        ("Ansa: recon Trier", "recon 0606"),
        ("ragnar the tall: march to 05.05", "march 0505"),
        ("Clodio: hire Jean-Luc d'E\u0301te\u0301", "hire Jean-Luc d'Été"),
    ],
)
def test_orders_are_understood_as_people_write_them(rhine, line, understood):
    rhine("campaign orders rhine Franks -", stdin=line)
    assert given(rhine) == [understood]


def test_an_order_after_rest_is_not_dropped_in_silence(rhine):
    line = "Wulfram: rest poison Edeco"
    assert "take rest out" in rhine("campaign orders rhine Franks -", stdin=line, status=2).err


@pytest.mark.parametrize("name", ["“Wolf”", "'Abd al-Rahman'", "1. Bob", "- Al", "*Star*"])
def test_a_name_that_looks_like_a_mails_dressing_still_takes_orders(rhine, name):
    rhine("campaign edit rhine --kingdom Franks --rank duke --base Tournai", f"--character={name}")
    rhine("campaign orders rhine Franks -", stdin=f"{name}: relocate Trier\nGundo: guard {name}")
    assert given(rhine) == ["relocate Trier", f"guard Franks/{name}"]


@pytest.mark.parametrize(
    ("line", "says"),
    [
        ("Ansa: steal Tournai", "success 0%\n    No other kingdom has a place there"),
        ("Ansa: sabotage Trier", "success 0%\n    No other kingdom has a place there"),
        ("Ansa: sabotage 0808", "These odds hold if another kingdom has a place there"),
        ("Clodio: relocate 0405", "success 0%\n    No place is there"),
    ],
)
def test_the_echo_warns_of_an_order_that_may_find_nothing(rhine, line, says):
    assert says in rhine("campaign orders rhine Franks -", stdin=line).out


def test_a_name_that_two_kingdoms_share_must_say_whose(rhine):
    rhine("campaign edit rhine --character Franks/Edeco --rank duke --base Tournai")
    rhine("campaign orders rhine Franks -", stdin="Wulfram: poison Edeco\nGundo: guard Edeco")
    assert given(rhine) == ["poison Huns/Edeco", "guard Franks/Edeco"]
    line = "Gundo: ride-and-guard Edeco"
    refusal = rhine("campaign orders rhine Franks -", stdin=line, status=2).err
    assert "could be Franks/Edeco or Huns/Edeco" in refusal


def test_the_template_lists_legal_targets_and_can_be_handed_in(rhine):
    sheet = rhine("campaign template rhine Franks").out
    assert "#   poison Huns/Edeco (2,500 gold; success 50%, cornered 25%)" in sheet
    assert "Scottas" not in sheet
    rhine("campaign orders rhine Franks -", stdin=sheet.replace("Ansa: rest", "Ansa: train"))
    assert given(rhine) == ["train"]


def test_stale_orders_are_refused_and_none_carry_over(played):
    assert given(played) == []
    played("campaign orders rhine Franks -", stdin="turn 2\nAnsa: train")
    refusal = played("campaign orders rhine Franks franks-turn-1.txt", status=2).err
    assert "line 2: These orders are for turn 1, and turn 2 is open." in refusal
    assert given(played) == ["train"]


def test_a_repeated_resolve_burns_no_turn(played):
    assert "No player has given orders" in played("campaign resolve rhine", status=2).err
    assert "already resolved" in played("campaign resolve rhine --turn 1").out
    played("campaign resolve rhine --turn 3", status=2)
    assert state(played)["turn"] == 2


def test_the_referee_is_told_how_each_task_went(rhine):
    rhine("campaign orders rhine Franks franks-turn-1.txt")
    rhine("campaign edit rhine --character Merovech --health dead")
    tasks = [task["kind"] for task in rhine("campaign resolve rhine --json").json["tasks"]]
    assert tasks == ["lapsed", "task"]


@pytest.mark.parametrize("stands_in", [False, True])
def test_only_the_tasks_that_a_person_gave_are_for_the_referee(rhine, database, stands_in):
    rhine("campaign bot rhine Huns --bot random")
    rhine("campaign orders rhine Franks -", stdin="Clodio: task Feast")
    if stands_in:
        rhine("campaign orders rhine Huns -", stdin="Attila: task Hunt")
    printed = rhine("campaign resolve rhine").out
    campaign = Campaigns(database).open("rhine")
    assert any(": task " in order for order in campaign.log()[0]["orders"]["Huns"])

    people = ["Franks", "Huns"] if stands_in else ["Franks"]
    assert printed.count("The task of") == len(people)
    tasks = rhine("campaign resolve rhine --turn 1 --json").json["tasks"]
    assert sorted(task["witness"] for task in tasks) == people
    assert [task.kingdom for task in campaign.post.tasks(1)] == people


def test_a_turn_resolves_with_no_orders_and_with_no_kingdom_alive(rhine):
    rhine("campaign delete rhine")
    rhine("campaign new rhine --scenario frontier.toml --edition 1")  # which has no exile
    for who in ("Clodio", "Merovech", "'Ragnar the Tall'", "Attila", "Edeco"):
        rhine(f"campaign edit rhine --character {who} --health dead")
    rhine("campaign resolve rhine --turn 1")
    rhine("campaign resolve rhine")
    assert [kingdom["out"] for kingdom in state(rhine)["kingdoms"]] == [True, True]
    assert "Your kingdom has fallen" in rhine("campaign report rhine Huns").out
    assert "out of the game" in rhine("campaign orders rhine Huns -", stdin="", status=2).err


def test_a_report_has_the_promised_keys_and_an_old_one_stays_as_it_was(rhine):
    first = rhine("campaign report rhine Franks --json").json
    assert {"turn", "kingdom", "gold", "places", "legions", "characters", "events"} <= first.keys()
    assert entry(first["characters"], "Edeco")["health"] == "light"
    rhine("campaign resolve rhine --turn 1")
    assert rhine("campaign report rhine Franks --turn 1 --json").json == first
    assert "no turn 3" in rhine("campaign report rhine Franks --turn 3", status=2).err


def test_no_player_is_shown_an_unseen_agent_or_the_secret_before_the_end(played):
    secret = json.loads(played("campaign export rhine -").out)["secret"]
    played("campaign rewind rhine --to 1")
    played("campaign resolve rhine")
    papers = ["report rhine Franks", "report rhine Franks --turn 1", "template rhine Franks"]
    for paper in [*papers, "gazette rhine", "orders rhine Franks", "list"]:
        for shown in (played(f"campaign {paper}").out, played(f"campaign {paper} --json").out):
            assert "Scottas" not in shown
            assert secret not in shown
    played("campaign chronicle rhine", status=2)

    played("campaign end rhine")
    last = played("campaign report rhine Franks --json").json
    assert last["secret"] == secret
    assert {roll["actor"] for roll in last["rolls"]} == {"Wulfram", "Ansa"}
    assert "Edeco of Huns, at Worms  Wulfram of Franks" in played("campaign chronicle rhine").out


def test_a_rival_is_ready_with_no_orders_or_with_five(rhine):
    def after(sheet):
        rhine("campaign orders rhine Franks -", stdin=sheet)
        return [rhine(f"campaign {paper} --json").out for paper in ("list", "report rhine Huns")]

    assert after("") == after(Path("franks-turn-1.txt").read_text())


def test_the_same_seed_gives_the_same_game_and_no_seed_another(arcani):
    for name, seed in [("a", "--seed 7"), ("b", "--seed 7"), ("c", "")]:
        arcani(f"campaign new {name} --kingdoms 3 {seed}")
        arcani(f"campaign bot {name} Franks Huns Visigoths")
        arcani(f"campaign resolve {name}")
    assert state(arcani, "a") == state(arcani, "b") != state(arcani, "c")
    listed = arcani("campaign list --json").json["campaigns"]
    assert [one["practice"] for one in listed] == [True, True, False]


def test_a_person_takes_a_kingdom_over_from_its_bot(rhine):
    rhine("campaign bot rhine Franks Huns")
    rhine("campaign orders rhine Huns -", stdin="Attila: task Feast")
    rhine("campaign resolve rhine")
    (turn,) = rhine("campaign log rhine --json").json["turns"]
    assert turn["orders"]["Huns"] == ["Attila: task Feast"]
    assert turn["orders"]["Franks"]
    rhine("campaign bot rhine Huns --human")
    rhine("campaign resolve rhine", status=2)


class Broken:
    def orders(self, view):
        raise RuntimeError("out of ideas")


def test_a_broken_bot_is_reported_and_holds_nobody_up(rhine):
    rhine("campaign bot rhine Huns --bot no.such:Bot", status=2)
    rhine(f"campaign bot rhine Huns --bot {__name__}:Broken")
    assert "out of ideas" in rhine("campaign resolve rhine --turn 1").err
    assert state(rhine)["turn"] == 2


def test_a_campaign_keeps_the_rules_it_began_with(rhine):
    Path("club.toml").write_text("[intrigue]\nrelocate-fee = 7\n")
    rhine("campaign new club --scenario frontier.toml --rules club.toml")
    Path("club.toml").unlink()
    sheet = rhine("campaign orders club Franks - --json", stdin="Ansa: relocate Trier").json
    assert sheet["fees"] == 7


def test_names_are_unique_in_any_case_and_deleting_frees_them(rhine):
    assert "already" in rhine("campaign new RHINE --scenario frontier.toml", status=2).err
    assert "Did you mean rhine?" in rhine("campaign state rhein", status=2).err
    rhine("campaign delete rhine")
    assert rhine("campaign list --json").json == {"campaigns": []}
    rhine("campaign new rhine --kingdoms 2")


def test_odds_load_no_database_or_server():
    program = (
        "import sys; from arcani.cli.main import app\n"
        "app('odds poison --level 5 --target baron'.split(), standalone_mode=False)\n"
        "print({'sqlalchemy', 'pydantic', 'fastapi', 'rich'} & set(sys.modules))"
    )
    run = subprocess.run(
        [sys.executable, "-c", program], capture_output=True, text=True, check=True
    )
    assert run.stdout.endswith("set()\n")
