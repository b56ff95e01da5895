import random
from collections import Counter
from decimal import Decimal
from itertools import combinations, permutations

import pytest

from builder.tournaments.engine import knockout, round_robin, swiss, tables
from builder.tournaments.engine.field import Contender


def every_pairing(players):
    if not players:
        yield []
    for other in players[1:]:
        for rest in every_pairing([one for one in players[1:] if one is not other]):
            yield [(players[0], other), *rest]


def faults(pairs, field, first_round):
    """The aims in their order, counted with no weights and none of the product's code."""
    games = [(a, b) for a, b in pairs if b]
    resting = [a for a, b in pairs if not b]
    return (
        sum(a.met[b.id] for a, b in games),
        sum(one.byes for one in resting),
        sum(other.place > one.place for one in resting for other in field),
        sum((a.points - b.points) ** 2 for a, b in games),
        sum(first_round and a.club == b.club != "" for a, b in games),
    )


def note(pairs, players):
    for a, b in pairs:
        if b is None:
            players[a].byes += 1
        else:
            players[a].met[b] += 1
            players[b].met[a] += 1


@pytest.mark.parametrize("seed", range(40))
def test_swiss_is_as_good_as_a_search_of_every_pairing_with_drops_and_late_entries(seed):
    dice = random.Random(seed)
    players = {n: Contender(n, club=dice.choice(["", "A", "A", "B"])) for n in range(2 + seed % 9)}
    prizes = dice.choice([["3", "1", "0"], ["1", "0.5", "0"], ["999.9", "0.1", "13", "7"]])
    away = set(dice.sample(sorted(players), dice.randint(0, min(2, len(players) - 2))))
    for number in range(7):
        field = [one for one in players.values() if one.id not in away]
        marks = {one.id: (one.points, number and dice.randint(0, 1)) for one in players.values()}
        for one in field:
            one.place = 1 + sum(mark > marks[one.id] for mark in marks.values())
        pairs = swiss.pair(field, seed, first_round=not number)
        seated = [n for pair in pairs for n in pair if n is not None]
        assert sorted(seated) == [one.id for one in field]
        options = every_pairing(field + [None] * (len(field) % 2))
        best = min(faults(option, field, not number) for option in options)
        assert faults([(players[a], players.get(b)) for a, b in pairs], field, not number) == best
        note(pairs, players)
        for n in seated:
            players[n].points += Decimal(dice.choice(prizes))
        if dice.random() < 0.5:
            away ^= {dice.choice(sorted(players))}


def test_the_seed_alone_decides_between_equally_good_pairings():
    field = [Contender(n) for n in range(15)]
    assert swiss.pair(field, 1) == swiss.pair(field[::-1], 1) != swiss.pair(field, 2)
    assert len({swiss.pair(field, seed)[-1] for seed in range(20)}) > 5


def test_the_largest_scores_do_not_outweigh_a_rematch():
    field = [Contender(n, Decimal("99999.95") * (n < 2) + n, n + 1) for n in range(65)]
    note([(0, 1), (64, None)], field)
    pairs = swiss.pair(field, 1)
    assert (0, 1) not in pairs
    assert pairs[-1] == (63, None)


def all_rounds(players, changes=()):
    away, rounds = set(dict(changes).get(0, ())), []
    while pairs := round_robin.pair(
        [one for one in players if one.id not in away], [n for n in away if players[n].met]
    ):
        seated = sorted(n for pair in pairs for n in pair if n is not None)
        assert seated == [one.id for one in players if one.id not in away]
        note(pairs, players)
        rounds.append(pairs)
        away ^= set(dict(changes).get(len(rounds), ()))
    return rounds


@pytest.mark.parametrize("size", range(2, 12))
def test_a_round_robin_has_everyone_meet_once_in_the_fewest_rounds(size):
    players = [Contender(n) for n in range(size)]
    assert len(all_rounds(players)) == size - 1 + size % 2
    assert all(a.met[b.id] == 1 for a, b in combinations(players, 2))
    assert {one.byes for one in players} == {size % 2}


@pytest.mark.parametrize("size", range(5, 10))
def test_a_round_robin_survives_a_drop_and_a_late_entry(size):
    players = [Contender(n) for n in range(size)]
    all_rounds(players, {0: [size - 1], 1: [size - 1], 2: [0]})
    assert all(a.met[b.id] == 1 for a, b in combinations(players[1:], 2))


def test_a_cut_is_seeded_and_the_best_seeds_have_the_byes():
    assert list(knockout.first_round(range(1, 9)).values()) == [(1, 8), (4, 5), (2, 7), (3, 6)]
    six = knockout.first_round(range(1, 7))
    assert list(six.values()) == [(1, None), (4, 5), (2, None), (3, 6)]
    assert knockout.next_round({0: 1, 1: 5, 3: 3}) == {0: (1, 5), 1: (3, None)}
    assert [knockout.slots_for(n) for n in (2, 3, 4, 5, 8, 9)] == [1, 2, 2, 4, 4, 8]


@pytest.mark.parametrize("seed", range(10))
def test_as_few_players_as_possible_get_a_table_again(seed):
    dice = random.Random(seed)
    players = [Contender(n, tables=Counter(dice.choices(range(1, 6), k=3))) for n in range(10)]
    games = list(zip(players[::2], players[1::2], strict=True))

    def repeats(given):
        return sum(one.tables[t] for game, t in zip(games, given, strict=True) for one in game)

    assert repeats(tables.assign(games)) == min(map(repeats, permutations(range(1, 6))))


def test_a_fixed_table_is_kept_and_a_spare_one_is_used_only_to_avoid_a_repeat():
    games = [(Contender(0), Contender(1)), (Contender(2), Contender(3, fixed_table=1))]
    assert tables.assign(games, 9) == [2, 1]
    games[0][0].tables[2] = games[1][1].tables[1] = 1
    assert tables.assign(games, 9) == [3, 1]
