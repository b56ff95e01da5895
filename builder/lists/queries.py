"""Querysets of lists and revisions."""

from django.db.models import Exists, F, OuterRef, Q, QuerySet

from builder.accounts.models import User
from builder.accounts.viewer import Viewer
from builder.lists.models import FleetList, Revision
from rules.engine.text import fold

MOST_SEARCH_WORDS = 12


def owned(viewer: Viewer) -> QuerySet[FleetList]:
    return FleetList.objects.filter(viewer.owns())


def kept(viewer: Viewer) -> QuerySet[FleetList]:
    return owned(viewer).filter(binned_at=None).select_related("ruleset__game")


def free_standing(viewer: Viewer) -> QuerySet[FleetList]:
    """Kept, and not drawn from something else, as a battle's force is from a campaign roster."""
    drawn = heads().filter(fleet_list=OuterRef("pk")).exclude(overlay="")
    return kept(viewer).exclude(Exists(drawn))


def binned(viewer: Viewer) -> QuerySet[FleetList]:
    return owned(viewer).exclude(binned_at=None).select_related("ruleset__game")


def search_words(query: str) -> list[str]:
    return fold(query).split()[:MOST_SEARCH_WORDS]


def has_words(query: str, column: str = "keywords", through: str = "") -> Q:
    words = search_words(query)
    if query.strip() and not words:
        return Q(**{f"{through}name__contains": query.strip()})
    return Q(*((f"{through}{column}__contains", word) for word in words))


def revisions() -> QuerySet[Revision]:
    """Revisions, joined to the rows that evaluating one reads."""
    return Revision.objects.select_related("fleet_list", "ruleset__game", "format")


def heads() -> QuerySet[Revision]:
    return revisions().filter(number=F("fleet_list__head"))


def last_player(viewer: Viewer) -> str:
    """The player's name on the list that the viewer changed last."""
    latest = kept(viewer).values("pk")[:1]
    found = heads().filter(fleet_list__in=latest).values_list("whole", flat=True).first()
    return str((found or {}).get("player", ""))


def rulesets_in_use(user: User) -> Q:
    return Q(pk__in=user.fleetlists.values("ruleset"))
