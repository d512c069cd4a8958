"""The routes that roll one order or action. They store nothing, and need no link."""

from collections.abc import Callable
from typing import Literal, TypeVar

from fastapi import APIRouter
from pydantic import Field

from arcani.chance.table_dice import DiceGiven, DieMissing
from arcani.errors import Refused
from arcani.formats.cells import text_cell
from arcani.intrigue.one_roll.questions import (
    Relocation,
    SpyHunt,
    Unrest,
    mission_question,
)
from arcani.intrigue.rules import ChartOdds
from arcani.intrigue.terms import Health, PlaceKind, Rank
from arcani.skirmish.odds import ActionQuestion
from arcani.text.mission_roll import mission_report
from arcani.text.one_roll import RollJson, RollReport, action_report, roll_json
from arcani.text.table_dice import rolled_difficulty, what_to_throw
from arcani.web.bodies import Body
from arcani.web.in_force import InForce, RulesInForce

router = APIRouter(prefix="/api/roll", tags=["rolling"])

_Question = TypeVar("_Question")


class WithDice(Body):
    rolls: list[int] = Field([], description="Real dice, in the order thrown.")
    seed: str | None = Field(None, description="Fixes Arcani's dice, which follow any real ones.")
    real_dice: bool = Field(False, description="Roll nothing, but say which die to throw next.")


class ActionToRoll(WithDice):
    action: str
    skill: int = 0
    difficulty: int | str | None = None
    heavily_wounded: bool = False
    physical: bool = False
    speak: int | None = None
    modifier: int = 0


class RelocationToRoll(WithDice):
    level: int
    to: str = "foreign"
    counter: int = 0


class HuntToRoll(WithDice):
    level: int
    spy: int


class UnrestToRoll(WithDice):
    rank: str
    place: str
    neutral: bool = False
    sabotaged: bool = False
    health: str = "good"
    steward: str | None = None
    cities: int = Field(0, ge=0)
    owners_cities: int = Field(0, ge=0)
    turn: int | None = Field(None, description="By default one on which renown counts.")


class MissionToRoll(WithDice):
    level: int | None = None
    target: str | None = Field(None, description="A rank, for a mission against a character.")
    base: float | str | None = Field(None, description="Your own chance to assassinate, in %.")
    corner: float | str | None = Field(None, description="Your own chance of cornering, in %.")
    health: str = "good"
    guard: int = 0
    counter: int = 0
    inside: bool = False
    scouted: bool = False


@router.post("/action")
def roll_action(body: ActionToRoll, in_force: RulesInForce) -> RollJson:
    """Roll a Skirmish action."""
    facts = body.model_dump(exclude=set(WithDice.model_fields))
    return _roll(action_report, ActionQuestion(in_force.skirmish, **facts), body)


@router.post("/relocate")
def roll_relocation(body: RelocationToRoll, in_force: RulesInForce) -> RollJson:
    """Roll whether an agent is discovered as he arrives."""
    question = Relocation(
        in_force.intrigue, level=body.level, to=body.to, counter=body.counter, theme=in_force.theme
    )
    return _roll(mission_report, question, body)


@router.post("/counter")
def roll_hunt(body: HuntToRoll, in_force: RulesInForce) -> RollJson:
    """Roll whether Counter uncovers an agent."""
    question = SpyHunt(in_force.intrigue, level=body.level, spy=body.spy, theme=in_force.theme)
    return _roll(mission_report, question, body)


@router.post("/usurp")
def roll_usurp(body: UnrestToRoll, in_force: RulesInForce) -> RollJson:
    """Roll a noble's bid to take a place."""
    return _roll(mission_report, _unrest("usurp", body, in_force), body)


@router.post("/incite")
def roll_incite(body: UnrestToRoll, in_force: RulesInForce) -> RollJson:
    """Roll a noble's bid to turn a foreign place neutral."""
    return _roll(mission_report, _unrest("incite", body, in_force), body)


@router.post("/{mission}")
def roll_mission(mission: str, body: MissionToRoll, in_force: RulesInForce) -> RollJson:
    """Roll a mission such as `poison` or `steal`, or with a seat's link one of its club's own."""
    question = mission_question(
        in_force.intrigue,
        mission,
        level=body.level,
        target=_target(body),
        health=Health.parse(body.health),
        guard=body.guard,
        counter=body.counter,
        inside=body.inside,
        scouted=body.scouted,
        theme=in_force.theme,
    )
    return _roll(mission_report, question, body)


def _target(body: MissionToRoll) -> Rank | ChartOdds | None:
    if body.base is None and body.corner is None:
        return None if body.target is None else Rank.parse(body.target)
    if body.target is not None or body.base is None or body.corner is None:
        raise Refused("Give either target, or both base and corner.")
    return ChartOdds(
        text_cell(f"{body.base}".removesuffix("%") + "%").percentage("base"),
        text_cell(f"{body.corner}".removesuffix("%") + "%").percentage("corner"),
    )


def _unrest(verb: Literal["usurp", "incite"], body: UnrestToRoll, in_force: InForce) -> Unrest:
    return Unrest(
        in_force.intrigue,
        verb,
        rank=Rank.parse(body.rank),
        place=PlaceKind.parse(body.place),
        neutral=body.neutral,
        sabotaged=body.sabotaged,
        health=Health.parse(body.health),
        steward=Rank.parse(body.steward) if body.steward else None,
        cities=body.cities,
        owners_cities=body.owners_cities,
        turn=body.turn,
        theme=in_force.theme,
    )


def _roll(
    report_of: Callable[[_Question, DiceGiven], RollReport], question: _Question, body: WithDice
) -> RollJson:
    dice = DiceGiven(body.rolls, body.seed, body.real_dice or None)
    try:
        return roll_json(report_of(question, dice))
    except DieMissing as missing:
        again = f"rolls [{', '.join(map(str, (*missing.faces, 'N')))}]"
        if difficulty := rolled_difficulty(missing):
            again += f" and difficulty {difficulty}"
        raise Refused(*what_to_throw(missing), f"Then ask again with {again}.") from None
