"""The forms for a game of one's own: the game, its factions, stats, units, weapons and traits."""

from collections.abc import Iterable, Mapping
from dataclasses import asdict
from typing import Any, Literal, get_args

from django import forms
from django.http import QueryDict

from builder.houserules.forms.records import DraftForm
from builder.houserules.gamesheet import columns, names
from builder.houserules.services import changes, own_games, own_limits
from builder.houserules.services.own_games import Basics, key_for, same
from rules.engine.catalogue import Catalogue, Entry, Faction, Game, Note, Stat, Weapon
from rules.engine.limits import Refused
from rules.engine.text import check_text, titled

COMMAS = "With commas between them"


class Words(forms.CharField):
    def __init__(self, label: str, *, lines: int = 1, **options: Any) -> None:
        widget = forms.Textarea({"rows": lines}) if lines > 1 else forms.TextInput
        self.most = options.pop("max_length", 20_000 if lines > 1 else 200)
        super().__init__(label=label, widget=widget, max_length=self.most, **options)
        self.lines = lines

    def clean(self, value: Any) -> str:
        text = str(super().clean(value)).replace("\r\n", "\n")
        try:
            check_text(text, "This", self.most)
        except Refused as error:
            raise forms.ValidationError(str(error)) from None
        return text if self.lines > 1 else " ".join(text.split())


def basic_fields() -> dict[str, forms.Field]:
    return {
        "name": Words("Name of the game"),
        "unit": Words(
            "One point is called",
            initial="point",
            max_length=30,
            help_text="Such as point, credit or ton.",
        ),
        "points": forms.IntegerField(
            label="Usual size of a list",
            min_value=1,
            max_value=1_000_000,
            required=False,
            help_text="In points. Each list can have another.",
        ),
    }


class BlankGameForm(forms.Form):
    def __init__(self, data: Mapping[str, Any] | None) -> None:
        super().__init__(data)
        self.fields.update(basic_fields())

    def basics(self) -> Basics:
        given = self.cleaned_data
        return Basics(given["name"], unit=names.singular(given["unit"]), points=given["points"])


class OwnForm(DraftForm):
    """Adds a part, or with a `key` changes one."""

    def __init__(self, data: QueryDict | None, catalogue: Catalogue, key: str = "") -> None:
        self.removable, self.repeatable = bool(key), not key
        super().__init__(data, catalogue, key)
        self.fields[self.layout.names[0]].widget.attrs["autofocus"] = not key

    def change(self, catalogue: Catalogue) -> Catalogue:
        after = super().change(catalogue)
        return own_limits.refreshed(catalogue, after, mixed=own_games.basics_of(after).mixed)

    def add(self, fields: Mapping[str, forms.Field], values: Mapping[str, object]) -> None:
        for name, field in fields.items():
            field.initial = values.get(name, field.initial)
            self.layout.add(name, field)

    def require_new(self, name: str, others: Iterable[str], noun: str) -> None:
        if same(name) in map(same, others):
            raise Refused(f"There is already {noun} called “{name}”.")


class GameForm(OwnForm):
    def part(self, catalogue: Catalogue) -> object:
        return own_games.basics_of(catalogue)

    def build(self) -> None:
        self.title, self.removable, self.repeatable = "The game", False, False
        colours = get_args(Game.model_fields["accent"].annotation)
        fields = basic_fields() | {
            "summary": Words("One line about it", required=False),
            "accent": forms.ChoiceField(label="Colour", choices=[(c, titled(c)) for c in colours]),
        }
        if self.catalogue.factions:
            fields["mixed"] = forms.BooleanField(label="A list may mix factions", required=False)
        self.add(fields, asdict(own_games.basics_of(self.catalogue)))

    def apply(self, catalogue: Catalogue) -> Catalogue:
        given = {name: self.cleaned_data[name] for name in self.layout.names}
        given["unit"] = names.singular(given["unit"])
        return own_games.with_basics(catalogue, Basics(**given))


