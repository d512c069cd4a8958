"""The calculator, one roll and the planner."""

from scripts.screenshots import PHONE, Studio

_TALL = {"viewport": {"width": 1150, "height": 2025}}
_PLANNER = {"viewport": {"width": 1150, "height": 1345}}


def take(studio: Studio) -> None:
    studio.save(studio.open("/calculator?level=5&target=baron&health=serious", _TALL), "calculator")
    roll = studio.open("/calculator/roll?order=poison&health=light&seed=4", PHONE)
    roll.get_by_role("button", name="Copy").last.wait_for()
    studio.save(roll, "one-roll", full_page=True)
    plan = "/calculator/plan?target=king&agent=9&agent=3&agent=1&turns=3"
    studio.save(studio.open(plan, _PLANNER), "planner")
