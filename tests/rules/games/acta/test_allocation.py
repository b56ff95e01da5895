"""The packing of purchases into points, held against a solver that shares no code with it."""

from collections import Counter
from functools import cache
from itertools import product

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from rules.games.acta import allocation
from rules.games.acta.allocation import Packer, breakdowns
from tests.support.lists import bundled, evaluate, fleet, pick

PER_POINT = (1, 2, 3, 5, 8, 12)
LEVELS = ("patrol", "skirmish", "raid", "battle", "war", "armageddon")
SHIPS = ("frazi", "thentus", "dagkar", "gquan", "bintak", "kabintak")


@cache
def ways(rank):
    """What one piece of a level can become, as sorted tuples of levels."""
    found = {(rank,)}
    for lower in range(rank):
        others = (lower,) * (PER_POINT[rank - lower] - 1)
        found |= {tuple(sorted(others + last)) for last in ways(lower)}
    return found


def buys(pieces, ships, trade_down):
    if not trade_down:
        return not Counter(ships) - Counter(pieces)
    pairs = zip(sorted(pieces, reverse=True), sorted(ships, reverse=True), strict=False)
    return len(ships) <= len(pieces) and all(piece >= ship for piece, ship in pairs)


@cache
def one_point(rank, trade_down):
    """Every set of lower ships, as counts from patrol up, that one point buys."""
    found = set()
    for pieces in ways(rank) - {(rank,)}:
        sets = {(0,) * rank}
        for piece in pieces:
            levels = range(piece + 1) if trade_down else [piece]
            sets |= {plus(counts, level, 1) for counts in sets for level in levels}
        found |= sets
    return found - {(0,) * rank}


@cache
def fewest(counts, trade_down):
    """Tries every set of ships that the first point could hold."""
    if not any(counts):
        return 0
    rests = (
        tuple(have - take for have, take in zip(counts, taken, strict=True))
        for taken in one_point(len(counts), trade_down)
    )
    return 1 + min(fewest(rest, trade_down) for rest in rests if min(rest) >= 0)


def plus(counts, level, more):
    return tuple(n + more * (at == level) for at, n in enumerate(counts))


def narn(counts, level, points=5, **more):
    ships = [pick(f"narn/{ship}", n) for ship, n in zip(SHIPS, counts, strict=False) if n]
    return evaluate(fleet("narn", *ships, level=level, points=points, **more)).verdict


needs = st.integers(1, 5).flatmap(lambda n: st.tuples(*[st.integers(0, 7 - n)] * n))


def test_a_point_has_twice_the_breakdowns_of_the_level_below():
    charts = bundled("acta").budget.charts()

    assert [len(set(chart.rows)) for chart in charts] == [1, 2, 4, 8, 16, 32]


def test_a_battle_point_splits_in_seven_ways():
    assert sorted(breakdowns(PER_POINT, 3), reverse=True) == [
        (2, 0, 0),
        (1, 2, 0),
        (1, 1, 2),
        (1, 0, 3),
        (0, 3, 0),
        (0, 2, 2),
        (0, 0, 5),
    ]


@pytest.mark.parametrize("most_states", [10**9, 0], ids=["search", "highs"])
@pytest.mark.parametrize("trade_down", [False, True])
@settings(max_examples=30)
@given(counts=needs, spare=st.integers(-1, 1), data=st.data())
def test_the_solver_agrees_with_brute_force(most_states, trade_down, counts, spare, data):
    rank = len(counts)
    level = data.draw(st.integers(0, rank - 1))
    points = fewest(counts, trade_down) + spare
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(allocation, "MOST_STATES", most_states)
        packer = Packer(PER_POINT, rank, trade_down)
        splits = packer.pack(counts[::-1])
        room = packer.room(counts[::-1], rank - 1 - level, points)

    pieces = [lv for split in splits for lv, n in enumerate(split[::-1]) for _ in range(n)]
    assert len(splits) == fewest(counts, trade_down)
    assert buys(pieces, list(Counter(dict(enumerate(counts))).elements()), trade_down)
    assert room == 0 if spare < 0 else fewest(plus(counts, level, room), trade_down) <= points
    assert fewest(plus(counts, level, room + 1), trade_down) > points


