"""What the adviser needs from an evaluated list. `CatalogueEvaluation` provides it."""

from collections.abc import Mapping
from typing import Protocol

from rules.engine.catalogue import Catalogue
from rules.engine.force import Force
from rules.engine.logic import Logic
from rules.engine.protocol import Offer
from rules.engine.roster import Roster
from rules.engine.rule import Tally
from rules.engine.verdict import Verdict


class AdvisedList(Protocol):
    catalogue: Catalogue
    force: Force

    @property
    def tally(self) -> Tally: ...

    @property
    def logic(self) -> Logic: ...

    @property
    def verdict(self) -> Verdict: ...

    def unmarked_offers(self) -> tuple[Offer, ...]:
        """The entries that the picker shows under the list's settings."""

    def miniatures(self) -> Mapping[str, int]:
        """How many the list puts on the table, by entry key."""

    def verdict_of(self, roster: Roster) -> Verdict:
        """The verdict on another roster, under the same rules and event format."""
