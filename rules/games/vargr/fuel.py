"""Sharing a system's fuel out among squadrons, so that the fewest tankers are emptied."""

from collections.abc import Sequence
from dataclasses import dataclass

ITSELF = "Its own tanks"


@dataclass(frozen=True, eq=False)
class Squadron:
    name: str
    streamlining: str
    #: How many others it can serve. None if it is no tanker or bridge, or is empty.
    serves: int | None = None
    #: A jump bridge, which serving does not empty.
    refills: bool = False


@dataclass(frozen=True)
class Source:
    """Refuels at once `places` squadrons, and all whose streamlining is in `suits`."""

    name: str
    places: int = 0
    suits: tuple[str, ...] = ()


@dataclass(frozen=True)
class Plan:
    """Where each squadron refuels at once. As few as possible are left `dry`, with no fuel."""

    draws: dict[Squadron, str]
    emptied: tuple[Squadron, ...]
    dry: tuple[Squadron, ...]


def plan(fleet: Sequence[Squadron], sources: Sequence[Source]) -> Plan:
    draws: dict[Squadron, str] = {}
    for squadron in fleet:
        if squadron.refills:
            draws[squadron] = ITSELF
        elif source := next((s for s in sources if squadron.streamlining in s.suits), None):
            draws[squadron] = source.name
    places = [(source.name, source.places) for source in sources]
    places += [(bridge.name, bridge.serves or 0) for bridge in fleet if bridge.refills]
    short = len(fleet) - len(draws) - sum(room for _, room in places)
    # A tanker that still needs fuel serves itself too, so it is worth one place more.
    worth = {
        tanker: tanker.serves + (tanker not in draws)
        for tanker in fleet
        if tanker.serves is not None and not tanker.refills
    }
    emptied = _fewest(worth, short)
    for tanker in emptied:
        draws.setdefault(tanker, ITSELF)
        places.append((tanker.name, tanker.serves or 0))
    waiting = [squadron for squadron in fleet if squadron not in draws]
    draws |= zip(waiting, (name for name, room in places for _ in range(room)), strict=False)
    return Plan(draws, emptied, tuple(squadron for squadron in waiting if squadron not in draws))


def _fewest(worth: dict[Squadron, int], short: int) -> tuple[Squadron, ...]:
    """The largest tankers first, and last the smallest that is enough."""
    left = sorted((tanker for tanker in worth if worth[tanker]), key=worth.__getitem__)
    used = []
    while short > 0 and left:
        last = worth[left[-1]] >= short
        used.append(next(t for t in left if worth[t] >= short) if last else left.pop())
        short -= worth[used[-1]]
    return tuple(used)
