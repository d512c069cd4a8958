"""One stored game, in which any change to the generator, the bots or the rules shows as a diff.

When a change is meant, store the game again and read the diff before committing it:

    python -m tests.analysis.test_playthrough

If the same orders now resolve differently, raise `sequence.ENGINE` too.
"""

from difflib import unified_diff
from itertools import islice
from pathlib import Path

from arcani.analysis import play
from arcani.formats import intrigue_rules
from arcani.formats.scenario import write_scenario
from arcani.intrigue import generate_world, view_of

STORED = Path(__file__).with_name("playthrough.txt")
BOTS = {"Franks": "good", "Huns": "random", "Visigoths": "good"}
SEED = "18"  # a game in which every order is carried out


def playthrough():
    rules = intrigue_rules(edition=1)
    world = generate_world(len(BOTS), rules, SEED)
    for block in write_scenario(world, 1).split("\n\n"):
        yield from (
            block.splitlines() if block.startswith("[map") else ["; ".join(block.splitlines())]
        )
    for number, turn in enumerate(play(world, BOTS, rules, SEED), 1):
        yield f"\n== Turn {number}"
        yield from (f"{order.actor}: {order.words}" for order in turn.orders)
        for event in turn.events:
            facts = ", ".join(f"{key} {value}" for key, value in sorted(event.facts.items()))
            yield f"> {event.witness or 'all'} {event.kind}: {facts}".rstrip()
        for name in BOTS:
            view = view_of(turn.world, name, rules)
            seen = ", ".join(one.name for one in view.sighted) or "nobody"
            yield f"= {name}: {view.gold} gold, knows {len(view.places)} places, sees {seen}"


def test_the_stored_game_is_played_again_line_for_line():
    stored, played = STORED.read_text("utf-8").splitlines(), "\n".join(playthrough()).splitlines()
    diff = "\n".join(islice(unified_diff(stored, played, "stored", "played", lineterm=""), 40))
    assert not diff, f"{diff}\n\n{__doc__}"


if __name__ == "__main__":
    STORED.write_text("\n".join(playthrough()) + "\n", "utf-8", newline="\n")
