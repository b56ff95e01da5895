"""Arc diagrams."""

import lxml.etree
import pytest

from rules.engine.arcs import FIGURES_AT, ArcDiagram, ship_svg, typed_arcs, weapon_svg
from tests.support.lists import document, evaluate, fleet, pick


def gothic_ship(*arcs):
    weapons = [pick("weapon", arc=arc) for arc in arcs]
    return evaluate(document("gothic", {**pick("ship", 1, *weapons), "id": "a"})).profile("a")


def test_a_ships_diagram_adds_up_the_dice_of_each_arc():
    profile = evaluate(fleet("narn")).preview("narn/gquan")
    (table,) = profile.tables
    dice = {}
    for row in table.rows:
        dice[row[0].lower()] = dice.get(row[0].lower(), 0) + int(row[3])
    assert profile.diagram.arcs == tuple((arc, str(total)) for arc, total in dice.items())
    assert table.arcs == tuple((row[0].lower(),) for row in table.rows)


@pytest.mark.parametrize(
    ("typed", "arcs"),
    [
        ("Front", ("fore",)),
        ("sides", ("port", "starboard")),
        ("Left/front/right", ("port", "fore", "starboard")),
        ("All round", ("turret",)),
        ("not rear", ()),
        ("L/R", ()),
        ("", ()),
    ],
)
def test_a_typed_arc_is_drawn_only_if_all_of_it_is_understood(typed, arcs):
    assert typed_arcs(typed) == arcs


def test_a_ship_has_no_diagram_that_would_leave_a_weapon_out():
    assert gothic_ship("Front", "Sides").diagram.description == "Arcs: fore, port, starboard"
    assert gothic_ship("Front", "Dorsal").diagram is None


def test_every_arc_has_a_drawing_of_its_own():
    drawings = {weapon_svg((arc,)) for arc in FIGURES_AT}
    drawings |= {ship_svg(ArcDiagram(((arc, "<"),))) for arc in FIGURES_AT}
    assert [lxml.etree.fromstring(svg).tag for svg in drawings] == ["svg"] * 14
