"""A campaign that was played on elsewhere comes back, and is joined to the same game here."""

from collections.abc import Iterator

from arcani.errors import OneWayClash
from arcani.intrigue.events import Event
from arcani.referee.campaigns import handovers
from arcani.referee.campaigns.deadlines import timer
from arcani.referee.campaigns.game import Game
from arcani.referee.campaigns.moving import club
from arcani.referee.campaigns.moving.branches import Branch, Divergence, divergences
from arcani.referee.campaigns.moving.chains import Chains
from arcani.referee.campaigns.moving.dues import join_ledger
from arcani.referee.campaigns.moving.parts import OpenTurn, Parts
from arcani.referee.campaigns.moving.post import join_letters
from arcani.referee.campaigns.notices import outbox
from arcani.referee.campaigns.post import interception
from arcani.referee.campaigns.record.open_state import OpenState, open_state_of, save_open_state
from arcani.referee.campaigns.record.proof import VerifiedExport
from arcani.referee.campaigns.rewinding import reopen_turn
from arcani.referee.campaigns.status import waits_for_nothing
from arcani.referee.clashes import Clashes
from arcani.store import ledger, links, rosters
from arcani.store.clubs import club_of
from arcani.store.deadlines import timer_of
from arcani.store.entries import Aside, Import, Resolve
from arcani.store.versions import save_versions, versions_of
from arcani.text.layout import counted, listed

_HERE, _THERE = "here", "on the other device"
# It says no more, since the host may play.
_PLAYERS_WORK = "Added what the players did there in the open turn."


def is_same_game(game: Game, file: VerifiedExport) -> bool:
    return game.row.origin == file.replay.entry(0).digest


