"""The base class of constraints: one subclass per kind, with the row's parameters as fields."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from typing import Any, ClassVar, Self

from rules.engine.calculators import Calculator
from rules.engine.catalogue import Catalogue, Constraint, Entry, Match, Record
from rules.engine.force import BaseRule, Force, Pick
from rules.engine.plan import Plan
from rules.engine.roster import Value
from rules.engine.sheet import Table
from rules.engine.verdict import Bar, Box, Charge, Problem

KINDS: dict[str, type["Rule"]] = {}
#: Each imports more kinds. They are called when one is missing.
kind_loaders: list[Callable[[], None]] = []


class Rule(BaseRule):
    """Subclass it with a `kind` to make that kind usable in Constraint rows."""

    kind: ClassVar[str] = ""
    #: Whether `obstacle` also holds for an entry that is added inside another.
    at_any_depth: ClassVar[bool] = False
    #: Whether a list can use only one row of this kind, as when the row holds a table of figures.
    exclusive: ClassVar[bool] = False
    #: Whether `sentences` gives the whole rule, so that a source's summary would only repeat it.
    self_contained: ClassVar[bool] = False
    #: Its part of the rules page, if not “Building a list” or, with no `check`, “In play”.
    topic: ClassVar[str] = ""

    @classmethod
    def __pydantic_init_subclass__(cls, **kwargs: Any) -> None:
        if "kind" in vars(cls) and (first := KINDS.setdefault(cls.kind, cls)) is not cls:
            raise TypeError(f"{first.__name__} and {cls.__name__} are both of kind “{cls.kind}”.")

    def check(self, force: Force, tally: "Tally") -> Iterable[Problem]:
        return ()

    def constrain(self, plan: Plan) -> None:
        """Add this rule to the adviser's integer program, as linear constraints.

        Override it if the rule looks at the whole list. Otherwise the adviser runs `check` on
        each candidate purchase, and leaves out those that fail.
        """

    @property
    def checks(self) -> bool:
        """Whether it looks for problems, and does not only hold figures."""
        return type(self).check is not Rule.check

    @property
    def described(self) -> bool:
        """Whether the row has a description that was written for its present parameters."""
        return bool(self.row.text) and self.row.source != "house"

    @property
    def binding(self) -> bool:
        """Whether breaking the rule makes a list illegal, and does not just give a warning."""
        return self.row.severity == "error"

    def excludes(self, entry: Entry, force: Force) -> bool:
        """Whether to hide the entry from the picker. Read only the settings: it is cached."""
        return False

    def obstacle(self, entry: Entry, force: Force) -> str:
        """A few words on why adding the entry would break this rule, for the picker."""
        return ""

    def obstacle_in(self, parent: Pick, entry: Entry, force: Force, tally: "Tally") -> str:
        """The same for adding the entry inside `parent`."""
        return self.obstacle(entry, force) if self.at_any_depth else ""

    def admits(self, parent: Pick, force: Force) -> Iterable[tuple[Entry, str]]:
        """The entries that may stand in `parent`, each with what it costs there, if special."""
        return ()

    def substitute(self, pick: Pick, force: Force) -> Entry | None:
        """The entry that should stand in the pick's place, for the adviser to swap in."""
        return None

    def verify(self, catalogue: Catalogue) -> None:
        """Raise ValueError if the parameters do not suit the catalogue."""

    def contradicts(self, other: Self, catalogue: Catalogue) -> bool:
        """Whether one of the two rows would be ignored if both were in force."""
        return self.exclusive

    def sentences(self, catalogue: Catalogue) -> Iterable[str]:
        """The rule in a player's words. Every parameter shows here or in `charts`."""
        raise NotImplementedError

    def heading(self, catalogue: Catalogue) -> str:
        """Its title on the rules page, where rules of one title share a card."""
        return self.row.name

    def charts(self) -> tuple[Table, ...]:
        """Tables that players look things up in."""
        return ()

    @property
    def conditions(self) -> tuple[str, ...]:
        """The settings that decide whether the rule is in force."""
        return tuple({**self.row.when, **self.row.unless})

    def problem(
        self, message: str, remedy: str, *picks: Pick, setting: str = "", flag: str = ""
    ) -> Problem:
        row = self.row
        code, ids = row.code or row.key, tuple(pick.id for pick in picks)
        return Problem(
            code, row.severity, message, remedy, ids, setting, row.name, row.source, flag
        )


