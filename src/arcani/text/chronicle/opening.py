"""The chronicle's first page: how the game was won, and where it turned."""

from collections.abc import Iterator, Mapping, Sequence
from fractions import Fraction

from arcani.chance.odds import in_percent
from arcani.drawing.race import Race
from arcani.intrigue.rules import Rules
from arcani.intrigue.terms import Rank
from arcani.intrigue.theme import Theme
from arcani.intrigue.world import Character, World
from arcani.text.chronicle.deeds import Capture, MissionDeed, Record
from arcani.text.events import cities_in_words, with_rank
from arcani.text.layout import counted, listed

_TURNING_POINTS = 6
_REPRIEVE = 6
"""The weight of a win put off, which is more than that of any capture."""
_SURPRISE = 2
"""What a deed gains in weight for having had no chance at all."""


def styled(one: Character, theme: Theme) -> str:
    """Return a character's rank, name and kingdom: `Baron Edeco of Huns`."""
    return f"{with_rank(one, theme)} of {one.kingdom}"


def side_of(rules: Rules, theme: Theme) -> str:
    """Return the word for those who hear of a deed against one of their own."""
    return "court" if rules.succession else theme.kingdom


def summary(
    world: World, rules: Rules, record: Record, race: Race, players: Mapping[str, str]
) -> list[str]:
    """Return a paragraph on how each winner won, and one on the game's toll."""
    theme, winners = world.theme, world.outcome.winners if world.outcome else ()
    raced = race if rules.victory else None
    paths = [_path(winner, record, raced, players, theme) for winner in winners]
    if paths and raced:
        paths[-1] = f"{paths[-1]} {_runners_up(winners, race, theme)}".strip()
    killings = record.killings()
    kings = sum(bool(blows[0].victim and blows[0].victim.rank is Rank.KING) for blows in killings)
    unsolved = sum(all(one.blamed != one.agent.kingdom for one in blows) for blows in killings)
    changes = len(record.captures) + len(record.forfeits)
    war = f"{theme.cities} changed hands {_times(changes)} and " if changes or raced else ""
    missions = counted(len(record.missions), "mission")
    toll = f"In {counted(world.turn - 1, 'turn')}, {war}{theme.agents} went on {missions}."
    if killings:
        toll += f" They killed {counted(len(killings), 'person', 'people')}"
        toll += f", {counted(kings, theme.King, theme.Kings)} among them." if kings else "."
    if unsolved:
        toll += f" The victim's {side_of(rules, theme)} never traced {unsolved} of those deaths."
    return [*filter(None, paths), toll]


def _path(
    winner: str, record: Record, race: Race | None, players: Mapping[str, str], theme: Theme
) -> str:
    said = [f"{players[winner]} played {winner}."] if winner in players else []
    took: dict[str, list[str]] = {}
    for one in record.captures:
        if one.kingdom == winner and one.how != "incite":
            took.setdefault(one.city, []).append(str(one.turn))
    if took:
        cities = (
            f"{city} (turn{'s' if len(t) > 1 else ''} {listed(t)})" for city, t in took.items()
        )
        lost = sum(one.loser == winner for one in record.captures) + record.forfeits.count(winner)
        losses = f"lost {theme.a_city} {_times(lost)}" if lost else f"never lost {theme.a_city}"
        said.append(f"{winner} took {listed(cities)}, and {losses}.")
    if race and (since := _leading_since(winner, race)):
        said.append(f"{winner} alone held the lead from turn {since} on.")
    return " ".join(said)


def _leading_since(winner: str, race: Race) -> int | None:
    held = race.cities[winner]
    rivals = {k: cities for k, cities in race.cities.items() if k != winner}
    ahead = [all(n > cities[turn] for cities in rivals.values()) for turn, n in enumerate(held)]
    if not (ahead and ahead[-1]):
        return None
    return max((turn + 2 for turn, alone in enumerate(ahead) if not alone), default=1)


def _runners_up(winners: Sequence[str], race: Race, theme: Theme) -> str:
    """Name those with most cities among the rest. The referee may have passed over a leader."""
    held = {kingdom: cities[-1] for kingdom, cities in race.cities.items() if cities}
    rest = {kingdom: cities for kingdom, cities in held.items() if kingdom not in winners}
    if not (most := max(rest.values(), default=0)):
        return ""
    nearest = listed(kingdom for kingdom, cities in rest.items() if cities == most)
    if any(held[winner] < most for winner in winners):
        return f"{nearest} ended with {cities_in_words(most, theme)}, and no share in the result."
    return f"Next came {nearest}, with {cities_in_words(most, theme)}."


