"""The calculator and the planner."""

from scripts.screenshots import Studio

_TALL = {"viewport": {"width": 1150, "height": 2025}}
_PLANNER = {"viewport": {"width": 1150, "height": 1345}}


def take(studio: Studio) -> None:
    studio.save(studio.open("/calculator?level=5&target=baron&health=serious", _TALL), "calculator")
    plan = "/calculator/plan?target=king&agent=7&agent=3&agent=1&turns=4"
    studio.save(studio.open(plan, _PLANNER), "planner")
