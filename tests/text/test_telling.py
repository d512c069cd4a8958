"""Dispatches, replays and chronicles say what happened, once, and leave out nothing that cost."""

import re
from collections import Counter
from contextlib import closing
from dataclasses import replace

import pytest

from arcani.drawing.race import Race
from arcani.formats.rulebook.intrigue_rules import intrigue_rules
from arcani.formats.source import Source
from arcani.intrigue import view_of, witnessed
from arcani.intrigue.events import Event
from arcani.intrigue.theme import ROME
from arcani.intrigue.world import Outcome
from arcani.referee import Campaigns, Database, verify
from arcani.referee.campaigns.post.sending import LetterDraft
from arcani.referee.campaigns.season.papers import read_chronicle
from arcani.text.chronicle.deeds import Record
from arcani.text.chronicle.opening import summary
from arcani.text.dispatch import earlier_dispatches
from arcani.text.document import as_text
from arcani.text.gazette import gazette_of, story
from arcani.text.news_sheet import news_sheet
from arcani.text.report import report_of, retold
from tests.campaigns.post import GOTHS_FORGE_HUNS, play, three
from tests.intrigue.papers import dispatch_of
from tests.intrigue.stage import LATEST_RULES, SECOND_RULES, Game
from tests.promises.recorded import begin, play_turn, recorded_games

AGENTS = [
    f"{kingdom}/{name} agent {base} {level}"
    for kingdom, names in (("Franks", "Ansa Gundo Wulfram"), ("Huns", "Berik Scottas Zerco"))
    for name, base, level in zip(names.split(), ("Mainz", "Worms", "Metz"), (3, 6, 12), strict=True)
]
DEATH = re.compile(
    r"struck down \w+ (\w+)|(\w+) was murdered|(\w+) was cornered and killed\."
    r"|cornered and killed: (\w+)|(\w+) was executed for it"
)
ESCAPE = re.compile(r"(\w+) fought free|escaped, but has a name: (\w+)")
GAINS = r"yielded (\S+) gold|sent you (\S+)|carried off (\S+)|(\S+) gold came back|in secret: (\S+)"
LOSSES = r"cost (\S+) gold|(\S+) gold was (?:sent|pledged)|and took (\S+) gold"


def found(pattern, text):
    return ["".join(groups) for groups in re.findall(pattern, text)]


def gold_in(pattern, text):
    return sum(int(figure.replace(",", "")) for figure in found(pattern, text))


@pytest.fixture(scope="module")
def played_turns(tmp_path_factory):
    """The recorded turns that have deals and raids: the rules, before, after and the events."""
    turns = []
    with closing(Database(tmp_path_factory.mktemp("played") / "games.db")) as database:
        for game in (one for one in recorded_games(2) if one.get("deals")):
            world, rules, dice = begin(game, 2, database)
            for turn in game["played"]:
                after, events = play_turn(world, turn, rules, dice)
                turns.append((rules, world, after, events))
                world = after
    return turns


def told_to(kingdom, rules, world, events):
    view = view_of(world, kingdom, rules, witnessed(events, kingdom))
    return [news.text for news in retold(report_of(view), ROME)]


def assert_one_death_each(texts, world):
    text, namesakes = " ".join(texts), Counter(name for _, name in world.characters)
    deaths = Counter(name for name in found(DEATH, text) if namesakes[name] < 2)
    assert max(deaths.values(), default=1) == 1, text
    assert deaths.keys().isdisjoint(found(ESCAPE, text)), text


def test_in_played_games_nobody_dies_twice_or_gets_away_dead(played_turns):
    retellings = 0
    for rules, before, world, events in played_turns:
        replay = [told["text"] for told in story(events, world, ROME, in_full=False)]
        for texts in (replay, *(told_to(k, rules, world, events) for k in world.kingdoms)):
            assert_one_death_each(texts, before)
        retellings += any("The blade of" in text for text in replay)
    assert retellings


def test_in_played_games_every_change_of_a_treasury_is_told(played_turns):
    kinds = set()
    for rules, before, world, events in played_turns:
        kinds |= {event.kind for event in events}
        for name, kingdom in world.kingdoms.items():
            gold = before.kingdoms[name].gold
            for text in told_to(name, rules, world, events):
                gold += gold_in(GAINS, text) - gold_in(LOSSES, text)
                gold = 0 if "all the gold in the treasury" in text else gold
            assert gold == kingdom.gold
    assert kinds >= {"exile", "restoration", "thief", "gift", "blood-money", "bounty-over"}


@pytest.mark.parametrize("escapes", [True, False])
def test_an_agent_who_is_cornered_as_he_is_murdered_dies_once(escapes):
    game = Game(*AGENTS, rules=LATEST_RULES).play(
        "Ansa: assassinate Berik",
        "Gundo: assassinate Berik",
        "Berik: assassinate Ansa",
        dice={"success": True, "cornered": True, "escape": escapes},
    )
    replay = [told["text"] for told in story(game.events, game.world, ROME, in_full=False)]
    for texts in (replay, [dispatch_of(game.view("Franks"))], [dispatch_of(game.view("Huns"))]):
        assert_one_death_each(texts, game.world)
        assert {"Ansa", "Berik"} <= set(found(DEATH, " ".join(texts)))
    assert "has a name: Berik (Huns)" in dispatch_of(game.view("Franks"))


