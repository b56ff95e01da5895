"""Battles that a tournament or a campaign sets up.

Refer to one by a foreign key, and it outlives its players' deleting it or their accounts. Read it
with `results.result_of` and `boards.board_of`.
"""

from collections.abc import Sequence
from dataclasses import asdict, dataclass

from django.db import transaction

from builder.accounts.models import User
from builder.battles.models import Battle, Side
from builder.battles.services import battles, storage
from builder.lists.evaluation import EvaluatedList
from rules.engine.table.moves import Change


@dataclass(frozen=True)
class Entrant:
    name: str
    #: With none, the opponent runs the side until someone takes it through `Side.join_url`.
    user: User | None = None
    evaluated: EvaluatedList | None = None
    start: Sequence[Change] = ()


@transaction.atomic
def arrange(first: Entrant, second: Entrant, *, caption: str, link: str = "") -> Battle:
    """`first` is side 0. It has no owner and counts against no quota, so bound how many."""
    battle = Battle.objects.create(name=caption, caption=caption, link=link, arranged=True)
    for number, entrant in enumerate((first, second)):
        side = Side(battle=battle, number=number, owner=entrant.user, player=entrant.name)
        side.start = [asdict(change) for change in entrant.start]
        storage.put_list(side, entrant.evaluated)
        if entrant.user is None:
            battles.drop_private_text(side)
        side.save()
    return battle
