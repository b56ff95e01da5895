"""Deleting an account: it is closed at once, and its rows then go a few at a time."""

import time
from collections.abc import Callable

from allauth.account.models import EmailAddress
from django.db import IntegrityError, OperationalError, transaction
from django.utils import timezone

from builder.accounts import registry
from builder.accounts.models import User
from builder.tasks import services as tasks
from builder.tasks.models import Task, new_id
from builder.tasks.pacing import paced
from builder.tasks.work import Work

#: An account with fewer lists is deleted within the request, if as many steps are enough.
AT_ONCE = 20
#: A step's transaction begins no more after this long.
STEP_SECONDS = 0.03
#: For a step that clashes with requests which began before the account was closed.
TRIES = 5
POSTGRESQL_DEADLOCK = "40P01"


def delete(user: User) -> Task | None:
    """Gives the task that deletes the rest, if any is left. Refused keeps the whole account."""
    _close(user.pk)
    for _ in range(AT_ONCE if user.fleetlists.count() < AT_ONCE else 0):
        if not _take(lambda: _delete_some(user.pk)):
            return None
    return _start(user)


def resume() -> None:
    """Takes up deletions that have no task, as after a restore."""
    for user in User.objects.exclude(closed_at=None):
        _start(user)


class Deletion(Work):
    running = "Your account is closed. Deleting its lists"
    ready = "Your account is deleted"

    def step(self) -> None:
        _take(self._delete_and_record)

    def _delete_and_record(self) -> int:
        if pieces := _delete_some(self.task.arguments["user"]):
            self.record(done=self.task.done + pieces)
        else:
            self.finish()
        return pieces


def _take(step: Callable[[], int]) -> int:
    """Tries again if a request added to a row that the step deleted, or deadlocked with it."""
    for _ in range(TRIES - 1):
        try:
            with paced(), transaction.atomic():
                return step()
        except IntegrityError:
            pass
        except OperationalError as error:
            if getattr(error.__cause__, "sqlstate", "") != POSTGRESQL_DEADLOCK:
                raise
    with paced(), transaction.atomic():
        return step()


def _start(user: User) -> Task:
    total = user.fleetlists.count() + user.battles.count() + 1
    return tasks.start(Deletion, "Deleting your account", {"user": user.pk}, total=total)


@transaction.atomic
def _close(user_id: int) -> None:
    """Ends every session and link, and frees the username and the address."""
    user = User.objects.select_for_update().filter(pk=user_id, closed_at=None).first()
    if user is None:
        return
    # Saved first, so that each app can tell a closing account from a member who leaves.
    user.is_active, user.closed_at = False, timezone.now()
    user.save(update_fields=["is_active", "closed_at"])
    registry.close(user)
    EmailAddress.objects.filter(user=user).delete()
    user.username, user.email = f"closed:{new_id()}", ""
    user.set_unusable_password()
    user.save()


def _delete_some(user_id: int) -> int:
    """How many pieces it deleted, such as lists. 0 once the account is gone."""
    # The lock keeps two runs apart, and still lets an edit under way refer to the user.
    closed = User.objects.select_for_update(no_key=True).exclude(closed_at=None)
    if not (user := closed.filter(pk=user_id).first()):
        return 0
    pieces, deadline = 0, time.monotonic() + STEP_SECONDS
    while registry.delete_some(user):
        pieces += 1
        if time.monotonic() >= deadline:
            break
    if not pieces:
        registry.delete(User.objects.select_for_update().get(pk=user_id))
    return pieces
