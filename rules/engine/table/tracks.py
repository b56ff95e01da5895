"""The layout that cards' tick boxes give by themselves. A game adds its own rules to it."""

from collections.abc import Iterable, Iterator

from rules.engine.sheet import Card, Track
from rules.engine.table.formulas import Formula, any_of, greatest, of, own, text, total
from rules.engine.table.layout import LOST, MOST, OUT, Counter, Layout, Remark, State, Unit

#: Every side has this panel, for the points that the players work out themselves.
POINTS = Unit(
    "objectives",
    "Objectives",
    counters=(Counter("points", "Victory points earned", least=-MOST),),
)


def left(track: Track) -> Formula:
    return greatest(track.boxes - own(track.key), 0)


def counter_of(track: Track) -> Counter:
    if track.switch:
        return Counter(track.key, track.label, "switch", 1, each_turn=track.each_turn)
    return Counter(
        track.key,
        track.label,
        "track",
        track.boxes,
        boxes=track.boxes,
        threshold=track.threshold,
        each_turn=track.each_turn,
        lasting=not track.each_turn,
    )


def states_of(track: Track) -> Iterator[State]:
    empty = own(track.key) >= track.boxes
    if track.empty_state:
        yield State(track.empty_state, empty, "error")
    if track.threshold is not None:
        low = left(track) <= track.threshold
        yield State(track.threshold_state, low & ~empty if track.empty_state else low)


def unit_of(card: Card) -> Unit:
    out = any_of(own(track.key) >= track.boxes for track in card.tracks if track.empty_state)
    return Unit(
        card.key,
        card.label,
        card,
        counters=tuple(map(counter_of, card.tracks)),
        values={OUT: out, LOST: own(OUT)},
        states=tuple(state for track in card.tracks for state in states_of(track)),
    )


def in_action(units: Iterable[Unit], label: str = "Units in action") -> Remark:
    fighting = [~of(unit.key, OUT) for unit in units]
    return Remark(label, text(total(fighting), " of ", len(fighting)))


def layout_of(cards: Iterable[Card]) -> Layout:
    """With no cards, it is the layout of a side that has no list."""
    units = tuple(map(unit_of, cards))
    figures = (in_action(units),) if units else ()
    return Layout((*units, POINTS), figures=figures, scored=of(POINTS.key, "points"))
