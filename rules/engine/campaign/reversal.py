"""What else a reversal touches."""

from collections.abc import Collection, Iterator, Sequence

from rules.engine.campaign import wording
from rules.engine.campaign.changes import Change, Entry, reversed_numbers
from rules.engine.campaign.rules import CampaignRules
from rules.engine.campaign.ships import Purchase, Ship
from rules.engine.campaign.state import State, fold
from rules.engine.campaign.wording import Effect


def dependents(entries: Sequence[Entry], target: Entry) -> list[Entry]:
    """Later entries that stand, and that concern its ships or places, or spent what it gave."""
    gone = reversed_numbers(entries)
    later = [one for one in entries if one.number > target.number and one.number not in gone]
    ships = {one.ship for one in target.changes if one.ship and one.kind != "name"}
    for bought in (one for one in target.changes if one.kind == "enlist"):
        ships |= {ship.key for ship in Purchase.from_change(bought).ships}
    places = {one.key for one in target.changes if one.kind == "hold"}
    holders = {one.player for one in target.changes if one.kind == "hold"}
    joined = {one.player for one in target.changes if one.kind == "join"}
    gains = {(c.player, c.key) for c in target.changes if c.kind == "balance" and c.amount > 0}
    without = fold(entries, [target.number]).fleets
    owed = {(p, key) for p, key in gains if p in without and without[p].balances[key] < 0}

    def depends(change: Change, entry: Entry) -> bool:
        if change.kind == "balance":
            income = change.player in holders and entry.changes[0].kind == "step"
            if income or (change.amount < 0 and (change.player, change.key) in owed):
                return True
        same_place = change.kind == "hold" and change.key in places
        return change.ship in ships or change.player in joined or same_place

    return [one for one in later if any(depends(change, one) for change in one.changes)]


def outcome(
    rules: CampaignRules, entries: Sequence[Entry], numbers: Collection[int]
) -> tuple[list[Effect], list[Effect]]:
    """What would differ without those entries, and which of that is a figure below zero."""
    now, then = fold(entries), fold(entries, numbers)
    rows, debts = [], []
    if (now.turn, now.step) != (then.turn, then.step):
        rows.append(Effect(0, None, f"Back to the {then.step} of {rules.turn_noun} {then.turn}"))
    for player, fleet in now.fleets.items():
        if (after := then.fleets.get(player)) is None:
            rows.append(Effect(player, None, "is no longer in the campaign"))
            continue
        for one in rules.setup.resources:
            if (held := fleet.balances[one.key]) != (left := after.balances[one.key]):
                rows.append(Effect(player, None, f"{one.name}: {held:,} → {left:,}"))
                if left < 0:
                    debts.append(Effect(player, None, f"would owe {-left:,} {one.name}"))
        for place in rules.setup.places:
            had, has = (state.holders.get(place.key) == player for state in (now, then))
            if had != has:
                rows.append(
                    Effect(player, None, f"{'gives up' if had else 'regains'} {place.name}")
                )
        for ship in fleet.ships:
            if text := "; ".join(_differences(rules, ship, now, then)):
                rows.append(Effect(player, ship, text))
            for key, count in then.ships.get(ship.key, ship).tallies.items():
                if count < min(ship.tallies[key], 0):
                    debts.append(Effect(player, ship, f"{rules.tallies[key]} would be {count}"))
    return rows, debts


def _differences(rules: CampaignRules, ship: Ship, now: State, then: State) -> Iterator[str]:
    if (after := then.ships.get(ship.key)) is None:
        yield "leaves the roster"
        return
    old, new = (
        {
            "Name": one.label,
            "State": rules.unfit(one, state)
            or ", ".join(wording.conditions(rules, one))
            or "Ready",
            "Refits": ", ".join(one.notes) or "None",
            **dict(wording.figures(rules, one)),
        }
        for one, state in ((ship, now), (after, then))
    )
    for label in {**old, **new}:
        if old.get(label) != new.get(label):
            yield f"{label}: {old.get(label, 0)} → {new.get(label, 0)}"
