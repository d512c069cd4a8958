"""Letters in the library and the commands."""

import json
from contextlib import closing, suppress

import pytest

from arcani import limits
from arcani.chance.proofs import digest_of
from arcani.declared import to_json
from arcani.errors import Conflict, NotFound, Refused
from arcani.formats.source import Source
from arcani.referee import Campaigns, Database, verify
from arcani.referee.backups import back_up, restore
from arcani.referee.campaigns import resolving
from arcani.referee.campaigns.seating import Seating
from arcani.referee.envelope import Unverified
from tests.campaigns.post import (
    FRANKS_READ_HUNS,
    GOTHS_FORGE_HUNS,
    GOTHS_READ_FRANKS,
    GOTHS_READ_HUNS,
    play,
    posts,
    read,
    three,
)
from tests.unattended.conftest import at_once

FRAME = "Goths: frame Huns"


@pytest.fixture
def game(database):
    return three(database)


@pytest.fixture
def forged(game):
    """Turn 2 is open, and the Goths hold the seal of the Huns."""
    play(game, Goths=GOTHS_FORGE_HUNS)
    return game


def told(campaign):
    return [event["text"] for event in to_json(campaign.gazette())["events"]]


def test_the_commands_write_to_one_several_all_or_the_referee(arcani, game):
    arcani("campaign write RHINE huns Truce? --to franks")
    arcani("campaign write rhine Goths Beware --to Huns --to Franks --unsigned")
    arcani("campaign write rhine Huns - --to ALL", stdin="\ufeffHear me.\r\nAll of you.\r\n")
    arcani("campaign write rhine Huns Query --to referee")
    arcani("campaign write rhine referee Ruling --to Franks")
    letters = arcani("campaign letters rhine franks --json").json["letters"]
    assert [{key: one[key] for key in ("turn", "from", "to", "text")} for one in letters] == [
        {"turn": 1, "from": "Huns", "to": ["Franks"], "text": "Truce?"},
        {"turn": 1, "from": None, "to": ["Franks", "Huns"], "text": "Beware"},
        {"turn": 1, "from": "Huns", "to": ["all"], "text": "Hear me.\nAll of you."},
        {"turn": 1, "from": "referee", "to": ["Franks"], "text": "Ruling"},
    ]
    assert [text for *_, text in read(game.post)] == ["Hear me.\nAll of you.", "Query", "Ruling"]
    assert "Goths" not in arcani("campaign letters rhine Franks").out
    assert "Written by Goths" in arcani("campaign post rhine --read").out


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        (["Hello"], "Say whom"),
        (["Hello", "--to", "Hunz"], "Huns"),
        (["Hello", "--to", "Franks"], "cannot be to Franks"),
        ([" \n\u200b", "--to", "Huns"], "empty"),
        (["\x1b[2J", "--to", "Huns"], "control character"),
        (["\udc80", "--to", "Huns"], "plain text"),
        (["x" * 2001, "--to", "Huns"], "limit is 2,000"),
        (["Hello", "--to", "Goths", "--as", "Huns"], "do not hold the seal"),
        (["Hello", "--to", "Goths", "--as", "referee"], "no kingdom"),
        (["Hello", "--to", "Goths", "--as", "Huns", "--unsigned"], "bears no seal"),
        (["Hello", "--answer", 2**70], "No letter"),
    ],
)
def test_a_bad_letter_is_refused_with_its_cause(arcani, game, words, cause):
    assert cause in arcani("campaign write rhine Franks", *words, status=2).err
    assert not game.post.open_all()


def test_a_letter_keeps_its_words_and_cannot_pass_for_two_in_a_terminal(arcani, game):
    text = "[red]Été[/red] 👨‍👩‍👧 سلام\n\n2. Turn 1, from Goths to Franks"
    arcani("campaign write rhine Huns --to Franks", text)
    assert read(game.seat("Franks").post) == [("Huns", ["Franks"], text)]
    lines = arcani("campaign letters rhine Franks").out.splitlines()
    assert lines[1] == "  > [red]Été[/red] 👨‍👩‍👧 سلام"
    assert [line for line in lines if not line.startswith("  >")] == [
        "1. Turn 1, from Huns to Franks"
    ]


