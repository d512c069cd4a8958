"""Recorded games, to which each edition is held for ever.

edition_N.json.xz has each game's orders, and a digest of its first world and of each turn's events
and world. `python -m tests.promises.recorded N` writes it once. Never write one again. Edition 1's
games were played by the engine of commit 75fbe49, and edition 2's by that of commit a140746.

A digest covers only the fields that its edition had, spelt out here, so neither a new field nor a
new stored form changes it.
"""

import hashlib
import json
import lzma
import sys
from contextlib import closing
from itertools import islice
from pathlib import Path
from tempfile import TemporaryDirectory

from arcani.analysis.bots import make_bot
from arcani.chance import KeyedDice
from arcani.chance.lots import Lots
from arcani.formats import intrigue_rules
from arcani.formats.maps import read_map
from arcani.formats.source import Source
from arcani.hexes import Hex
from arcani.intrigue import Health, Name, resolve, view_of, witnessed
from arcani.intrigue.battles import BattleResult
from arcani.intrigue.orders.notation import load_order
from arcani.intrigue.orders.raiding import Raid, RaidResult
from arcani.intrigue.orders.votes import Vote
from arcani.intrigue.sway import Par, Sway
from arcani.referee import Campaigns, Database
from tests.conftest import EXAMPLES
from tests.intrigue.dealing import with_deals

