"""One side's briefing for a battle on the table. It is made from that side's view alone."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from math import atan2, tau
from typing import Annotated

from arcani.declared import Keys
from arcani.hexes import Hex, HexMap
from arcani.hexes.hexmap import PLAIN
from arcani.intrigue.healing import SEVERITY
from arcani.intrigue.knowledge import SeenPlace, Sighting
from arcani.intrigue.terms import COMMAND, Name, PlaceKind, Rank
from arcani.intrigue.view import View
from arcani.intrigue.world import Character, World
from arcani.text.document import Document, Section, as_text
from arcani.text.events import cities_in_words, health_in_words, with_rank
from arcani.text.layout import listed
from arcani.text.retelling import is_killing

_COMPASS = (
    *("east", "south-east", "south", "south-west"),
    *("west", "north-west", "north", "north-east"),
)
_SECRET = "Only you know of this, and to claim it is to tell."


@dataclass(frozen=True, kw_only=True)
class Briefing:
    kingdom: str
    turn: int
    at: Hex
    table: int | None
    title: str
    parts: tuple[Annotated[Section, Keys("BriefingPart", note=None)], ...]


def briefing(
    view: View, at: Hex, table: int | None, rosters: Sequence[tuple[str, str]]
) -> Briefing:
    """Write a side's briefing. `rosters` are those on the table, as (kingdom, roster) pairs."""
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
        parts=tuple(Section(heading, tuple(lines)) for heading, lines in parts.items()),
    )


def briefings_in_words(briefings: Iterable[Briefing]) -> str:
    return "\n\n\n".join(as_text(_document(one)) for one in briefings)


def prize_in_words(world: World, at: Hex) -> str:
    """Say what a battle is fought over, for the host who chooses the pairings."""
    place = world.place_at.get(at)
    if place is None:
        return "open country"
    if world.is_capital(place):
        return f"outside {place.name}"
    return f"the {world.theme.word(place.kind)} of {place.name}"


def _document(one: Briefing) -> Document:
    table = f", table {one.table}" if one.table else ""
    return Document(f"{one.title}: turn {one.turn}{table}. For {one.kingdom} alone.", one.parts)


class _Field:
    """A battle's hex, as one side knows it."""

    def __init__(self, view: View, at: Hex) -> None:
        self.view, self.at, self.theme = view, at, view.theme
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
        place = self.place
        built = f", with the {self.theme.word(place.kind)} of {place.name}" if place else ""
        yield f"Hex {self.at}: {terrain}{built}."
        around = defaultdict(list)
        for near in land.neighbours(self.at):
            if land.terrain[near] != land.terrain[self.at]:
                around[land.terrain[near]].append(_bearing(land, self.at, near))
        for kind, bearings in sorted(around.items()):
            closed = f" No {self.theme.legion} can cross it." if kind in land.impassable else ""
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
                f"{with_rank(one, self.theme)}, {health_in_words(one.health)}"
                for one in self.present
                if one.id.kingdom == side and one.rank is not Rank.AGENT
            ]
            yield " ".join(
                [
                    f"{side}: {troops}{f' (figures from {figures})' if figures else ''}.",
                    f"{'; '.join(people)}." if people else "Nobody of note is there.",
                ]
            )

    def stakes(self) -> Iterator[str]:
        if self.prize:
            amount = f"{self.view.rules.yields[self.prize.kind]:,} {self.theme.gold}"
            yield f"The winner holds {self.prize.name}, which yields {amount} a turn."
            yield from self._race(self.prize)
        elif self.place:
            yield f"{self.place.name} is a capital, and no battle takes it."
        yield f"A beaten {self.theme.legion} falls back one hex, and loses its march."
        for king in (one for one in self.present if one.rank is Rank.KING):
            who = f"{with_rank(king, self.theme)} of {king.id.kingdom}"
            yield f"{who} is in the field, and may fall."

    def _race(self, prize: SeenPlace) -> Iterator[str]:
        if prize.kind is PlaceKind.CITY and (terms := self.view.terms):
            sides = (self.view.kingdom, *self.foes)
            held = (f"{s.kingdom} {s.cities}" for s in self.view.standings if s.kingdom in sides)
            needed = cities_in_words(terms.cities, self.theme)
            yield f"It takes {needed} to win the game. Held now: {', '.join(held)}."

    def edges(self) -> Iterator[str]:
        """Yield the advantages that the campaign suggests, with those that all sides know first."""
        view = self.view
        for leader in self.present:
            if leader.rank in COMMAND and (steps := SEVERITY[leader.health]):
                yield (
                    f"{with_rank(leader, self.theme)} of {leader.id.kingdom} is "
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
                yield (
                    f"You know {agent.id.name} for {self.theme.an_agent}. "
                    "Name him, and he gives no edge."
                )
            elif agent.health != "critical":
                yield (
                    f"Your {self.theme.agent} {agent.id.name} is there: "
                    "once, make a foe roll again. "
                    f"To claim it is to tell that you have {self.theme.an_agent} in the hex."
                )

    def _murders(self) -> Iterator[str]:
        """Yield an edge for each leader whom this side knows to have been murdered here."""
        slain = set()
        for kind, _, facts, _ in self.view.news:
            if is_killing(kind, facts) and "during" not in facts:
                side = str(facts["kingdom"]) if "agent" in facts else self.view.kingdom
                if facts["at"] == str(self.at) and Rank(str(facts["rank"])) in COMMAND:
                    slain.add(Name(side, str(facts["target"])))
        for side, name in sorted(slain):
            if side == self.view.kingdom:
                yield f"{name} was murdered here. If a foe knows it, a unit of yours starts shaken."
            elif side in self.foes:
                yield (
                    f"Your {self.theme.agent} killed {name} here: "
                    f"one unit of {side} starts shaken. "
                    "To claim it is to own to the murder."
                )

    def _scouting(self) -> Iterator[str]:
        view = self.view
        if any(
            view.map.distance(at, self.at) <= view.rules.recon_sight for at in view.knowledge.recons
        ):
            edge = "move one unit after all have set up"
            yield f"Your {self.theme.agents} scouted the ground: {edge}. {_SECRET}"
        read = {
            str(facts["kingdom"])
            for kind, _, facts, _ in view.news
            if kind == "intercept" and facts["success"] and "during" not in facts
        }
        for foe in sorted(read.intersection(self.foes)):
            yield f"You read the post of {foe}: choose who moves first. {_SECRET}"


def _bearing(land: HexMap, start: Hex, end: Hex) -> str:
    (x, y), (to_x, to_y) = land.layout.centre(start), land.layout.centre(end)
    return _COMPASS[round(atan2(to_y - y, to_x - x) / tau * len(_COMPASS)) % len(_COMPASS)]
