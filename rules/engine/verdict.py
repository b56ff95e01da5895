"""What an evaluator says of a list. Pages, PDFs, text and the API all draw on this alone."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from rules.engine.catalogue import SOURCES, Severity
from rules.engine.text import counted

Number = int | float
SEVERITIES = ("error", "warning", "note")
#: The remedy when all that would help is to change a locked setting.
ASK_ORGANISER = "Check with your organiser."


@dataclass(frozen=True)
class Problem:
    code: str
    severity: Severity
    message: str
    remedy: str = ""
    #: The ids of the selections at fault, or else the setting.
    selections: tuple[str, ...] = ()
    setting: str = ""
    rule: str = ""
    source: str = ""
    #: What to say beside each selection, if `message` would mislead there.
    flag: str = ""

    @property
    def source_label(self) -> str:
        return SOURCES.get(self.source, "")

    def beside(self, selection: str) -> str:
        """What to say on a selection's row. Only the first of several has the whole message."""
        first = selection == self.selections[0]
        return self.flag or (self.message if first else self.rule or self.message)

    def as_json(self) -> dict[str, Any]:
        told = {key: value for key, value in vars(self).items() if key != "flag"}
        return {**told, "selections": list(self.selections)}


@dataclass(frozen=True)
class Charge:
    """One line of a price."""

    label: str
    points: Number
    working: str = ""
    player_priced: bool = False


@dataclass(frozen=True)
class Piece:
    """One purchase inside a `Box`."""

    label: str
    level: str
    selection: str = ""


@dataclass(frozen=True)
class Box:
    """One box of the budget picture: allocation points, what they bought, and what is spare."""

    points: int
    pieces: tuple[Piece, ...] = ()
    unused: tuple[str, ...] = ()
    #: The points are the allies', and not the fleet's own.
    allies: bool = False
    over: bool = False
    #: How many equal boxes it stands for.
    times: int = 1

    @property
    def caption(self) -> str:
        points = f"{self.times:,} × " * (self.times > 1) + counted(self.points, "point")
        parts = (points, "Allies" * self.allies, "Over" * self.over)
        return " · ".join(filter(None, parts))

    @property
    def bought(self) -> list[str]:
        times = Counter(piece.label for piece in self.pieces)
        return [label if n == 1 else f"{n}× {label}" for label, n in times.items()]

    @property
    def spare(self) -> str:
        levels = ", ".join(f"{n} {level}" for level, n in Counter(self.unused).items())
        return levels and f"{levels} left here"


@dataclass(frozen=True)
class Segment:
    label: str
    amount: Number


@dataclass(frozen=True)
class Bar:
    """A stacked bar. `mark` is a minimum for its last segment, measured from the right."""

    label: str
    segments: tuple[Segment, ...]
    limit: Number | None
    mark: Number | None = None
    mark_label: str = ""

    @property
    def total(self) -> Number:
        return sum(segment.amount for segment in self.segments)


@dataclass(frozen=True)
class Chit:
    """A square counter. The corners and the centre hold up to 4 characters, the foot up to 10."""

    top_left: str = ""
    top_right: str = ""
    centre: str = ""
    foot: str = ""
    #: Turned to its weaker side.
    flipped: bool = False


class Detail(NamedTuple):
    """A few words that tell a selection from others of its entry."""

    text: str
    #: The key of the option that it shows, if it shows just one.
    option: str = ""


class Level(NamedTuple):
    #: Higher for a greater level.
    rank: int
    name: str


class Slot(NamedTuple):
    """The option in which a player names a line's subgroup, and the name, which may be empty."""

    option: str
    name: str


def joined(details: Iterable[Detail]) -> str:
    return " · ".join(detail.text for detail in details)


@dataclass(frozen=True)
class Line:
    """A selection as it is shown."""

    id: str
    entry: str
    title: str
    count: int = 1
    name: str = ""
    notes: str = ""
    group: str = ""
    #: A grouping of the player's own within `group`.
    subgroup: str = ""
    #: None if it cannot join a subgroup.
    slot: Slot | None = None
    level: Level | None = None
    cost: str = ""
    #: What all its copies cost, where that is a number which can be added up.
    points: Number = 0
    details: tuple[Detail, ...] = ()
    stats: str = ""
    #: Its main stats, as (label, value), if they are of that form.
    figures: tuple[tuple[str, str], ...] = ()
    charges: tuple[Charge, ...] = ()
    player_priced: bool = False
    known: bool = True
    designed: bool = False
    chit: Chit | None = None
    #: It holds a whole force: the picker adds to it, and sheets make it a heading.
    container: bool = False
    #: What the editor shows in place of its children while the row is collapsed.
    summary: str = ""
    children: tuple["Line", ...] = ()
    #: The key by which the picker offers it, if that is not its entry's.
    offer: str = ""

    @property
    def detail(self) -> str:
        return joined(self.details)

    @property
    def each(self) -> Number:
        return sum(charge.points for charge in self.charges)

    def walk(self) -> Iterator["Line"]:
        yield self
        for child in self.children:
            yield from child.walk()


