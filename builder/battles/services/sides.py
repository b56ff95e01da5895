"""Taking a side, and choosing its list."""

from copy import copy

from django.conf import settings
from django.db import transaction
from django.http import Http404

from builder.accounts.viewer import Viewer
from builder.battles.models import Side
from builder.battles.services import access, battles, boards, results, splits, storage
from builder.battles.services.access import BattleAccess
from builder.lists.evaluation import EvaluatedList
from builder.lists.models import new_token
from rules.engine.limits import Refused, TooLarge


def invited(token: str) -> Side:
    side = Side.objects.filter(token=token).select_related("battle").first() if token else None
    if side is None:
        raise Http404
    return side


def game_of(sides: list[Side]) -> str:
    return next((str(side.document["game"]) for side in sides if side.document), "")


@transaction.atomic
def join(viewer: Viewer, token: str) -> BattleAccess:
    """Someone who is in the battle already stays where they are."""
    access.lock(invited(token).battle_id)
    side = invited(token)
    if not access.played_by(viewer).filter(pk=side.battle_id).exists():
        if side.held:
            raise Refused("Someone else has already joined this game.")
        if side.battle.finished_at:
            raise access.Finished("This game has ended.")
        # A list that is there already was someone else's to annotate.
        battles.drop_private_text(side)
        side.owner, side.visitor, side.source = (
            viewer.user,
            "" if viewer.user else viewer.visitor,
            "",
        )
        side.player = side.player or battles.player_name(viewer)
        side.save()
        access.save(side.battle)
    return access.battle_access(viewer, side.battle_id)


@transaction.atomic
def set_list(
    at: BattleAccess, number: int, evaluated: EvaluatedList | None, source: str = ""
) -> None:
    """Marks stay with each ship whose id the new list has too."""
    at, side = _own_side(at, number)
    if at.battle.arranged:
        raise Refused("The lists of this game were fixed when it was arranged.")
    game = game_of(at.sides)
    if evaluated and game and evaluated.roster.game != game:
        raise Refused(f"That list is for {evaluated.game_name}, and this game is not.")
    was, board = copy(side), boards.board_of(at.battle).sides[number]
    storage.count(at.battle, storage.put_list(side, evaluated, source))
    side.save()
    if number == 0 and evaluated:
        at.battle.name = evaluated.title
    results.withdraw(at.battle)
    access.save(at.battle)
    splits.carry_marks(was, board, side, at.own.number)


@transaction.atomic
def set_player(at: BattleAccess, number: int, name: str) -> None:
    at, side = _own_side(at, number)
    if len(name) > settings.LIMITS.name:
        raise TooLarge(f"A name can have at most {settings.LIMITS.name:,} characters.")
    if name != side.player and not at.battle.arranged:
        side.player = name
        side.save()
        access.save(at.battle)


@transaction.atomic
def allow_both_sides(at: BattleAccess, allowed: bool) -> None:
    at = _as_owner(at)
    at.battle.both_sides = allowed
    access.save(at.battle)


@transaction.atomic
def remove_guest(at: BattleAccess, token: str) -> None:
    """Frees the side that has this token, under a new link. Its fleet and its marks stay."""
    at = _as_owner(at)
    at.require_under_way()
    for side in at.sides:
        if side.token == token and side != at.own:
            battles.drop_private_text(side)
            side.owner, side.visitor, side.player, side.token = None, "", "", new_token()
            side.save()
            at.battle.moves.filter(by=side.number).update(by=None)
            results.withdraw(at.battle)
            access.save(at.battle)


def _own_side(at: BattleAccess, number: int) -> tuple[BattleAccess, Side]:
    at = at.confirm()
    at.require_under_way()
    if not at.runs(side := at.sides[number]):
        raise Refused(f"Only {side} can change that.")
    return at, side


def _as_owner(at: BattleAccess) -> BattleAccess:
    at = at.confirm()
    if not at.is_owner:
        raise Refused("Only the player who started the game can change that.")
    return at
