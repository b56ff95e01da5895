"""The rules page for BattleScribe data: its entries, its revisions and its warnings."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import cached_property

from rules.battlescribe import display, listing
from rules.battlescribe.quotes import Quotes
from rules.battlescribe.system import System
from rules.battlescribe.tree import Tree
from rules.engine import edits
from rules.engine.calculators import Calculator
from rules.engine.protocol import Article, EntryPage, EntryRow, Evaluator, Offer, Start
from rules.engine.roster import Roster, Selection
from rules.engine.search import keywords
from rules.engine.sheet import Profile, Table
from rules.engine.text import counted
from rules.engine.wording import sentence

MOST_WARNINGS = 50
#: In a game with more entries than this, figures are worked out for one faction at a time.
MOST_AT_ONCE = 400


class BattleScribeReference:
    charts: tuple[Table, ...] = ()
    collectable: Mapping[str, str] = {}
    breakdown: Calculator | None = None
    cost_label = "Cost"
    stat_labels: tuple[str, ...] = ()

    def __init__(self, evaluator: Evaluator, system: System) -> None:
        self.evaluator, self.system = evaluator, system
        self._rows: dict[str, EntryRow] = {}
        self._priced: dict[str, Offer] = {}
        self._forces: dict[str, tuple[Selection, ...]] = {}

    @cached_property
    def articles(self) -> tuple[Article, ...]:
        system = self.system
        files = [(system.name, system.revision)]
        files += [(one.name, one.revision) for one in system.catalogues.values()]
        revisions = [f"{name} is at revision {revision}." for name, revision in files]
        text = "These rules come from BattleScribe files, and were not checked against the books."
        found = [Article("The data", "fan", text, tuple(revisions))]
        if system.unsupported:
            uses = tuple(map(sentence, system.passed_over))
            text = (
                "Battleline passes over these. Where one may change what a unit costs or whether "
                "it is allowed, the verdict names the unit, for you to check in the book."
            )
            found.append(Article("Rules that are not applied", "missing", text, uses))
        if system.warnings:
            shown = tuple(system.warnings[:MOST_WARNINGS])
            text = f"Battleline passed over {counted(len(system.warnings), 'fault')} in the files."
            found.append(Article("Faults in the data", "missing", text, shown))
        return tuple(found)

    @cached_property
    def entries(self) -> tuple[Offer, ...]:
        return tuple(offer for offer, _ in self._found.values())

    def has_figures(self, offers: Sequence[Offer]) -> bool:
        return len(self._found) <= MOST_AT_ONCE or len({offer.faction for offer in offers}) <= 1

    def priced(self, offer: Offer) -> Offer:
        if offer.entry not in self._priced:
            listed = self._found[offer.entry][1]
            force = self._tree(listed).root.children[0]
            costs = Quotes(force).price(force.probe(force.contents.entries[listed.entry])).costs
            cost, rank = display.cost_text(self.system, costs), display.rank(self.system, costs)
            self._priced[offer.entry] = replace(offer, cost=cost, rank=rank)
        return self._priced[offer.entry]

    @cached_property
    def starts(self) -> tuple[Start, ...]:
        """Each catalogue with the first kind of force that it offers."""
        first: dict[str, str] = {}
        for offer in self.evaluator.evaluate(Roster("")).offers(None):
            first.setdefault(offer.faction, offer.entry)
        return tuple(Start(name, name, entry=first[name]) for name in sorted(first) if name)

    @property
    def dated(self) -> bool:
        return False

    @cached_property
    def facets(self) -> Mapping[str, Mapping[str, str]]:
        playable = {key: one.name for key, one in self.system.catalogues.items() if not one.library}
        names = {one.entry.rpartition("::")[2]: offer for offer, one in self._found.values()}
        entries = {key: f"{offer.title} ({offer.faction})" for key, offer in names.items()}
        return {
            "factions": playable,
            "entries": dict(sorted(entries.items(), key=lambda pair: pair[1])),
            "kinds": {"unit": "Unit", "model": "Model", "upgrade": "Upgrade"},
            "levels": {offer.group: offer.group for offer in self.entries if offer.group},
        }

    def row(self, entry: str) -> EntryRow:
        if entry not in self._rows:
            offer, listed = self._found[entry]
            profile = self._profile(listed)
            # A profile with few columns is drawn as a row of a table, and not as a stat line.
            namesakes = (
                tuple(zip(table.columns[1:], cells, strict=True))
                for table in profile.tables
                for name, *cells in table.rows
                if name == offer.title
            )
            self._rows[entry] = EntryRow(dict(profile.stats or next(namesakes, ())), profile.traits)
        return self._rows[entry]

    def page(self, entry: str) -> EntryPage | None:
        if entry not in self._found:
            return None
        offer, listed = self._found[entry]
        provenance = "From the data files, as it is first added."
        return EntryPage(self.priced(offer), self._profile(listed), provenance)

    @cached_property
    def _found(self) -> dict[str, tuple[Offer, listing.Listed]]:
        """Every root entry, keyed "CATALOGUE/ENTRY"."""
        found = {}
        for catalogue, entries in listing.of_system(self.system).items():
            faction = self.system.catalogues[catalogue].name
            for one in entries:
                key = f"{catalogue}/{one.entry}"
                words = f"{keywords(one.name, one.group)},{keywords(faction)}"
                found[key] = Offer(key, one.name, one.group, faction, keywords=words), one
        return found

    def _tree(self, listed: listing.Listed) -> Tree:
        """A new one each time, as threads cannot share a tree."""
        if listed.force not in self._forces:
            self._forces[listed.force] = listing.empty_force(self.system, listed.force).selections
        return Tree(self.system, self._forces[listed.force], {})

    def _profile(self, listed: listing.Listed) -> Profile:
        tree = self._tree(listed)
        force, roster = tree.root.children[0], Roster("", selections=tree.selections)
        if (new := tree.create(force, listed.entry)) is None:
            return Profile()
        roster = edits.add(roster, force.selection.id, new, stack=False)
        return self.evaluator.evaluate(roster).profile(new.id)
