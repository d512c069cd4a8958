from .bots import Bot as Bot
from .bots import make_bot as make_bot
from .planner.plan import Plan as Plan
from .planner.plan import best_plan as best_plan
