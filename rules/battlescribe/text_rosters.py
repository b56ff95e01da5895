"""A text export as a list on one game's data, with its stated costs compared."""

import re
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace
from decimal import Decimal

from rules.battlescribe import rosters
from rules.battlescribe.choices import force_key
from rules.battlescribe.options import Option
from rules.battlescribe.saved import Item, SavedRoster, Source
from rules.battlescribe.system import POINTS, Catalogue, System
from rules.battlescribe.text_exports import Costs, Force, Line, TextExport, folded, mention
from rules.battlescribe.text_names import names_of
from rules.battlescribe.text_styles import Style
from rules.battlescribe.text_units import Pick, Units
from rules.battlescribe.tree import Tree
from rules.battlescribe.values import ZERO
from rules.engine.comparison import Comparison, Difference
from rules.engine.dataformat import TextMatch
from rules.engine.limits import Limits
from rules.engine.roster import Roster, new_id, walk
from rules.engine.text import listed

#: The most names in one remark.
MOST_NAMED = 10


def match(export: TextExport, system: System, limits: Limits) -> TextMatch | None:
    """None unless the data has the text's catalogue, and at least half of its units."""
    playable = [c for c in system.catalogues.values() if c.forces and not c.library]
    named = [c for c in playable if export.may_use([c.name])]
    if not named:
        return None
    matcher = _Matcher(export, system, named, limits)
    lines = [line for force in export.forces for line in force.units]
    units = [line for line in lines if line.costs] or lines
    found = sum(any(matcher.has(c, line) for c in named) for line in units)
    if not found or 2 * found < len(units):
        return None
    roster, _ = rosters.convert(matcher.saved(), system, limits)
    comparison = matcher.comparison(roster)
    fit = found, -matcher.units.unmatched, -len(comparison.entries) - len(comparison.changed_totals)
    return TextMatch(roster, comparison, fit, matcher.doubt)


