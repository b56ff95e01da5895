"""All that the editor shows, as a pure function of an evaluated list.

Nothing here reads a request, the database or the clock. `html.py` turns the result into HTML.
"""

from collections.abc import Mapping, Set
from dataclasses import dataclass
from typing import NamedTuple

from builder.collection import stock
from builder.collection.services import Counts
from builder.editor.picker import Picker, picker_for
from builder.editor.rows import Fields, Rows, rows_for, with_text
from builder.games.emblems import Emblem
from builder.lists import groupings
from builder.lists.evaluation import EvaluatedList
from builder.lists.overlays import Banner
from rules.engine.verdict import Line, Problem, Verdict

#: What can be unfolded besides selections.
SETTINGS, FORCES = "settings", "forces"
MOST_LINKS_IN_A_PROBLEM = 6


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
    banner: Banner | None


class SettingsPanel(NamedTuple):
    list_id: str
    name: str
    default_name: str
    player: str
    notes: str
    fields: Fields
    rules_title: str


class GroupingBar(NamedTuple):
    #: Each grouping's key and label.
    choices: tuple[tuple[str, str], ...]
    chosen: str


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
    #: Where it is played, if its overlay starts the game.
    played_at: str


@dataclass(frozen=True)
class EditorView:
    list_id: str
    revision: int
    #: The ids of what is unfolded, without those that are no longer in the list.
    unfolded: tuple[str, ...]
    toolbar: Toolbar
    notices: Notices
    settings: SettingsPanel | None
    grouping: GroupingBar
    rows: Rows
    verdict: Verdict
    #: Each with the ids and titles of the lines at fault.
    problems: tuple[tuple[Problem, tuple[tuple[str, str], ...]], ...]
    #: What the adviser can do for the list: "mend", "finish" or nothing.
    advice: str
    links: Links
    picker: Picker


def editor_view(
    evaluated: EvaluatedList, unfolded: Set[str], owned: Counts, editing: Set[str] = frozenset()
) -> EditorView:
    """`evaluated` comes from a stored revision. `owned` is the player's collection.

    The rows in `editing` unfold with their fields in view.
    """
    revision, ruleset, roster = evaluated.revision, evaluated.ruleset, evaluated.roster
    assert revision is not None
    evaluation, verdict, list_id = evaluated.evaluation, evaluated.verdict, revision.fleet_list_id
    lines = {line.id: line for line in verdict.every_line()}
    reference = evaluated.reference if owned else None
    miniatures = stock.of(reference, roster.game, owned) if reference else None
    holdings = stock.holdings(miniatures) if miniatures else {}
    picker = picker_for(evaluated, list_id, _force(lines, unfolded), FORCES in unfolded, holdings)
    event_format = evaluated.format

    choices, grouping = groupings.available(verdict), revision.fleet_list.grouping
    grouping = grouping if grouping in choices else ""

    settings = None
    if SETTINGS in unfolded:
        fields = with_text(evaluation.fields(None))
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
    if adviser := evaluation.adviser():
        finish = "finish" if adviser.finishes and picker.has_room else ""
        advice = "mend" if lines and not verdict.legal else finish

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
            evaluated.overlay.banner if evaluated.overlay else None,
        ),
        settings=settings,
        grouping=GroupingBar(tuple(choices.items()), grouping),
        rows=rows_for(evaluated, list_id, grouping, unfolded, editing),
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
            evaluated.overlay.banner.address if evaluated.overlay else "",
        ),
        picker=picker,
    )


def _at_fault(problem: Problem, lines: Mapping[str, Line]) -> tuple[tuple[str, str], ...]:
    shown = problem.selections[:MOST_LINKS_IN_A_PROBLEM]
    return tuple((key, lines[key].name or lines[key].title) for key in shown)


def _force(lines: Mapping[str, Line], unfolded: Set[str]) -> Line | None:
    """The force that the picker adds to: the last that is unfolded, or else the last of all."""
    forces = [line for line in lines.values() if line.container]
    return next(reversed([line for line in forces if line.id in unfolded] or forces), None)
