from contextlib import nullcontext
from dataclasses import replace
from typing import Any

from django.http import HttpRequest

from builder.core import jobs
from builder.core.forms import last_values
from builder.lists.fields import typed
from rules.engine.calculators import Calculator
from rules.engine.limits import Refused

#: The partial that "Work it out" replaces.
REPORT = "parts/calculator.html#report"


def calculated(request: HttpRequest, calculator: Calculator) -> dict[str, Any]:
    """The context for parts/calculator.html. The inputs are in the address, so it can be shared."""
    given = typed(calculator.fields, last_values(request.GET))
    context: dict[str, Any] = {
        "calculator": calculator,
        "fields": [replace(f, value=given.get(f.key, f.value)) for f in calculator.fields],
        "kept": [
            (key, request.GET[key])
            for key in ("tool", "a", "b", "a-link", "b-link")
            if key in request.GET
        ],
    }
    try:
        with jobs.turn() if calculator.heavy else nullcontext():
            context["report"] = calculator.report(given)
    except Refused as refusal:
        context["refusal"] = str(refusal)
    return context
