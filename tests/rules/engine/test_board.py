from dataclasses import replace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from rules.engine.limits import Refused
from rules.engine.sheet import Card, Profile, Track
from rules.engine.table.board import Board
from rules.engine.table.formulas import entered, joined, nth, of, own, text, when
from rules.engine.table.layout import OUT, Action, Effect, Input
from rules.engine.table.moves import Change, Move, next_clock
from rules.engine.table.tracks import layout_of

HULL = Track("hull", "Hull", 10, 3, "Crippled", "Destroyed")
FIRED = Track("fired", "Fired", 1, switch=True, each_turn=True)
LAYOUT = layout_of([Card("ship", "Cruiser", Profile(), tracks=(HULL, FIRED))])


class Phone:
    def __init__(self, side):
        self.side, self.moves = side, []

    @property
    def board(self):
        return Board([LAYOUT, LAYOUT], self.moves)

    def make(self, **fields):
        clock = next_clock(self.moves, advances="stage" in fields)
        self.moves.append(Move(f"{self.side}-{clock}", clock, self.side, **fields))
        return self.moves[-1]

    def change(self, counter, how, value):
        return self.make(changes=(Change("ship", counter, how, value),))

    def advance(self):
        return self.make(stage=self.board.stage + 1)

    def hear(self, other):
        self.moves += [move for move in other.moves if move not in self.moves]

    def value(self, name):
        return self.board.sides[self.side].value("ship", name)


def test_on_and_then_off_stays_off_and_a_track_stops_at_its_ends():
    phone = Phone(0)
    phone.change("fired", "set", 1)
    phone.change("fired", "set", 0)
    phone.change("hull", "add", 25)
    assert (phone.value("fired"), phone.value("hull"), phone.value(OUT)) == (0, 10, True)
    phone.change("hull", "add", -1)
    assert (phone.value("hull"), phone.value(OUT)) == (9, False)


def test_two_phones_that_both_end_a_turn_end_one_and_a_late_mark_is_cleared_with_it():
    one, other = Phone(0), Phone(1)
    one.advance()
    for _ in range(5):
        other.change("fired", "set", 1)
    other.advance()
    one.change("fired", "set", 1)
    one.hear(other)
    other.hear(one)
    assert (one.board.turn, one.value("fired"), other.value("fired")) == (2, 1, 0)
    one.make(undoes=one.moves[0].id)
    assert one.board.turn == 1
    one.advance()
    assert one.board.turn == 2


def test_any_move_can_be_undone_and_brought_back():
    phone = Phone(0)
    first = phone.change("hull", "add", 4)
    phone.change("hull", "add", 3)
    undo = phone.make(undoes=first.id)
    assert phone.value("hull") == 3
    phone.make(undoes=undo.id)
    assert phone.value("hull") == 7


def test_a_side_scores_its_own_points_and_what_the_other_concedes():
    moves = [Move("a", 1, 0, (Change("objectives", "points", "add", 4),))]
    board = Board([LAYOUT, replace(LAYOUT, conceded=2.5)], moves)
    assert (board.score(0), board.score(1)) == (6.5, 0)


def test_an_action_gives_its_changes_or_its_obstacle():
    hits = entered("hits")
    action = Action(
        "hit",
        "Hit",
        (Effect("hull", "add", hits * 2),),
        joined(", ", [text(hits / 3, " hits"), "", nth(own("hull") + 9, ["a", "b"])]),
        (Input("hits", "Hits"),),
        obstacle=when(hits.equals(0), "Enter the hits."),
    )
    side, unit = Board([LAYOUT]).sides[0], LAYOUT.unit["ship"]
    changes = (Change("ship", "hull", "add", 4),)
    assert side.resolve(unit, action, {"hits": 2}) == (changes, "0.67 hits, b")
    for given_hits, cause in ((0, "Enter the hits"), (-1, "from 0 to 999")):
        with pytest.raises(Refused, match=cause):
            side.resolve(unit, action, {"hits": given_hits})


STEPS = st.tuples(
    st.integers(0, 1),
    st.sampled_from(["add", "set", "advance", "undo", "hear"]),
    st.integers(-4, 9),
)


@settings(max_examples=60, derandomize=True, deadline=None)
@given(st.lists(STEPS, max_size=25), st.randoms(use_true_random=False))
def test_any_order_of_arrival_gives_one_board(steps, random):
    phones = [Phone(0), Phone(1)]
    for who, step, number in steps:
        phone = phones[who]
        if step == "advance":
            phone.advance()
        elif step == "hear":
            phone.hear(phones[1 - who])
        elif step == "undo" and phone.moves:
            phone.make(undoes=phone.moves[number % len(phone.moves)].id)
        elif step != "undo":
            change = Change("ship", random.choice(["hull", "fired"]), step, number)
            phone.make(changes=(change,))
            # Either phone may run either side.
            phone.moves[-1] = replace(phone.moves[-1], side=number % 2)
    phones[0].hear(phones[1])
    phones[1].hear(phones[0])
    shuffled = random.sample(phones[0].moves, len(phones[0].moves))
    boards = [phones[0].board, phones[1].board, Board([LAYOUT, LAYOUT], shuffled)]
    first, *others = [(b.stage, [side.marks for side in b.sides]) for b in boards]
    assert others == [first, first]


@pytest.mark.parametrize(("added", "score"), [(0, 0), (2, 2), (-3, 0)])
def test_what_a_side_concedes_at_its_start_is_not_scored(added, score):
    hurt = replace(LAYOUT, conceded=of("objectives", "points"), scored=0)
    start = [Change("objectives", "points", "set", 5)]
    moves = [Move("a", 1, 0, (Change("objectives", "points", "add", added),))]
    assert Board([hurt, LAYOUT], moves, [start]).score(1) == score
