"""A list with its rules and verdict, whether it came from the store or from a file."""

from dataclasses import dataclass, replace
from functools import cached_property
from typing import Protocol

from django.conf import settings

from builder.accounts.viewer import Viewer
from builder.games.emblems import Emblem, emblem_for
from builder.games.services import find, fits
from builder.lists import overlays, queries
from builder.lists.models import FleetList, Revision
from rules import formats, store
from rules.engine import edits
from rules.engine.comparison import Comparison
from rules.engine.protocol import Evaluation, Reference, Restrictions
from rules.engine.roster import Roster
from rules.engine.unknown import UnknownEvaluation, departed
from rules.engine.verdict import Verdict
from rules.models import RuleSet


class EventFormat(Protocol):
    """What a list needs to know of the event format that it is built for."""

    @property
    def pk(self) -> int: ...

    @property
    def event_id(self) -> str: ...

    @property
    def name(self) -> str: ...

    @property
    def restrictions(self) -> Restrictions: ...


@dataclass(frozen=True)
class EvaluatedList:
    roster: Roster
    ruleset: RuleSet | None
    revision: Revision | None = None
    format: EventFormat | None = None
    #: For a roster that another program saved, its saved costs against the recomputed ones.
    comparison: Comparison | None = None
    #: For a typed list, what its verdict must say was left out or assumed.
    caveats: tuple[str, ...] = ()
    overlay: overlays.Overlay | None = None

    @cached_property
    def evaluation(self) -> Evaluation:
        if self.roster.snapshot:
            return formats.DEFAULT.unchecked(self.roster)
        if self.ruleset is None:
            return UnknownEvaluation(self.roster)
        if self.overlay:
            return self.overlay.evaluate(self.roster)
        restrictions = self.format.restrictions if self.format else None
        return store.evaluator(self.ruleset).evaluate(self.roster, restrictions)

    @property
    def verdict(self) -> Verdict:
        verdict = self.evaluation.verdict
        if self.caveats:
            verdict = replace(verdict, terms=(*self.caveats, *verdict.terms))
        return self.comparison.added_to(verdict) if self.comparison else verdict

    @property
    def reference(self) -> Reference | None:
        return store.evaluator(self.ruleset).reference if self.ruleset else None

    @property
    def emblem(self) -> Emblem:
        faction = self.verdict.faction
        # An unchecked list's row in My lists does not know its game.
        game = "" if self.roster.snapshot else self.roster.game
        return emblem_for(game, faction[0] if faction else "")

    @property
    def default_name(self) -> str:
        """What the list is called until its player names it, such as “Narn, 5 Raid”."""
        if self.ruleset is None and not self.roster.snapshot:
            return replace(self.roster, name="").title
        verdict = self.verdict
        full_name = verdict.faction[1] if verdict.faction else self.game_name
        return ", ".join(filter(None, (self.emblem.short_name or full_name, verdict.size)))

    @property
    def title(self) -> str:
        return self.roster.name.strip() or self.default_name

    def named(self) -> "EvaluatedList":
        """The list with its title as its name, for code that sees only the roster."""
        return (
            self
            if self.roster.name
            else replace(self, roster=replace(self.roster, name=self.title))
        )

    @property
    def game_name(self) -> str:
        if snapshot := self.roster.snapshot:
            return snapshot.system.name or snapshot.system.id
        return self.ruleset.game.name if self.ruleset else self.roster.game

    @property
    def rules_title(self) -> str:
        if self.roster.snapshot:
            return f"{self.game_name}, without its data"
        return str(self.ruleset or self.verdict.headline)

    def title_of(self, selection_id: str) -> str:
        """What the player calls the selection. Raises Refused if it is not in the list."""
        selection = edits.get(self.roster, selection_id)
        name = selection.name.strip() or self.evaluation.title(selection_id)
        return name or self.roster.last_name(selection.entry)

    def under(self, ruleset: RuleSet) -> "EvaluatedList":
        """The list on other rules. It keeps a record of its entries that those lack."""
        if self.roster.snapshot:
            return pinned(self.roster, ruleset)
        moved = pinned(replace(self.roster, game=ruleset.game.key), ruleset)
        kept = departed(self.evaluation, moved.evaluation, self.roster)
        if kept == self.roster.departed:
            return moved
        return replace(moved, roster=replace(moved.roster, departed=kept))

    def without_notes(self) -> "EvaluatedList":
        return replace(self, roster=self.roster.without_notes())


def pinned(roster: Roster, ruleset: RuleSet | None) -> EvaluatedList:
    """A list with a snapshot is checked under data that fits it, and otherwise stays unchecked."""
    if ruleset is None or (roster.snapshot and not fits(roster, ruleset)):
        return EvaluatedList(roster, None)
    comparison = None
    if roster.snapshot:
        saved = formats.DEFAULT.reopen(roster, settings.LIMITS)
        made, comparison = formats.DEFAULT.convert(saved, store.game_data(ruleset), settings.LIMITS)
        roster = replace(made, player=roster.player)
    return EvaluatedList(replace(roster, ruleset=ruleset.ref), ruleset, comparison=comparison)


def with_format(evaluated: EvaluatedList, event_format: EventFormat) -> EvaluatedList:
    """The list with the format's settings and restrictions, whatever its own settings say."""
    locked = event_format.restrictions.settings
    roster = replace(evaluated.roster, settings=edits.merged(evaluated.roster.settings, locked))
    return replace(evaluated, roster=roster, format=event_format)


def with_overlay(evaluated: EvaluatedList, overlay: overlays.Overlay) -> EvaluatedList:
    return replace(evaluated, roster=overlay.prepared(evaluated.roster), overlay=overlay)


def evaluate_roster(roster: Roster, viewer: Viewer) -> EvaluatedList:
    return pinned(roster, find(roster, viewer))


def evaluate_revision(revision: Revision) -> EvaluatedList:
    evaluated = EvaluatedList(revision.roster, revision.ruleset, revision)
    if overlay := overlays.find(revision.overlay):
        return with_overlay(evaluated, overlay)
    return with_format(evaluated, revision.format) if revision.format else evaluated


def evaluate_list(fleet_list: FleetList) -> EvaluatedList:
    return evaluate_revision(queries.revisions().get(fleet_list=fleet_list, number=fleet_list.head))
