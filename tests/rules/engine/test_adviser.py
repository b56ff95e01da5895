import itertools
from collections import Counter

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from rules.engine import edits, listfile
from rules.engine.advice import Wishes
from rules.engine.miniatures import Stock
from rules.engine.protocol import Restrictions
from rules.engine.restrictions import Extras, Quota
from rules.engine.roster import Selection
from tests.support.lists import army, bundled, evaluate, fleet, pick

POOLS = {
    "narn": "narn/gquan narn/glan narn/varnic narn/katoc narn/shokos narn/frazi vree/xill",
    "army-of-light": "narn/gquan narn/tloth narn/frazi drazi/warbird drazi/sunhawk narn/katoc",
    "isa": "isa/white-star isa/liandra isa/nial narn/katoc drazi/warbird narn/gquan",
    "gaim": "gaim/shaakak gaim/shuuka gaim/shrutaa gaim/sataaka gaim/klikkita gaim/klikkitak",
    "league": "vree/xill vree/tzymm abbai/kotha abbai/fetula brakiri/haltana",
}
UNITS = [
    pick("leader"),
    pick("infantry", figures=10, quality="d10"),
    pick("infantry", reinforcement=True),
    pick("salvo/light-mortar"),
    pick("air/interface-strike"),
    pick("dropship"),
]


@st.composite
def fleets(draw):
    faction = draw(st.sampled_from(sorted(POOLS)))
    bought = st.tuples(st.sampled_from(POOLS[faction].split()), st.integers(1, 2))
    return fleet(
        faction,
        *(pick(*pair) for pair in draw(st.lists(bought, max_size=3))),
        points=draw(st.integers(1, 4)),
        level=draw(st.sampled_from(["skirmish", "raid", "battle", "war"])),
        trade_down=draw(st.booleans()),
    )


armies = st.builds(
    lambda units, points: army(*units, points=points),
    st.lists(st.sampled_from(UNITS), max_size=4),
    st.sampled_from([100, 150, 300]),
)


def verdict(roster):
    return bundled(roster.game).evaluate(roster).verdict


def one_step_from(roster, pins, offered):
    """Independent of the adviser: every list that one addition, removal or switch makes."""
    for entry in offered:
        yield edits.add(roster, None, Selection(entry), stack=True)
    for one in roster.selections:
        if one.id not in pins:
            fewer = edits.count_by(roster, one.id, -1)
            yield fewer
            if one.entry in ("leader", "infantry"):
                flipped = {**one.options, "reinforcement": not one.options.get("reinforcement")}
                yield edits.add(fewer, None, Selection(one.entry, options=flipped), stack=True)


def representatives(evaluation):
    """One offer for each sort that the rules can tell apart, to keep brute force quick."""
    entries, sorts = evaluation.catalogue.entry, {}
    for offer in evaluation.offers(None):
        entry = entries[offer.entry]
        late = (entry.service_from or 0) > 2259
        sort = (
            (entry.faction, entry.level, entry.kind, entry.tags, late) if entry.level else entry.key
        )
        if entry.kind != "vehicle":
            sorts.setdefault(sort, entry.key)
    return list(sorts.values())


@settings(max_examples=70)
@given(st.one_of(fleets(), armies), st.data())
def test_a_mended_list_is_legal_keeps_its_pins_and_is_a_smallest_change(document, data):
    evaluation = evaluate(document)
    roster = evaluation.force.roster
    pins = frozenset(s.id for s in roster.selections if data.draw(st.integers(0, 3)) == 3)
    advice = evaluation.adviser().mend(Wishes(pins))
    if evaluation.verdict.legal:
        assert advice.suggestions == ()
        return
    sizes = {sum(step.count for step in one.steps) for one in advice.suggestions}
    assert len(sizes) == 1 or advice.conflict
    assert len({one.steps for one in advice.suggestions}) == len(advice.suggestions) <= 3
    for one in advice.suggestions:
        assert verdict(one.roster).legal
        assert one.roster.settings == roster.settings
        for pin in pins:
            assert edits.shape(one.roster.find(pin)) == edits.shape(roster.find(pin))
            assert one.roster.find(pin).count >= roster.find(pin).count
    # No list that is fewer steps away is legal. Brute force reaches two steps.
    nearer, offered = [roster], representatives(evaluation)
    for _ in range(min(min(sizes, default=2) - 1, 2)):
        found = itertools.chain.from_iterable(one_step_from(r, pins, offered) for r in nearer)
        nearer = list(
            {
                repr(sorted((repr(edits.shape(s)), s.count) for s in r.selections)): r
                for r in found
            }.values()
        )
        assert not any(verdict(near).legal for near in nearer)


