"""What the risky missions share: the chart, the defences, and being cornered."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from fractions import Fraction
from functools import cache, lru_cache
from typing import TYPE_CHECKING, NamedTuple

from arcani.chance.odds import Chance, Odds, Origin, in_percent, percent
from arcani.errors import Refused
from arcani.intrigue.rules import ChartOdds, Rules, check_level
from arcani.intrigue.sway import Chances, Sway
from arcani.intrigue.terms import Name, Rank
from arcani.intrigue.theme import Theme

if TYPE_CHECKING:
    from arcani.hexes import Hex
    from arcani.intrigue.events import Fact
    from arcani.intrigue.orders.shapes import AtCharacter
    from arcani.intrigue.turn import Turn
    from arcani.intrigue.view import View
    from arcani.intrigue.world import Character, Plot

ODDS_KEPT = 4096
HIDDEN_DEFENCES = "Hidden defences are not counted: a guard or counter-espionage would worsen this."

# I13, I14. Every other rank has a row of its own.
_CHART_ROW = {
    Rank.CENTURION: "captain",
    Rank.CAPTAIN_MAJOR: "captain",
    Rank.TRIBUNE: "general",
    Rank.COMMANDER: "general",
    Rank.MARSHAL_VICTOR: "marshal",
    Rank.IMPERATOR: "marshal",
    Rank.WARLORD: "marshal",
    Rank.HIGH_PRIESTESS: "priestess",
}


def chart_row(rank: Rank) -> str:
    return _CHART_ROW.get(rank, str(rank))


def row_word(row: str, theme: Theme) -> str:
    """The theme's name for a row of the chart, most of which are named after a rank."""
    renamed = theme.words.get(Rank.HIGH_PRIESTESS if row == "priestess" else row)
    return renamed[0] if renamed else row


class Stakes(NamedTuple):
    """A mission's two chances, which are rolled separately (I19)."""

    success: Chance
    cornered: Chance


def from_chart(rules: Rules, level: int, row: str, theme: Theme) -> Stakes:
    """A mission's starting chances, from a row of the Agent Odds chart (I13)."""
    if (cell := rules.chart.get((row, check_level(level)))) is None:
        raise Refused(f"These rules have no {row}. A house rules file can switch it on.")
    return _from_cell(cell, f"{theme.Agent} Odds chart, level {level}, {row_word(row, theme)} row")


def against(rules: Rules, level: int | None, target: Rank | ChartOdds, theme: Theme) -> Stakes:
    """The starting chances of an attack, from the chart or as given."""
    if isinstance(target, ChartOdds):
        return _from_cell(target, "As given")
    if level is None:
        raise Refused("The chart needs the agent's level as well as the target's rank.")
    return from_chart(rules, level, chart_row(target), theme)


def _from_cell(cell: ChartOdds, source: str) -> Stakes:
    return Stakes(
        *(Chance.of(value, source, cell.origin, "I13") for value in (cell.success, cell.corner))
    )


def defended(
    rules: Rules, stakes: Stakes, guard: int, counter: int, inside: bool, scouted: bool
) -> Stakes:
    """I18. Take off the points of the best guard and the best counter-spy, given by level."""
    success, cornered = stakes
    if inside and rules.inside:
        success = success.plus(rules.inside, "He lives there", rules.inside.origin, "I52")
    if scouted and rules.casing:
        success = success.plus(rules.casing, "Scouted last turn", rules.casing.origin, "I56")
    floor = min(percent(rules.defence_floor), success.value)
    if guard:
        points = rules.guard + rules.guard_per_level * check_level(guard, "A guard's")
        origin = Origin.weakest(rules.guard.origin, rules.guard_per_level.origin)
        success = success.plus(-points, f"A level {guard} guard", origin, "I26")
    if counter:
        points = rules.counter_per_level * check_level(counter, "A counter-spy's")
        text, origin = f"Level {counter} counter-espionage", rules.counter_per_level.origin
        success = success.plus(-points, text, origin, "I25")
        cornered = cornered.plus(points, text, origin, "I25")
    success = success.at_least(
        floor, "Defences cannot push it lower", rules.defence_floor.origin, "I18"
    )
    return Stakes(success, cornered)


@lru_cache(ODDS_KEPT)
def escape_chance(rules: Rules, level: int) -> Chance:
    """The chance that a cornered agent escapes (I24)."""
    base = Chance.of(percent(rules.escape), "Escape once cornered", rules.escape.origin)
    points = rules.escape_per_level * level
    skilled = base.plus(points, f"Level {level}", rules.escape_per_level.origin)
    return skilled.at_most(percent(rules.best_escape), "At best", rules.best_escape.origin)


