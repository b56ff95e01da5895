"""The one place where a rule set is found, and where it is decided who may see it."""

from django.db.models import QuerySet

from builder.accounts.viewer import Viewer
from rules.engine.roster import Roster
from rules.models import RuleSet


def visible(viewer: Viewer) -> QuerySet[RuleSet]:
    published = RuleSet.objects.filter(published_at__isnull=False).select_related("game")
    return published if viewer.host else published.filter(public=True)


def newest(viewer: Viewer) -> list[RuleSet]:
    """The latest version of each rule set. A game's own rules come before any variation."""
    latest: dict[str, RuleSet] = {}
    for ruleset in visible(viewer):
        latest.setdefault(ruleset.key, ruleset)
    return sorted(latest.values(), key=lambda found: (found.game_id, found.key != found.game.key))


def named(viewer: Viewer, key: str, version: int | None = None) -> RuleSet | None:
    found = visible(viewer).filter(key=key)
    return (found if version is None else found.filter(version=version)).first()


def find(roster: Roster, viewer: Viewer) -> RuleSet | None:
    """The rule set that the roster names, or None if it is unknown or forbidden."""
    ref, found = roster.ruleset, visible(viewer).filter(game__key=roster.game)
    if ref is None:
        return found.filter(key=roster.game).first()
    if ref.digest:
        # Servers number their versions separately, so the content decides.
        same = found.filter(digest=ref.digest)
        return max(same, key=lambda r: (r.key == ref.id, r.version == ref.version), default=None)
    found = found.filter(key=ref.id)
    return (found if ref.version is None else found.filter(version=ref.version)).first()
