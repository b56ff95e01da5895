"""A fleet at the table: losses, fuel, guerrillas and replacement points."""

from collections.abc import Iterator
from dataclasses import replace

from rules.engine.force import Force, Pick
from rules.engine.sheet import Card, Profile, Track
from rules.engine.table.formulas import Operand, any_of, of, own, text, total, when
from rules.engine.table.layout import OUT, Action, Counter, Effect, Layout, Remark, Unit
from rules.engine.table.tracks import in_action, left, unit_of
from rules.engine.table.units import Part, extended, lasting_only, side
from rules.games.vargr.fleet import carried, is_type
from rules.games.vargr.guerrillas import Guerrillas
from rules.games.vargr.pools import pools
from rules.games.vargr.troops import strength

FULL = Track("steps", "Steps", 2, 1, "Reduced", "Lost")
REDUCED = Track("steps", "Steps", 1, 1, "Reduced", "Lost")
FUEL = Track("fuel", "Needs fuel", 1, 0, "Needs fuel", switch=True)
TANKS = Track("tanks", "Tanker empty", 1, 0, "Empty", switch=True)
TROOPS = Track("strength", "Tenths of strength", 10, empty_state="Eliminated")
COVERT = Track("covert", "Covert", 1, switch=True)
ADMIRAL = Track("lost", "Lost", 1, empty_state="Lost", switch=True)

GUERRILLAS = "guerrillas"
MOST_GUERRILLAS = 30


def tracks(force: Force, pick: Pick) -> tuple[Track, ...]:
    if any(pick.matches(rule.match) for rule in force.rules_of(Guerrillas)):
        return (TROOPS, COVERT)
    if pick.entry.kind != "squadron":
        return {"troops": (TROOPS,), "admiral": (ADMIRAL,)}.get(pick.entry.kind, ())
    found = [REDUCED if pick.options.get("reduced") else FULL]
    if not carried(pick) and not is_type(pick, "jump-bridge"):
        found.append(FUEL)
    if is_type(pick, "tanker"):
        found.append(TANKS)
    return tuple(found)


def layout(force: Force, cards: tuple[Card, ...]) -> Layout:
    rule = next(iter(force.rules_of(Guerrillas)), None)
    units, squadrons = [], []
    for card in cards:
        unit, pick = lasting_only(unit_of(card), FULL.key, TROOPS.key), force.pick[card.selection]
        if TROOPS in card.tracks:
            now = text(left(TROOPS) * strength(force, pick) / TROOPS.boxes)
            fights_at = Remark("Now fights at", when(own(TROOPS.key) & ~own(OUT), now))
            unit = extended(unit, Part(remarks=(fights_at,)))
        if rule and COVERT in card.tracks:
            unit = extended(unit, _hiding(rule))
        if pick.entry.kind == "squadron":
            squadrons.append((unit, pick.number("tech_level")))
        units.append(unit)
    return side((*units, *pools(force), *(_guerrillas(rule) if rule else ())), _figures(squadrons))


def _hiding(rule: Guerrillas) -> Part:
    covert, overt = own(COVERT.key) & ~own(OUT), ~own(COVERT.key) & ~own(OUT)
    return Part(
        remarks=(
            Remark("Covert", when(covert, "it does not fight or hold the world, and recovers")),
            Remark("Overt", when(overt, "it fights like any troops, and does not recover")),
        ),
        on_advance=(Effect(TROOPS.key, "add", -rule.tenths_recovered, covert),),
    )


def _guerrillas(rule: Guerrillas) -> Iterator[Unit]:
    """No legal fleet has guerrillas in it, so a player adds them during the game."""
    added = own("added")
    add = Action(
        "add",
        "Add a unit",
        (Effect("added", "add", 1),),
        text("added unit ", added + 1),
        obstacle=when(
            added >= MOST_GUERRILLAS,
            f"A game keeps track of {MOST_GUERRILLAS} guerrilla units at most.",
        ),
    )
    yield Unit(
        GUERRILLAS,
        "Guerrillas",
        counters=(Counter("added", "Units on worlds", "hidden", MOST_GUERRILLAS),),
        remarks=(Remark("", "Each unit stays on its own world. Its counter has its figures."),),
        actions=(add,),
    )
    for number in range(1, MOST_GUERRILLAS + 1):
        key, title = f"{GUERRILLAS}-{number}", f"Guerrilla unit {number}"
        unit = lasting_only(unit_of(Card(key, title, Profile(), tracks=(TROOPS, COVERT))))
        # It is no part of the list, so it has no card.
        yield replace(
            extended(unit, _hiding(rule)), card=None, shown=of(GUERRILLAS, "added") >= number
        )


def _figures(squadrons: list[tuple[Unit, int]]) -> Iterator[Remark]:
    yield in_action((unit for unit, _ in squadrons), "Squadrons")
    lowest: Operand = "None"
    for level in sorted({level for _, level in squadrons}, reverse=True):
        there = any_of(~of(unit.key, OUT) for unit, its in squadrons if its == level)
        lowest = when(there, level, lowest)
    yield Remark("Tech level", lowest)
    dry = (of(unit.key, FUEL.key) & ~of(unit.key, OUT) for unit, _ in squadrons)
    yield Remark("Need fuel", total(dry))
