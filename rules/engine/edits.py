"""Edits to a roster. Each names selections by id, so it applies to whatever the list is by then."""

from collections.abc import Callable, Container, Mapping, Sequence
from dataclasses import replace
from math import prod

from rules.engine.limits import Refused
from rules.engine.roster import Roster, Selection, Value

Siblings = list[Selection]


class Gone(Refused):
    def __init__(self) -> None:
        super().__init__(
            "That is no longer in the list, so nothing was changed. This is the list now."
        )


def get(roster: Roster, target: str) -> Selection:
    selection = roster.find(target)
    if selection is None:
        raise Gone
    return selection


def add(roster: Roster, place: str | None, new: Selection, *, stack: bool) -> Roster:
    """Add `new` at the place. With `stack`, an identical selection there counts up instead."""
    siblings = get(roster, place).selections if place else roster.selections
    for sibling in siblings if stack else ():
        if shape(sibling) == shape(new):
            return update(roster, sibling.id, count=sibling.count + new.count)
    if place:
        return update(roster, place, selections=(*siblings, new))
    return replace(roster, selections=(*siblings, new))


def update(roster: Roster, target: str, **changes: object) -> Roster:
    changed = replace(get(roster, target), **changes)  # type: ignore[arg-type]
    return substitute(roster, target, [changed])


def substitute(roster: Roster, target: str, new: Sequence[Selection]) -> Roster:
    return _rewrite(roster, target, lambda items, at: [*items[:at], *new, *items[at + 1 :]])


def remove(roster: Roster, target: str) -> Roster:
    return substitute(roster, target, [])


def count_by(roster: Roster, target: str, step: int) -> Roster:
    count = get(roster, target).count + step
    return update(roster, target, count=count) if count > 0 else remove(roster, target)


def duplicate(roster: Roster, target: str) -> Roster:
    selection = get(roster, target)
    return substitute(roster, target, [selection, selection.copy()])


def split(roster: Roster, target: str) -> Roster:
    """Give one copy a selection of its own. It keeps all that it had as part of the stack."""
    selection = get(roster, target)
    if selection.count == 1:
        return roster
    one = replace(selection.copy(), count=1)
    return substitute(roster, target, [replace(selection, count=selection.count - 1), one])


def shift(roster: Roster, target: str, step: int, among: Container[str] | None = None) -> Roster:
    """Move the selection up or down among its siblings, or among those with one of these ids."""

    def moved(items: Siblings, at: int) -> Siblings:
        places = [n for n, item in enumerate(items) if among is None or item.id in among]
        to = places[min(max(places.index(at) + step, 0), len(places) - 1)]
        items.insert(to, items.pop(at))
        return items

    return _rewrite(roster, target, moved)


def put_beside(roster: Roster, target: str, neighbour: str, *, after: bool) -> Roster:
    """Put the selection just before or after one of its siblings."""

    def moved(items: Siblings, at: int) -> Siblings:
        selection = items.pop(at)
        ids = [item.id for item in items]
        if neighbour not in ids:
            raise Refused("What it was to stand beside is not there now, so nothing was moved.")
        items.insert(ids.index(neighbour) + after, selection)
        return items

    return _rewrite(roster, target, moved)


def move(roster: Roster, target: str, place: str | None) -> Roster:
    """Put the selection under `place`, keeping the number of it that is on the table."""
    selection, old = get(roster, target), ancestors(roster, target)
    new = [*ancestors(roster, place), get(roster, place)] if place else []
    if any(holder.id == target for holder in new):
        raise Refused("Nothing can be moved into itself.")
    if old == new:
        return roster
    total = selection.count * prod(holder.count for holder in old)
    holders = prod(holder.count for holder in new)
    if total % holders:
        raise Refused(
            f"There are {holders:,} of that, and {total:,} cannot be shared evenly among them. "
            "Split one off first, and move to that one."
        )
    return add(
        remove(roster, target), place, replace(selection, count=total // holders), stack=False
    )


def ancestors(roster: Roster, target: str) -> list[Selection]:
    """The selections that the target stands in, outermost first."""

    def path_in(items: tuple[Selection, ...]) -> list[Selection] | None:
        for item in items:
            if item.id == target:
                return []
            if (path := path_in(item.selections)) is not None:
                return [item, *path]
        return None

    return path_in(roster.selections) or []


def merged(values: Mapping[str, Value], changes: Mapping[str, Value]) -> dict[str, Value]:
    """`values` with the changes made. A change to None removes its key."""
    return {
        key: v for key, v in {**values, **changes}.items() if v is not None or key not in changes
    }


def shape(selection: Selection) -> object:
    """What two selections share if they differ only in id and count."""
    children = [(child.count, shape(child)) for child in selection.selections]
    return selection.entry, selection.name, selection.notes, selection.options, children


def changes_to(selection: Selection, fresh: Selection | None) -> tuple[bool, bool, int]:
    """What its player has put into it: a name, notes, and how many options and parts.

    `fresh` is the same entry as it is first added. The plainest selection sorts first.
    """
    options = fresh.options if fresh else {}
    parts = [(part.count, shape(part)) for part in (fresh.selections if fresh else ())]
    changes = sum(options.get(key) != value for key, value in selection.options.items())
    changes += sum((part.count, shape(part)) not in parts for part in selection.selections)
    changes += bool(selection.selections) and len(selection.selections) < len(parts)
    return bool(selection.name.strip()), bool(selection.notes.strip()), changes


def _rewrite(roster: Roster, target: str, change: Callable[[Siblings, int], Siblings]) -> Roster:
    def within(items: tuple[Selection, ...]) -> tuple[Selection, ...] | None:
        for at, item in enumerate(items):
            if item.id == target:
                return tuple(change(list(items), at))
            if (children := within(item.selections)) is not None:
                return (*items[:at], replace(item, selections=children), *items[at + 1 :])
        return None

    selections = within(roster.selections)
    if selections is None:
        raise Gone
    return replace(roster, selections=selections)
