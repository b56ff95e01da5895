"""The folders of My lists. A list is in one folder or in none."""

from collections.abc import Iterable

from django.conf import settings
from django.db import IntegrityError, transaction
from django.db.models import QuerySet

from builder.accounts.viewer import Viewer
from builder.lists import quotas
from builder.lists.models import FleetList, Folder
from rules.engine.limits import Refused, TooLarge
from rules.engine.text import check_text, counted

LONGEST_NAME = 60


def owned(viewer: Viewer) -> QuerySet[Folder]:
    return Folder.objects.filter(viewer.owns())


@transaction.atomic
def named(viewer: Viewer, name: str) -> Folder:
    """The viewer's folder of that name, which is made if there is none."""
    name, most = _checked(name), settings.LIMITS.folders
    folder, is_new = Folder.objects.get_or_create(
        key=name.casefold(), **{"owner": None, **viewer.ownership}, defaults={"name": name}
    )
    if is_new and owned(viewer).count() > most:
        raise TooLarge(f"The limit is {counted(most, 'folder')}. Delete one; its lists will stay.")
    if is_new:
        quotas.draw_if_visitor(viewer)
    return folder


def rename(folder: Folder, name: str) -> None:
    name = _checked(name)
    try:
        with transaction.atomic():
            Folder.objects.filter(pk=folder.pk).update(name=name, key=name.casefold())
    except IntegrityError:
        raise Refused(f"You already have a folder called “{name}”.") from None


def move(lists: Iterable[FleetList], folder: Folder | None) -> None:
    FleetList.objects.filter(pk__in=[one.pk for one in lists]).update(folder=folder)


def hand_over(giver: Viewer, taker: Viewer) -> None:
    """Folders of the same name become one. No limit applies, so that none is lost."""
    existing = {folder.key: folder for folder in owned(taker)}
    for folder in owned(giver).filter(key__in=existing):
        folder.lists.update(folder=existing[folder.key])
        folder.delete()
    owned(giver).update(**taker.ownership)


def _checked(name: str) -> str:
    name = " ".join(name.split())
    if not name:
        raise Refused("Give the folder a name.")
    check_text(name, "The folder's name", LONGEST_NAME)
    return name
