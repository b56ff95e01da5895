"""A club's price list as a spreadsheet: a row for each weapon, or whatever players price."""

from collections.abc import Iterator, Mapping
from typing import Any

from django.conf import settings

from builder.core import spreadsheets as sheets
from builder.houserules import cells
from builder.houserules.columns import Columns
from builder.houserules.services import changes, drafts
from builder.houserules.services.previews import Fault, Preview
from rules.engine import values
from rules.engine.catalogue import Catalogue, Entry, Option
from rules.engine.limits import Refused
from rules.engine.roster import Roster, Value
from rules.engine.text import check_text, fold, listed
from rules.games import evaluator_for

PRICE = "price"
HEADINGS = {"kind": ("type",), "name": (), PRICE: ("cost", "points", "pts")}


def bases(catalogue: Catalogue) -> dict[str, Option]:
    """By key, the parts of units that a player prices, each with the option for its price."""
    found = {
        entry.key: option
        for entry in catalogue.entries
        if "designed" in entry.tags
        for price in catalogue.prices_of[entry.key]
        if (option := catalogue.options_of[entry.key].get(price.times)) and option.entered
    }
    if not found:
        return {}
    offers = evaluator_for(catalogue).evaluate(Roster(catalogue.game.key)).unmarked_offers()
    units = {offer.entry for offer in offers}
    return {key: option for key, option in found.items() if key not in units}


class PriceSheet:
    def __init__(self, catalogue: Catalogue) -> None:
        self.catalogue = catalogue
        #: For each entry that lines are made from, its options by column.
        self.options = {
            key: {PRICE if o is price else k: o for k, o in catalogue.options_of[key].items()}
            for key, price in bases(catalogue).items()
        }
        self.bases = [catalogue.entry[key] for key in self.options]
        self.labels = {"kind": "Kind", "name": "Name", PRICE: "Price"}
        for options in self.options.values():
            self.labels |= {k: o.label for k, o in options.items() if k not in self.labels}

    def lines_of(self, base: Entry) -> list[Entry]:
        entries = self.catalogue.entries
        return [
            entry for entry in entries if entry.kind == base.kind and "designed" not in entry.tags
        ]

    def rows(self) -> Iterator[list[Any]]:
        yield list(self.labels.values())
        for base in self.bases:
            for entry in self.lines_of(base):
                own: dict[str, Any] = {"kind": base.name, "name": entry.name}
                for column, option in self.options[base.key].items():
                    value = entry.presets.get(option.key)
                    own[column] = value if isinstance(value, int) else _text(option, value)
                yield [own.get(column, "") for column in self.labels]

    def preview(self, data: bytes) -> Preview | None:
        """What the file would do. None if it is a sheet of entries, and no price list."""
        if not self.bases:
            return None
        others = {k: words for k, words in Columns(self.catalogue).spellings.items() if k != "cost"}
        own = {key: (label, *HEADINGS.get(key, ())) for key, label in self.labels.items()}
        sheet = sheets.read(data, others | own, settings.LIMITS)
        if not {"kind", "name"} <= sheet.header.keys() <= own.keys():
            return None
        units = {fold(e.kind) for e in self.catalogue.entries} - {fold(b.kind) for b in self.bases}
        if any(fold(row.cells.get("kind", "")) in units for row in sheet.rows):
            return None
        found, row_of = Preview(ignored=sheet.ignored), dict[tuple[str, str], int]()
        for row in sheet.rows:
            faults = self._take(row, found, row_of)
            found.faults += [
                Fault(row.number, self.labels[column] + _letter(sheet, column), message)
                for column, message in faults.items()
            ]
        if not found.faults:
            evaluator_for(drafts.validated(found.applied_to(self.catalogue)))
        return found

    def _take(
        self, row: sheets.Row, found: Preview, row_of: dict[tuple[str, str], int]
    ) -> dict[str, str]:
        """Adds the row to `found`, or else gives its faults by column."""
        kind, name = fold(row.cells.get("kind", "")), row.cells.get("name", "")
        base = next((b for b in self.bases if _stem(kind) in _spellings(b)), None)
        if base is None:
            return {"kind": f"Give one of {listed((b.name for b in self.bases), 'or')}."}
        if not name or not name.isprintable() or len(name) > settings.LIMITS.name:
            return {"name": f"Give a name of up to {settings.LIMITS.name} characters, on one line."}
        if (first := row_of.setdefault((base.key, name.casefold()), row.number)) != row.number:
            return {"name": f"“{name}” is also in row {first}. Give each line a name of its own."}
        old = next((e for e in self.lines_of(base) if e.name.casefold() == name.casefold()), None)
        presets, faults = self._presets(base, old, row.cells)
        if faults:
            return faults
        if old is None:
            taken = {*self.catalogue.entry, *found.originals}
            entry = changes.priced(base, changes.free_key(name, taken, base.key), name, presets)
            found.originals[entry.key] = base.key
            found.changes.append((row.number, name, "New unit", "", base.name))
        elif presets == old.presets:
            found.unchanged += 1
            return {}
        else:
            entry = old.model_copy(update={"presets": presets})
        found.entries.append(entry)
        for option in self.options[base.key].values():
            was, now = (_text(option, p.get(option.key)) for p in ((old or base).presets, presets))
            if was != now:
                found.changes.append((row.number, name, option.label, was, now))
        return {}

    def _presets(
        self, base: Entry, old: Entry | None, given: Mapping[str, str]
    ) -> tuple[dict[str, Value], dict[str, str]]:
        options, faults = self.options[base.key], dict[str, str]()
        presets = dict(old.presets) if old else {o.key: o.default for o in options.values()}
        for column, text in given.items():
            if option := options.get(column):
                try:
                    presets[option.key] = _value(option, text) if text else option.default
                except Refused as error:
                    faults[column] = str(error)
            elif text and column not in HEADINGS:
                faults[column] = f"{base.name} has no such figure. Leave this empty."
        if presets.get(options[PRICE].key) is None:
            faults.setdefault(PRICE, "Give a price. It may be 0.")
        return {key: value for key, value in presets.items() if value is not None}, faults


def _stem(word: str) -> str:
    return fold(word).replace("armor", "armour").removesuffix("s")


def _spellings(base: Entry) -> set[str]:
    """Its name and its kind, and the last word of the kind: “Armour” for body armour."""
    return set(map(_stem, (base.name, base.kind, base.kind.rpartition("-")[2])))


def _letter(sheet: sheets.Sheet, column: str) -> str:
    return f" ({sheet.header[column]})" if column in sheet.header else ""


def _text(option: Option, value: Value) -> str:
    return "" if value is None else values.label(option, value)


def _value(option: Option, text: str) -> Value:
    check_text(text, option.label, settings.LIMITS.name)
    value: Value = text
    if option.type == "choice":
        named = (
            own for own, label in option.choices if fold(text) in (fold(label), fold(str(own)))
        )
        if (value := next(named, None)) is None:
            raise Refused(f"“{text}” must be {listed((c[1] for c in option.choices), 'or')}.")
    elif option.type in ("int", "bool"):
        value = cells.from_text(int if option.type == "int" else bool, text)
    if not values.accepts(option, value):
        raise Refused(f"“{text}” must be {values.expected(option)}.")
    return value