class FactionForm(OwnForm):
    def part(self, catalogue: Catalogue) -> object:
        return catalogue.faction.get(self.key)

    def build(self) -> None:
        name = self.catalogue.faction[self.key].name if self.key else ""
        self.title = name or "New faction"
        self.add({"name": Words("Name")}, {"name": name})

    def apply(self, catalogue: Catalogue) -> Catalogue:
        name, factions = self.cleaned_data["name"], dict(catalogue.faction)
        self.require_new(name, (f.name for k, f in factions.items() if k != self.key), "a faction")
        if not names.is_faction(name):
            raise Refused(
                f"A unit with no faction is open to every list, so “{name}” is not needed."
            )
        key = self.key or key_for(name, factions)
        factions[key] = factions.get(key, Faction(key=key, name=name)).model_copy(
            update={"name": name}
        )
        mixed = own_games.basics_of(catalogue).mixed
        return own_games.with_factions(catalogue, factions.values(), mixed=mixed)

    def remove(self, catalogue: Catalogue) -> Catalogue:
        return own_games.remove_faction(catalogue, self.key)


class StatForm(OwnForm):
    of: Literal["entry", "weapon"] = "entry"

    def part(self, catalogue: Catalogue) -> object:
        return catalogue.stats_of(self.of).get(self.key)

    def build(self) -> None:
        self.stat = self.catalogue.stats_of(self.of)[self.key] if self.key else None
        units = self.of == "entry"
        self.title = self.stat.label if self.stat else f"New {'unit' if units else 'weapon'} stat"
        hint = "Such as Move, Save or Wounds." if units else "Such as Range or Damage."
        fields: dict[str, forms.Field] = {"label": Words("Name", max_length=60, help_text=hint)}
        if units:
            fields["track"] = forms.BooleanField(
                label="Draw it as tick boxes",
                required=False,
                help_text="For wounds or hull: a box for each point, on cards and at the table.",
            )
        self.add(fields, self.stat.model_dump() if self.stat else {})

    def apply(self, catalogue: Catalogue) -> Catalogue:
        label, declared = self.cleaned_data["label"], catalogue.stats_of(self.of)
        self.require_new(label, (s.label for k, s in declared.items() if k != self.key), "a stat")
        if columns.is_reserved(label, self.of):
            raise Refused(f"“{label}” has a meaning of its own here. Give the stat another name.")
        start = self.stat or Stat(key=key_for(label, declared), label=label, of=self.of)
        stat = start.model_copy(
            update={name: self.cleaned_data[name] for name in self.layout.names}
        )
        stats = {(one.of, one.key): one for one in (*catalogue.stats, stat)}
        return changes.with_parts(
            catalogue, stats=tuple(sorted(stats.values(), key=lambda one: one.of))
        )

    def remove(self, catalogue: Catalogue) -> Catalogue:
        stat = catalogue.stats_of(self.of).get(self.key)
        return own_games.remove_stat(catalogue, stat) if stat else catalogue


class WeaponStatForm(StatForm):
    of = "weapon"


class UnitForm(OwnForm):
    def part(self, catalogue: Catalogue) -> object:
        return catalogue.entry.get(self.key), catalogue.stats

    def build(self) -> None:
        self.entry = entry = self.catalogue.entry[self.key] if self.key else None
        self.title = entry.name if entry else "New unit"
        fields: dict[str, forms.Field] = {"name": Words("Name")}
        if factions := [(faction.key, faction.name) for faction in self.catalogue.factions]:
            fields["faction"] = forms.ChoiceField(
                choices=[*factions, ("", "Any faction")],
                required=False,
                initial=self.catalogue.entries[-1].faction
                if self.catalogue.entries
                else factions[0][0],
            )
        fields["group"] = Words("Type", required=False, help_text="Such as Hero or Vehicle.")
        fields["cost"] = forms.IntegerField(
            label=titled(f"{own_games.basics_of(self.catalogue).unit}s"),
            min_value=0,
            max_value=1_000_000,
        )
        values = entry.model_dump() if entry else {}
        self.add(fields, values)
        self.read = self.record(self.layout, "", Entry, values, "stats")
        lists = {
            "weapons": Words(
                "Weapons",
                lines=2,
                required=False,
                help_text=f"{COMMAS}, as in: Rifle, 2x Grenade. The Weapons tab has their stats.",
            ),
            "traits": Words("Traits", lines=2, required=False, help_text=f"{COMMAS}."),
            "abilities": Words("Notes for its card", lines=3, required=False),
        }
        self.add(lists, names.unit_lists(entry) if entry else {})

    def apply(self, catalogue: Catalogue) -> Catalogue:
        given, was = self.cleaned_data, self.entry.model_dump() if self.entry else {}
        name, faction = given["name"], given.get("faction", "")
        others = [entry for entry in catalogue.entries if entry.key != self.key]
        self.require_new(name, (e.name for e in others if e.faction == faction), "a unit")
        group = next(
            (e.group for e in others if same(e.group) == same(given["group"])), given["group"]
        )
        carried = (
            *own_games.armoury(catalogue).values(),
            *(self.entry.weapons if self.entry else ()),
        )
        known = {same(weapon.name): weapon for weapon in carried}
        weapons = names.weapon_names(given["weapons"], known)
        entry = Entry.model_validate(
            {
                **was,
                **self.read(),
                "key": self.key or key_for(name, catalogue.entry, faction),
                "name": name,
                "faction": faction,
                "group": group,
                "kind": was["kind"] if was.get("group") == group else own_games.kind_for(group),
                "cost": given["cost"],
                "weapons": [known.get(same(one)) or {"name": one} for one in weapons],
                "traits": names.traits(given["traits"], catalogue.entries),
                "abilities": names.lines(given["abilities"]),
            }
        )
        return changes.put_entries(catalogue, [entry])

    def remove(self, catalogue: Catalogue) -> Catalogue:
        after = changes.remove_entry(catalogue, self.key)
        return own_limits.refreshed(catalogue, after, mixed=own_games.basics_of(after).mixed)


