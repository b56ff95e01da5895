"""The editor's operations, from the text that a form sends to a Change."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from builder.lists.evaluation import EvaluatedList, pinned
from builder.lists.fields import WHOLE_NUMBER, typed
from builder.lists.revisions import Change
from rules.engine import edits
from rules.engine.limits import Refused
from rules.engine.protocol import Field
from rules.engine.roster import Roster, Selection, Value
from rules.engine.text import listed
from rules.models import RuleSet

Form = Mapping[str, str]


def from_form(form: Form, design_id: str) -> Change:
    """A selection that the player is to design gets `design_id`, so that the editor can open it."""

    def change(evaluated: EvaluatedList) -> tuple[EvaluatedList, str]:
        if form.get("op") == "release":
            return replace(evaluated, format=None), "Stopped using the event's format"
        roster, summary = _apply(evaluated, form, design_id)
        return replace(evaluated, roster=roster), summary

    return change


def add_copy(selection: Selection, place: str | None, label: str) -> Change:
    def change(evaluated: EvaluatedList) -> tuple[EvaluatedList, str]:
        roster = edits.add(evaluated.roster, place, selection.copy(), stack=True)
        return replace(evaluated, roster=roster), f"Added {label}"

    return change


def move_to(ruleset: RuleSet) -> Change:
    def change(evaluated: EvaluatedList) -> tuple[EvaluatedList, str]:
        moved = pinned(replace(evaluated.roster, game=ruleset.game.key), ruleset)
        return moved, f"Moved to {ruleset}"

    return change


def title_of(evaluated: EvaluatedList, target: str) -> str:
    selection = edits.get(evaluated.roster, target)
    return selection.name.strip() or evaluated.evaluation.title(target) or selection.entry


def _apply(evaluated: EvaluatedList, form: Form, design_id: str) -> tuple[Roster, str]:
    roster, target = evaluated.roster, form.get("id", "")
    match form.get("op"):
        case "add":
            return _add(evaluated, target or None, form.get("entry", ""), design_id)
        case "settings":
            return _settings(evaluated, form)
        case "update":
            return _update(evaluated, target, form)
        case "more":
            return edits.count_by(roster, target, 1), f"Added {title_of(evaluated, target)}"
        case "fewer":
            return edits.count_by(roster, target, -1), f"Removed one {title_of(evaluated, target)}"
        case "remove":
            return edits.remove(roster, target), f"Removed {title_of(evaluated, target)}"
        case "duplicate":
            return edits.duplicate(roster, target), f"Duplicated {title_of(evaluated, target)}"
        case "split":
            return edits.split(roster, target), f"Split off one {title_of(evaluated, target)}"
        case "up":
            return edits.move(roster, target, -1), f"Moved {title_of(evaluated, target)} up"
        case "down":
            return edits.move(roster, target, 1), f"Moved {title_of(evaluated, target)} down"
    raise Refused("That is not an edit that the editor knows.")


def _add(
    evaluated: EvaluatedList, place: str | None, entry: str, design_id: str
) -> tuple[Roster, str]:
    where = f" to {title_of(evaluated, place)}" if place else ""
    addition = evaluated.evaluation.create(place, entry)
    if addition is None:
        raise Refused(f"That entry is not in {evaluated.rules_title}.")
    new = replace(addition.selection, id=design_id) if addition.designed else addition.selection
    if addition.replaces:
        summary = f"Replaced {title_of(evaluated, addition.replaces)} with {addition.title}"
        return edits.substitute(evaluated.roster, addition.replaces, [new]), summary
    roster = edits.add(evaluated.roster, place, new, stack=addition.stacks)
    return roster, f"Added {addition.title}{where}"


def _settings(evaluated: EvaluatedList, form: Form) -> tuple[Roster, str]:
    roster, fields = evaluated.roster, evaluated.evaluation.fields(None)
    texts = _texts(form, roster)
    values, labels = _changed(fields, form)
    for key, value in list(values.items()):
        values = {**evaluated.evaluation.implied_by(key, value), **values}
    roster = replace(roster, settings=edits.merged(roster.settings, values), **texts)
    return roster, f"Changed the list's {listed([*texts, *labels])}"


def _update(evaluated: EvaluatedList, target: str, form: Form) -> tuple[Roster, str]:
    selection = edits.get(evaluated.roster, target)
    changes = _texts(form, selection)
    if (count := form.get("count", "").strip()) != str(selection.count) and "count" in form:
        if not WHOLE_NUMBER.fullmatch(count) or int(count) < 1:
            raise Refused("A count must be a whole number of 1 or more.")
        changes["count"] = int(count)
    values, labels = _changed(evaluated.evaluation.fields(target), form)
    options = edits.merged(selection.options, values)
    roster = edits.update(evaluated.roster, target, options=options, **changes)
    return roster, f"Changed the {listed([*changes, *labels])} of {title_of(evaluated, target)}"


def _texts(form: Form, current: Roster | Selection) -> dict[str, Any]:
    sent = {key: form[key].replace("\r\n", "\n") for key in ("name", "notes") if key in form}
    return {key: text for key, text in sent.items() if text != getattr(current, key)}


def _changed(fields: tuple[Field, ...], form: Form) -> tuple[dict[str, Value], list[str]]:
    """The values that differ from those shown, so that an untouched default stays a default."""
    sent = typed(fields, form)
    changed = [f for f in fields if f.key in sent and repr(sent[f.key]) != repr(f.value)]
    return {f.key: sent[f.key] for f in changed}, [f.label.lower() for f in changed]
