"""Pairing the next round, as a draft."""

import random
import secrets
from collections.abc import Mapping

from django.db import transaction

from builder.events.services.access import EventAccess
from builder.tournaments import limits
from builder.tournaments.engine import knockout, round_robin, swiss, tables
from builder.tournaments.engine.field import Contender, Pair
from builder.tournaments.models import Pairing, Round, System
from builder.tournaments.services.conflicts import OpenResults, Stale, named
from builder.tournaments.services.progress import Progress, require_under_way
from rules.engine.limits import Refused, TooLarge


@transaction.atomic
def pair(access: EventAccess, number: int, *, cut: int = 0, anyway: bool = False) -> Round:
    """Makes round `number`, or gives it if it exists, so that two presses make one round.

    `cut` starts a knock-out of that many players. `anyway` passes over results that are open.
    """
    access.confirm_organiser()
    progress = Progress(access.event)
    if made := next((one for one in progress.rounds if one.number == number), None):
        if cut and made.slots != knockout.slots_for(max(cut, 2)):
            raise Stale(f"{made} has been paired meanwhile, so no cut was made.")
        return made
    _check(progress, number, cut, anyway)
    last = progress.current
    made = Round(event=access.event, number=number, seed=secrets.randbits(31))
    made.minutes = progress.tournament.minutes
    contenders = progress.contenders(number)
    field = [one for one in contenders.values() if one.id in progress.present]
    if last and last.slots:
        made.slots, pairs = last.slots // 2, _next_in_cut(progress, last)
    elif cut:
        pairs = _cut(field, cut, made.seed)
        made.slots = len(pairs)
    else:
        pairs = _whole_field(progress, field, contenders, made)
    made.save()
    games = {slot: (contenders[a], contenders[b]) for slot, (a, b) in pairs.items() if b}
    given = tables.assign(list(games.values()), progress.tournament.tables or 0)
    table = dict(zip(games, given, strict=True))
    Pairing.objects.bulk_create(
        Pairing(round=made, slot=slot, table=table.get(slot), first_id=a, second_id=b)
        for slot, (a, b) in pairs.items()
    )
    return made


def _check(progress: Progress, number: int, cut: int, anyway: bool) -> None:
    require_under_way(progress.event)
    if progress.draft:
        raise Refused(f"{progress.draft} is still a draft. Publish or discard it first.")
    if number != len(progress.rounds) + 1:
        raise Stale(f"The next round is round {len(progress.rounds) + 1}.")
    if number > limits.ROUNDS:
        raise TooLarge(f"A tournament can have {limits.ROUNDS} rounds.")
    last = progress.current
    if last and last.slots:
        if cut:
            raise Refused("The cut has already been made.")
        if last.slots == 1:
            raise Refused("The final has been paired, so there is no further round.")
        if undecided := [game for game in progress.games_in(last) if game.is_open]:
            raise Refused(f"Each game of the cut needs a result first: {named(undecided)}.")
    elif progress.open_games and not anyway:
        raise OpenResults(progress.open_games)


def _whole_field(
    progress: Progress, field: list[Contender], everyone: Mapping[int, Contender], made: Round
) -> dict[int, Pair]:
    if len(field) < 2:
        raise Refused("A round needs two players who are here and have not dropped.")
    if len(field) > limits.PAIRED_PLAYERS:
        raise TooLarge(f"A round can pair {limits.PAIRED_PLAYERS} players, not {len(field):,}.")
    if progress.tournament.system == System.SWISS:
        return dict(enumerate(swiss.pair(field, made.seed, first_round=made.number == 1)))
    if len(field) > limits.ROUNDS:
        raise TooLarge(f"A round robin can have {limits.ROUNDS} players, not {len(field)}.")
    if pairs := round_robin.pair(
        field, {one.id for one in everyone.values() if one.met or one.byes} - progress.present
    ):
        return dict(enumerate(pairs))
    raise Refused("Everyone has met everyone. Finish the tournament, or cut to a knock-out.")


def _cut(field: list[Contender], size: int, seed: int) -> dict[int, Pair]:
    most = min(len(field), limits.CUT)
    if not 2 <= size <= most:
        raise Refused(f"A cut takes 2 players or more, and here at most {most}.")
    drawn = random.Random(seed).sample(field, len(field))
    return knockout.first_round([one.id for one in sorted(drawn, key=lambda one: one.place)[:size]])


def _next_in_cut(progress: Progress, last: Round) -> dict[int, Pair]:
    winners = {game.pairing.slot: game.played.winner for game in progress.games_in(last)}
    through = {slot: one for slot, one in winners.items() if one and one in progress.present}
    if not through:
        raise Refused("Nobody is left in the cut.")
    return knockout.next_round(through)
