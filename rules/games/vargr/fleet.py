"""What a fleet is made of, and the rules on who may be in it and what carries what."""

from collections.abc import Iterator

from rules.engine import values, wording
from rules.engine.catalogue import Catalogue, Entry, Figure, Match
from rules.engine.force import Force, Pick
from rules.engine.rule import Budget, Rule, Tally
from rules.engine.text import counted, listed
from rules.engine.verdict import Problem


def of_kind(force: Force, kind: str) -> list[Pick]:
    return [pick for pick in force.picks if pick.entry.kind == kind]


def is_type(pick: Pick | None, name: str) -> bool:
    return pick is not None and pick.entry.kind == "squadron" and pick.options.get("type") == name


def carried(pick: Pick) -> bool:
    return is_type(pick.parent, "carrier")


def travels(force: Force, pick: Pick) -> bool:
    return not any(rule.catches(pick) for rule in force.rules_of(Stationary))


def jumpers(force: Force) -> list[Pick]:
    """The squadrons that move on their own drives and fuel."""
    return [p for p in of_kind(force, "squadron") if not carried(p) and travels(force, p)]


def commander(force: Force) -> Pick | None:
    return min(of_kind(force, "admiral"), key=lambda p: p.number("precedence"), default=None)


def tech_level(force: Force) -> int | None:
    return min((pick.number("tech_level") for pick in of_kind(force, "squadron")), default=None)


def chosen(force: Force, pick: Pick, key: str) -> str:
    """The label of an option's value, or nothing if it has none."""
    option, value = force.catalogue.options_of[pick.entry.key].get(key), pick.options.get(key)
    return values.label(option, value) if option and value is not None else ""


def title(force: Force, pick: Pick) -> str:
    """Such as “Battle squadron”. A club's published counter keeps its own name."""
    sort = chosen(force, pick, "type") or chosen(force, pick, "kind")
    return f"{sort} {pick.entry.kind}" if sort and not pick.entry.presets else pick.entry.name


def called(force: Force, pick: Pick) -> str:
    name = pick.selection.name.strip()
    return title(force, pick) + (f" “{name}”" if name else "")


class SquadronCount(Budget):
    """There is no limit: a fleet's size is its number of squadrons."""

    kind = "squadron-count"

    def tally(self, force: Force) -> Tally:
        return Unpriced(sum(pick.copies for pick in of_kind(force, "squadron")), None, "squadron")

    def sentences(self, catalogue: Catalogue) -> Iterator[str]:
        yield "Every squadron counts as one, even while it is aboard a carrier."


class Unpriced(Tally):
    def quote(self, entry: Entry) -> tuple[str, int]:
        return "", 0

    def cost(self, pick: Pick) -> str:
        return ""


class Allegiance(Rule):
    """Squadrons are the fleet's own, or of an allegiance that serves it."""

    kind = "allegiance"
    self_contained = True
    serve_anyone: tuple[str, ...] = ()
    #: Each allegiance, with the factions that it serves.
    serve_some: dict[str, tuple[str, ...]] = {}

    def check(self, force: Force, tally: Tally) -> Iterator[Problem]:
        faction = force.settings.get("faction")
        guests = (key for key, hosts in self.serve_some.items() if faction in hosts)
        welcome = {None, faction, *self.serve_anyone, *guests}
        for pick in of_kind(force, "squadron") if faction else ():
            if pick.options.get("allegiance") not in welcome and travels(force, pick):
                yield self.problem(
                    f"{called(force, pick)} ({chosen(force, pick, 'allegiance')}) cannot join "
                    f"a fleet of the {force.catalogue.faction_name(faction)}.",
                    "Change its allegiance, or remove it.",
                    pick,
                )

    def sentences(self, catalogue: Catalogue) -> Iterator[str]:
        yield "A fleet's squadrons must be of its own allegiance, or of one that serves it."
        if anyone := wording.choice_names("allegiance", self.serve_anyone, catalogue):
            yield f"{listed(anyone)} squadrons serve any fleet."
        names = wording.choice_names("allegiance", self.serve_some, catalogue)
        for name, hosts in zip(names, self.serve_some.values(), strict=True):
            yield f"{name} squadrons serve {wording.faction_names(hosts, catalogue) or 'nobody'}."


