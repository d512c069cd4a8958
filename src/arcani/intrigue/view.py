"""A kingdom's view: built by adding what it may know, never by deleting secrets."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property

from arcani.hexes import Hex, HexMap
from arcani.intrigue.events import Event
from arcani.intrigue.intelligence import watched_hexes
from arcani.intrigue.knowledge import Finding, Knowledge, Price, SeenLegion, SeenPlace, Sighting
from arcani.intrigue.letters import Letter
from arcani.intrigue.rules import Rules
from arcani.intrigue.terms import Name
from arcani.intrigue.theme import ROME, Theme
from arcani.intrigue.world import (
    Battle,
    Character,
    Dossier,
    Escort,
    Legion,
    Outcome,
    Standing,
    Victory,
    World,
)


@dataclass(frozen=True, kw_only=True, repr=False)
class View:
    """All that one kingdom knows. Order checks, odds, reports, pages and bots get only this."""

    title: str
    turn: int
    rules: Rules
    map: HexMap
    victory: Victory
    table_battles: bool
    standings: tuple[Standing, ...]
    outcome: Outcome | None

    kingdom: str
    gold: int
    capital: str
    mourning: bool
    characters: Mapping[Name, Character]
    """Its own, living."""
    dead: tuple[Character, ...]
    legions: Mapping[Name, Legion]
    escorts: tuple[Escort, ...]
    battles: tuple[Battle, ...]
    """Those pending that it is a side in."""

    knowledge: Knowledge
    news: tuple[Event, ...]
    """What it witnessed last turn, and of the referee's doings since."""
    seals: tuple[str, ...] = ()
    """I48. The kingdoms whose seals its agents forged last turn."""
    letters: tuple[Letter, ...] = ()
    """In a bot's view, all that it has sent, got or intercepted."""
    exiled: bool = False
    """I61."""
    theme: Theme = ROME
    planted: tuple[Dossier, ...] = ()
    """I66. The false dossiers on what is its own."""
    missing: tuple[Character, ...] = ()
    """I67. Its own who are held, by whom it is not told."""
    prisoners: tuple[Name, ...] = ()
    """I67. Those whom it holds."""

    def __repr__(self) -> str:
        return f"<View of {self.kingdom}, turn {self.turn}>"

    @property
    def crown(self) -> Name:
        """The name that stands as the actor of the kingdom's deals."""
        return Name(self.kingdom, self.kingdom)

    @property
    def rivals(self) -> list[str]:
        """The other kingdoms that are still in the game."""
        return sorted(s.kingdom for s in self.standings if not s.out and s.kingdom != self.kingdom)

    @property
    def prices(self) -> tuple[Price, ...]:
        """I45. The bounties that stand, as far as it knows."""
        return self.knowledge.prices

    @property
    def findings(self) -> tuple[Finding, ...]:
        """I66. The dossiers that its spies have brought home, each with its turn."""
        return self.knowledge.findings

    @property
    def places(self) -> Mapping[str, SeenPlace]:
        """The places that the kingdom knows: its own, every city, and others as last seen."""
        return self.knowledge.places

    @cached_property
    def place_at(self) -> Mapping[Hex, SeenPlace]:
        return {place.at: place for place in self.places.values()}

    @cached_property
    def sighted(self) -> Mapping[Name, Sighting]:
        """I11. The foreign characters who are legal targets this turn."""
        seen = self.knowledge.characters
        return {name: seen[name] for name in sorted(n for n in seen if seen[n].turn == self.turn)}

    @property
    def living(self) -> tuple[Character, ...]:
        """All of its living characters, free or held."""
        return (*self.characters.values(), *self.missing)

    @cached_property
    def last_seen(self) -> tuple[Sighting, ...]:
        """Older sightings, which are no targets."""
        seen = self.knowledge.characters
        return tuple(seen[name] for name in sorted(seen) if seen[name].turn < self.turn)

    @cached_property
    def sighted_legions(self) -> tuple[SeenLegion, ...]:
        seen = self.knowledge.legions
        return tuple(seen[name] for name in sorted(seen) if seen[name].turn == self.turn)

    @cached_property
    def last_seen_legions(self) -> tuple[SeenLegion, ...]:
        seen = self.knowledge.legions
        return tuple(seen[name] for name in sorted(seen) if seen[name].turn < self.turn)

    @cached_property
    def watched(self) -> set[Hex]:
        """I9. The hexes that are clear of fog."""
        posts = [place.at for place in self.places.values() if place.owner == self.kingdom]
        posts += [character.at for character in self.characters.values()]
        legions = [legion.at for legion in self.legions.values()]
        return watched_hexes(self.map, self.rules, posts, legions, self.knowledge.recons)

    @property
    def terms(self) -> Victory | None:
        """I42. What wins this game, or None if it runs until the referee ends it."""
        return self.victory.among(sum(place.kind == "city" for place in self.places.values()))

    @property
    def income(self) -> int:
        """I39. What its places will yield this turn, unless it loses one in battle first."""
        if self.mourning or not self.rules.has_income:
            return 0
        idle = self.knowledge.sabotaged
        own = (p for p in self.places.values() if p.owner == self.kingdom and p.at not in idle)
        return sum(self.rules.yields[place.kind] for place in own)

    def cities_of(self, kingdom: str | None) -> int:
        return next((row.cities for row in self.standings if row.kingdom == kingdom), 0)

    def known(self, name: Name) -> Character | Sighting | None:
        """One of its own living characters, or one sighted this turn."""
        return self.characters.get(name) or self.sighted.get(name)

    def is_sure_of(self, at: Hex) -> bool:
        """Whether the kingdom knows what place is in the hex now, and who holds it."""
        if self.rules.open_map:
            return True
        return at in self.watched or (at in self.place_at and self.place_at[at].kind == "city")

    def in_range(self, of: Hex) -> frozenset[Hex]:
        """The hexes within an order's range of that one (I1)."""
        return self.map.within(of, self.rules.range)


def view_of(world: World, kingdom: str, rules: Rules, news: tuple[Event, ...] = ()) -> View:
    """Build one kingdom's view of the world. `news` is its own, from `witnessed`."""
    own = world.kingdoms[kingdom]
    subjects = world.subjects[kingdom]
    return View(
        title=world.title,
        turn=world.turn,
        rules=rules,
        map=world.map,
        victory=world.victory,
        table_battles=world.table_battles,
        standings=world.standings,
        outcome=world.outcome,
        kingdom=kingdom,
        gold=own.gold,
        capital=own.capital,
        mourning=own.mourning,
        characters={subject.id: subject for subject in subjects if subject.alive},
        dead=tuple(subject for subject in subjects if not subject.alive),
        legions={name: legion for name, legion in world.legions.items() if name.kingdom == kingdom},
        escorts=tuple(escort for escort in world.escorts if escort.agent.kingdom == kingdom),
        battles=tuple(battle for battle in world.battles if kingdom in battle.sides),
        knowledge=world.knowledge[kingdom],
        news=news,
        seals=tuple(seal.owner for seal in world.seals if seal.holder == kingdom),
        exiled=own.exiled,
        theme=world.theme,
        planted=tuple(d for d in world.dossiers if d.false and world.owners[d.about] == kingdom),
        missing=tuple(one.character for one in world.captives if one.id.kingdom == kingdom),
        prisoners=tuple(one.id for one in world.captives if one.captor == kingdom),
    )
