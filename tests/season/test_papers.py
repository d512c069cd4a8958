"""The gazette and the chronicle."""

import re
from fractions import Fraction
from pathlib import Path

import pytest

from arcani.chance.proofs import ShownRoll
from arcani.drawing.race import Race
from arcani.errors import Conflict
from arcani.formats.rulebook.intrigue_rules import intrigue_rules
from arcani.intrigue.events import Event
from arcani.intrigue.theme import ROME
from arcani.referee.campaigns.founding import Campaigns
from arcani.referee.campaigns.season.papers import read_chronicle, read_gazette
from arcani.text.chronicle.deeds import Forgery, PastTurn, Record
from arcani.text.chronicle.telling import chronicle_of
from arcani.text.document import Drawing, Section, Table, as_html
from arcani.text.gazette import gazette_of
from arcani.text.news_sheet import news_sheet


def public(kind, **facts):
    return Event(kind, None, facts)


def turning_points(chronicle):
    return next(block.lines for block in chronicle.blocks if isinstance(block, Section))


def test_the_gravest_news_comes_first_and_like_events_come_together(rhine):
    events = [
        *[public("battle", winner="Huns", losers="Franks")] * 2,
        public("succession", kingdom="Huns", heir="Edeco"),
        public("city", place="Trier", at="0101", kingdom="Huns"),
        public("city", place="Mainz", at="0202", kingdom="Huns"),
        public("rewind", **{"from": 3, "to": 1}),
    ]
    issue, before = gazette_of(rhine.world(), events), {"Trier": "Franks", "Mainz": "Franks"}
    sheet = news_sheet(issue, before, ROME)
    cities, king, battles = (story.text for story in sheet.stories)
    assert "Trier and Mainz" in sheet.headline
    assert all(word in cities for word in ("Trier and Mainz", "Franks", "Huns"))
    assert "Edeco" in king
    assert "Huns beat Franks twice" in battles
    assert len(sheet.notices) == 1
    assert news_sheet(issue, before, ROME) == sheet


def test_quiet_turns_are_told_in_different_words(database, rhine):
    for turn in (1, 2):
        rhine.resolve(turn)
    second, third = (read_gazette(database, "rhine", turn).split("\n\n")[1] for turn in (2, 3))
    assert second != third


def test_the_chronicle_names_the_killer_the_lie_and_the_luck(rhine):
    facts = {"agent": "Wulfram", "target": "Edeco", "kingdom": "Huns", "at": "0906"}
    events = [
        Event("frame", "Franks", {"kingdom": "Goths"}),
        Event("assassinate", "Franks", facts | {"success": True, "fate": "unseen"}),
    ]
    rolls = [
        ShownRoll(1, "Franks", "Wulfram", "success", 5, 1, needs=2),
        ShownRoll(1, "Franks", "Wulfram", "cornered", 4, 4, needs=1),
    ]
    world, forgery = rhine.world(), Forgery(1, "Franks", "Goths", ["Huns"], "<b>Peace</b>")
    record = Record.of([PastTurn(world, rhine.rules(), events, rolls, None)], [forgery])
    assert record.luck["Franks"].net == Fraction(3, 5) + Fraction(1, 4)
    race = Race({"Franks": [0], "Huns": [0]}, {"Franks": 0, "Huns": 1}, None)
    chronicle = chronicle_of("rhine", world, intrigue_rules(), record, race, {})
    tables = (block for block in chronicle.blocks if isinstance(block, Table))
    killings, poisonings, lies, careers, luck, awards = (table.rows for table in tables)
    assert not poisonings
    victim = "Baron Edeco of Huns, at Worms"
    assert killings == [["1", victim, "Wulfram of Franks", "40%", "a false clue, to Goths"]]
    assert [row[1] for row in lies] == ["Franks", "Franks"]
    assert careers == [["Wulfram", "Franks", "5", "1", "1 killing", "lived"]]
    assert luck == [["Franks", "1 (0.4)", "0 (0.2)", "0 (0.0)", "+0.8"]]
    assert ["The boldest liar", "Franks", "2 forgeries"] in awards
    assert "&lt;b&gt;Peace" in as_html(chronicle)


def test_a_seizure_is_given_the_odds_that_its_noble_was_shown_if_nothing_came_between(database):
    rules = intrigue_rules(edition=2)
    game = Campaigns(database).new("duel", "two-kings", seed="1", rules=rules)
    game.edit({"characters": [{"name": "Sigemer", "rank": "ambassador", "health": "light"}]})
    while game.world().places["Troyes"].owner is None:
        [shown] = game.seat("Franks").give_orders("Sigemer: usurp").previews()
        game.resolve()
    game.end()
    chance = shown.odds["success"].value
    assert 0 < chance < 1
    [point] = turning_points(read_chronicle(database, "duel"))
    assert point.endswith(f"Sigemer of Franks seized Troyes, on a chance of {100 * chance}%.")


def test_a_whole_games_chronicle_agrees_with_its_log(database, arcani):
    game = Campaigns(database).new("war", kingdoms=4, seed="2", rules=intrigue_rules(edition=2))
    game.set_bot(game.status().kingdoms)
    with pytest.raises(Conflict, match="waits for the game's end"):
        read_chronicle(database, "war")
    while not game.status().outcome:
        game.resolve()
    chronicle = read_chronicle(database, "war")
    told = [event for turn in game.log() for event in turn["events"]]
    murders = {event["text"].partition(".")[0] for event in told if "murdered" in event["text"]}
    killings = next(block for block in chronicle.blocks if isinstance(block, Table))
    assert len(killings.rows) == len(murders) > 5
    assert len(turning_points(chronicle)) == 6
    assert all(re.search(r"a chance of [1-9][\d.]*%", one) for one in turning_points(chronicle))
    final = {row.kingdom: row.cities for row in game.world().standings}
    [race] = (block for block in chronicle.blocks if isinstance(block, Drawing))
    assert {kingdom: held[-1] for kingdom, *held in race.rows} == final

    assert "Nobody saw" not in arcani("campaign chronicle war").out
    arcani("campaign chronicle war --html war.html")
    page = Path("war.html").read_text("utf-8")
    assert game.status().outcome.winners[0] in page
    assert not [mark for mark in ("<script", "href=", "src=") if mark in page]
