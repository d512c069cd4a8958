"""Every paper of a spies-only campaign leaves out what is off, and tells what is new."""

import random
import re

import pytest

from arcani.declared import to_json
from arcani.drawing.maps import draw_view, draw_world
from arcani.drawing.race import Race
from arcani.errors import Refused
from arcani.formats.rulebook.intrigue_rules import amended, intrigue_rules
from arcani.formats.rulebook.template import changes
from arcani.formats.rulebook.template import template as rules_template
from arcani.formats.source import Source
from arcani.intrigue import open_orders
from arcani.referee.campaigns.founding import Campaigns
from arcani.referee.campaigns.record.proof import verify
from arcani.referee.campaigns.season.papers import read_chronicle, read_gazette
from arcani.referee.campaigns.season.watching import spectacle
from arcani.text.advice import advice, advice_as_sheet
from arcani.text.chronicle.deeds import PastTurn, Record
from arcani.text.chronicle.telling import chronicle_of
from arcani.text.document import as_text
from arcani.text.news import news_for
from arcani.text.order_sheets import echo
from arcani.text.order_template import template
from arcani.text.report import report_of
from arcani.text.rulebook import intrigue_book
from arcani.text.rulebook_out import books_in_text
from tests.intrigue.papers import dispatch_of
from tests.intrigue.stage import Game
from tests.spies.any_order import any_order
from tests.spies.town import TOWN, Town

OFF = re.compile(
    r"\b(\d{4}|hex(es)?|treasury|gold|fees?|yield\w*|income|standings|cit(y|ies)|capital|council"
    r"|battles?|thrones?|kingdoms?|legions?|realm|usurp|steward|within \d+)\b|\(free|^# free",
    re.IGNORECASE | re.MULTILINE,
)

HIT = {"success": True, "cornered": False, "dose": 1, "clue": False}
LIE = "Ninety muskets, and a gun."


def play(campaign, turns, lots):
    """Play random orders, and yield every paper that anyone is given."""
    for turn in range(1, turns + 1):
        for kingdom in campaign.status().kingdoms:
            seat = campaign.seat(kingdom)
            view = seat.view()
            able = (one for one in view.characters.values() if open_orders(one, view))
            orders = [any_order(one, view, lots) for one in able]
            lines = [f"turn {turn}", *(order.line_in(view) for order in orders)]
            sheet = seat.give_orders(Source("orders", "\n".join(lines).encode()))
            yield from (
                template(view),
                template(view, everything=True),
                echo(view, sheet.previews()),
            )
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
    papers = list(play(campaign, 5, random.Random(seed)))
    campaign.edit({"legions": [{"name": "Excise/Dragoons", "at": "Old Church"}]})
    campaign.edit({"places": [{"name": "Old Church", "owner": "Excise"}]})
    kept = [campaign.seat("Excise").dispatch()]
    assert not spectacle(database, "fog").race
    campaign.end(["Excise"])
    kept.append(campaign.seat("Owlers").dispatch())
    papers += [*kept, *(read_gazette(database, "fog", turn) for turn in range(1, 7))]
    papers += [as_text(read_chronicle(database, "fog"))]
    papers += [event["text"] for turn in campaign.log() for event in turn["events"]]
    papers += re.findall(r">([^<>]+)<", draw_world(campaign.world()))
    assert [line for paper in papers for line in paper.splitlines() if OFF.search(line)] == []
    assert "- Old Church: Excise" in read_gazette(database, "fog")
    reports = [Source("kept.txt", text.encode()) for text in kept]
    assert verify(Source("fog.json", campaign.export()), reports=reports).over


def test_a_report_keeps_dossiers_and_tells_of_captives():
    town = Town().play("Pell: investigate Batsmen", f"Owlers: plant Wick: {LIE}", dice=HIT)
    town.play("Pell: kidnap Mother Rook", dice=HIT)
    ours, theirs = (to_json(report_of(town.view(name))) for name in ("Excise", "Owlers"))
    found = {"about": "Owlers/Batsmen", "text": "Thirty men, and few pistols.", "turn": 1}
    assert (ours["dossiers"], ours["prisoners"]) == ([found], ["Owlers/Mother Rook"])
    assert theirs["planted"] == [{"about": "Owlers/Wick", "text": LIE}]
    assert [one["name"] for one in theirs["missing"]] == ["Mother Rook"]
    ours, theirs = (dispatch_of(town.view(name)) for name in ("Excise", "Owlers"))
    assert "- Batsmen (Owlers), turn 1: “Thirty men, and few pistols.”" in ours
    assert "YOUR PRISONERS\n- Mother Rook (Owlers)" in ours
    assert "HELD CAPTIVE\n- Baron Mother Rook" in theirs
    assert f"- Wick: “{LIE}”" in theirs


def test_an_ordinary_report_has_no_new_keys():
    report = to_json(report_of(Game().view("Huns")))
    assert not {"off", "dossiers", "planted", "missing", "prisoners"} & report.keys()


def test_a_planted_dossier_reads_as_a_true_one():
    spy = "Pell: investigate Salt Barn"
    true = Town(dossiers=[{"about": "Salt Barn", "text": LIE}]).play(spy, dice=HIT)
    false = Town().play(spy, "Wick: counter", f"Owlers: plant Salt Barn: {LIE}", dice=HIT)
    assert report_of(true.view("Excise")) == report_of(false.view("Excise"))
    assert f"Pell brought back the dossier on Salt Barn: “{LIE}”" in dispatch_of(
        false.view("Excise")
    )


