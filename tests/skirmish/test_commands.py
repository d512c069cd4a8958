"""The `roster` commands."""

import pytest

from tests.conftest import EXAMPLES


@pytest.fixture
def roster(arcani):
    """Run a command on a roster with Grubb, a climber, and Tobb, who can bluff in Ferach."""
    arcani("roster new Rifles --seed test")
    arcani("roster add Rifles Grubb --skill agility=3")
    arcani("roster add Rifles Tobb --points 5 --skill bluff=2 --skill speak:Ferach=1")

    def run(line, **how):
        command, _, rest = line.partition(" ")
        return arcani(f"roster {command} rifles {rest}", **how)

    return run


def test_a_campaign_from_first_check_to_first_advance(roster):
    assert "Failure. He falls, and is Shaken." in roster("check grubb climb --roll 2").out
    roster("set grubb --wounds heavy --weapon Rifle")
    roster("finish won")
    roster("learn grubb 'Pick Locks'")
    grubb = roster("show --json").json["figures"][0]
    expected = {"points": 1, "skills": {"agility": 3, "pick-locks": 1}, "wounds": "heavy"}
    assert grubb.items() >= (expected | {"name": "Grubb", "shaken": True}).items()
    roster("undo")
    roster("heal")
    assert "Agility 3" in roster("show").out
    assert "Shaken" not in roster("show").out
    assert "[undone] Grubb learns Pick Locks 1" in roster("log").out
    assert [entry["kind"] for entry in roster("log --last 2 --json").json["log"]] == [
        "undo",
        "heal",
    ]


def test_a_check_as_json_has_its_sum_and_its_steps(roster):
    result = roster("check Grubb climb --roll 8 --json").json
    expected = {"action": "climb", "roll": 8, "total": 11, "difficulty": 6, "success": True}
    assert result["checks"][0].items() >= expected.items()
    assert (result["success"], result["steps"][-1]["value"]) == (True, "4/5")


def test_a_foreign_bluff_has_two_checks(roster):
    result = roster("check Tobb bluff --language ferach --roll 7 --roll 7 --json").json
    assert [check["success"] for check in result["checks"]] == [True, False]


def test_a_blind_check_gives_only_a_belief(roster):
    missed = roster("check Grubb spot --blind --present yes --roll 7 --json")
    empty = roster("check Grubb spot --blind --present no --roll 10 --json")
    assert missed.json == empty.json == {"belief": "nobody"}


def test_finishing_a_scenario_twice_is_refused_unless_it_was_played_again(roster):
    roster("finish won --scenario 'The mill'")
    assert "Entry 3: The mill, won." in roster("finish won --scenario 'The mill'", status=2).err
    assert roster("finish won --scenario 'The mill' --again --json").json["number"] == 4


def test_a_figure_made_by_mistake_is_corrected_or_removed(roster):
    roster("correct Grubb --skill agility=2 --skill read:Ferach=1")
    roster("correct Grubb --language Krautian")
    roster("remove Tobb")
    (grubb,) = roster("show --json").json["figures"]
    assert (grubb["skills"], grubb["language"]) == ({"agility": 2, "read:Ferach": 1}, "Krautian")


def test_the_log_and_a_history_have_dates(roster):
    day = roster("log --json").json["log"][0]["day"]
    assert f"1  {day}  Grubb joins" in roster("log").out
    assert f"{day}  Joined" in roster("show Grubb").out


def test_the_umpire_answers_a_waiting_question(roster, rosters):
    rosters.open("Rifles").ask("Grubb", "listen")
    assert "Is anyone there?" in roster("show").out
    assert roster("answer yes --roll 9 --json").json == {"belief": "someone"}


