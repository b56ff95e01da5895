import pytest

from rules.engine.verdict import Chit
from tests.rules.games.vargr.counters import admiral, fleet, squadron, troops

MONITOR = squadron("monitor", jump=0)


def errors(*selections, **settings):
    return {problem.code for problem in fleet(*selections, **settings).verdict.errors}


@pytest.mark.parametrize(
    ("selections", "expected"),
    [
        ([admiral()], {"empty-list"}),
        ([squadron(jump=1)], set()),
        ([squadron(jump=0)], {"needs-carrier"}),
        ([squadron("monitor")], {"needs-carrier"}),
        ([squadron("carrier", 3, MONITOR)], set()),
        ([squadron("carrier", 1, squadron("monitor", 2))], {"carrier-capacity"}),
        ([squadron("carrier", 1, squadron("carrier", 1, MONITOR))], {"carrier-capacity"}),
        ([squadron("battle", 1, squadron())], {"carrier-capacity"}),
        ([squadron("battle", 1, MONITOR)], {"carrier-capacity", "needs-carrier"}),
        ([squadron("sdb", jump=0)], {"not-transportable"}),
        ([squadron("sdb", allegiance="new-ziru-sirka", black_globe=True)], {"not-transportable"}),
        ([squadron("carrier", 1, MONITOR, squadron("sdb"))], {"not-transportable"}),
        ([squadron("scout"), troops(500, kind="planetary-defence")], {"not-transportable"}),
        ([squadron("battle", 1, troops(1))], {"misplaced"}),
        ([squadron(), troops(1, kind="psionic")], {"no-psionics"}),
    ],
)
def test_each_counter_must_be_able_to_travel(selections, expected):
    assert errors(*selections) == expected


@pytest.mark.parametrize(
    ("transport", "room"),
    [
        (squadron("assault"), 600),
        (squadron("assault", reduced=True), 300),
        (squadron("battle", 2), 40),
        (squadron("battle", reduced=True), 10),
        (squadron("cruiser", defence=3, reduced=True), 3),
    ],
)
def test_troops_fill_the_capacity_and_no_more(transport, room):
    assert errors(transport, troops(room, elite=True)) == set()
    assert errors(transport, troops(room), troops(1)) == {"troop-capacity"}


@pytest.mark.parametrize(
    ("faction", "raiders", "globes"),
    [
        ("domain-of-deneb", False, True),
        ("new-ziru-sirka", False, True),
        ("corsair-alliance", True, False),
        ("united-followers", True, False),
        ("irrgh-manifest", True, False),
        ("dzarrgh-federate", True, False),
        ("glory-of-taarskoerzn", True, False),
        ("ngath-confederation", True, False),
    ],
)
def test_the_faction_decides_on_raiders_and_black_globes(faction, raiders, globes):
    raider, globe = squadron(allegiance="vargr-raider"), squadron(black_globe=True)

    assert errors(squadron(allegiance="mercenary"), faction=faction) == set()
    assert errors(raider, faction=faction) == (set() if raiders else {"wrong-allegiance"})
    assert errors(globe, faction=faction) == (set() if globes else {"black-globe"})


def test_the_facts_count_every_copy_and_what_is_carried():
    verdict = fleet(
        squadron("carrier", 2, squadron("monitor", jump=0, tech_level=11)),
        squadron(jump=2),
        troops(5, 3, armoured=True, elite=True, fanatic=True),
        admiral(4, 1),
        admiral(2, 0),
    ).verdict

    assert (verdict.spent, verdict.limit) == (5, None)
    assert verdict.facts == {
        "tech_level": 11,
        "jump": 2,
        "plotting": 0,
        "attack": 20,
        "bombardment": 10,
        "troop_load": 15,
        "troop_capacity": 20,
        "troop_strength": 60,
        "troop_strength_ancients": 120,
    }
    assert [(bar.total, bar.limit) for bar in verdict.bars] == [(15, 20)]


def test_each_line_has_its_counter():
    lines = fleet(squadron(reduced=True), troops(5, elite=True), admiral(2, 3, -1)).verdict.lines

    assert [line.chit for line in lines] == [
        Chit("J3", "TL14", "BAT", "4-2-6", flipped=True),
        Chit("E", "", "REG", "5-12"),
        Chit("P3", "T-1", "ADM", "No. 2"),
    ]


def test_only_a_carrier_with_room_invites_a_squadron_aboard():
    evaluation = fleet(squadron("carrier"), squadron("carrier", 1, MONITOR), squadron())
    offers = [evaluation.offers(line.id) for line in evaluation.verdict.lines]

    assert [[offer.obstacle for offer in own] for own in offers] == [
        [""],
        ["The carrier is full"],
        [],
    ]
