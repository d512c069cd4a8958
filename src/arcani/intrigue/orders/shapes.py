"""What every order has, and the few shapes that an order's aim can take.

Parsers and pages know the shapes and not the orders, so a new order needs no change there.
"""

from __future__ import annotations

from collections.abc import Collection, Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, ClassVar, Self

from arcani.errors import Refused
from arcani.intrigue.terms import NOBLES, Name, Rank
from arcani.names import check_name, check_text, fold, hint, quote

if TYPE_CHECKING:
    from arcani.chance import Odds
    from arcani.hexes import Hex
    from arcani.intrigue.rules import Rules
    from arcani.intrigue.turn import Turn
    from arcani.intrigue.view import View
    from arcani.intrigue.world import Character, World

KING_AND_NOBLES = frozenset({Rank.KING, *NOBLES})


class IllegalOrder(Refused):
    """An order that was understood, but that the rules do not allow."""


@dataclass(frozen=True, slots=True)
class Order:
    """The base of all orders, and the shape of one with no aim. The defaults are an agent's."""

    actor: Name

    verb: ClassVar[str]
    about: ClassVar[str]
    ranks: ClassVar[frozenset[Rank]] = frozenset({Rank.AGENT})
    open_to_exiles: ClassVar[bool] = True
    """Whether a court in exile may give it (I61)."""
    is_deal: ClassVar[bool] = False

    def __str__(self) -> str:
        return f"{self.actor.name}: {self.words}"

    @property
    def words(self) -> str:
        """The order as written after the colon."""
        return f"{self.verb} {self.aim}".rstrip()

    def words_in(self, board: View | World, /) -> str:
        """The words to show to people. On a bare list of places they name no hex."""
        return self.words

    def line_in(self, board: View | World, /) -> str:
        """The whole line to show to people, which an order sheet reads back."""
        return f"{self.actor.name}: {self.words_in(board)}"

    @property
    def aim(self) -> str:
        return ""

    @classmethod
    def ranks_under(cls, rules: Rules) -> frozenset[Rank]:
        """The ranks that can take the order."""
        return cls.ranks

    @classmethod
    def in_force(cls, rules: Rules) -> bool:
        """Whether these rules have this kind of order at all."""
        return True

    @classmethod
    def why_not_in_force(cls, rules: Rules) -> str:
        """The refusal of this kind of order, under rules that lack it."""
        if (whole := rules.with_more_people) and cls.in_force(whole):
            return (
                f"{cls.verb.title()} is in force only while at least {whole.fewest_people} people "
                "play, and bots do not count. The host can give a bot's seat to a person."
            )
        return not_in_rules(cls.verb)

    @classmethod
    def summary(cls, rules: Rules) -> str:
        """What the order does, as a template for the theme to fill."""
        return cls.about

    @classmethod
    def explained(cls, rules: Rules) -> str:
        """The summary, and what the later rules in force add to it."""
        return " ".join([cls.summary(rules), *cls.remarks(rules)])

    @classmethod
    def remarks(cls, rules: Rules) -> Iterator[str]:
        return iter(())

    @classmethod
    def fee(cls, actor: Character, rules: Rules) -> int:
        """What the order costs in gold (I39). With no treasuries it is free (I65)."""
        return cls.price(actor, rules) if rules.treasuries else 0

    @classmethod
    def price(cls, actor: Character, rules: Rules) -> int:
        return rules.agent_fee_per_level * actor.level

    @classmethod
    def obstacle(cls, actor: Character, view: View) -> str | None:
        """Why the actor cannot give this kind of order now, or None if he can."""
        return cls.barred_in_exile(view)

    @classmethod
    def barred_in_exile(cls, view: View) -> str | None:
        if view.exiled and not cls.open_to_exiles:
            return f"A court in exile cannot {cls.verb}. It can steal, and kill for a bounty."
        return None

    @classmethod
    def has_aim(cls, actor: Character, view: View) -> bool:
        """Whether the actor has anything to aim this kind of order at."""
        return True

    def fault(self, actor: Character, view: View) -> str | None:
        """What is wrong with the order's aim, or None if nothing is."""
        return None

    def odds(self, view: View) -> Odds | None:
        """The odds of a legal order as its kingdom knows them, or None if nothing is rolled."""
        return None

    @classmethod
    def carry_out(cls, turn: Turn, orders: Sequence[tuple[Character, Self]]) -> None:
        """Resolve every order of this kind whose actor is still able."""
        raise NotImplementedError


