"""A workbook's weapons, and the units that carry them."""

import re

from builder.houserules.gamesheet import names
from builder.houserules.gamesheet.tables import Workbook
from builder.houserules.gamesheet.units import Unit
from builder.houserules.gamesheet.words import Words, some
from builder.houserules.services import own_games
from builder.houserules.services.own_games import same
from rules.engine.catalogue import Catalogue, Entry, Weapon
from rules.engine.limits import Refused

PAIR = re.compile(r"\w\s*[&+/]\s*[^\W\d]|\s(and|or)\s", re.IGNORECASE)


def armed(
    book: Workbook, base: Catalogue, words: Words, units: list[Unit], entries: list[Entry]
) -> list[Entry]:
    shared, own = _weapons(book, words, units)
    has_sheet, used, bare = bool(book.of("weapons")), set(), list[str]()
    earlier = {same(weapon.name): weapon for weapon in own_games.armoury(base).values()}
    found = []
    for at, (unit, entry) in enumerate(zip(units, entries, strict=True)):
        had = {same(weapon.name): weapon for weapon in entry.weapons}
        known = shared | own[at] if has_sheet else earlier | had
        carried = [weapon.name for weapon in entry.weapons if not own[at]]
        if "weapons" in unit.table.header:
            with unit.table.cell(unit.row, "weapons") as text:
                carried = names.weapon_names(text, known)
        carried += [w.name for key, w in own[at].items() if key not in map(same, carried)]
        used |= set(map(same, carried))
        bare += [name for name in carried if same(name) not in known]
        weapons = (known.get(same(n)) or Weapon(name=words.spelt("weapon", n)) for n in carried)
        found.append(entry.model_copy(update={"weapons": tuple(weapons)}))
    if has_sheet and bare:
        book.report.remarks.append(f"Not among the weapons, so with no stats: {some(bare)}.")
    named = (weapon.name for entry in found for weapon in entry.weapons)
    described = {*shared, *(key for weapons in own for key in weapons)}
    if pairs := [
        f"“{name}”" for name in named if PAIR.search(name) and same(name) not in described
    ]:
        book.report.remarks.append(f"Read as one weapon: {some(pairs)}. For two, use a comma.")
    if spare := [weapon.name for key, weapon in shared.items() if key not in used]:
        book.report.remarks.append(f"No unit carries these, so they are left out: {some(spare)}.")
    return found


def _weapons(
    book: Workbook, words: Words, units: list[Unit]
) -> tuple[dict[str, Weapon], list[dict[str, Weapon]]]:
    """Those that any unit may name, and for each unit those whose row names it."""
    shared: dict[str, Weapon] = {}
    own: list[dict[str, Weapon]] = [{} for _ in units]
    named: dict[str, list[int]] = {}
    for at, unit in enumerate(units):
        named.setdefault(same(unit.name), []).append(at)
    for table in book.of("weapons"):
        words.declare(table, "weapon")
        for row in table.rows:
            homes = [] if table.line(row, "unit") else [shared]
            with table.cell(row, "unit") as text:
                faction = same(table.line(row, "faction"))
                for name in [text] if same(text) in named else names.split(text):
                    places = named.get(same(name), ())
                    places = [n for n in places if _is_of(units[n], faction)]
                    if not places:
                        raise Refused(
                            f"There is no unit called “{name}”{faction and ' in that faction'}."
                        )
                    homes += [own[at] for at in places]
            with table.cell(row, "name"):
                if not (name := table.line(row, "name")):
                    raise Refused("This row has no name.")
                stats, traits = words.figures(table, row, "weapon"), words.traits(table, row)
                weapon = Weapon(name=name, stats=stats, traits=traits)
                if any(home.setdefault(same(name), weapon) != weapon for home in homes or [shared]):
                    raise Refused(
                        "An earlier row gives this weapon other stats. Rename one, "
                        "or say whose each is in a “Unit” column."
                    )
    return shared, own


def _is_of(unit: Unit, faction: str) -> bool:
    """An empty cell fits any unit, and “Any” only those with no faction."""
    return same(unit.faction) == (faction if names.is_faction(faction) else "") or not faction
