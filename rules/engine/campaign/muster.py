"""What one player may bring to one battle."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, replace

from rules.engine.campaign import enlistment
from rules.engine.campaign.rules import CampaignRules
from rules.engine.campaign.ships import Purchase
from rules.engine.campaign.state import Fleet, State
from rules.engine.roster import Roster, Selection, Value, walk
from rules.engine.table.moves import Change
from rules.engine.table.units import REMOVED
from rules.engine.verdict import Problem


@dataclass(frozen=True, eq=False)
class Muster:
    rules: CampaignRules
    state: State
    fleet: Fleet
    #: The battle's, over the roster's own. None takes a setting away.
    settings: Mapping[str, Value]
    #: By purchase, why another battle keeps it from this one.
    engaged: Mapping[str, str]

    @property
    def locked(self) -> dict[str, Value]:
        merged = {**self.fleet.frame.settings, **self.settings}
        return {key: value for key, value in merged.items() if value is not None}

    def force(self, purchases: Iterable[Purchase] = ()) -> Roster:
        """With any that are no ships, such as an army's choice of detachment."""
        fixed = [one for one in self.fleet.purchases.values() if one.holder and not one.ships]
        placed = ((one.holder, one.selection) for one in dict.fromkeys((*fixed, *purchases)))
        return self.prepared(enlistment.put_together(self.fleet.frame, placed))

    def prepared(self, roster: Roster) -> Roster:
        """The list with the battle's settings, and each ship as the roster has it today."""
        selections = tuple(map(self._current, roster.selections))
        return replace(roster, settings=self.locked, selections=selections)

    def _current(self, given: Selection) -> Selection:
        if (purchase := self.fleet.purchases.get(given.id)) is None:
            return replace(given, selections=tuple(map(self._current, given.selections)))
        own, free = self.rules.selection(purchase), self.rules.free_options
        options = {key: value for key, value in own.options.items() if key not in free}
        options |= {key: value for key, value in given.options.items() if key in free}
        return replace(own, count=given.count, notes=given.notes, options=options)

    def taken(self, roster: Roster) -> list[Purchase]:
        known = self.fleet.purchases
        return [known[one.id] for one in walk(roster.selections) if one.id in known]

    def starting_marks(self, roster: Roster) -> Iterator[Change]:
        """For the table. A lost ship of a pair still has a card there, which starts filled in."""
        for ship in (ship for purchase in self.taken(roster) for ship in purchase.ships):
            marks = dict(+ship.marks)
            if ship.fate:
                marks = {REMOVED: 1, **{one.key: one.most for one in ship.gauges if one.fatal}}
            yield from (Change(ship.key, key, "set", value) for key, value in marks.items())

    def obstacle(self, purchase: Purchase) -> str:
        ships = purchase.ships if purchase.gone else purchase.afloat
        reasons = (self.rules.unfit(ship, self.state) for ship in ships)
        return next(filter(None, reasons), "") or self.engaged.get(purchase.selection.id, "")

    def problems(self, roster: Roster, titles: Mapping[str, str]) -> Iterator[Problem]:
        """`titles` names each selection."""
        forces = {one.id for one in walk(self.fleet.frame.selections)}
        pending = list(roster.selections)
        while pending:
            one = pending.pop(0)
            if one.id in forces:
                pending += one.selections
            elif purchase := self.fleet.purchases.get(one.id):
                yield from self._problems_of(purchase, one)
            else:
                message = f"{one.label(titles[one.id])} is not on your roster, or is a copy."
                yield _problem("not-on-roster", one, message, "Take it out, and use the picker.")

    def _problems_of(self, purchase: Purchase, given: Selection) -> Iterator[Problem]:
        if obstacle := self.obstacle(purchase):
            message = f"{purchase.label} is not available: {obstacle[0].lower()}{obstacle[1:]}."
            yield _problem("not-available", given, message, "Take it out of this force.")
        elif lost := [ship.label for ship in purchase.ships if ship.fate]:
            message = f"{purchase.label} fights without {', '.join(lost)}, at its full cost."
            remedy = "At the table that card starts destroyed. The report leaves out its points."
            yield replace(_problem("under-strength", given, message, remedy), severity="warning")
        if given.count > 1:
            message = f"Your roster has one {purchase.label}, and this force has {given.count}."
            yield _problem("used-twice", given, message, "Lower its count to 1.")


def _problem(code: str, selection: Selection, message: str, remedy: str) -> Problem:
    return Problem(code, "error", message, remedy, (selection.id,), rule="Campaign roster")