@settings(max_examples=60)
@given(counts=needs, whole=st.integers(0, 2), trade_down=st.booleans())
def test_the_packing_holds_every_purchase_in_legal_breakdowns(counts, whole, trade_down):
    rank = len(counts)
    verdict = narn((*counts, whole), LEVELS[rank], 4, trade_down=trade_down).as_json()

    boxes = verdict["packing"]
    held = Counter(ship["level"] for box in boxes for ship in box["bought"])
    assert held == Counter(dict(zip(LEVELS, (*counts, whole), strict=False)))
    assert verdict["spent"] == len(boxes) == whole + fewest(counts, trade_down)
    for box in boxes:
        levels = [LEVELS.index(lv) for lv in [s["level"] for s in box["bought"]] + box["unused"]]
        assert any(len(w) == len(levels) and buys(w, levels, trade_down) for w in ways(rank))


@settings(max_examples=20)
@given(counts=needs, points=st.integers(1, 8), trade_down=st.booleans())
def test_what_fits_can_be_added_and_one_more_cannot(counts, points, trade_down):
    level, counts = LEVELS[len(counts)], (*counts, 0, 0, 0, 0, 0)[:6]
    fits = narn(counts, level, points, trade_down=trade_down).extra["fits"]

    for rank, name in enumerate(LEVELS):
        full, over = (
            narn(plus(counts, rank, fits[name] + n), level, points, trade_down=trade_down).spent
            for n in (0, 1)
        )
        assert over > points
        assert full <= points or fits[name] == 0


def test_adding_fractions_is_wrong_for_1174_small_war_fleets():
    packer = Packer(PER_POINT, 4, False)
    wrong = [
        (b, r, s, p)
        for b, r, s, p in product(range(7), repeat=4)
        if len(packer.pack((b, r, s, p))) != -(-(60 * b + 40 * r + 24 * s + 15 * p) // 120)
    ]

    assert len(wrong) == 1174


@pytest.mark.parametrize(
    ("counts", "level", "spent"),
    [
        ((0, 0, 2, 1), "war", 1),
        ((0, 0, 4), "war", 2),
        ((3, 0, 1), "battle", 1),
        ((3, 1), "battle", 2),
        ((150,), "skirmish", 75),
        ((150,), "armageddon", 13),
        ((151,), "skirmish", 76),
        ((0, 0, 0, 0, 149), "armageddon", 75),
        ((1000,), "armageddon", 84),
        ((1000, 1000), "raid", 750),
    ],
)
def test_a_list_of_any_size_costs_the_fewest_points(counts, level, spent):
    assert narn(counts, level).spent == spent


def test_a_purchase_above_the_level_doubles_with_each_step():
    spent = [narn(plus((0,) * 6, rank, 1), "patrol").spent for rank in range(6)]

    assert spent == [1, 2, 4, 8, 16, 32]


def test_an_ancient_has_its_own_price_at_each_level():
    lists = [fleet("ancients", "ancients/lordship", level=level) for level in LEVELS]

    assert [evaluate(one).verdict.spent for one in lists] == [30, 18, 12, 8, 4, 2]


def test_the_last_point_is_legal_and_the_next_is_marked_over():
    over = narn((0, 0, 6), "raid")

    assert narn((0, 0, 5), "raid").legal
    assert [box.over for box in over.boxes] == [False] * 5 + [True]
    assert [(p.code, p.message, p.remedy) for p in over.problems] == [
        (
            "over-budget",
            "The fleet takes 6 raid points, and the limit is 5.",
            "Remove one raid purchase, or raise the limit to 6.",
        )
    ]


def test_the_remedy_names_trade_down_only_when_it_would_help():
    assert "trade-down" in narn((3, 1), "battle", 1).errors[0].remedy
    assert "trade-down" not in narn((0, 0, 4), "war", 1).errors[0].remedy


def test_a_list_that_is_legal_by_trade_down_says_so():
    verdict = narn((3, 1), "battle", 1, trade_down=True)

    assert (verdict.legal, verdict.terms) == (True, ("House rule: Trade down",))
