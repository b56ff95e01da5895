"""What a verdict marks, offers and advises is true of any list."""

import json
import random
import re
from dataclasses import replace
from functools import cache

import pytest

from rules import files
from rules.engine import edits, listfile
from rules.engine.limits import Limits
from rules.engine.protocol import Restrictions
from rules.engine.restrictions import Extras
from rules.engine.roster import Roster, walk
from rules.games import evaluator_for
from tests.support.lists import army, bundled, document, evaluate, fleet, pick
from tests.support.server import ROOT

LEVELS = ("patrol", "skirmish", "raid", "battle", "war", "armageddon")


def random_list(rng, game, settings, restrictions=None):
    """Up to seven purchases from the picker, some with something inside."""
    rules, roster = bundled(game), Roster(game, settings=settings)
    for _ in range(rng.randint(0, 7)):
        place = None
        for _ in range(rng.randint(1, 2)):
            evaluation = rules.evaluate(roster, restrictions)
            if offers := evaluation.offers(place):
                new = evaluation.create(place, rng.choice(offers).entry).selection
                new = replace(new, count=rng.choice((1, 1, 2, 3)))
                roster, place = edits.add(roster, place, new, stack=False), new.id
    return rules.evaluate(roster, restrictions)


def random_fleet(rng, faction, restrictions=None):
    settings = {"fleet": faction, "level": rng.choice(LEVELS), "points": rng.randint(1, 12)}
    settings |= {"trade_down": rng.random() < 0.2, "year": rng.choice((None, 2240, 2262))}
    return random_list(rng, "acta", settings, restrictions)


def test_over_budget_only_ships_whose_removal_saves_points_are_marked():
    rng, seen = random.Random(1), set()
    spending = {
        "over-budget": lambda verdict: verdict.spent,
        "allies-over-budget": lambda verdict: sum(b.points for b in verdict.boxes if b.allies),
    }
    for _ in range(150):
        evaluation = random_fleet(rng, rng.choice(("narn", "isa", "ea-crusade", "drakh")))
        roster, verdict = evaluation.force.roster, evaluation.verdict
        for problem in (p for p in verdict.problems if p.code in spending):
            spent = spending[problem.code]
            helping = {
                one.id
                for one in walk(roster.selections)
                if spent(evaluation.verdict_of(edits.remove(roster, one.id))) < spent(verdict)
            }
            assert set(problem.selections) <= helping
            assert bool(problem.selections) == bool(helping)
            seen.add(problem.code)
    assert seen == spending.keys()


def test_the_ships_whose_removal_alone_would_do_are_the_ones_marked():
    ships = "narn/gquan", "narn/katoc", "narn/katoc", "narn/katoc", "narn/katoc"
    verdict = evaluate(fleet("narn", *ships, points=3)).verdict
    assert verdict.errors[0].selections == tuple(line.id for line in verdict.lines[:1])


def test_room_is_offered_at_just_the_levels_that_can_be_bought():
    rng, catalogue = random.Random(2), bundled("acta").catalogue
    dated = Restrictions(constraints=Extras(entered_service_by=2230).constraints())
    for faction, _ in catalogue.settings["fleet"].choices * 4:
        evaluation = random_fleet(rng, faction, rng.choice((None, None, dated)))
        for_sale = [catalogue.entry[o.entry] for o in evaluation.offers(None) if not o.obstacle]
        own = {e.level for e in for_sale if e.faction not in evaluation.tally.allied_factions}
        room = evaluation.verdict.room
        assert set(re.findall(r"\d (\w+)", room)) == own
        assert (room == "Only allies still fit.") == bool(for_sale and not own)


@pytest.mark.parametrize(
    ("points", "room"), [(3, "Nothing more fits."), (4, "Room for 1 ancient.")]
)
def test_the_ancients_are_offered_only_ancients(points, room):
    [first, *_] = evaluate(fleet("ancients")).offers(None)
    verdict = evaluate(fleet("ancients", first.entry, level="armageddon", points=points)).verdict
    assert verdict.room == room


#: How a remedy would speak of each setting.
SETTING_WORDS = {
    "points": r"the limit",
    "fleet": r"change the (list's )?fleet|Combined League",
    "year": r"the (list's )?year",
    "trade_down": r"trade-down",
    "tech_level": r"list's tech level",
    "initiative": r"initiative",
    "supply": r"normal supply|list's supply\b(?! adj)",
    "supply_adjustment": r"supply adjustment",
    "grid": r"Grid",
}


