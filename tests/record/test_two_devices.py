"""Any mix of what a club does, on a server and a phone, keeps the record sound."""

import json
from contextlib import suppress
from copy import deepcopy
from dataclasses import dataclass, field
from itertools import count
from typing import NamedTuple

import pytest
from hypothesis import Phase, settings
from hypothesis import strategies as st
from hypothesis.stateful import (
    RuleBasedStateMachine,
    initialize,
    invariant,
    precondition,
    rule,
    run_state_machine_as_test,
)

from arcani.errors import Clash
from arcani.raid.orders import Verb
from arcani.raid.state import Side
from arcani.referee import Campaigns, Rosters, restore, verify
from arcani.referee.backups import back_up
from arcani.referee.campaigns.season.latecomers import add_latecomer
from arcani.referee.campaigns.seating import Seating
from arcani.referee.campaigns.transactions import reading
from arcani.referee.raids.founding import Pick, Raids
from arcani.skirmish.effects import balance
from arcani.store.entries import Resolve
from tests.record.clubs import FIELD, THEFT, file_of, give, new_club, provoke, resolve

KINGDOMS = ["Alans", "Britons"]
WOUNDS = ["none", "light", "heavy", "dead"]
EARNED = {True: 2, False: 1}

where = st.sampled_from(["server", "phone"])
kingdom = st.sampled_from(KINGDOMS)
fates = st.sampled_from([*WOUNDS[1:], "absent"])
any_of = st.integers(0, 11)


class Deed(NamedTuple):
    """A raid of its own, or another change to a figure with the text of its entry."""

    serial: str
    tag: str
    text: str | None = None
    raided_on: str | None = None


@dataclass
class Written:
    """What one database should hold. A figure is known by his weapon: `roster/figure`."""

    words: set = field(default_factory=set)
    """Of letters, and of orders."""
    deeds: set = field(default_factory=set)
    notes: dict = field(default_factory=lambda: {kingdom: set() for kingdom in KINGDOMS})
    handovers: dict = field(default_factory=lambda: {kingdom: set() for kingdom in KINGDOMS})
    player: dict = field(default_factory=lambda: dict.fromkeys(KINGDOMS, "first"))

    def take(self, other, rosters):
        self.words |= other.words
        self.deeds |= {deed for deed in other.deeds if deed.tag.partition("/")[0] in rosters}
        for k in KINGDOMS:
            if other.handovers[k] > self.handovers[k]:
                self.player[k], self.notes[k] = other.player[k], set(other.notes[k])
            elif other.handovers[k] == self.handovers[k]:
                self.notes[k] |= other.notes[k]
            self.handovers[k] |= other.handovers[k]


