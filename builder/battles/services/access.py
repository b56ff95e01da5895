"""Who is at a battle, and what they may change. Anyone else gets a 404."""

from dataclasses import dataclass

from django.db.models import Prefetch, QuerySet
from django.http import Http404
from django.shortcuts import get_object_or_404
from django.utils import timezone

from builder.accounts.viewer import Viewer
from builder.battles.models import Battle, Side
from builder.lists.models import Owned
from rules.engine.limits import Refused


class Finished(Refused):
    pass


@dataclass(frozen=True)
class BattleAccess:
    viewer: Viewer
    battle: Battle
    sides: list[Side]

    @property
    def own(self) -> Side:
        return next(side for side in self.sides if holds(self.viewer, side))

    @property
    def is_owner(self) -> bool:
        return holds(self.viewer, self.battle)

    def runs(self, side: Side) -> bool:
        """A side that nobody holds is run by the other player."""
        return holds(self.viewer, side) or not side.held

    def may_change(self, side: Side) -> bool:
        return self.runs(side) or self.battle.both_sides

    def confirm(self) -> "BattleAccess":
        """Locks the battle until this transaction ends, and reads it afresh."""
        lock(self.battle.pk)
        return battle_access(self.viewer, self.battle.pk)

    def require_under_way(self) -> None:
        if self.battle.finished_at:
            raise Finished("This game has ended. Reopen it to change anything.")


def holds(viewer: Viewer, row: Owned) -> bool:
    if viewer.user:
        return row.owner_id == viewer.user.pk
    return bool(viewer.visitor) and row.visitor == viewer.visitor


def with_sides() -> QuerySet[Battle]:
    sides = Side.objects.select_related("ruleset__game")
    return Battle.objects.prefetch_related(Prefetch("sides", sides))


def played_by(viewer: Viewer) -> QuerySet[Battle]:
    return with_sides().filter(pk__in=Side.objects.filter(viewer.owns()).values("battle"))


def battle_access(viewer: Viewer, battle_id: str) -> BattleAccess:
    battle = get_object_or_404(with_sides(), pk=battle_id)
    sides = list(battle.sides.all())
    if not any(holds(viewer, side) for side in sides):
        raise Http404
    return BattleAccess(viewer, battle, sides)


def lock(battle_id: str) -> None:
    Battle.objects.select_for_update().filter(pk=battle_id).exists()


def save(battle: Battle, *, setup: bool = True) -> None:
    """Under the lock. A new `setup` has the phones fetch the page again, and not only moves."""
    battle.version += 1
    battle.updated_at = timezone.now()
    if setup:
        battle.setup = battle.version
    battle.save()
