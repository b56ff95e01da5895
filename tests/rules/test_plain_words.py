"""Sentences and cards that a player reads without the book."""

import pytest

from tests.support.lists import army, bundled, evaluate, fleet, pick


@pytest.mark.parametrize(
    ("game", "words"),
    [
        ("tomorrows-war", "Unit size adds 10 points for 2 figures, 5 for 7"),
        ("tomorrows-war", "For each of its figures, add 3 points at quality d6"),
        ("tomorrows-war", "It costs 27 points at tech level 1"),
        ("ship-types", "at least 1 dreadnought, cruiser, carrier or scout."),
    ],
)
def test_a_rules_page_says(game, words):
    assert words in " ".join(s for one in bundled(game).reference.articles for s in one.sentences)


def test_only_a_game_with_years_of_service_is_dated():
    assert [bundled(game).reference.dated for game in ("acta", "gothic")] == [True, False]


def test_a_salvos_card_has_a_blank_for_each_figure_not_entered():
    evaluation = evaluate(army(pick("salvo/missile", firepower="6D")))
    stats = dict(next(iter(evaluation.cards())).profile.stats)
    assert (stats["Firepower"], stats["Radius"]) == ("6D", "_____")
    assert [term.missing for term in evaluation.glossary() if term.name == "Firepower"] == [""]


def test_a_fleets_glossary_explains_flights_in_contact():
    terms = evaluate(fleet("narn", "narn/gquan")).glossary()
    assert "Flights in contact" in [term.name for term in terms]