class WeaponForm(OwnForm):
    def part(self, catalogue: Catalogue) -> object:
        return self.carriers(catalogue), catalogue.stats

    def carriers(self, catalogue: Catalogue) -> list[str]:
        weapon = own_games.armoury(catalogue).get(self.key)
        return [entry.key for entry in catalogue.entries if weapon in entry.weapons]

    def build(self) -> None:
        self.weapon = weapon = own_games.armoury(self.catalogue)[self.key] if self.key else None
        self.title, values = (weapon.name, weapon.model_dump()) if weapon else ("New weapon", {})
        self.add({"name": Words("Name")}, values)
        self.read = self.record(self.layout, "", Weapon, values, "stats")
        fields = {
            "traits": Words("Traits", lines=2, required=False, help_text=f"{COMMAS}."),
            "carriers": forms.MultipleChoiceField(
                label="Carried by",
                choices=self.entry_choices(),
                widget=forms.CheckboxSelectMultiple,
                error_messages={"required": "Tick the units that carry it."},
            ),
        }
        traits = names.joined(weapon.traits if weapon else ())
        self.add(fields, {"traits": traits, "carriers": self.carriers(self.catalogue)})

    def apply(self, catalogue: Catalogue) -> Catalogue:
        given, was = self.cleaned_data, self.weapon.model_dump() if self.weapon else {}
        traits = names.split(given["traits"])
        new = Weapon.model_validate({**was, **self.read(), "name": given["name"], "traits": traits})
        for entry in (entry for entry in catalogue.entries if entry.key in given["carriers"]):
            others = (one.name for one in entry.weapons if one not in (self.weapon, new))
            self.require_new(new.name, others, f"a weapon on {entry.name}")
        return own_games.rearm(catalogue, self.weapon, new, given["carriers"])

    def remove(self, catalogue: Catalogue) -> Catalogue:
        return (
            own_games.rearm(catalogue, self.weapon, self.weapon, ()) if self.weapon else catalogue
        )


class TraitForm(OwnForm):
    """Explains the trait or rule named `key`, which may have no explanation yet."""

    def part(self, catalogue: Catalogue) -> object:
        return [note for note in catalogue.notes if self.is_about(note, self.key)]

    def is_about(self, note: Note, topic: str) -> bool:
        return note.when is None and same(note.topic) == same(topic)

    def build(self) -> None:
        texts = [note.text for note in self.catalogue.notes if self.is_about(note, self.key)]
        self.title, self.removable = self.key or "New explanation", bool(texts)
        fields = {"name": Words("Trait or rule"), "text": Words("What it does", lines=5)}
        self.add(fields, {"name": self.key, "text": "\n".join(texts)})

    def apply(self, catalogue: Catalogue) -> Catalogue:
        note = Note(topic=self.cleaned_data["name"], source="house", text=self.cleaned_data["text"])
        others = self.remove(catalogue).notes
        self.require_new(note.topic, (other.topic for other in others), "an explanation")
        place = next((n for n, old in enumerate(catalogue.notes) if old not in others), len(others))
        return changes.with_parts(catalogue, notes=(*others[:place], note, *others[place:]))

    def remove(self, catalogue: Catalogue) -> Catalogue:
        others = tuple(note for note in catalogue.notes if not self.is_about(note, self.key))
        return changes.with_parts(catalogue, notes=others)