def chosen(lines: Iterable[Line], holders: int = 1) -> Iterator[tuple[Line, int]]:
    """The lines that the picker counts, each with how many times over it stands in the list.

    It looks inside what the player has put together, such as a fleet. It does not look inside a
    ready-made ship, whose flights come with it.
    """
    for line in lines:
        yield line, holders
        if line.designed:
            yield from chosen(line.children, holders * line.count)


@dataclass(frozen=True)
class Verdict:
    spent: Number
    limit: Number | None
    #: What `spent` counts, in the singular.
    unit: str
    problems: tuple[Problem, ...]
    lines: tuple[Line, ...]
    headline: str = ""
    #: The key and name of the faction that the list is of, if it is of one.
    faction: tuple[str, str] | None = None
    #: The key and name of each faction that it takes anything from, allies included.
    members: tuple[tuple[str, str], ...] = ()
    #: Its limit as players say it, such as “5 Raid”.
    size: str = ""
    #: What the game's players call one of the things in a list.
    noun: str = "unit"
    #: What they call a line's `group` and its `subgroup`. Empty if a list is not grouped by it.
    group_label: str = ""
    subgroup_label: str = ""
    facts: Mapping[str, Any] = field(default_factory=dict)
    #: The facts worth showing, as (label, text).
    highlights: tuple[tuple[str, str], ...] = ()
    #: Caveats shown with the verdict: house rules, player-priced points, anything not checked.
    terms: tuple[str, ...] = ()
    boxes: tuple[Box, ...] = ()
    bars: tuple[Bar, ...] = ()
    #: Charges on the list as a whole.
    charges: tuple[Charge, ...] = ()
    room: str = ""
    player_priced: Number = 0
    #: The total leaves out something that has no price yet. `terms` says what.
    prices_missing: bool = False
    #: It is a saved roster without its data. An error says so, so it is never `legal`.
    unchecked: bool = False
    #: More keys for the JSON form.
    extra: Mapping[str, Any] = field(default_factory=dict)

    @property
    def errors(self) -> list[Problem]:
        return [problem for problem in self.problems if problem.severity == "error"]

    @property
    def legal(self) -> bool:
        return not self.errors

    @property
    def empty(self) -> bool:
        """Nothing has been chosen yet, so the list is not legal but is not wrong either."""
        if self.legal or not all(line.container for line in self.every_line()):
            return False
        return not any(error.setting or error.code == "unknown-ruleset" for error in self.errors)

    @property
    def status(self) -> str:
        return "Unchecked" if self.unchecked else "Legal" if self.legal else "Not legal"

    @property
    def heading(self) -> str:
        """The status as the list's own player sees it."""
        return "Empty" if self.empty else self.status

    @property
    def tone(self) -> str:
        if self.unchecked:
            return "warning"
        return "legal" if self.legal else "neutral" if self.empty else "error"

    @property
    def total(self) -> str:
        if self.limit is None:
            return counted(self.spent, self.unit)
        return f"{self.spent:,} of {counted(self.limit, self.unit)}"

    @property
    def unspent(self) -> Number:
        return max((self.limit or 0) - self.spent, 0)

    def every_line(self) -> Iterator[Line]:
        return (line for top in self.lines for line in top.walk())

    def groups(self, *, subgroups: bool = True) -> dict[str, list[Line]]:
        """The units under their headings, in order of first appearance."""
        groups: dict[str, list[Line]] = {}

        def gather(lines: tuple[Line, ...], within: tuple[str, ...]) -> None:
            for line in lines:
                if line.container and line.children:
                    times = f"{line.count}× " if line.count > 1 else ""
                    gather(line.children, (*within, times + (line.name.strip() or line.title)))
                else:
                    heading = " · ".join(
                        filter(None, (*within, line.group, line.subgroup * subgroups))
                    )
                    groups.setdefault(heading, []).append(line)

        gather(self.lines, ())
        return groups

    def as_json(self) -> dict[str, Any]:
        return {
            "legal": self.legal,
            "spent": self.spent,
            "limit": self.limit,
            "facts": dict(self.facts),
            "problems": [problem.as_json() for problem in self.problems],
            "terms": list(self.terms),
            "player_priced": self.player_priced,
            **self.extra,
        }


def by_severity(problems: list[Problem]) -> tuple[Problem, ...]:
    return tuple(sorted(problems, key=lambda problem: SEVERITIES.index(problem.severity)))
