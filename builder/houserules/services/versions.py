"""A club's rule set beside its base and its other versions."""

from dataclasses import dataclass

from builder.houserules.models import Origin
from builder.houserules.services.differences import Difference, differences
from rules import store
from rules.models import RuleSet


@dataclass(frozen=True)
class Dropped:
    parent: RuleSet
    latest: RuleSet
    changes: list[Difference]


def base_of(ruleset: RuleSet) -> RuleSet | None:
    """None if it was not copied on this server."""
    origin = Origin.objects.filter(ruleset=ruleset).select_related("base").first()
    return origin.base if origin else None


def previous(ruleset: RuleSet) -> RuleSet | None:
    """The published version before this one. For a draft, the one that it would follow."""
    others = RuleSet.objects.filter(key=ruleset.key, published_at__isnull=False)
    return (others.filter(version__lt=ruleset.version) if ruleset.published_at else others).first()


def between(before: RuleSet, after: RuleSet) -> list[Difference]:
    return differences(store.catalogue(before), store.catalogue(after))


def dropped(draft: RuleSet) -> Dropped | None:
    """For a draft of a version that has been overtaken: the later changes that it lacks."""
    origin = Origin.objects.filter(ruleset=draft).select_related("parent").first()
    if not origin or not (parent := origin.parent):
        return None
    latest = RuleSet.objects.filter(key=parent.key, published_at__isnull=False).first()
    if latest is None or latest == parent:
        return None
    own = set(between(parent, draft))
    lacking = [change for change in between(parent, latest) if change not in own]
    return Dropped(parent, latest, lacking) if lacking else None
