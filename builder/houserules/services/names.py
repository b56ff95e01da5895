"""Rule sets that are offered side by side have distinct names."""

from itertools import count

from django.db.models import Q

from builder.houserules.owners import Owner, held_by
from rules.engine.limits import Refused
from rules.models import RuleSet


def require_free(name: str, key: str, owner: Owner | None) -> None:
    if _plain(name) in _taken(key, owner):
        raise Refused(f"Another rule set is called “{name}”. Choose a different name.")


def free(name: str, key: str, owner: Owner | None) -> str:
    """`name`, with a suffix if another rule set has it."""
    taken = _taken(key, owner)
    if _plain(name) not in taken:
        return name
    names = (f"{name[:180]} (added{f' {n}' if n > 1 else ''})" for n in count(1))
    return next(one for one in names if _plain(one) not in taken)


def _taken(key: str, owner: Owner | None) -> set[str]:
    """The names of the public rule sets and the owner's, but for the versions of `key`."""
    beside = Q(public=True) | held_by(owner) if owner else Q(public=True)
    others = RuleSet.objects.filter(beside).exclude(key=key)
    return set(map(_plain, others.values_list("name", flat=True)))


def _plain(name: str) -> str:
    return " ".join(name.casefold().split())
