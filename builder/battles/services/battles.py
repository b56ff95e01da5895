"""Starting a battle, finding the one in progress, and leaving one."""

from dataclasses import replace
from datetime import timedelta

from django.db import transaction
from django.db.models import ManyToOneRel, Q
from django.utils import timezone

from builder.accounts.viewer import Viewer
from builder.battles.models import Battle, Move, Side
from builder.battles.services import access, storage
from builder.battles.services.access import BattleAccess
from builder.lists import quotas
from builder.lists.evaluation import EvaluatedList
from builder.lists.models import new_id
from rules.engine import listfile

#: After this long without a move, Play asks before it goes back to a game.
SITTING = timedelta(hours=12)


def source_of(evaluated: EvaluatedList, address: str = "") -> str:
    """What stays the same when the list is edited."""
    return evaluated.revision.fleet_list_id if evaluated.revision else address[:200]


def player_name(viewer: Viewer, evaluated: EvaluatedList | None = None) -> str:
    if viewer.user:
        return viewer.user.username
    listed = evaluated.revision.fleet_list if evaluated and evaluated.revision else None
    return evaluated.roster.player if evaluated and listed and access.holds(viewer, listed) else ""


@transaction.atomic
def start(
    viewer: Viewer, evaluated: EvaluatedList, source: str = "", battle_id: str = ""
) -> Battle:
    own = Side(number=0, player=player_name(viewer, evaluated), **viewer.ownership)
    size = quotas.ROW_BYTES + storage.put_list(own, evaluated, source or source_of(evaluated))
    quotas.admit(viewer, Battle.objects.all(), storage.GAMES, size)
    own.battle = Battle.objects.create(
        id=battle_id or new_id(), name=evaluated.title, stored_bytes=size, **viewer.ownership
    )
    Side.objects.bulk_create([own, Side(battle=own.battle, number=1)])
    return own.battle


def start_afresh(viewer: Viewer, evaluated: EvaluatedList, source: str) -> Battle:
    """A game that nobody has touched serves as a new one, so that two presses make one."""
    side = in_progress(viewer, evaluated, source)
    if side and has_list(side, evaluated) and side.battle.version == 0:
        return side.battle
    return start(viewer, evaluated, source)


def in_progress(viewer: Viewer, evaluated: EvaluatedList, source: str) -> Side | None:
    """The viewer's side in their latest unfinished game with this list, edited since or not."""
    # Release 0.1 did not note which list a game came from.
    same = Q(source=source) & ~Q(source="") | Q(source="", title=evaluated.title)
    sides = Side.objects.filter(viewer.owns(), same, battle__finished_at=None)
    found = sides.filter(battle__arranged=False).select_related("battle", "ruleset")
    return found.order_by("-battle__updated_at").first()


def has_list(side: Side, evaluated: EvaluatedList) -> bool:
    return bool(side.document == listfile.dump(evaluated.roster))


def is_recent(battle: Battle) -> bool:
    return timezone.now() - battle.updated_at < SITTING


@transaction.atomic
def leave(at: BattleAccess) -> None:
    """The battle is deleted, unless the other player or a record still needs it."""
    at = at.confirm()
    battle = at.battle
    for side in at.sides:
        if access.holds(at.viewer, side):
            _anonymise(side)
    if at.is_owner:
        heir = next((side for side in at.sides if side.held), Side())
        battle.owner_id, battle.visitor = heir.owner_id, heir.visitor
    # The link may have been the leaver's, who can no longer revoke it.
    battle.report_token = ""
    access.save(battle)
    delete_if_unused(battle)


def delete_if_unused(battle: Battle) -> None:
    """Call it too after deleting a row that referred to the battle."""
    if any(side.held for side in Side.objects.filter(battle=battle)):
        return
    for link in Battle._meta.get_fields(include_hidden=True):
        if isinstance(link, ManyToOneRel) and link.related_model not in (Side, Move):
            referring = link.field.model._base_manager.filter(**{link.field.name: battle})
            if referring.exists():
                return
    battle.delete()


def drop_private_text(side: Side) -> None:
    """Takes the notes and the player's name out of its list, without saving."""
    if side.document:
        roster = listfile.restore(side.document).without_notes()
        side.document = listfile.dump(replace(roster, player=""))


def _anonymise(side: Side) -> None:
    drop_private_text(side)
    side.owner, side.visitor, side.token, side.source = None, "", "", ""
    side.player = "A former player"
    side.save()