@pytest.mark.parametrize("murdered", [True, False])
def test_a_murdered_escort_guards_nobody_in_the_coming_turn(murdered):
    game = Game(*AGENTS, rules=LATEST_RULES).play(
        "Ansa: ride-and-guard Gundo",
        "Berik: assassinate Ansa",
        dice={"success": murdered, "cornered": False, "clue": False},
    )
    text = dispatch_of(game.view("Franks"))
    assert ("Ansa rode out to guard Gundo." in text) == murdered
    assert ("guards" in text) != murdered


def test_only_the_exiled_court_hears_of_its_treasury():
    game = Game("Franks/Ansa agent Tisza 9", rules=SECOND_RULES)
    game.play("Ansa: assassinate Attila", dice={"success": True, "cornered": False, "clue": False})
    hear = [k for k in game.world.kingdoms if "With the crown went" in dispatch_of(game.view(k))]
    assert hear == ["Huns"]


def test_no_headline_of_a_revolt_reads_as_if_the_loser_had_gained_the_city():
    world, revolt = Game().world, [Event("city", None, {"place": "Trier", "at": "0606"})]
    issues = (gazette_of(replace(world, turn=turn), revolt) for turn in (2, 3))
    headlines = {news_sheet(issue, {"Trier": "Huns"}, ROME).headline for issue in issues}
    assert headlines == {"Huns driven from Trier", "No master in Trier"}


@pytest.mark.parametrize(
    ("winners", "by", "of_the_rest"),
    [
        ("Franks Goths Huns", "draw", []),
        ("Franks Huns", "score", ["Next came Goths, with 1 city."]),
        ("Goths", "referee", ["Franks and Huns ended with 2 cities, and no share in the result."]),
    ],
)
def test_only_those_who_were_behind_every_winner_come_next(winners, by, of_the_rest):
    world = replace(Game().world, outcome=Outcome(tuple(winners.split()), by))
    race = Race({"Franks": [2], "Goths": [1], "Huns": [2]}, {}, None)
    assert summary(world, intrigue_rules(), Record([]), race, {})[:-1] == of_the_rest


def test_a_draw_is_no_win(arcani, database):
    campaign = Campaigns(database).new("even", "two-kings")
    for kingdom in campaign.world().kingdoms:
        campaign.seat(kingdom).give_orders(f"{kingdom}: vote draw")
    campaign.resolve(1)
    assert "you share the draw" in campaign.seat("Franks").dispatch()
    assert "drawn between Franks and Huns" in arcani("campaign list").out


@pytest.fixture
def finished(database):
    campaign = Campaigns(database).new("war", kingdoms=4, seed="w1")
    campaign.set_bot(campaign.world().kingdoms)
    for turn in range(1, 13):
        campaign.resolve(turn)
    campaign.end()
    return campaign


def test_each_roll_says_what_it_needed_and_that_agrees_with_what_happened(finished):
    met = Counter()
    for kingdom in finished.world().kingdoms:
        seat = finished.seat(kingdom)
        for roll in (r for r in seat.report().rolls if r.purpose in ("unrest", "battle")):
            news = seat.report(roll.turn + 1).events
            won = any(
                (one.kind, one.facts.get("at")) == ("battle-won", roll.actor)
                or (
                    (one.facts.get("noble"), one.section) == (roll.actor, "court")
                    and one.facts["result"] in ("won", "outdone")
                )
                for one in news
            )
            tied = roll.purpose == "battle" and roll.face == roll.at_least - 1
            assert tied or won == (roll.face >= roll.at_least)
            met[roll.purpose, won] += 1
        lines = re.findall(r"^- Turn \d+, .*", seat.dispatch(rolls=True), re.MULTILINE)
        assert len(lines) == len(seat.report().rolls)
        for line in lines:
            need = "or more" if re.search("(unrest|battle):", line) else "or less|by lot"
            assert re.search(need, line)
    assert len(met) == 4


def test_a_last_dispatch_verifies_in_the_words_of_each_release(finished):
    seat = finished.seat("Franks")
    earlier = [as_text(one) for one in earlier_dispatches(seat.report(), ROME)]
    assert all(re.search(r"unrest: \d+ on a d10\n", text) for text in earlier[:2])
    assert seat.report().commitment in earlier[2]
    assert "on a d10" not in seat.dispatch()
    kept = map(Source.from_text, [seat.dispatch(), seat.dispatch(rolls=True), *earlier])
    assert verify(Source("war.json", finished.export()), reports=kept).over


def test_the_chronicle_counts_the_cities_that_a_fallen_kingdom_lost(database):
    campaign = Campaigns(database).new("short", "two-kings")
    heirs = [c for c in campaign.world().subjects["Huns"] if c.rank != "agent"]
    campaign.edit(
        {
            "places": [{"name": "Troyes", "owner": "Huns"}],
            "characters": [{"name": one.name, "health": "dead"} for one in heirs],
        }
    )
    campaign.resolve(1)
    assert "cities changed hands twice" in as_text(read_chronicle(database, "short"))


def test_a_seal_spent_on_a_letter_is_offered_no_more(arcani, database):
    campaign = three(database)
    play(campaign, Goths=GOTHS_FORGE_HUNS)
    goths = campaign.seat("Goths")
    report = goths.report()
    assert "frame" in arcani("campaign template rhine Goths").out
    goths.post.send(LetterDraft(text="The deal is off.", to=["Franks"], seal="Huns"))
    assert "frame" not in arcani("campaign template rhine Goths").out
    assert goths.report() == report
