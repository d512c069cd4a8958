"""One side's briefing for a battle on the table. It is made from that side's view alone."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from math import atan2, tau

from arcani.hexes import Hex, HexMap
from arcani.hexes.hexmap import PLAIN
from arcani.intrigue.healing import SEVERITY
from arcani.intrigue.knowledge import SeenPlace, Sighting
from arcani.intrigue.terms import COMMAND, Name, PlaceKind, Rank
from arcani.intrigue.view import View
from arcani.intrigue.world import Character, World
from arcani.text.events import health_in_words
from arcani.text.layout import counted, listed, section

_COMPASS = (
    *("east", "south-east", "south", "south-west"),
    *("west", "north-west", "north", "north-east"),
)
_SECRET = "Only you know of this, and to claim it is to tell."


@dataclass(frozen=True, slots=True)
class BriefingPart:
    heading: str
    lines: tuple[str, ...]


@dataclass(frozen=True, kw_only=True)
class Briefing:
    kingdom: str
    turn: int
    at: Hex
    table: int | None
    title: str
    parts: tuple[BriefingPart, ...]


def briefing(
    view: View, at: Hex, table: int | None, rosters: Sequence[tuple[str, str]]
) -> Briefing:
    """`rosters` are those on the table, each after its kingdom."""
    field = _Field(view, at)
    parts = {
        "Who attacks": field.roles(),
        "The ground": field.ground(),
        "The forces": field.forces(rosters),
        "At stake": field.stakes(),
        "Suggested edges": [*field.edges()] or ["None that you know of."],
    }
    return Briefing(
        kingdom=view.kingdom,
        turn=view.turn,
        at=at,
        table=table,
        title=f"The battle of {field.place.name}" if field.place else f"The battle at {at}",
        parts=tuple(BriefingPart(heading, tuple(lines)) for heading, lines in parts.items()),
    )


def briefings_in_words(briefings: Iterable[Briefing]) -> str:
    return "\n\n\n".join(map(_in_words, briefings))


def prize_in_words(world: World, at: Hex) -> str:
    """For the host, who chooses among battles."""
    place = world.place_at.get(at)
    if place is None:
        return "open country"
    return (
        f"outside {place.name}" if world.is_capital(place) else f"the {place.kind} of {place.name}"
    )


def _in_words(one: Briefing) -> str:
    table = f", table {one.table}" * bool(one.table)
    heading = f"{one.title}: turn {one.turn}{table}. For {one.kingdom} alone."
    return "\n\n".join([heading, *(section(part.heading, part.lines) for part in one.parts)])


class _Field:
    """A battle's hex, as one side knows it."""

    def __init__(self, view: View, at: Hex) -> None:
        self.view, self.at = view, at
        sides = next(battle.sides for battle in view.battles if battle.at == at)
        self.foes = [side for side in sides if side != view.kingdom]
        self.place = view.place_at.get(at)
        self.prize = self.place if self.place and not self.place.capital else None
        self.holder = self.place.owner if self.place and self.place.owner in sides else None
        everyone: list[Character | Sighting] = [*view.characters.values(), *view.sighted.values()]
        self.present = sorted(
            (one for one in everyone if one.at == at and one.id.kingdom in sides),
            key=lambda one: (-COMMAND.get(one.rank, 0), list(Rank).index(one.rank), one.id),
        )

    def roles(self) -> Iterator[str]:
        foes = listed(self.foes)
        if not (self.place and self.holder):
            yield f"You meet {foes} in the field. Nobody defends: dice for the table edges."
        elif self.holder == self.view.kingdom:
            yield f"You defend {self.place.name} against {foes}. Set up first, in and around it."
        else:
            yield f"You attack {self.place.name}. {self.holder} defend it, and set up first."
        if len(self.foes) > 1:
            yield f"There are {len(self.foes) + 1} sides, and only one can win."

    def ground(self) -> Iterator[str]:
        land = self.view.map
        terrain = "open country" if land.terrain[self.at] == PLAIN else land.terrain[self.at]
        built = f", with the {self.place.kind} of {self.place.name}" if self.place else ""
        yield f"Hex {self.at}: {terrain}{built}."
        around = defaultdict(list)
        for near in land.neighbours(self.at):
            if land.terrain[near] != land.terrain[self.at]:
                around[land.terrain[near]].append(_bearing(land, self.at, near))
        for kind, bearings in sorted(around.items()):
            closed = " No legion can cross it." * (kind in land.impassable)
            name = "Open country" if kind == PLAIN else kind.capitalize()
            yield f"{name} lies to the {listed(bearings)}.{closed}"

    def forces(self, rosters: Sequence[tuple[str, str]]) -> Iterator[str]:
        view = self.view
        legions = [one.id for one in view.legions.values() if one.at == self.at]
        legions += [one.id for one in view.sighted_legions if one.at == self.at]
        for side in (view.kingdom, *self.foes):
            troops = listed(name for owner, name in legions if owner == side) or "the garrison"
            figures = listed(roster for owner, roster in rosters if owner == side)
            people = [
                f"{_styled(one)}, {health_in_words(one.health)}"
                for one in self.present
                if one.id.kingdom == side and one.rank is not Rank.AGENT
            ]
            yield " ".join(
                [
                    f"{side}: {troops}{f' (figures from {figures})' * bool(figures)}.",
                    f"{'; '.join(people)}." if people else "Nobody of note is there.",
                ]
            )

    def stakes(self) -> Iterator[str]:
        if self.prize:
            gold = self.view.rules.yields[self.prize.kind]
            yield f"The winner holds {self.prize.name}, which yields {gold:,} gold a turn."
            yield from self._race(self.prize)
        elif self.place:
            yield f"{self.place.name} is a capital, and no battle takes it."
        yield "A beaten legion falls back one hex, and loses its march."
        for king in (one for one in self.present if one.rank is Rank.KING):
            yield f"{_styled(king)} of {king.id.kingdom} is in the field, and may fall."

    def _race(self, prize: SeenPlace) -> Iterator[str]:
        if prize.kind is PlaceKind.CITY and (terms := self.view.terms):
            sides = (self.view.kingdom, *self.foes)
            held = (f"{s.kingdom} {s.cities}" for s in self.view.standings if s.kingdom in sides)
            needed = counted(terms.cities, "city", "cities")
            yield f"It takes {needed} to win the game. Held now: {', '.join(held)}."

    def edges(self) -> Iterator[str]:
        """What every side knows comes first."""
        view = self.view
        for leader in self.present:
            if leader.rank in COMMAND and (steps := SEVERITY[leader.health]):
                yield (
                    f"{_styled(leader)} of {leader.id.kingdom} is "
                    f"{health_in_words(leader.health)}: {steps} off each roll that he makes."
                )
        if self.place and self.at in view.knowledge.sabotaged:
            yield (
                f"{self.place.name} was sabotaged. After its defenders set up, an attacker takes "
                "away one gate or length of wall."
            )
        yield from self._murders()
        yield from self._scouting()
        for agent in (one for one in self.present if one.rank is Rank.AGENT):
            if agent.id.kingdom != view.kingdom:
                yield f"You know {agent.id.name} for an agent. Name him, and he gives no edge."
            elif agent.health != "critical":
                yield (
                    f"Your agent {agent.id.name} is there: once, make a foe roll again. "
                    "To claim it is to tell that you have an agent in the hex."
                )

    def _murders(self) -> Iterator[str]:
        """The victim's kingdom hears of an `assassin`, and the culprit's of an `assassinate`."""
        slain = set()
        for kind, _, facts, _ in self.view.news:
            if kind in ("assassin", "assassinate") and facts["success"] and "during" not in facts:
                side = str(facts["kingdom"]) if kind == "assassinate" else self.view.kingdom
                if facts["at"] == str(self.at) and Rank(str(facts["rank"])) in COMMAND:
                    slain.add(Name(side, str(facts["target"])))
        for side, name in sorted(slain):
            if side == self.view.kingdom:
                yield f"{name} was murdered here. If a foe knows it, a unit of yours starts shaken."
            elif side in self.foes:
                yield (
                    f"Your agent killed {name} here: one unit of {side} starts shaken. "
                    "To claim it is to own to the murder."
                )

    def _scouting(self) -> Iterator[str]:
        view = self.view
        if any(
            view.map.distance(at, self.at) <= view.rules.recon_sight for at in view.knowledge.recons
        ):
            yield f"Your agents scouted the ground: move one unit after all have set up. {_SECRET}"
        read = {
            str(facts["kingdom"])
            for kind, _, facts, _ in view.news
            if kind == "intercept" and facts["success"] and "during" not in facts
        }
        for foe in sorted(read.intersection(self.foes)):
            yield f"You read the post of {foe}: choose who moves first. {_SECRET}"


def _styled(one: Character | Sighting) -> str:
    return f"{one.rank.style} {one.id.name}"


def _bearing(land: HexMap, start: Hex, end: Hex) -> str:
    (x, y), (to_x, to_y) = land.layout.centre(start), land.layout.centre(end)
    return _COMPASS[round(atan2(to_y - y, to_x - x) / tau * len(_COMPASS)) % len(_COMPASS)]
