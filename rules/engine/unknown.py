"""The evaluation of a list whose rule set is missing or forbidden. Every entry is shown."""

from collections.abc import Iterable, Mapping
from dataclasses import replace

from rules.engine.calculators import Calculator
from rules.engine.profile import DepartedEntry
from rules.engine.protocol import Addition, Evaluation, Field, Offer, Priceable, StatLine
from rules.engine.roster import Roster, Selection, Value
from rules.engine.sheet import Card, Profile, Reminder, Table, Term
from rules.engine.table.board import SideBoard
from rules.engine.table.layout import Layout
from rules.engine.table.tracks import layout_of
from rules.engine.verdict import Line, Problem, Verdict


def unknown_line(selection: Selection, roster: Roster) -> Line:
    last = roster.departed.get(selection.entry)
    return Line(
        id=selection.id,
        entry=selection.entry,
        title=roster.last_name(selection.entry),
        count=selection.count,
        name=selection.name,
        notes=selection.notes,
        group="Not in these rules",
        stats=last.stats if last else "",
        known=False,
        children=tuple(unknown_line(child, roster) for child in selection.selections),
    )


def last_profile(roster: Roster, place: str) -> Profile:
    """The stat block of a selection whose entry the rules lack."""
    selection = roster.find(place) if roster.departed else None
    last = roster.departed.get(selection.entry) if selection else None
    return last.profile if last else Profile()


def departed(before: Evaluation, after: Evaluation, roster: Roster) -> dict[str, DepartedEntry]:
    """The roster's entries that `after` lacks, as `before` has them or last had them."""
    gone = {line.entry for line in after.verdict.every_line() if not line.known}
    found = {key: last for key, last in roster.departed.items() if key in gone}
    lines = {line.entry: line for line in before.verdict.every_line() if line.known}
    for key in gone.intersection(lines):
        profile = replace(before.preview(key), terms=())
        found[key] = DepartedEntry(lines[key].title, lines[key].stats, profile)
    return found


class UnknownEvaluation:
    def __init__(self, roster: Roster) -> None:
        lines = tuple(unknown_line(selection, roster) for selection in roster.selections)
        # Only the copy of a list on private rules knows its entries and not its rules.
        if roster.departed:
            headline = "Private rules"
            message = "This is a copy of a list on private rules, so it is not priced or checked."
            remedy = "Join the club that has those rules, or move the list to rules that you have."
            lines = tuple(replace(line, group="As copied") for line in lines)
        else:
            headline = "Unknown rules"
            message = (
                f"The rules “{roster.ruleset or roster.game}” are private or are not on this "
                "site in the same form, so the list was not checked."
            )
            remedy = "Move the list to rules that you have, or ask its author for theirs."
        problem = Problem("unknown-ruleset", "error", message, remedy)
        self.roster = roster
        self.verdict = Verdict(0, None, "point", (problem,), lines, headline=headline)

    def title(self, place: str) -> str:
        return ""

    def offers(self, place: str | None) -> tuple[Offer, ...]:
        return ()

    def stat_lines(self, place: str | None) -> Mapping[str, StatLine]:
        return {}

    def fields(self, place: str | None) -> tuple[Field, ...]:
        return ()

    def create(self, place: str | None, entry: str) -> Addition | None:
        return None

    def adopt(self, design: Selection) -> Selection:
        return design

    def priceables(self, place: str) -> tuple[Priceable, ...]:
        return ()

    def implied_by(self, key: str, value: Value) -> Mapping[str, Value]:
        return {}

    def profile(self, place: str) -> Profile:
        return last_profile(self.roster, place)

    def preview(self, entry: str) -> Profile:
        return Profile()

    def cards(self) -> Iterable[Card]:
        return ()

    def reminders(self) -> tuple[Reminder, ...]:
        return ()

    def glossary(self) -> tuple[Term, ...]:
        return ()

    def worksheets(self) -> tuple[Table, ...]:
        return ()

    def miniatures(self) -> Mapping[str, int]:
        return {}

    def adviser(self) -> None:
        return None

    def calculators(self, board: SideBoard | None = None) -> tuple[Calculator, ...]:
        return ()

    def matchup(self, other: Evaluation) -> Calculator | None:
        return None

    def layout(self) -> Layout:
        return layout_of(())
