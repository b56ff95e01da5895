import pytest

from builder.games.entry_table import columns, natural
from rules.battlescribe.evaluator import BattleScribeEvaluator
from rules.battlescribe.system import System
from tests.support.battlescribe import documents
from tests.support.cast import newest


def column(visitor, label, game="acta", **query):
    """The cells under a heading, on the first page."""
    page = visitor.get(f"/rules/{game}/{newest(game).version}/entries/", query).context
    return [text for _, cells in page["rows"] for own, text in cells if own.label == label]


@pytest.mark.parametrize("order", [{}, {"descending": 1}])
def test_a_stat_sorts_as_a_number_with_blanks_last(visitor, order):
    cells = column(visitor, "Damage", faction="Narn Regime", sort="stat-Damage", **order)
    numbers = sorted((int(cell) for cell in cells if cell), reverse=bool(order))
    assert min(numbers) < 100 < max(numbers)
    assert cells == [*map(str, numbers), *[""] * (len(cells) - len(numbers))]
    assert cells[-1] == ""


def test_levels_sort_in_their_own_order(visitor):
    cells = column(visitor, "Level", faction="Narn Regime", sort="cost")
    assert " ".join(dict.fromkeys(cells)).strip() == "Patrol Skirmish Raid Battle War Armageddon"


def test_points_sort_as_numbers(visitor):
    cells = column(visitor, "Cost", "tomorrows-war", group="Artillery", sort="cost")
    points = [int(cell.split()[0]) for cell in cells]
    assert points == sorted(points)
    assert points[0] < 100 < points[-1]


def test_figures_with_signs_and_units_sort_by_their_numbers():
    ordered = ["-2", "+1", "1/90", "2/45", "4+", '9"', '12"', "1,200", "D6", "D12", "SM"]
    assert sorted({*ordered}, key=natural) == ordered


def test_an_unknown_column_leaves_the_order_alone(visitor):
    assert column(visitor, "Hull", sort="stat-Luck") == column(visitor, "Hull")


def test_battlescribe_data_gets_a_column_for_each_stat():
    reference = BattleScribeEvaluator(System(documents()), "Skiffs").reference
    entries = list(map(reference.priced, reference.entries))
    found = {column.label: column for column in columns(reference, entries)}
    assert list(found) == ["Name", "Faction", "Group", "Cost", "Hits", "Speed", "Traits"]
    by_hits = found["Hits"].sorted(entries, True)
    assert [offer.title for offer in by_hits[:3]] == ["Dreadnought", "Line Cruiser", "Corsair"]
    costs = [offer.rank for offer in found["Cost"].sorted(entries, True) if offer.rank]
    assert costs == sorted(costs, reverse=True) != []


def test_the_page_and_the_api_find_the_same_ships(visitor):
    page = visitor.get("/rules/acta/1/entries/", {"q": "whitestar"}).context["rows"]
    api = visitor.get("/api/v1/games/acta/1/entries/", {"q": "white-star"}).json()["results"]
    assert [offer.entry for offer, _ in page] == [entry["id"] for entry in api]
    assert "isa/white-star" in [entry["id"] for entry in api]
