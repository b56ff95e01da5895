"""Template filters that work out a layout's formulas for a unit or a side."""

from django import template

from builder.battles.viewmodel import SideView, UnitView
from rules.engine.table.formulas import Operand, as_text
from rules.engine.table.layout import Action

register = template.Library()
register.filter("points", as_text)


@register.filter
def says(view: UnitView | SideView, formula: Operand) -> str:
    return view.board.text(formula, view.unit.key if isinstance(view, UnitView) else "")


@register.filter
def holds(view: UnitView, formula: Operand) -> bool:
    return bool(view.board.work_out(formula, view.unit.key))


@register.simple_tag
def advice(view: UnitView, action: Action) -> dict[str, str]:
    """An action's hint and obstacle, for the inputs that its form starts with."""
    inputs = {}
    for one in action.inputs:
        offered = [option.value for option in one.options if holds(view, option.shown)]
        inputs[one.key] = offered[0] if offered and one.default not in offered else one.default
    return {
        "hint": view.board.text(action.hint, view.unit.key, inputs),
        "obstacle": view.board.text(action.obstacle, view.unit.key, inputs),
    }
