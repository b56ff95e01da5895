"""What each type of modifier does to a number or to a text."""

import re
from collections.abc import Callable
from decimal import Decimal

from rules.battlescribe.logic import Modifier
from rules.battlescribe.values import bounded, figure, number, number_or_none

#: Each takes the value so far, the modifier's value, and how many times it is repeated.
ARITHMETIC: dict[str, Callable[[Decimal, Decimal, int], Decimal]] = {
    "set": lambda now, by, times: by,
    "increment": lambda now, by, times: now + by * times,
    "decrement": lambda now, by, times: now - by * times,
    "floor": lambda now, by, times: max(now, by),
    "ceil": lambda now, by, times: min(now, by),
    "multiply": lambda now, by, times: now * by ** min(times, MAX_REPEATS),
    "divide": lambda now, by, times: now / by ** min(times, MAX_REPEATS) if by else now,
    "modulo": lambda now, by, times: now % by if by else now,
}
TEXT_OPERATIONS = ("set", "append", "prepend", "replace")
CATEGORY_OPERATIONS = ("add", "remove", "set-primary", "unset-primary")
MAX_REPEATS = 100
MAX_TEXT = 20_000
FIGURES = re.compile(r"(?:(?<!\w)-)?\d+(?:\.\d+)?")


def on_number(value: Decimal, modifier: Modifier, times: int) -> Decimal:
    operation = ARITHMETIC.get(modifier.type)
    return bounded(operation(value, modifier.number, times)) if operation else value


def on_text(value: str, modifier: Modifier, times: int) -> str:
    if modifier.type == "set":
        return modifier.text
    if modifier.type in ("append", "prepend"):
        if modifier.skip_if_present and modifier.skip_if_present in value:
            return value
        added, kept = [modifier.text] * min(times, MAX_REPEATS), [value] if value else []
        parts = kept + added if modifier.type == "append" else added + kept
        return modifier.join.join(parts)[:MAX_TEXT]
    if modifier.type == "replace":
        if not modifier.arg:
            return value or modifier.text
        return value.replace(modifier.arg, modifier.text, MAX_REPEATS)[:MAX_TEXT]
    return _on_figures(value, modifier, times) if modifier.type in ARITHMETIC else value


def _on_figures(value: str, modifier: Modifier, times: int) -> str:
    """Arithmetic on the numbers inside a text, such as “3+” or “20cm”."""
    if (whole := number_or_none(value)) is not None and not value.startswith("+"):
        return figure(on_number(whole, modifier, times))
    found = list(FIGURES.finditer(value))
    if modifier.position:
        place = modifier.position - 1 if modifier.position > 0 else len(found) + modifier.position
        found = found[place : place + 1] if place >= 0 else []
    for match in reversed(found):
        changed = figure(on_number(number(match[0]), modifier, times))
        value = value[: match.start()] + changed + value[match.end() :]
    return value[:MAX_TEXT]
