"""What all kinds of edit share, and their registry."""

from abc import ABC, abstractmethod
from collections.abc import Mapping
from dataclasses import MISSING, dataclass, field, replace
from typing import Any, ClassVar, TypeVar

from django.db.models import Q

from builder.accounts.viewer import Viewer
from builder.lists.evaluation import EvaluatedList
from builder.lists.models import FleetList, Revision
from rules.engine.limits import Refused
from rules.engine.roster import Roster

#: Each kind of edit, by its `op`. The editor's form and the API both read this.
KINDS: dict[str, type["Edit"]] = {}
Kind = TypeVar("Kind", bound=type["Edit"])


def register(kind: Kind) -> Kind:
    if KINDS.setdefault(kind.op, kind) is not kind:
        raise ValueError(f"Two kinds of edit are called {kind.op}.")
    return kind


def described(help_text: str, default: Any = MISSING, default_factory: Any = MISSING) -> Any:
    """A dataclass field, with the text that the API's schema gives for it."""
    return field(default=default, default_factory=default_factory, metadata={"help": help_text})


@dataclass(frozen=True)
class Context:
    """The locked list that an edit is applied to."""

    viewer: Viewer
    before: EvaluatedList
    head: Revision
    #: The head, and the revisions that the edit asked for with `reads`, by number.
    revisions: Mapping[int, Revision]
    #: The revision after which the sender's own tab made every edit. Else the head's number.
    own_since: int

    def missed_edits(self, seen: int | None) -> bool:
        """Whether someone else has edited the list since the sender saw revision `seen`."""
        return seen is not None and not self.own_since <= seen <= self.head.number

    def is_unchanged_by(self, result: "Result") -> bool:
        return result.step is None and replace(result.after, revision=self.head) == self.before

    def under_overlay(self, result: "Result") -> "Result":
        """The result without any change to what the list's overlay fixes."""
        overlay, after = self.before.overlay, result.after
        if not overlay or after.overlay is not overlay or after.roster == self.before.roster:
            return result
        if (roster := overlay.prepared(after.roster)) == self.before.roster:
            raise Refused(overlay.refusal)
        return replace(result, after=replace(after, roster=roster))

    def result(self, roster: Roster, summary: str, created: str = "") -> "Result":
        return Result(replace(self.before, roster=roster), summary, created)


@dataclass(frozen=True)
class Result:
    after: EvaluatedList
    #: What was done, for the history and the editor's notice.
    summary: str
    #: The id of a new selection whose figures the player has yet to enter.
    to_design: str = ""
    #: For an undo or a redo: the next revision's action and links. See `Revision`.
    step: Revision | None = None
    #: The id of a selection that was added from the picker.
    added: str = ""


@dataclass(frozen=True, kw_only=True)
class Edit(ABC):
    """A change to a list. The docstring of each kind is its description in the API's schema."""

    op: ClassVar[str]
    #: It stores something outside the list, and leaves the list as it is.
    works_elsewhere: ClassVar[bool] = False

    def reads(self, fleet_list: FleetList) -> Q:
        """The revisions that `apply` needs besides the head, so that one query fetches all."""
        return Q()

    @abstractmethod
    def apply(self, context: Context) -> Result:
        """Raises Refused if the edit cannot be made, or Conflict if it would overwrite another."""


@dataclass(frozen=True, kw_only=True)
class GuardedEdit(Edit):
    """An edit that could discard work which its sender has not seen."""

    revision: int | None = described(
        "The newest revision that you have seen. With it, the edit is a conflict if it would "
        "discard a later change.",
        None,
    )

    def reads(self, fleet_list: FleetList) -> Q:
        return Q() if self.revision in (None, fleet_list.head) else Q(number=self.revision)
