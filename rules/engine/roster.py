"""A list as its owner wrote it: settings and a tree of selections. It may well be illegal."""

import secrets
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field, replace

from rules.engine.limits import Limits, TooLarge
from rules.engine.profile import DepartedEntry
from rules.engine.snapshot import Snapshot
from rules.engine.text import check_text

Value = bool | int | float | str | None
MAX_VALUES = 100


def new_id() -> str:
    return secrets.token_hex(5)


@dataclass(frozen=True)
class Selection:
    """`count` copies of an entry. Its own selections are per copy."""

    entry: str
    id: str = field(default_factory=new_id)
    count: int = 1
    name: str = ""
    notes: str = ""
    options: Mapping[str, Value] = field(default_factory=dict)
    selections: tuple["Selection", ...] = ()

    def label(self, title: str) -> str:
        """Its entry's `title`, with the name that its player gave it."""
        return f"{title} “{name}”" if (name := self.name.strip()) else title

    def copy(self) -> "Selection":
        """The same selection under new ids."""
        return replace(self, id=new_id(), selections=tuple(s.copy() for s in self.selections))

    def without_notes(self) -> "Selection":
        children = tuple(child.without_notes() for child in self.selections)
        return replace(self, notes="", selections=children)


@dataclass(frozen=True)
class RuleSetRef:
    """Names a rule set. The digest identifies its content on any server."""

    id: str
    version: int | None = None
    digest: str | None = None

    def __str__(self) -> str:
        return self.id if self.version is None else f"{self.id} version {self.version}"


@dataclass(frozen=True)
class Roster:
    game: str
    name: str = ""
    notes: str = ""
    ruleset: RuleSetRef | None = None
    settings: Mapping[str, Value] = field(default_factory=dict)
    selections: tuple[Selection, ...] = ()
    #: Who plays it, for the head of its sheet.
    player: str = ""
    #: By key, the entries that a move to other rules left behind. Only shown, and not in a file.
    departed: Mapping[str, DepartedEntry] = field(default_factory=dict, compare=False)
    #: Set on another program's roster that has no data yet, and so no rule set.
    snapshot: Snapshot | None = None

    @property
    def title(self) -> str:
        return self.name.strip() or "Untitled list"

    def last_name(self, entry: str) -> str:
        """What to call an entry that the rules lack."""
        return self.departed[entry].name if entry in self.departed else entry

    def held_snapshot(self) -> Snapshot:
        """Its snapshot, with a record of each selection that it holds now and of no other."""
        assert self.snapshot is not None
        return self.snapshot.of((one.id, one.entry) for one in walk(self.selections))

    def find(self, selection_id: str) -> Selection | None:
        return next((s for s in walk(self.selections) if s.id == selection_id), None)

    def without_notes(self) -> "Roster":
        children = tuple(selection.without_notes() for selection in self.selections)
        return replace(self, notes="", selections=children)


def walk(selections: Iterable[Selection]) -> Iterator[Selection]:
    for selection in selections:
        yield selection
        yield from walk(selection.selections)


def check_limits(roster: Roster, limits: Limits) -> None:
    """Refuse a roster that is too large, or that holds text no database can store."""
    check_text(roster.game, "The game's id", limits.name)
    check_text(roster.name, "The list's name", limits.name)
    check_text(roster.player, "The player's name", limits.name)
    check_text(roster.notes, "The list's notes text", limits.notes)
    if roster.ruleset:
        check_text(roster.ruleset.id, "The rule set's id", limits.name)
        check_text(roster.ruleset.digest or "", "The rule set's digest", limits.name)
    _check_values(roster.settings, "The list's settings", limits)
    selections = copies = 0
    pending = [(s, f"{n}", 1, 1) for n, s in enumerate(roster.selections, 1)][::-1]
    while pending:
        selection, number, depth, parents = pending.pop()
        place = f"selection {number}"
        selections += 1
        copies += parents * selection.count
        if selections > limits.selections:
            raise TooLarge(f"A list can hold at most {limits.selections:,} lines.")
        if depth > limits.depth:
            raise TooLarge(f"Units can be inside one another at most {limits.depth} deep.")
        if selection.count > limits.count:
            raise TooLarge(f"The count of {place} is over the limit of {limits.count:,}.")
        if copies > limits.copies:
            raise TooLarge(
                f"A list can hold at most {limits.copies:,} copies once counts are multiplied out."
            )
        check_text(selection.entry, f"The entry of {place}", limits.notes)
        check_text(selection.name, f"The name of {place}", limits.name)
        check_text(selection.notes, f"The notes text of {place}", limits.notes)
        _check_values(selection.options, f"The options of {place}", limits)
        pending += [
            (child, f"{number}.{n}", depth + 1, parents * selection.count)
            for n, child in enumerate(selection.selections, 1)
        ][::-1]
    if roster.snapshot:
        roster.held_snapshot().check(limits)


def _check_values(values: Mapping[str, Value], place: str, limits: Limits) -> None:
    if len(values) > MAX_VALUES:
        raise TooLarge(f"{place} number {len(values):,}; the limit is {MAX_VALUES}.")
    for key, value in values.items():
        check_text(key, f"{place}: a name", limits.name)
        if isinstance(value, str):
            check_text(value, f"{place}: “{key}”", limits.name)
