"""A unit's stat block, with the weapons, armour and attributes that it holds."""

from collections.abc import Iterator
from dataclasses import replace

from rules.engine.catalogue import Catalogue
from rules.engine.force import Pick
from rules.engine.sheet import Profile, Table

UNITS = ("leader", "infantry", "vehicle")
EQUIPMENT = ("weapon", "body-armour", "attribute")
FACINGS = {
    "armour_front": "Front",
    "armour_side": "Side",
    "armour_rear": "Rear",
    "armour_deck": "Deck",
}
#: The options that do not stand among the plain stats.
SHOWN_APART = (*FACINGS, "morale_cost", "morale_per")
NOT_ENTERED = "\u2013"
BLANK = "_____"
TEAM_SIZE = 2


def of_unit(unit: Pick, plain: Profile, catalogue: Catalogue) -> Profile:
    held: dict[str, list[Pick]] = {kind: [] for kind in (*EQUIPMENT, "extra")}
    for child in unit.children:
        held.get(child.entry.kind, held["extra"]).append(child)
    stats, remarks = list(plain.stats), list(plain.remarks)
    morale = catalogue.options_of[unit.entry.key].get("morale")
    if morale and not unit.options["morale"]:
        stats.append((morale.label, NOT_ENTERED))
    for armour in held["body-armour"]:
        stats.append(("Armour", _text(armour, "protection") or NOT_ENTERED))
        about = (_name(armour), f"tech level {_text(armour, 'tech_level')}", _effect(armour))
        remarks.append(("Body armour", ", ".join(filter(None, about))))
    bought = [_counted(child) for child in (*held["attribute"], *held["extra"])]
    innate = (*plain.traits, *["Team"] * (unit.number("figures") == TEAM_SIZE))
    traits = (*(trait for trait in innate if trait not in bought), *bought)
    explained = (child for child in (*held["weapon"], *held["attribute"]) if _effect(child))
    remarks += [(_name(child), _effect(child)) for child in explained]
    tables = (*plain.tables, *_armour(unit), *_weapons(held["weapon"]))
    return Profile(tuple(stats), traits, tables, tuple(remarks))


def of_salvo(salvo: Pick, plain: Profile, catalogue: Catalogue) -> Profile:
    """No source gives its figures, so those not entered are blanks to write in."""
    options = catalogue.options_of[salvo.entry.key].values()
    blanks = ((o.label, BLANK) for o in options if o.type == "text" and not salvo.options[o.key])
    return replace(plain, stats=(*plain.stats, *blanks))


def _armour(unit: Pick) -> Iterator[Table]:
    if unit.entry.kind == "vehicle":
        dice = (_text(unit, key).lower() or "None" for key in FACINGS)
        yield Table("Armour", tuple(FACINGS.values()), (tuple(dice),))


def _weapons(weapons: list[Pick]) -> Iterator[Table]:
    rows = tuple(
        (
            _name(weapon),
            str(weapon.count * (weapon.multiplier("figures") if _each_figure(weapon) else 1)),
            _text(weapon, "firepower") or NOT_ENTERED,
            _text(weapon, "tech_level"),
        )
        for weapon in weapons
    )
    if rows:
        yield Table("", ("Weapon", "Number", "Firepower", "Tech level"), rows)


def _each_figure(pick: Pick) -> bool:
    return pick.options.get("per") == "figure"


def _text(pick: Pick, key: str) -> str:
    return str(pick.options.get(key) or "").strip()


def _effect(pick: Pick) -> str:
    """With what a club has written on its own entry."""
    details = (f"{label} {text}" for label, text in pick.entry.details)
    parts = (_text(pick, "effect"), *details, *pick.entry.traits, *pick.entry.abilities)
    return ", ".join(filter(None, parts))


def _name(pick: Pick) -> str:
    return pick.selection.name.strip() or pick.entry.name


def _counted(pick: Pick) -> str:
    return (f"{pick.count} \u00d7 " if pick.count > 1 else "") + _name(pick)
