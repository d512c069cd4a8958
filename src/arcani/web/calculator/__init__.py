"""The odds calculator and the planner: forms rendered on the server, open without a link."""

from arcani.web.calculator import pages
from arcani.web.features import Feature

feature = Feature([pages.router])
