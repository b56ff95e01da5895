"""A game that is only rows: its cards show the stats and weapons that it declares."""

from collections.abc import Iterator
from dataclasses import replace

from rules.engine.arcs import outline, typed_arcs
from rules.engine.catalogue import Entry, Weapon
from rules.engine.force import Pick
from rules.engine.logic import Logic
from rules.engine.sheet import Card, Profile, Table, Track
from rules.engine.table.layout import Layout
from rules.engine.table.tracks import in_action, unit_of
from rules.engine.table.units import by_heading, removable, side

#: How many stats fit on an entry's one line.
BRIEF = 6


class PlainGame(Logic):
    leans = {"big": "Costly units", "many": "Many units"}

    def appeal(self, pick: Pick, share: float, lean: str) -> float:
        return float(share ** {"big": 1.4, "many": 0.6}.get(lean, 1))

    def heading(self, pick: Pick) -> str:
        return super().heading(pick) or pick.entry.group

    def offer_group(self, entry: Entry) -> tuple[int, str]:
        """Headings come in the order in which the game first uses them."""
        if "group order" not in self.force.memo:
            groups = dict.fromkeys(one.group for one in self.catalogue.entries)
            self.force.memo["group order"] = {group: at for at, group in enumerate(groups)}
        return self.force.memo["group order"][entry.group], entry.group

    def figures(self, entry: Entry) -> tuple[tuple[str, str], ...]:
        return (*self._stats(entry), *entry.details)[:BRIEF]

    def profile(self, pick: Pick) -> Profile:
        plain, extras = self.plain_profile(pick), list(_extras(pick))
        weapons = tuple(w for one in (pick, *(e for e, _ in extras)) for w in one.entry.weapons)
        tables = (self._weapon_table(weapons),) if weapons else ()
        return replace(
            plain,
            stats=(*self._stats(pick.entry), *plain.stats),
            tables=tables,
            remarks=(*(("With", self._about(*extra)) for extra in extras), *plain.remarks),
            diagram=outline(tables[0].arcs) if tables else None,
        )

    def miniatures(self, pick: Pick) -> int:
        return pick.entry.per_purchase

    def tracks(self, pick: Pick) -> tuple[Track, ...]:
        """The game does not say which track decides when a unit is lost, unless it has only one."""
        tracked = [stat for stat in self.catalogue.stats_of("entry").values() if stat.track]
        state = f"No {tracked[0].label.lower()} left" if len(tracked) == 1 else ""
        return tuple(
            Track(f"stat-{stat.key}", stat.label, boxes, empty_state=state)
            for stat in tracked
            if (boxes := pick.entry.number(stat.key) or 0) > 0
        )

    def layout(self, cards: tuple[Card, ...]) -> Layout:
        units = by_heading(
            unit_of(card)
            if any(track.empty_state for track in card.tracks)
            else removable(unit_of(card), "Out of action")
            for card in cards
        )
        return side(units, (in_action(units),))

    def _about(self, extra: Pick, number: int) -> str:
        name = extra.selection.name.strip() or extra.entry.name
        plain = self.plain_profile(extra)
        stats = (f"{label} {text}" for label, text in (*self._stats(extra.entry), *plain.stats))
        more = (*stats, *plain.traits, *extra.entry.abilities, extra.selection.notes.strip())
        name = f"{number} \u00d7 {name}" if number > 1 else name
        return f"{name} ({about})" if (about := ", ".join(filter(None, more))) else name

    def _stats(self, entry: Entry) -> list[tuple[str, str]]:
        declared = self.catalogue.stats_of("entry").items()
        return [(stat.label, str(entry.stats[key])) for key, stat in declared if key in entry.stats]

    def _weapon_table(self, weapons: tuple[Weapon, ...]) -> Table:
        columns: list[tuple[str, list[int | str | None]]] = [
            ("Weapon", [weapon.name for weapon in weapons]),
            ("Arc", [weapon.arc or None for weapon in weapons]),
            ("Range", [weapon.range for weapon in weapons]),
            ("Dice", [weapon.dice for weapon in weapons]),
            *(
                (stat.label, [weapon.stats.get(key) for weapon in weapons])
                for key, stat in self.catalogue.stats_of("weapon").items()
            ),
            ("Traits", [", ".join(weapon.traits) or None for weapon in weapons]),
        ]
        filled = [column for column in columns if any(cell is not None for cell in column[1])]
        rows = zip(*(cells for _, cells in filled), strict=True)
        return Table(
            "",
            tuple(label for label, _ in filled),
            tuple(tuple("" if cell is None else str(cell) for cell in row) for row in rows),
            tuple(typed_arcs(weapon.arc) for weapon in weapons),
            arc_column=1,
        )


def _extras(pick: Pick, copies: int = 1) -> Iterator[tuple[Pick, int]]:
    """All that stands inside one copy of the pick, each with how many there are."""
    for child in pick.children:
        yield child, child.count * copies
        yield from _extras(child, child.count * copies)
