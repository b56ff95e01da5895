"""The breakdown chart agrees with the verdict."""

from functools import cache
from itertools import product

import pytest

from rules.engine import listfile
from rules.engine.catalogue import Catalogue
from rules.engine.limits import Limits, Refused
from rules.games import evaluator_for
from tests.support.lists import bundled, document, pick

LEVELS = ("patrol", "skirmish", "raid", "battle", "war", "armageddon")
#: A club's table, in which going further down does not always buy more.
CLUB = {"below": [1, 4, 3, 7, 9, 10], "above": [1, 3, 3, 5, 9, 20]}


@cache
def rules(club):
    content = bundled("acta").catalogue.document()
    next(r for r in content["constraints"] if r["kind"] == "allocation")["params"] |= (
        CLUB if club else {}
    )
    return evaluator_for(Catalogue.model_validate(content))


def fits(evaluator, ships, **settings):
    entries = evaluator.catalogue.entries
    of_level = {e.level: e.key for e in entries if e.faction in ("narn", "ancients")}
    picks = [pick(of_level[level], count) for level, count in ships.items() if count]
    roster = listfile.parse(document("acta", *picks, fleet="narn", **settings), Limits())
    return evaluator.evaluate(roster).verdict.spent <= settings["points"]


def rows(table):
    return [
        {name.lower(): int(cell or 0) for name, cell in zip(table.columns, row, strict=True)}
        for row in table.rows
    ]


def one_more(ships):
    return ({**ships, level: ships.get(level, 0) + 1} for level in LEVELS)


@pytest.mark.parametrize("club", [False, True])
@pytest.mark.parametrize("trade_down", [False, True])
@pytest.mark.parametrize(("points", "level"), [(9, "patrol"), (3, "raid"), (1, "war")])
def test_each_row_fits_and_leaves_room_for_nothing_more(club, trade_down, points, level):
    evaluator, settings = rules(club), {"points": points, "level": level, "trade_down": trade_down}
    alone, mixes = evaluator.reference.breakdown.report(settings).tables
    for name, count, _ in alone.rows:
        assert fits(evaluator, {name.lower(): int(count)}, **settings)
        assert not fits(evaluator, {name.lower(): int(count) + 1}, **settings)
    for ships in rows(mixes):
        assert fits(evaluator, ships, **settings), ships
        assert not any(fits(evaluator, more, **settings) for more in one_more(ships)), ships


@pytest.mark.parametrize("club", [False, True])
def test_a_fleet_fits_only_if_some_row_holds_it(club):
    evaluator, settings = rules(club), {"points": 2, "level": "raid"}
    mixes = rows(evaluator.reference.breakdown.report(settings).tables[1])
    for counts in product(range(10), range(9), range(3), range(2)):
        ships = dict(zip(LEVELS, counts, strict=False))
        held = any(all(row.get(level, 0) >= n for level, n in ships.items()) for row in mixes)
        assert held == fits(evaluator, ships, **settings), ships


@pytest.mark.parametrize("level", LEVELS)
def test_with_too_many_mixes_each_row_has_its_price(level):
    evaluator = rules(False)
    steps = evaluator.reference.breakdown.report({"points": 999, "level": level}).tables[1]
    for ships in rows(steps):
        points = ships.pop("points")
        assert fits(evaluator, ships, points=points, level=level)
        assert points == 1 or not fits(evaluator, ships, points=points - 1, level=level)


@pytest.mark.parametrize("given", [{"points": 0}, {"points": 1000}, {"level": "ancient"}])
def test_what_a_list_cannot_have_is_refused(given):
    with pytest.raises(Refused):
        rules(False).reference.breakdown.report(given)
