"""What a Skirmish player can do. Each thing is one transaction and one entry in the log."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, replace
from typing import NamedTuple, Self, Unpack

from arcani.chance.dice import Dice
from arcani.chance.proofs import new_secret
from arcani.errors import Conflict
from arcani.formats.roster_columns import PointsAre
from arcani.formats.rulebook.skirmish_rules import skirmish_rules
from arcani.formats.source import Readable, load
from arcani.names import check_name, choose
from arcani.referee.links import link_to
from arcani.referee.rosters import changes
from arcani.referee.rosters.open_roster import OpenRoster, Who
from arcani.skirmish.attempts import Attempt
from arcani.skirmish.experience import Levels, Result, recruit
from arcani.skirmish.figures import Amendment, Description, Figure, Seen, Wounds, amended
from arcani.skirmish.log import Change, Entry, Milestone
from arcani.skirmish.rolling import Rolls
from arcani.skirmish.rules import Rules
from arcani.store import change_feed, links, repeats, rosters
from arcani.store.database import Database
from arcani.store.ids import new_uid
from arcani.store.links import Grant, Role

_RECENT_ENTRIES = 30


@dataclass(frozen=True, slots=True)
class RosterSheet:
    """A roster at one moment."""

    name: str
    rules: Rules
    figures: Mapping[int, Figure]
    """By the number that each keeps for good."""
    recent: list[Entry]
    """The end of the log, the newest first."""
    questions: list[Entry]
    """The blind checks that wait for the opponent."""
    restored: int = 0
    """Rises whenever a backup is restored, after which `revision` may be lower than it was."""

    @property
    def revision(self) -> int:
        """The number of the last entry."""
        return self.recent[0].number if self.recent else 0


class Card(NamedTuple):
    """One figure, his past, and the rules that he plays by."""

    figure: Figure
    history: list[Milestone]
    rules: Rules


@dataclass(frozen=True)
class Roster:
    """One stored roster. Each method reads it afresh, so any number of people can share it."""

    _database: Database
    name: str
    _dice: Dice | None = None
    _request: str | None = None
    _seen: Mapping[int, Seen] | None = None

    def once(self, request: str | None, seen: Mapping[int, Seen] | None = None) -> Self:
        """Return this roster for one change, which is made once however often the key is sent.

        The change is refused unless each figure in `seen` is still as it says.
        """
        return replace(self, _request=request, _seen=seen)

    def sheet(self) -> RosterSheet:
        """Return the figures, the end of the log and the waiting questions, read together."""
        with self._reading() as roster:
            recent, questions = roster.log.latest(_RECENT_ENTRIES), roster.log.open_questions()
            figures, restored = roster.members.everyone(), roster.stored.restored
            return RosterSheet(roster.name, roster.rules, figures, recent, questions, restored)

    def revision(self) -> int:
        """Return the number of the last entry, which every change raises."""
        with self._reading() as roster:
            return roster.log.length()

    def rules(self) -> Rules:
        """Return the rules that the roster began with."""
        with self._reading() as roster:
            return roster.rules

    def card(self, who: Who) -> Card:
        """Return one figure with his history, by his name or his number in the sheet."""
        with self._reading() as roster:
            number, figure = roster.figure(who)
            return Card(figure, roster.log.history(number), roster.rules)

    def log(self, most: int | None = None, before: int | None = None) -> list[Entry]:
        """Return the entries, or those before an entry's number, the newest first."""
        with self._reading() as roster:
            return roster.log.latest(most, before)

    def questions(self) -> list[tuple[Entry, bool]]:
        """Return every question ever asked, the oldest first, and whether it still waits."""
        with self._reading() as roster:
            return roster.log.questions()

    def add(
        self,
        name: str,
        skills: Levels = (),
        *,
        points: int | None = None,
        language: str | None = None,
        count: int = 1,
        **description: Unpack[Description],
    ) -> Entry:
        """Create a figure and buy his skills out of his `points`. Several are numbered."""

        def change(roster: OpenRoster) -> Change:
            model = amended(recruit(name, skills, roster.rules, points, language), description)
            return changes.adding(roster, model, count, numbered=count > 1)

        return self._do(change)

    def copy(self, who: Who, name: str | None = None, count: int = 1) -> Entry:
        """Add unhurt figures with his skills, points, description and profile."""

        def change(roster: OpenRoster) -> Change:
            _, original = roster.figure(who)
            fresh = Amendment(wounds=Wounds.NONE, shaken=False, retired=False)
            fresh["name"] = original.name if name is None else name
            numbered = name is None or count > 1
            return changes.adding(roster, amended(original, fresh), count, numbered=numbered)

        return self._do(change)

    def amend(self, who: Who, **amendment: Unpack[Amendment]) -> Entry:
        """Change what is named and nothing else: wounds, Shaken, his name and so on."""
        return self._do(lambda roster: changes.amending(roster, who, amendment))

    def correct(
        self, who: Who, skills: Levels, *, points: int | None = None, language: str | None = None
    ) -> Entry:
        """Choose his skills afresh, as at his creation. `points` are by default all that he had."""
        return self._do(lambda roster: changes.correcting(roster, who, skills, points, language))

    def remove(self, who: Who) -> Entry:
        """Take a figure off the roster. Undoing it brings him back with his history."""
        return self._do(lambda roster: changes.removing(roster, who))

    def learn(self, who: Who, skill: str, level: int | None = None) -> Entry:
        """Buy one level. Given the `level` that it should be, a stale request buys no other."""
        return self._do(lambda roster: changes.learning(roster, who, skill, level))

    def check(self, who: Who, attempt: Attempt | str, rolls: Rolls = ()) -> Entry:
        """Try an action. `rolls` are what real dice showed; with none, Arcani rolls."""
        return self._do(lambda roster: changes.checking(roster, who, _attempt(attempt), rolls))

    def check_blind(
        self, who: Who, attempt: Attempt | str, *, present: bool, rolls: Rolls = ()
    ) -> Entry:
        """Listen or Spot, and learn only what the figure believes."""
        tried = _attempt(attempt)
        return self._do(lambda roster: changes.checking_blind(roster, who, tried, present, rolls))

    def ask(self, who: Who, attempt: Attempt | str, *, again: bool = True) -> Entry:
        """Leave a blind check for the opponent to answer. Undoing it withdraws it.

        Without `again`, one that is waiting already is refused.
        """
        return self._do(lambda roster: changes.asking(roster, who, _attempt(attempt), again))

    def answer(self, question: int, *, present: bool, rolls: Rolls = ()) -> Entry:
        """Make the blind check that waits under this entry's number."""
        return self._do(lambda roster: changes.answering(roster, question, present, rolls))

    def finish(
        self,
        result: Result | str,
        figures: Iterable[Who] | None = None,
        *,
        scenario: str = "",
        heal: bool = False,
        again: bool = True,
    ) -> Entry:
        """Award a scenario's points, by default to every figure in play.

        Without `again`, a scenario that seems to have been recorded already is refused.
        """
        ending = choose(result, Result, "a result")
        return self._do(
            lambda roster: changes.finishing(roster, ending, figures, scenario, heal, again)
        )

    def heal(self) -> Entry:
        """Clear the wounds and Shaken of every figure in play."""
        return self._do(changes.healing)

    def undo(self, entry: int | None = None, *, text: str | None = None) -> Entry:
        """Take back the last entry that stands, or an earlier one that nothing has built on.

        With `text`, it is refused unless the entry reads so.
        """
        return self._do(lambda roster: changes.undo(roster, entry, text))

    def import_file(self, file: Readable, *, points_are: PointsAre | None = None) -> Entry:
        """Add the figures of a table, and bring those of the same name up to date.

        `points_are` says what its column `points` holds, where that may be an army's costs.
        """
        source = load(file)
        return self._do(lambda roster: changes.importing(roster, source, points_are))

    def issue_link(self, *, opponent: bool = False) -> str:
        """Return a new link, and end the one before and any that its holder gave out."""
        role = Role.OPPONENT if opponent else Role.ROSTER
        with self._writing() as roster:
            if not opponent and links.issued(roster.connection, Role.ROSTER, roster.name):
                links.revoke_all(roster.connection, Role.OPPONENT, roster.name)
            return link_to(role, links.issue(roster.connection, Grant(role, roster.name)))

    def _do(self, change: Callable[[OpenRoster], Change]) -> Entry:
        key = self._request or repeats.take_key()
        with self._writing() as roster:
            if key and (done := roster.log.made_by(key)):
                return done
            if self._seen:
                roster.check_as_seen(self._seen)
            return roster.record(change(roster), key)

    @contextmanager
    def _reading(self) -> Iterator[OpenRoster]:
        with self._database.reading() as connection:
            yield OpenRoster(connection, self.name)

    @contextmanager
    def _writing(self) -> Iterator[OpenRoster]:
        with self._database.writing() as connection:
            yield (roster := OpenRoster(connection, self.name, lock=True, dice=self._dice))
            change_feed.publish(connection, roster.name)


