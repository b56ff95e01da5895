"""A pool of ships at the table."""

from rules.engine.sheet import Card
from rules.engine.table.formulas import of, text, total
from rules.engine.table.layout import Layout, Remark
from rules.engine.table.tracks import in_action, unit_of
from rules.engine.table.units import lasting_only, side


def layout(cards: tuple[Card, ...]) -> Layout:
    # A ship starts each battle with its shield, and a carrier with all its fighters.
    ships = [lasting_only(unit_of(card), "hull") for card in cards]
    figures = [in_action(ships, "Ships in action")]
    if carriers := [ship for ship in ships if "fighters" in ship.counter]:
        fighters = sum(ship.counter["fighters"].boxes for ship in carriers)
        lost = total(of(ship.key, "fighters") for ship in carriers)
        figures.append(Remark("Fighters", text(fighters - lost, " of ", fighters)))
    return side(ships, figures)