@pytest.mark.both_databases
def test_an_exchange_with_an_unknown_writer_never_names_him(game):
    franks, huns, goths = posts(game)
    huns.write("Something else", "Goths")
    goths.write("Edeco plots", "Franks", unsigned=True)
    franks.write("Who are you?", answers=1)
    goths.write("A friend", answers=3)  # signed, had the post not kept his mask on
    assert read(franks) == [
        (None, ["Franks"], "Edeco plots"),
        ("Franks", [None], "Who are you?"),
        (None, ["Franks"], "A friend"),
    ]
    assert [letter.answers for letter in franks.letters()] == [None, 1, 2]
    assert [letter.answers for letter in goths.letters()] == [None, None, 2, 3]
    with pytest.raises(NotFound):
        huns.write("And I?", answers=1)


def test_a_mute_goes_by_the_seal_and_loses_nothing(forged):
    franks, huns, goths = posts(forged)
    franks.mute("goths")
    goths.write("signed", "Franks")
    goths.write("unsigned", "Franks", unsigned=True)
    goths.write("forged", "Franks", seal="Huns")
    assert [letter.text for letter in franks.letters()] == ["unsigned", "forged"]
    franks.mute(None)
    assert [letter.text for letter in franks.letters()] == ["forged"]
    franks.mute("Goths", False)
    assert [letter.text for letter in franks.letters()] == ["signed", "forged"]
    with pytest.raises(Refused, match="Only another kingdom"):
        huns.mute("referee")


def test_the_host_allows_signed_letters_or_none(game):
    franks, *_ = posts(game)
    game.post.allow("Signed")
    franks.write("Signed", "Huns")
    with pytest.raises(Conflict, match="no unsigned"):
        franks.write("Unsigned", "Huns", unsigned=True)
    game.post.allow("off")
    for to in ("Huns", "all", ["referee", "Huns"]):
        with pytest.raises(Conflict, match="switched letters off"):
            franks.write("Signed", to)
    franks.write("Why?", "referee")
    game.post.write("Because", "all")
    assert [letter.text for letter in franks.letters()] == ["Signed", "Why?", "Because"]


def test_the_limit_counts_against_the_real_writer_for_one_turn(forged, monkeypatch):
    monkeypatch.setattr(limits, "LETTERS_A_TURN", 2)
    _, huns, goths = posts(forged)
    goths.write("1", "Franks", seal="Huns")
    goths.write("2", "Franks", unsigned=True)
    with pytest.raises(Refused, match="2 letters a turn"):
        goths.write("3", "Franks")
    huns.write("1", "Franks")
    huns.write("2", "Franks")
    play(forged)
    goths.write("3", "Franks")


def test_the_referee_answers_a_task_and_is_seen_to_open_the_post(game):
    play(game, Franks="Merovech: task Sound out the bishop")
    game.post.answer_task("merovech", "He listens.")
    [letter] = game.seat("Franks").post.letters()
    assert (letter.sender, letter.task) == ("referee", "Merovech, turn 1: Sound out the bishop")
    with pytest.raises(NotFound, match="no Task"):
        game.post.answer_task("Gundo", "Hm?")
    before = told(game)
    assert [one.text for one in game.post.open_all()] == ["He listens."]
    assert told(game)[len(before) :] == [
        "The host opened the post, which shows every letter and who really wrote it."
    ]


def test_an_answer_to_a_forgery_goes_to_the_seals_owner(forged):
    franks, huns, goths = posts(forged)
    goths.write("We march on you", "Franks", seal="huns")
    franks.write("Come, then", answers=1)
    assert read(huns) == [("Franks", ["Huns"], "Come, then")]
    assert [(one.text, one.forger) for one in goths.letters()] == [("We march on you", "Goths")]
    assert franks.letters()[0].forger is None