def random_settings(rng, game):
    if game == "acta":
        faction = rng.choice(("isa", "army-of-light", "narn", "league"))
        return {"fleet": faction, "year": rng.choice((2240, 2259)), "points": rng.randint(1, 4)}
    return {
        "points": rng.choice((100, 1000)),
        "tech_level": rng.randint(1, 3),
        "initiative": rng.choice(("d6", "d8", "d20")),
        "supply": rng.choice(("poor", "normal")),
        "supply_adjustment": None,
        "grid": False,
    }


@pytest.mark.parametrize("game", ["acta", "tomorrows-war"])
def test_no_remedy_names_a_setting_that_an_event_locks(game):
    rng = random.Random(3)
    for _ in range(120):
        settings = random_settings(rng, game) | ({"trade_down": False} if game == "acta" else {})
        locked = {key: value for key, value in settings.items() if rng.random() < 0.5}
        verdict = random_list(rng, game, settings, Restrictions(settings=locked)).verdict
        for problem in verdict.problems:
            assert problem.remedy
            assert not [k for k in locked if re.search(SETTING_WORDS[k], problem.remedy)], problem
            assert not (problem.setting in locked and problem.remedy.startswith("Set it"))


def test_no_remedy_names_a_setting_that_the_rules_fix():
    rules = bundled("tomorrows-war").catalogue.model_dump(mode="json")
    next(option for option in rules["options"] if option["key"] == "grid")["fixed"] = True
    roster = listfile.parse(army("air/interface-strike", tech_level=3), Limits())
    problems = evaluator_for(files.checked(rules)).evaluate(roster).verdict.problems
    remedies = {problem.code: problem.remedy for problem in problems}
    assert remedies["needs-grid"] == "Remove it."
    assert remedies["rare-choice"] == "Check with your organiser."


@pytest.mark.parametrize(
    ("list_file", "missing"),
    [
        (document("gothic", pick("ship", name="Lunar")), "Ship “Lunar”"),
        (document("gothic", pick("ship", cost=180), pick("ship", 2, cost=0)), "Ship"),
        (document("gothic", pick("ship", 1, "weapon", cost=180)), None),
        (
            document("gothic", *(pick("ship", name=name) for name in "ABCDE")),
            "Ship “A”, Ship “B”, Ship “C” and 2 more",
        ),
        (army(pick("leader", 1, pick("extra", name="SAW", cost=0))), None),
        (army(pick("leader", 1, pick("extra", name="SAW"))), "Extra “SAW”"),
        (army(pick("leader", 1, pick("weapon", name="SAW"))), "Weapon “SAW”"),
        (army(pick("leader", 1, pick("attribute", cost=0))), None),
        (army(pick("leader", name="Ada", morale="d10")), "the morale of Leader “Ada”"),
        (army(pick("leader", morale="d10", morale_cost=0)), None),
        (army(pick("leader", 1, pick("weapon", cost=5), killer_instinct=True)), "Killer Instinct"),
        (army(pick("leader", 1, pick("extra", cost=-1))), None),
        (army("leader", "infantry", supply="poor"), "Supply adjustment"),
        (army("leader", supply="poor", supply_adjustment=0), None),
        (army("dropship", supply="poor"), None),
        (
            fleet("narn", pick("narn/gquan", admiral="G'Sten")),
            "the admiral of G'Quan-class Heavy Cruiser",
        ),
        (army(pick("leader", killer_instinct=True)), "Killer Instinct"),
        (army(pick("leader", 1, pick("extra", cost=5), killer_instinct=True)), None),
    ],
)
def test_a_verdict_says_which_prices_are_missing(list_file, missing):
    terms = [term for term in evaluate(list_file).verdict.terms if "missing" in term]
    assert terms == ([f"Prices missing from the total: {missing}"] if missing else [])


@cache
def cases():
    paths = sorted(ROOT.glob("tests/rules/cases/*.jsonl"))
    lines = (line for path in paths for line in path.read_text("utf-8").splitlines())
    return [json.loads(line)["list"] for line in lines]


def test_a_problem_calls_a_unit_by_the_name_that_its_player_gave_it():
    [unique, *_] = evaluate(fleet("ancients")).offers(None)
    more = [army(pick("infantry", figures=99)), fleet("ancients", pick(unique.entry, 2))]
    for list_file in cases() + more:
        roster = listfile.parse(list_file, Limits())
        for number, one in enumerate(list(walk(roster.selections))):
            roster = edits.update(roster, one.id, name=f"Name {number}")
        verdict = bundled(roster.game).evaluate(roster).verdict
        lines = {line.id: line for line in verdict.every_line()}
        for problem in verdict.problems:
            for line in map(lines.get, problem.selections):
                assert line.title not in problem.message or line.name in problem.message
