from collections.abc import Callable
from datetime import timedelta

from django.conf import settings
from django.db import transaction
from django.db.models import QuerySet
from django.db.models.functions import Coalesce
from django.utils import timezone

from builder.accounts.viewer import Viewer, digest
from builder.battles.models import Battle, Move
from builder.lists import quotas
from builder.lists.evaluation import EvaluatedList
from rules.engine import listfile
from rules.engine.limits import Refused
from rules.engine.play import Play
from rules.engine.sheet import dealt

#: A game that has had no tap for this long is taken to be over.
SITTING = timedelta(hours=12)
GAMES = "games at the table"
MOVED_ON = "The game has moved on in another tab or on another device"


class UnseenMoves(Refused):
    pass


def owned(viewer: Viewer) -> QuerySet[Battle]:
    return Battle.objects.filter(viewer.owns())


def under_way(viewer: Viewer, evaluated: EvaluatedList) -> Battle | None:
    """The viewer's latest game with exactly this list, if it had a tap recently."""
    recent = owned(viewer).filter(name=evaluated.title, updated_at__gt=timezone.now() - SITTING)
    document = listfile.dump(evaluated.roster)
    return next((battle for battle in recent if battle.document == document), None)


def start(viewer: Viewer, evaluated: EvaluatedList) -> Battle:
    if not dealt(evaluated.evaluation.cards(), settings.LIMITS.cards):
        raise Refused("This list has nothing to put on the table.")
    size = quotas.ROW_BYTES + len(listfile.compact(evaluated.roster))
    quotas.admit(viewer, Battle.objects.all(), GAMES, size)
    return Battle.objects.create(
        **viewer.ownership,
        stored_bytes=size,
        name=evaluated.title,
        ruleset=evaluated.ruleset,
        document=listfile.dump(evaluated.roster),
    )


def latest(battle: Battle) -> Move | None:
    return battle.moves.filter(standing=True).first()


def list_of(battle: Battle) -> EvaluatedList:
    return EvaluatedList(listfile.restore(battle.document), battle.ruleset)


def play_of(battle: Battle, move: Move | None) -> Play:
    return list_of(battle).evaluation.play(move.state if move else {})


def newest_id(battle: Battle) -> int:
    """Of the last move of any kind, undos included. 0 before the first."""
    return battle.moves.values_list("pk", flat=True).first() or 0


def make_move(battle: Battle, change: Callable[[Play], str], key: str = "", tab: str = "") -> str:
    def move(last: Move | None) -> Move:
        play = play_of(battle, last)
        summary, state = change(play), {name: n for name, n in play.state.items() if n}
        return Move(state=state, summary=summary, standing=state != (last.state if last else {}))

    return _record(battle, move, key, tab)


def advance(battle: Battle, key: str, tab: str, seen: int | None, stage: str) -> str:
    """Goes on from `stage`, unless another tab has already done so."""

    def change(play: Play) -> str:
        if stage != play.stage and _missed_moves(battle, tab, seen):
            raise Refused(f"{MOVED_ON}, and is already in turn {play.turn}.")
        return play.advance()

    return make_move(battle, change, key, tab)


def undo(battle: Battle, key: str = "", tab: str = "", seen: int | None = None) -> str:
    """`seen` is the `newest_id` that the sender saw. Raises UnseenMoves if others have followed."""

    def move(last: Move | None) -> Move:
        if last is None:
            raise Refused("There is nothing to undo.")
        if _missed_moves(battle, tab, seen):
            raise UnseenMoves(f"{MOVED_ON}, so nothing was undone. Next to undo: {last.summary}.")
        Move.objects.filter(pk=last.pk).update(standing=False)
        return Move(summary=f"Undid: {last.summary}", standing=False)

    return _record(battle, move, key, tab)


def _missed_moves(battle: Battle, tab: str, seen: int | None) -> bool:
    if seen is None:
        return False
    later = battle.moves.filter(pk__gt=seen)
    return (later.exclude(tab=tab) if tab else later).exists()


@transaction.atomic
def _record(battle: Battle, make: Callable[[Move | None], Move], key: str, tab: str) -> str:
    # The update locks the row.
    Battle.objects.filter(pk=battle.pk).update(updated_at=timezone.now())
    if key and (repeated := battle.moves.filter(key=digest(key)).first()):
        return repeated.summary
    move = make(latest(battle))
    move.battle, move.key, move.tab = battle, key and digest(key), tab
    size = quotas.ROW_BYTES + len(listfile.encode(move.state))
    if quotas.passes_a_step(battle, size):
        owner = Viewer(battle.owner, battle.visitor)
        quotas.admit(owner, Battle.objects.all(), GAMES, size, new=False)
    Battle.objects.filter(pk=battle.pk).update(stored_bytes=Coalesce("stored_bytes", 0) + size)
    move.save()
    return move.summary
