"""A request's body as a Change for the one write path."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from builder.accounts.viewer import Viewer
from builder.lists import changes
from builder.lists.evaluation import EvaluatedList, evaluate_roster, pinned, with_format
from builder.lists.fields import VALUE_PREFIX
from builder.lists.revisions import Change
from rules.engine.limits import Refused
from rules.engine.roster import Roster, Value, new_id

#: The keys that an operation reads, where that is more than `id`.
KEYS = {
    "add": {"id", "entry"},
    "settings": {"name", "notes", "values"},
    "update": {"id", "count", "name", "notes", "values"},
}


def replacement(viewer: Viewer, roster: Roster) -> Change:
    """The list keeps its event format, and its rule set unless the file names another."""

    def change(before: EvaluatedList) -> tuple[EvaluatedList, str]:
        if before.format and before.ruleset:
            if roster.game != before.roster.game:
                raise Refused(f"That list is not for {before.ruleset.game.name}.")
            after = with_format(pinned(roster, before.ruleset), before.format)
        elif roster.game == before.roster.game and roster.ruleset in (None, before.roster.ruleset):
            after = EvaluatedList(replace(roster, ruleset=before.roster.ruleset), before.ruleset)
        else:
            after = evaluate_roster(roster, viewer)
        return after, "Replaced the list through the API"

    return change


def operation(edit: Mapping[str, Any]) -> Change:
    """One of the editor's operations. What the editor's form could not send is refused."""
    for key in sorted(set(edit) - KEYS.get(edit["op"], {"id"}) - {"op"}):
        raise Refused(f"The operation “{edit['op']}” takes no “{key}”.")
    values = edit.get("values", {})
    form = {key: str(value) for key, value in edit.items() if key != "values"}
    form |= {VALUE_PREFIX + key: _typed(value) for key, value in values.items()}

    def change(before: EvaluatedList) -> tuple[EvaluatedList, str]:
        result = changes.from_form(form, new_id())(before)
        fields = before.evaluation.fields(edit.get("id")) if values else ()
        for key in sorted(set(values) - {field.key for field in fields if not field.locked}):
            raise Refused(f"“{key}” cannot be set there: it is unknown, or an event locks it.")
        return result

    return change


def _typed(value: Value) -> str:
    if isinstance(value, bool):
        return "true" if value else "false"
    return "" if value is None else str(value)
