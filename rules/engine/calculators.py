"""Calculators: a form and a report, declared by a game and drawn by one template."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass

from rules.engine.limits import Refused
from rules.engine.roster import Value
from rules.engine.sheet import Table

Values = Mapping[str, Value]


@dataclass(frozen=True)
class Field:
    """A value that may be changed: a setting, an option, or a calculator's input."""

    key: str
    label: str
    #: One of int, bool, choice, dice and text.
    type: str
    value: Value
    choices: tuple[tuple[Value, str], ...] = ()
    minimum: int | None = None
    maximum: int | None = None
    help: str = ""
    price: str = ""
    required: bool = False
    locked: bool = False
    primary: bool = False
    #: Each player's own choice, which an event's format need not lock.
    personal: bool = False
    #: The name of the chosen choice, without the price that `choices` add. Empty if it has none.
    value_label: str = ""

    @property
    def holds_number(self) -> bool:
        """Whether its value is a whole number within its range."""
        if type(value := self.value) is not int:
            return False
        too_low = self.minimum is not None and value < self.minimum
        return not too_low and (self.maximum is None or value <= self.maximum)

    @classmethod
    def stray(cls, key: str, value: Value) -> "Field":
        """For a value that the rules do not know, so that it can be removed."""
        choices = ((value, str(value)), (None, "Remove"))
        return cls(key, f"Unknown: {key}", "choice", value, choices, value_label=str(value))


@dataclass(frozen=True)
class Chart:
    """Horizontal bars, each (label, share of the full width from 0 to 1, text)."""

    title: str
    bars: tuple[tuple[str, float, str], ...]


@dataclass(frozen=True)
class Report:
    headline: str = ""
    figures: tuple[tuple[str, str], ...] = ()
    tables: tuple[Table, ...] = ()
    charts: tuple[Chart, ...] = ()
    #: Assumptions and footnotes, each (source, text). The source may be empty.
    notes: tuple[tuple[str, str], ...] = ()
    #: Plain text to paste elsewhere.
    log: str = ""


@dataclass(frozen=True)
class Calculator:
    key: str
    title: str
    #: Gets a valid value for every field. May raise Refused.
    run: Callable[[Values], Report]
    #: Each field's `value` is its default.
    fields: tuple[Field, ...] = ()
    help: str = ""
    #: Slow enough that the site queues it with PDFs and other heavy jobs.
    heavy: bool = False

    def report(self, given: Values) -> Report:
        values = {f.key: f.value if given.get(f.key) is None else given[f.key] for f in self.fields}
        for field in self.fields:
            _check(field, values[field.key])
        return self.run(values)


def _check(field: Field, value: Value) -> None:
    if field.type == "choice" and value not in dict(field.choices):
        raise Refused(f"{field.label} must be one of its choices.")
    if field.type == "int":
        low, high = field.minimum or 0, field.maximum
        if not isinstance(value, int) or value < low or (high is not None and value > high):
            top = "" if high is None else f" to {high:,}"
            raise Refused(f"{field.label} must be a whole number from {low:,}{top}.")
