from pathlib import Path

import pytest


@pytest.mark.parametrize(
    ("question", "chances"),
    [
        ("assassinate --base 40 --corner 35 --health light", "1/2 7/20"),
        ("assassinate --base 40% --corner 35 --health 'Critical Wounds'", "7/10 7/20"),
        ("assassinate --base 43,75 --corner 0", "7/16 0"),
        ("assassinate --level 5 --target BARON --guard 1 --counter 1", "1/5 2/5"),
        ("poison --base 40 --corner 35 --health serious", "1/2 1/4"),
        ("Relocate --level 4", "1/20"),
        ("relocate --level 1 --to neutral --counter 3", "0"),
        ("usurp --rank baron --place town --cities 1 --turn 1", "3/10"),
        ("usurp --rank baron --place town", "9/10"),
        ("usurp --rank baron --place town --neutral --cities 1 --turn 1", "9/10"),
        ("incite --rank baron --place city --sabotaged --edition 1", "9/10"),
    ],
)
def test_chances_are_exact_fractions(arcani, question, chances):
    assert " ".join(arcani(f"odds {question} --json").json["chances"].values()) == chances


def test_each_step_has_its_origin_and_an_attack_its_four_endings(arcani):
    odds = arcani("odds poison --level 5 --target baron --json").json
    assert [(s["chance"], s["value"], s["origin"]) for s in odds["steps"]] == [
        ("success", "2/5", "house"),
        ("success", "1/2", "book"),
        ("cornered", "7/20", "house"),
        ("cornered", "1/4", "book"),
    ]
    assert list(odds["outcomes"].values()) == ["3/8", "1/8", "3/8", "1/8"]


def test_a_clubs_chart_and_rules_are_marked_as_its_own(arcani):
    Path("chart.csv").write_text("target,level,success,corner\nsteal,2,12.25,50\n")
    Path("club.toml").write_text("[intrigue]\ncounter-per-level = 1\n")
    odds = arcani(
        "odds steal --level 2 --counter 2 --chart chart.csv --rules club.toml --json"
    ).json
    assert odds["chances"] == {"success": "41/400", "cornered": "13/25"}
    assert {step["origin"] for step in odds["steps"]} == {"club"}


@pytest.mark.parametrize(
    ("question", "says"),
    [
        ("poison --level 16 --target baron", "from 1 to 15"),
        ("poison --level 5 --target barron", "Did you mean baron?"),
        ("poison --level 5", "--target RANK"),
        ("poison --level 5 --target baron --base 40", "--corner PERCENT"),
        ("poison --level 5 --target baron --health dead", "already dead"),
        ("poison --level 5 --target baron --guard -1", "from 1 to 15"),
        ("assassinate --base 101 --corner 5", "0 to 100"),
        ("assassinate --base 1e999999999 --corner 5", "0 to 100"),
        ("relocate --level 4 --to abroad", "foreign, neutral, own"),
        ("usurp --rank agent --place town", "King or a noble"),
        ("relocate --level 4 --rules missing.toml", "missing.toml"),
    ],
)
def test_a_wrong_question_says_what_would_be_right(arcani, question, says):
    refused = arcani(f"odds {question} --json", status=2)
    assert says in refused.err
    assert refused.out == ""
