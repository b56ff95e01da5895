"""All that the editor shows, as a pure function of an evaluated list.

Nothing here reads a request, the database or the clock. `html.py` turns the result into HTML.
"""

from collections.abc import Mapping, Set
from dataclasses import dataclass
from itertools import groupby
from typing import NamedTuple

from builder.collection import stock
from builder.collection.services import Counts
from builder.editor.destinations import destinations
from builder.editor.picker import Picker, picker_for
from builder.games.emblems import Emblem
from builder.lists.evaluation import EvaluatedList
from builder.lists.fields import as_text
from rules.engine.protocol import Field, Offer
from rules.engine.sheet import Profile
from rules.engine.verdict import Chit, Line, Problem, Verdict

#: What can be unfolded besides selections.
SETTINGS, FORCES = "settings", "forces"
MOST_LINKS_IN_A_PROBLEM = 6

#: Each field with its value as text, which the browser sends back as the value that it saw.
Fields = tuple[tuple[Field, str], ...]


class Toolbar(NamedTuple):
    list_id: str
    title: str
    emblem: Emblem
    player: str
    headline: str
    can_undo: bool
    can_redo: bool


class Notices(NamedTuple):
    list_id: str
    binned: bool
    #: The event's id, and its format's id and name.
    format: tuple[str, int, str] | None


class SettingsPanel(NamedTuple):
    list_id: str
    name: str
    default_name: str
    player: str
    notes: str
    fields: Fields
    rules_title: str


class RowHead(NamedTuple):
    """What a row shows while it is folded."""

    id: str
    title: str
    name: str
    copies: int
    cost: str
    detail: str
    summary: str
    has_notes: bool
    player_priced: bool
    chit: Chit | None
    unfolded: bool


class Panel(NamedTuple):
    """What an unfolded row adds."""

    list_id: str
    line: Line
    fields: Fields
    offers: tuple[Offer, ...]
    profile: Profile
    at_top: bool
    #: There is somewhere to move it to.
    movable: bool

    @property
    def offer_groups(self) -> list[tuple[str, list[Offer]]]:
        """A single group has no heading, and nor do blanks, whose titles say what they are."""
        groups = [(name, list(run)) for name, run in groupby(self.offers, lambda o: o.group)]
        plain = len(groups) == 1 or all(offer.designed for offer in self.offers)
        return [("", list(self.offers))] if plain else groups

    @property
    def offers_designs(self) -> bool:
        return any(offer.designed for offer in self.offers)


class Links(NamedTuple):
    """What stands under the verdict."""

    list_id: str
    has_rows: bool
    #: Each calculator's key and title.
    calculators: tuple[tuple[str, str], ...]
    rules_title: str
    #: The rule set's key and version.
    ruleset: tuple[str, int] | None
    game: str
    #: The miniatures that the list needs more of. None if the player records none.
    lacking: tuple[tuple[str, int], ...] | None


@dataclass(frozen=True)
class Row:
    head: RowHead
    severity: str
    #: What each of its problems says beside it.
    flags: tuple[str, ...]
    panel: Panel | None
    children: tuple["Row", ...]


@dataclass(frozen=True)
class EditorView:
    list_id: str
    revision: int
    #: The ids of what is unfolded, without those that are no longer in the list.
    unfolded: tuple[str, ...]
    toolbar: Toolbar
    notices: Notices
    settings: SettingsPanel | None
    rows: tuple[Row, ...]
    verdict: Verdict
    #: Each with the ids and titles of the lines at fault.
    problems: tuple[tuple[Problem, tuple[tuple[str, str], ...]], ...]
    #: What the adviser can do for the list: "mend", "finish" or nothing.
    advice: str
    links: Links
    picker: Picker


