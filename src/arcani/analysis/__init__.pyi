from .games import play as play
from .lab.findings import findings as findings
from .lab.trials import Trial as Trial
from .lab.workers import simulate as simulate
from .planner.course import Course as Course
from .planner.course import Decision as Decision
from .planner.plan import Plan as Plan
from .planner.plan import best_plan as best_plan
