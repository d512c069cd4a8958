"""The referee's own papers, in words. Each is made from the JSON of the same command."""

import json
from collections.abc import Iterator, Mapping
from typing import Any, TypeAlias

from arcani.text.gazette import told
from arcani.text.layout import columns, listed, section

_Json: TypeAlias = Mapping[str, Any]


def state_in_words(state: _Json) -> str:
    over = (
        state["outcome"]
        and f" It is over, won by {listed(state['outcome']['winners']) or 'nobody'}."
    )
    blocks = [f"{state['name']}, turn {state['turn']}: the referee's view.{over or ''}"]
    blocks += [_kingdom(kingdom, state) for kingdom in state["kingdoms"]]
    if neutral := _places(state, None):
        blocks.append(f"NEUTRAL\n{columns(neutral, '  ')}")
    return "\n\n".join(blocks)


def _kingdom(kingdom: _Json, state: _Json) -> str:
    name = kingdom["name"]
    if kingdom["out"]:
        return f"{name.upper()}: out of the game"
    rows = _places(state, name)
    rows += [
        [g["name"], "legion", g["at"], "", ""] for g in state["legions"] if g["kingdom"] == name
    ]
    rows += [
        [c["name"], f"{c['rank']} {c.get('level', '')}", c["at"], c["base"], c["health"]]
        for c in state["characters"]
        if c["kingdom"] == name
    ]
    sighted = [s["character"] for s in state["sightings"] if s["kingdom"] == name]
    heading = f"{name.upper()}: {kingdom['gold']:,} gold, capital {kingdom['capital']}"
    return f"{heading}\n{columns(rows, '  ')}" + f"\n  In sight: {', '.join(sighted)}" * bool(
        sighted
    )


def _places(state: _Json, owner: str | None) -> list[list[str]]:
    return [[p["name"], p["kind"], p["at"], "", ""] for p in state["places"] if p["owner"] == owner]


def log_in_words(log: _Json) -> str:
    return "\n\n".join(filter(None, _log_blocks(log))) or "Nothing has happened yet."


def _log_blocks(log: _Json) -> Iterator[str]:
    for turn in log["turns"]:
        heading = f"Turn {turn['turn']}"
        edits = (json.dumps(edit, ensure_ascii=False) for edit in turn["edits"])
        orders = (
            f"{kingdom}/{line}" for kingdom, lines in turn["orders"].items() for line in lines
        )
        yield section(f"{heading}: edits", edits)
        yield section(f"{heading}: orders", orders)
        yield section(f"{heading}: who was told what", map(told, turn["events"]))


def battles_in_words(pending: _Json) -> str:
    return "\n".join(map(_battle, pending["battles"])) or "No battle is pending."


def _battle(battle: _Json) -> str:
    heading = f"{battle['at']}: {listed(battle['sides'])}."
    if battle["by_dice"]:
        return f"{heading} Dice settle it as the turn resolves."
    if not (result := battle["result"]):
        present = ", ".join(battle["fighters"]) or "nobody of note"
        return f"{heading} The turn waits for its result. Present: {present}."
    hurt = "".join(f", {name} {health}" for name, health in result["casualties"].items())
    waits = f" {listed(battle['unconfirmed'])} must confirm it." * bool(battle["unconfirmed"])
    return f"{heading} Won by {result['winner']}{hurt}.{waits}"