def turning_points(world: World, rules: Rules, record: Record) -> list[str]:
    """Tell the weightiest deeds in order of play: the late, the unlikely and the winner's."""
    winners = world.outcome.winners if world.outcome else ()
    deeds = [
        *_captures(record, winners, world.theme),
        *_murders(record, rules, winners, world.theme),
        *_reprieves(record, world.theme),
    ]
    weighed = [
        (
            weight + _SURPRISE * (1 - (1 if chance is None else chance)) + turn / world.turn,
            turn,
            text,
        )
        for weight, chance, turn, text in deeds
    ]
    chosen = sorted(sorted(weighed, reverse=True)[:_TURNING_POINTS], key=lambda one: one[1])
    return [f"Turn {turn}: {text}" for _, turn, text in chosen]


_Weighed = Iterator[tuple[int, Fraction | None, int, str]]
"""Deeds, each as its weight, chance, turn and words."""


def _captures(record: Record, winners: Sequence[str], theme: Theme) -> _Weighed:
    for one in record.captures:
        by_winner = one.kingdom in winners and one.how != "incite"
        weight = 1 + bool(one.loser) + 2 * by_winner + (one.loser in winners)
        text = _capture_in_words(one, theme) + _groundwork(one, record, theme)
        yield weight, one.chance, one.turn, text


def _reprieves(record: Record, theme: Theme) -> _Weighed:
    for (turn, kingdom), cities in record.reprieves.items():
        saboteurs = {
            one.where: f"{one.agent.name} of {one.agent.kingdom}"
            for one in record.missions
            if (one.turn, one.verb, one.success) == (turn, "sabotage", True)
        }
        causes = (
            f"{saboteurs[city]} sabotaged {city}"
            if city in saboteurs
            else f"{theme.a_legion} laid siege to {city}"
            for city in cities
        )
        yield _REPRIEVE, None, turn, f"{kingdom} would have won, but {listed(causes)}."


def _capture_in_words(one: Capture, theme: Theme) -> str:
    loser = f" from {one.loser}" if one.loser else ""
    if not one.noble:
        return f"{one.kingdom} took {one.city}{loser} by force of arms{_odds(one.chance)}."
    deed = f"seized {one.city}{loser}"
    if one.how == "incite":
        deed = f"raised {one.city} against {one.loser}"
    return f"{styled(one.noble, theme)} {deed}{_odds(one.chance)}."


def _groundwork(capture: Capture, record: Record, theme: Theme) -> str:
    """Tell what agents did there, just before, to those who held the city."""
    deeds = [
        f"{one.agent.name} of {one.agent.kingdom} had {'killed' if one.killed else 'poisoned'} "
        f"{styled(one.victim, theme)}"
        for one in record.missions
        if one.killed or (one.success and one.verb == "poison")
        if one.victim and one.victim.rank is not Rank.AGENT
        if (one.where, one.victim.kingdom) == (capture.city, capture.loser)
        # In the same turn only poison helps, and only a noble: battles come before the missions.
        if one.turn == capture.turn - (capture.noble is None or one.verb != "poison")
    ]
    return f" {deeds[0]} there first." if deeds else ""


def _murders(record: Record, rules: Rules, winners: Sequence[str], theme: Theme) -> _Weighed:
    weights = {Rank.KING: 2, Rank.PRINCE: 1}
    least = 0 if rules.victory else 1  # with no race for cities, every death counts
    for one, *others in record.killings():
        if one.victim and (weight := weights.get(one.victim.rank, least)):
            weight += one.agent.kingdom in winners or one.victim.kingdom in winners
            yield weight, one.chance, one.turn, _murder_in_words(one, others, theme)


def _murder_in_words(one: MissionDeed, others: Sequence[MissionDeed], theme: Theme) -> str:
    assert one.victim
    killer = f"{one.agent.name}, {theme.an_agent} of {one.agent.kingdom},"
    too = f" So did {listed(other.agent.name for other in others)}." if others else ""
    victim = styled(one.victim, theme)
    return f"{killer} struck down {victim} at {one.where}{_odds(one.chance)}.{too}"


def _times(count: int) -> str:
    return {0: "not once", 1: "once", 2: "twice"}.get(count, f"{count:,} times")


def _odds(chance: Fraction | None) -> str:
    return "" if chance is None else f", on a chance of {in_percent(chance)}"
