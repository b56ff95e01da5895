"""What happens at events when someone loses the right to see them."""

from collections.abc import Iterable

from django.utils import timezone

from builder.accounts.models import User
from builder.clubs.models import Membership
from builder.events.models import PlayerState
from builder.events.services import places
from builder.lists import queries, summaries
from builder.lists.models import Revision


def leave_club(member: Membership) -> None:
    """The member gives up their places at events to come. Past events keep their record."""
    if member.user.closed_at:
        return  # account_data.py sees to an account that is being deleted.
    players = member.user.players.filter(event__club=member.club)
    players.update(guest=False)
    for player in players.select_related("event"):
        if player.signed_up and not player.event.over:
            places.give_up(player.event, player, PlayerState.WITHDRAWN, forced=True)
    release_lists(member.user, member.club.events.values_list("pk", flat=True))


def release_lists(user: User, event_ids: Iterable[str]) -> None:
    """The user's lists and their history stop following these events' formats."""
    following = Revision.objects.filter(fleet_list__owner=user, format__event__in=event_ids)
    lists = list(following.order_by().values_list("fleet_list", flat=True).distinct())
    # An edit that is under way sees this, and starts again from the released list.
    user.fleetlists.filter(pk__in=lists).update(updated_at=timezone.now())
    following.update(format=None)
    summaries.refresh(queries.heads().filter(fleet_list__in=lists))
