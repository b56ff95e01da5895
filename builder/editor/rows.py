"""The editor's rows and their headings, as a pure function of an evaluated list."""

from collections.abc import Iterator, Sequence, Set
from dataclasses import dataclass, replace
from itertools import groupby, islice
from typing import NamedTuple

from builder.editor.destinations import destinations
from builder.lists import groupings
from builder.lists.evaluation import EvaluatedList
from builder.lists.fields import as_text
from rules.engine.protocol import Evaluation, Field, Offer
from rules.engine.sheet import Profile
from rules.engine.text import counted
from rules.engine.verdict import Chit, Detail, Line, Problem

MOST_OPENED = 6
#: Each field with its value as text, which the browser sends back as the value that it saw.
Fields = tuple[tuple[Field, str], ...]


class RowHead(NamedTuple):
    """What a row shows while it is folded."""

    id: str
    title: str
    name: str
    copies: int
    cost: str
    figures: tuple[tuple[str, str], ...]
    details: tuple[Detail, ...]
    #: What stands in for figures and details, where there are none.
    stats: str
    summary: str
    has_notes: bool
    player_priced: bool
    chit: Chit | None
    unfolded: bool


class Panel(NamedTuple):
    """What an unfolded row has on request."""

    list_id: str
    line: Line
    fields: Fields
    offers: tuple[Offer, ...]
    at_top: bool
    #: There is somewhere to move it to.
    movable: bool
    #: The key of the grouping that it stands under.
    grouping: str
    #: Its fields are in view from the start.
    editing: bool
    #: The entries whose offers would take the place of something that it holds.
    swaps: frozenset[str]

    @property
    def offer_groups(self) -> list[tuple[str, list[Offer]]]:
        """A single group has no heading, and nor do blanks, whose titles say what they are."""
        offers = [offer for offer in self.offers if not offer.required]
        groups = [(name, list(run)) for name, run in groupby(offers, lambda o: o.group)]
        plain = len(groups) == 1 or all(offer.designed for offer in offers)
        return [("", offers)] if plain and offers else groups

    @property
    def required(self) -> list[tuple[str, list[Offer]]]:
        """Each choice that has yet to be made, with the offers that would make it."""
        needs = dict.fromkeys(offer.required for offer in self.offers if offer.required)
        return [(need, [o for o in self.offers if o.required == need]) for need in needs]

    @property
    def offers_designs(self) -> bool:
        return any(offer.designed for offer in self.offers)


class Heading(NamedTuple):
    title: str
    copies: int
    subtotal: str
    #: The subgroup that a row dropped under it joins. None if rows cannot change heading.
    subgroup: str | None


@dataclass(frozen=True)
class Row:
    head: RowHead
    severity: str
    #: What each of its problems says beside it.
    flags: tuple[str, ...]
    #: The stat block that it shows first when it is unfolded.
    card: Profile | None
    panel: Panel | None
    children: "Rows"


Rows = tuple[Row | Heading, ...]


def rows_for(
    evaluated: EvaluatedList, list_id: str, grouping: str, unfolded: Set[str], editing: Set[str]
) -> Rows:
    evaluation, verdict = evaluated.evaluation, evaluated.verdict
    at_fault: dict[str, list[Problem]] = {}
    for problem in verdict.problems:
        for selection in problem.selections:
            at_fault.setdefault(selection, []).append(problem)

    def opened(line: Line, holder: Line | None) -> tuple[Profile | None, Panel]:
        profile, is_unit = evaluation.profile(line.id), _holds_units(holder)
        # The card of a player's own weapon would only repeat its fields.
        figures = (profile.stats or profile.tables or profile.traits) and (
            is_unit or not line.designed
        )
        card = profile if figures or profile.remarks else None
        offers, swaps = ((), frozenset[str]()) if line.container else _offers(evaluation, line)
        return card, Panel(
            list_id,
            line,
            with_text(evaluation.fields(line.id)),
            offers=offers,
            swaps=swaps,
            at_top=holder is None,
            movable=line.slot is not None or any(destinations(evaluated, line.id)),
            grouping=grouping if is_unit else "",
            editing=line.id in editing or not figures,
        )

    def row(line: Line, holder: Line | None) -> Row:
        card, panel = opened(line, holder) if line.id in unfolded else (None, None)
        problems = at_fault.get(line.id, [])
        # A summary stands for the children, unless one of them is unfolded or at fault.
        inner = {child.id for child in line.walk()} - {line.id} if line.summary else set()
        in_view = panel or not line.summary or inner & unfolded or inner & at_fault.keys()
        children = under(line, line.children) if in_view and line.children else ()
        flags = tuple(problem.beside(line.id) for problem in problems)
        severity = problems[0].severity if problems else ""
        head = _head(line, panel is not None, grouping if _holds_units(holder) else "")
        if card:
            head = head._replace(figures=(), details=(), stats="")
        return Row(head, severity, flags, card, panel, children)

    def under(holder: Line | None, lines: Sequence[Line]) -> Rows:
        if not grouping or not _holds_units(holder):
            return tuple(row(line, holder) for line in lines)
        units = [line for line in lines if not line.container]
        found: list[Row | Heading] = []
        for heading, members in _headed(units, grouping, evaluated):
            found += [heading, *(row(line, holder) for line in members)]
        return (*found, *(row(line, holder) for line in lines if line.container))

    return under(None, verdict.lines)


