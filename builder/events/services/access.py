"""A user's role in an event (member, organiser, player or guest), and what it lets them see."""

from dataclasses import dataclass

from django.core.exceptions import ObjectDoesNotExist, PermissionDenied
from django.db.models import Q, QuerySet
from django.http import Http404

from builder.accounts.models import User
from builder.clubs.models import Membership
from builder.clubs.services import members
from builder.events.models import Event, Format, Player, Status, Submission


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
        return self.event.revealed_at is not None or (self.organises and not blind)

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
        current = Submission.objects.filter(format__event=self.event).exclude(
            status=Status.REPLACED
        )
        if not (self.organises or self.sees_all):
            current = current.filter(player__user=self.user)
        return current.select_related("player__user", "format__event__ruleset__game", "revision")

    def is_mine(self, submission: Submission) -> bool:
        return submission.player.user_id == self.user.pk

    def may_read(self, submission: Submission) -> bool:
        return self.sees_all or self.is_mine(submission)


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


def end_guest_places(member: Membership) -> None:
    """Someone who was a guest before joining the club keeps no access after leaving it."""
    member.user.players.filter(event__club=member.club).update(guest=False)
