"""Prices that no source gives: what each is for, so that a player or a club enters it once."""

from collections.abc import Iterator, Mapping
from dataclasses import replace

from rules.engine import wording
from rules.engine.catalogue import Catalogue, Entry, Match
from rules.engine.force import Force, Listing, Pick
from rules.engine.protocol import Priceable
from rules.engine.roster import Value
from rules.engine.rule import Rule, Tally
from rules.engine.text import counted, fold, listed
from rules.engine.verdict import Problem


class EnteredPrice(Rule):
    """On the entries in `match`, the option `price` is the price of what `by` has chosen.

    With `named`, it is the price of the selection itself, which the player names.
    """

    kind = "entered-price"
    topic = "prices"
    match: Match
    named: bool = False
    by: tuple[str, ...] = ()
    price: str
    #: Other options that are remembered with the price.
    details: tuple[str, ...] = ()

    def verify(self, catalogue: Catalogue) -> None:
        if not self.named and not self.by:
            raise ValueError("it needs a name or an option to tell one price from another")
        for entry in filter(self.match.covers, catalogue.entries):
            _require_options(entry, (*self.by, self.price), catalogue)

    def priceable(self, pick: Pick) -> Priceable | None:
        if not pick.matches(self.match) or self.price in pick.entry.presets:
            return None
        details = (key for key in self.details if key in pick.options)
        return Priceable(
            topic=pick.entry.key if self.named else self.row.key,
            named=self.named,
            choices={key: pick.options[key] for key in self.by},
            price=self.price,
            details=tuple(details),
            settled=self.price in pick.presets,
        )

    def check(self, force: Force, tally: Tally) -> Iterator[Problem]:
        """A line that a player names would escape the listed one's price, limits and bans."""
        if not self.named or not _listed(force):
            return
        for pick in force.picks:
            if entry := self.substitute(pick, force):
                own, fixed = pick.options.get(self.price), entry.presets.get(self.price)
                yours = f"your own price of {_rate(own, pick, force)}"
                problem = self.problem(
                    f"{pick.label} has {'no price' if own is None else yours}, but the house "
                    f"rules list {entry.name} at {_rate(fixed, force.trial(entry), force)}.",
                    f"Swap it for the listed {entry.name}, or rename it if it is something else.",
                    pick,
                )
                yield replace(problem, code="listed-price", rule="The price list", source="house")

    def substitute(self, pick: Pick, force: Force) -> Entry | None:
        if self.named and "designed" in pick.entry.tags and pick.matches(self.match):
            return _listed(force).get(_stem(pick.selection.name))
        return None

    def sentences(self, catalogue: Catalogue) -> Iterator[str]:
        price = wording.option_name(self.price, catalogue)
        by = listed(["name"] * self.named + [wording.option_name(k, catalogue) for k in self.by])
        whose = wording.matched(self.match, catalogue)
        by = by if self.named else f"choice of {by}"
        yield f"You enter the {price} of {whose} once for each {by}, and it is remembered."
        if self.details:
            names = (wording.capital(wording.option_name(key, catalogue)) for key in self.details)
            quoted = listed(f"“{name}”" for name in names)
            yield f"What you put under {quoted} is remembered with it."


class PriceList(Rule):
    """The entries in `lines` are not bought. Each sets options of whatever shares its `by`."""

    kind = "price-list"
    topic = "prices"
    lines: Match
    by: tuple[str, ...]

    def _lines(self, catalogue: Catalogue) -> list[Entry]:
        return [e for e in catalogue.entries if self.lines.covers(e) and "designed" not in e.tags]

    def verify(self, catalogue: Catalogue) -> None:
        for entry in filter(self.lines.covers, catalogue.entries):
            _require_options(entry, self.by, catalogue)
            if entry.cost or entry.min_cost:
                raise ValueError(f"{entry.name} has its price among its options, and no base price")
        taken: dict[object, Entry] = {}
        for entry in self._lines(catalogue):
            options = catalogue.options_of[entry.key]
            for key in (*self.by, *(k for k, option in options.items() if option.entered)):
                if entry.presets.get(key) is None:
                    raise ValueError(f"{entry.name} needs its {options[key].label.lower()}")
            first = taken.setdefault(tuple(entry.presets[key] for key in self.by), entry)
            if first is not entry:
                raise ValueError(f"{first.name} and {entry.name} price the same thing")

    def listings(self, catalogue: Catalogue) -> Iterator[Listing]:
        for entry in self._lines(catalogue):
            options = catalogue.options_of[entry.key]
            yield Listing(
                {key: (entry.presets[key],) for key in self.by},
                {
                    k: entry.presets.get(k, o.default)
                    for k, o in options.items()
                    if k not in self.by
                },
            )

    def check(self, force: Force, tally: Tally) -> Iterator[Problem]:
        for pick in force.matching(self.lines):
            yield self.problem(
                f"{pick.label} is a line of the price list, and is not bought.",
                "Remove it, and choose it on the unit.",
                pick,
            )

    def excludes(self, entry: Entry, force: Force) -> bool:
        return self.lines.covers(entry)

    def sentences(self, catalogue: Catalogue) -> Iterator[str]:
        by = listed(wording.option_name(key, catalogue) for key in self.by)
        lines = wording.matched(self.lines, catalogue)
        yield f"House rules may list prices for {lines}. Any unit of a listed {by} pays that price."


def _listed(force: Force) -> Mapping[str, Entry]:
    """By `_stem`, what the rules price of the sorts that a player could name and price."""
    if "listed prices" not in force.memo:
        rules = [rule for rule in force.rules_of(EnteredPrice) if rule.named]
        force.memo["listed prices"] = {
            _stem(entry.name): entry
            for entry in force.catalogue.entries
            if _stem(entry.name)
            and "designed" not in entry.tags
            and any(rule.match.covers(entry) and rule.price in entry.presets for rule in rules)
        }
    found: Mapping[str, Entry] = force.memo["listed prices"]
    return found


def _stem(name: str) -> str:
    """The same for “Assault rifle” and “assault-rifles”."""
    return fold(name).replace(" ", "").removesuffix("s")


def _rate(price: Value, pick: Pick, force: Force) -> str:
    """Such as “5 points a figure”."""
    per = wording.option_name(key, force.catalogue) if (key := force.issued_per(pick)) else ""
    points = counted(price if isinstance(price, int) else 0, "point")
    return f"{points} a {per.removesuffix('s')}" if per else points


def _require_options(entry: Entry, keys: tuple[str, ...], catalogue: Catalogue) -> None:
    for key in keys:
        if key not in catalogue.options_of[entry.key]:
            raise ValueError(f"{entry.name} has no option “{key}”")
