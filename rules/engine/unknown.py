"""The evaluation of a list whose rule set is missing or forbidden. Every entry is shown."""

from collections.abc import Mapping

from rules.engine.calculators import Calculator
from rules.engine.play import Play
from rules.engine.protocol import Addition, Evaluation, Field, Offer
from rules.engine.roster import Roster, Selection, Value
from rules.engine.sheet import Card, Profile, Reminder
from rules.engine.verdict import Line, Problem, Verdict


def unknown_line(selection: Selection) -> Line:
    return Line(
        id=selection.id,
        entry=selection.entry,
        title=selection.entry,
        count=selection.count,
        name=selection.name,
        notes=selection.notes,
        group="Unknown entries",
        known=False,
        children=tuple(map(unknown_line, selection.selections)),
    )


class UnknownEvaluation:
    def __init__(self, roster: Roster) -> None:
        wanted = f"the game “{roster.game}”"
        if ref := roster.ruleset:
            digest = f", digest {ref.digest[:12]}" if ref.digest else ""
            wanted = f"“{ref}” ({roster.game}{digest})"
        problem = Problem(
            "unknown-ruleset",
            "error",
            f"The rules for {wanted} are not available here, so the list was not checked.",
            "Move the list to another rule set, or ask the host to add this one.",
        )
        lines = tuple(map(unknown_line, roster.selections))
        self.verdict = Verdict(0, None, "point", (problem,), lines, headline="Unknown rules")

    def title(self, place: str) -> str:
        return ""

    def offers(self, place: str | None) -> tuple[Offer, ...]:
        return ()

    def fields(self, place: str | None) -> tuple[Field, ...]:
        return ()

    def create(self, place: str | None, entry: str) -> Addition | None:
        return None

    def adopt(self, design: Selection) -> Selection:
        return design

    def implied_by(self, key: str, value: Value) -> Mapping[str, Value]:
        return {}

    def profile(self, place: str) -> Profile:
        return Profile()

    def preview(self, entry: str) -> Profile:
        return Profile()

    def cards(self) -> tuple[Card, ...]:
        return ()

    def reminders(self) -> tuple[Reminder, ...]:
        return ()

    def miniatures(self) -> Mapping[str, int]:
        return {}

    def adviser(self) -> None:
        return None

    def calculators(self, state: Mapping[str, int] | None = None) -> tuple[Calculator, ...]:
        return ()

    def matchup(self, other: Evaluation) -> Calculator | None:
        return None

    def play(self, state: Mapping[str, int]) -> Play:
        return Play((), state)
