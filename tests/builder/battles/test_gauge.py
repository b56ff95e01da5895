"""The bar that stands for a unit in the row of ships."""

from builder.battles.viewmodel import UnitView
from tests.rules.battlescribe.test_table import squad
from tests.support.acta import alone


def bar(unit):
    gauge = UnitView(unit.board, 0, 0, unit.unit).gauge
    return gauge.left, gauge.counter.boxes, gauge.counter.threshold


def test_a_squads_bar_adds_up_every_model_and_leaves_out_shields():
    unit = squad(5, {"W": 2, "Shields": 1})
    first, _, third, *_ = unit.unit.gauge
    assert bar(unit.mark(first, 2).mark(third)) == (7, 10, None)


def test_a_ships_bar_is_its_first_track_with_its_threshold():
    _, omega = alone()
    assert bar(omega.mark("damage", 8).mark("crew", 20)) == (40, 48, 10)
