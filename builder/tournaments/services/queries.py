"""A user's games across events, and a club's record of its members."""

from collections import defaultdict
from dataclasses import dataclass

from django.db.models import Count, Exists, F, OuterRef, Q, QuerySet, Sum

from builder.accounts.models import User
from builder.clubs.models import Club, Membership
from builder.events.models import Player
from builder.events.services.access import EventAccess, visible_events
from builder.tournaments.models import Pairing, Placing, Round
from builder.tournaments.services.games import ReportedGame


@dataclass(frozen=True)
class Seat:
    """A game as one of its players sees it."""

    game: ReportedGame
    side: int

    @property
    def opponent(self) -> Player | None:
        return self.game.pairing.first if self.side else self.game.pairing.second


def games_of(user: User) -> QuerySet[Pairing]:
    """In published rounds, newest first."""
    players = user.players.values("pk")
    found = Pairing.objects.filter(Q(first__in=players) | Q(second__in=players))
    found = found.filter(round__published_at__isnull=False).order_by("-round__published_at")
    return found.select_related("round__event", "round__format", "first__user", "second__user")


def may_follow(access: EventAccess) -> bool:
    """Whether they may read pairings and standings. Being on the waiting list is not enough."""
    return access.sees_players or games_of(access.user).filter(round__event=access.event).exists()


def seats(user: User, pairings: QuerySet[Pairing]) -> list[Seat]:
    return [
        Seat(ReportedGame(one, list(one.reports.all())), int(one.first.user_id != user.pk))
        for one in pairings.prefetch_related("reports")
    ]


def current_games(user: User, event_id: str | None = None) -> list[Seat]:
    """The user's game in the newest round of each unfinished tournament, reported or not."""
    later = Round.objects.filter(
        event=OuterRef("round__event"), number__gt=OuterRef("round__number")
    ).exclude(published_at=None)
    events = visible_events(user).filter(tournament__finished_at=None)
    if event_id:
        events = events.filter(pk=event_id)
    return seats(user, games_of(user).filter(~Exists(later), round__event__in=events.values("pk")))


def member_records(club: Club) -> QuerySet[Membership]:
    """Members who have been placed, with their totals, most titles and then most wins first."""
    placing = "user__players__placing"
    placed = club.memberships.filter(
        user__players__event__club=club, user__players__placing__isnull=False
    )
    totals = placed.annotate(
        tournaments=Count(placing),
        titles=Count(placing, filter=Q(user__players__placing__place=1)),
        **{name: Sum(f"{placing}__{name}") for name in ("wins", "draws", "losses")},
    )
    return totals.select_related("user").order_by(F("titles").desc(), F("wins").desc(), "pk")


def placings_by_user(club: Club, user_ids: list[int]) -> dict[int | None, list[Placing]]:
    """Newest first."""
    found = Placing.objects.filter(player__event__club=club, player__user__in=user_ids)
    by_user = defaultdict(list)
    for one in found.select_related("player__event").order_by(
        "-player__event__tournament__finished_at"
    ):
        by_user[one.player.user_id].append(one)
    return by_user
