"""The one place where a rule set is found, and where it is decided who may see it."""

from collections.abc import Callable
from decimal import Decimal

from django.db.models import Q, QuerySet

from builder.accounts.models import User
from builder.accounts.viewer import Viewer
from rules import formats
from rules.engine.dataformat import SavedRoster
from rules.engine.protocol import Offer, Reference
from rules.engine.roster import Roster
from rules.engine.search import finder
from rules.models import DataFiles, RuleSet

#: Registered by other apps: each matches the private rule sets that it opens to a user.
visible_to: list[Callable[[User], Q]] = []
#: Likewise, the rule sets that a user may go on using without being offered them.
usable_by: list[Callable[[User], Q]] = []


def visible(viewer: Viewer) -> QuerySet[RuleSet]:
    """The rule sets that the viewer may browse and start a list on."""
    return _published(viewer, visible_to)


def usable(viewer: Viewer) -> QuerySet[RuleSet]:
    """Also those that the viewer's own lists are on, as after leaving a club."""
    return _published(viewer, [*visible_to, *usable_by])


def _published(viewer: Viewer, grants: list[Callable[[User], Q]]) -> QuerySet[RuleSet]:
    published = RuleSet.objects.filter(published_at__isnull=False).select_related("game")
    if viewer.host:
        return published
    allowed = Q(public=True)
    if viewer.user:
        for grant in grants:
            allowed |= grant(viewer.user)
    return published.filter(allowed)


def newer(viewer: Viewer, ruleset: RuleSet) -> RuleSet | None:
    """The latest version, if there is a later one and it is not a return to older data."""
    later = Q(key=ruleset.key, version__gt=ruleset.version)
    # There is seldom one, and the query for what the viewer may see costs much more.
    if not RuleSet.objects.filter(later).exists():
        return None
    latest = visible(viewer).filter(later).first()
    return None if latest is None or has_older_data(latest, ruleset) else latest


def has_older_data(ruleset: RuleSet, other: RuleSet) -> bool:
    """Whether any of its data files has a lower revision than the same file in `other`."""
    if ruleset.has_rows or other.has_rows:
        return False
    found = DataFiles.objects.values_list("revisions", flat=True)
    own, others = (found.get(ruleset=one) for one in (ruleset, other))
    pairs = ((own[file], others[file]) for file in own.keys() & others.keys())
    return any(a.isdecimal() and b.isdecimal() and Decimal(a) < Decimal(b) for a, b in pairs)


def newest(viewer: Viewer) -> list[RuleSet]:
    """The latest version of each rule set. A game's own rules come before any variation."""
    latest: dict[str, RuleSet] = {}
    for ruleset in visible(viewer):
        latest.setdefault(ruleset.key, ruleset)
    return sorted(latest.values(), key=lambda found: (found.game_id, found.key != found.game.key))


def named(viewer: Viewer, key: str, version: int | None = None) -> RuleSet | None:
    """One version, or else the newest that the viewer may start a list on."""
    found = visible(viewer) if version is None else usable(viewer).filter(version=version)
    return found.filter(key=key).first()


def find(roster: Roster, viewer: Viewer) -> RuleSet | None:
    """The rule set that the roster names, or None if it is unknown or forbidden.

    For a list with a snapshot, it is the data that suits it best.
    """
    if roster.snapshot:
        return for_roster(formats.DEFAULT.wanted(roster), viewer)
    ref, found = roster.ruleset, usable(viewer).filter(game__key=roster.game)
    if ref is None:
        return found.filter(key=roster.game).first()
    if ref.digest:
        # Servers number their versions separately, so the content decides.
        same = found.filter(digest=ref.digest)
        return max(same, key=lambda r: (r.key == ref.id, r.version == ref.version), default=None)
    found = found.filter(key=ref.id)
    return (found if ref.version is None else found.filter(version=ref.version)).first()


def for_roster(roster: SavedRoster, viewer: Viewer) -> RuleSet | None:
    """The data that suits a saved roster best.

    Between equals, a member gets their club's data before the public data, and the host gets the
    public data before any club's. After that the newest wins.
    """
    rulesets = usable(viewer).filter(game__key=roster.game_key)
    found = DataFiles.objects.filter(ruleset__in=rulesets).select_related("ruleset__game")
    ranks = {
        data.ruleset: (fit, data.ruleset.public == viewer.host, data.ruleset.published_at)
        for data in found.defer("packed")
        if (fit := roster.fit(data.revisions, data.ruleset.digest)) is not None
    }
    return max(ranks, key=ranks.__getitem__, default=None)


def fits(roster: Roster, ruleset: RuleSet) -> bool:
    """Whether a list with a snapshot can be checked under the rule set."""
    wanted = formats.DEFAULT.wanted(roster)
    if ruleset.has_rows or ruleset.game.key != wanted.game_key:
        return False
    revisions = DataFiles.objects.values_list("revisions", flat=True).get(ruleset=ruleset)
    return wanted.fit(revisions, ruleset.digest) is not None


def entries(reference: Reference, q: str = "", faction: str = "", group: str = "") -> list[Offer]:
    found = finder(q)
    return [
        offer
        for offer in reference.entries
        if found(offer.keywords) and faction in ("", offer.faction) and group in ("", offer.group)
    ]
