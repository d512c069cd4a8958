"""The page that shows a campaign's rules in force, and amends them."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Annotated, Any

import tomli_w
from fastapi import APIRouter, Form, UploadFile
from fastapi.responses import HTMLResponse
from pydantic import BaseModel

from arcani.errors import Refused, unlocated
from arcani.formats.omissions import hearing_omissions
from arcani.formats.rulebook.intrigue_rules import (
    VICTORY_NUMBERS,
    differences,
    intrigue_rules,
    usual_numbers,
)
from arcani.formats.rulebook.missions import MissionTable, mission_forms
from arcani.formats.rulebook.numbers import numbers_in, settings
from arcani.formats.source import Source
from arcani.intrigue.rules import LATEST_EDITION, Rules
from arcani.names import choose
from arcani.referee.campaigns.transactions import reading
from arcani.text.dispatch import goal_in_words
from arcani.text.document import Table
from arcani.text.rulebook import chart_tables, intrigue_book
from arcani.web.access import Store
from arcani.web.bodies import Body
from arcani.web.campaigns.founding import given
from arcani.web.campaigns.holders import HOSTED, Hosted
from arcani.web.encodings import TEXT_FILES
from arcani.web.pages import page

router = APIRouter(include_in_schema=False)

RULES = f"{HOSTED}/{{campaign}}/rules"
FILES = f"{RULES}/files"


@dataclass(frozen=True)
class NumberInForce:
    key: str
    about: str
    default: int
    now: int
    coming: int
    least: int
    most: int
    idle: bool
    """It belongs to a part of the game that is off."""


@dataclass(frozen=True)
class CampaignRules:
    name: str
    turn: int
    over: bool
    edition: int
    goal: str
    """The terms of victory, whose numbers cannot be amended."""
    later_edition: int | None
    """A later edition that the campaign could move to."""
    house_rules: list[str]
    coming: list[str]
    numbers: list[NumberInForce]
    chart: list[Table]
    theme_slots: dict[str, str]
    spies: bool
    listed: bool
    words: Mapping[str, tuple[str, str]]
    """What the theme renames."""
    missions: dict[str, MissionTable]
    """The club's own, as they will be next turn."""


class NewNumber(Body):
    turn: int
    key: str
    value: int


class NewRules(Body):
    turn: int
    numbers: dict[str, int]
    missions: dict[str, MissionTable | None]
    """None removes a mission."""


class NewWords(Body):
    turn: int
    words: dict[str, Any]


class NewEdition(Body):
    turn: int
    edition: int


@dataclass
class Amended:
    changes: list[str]
    notes: list[str]
    """What was left out of the chart."""


class RuleFiles(BaseModel):
    turn: int
    rules: UploadFile | None = None
    chart: UploadFile | None = None


@router.api_route("/host/rules", methods=["GET", "HEAD"])
def rules_page() -> HTMLResponse:
    return page("campaigns/amending.html")


@router.get(RULES)
def campaign_rules(hosted: Hosted, database: Store) -> CampaignRules:
    with reading(database, hosted.name) as game:
        rules, coming = game.rules(game.turn), game.rules(game.turn + 1)
        world = game.state().world
    theme = world.theme
    now, then = numbers_in("intrigue", rules), numbers_in("intrigue", coming)
    defaults = usual_numbers(rules)
    idle = _idle_numbers(coming, listed=world.map.listed) if rules.spies else set()
    return CampaignRules(
        game.row.name,
        game.turn,
        game.row.over,
        rules.edition,
        goal_in_words(world.terms, theme),
        LATEST_EDITION if coming.edition < LATEST_EDITION else None,
        house_rules=differences(intrigue_rules(edition=rules.edition, spies=rules.spies), rules),
        coming=differences(rules, coming),
        numbers=[
            NumberInForce(
                key,
                theme.fill(one.about),
                defaults[key],
                now[key],
                then[key],
                one.least,
                one.most,
                key in idle,
            )
            for key, one in settings("intrigue").items()
            if key not in VICTORY_NUMBERS
        ],
        chart=chart_tables(rules.chart, theme),
        theme_slots=theme.slots,
        spies=rules.spies,
        listed=world.map.listed,
        words=theme.words,
        missions=mission_forms(coming.missions),
    )


def _idle_numbers(rules: Rules, *, listed: bool) -> set[str]:
    """Return the numbers that the game's rules page leaves out."""
    chapters = intrigue_book(rules, listed=listed).chapters
    shown = {one.key for chapter in chapters for rule in chapter.rules for one in rule.figures}
    return settings("intrigue").keys() - shown


@router.post(f"{RULES}/numbers", status_code=204)
def amend_number(body: NewNumber, hosted: Hosted) -> None:
    key = choose(body.key, settings("intrigue"), "a number of the rules")
    with unlocated():
        hosted.amend(Source.from_text(f"[intrigue]\n{key} = {body.value}"), turn=body.turn)


@router.post(f"{RULES}/changes", status_code=204)
def amend_several(body: NewRules, hosted: Hosted) -> None:
    """Make one amendment of several numbers and missions."""
    missions = {verb: own.model_dump() if own else False for verb, own in body.missions.items()}
    house_rules = tomli_w.dumps({"intrigue": {**body.numbers, "missions": missions}})
    with unlocated():
        hosted.amend(Source.from_text(house_rules), turn=body.turn)


@router.post(f"{RULES}/words", status_code=204)
def reword(body: NewWords, hosted: Hosted) -> None:
    hosted.edit({"words": body.words}, turn=body.turn)


@router.post(f"{RULES}/edition", status_code=204)
def amend_edition(body: NewEdition, hosted: Hosted) -> None:
    hosted.amend(edition=body.edition, turn=body.turn)


@router.post(FILES, dependencies=[TEXT_FILES])
def amend_by_files(
    hosted: Hosted, form: Annotated[RuleFiles, Form(media_type="multipart/form-data")]
) -> Amended:
    rules, chart = given(form.rules), given(form.chart)
    if not (rules or chart):
        raise Refused("Choose a file of house rules, a chart or both.")
    notes: list[str] = []
    with hearing_omissions(notes.append):
        return Amended(hosted.amend(rules, chart, turn=form.turn), notes)
