"""A small world for the casebook, and a way to play it a turn at a time."""

from arcani.chance import KeyedDice, ScriptedDice
from arcani.formats.orders import read_orders
from arcani.formats.rulebook.intrigue_rules import intrigue_rules, with_raids
from arcani.formats.scenario import build_world, edited
from arcani.formats.source import Source
from arcani.formats.toml import TomlFile
from arcani.intrigue import Health, Name, resolve, view_of, witnessed

RULES = intrigue_rules(edition=1)
SECOND_RULES = with_raids(intrigue_rules(edition=2))
LATEST_RULES = with_raids(intrigue_rules())


def house(**numbers):
    """Edition 1, with some of the later rules taken one at a time."""
    lines = (f"{key.replace('_', '-')} = {value}" for key, value in numbers.items())
    return intrigue_rules(Source.from_text("\n".join(["[intrigue]", *lines])), edition=1)


PLACES = {
    "Tournai": ("town", "0304", "Franks"),
    "Cambrai": ("village", "0404", "Franks"),
    "Trier": ("city", "0606", None),
    "Metz": ("village", "0704", None),
    "Mainz": ("town", "0804", "Huns"),
    "Worms": ("village", "0906", "Huns"),
    "Tisza": ("town", "1808", "Huns"),
    "Toulouse": ("town", "0313", "Goths"),
}
CAPITALS = {"Franks": "Tournai", "Huns": "Tisza", "Goths": "Toulouse"}
KINGS = ["Franks/Clodio king Tournai", "Huns/Attila king Tisza", "Goths/Alaric king Toulouse"]

HIT = {"success": True, "cornered": False, "dose": 1}
MISS = {"success": False, "cornered": False}


def character(line):
    """`Franks/Wulfram agent Tournai 5`, or `Huns/Edeco baron Worms light`."""
    who, rank, base, *more = line.split()
    kingdom, name = who.split("/")
    entry = {"name": name, "kingdom": kingdom, "rank": rank, "base": base}
    for word in more:
        entry |= {"level": int(word)} if word.isdigit() else {"health": word}
    return entry


def scenario(*people, legions=(), cities=(), fog=False, gold=100_000, land=None, **more):
    """Unless there is `fog`, everyone starts with everyone else in sight."""
    characters = list(
        {c["name"] + c["kingdom"]: c for c in map(character, KINGS + list(people))}.values()
    )
    places = PLACES | {name: ("city", at, owner) for name, at, owner in cities}
    return {
        "map": {"columns": 20, "rows": 14, **(land or {})},
        "kingdoms": [{"name": k, "gold": gold, "capital": c} for k, c in CAPITALS.items()],
        "places": [
            {"name": name, "kind": kind, "at": at, **({"owner": owner} if owner else {})}
            for name, (kind, at, owner) in places.items()
        ],
        "legions": [
            {"name": who.split("/")[1], "kingdom": who.split("/")[0], "at": at}
            for who, at in map(str.split, legions)
        ],
        "characters": characters,
        "sightings": [
            {"kingdom": kingdom, "character": f"{c['kingdom']}/{c['name']}"}
            for c in characters
            for kingdom in CAPITALS
            if not fog and kingdom != c["kingdom"] and c.get("health") != "dead"
        ],
        **more,
    }


class Game:
    def __init__(self, *people, rules=RULES, **setting):
        self.rules = rules
        self.world = build_world(TomlFile(scenario(*people, **setting)), rules)
        self.events = ()

    def __getitem__(self, name):
        """A character, a legion, a place or a kingdom."""
        world = self.world
        named = {n.name: v for n, v in (world.characters | world.legions).items()}
        return (world.kingdoms | world.places | named)[name]

    def view(self, kingdom):
        return view_of(self.world, kingdom, self.rules, witnessed(self.events, kingdom))

    def orders(self, *lines):
        """Each line is read against the view of whoever it names."""
        sheets = {}
        for line in lines:
            head = line.split(":")[0]
            sheets.setdefault(head if head in CAPITALS else self[head].kingdom, []).append(line)
        return [order for k, sheet in sheets.items() for order in self.read(k, "\n".join(sheet))]

    def read(self, kingdom, text):
        return read_orders(Source.from_text(text), self.view(kingdom))

    def odds(self, line):
        (order,) = self.orders(line)
        return order.odds(self.view(order.actor.kingdom))

    def play(self, *lines, dice=None, results=(), given=(), bots=(), raids=()):
        """A roll that `dice` leaves out is an error, so a test also shows what is not rolled."""
        dice = dice if isinstance(dice, KeyedDice | Watched) else ScriptedDice(dice or {})
        orders = [*self.orders(*lines), *given]
        self.world, self.events = resolve(
            self.world, orders, self.rules, dice, results, bots, raids
        )
        return self

    def chance_met(self, *lines, purpose="success", dice=MISS):
        """The chance that the engine really rolled against."""
        watched = Watched(dice)
        self.play(*lines, dice=watched)
        return watched.chances[purpose]

    def edit(self, **changes):
        self.world, self.events = edited(self.world, TomlFile(changes), self.rules)
        return self

    def sight(self, kingdom, who):
        return self.edit(sightings=[{"kingdom": kingdom, "character": who}])

    def told(self, kingdom, kind):
        """The facts of each event of that kind that the kingdom witnessed."""
        return [e.facts for e in witnessed(self.events, kingdom) if e.kind == kind]

    def sighted(self, kingdom):
        return {name for _, name in self.view(kingdom).sighted}

    def alive(self, name):
        return self[name].health is not Health.DEAD


class Watched(ScriptedDice):
    def __init__(self, script):
        super().__init__(script)
        self.chances = {}

    def passes(self, chance, throw):
        self.chances[throw.purpose] = chance.value
        return super().passes(chance, throw)


def name(text):
    return Name.parse(text)
