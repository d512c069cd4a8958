"""The options that describe one order, which `odds` and `roll` share."""

import re
from collections.abc import Callable
from fractions import Fraction
from functools import partial
from typing import Annotated

import typer

from arcani.cli.declaring import OptionGroup
from arcani.cli.rule_options import Counter, Guard, IntrigueRules, TargetHealth
from arcani.errors import Refused
from arcani.intrigue.one_roll.questions import (
    AgainstPlace,
    Question,
    Relocation,
    SpyHunt,
    Unrest,
    mission_question,
)
from arcani.intrigue.rules import ChartOdds
from arcani.intrigue.terms import Health, PlaceKind, Rank
from arcani.names import quote

_LEVEL_AND_TARGET = "Give --level N with --target RANK, or --base PERCENT with --corner PERCENT."
_LEVEL = typer.Option("--level", metavar="N", help="The agent's level, 1 to 15.")
Inside = Annotated[bool, typer.Option("--inside", help="The agent lives in that foreign place.")]
Scouted = Annotated[bool, typer.Option("--scouted", help="A Recon named that hex last turn.")]


def _target(
    target: Annotated[
        str | None, typer.Option(metavar="RANK", help="The target's rank, such as baron.")
    ] = None,
    base: Annotated[
        str | None, typer.Option(metavar="PERCENT", help="Your own chance to assassinate.")
    ] = None,
    corner: Annotated[
        str | None,
        typer.Option(metavar="PERCENT", help="Your own chance of cornering, with --base."),
    ] = None,
) -> Rank | ChartOdds | None:
    if base is None and corner is None:
        return None if target is None else Rank.parse(target)
    if target is not None or base is None or corner is None:
        raise Refused(_LEVEL_AND_TARGET)
    return ChartOdds(_percentage(base, "--base"), _percentage(corner, "--corner"))


def _mission(
    in_force: IntrigueRules,
    level: Annotated[int | None, _LEVEL] = None,
    against: Annotated[Rank | ChartOdds | None, OptionGroup(_target)] = None,
    health: TargetHealth = "good",
    guard: Guard = 0,
    counter: Counter = 0,
    inside: Inside = False,
    scouted: Scouted = False,
) -> Callable[[str], Question]:
    """Return what makes the question, once the mission's verb is known."""
    if isinstance(against, Rank) and level is None:
        raise Refused(_LEVEL_AND_TARGET)
    return partial(
        mission_question,
        in_force,
        level=level,
        target=against,
        health=Health.parse(health),
        guard=guard,
        counter=counter,
        inside=inside,
        scouted=scouted,
    )


_MissionOptions = Annotated[Callable[[str], Question], OptionGroup(_mission)]


def _attack(ctx: typer.Context, ask: _MissionOptions) -> Question:
    if ctx.params["target"] is None and ctx.params["base"] is None:
        raise Refused(_LEVEL_AND_TARGET)
    return ask(str(ctx.info_name))


def _named_mission(
    name: Annotated[str, typer.Argument(metavar="NAME", help="The mission, such as kidnap.")],
    ask: _MissionOptions,
) -> Question:
    return ask(name)


def _break_in(
    ctx: typer.Context,
    in_force: IntrigueRules,
    level: Annotated[int, _LEVEL],
    counter: Counter = 0,
    inside: Inside = False,
    scouted: Scouted = False,
) -> AgainstPlace:
    return AgainstPlace(
        in_force, str(ctx.info_name), level=level, counter=counter, inside=inside, scouted=scouted
    )


def _relocation(
    in_force: IntrigueRules,
    level: Annotated[int, _LEVEL],
    to: Annotated[
        str, typer.Option(metavar="foreign|neutral|own", help="Whose place he enters.")
    ] = "foreign",
    counter: Counter = 0,
) -> Relocation:
    return Relocation(in_force, level=level, to=to, counter=counter)


def _hunt(
    in_force: IntrigueRules,
    level: Annotated[int, _LEVEL],
    spy: Annotated[int, typer.Option(metavar="LEVEL", help="The foreign agent's level.")],
) -> SpyHunt:
    return SpyHunt(in_force, level=level, spy=spy)


def _unrest(
    ctx: typer.Context,
    in_force: IntrigueRules,
    rank: Annotated[str, typer.Option("--rank", metavar="RANK", help="The noble's rank.")],
    place: Annotated[str, typer.Option(metavar="village|town|city", help="The kind of place.")],
    neutral: Annotated[bool, typer.Option("--neutral", help="The place is neutral.")] = False,
    sabotaged: Annotated[
        bool, typer.Option("--sabotaged", help="The place was sabotaged last turn.")
    ] = False,
    health: Annotated[str, typer.Option(metavar="HEALTH", help="The noble's health.")] = "good",
    steward: Annotated[
        str | None, typer.Option(metavar="RANK", help="The rank of a healthy steward.")
    ] = None,
    cities: Annotated[int, typer.Option(min=0, help="His kingdom's cities.")] = 0,
    owners_cities: Annotated[int, typer.Option(min=0, help="The owner's cities.")] = 0,
    turn: Annotated[
        int | None, typer.Option(metavar="N", help="The turn. Default: one when renown counts.")
    ] = None,
) -> Unrest:
    return Unrest(
        in_force,
        str(ctx.info_name),
        rank=Rank.parse(rank),
        place=PlaceKind.parse(place),
        neutral=neutral,
        sabotaged=sabotaged,
        health=Health.parse(health),
        steward=Rank.parse(steward) if steward else None,
        cities=cities,
        owners_cities=owners_cities,
        turn=turn,
    )


def _percentage(text: str, option: str) -> Fraction:
    figure = text.strip().removesuffix("%").strip().replace(",", ".")
    if not re.fullmatch(r"[0-9]{1,3}(\.[0-9]{1,6})?", figure) or Fraction(figure) > 100:
        raise Refused(f"{option} is a percentage from 0 to 100, like 43.75, not {quote(text)}.")
    return Fraction(figure) / 100


AskedAttack = Annotated[Question, OptionGroup(_attack)]
AskedByName = Annotated[Question, OptionGroup(_named_mission)]
AskedBreakIn = Annotated[AgainstPlace, OptionGroup(_break_in)]
AskedRelocation = Annotated[Relocation, OptionGroup(_relocation)]
AskedHunt = Annotated[SpyHunt, OptionGroup(_hunt)]
AskedUnrest = Annotated[Unrest, OptionGroup(_unrest)]
