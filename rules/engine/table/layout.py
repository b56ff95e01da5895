"""What a list tracks at the table. A game declares it; the server and the phones both run it."""

from collections.abc import Mapping
from dataclasses import dataclass, field, fields, is_dataclass
from functools import cached_property
from typing import Literal

from rules.engine.sheet import Card
from rules.engine.table.formulas import Data, Formula, Operand

#: The most that a counter holds when its game names no limit.
MOST = 100_000


@dataclass(frozen=True)
class Counter:
    """A whole number on a unit, which starts at 0 and is held within `least` and `most`."""

    key: str
    label: str
    #: How a player changes it. A `track` counts marked boxes and shows how many are left, a
    #: `count` goes up and down, a `switch` is 1 or 0, a `choice` is an index into `choices`, a
    #: `figure` is typed, and only actions change one that is `hidden`.
    style: Literal["track", "count", "switch", "choice", "figure", "hidden"] = "count"
    most: int = MOST
    least: int = 0
    #: Of a track. `most` is higher where damage past the last box matters.
    boxes: int = 0
    #: Of a track: its bar has a mark where this many boxes are left.
    threshold: int | None = None
    choices: tuple[str, ...] = ()
    shown: Operand = True
    #: It stands under the unit's “More”, since it is seldom needed.
    folded: bool = False
    #: It goes back to 0 when a turn ends.
    each_turn: bool = False
    #: In a campaign, the unit takes it into its next battle.
    lasting: bool = False


@dataclass(frozen=True)
class Option:
    value: int
    label: str
    group: str = ""
    shown: Operand = True


@dataclass(frozen=True)
class Input:
    """A whole number that an action asks for: one of `options` if it has any, or else typed."""

    key: str
    label: str
    least: int = 0
    most: int = 999
    default: int = 0
    options: tuple[Option, ...] = ()


@dataclass(frozen=True)
class Effect:
    """Sets a counter, or adds to it. All of an action's effects see the board as it was."""

    counter: str
    how: Literal["set", "add"]
    value: Operand
    when: Operand = True
    #: Another unit of the side, if not the action's own.
    unit: str = ""


@dataclass(frozen=True)
class Action:
    """A button, or a small form if it has inputs."""

    key: str
    label: Operand
    effects: tuple[Effect, ...]
    #: For the log, after the unit's name. It sees the inputs, and the board before the action.
    says: Operand
    inputs: tuple[Input, ...] = ()
    shown: Operand = True
    #: Why it cannot be done with these inputs. Empty if it can.
    obstacle: Operand = ""
    #: What to roll or bear in mind. It follows the inputs as they are chosen.
    hint: Operand = ""
    #: An `open` form needs no tap to be seen, a `button` needs one, and `folded` is under “More”.
    place: Literal["open", "button", "folded"] = "button"


@dataclass(frozen=True)
class State:
    label: Operand
    when: Operand
    tone: Literal["info", "warning", "error"] = "warning"


@dataclass(frozen=True)
class Remark:
    """A labelled line, shown while its text is not empty."""

    label: str
    text: Operand


@dataclass(frozen=True)
class Cell:
    """A figure of the stat block that play changes. While `text` is empty, the printed one stands.

    With no `table`, `row` is an index into the profile's stats.
    """

    text: Operand
    row: int
    table: int | None = None
    column: int = 0


@dataclass(frozen=True)
class Unit:
    """A ship or a unit, with its card. With no card, a panel for the whole list."""

    #: Its id in the battle's moves.
    key: str
    label: str
    card: Card | None = None
    counters: tuple[Counter, ...] = ()
    #: Formulas that others name through `own` and `of`. Every unit with a card has OUT and LOST.
    values: Mapping[str, Operand] = field(default_factory=dict)
    states: tuple[State, ...] = ()
    remarks: tuple[Remark, ...] = ()
    actions: tuple[Action, ...] = ()
    cells: tuple[Cell, ...] = ()
    #: False while it is not yet in the game.
    shown: Operand = True
    #: They take place as each phase ends, or each turn in a game without phases.
    on_advance: tuple[Effect, ...] = ()
    #: The tracks that add up to its bar in the row of ships, if not its first track alone.
    gauge: tuple[str, ...] = ()

    @cached_property
    def counter(self) -> Mapping[str, Counter]:
        return {counter.key: counter for counter in self.counters}


#: It takes no further part in the battle.
OUT = "out"
#: Its side will not get it back. A value hides a counter of its name, and “lost” is a counter's.
LOST = "lost-for-good"


@dataclass(frozen=True)
class Layout:
    """One side of the board. Its own formulas read units through `of`."""

    units: tuple[Unit, ...]
    phases: tuple[str, ...] = ()
    figures: tuple[Remark, ...] = ()
    #: The victory points that it has earned, and that its losses give to the other side.
    scored: Operand = 0
    conceded: Operand = 0

    @cached_property
    def unit(self) -> Mapping[str, Unit]:
        return {unit.key: unit for unit in self.units}


def given_fields(part: Data) -> dict[str, object]:
    """Those of a dataclass that are not at their defaults, except a unit's card."""
    values = ((one, getattr(part, one.name)) for one in fields(part) if one.name != "card")
    return {
        one.name: value
        for one, value in values
        if type(value) is not type(one.default) or value != one.default
    }


def as_data(part: object) -> Data:
    """A layout as JSON, without its cards or any field that is at its default."""
    if isinstance(part, Formula):
        return part.data
    if is_dataclass(part):
        part = given_fields(part)
    if isinstance(part, Mapping):
        return {key: as_data(value) for key, value in part.items()}
    return [as_data(item) for item in part] if isinstance(part, tuple) else part
