"""The terms on which entries are taken: options, prices, constraints, scenarios and notes."""

from collections.abc import Mapping
from typing import Any, Literal

from rules.engine.catalogue.entries import Match
from rules.engine.catalogue.fields import (
    Condition,
    Key,
    Name,
    OptionalKey,
    Points,
    Record,
    Severity,
    Short,
    Source,
    Text,
    holds,
)
from rules.engine.roster import Value


class Option(Record):
    """A value that a player sets: on the entries in `match`, or on the list if there is none."""

    key: Key
    label: Name
    type: Literal["int", "bool", "choice", "dice", "text"]
    match: Match | None = None
    choices: tuple[tuple[int | Short, Name], ...] = ()
    minimum: Points | None = None
    maximum: Points | None = None
    default: Value = None
    #: The setting that gives the default.
    default_from: OptionalKey = ""
    required: bool = False
    #: What the editor starts a required value at.
    initial: Value = None
    #: Always the default, whatever the list says.
    fixed: bool = False
    #: Asked for when a list is started, and named in its headline.
    primary: bool = False
    #: A setting that is each player's own choice, which an event's format need not lock.
    personal: bool = False
    #: No source gives this figure, so points that come from it are marked as player-priced.
    entered: bool = False
    house_rule: bool = False
    help: Text = ""


class Price(Record):
    """A line of a price: `amount`, times a number, times a rate looked up in a table.

    It is charged on the entries in `match`, or once for the list if there is none. `times` and
    `by` name an option or a setting. `per` multiplies it again, by an option such as the number
    of figures: the entry's own, or else that of what holds it, or else 1.
    """

    key: Key
    label: Name
    match: Match | None = None
    amount: Points = 1
    times: OptionalKey = ""
    by: OptionalKey = ""
    table: OptionalKey = ""
    per: OptionalKey = ""
    when: Condition = {}
    section: OptionalKey = ""
    after_minimum: bool = False
    source: Source = "house"


class Rate(Record):
    table: Key
    value: Name
    points: Points


class Constraint(Record):
    """One rule. It is in force if the settings meet `when` and do not meet `unless`."""

    key: Key
    kind: Key
    name: Name
    #: The problem code; the key if empty.
    code: OptionalKey = ""
    severity: Severity = "error"
    source: Source = "house"
    text: Text = ""
    when: Condition = {}
    unless: Condition = {}
    params: dict[str, Any] = {}

    def in_force(self, settings: Mapping[str, Value]) -> bool:
        return holds(self.when, settings) and not (self.unless and holds(self.unless, settings))


class Scenario(Record):
    key: Key
    name: Name
    settings: dict[Key, Value] = {}
    attacking: bool = False
    source: Source = "house"
    text: Text = ""


class Note(Record):
    """A line of the rules page. Those with `when` are also printed on the lists that meet it."""

    topic: Name
    source: Source
    text: Text
    when: Condition | None = None
