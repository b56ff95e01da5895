"""The changes that an organiser can make to a catalogue. A changed row is marked "house"."""

from collections.abc import Callable, Container, Iterable, Mapping
from itertools import count
from typing import Any, TypeVar

from django.utils.text import slugify

from rules.engine.catalogue import Catalogue, Constraint, Entry, Match, Option, Price, Rate
from rules.engine.limits import Refused
from rules.engine.roster import Value
from rules.engine.text import listed

Keyed = TypeVar("Keyed", Entry, Constraint, Price)
#: The lists in options, prices and constraints that hold the keys of entries.
ENTRY_LISTS = ("entries", "hulls", "replaces", "ships", "carriers")


def free_key(name: str, taken: Container[str], folder: str = "") -> str:
    stem = "/".join(filter(None, (folder[:30], slugify(name)[:60].strip("-_") or "house")))
    return next(key for n in count(1) if (key := stem if n == 1 else f"{stem}-{n}") not in taken)


def put_entries(catalogue: Catalogue, entries: Iterable[Entry]) -> Catalogue:
    return with_parts(catalogue, entries=_put(catalogue.entries, entries, confidence="house"))


def put_constraint(catalogue: Catalogue, row: Constraint) -> Catalogue:
    return with_parts(catalogue, constraints=_put(catalogue.constraints, [row], source="house"))


def put_price(catalogue: Catalogue, price: Price) -> Catalogue:
    return with_parts(catalogue, prices=_put(catalogue.prices, [price], source="house"))


def put_rates(catalogue: Catalogue, table: str, points: Mapping[str, int]) -> Catalogue:
    if points == catalogue.tables[table]:
        return catalogue
    rates = tuple(
        Rate(table=table, value=r.value, points=points[r.value]) if r.table == table else r
        for r in catalogue.rates
    )
    prices = tuple(
        price.model_copy(update={"source": "house"}) if price.table == table else price
        for price in catalogue.prices
    )
    return with_parts(catalogue, rates=rates, prices=prices)


def put_setting(catalogue: Catalogue, key: str, default: Value, fixed: bool) -> Catalogue:
    def changed(option: Option) -> Option:
        mine = option.match is None and option.key == key
        return option.model_copy(update={"default": default, "fixed": fixed}) if mine else option

    old = catalogue.settings[key]
    if default is None and (fixed or old.default is not None) and not old.entered:
        raise Refused(f"“{old.label}” needs a value.")
    if default is None and fixed:
        raise Refused(f"Give “{old.label}” a value to fix it at.")
    priced = fixed and old.entered
    prices = tuple(
        price.model_copy(update={"source": "house"}) if priced and price.times == key else price
        for price in catalogue.prices
    )
    return with_parts(catalogue, options=tuple(map(changed, catalogue.options)), prices=prices)


def add_priced(
    catalogue: Catalogue, base: Entry, name: str, cost: int, presets: Mapping[str, Value]
) -> Catalogue:
    """Add a copy of `base` with a fixed cost and fixed options."""
    entry = priced(base, free_key(name, catalogue.entry, base.key), name, presets)
    return add_copy(catalogue, base.key, entry.model_copy(update={"cost": cost}))


def priced(base: Entry, key: str, name: str, presets: Mapping[str, Value]) -> Entry:
    """A ready-made entry from the designed entry `base`."""
    tags = tuple(tag for tag in base.tags if tag != "designed")
    own = {"key": key, "name": name, "presets": {**base.presets, **presets}, "tags": tags}
    return base.model_copy(update=own)


def add_copy(catalogue: Catalogue, original: str, copy: Entry) -> Catalogue:
    """Add the entry, and name it in every option, price and constraint that names `original`."""
    catalogue = _relisted(catalogue, lambda keys: [*keys, copy.key] if original in keys else keys)
    # A swap names a single flight, so the copy needs a swap of its own.
    for row in catalogue.constraints:
        if row.params.get("flight") == original:
            name = f"{row.name}: {copy.name}"[:200]
            key = free_key(name, {other.key for other in catalogue.constraints})
            own = {"key": key, "name": name, "params": {**row.params, "flight": copy.key}}
            catalogue = put_constraint(catalogue, row.model_copy(update=own))
    return put_entries(catalogue, [copy])


def remove_entry(catalogue: Catalogue, key: str) -> Catalogue:
    users = [
        entry.name
        for entry in catalogue.entries
        if entry.key != key and key in (entry.variant_of, *(c.entry for c in entry.craft))
    ]
    if users:
        some = [*users[:3], f"{len(users) - 3} more"] if len(users) > 4 else users
        raise Refused(
            f"{catalogue.name_of(key)} is the hull or the carried craft of {listed(some)}. "
            "Change those first, or ban it instead."
        )
    catalogue = unlisted(catalogue, {key})
    return with_parts(
        catalogue,
        entries=tuple(entry for entry in catalogue.entries if entry.key != key),
        constraints=tuple(r for r in catalogue.constraints if r.params.get("flight") != key),
    )


def ban(catalogue: Catalogue, match: Match) -> Catalogue:
    names = [catalogue.name_of(key) for key in (*match.factions, *match.entries)]
    title = f"Banned: {listed(names)}"[:200]
    row = Constraint(
        key=free_key(title, {row.key for row in catalogue.constraints}),
        kind="ban",
        code="house-ban",
        name=title,
        params={
            "match": match.model_dump(mode="json", exclude_defaults=True),
            "message": "{name} is banned by the house rules.",
        },
    )
    return put_constraint(catalogue, row)


def remove_constraint(catalogue: Catalogue, key: str) -> Catalogue:
    return with_parts(
        catalogue, constraints=tuple(r for r in catalogue.constraints if r.key != key)
    )


def unlisted(catalogue: Catalogue, entries: Container[str]) -> Catalogue:
    """The catalogue with these entries taken out of the lists in its rules."""
    # An empty list would mean every entry, so a list of these alone stays as it is.
    return _relisted(catalogue, lambda keys: [key for key in keys if key not in entries] or keys)


def _relisted(catalogue: Catalogue, change: Callable[[list[str]], list[str]]) -> Catalogue:
    """The catalogue with `change` made to each list of entries in its rules."""

    def walk(part: Any, name: str = "") -> Any:
        if isinstance(part, dict):
            return {label: walk(value, label) for label, value in part.items()}
        if not isinstance(part, list):
            return part
        return change(part) if name in ENTRY_LISTS else [walk(item) for item in part]

    parts = {
        name: tuple(
            row.model_validate(walk(row.model_dump(mode="json")))
            for row in getattr(catalogue, name)
        )
        for name in ("options", "prices", "constraints")
    }
    return with_parts(catalogue, **parts)


def _put(rows: Iterable[Keyed], new: Iterable[Keyed], **mark: str) -> tuple[Keyed, ...]:
    found = {row.key: row for row in rows}
    for row in new:
        if row.key not in found or found[row.key].model_dump() != row.model_dump():
            found[row.key] = row.model_copy(update=mark)
    return tuple(found.values())


def with_parts(catalogue: Catalogue, **parts: object) -> Catalogue:
    """A copy with some parts replaced, not yet validated.

    `model_copy` would also copy the cached indexes, which describe the old parts.
    """
    kept = {name: getattr(catalogue, name) for name in Catalogue.model_fields}
    return Catalogue.model_construct(**{**kept, **parts})
