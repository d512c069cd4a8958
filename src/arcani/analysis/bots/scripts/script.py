"""A script weighs little. Everyone follows its habits, in a fixed order, while the gold lasts."""

from arcani.analysis.bots.scripts import agents, court
from arcani.analysis.bots.scripts.habits import Habits
from arcani.analysis.bots.scripts.plan import Plan
from arcani.intrigue.orders.shapes import Order
from arcani.intrigue.view import View


class Script:
    def __init__(self, habits: Habits) -> None:
        self._habits = habits

    def orders(self, view: View) -> list[Order]:
        plan = Plan(self._habits, view)
        court.order_nobles(plan)
        court.order_leaders(plan)
        agents.order_agents(plan)
        court.order_king(plan)
        agents.train_agents(plan)
        return list(plan.orders.values())