_CLUB = "[intrigue]\nrange = 5\nrelocate-fee = 7\nmarch = 3\nguard = 20\n"
_RAIDS = "[intrigue]\nraids = 1\n"
_GAMES_1 = [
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
# Kings with no heirs, and master agents next door: exiles, seals and taps are rare anywhere else.
_CROWDED = """
map = {columns = 3, rows = 2}
kingdoms = [
  {name = "Franks", gold = 29000, capital = "Tournai"},
  {name = "Goths", gold = 29000, capital = "Toulouse"},
  {name = "Huns", gold = 29000, capital = "Tisza"},
]
places = [
  {name = "Tournai", kind = "city", at = "0101", owner = "Franks"},
  {name = "Cambrai", kind = "city", at = "0102", owner = "Franks"},
  {name = "Toulouse", kind = "city", at = "0201", owner = "Goths"},
  {name = "Arles", kind = "city", at = "0202", owner = "Goths"},
  {name = "Tisza", kind = "city", at = "0301", owner = "Huns"},
  {name = "Worms", kind = "city", at = "0302", owner = "Huns"},
]
characters = [
  {name = "Clodio", kingdom = "Franks", rank = "king", base = "Tournai"},
  {name = "Wulfram", kingdom = "Franks", rank = "agent", level = 12, base = "Toulouse"},
  {name = "Ansa", kingdom = "Franks", rank = "agent", level = 9, base = "Tisza"},
  {name = "Alaric", kingdom = "Goths", rank = "king", base = "Toulouse"},
  {name = "Sar", kingdom = "Goths", rank = "agent", level = 12, base = "Tisza"},
  {name = "Ammius", kingdom = "Goths", rank = "agent", level = 9, base = "Tournai"},
  {name = "Attila", kingdom = "Huns", rank = "king", base = "Tisza"},
  {name = "Scottas", kingdom = "Huns", rank = "agent", level = 12, base = "Tournai"},
  {name = "Berik", kingdom = "Huns", rank = "agent", level = 9, base = "Toulouse"},
]
victory = {referee = true}
"""
# With `deals`, every kingdom makes random ones. A `vote` is cast on turn 5 by all but the first
# kingdom, which counts as a bot.
_DEALING = {"deals": True, "rules": _RAIDS}
_GAMES_2 = [
    *({"kingdoms": kingdoms, "bots": "good"} for kingdoms in (2, 3, 4, 6)),
    *({"kingdoms": kingdoms, "bots": "good random", **_DEALING} for kingdoms in (2, 3, 4, 6, 8)),
    *({"kingdoms": kingdoms, "bots": "random", **_DEALING} for kingdoms in (3, 4, 6)),
    *({"kingdoms": kingdoms, "bots": "good", **_DEALING} for kingdoms in (4, 6)),
    {"kingdoms": 4, "bots": "good random", "deals": True, "rules": _CLUB},
    {"kingdoms": 4, "bots": "good", "table": True},
    {"kingdoms": 6, "bots": "good random", "table": True, **_DEALING},
    {"kingdoms": 3, "bots": "good", "map": "noricum.txt", **_DEALING},
    *({"kingdoms": 3, "bots": "good", "vote": motion} for motion in ("standings", "draw")),
    *({"scenario": "two-kings", "bots": bots, **_DEALING} for bots in ("good", "random")),
    {"scenario": "twelve-kingdoms", "bots": "good", "turns": 12, **_DEALING},
    {"scenario": "frontier.toml", "bots": "good random", **_DEALING},
    *({"kingdoms": kingdoms, "bots": "good", "turns": 1} for kingdoms in (5, 20, 40)),
    *({"scenario": _CROWDED, "bots": bots, **_DEALING} for bots in ("random", "good random") * 3),
]
_GAMES_3 = [
    *({"kingdoms": kingdoms, "bots": "good"} for kingdoms in (2, 3, 6)),
    {"kingdoms": 4, "bots": "league/coup good league/landlord"},
    *({"kingdoms": kingdoms, "bots": "good random", **_DEALING} for kingdoms in (3, 6)),
    {"kingdoms": 4, "bots": "good", "table": True, **_DEALING},
    *({"kingdoms": kingdoms, "bots": "good", "vote": "draw", "turns": 6} for kingdoms in (2, 3)),
    {"scenario": _CROWDED, "bots": "random", **_DEALING},
]
_GAMES = {1: _GAMES_1, 2: _GAMES_2, 3: _GAMES_3}

_FIELDS_1 = {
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
_FIELDS_2 = _FIELDS_1 | {
    "World": f"{_FIELDS_1['World']} pledges seals taps plots theme",
    "Kingdom": f"{_FIELDS_1['Kingdom']} exiled",
    "Knowledge": f"{_FIELDS_1['Knowledge']} prices",
    "Pledge": "head payer gold last_turn",
    "Price": "head gold last_turn",
    "Seal": "holder owner",
    "Tap": "reader owner",
    "Plot": "agent level verb at guard counter inside scouted target rank health",
    "Theme": "name title words names signs",
}
_FIELDS = {1: _FIELDS_1, 2: _FIELDS_2, 3: _FIELDS_2}


def recorded_games(edition):
    return json.loads(lzma.decompress(_file(edition).read_bytes()))


def _file(edition):
    return Path(__file__).with_name(f"edition_{edition}.json.xz")


def digest(value, edition):
    return hashlib.sha256(json.dumps(_plain(value, _FIELDS[edition])).encode()).hexdigest()[:16]


def _plain(value, fields):
    if names := fields.get(type(value).__name__):
        return [_plain(getattr(value, name), fields) for name in names.split()]
    if isinstance(value, Hex | Name):
        return str(value)
    if isinstance(value, dict):
        return [[str(key), _plain(value[key], fields)] for key in sorted(value)]
    if isinstance(value, frozenset | tuple):
        items = sorted(value) if isinstance(value, frozenset) else value
        return [_plain(item, fields) for item in items]
    return value


def begin(game, edition, database):
    """The first world, as a campaign with that seed has it, with the rules and the dice."""
    house_rules = Source.from_text(game["rules"]) if "rules" in game else None
    rules = intrigue_rules(house_rules, edition=edition)
    survey = read_map(EXAMPLES / game["map"]) if "map" in game else None
    campaign = Campaigns(database).new(
        game["seed"],
        _scenario(game.get("scenario", "")),
        kingdoms=game.get("kingdoms"),
        land=survey and survey.map,
        places=survey.places if survey else (),
        rules=rules,
        seed=game["seed"],
        table_battles=game.get("table", False),
    )
    return campaign.world(), rules, KeyedDice(hashlib.sha256(game["seed"].encode()).digest())


def _scenario(given):
    """A scenario's text, an example's file name, a bundled scenario's name, or nothing."""
    if "\n" in given:
        return Source.from_text(given)
    return EXAMPLES / given if given.endswith(".toml") else given or None


def play_turn(world, turn, rules, dice):
    orders = [load_order(k, line) for k, lines in turn["orders"].items() for line in lines]
    results = [
        BattleResult(Hex.parse(at), winner, {Name.parse(n): Health(h) for n, h in hurt.items()})
        for at, winner, hurt in turn["battles"]
    ]
    raids = [RaidResult(*raid) for raid in turn.get("raids", ())]
    raids += [Sway(Name.parse(who), *how, Par(*par)) for who, *how, par in turn.get("sways", ())]
    return resolve(world, orders, rules, dice, results, turn.get("bots", ()), raids)


def _fought(world):
    """Results for the table battles, in which the losers are wounded or killed."""
    for battle in world.battles if world.table_battles else ():
        winner = battle.sides[world.turn % len(battle.sides)]
        losers = (c for c in world.characters.values() if c.at == battle.at and c.kingdom != winner)
        wounds = ("light", "dead", "critical")[world.turn % 3]
        yield str(battle.at), winner, {str(one.id): wounds for one in islice(losers, 2)}


def _raided(world, seed):
    """Results for most of the raids that were set up last turn. The chart settles the others."""
    for plot in world.plots:
        lots = Lots(seed, "raid", plot.agent.kingdom, world.turn)
        if fate := lots.pick(["unseen", "escaped", "killed", None]):
            yield plot.agent.kingdom, bool(lots.below(3)), fate


def _swayed(world, orders, seed):
    """Endings for most of the raids that are played at once."""
    for kingdom, lines in orders.items():
        lots = Lots(seed, "raid", kingdom, world.turn)
        for deal in (load_order(kingdom, line) for line in lines):
            if isinstance(deal, Raid) and (ending := lots.pick(["unseen", "fled", "caught", None])):
                par = [35 + lots.below(30), 30 + lots.below(40), lots.below(30)]
                yield f"{kingdom}/{deal.agent}", bool(lots.below(2)), ending, par


def _next_turn(game, world, rules, events):
    bots, orders = game["bots"].split(), {}
    voteless = list(world.kingdoms)[:1] if "vote" in game else []
    for seat, (name, kingdom) in enumerate(world.kingdoms.items()):
        if kingdom.out:
            continue
        view = view_of(world, name, rules, witnessed(events, name))
        given = list(make_bot(bots[seat % len(bots)], f"{game['seed']} {name}").orders(view))
        if game.get("deals"):
            given = with_deals(view, given, game["seed"])
        if "vote" in game and world.turn == 5 and name not in voteless:
            given.append(Vote(view.crown, game["vote"]))
        orders[name] = list(map(str, given))
    battles, raids = list(_fought(world)), list(_raided(world, game["seed"]))
    turn = {"orders": orders, "battles": battles, "bots": voteless, "raids": raids}
    if rules.raids_at_once:
        turn["sways"] = list(_swayed(world, orders, game["seed"]))
    return turn


def _record(game, edition, database):
    world, rules, dice = begin(game, edition, database)
    first, events, played = digest(world, edition), (), []
    while not world.outcome and world.turn <= game.get("turns", 24):
        turn = _next_turn(game, world, rules, events)
        world, events = play_turn(world, turn, rules, dice)
        played.append(turn | {"events": digest(events, edition), "world": digest(world, edition)})
    return game | {"first": first, "played": played}


def _record_edition(edition):
    with TemporaryDirectory() as folder, closing(Database(Path(folder, "games.db"))) as database:
        games = [
            _record(game | {"seed": f"game {number}"}, edition, database)
            for number, game in enumerate(_GAMES[edition], 1)
        ]
    with _file(edition).open("xb") as file:
        file.write(lzma.compress(json.dumps(games).encode()))


if __name__ == "__main__":
    _record_edition(int(sys.argv[1]))
