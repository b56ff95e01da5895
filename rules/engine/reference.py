"""A catalogue in words, for its reference pages."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import replace
from functools import cached_property
from itertools import groupby

from rules.engine import pricelist, wording
from rules.engine.calculators import Calculator
from rules.engine.catalogue import CONFIDENCE, Catalogue, Stat
from rules.engine.protocol import Article, EntryPage, EntryRow, Offer, Start
from rules.engine.rule import Budget, Rule
from rules.engine.sheet import Profile, Table
from rules.engine.text import titled

SERVICE = ("In service from", "Until")


class CatalogueReference:
    def __init__(
        self,
        catalogue: Catalogue,
        rules: Sequence[Rule],
        entries: tuple[Offer, ...],
        preview: Callable[[str], Profile],
        collectable: Mapping[str, str],
    ) -> None:
        self.collectable = collectable
        self.catalogue, self.rules, self.entries, self.preview = catalogue, rules, entries, preview

    @cached_property
    def articles(self) -> tuple[Article, ...]:
        shown = self.catalogue.shown_source
        return tuple(replace(one, source=shown(one.source)) for one in self._articles())

    @cached_property
    def charts(self) -> tuple[Table, ...]:
        rates = pricelist.charts(self.catalogue)
        return (*(table for rule in self.rules for table in rule.charts()), *rates)

    @cached_property
    def starts(self) -> tuple[Start, ...]:
        for key, setting in self.catalogue.faction_settings.items():
            if not setting.fixed:
                return tuple(Start(str(value), name, key) for value, name in setting.choices)
        return ()

    @property
    def dated(self) -> bool:
        return any(entry.service_from for entry in self.catalogue.entries)

    @cached_property
    def facets(self) -> Mapping[str, Mapping[str, str]]:
        entries = [self.catalogue.entry[offer.entry] for offer in self.entries]
        settings = self.catalogue.faction_settings.values()
        chosen = {str(value) for option in settings for value, _ in option.choices}
        factions = sorted(({entry.faction for entry in entries} | chosen) - {""})
        names = {
            o.entry: f"{o.title} ({o.faction})" if o.faction else o.title for o in self.entries
        }
        return {
            "factions": {key: self.catalogue.faction_name(key) for key in factions},
            "entries": dict(sorted(names.items(), key=lambda pair: pair[1])),
            "kinds": {
                kind: wording.capital(wording.kind_name(kind, self.catalogue, one=True))
                for kind in dict.fromkeys(entry.kind for entry in entries)
            },
            "levels": {entry.level: titled(entry.level) for entry in entries if entry.level},
        }

    @cached_property
    def breakdown(self) -> Calculator | None:
        return self._budget.breakdown(self.catalogue)

    @property
    def cost_label(self) -> str:
        return "Level" if self._budget.ladder else "Cost"

    @cached_property
    def stat_labels(self) -> tuple[str, ...]:
        return (*(stat.label for stat in self._stats.values()), *SERVICE)

    def has_figures(self, offers: Sequence[Offer]) -> bool:
        return True

    def priced(self, offer: Offer) -> Offer:
        return offer

    def row(self, entry: str) -> EntryRow:
        row = self.catalogue.entry[entry]
        own = ((self._stats[key].label, value) for key, value in row.stats.items())
        dates = zip(SERVICE, (row.service_from, row.service_to), strict=True)
        figures = (*row.details, *dates, *own)
        return EntryRow({label: str(v) for label, v in figures if v is not None}, row.traits)

    @cached_property
    def _stats(self) -> Mapping[str, Stat]:
        return self.catalogue.stats_of("entry")

    @cached_property
    def _budget(self) -> Budget:
        return next(rule for rule in self.rules if isinstance(rule, Budget))

    def page(self, entry: str) -> EntryPage | None:
        offers, known = {offer.entry: offer for offer in self.entries}, self.catalogue.entry
        if entry not in offers:
            return None
        row = known[entry]
        related = [("Variant of", row.variant_of)] if row.variant_of else []
        related += [("Variant", other.key) for other in known.values() if other.variant_of == entry]
        related += [("Carries", craft.entry) for craft in row.craft]
        return EntryPage(
            offers[entry],
            self.preview(entry),
            " ".join(filter(None, (row.confidence and f"{CONFIDENCE[row.confidence]}.", row.note))),
            tuple((relation, offers[key]) for relation, key in related),
        )

    def _articles(self) -> Iterator[Article]:
        catalogue = self.catalogue
        for rule in self.rules:
            row = rule.row
            repeats = rule.self_contained and row.source in ("printed", "fan")
            yield Article(
                rule.heading(catalogue),
                row.source,
                "" if repeats else row.text,
                tuple(rule.sentences(catalogue)),
                wording.scope(row.when, row.unless, catalogue),
                "" if rule.binding else row.severity,
                rule.topic or ("lists" if rule.checks or isinstance(rule, Budget) else "play"),
                rule.self_contained,
            )
        yield from pricelist.articles(catalogue)
        # The two sides of a scenario have one description.
        for _, group in groupby(catalogue.scenarios, lambda s: (s.source, s.text or s.key)):
            first, *others = sides = list(group)
            presets = (wording.presets(side, catalogue, named=bool(others)) for side in sides)
            title, lines = " / ".join(side.name for side in sides), tuple(filter(None, presets))
            yield Article(title, first.source, first.text, lines, topic="scenarios")
        for note in catalogue.notes:
            yield Article(note.topic, note.source, note.text, topic="notes")
