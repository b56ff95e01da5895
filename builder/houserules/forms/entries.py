"""The forms for a draft's entries."""

from collections.abc import Mapping

from django import forms
from django.http import QueryDict

from builder.houserules.forms.records import DraftForm, Group, Reader
from builder.houserules.services import changes, drafts, no_effect, price_list
from rules.engine.catalogue import Catalogue, Entry, Match
from rules.engine.limits import Refused
from rules.engine.roster import Selection, Value
from rules.engine.text import listed, titled

#: Left out when the form works out which figures the game uses: each is handled separately.
APART = ("key", "name", "presets", "confidence", "note")


class PresetsForm(DraftForm):
    def presets(self, group: Group, entry: Entry, values: Mapping[str, Value]) -> Reader:
        readers = {
            key: self.option(group, f"presets.{key}", option, values.get(key), "Player's choice")
            for key, option in self.catalogue.options_of[entry.key].items()
        }
        return lambda: {key: v for key, read in readers.items() if (v := read()) is not None}


class EntryForm(PresetsForm):
    """Edits an entry. It has fields only for the figures that the game's entries use."""

    removable = True

    def remove(self, catalogue: Catalogue) -> Catalogue:
        return changes.remove_entry(catalogue, self.key)

    def part(self, catalogue: Catalogue) -> object:
        return catalogue.entry.get(self.key)

    def start(self) -> Entry:
        return self.catalogue.entry[self.key]

    def build(self) -> None:
        self.entry = entry = self.start()
        self.title = entry.name
        used = [name for name in no_effect.used_fields(self.catalogue) if name not in APART]
        self.read = self.record(self.layout, "", Entry, entry.model_dump(), "name", *used, "note")
        self.fields["name"].required = True
        if "cost" in used and self.catalogue.prices_of.get(entry.key):
            self.fields["cost"].label = "Base price"
        self.fixed: Reader = dict
        if self.catalogue.options_of.get(entry.key):
            group = self.layout.within("Fixed options", folded=not entry.presets)
            self.fixed = self.presets(group, entry, entry.presets)

    def values(self) -> dict[str, object]:
        return {**self.entry.model_dump(), **self.read(), "presets": self.fixed()}

    def apply(self, catalogue: Catalogue) -> Catalogue:
        after = changes.put_entries(catalogue, [self.checked(catalogue, self.values())])
        return self.effective(after, self.key, self.entry)

    def checked(self, catalogue: Catalogue, values: Mapping[str, object]) -> Entry:
        entry = Entry.model_validate(values)
        for key, fault in catalogue.stat_faults(entry):
            if f"stats.{key}" not in self.fields:
                raise Refused(f"{fault}.")
            self.add_error(f"stats.{key}", f"{fault}.")
            raise Refused("Nothing was saved. See the marked field.")
        return entry

    def effective(self, after: Catalogue, key: str, was: Entry | None) -> Catalogue:
        """`after`, unless a field's new value would do nothing."""
        for _, name, reason in no_effect.in_entries(drafts.validated(after), {key: was}):
            raise Refused(
                f"{self.fields[name].label if name in self.fields else titled(name)}: {reason}"
            )
        return after


class NewEntryForm(EntryForm):
    """Starts blank, or as a copy of the entry `key`."""

    removable = False

    def part(self, catalogue: Catalogue) -> object:
        return None

    def start(self) -> Entry:
        if self.key:
            return self.catalogue.entry[self.key].model_copy(update={"name": "", "note": ""})
        kind = self.catalogue.entries[0].kind if self.catalogue.entries else "unit"
        return Entry.model_construct(key="", name="", kind=kind)

    def build(self) -> None:
        super().build()
        self.title = f"New unit like {self.catalogue.name_of(self.key)}" if self.key else "New unit"

    def apply(self, catalogue: Catalogue) -> Catalogue:
        values = self.values()
        key = changes.free_key(str(values["name"]), catalogue.entry, str(values["faction"]))
        entry = self.checked(catalogue, {**values, "key": key})
        if self.key:
            return self.effective(changes.add_copy(catalogue, self.key, entry), key, self.entry)
        return self.effective(changes.put_entries(catalogue, [entry]), key, None)


class PricedForm(PresetsForm):
    """A ready-made entry from the designed entry `key`, with its options fixed."""

    def __init__(
        self, data: QueryDict | None, catalogue: Catalogue, key: str, design: Selection | None
    ) -> None:
        self.design = design or Selection(key)
        super().__init__(data, catalogue, key)

    def build(self) -> None:
        base = {entry.key: entry for entry in designed(self.catalogue)}[self.key]
        self.title = f"New priced {base.name.lower()}"
        start = {"name": self.design.name, "cost": base.cost}
        options = self.catalogue.options_of[base.key]
        price = price_list.bases(self.catalogue).get(base.key)
        priced_by_hand = price or any(
            option.entered and key == "cost" for key, option in options.items()
        )
        has_price = no_effect.uses_points(self.catalogue) and not priced_by_hand
        names = ("name", "cost") if has_price else ("name",)
        self.read = self.record(self.layout, "", Entry, start, *names)
        self.fields["name"].required = True
        if has_price:
            self.fields["cost"].label = "Base price"
        values = {key: option.default for key, option in options.items()}
        self.fixed = self.presets(self.layout, base, {**values, **self.design.options})
        for key, option in options.items():
            self.fields[f"presets.{key}"].required = option is price or (
                option.entered and option.required
            )

    def apply(self, catalogue: Catalogue) -> Catalogue:
        if (base := catalogue.entry.get(self.key)) is None:
            raise Refused("The unit that this is based on has been removed.")
        own = Entry.model_validate({**base.model_dump(), **self.read()})
        return changes.add_priced(catalogue, base, own.name, own.cost, self.fixed())


class BanForm(DraftForm):
    def build(self) -> None:
        self.title = "Ban units"
        factions = [(faction.key, faction.name) for faction in self.catalogue.factions]
        for name, choices in (("factions", factions), ("entries", self.entry_choices())):
            if choices:
                ticks = forms.MultipleChoiceField(
                    choices=choices, required=False, widget=forms.CheckboxSelectMultiple
                )
                self.layout.add(name, ticks)

    def apply(self, catalogue: Catalogue) -> Catalogue:
        ticked = {name: keys for name in self.layout.names if (keys := self.cleaned_data[name])}
        if not ticked:
            raise Refused("Tick what to ban.")
        before = catalogue
        for name, keys in ticked.items():
            match = Match.model_validate({name: keys})
            if names := no_effect.banned_already(before, match):
                raise Refused(f"{listed(names)} {'are' if names[1:] else 'is'} banned already.")
            catalogue = changes.ban(catalogue, match)
        return catalogue


def designed(catalogue: Catalogue) -> list[Entry]:
    return [entry for entry in catalogue.entries if "designed" in entry.tags]
