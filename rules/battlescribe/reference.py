"""The rules page for BattleScribe data: its entries, its revisions and its warnings."""

from collections.abc import Iterator, Mapping
from dataclasses import replace
from functools import cached_property

from rules.battlescribe.system import System
from rules.engine.calculators import Calculator
from rules.engine.protocol import Article, EntryPage, EntryRow, Evaluation, Evaluator, Offer, Start
from rules.engine.roster import Roster
from rules.engine.search import keywords
from rules.engine.sheet import Table
from rules.engine.text import counted
from rules.engine.wording import sentence

MOST_WARNINGS = 50
#: For each catalogue, this many kinds of force are searched for entries.
FORCES_SEARCHED = 12


class BattleScribeReference:
    charts: tuple[Table, ...] = ()
    collectable: Mapping[str, str] = {}
    breakdown: Calculator | None = None
    cost_label = "Cost"
    stat_labels: tuple[str, ...] = ()

    def __init__(self, evaluator: Evaluator, system: System) -> None:
        self.evaluator, self.system = evaluator, system
        self._rows: dict[str, EntryRow] = {}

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
        return tuple(offer for offer, _, _ in self._found.values())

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
        names = {key.rpartition("::")[2]: offer for offer, _, key in self._found.values()}
        entries = {key: f"{offer.title} ({offer.faction})" for key, offer in names.items()}
        return {
            "factions": playable,
            "entries": dict(sorted(entries.items(), key=lambda pair: pair[1])),
            "kinds": {"unit": "Unit", "model": "Model", "upgrade": "Upgrade"},
            "levels": {offer.group: offer.group for offer in self.entries if offer.group},
        }

    def row(self, entry: str) -> EntryRow:
        if entry not in self._rows:
            offer, evaluation, key = self._found[entry]
            profile = evaluation.preview(key)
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
        offer, evaluation, key = self._found[entry]
        return EntryPage(
            offer, evaluation.preview(key), "From the data files, as it is first added."
        )

    @cached_property
    def _found(self) -> dict[str, tuple[Offer, Evaluation, str]]:
        """Every root entry, keyed "CATALOGUE/ENTRY".

        An entry's name and cost can depend on the force, so each is found by evaluating an empty
        force. The values are the offer, that evaluation, and the entry's key within it.
        """
        found: dict[str, tuple[Offer, Evaluation, str]] = {}
        for catalogue, evaluation, place in self._forces():
            name = (
                self.system.catalogues[catalogue].name
                if catalogue in self.system.catalogues
                else self.system.name
            )
            for offer in evaluation.offers(place):
                if not offer.entry.startswith("force:"):
                    key, words = f"{catalogue}/{offer.entry}", f"{offer.keywords},{keywords(name)}"
                    listed = replace(offer, entry=key, faction=name, keywords=words, obstacle="")
                    found.setdefault(key, (listed, evaluation, offer.entry))
        return found

    def _forces(self) -> Iterator[tuple[str, Evaluation, str]]:
        blank = self.evaluator.evaluate(Roster(""))
        kinds: dict[str, list[str]] = {}
        for offer in blank.offers(None):
            kinds.setdefault(offer.entry.rpartition(":")[2], []).append(offer.entry)
        for catalogue, entries in kinds.items():
            for entry in entries[:FORCES_SEARCHED]:
                if added := blank.create(None, entry):
                    roster = Roster("", selections=(added.selection,))
                    yield catalogue, self.evaluator.evaluate(roster), added.selection.id
