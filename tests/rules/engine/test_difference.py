from rules import files
from rules.engine.difference import rule_changes
from rules.engine.unknown import UnknownEvaluation
from rules.games import evaluator_for
from tests.support.lists import army, bundled, evaluate, fleet, pick

OMEGAS = fleet("ea-third-age", pick("ea-third-age/omega", 2, name="Agamemnon"))


def changes(list_file, entry, **figures):
    """The difference when an entry gets other figures."""
    before, rules = evaluate(list_file), bundled(list_file["game"]).catalogue.model_dump()
    next(row for row in rules["entries"] if row["key"] == entry).update(figures)
    return rule_changes(before, evaluator_for(files.checked(rules)).evaluate(before.force.roster))


def test_a_change_to_a_ship_that_the_list_lacks_shows_nothing():
    assert changes(OMEGAS, "narn/gquan", stats={"hull": 3}) == []


def test_a_changed_figure_is_shown_under_the_ships_name():
    stats = bundled("acta").catalogue.entry["ea-third-age/omega"].stats | {"hull": 5}
    assert changes(OMEGAS, "ea-third-age/omega", stats=stats) == [("Agamemnon: Hull", "6", "5")]


def test_a_changed_weapon_is_shown():
    weapons = [{"name": "Pea", "range": 1, "arc": "F", "dice": 2}]
    [(what, _, after)] = changes(OMEGAS, "ea-third-age/omega", weapons=weapons)

    assert (what, after) == ("Agamemnon: Weapons", 'Fore Pea 1" 2')


def test_a_dearer_ship_shows_the_verdict_the_total_and_the_new_problem():
    rows = changes(OMEGAS, "ea-third-age/omega", level="war")

    assert rows[:3] == [
        ("Verdict", "Legal", "Not legal"),
        ("Total", "4 of 5 raid points", "8 of 5 raid points"),
        ("Agamemnon: Cost", "Battle", "War"),
    ]
    assert rows[-1][1:] == ("None", "Error: The fleet takes 8 raid points, and the limit is 5.")


def test_a_problem_that_goes_away_is_shown():
    rows = changes(army("leader", "infantry", "dropship", points=139), "dropship", cost=99)

    assert ("Problem", "Error: The list costs 140 points, and the limit is 139.", "Gone") in rows


def test_an_entry_that_leaves_the_rules_is_shown():
    rows = changes(army("dropship"), "dropship", key="lander")

    assert ("Strategic dropship", "In the rules", "Unknown, kept at no cost") in rows


def test_a_list_can_be_moved_from_rules_that_are_not_there():
    after = evaluate(OMEGAS)
    rows = rule_changes(UnknownEvaluation(after.force.roster), after)

    assert rows[0] == ("Verdict", "Not legal", "Legal")
    assert ("Agamemnon", "Unknown, kept at no cost", "In the rules") in rows