def editor_view(evaluated: EvaluatedList, unfolded: Set[str], owned: Counts) -> EditorView:
    """`evaluated` comes from a stored revision. `owned` is the player's collection."""
    revision, ruleset, roster = evaluated.revision, evaluated.ruleset, evaluated.roster
    assert revision is not None
    evaluation, verdict, list_id = evaluated.evaluation, evaluated.verdict, revision.fleet_list_id
    lines = {line.id: line for line in verdict.every_line()}
    reference = evaluated.reference if owned else None
    miniatures = stock.of(reference, roster.game, owned) if reference else None
    holdings = stock.holdings(miniatures) if miniatures else {}
    picker = picker_for(evaluation, list_id, _force(lines, unfolded), FORCES in unfolded, holdings)
    event_format = evaluated.format

    settings = None
    if SETTINGS in unfolded:
        fields = _with_text(evaluation.fields(None))
        settings = SettingsPanel(
            list_id,
            roster.name,
            evaluated.default_name,
            roster.player,
            roster.notes,
            fields,
            evaluated.rules_title,
        )
    advice = ""
    if evaluation.adviser():
        advice = "mend" if lines and not verdict.legal else "finish" if picker.has_room else ""

    return EditorView(
        list_id=list_id,
        revision=revision.number,
        unfolded=tuple(sorted(k for k in unfolded if k in lines or k in (SETTINGS, FORCES))),
        toolbar=Toolbar(
            list_id,
            evaluated.title,
            evaluated.emblem,
            roster.player.strip(),
            verdict.headline,
            bool(revision.undo_to),
            bool(revision.redo_to),
        ),
        notices=Notices(
            list_id,
            revision.fleet_list.binned_at is not None,
            (event_format.event_id, event_format.pk, event_format.name) if event_format else None,
        ),
        settings=settings,
        rows=_rows(evaluated, list_id, unfolded),
        verdict=verdict,
        problems=tuple((problem, _at_fault(problem, lines)) for problem in verdict.problems),
        advice=advice,
        links=Links(
            list_id,
            bool(lines),
            tuple((one.key, one.title) for one in evaluation.calculators()),
            evaluated.rules_title,
            (ruleset.key, ruleset.version) if ruleset else None,
            roster.game,
            tuple(stock.lacking(reference, evaluation, miniatures))
            if reference and miniatures and holdings
            else None,
        ),
        picker=picker,
    )


def _rows(evaluated: EvaluatedList, list_id: str, unfolded: Set[str]) -> tuple[Row, ...]:
    evaluation, verdict = evaluated.evaluation, evaluated.verdict
    at_fault: dict[str, list[Problem]] = {}
    for problem in verdict.problems:
        for selection in problem.selections:
            at_fault.setdefault(selection, []).append(problem)

    def row(line: Line, at_top: bool = False) -> Row:
        panel, problems = None, at_fault.get(line.id, [])
        if line.id in unfolded:
            offers = () if line.container else evaluation.offers(line.id)
            fields = _with_text(evaluation.fields(line.id))
            profile, movable = evaluation.profile(line.id), any(destinations(evaluated, line.id))
            panel = Panel(list_id, line, fields, offers, profile, at_top, movable)
        # A summary stands for the children, unless one of them is unfolded or at fault.
        inner = {child.id for child in line.walk()} - {line.id} if line.summary else set()
        in_view = panel or not line.summary or inner & unfolded or inner & at_fault.keys()
        head = RowHead(
            id=line.id,
            title=line.title,
            name=line.name,
            copies=line.count,
            cost=line.cost,
            detail=line.detail or line.stats,
            summary="" if panel else line.summary,
            has_notes=bool(line.notes),
            player_priced=line.player_priced,
            chit=line.chit,
            unfolded=panel is not None,
        )
        children = tuple(map(row, line.children)) if in_view else ()
        flags = tuple(problem.beside(line.id) for problem in problems)
        return Row(head, problems[0].severity if problems else "", flags, panel, children)

    return tuple(row(line, at_top=True) for line in verdict.lines)


def _at_fault(problem: Problem, lines: Mapping[str, Line]) -> tuple[tuple[str, str], ...]:
    shown = problem.selections[:MOST_LINKS_IN_A_PROBLEM]
    return tuple((key, lines[key].name or lines[key].title) for key in shown)


def _force(lines: Mapping[str, Line], unfolded: Set[str]) -> Line | None:
    """The force that the picker adds to: the last that is unfolded, or else the last of all."""
    forces = [line for line in lines.values() if line.container]
    return next(reversed([line for line in forces if line.id in unfolded] or forces), None)


def _with_text(fields: tuple[Field, ...]) -> Fields:
    return tuple((field, as_text(field.value)) for field in fields)
