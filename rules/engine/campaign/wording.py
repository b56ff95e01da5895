"""Changes and ships in words, for the ledger, the picker and the roster."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from rules.engine.campaign.changes import FOUGHT, Change
from rules.engine.campaign.rules import CampaignRules
from rules.engine.campaign.ships import Purchase, Ship
from rules.engine.campaign.state import State
from rules.engine.wording import inline


class Effect(NamedTuple):
    player: int
    #: None if it concerns the whole fleet.
    ship: Ship | None
    text: str


def signed(number: float) -> str:
    return f"{number:+,}".replace("-", "\N{MINUS SIGN}")


def effects(
    rules: CampaignRules, state: State, changes: Iterable[Change], reader: int = 0
) -> list[Effect]:
    """One for each fleet and ship. Only the player `reader` is told a plot before its turn."""
    found: dict[tuple[int, Ship | None], list[str]] = {}
    for change in changes:
        ship = state.ships.get(change.ship) or state.struck.get(change.ship)
        text = _of_ship(rules, ship, change) if ship else _of_fleet(rules, state, change, reader)
        if text:
            found.setdefault((change.player, ship), []).append(text)
    rows = [Effect(player, ship, "; ".join(texts)) for (player, ship), texts in found.items()]
    return sorted(rows, key=lambda row: (row.player, row.ship.number if row.ship else 0))


def _of_fleet(rules: CampaignRules, state: State, change: Change, reader: int) -> str:
    match change.kind:
        case "balance":
            why = f" ({change.text})" if change.text else ""
            name = rules.setup.resource_name(change.key, change.amount)
            return f"{signed(change.amount)} {name}{why}"
        case "hold":
            name = place.name if (place := rules.setup.place(change.key)) else "A place"
            return f"takes {name}" if change.player else f"{name} is held by nobody"
        case "result":
            return {"won": "a victory", "drawn": "a draw", "lost": "a defeat"}[change.key]
        case "plot":
            known = reader == change.player or change.amount <= state.turn
            return change.text if known else f"secret until {rules.turn_noun} {change.amount}"
        case "enlist":
            return f"gains {Purchase.from_change(change).label}"
    return ""


def _of_ship(rules: CampaignRules, ship: Ship, change: Change) -> str:
    why = f" ({change.text})" if change.text else ""
    match change.kind:
        case "mark":
            gauge = next(one for one in rules.gauges(ship) if one.key == change.key)
            if not gauge.boxed:
                times = f" ×{abs(change.amount)}" * (abs(change.amount) > 1)
                return gauge.label + times + " repaired" * (change.amount < 0)
            verb = "lost" if change.amount > 0 else "regained"
            return f"{verb} {abs(change.amount)} {inline(gauge.label)}"
        case "tally" if change.key != FOUGHT:
            return f"{rules.tallies[change.key]} {signed(change.amount)}{why}"
        case "rating":
            return f"{rules.tallies[change.key]} {change.amount}{why}"
        case "fate":
            return rules.fates[change.key] + why
        case "away":
            return f"away until {rules.turn_noun} {change.amount}"
        case "name":
            return f"now called {change.text}"
        case "note" | "used":
            return change.text
    return ""


def figures(rules: CampaignRules, ship: Ship) -> list[tuple[str, str]]:
    """What is left of each of its tracks, and then its tallies."""
    tracks = [(g.label, f"{g.most - ship.marks[g.key]}/{g.most}") for g in ship.gauges if g.boxed]
    told = ((label, ship.tallies[key]) for key, label in rules.tallies.items())
    return tracks + [(label, str(count)) for label, count in told if count]


def brief(rules: CampaignRules, ship: Ship) -> tuple[tuple[str, str], ...]:
    """The figures by which a player chooses it for a battle."""
    tracks = ((g.label, f"{g.most - ship.marks[g.key]}/{g.most}") for g in ship.gauges if g.fatal)
    tallies = rules.brief_tallies.items()
    return (
        *tracks,
        *((label, str(ship.tallies[key])) for key, label in tallies if key in ship.tallies),
    )


def scars(rules: CampaignRules, purchase: Purchase, *, told: Ship | None = None) -> Iterator[str]:
    """All that is amiss with its ships, but for what `brief` has said of the ship `told`."""
    for ship in purchase.afloat:
        hurt = (
            g
            for g in ship.gauges
            if g.boxed and ship.marks[g.key] and not (g.fatal and ship is told)
        )
        found = [f"{g.label}: {g.most - ship.marks[g.key]} left" for g in hurt]
        whose = f"{ship.call_sign}, " * (len(purchase.ships) > 1)
        yield from (whose + words for words in (*found, *conditions(rules, ship)))
    if not purchase.gone:
        yield from (f"{s.call_sign}, {rules.fates[s.fate]}" for s in purchase.ships if s.fate)


def conditions(rules: CampaignRules, ship: Ship) -> list[str]:
    """Such as “Crippled”, and its wounds."""
    found = [gauge.state for gauge in ship.gauges if gauge.state and gauge.is_low(ship.marks)]
    for gauge in rules.gauges(ship):
        if not gauge.boxed and (count := ship.marks[gauge.key]):
            found.append(gauge.label + f" ×{count}" * (count > 1))
    return [] if ship.fate else list(dict.fromkeys(found))