def test_nobody_dies_twice_or_is_carried_off_dead():
    blows = "Pell: duel Mother Rook", "Quill: assassinate Mother Rook", "Lark: kidnap Mother Rook"
    told = dispatch_of(Town().play(*blows, dice=HIT).view("Owlers"))
    assert len(re.findall("was murdered|is dead", told)) == 1
    assert "“Kidnap”" in told
    assert "carried off" not in told


def test_the_chronicle_gives_away_lies_captives_and_the_clubs_killings():
    town, turns = Town(), []
    for orders in (
        (
            "Pell: investigate Salt Barn",
            "Wick: counter",
            f"Owlers: plant Salt Barn: {LIE}",
            "Quill: recon The Hall",
        ),
        ("Pell: duel Sir Giles", "Quill: kidnap Mother Rook", "Wick: steal-plans Custom House"),
        ("Excise: release Mother Rook", "Wick: kidnap Pell"),
    ):
        opening = town.world
        turns.append(PastTurn(opening, town.rules, town.play(*orders, dice=HIT).events, (), None))
    record, race = Record.of(turns, ()), Race({}, {}, None)
    told = re.sub(
        " {2,}", " | ", as_text(chronicle_of("", town.world, town.rules, record, race, {}))
    )
    assert f"1 | Owlers | Salt Barn: “{LIE}” | Pell of Excise (turn 1)" in told
    assert "2 | Mother Rook of Owlers | Excise | turn 3" in told
    assert "3 | Pell of Excise | Owlers | the end" in told
    assert "2 | King Sir Giles of Gentry, at The Hall | Pell of Excise" in told
    assert "1 investigation, 1 “Duel” mission | held by Owlers" in told
    assert "THE MISSION “STEAL PLANS”" in told


def test_the_order_template_offers_the_clubs_missions():
    sheet = template(Town().view("Excise"))
    assert "#   kidnap Owlers/Mother Rook (" in sheet
    assert "# steal-plans: Find out {who} is there." in sheet
    assert "#   investigate Old Church (or Salt Barn, The Hall)" in sheet
    full = template(Town().view("Excise"), everything=True)
    assert "#   investigate NAME (one of: Old Church, Salt Barn, The Hall," in full


def test_the_rules_of_a_list_speak_of_nothing_that_is_off():
    town = Town()
    rules = amended(town.rules, Source.from_text("intrigue.missions.blackmail = false"))
    text = books_in_text([intrigue_book(rules, town.world.theme, listed=True)])
    assert OFF.findall(text) == []
    assert re.search("Kidnap +hold +character +-10 +\\+5", text)


SWITCHES = {
    "treasuries": r"gold|\bfees?\b|treasury|exile",
    "income": r"yield|income",
    "battles": "battle",
    "march": r"\bmarch",
    "conquest": "incite|usurp|steward",
    "court": "hire|ennoble",
    "succession": r"\bheir|throne|succession|exile",
    "victory": "victory|standings",
}


@pytest.mark.parametrize("spies", [False, True])
@pytest.mark.parametrize("switch", SWITCHES)
def test_the_rules_follow_each_switch(switch, spies):
    house = Source.from_text(f"intrigue.{switch} = {int(spies)}")
    book = intrigue_book(intrigue_rules(house, spies=spies))
    text = " ".join(" ".join([rule.title, *rule.paragraphs]) for rule in book.rules)
    assert set(re.findall(r"I\d+", text)) <= {rule.id for rule in book.rules}
    assert bool(re.search(SWITCHES[switch], text, re.IGNORECASE)) == spies


def test_with_no_income_sabotage_speaks_of_no_yield():
    game = Game(
        "Franks/Chararic agent Tournai 5",
        rules=intrigue_rules(Source.from_text("intrigue.income = 0")),
    )
    sheet = template(game.view("Franks"), everything=True)
    assert "# sabotage: Weaken a foreign place for the next turn." in sheet
    assert "yield" not in sheet + dispatch_of(game.view("Franks"))


def test_with_no_victory_the_players_can_vote_only_for_a_draw():
    town = Town(intrigue={"votes": 1})
    assert "# vote draw: " in template(town.view("Excise"), everything=True)
    with pytest.raises(Refused, match="vote draw"):
        town.orders("Excise: vote standings")


def test_with_no_treasuries_there_is_no_exile():
    game = Game(
        "Franks/Chararic agent Tournai 5",
        rules=intrigue_rules(Source.from_text("intrigue.treasuries = 0")),
    )
    game.edit(characters=[{"name": "Huns/Attila", "health": "dead"}]).play()
    assert (game["Huns"].exiled, game["Huns"].out) == (False, True)


def test_the_house_rules_template_reads_back_with_its_missions():
    rules = Town().rules
    written = Source.from_text(rules_template(rules, None))
    assert changes(rules, intrigue_rules(written, spies=True)) == []
    added = {change.key for change in changes(intrigue_rules(spies=True), rules)}
    assert "intrigue.missions.kidnap.effect" in added


def test_the_command_shows_a_spies_only_games_rules(arcani):
    def ids(line):
        return {rule["id"] for rule in arcani(line).json["intrigue"]["rules"]}

    assert {"I34", "I67"} <= ids("rules show --json")
    assert {"I34", "I66", "I67"} & ids("rules show --spies --json") == {"I66"}
    assert "no rule I34" in arcani("rules show I34 --spies", status=2).err


def test_lists_and_deadlines_call_the_sides_by_the_games_word(arcani):
    arcani("campaign new docks --spies --realms Tongs,Police")
    assert "2 factions" in arcani("campaign list").out
    assert "A faction with no orders" in arcani("campaign schedule docks").out
