"""Forms whose fields are made from a pydantic record's fields."""

import hashlib
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, field
from typing import Any, Literal, get_args, get_origin

from django import forms
from django.http import QueryDict
from pydantic import ValidationError

from builder.houserules import cells
from builder.houserules.services import no_effect
from builder.houserules.services.changes import ENTRY_LISTS
from rules.engine.catalogue import Catalogue, Entry, Match, Option, Record, Stat, Text, Weapon
from rules.engine.checks import first_fault
from rules.engine.limits import Refused
from rules.engine.roster import Value
from rules.engine.text import titled
from rules.engine.values import accepts, expected

#: Gives a field's value once the form is valid.
Reader = Callable[[], Any]
Choices = list[tuple[str, str]]

#: Fields of these names hold the keys of entries.
ENTRY_FIELDS = ("entry", "variant_of", "flight", *ENTRY_LISTS)
#: Fields of these names get a line to themselves.
WIDE = ("name", "label", "track")
LABELS = {
    "cost": "Price",
    "min_cost": "Least price",
    "match": "Applies to",
    "but": "Exceptions",
    "needs": "Requires",
    "other": "Excludes",
    "numerator": "Parts needed",
    "denominator": "Out of",
}


@dataclass
class Group:
    """Fields that stand together. The parts/form.html template takes it as a form."""

    form: forms.Form
    title: str = ""
    folded: bool = False
    summary: str = ""
    help: str = ""
    names: list[str] = field(default_factory=list)
    groups: list["Group"] = field(default_factory=list)

    @property
    def visible_fields(self) -> list[forms.BoundField]:
        return [self.form[name] for name in self.names]

    @property
    def blocks(self) -> list[tuple[str, "Group"]]:
        """The fields in two blocks, each with its CSS class, so that a name gets a full line."""
        wide = [name for name in self.names if name.rpartition(".")[2] in WIDE]
        parts = {"stack": wide, "fields": [name for name in self.names if name not in wide]}
        return [(style, Group(self.form, names=names)) for style, names in parts.items() if names]

    @property
    def open(self) -> bool:
        return not self.folded or any(name in self.form.errors for name in self.every_name())

    def every_name(self) -> Iterator[str]:
        yield from self.names
        for group in self.groups:
            yield from group.every_name()

    def add(self, name: str, form_field: forms.Field) -> None:
        self.form.fields[name] = form_field
        self.names.append(name)

    def within(self, title: str, *, folded: bool = True, summary: str = "") -> "Group":
        self.groups.append(Group(self.form, title, folded, summary))
        return self.groups[-1]