class Rosters:
    """The rosters of one database. `dice` stand in for each roster's own, as in a test."""

    def __init__(self, database: Database, dice: Dice | None = None) -> None:
        self._database = database
        self._dice = dice

    def create(
        self,
        name: str,
        rules: Rules | None = None,
        *,
        file: Readable | None = None,
        points_are: PointsAre | None = None,
        seed: str | None = None,
    ) -> Roster:
        """Make a roster with its own copy of `rules`, and the figures in `file` if there is one.

        Whoever knows the `seed` can foresee the dice.
        """
        name = check_name(name, "A roster's name", forbidden="")
        source = None if file is None else load(file)
        with self._database.writing() as connection:
            rules = rules or skirmish_rules()
            if not rosters.create(connection, name, rules, new_secret(seed), new_uid()):
                raise Conflict(f"There is already a roster called {name}. Choose another name.")
            if source:
                roster = OpenRoster(connection, name, lock=True)
                roster.record(changes.importing(roster, source, points_are))
        return Roster(self._database, name, self._dice)

    def open(self, name: str) -> Roster:
        """Return the roster of that name."""
        with self._database.reading() as connection:
            return Roster(self._database, OpenRoster(connection, name).name, self._dice)

    def sizes(self) -> dict[str, int]:
        """Return how many figures each roster has, by its name."""
        with self._database.reading() as connection:
            return rosters.sizes(connection)

    def __contains__(self, name: str) -> bool:
        with self._database.reading() as connection:
            return rosters.find(connection, name) is not None

    def delete(self, name: str) -> None:
        """Delete a roster with its log, and end its links."""
        with self._database.writing() as connection:
            roster = OpenRoster(connection, name, lock=True)
            rosters.delete(connection, roster.stored)
            for role in (Role.ROSTER, Role.OPPONENT):
                links.revoke_all(connection, role, roster.name)
            change_feed.publish(connection, roster.name)


def _attempt(attempt: Attempt | str) -> Attempt:
    return Attempt(attempt) if isinstance(attempt, str) else attempt