@dataclass(frozen=True, slots=True)
class AtCharacter(Order):
    """I12. Aimed at a known character of another kingdom, within range."""

    target: Name

    @property
    def aim(self) -> str:
        return str(self.target)

    @classmethod
    def targets(cls, actor: Character, view: View) -> list[Name]:
        circle = view.in_range(actor.at)
        return [name for name, seen in view.sighted.items() if seen.at in circle]

    @classmethod
    def has_aim(cls, actor: Character, view: View) -> bool:
        return bool(cls.targets(actor, view))

    def fault(self, actor: Character, view: View) -> str | None:
        if self.target in view.characters:
            return (
                f"{self.target.name} is one of your own. "
                f"A target must be of another {view.theme.kingdom}."
            )
        if (seen := view.sighted.get(self.target)) is None:
            return unknown(str(self.target), view.sighted)
        return too_far(actor, seen.at, self.target.name, view)


@dataclass(frozen=True, slots=True)
class OverWards(Order):
    """Aimed at a few known characters, of any kingdom, who share a base."""

    wards: tuple[Name, ...]

    @property
    def aim(self) -> str:
        return ", ".join(map(str, self.wards))

    @classmethod
    def targets(cls, actor: Character, view: View) -> list[Name]:
        raise NotImplementedError


@dataclass(frozen=True, slots=True)
class AtHex(Order):
    """Aimed at a hex, by default any within range."""

    at: Hex

    @property
    def aim(self) -> str:
        return str(self.at)

    def words_in(self, board: View | World, /) -> str:
        place = board.place_at.get(self.at) if board.map.listed else None
        return f"{self.verb} {place.name}" if place else self.words

    @classmethod
    def hexes(cls, actor: Character, view: View) -> Collection[Hex]:
        circle = view.in_range(actor.at)
        return circle.intersection(view.place_at) if view.map.listed else circle

    def fault(self, actor: Character, view: View) -> str | None:
        if view.map.listed and self.at not in view.place_at:
            return f"After {self.verb}, name one of the places."
        return too_far(actor, self.at, f"Hex {self.at}", view)


@dataclass(frozen=True, slots=True)
class AtSubject(Order):
    """Aimed by name at what is not the kingdom's own: a known place, legion or character."""

    subject: str
    """A place's name, or `Huns/Bleda`."""

    @property
    def aim(self) -> str:
        return self.subject

    @staticmethod
    def known(view: View) -> dict[str, Hex]:
        """Every subject that the kingdom could name this turn, and where it is."""
        places = {name: p.at for name, p in view.places.items() if p.owner != view.kingdom}
        legions = {str(one.id): one.at for one in view.sighted_legions}
        return places | legions | {str(name): one.at for name, one in view.sighted.items()}

    @classmethod
    def subjects(cls, actor: Character, view: View) -> dict[str, Hex]:
        circle = view.in_range(actor.at)
        return {name: at for name, at in cls.known(view).items() if at in circle}

    @classmethod
    def has_aim(cls, actor: Character, view: View) -> bool:
        return bool(cls.subjects(actor, view))

    def fault(self, actor: Character, view: View) -> str | None:
        name = self.subject.rpartition("/")[2]
        if (at := self.known(view).get(self.subject)) is None:
            options = hint(name, (one.rpartition("/")[2] for one in self.subjects(actor, view)))
            return f"Nothing foreign that you can see this turn is called {quote(name)}.{options}"
        return too_far(actor, at, name, view)


