"""The false dossiers and the captives of a game, which only its chronicle gives away."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from arcani.intrigue.events import Event
from arcani.intrigue.terms import Name
from arcani.intrigue.world import World
from arcani.text.document import Table
from arcani.text.layout import listed


@dataclass
class _FalseDossier:
    turn: int
    dupes: list[str] = field(default_factory=list)


@dataclass
class _Captivity:
    captive: Name
    captor: str
    first_turn: int
    last_turn: int | None = None


@dataclass
class Secrets:
    """Gathers them a turn at a time, whether an order or the referee's edit brought them about."""

    _planted: dict[tuple[str, str, str], _FalseDossier] = field(default_factory=dict)
    """By owner, subject and text."""
    _captivities: list[_Captivity] = field(default_factory=list)

    def read(self, opening: World, events: Sequence[Event]) -> None:
        self._read_dossiers(opening, events)
        self._read_captives(opening, events)

    def _read_dossiers(self, opening: World, events: Sequence[Event]) -> None:
        lying = {
            (str(opening.owners[one.about]), one.about.rpartition("/")[2]): one.text
            for one in opening.dossiers
            if one.false
        }
        for event in events:
            if event.kind == "plant":
                lying[str(event.witness), str(event.facts["subject"])] = str(event.facts["dossier"])
        taken = {(e.witness, e.facts["subject"]) for e in events if e.kind == "plant-taken"}
        for (owner, subject), text in lying.items():
            planted = self._planted.setdefault((owner, subject, text), _FalseDossier(opening.turn))
            planted.dupes += [
                f"{event.facts['agent']} of {event.witness} (turn {opening.turn})"
                for event in events
                if event.kind == "investigate" and (owner, subject) in taken
                if (event.facts["subject"], event.facts.get("dossier")) == (subject, text)
            ]

    def _read_captives(self, opening: World, events: Sequence[Event]) -> None:
        held = {(one.id, one.captor) for one in opening.captives}
        for event in events:
            if event.kind in ("prisoner", "release"):
                name = Name(str(event.facts["kingdom"]), str(event.facts["character"]))
                held ^= {(name, str(event.witness))}
        running = {(c.captive, c.captor): c for c in self._captivities if c.last_turn is None}
        for ended in running.keys() - held:
            running[ended].last_turn = opening.turn
        self._captivities += [_Captivity(*new, opening.turn) for new in sorted(held - {*running})]

    def tables(self) -> list[Table]:
        return [table for table in (self._captives(), self._false_dossiers()) if table.rows]

    def _false_dossiers(self) -> Table:
        rows = [
            [str(one.turn), owner, f"{subject}: “{text}”", listed(one.dupes) or "nobody"]
            for (owner, subject, text), one in self._planted.items()
        ]
        return Table("The false dossiers", ["Turn", "Who", "What", "Taken home by"], rows)

    def _captives(self) -> Table:
        rows = [
            [
                str(one.first_turn),
                f"{one.captive.name} of {one.captive.kingdom}",
                one.captor,
                f"turn {one.last_turn}" if one.last_turn else "the end",
            ]
            for one in self._captivities
        ]
        return Table("Who held whom", ["Turn", "Captive", "Held by", "Until"], rows)
