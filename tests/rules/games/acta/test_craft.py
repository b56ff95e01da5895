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
    troops = bundled("acta").catalogue.entry["ea-third-age/poseidon"].number("troops")
    enough, short = (swapped("ea-third-age", "poseidon", breaching_pod=troops + n) for n in (0, 1))

    assert codes(enough, "warning") == set()
    assert (codes(short), codes(short, "warning")) == (set(), {"too-few-troops"})


@pytest.mark.parametrize(("flight", "errors"), [("thunderbolt", []), ("badger", ["not-in-fleet"])])
def test_the_army_of_light_swaps_only_for_flights_on_its_list(flight, errors):
    omega = pick("ea-third-age/omega", 1, f"ea-third-age/{flight}")

    assert codes(fleet("army-of-light", omega, "narn/tloth")) == set(errors)


CARRIERS = {"amu-mothership": 12, "macu-carrier": 4, "riavash-strike-cruiser": 1}
SLOTS = {
    **dict.fromkeys(("sariastor-light-raider", "riastor-heavy-raider", "kamare-scout"), 1),
    **dict.fromkeys(("riastor-gris-fast-destroyer", "sadravash-light-cruiser"), 2),
    "kamare-sas-patrol-cruiser": 2,
    "dravash-cruiser": 8,
    "riavash-strike-cruiser": 8,
    **dict.fromkeys(("amu-mothership", "macu-carrier", "breaching-pod"), 0),
}


@pytest.mark.parametrize("cargo", SLOTS)
@pytest.mark.parametrize("ship", CARRIERS)
def test_huge_hangars_hold_ships_free_by_their_slots(ship, cargo):
    allowed = SLOTS[cargo] == 1 or (SLOTS[cargo] and ship == "amu-mothership")
    most = CARRIERS[ship] // SLOTS[cargo] if allowed else 0
    full = evaluate(swapped("drakh", ship, **{cargo: most} if most else {}))
    offers = {o.entry: o.obstacle for o in full.offers(full.force.purchases[0].id)}

    assert full.verdict.problems == ()
    assert full.verdict.spent == evaluate(swapped("drakh", ship)).verdict.spent
    assert codes(swapped("drakh", ship, **{cargo: most + 1})) == {"invalid-swap"}
    assert offers.get(f"drakh/{cargo}") == ("No room in the hangars" if allowed else None)


def test_the_hangars_offer_what_still_fits_and_the_card_lists_what_is_aboard():
    amu = evaluate(swapped("drakh", "amu-mothership", dravash_cruiser=1, kamare_scout=3))
    place = amu.force.purchases[0].id

    assert {offer.cost for offer in amu.offers(place) if not offer.obstacle} == {"Free, 1 slot"}
    assert dict(amu.profile(place).remarks)["Aboard"] == (
        "1 × Dra'Vash Cruiser, 3 × Kama're Scout (11 of 12 slots)"
    )


def test_a_ship_too_large_for_the_hangars_is_told_what_they_take():
    [problem] = evaluate(swapped("drakh", "macu-carrier", dravash_cruiser=1)).verdict.problems

    assert "take Kama're Scout, Ria'stor Heavy Raider or Sa'ria'stor Light Raider" in problem.remedy


@pytest.mark.parametrize(("year", "errors"), [(2267, {"not-in-service"}), (2268, set())])
def test_a_ship_aboard_must_be_in_service(year, errors):
    amu = swapped("drakh", "amu-mothership", year=year, kamare_sas_patrol_cruiser=1)

    assert codes(amu) == errors


@pytest.mark.parametrize(("scouts", "errors"), [(1, set()), (2, {"invalid-swap"})])
def test_a_carried_riavash_fills_its_own_slot_and_none_of_the_amus(scouts, errors):
    inner = pick("drakh/riavash-strike-cruiser", 1, pick("drakh/kamare-scout", scouts))
    amu = pick("drakh/amu-mothership", 1, inner, pick("drakh/kamare-scout", 4))

    assert codes(fleet("drakh", amu, level="armageddon")) == errors


def in_version_1(list_file):
    problems = bundled("acta-1").evaluate(evaluate(list_file).force.roster).verdict.problems
    return {(problem.severity, problem.code) for problem in problems}


@pytest.mark.parametrize(("ship", "slots"), CARRIERS.items())
def test_version_1_counts_each_ship_aboard_as_one_with_a_warning(ship, slots):
    warning = ("warning", "hangar-sizes")

    assert in_version_1(swapped("drakh", ship)) == set()
    assert in_version_1(swapped("drakh", ship, dravash_cruiser=slots)) == {warning}
    assert in_version_1(swapped("drakh", ship, kamare_scout=slots + 1)) == {
        warning,
        ("error", "invalid-swap"),
    }


@pytest.mark.parametrize(("scouts", "legal"), [(3, True), (4, False)])
def test_in_version_1_what_a_ship_aboard_holds_takes_slots_in_both(scouts, legal):
    inner = pick("drakh/amu-mothership", 1, pick("drakh/kamare-scout", scouts))
    outer = fleet("drakh", pick("drakh/macu-carrier", 1, inner), level="armageddon")

    assert (("error", "invalid-swap") not in in_version_1(outer)) == legal