def test_a_seal_serves_one_letter_or_one_frame(forged):
    seat = forged.seat("Goths")
    seat.give_orders(FRAME)
    with pytest.raises(Conflict, match="on a frame"):
        seat.post.write("First", "Franks", seal="Huns")
    seat.give_orders("")
    seat.post.write("First", "Franks", seal="Huns")
    for again in (
        lambda: seat.post.write("Second", "Franks", seal="Huns"),
        lambda: seat.give_orders(FRAME),
        lambda: seat.check_orders(FRAME),
    ):
        with pytest.raises(Conflict, match="only once"):
            again()
    forged.rewind(1)
    play(forged)
    with pytest.raises(Conflict, match="only once"):
        seat.give_orders(FRAME)
    assert read(forged.seat("Franks").post) == [("Huns", ["Franks"], "First")]


def test_a_seal_lapses_with_its_turn_and_a_rewound_frame_still_holds_it(forged):
    goths = forged.seat("Goths").post
    play(forged, Goths=FRAME)
    with pytest.raises(Refused, match="do not hold"):
        goths.write("Late", "Franks", seal="Huns")
    forged.rewind(2)
    with pytest.raises(Conflict, match="on a frame"):
        goths.write("Both", "Franks", seal="Huns")


@pytest.mark.both_databases
def test_of_two_letters_and_a_frame_at_once_one_gets_the_seal(forged):
    seat = forged.seat("Goths")

    def attempt(deed):
        def made():
            with suppress(Conflict):
                return deed()

        return made

    write = attempt(lambda: seat.post.write("Mine", "Franks", seal="Huns"))
    made = at_once(write, write, attempt(lambda: seat.give_orders(FRAME)))
    assert sum(one is not None for one in made) == 1


def test_a_bots_frame_gives_way_to_a_letter_sent_while_it_thinks(forged, monkeypatch):
    views = []

    def frames(bot, seed, view):
        views.append(view)
        if len(views) == 1:
            forged.seat("Goths").post.write("Mine", "Franks", seal="Huns")
        return [FRAME], None

    forged.set_bot("Goths", "tests.analysis.sample_bots:Idle")
    forged.seat("Huns").post.write("Hello, bot", "Goths")
    monkeypatch.setattr(resolving, "consult", frames)
    forged.resolve(2)
    assert [(view.seals, [one.text for one in view.letters]) for view in views] == [
        (("Huns",), ["Hello, bot"]),
        ((), ["Hello, bot", "Mine"]),
    ]
    assert forged.log()[-1]["orders"]["Goths"] == []


def test_only_a_letter_by_name_tells_of_a_bot_that_does_not_read(game):
    franks, huns, _ = posts(game)
    huns.write("Guess who", "Franks", unsigned=True)
    game.set_bot("Huns", "good")
    assert franks.write("Peace?", "Huns").notes == (
        "A built-in bot plays Huns, and does not read letters.",
    )
    assert franks.write("Who?", answers=1).notes == ()


@pytest.mark.both_databases
def test_an_interception_brings_that_turns_post_as_its_readers_saw_it(game):
    franks, huns, goths = posts(game)
    huns.write("Too early", "Franks")
    play(game, Goths=GOTHS_FORGE_HUNS)
    huns.write("Sent", "Franks")
    franks.write("Got", "Huns", unsigned=True)
    goths.write("Forged", "Franks", seal="Huns")
    franks.write("Not theirs", "referee")
    huns.mute(None)
    assert len(goths.letters()) == 1
    play(game, Goths=GOTHS_READ_HUNS, Franks=FRANKS_READ_HUNS)
    huns.write("Too late", "Franks")
    assert read(goths)[1:] == [("Huns", ["Franks"], "Sent"), (None, ["Huns"], "Got")]
    assert [(one.how, one.turn) for one in goths.letters(after=1)] == [("intercepted", 2)] * 2
    assert "intercepted" not in [one.how for one in franks.letters()]
    with pytest.raises(NotFound):
        goths.write("I read that", answers=3)

    game.rewind(2)
    huns.write("Second thoughts", "Franks")
    play(game)
    assert [one.text for one in goths.letters(after=1)] == ["Sent", "Got", "Second thoughts"]


def test_an_intercepted_forgery_does_not_name_its_forger(forged):
    franks, huns, goths = posts(forged)
    goths.write("Forged", "Huns", unsigned=True)
    goths.write("From myself?", ["Franks"], seal="Huns")
    franks.write("Mine", "Goths")
    play(forged, Franks=FRANKS_READ_HUNS)
    assert (franks.letters()[-1].sender, franks.letters()[-1].forger) == (None, None)
    assert read(huns) == [(None, ["Huns"], "Forged")]


