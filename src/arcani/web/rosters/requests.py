"""What the roster's routes are given."""

from typing import Annotated, Any, cast

from fastapi import Depends, Form, Path
from pydantic import Field

from arcani import limits
from arcani.formats.roster_columns import PointsAre
from arcani.referee.opponent import Opponent
from arcani.referee.rosters.roster import Roster
from arcani.skirmish.attempts import Attempt
from arcani.skirmish.experience import Result
from arcani.skirmish.figures import Seen, Wounds
from arcani.skirmish.rules import MOST_LISTED
from arcani.store.repeats import KEY_PATTERN
from arcani.web.access import OpponentLink, RosterLink, Store
from arcani.web.bodies import Body

LARGEST = 2**31 - 1

Serial = Annotated[int, Field(ge=1, le=LARGEST)]
InPath = Annotated[int, Path(ge=1, le=LARGEST)]
Word = Annotated[str, Field(max_length=3 * limits.NAME_LENGTH)]
Count = Annotated[int, Field(ge=1, le=limits.FIGURES)]
Columns = Annotated[
    dict[str, str],
    # Room to take every column away and add as many.
    Field(max_length=2 * limits.PROFILE_COLUMNS, description="Text by heading. Empty is none."),
]
PointsAnswer = Annotated[
    PointsAre | None, Form(description="What the table's `points` are, if they may be costs.")
]


async def _own(link: RosterLink, database: Store) -> Roster:
    return Roster(database, link.subject)


async def _opponent(link: OpponentLink, database: Store) -> Opponent:
    return Opponent(Roster(database, link.subject))


OwnRoster = Annotated[Roster, Depends(_own)]
RosterOpponent = Annotated[Opponent, Depends(_opponent)]


class Particulars(Body):
    name: str | None = None
    points: int | None = None
    wounds: Wounds | None = None
    shaken: bool | None = None
    retired: bool | None = None
    race: str | None = None
    weapon: str | None = None
    grade: str | None = None
    notes: str | None = None
    profile: Columns | None = None


class FigureSeen(Particulars):
    skills: dict[Word, int] | None = Field(None, max_length=MOST_LISTED)


class Once(Body):
    key: str | None = Field(
        None,
        pattern=KEY_PATTERN,
        description="Any unique text. A request with a key already used is not carried out again: "
        "it gets the entry that the first one made. The `Arcani-Once` header does the same.",
    )
    seen: dict[Serial, FigureSeen] = Field(
        {},
        max_length=limits.FIGURES,
        description="What the sender takes some figures to be, by their ids. 409 if one is not.",
    )

    def guard(self, roster: Roster) -> Roster:
        """Return the roster, set to make this change once and only to figures that are as seen."""
        seen = {n: cast(Seen, one.model_dump(exclude_none=True)) for n, one in self.seen.items()}
        return roster.once(self.key, seen)

    def terms(self) -> dict[str, Any]:
        """Return the fields that were given, without the guards."""
        return self.model_dump(exclude=set(Once.model_fields), exclude_none=True)


class ActionTried(Body):
    action: Word
    difficulty: Word | Serial | None = Field(None, description="A score, a named step or random.")
    language: Word | None = None
    skill: Word | None = None
    physical: bool = False
    waive_speak: bool = False
    modifier: int = Field(0, description="Added to the die, for darkness, cover or the like.")

    def to_attempt(self) -> Attempt:
        return Attempt(**self.model_dump())


class ToTry(Once):
    attempt: ActionTried


class ToAsk(ToTry):
    again: bool = Field(True, description="If false, 409 for a question that is waiting already.")


class ToCheck(ToTry):
    rolls: list[int | None] = Field(
        [], max_length=3, description="What real dice showed. With none, or a null, Arcani rolls."
    )


class ToCheckBlind(ToTry):
    present: bool


class AboutEntry(Once):
    text: str | None = Field(
        None, description="The entry's words. 409 if a restore has given its number to another."
    )


class ToAnswer(AboutEntry):
    present: bool


class Training(Body):
    skills: dict[Word, int] = Field({}, max_length=MOST_LISTED)
    points: int | None = None
    language: Word | None = Field(None, description="His own.")


class ToPreview(Training):
    languages: list[Word] = Field([], max_length=20, description="Others to offer him.")


class ToAdd(Training, Once):
    name: str
    count: Count = 1
    race: str = ""
    weapon: str = ""
    grade: str = ""
    notes: str = ""
    profile: Columns | None = None


class ToCorrect(Training, Once):
    pass


class ToCopy(Once):
    name: str | None = None
    count: Count = 1


class ToAmend(Particulars, Once):
    """Only what is given changes."""


class ToLearn(Once):
    skill: Word
    level: int | None = Field(None, description="The level to be bought; 409 if it is not next.")


class ToFinish(Once):
    result: Result
    figures: list[Serial] | None = Field(None, max_length=limits.FIGURES)
    scenario: str = ""
    heal: bool = False
    again: bool = Field(True, description="If false, 409 for a scenario that is recorded already.")


class ToUndo(AboutEntry):
    entry: Serial | None = Field(None, description="By default, the last that stands.")
