"""The form that adds a limit to a draft. Its `key` is the kind of limit."""

from django import forms

from builder.houserules import limits
from builder.houserules.forms.records import DraftForm, Group, Reader
from builder.houserules.services import changes
from rules.engine.catalogue import Catalogue, Condition, Match
from rules.engine.limits import Refused
from rules.engine.text import titled

OTHER_TITLES = {"requires": "…must also have", "excludes": "…may not also have"}


class LimitForm(DraftForm):
    def build(self) -> None:
        self.kind = {str(kind): kind for kind in limits.kinds_for(self.catalogue)}[self.key]
        self.title = f"New limit: {limits.TITLES[self.kind].lower()}"
        self.other: Reader = lambda: None
        if self.kind in limits.OTHERS:
            self.match = self._match("match", "A list with any of these…")
            self.other = self._match("other", OTHER_TITLES[self.kind])
        else:
            self.match = self._match("match", "Of these")
        if self.kind in limits.RANGES:
            self._number(self.layout.groups[-1] if self.kind in limits.OTHERS else self.layout)
        self.factions: dict[str, Reader] = {}
        for key, setting in self.catalogue.faction_settings.items():
            choices = [(str(value), label) for value, label in setting.choices]
            title = "Only in the lists of…"
            self.factions[key] = self._several(self.layout, f"when.{key}", title, choices, ())

    def apply(self, catalogue: Catalogue) -> Catalogue:
        if Match() in (self.match(), self.other()):
            raise Refused("Tick what the limit is on: open one of the lists below.")
        when: Condition = {key: tuple(read()) for key, read in self.factions.items() if read()}
        number = self.cleaned_data.get("number")
        limit = limits.Limit(self.kind, self.match(), number, self.other(), when)
        return changes.put_constraint(catalogue, limits.constraint_for(limit, catalogue))

    def _number(self, group: Group) -> None:
        low, high = limits.RANGES[self.kind]
        share = self.kind.startswith("share")
        label, initial = ("Per cent of the points limit", 25) if share else ("How many", 1)
        field = forms.IntegerField(label=label, min_value=low, max_value=high, initial=initial)
        group.add("number", field)

    def _match(self, path: str, title: str) -> Reader:
        catalogue, group = self.catalogue, self.layout.within(title, folded=False)
        group.help = "Tick in one list, or in several to narrow it down."

        def used(field: str) -> list[str]:
            return list(dict.fromkeys(filter(None, (getattr(e, field) for e in catalogue.entries))))

        setting = catalogue.settings.get("level")
        ladder = [str(value) for value, _ in setting.choices] if setting else []
        levels = sorted(used("level"), key=[*ladder, *used("level")].index)
        traits = sorted({trait for entry in catalogue.entries for trait in entry.traits})
        lists = {
            "entries": ("By name", self.entry_choices()),
            "kinds": ("By type", list(catalogue.kind_names.items())),
            "levels": ("By level", [(key, titled(key)) for key in levels]),
            "factions": ("By faction", [(k, catalogue.faction_name(k)) for k in used("faction")]),
            "traits": ("By trait", [(trait, trait) for trait in traits]),
        }
        readers = {
            name: self._several(group, f"{path}.{name}", label, choices, ())
            for name, (label, choices) in lists.items()
        }
        return lambda: Match.model_validate({name: read() for name, read in readers.items()})