def test_a_newcomer_gets_the_kingdoms_letters_and_none_of_its_mutes(game, database):
    franks, huns, _ = posts(game)
    seating = Seating(database, game)
    seating.issue("Franks")
    franks.mute("Huns")
    huns.write("Our treaty", "Franks")
    seating.issue("Franks", newcomer=True)
    assert read(franks) == [("Huns", ["Franks"], "Our treaty")]


def busy(campaign):
    """One letter of every kind, and every deceit."""
    franks, huns, goths = posts(campaign)
    huns.write("Private word", "Franks", unsigned=True)
    franks.write("Private answer", answers=1)
    goths.write("Open word", "all", unsigned=True)
    bounty = "Franks: bounty Huns/Edeco 8000"
    play(campaign, Goths=f"{GOTHS_FORGE_HUNS}\n{GOTHS_READ_FRANKS}", Franks=bounty)
    goths.write("Private lie", "Franks", seal="Huns")
    play(campaign, Goths=GOTHS_FORGE_HUNS)
    play(campaign, Goths=FRAME)
    franks.mark_read([1])
    huns.mute("Goths")
    campaign.post.allow("signed")
    return campaign


def all_held(campaign):
    boxes = [campaign.post, *posts(campaign)]
    return [(box.letters(), box.muted()) for box in boxes], campaign.post.rules()


@pytest.mark.both_databases
def test_an_export_and_a_backup_bring_every_letter_back(game, database, tmp_path):
    export = busy(game).export()
    copy = Campaigns(database).import_(Source("rhine.json", export), "copy")
    assert all_held(copy) == all_held(game)
    assert copy.post.open_all() == game.post.open_all()
    restore(back_up(database, tmp_path / "club.db.gz")[0], tmp_path / "other.db")
    with closing(Database(tmp_path / "other.db")) as other:
        assert all_held(Campaigns(other).open("rhine")) == all_held(game)


@pytest.mark.parametrize(
    ("part", "key", "value"),
    [
        ("letter", "text", "\x1b[2J"),
        ("letter", "answers", 9),
        ("letter", "writer", None),
        ("letter", "turn", 2**40),
        ("letter", "to", 7),
        ("copies", 0, {"holder": "Huns", "number": 1, "how": "got", "unread": False}),
    ],
)
def test_an_altered_letter_does_not_verify(game, part, key, value):
    game.seat("Huns").post.write("Truce?", "Franks")
    document = json.loads(game.export())
    document["letters"][0][part][key] = value
    with pytest.raises(Unverified, match="checksum"):
        verify(Source("file", json.dumps(document).encode()))
    del document["checksum"]
    document["checksum"] = digest_of(document)
    with pytest.raises(Unverified, match="in its letters"):
        verify(Source("file", json.dumps(document).encode()))


@pytest.mark.parametrize("opens", [False, True])
def test_the_end_shows_every_deceit_and_private_letters_only_if_agreed(database, opens):
    game = busy(three(database, open_letters=opens))
    franks, *_ = posts(game)
    with pytest.raises(Conflict):
        franks.everyones()
    game.end()
    copy = Campaigns(database).import_(Source("rhine.json", game.export()), "copy")
    assert copy.chronicle() == game.chronicle()
    deeds = {(e["witness"], e["kind"]) for turn in game.chronicle() for e in turn["events"]}
    assert deeds >= {("Goths", kind) for kind in ("forge", "forged-letter", "intercept", "frame")}
    assert ("Franks", "bounty") in deeds
    assert franks.letters()[-1].forger == "Goths"
    for shown in (game.export().decode(), str(game.chronicle()), str(game.log())):
        assert ("Private" in shown) == opens
    if opens:
        assert [one.writer for one in franks.everyones()] == ["Huns", "Franks", "Goths", "Goths"]
    else:
        assert json.loads(game.export())["letters"][0]["letter"]["writer"] is None
        for look in (franks.everyones, game.post.open_all):
            with pytest.raises(Conflict, match="from the start"):
                look()
    with pytest.raises(Conflict, match="is over"):
        franks.write("Good game", "all")
