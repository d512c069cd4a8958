"""A figure's profile: the columns of his army list that Arcani keeps, and that no rule reads."""

from collections import Counter
from collections.abc import Iterable, Mapping
from itertools import islice
from typing import TypeAlias

from arcani import limits
from arcani.errors import Refused
from arcani.names import check_text, fold, quote

Profile: TypeAlias = Mapping[str, str]
"""Text by heading, in the order of the columns. In a change, empty text takes a column away."""


def changed_profile(profile: Profile, changes: Profile) -> dict[str, str]:
    """Return the profile with a player's changes, or refuse them if they are over a limit."""
    changed = _overlaid(profile, checked_columns(changes))
    if len(changed) > limits.PROFILE_COLUMNS:
        raise Refused(
            f"A profile has at most {limits.PROFILE_COLUMNS} columns, "
            f"and this one would have {len(changed):,}."
        )
    # Changes from two devices can add up to more, and such a profile may still be shortened.
    if _length(changed) > max(limits.PROFILE_LENGTH, _length(profile)):
        raise Refused(f"A profile has at most {limits.PROFILE_LENGTH:,} characters in all.")
    return changed


def checked_columns(columns: Profile) -> dict[str, str]:
    """Return the columns with their headings and text tidied, or refuse them."""
    checked = {}
    for written, text in columns.items():
        if not (heading := check_text(written, "A column's heading", limits.HEADING_LENGTH)):
            raise Refused("A column of the profile needs a heading.")
        checked[heading] = check_text(text, f"The column {quote(heading)}")
    return checked


def replayed_profile(profile: Profile, changes: Profile) -> dict[str, str]:
    """Return the profile with logged changes. Columns that it has no room for are dropped."""
    return dict(islice(_overlaid(profile, changes).items(), limits.PROFILE_COLUMNS))


def profile_changes(before: Profile, after: Profile) -> dict[str, str]:
    """Return the changes that turn one profile into the other."""
    gone = {heading: "" for heading in before if heading not in after}
    return gone | {heading: text for heading, text in after.items() if before.get(heading) != text}


def text_under(profile: Profile, heading: str) -> str:
    """Return a column's text, whatever the case of its heading, or "" if there is none."""
    key = fold(heading)
    return next((text for own, text in profile.items() if fold(own) == key), "")


def headings_of(profiles: Iterable[Profile]) -> list[str]:
    """Return each heading once. Where the profiles' orders disagree, the commonest wins."""
    keys: list[str] = []
    spelled: dict[str, str] = {}
    for headings, _ in Counter(map(tuple, profiles)).most_common():
        place = len(keys)
        for heading in reversed(headings):
            if (key := fold(heading)) in spelled:
                place = keys.index(key)
            elif len(keys) < limits.ROSTER_COLUMNS:
                keys.insert(place, key)
                spelled[key] = heading
            else:
                raise Refused(
                    f"A table has room for {limits.ROSTER_COLUMNS} columns of profiles, and these "
                    "figures have more between them. Save the whole roster instead."
                )
    return [spelled[key] for key in keys]


def _overlaid(profile: Profile, changes: Profile) -> dict[str, str]:
    """Apply changes. A column keeps its place and the spelling of its heading."""
    columns = {fold(heading): (heading, text) for heading, text in profile.items()}
    for heading, text in changes.items():
        key = fold(heading)
        if text:
            columns[key] = (columns[key][0] if key in columns else heading, text)
        else:
            columns.pop(key, None)
    return dict(columns.values())


def _length(profile: Profile) -> int:
    return sum(len(heading) + len(text) for heading, text in profile.items())
