import json
import random
from dataclasses import replace

import pytest
from django.db import connection, transaction
from django.test.utils import CaptureQueriesContext

from rules.engine.table.moves import BLOCK
from tests.support.battles import Table, hit
from tests.support.cast import now, text_of

DAMAGE = "flag.1", "damage"


def summaries(table):
    return list(table.battle.moves.values_list("summary", flat=True))


def test_a_move_is_stored_once_worded_by_the_server_and_never_touches_the_list(owner, narn, table):
    for _ in range(2):
        table.move(owner, id="a", **hit(5))
    assert table.marks() == {DAMAGE: 5}
    [summary] = summaries(table)
    assert summary.startswith("G'Tok")
    assert summary.endswith("Damage 70 → 65 of 70")
    assert now(narn).revision.number == 1


def test_any_move_can_be_undone_and_an_undo_too(owner, table):
    first, _ = table.move(owner, **hit(5)), table.move(owner, **hit(1))
    undo = table.move(owner, undoes=first)
    assert table.marks() == {DAMAGE: 1}
    table.move(owner, undoes=undo)
    assert table.marks() == {DAMAGE: 6}
    assert [line.split(":")[0] for line in summaries(table)[2:]] == ["Undid", "Redid"]


def test_any_order_of_arrival_gives_one_board(owner, visitor, joined):
    theirs = {"unit": "xill.1", "side": 1}
    queues = {
        owner: [
            hit(9, clock=1),
            hit(2, how="set", clock=2),
            {"stage": 1, "clock": BLOCK},
            hit(4, clock=BLOCK + 1, id="slip"),
            {"undoes": "slip", "clock": BLOCK + 2},
            hit(1, clock=BLOCK + 3),
        ],
        visitor: [
            hit(3, clock=1, **theirs),
            {"stage": 1, "clock": BLOCK},
            hit(-1, clock=BLOCK + 1, **theirs),
            {"stage": 2, "clock": 2 * BLOCK},
        ],
    }
    for seed in range(8):
        turns = [person for person, moves in queues.items() for _ in moves]
        random.Random(seed).shuffle(turns)
        waiting = {person: iter(moves) for person, moves in queues.items()}
        with transaction.atomic():
            for person in turns:
                joined.move(person, **next(waiting[person]))
            assert joined.board.turn == 3
            assert (joined.marks(0), joined.marks(1)) == ({DAMAGE: 3}, {("xill.1", "damage"): 2})
            transaction.set_rollback(True)


@pytest.mark.parametrize(
    ("move", "cause"),
    [
        (hit(unit="nothing"), "not in this game"),
        (hit(counter="nothing"), "has no counter"),
        (hit(10**12), "changes.0.value"),
        (hit(side=2), "side"),
        (hit(clock=10**12), "too far ahead"),
        (hit(stage=1), "give one of"),
        ({"unit": "flag.1", "action": "nothing"}, "no such action"),
        ({"undoes": "nothing"}, "not in this game"),
        ({"stage": 3}, "in turn 1 now"),
    ],
)
def test_a_move_that_the_layout_lacks_comes_back_as_a_question(owner, table, move, cause):
    response = table.tap(owner, op="move", move=json.dumps({"id": "a", **move}), said="A tap")
    assert response.status_code == 409
    assert cause in text_of(response)
    assert "A tap" in text_of(response)
    assert summaries(table) == []


def test_an_action_made_on_another_board_keeps_its_changes_if_it_could_make_them(owner):
    table = Table(owner.post("/play/", {"a": "/examples/gothic/imperial-patrol/"}).url)
    side = table.board.sides[0]
    unit, action = next(
        (unit, action)
        for unit in side.layout.units
        for action in unit.actions
        if side.work_out(action.shown, unit.key) and not side.text(action.obstacle, unit.key)
    )
    changes, said = side.resolve(unit, action, {})
    act = {"unit": unit.key, "action": action.key, "changes": [vars(one) for one in changes]}
    table.move(owner, **act)
    assert summaries(table) == [f"{unit.label}: {said}"]
    table.move(owner, stage=1)
    table.move(owner, **act)
    table.move(owner, 409, **act | hit(unit=unit.key, counter="hits"))


def test_the_board_works_without_javascript_and_two_presses_count_once(owner, table):
    form = {
        "key": "page",
        "do": "op=change&side=0&unit=flag.1&counter=damage&at=u-0-0&how=add&value=5",
    }
    for _ in range(2):
        assert owner.post(f"{table.url}edit/", form).url == f"{table.url}#u-0-0"
    for page in "ab":
        owner.post(f"{table.url}edit/", {"key": page, "do": "op=advance&stage=1"})
    page = owner.read(table.url)
    assert all(part in page for part in ("<b data-left>65</b>", ">Turn 2<", "in turn 2 now"))


def test_taps_that_a_released_page_left_are_taken_or_kept_as_a_question(owner, table):
    for _ in range(2):
        mark = table.tap(owner, op="mark", card="flag.1", track="damage", step=5, key="a")
        assert (mark.status_code, mark["HX-Reswap"]) == (200, "none")
    for op in ("next", "undo", "act"):
        assert "on an older page" in text_of(table.tap(owner, op=op, key="b"))
    assert (table.marks(), table.board.turn) == ({DAMAGE: 5}, 1)


def test_past_the_limit_a_move_waits_on_its_phone(owner, table, settings):
    settings.LIMITS = replace(settings.LIMITS, moves=1)
    table.move(owner, id="a", **hit())
    table.move(owner, id="a", **hit())
    table.move(owner, 423, **hit())


def test_a_poll_with_nothing_new_is_one_query_and_an_empty_reply(owner, visitor, joined):
    version = joined.battle.version
    visitor.get(joined.url)
    for person in (owner, visitor):
        with CaptureQueriesContext(connection) as captured:
            response = person.get(f"{joined.url}moves/", {"after": version})
        assert (response.status_code, len(captured), response.cookies) == (204, 1, {})


def test_a_poll_gives_what_has_followed_or_all_if_the_phone_is_ahead(owner, outsider, table):
    ids = [table.move(owner, **hit()) for _ in range(3)]
    for after, wanted in ((1, ids[1:]), (99, ids)):
        news = owner.get(f"{table.url}moves/", {"after": after}).json()
        assert ([move["id"] for move in news["moves"]], news["version"]) == (wanted, 3)
    assert outsider.get(f"{table.url}moves/", {"after": 1}).status_code == 404