class Merge:
    """One return, inside the campaign's transaction. Links and notice addresses stay."""

    def __init__(self, game: Game, file: VerifiedExport, clashes: Clashes) -> None:
        self._game, self._file, self._clashes = game, file, clashes
        self._here, self._there = Branch.here(game), Branch.in_file(file)
        self._fork, self._ours, self._theirs = divergences(self._here, self._there)
        self._follows = self._goes_the_files_way()
        self._new_turn = self._follows and not self._ours.same_turn
        lost = self._ours if self._follows else self._theirs
        self._aside: list[Aside] = [work.aside for work in lost.unseen]

    def join(self) -> list[str]:
        """Join all of the file to the game, and say what has changed."""
        game, before = self._game, self._game.row
        known_rosters = set(_rosters_named(game))
        chains = Chains(game, self._here.history, self._there.history)
        said = [*self._join_record(chains), *self._join_parts(), *self._join_letters()]
        said += self._join_club(chains, known_rosters)
        self._clashes.check()
        lost = self._aside + chains.aside
        aside = [one for place, one in enumerate(lost) if one not in lost[:place]]
        if not (said or aside or game.row.head != before.head):
            return ["The file has nothing new."]
        events = game.record(Import(chains.passed, aside)) or [Event("import", None, {})]
        if self._new_turn or game.row.over != before.over:
            outbox.turn_opened(game, again=game.turn <= before.turn)
        else:
            outbox.announce(game, "the game is back from another device", events)
        said += ["What was set aside stays on record."] if aside else []
        said += ["Everyone is ready. Resolve the turn."] if waits_for_nothing(game) else []
        return list(dict.fromkeys(said))

    def _goes_the_files_way(self) -> bool:
        """Whether the joined game takes the file's turns and edits."""
        game, ours, theirs = self._game, self._ours, self._theirs
        if not (theirs.is_news and (ours.moves or theirs.moves)):
            return False
        if game.row.over and self._clashes.keep:
            return False
        if game.row.over:
            raise OneWayClash(
                f"{game.row.name} is over, and its secrets are out, so the file cannot win.",
                f"If this copy wins, you lose {theirs.in_words(_THERE)}. The rest is joined.",
            )
        about = f"The two copies have gone different ways since turn {self._fork}."
        losses = ours.in_words(_HERE), theirs.in_words(_THERE)
        return not ours.is_news or self._clashes.file_wins(about, *losses)

    def _join_record(self, chains: Chains) -> Iterator[str]:
        game, ours, theirs = self._game, self._ours, self._theirs
        if not self._follows:
            chains.stay(same_turn=ours.same_turn)
            if theirs.is_news and (ours.moves or theirs.moves):
                yield f"Set aside: {theirs.in_words(_THERE)}."
            return
        reopened = None if _turns(theirs) else self._here.history.played(self._fork)
        chains.follow()
        handovers.match_seats(game)
        if reopened:
            reopen_turn(game, reopened)
        elif _turns(theirs):
            game.clear_seats()
            game.save_claims({})
        if ours.moves or ours.unseen:
            yield f"Set aside: {ours.in_words(_HERE)}."
        if theirs.moves:
            yield f"Added {theirs.in_words(_THERE)}."

    def _join_parts(self) -> Iterator[str]:
        game, here = self._game, self._here
        holders = {part: v for part, v in versions_of(game).items() if part.startswith("holder ")}
        ours = open_state_of(game, whole=True)
        turn: OpenTurn = "file" if self._new_turn else "both" if self._ours.same_turn else "here"
        names = {roster.uid: roster.name for roster in self._file.rosters}
        names |= rosters.names_of(game.connection, _rosters_named(game))
        parts = Parts(here, self._there, ours, self._clashes, turn, self._file.whole, names)
        open_state = parts.joined()
        for kingdom in parts.new_players():
            handovers.clear_player(game, kingdom)
            links.revoke(game.connection, handovers.grant_for(game, kingdom))
            yield f"{kingdom} has a new player, so the old link has ended. Issue a new one."
        for kingdom in parts.notes_left_out():
            yield f"The file's notes for {kingdom} are another player's, so they were left out."
        save_open_state(open_state, game)
        if (
            self._new_turn
            or game.row.over
            or timer_of(game).choices != (ours.timer and ours.timer.choices)
        ):
            timer.restart(game)
        save_versions(game, here.open_state.versions, self._file.open_state.versions, holders)
        for part in parts.decided:
            game.note_change(part)
        self._aside += parts.aside
        if taken := [words for part, words in parts.taken.items() if not part.startswith("bot ")]:
            yield f"Taken from the file: {listed(taken)}."
        if _players_work(open_state) != _players_work(ours):
            yield _PLAYERS_WORK
        yield from _seats_in_words(ours, open_state)

    def _join_letters(self) -> Iterator[str]:
        game = self._game
        added = join_letters(game, self._file.letters, private=self._file.whole)
        for turn in range(self._fork, game.turn):  # each side's spies missed the other's letters
            interception.deliver_intercepted(game, turn)
        if added:
            yield f"Added {counted(added, 'letter')}."

    def _join_club(self, chains: Chains, known_rosters: set[str]) -> Iterator[str]:
        """Join raids, pay and rosters. A deleted roster comes back only if it has fought since."""
        game, file = self._game, self._file
        raids, aside = club.join_raids(game, self._here, self._there, self._clashes)
        self._aside += aside
        if raids:
            yield _PLAYERS_WORK
        if file.uid != game.row.uid:  # a copy hands its payments over, or both would hold them
            ledger.release(game.connection, file.uid, (due.payment.uid for due in file.payments))
        owed = join_ledger(game, chains.joined, self._here, self._there, self._clashes)
        wanted = owed | (set(_rosters_named(game)) - known_rosters)
        yield from club.join_rosters(game, file.rosters, wanted, self._clashes)
        yield from club.settle_rosters(game, (roster.uid for roster in file.rosters))


def _turns(course: Divergence) -> bool:
    return any(move.kind is Resolve for move in course.moves)


def _players_work(open_state: OpenState) -> object:
    return open_state.claims, [
        (seat.orders, seat.ready, seat.notes) for seat in open_state.seats.values()
    ]


def _rosters_named(game: Game) -> Iterator[str]:
    """Yield the uid of each roster that is tied or has a result, even if it has been deleted."""
    yield from (uid for own in club_of(game).rosters.values() for uid in own)
    yield from (one.roster for claim in game.claims.values() for one in claim.payments or ())
    yield from (due.payment.roster for due in ledger.dues_of(game))


def _seats_in_words(before: OpenState, after: OpenState) -> Iterator[str]:
    for kingdom, seat in after.seats.items():
        if seat.bot and seat.bot != before.seats[kingdom].bot:
            yield f"The {seat.bot} bot now plays {kingdom}. Any link to that seat still works."
        elif before.seats[kingdom].bot and not seat.bot:
            yield f"A person now plays {kingdom}."
