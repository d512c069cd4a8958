"""The miniatures on the table: what each turn changes, and that it gives no secret away."""

import random
from collections import Counter
from dataclasses import replace

import pytest

from arcani.chance.dice import KeyedDice
from arcani.raid.checking import Checker, to_order
from arcani.raid.events import as_told, witnessed
from arcani.raid.orders import Verb
from arcani.raid.state import Phase, Side, begin, set_up
from arcani.raid.table import Model, tabletop
from arcani.raid.turn import play_turn
from arcani.raid.view import stands_of
from arcani.text.raids.events import event_in_words
from arcani.text.raids.table import changes_in_words, pieces_in_words
from tests.raid.camp import CAMP
from tests.raid.stage import ANN, BOB, RULES, Stage, site_of

QUIET = {"move-silently": 10, "hide": 10, "wakes": False, "missed": False, "other": 10}
KEEN = (Verb.GO, Verb.DO, Verb.ROPE, Verb.KNOCK_OUT, Verb.CARRY, Verb.DISGUISE)
WATCHED = site_of(
    CAMP.replace("clothes = true", 'overlooks = ["A", "B"]')
    .replace("exit = true", "exit = true, clothes = true")
    .replace('["B", "B", "C"]', '["B", "A", "B", "C"], skills = { track = 5 }')
)
"""The camp, changed so that random raiders are soon noticed in every way."""


class Camp(Stage):
    def __init__(self, **options):
        super().__init__(raiders=(ANN, BOB), site=CAMP, **options)
        self.record = []

    def play(self, raiders="", script=None, sentries=""):
        self.record.append(super().play(raiders, QUIET | (script or {}), sentries).played)
        return self

    def lead(self, order, script=None, sentries=""):
        return self.play(f"Ann: {order}\nBob: help Ann", script, sentries)

    @property
    def table(self):
        (table,) = {tabletop(self.raid.setup, self.record, side) for side in self.sides}
        return table

    @property
    def sides(self):
        return [Side.RAIDERS] if self.raid.setup.automatic else Side

    @property
    def changes(self):
        return changes_in_words(self.table, self.raid.setup.site)


def test_against_automatic_sentries_the_table_follows_the_raiders():
    camp = Camp()
    assert camp.changes == ["Put Guy in the Bank (B).", "Put Hal in the Tents (C)."]
    assert camp.lead("go A").changes == ["Put Ann and Bob in the Reeds (A)."]
    assert camp.lead("go D", {"climb": 10}).changes == [
        "Move Ann to the Terrace (D).",
        "Take Guy off the table.",  # he is in B or C, and nobody sees which
    ]
    assert (
        "Put a rope between the Reeds (A) and the Terrace (D)." in camp.play("Ann: rope A").changes
    )
    camp.play("Ann: go E")
    assert "Put the chest in the Store (E)." in camp.play("Ann: do chest").changes


def test_a_captive_is_laid_down_and_moved_with_his_bearers():
    camp = Camp().lead("go A").lead("go B", {"dawdle": True})
    assert camp.lead("knock-out Guy").changes == ["Lay Guy down in the Bank (B)."]
    assert camp.lead("carry Guy").changes == []
    assert camp.lead("go A").changes == ["Move Ann, Bob and Guy to the Reeds (A)."]
    assert pieces_in_words(camp.table, camp.raid.setup.site) == [
        "In the Reeds (A): Ann, Bob and Guy (lying down).",
        "In the Tents (C): Hal.",
    ]


def test_against_a_player_only_a_call_changes_the_table_until_the_fight():
    camp = Camp(automatic=False).lead("go A").lead("hide", sentries="Guy: go C")
    assert camp.changes == []
    assert camp.lead("go B", {"move-silently": 1, "Guy: listen Ann": 10}).changes == [
        "Move Guy to the Tents (C).",
        "Put a noise marker in the Bank (B).",
    ]
    told = witnessed(as_told(camp.played), Side.RAIDERS)
    words = [event_in_words(event, camp.raid.setup.site) for event in told]
    assert "From the Tents (C), Guy warns of a noise in the Bank (B)." in words
    assert camp.lead("listen", {"Hal: spot Ann": 10}, "Hal: go B").changes == [
        "Put Ann and Bob in the Bank (B).",
        "Move Hal to the Bank (B).",
        "Take the noise marker out of the Bank (B).",
    ]


def test_a_knock_out_is_not_on_the_common_table_until_the_man_is_missed_or_wakes():
    felled, spared = (
        Camp(automatic=False).lead("go A").lead("go B").lead(order)
        for order in ("knock-out Guy", "hide")
    )
    assert felled.raid.progress.down == ("Guy",)
    assert felled.table == spared.table
    assert felled.lead("hide", {"missed": True}).changes == ["Take Guy off the table."]
    assert felled.lead("go A", {"wakes": True}).changes[-1] == "Put Guy in the Bank (B)."


class Drowsy(KeyedDice):
    """In two turns of three no sentry spots anything, so that a random raid lasts."""

    def roll(self, sides, throw):
        dozes = throw.purpose.startswith("spot") and throw.turn % 3
        return 1 if dozes else super().roll(sides, throw)


def random_raid(seed, *, automatic):
    """Yield the record after each turn of a raid with random orders."""
    rng, site = random.Random(seed), WATCHED
    party = [replace(ANN, name=name) for name in ("Ann", "Bob", "Cid")]
    raid, record = begin(set_up(site, party, automatic=automatic)), []
    dice = (KeyedDice if seed >= 40 else Drowsy)(b"table %d" % seed)

    def pick(legal):
        keen = [one for one in legal if one.verb in KEEN and rng.random() < 0.5]
        return rng.choice(keen or [one for one in legal if one.verb is not Verb.LEAVE])

    while raid.phase is Phase.SNEAKING:
        each = (Checker(raid, RULES, side).legal.values() for side in to_order(raid))
        orders = ([pick(legal) for legal in side if legal] for side in each)
        record.append(play_turn(raid, RULES, dice, *orders))
        raid = record[-1].raid
        if raid.phase is not Phase.OVER:
            yield record


@pytest.mark.parametrize("automatic", [True, False])
def test_random_raids_have_one_table_that_the_changes_keep_true(automatic):
    """Each side's table against a player is made from its own events, so equal means common."""
    met = set()
    for seed in range(100):
        for record in random_raid(seed, automatic=automatic):
            raid = record[-1].raid
            table = tabletop(raid.setup, record, Side.RAIDERS)
            before = Counter(tabletop(raid.setup, record[:-1], Side.RAIDERS).pieces)
            before.subtract(one.old for one in table.changes if one.old)
            before.update(one.new for one in table.changes if one.new)
            assert before == Counter(table.pieces)
            figures = {one for one in table.pieces if one.model in (Model.RAIDER, Model.SENTRY)}
            shown = {(one.name, one.zone, one.down) for one in figures}
            truth = {(one.name, one.zone, one.down) for one in stands_of(raid)}
            if raid.phase is Phase.FIGHT:
                assert shown == truth
            elif automatic:
                assert shown <= truth
            if not automatic:
                assert table == tabletop(raid.setup, record, Side.SENTRIES)
            if raid.phase is Phase.SNEAKING:
                met |= {one.model for one in table.pieces}
    secret = {Model.RAIDER, Model.LOAD, Model.ROPE}
    assert met == ({*secret, Model.SENTRY} if automatic else set(Model) - secret)
