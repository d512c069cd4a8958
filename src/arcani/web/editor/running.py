"""Edit a running game. These routes show it only once the players are told of the host's look."""

from dataclasses import dataclass
from functools import partial
from typing import Any

from fastapi import APIRouter

from arcani.declared import to_json
from arcani.formats.rulebook.intrigue_rules import house_rules_of
from arcani.formats.scenario import edited
from arcani.formats.scenario.differences import changes_between
from arcani.formats.scenario.shape import Changes, Scenario
from arcani.formats.scenario.writing import scenario_of, theme_entry
from arcani.formats.toml import TomlFile
from arcani.formats.toml_tables import validated
from arcani.referee.campaigns import host_secrets
from arcani.referee.campaigns.season.looks import page_look
from arcani.web.access import Store
from arcani.web.bodies import Body
from arcani.web.campaigns.holders import HOSTED, Hosted
from arcani.web.campaigns.unveiling import unveil_for_change
from arcani.web.editor.faults import build_or_faults
from arcani.web.editor.scenarios import DraftPreview, DraftToPreview, draw_preview

SCENARIO = f"{HOSTED}/{{campaign}}/secrets/scenario"
PREVIEW = f"{SCENARIO}/preview"

router = APIRouter(include_in_schema=False)


@dataclass(frozen=True)
class TurnAsScenario:
    commitment: str
    """Tells this game from another that had its name."""
    turn: int
    scenario: Scenario


class EditToPreview(DraftToPreview):
    seen: dict[str, Any]


class EditedEntries(Body):
    """A scenario's entries as the host saw them on that turn, and as he wants them."""

    turn: int
    seen: dict[str, Any]
    now: dict[str, Any]


@router.get(SCENARIO)
def open_turn_as_scenario(hosted: Hosted, database: Store) -> TurnAsScenario:
    world, rules = hosted.world(), hosted.rules()
    host_secrets.check_map_open(database, hosted.name)
    scenario = scenario_of(world, rules.edition, house_rules_of(rules), spies=rules.spies)
    return TurnAsScenario(hosted.status().commitment, world.turn, scenario)


@router.post(PREVIEW)
def preview_edit(body: EditToPreview, hosted: Hosted, database: Store) -> DraftPreview:
    """Draw the edited game, and list the faults for which the edit would be refused."""
    world, rules = hosted.world(), hosted.rules()
    host_secrets.check_map_open(database, hosted.name)
    seen, now = validated(Changes, TomlFile(body.seen)), validated(Scenario, body.document)
    changes = changes_between(seen, now, name_all=True)
    _, faults = build_or_faults(changes, partial(edited, world, rules=rules))
    # The host may have changed the game's words since the page opened it.
    body.scenario["theme"] = to_json(theme_entry(world.theme))
    return draw_preview(body, rules, page_look(database, hosted.name), faults)


@router.post(SCENARIO, status_code=204)
def apply_edit(body: EditedEntries, hosted: Hosted) -> None:
    seen, now = (validated(Changes, TomlFile(entries)) for entries in (body.seen, body.now))
    unveil_for_change(hosted, body.turn)
    hosted.edit(changes_between(seen, now), turn=body.turn)
