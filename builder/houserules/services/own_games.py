"""The parts of a game of one's own, as changes to its catalogue."""

import unicodedata
import zlib
from collections.abc import Container, Iterable
from dataclasses import dataclass

from django.utils.text import slugify

from builder.houserules.services import changes
from builder.lists.models import new_id
from rules.engine.catalogue import Catalogue, Constraint, Entry, Faction, Game, Option, Stat, Weapon
from rules.engine.constraints.counts import WING
from rules.engine.constraints.points import Points
from rules.engine.glossary import Glossary
from rules.engine.limits import Refused, TooLarge
from rules.engine.rule import KINDS, build, matches_in
from rules.engine.text import titled

#: The key of the setting that chooses a list's faction, and the kind that holds a list to it.
FACTION, OWN_FACTION = "faction", "own-faction"
MOST = {"entries": 2_000, "factions": 100, "stats": 60, "constraints": 1_000, "notes": 1_000}
PLAIN = str.maketrans("‘’“”–—", "''\"\"--", "\u200b\ufeff")
NOUNS = {"entries": "units", "constraints": "limits", "notes": "explanations"}


@dataclass(frozen=True)
class Basics:
    name: str
    summary: str = ""
    accent: str = "teal"
    #: What one point is called.
    unit: str = "point"
    #: The usual size of a list. With none, each player is asked.
    points: int | None = None
    #: Whether one list may hold units of several factions.
    mixed: bool = False


def blank(basics: Basics) -> Catalogue:
    """Its key is random, so that it is no other game's, here or on another server."""
    key = f"{slugify(basics.name)[:40].strip('-_') or 'game'}-{new_id()}"
    empty = Catalogue(
        game=Game(key=key, name=basics.name),
        key=key,
        version=1,
        name=basics.name,
        constraints=(
            Constraint(key="over-budget", kind="points", name="Size of the list"),
            Constraint(
                key="empty-list",
                kind="not-empty",
                name="At least one unit",
                params={"noun": "unit"},
            ),
        ),
    )
    return with_basics(empty, basics)


def basics_of(catalogue: Catalogue) -> Basics:
    game, size = catalogue.game, catalogue.settings.get("points")
    units = (row.params.get("unit") for row in catalogue.constraints if _is_budget(row))
    held = any(row.kind == OWN_FACTION for row in catalogue.constraints)
    return Basics(
        catalogue.name,
        game.summary,
        game.accent,
        next(units, None) or "point",
        size.default if size and isinstance(size.default, int) else None,
        mixed=bool(catalogue.factions) and not held,
    )


def with_basics(catalogue: Catalogue, basics: Basics) -> Catalogue:
    heading = {"name": basics.name, "summary": basics.summary, "accent": basics.accent}
    size = catalogue.settings.get("points") or Option(
        key="points", label="Points", type="int", minimum=1, maximum=1_000_000, primary=True
    )
    terms = {
        "label": titled(f"{basics.unit}s"),
        "default": basics.points,
        "required": basics.points is None,
    }
    constraints = tuple(
        row.model_copy(update={"params": {**row.params, "unit": basics.unit}})
        if _is_budget(row)
        else row
        for row in catalogue.constraints
    )
    changed = changes.with_parts(
        catalogue,
        name=basics.name,
        game=Game.model_validate({"key": catalogue.game.key, **heading}),
        options=(*_other_options(catalogue, "points"), size.model_copy(update=terms)),
        constraints=constraints,
    )
    return with_factions(changed, catalogue.factions, mixed=basics.mixed)


def with_factions(catalogue: Catalogue, factions: Iterable[Faction], *, mixed: bool) -> Catalogue:
    """A list is asked for its faction if it is held to one, or if a limit depends on it."""
    factions = tuple(factions)
    options, constraints = _other_options(catalogue, FACTION), catalogue.constraints
    if mixed or not factions:
        constraints = tuple(row for row in constraints if row.kind != OWN_FACTION)
    elif not any(row.kind == OWN_FACTION for row in constraints):
        constraints += (Constraint(key=OWN_FACTION, kind=OWN_FACTION, name="One faction"),)
    if factions and (not mixed or any(FACTION in row.when for row in constraints)):
        choice = Option(
            key=FACTION,
            label="Faction",
            type="choice",
            choices=tuple((faction.key, faction.name) for faction in factions),
            default=None if factions[1:] else factions[0].key,
            required=bool(factions[1:]),
            primary=True,
            personal=True,
        )
        options = (choice, *options)
    return changes.with_parts(
        catalogue, factions=factions, options=options, constraints=constraints
    )


