"""A catalogue in words, for its reference pages."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import cached_property

from rules.engine import values
from rules.engine.catalogue import CONFIDENCE, Catalogue, Condition, Price
from rules.engine.protocol import Article, EntryPage, Offer
from rules.engine.rule import Rule, describe
from rules.engine.sheet import Profile, Table
from rules.engine.text import listed, titled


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
        return tuple(self._articles())

    @cached_property
    def charts(self) -> tuple[Table, ...]:
        rates = (
            Table(
                titled(name.rpartition("/")[2]),
                ("Choice", "Points"),
                tuple((value, f"{points:,}") for value, points in table.items()),
            )
            for name, table in self.catalogue.tables.items()
        )
        return (*(table for rule in self.rules for table in rule.charts()), *rates)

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
            "kinds": {entry.kind: titled(entry.kind) for entry in entries},
            "levels": {entry.level: titled(entry.level) for entry in entries if entry.level},
        }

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
            scope = [
                ("When", self._condition(row.when)),
                ("Except when", self._condition(row.unless)),
            ]
            figures = [*(pair for pair in scope if pair[1]), *rule.figures(catalogue)]
            if row.severity != "error":
                figures.append(("Gives a", row.severity))
            yield Article(row.name, row.source, row.text, tuple(figures))
        for source in dict.fromkeys(price.source for price in catalogue.prices):
            prices = (price for price in catalogue.prices if price.source == source)
            yield Article("Prices", source, "", tuple(map(self._price, prices)))
        for scenario in catalogue.scenarios:
            presets = tuple((titled(key), str(value)) for key, value in scenario.settings.items())
            yield Article(f"Scenario: {scenario.name}", scenario.source, scenario.text, presets)
        for note in catalogue.notes:
            yield Article(note.topic, note.source, note.text)

    def _condition(self, condition: Condition) -> str:
        parts = []
        for key, accepted in sorted(condition.items()):
            option = self.catalogue.settings[key]
            labels = listed((values.label(option, value) for value in accepted), "or")
            parts.append(f"{option.label}: {labels}")
        return "; ".join(parts)

    def _price(self, price: Price) -> tuple[str, str]:
        factors = [str(price.amount)] if price.amount != 1 else []
        if price.times:
            factors.append(titled(price.times).lower())
        if price.by:
            table = titled(price.table.rpartition("/")[2])
            factors.append(f"the “{table}” chart, by {titled(price.by).lower()}")
        whose = (
            describe(price.match.entries or price.match.kinds, self.catalogue)
            if price.match
            else "list"
        )
        return f"{price.label} ({whose})", " \u00d7 ".join(factors) or "1"
