"""Joining the parts of a campaign that are changed in place: seats, results, ties and settings.

Each part has a version. One that changed on one side only is taken from there, unasked.
"""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Literal, TypeAlias, TypeVar

from arcani.referee.campaigns.moving.branches import (
    Branch,
    Work,
    lost_work,
    orders_work,
    result_work,
)
from arcani.referee.campaigns.post.addresses import address_of
from arcani.referee.campaigns.record.exported_season import ExportedSeason
from arcani.referee.campaigns.record.open_state import OpenState, SeatState, Ties, importable
from arcani.referee.clashes import Clashes
from arcani.store.deadlines import Timer
from arcani.store.entries import Aside, Claim
from arcani.store.letters import PostSettings
from arcani.store.versions import has_seen, newer
from arcani.text.layout import listed

OpenTurn: TypeAlias = Literal["both", "here", "file"]
"""Whose open turn the joined game has. Orders and results can clash only if it is both's."""

_Value = TypeVar("_Value")
_NO_SEASON = ExportedSeason({}, {}, None, "")
_TIMER_WORDS = {
    "schedule": "the schedule",
    "paused": "the pause",
    "remind_hours": "the hours of warning",
    "bot_after": "the missed turns before a bot steps in",
}


@dataclass
class Parts:
    """Joins two open states. `ours` is the one here, once the record has been joined."""

    here: Branch
    there: Branch
    ours: OpenState
    clashes: Clashes
    open_turn: OpenTurn
    private: bool
    """Whether the file has the players' notes and mutes."""
    names: Mapping[str, str]
    """Each roster's, by its uid."""
    taken: dict[str, str] = field(default_factory=dict)
    """Each setting that the file has changed, in words."""
    decided: list[str] = field(default_factory=list)
    """The parts that clashed. Choosing a winner is a change to them."""
    aside: list[Aside] = field(default_factory=list)

    def __post_init__(self) -> None:
        self.theirs = self.there.open_state
        self._shared = [kingdom for kingdom in self.ours.seats if kingdom in self.theirs.seats]

    def new_players(self) -> list[str]:
        """Return the kingdoms that were handed to another player on the file's device."""
        return [k for k in self._shared if k in self.here.kingdoms and self._holder(k) == "file"]

    def notes_left_out(self) -> list[str]:
        """Return the kingdoms whose new notes in the file are not their present player's."""
        return [
            kingdom
            for kingdom in self._shared
            if self._holder(kingdom) == "here" and self.theirs.seats[kingdom].notes
            if not has_seen(*(side.version(f"notes {kingdom}") for side in (self.here, self.there)))
        ]

    def joined(self) -> OpenState:
        ours, theirs = self.ours, self.theirs
        seats = ours.seats | {kingdom: self._seat(kingdom) for kingdom in self._shared}
        hexes = sorted({*ours.claims, *theirs.claims})
        return OpenState(
            seats,
            {at: claim for at in hexes if (claim := self._claim(at))},
            self._pick("pace", "resolving when all are ready", ours.when_ready, theirs.when_ready),
            self._timer(seats),
            self._post(),
            self._pick("tables", "the number of tables", ours.tables, theirs.tables),
            self._season(),
            self._ties(),
        )

    # One part

    def _pick(
        self,
        part: str,
        words: str,
        ours: _Value,
        theirs: _Value,
        both: Callable[[], _Value] | None = None,
    ) -> _Value:
        """Return the newer value. If both have changed, `both` joins them or else they clash.

        Only a setting has `words`, since the host may play and must not learn of anything else.
        """
        side = newer(self.here.version(part), self.there.version(part))
        if ours == theirs or side == "here":
            return ours
        if side == "file":
            value = theirs
        elif both:
            value = both()
        else:
            here, there = (
                lost_work(self.there.turn, words + self._shown(one), part) for one in (ours, theirs)
            )
            value = theirs if self._file_wins(part, words, here, there) else ours
        if value != ours and words:
            self.taken[part] = words + self._shown(value)
        return value

    def _file_wins(self, part: str, words: str, here: Work, there: Work) -> bool:
        """Settle a clash over one part, and set the loser aside."""
        lost = f"{here.words}, as given here", f"{there.words}, as given on the other device"
        file_wins = self.clashes.file_wins(f"Both sides have changed {words}.", *lost)
        self.aside.append((here if file_wins else there).aside)
        self.decided.append(part)
        return file_wins

    def _shown(self, value: object) -> str:
        """Return a setting's value in brackets, or nothing if no few words can give it."""
        match value:
            case None | []:
                return " (none)"
            case bool():
                return " (on)" if value else " (off)"
            case int() | str():
                return f" ({self.names.get(str(value), value)})"
            case list():
                return f" ({listed(self.names.get(uid, 'a deleted roster') for uid in value)})"
        return ""

    def _holder(self, kingdom: str) -> Literal["here", "file", "both"]:
        """Whose player has the seat. If each side has handed it on, the links here decide."""
        ours, theirs = (side.version(f"holder {kingdom}") for side in (self.here, self.there))
        if kingdom not in self.here.kingdoms:
            return "file"
        return "both" if ours == theirs else newer(ours, theirs) or "here"

    def _players_own(
        self, kingdom: str, ours: _Value, theirs: _Value, pick: Callable[[], _Value]
    ) -> _Value:
        """Return something that belongs to a player, and that no other player may get."""
        holder = self._holder(kingdom)
        return pick() if holder == "both" else theirs if holder == "file" else ours

    # The open turn

    def _work(
        self,
        part: str,
        words: str,
        ours: _Value | None,
        theirs: _Value | None,
        as_work: Callable[[_Value], Work | None],
    ) -> _Value | None:
        """Return the orders or the claim that stands. Where one side has none, the other's does."""
        if self.open_turn == "here":
            return ours
        if self.open_turn == "file" and ours is None:
            return theirs

        def both() -> _Value | None:
            here, there = (None if one is None else as_work(one) for one in (ours, theirs))
            if not (here and there):
                return theirs if there or ours is None else ours
            if self.open_turn == "file":
                return theirs  # what was here is in the turn that the rewind undid
            return theirs if self._file_wins(part, words, here, there) else ours

        return self._pick(part, "", ours, theirs, both)

    def _claim(self, at: str) -> Claim | None:
        ours, theirs, turn = self.ours.claims.get(at), self.theirs.claims.get(at), self.there.turn
        part = f"battle {at}"
        if ours and theirs and ours.result == theirs.result and self.open_turn != "here":
            return self._pick(part, "", ours, theirs, lambda: _agreed_by_both(ours, theirs))

        def as_work(claim: Claim) -> Work | None:
            if claim.result:
                return result_work(turn, claim.result)
            side, other = (self.here, self.there) if claim is ours else (self.there, self.here)
            ruling = lost_work(turn, f"the ruling that dice settle the battle at {at}", part)
            return ruling if side.left_to_dice(at, other) else None

        return self._work(part, f"the result of the battle at {at}", ours, theirs, as_work)

    # Seats

    def _seat(self, kingdom: str) -> SeatState:
        ours, theirs, turn = self.ours.seats[kingdom], self.theirs.seats[kingdom], self.there.turn
        orders = self._work(
            f"orders {kingdom}",
            f"the orders of {kingdom}",
            ours.orders,
            theirs.orders,
            lambda lines: orders_work(turn, kingdom, lines) if lines else None,
        )
        if orders != theirs.orders or self.open_turn == "here":
            ready = ours.ready
        elif orders != ours.orders or self.open_turn == "file":
            ready = theirs.ready
        else:
            ready = self._pick(f"ready {kingdom}", "", ours.ready, theirs.ready, lambda: False)
        return SeatState(self._bot(kingdom), orders, ready, self._notes(kingdom))

    def _bot(self, kingdom: str) -> str | None:
        """Return the seat's bot. One of the host's own stays, unless the file changes the seat."""
        ours, theirs = self.ours.seats[kingdom].bot, importable(self.theirs.seats[kingdom].bot)
        if kingdom not in self.here.kingdoms:
            return theirs
        chosen = self._pick(f"bot {kingdom}", f"the bot of {kingdom}", importable(ours), theirs)
        return ours if chosen == importable(ours) else chosen

    def _notes(self, kingdom: str) -> str:
        ours, theirs = self.ours.seats[kingdom].notes, self.theirs.seats[kingdom].notes
        if not self.private:
            return "" if self._holder(kingdom) == "file" else ours
        lines = ours.splitlines()
        joined = "\n".join([*lines, *(line for line in theirs.splitlines() if line not in lines)])
        part = f"notes {kingdom}"
        return self._players_own(
            kingdom, ours, theirs, lambda: self._pick(part, "", ours, theirs, lambda: joined)
        )

    # Settings

    def _timer(self, seats: Mapping[str, SeatState]) -> Timer:
        ours, theirs = self.ours.timer or Timer(), self.theirs.timer or Timer()
        choices = {
            what: self._pick(f"timer {what}", words, ours.choices[what], theirs.choices[what])
            for what, words in _TIMER_WORDS.items()
        }
        missed = theirs.missed if self.open_turn == "file" else ours.missed

        def stands_in(kingdom: str) -> bool:
            changed = seats[kingdom].bot != self.ours.seats[kingdom].bot
            return kingdom in (theirs if changed else ours).stand_ins

        return ours._replace(
            missed={kingdom: turns for kingdom, turns in missed.items() if kingdom in seats},
            stand_ins=[kingdom for kingdom in seats if seats[kingdom].bot and stands_in(kingdom)],
            **choices,
        )

    def _post(self) -> PostSettings:
        ours, theirs = self.ours.post or PostSettings(), self.theirs.post or PostSettings()
        allowed = self._pick("post", "which letters are allowed", ours.allowed, theirs.allowed)
        muted = dict(ours.muted)
        for kingdom in self._shared if self.private else ():
            reader = address_of(kingdom)
            muted[reader] = self._muted(
                kingdom, muted.get(reader, []), theirs.muted.get(reader, [])
            )
        return ours._replace(allowed=allowed, muted={k: own for k, own in muted.items() if own})

    def _muted(
        self, kingdom: str, ours: Sequence[str | None], theirs: Sequence[str | None]
    ) -> Sequence[str | None]:
        both, part = list(dict.fromkeys([*ours, *theirs])), f"muted {address_of(kingdom)}"
        return self._players_own(
            kingdom, ours, theirs, lambda: self._pick(part, "", ours, theirs, lambda: both)
        )

    def _season(self) -> ExportedSeason:
        ours = self.ours.season or _NO_SEASON
        theirs = (self.theirs.season or _NO_SEASON).without_metadata()
        backdrop = self._pick("picture", "the map's picture", ours.backdrop, theirs.backdrop)
        shields = self._pick("shields", "the shields", ours.shields, theirs.shields)
        players = ours.players | {k: self._player(k, ours, theirs) for k in self._shared}
        picture = (ours if backdrop == ours.backdrop else theirs).picture
        return ExportedSeason(shields, {k: p for k, p in players.items() if p}, backdrop, picture)

    def _player(self, kingdom: str, here: ExportedSeason, there: ExportedSeason) -> str:
        ours, theirs = here.players.get(kingdom, ""), there.players.get(kingdom, "")
        part = f"player {kingdom}"
        return self._players_own(
            kingdom,
            ours,
            theirs,
            lambda: self._pick(part, "", ours, theirs, lambda: ours or theirs),
        )

    def _ties(self) -> Ties | None:
        if not ((ours := self.ours.ties) and (theirs := self.theirs.ties)):
            return ours
        tied = dict(ours.rosters)
        for kingdom in self._shared:
            own = list(ours.rosters.get(kingdom, ())), list(theirs.rosters.get(kingdom, ()))
            tied[kingdom] = self._pick(f"rosters {kingdom}", f"the rosters of {kingdom}", *own)
        rosters = _each_roster_once(tied, (ours if self.clashes.keep else theirs).rosters)
        legions = {}
        for legion in sorted({*ours.legions, *theirs.legions}):
            uids = ours.legions.get(legion), theirs.legions.get(legion)
            uid = self._pick(f"legion {legion}", f"the roster of {legion}", *uids)
            if uid and uid in rosters.get(legion.partition("/")[0], ()):
                legions[legion] = uid
        return Ties(rosters, legions, list(dict.fromkeys([*ours.rolled, *theirs.rolled])))


def _agreed_by_both(ours: Claim, theirs: Claim) -> Claim:
    """Join two claims of one result. A side that has no roster here is paid as the file says."""
    payments = ours.payments
    if theirs.payments:
        paid = {payment.side for payment in payments or ()}
        payments = (*(payments or ()), *(one for one in theirs.payments if one.side not in paid))
    return Claim(ours.result, tuple(sorted({*ours.agreed, *theirs.agreed})), payments)


def _each_roster_once(
    tied: Mapping[str, Iterable[str]], winner: Mapping[str, Sequence[str]]
) -> dict[str, list[str]]:
    """Give a roster that each side tied to another kingdom to the one that the winner chose."""
    owners = {uid: kingdom for kingdom, own in tied.items() for uid in own}
    owners |= {uid: k for k, own in tied.items() for uid in own if uid in winner.get(k, ())}
    kept = {
        kingdom: [uid for uid in own if owners[uid] == kingdom] for kingdom, own in tied.items()
    }
    return {kingdom: own for kingdom, own in kept.items() if own}