class Stationary(Rule):
    """These never travel. The rules of allegiance and transport pass over them."""

    kind = "stationary"
    self_contained = True
    units: tuple[Match, ...]

    def catches(self, pick: Pick) -> bool:
        return any(pick.matches(match) for match in self.units)

    def check(self, force: Force, tally: Tally) -> Iterator[Problem]:
        for pick in filter(self.catches, force.picks):
            yield self.problem(
                f"{called(force, pick)} can never travel with a fleet.", "Remove the counter.", pick
            )

    def sentences(self, catalogue: Catalogue) -> Iterator[str]:
        yield f"A fleet can never take along {wording.any_matched(self.units, catalogue, 'or')}."


class NeedsCarrier(Rule):
    kind = "needs-carrier"
    self_contained = True
    units: tuple[Match, ...]

    def check(self, force: Force, tally: Tally) -> Iterator[Problem]:
        for pick in jumpers(force):
            if any(pick.matches(match) for match in self.units):
                yield self.problem(
                    f"{called(force, pick)} can travel only aboard a carrier.",
                    "Remove it, then open a carrier squadron and add it there.",
                    pick,
                )

    def sentences(self, catalogue: Catalogue) -> Iterator[str]:
        units = wording.any_matched(self.units, catalogue)
        yield f"These can travel only aboard a carrier: {units}."


class CarrierCapacity(Rule):
    kind = "carrier-capacity"
    self_contained = True
    squadrons: Figure

    def check(self, force: Force, tally: Tally) -> Iterator[Problem]:
        for pick in force.picks:
            aboard = self._aboard(force, pick)
            if aboard and not is_type(pick, "carrier"):
                yield self.problem(
                    f"{called(force, pick)} is not a carrier, "
                    f"and has {counted(aboard, 'squadron')} aboard.",
                    "Remove what is aboard, and add it to a carrier squadron.",
                    pick,
                )
            elif aboard > self.squadrons:
                yield self.problem(
                    f"{called(force, pick)} has {counted(aboard, 'squadron')} aboard, "
                    f"and has room for {self.squadrons}.",
                    f"Move {counted(aboard - self.squadrons, 'squadron')} to other carriers.",
                    pick,
                )

    def admits(self, parent: Pick, force: Force) -> Iterator[tuple[Entry, str]]:
        if is_type(parent, "carrier") and parent.parent is None:
            yield from ((e, "") for e in force.catalogue.entries if e.kind == "squadron")

    def obstacle_in(self, parent: Pick, entry: Entry, force: Force, tally: Tally) -> str:
        return "The carrier is full" if self._aboard(force, parent) >= self.squadrons else ""

    def _aboard(self, force: Force, pick: Pick) -> int:
        """The squadrons in one copy of the pick, with those that they carry in turn."""
        return sum(
            child.count * (1 + self._aboard(force, child))
            for child in pick.children
            if child.entry.kind == "squadron" and travels(force, child)
        )

    def sentences(self, catalogue: Catalogue) -> Iterator[str]:
        yield f"A carrier takes {counted(self.squadrons, 'squadron')} aboard."
        yield "No other type of squadron takes any."


class TopLevel(Rule):
    """These belong to the whole fleet, and stand inside nothing."""

    kind = "top-level"
    match: Match

    def check(self, force: Force, tally: Tally) -> Iterator[Problem]:
        for pick in force.matching(self.match):
            if pick.parent and travels(force, pick):
                yield self.problem(
                    f"{called(force, pick)} cannot be listed inside {called(force, pick.parent)}.",
                    "Remove it from there, and add it to the fleet itself.",
                    pick,
                )

    def sentences(self, catalogue: Catalogue) -> Iterator[str]:
        yield wording.sentence(
            f"{wording.matched(self.match, catalogue)} cannot be put inside a unit"
        )


class Plotting(Rule):
    kind = "plotting"
    self_contained = True
    exclusive = True
    weeks: Figure

    def sentences(self, catalogue: Catalogue) -> Iterator[str]:
        ahead = counted(self.weeks, "week")
        yield f"With no admiral, a fleet's moves are written down {ahead} ahead."
        yield "With an admiral, the planning factor gives the number of weeks."


def plotting(force: Force) -> int | None:
    if admiral := commander(force):
        return admiral.number("planning")
    return next((rule.weeks for rule in force.rules_of(Plotting)), None)
