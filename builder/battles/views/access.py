from django.http import HttpRequest

from builder.accounts.visitors import viewer_of
from builder.battles.services.access import BattleAccess, battle_access


def own_battle(request: HttpRequest, battle_id: str) -> BattleAccess:
    return battle_access(viewer_of(request), battle_id)
