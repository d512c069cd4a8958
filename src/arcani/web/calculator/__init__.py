"""The odds calculator, its rolls and the planner, which are all open without a link."""

from arcani.web.calculator import api, pages
from arcani.web.features import Feature

feature = Feature([pages.router, api.router])
