"""From the lines of a list to the ships of a roster, and back."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from typing import Any

from rules.engine import edits, listfile
from rules.engine.campaign.changes import Change
from rules.engine.campaign.ships import Gauge
from rules.engine.limits import TooLarge
from rules.engine.protocol import Evaluator
from rules.engine.roster import Roster, Selection, walk
from rules.engine.table.layout import Unit
from rules.engine.verdict import Line

MOST_SHIPS = 300
#: A selection, after the id of the force that it stands in.
Placed = tuple[str, Selection]


def taken_apart(evaluator: Evaluator, roster: Roster) -> tuple[Roster, list[Placed]]:
    """The list with only its empty forces, and each copy that it buys, under new ids."""
    roster, placed = replace(roster.without_notes(), player=""), list[Placed]()
    forces = {one.id for one in evaluator.evaluate(roster).verdict.every_line() if one.container}

    def emptied(holder: str, selections: Iterable[Selection]) -> Iterator[Selection]:
        for one in selections:
            if one.id in forces:
                yield replace(one, selections=tuple(emptied(one.id, one.selections)))
                continue
            _require_room(len(placed) + one.count)
            for number in range(1, one.count + 1):
                name = one.name.strip()
                name = f"{name[:190]} {number}" if name and one.count > 1 else name
                placed.append((holder, replace(one.copy(), count=1, name=name)))

    return replace(roster, selections=tuple(emptied("", roster.selections))), placed


def put_together(frame: Roster, placed: Iterable[Placed]) -> Roster:
    for holder, selection in placed:
        frame = edits.add(frame, holder or None, selection, stack=False)
    return frame


def enlisted(
    evaluator: Evaluator,
    frame: Roster,
    placed: list[Placed],
    player: int,
    *,
    numbered: int,
    worth: Callable[[Line], float],
) -> Iterator[Change]:
    """One change for each purchase. The roster has had `numbered` ships before these."""
    evaluation = evaluator.evaluate(put_together(frame, placed))
    lines = {line.id: line for line in evaluation.verdict.every_line()}
    cards: dict[str, list[Unit]] = {}
    for unit in evaluation.layout().units:
        if unit.card:
            cards.setdefault(unit.card.selection, []).append(unit)
    for holder, selection in placed:
        units = [
            (lines[one.id], unit) for one in walk([selection]) for unit in cards.get(one.id, ())
        ]
        _require_room(numbered + len(units))
        line, ships = lines[selection.id], []
        for own, unit in units:
            numbered += 1
            name = unit.card.name if unit.card else ""
            if name and name == own.name.strip() and len(sisters := cards[own.id]) > 1:
                name = f"{name[:190]} {[one.key for one in sisters].index(unit.key) + 1}"
            share = worth(line) / len(units)
            ships.append({**_ship(own, unit), "name": name, "number": numbered, "worth": share})
        data = {"selection": listfile.dump_selection(selection), "holder": holder, "ships": ships}
        yield Change("enlist", player, data={**data, "title": line.title, "cost": line.cost})


def _ship(line: Line, unit: Unit) -> dict[str, Any]:
    tracks = {track.key: track for track in unit.card.tracks} if unit.card else {}
    lasting, gauges = [counter for counter in unit.counters if counter.lasting], []
    for counter in (one for one in lasting if one.style != "hidden"):
        gauge = Gauge(
            counter.key, counter.label, counter.boxes or counter.most, bool(counter.boxes)
        )
        if track := tracks.get(counter.key):
            gauge = gauge._replace(
                fatal=bool(track.empty_state),
                threshold=track.threshold,
                state=track.threshold_state,
            )
        gauges.append(list(gauge))
    return {
        "key": unit.key,
        "selection": line.id,
        "entry": line.entry,
        "title": line.title,
        "gauges": gauges,
        "woundable": len(gauges) < len(lasting),
    }


def _require_room(ships: int) -> None:
    if ships > MOST_SHIPS:
        raise TooLarge(
            f"A roster can have {MOST_SHIPS} ships or units, counting those it has lost."
        )
