"""What is at stake in a campaign's raid, and what it has won, in words (I64)."""

from dataclasses import replace

from arcani.chance.odds import Chance, in_whole_percent
from arcani.intrigue.rules import Rules
from arcani.intrigue.sway import Chances, Par, Sway
from arcani.intrigue.terms import Name
from arcani.raid.site import Site

_ENDINGS = {
    "unseen": "left unseen",
    "fled": "got out after the alarm",
    "caught": "was caught in the raid",
}
_STILL_TO_ROLL = "The mission itself is rolled as the turn resolves"


def stakes_in_words(agent: Name, chances: Chances, rules: Rules, par: Par) -> list[str]:
    """Say what each way of ending the raid makes of the mission's chances."""
    best, fled, worst = (
        Sway(agent, goal, ending, par).applied_to(chances, rules)
        for goal, ending in ((True, "unseen"), (True, "fled"), (False, "caught"))
    )
    return [
        f"Success, now {_shown(chances.success)}, becomes {_shown(best.success)} with the goal "
        f"and {_shown(worst.success)} without.",
        f"Cornering, now {_shown(chances.cornered)}, becomes {_shown(best.cornered)} if he leaves "
        f"unseen and {_shown(worst.cornered)} if not.",
        f"Escape if cornered, now {_shown(chances.escape)}, becomes {_shown(fled.escape)} if he "
        f"flees the alarm and {_shown(worst.escape)} if he is caught.",
    ]


def sway_in_words(sway: Sway, chances: Chances, rules: Rules) -> str:
    """Say what a finished raid has made of the mission's chances."""
    after = sway.applied_to(chances, rules)
    success, cornered, escape = map(_change, chances, after)
    return (
        f"{sway.agent.name} {'reached' if sway.goal else 'missed'} the goal, so success {success}. "
        f"He {_ENDINGS[sway.ending]}, so cornering {cornered}, and escape {escape}. "
        f"{_STILL_TO_ROLL}, and hidden defences would worsen it."
    )


def with_stakes(site: Site, stakes: list[str]) -> Site:
    """Return the site with the stakes in its briefing, and with no goal that claims the deed."""
    tasks = (replace(one, done=f"{_STILL_TO_ROLL}.") if one.goal else one for one in site.tasks)
    briefing = " ".join([site.raiders_briefing, *stakes])
    return replace(site, tasks=tuple(tasks), raiders_briefing=briefing)


def _change(before: Chance, after: Chance) -> str:
    if after.value == before.value:
        return f"stays at {_shown(after)}"
    way = "rises" if after.value > before.value else "falls"
    return f"{way} from {_shown(before)} to {_shown(after)}"


def _shown(chance: Chance) -> str:
    return in_whole_percent(chance.value)