def mission_odds(title: str, deed: str, stakes: Stakes, rules: Rules, level: int | None) -> Odds:
    """Keep both chances within bounds, and work out the four ways it can end."""
    success, cornered = (chance.bounded(Origin.READING, "I18") for chance in stakes)
    endings = (
        f"{one} and {flight}" for one in (deed, "Fails") for flight in ("gets away", "is cornered")
    )
    outcomes = dict(zip(endings, _shares(success, cornered), strict=True))
    escape = None if level is None else escape_chance(rules, check_level(level))
    notes = (_chance_of_loss(escape, cornered.value),) if escape else ()
    return Odds(title, {"success": success, "cornered": cornered}, outcomes, notes)


def _shares(success: Chance, cornered: Chance) -> list[Fraction]:
    """The chance of each of a mission's four endings, in the order of `Odds.outcomes`."""
    flights = 1 - cornered.value, cornered.value
    return [result * flight for result in (success.value, 1 - success.value) for flight in flights]


def chances_of(odds: Odds, rules: Rules, level: int, sway: Sway | None = None) -> Chances:
    """A mission's three rolls, with the steps of the raid if one was played (I64)."""
    chances = Chances(odds["success"], odds["cornered"], escape_chance(rules, level))
    return sway.applied_to(chances, rules) if sway else chances


def after_raid(odds: Odds, rules: Rules, level: int, sway: Sway) -> Odds:
    """A mission's odds as its kingdom knows them once its raid is over (I64)."""
    success, cornered, escape = chances = chances_of(odds, rules, level, sway)
    outcomes = dict(zip(odds.outcomes, _shares(success, cornered), strict=True))
    notes = _chance_of_loss(escape, cornered.value), *odds.notes[1:]
    return Odds(odds.title, chances._asdict(), outcomes, notes)


@lru_cache(ODDS_KEPT)
def _chance_of_loss(escape: Chance, cornered: Fraction) -> str:
    """The note that gives an agent's chance of being cornered and not escaping."""
    origin = Origin.weakest(*(step.origin for step in escape.steps))
    return (
        f"Once cornered he escapes {in_percent(escape.value)} of the time [{origin}], so the "
        f"chance of losing him is {in_percent(cornered * (1 - escape.value))}."
    )


def attack_title(verb: str, level: int | None, target: Rank | ChartOdds) -> str:
    agent = "" if level is None else f" by a level {level} agent"
    return f"{verb}{agent}" + (
        "" if isinstance(target, ChartOdds) else f", target: {Rank(target).style}"
    )


def as_known(odds: Odds, *notes: str) -> Odds:
    """Add the notes that warn a player of what the odds cannot count."""
    return replace(odds, notes=(*odds.notes, *notes, HIDDEN_DEFENCES))


def futile(title: str, why: str, rule: str) -> Odds:
    """The odds of an order that the player can see will come to nothing."""
    return Odds(title, {"success": Chance.of(percent(0), why, Origin.HOUSE, rule)}, notes=(why,))


class Edge(NamedTuple):
    """What an agent knows of the hex that he works in."""

    inside: bool = False
    """I52. It has the foreign place where he lives."""
    scouted: bool = False
    """I56. His kingdom named it for Recon last turn."""


_edge = cache(Edge)  # there are only four


def known_edge(view: View, agent: Character, at: Hex) -> Edge:
    return _edge(_is_inside(agent, at, view), at in view.knowledge.recons)


def edge(turn: Turn, agent: Character, at: Hex) -> Edge:
    return _edge(_is_inside(agent, at, turn), at in turn.opening.knowledge[agent.kingdom].recons)


def _is_inside(agent: Character, at: Hex, board: View | Turn) -> bool:
    home = board.places.get(agent.base) if at == agent.at else None
    return home is not None and home.owner not in (None, agent.kingdom)


@lru_cache(ODDS_KEPT)
def clue_chance(rules: Rules) -> Chance:
    """The chance that an attacker who is not cornered leaves a clue (I49)."""
    return Chance.of(percent(rules.clue), "A clue, if he is not cornered", rules.clue.origin, "I49")


def own_escort(view: View, ward: Name) -> int:
    """The level of the kingdom's own Ride-and-guard over `ward`, or 0 if it has none."""
    agents = (view.characters.get(e.agent) for e in view.escorts if ward in e.wards)
    return max((agent.level for agent in agents if agent), default=0)


