"""What a battle stores, against its owner's quota."""

from django.conf import settings

from builder.accounts.viewer import Viewer
from builder.battles.models import Battle, Side
from builder.lists import quotas
from builder.lists.evaluation import EvaluatedList
from rules.engine import listfile
from rules.engine.limits import Refused
from rules.engine.sheet import dealt

GAMES = "games at the table"


def put_list(side: Side, evaluated: EvaluatedList | None, source: str = "") -> int:
    """Copies the list to the side, without saving. Gives the bytes by which it has grown."""
    if evaluated and not dealt(evaluated.evaluation.cards(), settings.LIMITS.cards):
        whose = f"{side.player}'s" if side.battle_id and side.battle.arranged else "This"
        raise Refused(f"{whose} list has nothing to put on the table.")
    before = _size(side)
    side.title, side.source = evaluated.title if evaluated else "", source
    side.ruleset = evaluated.ruleset if evaluated else None
    side.document = listfile.dump(evaluated.roster) if evaluated else None
    return _size(side) - before


def count(battle: Battle, size: int) -> None:
    """Adds to what the battle stores, without saving. Raises TooLarge past the quota."""
    if size > 0 and quotas.passes_a_step(battle, size):
        owner = Viewer(battle.owner, battle.visitor)
        quotas.admit(owner, Battle.objects.all(), GAMES, size, new=False)
    battle.stored_bytes = max((battle.stored_bytes or 0) + size, 0)


def _size(side: Side) -> int:
    return len(listfile.encode(side.document)) if side.document else 0
