import pytest

from tests.support.lists import bundled, codes, evaluate, fleet, pick

#: Fleet, carrier, the flights it can swap, new flight, and the first year of the two together.
SWAPS = [
    ("ea-early", "nova", 4, "tiger", None),
    ("ea-early", "explorer", 6, "nova-starfury", 2229),
    ("ea-early", "nova", 4, "breaching-pod", None),
    ("ea-third-age", "omega", 4, "badger", 2259),
    ("ea-third-age", "omega", 4, "breaching-pod", None),
    ("ea-third-age", "omega", 4, "thunderbolt", 2259),
    ("ea-crusade", "omega", 4, "badger", 2259),
    ("ea-crusade", "omega", 4, "thunderbolt", 2259),
    ("ea-crusade", "omega", 4, "breaching-pod", None),
    ("ea-crusade", "omega", 4, "firebolt", 2268),
    ("isa", "victory", 3, "thunderbolt", None),
    ("minbari", "sharlin", 4, "breaching-pod", 2046),
    ("minbari", "sharlin", 4, "tishat", 2231),
    ("minbari", "leshath", 1, "flyer", 2004),
    ("narn", "gquan", 2, "gorith", None),
    ("narn", "gquan", 2, "breaching-pod", None),
    ("centauri", "balvarin", 8, "razik", None),
    ("centauri", "balvarin", 8, "breaching-pod", None),
    ("centauri", "balvarin", 8, "rutarian", 2258),
    ("brakiri", "brokados", 8, "pikatos", None),
    ("brakiri", "brokados", 8, "breaching-pod", None),
    ("drazi", "stormfalcon", 2, "breaching-pod", None),
    ("dilgar", "omelos", 1, "thorun-torpedofighter", 2230),
    ("dilgar", "garasoch", 10, "breaching-pod", None),
    ("raiders", "battlewagon", 3, "breaching-pod", None),
    ("raiders", "battlewagon", 3, "delta-v2", 2260),
]


def swapped(faction, ship, copies=1, year=None, **flights):
    children = [pick(f"{faction}/{key.replace('_', '-')}", n) for key, n in flights.items()]
    return fleet(faction, pick(f"{faction}/{ship}", copies, *children), points=99, year=year)


def test_the_table_above_is_every_swap_there_is():
    rows = {row.key for row in bundled("acta").catalogue.constraints if row.kind == "swap"}

    assert rows == {f"swap/{faction}/{flight}" for faction, _, _, flight, _ in SWAPS}


@pytest.mark.parametrize(("faction", "ship", "carried", "flight"), [row[:4] for row in SWAPS])
def test_a_ship_swaps_what_it_carries_and_no_more(faction, ship, carried, flight):
    assert codes(swapped(faction, ship, **{flight: carried})) == set()
    assert codes(swapped(faction, ship, **{flight: carried + 1})) == {"invalid-swap"}


@pytest.mark.parametrize(
    ("faction", "ship", "carried", "flight", "year"), [row for row in SWAPS if row[4]]
)
def test_a_swap_waits_for_its_year(faction, ship, carried, flight, year):
    assert codes(swapped(faction, ship, year=year, **{flight: carried})) == set()
    assert codes(swapped(faction, ship, year=year - 1, **{flight: carried})) == {"invalid-swap"}


def test_a_swap_ends_with_the_new_flights_service():
    assert codes(swapped("ea-early", "nova", year=2244, tiger=4)) == set()
    assert codes(swapped("ea-early", "nova", year=2245, tiger=4)) == {"invalid-swap"}


def test_different_swaps_share_the_carried_flights():
    assert codes(swapped("ea-third-age", "omega", badger=2, thunderbolt=2)) == set()
    assert codes(swapped("ea-third-age", "omega", badger=2, thunderbolt=3)) == {"invalid-swap"}


def test_early_starfuries_are_swapped_all_or_none():
    assert codes(swapped("ea-early", "nova", tiger=3)) == {"invalid-swap"}
    assert codes(swapped("ea-early", "nova", tiger=2, nova_starfury=2)) == {"invalid-swap"}
    assert codes(swapped("ea-early", "nova", tiger=3, breaching_pod=1)) == set()