@dataclass
class Tally:
    """What a force costs under a Budget rule."""

    spent: int
    limit: int | None
    unit: str
    boxes: tuple[Box, ...] = ()
    bars: tuple[Bar, ...] = ()
    charges: tuple[Charge, ...] = ()
    sections: Mapping[str, int] = field(default_factory=dict)
    player_priced: int = 0
    extra: Mapping[str, Any] = field(default_factory=dict)

    @property
    def over(self) -> int:
        return 0 if self.limit is None else max(self.spent - self.limit, 0)

    def room(self, for_sale: Iterable[Entry]) -> str:
        """What is left to spend, in words. No rule but the budget stands against `for_sale`."""
        return ""

    def unpriced(self) -> Iterable[str]:
        """The names of what `spent` leaves out, because nobody has entered its price."""
        return ()

    def quote(self, entry: Entry) -> tuple[str, int]:
        """What one more of the entry costs, as text and in points.

        May read only the entry and the settings, because the picker keeps the answer.
        """
        raise NotImplementedError

    def has_room(self, entry: Entry, points: int) -> bool:
        """Whether the budget has room for one more of the entry, quoted at `points`."""
        return self.limit is None or self.spent + points <= self.limit

    def cost(self, pick: Pick) -> str:
        raise NotImplementedError

    def share_of(self, pick: Pick) -> float:
        """Roughly what part of the limit one copy takes."""
        raise NotImplementedError

    def spent_on(self, match: Match) -> int:
        """The points that the matching picks take, with all that is nested in them."""
        raise NotImplementedError

    def charges_of(self, pick: Pick) -> tuple[Charge, ...]:
        return ()

    def price_of(self, pick: Pick | None, key: str, value: Value) -> int | None:
        """What a setting, or a pick's option, would cost at that value. None if it is unpriced."""
        return None

    def section_key(self, pick: Pick) -> str:
        """The key in `sections` that the purchase counts under."""
        return ""

    def section_of(self, pick: Pick) -> str:
        """The label of that section."""
        return ""


class Budget(Rule):
    """The rule that prices a list. A catalogue has exactly one, always in force."""

    #: Whether purchases share whole points, so that what a part of a list takes is only a ceiling.
    packed: ClassVar[bool] = False

    def tally(self, force: Force) -> Tally:
        raise NotImplementedError

    @property
    def ladder(self) -> tuple[str, ...]:
        """The levels from lowest to highest, if an entry's level is its price."""
        return ()

    def breakdown(self, catalogue: Catalogue) -> Calculator | None:
        """What any budget buys, if that is not a plain sum."""
        return None

    def spending(self, plan: Plan, match: Match) -> dict[int, float]:
        """`Tally.spent_on`, as terms of the adviser's program."""
        raise NotImplementedError


def find_kind(kind: str) -> type[Rule] | None:
    if kind not in KINDS:
        for load in kind_loaders:
            load()
    return KINDS.get(kind)


def build(row: Constraint) -> Rule:
    if (kind := find_kind(row.kind)) is None:
        raise ValueError(f"there is no kind of constraint “{row.kind}”")
    return kind.model_validate({**row.params, "row": row})


def matches_in(value: object) -> Iterator[Match]:
    """Every Match among a rule's parameters."""
    if isinstance(value, Match):
        yield value
    elif isinstance(value, tuple | Record):
        for item in value:
            yield from matches_in(item)
