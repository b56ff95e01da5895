"""A user's role in an event (member, organiser, player or guest), and what it lets them see."""

from dataclasses import dataclass

from django.core.exceptions import ObjectDoesNotExist, PermissionDenied
from django.db.models import Q, QuerySet
from django.http import Http404

from builder.accounts.models import User
from builder.clubs.services import members
from builder.events.models import Event, Format, Player, PlayerState, PublicPage, Status, Submission


@dataclass
class EventAccess:
    event: Event
    user: User
    member: bool
    organises: bool
    player: Player | None

    @property
    def sees_all(self) -> bool:
        """Whether other players' lists are open to this user."""
        blind = self.player is not None and self.player.verdicts_only
        if self.event.revealed_at is None:
            return self.organises and not blind
        # Anyone may join a public event's waiting list, so being a guest is not enough.
        plays = self.player is not None and self.player.takes_part
        return self.member or plays or self.event.public_page == PublicPage.LISTS

    @property
    def sees_players(self) -> bool:
        plays = self.player is not None and self.player.takes_part
        return self.member or plays or self.event.public_players

    def require_organiser(self) -> None:
        if not self.organises:
            raise PermissionDenied("Only the club's organisers may do that.")

    def confirm(self, *parts: Format | Player | None) -> None:
        """Locks the club, and reads the event, the user's place in it and these parts afresh.

        Every write starts with this, inside its transaction.
        """
        members.lock(self.event.club_id)
        current = event_access(self.user, self.event.pk)
        if current is None:
            raise Http404
        vars(self).update(vars(current))
        for part in filter(None, parts):
            try:
                part.refresh_from_db()
            except ObjectDoesNotExist:
                raise Http404 from None

    def confirm_organiser(self, *parts: Format | Player | None) -> None:
        self.confirm(*parts)
        self.require_organiser()

    def submissions(self) -> QuerySet[Submission]:
        """The submissions whose verdict the user may see. `may_read` guards the list itself."""
        seen = Q(player__user=self.user)
        if self.organises or self.sees_all:
            seen |= Q(player__state=PlayerState.ENTERED)
        current = current_submissions(self.event).filter(seen)
        return current.select_related("player__user", "format__event__ruleset__game", "revision")

    def is_mine(self, submission: Submission) -> bool:
        return submission.player.user_id == self.user.pk

    def may_read(self, submission: Submission) -> bool:
        return self.sees_all or self.is_mine(submission)


def current_submissions(event: Event) -> QuerySet[Submission]:
    return Submission.objects.filter(format__event=event).exclude(status=Status.REPLACED)


def public_event(event_id: str) -> Event | None:
    return (
        Event.objects.select_related("club", "ruleset__game")
        .filter(pk=event_id, public=True)
        .first()
    )


def public_submissions(event: Event) -> QuerySet[Submission]:
    """The lists that anyone may read."""
    found = current_submissions(event).filter(player__state=PlayerState.ENTERED)
    return found if event.revealed_at and event.public_page == PublicPage.LISTS else found.none()


def visible_events(user: User | None) -> QuerySet[Event]:
    """The events of the user's clubs, and other events at which the user is a guest."""
    if user is None:
        return Event.objects.none()
    as_guest = user.players.filter(guest=True).values("event")
    reachable = Q(club__in=user.memberships.values("club")) | Q(pk__in=as_guest)
    return Event.objects.filter(reachable).select_related("club", "ruleset__game")


def event_access(user: User | None, event_id: str) -> EventAccess | None:
    event = visible_events(user).filter(pk=event_id).first()
    if user is None or event is None:
        return None
    member = user.memberships.filter(club=event.club_id).first()
    player = event.players.filter(user=user).first()
    return EventAccess(event, user, member is not None, bool(member and member.organises), player)


def guest_rulesets(user: User) -> Q:
    return Q(pk__in=user.players.filter(guest=True).values("event__ruleset"))