@pytest.mark.parametrize(
    ("ship", "child"),
    [
        ("minbari/sharlin", "minbari/flyer"),
        ("ea-third-age/omega", "ea-crusade/thunderbolt"),
        ("ea-crusade/warlock", "ea-crusade/badger"),
        ("ea-third-age/aurora", "ea-third-age/badger"),
        ("narn/gquan", "narn/thentus"),
        ("drakh/dravash-cruiser", "drakh/kamare-scout"),
        ("drakh/macu-carrier", "narn/thentus"),
    ],
)
def test_any_other_child_is_an_invalid_swap(ship, child):
    assert codes(fleet(ship.split("/")[0], pick(ship, 1, child))) == {"invalid-swap"}


@pytest.mark.parametrize(
    ("faction", "ship", "flight", "batch"),
    [
        ("ea-crusade", "hyperion", "firebolt", 4),
        ("centauri", "balvarin", "rutarian", 4),
        ("raiders", "battlewagon", "delta-v2", 8),
    ],
)
def test_each_started_batch_of_paid_flights_is_a_patrol_purchase(faction, ship, flight, batch):
    def patrols(copies):
        boxes = evaluate(swapped(faction, ship, copies, **{flight: 1})).verdict.boxes
        return sum(piece.level == "patrol" for box in boxes for piece in box.pieces)

    assert [patrols(copies) for copies in (1, batch, batch + 1)] == [1, 1, 2]


def test_paid_flights_are_totalled_over_the_list():
    omega = pick("ea-crusade/omega", 1, pick("ea-crusade/firebolt", 2))

    assert evaluate(fleet("ea-crusade", omega, omega, level="patrol")).verdict.spent == 17


def test_an_allys_paid_flights_count_towards_the_allies_cap():
    ally = pick("ea-crusade/hyperion", 1, "ea-crusade/firebolt")

    assert codes(fleet("isa", "isa/white-star", ally)) == {"allies-over-budget"}


def test_a_breaching_pod_takes_a_troop():
    card = next(iter(evaluate(swapped("ea-third-age", "omega", breaching_pod=3)).cards()))

    assert dict(card.profile.stats)["Troops"] == "1"
    assert dict(card.profile.remarks)["Flights"] == "1 × Aurora Starfury, 3 × Breaching Pod"


def test_more_pods_than_troops_earn_a_warning():
    troops = bundled("acta").catalogue.entry["ea-third-age/poseidon"].troops
    enough, short = (swapped("ea-third-age", "poseidon", breaching_pod=troops + n) for n in (0, 1))

    assert codes(enough, "warning") == set()
    assert (codes(short), codes(short, "warning")) == (set(), {"too-few-troops"})


@pytest.mark.parametrize(("flight", "errors"), [("thunderbolt", []), ("badger", ["not-in-fleet"])])
def test_the_army_of_light_swaps_only_for_flights_on_its_list(flight, errors):
    omega = pick("ea-third-age/omega", 1, f"ea-third-age/{flight}")

    assert codes(fleet("army-of-light", omega, "narn/tloth")) == set(errors)


@pytest.mark.parametrize(
    ("ship", "slots", "spent"),
    [("amu-mothership", 12, 8), ("macu-carrier", 4, 2), ("riavash-strike-cruiser", 1, 2)],
)
def test_huge_hangars_hold_ships_free_with_a_warning(ship, slots, spent):
    full = swapped("drakh", ship, kamare_scout=slots)

    assert (codes(full), codes(full, "warning")) == (set(), {"hangar-sizes"})
    assert evaluate(full).verdict.spent == spent
    assert codes(swapped("drakh", ship, kamare_scout=slots + 1)) == {"invalid-swap"}
    assert codes(swapped("drakh", ship), "warning") == set()


@pytest.mark.parametrize(("year", "errors"), [(2267, {"not-in-service"}), (2268, set())])
def test_a_ship_aboard_must_be_in_service(year, errors):
    assert codes(swapped("drakh", "macu-carrier", year=year, kamare_sas_patrol_cruiser=1)) == errors


@pytest.mark.parametrize(("scouts", "errors"), [(3, set()), (4, {"invalid-swap"})])
def test_what_a_ship_aboard_holds_takes_slots_in_both(scouts, errors):
    inner = pick("drakh/amu-mothership", 1, pick("drakh/kamare-scout", scouts))
    outer = fleet("drakh", pick("drakh/macu-carrier", 1, inner), level="armageddon")
    assert codes(outer) == errors
