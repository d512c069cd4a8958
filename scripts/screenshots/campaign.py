"""A campaign some turns old: choosing a victim, the odds, the news and the replay."""

from collections.abc import Mapping
from fractions import Fraction
from typing import Any

from playwright.sync_api import Page

from arcani.analysis.bots import make_bot
from arcani.intrigue import Name
from arcani.referee.campaigns.campaign import Campaign
from arcani.referee.campaigns.founding import Campaigns
from arcani.referee.campaigns.seating import Seating
from arcani.referee.practice import practice_game
from arcani.web.campaigns.options import destination, options_of
from scripts.screenshots import DESKTOP, PHONE, Studio
from tests.web.campaigns.table import card, command, open_tab, press

_PLAYER = "Franks"


def take(studio: Studio) -> None:
    first = studio.open(practice_game(studio.database), PHONE)
    first.locator("#hint p").first.wait_for()
    _save(studio, first, "campaign-first")

    campaign = Campaigns(studio.database).new("Winter league", kingdoms=6, seed="rhine")
    campaign.set_bot(campaign.status().kingdoms)
    for _ in range(4):
        campaign.resolve()
    campaign.set_bot([_PLAYER, "Huns", "Saxons"], None)
    campaign.seat("Huns").set_ready()
    poisoner, victim = _plot(campaign)
    link = Seating(studio.database, campaign).issue(_PLAYER)

    desktop, phone = (_seated(studio, link, device) for device in (DESKTOP, PHONE))
    command(desktop, poisoner, "Poison", victim)
    card(desktop).locator(".gauges").wait_for()
    _save(studio, desktop, "campaign")

    open_tab(phone, "News")
    _save(studio, phone, "campaign-news")
    command(phone, poisoner, "Poison")
    _save(studio, phone, "campaign-range")

    campaign.end()
    replay = _seated(studio, link, DESKTOP)
    press(replay, "Replay without fog")
    replay.get_by_text("Back to now").wait_for()
    press(replay, "Earlier turn")
    replay.locator(".arrow").first.wait_for(state="attached")
    _save(studio, replay, "campaign-replay")


def _plot(campaign: Campaign) -> tuple[str, str]:
    """Give a few orders, and say which idle agent has whom within reach."""
    seat = campaign.seat(_PLAYER)
    view = seat.view()
    bot = make_bot("good", "picture")
    poisonings = [
        (Fraction(aim.chances["success"]), name, aim.aim.partition("/")[2])
        for name, options in options_of(view).characters.items()
        for option in options
        for aim in option.aims
        if option.verb == "poison" and aim.at != str(view.characters[Name(_PLAYER, name)].at)
    ]
    _, poisoner, victim = max(poisonings)
    others = [order for order in bot.orders(view) if order.actor.name != poisoner]
    seat.give_orders([order for order in others if destination(order, view)][:4], ready=False)
    return poisoner, victim


def _seated(studio: Studio, link: str, device: Mapping[str, Any]) -> Page:
    page = studio.open(link, device)
    page.locator(".piece").first.wait_for()
    return page


def _save(studio: Studio, page: Page, name: str) -> None:
    page.mouse.move(0, 0)
    page.wait_for_timeout(600)  # for the map to be drawn afresh at its new size
    studio.save(page, name)
