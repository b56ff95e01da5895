"""A user's next game and table."""

from collections.abc import Iterator
from datetime import timedelta
from functools import partial
from itertools import islice

from django.utils import timezone

from builder.accounts.models import User
from builder.notices.agenda import MOST, Item, Urgency
from builder.tournaments.services.games import State
from builder.tournaments.services.queries import Seat, current_games

#: A round this old belongs to a tournament that nobody finished.
ABANDONED = timedelta(days=60)


def items(user: User) -> Iterator[Item]:
    if not user.players.exists():  # Spares most visits to the first page the long query.
        return
    since = timezone.now() - ABANDONED
    for seat in islice(current_games(user), MOST):
        pairing = seat.game.pairing
        published = pairing.round.published_at
        if pairing.players[seat.side].takes_part and published and published > since:
            yield _item(seat)


def _item(seat: Seat) -> Item:
    game, pairing, found = seat.game, seat.game.pairing, seat.game.pairing.round
    item = partial(
        Item, f"{found.event} · {found}", when=found.published_at, subject=found.event_id
    )
    if game.state == State.BYE:
        return item("You have a bye", found.get_absolute_url(), Urgency.LATER)
    address, table = pairing.get_absolute_url(), f"Table {pairing.table} against {seat.opponent}"
    if game.state == State.MISSING:
        return item(table, address, Urgency.NOW, found.scenario)
    if game.state == State.DISPUTED:
        return item("Your result is disputed", address, Urgency.TO_DO, table)
    if game.state == State.REPORTED and seat.side not in game.standing_reports:
        return item("Confirm your result", address, Urgency.TO_DO, game.summary)
    return item("Your result is in", address, Urgency.LATER, game.summary)
