"""Every paper of a spies-only campaign leaves out what is off, and tells what is new."""

import re
from dataclasses import replace

import pytest

from arcani.analysis.bots import make_bot
from arcani.declared import to_json
from arcani.drawing.maps import draw_view, draw_world
from arcani.formats.source import Source
from arcani.intrigue.events import Event
from arcani.referee.campaigns.founding import Campaigns
from arcani.referee.campaigns.record.proof import verify
from arcani.referee.campaigns.season.papers import read_chronicle, read_gazette
from arcani.referee.campaigns.season.watching import spectacle
from arcani.text.advice import advice, advice_as_sheet
from arcani.text.desk import log_in_words
from arcani.text.document import as_text
from arcani.text.events import in_words
from arcani.text.news import news_for
from arcani.text.order_sheets import echo
from arcani.text.order_template import template
from arcani.text.report import report_of, retold
from tests.intrigue.papers import dispatch_text
from tests.spies.town import TOWN, Town

OFF = re.compile(
    r"\b(\d{4}|hex(es)?|treasury|gold|fees?|yield\w*|income|standings|cit(y|ies)|capital|council"
    r"|battles?|thrones?|kingdoms?|legions?|realm|usurp|steward|within \d+)\b|\(free|^# free",
    re.IGNORECASE | re.MULTILINE,
)


def play(campaign, turns, seed):
    """Play random orders, and yield every paper that anyone is given."""
    for turn in range(1, turns + 1):
        for kingdom in campaign.status().kingdoms:
            seat = campaign.seat(kingdom)
            view = seat.view()
            orders = make_bot("random", f"{seed}{kingdom}").orders(view)
            lines = [f"turn {turn}", *(order.line_in(view) for order in orders)]
            sheet = seat.give_orders(Source("orders", "\n".join(lines).encode()))
            yield from (template(view), echo(view, sheet.previews()))
            yield advice_as_sheet(advice(view), view)
        campaign.resolve(turn)
        for kingdom in campaign.status().kingdoms:
            seat = campaign.seat(kingdom)
            view, report = seat.view(), seat.report()
            yield seat.dispatch()
            yield from (story.text for part in news_for(view, report) for story in part.stories)
            yield "\n".join(re.findall(r">([^<>]+)<", draw_view(view)))


@pytest.mark.parametrize("seed", "abc")
def test_no_paper_speaks_of_what_is_off(database, seed):
    campaign = Campaigns(database).new("fog", Source("fog.toml", TOWN.encode()), seed=seed)
    papers = list(play(campaign, 5, seed))
    campaign.edit({"legions": [{"name": "Excise/Dragoons", "at": "Old Church"}]})
    campaign.edit({"places": [{"name": "Old Church", "owner": "Excise"}]})
    kept = [campaign.seat("Excise").dispatch()]
    assert not spectacle(database, "fog").race
    campaign.end(["Excise"])
    kept.append(campaign.seat("Owlers").dispatch())
    papers += [*kept, *(read_gazette(database, "fog", turn) for turn in range(1, 7))]
    papers += [as_text(read_chronicle(database, "fog"))]
    papers += [log_in_words(campaign.log(), campaign.world())]
    papers += re.findall(r">([^<>]+)<", draw_world(campaign.world()))
    assert [line for paper in papers for line in paper.splitlines() if OFF.search(line)] == []
    assert "- Old Church: Excise" in read_gazette(database, "fog")
    reports = [Source("kept.txt", text.encode()) for text in kept]
    assert verify(Source("fog.json", campaign.export()), reports=reports).over
