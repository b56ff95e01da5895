"""An edit to a collection's counts, which never overwrites one that its sender did not see."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass, field

from builder.collection.kinds import Kind, by_entry
from builder.collection.services import Counts
from rules.engine.limits import Refused


class CountsChanged(Refused):
    def __init__(self, edit: "CountEdit", now: Counts, clashing: list[str]) -> None:
        super().__init__("Your collection has changed in another tab or on another device.")
        #: For each count that two people changed: what is saved, and what the edit wanted.
        self.clashes = {key: (now.get(key, 0), edit.counts[key]) for key in clashing}
        changed = edit.changed()
        seen = {key: now.get(key, 0) for key in changed}
        #: The same edit from someone who has seen `now`, and the part that clashes with nothing.
        self.overwrite = CountEdit(changed, seen)
        self.keep = CountEdit({k: n for k, n in changed.items() if k not in clashing}, seen)


@dataclass(frozen=True)
class CountEdit:
    #: The counts to set, and for any of them the count that the sender saw.
    counts: Counts = field(default_factory=dict)
    seen: Counts = field(default_factory=dict)
    #: How many to add or take away. This holds whatever the count is by now.
    steps: Mapping[str, int] = field(default_factory=dict)

    def changed(self) -> dict[str, int]:
        return {key: count for key, count in self.counts.items() if count != self.seen.get(key)}

    def by_miniature(self, kinds: Mapping[str, Kind]) -> "CountEdit":
        """The same edit with miniatures' keys, where it has those of their entries."""
        kind_of = by_entry(kinds)
        for key in (*self.counts, *self.seen, *self.steps):
            if key not in kind_of:
                raise Refused(f"This game has no miniature “{key[:60]}”.")
        changed, steps = self.changed(), Counter[str]()
        for key, step in self.steps.items():
            steps[kind_of[key].key] += step
        return CountEdit(
            {kind_of[key].key: count for key, count in changed.items()},
            {kind_of[key].key: count for key, count in self.seen.items() if key in changed},
            steps,
        )

    def apply(self, before: Counts) -> Counts:
        """Raises CountsChanged if a count to set is no longer the one that was seen."""
        changed = self.changed()
        clashing = [
            key
            for key, count in changed.items()
            if key in self.seen and before.get(key, 0) not in (self.seen[key], count)
        ]
        if clashing:
            raise CountsChanged(self, before, clashing)
        stepped = {key: before.get(key, 0) + step for key, step in self.steps.items()}
        return {**before, **stepped, **changed}
