import random
from collections import Counter

import pytest

from rules.engine.limits import Refused
from rules.games.vargr.fuel import ITSELF, Source, Squadron, plan
from tests.rules.games.vargr.counters import fleet, squadron, work_out

NOW, WEEK, NEVER = "Refuels in no time", "Refuels in a week", "Cannot refuel here"
HULLS = ("full", "partial", "none")


def refuel(*squadrons, faction="domain-of-deneb", **system):
    return work_out(fleet(*squadrons, faction=faction), "refuelling", **system)


@pytest.mark.parametrize(
    ("system", "expected"),
    [
        ({"gas_giant": True}, [NOW, NOW, WEEK]),
        ({"gas_giant": True, "unfriendly": True, "interdicted": True}, [NOW, NOW, WEEK]),
        ({"water": True}, [NOW, WEEK, WEEK]),
        ({"water": True, "enemy_troops": True, "enemy_sdbs": True}, [NOW, WEEK, WEEK]),
        ({"depot": "friendly", "unfriendly": True, "enemy_sdbs": True}, [NOW, NOW, NOW]),
    ],
)
def test_an_unlimited_source_serves_by_streamlining(system, expected):
    fleets = (squadron("battle", 30, streamlining=hull) for hull in HULLS)

    assert [refuel(one, **system).headline for one in fleets] == expected


@pytest.mark.parametrize(
    ("system", "places"),
    [
        ({"starport": "a"}, 4),
        ({"base": True}, 4),
        ({"starport": "a", "base": True}, 4),
        ({"starport": "d", "base": True}, 4),
        ({"starport": "b"}, 3),
        ({"starport": "c"}, 2),
        ({"starport": "d"}, 1),
    ],
)
def test_a_port_serves_so_many_at_once_and_the_rest_in_a_week(system, places):
    assert refuel(squadron("battle", places), **system).headline == NOW
    assert refuel(squadron("battle", places + 1), **system).headline == WEEK


@pytest.mark.parametrize(
    "system",
    [
        pytest.param({}, id="a dry world, with or without other stations"),
        {"starport": "e"},
        {"starport": "x"},
        {"depot": "enemy"},
        {"water": True, "starport": "a", "base": True, "unfriendly": True},
        {"starport": "a", "base": True, "enemy_port": True},
        {"starport": "a", "base": True, "enemy_troops": True},
        {"starport": "a", "base": True, "enemy_sdbs": True},
        {"water": True, "starport": "a", "interdicted": True},
    ],
)
def test_some_systems_give_nothing(system):
    assert refuel(squadron(streamlining="full"), **system).headline == NEVER


def test_interdiction_does_not_bind_the_vargr():
    report = refuel(squadron(), faction="irrgh-manifest", starport="d", interdicted=True)

    assert report.headline == NOW


@pytest.mark.parametrize(("sort", "emptied"), [("tanker", "1"), ("jump-bridge", "0")])
def test_a_tanker_or_bridge_serves_itself_and_as_many_as_its_defence(sort, emptied):
    report = refuel(squadron(sort, defence=2), squadron("battle", 2))

    assert (report.headline, dict(report.figures)["Tankers emptied"]) == (NOW, emptied)
    assert refuel(squadron(sort, defence=2), squadron("battle", 3)).headline == NEVER


def test_an_empty_tanker_serves_no_one_and_needs_serving():
    assert refuel(squadron("tanker"), empty_1=1).headline == NEVER
    assert refuel(squadron("tanker"), squadron(), empty_1=1, starport="d").headline == WEEK
    assert refuel(squadron("tanker", 2), empty_1=1).headline == NOW


def test_the_report_says_who_draws_on_what_and_spares_the_larger_tanker():
    report = refuel(
        squadron("carrier", 1, squadron("monitor", jump=0)),
        squadron("battle", 2),
        squadron("tanker", name="Large", streamlining="partial"),
        squadron("tanker", name="Small", defence=2),
        gas_giant=True,
        starport="d",
    )

    assert report.tables[0].rows == (
        ("Carrier squadron", "1", "Class D starport"),
        ("Battle squadron", "2", "Tanker squadron “Small”"),
        ("Tanker squadron “Large”", "1", "Gas giant"),
        ("Tanker squadron “Small”", "1", ITSELF),
        ("Monitor squadron", "1", "Its carrier's fuel"),
    )
    assert report.tables[1].rows == (("Tanker squadron “Small”", "1"),)


def test_a_fleet_without_squadrons_is_refused():
    with pytest.raises(Refused, match="no squadron"):
        refuel()


def brute_force(ships, sources):
    """The fewest left dry, then the fewest tankers emptied, over every assignment."""
    rooms = {s.name: s.places for s in sources} | {s.name: s.serves or 0 for s in ships}
    tankers = {s.name for s in ships if s.serves is not None and not s.refills}

    def search(rest, taken, drawn):
        if not rest:
            return 0, len(drawn & tankers)
        ship, *others = rest
        dry, emptied = search(others, taken, drawn)
        found = [(dry + 1, emptied)]
        if any(ship.streamlining in source.suits for source in sources):
            found.append((dry, emptied))
        if ship.serves is not None:
            found.append(search(others, taken, drawn | {ship.name}))
        for name, room in rooms.items():
            if taken.count(name) < room and name != ship.name:
                found.append(search(others, [*taken, name], drawn | {name}))
        return min(found)

    return search(ships, [], set())


def test_the_plan_is_as_good_as_brute_force():
    rng, outcomes = random.Random(1118), set()
    for _ in range(300):
        ships = []
        for number in range(rng.randint(1, 6)):
            serves = rng.choice([None, None, None, None, 0, 1, 1, 2, 3])
            bridge = serves is not None and rng.random() < 0.2
            ships.append(Squadron(str(number), rng.choice(HULLS), serves, bridge))
        sources = [Source("Port", rng.randint(0, 2)), Source("Sky", 0, HULLS[: rng.randint(0, 2)])]

        best = plan(ships, sources)

        assert (len(best.dry), len(best.emptied)) == brute_force(ships, sources)
        rooms = {s.name: s.serves for s in ships if s.refills or s in best.emptied}
        rooms["Port"] = sources[0].places
        for name, number in Counter(best.draws.values()).items():
            assert name in ("Sky", ITSELF) or number <= rooms[name]
        outcomes.add((bool(best.dry), min(len(best.emptied), 2)))
    assert len(outcomes) == 6