def remove_faction(catalogue: Catalogue, key: str) -> Catalogue:
    name = catalogue.faction_name(key)
    if any(entry.faction == key for entry in catalogue.entries):
        raise Refused(f"{name} still has units. Move or remove them first.")
    for row in catalogue.constraints:
        named = (faction for match in matches_in(build(row)) for faction in match.factions)
        if key in (*named, *row.when.get(FACTION, ())):
            raise Refused(f"The limit “{row.name}” names {name}. Change or remove it first.")
    others = (faction for faction in catalogue.factions if faction.key != key)
    return with_factions(catalogue, others, mixed=basics_of(catalogue).mixed)


def remove_stat(catalogue: Catalogue, stat: Stat) -> Catalogue:
    """The units or weapons lose their values for it."""
    document = catalogue.model_dump()
    document["stats"] = [one.model_dump() for one in catalogue.stats if one != stat]
    for entry in document["entries"]:
        for holder in [entry] if stat.of == "entry" else entry["weapons"]:
            holder["stats"].pop(stat.key, None)
    return Catalogue.model_validate(document)


def armoury(catalogue: Catalogue) -> dict[str, Weapon]:
    """Each distinct weapon that a unit carries, under a key made from all its figures."""
    return {weapon_key(weapon): weapon for entry in catalogue.entries for weapon in entry.weapons}


def weapon_key(weapon: Weapon) -> str:
    figures = weapon.model_dump(exclude={"stats"}), sorted(weapon.stats.items())
    return f"{key_for(weapon.name)}-{zlib.crc32(repr(figures).encode()):08x}"


def rearm(
    catalogue: Catalogue, old: Weapon | None, new: Weapon, carriers: Container[str]
) -> Catalogue:
    """`new` takes the place of `old`, on the `carriers` and no others."""
    entries = []
    for entry in catalogue.entries:
        if entry.key not in carriers:
            weapons = [weapon for weapon in entry.weapons if weapon != old]
        elif old in entry.weapons:
            weapons = [new if weapon == old else weapon for weapon in entry.weapons]
        else:
            weapons = [*entry.weapons, *([] if new in entry.weapons else [new])]
        entries.append(entry.model_copy(update={"weapons": tuple(weapons)}))
    return changes.put_entries(catalogue, entries)


def explanations(catalogue: Catalogue) -> list[tuple[str, str]]:
    """Each trait or rule with its text, and then the traits that have none."""
    found = [(note.topic, note.text) for note in catalogue.notes if note.when is None]
    glossary = Glossary({}, catalogue.notes)
    holders: list[Entry | Weapon] = [*catalogue.entries, *armoury(catalogue).values()]
    traits = dict.fromkeys(trait for holder in holders for trait in holder.traits)
    return found + [(trait, "") for trait in traits if not glossary.find(trait)]


def key_for(name: str, taken: Container[str] = (), folder: str = "") -> str:
    """A key that a later version gives to the same name, and to no other, in any alphabet."""
    name = same(name)
    mark = "" if name.isascii() and slugify(name) else f"{zlib.crc32(name.encode()):08x}"
    return changes.free_key(f"{name[:50]} {mark}", taken, folder)


def kind_for(type_name: str) -> str:
    """An entry's kind, for the type that its owner gave it."""
    kind = key_for(type_name) if type_name else "unit"
    # The engine counts that kind by its flights.
    return f"{kind}s" if kind == WING else kind


def same(name: str) -> str:
    """Equal for two names that differ only in case, spacing or the style of their quotes."""
    return " ".join(unicodedata.normalize("NFKC", name).casefold().translate(PLAIN).split())


def require_sound(before: Catalogue, after: Catalogue) -> None:
    """Refuse a game past its size, or a change that leaves a limit with nothing to apply to."""
    for part, most in MOST.items():
        if len(getattr(after, part)) > max(most, len(getattr(before, part))):
            raise TooLarge(f"A game can have {most:,} {NOUNS.get(part, part)}.")
    for row in after.constraints:
        for match in matches_in(build(row)) if row.kind != "not-empty" else ():
            if not any(after.covered(match)) and any(before.covered(match)):
                raise Refused(
                    f"The limit “{row.name}” would be left with no unit to apply to. "
                    "Change or remove it first."
                )


def _is_budget(row: Constraint) -> bool:
    return issubclass(KINDS[row.kind], Points)


def _other_options(catalogue: Catalogue, setting: str) -> tuple[Option, ...]:
    return tuple(o for o in catalogue.options if o.match is not None or o.key != setting)
