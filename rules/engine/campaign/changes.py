"""What an entry of the ledger does. Entries are stored as these, so their kinds and keys stay."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any, Literal

Kind = Literal[
    "step",  # The campaign is at step `key` of turn `amount`.
    "join",  # `data` is the player's list file, without its ships.
    "active",  # The player leaves if `amount` is 0, and otherwise returns.
    "balance",  # The player gains `amount` of the resource `key`.
    "hold",  # The player, or NOBODY, holds the place `key`.
    "result",  # The player has a battle that was `key`: won, drawn or lost.
    "plot",  # The player's orders for turn `amount`, secret until then.
    "enlist",  # `data` is a purchase and its ships.
    "mark",  # Adds `amount` to the ship's counter `key`, such as its damage.
    "tally",  # Adds `amount` to the ship's figure `key`, such as its experience.
    "rating",  # The ship starts with `amount` as its figure `key`.
    "fate",  # The ship is gone for good, in the way that `key` names.
    "away",  # The ship is back for turn `amount`.
    "name",
    "note",  # A refit or an honour, which stays on the ship's record.
    "used",  # The ship has done `key`, which it may do only so often.
]
NOBODY = 0
#: The steps of a turn, and the end of the campaign.
BATTLES, REPAIRS, ENDED = "battles", "repairs", "ended"
EXPERIENCE, KILLS, FOUGHT = "experience", "kills", "battles"


@dataclass(frozen=True)
class Change:
    kind: Kind
    player: int = NOBODY
    ship: str = ""
    key: str = ""
    amount: int = 0
    #: What it is for, in a few words. Of a plot, a name or a note, the text itself.
    text: str = ""
    data: Mapping[str, Any] | None = None

    def as_data(self) -> dict[str, Any]:
        return {name: value for name, value in vars(self).items() if value}


@dataclass(frozen=True)
class Entry:
    number: int
    turn: int
    changes: tuple[Change, ...] = ()
    #: The number of the entry that it takes back.
    reverses: int | None = None


def reversed_numbers(entries: Sequence[Entry]) -> set[int]:
    return {entry.reverses for entry in entries if entry.reverses}