@settings(max_examples=40)
@given(fleets(), st.sampled_from(["", "big", "many", "fighters"]), st.data())
def test_a_finished_fleet_is_legal_full_and_within_the_collection(document, lean, data):
    evaluation = evaluate(document)
    roster, hulls = evaluation.force.roster, bundled("acta").reference.collectable
    keys = st.sampled_from(POOLS[roster.settings["fleet"]].split())
    owned = data.draw(st.none() | st.dictionaries(keys, st.integers(1, 6), min_size=3))
    wishes = Wishes(lean=lean, stock=owned and Stock(owned, hulls))
    advice = evaluation.adviser().finish(wishes)
    assert advice == evaluation.adviser().finish(wishes)
    assert advice.suggestions or advice.conflict or evaluation.verdict.legal

    def lacking(candidate):
        needed = bundled("acta").evaluate(candidate).miniatures()
        return 0 if owned is None else sum(Stock(owned, hulls).match(needed).missing.values())

    for one in advice.suggestions:
        assert verdict(one.roster).legal
        assert all(one.roster.find(s.id).count >= s.count for s in roster.selections)
        assert lacking(one.roster) <= lacking(roster)
        for offer in evaluation.offers(None):
            fuller = edits.add(one.roster, None, Selection(offer.entry), stack=True)
            assert lacking(fuller) > lacking(roster) or not verdict(fuller).legal


def test_an_army_is_finished_from_support_and_saved_designs():
    rifles = listfile.restore_selection(
        {"entry": "infantry", "name": "Rifles", "options": {"figures": 6}}
    )
    advice = evaluate(army("leader", tech_level=2)).adviser().finish(Wishes(designs=(rifles,)))
    assert len(advice.suggestions) == 3
    for one in advice.suggestions:
        assert {s.name for s in one.roster.selections if s.entry == "infantry"} == {"Rifles"}
        assert 0 <= 1000 - one.verdict.spent < 27, "there is room for a light mortar"


def test_leans_lead_to_clearly_different_fleets():
    adviser = evaluate(fleet("narn")).adviser()
    best = {lean: adviser.finish(Wishes(lean=lean)).suggestions for lean in adviser.leans}
    assert best["big"][0].verdict.facts["ships"] == 2
    assert best["many"][0].verdict.facts["ships"] >= 20
    for one, other in itertools.combinations(best["fighters"], 2):
        first, second = (
            Counter({s.entry: s.count for s in x.roster.selections}) for x in (one, other)
        )
        assert 3 * (first & second).total() <= 2 * max(first.total(), second.total())


@pytest.mark.parametrize(
    ("document", "step"),
    [
        (fleet("narn", pick("narn/gquan", 1, pick("narn/gorith", 5))), "only 2× Gorith Flight"),
        (fleet("narn", pick("narn/gquan", crew_quality=9)), "crew quality reset"),
        (fleet("narn", "narn/gquan", "narn/nothing"), "Remove 1× narn/nothing"),
        (
            fleet("centauri", pick("centauri/primus", 1, "centauri/rutarian"), points=2),
            "without Rutarian",
        ),
    ],
)
def test_a_fault_is_repaired_where_that_loses_less(document, step):
    (only,) = evaluate(document).adviser().mend(Wishes()).suggestions[0].steps
    assert step in str(only)


def test_an_events_restrictions_count():
    extras = Extras(entered_service_by=2248, quotas=(Quota(maximum=3, kinds=("ship",)),))
    limits = Restrictions("Round", {"points": 6}, extras.constraints())
    advice = evaluate(fleet("narn"), limits).adviser().finish(Wishes(lean="many"))
    assert [(s.verdict.facts["ships"], s.verdict.spent) for s in advice.suggestions] == [(3, 6)] * 3


def test_where_nothing_can_work_the_conflict_is_named():
    evaluation = evaluate(
        fleet("narn", {**pick("narn/gquan", 3), "id": "a"}, {**pick("narn/frazi"), "id": "b"})
    )
    advice = evaluation.adviser().mend(Wishes(frozenset("ab")))
    assert advice.suggestions == ()
    assert advice.conflict == (
        "Your pin on G'Quan-class Heavy Cruiser (battle)",
        "Allocation points",
    )
