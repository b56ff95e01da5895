"""The packing of purchases into points, held against a solver that shares no code with it."""

from collections import Counter
from functools import cache
from itertools import accumulate, product

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from rules.games.acta.packer import Packer, breakdowns, packer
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
        patch.setattr("rules.games.acta.packer.MOST_STATES", most_states)
        packer = Packer(PER_POINT, rank, trade_down)
        splits = [split for split, times in packer.pack(counts[::-1]) for _ in range(times)]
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


def one_by_one(stacks, rank, limit, trade_down):
    """Each point's purchases, unused pieces and whether it is over, dealt a copy at a time."""
    copies = [(level, str(n)) for n, (level, count) in enumerate(stacks) for _ in range(count)]
    large = sorted((one for one in copies if one[0] >= rank), key=lambda one: -one[0])
    boxes = [(2 ** (level - rank), [name], []) for level, name in large]
    waiting = [[name for at, name in reversed(copies) if at == level] for level in range(rank)]
    need = tuple(map(len, waiting))[::-1]
    for split, times in packer(PER_POINT, rank, trade_down).pack(need):
        for _ in range(times):
            bought, unused = [], []
            for level, pieces in zip(range(rank - 1, -1, -1), split, strict=True):
                usable = waiting[level::-1] if trade_down else [waiting[level]]
                for _ in range(pieces):
                    if queue := next(filter(None, usable), None):
                        bought.append(queue.pop())
                    else:
                        unused.append(LEVELS[level])
            boxes.append((1, bought, unused))
    used = accumulate(points for points, *_ in boxes)
    return [(*box, total > limit) for box, total in zip(boxes, used, strict=True)]


def stacked(stacks, rank, **more):
    ships = [{**pick(f"narn/{SHIPS[lv]}", n), "id": str(at)} for at, (lv, n) in enumerate(stacks)]
    return evaluate(fleet("narn", *ships, level=LEVELS[rank], **more)).verdict


@settings(max_examples=40)
@given(
    stacks=st.lists(st.tuples(st.integers(0, 5), st.integers(1, 9) | st.just(200)), max_size=6),
    rank=st.integers(0, 5),
    limit=st.integers(1, 300),
    trade_down=st.booleans(),
)
def test_stacks_are_packed_as_their_copies_would_be(stacks, rank, limit, trade_down):
    verdict = stacked(stacks, rank, points=limit, trade_down=trade_down)

    overs = [box.over for box in verdict.boxes for _ in range(box.times)]
    assert [
        (box["points"], [ship["selection"] for ship in box["bought"]], box["unused"], over)
        for box, over in zip(verdict.as_json()["packing"], overs, strict=True)
    ] == one_by_one(stacks, rank, limit, trade_down)


@settings(max_examples=40)
@given(counts=needs, over=st.integers(1, 2), trade_down=st.booleans())
def test_the_remedy_names_each_level_at_which_one_ship_fewer_fits(counts, over, trade_down):
    limit = max(fewest(counts, trade_down) - over, 1)
    verdict = narn(counts, LEVELS[len(counts)], limit, trade_down=trade_down)

    remedy = "".join(p.remedy for p in verdict.problems if p.code == "over-budget")
    assert [level for level in LEVELS if level in remedy] == [
        LEVELS[at]
        for at, count in enumerate(counts)
        if count and fewest(plus(counts, at, -1), trade_down) <= limit < verdict.spent
    ]


@pytest.mark.parametrize("rank", [0, 5])
def test_the_boxes_follow_the_stacks_and_not_their_copies(rank):
    verdict = stacked([(3, 999)] * 10, rank)

    assert len(verdict.boxes) <= 21
    assert sum(len(box["bought"]) for box in verdict.as_json()["packing"]) == 9990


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
        if packer.points((b, r, s, p)) != -(-(60 * b + 40 * r + 24 * s + 15 * p) // 120)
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
