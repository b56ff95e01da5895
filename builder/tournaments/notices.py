"""What players and organisers are told about rounds and results."""

from builder.accounts.models import User
from builder.clubs.models import Role
from builder.events.notices import in_my_events
from builder.notices import services as notices
from builder.notices.kinds import Kind
from builder.tournaments.models import Round
from builder.tournaments.services.games import ReportedGame, State

PAIRED = Kind("paired", "logo", in_my_events)
DISPUTED = Kind("disputed", "cross", in_my_events)

#: For each user in a round: their pairing and their table.
Seats = dict[int, tuple[int, int | None]]


def seats(found: Round) -> Seats:
    """Nobody has a seat in a draft."""
    rows = found.pairings.values_list("pk", "table", "first__user", "second__user")
    return {
        user: (pairing, table)
        for pairing, table, *users in (rows if found.published_at else ())
        for user in users
        if user
    }


def published(found: Round) -> None:
    """It takes the place of any unread notice of an earlier round."""
    notices.withdraw(PAIRED, subject=found.event_id, unread=True)
    _send(found, set(seats(found)), f"{found} of {found.event}: pairings are up")


def reseated(found: Round, before: Seats) -> None:
    after = seats(found)
    if moved := {user for user in before | after if before.get(user) != after.get(user)}:
        notices.withdraw(PAIRED, subject=found.event_id, item=found.pk, user__in=moved)
        _send(found, moved, f"Your game has changed in {found} of {found.event}")


def discarded(found: Round) -> None:
    notices.withdraw(PAIRED, subject=found.event_id, item=found.pk)


def reported(game: ReportedGame, reporter: User) -> None:
    pairing, event = game.pairing, game.pairing.round.event
    if game.state != State.DISPUTED:
        notices.withdraw(DISPUTED, subject=event.pk, item=pairing.pk)
        return
    organisers = event.club.memberships.filter(role__in=(Role.OWNER, Role.ORGANISER))
    concerned = {*organisers.values_list("user", flat=True), *(p.user_id for p in pairing.players)}
    notices.send(
        DISPUTED,
        concerned - {reporter.pk},
        subject=event.pk,
        item=pairing.pk,
        text=f"The result at table {pairing.table} is disputed",
        detail=f"{pairing.round} of {event}",
        address=pairing.get_absolute_url(),
    )


def _send(found: Round, users: set[int], text: str) -> None:
    """It names no table or opponent, which may change. The round's page has them."""
    notices.send(
        PAIRED,
        users,
        subject=found.event_id,
        item=found.pk,
        text=text,
        detail=found.scenario,
        address=found.get_absolute_url(),
    )
