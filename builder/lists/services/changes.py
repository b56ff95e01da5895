"""The editor's operations, from the text that a form sends to a Change."""

import re
from collections.abc import Iterable, Mapping
from dataclasses import replace
from typing import Any

from builder.lists.services.opening import Opened, pinned
from builder.lists.services.writing import Change
from rules.engine import edits
from rules.engine.limits import Refused
from rules.engine.protocol import Field
from rules.engine.roster import Roster, Selection, Value
from rules.engine.text import listed
from rules.models import RuleSet

WHOLE_NUMBER = re.compile(r"[+-]?[0-9]{1,9}")
VALUE_PREFIX = "value."
Form = Mapping[str, str]


def from_form(form: Form, design_id: str) -> Change:
    """A selection that the player is to design gets `design_id`, so that the editor can open it."""

    def change(opened: Opened) -> tuple[Opened, str]:
        if form.get("op") == "release":
            return replace(opened, format=None), "Stopped using the event's format"
        roster, summary = _apply(opened, form, design_id)
        return replace(opened, roster=roster), summary

    return change


def add_copy(selection: Selection, place: str | None, label: str) -> Change:
    def change(opened: Opened) -> tuple[Opened, str]:
        roster = edits.add(opened.roster, place, selection.copy(), stack=True)
        return replace(opened, roster=roster), f"Added {label}"

    return change


def move_to(ruleset: RuleSet) -> Change:
    def change(opened: Opened) -> tuple[Opened, str]:
        moved = pinned(replace(opened.roster, game=ruleset.game.key), ruleset)
        return moved, f"Moved to {ruleset}"

    return change


def title_of(opened: Opened, target: str) -> str:
    selection = edits.get(opened.roster, target)
    return selection.name.strip() or opened.evaluation.title(target) or selection.entry


def typed(fields: Iterable[Field], form: Form) -> dict[str, Value]:
    """The form's values for these fields. What is wrong is kept as typed, for the verdict."""
    found: dict[str, Value] = {}
    for field in fields:
        if field.locked or (text := form.get(VALUE_PREFIX + field.key)) is None:
            continue
        text = text.strip()
        choices = {str(value): value for value, _ in field.choices}
        if not text:
            found[field.key] = None
        elif field.type == "bool":
            found[field.key] = {"true": True, "false": False}.get(text, text)
        elif field.type == "int" and WHOLE_NUMBER.fullmatch(text):
            found[field.key] = int(text)
        else:
            found[field.key] = text.lower() if field.type == "dice" else choices.get(text, text)
    return found


def _apply(opened: Opened, form: Form, design_id: str) -> tuple[Roster, str]:
    roster, target = opened.roster, form.get("id", "")
    match form.get("op"):
        case "add":
            return _add(opened, target or None, form.get("entry", ""), design_id)
        case "settings":
            return _settings(opened, form)
        case "update":
            return _update(opened, target, form)
        case "more":
            return edits.count_by(roster, target, 1), f"Added {title_of(opened, target)}"
        case "fewer":
            return edits.count_by(roster, target, -1), f"Removed one {title_of(opened, target)}"
        case "remove":
            return edits.remove(roster, target), f"Removed {title_of(opened, target)}"
        case "duplicate":
            return edits.duplicate(roster, target), f"Duplicated {title_of(opened, target)}"
        case "split":
            return edits.split(roster, target), f"Split off one {title_of(opened, target)}"
        case "up":
            return edits.move(roster, target, -1), f"Moved {title_of(opened, target)} up"
        case "down":
            return edits.move(roster, target, 1), f"Moved {title_of(opened, target)} down"
    raise Refused("That is not an edit that the editor knows.")


def _add(opened: Opened, place: str | None, entry: str, design_id: str) -> tuple[Roster, str]:
    where = f" to {title_of(opened, place)}" if place else ""
    addition = opened.evaluation.create(place, entry)
    if addition is None:
        raise Refused(f"That entry is not in {opened.rules_title}.")
    new = replace(addition.selection, id=design_id) if addition.designed else addition.selection
    if addition.replaces:
        summary = f"Replaced {title_of(opened, addition.replaces)} with {addition.title}"
        return edits.substitute(opened.roster, addition.replaces, [new]), summary
    roster = edits.add(opened.roster, place, new, stack=addition.stacks)
    return roster, f"Added {addition.title}{where}"


def _settings(opened: Opened, form: Form) -> tuple[Roster, str]:
    roster, fields = opened.roster, opened.evaluation.fields(None)
    texts = _texts(form, roster)
    values, labels = _changed(fields, form)
    for key, value in list(values.items()):
        values = {**opened.evaluation.implied_by(key, value), **values}
    roster = replace(roster, settings=edits.merged(roster.settings, values), **texts)
    return roster, f"Changed the list's {listed([*texts, *labels])}"


def _update(opened: Opened, target: str, form: Form) -> tuple[Roster, str]:
    selection = edits.get(opened.roster, target)
    changes = _texts(form, selection)
    if (count := form.get("count", "").strip()) != str(selection.count) and "count" in form:
        if not WHOLE_NUMBER.fullmatch(count) or int(count) < 1:
            raise Refused("A count must be a whole number of 1 or more.")
        changes["count"] = int(count)
    values, labels = _changed(opened.evaluation.fields(target), form)
    options = edits.merged(selection.options, values)
    roster = edits.update(opened.roster, target, options=options, **changes)
    return roster, f"Changed the {listed([*changes, *labels])} of {title_of(opened, target)}"


def _texts(form: Form, current: Roster | Selection) -> dict[str, Any]:
    sent = {key: form[key].replace("\r\n", "\n") for key in ("name", "notes") if key in form}
    return {key: text for key, text in sent.items() if text != getattr(current, key)}


def _changed(fields: tuple[Field, ...], form: Form) -> tuple[dict[str, Value], list[str]]:
    """The values that differ from those shown, so that an untouched default stays a default."""
    sent = typed(fields, form)
    changed = [f for f in fields if f.key in sent and repr(sent[f.key]) != repr(f.value)]
    return {f.key: sent[f.key] for f in changed}, [f.label.lower() for f in changed]
