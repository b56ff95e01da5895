"""A Call to Arms on the table, in the players' terms."""

from rules.games.acta.table.critical_table import CRITICALS
from rules.games.acta.table.figures import figures_of
from tests.support.lists import evaluate, fleet, pick
from tests.support.tabletop import Tabletop

EA = "ea-third-age"
#: Speed 7, damage 48/10, crew 62/14, 4 troops, quality 4, Interceptors 3, 4 Auroras.
OMEGA = f"{EA}/omega"
NUMBERS = {critical.name: number for number, critical in enumerate(CRITICALS)}


def table_of(faction, *selections, **settings):
    return Tabletop(evaluate(fleet(faction, *selections, **settings)))


def alone(entry=OMEGA, options=None, **settings):
    table = table_of(entry.split("/")[0], pick(entry, **options or {}), **settings)
    return table, table.units[0]


def suffer(ship, *names, times=1):
    return [ship.act("critical", critical=NUMBERS[name], times=times) for name in names][-1]


def repair(ship, name, passed=1):
    return ship.act("repair", critical=NUMBERS[name], passed=passed)


def order(ship, name, passed=1):
    return ship.act("special-action", action=figures_of(name)["number"], passed=passed)


def action_of(ship, key):
    return next(action for action in ship.unit.actions if action.key == key)


def hint(ship, key, **given):
    return ship.board.text(action_of(ship, key).hint, ship.key, given)


def choices(ship, key):
    options = action_of(ship, key).inputs[0].options
    return {o.label: o.value for o in options if ship.board.work_out(o.shown, ship.key)}


def stats(ship):
    """The figures that differ from the printed ones."""
    printed, cells = ship.unit.card.profile.stats, ship.unit.cells
    now = {printed[c.row][0]: ship.board.text(c.text, ship.key) for c in cells if c.table is None}
    return {label: text for label, text in now.items() if text}


def dice(ship):
    rows = ship.unit.card.profile.tables[0].rows
    cells = (cell for cell in ship.unit.cells if cell.table == 0)
    return " ".join(ship.board.text(c.text, ship.key) or rows[c.row][c.column] for c in cells)


def conceded(table):
    return table.figures["Victory points conceded"]
