from decimal import Decimal
from fractions import Fraction

import pytest

from builder.tournaments.engine.records import Game
from builder.tournaments.engine.scoring import Band, Outcome, Result, Scoring
from builder.tournaments.engine.standings import standings
from builder.tournaments.engine.tie_breaks import Tie, TieBreak

SCHEDULE, POINTS, HEAD = TieBreak
BANDS = Scoring(
    bands=tuple(Band(*map(Decimal, one)) for one in [(0, 10, 10), (5, 13, 7), (20, 20, 0)])
)


def game(first, second, a, b, slots=0):
    return Game(first, second, Result.by_score(Decimal(a), Decimal(b)), slots)


def places(games, order):
    players = sorted({player for one in games for player in one.players})
    return {row.record.player: row for row in standings(players, games, Scoring(), order)}


@pytest.mark.parametrize(
    ("result", "points", "signs"),
    [
        (Result.by_score(4, 0), [10, 10], [0, 0]),
        (Result.by_score(5, 0), [13, 7], [1, -1]),
        (Result.by_score(1, Decimal("20.5")), [7, 13], [-1, 1]),
        (Result.by_score(0, 20), [0, 20], [-1, 1]),
        (Result(Outcome.FIRST, (0, 30)), [13, 7], [1, -1]),
        (Result(Outcome.DRAW, (0, 30)), [10, 10], [0, 0]),
        (Result(Outcome.FIRST_FORFEITS), [0, 20], [-1, 1]),
        (Result(Outcome.BOTH_FORFEIT), [0, 0], [-1, -1]),
    ],
)
def test_bands_score_by_the_margin(result, points, signs):
    awards = [BANDS.award(result, side) for side in (0, 1)]
    assert ([one.points for one in awards], [one.sign for one in awards]) == (points, signs)


def test_strength_of_schedule_is_per_round_played_and_a_bye_is_no_opponent():
    rows = places([game(1, 2, 1, 0), game(3, 4, 1, 0), game(1, 3, 0, 0), Game(2, None)], [SCHEDULE])
    assert rows[1].record.schedule == (Fraction(3, 2) + Fraction(4, 2)) / 2
    assert rows[2].record.schedule == 2
    assert rows[3].tie == Tie(1, SCHEDULE, Fraction(1), Fraction(7, 4))


def test_the_organisers_order_decides_which_tie_break_counts():
    games = [game(1, 2, 1, 0), game(2, 3, 50, 0), game(1, 4, 0, 1), game(4, 3, 1, 0)]
    assert list(places(games, [HEAD, POINTS])) == [4, 1, 2, 3]
    assert list(places(games, [POINTS, HEAD])) == [4, 2, 1, 3]
    assert [row.place for row in places(games, []).values()] == [1, 2, 2, 4]


def test_head_to_head_is_passed_over_unless_all_who_are_level_have_met():
    rows = places([game(1, 2, 1, 0), game(2, 4, 5, 0), game(3, 4, 9, 0)], [HEAD, POINTS])
    assert list(rows) == [3, 2, 1, 4]
    assert rows[2].tie.broken_by == POINTS


def test_the_cut_ranks_by_how_far_each_got_and_earns_no_points():
    swiss = [game(n, 5, 10 - n, 0) for n in (1, 2, 3, 4)]
    cut = [game(1, 4, 0, 1, 2), game(2, 3, 1, 0, 2), game(4, 2, 1, 0, 1)]
    rows = places(swiss + cut, [POINTS])
    assert list(rows) == [4, 2, 1, 3, 5]
    assert (rows[4].record.points, rows[4].reached, rows[4].tie) == (3, 0, None)