@dataclass(frozen=True, slots=True)
class ToBase(Order):
    """Aimed at a base by its name, or at a hex where there may be one."""

    to: str | Hex

    @property
    def aim(self) -> str:
        return str(self.to)

    @classmethod
    def bases(cls, actor: Character, view: View) -> dict[str, Hex]:
        """The known bases that he could move to, and where they are."""
        raise NotImplementedError


@dataclass(frozen=True, slots=True)
class Naming(Order):
    """Brings in a new character. With no name given, the referee finds one."""

    name: str = ""

    @property
    def aim(self) -> str:
        return self.name

    def fault(self, actor: Character, view: View) -> str | None:
        if not self.name:
            return None
        try:
            if check_name(self.name) != self.name:
                return f"Write {quote(self.name)} with single, plain spaces."
        except Refused as refusal:
            return str(refusal)
        own = (*view.characters, *view.legions, *(one.id for one in view.dead + view.missing))
        if fold(self.name) in {fold(name) for _, name in own}:
            return f"Your {view.theme.kingdom} already has the name {self.name}. Choose another."
        return None


@dataclass(frozen=True, slots=True)
class Worded(Order):
    """An order in the player's own words."""

    text: str

    @property
    def aim(self) -> str:
        return self.text

    def fault(self, actor: Character, view: View) -> str | None:
        try:
            text = check_text(self.text, f"A {self.verb}")
        except Refused as refusal:
            return str(refusal)
        if not text:
            return f"Say what the {self.verb} is, on the same line."
        return None if text == self.text else f"Write the {self.verb} as one line, single-spaced."


@dataclass(frozen=True, slots=True)
class Deal(Order):
    """The kingdom's own order, which uses up no character's. Its actor is `View.crown`."""

    ranks: ClassVar[frozenset[Rank]] = frozenset()
    open_to_exiles: ClassVar[bool] = False
    is_deal: ClassVar[bool] = True
    usage: ClassVar[str] = ""
    """What follows the verb, such as `KINGDOM GOLD`."""

    @classmethod
    def read(cls, crown: Name, aim: str) -> Self:
        """Make the deal from its aim, as `aim` wrote it."""
        return cls(crown)

    @classmethod
    def choices(cls, view: View) -> list[str]:
        """What the deal can name this turn."""
        return []

    @property
    def cost(self) -> int:
        return 0

    @property
    def subject(self) -> str:
        """What the deal is about. A kingdom makes one deal a turn on each subject."""
        return self.verb

    def objection(self, view: View) -> str | None:
        """What is wrong with the deal, the treasury aside, or None if nothing is."""
        return None

    def lacks(self, orders: Iterable[Order]) -> str | None:
        """What the deal needs among the kingdom's other orders and does not find, if anything."""
        return None

    def holds(self, turn: Turn) -> bool:
        """Whether the deal can still be made, since the referee may have changed things."""
        return True


def not_in_rules(verb: str) -> str:
    return f"This campaign's rules have no {verb}. The host can add it by amending the rules."


def held(name: str) -> str:
    return f"{name} is held captive, and takes no order until he is released."


def unknown(name: str, known: Collection[Name]) -> str:
    """The refusal of a target who is not in sight, worded alike whether he exists or not."""
    options = hint(name.rpartition("/")[2], (known_name for _, known_name in known))
    return f"You have nobody called {quote(name)} in sight this turn.{options}"


def too_far(actor: Character, at: Hex, what: str, view: View) -> str | None:
    if at not in view.map:
        first, last = view.map.corners
        return f"{what} is not on the map, which runs from {first} to {last}."
    if (distance := view.map.distance(actor.at, at)) > view.rules.range:
        return f"{what} is {distance} hexes from {actor.name}, and the range is {view.rules.range}."
    return None
