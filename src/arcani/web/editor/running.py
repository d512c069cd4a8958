"""The editor on a running game. It opens only on a turn whose full map the players know is open."""

from dataclasses import dataclass
from functools import partial

from fastapi import APIRouter
from pydantic import BaseModel

from arcani.formats.rulebook.intrigue_rules import house_rules_of
from arcani.formats.scenario import edited
from arcani.formats.scenario.designs import (
    Design,
    Muster,
    changes_between,
    design_of,
    tried,
)
from arcani.referee.campaigns import host_secrets
from arcani.referee.campaigns.season.looks import page_look
from arcani.web.access import Store
from arcani.web.campaigns.holders import HOSTED, Hosted
from arcani.web.campaigns.unveiling import unveil_for_change
from arcani.web.editor.scenarios import Looked, ToLookAt, looked_at

DESIGN = f"{HOSTED}/{{campaign}}/secrets/design"
LOOK = f"{DESIGN}/look"

router = APIRouter(include_in_schema=False)


@dataclass(frozen=True)
class OpenDesign:
    turn: int
    design: Design


class EditToLookAt(ToLookAt):
    seen: Muster


class Redrawn(BaseModel):
    turn: int
    seen: Muster
    now: Muster


@router.get(DESIGN)
def design(hosted: Hosted, database: Store) -> OpenDesign:
    world, backdrop = hosted.world(), page_look(database, hosted.name).backdrop
    host_secrets.check_map_open(database, hosted.name)
    rules = hosted.rules()
    return OpenDesign(world.turn, design_of(world, rules, house_rules_of(rules), backdrop))


@router.post(LOOK)
def look_at_edit(body: EditToLookAt, hosted: Hosted, database: Store) -> Looked:
    world, rules = hosted.world(), hosted.rules()
    host_secrets.check_map_open(database, hosted.name)
    changes = changes_between(body.seen, body.design, naming_all=True)
    _, faults = tried(changes, partial(edited, world, rules=rules))
    return looked_at(body.design, rules, page_look(database, hosted.name), faults, body.ground)


@router.post(DESIGN, status_code=204)
def redraw(body: Redrawn, hosted: Hosted) -> None:
    unveil_for_change(hosted, body.turn)
    hosted.edit(changes_between(body.seen, body.now), turn=body.turn)
