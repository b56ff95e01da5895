"""Edits that replace values: names, notes, counts, options and settings."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace
from typing import Any, Self

from builder.lists import prices
from builder.lists.edits.base import Context, Edit, Result, described, register
from builder.lists.edits.conflicts import Clash, Conflict, Seen
from builder.lists.fields import as_text, parse
from rules.engine import edits
from rules.engine.limits import Refused
from rules.engine.protocol import Field
from rules.engine.roster import Roster, Selection, Value
from rules.engine.text import listed


@dataclass(frozen=True)
class Change:
    """One value that an edit would replace with another."""

    key: str
    label: str
    now: Value
    wanted: Value
    #: The sender saw something other than `now`.
    clashes: bool
    #: For a setting or an option. None for the name, the notes and the count.
    field: Field | None = None

    def shown(self, value: Value) -> str:
        if isinstance(value, bool):
            return "Yes" if value else "No"
        return dict(self.field.choices if self.field else ()).get(value) or as_text(value)


@dataclass(frozen=True, kw_only=True)
class ValuesEdit(Edit):
    name: str | None = None
    notes: str | None = None
    values: Mapping[str, Value] = described(
        "Settings or options, by key. Null puts one back to its default.", default_factory=dict
    )
    seen: Seen = described(Seen.__doc__ or "", Seen())

    def own_changes(self, holder: Roster | Selection, *keys: str) -> Iterator[Change]:
        """The changes to attributes such as `name`. One that is sent as it was seen is none."""
        for key in keys:
            now, wanted, seen = (_plain(getattr(one, key)) for one in (holder, self, self.seen))
            if wanted not in (None, now, seen):
                yield Change(key, key, now, wanted, seen not in (None, now))

    def typed(self) -> set[str]:
        """The keys of the values, without those that are sent as they were seen."""
        seen = {key: as_text(value) for key, value in self.seen.values.items()}
        return {key for key, value in self.values.items() if as_text(value) != seen.get(key)}

    def field_changes(
        self, fields: tuple[Field, ...], stored: Mapping[str, Value]
    ) -> Iterator[Change]:
        """A value that is sent as it is shown is no change, so a default stays a default."""
        free = {field.key: field for field in fields if not field.locked}
        typed = self.typed()
        for key, value in self.values.items():
            if key not in typed:
                continue
            if key not in free:
                raise Refused(f"“{key}” cannot be set there: it is unknown, or an event locks it.")
            if change := self.change_of(free[key], parse(free[key], as_text(value)), stored):
                yield change

    def change_of(self, field: Field, wanted: Value, stored: Mapping[str, Value]) -> Change | None:
        # repr tells 1 from True.
        if repr(wanted) == repr(field.value):
            return None
        seen = as_text(self.seen.values.get(field.key, field.value))
        current = (as_text(field.value), as_text(stored.get(field.key)))
        clashes = seen not in current and as_text(parse(field, seen)) not in current
        return Change(field.key, field.label.lower(), field.value, wanted, clashes, field)

    def refuse_clashes(self, changes: list[Change], owner: str) -> None:
        clashing = [change for change in changes if change.clashes]
        if not clashing:
            return
        labels = listed(change.label for change in clashing)
        # Settings can preset one another, so they are kept or dropped together.
        together = isinstance(self, Settings) and any(change.field for change in clashing)
        rest = [c for c in changes if not c.clashes and not (together and c.field)]
        raise Conflict(
            f"The {labels} of {owner} changed in another tab or on another device.",
            self.making(changes),
            tuple(Clash(c.label, c.shown(c.now), c.shown(c.wanted)) for c in clashing),
            self.making(rest) if rest else None,
        )

    def making(self, changes: list[Change]) -> Self:
        """This edit with just these changes, from someone who sees the list as it is now."""
        own = [change for change in changes if change.field is None]
        attributes: dict[str, Any] = {
            k: None for k in ("name", "player", "notes", "count") if hasattr(self, k)
        }
        attributes |= {change.key: change.wanted for change in own}
        seen: dict[str, Any] = {change.key: change.now for change in own}
        seen["values"] = {c.key: c.now for c in changes if c.field}
        values = {c.key: c.wanted for c in changes if c.field}
        return replace(self, **attributes, values=values, seen=Seen(**seen))


@register
@dataclass(frozen=True, kw_only=True)
class Update(ValuesEdit):
    """Changes a selection's count, name, notes or options. What is left out stays as it is.

    Choosing something that you have priced before, by its name or an option, brings that price.
    A price that was for the choice it replaces is dropped.
    """

    op = "update"
    id: str = described("The selection to change.")
    count: int | None = None

    def apply(self, context: Context) -> Result:
        before = context.before
        selection, title = edits.get(before.roster, self.id), before.title_of(self.id)
        if self.count is not None and self.count < 1:
            raise Refused("A count must be a whole number of 1 or more.")
        own = list(self.own_changes(selection, "name", "notes", "count"))
        options = list(self.field_changes(before.evaluation.fields(self.id), selection.options))
        # A choice may have just cleared its price, and typing into a blank overwrites nothing.
        blank = {p.price for p in before.evaluation.priceables(self.id)} - selection.options.keys()
        options = [replace(c, clashes=False) if c.key in blank else c for c in options]
        self.refuse_clashes(own + options, title)
        merged = edits.merged(selection.options, _wanted(options))
        roster = edits.update(before.roster, self.id, options=merged, **_wanted(own))
        summary = f"Changed the {_labels(own + options)} of {title}"
        after, brought = replace(before, roster=roster), False
        if own or options:
            after, brought = prices.recall(context.viewer, before, after, self.id, self.typed())
        return Result(after, summary + ", at your earlier price" * brought)


@register
@dataclass(frozen=True, kw_only=True)
class Settings(ValuesEdit):
    """Changes the list's name, player, notes or settings. A scenario also sets its presets."""

    op = "settings"
    player: str | None = described("The player's name.", None)

    def apply(self, context: Context) -> Result:
        roster, evaluation = context.before.roster, context.before.evaluation
        fields = evaluation.fields(None)
        own = list(self.own_changes(roster, "name", "player", "notes"))
        chosen = list(self.field_changes(fields, roster.settings))
        presets: dict[str, Value] = {}
        for change in chosen:
            presets = {**evaluation.implied_by(change.key, change.wanted), **presets}
        preset = [
            implied
            for field in fields
            if field.key in presets and field.key not in _wanted(chosen) and not field.locked
            if (implied := self.change_of(field, presets[field.key], roster.settings))
        ]
        self.refuse_clashes(own + chosen + preset, "the list")
        settings = edits.merged(roster.settings, presets | _wanted(chosen))
        roster = replace(roster, settings=settings, **_wanted(own))
        return context.result(roster, f"Changed the list's {_labels(own + chosen)}")


def _plain(value: Value) -> Value:
    """Browsers send every line break as CRLF."""
    return value.replace("\r\n", "\n").replace("\r", "\n") if isinstance(value, str) else value


def _wanted(changes: list[Change]) -> dict[str, Any]:
    return {change.key: change.wanted for change in changes}


def _labels(changes: list[Change]) -> str:
    return listed(change.label for change in changes)
