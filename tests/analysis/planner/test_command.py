import subprocess
import sys
from fractions import Fraction

import pytest

from arcani.analysis.planner.model import Move
from arcani.intrigue import Health
from arcani.text.plans import _in_words, agent_names, plan_percent


def test_json_gives_the_exact_chance_the_plan_and_plain_attacking(arcani):
    found = arcani("plan --target Baron --agent 5 --turns 2 --json").json
    assert found["chances"] == {"success": "2969/5000"}
    assert found["attacking"]["chances"] == {"success": "2969/5000"}
    assert found["words"] == ["Turns 1 and 2: Level 5: assassinate"]
    assert found["plan"][0] == {
        "turn": 1,
        "health": "good",
        "likelihood": "1",
        "agents": [{"level": 5, "may_train": True, "order": "assassinate"}],
    }


def test_the_plan_is_in_a_players_words_with_what_it_supposes(arcani):
    out = arcani("plan --target king --agent 9 --agent 3 --agent 1 --turns 3").out
    assert "Kill a King within 3 turns" in out
    assert "poison until he is" in out
    assert "Assassinate every turn" in out
    assert "stay known and in range" in out
    assert "not published [house]" in out
    defended = arcani("plan --target king --agent 7 --turns 1 --guard 1 --counter 2").out
    assert "a level 1 guard and level 2 counter-espionage" in defended


def test_full_lists_the_orders_after_a_loss(arcani):
    out = arcani("plan --target king --agent 12 --agent 11 --turns 2 --full").out
    assert "lost" in out.partition("Likelihood")[2]


def test_the_second_goal_is_compared_with_poisoning(arcani):
    out = arcani("plan --target 'Captain Major' --agent 5 --turns 1 --goal stop").out
    assert "Keep a Captain Major from acting for 1 turn" in out
    assert "Poison every turn" in out


def test_house_rules_and_a_chart_change_the_plan(arcani, tmp_path):
    (tmp_path / "chart.csv").write_text("target,level,success,corner\nbaron,5,20,0\n")
    (tmp_path / "house.toml").write_text("[intrigue.unwell]\nlight = 100\n")
    line = "plan --target baron --agent 5 --turns 1 --health light --json"
    found = arcani(line, "--chart", "chart.csv", "--rules", "house.toml").json
    assert (found["chances"]["success"], found["losses"]) == ("2/5", "0")
    assert "[club]" in found["notes"][-1]


@pytest.mark.parametrize(
    ("flags", "words"),
    [
        ("--target barn --agent 5 --turns 2", "Did you mean baron?"),
        ("--target baron --agent 16 --turns 2", "from 1 to 15, not 16"),
        ("--target baron --agent 5 --turns 0", "1 to 24 turns, not 0"),
        ("--target baron --agent 5 --turns 1000000", "1 to 24 turns, not 1,000,000"),
        ("--target baron --turns 1" + " --agent 1" * 9, "1 to 8 agents, not 9"),
        ("--target baron --agent 5 --turns 2 --health dead", "already dead"),
        ("--target baron --agent 5 --turns 2 --guard -1", "A guard's level"),
        ("--target baron --agent 5 --turns 2 --goal maim", "Choose from: kill, stop"),
        ("--target agent --agent 5 --turns 2 --goal stop", "Poison stops only"),
        ("--target king --turns 20 --agent 1 --agent 2 --agent 3 --agent 4 --agent 5", "limit"),
    ],
)
def test_a_bad_question_is_refused_with_the_reason(arcani, flags, words):
    refused = arcani(f"plan {flags}", status=2)
    assert words in refused.err
    assert not refused.out


@pytest.mark.parametrize(
    ("rule", "words"),
    [
        ({"good": "train", "light": "train"}, "train"),
        (
            {"good": "poison", "light": "poison", "serious": "assassinate"},
            "poison until he is Serious, then assassinate",
        ),
        (
            {"good": "train", "light": "poison", "serious": "poison"},
            "train if he is Good; poison if he is Light or Serious",
        ),
    ],
)
def test_a_rule_in_words(rule, words):
    assert _in_words({Health(health): Move(move) for health, move in rule.items()}) == words


def test_agents_of_one_level_are_told_apart():
    assert agent_names([3, 5, 3]) == ["Level 3a", "Level 5", "Level 3b"]


def test_near_certainty_is_not_shown_as_certainty():
    assert plan_percent(1 - Fraction(1, 10**9)) == ">99.99%"
    assert plan_percent(Fraction(1)) == "100%"


def test_a_plan_loads_no_world_no_file_reader_and_no_heavy_library():
    needless = {
        "arcani.intrigue.world",
        "arcani.hexes",
        "arcani.formats.source",
        "pydantic",
        "rich",
    }
    program = (
        "import sys; from arcani.cli.main import app;"
        "app('plan --target baron --agent 5 --turns 2 --json'.split(), standalone_mode=False);"
        f"print({needless} & sys.modules.keys())"
    )
    out = subprocess.check_output([sys.executable, "-X", "utf8", "-c", program], encoding="utf-8")
    assert "2969/5000" in out
    assert out.endswith("set()\n")
