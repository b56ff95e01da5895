"""A ship that the editor splits off its line gets a new id. Its marks go with it, as a move."""

import secrets
from collections.abc import Iterator
from dataclasses import asdict

from django.utils import timezone

from builder.battles.models import Move, Side
from builder.battles.services.boards import layout_for, list_of
from rules.engine.roster import walk
from rules.engine.table.board import SideBoard
from rules.engine.table.layout import Unit
from rules.engine.table.moves import Change, next_clock


def carry_marks(was: Side, board: SideBoard, now: Side, by: int) -> None:
    """Under the lock, once the battle is saved. `board` is how `was` stood."""
    for old, new in _split_off(was, now):
        marks = [
            (counter, value) for (unit, counter), value in board.marks.items() if unit == old.key
        ]
        if changes := [asdict(Change(new.key, key, "set", value)) for key, value in marks if value]:
            now.battle.moves.create(
                key=secrets.token_hex(8),
                version=now.battle.version,
                clock=next_clock(move.played for move in Move.objects.filter(battle=now.battle)),
                side=now.number,
                changes=changes,
                by=by,
                summary=f"{old.label} is now {new.label}",
                made_at=timezone.now(),
            )


def _split_off(was: Side, now: Side) -> Iterator[tuple[Unit, Unit]]:
    """Pairs a ship that has left a line which is still there with a new line of its entry."""
    before, after = _entries(was), _entries(now)
    old, new = layout_for(was), layout_for(now)
    arrivals = [
        (u, u.card.selection) for u in new.units if u.card and u.card.selection not in before
    ]
    for unit in old.units:
        entry = after.get(unit.card.selection) if unit.card and unit.key not in new.unit else None
        if found := next((one for one in arrivals if entry and after.get(one[1]) == entry), None):
            arrivals.remove(found)
            yield unit, found[0]


def _entries(side: Side) -> dict[str, str]:
    evaluated = list_of(side)
    return {one.id: one.entry for one in walk(evaluated.roster.selections)} if evaluated else {}
