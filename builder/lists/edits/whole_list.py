"""Edits to the list as a whole: its rule set, its event format, or all of its content."""

from dataclasses import dataclass, replace

from builder.games.services import named
from builder.lists.edits.base import Context, Edit, GuardedEdit, Result, described, register
from builder.lists.edits.conflicts import guard
from builder.lists.evaluation import EvaluatedList, evaluate_roster, pinned, with_format
from rules.engine.limits import Refused
from rules.engine.roster import Roster


@register
@dataclass(frozen=True, kw_only=True)
class Release(Edit):
    """Stops building the list against an event's format. Its settings stay, unlocked."""

    op = "release"

    def apply(self, context: Context) -> Result:
        return Result(replace(context.before, format=None), "Stopped using the event's format")


@register
@dataclass(frozen=True, kw_only=True)
class ChangeRuleset(GuardedEdit):
    """Moves the list to another rule set of its game. It leaves any event format."""

    op = "change-ruleset"
    ruleset: str = described("The rule set's id.")
    version: int | None = described("By default, the newest.", None)

    def apply(self, context: Context) -> Result:
        before, target = context.before, named(context.viewer, self.ruleset, self.version)
        if target is None or (before.ruleset and target.game.key != before.roster.game):
            raise Refused("That rule set is not available for this list.")
        guard(self, context, "The list has changed since that preview, so it was not moved.")
        if (after := before.under(target)).roster.snapshot:
            raise Refused(f"{target} is not the data that this roster needs.")
        return Result(after, f"Moved to {target}")


@dataclass(frozen=True, kw_only=True)
class Replace(Edit):
    """Replaces all of the list. It keeps its event format, and its rule set unless told otherwise.

    It is not in the registry, because only a PUT with If-Match may send it.
    """

    op = "replace"
    roster: Roster

    def apply(self, context: Context) -> Result:
        before = context.before
        roster = replace(self.roster, departed=before.roster.departed)
        same_game = roster.game == before.roster.game
        if (before.format or before.overlay) and before.ruleset and not same_game:
            raise Refused(f"That list is not for {before.ruleset.game.name}.")
        if before.overlay:
            after = replace(pinned(roster, before.ruleset), overlay=before.overlay)
        elif before.format and before.ruleset:
            after = with_format(pinned(roster, before.ruleset), before.format)
        elif same_game and not roster.snapshot and roster.ruleset in (None, before.roster.ruleset):
            after = EvaluatedList(replace(roster, ruleset=before.roster.ruleset), before.ruleset)
        else:
            after = evaluate_roster(roster, context.viewer)
        return Result(after, "Replaced the list through the API")
