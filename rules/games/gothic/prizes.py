"""What boarding has made of one ship at the table, and the prizes that it holds."""

from rules.engine.text import counted
from rules.games.gothic.ordnance import Ledger

#: The track on which boarding parties are marked, both lost ones and prize crews.
PARTIES = "parties"
CAPTURED, HULK, RETAKEN = "Captured", "Dead hulk", "Retaken"


class Boarders:
    """`takes_no_prizes` is for a race whose boarding actions always leave a dead hulk."""

    def __init__(self, ledger: Ledger, carried: int, *, takes_no_prizes: bool) -> None:
        self.ledger, self.carried, self.takes_no_prizes = ledger, carried, takes_no_prizes
        self.left, self.prizes = carried - ledger[PARTIES], ledger["prizes"]
        #: A ship that never had a party has no track to run out, so it is marked by a button.
        self.overrun = self.left <= 0 if carried else bool(ledger["overrun"])

    @property
    def fate(self) -> str:
        """Empty while its own crew has always held it."""
        if self.ledger["retaken"]:
            return RETAKEN
        if not self.overrun:
            return ""
        return HULK if self.takes_no_prizes or self.ledger["hulk"] else CAPTURED

    def claim(self) -> str:
        self.ledger[PARTIES] += 1
        self.ledger["prizes"] += 1
        return f"left a party on a prize, {self.left - 1} still aboard"

    def lose_prize(self) -> str:
        self.ledger["prizes"] -= 1
        return "lost a prize"

    def switch(self, name: str) -> str:
        self.ledger[name] = int(not self.ledger[name])
        now = Boarders(self.ledger, self.carried, takes_no_prizes=self.takes_no_prizes).fate
        return now.lower() or "back in action"

    def remarks(self) -> list[tuple[str, str]]:
        found = [("Holds", counted(self.prizes, "prize"))] if self.prizes else []
        if self.fate == RETAKEN:
            found.append((RETAKEN, "yours again, but it can neither move nor fire"))
        elif self.fate == HULK:
            found.append((HULK, "counts as destroyed, with no catastrophic damage roll"))
        return found
