"""Stat blocks, as the list's settings and swaps leave them."""

from collections.abc import Iterator

from rules.engine.arcs import Arc, ArcDiagram
from rules.engine.catalogue import Entry, Weapon
from rules.engine.chances import at_least
from rules.engine.force import Force, Pick
from rules.engine.sheet import Profile, Table
from rules.engine.text import counted
from rules.games.acta.figures import (
    Contact,
    Hyperspace,
    QueensLost,
    VictoryPoints,
    check_bonus,
    crew_quality,
)
from rules.games.acta.hangars import HangarSlots
from rules.games.acta.labels import Unchecked
from rules.games.acta.loadouts import ARCS, Missiles, weapons_of
from rules.games.acta.search import Search
from rules.games.acta.swaps import Load

LABELS = {
    "speed": "Speed",
    "turn": "Turn",
    "hull": "Hull",
    "damage": "Damage",
    "crew": "Crew",
    "troops": "Troops",
    "dogfight": "Dogfight",
    "quality": "Quality",
}
WEAPON_COLUMNS = ("Arc", "Weapon", "Range", "AD", "Traits")
DRAWN: dict[str, Arc] = {
    "B": "boresight",
    "F": "fore",
    "P": "port",
    "S": "starboard",
    "A": "aft",
    "B(a)": "aft boresight",
    "T": "turret",
}


def figures(entry: Entry) -> dict[str, str]:
    """The printed figures that the entry has, under the keys of `LABELS`."""

    def track(key: str) -> str | None:
        total, threshold = entry.number(key), entry.number(f"{key}_threshold")
        return (
            None if total is None else f"{total}" if threshold is None else f"{total}/{threshold}"
        )

    turn, dogfight = str(entry.stats.get("turn", "")), entry.number("dogfight")
    found = {
        "speed": entry.number("speed"),
        "turn": turn + ("°" if "/" in turn else "") or None,
        "hull": entry.number("hull"),
        "damage": track("damage"),
        "crew": track("crew"),
        "troops": entry.number("troops"),
        "dogfight": None if dogfight is None else f"{dogfight:+}",
    }
    return {key: str(value) for key, value in found.items() if value is not None}


def flight_name(entry: Entry) -> str:
    return entry.name.removesuffix(" Flight")


def weapons_in_order(pick: Pick, force: Force) -> list[Weapon]:
    """As the card lists them."""
    order = {arc: number for number, arc in enumerate(ARCS)}
    return sorted(weapons_of(pick, force), key=lambda weapon: order.get(weapon.arc, len(order)))


def profile(pick: Pick, force: Force) -> Profile:
    entry, load, stats = pick.entry, Load(pick, force), figures(pick.entry)
    hyperspace = next(iter(force.rules_of(Hyperspace)), None)
    if load.troops_taken:
        stats["troops"] = str(max((entry.number("troops") or 0) - load.troops_taken, 0))
    if entry.kind == "ship" or "crew_quality" in pick.selection.options:
        stats["quality"] = str(crew_quality(pick, force))
    traits = entry.traits
    if hyperspace and entry.kind == "ship":
        traits = hyperspace.traits_of(entry)
    weapons = weapons_in_order(pick, force)
    rows = tuple(_weapon_row(weapon, hyperspace) for weapon in weapons)
    arcs = tuple((DRAWN[weapon.arc],) if weapon.arc in DRAWN else () for weapon in weapons)
    return Profile(
        stats=(*((LABELS[key], text) for key, text in stats.items()), *entry.details),
        traits=traits,
        tables=(Table("", WEAPON_COLUMNS, rows, arcs),) if rows else (),
        remarks=tuple(_remarks(pick, load, force, hyperspace)),
        diagram=_diagram(weapons) if arcs and all(arcs) else None,
    )


def _diagram(weapons: list[Weapon]) -> ArcDiagram:
    dice: dict[Arc, int] = {}
    for weapon in weapons:
        dice[DRAWN[weapon.arc]] = dice.get(DRAWN[weapon.arc], 0) + (weapon.dice or 0)
    return ArcDiagram(tuple((arc, str(n or "")) for arc, n in dice.items()), "AD by arc")