class _Matcher:
    def __init__(
        self, export: TextExport, system: System, catalogues: list[Catalogue], limits: Limits
    ) -> None:
        self.export, self.system, self.catalogues, self.limits = export, system, catalogues, limits
        self.units = Units(export.style, limits)
        self.standing = {one: _standing(one.name, export.factions) for one in catalogues}
        self.doubt = ""
        self.remarks: list[str] = []
        self.cost_limits: dict[str, Decimal] = {}
        #: The costs that the text states, by a unit's entry and the cost type.
        self.stated: dict[tuple[str, str], Decimal] = defaultdict(Decimal)
        self.kinds = dict.fromkeys(POINTS, system.points_type) if system.points_type else {}
        self.kinds |= {kind.name.casefold(): key for key, kind in system.cost_types.items()}

    def has(self, catalogue: Catalogue, line: Line) -> bool:
        return self.units.named(catalogue.contents, line.text) is not None

    def saved(self) -> SavedRoster:
        root, name = Pick(None), self.export.name
        #: The latest force at each level, with its entry.
        above: list[tuple[Pick, Option]] = []
        for force in self.export.forces:
            catalogue = self._catalogue(force)
            level, option = self._kind(force, catalogue, [entry for _, entry in above])
            pick = Pick(None, entry=force_key(option or self._usual(catalogue), catalogue))
            (above[level - 1][0] if level else root).children.append(pick)
            above[level:] = [(pick, option)] if option else []
            if force.heading and not option:
                self.units.unknown(pick, force.heading.number, force.heading.text)
            if force is self.export.forces[0]:
                self._opening(pick, catalogue, option)
                name = name.removeprefix(f"{catalogue.name} - ")
            for line in force.units:
                unit = self.units.unit(pick, catalogue.contents, line)
                if unit.option:
                    for kind, cost in self._costs(line.costs).items():
                        self.stated[unit.option.key, kind] += cost
        self.units.complete(root)
        return SavedRoster(
            id="",
            name=name[: self.limits.name],
            notes="\n".join(self.export.notes),
            system=Source(self.system.id, self.system.name, ""),
            catalogues=(),
            totals={},
            limits=self._defaults() | self.cost_limits,
            cost_names={},
            forces=tuple(map(_item, root.children)),
        )

    def comparison(self, roster: Roster) -> Comparison:
        tree = Tree(self.system, roster.selections, rosters.limits_of(roster.settings, self.system))
        units = defaultdict(list)
        for selection in walk(roster.selections):
            if (node := tree.nodes.get(selection.id)) and node.parent is node.force:
                units[selection.entry].append(node)
        entries = []
        for (entry, kind), stated in self.stated.items():
            nodes = units[entry]
            if nodes and stated != (now := sum((node.total(kind) for node in nodes), ZERO)):
                found = self._difference(nodes[0].name, kind, stated, now)
                ids = tuple(node.selection.id for node in nodes)
                entries.append(replace(found, entry=entry, selections=ids))
        totals = tuple(
            self._difference("The total", kind, stated, tree.totals[kind])
            for kind, stated in self._costs(self.export.totals).items()
        )
        return Comparison(totals, tuple(entries), tuple(dict.fromkeys(self._remarks())))

    def _remarks(self) -> Iterator[str]:
        if count := self.units.unmatched:
            yield (
                "1 part of the text matches nothing, and is kept as unknown."
                if count == 1
                else f"{count:,} parts of the text match nothing, and are kept as unknown."
            )
        yield from self.remarks
        if self.units.added:
            yield f"Not in the text, but compulsory, so added: {_some(self.units.added)}."
        if self.units.doubtful:
            names = _some(self.units.doubtful)
            yield f"Entries of different costs share a name. Check that these are right: {names}."

    def _catalogue(self, force: Force) -> Catalogue:
        """The one that its heading names, or else the named one that has most of its units."""
        heading = force.heading.text if force.heading else ""
        ranks = {
            catalogue: (
                mention(catalogue.name, heading),
                sum(self.has(catalogue, line) for line in force.units),
                self.standing[catalogue],
            )
            for catalogue in self.catalogues
        }
        top = max(ranks.values())
        best = [catalogue for catalogue, rank in ranks.items() if rank == top]
        if len(best) > 1:
            self.doubt = f"The text fits the catalogues {_some([c.name for c in best])} equally."
        if self.export.style is Style.BATTLESCRIBE and not top[0] and force.heading:
            force.units.insert(0, Line(force.heading.number, f"The catalogue of {heading}"))
        return best[0]

    def _kind(
        self, force: Force, catalogue: Catalogue, above: list[Option]
    ) -> tuple[int, Option | None]:
        """The force's entry, and how many forces it is within."""
        texts = [force.heading.text] if force.heading else [o.text for o in self.export.opening]
        # The catalogue follows in brackets, and the name may have brackets of its own.
        starts = (t[: m.start()] for t in texts for m in re.finditer(r" \(|$", t))
        places = [catalogue.forces, *(option.forces for option in above)]
        for name in map(folded, sorted(starts, key=len, reverse=True)):
            for level, options in reversed(list(enumerate(places))):
                if found := [option for option in options if name in map(folded, names_of(option))]:
                    return level, min(found, key=lambda option: option.hidden)
        return 0, None

    def _usual(self, catalogue: Catalogue) -> Option:
        """The game system's first kind of force, or else the catalogue's."""
        shown = [option for option in catalogue.forces if not option.hidden] or catalogue.forces
        usual = min(shown, key=lambda option: option.target.source is not self.system.source)
        if len(shown) > 1:
            self.remarks.append(f"The text names no known force, so “{usual.name}” is assumed.")
        return usual

    def _opening(self, force: Pick, catalogue: Catalogue, kind: Option | None) -> None:
        for line in self.export.opening:
            size = self._costs(line.costs) if self.export.style is Style.APP else {}
            is_size = bool(size) and not self.cost_limits and not self.has(catalogue, line)
            self.cost_limits |= size if is_size else {}
            if self.units.setting(force, catalogue.contents, line) or is_size:
                continue
            # A line may name the faction above the catalogue, as “Order” is above “Order - Navy”.
            known = {*catalogue.name.split(" - "), kind.name if kind else ""}
            names_faction = any(mention(one.name, line.text) for one in self.catalogues)
            if not names_faction and folded(line.text) not in map(folded, known):
                self.units.unit(force, catalogue.contents, line)

    def _defaults(self) -> dict[str, Decimal]:
        types = self.system.cost_types.items()
        return {key: kind.default_limit for key, kind in types if kind.default_limit is not None}

    def _costs(self, costs: Costs) -> dict[str, Decimal]:
        for name in sorted(costs.keys() - self.kinds.keys()):
            self.remarks.append(f"The data has no cost called “{name[:40]}”.")
        return {self.kinds[name]: cost for name, cost in costs.items() if name in self.kinds}

    def _difference(self, name: str, kind: str, stated: Decimal, now: Decimal) -> Difference:
        unit = self.system.cost_types[kind].name
        return Difference(name, unit, _plain(stated), _plain(now))


def _standing(catalogue: str, lines: list[str]) -> tuple[int, ...]:
    """Higher for a later line, as a faction comes before its subfaction, and for a fuller name."""
    found = ((number, mention(catalogue, line)) for number, line in enumerate(lines))
    return max((number, parts, -catalogue.count(" - ")) for number, parts in found if parts)


def _item(pick: Pick) -> Item:
    entry = pick.option.key if pick.option else pick.entry
    return Item(new_id(), entry, "", "", "", pick.number, {}, tuple(map(_item, pick.children)))


def _some(names: list[str]) -> str:
    shown = [f"“{name}”" for name in dict.fromkeys(names)]
    if len(shown) > MOST_NAMED:
        shown[MOST_NAMED:] = [f"{len(shown) - MOST_NAMED:,} more"]
    return listed(shown)


def _plain(number: Decimal) -> int | float:
    return int(number) if number == int(number) else round(float(number), 4)
