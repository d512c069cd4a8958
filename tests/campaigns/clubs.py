"""A campaign for six, with five battles on its first turn."""

from arcani.formats.source import Source
from arcani.referee import Campaigns
from arcani.referee.rosters.sample_raid import sample_roster

KINGDOMS = ["Alans", "Britons", "Celts", "Danes", "Franks", "Goths"]
BATTLES = {
    "0306": ("Alans", "Britons", "city"),
    "0606": ("Alans", "Celts", "town"),
    "0906": ("Britons", "Danes", "village"),
    "1206": ("Franks", "Goths", "village"),
    "1506": ("Celts", "Franks", None),
}
"""The attacker, and who holds a place there or has a legion in the open."""


def scenario():
    lines = ['name = "The club"', "[map]", "columns = 18", "rows = 9", "[map.terrain]"]
    lines.append('forest = ["0305", "0405"]')

    def add(table, **fields):
        lines.append(f"[[{table}]]")
        lines.extend(f"{key} = {value!r}" for key, value in fields.items())

    for n, kingdom in enumerate(KINGDOMS, 1):
        home = f"{kingdom} Hall"
        add("kingdoms", name=kingdom, capital=home, gold=50_000)
        add("places", name=home, kind="town", at=f"{3 * n:02}02", owner=kingdom)
        add("characters", name=f"King {n}", kingdom=kingdom, rank="king", base=home)
        add("characters", name=f"Spy {n}", kingdom=kingdom, rank="agent", level=9, base=home)
    for n, (at, (attacker, other, kind)) in enumerate(BATTLES.items(), 1):
        add("legions", name=f"Host {n}", kingdom=attacker, at=at)
        add("characters", name=f"Dux {n}", kingdom=attacker, rank="captain", base=f"Host {n}")
        if kind:
            add("places", name=f"Burg {n}", kind=kind, at=at, owner=other)
        else:
            add("legions", name=f"Guard {n}", kingdom=other, at=at)
    return Source.from_text("\n".join(lines))


def club_of_six(database, tables=3, *, rosters=(), **options):
    campaign = Campaigns(database).new("club", scenario(), seed="club", tables=tables, **options)
    for kingdom in rosters:
        campaign.club.tie(kingdom, sample_roster(database, f"{kingdom} rifles").name)
    return campaign
