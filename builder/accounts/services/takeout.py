"""Everything that a user owns, as a zip of JSON files. To add to it, add to PARTS."""

from collections.abc import Callable, Iterator
from typing import IO
from zipfile import ZIP_DEFLATED, ZipFile

from django.conf import settings
from django.core.serializers.json import DjangoJSONEncoder
from django.db.models import F

from builder.accounts.models import User
from builder.events.models import Submission
from builder.exports.formats import file_name
from builder.lists.models import Share

#: Each file's name and content.
Files = Iterator[tuple[str, object]]


def account(user: User) -> Files:
    yield (
        "account.json",
        {"username": user.username, "email": user.email, "joined": user.date_joined},
    )


def lists(user: User) -> Files:
    index = []
    for fleet_list in user.fleetlists.all():
        shelf = "bin" if fleet_list.binned_at else "lists"
        path = f"{shelf}/{file_name(fleet_list.name, f'{fleet_list.pk}.json')}"
        history = []
        for revision in fleet_list.revisions.order_by("number").iterator(100):
            name = _revision_file(fleet_list.pk, revision.number)
            history.append({"file": name, "summary": revision.summary, "at": revision.created_at})
            yield name, revision.document
            if revision.number == fleet_list.head:
                yield path, revision.document
        index.append(
            {"id": fleet_list.pk, "name": fleet_list.name, "file": path, "history": history}
        )
    yield "lists.json", index


def designs(user: User) -> Files:
    yield "designs.json", list(user.designs.values("game", "name", selection=F("document")))


def share_links(user: User) -> Files:
    shares = Share.objects.filter(fleet_list__owner=user).annotate(number=F("revision__number"))
    rows = [
        {
            "list": share.fleet_list_id,
            "revision": share.number,
            "link": settings.PUBLIC_URL + share.get_absolute_url(),
            "with_notes": share.with_notes,
        }
        for share in shares
    ]
    yield "share-links.json", rows


def comments(user: User) -> Files:
    rows = user.comments.values(
        "text", "created_at", club_name=F("club__name"), list=F("fleet_list")
    )
    yield "comments.json", list(rows)


def memberships(user: User) -> Files:
    rows = [
        {
            "club": member.club.name,
            "role": member.role,
            "joined": member.joined_at,
            "shared_lists": list(
                member.club.listings.filter(fleet_list__owner=user).values_list(
                    "fleet_list", flat=True
                )
            ),
        }
        for member in user.memberships.select_related("club")
    ]
    yield "memberships.json", rows


def submissions(user: User) -> Files:
    found = Submission.objects.filter(player__user=user).select_related("format__event", "revision")
    rows = [
        {
            "event": one.format.event.name,
            "format": one.format.name,
            "file": _revision_file(one.revision.fleet_list_id, one.revision.number),
            "status": one.status,
            "note": one.note,
            "at": one.submitted_at,
        }
        for one in found
    ]
    yield "submissions.json", rows


def battles(user: User) -> Files:
    rows = [
        {
            "list": battle.document,
            "moves": list(battle.moves.filter(standing=True).reverse().values("summary", "state")),
        }
        for battle in user.battles.all()
    ]
    yield "games.json", rows


def collections(user: User) -> Files:
    yield "collections.json", list(user.collections.values("game", "counts"))


PARTS: list[Callable[[User], Files]] = [
    account,
    lists,
    designs,
    share_links,
    comments,
    memberships,
    submissions,
    battles,
    collections,
]


def write(user: User, file: IO[bytes]) -> None:
    with ZipFile(file, "w", ZIP_DEFLATED) as archive:
        for part in PARTS:
            for name, content in part(user):
                archive.writestr(name, _encoded(content))


def _revision_file(list_id: str, number: int) -> str:
    return f"history/{list_id}/{number:05}.json"


def _encoded(content: object) -> bytes:
    """Without spaces if they would make a list file too large to import again."""
    data = DjangoJSONEncoder(ensure_ascii=False, indent=2).encode(content).encode()
    if len(data) <= settings.LIMITS.file_bytes:
        return data
    return DjangoJSONEncoder(ensure_ascii=False, separators=(",", ":")).encode(content).encode()