class Club(RuleBasedStateMachine):
    def __init__(self, databases, folder):
        super().__init__()
        self.databases, self.folder, self.serial = databases, folder, count(1)
        self.written = {name: Written() for name in databases}
        self.fought, self.replaced, self.backup, self.restores = {}, set(), None, 0
        self.steps, self.touched = 0, "server"

    @initialize(raids_at_once=st.booleans())
    def found(self, raids_at_once):
        self.raids_at_once, databases = raids_at_once, self.databases
        campaign = new_club(databases["server"], raids_at_once=raids_at_once)
        for name in ("Rifles", "Pikes"):
            self._tag(Rosters(databases["server"]).open(name))
        self.battle("server", "Alans", 0, "light", resolved=False)
        self.turn("server", theft=True)
        Campaigns(databases["phone"]).import_(file_of(campaign))

    def teardown(self):
        for database in self.databases.values():
            Campaigns(database).delete("marches")
            for raid in Raids(database).summaries():
                Raids(database).delete(raid.name)
            for name in Rosters(database).sizes():
                Rosters(database).delete(name)

    def _tag(self, roster):
        stem = self._new("roster")
        for number in roster.sheet().figures:
            roster.amend(number, weapon=f"{stem}/{number}")

    def _new(self, word):
        return f"{word}{next(self.serial):03}"

    def _open(self, where):
        self.steps, self.touched = self.steps + 1, where
        return Campaigns(self.databases[where]).open("marches")

    def _running(self, where):
        campaign = self._open(where)
        return None if campaign.status().outcome else campaign

    def _rosters(self, where):
        rosters = Rosters(self.databases[where])
        return [rosters.open(name) for name in rosters.sizes()]

    def _figure(self, where, which):
        self._open(where)
        found = [
            (roster, figure)
            for roster in self._rosters(where)
            for figure in roster.sheet().figures.values()
            if figure.in_play
        ]
        return found[which % len(found)] if found else (None, None)

    # The campaign

    @rule(where=where, theft=st.booleans())
    def turn(self, where, theft):
        """Resolve a turn. With `theft`, the next one has a raid to play."""
        if campaign := self._running(where):
            if theft and not self.raids_at_once:
                self._order_theft(where)
            resolve(campaign)
            if theft and self.raids_at_once:
                self._order_theft(where)

    def _order_theft(self, where):
        campaign = Campaigns(self.databases[where]).open("marches")
        spy = next(one for one in campaign.world().subjects["Alans"] if one.name == "Magpie")
        alans = campaign.seat("Alans")
        if spy.alive and not (campaign.status().outcome or alans.missions.current()):
            alans.give_orders(THEFT)

    @rule(where=where, winner=kingdom, which=any_of, fate=fates, resolved=st.booleans())
    def battle(self, where, winner, which, fate, resolved):
        if not (campaign := self._running(where)):
            return
        if not campaign.battles():
            provoke(campaign)
        [battle] = campaign.battles()
        if battle.by_dice:
            campaign.reopen_battle(FIELD)
        if battle.result:
            return
        tied, rosters = campaign.club.night().rosters, Rosters(self.databases[where])
        forces = [
            (side, name, figure)
            for side in KINGDOMS
            for name in tied[side][:1]
            for figure in rosters.open(name).sheet().figures.values()
            if figure.in_play
        ]
        hurt = forces[which % len(forces)] if forces else None
        figures = {hurt[1]: {hurt[2].name: fate}} if hurt else {}
        fought = {
            figure.weapon: (side == winner, fate if (side, name, figure) == hurt else "none")
            for side, name, figure in forces
        }
        key = (campaign.status().turn, winner, json.dumps(figures))
        if self.fought.setdefault(key, fought) == fought:  # or the check could not tell them apart
            campaign.seat("Alans").enter_battle(FIELD, winner, figures=figures)
            campaign.seat("Britons").confirm_battle(FIELD)
        if resolved:
            self.turn(where, theft=True)

    @rule(where=where, which=any_of, verb=st.sampled_from([Verb.WAIT, Verb.LEAVE]))
    def mission(self, where, which, verb):
        campaign = self._running(where)
        missions = campaign and campaign.seat("Alans").missions
        if missions and (mission := missions.current()) and mission.state in ("waiting", "begun"):
            figures = list(mission.figures) or [None]
            raid = missions.begin(figures[which % len(figures)])
            if raid.known_to(Side.RAIDERS).view.choices:
                give(raid, verb)

    @rule(where=where)
    def orders(self, where):
        if campaign := self._running(where):
            seat, word = campaign.seat("Britons"), self._new("errand")
            self.replaced |= {str(order).split()[-1] for order in seat.sheet().orders}
            seat.give_orders(f"Owain: task {word}")
            self.written[where].words.add(word)

    @rule(where=where, kingdom=kingdom, unsigned=st.booleans())
    def write(self, where, kingdom, unsigned):
        if campaign := self._running(where):
            seat, letter, note = campaign.seat(kingdom), self._new("letter"), self._new("note")
            seat.post.write(letter, next(k for k in KINGDOMS if k != kingdom), unsigned=unsigned)
            seat.keep_notes(f"{seat.sheet().notes}\n{note}".strip())
            self.written[where].words.add(letter)
            self.written[where].notes[kingdom].add(note)

    @rule(where=where, kingdom=kingdom)
    def hand_over(self, where, kingdom):
        if campaign := self._running(where):
            Seating(self.databases[where], campaign).issue(kingdom, newcomer=True)
            written, player = self.written[where], self._new("player")
            written.player[kingdom], written.notes[kingdom] = player, set()
            written.handovers[kingdom].add(player)

    @rule(where=where)
    def latecomer(self, where):
        if (campaign := self._running(where)) and "Celts" not in campaign.status().kingdoms:
            add_latecomer(self.databases[where], "marches", "Celts")

    @rule(where=where, back=st.integers(1, 3))
    def rewind(self, where, back):
        if (campaign := self._running(where)) and (turn := campaign.status().turn) > 1:
            campaign.rewind(max(1, turn - back))

    @precondition(lambda self: self.steps > 20)
    @rule(where=where)
    def end(self, where):
        if campaign := self._running(where):
            campaign.end()

    # Rosters

    @rule(where=where, kingdom=kingdom, delete=st.booleans())
    def tie_another(self, where, kingdom, delete):
        if not (campaign := self._running(where)):
            return
        rosters, name = Rosters(self.databases[where]), self._new("Roster")
        for old in campaign.club.night().rosters[kingdom][:1] if delete else ():
            stems = {f.weapon.partition("/")[0] for f in rosters.open(old).sheet().figures.values()}
            written = self.written[where]
            # A raid that is still here pays the roster again if it comes back.
            written.deeds = {
                deed
                for deed in written.deeds
                if deed.tag.partition("/")[0] not in stems or deed.raided_on == where
            }
            rosters.delete(name := old)
        roster = rosters.create(name)
        roster.add("Recruit", points=1, count=2)
        self._tag(roster)
        campaign.club.give_rosters(kingdom, [name])

    @rule(where=where, which=any_of, deed=st.sampled_from(["add", "rename", "learn", "remove"]))
    def change_figure(self, where, which, deed):
        roster, figure = self._figure(where, which)
        if not figure:
            return
        tag = figure.weapon
        if deed == "add":
            tag = f"{tag.partition('/')[0]}/{self._new('figure')}"
            name = f"Recruit {len(roster.sheet().figures)}{tag[-1]}"
            taken = {one.name for one in roster.sheet().figures.values()}
            entry = roster.add(self._new("Name") if name in taken else name, points=1, weapon=tag)
        elif deed == "rename":
            entry = roster.amend(figure.name, name=self._new("Name"))
        elif deed == "learn" and figure.points and figure.level("evade") < 3:
            entry = roster.learn(figure.name, "evade")
        elif deed == "remove" and len(roster.sheet().figures) > 2:
            entry = roster.remove(figure.name)
        else:
            return
        self.written[where].deeds.add(Deed(self._new("deed"), tag, entry.text))

    @rule(where=where, which=any_of)
    def raid_of_its_own(self, where, which):
        roster, figure = self._figure(where, which)
        if figure:
            give(Raids(self.databases[where]).new(None, "mill", Pick(roster.name, [figure.name])))
            self.written[where].deeds.add(Deed(self._new("deed"), figure.weapon, raided_on=where))

    # Files

    @rule(where=where, choice=st.sampled_from(["replace", "keep"]))
    def move(self, where, choice):
        source = next(name for name in self.databases if name != where)
        file, campaigns = file_of(self._open(source), whole=True), Campaigns(self.databases[where])
        before = self._open(where).export(whole=True)
        try:
            campaigns.import_(file)
        except Clash:
            assert campaigns.open("marches").export(whole=True) == before
            with suppress(Clash):  # a finished game cannot lose
                campaigns.import_(file, **{choice: True})
            campaigns.import_(file, keep=True)
        assert campaigns.bring_in(file).notes == ["The file has nothing new."]
        sent = (
            f for one in json.loads(file.data).get("rosters", []) for f in one["figures"].values()
        )
        stems = {figure["weapon"].partition("/")[0] for figure in sent}
        self.written[where].take(self.written[source], stems & self._stems(where))

    @rule(where=where)
    def there_and_back(self, where):
        """Whoever has just taken the other's file has nothing left to ask him."""
        other = next(name for name in self.databases if name != where)
        self.move(where, "replace")
        self.all_is_sound()
        ours, theirs = self._open(where), self._open(other)
        if not theirs.status().outcome:
            Campaigns(self.databases[other]).import_(file_of(ours, whole=True))
            assert theirs.world() == ours.world()
        self.move(other, "keep")

    @precondition(lambda self: not self.restores)
    @rule(where=where)
    def back_up_or_restore(self, where):
        if self.backup is None:
            file, _ = back_up(self.databases[where], f"{self.folder}/")
            self.backup = where, file, deepcopy(self.written[where])
        else:
            where, file, written = self.backup
            self.written[where] = written
            restore(file, self.databases[where].url.render_as_string(False), replace=True)
            self.restores = 1
        self._open(where)

    # What must hold

    def _stems(self, where):
        figures = (f for roster in self._rosters(where) for f in roster.sheet().figures.values())
        return {figure.weapon.partition("/")[0] for figure in figures}

    def _standing(self, where):
        """Yield a tag, whether he won and his fate, for each part in a result that stands."""
        campaign = Campaigns(self.databases[where]).open("marches")
        with reading(self.databases[where], "marches") as game:
            turns = [(act.results, bool(act.raids)) for act in game.acts(Resolve)]
            if game.row.over:
                sides = {str(battle.at) for battle in game.state().world.battles}
                agreed = [c.result for at, c in game.claims.items() if c.result and at in sides]
                last = campaign.seat("Alans").sheet().raid
                turns.append((agreed, last is not None and last.state == "over"))
        for turn, (results, raided) in enumerate(turns, 1):
            for result in results:
                fought = self.fought[turn, result.winner, json.dumps(result.figures)]
                yield from ((tag, *how) for tag, how in fought.items() if how[1] != "absent")
            if raided:
                known = campaign.seat("Alans").missions.raid(turn).known_to(Side.RAIDERS)
                fate = "heavy" if known.aftermath[0].caught else "none"
                yield known.view.figures[0].weapon, known.view.winner is Side.RAIDERS, fate

    @invariant()
    def all_is_sound(self):
        where = self.touched
        campaign, written = Campaigns(self.databases[where]).open("marches"), self.written[where]
        file = file_of(campaign, whole=True)
        verify(file)
        assert {word for word in written.words if word.encode() not in file.data} <= self.replaced
        for kingdom in KINGDOMS:
            assert set(campaign.seat(kingdom).sheet().notes.split()) == written.notes[kingdom]

        standing, rosters = list(self._standing(where)), self._rosters(where)
        logged = {entry.text for roster in rosters for entry in roster.log()}
        assert {deed.text for deed in written.deeds if deed.text} <= logged
        for figure in (f for roster in rosters for f in roster.sheet().figures.values()):
            parts = [(won, fate) for tag, won, fate in standing if tag == figure.weapon]
            assert figure.wounds == max(["none", *(fate for _, fate in parts)], key=WOUNDS.index)
            if figure.in_play:
                raids = sum(one.tag == figure.weapon for one in written.deeds if one.raided_on)
                earned = sum(EARNED[won] for won, _ in parts) + raids * EARNED[False]
                assert balance(figure) + figure.level("evade") == 1 + earned, figure


@pytest.mark.both_databases
def test_results_are_paid_once_nothing_is_lost_and_the_export_verifies(database, phone, tmp_path):
    examples = 12 if database.file else 4
    phases = [Phase.generate]  # shrinking a failure takes minutes
    run_state_machine_as_test(
        lambda: Club({"server": database, "phone": phone}, tmp_path),
        settings=settings(max_examples=examples, stateful_step_count=30, phases=phases),
    )
