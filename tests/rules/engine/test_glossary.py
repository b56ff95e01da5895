import re

import pytest

from rules import files
from rules.engine import listfile
from rules.engine.glossary import key_of, search
from rules.engine.limits import Limits
from rules.engine.roster import Roster, Selection
from rules.games import LOGIC, evaluator_for
from rules.games.glossaries import definitions
from tests.support.lists import bundled, evaluate, fleet, pick
from tests.support.server import ROOT

FOLDERS = sorted(path.parent.name for path in ROOT.glob("fixtures/*/ruleset.yaml"))


def names(evaluation, *groups):
    return {term.name for term in evaluation.glossary() if not groups or term.group in groups}


def traits_on(profile):
    """Its traits and its weapons', found without the glossary's help."""
    found = set(profile.traits)
    for table in profile.tables:
        if "Traits" in table.columns:
            cells = (row[table.columns.index("Traits")] for row in table.rows)
            found |= {trait for cell in cells for trait in cell.split(", ") if trait}
    return found


def every_variation(catalogue):
    """Each entry as it is, and with each value of each of its switches and choices."""
    for entry in catalogue.entries:
        yield Selection(entry.key)
        for option in catalogue.options_of[entry.key].values():
            values = {"bool": [True], "choice": [value for value, _ in option.choices]}
            for value in values.get(option.type, [option.minimum] * (option.key == "figures")):
                yield Selection(entry.key, options={option.key: value})


def with_notes(game, *notes):
    rules = bundled(game).catalogue.model_dump(mode="json")
    return evaluator_for(files.checked({**rules, "notes": [*rules["notes"], *notes]}))


@pytest.mark.parametrize("folder", FOLDERS)
def test_every_trait_in_a_bundled_rule_set_has_a_term(folder):
    evaluator = bundled(folder)
    selections = tuple(every_variation(evaluator.catalogue))
    evaluation = evaluator.evaluate(Roster(evaluator.catalogue.game.key, selections=selections))
    profiles = [evaluation.profile(selection.id) for selection in selections]

    assert any(profile.traits for profile in profiles)
    assert {t for one in profiles for t in traits_on(one) - dict(one.terms).keys()} == set()
    assert set(evaluation.glossary()) <= set(evaluator.glossary)


@pytest.mark.parametrize("game", LOGIC)
def test_a_glossary_file_is_consistent_with_itself_and_its_game(game):
    found = [one for members in definitions(game).values() for one in members]
    keys = [key_of(name) for one in found for name in (one.name, *one.also)]
    uses = [use for one in found for use in one.used]
    catalogue = bundled(game).catalogue

    assert len(keys) == len(set(keys)) > 0
    assert all(one.cited and len({len(row) for row in one.table}) <= 1 for one in found)
    assert {key_of(name) for use in uses for name in use.terms} <= set(keys)
    assert {key for use in uses for key in use.when} <= set(catalogue.settings)
    matches = [match for use in uses for match in (use.has, use.but) if match]
    assert {key for match in matches for key in match.factions} <= set(catalogue.faction)
    assert all(any(map(match.covers, catalogue.entries)) for match in matches)


@pytest.mark.parametrize("folder", ["acta", "acta-1"])
def test_a_ships_trait_terms_are_exactly_those_on_its_cards(folder):
    evaluator = bundled(folder)
    for entry in evaluator.catalogue.entries:
        evaluation = evaluator.evaluate(Roster("acta", selections=(Selection(entry.key),)))
        profiles = [card.profile for card in evaluation.cards()]
        expected = {re.sub(r" \+?\d.*", "", t) for one in profiles for t in traits_on(one)}
        if "Advanced Anti-Fighter" in expected:
            expected.add("Anti-Fighter")
        if any(value == "SM" for one in profiles for _, value in one.stats):
            expected.add("SM")
        if any("oresight" in row[0] for one in profiles for t in one.tables for row in t.rows):
            expected.add("Boresight")
        by_fleet_rule = {"vree": {"SM"}, "pakmara": {"Energy Mine"}}
        if entry.kind == "ship":
            expected |= by_fleet_rule.get(entry.faction, set())

        assert names(evaluation, "Ship traits", "Weapon traits") == expected, entry.key


@pytest.mark.parametrize(
    ("missiles", "traits"),
    [
        ("standard", {"Precise", "Super AP"}),
        ("heavy", {"Super AP", "Triple Damage"}),
        ("flash", {"AP", "Double Damage", "Precise"}),
        ("harm", {"Super AP", "Stealth"}),
    ],
)
def test_only_the_chosen_missiles_are_explained(missiles, traits):
    def loaded_with(choice):
        racks = {f"missiles_{arc}": choice for arc in "faps"}
        return names(evaluate(fleet("ea-early", pick("ea-early/sagittarius", **racks))))

    assert loaded_with(missiles) - loaded_with("anti-fighter") == traits


def test_a_fleet_gets_only_the_special_actions_that_it_may_take():
    def actions(faction):
        ship = next(
            e
            for e in bundled("acta").catalogue.entries
            if e.faction == faction and e.kind == "ship"
        )
        found = names(evaluate(fleet(faction, ship.key)), "Special actions")
        return found - {"Taking a special action"}

    shadows = {"Initiate Jump Point", "Run Silent"}
    ancients = {*shadows, "Activate Jump Gate", "All Stop", "All Stop and Pivot", "Come About"}
    assert actions("shadows") == shadows
    assert actions("ancients") == ancients
    assert actions("vorlon") == {*ancients, "Regenerate"}
    assert "Alpha Strike" in actions("dilgar") - actions("narn")


def test_an_ally_brings_its_own_special_action():
    drazi = next(
        e.key
        for e in bundled("acta").catalogue.entries
        if e.faction == "drazi" and e.kind == "ship"
    )
    assert "Start Attack Run" in names(evaluate(fleet("league", drazi)))


@pytest.mark.parametrize(
    "words", ["Stealth 5+", "stealth", "Stealth +1", "Stealth (2)", "Stealth 2D6", "Stealth: low"]
)
def test_a_rated_trait_opens_its_term(words):
    assert bundled("acta").terms.find(words).name == "Stealth"


def test_a_note_explains_a_trait_in_place_of_the_games_text():
    note = {"topic": "Interceptors X", "source": "house", "text": "Always 4+."}
    roster = listfile.parse(fleet("ea-early", "ea-early/hyperion"), Limits())
    terms = {t.name: t for t in with_notes("acta", note).evaluate(roster).glossary()}

    term = terms["Interceptors"]
    assert (term.text, term.source, term.readings) == ("Always 4+.", "house", ())


def test_a_note_for_other_lists_explains_nothing_on_this_one():
    note = {"topic": "Interceptors", "source": "house", "text": "4+.", "when": {"fleet": ["narn"]}}
    assert with_notes("acta", note).terms.find("Interceptors 2").source == "fan"


def test_a_search_ignores_spacing_and_puts_names_first():
    found = search(bundled("acta").glossary, "antifighter")
    assert [term.name for term in found] == ["Advanced Anti-Fighter", "Anti-Fighter"]
    assert search(bundled("acta").glossary, "dodge")[0].name == "Dodge"
    assert "Dilgar: Pentacon" in [t.name for t in search(bundled("acta").glossary, "pentacon")]