class DraftForm(forms.Form):
    """Edits one part of a catalogue. `change` is handed to `drafts.edit`."""

    seen = forms.CharField(widget=forms.HiddenInput, required=False)
    #: Whether the page offers to remove the part, and to add another after this one.
    removable = repeatable = False

    def __init__(self, data: QueryDict | None, catalogue: Catalogue, key: str = "") -> None:
        super().__init__(data, label_suffix="")
        self.catalogue, self.key, self.title = catalogue, key, ""
        self.layout = Group(self)
        self.fields["seen"].initial = self._fingerprint(catalogue)
        self.build()

    def build(self) -> None:
        """Add the fields. Raises KeyError if the catalogue lacks the part."""
        raise NotImplementedError

    def part(self, catalogue: Catalogue) -> object:
        """The part of the catalogue that this form overwrites, to detect a change by others."""
        return None

    def apply(self, catalogue: Catalogue) -> Catalogue:
        raise NotImplementedError

    def remove(self, catalogue: Catalogue) -> Catalogue:
        raise NotImplementedError

    def change(self, catalogue: Catalogue) -> Catalogue:
        if (self.cleaned_data["seen"] or self._fingerprint(self.catalogue)) != self._fingerprint(
            catalogue
        ):
            raise Refused("Someone changed this while you had it open. Open it again to see how.")
        try:
            return self.apply(catalogue)
        except ValidationError as error:
            fault = error.errors()[0]
            if (name := ".".join(map(str, fault["loc"]))) in self.fields:
                blank = fault["input"] in (None, "")
                self.add_error(name, "Fill this in." if blank else f"{fault['msg']}.")
                raise Refused("Nothing was saved. See the marked field.") from None
            raise Refused(titled(first_fault(error))) from None

    def record(
        self, group: Group, path: str, model: type[Record], value: Mapping[str, Any], *only: str
    ) -> Reader:
        readers = {}
        for name in only or model.model_fields:
            info = model.model_fields[name]
            default = None if info.is_required() else info.default
            now = value.get(name, default.model_dump() if isinstance(default, Record) else default)
            long = bool(info.metadata) and info.metadata[0] == get_args(Text)[1]
            annotation = Text if long else info.annotation
            if name == "stats" and model in (Entry, Weapon):
                declared = self.catalogue.stats_of("entry" if model is Entry else "weapon")
                readers[name] = self._stats(group, f"{path}stats.", declared, now)
                continue
            readers[name] = self._any(group, path + name, annotation, now, self._among(model, name))
            if info.description and path + name in self.fields:
                self.fields[path + name].help_text = info.description
        return lambda: {name: reader() for name, reader in readers.items()}

    def option(self, group: Group, name: str, option: Option, value: Value, blank: str) -> Reader:
        """A value for a setting or an option. `blank` says what giving none means."""
        pairs = ((True, "Yes"), (False, "No")) if option.type == "bool" else option.choices
        known: dict[str, Value] = {str(own): own for own, _ in pairs}
        shared: dict[str, Any] = {"label": option.label, "required": False, "initial": value}
        if option.type in ("bool", "choice"):
            choices = [("", blank), *((str(own), text) for own, text in pairs)]
            group.add(name, forms.ChoiceField(choices=choices, **shared))
            return lambda: known.get(self.cleaned_data[name])
        if option.type == "int":
            limits: dict[str, Any] = {"min_value": option.minimum, "max_value": option.maximum}
            group.add(name, forms.IntegerField(**limits, **shared))
        else:
            group.add(name, forms.CharField(max_length=200, empty_value=None, **shared))

        def acceptable(given: Value) -> None:
            if not accepts(option, given):
                raise forms.ValidationError(f"Give {expected(option)}.")

        self.fields[name].validators.append(acceptable)
        return lambda: self.cleaned_data[name]

    def entry_choices(self) -> Choices:
        name = self.catalogue.faction_name
        return [
            (entry.key, f"{name(entry.faction)}: {entry.name}" if entry.faction else entry.name)
            for entry in self.catalogue.entries
        ]

    def _fingerprint(self, catalogue: Catalogue) -> str:
        return hashlib.sha256(repr(self.part(catalogue)).encode()).hexdigest()[:16]

    def _among(self, model: type[Record], name: str) -> Choices | None:
        if name in ENTRY_FIELDS:
            return self.entry_choices()
        if name in ("faction", "factions"):
            return [(faction.key, faction.name) for faction in self.catalogue.factions]
        if name in ("kind", "level") or (model is Match and name in ("kinds", "levels")):
            used = dict.fromkeys(getattr(e, name.rstrip("s")) for e in self.catalogue.entries)
            word = self.catalogue.kind_name if name in ("kind", "kinds") else titled
            return [(key, word(key)) for key in used if key]
        return None

    def _any(
        self, group: Group, path: str, annotation: Any, value: Any, among: Choices | None = None
    ) -> Reader:
        kind, name = cells.bare(annotation), path.rpartition(".")[2]
        label = LABELS.get(name, titled(name))
        if cells.is_record(kind):
            inner = group.within(label, folded=False)
            if annotation is kind:
                return self.record(inner, f"{path}.", kind, value or {})
            used = self._leaf(inner, f"{path}.used", "Use this", bool, value is not None)
            read = self.record(inner, f"{path}.", kind, value or {})
            return lambda: read() if used() else None
        if get_origin(kind) is dict:
            return self._mapping(group.within(label, folded=not value), path, kind, value or {})
        if get_origin(kind) is tuple and cells.is_record(item := get_args(kind)[0]):
            return self._records(group.within(label, folded=False), path, item, value or ())
        if get_origin(kind) is Literal:
            among = [(choice, titled(choice)) for choice in get_args(kind)]
        if among is None:
            return self._leaf(group, path, label, annotation, value)
        if get_origin(kind) is tuple:
            return self._several(group, path, label, among, value or ())
        blank = [] if get_origin(kind) is Literal else [("", "None")]
        choices = blank + among
        group.add(
            path, forms.ChoiceField(choices=choices, label=label, initial=value, required=False)
        )
        return lambda: self.cleaned_data[path]

    def _leaf(self, group: Group, path: str, label: str, annotation: Any, value: Any) -> Reader:
        kind = cells.bare(annotation)
        shared: dict[str, Any] = {"label": label, "required": False}
        if kind in (bool, int):
            simple = forms.BooleanField if kind is bool else forms.IntegerField
            group.add(path, simple(initial=value, **shared))
        else:
            group.add(path, CellField(annotation, value, **shared))
        return lambda: self.cleaned_data[path] if path in self.changed_data else value

    def _stats(
        self, group: Group, path: str, declared: Mapping[str, Stat], values: Mapping[str, Any]
    ) -> Reader:
        for key, stat in declared.items():
            group.add(path + key, StatField(stat, initial=values.get(key)))
        return lambda: {
            key: value for key in declared if (value := self.cleaned_data[path + key]) is not None
        }

    def _several(self, group: Group, path: str, label: str, among: Choices, value: Any) -> Reader:
        names = dict(among) | {key: key for key in value if key not in dict(among)}
        if not names:
            return lambda: value
        ticks = forms.MultipleChoiceField(
            choices=list(names.items()),
            label="Tick any",
            initial=list(value),
            required=False,
            widget=forms.CheckboxSelectMultiple,
        )
        summary = f"{len(value)} ticked" if len(value) > 3 else ", ".join(names[k] for k in value)
        group.within(label, summary=summary).add(path, ticks)
        return lambda: self.cleaned_data[path] if path in self.changed_data else value

    def _records(self, group: Group, path: str, model: type[Record], values: Any) -> Reader:
        rows, only = [], no_effect.weapon_fields(self.catalogue) if model is Weapon else ()
        for index, value in enumerate(values):
            name = value.get("name") or value.get("label") or value.get("entry") or index + 1
            inner = group.within(self.catalogue.name_of(name), summary=value.get("arc", ""))
            read = self.record(inner, f"{path}.{index}.", model, value, *only)
            rows.append((read, self._leaf(inner, f"{path}.{index}.remove", "Remove", bool, False)))
        spare = group.within("Add one")
        added = self.record(spare, f"{path}.{len(rows)}.", model, {}, *only)

        def every() -> list[Any]:
            kept = [read() for read, removed in rows if not removed()]
            return [*kept, added()] if {*spare.every_name()} & {*self.changed_data} else kept

        return every

    def _mapping(self, group: Group, path: str, kind: Any, value: Mapping[str, Any]) -> Reader:
        item = get_args(kind)[1]
        rows = {k: self._leaf(group, f"{path}.{k}", titled(k), item, v) for k, v in value.items()}
        key = self._leaf(group, f"{path}-key", "Add a row named", str, "")
        added = self._leaf(group, f"{path}-values", "With the values", item, ())

        def every() -> dict[str, Any]:
            if bool(key()) != bool(added()):
                raise Refused(f"{group.title}: a new row needs both a name and values.")
            found = {name: read() for name, read in rows.items()} | {key(): added()}
            return {name: values for name, values in found.items() if values}

        return every


class CellField(forms.CharField):
    """Text, a number or a list of them, typed as in a spreadsheet's cell."""

    def __init__(self, annotation: Any, value: Any, **options: Any) -> None:
        lines, listing = cells.in_lines(annotation), get_origin(cells.bare(annotation)) is tuple
        if listing or annotation == Text:
            options["widget"] = forms.Textarea({"rows": 3 if lines else 1 if listing else 2})
        if listing:
            options["help_text"] = "One on each line." if lines else "With commas between them."
        super().__init__(initial=cells.to_text(annotation, value), **options)
        self.annotation = annotation

    def clean(self, value: Any) -> Any:
        try:
            return cells.from_text(self.annotation, super().clean(value))
        except Refused as error:
            raise forms.ValidationError(str(error)) from None


class StatField(forms.CharField):
    def __init__(self, stat: Stat, initial: int | str | None) -> None:
        widget = forms.NumberInput if stat.type == "int" else forms.TextInput
        super().__init__(label=stat.label, initial=initial, required=False, widget=widget)
        self.stat = stat

    def clean(self, value: Any) -> int | str | None:
        try:
            return cells.stat_value(self.stat, super().clean(value))
        except Refused as error:
            raise forms.ValidationError(str(error)) from None
