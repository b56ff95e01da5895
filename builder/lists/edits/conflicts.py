"""Finds the edits that would overwrite a change which their sender never saw."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace

from builder.lists.edits.base import Context, Edit, GuardedEdit, described
from rules.engine import edits
from rules.engine.limits import Refused
from rules.engine.roster import Roster, Value


@dataclass(frozen=True, kw_only=True)
class Seen:
    """The values that you saw. If one has changed since, replacing it is a conflict."""

    name: str | None = None
    player: str | None = None
    notes: str | None = None
    count: int | None = None
    values: Mapping[str, Value] = described("Settings or options, by key.", default_factory=dict)


@dataclass(frozen=True)
class Clash:
    """One value that two people have changed, as text to show."""

    label: str
    theirs: str
    yours: str


class Conflict(Refused):
    """Nothing was changed. The player chooses between `overwrite` and `keep`."""

    def __init__(
        self,
        message: str,
        overwrite: Edit,
        clashes: tuple[Clash, ...] = (),
        keep: Edit | None = None,
    ) -> None:
        super().__init__(message)
        self.clashes = clashes
        #: The same edit, from someone who has now seen the other change.
        self.overwrite = overwrite
        #: The parts of the edit that clash with nothing, if there are any.
        self.keep = keep


def guard(
    edit: GuardedEdit,
    context: Context,
    message: str,
    part: Callable[[Roster], object] | None = None,
) -> None:
    """Raises Conflict if someone else has changed the list, or `part` of it, since it was seen."""
    if not context.missed_edits(edit.revision):
        return
    seen = context.revisions.get(edit.revision or 0)
    if part is None or seen is None or part(seen.roster) != part(context.head.roster):
        raise Conflict(message, replace(edit, revision=context.head.number))


def place_of(roster: Roster, target: str) -> str:
    """The id of the selection that holds the target. Empty for the list itself."""
    holders = edits.ancestors(roster, target)
    return holders[-1].id if holders else ""
