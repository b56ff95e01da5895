"""A club's drafts: copying, editing, publishing and discarding them."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, replace
from itertools import count

from django.core.exceptions import PermissionDenied
from django.db import transaction
from django.db.models import Q, QuerySet
from django.utils.text import slugify

from builder.accounts.viewer import Viewer
from builder.clubs.models import Club, ClubRuleSet, Membership
from builder.clubs.services.members import checked_name, require_organiser
from builder.games.services import visible
from builder.houserules.models import Origin
from builder.houserules.services import announcements, names, versions
from builder.lists import queries
from builder.lists.evaluation import evaluate_revision
from builder.lists.models import FleetList
from rules import files, store
from rules.engine.catalogue import Catalogue
from rules.engine.limits import Refused
from rules.engine.verdict import Verdict
from rules.models import RuleSet

Change = Callable[[Catalogue], Catalogue]


@dataclass(frozen=True)
class Effect:
    fleet_list: FleetList
    before: Verdict
    after: Verdict

    @property
    def matters(self) -> bool:
        return _outcome(self.before) != _outcome(self.after)

    @property
    def new_errors(self) -> list[str]:
        had = {problem.message for problem in self.before.problems}
        errors = (p.message for p in self.after.problems if p.severity == "error")
        return [message for message in errors if message not in had]

    @property
    def repriced(self) -> list[tuple[str, str, str]]:
        after = {line.id: line.cost for line in self.after.every_line()}
        lines = (line for line in self.before.every_line() if line.cost != after[line.id])
        return [(line.title, line.cost, after[line.id] or "none") for line in lines]


def of_club(member: Membership) -> QuerySet[RuleSet]:
    """The club's rule sets. Only organisers see its drafts."""
    own = RuleSet.objects.filter(holder__club=member.club_id).select_related("game")
    return own if member.organises else own.filter(published_at__isnull=False)


def sources(member: Membership) -> QuerySet[RuleSet]:
    """The rule sets that the club may copy: public ones and its own, never another club's."""
    editable = visible(Viewer(member.user)).filter(format=RuleSet.Format.BATTLELINE)
    return editable.filter(Q(public=True) | Q(holder__club=member.club_id))


@transaction.atomic
def copy(member: Membership, source: RuleSet, name: str) -> RuleSet:
    """The first draft of a new rule set."""
    _lock_for_copying(member, source)
    name = checked_name(name, "The name")
    stem = f"{slugify(name)[:60].strip('-_') or 'house'}-{member.club_id}"
    keys = (stem if number == 1 else f"{stem}-{number}" for number in count(1))
    key = next(key for key in keys if not RuleSet.objects.filter(key=key).exists())
    names.require_free(name, key, member.club_id)
    return _start(member, source, source, key=key, version=1, name=name, based_on=str(source))


@transaction.atomic
def revise(member: Membership, source: RuleSet) -> RuleSet:
    """The draft of the next version of one of the club's own rule sets."""
    _lock_for_copying(member, source)
    if source.public:
        raise Refused(f"{source} is not the club's own. Copy it under a new name.")
    begun = of_club(member).filter(key=source.key, published_at=None).first()
    base = versions.base_of(source) if source.based_on else source
    return begun or _start(member, source, base, based_on=source.based_on or str(source))


def edit(member: Membership, draft: RuleSet, change: Change) -> bool:
    """Save the change, unless the rule set could not be used with it. False if it was none."""
    with _locked(member, draft) as current:
        after = validated(change(store.catalogue(current)))
        if (after.digest, after.name) == (current.digest, current.name):
            return False
        if after.name != current.name:
            names.require_free(after.name, current.key, member.club_id)
        store.save_draft(current, after)
        return True


def validated(catalogue: Catalogue) -> Catalogue:
    return files.checked(catalogue.model_dump())


def publish(member: Membership, draft: RuleSet, digest: str) -> RuleSet:
    """Refused if the draft no longer has `digest`, the one it had when the organiser saw it."""
    with _locked(member, draft) as current:
        if current.digest != digest:
            raise Refused("The draft has changed since you opened this page. Check it again.")
        store.renumber(current)
        store.publish(current)
        if current.has_rows:
            announcements.announce(member.club, current, member)
        return current


def discard(member: Membership, draft: RuleSet) -> None:
    with _locked(member, draft) as current:
        store.discard(current)


def effects(member: Membership, draft: RuleSet) -> list[Effect]:
    """Each shared list of the draft's game, as it is and as it would be under the draft."""
    require_organiser(member)
    evaluator = store.evaluator(draft)
    shared = queries.heads().filter(
        fleet_list__listings__club=member.club_id,
        fleet_list__binned_at=None,
        ruleset__game__key=draft.game.key,
    )
    found = []
    for revision in shared.order_by("fleet_list__name", "pk"):
        evaluated = evaluate_revision(revision)
        # Without the event's format: a list that moves to other rules loses its format.
        after = evaluator.evaluate(replace(evaluated.roster, ruleset=draft.ref))
        found.append(Effect(revision.fleet_list, evaluated.verdict, after.verdict))
    return found


def _outcome(verdict: Verdict) -> object:
    return verdict.legal, verdict.total, [line.cost for line in verdict.every_line()]


def _lock_for_copying(member: Membership, source: RuleSet) -> None:
    require_organiser(member)
    Club.objects.select_for_update().get(pk=member.club_id)
    if not sources(member).filter(pk=source.pk).exists():
        raise PermissionDenied("A club may copy only public rule sets and its own.")


def _start(member: Membership, source: RuleSet, base: RuleSet | None, **heading: object) -> RuleSet:
    draft = store.create_draft(validated(store.catalogue(source).model_copy(update=heading)))
    ClubRuleSet.objects.create(club_id=member.club_id, ruleset=draft)
    Origin.objects.create(ruleset=draft, base=base, parent=source)
    return draft


@contextmanager
def _locked(member: Membership, draft: RuleSet) -> Iterator[RuleSet]:
    require_organiser(member)
    with transaction.atomic():
        current = RuleSet.objects.select_for_update().filter(pk=draft.pk).first()
        if current is None or not of_club(member).filter(pk=draft.pk).exists():
            raise Refused("That draft has been discarded.")
        if current.published_at:
            raise Refused(f"{current} is published, so it cannot be changed. Edit a new version.")
        yield current