def awaiting_choice(evaluated: EvaluatedList, within: str | None = None) -> set[str]:
    """The first few rows with a required choice still to make, in one selection or in the list."""
    verdict = evaluated.verdict
    at_fault = {key for problem in verdict.errors for key in problem.selections}
    if not at_fault:
        return set()
    # A new unit may also offer what the whole list lacks, such as a commander.
    at_fault |= {within or ""}
    tops = verdict.lines if within is None else [n for n in verdict.every_line() if n.id == within]
    lines = (n for top in tops for n in top.walk() if n.id in at_fault and not n.container)
    offers = evaluated.evaluation.offers
    suspects = islice(lines, MOST_OPENED)
    return {line.id for line in suspects if any(offer.required for offer in offers(line.id))}


def with_text(fields: tuple[Field, ...]) -> Fields:
    return tuple((field, as_text(field.value)) for field in fields)


def _offers(evaluation: Evaluation, line: Line) -> tuple[tuple[Offer, ...], frozenset[str]]:
    """A swap is not blocked. What it would replace has a row of its own, and is not offered."""
    offers, held = evaluation.offers(line.id), {child.id: child.entry for child in line.children}
    blocked = (offer.entry for offer in offers if offer.obstacle and held)
    additions = ((entry, evaluation.create(line.id, entry)) for entry in blocked)
    swaps = {entry: held[one.replaces] for entry, one in additions if one and one.replaces in held}
    shown = (o for o in offers if not (o.obstacle and o.entry in swaps.values()))
    cleared = (replace(o, obstacle="") if o.entry in swaps else o for o in shown)
    return tuple(cleared), frozenset(swaps)


def _holds_units(holder: Line | None) -> bool:
    return holder is None or holder.container


def _head(line: Line, unfolded: bool, grouping: str) -> RowHead:
    # Where a level is the price, the heading has said it.
    said = grouping == groupings.LEVEL and line.level and not line.points
    return RowHead(
        id=line.id,
        title=line.title,
        name=line.name,
        copies=line.count,
        cost="" if said else line.cost,
        figures=line.figures,
        details=line.details,
        stats="" if line.figures or line.details else line.stats,
        summary="" if unfolded else line.summary,
        has_notes=bool(line.notes),
        player_priced=line.player_priced,
        chit=line.chit,
        unfolded=unfolded,
    )


def _headed(
    lines: Sequence[Line], grouping: str, evaluated: EvaluatedList
) -> Iterator[tuple[Heading, list[Line]]]:
    verdict, groups = evaluated.verdict, dict(groupings.grouped(lines, grouping))
    own, rest = grouping == groupings.SUBGROUP, "Other"
    if own:
        # Empty headings are there to drop a row on.
        rest, loose = f"No {verdict.subgroup_label.lower()}", groups.pop("", [])
        groups |= {groupings.subgroups(verdict)[1]: []}
        groups |= {"": loose}
    for name, members in groups.items():
        points = sum(line.points for line in members)
        subtotal = counted(round(points, 2), verdict.unit) if points else ""
        copies = sum(line.count for line in members)
        yield Heading(name or rest, copies, subtotal, name if own else None), members
