from pathlib import Path


def test_the_demo_plays_both_games_and_its_suggestions_work(arcani):
    arcani("demo")
    shown = arcani("demo --db 'my club.db'").out
    assert "dispatch for Franks, turn 2" in shown
    assert "Rifleman Latchkey" in shown

    suggestions = [line for line in shown.splitlines() if line.startswith("  arcani ")]
    assert len(suggestions) == 6
    for line in suggestions:
        command, _, file = line.removeprefix("  arcani ").partition(" > ")
        printed = arcani(command).out
        if file:
            Path(file).write_text(printed, "utf-8")
    assert arcani("campaign state demo --json --db 'my club.db'").json["turn"] == 3


def test_a_second_demo_leaves_the_first_alone(arcani):
    arcani("demo")
    assert "saved as demo-2" in arcani("demo").out