def _weapon_row(weapon: Weapon, hyperspace: Hyperspace | None) -> tuple[str, ...]:
    lost = hyperspace.ordnance_loses if hyperspace and weapon.ordnance else ()
    return (
        ARCS.get(weapon.arc, weapon.arc),
        weapon.name,
        f'{weapon.range}"',
        "\u2013" if weapon.dice is None else str(weapon.dice),
        ", ".join(trait for trait in weapon.traits if trait not in lost),
    )


def _remarks(
    pick: Pick, load: Load, force: Force, hyperspace: Hyperspace | None
) -> Iterator[tuple[str, str]]:
    entry, entries = pick.entry, force.catalogue.entry
    for unchecked in force.rules_of(Unchecked):
        yield from unchecked.remarks(pick, force)
    for missiles in force.rules_of(Missiles)[:1]:
        yield from missiles.effects(pick, force)
    for hangars in force.rules_of(HangarSlots):
        if used := hangars.aboard(pick):
            held = (child for child in pick.children if hangars.holds(entry, child.entry))
            ships = ", ".join(f"{child.count} \u00d7 {child.label}" for child in held)
            yield "Aboard", f"{ships} ({used} of {entry.rating(hangars.trait)} slots)"
    if load.flights:
        carried = (f"{n} \u00d7 {flight_name(entries[key])}" for key, n in load.flights.items())
        yield "Flights", ", ".join(carried)
    if entry.per_purchase > 1:
        yield (
            "One purchase",
            counted(entry.per_purchase, "flight" if entry.kind == "wing" else "ship"),
        )
    if entry.service:
        yield "In service", entry.service
    if entry.kind == "ship":
        if bonus := check_bonus(pick, force):
            yield "Crew quality checks", f"{bonus:+}"
        for lost in force.rules_of(QueensLost):
            if not pick.matches(lost.queens):
                yield "With no queen left", f"crew quality {lost.bonus:+}"
        for contact in force.rules_of(Contact):
            yield "Flights in contact", f"{contact.flights(entry)} a turn"
    for scoring in force.rules_of(VictoryPoints) if entry.level else ():
        yield "Victory points", _victory_text(pick, scoring, force)
    for search in force.rules_of(Search)[:1] if entry.kind == "ship" else ():
        yield "Search", search.remark()
    if hyperspace and entry.kind == "ship":
        yield "Beacon", _beacon_text(pick, hyperspace, force)
    yield from (("", ability) for ability in entry.abilities)


def _victory_text(pick: Pick, scoring: VictoryPoints, force: Force) -> str:
    worth = scoring.worth(pick, force)
    if worth is None:
        return "no figure is known; agree one and enter it"
    if pick.entry.kind == "wing":
        return f"{worth:g} for every {counted(pick.entry.per_purchase, 'bought flight')} lost"
    agreed = " (entered by the players)" if pick.options.get("victory_points") is not None else ""
    return (
        f"{worth:g} destroyed, {worth * scoring.surrendered:g} surrendered, "
        f"{scoring.in_part(worth)} crippled, skeleton crewed or withdrawn{agreed}"
    )


def _beacon_text(pick: Pick, hyperspace: Hyperspace, force: Force) -> str:
    if pick.matches(hyperspace.never_roll):
        return "never lost"
    quality = crew_quality(pick, force) + check_bonus(pick, force)

    def odds(*, fired: bool = False, acted: bool = False, hurt: bool = False) -> str:
        needed = hyperspace.needed(quality, fired=fired, acted=acted, hurt=hurt)
        roll = "sure" if needed == 1 else "lost" if needed > 6 else f"{needed}+"
        return f"{roll} ({float(at_least(needed)):.0%})"

    return (
        f"{odds()} idle, {odds(fired=True)} after firing, "
        f"{odds(fired=True, acted=True)} with a special action too, "
        f"{odds(fired=True, hurt=True)} firing while crippled; "
        f're-roll within {hyperspace.range_of(pick.entry)}" of a locked-on friend'
    )
