"""The host makes, lists and imports campaigns."""

from typing import Annotated

from fastapi import APIRouter, Form, UploadFile
from pydantic import BaseModel, Field

from arcani import limits
from arcani.errors import Refused
from arcani.formats.maps import read_map
from arcani.formats.scenario import bundled_scenarios
from arcani.formats.source import Source, load
from arcani.names import choose
from arcani.referee.campaigns.campaign import Status
from arcani.rulebook.intrigue_rules import intrigue_rules
from arcani.web.bodies import uploaded
from arcani.web.campaigns.holders import HOSTED, AllCampaigns

router = APIRouter(tags=["hosting"])

IMPORTS = "/api/host/imports/campaigns"


class NewCampaign(BaseModel):
    name: str
    kingdoms: int | None = Field(None, description="Generate a world for so many.")
    map: UploadFile | None = Field(None, description="From Text Mapper or Tiled, for `kingdoms`.")
    terrain: str = Field("", description="What the map's words mean: `fen=marsh, keep=town`.")
    impassable: str = Field("", description="Its terrain that stops legions: `sea, mountain`.")
    bundled: str | None = Field(None, description="The name of a bundled scenario.")
    scenario: UploadFile | None = None
    rules: UploadFile | None = None
    chart: UploadFile | None = None
    seed: str | None = Field(None, description="Same seed, same game: for practice.")
    table_battles: bool = Field(False, description="Fight battles with miniatures.")
    when_ready: bool = Field(False, description="Resolve each turn once all are ready.")


class Founded(BaseModel):
    name: str
    notes: list[str] = Field(description="Whatever was assumed or left out in reading the map.")


class Listing(BaseModel):
    campaigns: list[Status]


@router.get(HOSTED)
def list_campaigns(campaigns: AllCampaigns) -> Listing:
    """Every campaign, and what it waits for."""
    statuses = [campaigns.open(name).status() for name in campaigns.names()]
    return Listing(campaigns=statuses)


@router.post(HOSTED, status_code=201)
def new_campaign(
    campaigns: AllCampaigns, form: Annotated[NewCampaign, Form(media_type="multipart/form-data")]
) -> Founded:
    """Start a campaign: generated, bundled or uploaded."""
    rules = intrigue_rules(_given(form.rules), _given(form.chart))
    drawn, survey = _given(form.map), None
    if drawn:
        survey = read_map(
            drawn,
            terrain=[form.terrain],
            impassable=[form.impassable] if form.impassable.strip() else None,
        )
    campaign = campaigns.new(
        _addressable(form.name),
        _scenario(form),
        kingdoms=form.kingdoms,
        land=survey.map if survey else None,
        places=survey.places if survey else (),
        rules=rules,
        seed=form.seed or None,
        table_battles=form.table_battles,
    )
    campaign.resolve_when_ready(form.when_ready)
    return Founded(name=campaign.name, notes=list(survey.notes) if survey else [])


@router.post(IMPORTS, status_code=201)
def import_campaign(
    campaigns: AllCampaigns, file: UploadFile, name: Annotated[str, Form()] = ""
) -> Founded:
    """Bring in an export that verifies, under its own name or another."""
    campaign = campaigns.import_(uploaded(file, limits.EXPORT_BYTES), _addressable(name) or None)
    return Founded(name=campaign.name, notes=[])


def _given(file: UploadFile | None) -> Source | None:
    """A browser sends a file field that was left empty as a file with no name."""
    return uploaded(file) if file and (file.filename or file.size) else None


def _scenario(form: NewCampaign) -> Source | None:
    own = _given(form.scenario)
    if own and form.bundled:
        raise Refused("Give either a bundled scenario or your own, and not both.")
    bundled = bundled_scenarios()
    return (
        load(bundled[choose(form.bundled, bundled, "a bundled scenario")]) if form.bundled else own
    )


def _addressable(name: str) -> str:
    if name.strip() in (".", ".."):  # a browser would take it for a step in the path
        raise Refused("A campaign's name cannot be only dots. Put a letter in it.")
    return name
