"""A calculator that is opened from a game starts from the state of the table."""

from builder.battles.models import Battle
from builder.battles.services.boards import board_of
from tests.rules.games.vargr.counters import squadron
from tests.support.lists import document, pick


def work_out(owner, list_file, marks, **query):
    """Marks are (card number, track, boxes)."""
    url = owner.post("/play/", {"a": owner.start(list_file).get_absolute_url()}).url
    cards = [unit.key for unit in board_of(Battle.objects.get()).sides[0].layout.units if unit.card]
    for number, track, step in marks:
        owner.post(
            f"{url}edit/", {"op": "mark", "card": cards[number], "track": track, "step": step}
        )
    return owner.get(url, query).context


def refuel(owner, squadrons, *marks, **system):
    list_file = document("vargr", *squadrons, faction="domain-of-deneb")
    return work_out(owner, list_file, marks, tool="refuelling", **system)


def test_a_lost_squadron_needs_no_fuel(owner):
    page = refuel(owner, [squadron(count=5)], (0, "steps", 2), **{"value.starport": "a"})
    assert page["report"].headline == "Refuels in no time"
    assert page["report"].figures[0][1] == "4 of 4 squadrons"


def test_a_lost_tanker_serves_no_one(owner):
    page = refuel(owner, [squadron("tanker"), squadron()], (0, "steps", 2))
    assert page["report"].headline == "Cannot refuel here"
    assert not [field for field in page["fields"] if field.key.startswith("empty")]


def test_a_tanker_that_is_marked_empty_starts_empty(owner):
    marks = (0, "tanks", 1), (0, "steps", 2), (1, "tanks", 1)
    page = refuel(owner, [squadron("tanker", 2), squadron()], *marks)
    assert page["report"].headline == "Cannot refuel here"
    assert (page["fields"][-1].value, page["fields"][-1].maximum) == (1, 1)


def test_squadrons_draw_on_no_carrier_that_is_lost(owner):
    carriers = squadron("carrier", 2, squadron("sdb", 2))
    page = refuel(owner, [carriers], (0, "steps", 2), (2, "steps", 2), **{"value.starport": "a"})
    assert [row[1:] for row in page["report"].tables[0].rows] == [
        ("1", "Class A starport"),
        ("2", "Its carrier's fuel"),
        ("1", "Nothing: its carrier is lost"),
    ]


def test_a_fleet_that_is_all_lost_has_nothing_to_plan(owner):
    assert "no squadron" in refuel(owner, [squadron()], (0, "steps", 2))["refusal"]


def test_boarding_odds_start_from_the_parties_that_are_left(owner):
    ships = pick("ship", boarding_parties=8), pick("ship", boarding_parties=5)
    marks = (0, "hits", 1), (1, "parties", 2)
    page = work_out(owner, document("gothic", *ships), marks, tool="boarding")
    assert page["fields"][0].value == 3
