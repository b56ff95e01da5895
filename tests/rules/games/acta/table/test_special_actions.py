import pytest

from rules.games.acta.table.figures import figures_of, term
from rules.games.glossaries import definitions
from tests.support.acta import EA, alone, choices, dice, hint, order, stats, suffer


def needs(ship, name):
    return hint(ship, "special-action", action=figures_of(name)["number"])


@pytest.mark.parametrize(
    ("entry", "name", "start"),
    [
        (f"{EA}/omega", "Come About", "This crew: 5+ on a d6. Check 9."),
        (f"{EA}/omega", "Run Silent", "This crew: 4+"),
        (f"{EA}/omega", "Scramble! Scramble!", "This crew: 3+"),
        (f"{EA}/omega", "All Stop", "No check."),
        (f"{EA}/omega", "All Hands on Deck", "By saladiin, this crew: 5+"),
        (f"{EA}/omega", "Give Me Ramming Speed", "Not crippled, so only by saladiin"),
        ("vree/xill", "Come About", "This crew: 4+"),
        ("pakmara/halik", "Come About", "This crew: 6+"),
        ("ancients/lordship", "Run Silent", "This crew: cannot fail"),
    ],
)
def test_an_action_gives_the_roll_that_this_crew_needs(entry, name, start):
    assert needs(alone(entry)[1], name).startswith(start)


def test_a_ship_is_offered_only_its_own_actions():
    def offered(entry):
        return set(choices(alone(entry)[1], "special-action"))

    assert offered("shadows/scout") == {"Initiate Jump Point", "Run Silent"}
    assert offered(f"{EA}/omega") - offered(f"{EA}/olympus") == {
        "Initiate Jump Point",
        "Scramble! Scramble!",
        "Track That Target",
    }
    assert "Deploy Mines" in offered("abbai/bimith") - offered(f"{EA}/omega")


@pytest.mark.parametrize(
    ("entry", "name", "changed"),
    [
        (f"{EA}/olympus", "All Power to Engines", {"Speed": "12", "Turn": "None"}),
        ("isa/victory", "All Power to Engines", {"Speed": "20", "Turn": "None"}),
        (f"{EA}/olympus", "Run Silent", {"Speed": "4", "Turn": "None"}),
        (f"{EA}/olympus", "All Stop and Pivot", {"Speed": "0"}),
    ],
)
def test_an_action_changes_the_card_for_one_turn(entry, name, changed):
    table, ship = alone(entry)
    order(ship, name)
    assert (stats(ship), ship.states, "special-action" in ship.actions) == (changed, [name], False)
    table.to(2)
    assert (stats(ship), ship.states, "special-action" in ship.actions) == ({}, [], True)


def test_a_failed_action_does_nothing_and_is_the_turns_one():
    _, ship = alone()

    assert order(ship, "Run Silent", passed=0) == "Run Silent, failed"
    assert (stats(ship), ship["acted"], "special-action" in ship.actions) == ({}, 1, False)


def test_defensive_fire_halves_weapons_and_doubles_interceptors():
    _, ship = alone(f"{EA}/olympus")
    order(ship, "Intensify Defensive Fire")

    assert dice(ship) == "3 2 2 2 1"
    assert hint(ship, "intercept").startswith("2 dice, on 2+")


def test_an_adrift_ship_is_told_of_both_readings():
    _, ship = alone()
    suffer(ship, "Engines Disabled")

    assert (ship.states, ship.fate) == (["Adrift"], "")
    assert needs(ship, "All Stop").startswith("Adrift: saladiin allows no special action")


def test_a_comms_disruptor_costs_two_for_this_turn_and_the_next():
    table, ship = alone()
    ship.act("disrupt")
    table.to(2)
    assert needs(ship, "All Stop").startswith("Disrupted: 6+")
    assert needs(ship, "Scramble! Scramble!").startswith("This crew: 6+")
    assert needs(ship, "Come About").startswith("This crew: cannot pass")
    table.to(3)
    assert needs(ship, "Come About").startswith("This crew: 5+")


def test_the_actions_keep_the_numbers_that_battles_store():
    _, *actions = definitions("acta")["Special actions"]

    assert [action.figures["number"] for action in actions] == list(range(1, 25))
    assert (term("Come About"), term("Regenerate")) == (actions[6], actions[22])
