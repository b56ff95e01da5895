"""The one way into a battle's log: a move is checked, worded and stored."""

from dataclasses import asdict

from django.conf import settings
from django.db import transaction
from django.utils import timezone

from builder.battles.models import Move
from builder.battles.services import access, results, storage
from builder.battles.services.access import BattleAccess
from builder.battles.services.boards import board_from
from builder.battles.services.changes import worked_out
from builder.battles.services.sent_moves import SentMove
from builder.core.counts import require_room
from builder.lists import quotas
from rules.engine import listfile
from rules.engine.limits import Refused
from rules.engine.table.board import Board
from rules.engine.table.moves import BLOCK, next_clock

#: How far a phone's clock may be ahead of the log: this many phases, played with no signal.
LEAD = 1_000 * BLOCK


@transaction.atomic
def record(at: BattleAccess, sent: SentMove) -> Move:
    """An id that the log has already gives that move, and changes nothing."""
    at = at.confirm()
    battle = at.battle
    if repeated := battle.moves.filter(key=sent.id).first():
        return repeated
    at.require_under_way()
    require_room(battle.moves.all(), settings.LIMITS.moves, "move", "A game can have {}.")
    move = _move(at, sent, list(battle.moves.all()))
    size = len(listfile.encode({move.summary: move.changes}))
    storage.count(battle, quotas.ROW_BYTES + size)
    # A result that waits for the other player was given without this move.
    access.save(battle, setup=results.withdraw(battle))
    move.version = battle.version
    move.save()
    return move


def _move(at: BattleAccess, sent: SentMove, log: list[Move]) -> Move:
    following = next_clock((move.played for move in log), advances=bool(sent.stage))
    clock = sent.clock or following
    if clock > following + LEAD:
        raise Refused("That move's clock is too far ahead of the game's.")
    move = Move(battle=at.battle, key=sent.id, clock=clock, by=at.own.number)
    move.made_at = timezone.now()
    # As near as can be known, the moves that its sender had seen.
    earlier = [one for one in log if one.clock < clock]
    if sent.undoes:
        target = next((one for one in earlier if one.key == sent.undoes), None)
        if target is None:
            raise Refused("The move to undo is not in this game.")
        _require_side(at, target.side)
        move.side, move.undoes, move.summary = target.side, target.key, _undoing(target)
    elif sent.stage:
        board = board_from(at.sides, earlier)
        # A phone's advance may arrive before the one that it follows, and the log sorts that out.
        if sent.clock is None and sent.stage != board.stage + 1:
            raise Refused(f"The game is in {stage_name(board, board.stage).lower()} now.")
        move.stage, move.summary = sent.stage, stage_name(board, sent.stage)
    else:
        move.side = at.own.number if sent.side is None else sent.side
        _require_side(at, move.side)
        changes, move.summary = worked_out(board_from(at.sides, earlier).sides[move.side], sent)
        move.changes = [asdict(change) for change in changes]
    return move


def stage_name(board: Board, stage: int) -> str:
    turn, phase = divmod(stage, len(board.phases) or 1)
    return f"Turn {turn + 1}" + (f": {board.phases[phase]}" if board.phases else "")


def _undoing(target: Move) -> str:
    if not target.undoes:
        return f"Undid: {target.summary}"
    verb, _, what = target.summary.partition(": ")
    return f"{'Redid' if verb == 'Undid' else 'Undid'}: {what}"


def _require_side(at: BattleAccess, number: int | None) -> None:
    if number is not None and not at.may_change(at.sides[number]):
        raise Refused(f"Only {at.sides[number]} can change that side.")
