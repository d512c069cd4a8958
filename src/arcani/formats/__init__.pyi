from .chart import read_chart as read_chart
from .maps import Survey as Survey
from .maps import read_map as read_map
