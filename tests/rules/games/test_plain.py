"""A game that is only rows: its stats, its limits and its adviser."""

import random
from collections import Counter
from itertools import product

import pytest

from rules import files
from rules.engine.advice import Wishes
from rules.engine.limits import Refused
from rules.engine.roster import Roster, Selection
from rules.games import evaluator_for
from tests.support.lists import bundled
from tests.support.tabletop import Tabletop

COSTS = {"chief": 30, "spear": 10, "bow": 15, "cart": 25}


def game(*limits, **changes):
    entries = [{"key": k, "name": k.title(), "kind": "unit", "cost": c} for k, c in COSTS.items()]
    entries[0] |= {
        "stats": {"save": "4+", "wounds": 3},
        "weapons": [{"name": "Axe", "stats": {"hit": "3+"}}, {"name": "Shout", "traits": ["Loud"]}],
    }
    document = {
        "game": {"key": "skirmish", "name": "Skirmish"},
        "key": "skirmish",
        "version": 1,
        "name": "Skirmish",
        "stats": [
            {"key": "wounds", "label": "Wounds", "track": True},
            {"key": "save", "label": "Save"},
            {"key": "hit", "label": "To hit", "of": "weapon"},
        ],
        "entries": entries,
        "options": [{"key": "points", "label": "Points", "type": "int", "default": 70}],
        "constraints": [
            {"key": "over-budget", "kind": "points", "name": "Points"},
            *(
                {"key": f"limit-{at}", "kind": kind, "name": f"Limit {at}", "params": params}
                for at, (kind, params) in enumerate(limits)
            ),
        ],
    }
    return evaluator_for(files.checked(document | changes))


def band(counts):
    chosen = (Selection(key, count=n, id=key) for key, n in counts.items() if n)
    return Roster("skirmish", selections=tuple(chosen))


def test_a_card_shows_the_declared_stats_in_order_with_weapons_and_tick_boxes():
    [card] = game().evaluate(band({"chief": 1})).cards()
    assert card.profile.stats == (("Wounds", "3"), ("Save", "4+"))
    [weapons] = card.profile.tables
    assert weapons.columns == ("Weapon", "To hit", "Traits")
    assert weapons.rows == (("Axe", "3+", ""), ("Shout", "", "Loud"))
    assert [(track.label, track.boxes) for track in card.tracks] == [("Wounds", 3)]


def test_a_card_shows_what_the_unit_holds_with_its_weapons():
    riders = Selection("chief", count=2, id="riders", notes="Painted red")
    cart = Selection("cart", id="cart", selections=(riders,))
    [card] = game().evaluate(Roster("skirmish", selections=(cart,))).cards()
    assert card.profile.remarks == (("With", "2 \u00d7 Chief (Wounds 3, Save 4+, Painted red)"),)
    assert [row[0] for row in card.profile.tables[0].rows] == ["Axe", "Shout"]


def test_a_unit_is_out_with_its_only_track_and_one_with_none_is_taken_out_by_hand():
    table = Tabletop(game().evaluate(band({"chief": 1, "spear": 2})))
    chief, spear, _ = table.units
    assert chief.mark("stat-wounds", 3).states == ["No wounds left"]
    assert spear.mark("removed").states == ["Out of action"]
    assert table.figures == {"Units in action": "1 of 3"}


@pytest.mark.parametrize(
    ("entry", "cause"),
    [
        ({"stats": {"luck": 2}}, "no stat “luck”"),
        ({"stats": {"wounds": 1001}}, "Wounds must be at most 1,000"),
        ({"weapons": [{"name": "Axe", "stats": {"save": 1}}]}, "Axe: the game has no stat “save”"),
    ],
)
def test_a_stat_that_the_game_does_not_allow_is_refused(entry, cause):
    with pytest.raises(Refused, match=cause):
        game(entries=[{"key": "a", "name": "A", "kind": "unit", **entry}])


@pytest.mark.parametrize("name", ["acta-1", "acta", None])
def test_a_written_rule_set_reads_back_the_same(name):
    catalogue = (bundled(name) if name else game()).catalogue
    assert files.read({"a.yaml": files.write(catalogue)}).document() == catalogue.document()


def test_a_ship_s_stats_are_written_among_its_own_fields_as_they_were_released():
    ship = next(e for e in bundled("acta-1").catalogue.document()["entries"] if "gquan" in e["key"])
    assert (ship["hull"], "stats" in ship) == (6, False)


def test_a_list_keeps_to_its_faction_and_the_entries_of_none():
    entries = [{"key": k, "name": k, "kind": "unit", "faction": k} for k in ("red", "blue")]
    evaluator = game(
        ("own-faction", {}),
        factions=[{"key": key, "name": key} for key in ("red", "blue")],
        entries=[*entries, {"key": "hired", "name": "Hired", "kind": "unit"}],
        options=[{"key": "faction", "label": "Side", "type": "choice", "choices": [["red", "R"]]}],
    )
    chosen = band({"red": 1, "blue": 1, "hired": 1}).selections
    red = evaluator.evaluate(Roster("skirmish", settings={"faction": "red"}, selections=chosen))
    assert [problem.selections for problem in red.verdict.problems] == [("blue",)]
    assert [offer.entry for offer in red.offers(None)] == ["red", "hired"]


def some_limit(chance):
    """A limit, and the same limit as a plain test of the counts."""
    ours, theirs = (chance.sample(list(COSTS), chance.randint(1, 2)) for _ in range(2))
    match, other = {"entries": ours}, {"entries": theirs}
    percent, number = chance.randint(1, 80), chance.randint(1, 2)

    def spent(counts):
        return 100 * sum(counts[key] * COSTS[key] for key in ours)

    return chance.choice(
        [
            (
                ("points-share", {"match": match, "maximum": percent}),
                lambda c: spent(c) <= 70 * percent,
            ),
            (
                ("points-share", {"match": match, "minimum": percent}),
                lambda c: spent(c) >= 70 * percent,
            ),
            (
                ("requires", {"match": match, "needs": other, "minimum": number}),
                lambda c: not any(c[k] for k in ours) or sum(c[k] for k in theirs) >= number,
            ),
            (
                ("excludes", {"match": match, "other": other}),
                lambda c: not any(c[a] and c[b] for a in ours for b in theirs if a != b),
            ),
        ]
    )


@pytest.mark.parametrize("seed", range(25))
def test_verdicts_and_the_smallest_mend_agree_with_trying_every_list(seed):
    chance = random.Random(seed)
    limits, tests = zip(*(some_limit(chance) for _ in range(2)), strict=True)
    evaluator, legal, illegal = game(*limits), [], []
    for numbers in product(*(range(70 // cost + 1) for cost in COSTS.values())):
        counts = Counter(dict(zip(COSTS, numbers, strict=True)))
        if sum(COSTS[key] * n for key, n in counts.items()) <= 70:
            expected = all(test(counts) for test in tests)
            assert evaluator.evaluate(band(counts)).verdict.legal == expected, (limits, counts)
            (legal if expected else illegal).append(counts)
    for counts in chance.sample(illegal, min(2, len(illegal))):
        advice = evaluator.evaluate(band(counts)).adviser().mend(Wishes())
        fewest = min((((counts - one) + (one - counts)).total() for one in legal), default=None)
        found = [sum(step.count for step in one.steps) for one in advice.suggestions]
        assert min(found, default=None) == fewest, (limits, counts)