class Attempt(NamedTuple):
    """How a mission went. `fate` is `unseen`, or for a cornered agent `escaped` or `killed`."""

    agent: Character
    success: bool
    fate: str

    def tell_attacker(self, turn: Turn, kind: str, **facts: Fact) -> None:
        """Tell the agent's kingdom his success and fate, and nothing of defences (I24)."""
        kingdom, name = self.agent.id
        turn.tell(kingdom, kind, agent=name, success=self.success, fate=self.fate, **facts)

    def tell_victim(self, turn: Turn, victim: str, kind: str, **facts: Fact) -> None:
        """Tell the victim what was done or tried, and by whom if he was cornered (I24)."""
        if self.fate != "unseen":
            facts |= {"culprit": self.agent.name, "kingdom": self.agent.kingdom}
        elif blamed := self._clue(turn, victim):
            facts |= {"clue": blamed}
        if self.fate == "killed":
            turn.forget(victim, self.agent.id)
        elif self.fate == "escaped" and turn.rules.sight_escapers:  # I51
            turn.spotted[victim].add(self.agent.id)
            facts |= {"followed": True}
        turn.tell(victim, kind, success=self.success, fate=self.fate, **facts)

    def _clue(self, turn: Turn, victim: str) -> str | None:
        """The kingdom that a clue points to, truly or not, or None if there is no clue (I49)."""
        if (framed := turn.frames.get(self.agent.kingdom, victim)) != victim:
            return framed
        left = turn.rules.clue and turn.passes(clue_chance(turn.rules), self.agent.id, "clue")
        return self.agent.kingdom if left else None

    def tell_both(
        self, turn: Turn, target: Character, attacker: str, victim: str | None, **facts: Fact
    ) -> None:
        """Tell the attacker, and the target's kingdom unless `victim` is None.

        The attacker hears of the target only as it last saw him.
        """
        seen = turn.opening.knowledge[self.agent.kingdom].characters[target.id]
        facts |= {"target": target.name}
        if turn.rules.bodyguards and target.id in turn.attended and self.fate != "killed":  # I69
            turn.spotted[target.kingdom].add(self.agent.id)
            kingdom, name = self.agent.id
            turn.tell(target.kingdom, "trailed", agent=name, kingdom=kingdom, target=target.name)
        self.tell_attacker(
            turn, attacker, kingdom=target.kingdom, rank=seen.rank.value, at=str(seen.at), **facts
        )
        if victim:
            self.tell_victim(
                turn, target.kingdom, victim, rank=target.rank.value, at=str(target.at), **facts
            )


def attempt(turn: Turn, agent: Character, odds: Odds, key: str = "") -> Attempt:
    """Roll a mission. Its result stands whatever becomes of the agent (I19, I24).

    `key` sets its dice apart from those of another mission of his in the same turn.
    """
    chances = chances_of(odds, turn.rules, agent.level, turn.sways.get(agent.id))
    success = turn.passes(chances.success, agent.id, f"{key}success")
    if not turn.passes(chances.cornered, agent.id, f"{key}cornered"):
        return Attempt(agent, success, "unseen")
    if turn.passes(chances.escape, agent.id, f"{key}escape"):
        return Attempt(agent, success, "escaped")
    turn.kill(agent.id)
    return Attempt(agent, success, "killed")


def raided(turn: Turn, verb: str) -> Iterator[tuple[Attempt, Plot]]:
    """I64. Last turn's raids of this kind, which take effect with this turn's missions."""
    for plot, agent, success, fate in turn.raided[verb]:
        yield Attempt(agent, success, fate), plot


def ground(turn: Turn, agent: Character, target: Character) -> tuple[int, int, bool, bool]:
    """The levels of the target's best guard and counter-spy, and the agent's edge."""
    guard, counter = turn.guards.get(target.id, 0), turn.counter(target.kingdom, target.at)
    return guard, counter, *edge(turn, agent, target.at)


def attacks(
    turn: Turn,
    verb: str,
    orders: Sequence[tuple[Character, AtCharacter]],
    odds: Callable[[Character, Character], Odds],
) -> Iterator[tuple[Attempt, Character]]:
    """Yield each attempt with its target. One whose target is gone or too far fails (I39)."""
    for agent, order in orders:
        target = turn.reach(agent, order.target)
        if target and target.kingdom != agent.kingdom:
            yield attempt(turn, agent, odds(agent, target)), target
        else:
            turn.dismiss(order)
    for raid, plot in raided(turn, verb):
        if plot.target:
            yield raid, turn.characters[plot.target]
