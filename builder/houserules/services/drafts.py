"""A club's or a player's drafts: copying, editing, publishing and discarding them."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from itertools import count

from django.core.exceptions import PermissionDenied
from django.db import transaction
from django.db.models import Q, QuerySet
from django.utils.text import slugify

from builder.accounts.viewer import Viewer
from builder.clubs.models import Membership
from builder.clubs.services.members import checked_name
from builder.games.services import visible
from builder.houserules import owners
from builder.houserules.models import Origin
from builder.houserules.owners import Author
from builder.houserules.services import announcements, names, own_games, versions
from builder.houserules.services.own_games import same
from builder.lists import queries
from builder.lists.evaluation import evaluate_revision
from builder.lists.models import FleetList
from rules import files, store
from rules.engine.catalogue import Catalogue
from rules.engine.limits import Refused
from rules.engine.verdict import Verdict
from rules.games import LOGIC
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


def owned(member: Author) -> QuerySet[RuleSet]:
    """The owner's rule sets. In a club, only organisers see the drafts."""
    own = RuleSet.objects.filter(owners.held_by(owners.of(member))).select_related("game")
    return own if member.organises else own.filter(published_at__isnull=False)


def sources(member: Author) -> QuerySet[RuleSet]:
    """The rule sets that the owner may copy: public ones and its own, never another's."""
    editable = visible(Viewer(member.user)).filter(format=RuleSet.Format.BATTLELINE)
    return editable.filter(Q(public=True) | owners.held_by(owners.of(member)))


def is_own_game(ruleset: RuleSet) -> bool:
    """Whether it is a whole game of its owner's making, and not house rules for another."""
    return ruleset.has_rows and not ruleset.based_on and ruleset.game.key not in LOGIC


@transaction.atomic
def copy(member: Author, source: RuleSet, name: str) -> RuleSet:
    """The first draft of a new rule set."""
    owner = _lock_for_copying(member, source)
    name = checked_name(name, "The name")
    stem = f"{slugify(name)[:60].strip('-_') or 'house'}-{owners.scope(owner)}"
    keys = (stem if number == 1 else f"{stem}-{number}" for number in count(1))
    key = next(key for key in keys if not RuleSet.objects.filter(key=key).exists())
    names.require_free(name, key, owner)
    return _start(member, source, source, key=key, version=1, name=name, based_on=str(source))


@transaction.atomic
def create_game(member: Author, catalogue: Catalogue) -> RuleSet:
    """The first draft of a game of the owner's making."""
    owner = owners.locked(member)
    names.require_free(checked_name(catalogue.name, "The name"), catalogue.key, owner)
    draft = store.create_draft(validated(catalogue))
    owners.assign(owner, draft)
    return draft


def game_named(member: Author, name: str) -> RuleSet | None:
    """The draft, or else the newest version, of the owner's game of that name."""
    latest: dict[str, RuleSet] = {}
    for ruleset in filter(is_own_game, owned(member)):
        if not ruleset.published_at or ruleset.key not in latest:
            latest[ruleset.key] = ruleset
    return next((one for one in latest.values() if same(one.name) == same(name)), None)


@transaction.atomic
def revise(member: Author, source: RuleSet) -> RuleSet:
    """The draft of the next version of one of the owner's rule sets."""
    _lock_for_copying(member, source)
    if source.public:
        raise Refused(f"{source} is public. Copy it under a new name.")
    begun = owned(member).filter(key=source.key, published_at=None).first()
    if is_own_game(source):
        return begun or _start(member, source, None)
    base = versions.base_of(source) if source.based_on else source
    return begun or _start(member, source, base, based_on=source.based_on or str(source))


def edit(member: Author, draft: RuleSet, change: Change) -> bool:
    """Save the change, unless the rule set could not be used with it. False if it was none."""
    with _locked(member, draft) as current:
        before = store.catalogue(current)
        after = validated(change(before))
        if (after.digest, after.name, after.game) == (before.digest, before.name, before.game):
            return False
        if after.name != current.name:
            names.require_free(after.name, current.key, owners.of(member))
        if is_own_game(current):
            own_games.require_sound(before, after)
        store.save_draft(current, after)
        return True


def validated(catalogue: Catalogue) -> Catalogue:
    return files.checked(catalogue.model_dump())


def publish(member: Author, draft: RuleSet, digest: str) -> RuleSet:
    """Refused if the draft no longer has `digest`, the one it had when the organiser saw it."""
    with _locked(member, draft) as current:
        if current.digest != digest:
            raise Refused("The draft has changed since you opened this page. Check it again.")
        if current.has_rows and not store.catalogue(current).entries:
            raise Refused("The game has no units yet. Add one first.")
        store.renumber(current)
        store.publish(current)
        if current.has_rows and isinstance(member, Membership):
            announcements.announce(member.club, current, member)
        return current


def discard(member: Author, draft: RuleSet) -> None:
    with _locked(member, draft) as current:
        store.discard(current)


def effects(member: Author, draft: RuleSet) -> list[Effect]:
    """The library's or the player's lists of the game, as they are and under the draft."""
    owners.require_editor(member)
    in_library = Q(fleet_list__listings__club=member.club_id)
    shared = queries.heads().filter(
        in_library if member.club_id else Q(fleet_list__owner=member.user),
        fleet_list__binned_at=None,
        ruleset__game__key=draft.game.key,
    )
    found = []
    for revision in shared.order_by("fleet_list__name", "pk"):
        evaluated = evaluate_revision(revision)
        # Without the event's format: a list that moves to other rules loses its format.
        after = evaluated.under(draft)
        found.append(Effect(revision.fleet_list, evaluated.verdict, after.verdict))
    return found


def _outcome(verdict: Verdict) -> object:
    return verdict.legal, verdict.total, [line.cost for line in verdict.every_line()]


def _lock_for_copying(member: Author, source: RuleSet) -> owners.Owner:
    owner = owners.locked(member)
    if not sources(member).filter(pk=source.pk).exists():
        raise PermissionDenied("Only public rule sets and your own can be copied.")
    return owner


def _start(member: Author, source: RuleSet, base: RuleSet | None, **heading: object) -> RuleSet:
    draft = store.create_draft(validated(store.catalogue(source).model_copy(update=heading)))
    owners.assign(owners.of(member), draft)
    Origin.objects.create(ruleset=draft, base=base, parent=source)
    return draft


@contextmanager
def _locked(member: Author, draft: RuleSet) -> Iterator[RuleSet]:
    with transaction.atomic():
        owners.locked(member)
        current = RuleSet.objects.select_for_update().filter(pk=draft.pk).first()
        if current is None or not owned(member).filter(pk=draft.pk).exists():
            raise Refused("That draft has been discarded.")
        if current.published_at:
            raise Refused(f"{current} is published, so it cannot be changed. Edit a new version.")
        yield current
