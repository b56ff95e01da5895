"""The organiser's own changes to who plays whom, and where."""

from itertools import count

from django.db import transaction

from builder.events.models import Player
from builder.events.services.access import EventAccess
from builder.tournaments import notices
from builder.tournaments.models import Pairing, Round
from builder.tournaments.services import annulment, rounds
from builder.tournaments.services.entrants import check_table
from builder.tournaments.services.progress import Progress
from rules.engine.limits import Refused


@transaction.atomic
def seat(
    access: EventAccess,
    number: int,
    seen: str,
    player: Player,
    opponent: Player | None,
    table: int | None = None,
) -> None:
    """With no opponent it is a bye. Those whom it leaves over meet each other, or have a bye."""
    found = _last_round(access, number, seen)
    before = notices.seats(found)
    if player == opponent:
        raise Refused("Choose two different players.")
    chosen = [one for one in (player, opponent) if one]
    old = _pairings_of(found, chosen)
    if len(old) == 1 and set(old[0].players) == set(chosen):
        made = old[0]
    else:
        entered = Progress(access.event).entered
        for one in chosen:
            if one.pk not in entered and not any(one in pairing.players for pairing in old):
                raise Refused(f"{one} has dropped, or is not taking part.")
        made = _replace(found, old, [chosen, _others(old, chosen)])[0]
    if table is not None and opponent:
        check_table(table)
        found.pairings.filter(table=table).update(table=made.table)
        found.pairings.filter(pk=made.pk).update(table=table)
    rounds.save(found)
    notices.reseated(found, before)


@transaction.atomic
def unseat(access: EventAccess, number: int, seen: str, player: Player) -> None:
    """They sit this round out, for no points. Their opponent has a bye."""
    found = _last_round(access, number, seen)
    before = notices.seats(found)
    old = _pairings_of(found, [player])
    _replace(found, old, [_others(old, [player])])
    rounds.save(found)
    notices.reseated(found, before)


def _last_round(access: EventAccess, number: int, seen: str) -> Round:
    found = rounds.locked(access, number)
    rounds.require_seen(found, seen)
    if access.event.rounds.filter(number__gt=number).exists():
        raise Refused("Only the last round's pairings can be changed.")
    return found


def _pairings_of(found: Round, players: list[Player]) -> list[Pairing]:
    everyone = list(found.pairings.select_related("first__user", "second__user"))
    held = (one for player in players for one in everyone if player in one.players)
    return list(dict.fromkeys(held))


def _others(pairings: list[Pairing], players: list[Player]) -> list[Player]:
    return [one for pairing in pairings for one in pairing.players if one not in players]


def _replace(found: Round, old: list[Pairing], groups: list[list[Player]]) -> list[Pairing]:
    """The new pairings take over the old ones' tables, and their slots in a cut."""
    annulment.unpair(old)
    taken = list(found.pairings.values_list("table", "slot"))
    used_tables, used_slots = {table for table, _ in taken}, {slot for _, slot in taken}
    made = []
    for group in filter(None, groups):
        new = Pairing(round=found, first=group[0])
        new.slot = _first_free([one.slot for one in old], used_slots, 0)
        if found.slots and new.slot >= found.slots:
            raise Refused("The bracket has no room for another game. Take a player out first.")
        if len(group) == 2:
            new.second = group[1]
            new.table = _first_free([one.table for one in old if one.table], used_tables, 1)
        new.save()
        made.append(new)
    return made


def _first_free(wanted: list[int], used: set[int] | set[int | None], start: int) -> int:
    free = [one for one in wanted if one not in used]
    number = free[0] if free else next(one for one in count(start) if one not in used)
    used.add(number)
    return number
