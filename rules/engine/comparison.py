"""The costs saved in another program's roster, against the costs worked out here."""

from dataclasses import dataclass, replace
from typing import Any

from rules.engine.verdict import Number, Problem, Verdict


@dataclass(frozen=True)
class Difference:
    """One type of cost as saved and as it is now, for one entry or for the whole roster."""

    name: str
    cost: str
    saved: Number
    now: Number
    entry: str = ""
    selections: tuple[str, ...] = ()

    def __str__(self) -> str:
        return f"{self.name}: saved as {self.saved:,} {self.cost}, now {self.now:,}."


@dataclass(frozen=True)
class Comparison:
    #: Every total, changed or not.
    totals: tuple[Difference, ...]
    #: Only the entries whose costs changed.
    entries: tuple[Difference, ...]
    #: Other mismatches, such as a roster that was saved with older data.
    remarks: tuple[str, ...]

    @property
    def changed_totals(self) -> list[Difference]:
        return [total for total in self.totals if total.saved != total.now]

    def added_to(self, verdict: Verdict) -> Verdict:
        notes = [Problem("saved-data", "note", remark) for remark in self.remarks] + [
            Problem("saved-cost", "note", str(one), selections=one.selections)
            for one in (*self.changed_totals, *self.entries)
        ]
        saved: dict[str, Any] = {
            "totals": [{"cost": t.cost, "saved": t.saved, "now": t.now} for t in self.totals],
            "differences": [{**vars(d), "selections": list(d.selections)} for d in self.entries],
        }
        problems = (*verdict.problems, *notes)
        return replace(verdict, problems=problems, extra={**verdict.extra, "saved": saved})
