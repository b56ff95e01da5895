"""What a move does to one side, checked against its layout, and its line for the log."""

from collections.abc import Sequence
from contextlib import suppress

from builder.battles.services.sent_moves import SentMove
from rules.engine.limits import Refused
from rules.engine.table.board import SideBoard
from rules.engine.table.layout import Counter, Unit
from rules.engine.table.moves import Change


def worked_out(board: SideBoard, sent: SentMove) -> tuple[Sequence[Change], str]:
    given = tuple(Change(**change.model_dump()) for change in sent.changes or ())
    if not sent.action:
        for change in given:
            if _counter(board, change).style == "hidden":
                raise Refused(f"Only an action changes “{change.counter}”.")
        return given, _described(board, given)
    unit = _unit(board, sent.unit)
    action = next((one for one in unit.actions if one.key == sent.action), None)
    if action is None:
        raise Refused(f"{unit.label} has no such action.")
    if unknown := sent.inputs.keys() - {one.key for one in action.inputs}:
        raise Refused(f"That action has no input “{min(unknown)}”.")
    if sent.changes is None:
        changes, said = board.resolve(unit, action, sent.inputs)
        return changes, f"{unit.label}: {said}"
    with suppress(Refused):
        changes, said = board.resolve(unit, action, sent.inputs)
        if changes == given:
            return given, f"{unit.label}: {said}"
    # Its sender saw another board. What they saw happen stands, and the log spells it out.
    effects = {(one.unit or unit.key, one.counter, one.how) for one in action.effects}
    if any((change.unit, change.counter, change.how) not in effects for change in given):
        raise Refused(f"{unit.label}: that action cannot make those changes.")
    label = board.text(action.label, unit.key)
    known = [c for c in given if c.counter in _unit(board, c.unit).counter]
    return given, f"{_described(board, known) or unit.label} ({label})"


def _described(board: SideBoard, changes: Sequence[Change]) -> str:
    """Applies the changes, to say what they leave."""
    parts: dict[str, list[str]] = {}
    for change in changes:
        counter, before = _counter(board, change), _mark(board, change)
        board.apply([change])
        said = _reading(counter, before, _mark(board, change))
        parts.setdefault(change.unit, []).append(said)
    return "; ".join(f"{_unit(board, key).label}: {', '.join(said)}" for key, said in parts.items())


def _reading(counter: Counter, before: int, after: int) -> str:
    match counter.style:
        case "switch":
            return f"{'marked' if after else 'cleared'} “{counter.label}”"
        case "choice" if 0 <= after < len(counter.choices):
            return f"{counter.label} is {counter.choices[after]}"
        case "track":
            before, after = (max(counter.boxes - marked, 0) for marked in (before, after))
            return f"{counter.label} {before} → {after} of {counter.boxes}"
    return f"{counter.label} {before} → {after}"


def _mark(board: SideBoard, change: Change) -> int:
    return board.marks.get((change.unit, change.counter), 0)


def _unit(board: SideBoard, key: str) -> Unit:
    if key not in board.layout.unit:
        raise Refused("That unit is not in this game.")
    return board.layout.unit[key]


def _counter(board: SideBoard, change: Change) -> Counter:
    unit = _unit(board, change.unit)
    if change.counter not in unit.counter:
        raise Refused(f"{unit.label} has no counter “{change.counter}”.")
    return unit.counter[change.counter]
