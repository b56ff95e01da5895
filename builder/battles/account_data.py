"""An account's games at the table: exported, handed over and deleted."""

from builder.accounts.models import User
from builder.accounts.registry import AccountData, Files
from builder.accounts.viewer import Viewer
from builder.battles import services


def export(user: User) -> Files:
    rows = [
        {
            "list": battle.document,
            "moves": list(battle.moves.filter(standing=True).reverse().values("summary", "state")),
        }
        for battle in user.battles.all()
    ]
    yield "games.json", rows


def hand_over(giver: Viewer, taker: Viewer) -> None:
    services.owned(giver).update(**taker.ownership)


def delete(user: User) -> None:
    user.battles.all().delete()


def delete_some(user: User) -> bool:
    battle = user.battles.select_for_update().first()
    return bool(battle and battle.delete())


ACCOUNT_DATA = AccountData(export, delete, hand_over, delete_some=delete_some)
