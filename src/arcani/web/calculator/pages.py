"""The calculator's pages. A question that is refused keeps its form, with the reason above it."""

from collections.abc import Mapping
from dataclasses import replace
from functools import partial
from typing import Any

from fastapi import APIRouter, Request
from fastapi.responses import HTMLResponse, RedirectResponse, Response
from starlette.datastructures import QueryParams

from arcani.analysis.planner.question import MOST_AGENTS
from arcani.chance.odds import in_percent
from arcani.errors import Problem, Refused
from arcani.intrigue.one_roll.questions import Question
from arcani.skirmish.odds import ActionQuestion
from arcani.text.odds import ORIGINS, endings
from arcani.text.plans import plan_percent
from arcani.web.calculator import chains, intrigue, missions, planning, rolling, skirmish
from arcani.web.calculator.answers import Calculator
from arcani.web.calculator.forms import Form, read_form
from arcani.web.in_force import InForce, RulesInForce
from arcani.web.pages import page
from arcani.workers import PLANNER, VISITORS

router = APIRouter(include_in_schema=False)

_INTRIGUE = (
    intrigue.ATTACK,
    intrigue.RELOCATE,
    intrigue.BREAK_IN,
    intrigue.DECEIT,
    missions.MISSIONS,
    intrigue.UNCOVER,
    intrigue.UNREST,
)
_PLAN, _SEAT, _CHAIN = "/calculator/plan", "/calculator/seat", "/calculator/chain"


def _add(calculator: Calculator) -> None:
    @router.api_route(calculator.path, methods=["GET", "HEAD"])
    def calculate(request: Request, in_force: RulesInForce) -> HTMLResponse:
        in_force = _implied(calculator, in_force, request.query_params)
        form = read_form(list(calculator.fields(in_force)), request.query_params)
        show = partial(_page, "odds.html", calculator.path, in_force, title=calculator.title)
        try:
            odds = {key: asked.odds() for key, asked in _asked(calculator, in_force, form).items()}
            return show(form=form, answers=odds, charts=calculator.charts(in_force, form))
        except Refused as refusal:
            return show(*refusal.problems, form=form)

    @router.api_route(f"{calculator.path}/roll", methods=["GET", "HEAD"])
    def roll(request: Request, in_force: RulesInForce) -> Response:
        query = request.query_params
        if not query.get("seed"):
            return RedirectResponse(rolling.with_new_seed(query), 303)
        in_force = _implied(calculator, in_force, query)
        form = read_form(list(calculator.fields(in_force)), query)
        show = partial(_page, "roll.html", calculator.path, in_force, form=form)
        try:
            rolled = rolling.rolled(_asked(calculator, in_force, form), query)
        except Refused as refusal:
            return show(*refusal.problems, rolled=None)
        return show(*rolled.problems, rolled=rolled)


def _implied(calculator: Calculator, in_force: InForce, query: QueryParams) -> InForce:
    """Return edition 2 for an address that names no edition, and asks what only that one has."""
    scouted = query.get("scouted", "").strip().lower() == "yes"
    if "edition" not in query and (scouted or calculator is intrigue.UNCOVER):
        return in_force.under(2)
    return in_force


def _asked(
    calculator: Calculator, in_force: InForce, form: Form
) -> Mapping[str, Question | ActionQuestion]:
    if form.problems:
        raise Refused(*form.problems)
    return calculator.questions(in_force, form)


for _calculator in (*_INTRIGUE, skirmish.ACTION):
    _add(_calculator)


@router.api_route(_CHAIN, methods=["GET", "HEAD"])
def chain(request: Request, in_force: RulesInForce) -> HTMLResponse:
    asked = chains.asked_chain(request.query_params, in_force.skirmish)
    show = partial(_page, "chain.html", _CHAIN, in_force, form=asked.form, asked=asked)
    show = partial(show, title="A chain of checks")
    try:
        if asked.form.problems:
            raise Refused(*asked.form.problems)
        return show(answer=chains.chained(asked, in_force.skirmish))
    except Refused as refusal:
        return show(*refusal.problems)


@router.api_route(_PLAN, methods=["GET", "HEAD"])
def plan(request: Request, in_force: RulesInForce) -> HTMLResponse:
    asked = planning.asked_by_anyone(request.query_params, in_force.theme)
    return _plan_page(request, _PLAN, asked, in_force)


@router.api_route(_SEAT, methods=["GET", "HEAD"])
def plan_for_seat(request: Request, in_force: RulesInForce) -> HTMLResponse:
    """Plan from a seat's own view. A browser asks without the link, and its script asks again."""
    if in_force.view is None:
        return _page("seat.html", _PLAN, in_force, title="Plan an attack")
    try:
        asked = planning.asked_by_seat(request.query_params, in_force.view)
    except Refused as refusal:
        return _page("seat.html", _SEAT, in_force, *refusal.problems, title="Plan an attack")
    return _plan_page(request, _SEAT, asked, in_force)


def _plan_page(
    request: Request, path: str, asked: planning.PlanQuestion, in_force: InForce
) -> HTMLResponse:
    form = asked.form
    show = partial(_page, "plan.html", path, in_force, title="Plan an attack", asked=asked)
    show = partial(
        show,
        agent_field=planning.agent_field(in_force.theme),
        most_agents=MOST_AGENTS,
        seated=path == _SEAT,
    )
    try:
        if form.problems:
            raise Refused(*form.problems)
        question = planning.question_of(asked, in_force.intrigue)
        form = replace(form, values={**form.values, "turns": str(question.turns)})
        shared_as = f"{_PLAN}?{planning.open_query(asked._replace(form=form))}"
        pool = VISITORS if request.state.grant is None else PLANNER
        answer = planning.planned(question, asked.agents, in_force.theme, pool)
        return show(form=form, answer=answer, shared_as=shared_as)
    except Refused as refusal:
        return show(*refusal.problems, form=form)


def _page(
    template: str, path: str, in_force: InForce, *problems: Problem, **context: Any
) -> HTMLResponse:
    tabs = {one.path: one.tab for one in _INTRIGUE if one.offered(in_force.intrigue)}
    tabs[_SEAT if in_force.view and path != _PLAN else _PLAN] = "Planner"
    tabs[skirmish.ACTION.path] = skirmish.ACTION.tab
    tabs[_CHAIN] = "Chain"
    return page(
        f"calculator/{template}",
        status_code=422 if problems else 200,
        path=path,
        tabs=tabs,
        in_force=in_force,
        theme=in_force.theme,
        problems=problems,
        origins=ORIGINS,
        endings=endings,
        percent=plan_percent if template == "plan.html" else in_percent,
        **context,
    )
