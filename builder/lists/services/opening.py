"""A list with its rules and verdict, whether it came from the store or from a file."""

from dataclasses import dataclass, replace
from functools import cached_property
from typing import TYPE_CHECKING

from django.conf import settings
from django.db.models import F, QuerySet

from builder.accounts.viewer import Viewer
from builder.games.services import find
from builder.lists.models import FleetList, Revision
from builder.lists.services import rosters
from rules import store
from rules.battlescribe.rosters import Comparison
from rules.battlescribe.saved import is_roster
from rules.engine import listfile
from rules.engine.edits import merged
from rules.engine.protocol import Evaluation
from rules.engine.roster import Roster
from rules.engine.unknown import UnknownEvaluation
from rules.engine.verdict import Verdict
from rules.models import RuleSet

if TYPE_CHECKING:
    from builder.events.models import Format


@dataclass(frozen=True)
class Opened:
    roster: Roster
    ruleset: RuleSet | None
    revision: Revision | None = None
    format: "Format | None" = None
    #: For a BattleScribe roster, its saved costs against the recomputed ones.
    comparison: Comparison | None = None

    @cached_property
    def evaluation(self) -> Evaluation:
        if self.ruleset is None:
            return UnknownEvaluation(self.roster)
        restrictions = self.format.restrictions if self.format else None
        return store.evaluator(self.ruleset).evaluate(self.roster, restrictions)

    @property
    def verdict(self) -> Verdict:
        verdict = self.evaluation.verdict
        return self.comparison.added_to(verdict) if self.comparison else verdict

    @property
    def rules_title(self) -> str:
        return str(self.ruleset or "Unknown rules")

    def without_notes(self) -> "Opened":
        return replace(self, roster=self.roster.without_notes())


def pinned(roster: Roster, ruleset: RuleSet | None) -> Opened:
    return Opened(replace(roster, ruleset=ruleset.ref) if ruleset else roster, ruleset)


def bound(opened: Opened, event_format: "Format") -> Opened:
    """The list with the format's settings and restrictions, whatever its own settings say."""
    roster = replace(opened.roster, settings=merged(opened.roster.settings, event_format.settings))
    return replace(opened, roster=roster, format=event_format)


def open_roster(roster: Roster, viewer: Viewer) -> Opened:
    return pinned(roster, find(roster, viewer))


def open_file(data: bytes, viewer: Viewer) -> Opened:
    """A list file, or a BattleScribe roster that is no larger than one may be."""
    if is_roster(data) and len(data) <= settings.LIMITS.file_bytes:
        return open_saved(data, viewer)
    return open_roster(listfile.read(data, settings.LIMITS), viewer)


def open_saved(data: bytes, viewer: Viewer) -> Opened:
    roster, ruleset, comparison = rosters.read(data, viewer)
    return replace(pinned(roster, ruleset), comparison=comparison)


def open_revision(revision: Revision) -> Opened:
    opened = Opened(revision.roster, revision.ruleset, revision)
    return bound(opened, revision.format) if revision.format else opened


def revisions() -> QuerySet[Revision]:
    """Revisions, with all that opening one needs."""
    return Revision.objects.select_related("fleet_list", "ruleset__game", "format")


def heads() -> QuerySet[Revision]:
    return revisions().filter(number=F("fleet_list__head"))


def open_list(fleet_list: FleetList) -> Opened:
    return open_revision(revisions().get(fleet_list=fleet_list, number=fleet_list.head))
