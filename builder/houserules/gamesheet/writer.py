"""A game as a workbook that reads back as the same game."""

from collections import Counter
from collections.abc import Iterator

from builder.core import spreadsheets
from builder.houserules.gamesheet import columns, limits, names
from builder.houserules.services import own_games, own_limits
from builder.houserules.services.own_games import same
from rules.engine.catalogue import Catalogue, Weapon

Rows = Iterator[list[str | int | None]]


def workbook(catalogue: Catalogue) -> bytes:
    limit_columns = ("limit", "number", "of", "other", "faction", "severity")
    return spreadsheets.write_workbook(
        {
            "Units": _units(catalogue),
            "Weapons": _weapons(catalogue),
            "Limits": [_headings(columns.LIMITS, *limit_columns), *limits.rows(catalogue)],
            "Rules": [_headings(columns.RULES, "name", "text"), *own_games.explanations(catalogue)],
            "Game": _game(catalogue),
        }
    )


def unwritten(catalogue: Catalogue) -> list[str]:
    """The names of the game's limits that a sheet has no words for."""
    standard = ("points", "not-empty", own_games.OWN_FACTION)
    rows = (row for row in catalogue.constraints if row.kind not in standard)
    return [row.name for row in rows if not own_limits.limits_of(row)]


def _headings(layout: columns.Layout, *wanted: str) -> list[str]:
    return [layout[name][0] for name in wanted]


def _units(catalogue: Catalogue) -> Rows:
    stats = catalogue.stats_of("entry")
    yield [
        *_headings(columns.UNITS, "name", "faction", "type", "cost"),
        *(f"{stat.label} (boxes)" if stat.track else stat.label for stat in stats.values()),
        *_headings(columns.UNITS, "weapons", "traits", "notes", "id"),
    ]
    for entry in catalogue.entries:
        heading = entry.name, catalogue.name_of(entry.faction), entry.group, entry.cost
        yield [*heading, *map(entry.stats.get, stats), *names.unit_lists(entry).values(), entry.key]


def _weapons(catalogue: Catalogue) -> Rows:
    stats, weapons = catalogue.stats_of("weapon"), own_games.armoury(catalogue).values()
    yield [
        *_headings(columns.WEAPONS, "name"),
        *(stat.label for stat in stats.values()),
        *_headings(columns.WEAPONS, "traits", "unit", "faction"),
    ]

    def profile(weapon: Weapon) -> list[str | int | None]:
        return [weapon.name, *map(weapon.stats.get, stats), names.joined(weapon.traits)]

    profiles = Counter(same(weapon.name) for weapon in weapons)
    for weapon in weapons:
        if profiles[same(weapon.name)] == 1:
            yield profile(weapon)
            continue
        for entry in (entry for entry in catalogue.entries if weapon in entry.weapons):
            yield [*profile(weapon), entry.name, catalogue.name_of(entry.faction) or "Any"]


def _game(catalogue: Catalogue) -> Rows:
    basics = own_games.basics_of(catalogue)
    values: dict[str, str | int | None] = {
        **vars(basics),
        "mixed": "Yes" if basics.mixed else "No",
        "factions": names.joined(faction.name for faction in catalogue.factions),
    }
    yield ["Setting", "Value"]
    yield from ([labels[0], values[name]] for name, labels in columns.GAME.items())