@pytest.mark.parametrize(
    ("line", "words"),
    [
        ("new", "already a roster"),
        ("add grubb", "already has a figure"),
        ("add Orc --skill agility", "like agility=3"),
        ("add Orc --skill agility=-1", "like agility=3"),
        ("add Orc --skill evade=1 --skill evade=1", "given twice"),
        ("add Orc --points -1", "from 0 to"),
        ("add Orc --count 0", "one figure or more"),
        ("learn Grub evade", "Did you mean Grubb?"),
        ("learn Tobb read:Ferach", "(S7)"),
        ("set Grubb", "Say what to change"),
        ("set Grubb --wounds hurt", "none, light, heavy, dead"),
        ("set Grubb --name tobb", "already has a figure"),
        ("check Grubb climb --roll 11", "shows 1 to 10"),
        ("check Grubb climb --roll -1", "shows 1 to 10"),
        ("check Grubb climb --roll 5 --roll 5", "takes one die"),
        ("check Grubb speak:Albion --roll 99", "shows 1 to 10"),
        ("check Grubb read:Ferach --language Orcish", "Name one language"),
        ("check Grubb read", "Say which language"),
        ("check Tobb bluff --language Ferach --roll 9", "add a die for Bluff"),
        ("check Grubb listen --blind", "--present"),
        ("check Grubb listen --present yes", "--blind"),
        ("check Grubb listen --blind --present maybe", "yes, no"),
        ("answer yes", "no blind check waiting"),
        ("finish victory", "won, lost, drawn"),
        ("finish won Grubb Nobody", "no figure called"),
        ("import missing.csv", "Cannot read"),
        ("export missing/out.csv", "Cannot write"),
        ("chain Grubb climb,tries=x", "a whole number"),
        ("chain Grubb climb,tries=0", "from 1 to 20 tries"),
        ("chain Grubb climb,trie=2", "Did you mean tries?"),
        ("chain Grubb climb,physical=no", "write physical."),
    ],
)
def test_bad_input_exits_2_and_changes_nothing(roster, line, words):
    before = roster("log").out
    run = roster(line, status=2)
    assert words in run.err
    assert (run.out, roster("log").out) == ("", before)


def test_a_roster_goes_out_and_comes_in_as_a_new_one(arcani):
    arcani("roster import Rifles", EXAMPLES / "rifles.csv")
    arcani("roster export Rifles out.csv")
    arcani("roster import Copy out.csv")
    first, second = (arcani(f"roster show {name} --json").json for name in ("Rifles", "Copy"))
    assert first["figures"] == second["figures"]
    assert first["figures"][2]["skills"] == {"bluff": 2, "speak:Ferach": 1, "read:Ferach": 1}


def test_a_new_roster_takes_its_languages_and_house_rules(arcani, tmp_path):
    (tmp_path / "club.toml").write_text("[skirmish]\nstarting-points = 7")
    arcani("roster new Elves --language Ferach --local 'Krautian, Albion' --rules club.toml")
    arcani("roster add Elves Elf")
    shown = arcani("roster show Elves --json").json
    elf = shown["figures"][0]
    assert (shown["local"], elf["language"], elf["points"]) == (["Krautian", "Albion"], "Ferach", 7)


def test_a_card_shows_what_he_needs_and_what_a_point_would_buy(roster):
    card = roster("show Tobb").out
    assert "Bluff in Ferach  7+ then 8+  12%  [house]" in card
    assert "Bluff 30% → 40%" in card
    purchases = roster("show Tobb --json").json["purchases"]
    assert not [purchase for purchase in purchases if purchase["skill"].startswith("read")]


def test_the_best_for_an_action(roster):
    ranked = roster("best bluff --json").json["figures"]
    assert [(f["name"], f["chance"]) for f in ranked] == [("Tobb", "3/10"), ("Grubb", "1/10")]


def test_a_chain_with_the_best_purchases(roster):
    result = roster("chain Grubb climb pick-lock,tries=2,difficulty=hard --points 1 --json").json
    assert result["chances"] == {"success": "51/125"}
    assert (result["best"]["buy"], result["best"]["cost"]) == ({"pick-locks": 1}, 1)
    assert "raise Speak Ferach to 1" in roster("chain Grubb bluff:Ferach --points 1").out


def test_a_link_is_a_whole_address(roster):
    assert roster("link --url https://club.example/").out.startswith("https://club.example/roster#")


def test_a_roster_is_listed_until_it_is_deleted(arcani, roster):
    assert arcani("roster list --json").json == {"rosters": [{"name": "Rifles", "figures": 2}]}
    roster("delete")
    roster("show", status=2)
    assert arcani("roster list --json").json == {"rosters": []}


def test_the_odds_of_an_action_and_of_a_chain_need_no_roster(arcani, tmp_path):
    bluff = arcani("odds action bluff --skill 2 --speak 1 --json").json
    assert bluff["chances"]["success"] == "3/25"
    chain = arcani("odds chain climb read:Ferach --skill agility=4 --points 2 --json").json
    assert (chain["chances"]["success"], chain["best"]["buy"]) == ("9/100", {"read:Ferach": 2})
    assert not (tmp_path / "arcani.db").exists()
