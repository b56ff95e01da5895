"""An account's lists, folders, designs, prices and links: exported, handed over and deleted."""

from django.conf import settings
from django.db.models import F

from builder.accounts.models import User
from builder.accounts.registry import AccountData, Files
from builder.accounts.viewer import Viewer
from builder.core.downloads import file_name
from builder.lists import deletion, folders
from builder.lists.models import Design, FleetList, OwnPrice, Share


def export(user: User) -> Files:
    yield from _lists(user)
    yield from _folders(user)
    yield from _designs(user)
    yield from _share_links(user)


def hand_over(giver: Viewer, taker: Viewer) -> None:
    folders.hand_over(giver, taker)
    for model in (FleetList, Design, OwnPrice):
        model.objects.filter(giver.owns()).update(**taker.ownership)


def delete(user: User) -> None:
    for fleet_list in user.fleetlists.all():
        deletion.destroy(fleet_list)
    user.folders.all().delete()
    user.designs.all().delete()
    user.ownprices.all().delete()


def close(user: User) -> None:
    Share.objects.filter(fleet_list__owner=user).delete()


def delete_some(user: User) -> bool:
    if fleet_list := user.fleetlists.select_for_update().order_by()[:1]:
        deletion.destroy_some(fleet_list[0])
        return True
    for rows in (user.designs, user.ownprices):
        if batch := list(rows.values_list("pk", flat=True)[: deletion.BATCH]):
            rows.filter(pk__in=batch).delete()
            return True
    return False


ACCOUNT_DATA = AccountData(export, delete, hand_over, close, delete_some)


def revision_file(list_id: str, number: int) -> str:
    return f"history/{list_id}/{number:05}.json"


def _lists(user: User) -> Files:
    index = []
    for fleet_list in user.fleetlists.all():
        folder = "bin" if fleet_list.binned_at else "lists"
        path = f"{folder}/{file_name(fleet_list.name, f'{fleet_list.pk}.json')}"
        history = []
        for revision in fleet_list.revisions.order_by("number").iterator(100):
            name = revision_file(fleet_list.pk, revision.number)
            history.append({"file": name, "summary": revision.summary, "at": revision.created_at})
            yield name, revision.document
            if revision.number == fleet_list.head:
                yield path, revision.document
        index.append(
            {"id": fleet_list.pk, "name": fleet_list.name, "file": path, "history": history}
        )
    yield "lists.json", index


def _folders(user: User) -> Files:
    rows = [
        {"name": folder.name, "lists": [one.pk for one in folder.lists.all()]}
        for folder in user.folders.prefetch_related("lists")
    ]
    yield "folders.json", rows


def _designs(user: User) -> Files:
    yield "designs.json", list(user.designs.values("game", "name", selection=F("document")))
    yield "prices.json", list(user.ownprices.values("game", selection=F("document")))


def _share_links(user: User) -> Files:
    links = Share.objects.filter(fleet_list__owner=user).annotate(number=F("revision__number"))
    rows = [
        {
            "list": share.fleet_list_id,
            "revision": share.number,
            "link": settings.PUBLIC_URL + share.get_absolute_url(),
            "with_notes": share.with_notes,
        }
        for share in links
    ]
    yield "share-links.json", rows
