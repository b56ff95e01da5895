"""An account's games at the table: exported, handed over and deleted."""

from dataclasses import asdict
from typing import Any

from builder.accounts.models import User
from builder.accounts.registry import AccountData, Files
from builder.accounts.viewer import Viewer
from builder.battles.models import Battle, Side
from builder.battles.services import battles, log, results
from builder.battles.services.access import BattleAccess, battle_access, played_by


def export(user: User) -> Files:
    viewer = Viewer(user)
    found = (BattleAccess(viewer, one, list(one.sides.all())) for one in played_by(viewer))
    yield "games.json", [_exported(at) for at in found]


def hand_over(giver: Viewer, taker: Viewer) -> None:
    for model in (Battle, Side):
        model.objects.filter(giver.owns()).update(**taker.ownership)


def close(user: User) -> None:
    Battle.objects.filter(sides__owner=user).exclude(report_token="").update(report_token="")


def delete(user: User) -> None:
    while delete_some(user):
        pass


def delete_some(user: User) -> bool:
    battle_id = Side.objects.filter(owner=user).values_list("battle", flat=True).first()
    if battle_id:
        battles.leave(battle_access(Viewer(user), battle_id))
    return bool(battle_id)


def _exported(at: BattleAccess) -> dict[str, Any]:
    result = results.result_of(at.battle)
    return {
        "name": at.battle.name,
        "side": at.own.number,
        "list": at.own.document,
        "sides": [{"player": side.player, "list": side.title} for side in at.sides],
        "result": result and asdict(result),
        "moves": [log.data_of(move) for move in at.battle.moves.all()],
    }


ACCOUNT_DATA = AccountData(export, delete, hand_over, close, delete_some)
