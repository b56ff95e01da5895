"""Formulas over a board's counters, as JSON, so that a phone can work them out with no network.

A formula is a number, a text, a truth value, or a list: an operator and its arguments.
`static/js/formulas.js` has the same operators, and a test holds the two together.
"""

import math
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from typing import Any

Value = bool | int | float | str
Data = Any


@dataclass(frozen=True)
class Formula:
    """Builds a formula with Python's operators. `&`, `|` and `~` are and, or and not."""

    data: Data

    def __bool__(self) -> bool:
        raise TypeError("A formula has no value yet. Use &, |, ~ or when().")

    def __add__(self, other: "Operand") -> "Formula":
        return total((self, other))

    def __radd__(self, other: "Operand") -> "Formula":
        return total((other, self))

    def __sub__(self, other: "Operand") -> "Formula":
        return call("-", self, other)

    def __rsub__(self, other: "Operand") -> "Formula":
        return call("-", other, self)

    def __mul__(self, other: "Operand") -> "Formula":
        return call("*", self, other)

    def __rmul__(self, other: "Operand") -> "Formula":
        return call("*", other, self)

    def __truediv__(self, other: "Operand") -> "Formula":
        return call("/", self, other)

    def __floordiv__(self, other: "Operand") -> "Formula":
        return call("floor", self / other)

    def __lt__(self, other: "Operand") -> "Formula":
        return call("<", self, other)

    def __le__(self, other: "Operand") -> "Formula":
        return call("<=", self, other)

    def __gt__(self, other: "Operand") -> "Formula":
        return call("<", other, self)

    def __ge__(self, other: "Operand") -> "Formula":
        return call("<=", other, self)

    def __and__(self, other: "Operand") -> "Formula":
        return all_of((self, other))

    def __or__(self, other: "Operand") -> "Formula":
        return any_of((self, other))

    def __invert__(self) -> "Formula":
        return call("not", self)

    def equals(self, other: "Operand") -> "Formula":
        return call("=", self, other)


Operand = Formula | Value


def data_of(operand: Operand) -> Data:
    return operand.data if isinstance(operand, Formula) else operand


def call(operator: str, *arguments: Operand) -> Formula:
    return Formula([operator, *map(data_of, arguments)])


def own(name: str) -> Formula:
    """A counter or a named value of the unit that the formula belongs to. Unknown ones are 0."""
    return call("own", name)


def of(unit: str, name: str) -> Formula:
    """The same of another unit of the side."""
    return call("of", unit, name)


def entered(name: str) -> Formula:
    """What the player gave for one of an action's inputs."""
    return call("entered", name)


#: From 1.
TURN = call("turn")
#: From 0, as an index into the layout's phases.
PHASE = call("phase")


def when(condition: Operand, then: Operand, otherwise: Operand = "") -> Formula:
    return call("if", condition, then, otherwise)


def total(operands: Iterable[Operand]) -> Formula:
    """A truth value counts as 1 or 0."""
    return call("+", *operands)


def all_of(operands: Iterable[Operand]) -> Formula:
    return call("and", *operands)


def any_of(operands: Iterable[Operand]) -> Formula:
    return call("or", *operands)


def least(first: Operand, *others: Operand) -> Formula:
    return call("min", first, *others)


def greatest(first: Operand, *others: Operand) -> Formula:
    return call("max", first, *others)


def rounded_up(operand: Operand) -> Formula:
    return call("ceil", operand)


def text(*parts: Operand) -> Formula:
    return call("text", *parts)


def joined(separator: str, parts: Iterable[Operand]) -> Formula:
    """Leaves out the empty parts."""
    return call("join", separator, *parts)


def nth(index: Operand, options: Iterable[Operand]) -> Formula:
    """From 0. An index past either end gives the option at that end."""
    return call("nth", index, *options)


def as_text(value: Value) -> str:
    if isinstance(value, str):
        return value
    return f"{math.floor(value * 100 + 0.5) / 100:.2f}".rstrip("0").rstrip(".")


_OPERATORS: dict[str, Callable[..., Value]] = {
    "+": lambda *numbers: sum(numbers),
    "-": lambda a, b: a - b,
    "*": lambda a, b: a * b,
    "/": lambda a, b: a / b if b else 0,
    "<": lambda a, b: a < b,
    "<=": lambda a, b: a <= b,
    "=": lambda a, b: a == b,
    "not": lambda a: not a,
    "min": lambda *numbers: min(numbers),
    "max": lambda *numbers: max(numbers),
    "floor": math.floor,
    "ceil": math.ceil,
    "text": lambda *parts: "".join(map(as_text, parts)),
    "join": lambda separator, *parts: separator.join(filter(None, map(as_text, parts))),
}


def work_out(formula: Data, read: Callable[[str, Sequence[str]], Value]) -> Value:
    """`read` answers the operators that look at the board: own, of, entered, turn and phase."""
    if not isinstance(formula, list):
        return formula  # type: ignore[no-any-return]
    operator, *arguments = formula
    values = (work_out(argument, read) for argument in arguments)
    match operator:
        case "if":
            return work_out(arguments[1 if next(values) else 2], read)
        case "nth":
            index = min(max(math.floor(float(next(values))), 0), len(arguments) - 2)
            return work_out(arguments[index + 1], read)
        case "and":
            return all(values)
        case "or":
            return any(values)
    return _OPERATORS[operator](*values) if operator in _OPERATORS else read(operator, arguments)
