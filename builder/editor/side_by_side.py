"""Two or three of the picker's rows side by side, with what differs between them marked."""

import re
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from builder.lists.evaluation import EvaluatedList
from rules.engine.protocol import Offer
from rules.engine.sheet import Profile, Table

MOST_COMPARED = 3
#: A longer remark would not be read in so narrow a column.
LONGEST_REMARK = 60
LONGEST_FIGURE = 8
WORD = re.compile(r"[^\W\d]{3}")


class Candidate(NamedTuple):
    #: The id of the force that it would be added to. Empty for the list itself.
    place: str
    offer: Offer
    profile: Profile


class Item(NamedTuple):
    """A figure, a trait or a weapon."""

    text: str
    #: A weapon's own figures and traits, as (label, text). Words have no label.
    details: tuple[tuple[str, str], ...] = ()


class Aspect(NamedTuple):
    """One row of the table."""

    label: str
    #: It holds a figure for each candidate, and not words.
    figures: bool
    differs: bool
    #: Each candidate with its items, and for each item whether any other candidate lacks it.
    cells: tuple[tuple[Candidate, tuple[tuple[Item, bool], ...]], ...]


class SideBySide(NamedTuple):
    candidates: tuple[Candidate, ...]
    stats: tuple[Aspect, ...]
    weapons: tuple[Aspect, ...]
    remarks: tuple[Aspect, ...]

    @property
    def mixed(self) -> bool:
        return len({one.offer.faction for one in self.candidates}) > 1

    @property
    def has_diagrams(self) -> bool:
        return any(one.profile.diagram for one in self.candidates)


def side_by_side(evaluated: EvaluatedList, keys: Iterable[str]) -> SideBySide | None:
    """Each key is a place, a space and an entry. None unless two or three are on offer."""
    wanted = [key.partition(" ")[::2] for key in dict.fromkeys(keys) if key]
    if len(wanted) > MOST_COMPARED:
        return None
    evaluation = evaluated.evaluation
    candidates = tuple(
        Candidate(place, offer, evaluation.preview(entry))
        for place, entry in wanted
        for offer in evaluation.offers(place or None)
        if offer.entry == entry
    )
    if len(candidates) < 2:
        return None
    profiles = [one.profile for one in candidates]
    stats = [[(label, Item(text)) for label, text in profile.stats] for profile in profiles]
    traits = [[("Traits", Item(trait)) for trait in profile.traits] for profile in profiles]
    weapons = [[pair for table in one.tables for pair in _weapons(table)] for one in profiles]
    remarks = [[(label, Item(text)) for label, text in one.remarks if label] for one in profiles]
    wordy = {label for own in remarks for label, item in own if len(item.text) > LONGEST_REMARK}
    return SideBySide(
        candidates,
        (*_aspects(candidates, stats, figures=True), *_aspects(candidates, traits)),
        tuple(_aspects(candidates, weapons)),
        tuple(one for one in _aspects(candidates, remarks) if one.label not in wordy),
    )


def _aspects(
    candidates: Sequence[Candidate],
    labelled: Sequence[Sequence[tuple[str, Item]]],
    figures: bool = False,
) -> Iterator[Aspect]:
    for label in _in_order(labelled):
        held = [[item for its, item in own if its == label] for own in labelled]
        cells = tuple(
            (candidate, tuple((item, any(item not in other for other in held)) for item in items))
            for candidate, items in zip(candidates, held, strict=True)
        )
        yield Aspect(label, figures, any(sorted(one) != sorted(held[0]) for one in held), cells)


def _in_order(labelled: Sequence[Sequence[tuple[str, Item]]]) -> list[str]:
    """Every label once. One that only a later candidate has stands where that one has it."""
    order: list[str] = []
    for own in labelled:
        at = 0
        for label, _ in own:
            if label not in order:
                order.insert(at, label)
            at = order.index(label) + 1
    return order


def _weapons(table: Table) -> Iterator[tuple[str, Item]]:
    """Under their arcs if the table has those, and else under the table's own heading."""
    arc = table.arc_column if any(table.arcs) else None
    for row in table.rows:
        cells = enumerate(zip(table.columns, row, strict=True))
        (heading, name), *rest = (pair for at, pair in cells if at != arc)
        details = tuple((label * _is_figure(text), text) for label, text in rest if text)
        label = "" if arc is None else row[arc]
        yield label or table.title or heading, Item(name, details)


def _is_figure(text: str) -> bool:
    """A figure needs its label, and words explain themselves."""
    return len(text) <= LONGEST_FIGURE and not WORD.search(text)
