"""Games that release 1.0 played, to which edition 1 is held for ever.

edition_1.json.xz has each game's orders, and a digest of its first world and of each turn's events
and world. `python -m tests.promises.edition_1` wrote it at commit 75fbe49. Never write it again.

A digest covers only what 1.0 had, spelt out here, so neither a new field nor a new stored form
changes it.
"""

import hashlib
import json
import lzma
from contextlib import closing
from itertools import islice
from pathlib import Path
from tempfile import TemporaryDirectory

from arcani.analysis import make_bot
from arcani.chance import KeyedDice
from arcani.formats import Source, intrigue_rules, read_map
from arcani.hexes import Hex
from arcani.intrigue import BattleResult, Health, Name, resolve, view_of, witnessed
from arcani.intrigue.orders.notation import load_order
from arcani.referee import Campaigns, Database
from tests.conftest import EXAMPLES

RECORDED = Path(__file__).with_name("edition_1.json.xz")

_CLUB = "[intrigue]\nrange = 5\nrelocate-fee = 7\nmarch = 3\nguard = 20\n"
_SETTINGS = [
    *({"kingdoms": 2, "bots": bots} for bots in ("good", "good random")),
    *({"kingdoms": 3, "bots": bots} for bots in ("good", "random", "good random")),
    *({"kingdoms": 4, "bots": bots} for bots in ("good", "good random")),
    *({"kingdoms": 6, "bots": bots} for bots in ("good", "random", "good random")),
    {"kingdoms": 12, "bots": "good random"},
    {"kingdoms": 4, "bots": "good random", "rules": _CLUB},
    {"kingdoms": 4, "bots": "good", "table": True},
    {"kingdoms": 6, "bots": "good random", "table": True},
    *({"kingdoms": kingdoms, "bots": "good", "map": "noricum.txt"} for kingdoms in (2, 3)),
    *({"scenario": "two-kings", "bots": bots} for bots in ("good", "random")),
    {"scenario": "twelve-kingdoms", "bots": "good"},
    {"scenario": "frontier.toml", "bots": "good random"},
    *({"kingdoms": kingdoms, "bots": "good", "turns": 1} for kingdoms in (5, 8, 20, 40)),
]

_FIELDS = {
    "World": "title map kingdoms places legions characters victory table_battles turn knowledge "
    "escorts sabotaged outcome",
    "HexMap": "layout terrain impassable",
    "Kingdom": "name gold capital out mourning held",
    "Place": "name kind at owner",
    "Legion": "id at",
    "Character": "id rank base at level health",
    "Victory": "cities held first_turn last_turn referee",
    "Knowledge": "places legions characters recons sabotaged",
    "SeenPlace": "name kind at owner capital turn",
    "SeenLegion": "id at turn",
    "Sighting": "id rank base at health turn",
    "Escort": "agent wards",
    "Outcome": "winners by",
    "Event": "kind witness facts step",
}


def digest(value):
    return hashlib.sha256(json.dumps(_plain(value)).encode()).hexdigest()[:16]


def _plain(value):
    if fields := _FIELDS.get(type(value).__name__):
        return [_plain(getattr(value, field)) for field in fields.split()]
    if isinstance(value, Hex | Name):
        return str(value)
    if isinstance(value, dict):
        return [[str(key), _plain(value[key])] for key in sorted(value)]
    if isinstance(value, frozenset | tuple):
        return list(map(_plain, sorted(value) if isinstance(value, frozenset) else value))
    return value


def begin(game, database):
    """The first world, as a campaign with that seed has it, with the rules and the dice."""
    rules = intrigue_rules(Source.from_text(game["rules"]) if "rules" in game else None)
    survey = read_map(EXAMPLES / game["map"]) if "map" in game else None
    scenario = game.get("scenario")
    campaign = Campaigns(database).new(
        game["seed"],
        EXAMPLES / scenario if scenario and scenario.endswith(".toml") else scenario,
        kingdoms=game.get("kingdoms"),
        land=survey and survey.map,
        places=survey.places if survey else (),
        rules=rules,
        seed=game["seed"],
        table_battles=game.get("table", False),
    )
    return campaign.world(), rules, KeyedDice(hashlib.sha256(game["seed"].encode()).digest())


def play_turn(world, turn, rules, dice):
    orders = [load_order(k, line) for k, lines in turn["orders"].items() for line in lines]
    results = [
        BattleResult(Hex.parse(at), winner, {Name.parse(n): Health(h) for n, h in hurt.items()})
        for at, winner, hurt in turn["battles"]
    ]
    return resolve(world, orders, rules, dice, results)


def _fought(world):
    """Results for the table battles, in which the losers are wounded or killed."""
    for battle in world.battles if world.table_battles else ():
        winner = battle.sides[world.turn % len(battle.sides)]
        losers = (c for c in world.characters.values() if c.at == battle.at and c.kingdom != winner)
        wounds = ("light", "dead", "critical")[world.turn % 3]
        yield str(battle.at), winner, {str(one.id): wounds for one in islice(losers, 2)}


def _record(game, database):
    world, rules, dice = begin(game, database)
    bots, events, played = game["bots"].split(), (), []
    first = digest(world)
    while not world.outcome and world.turn <= game.get("turns", 24):
        orders = {}
        for seat, (name, kingdom) in enumerate(world.kingdoms.items()):
            if not kingdom.out:
                view = view_of(world, name, rules, witnessed(events, name))
                bot = make_bot(bots[seat % len(bots)], f"{game['seed']} {name}")
                orders[name] = list(map(str, bot.orders(view)))
        turn = {"orders": orders, "battles": list(_fought(world))}
        world, events = play_turn(world, turn, rules, dice)
        played.append(turn | {"events": digest(events), "world": digest(world)})
    return game | {"first": first, "played": played}


if __name__ == "__main__":
    with TemporaryDirectory() as folder, closing(Database(Path(folder, "games.db"))) as database:
        games = [_record(g | {"seed": f"game {n}"}, database) for n, g in enumerate(_SETTINGS, 1)]
    with RECORDED.open("xb") as file:
        file.write(lzma.compress(json.dumps(games).encode()))
