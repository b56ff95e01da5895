"""What a player can do between battles. A game declares orders, and one form shows them all."""

from collections import Counter
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass

from rules.engine.calculators import Field, Values
from rules.engine.campaign.changes import Change
from rules.engine.campaign.setup import MOST, Setup
from rules.engine.campaign.state import State
from rules.engine.limits import Refused
from rules.engine.roster import Value
from rules.engine.text import check_text, listed

MOST_TEXT = 200
COST = "cost"


@dataclass(frozen=True)
class Plan:
    """An entry that is not yet in the ledger."""

    reason: str
    changes: tuple[Change, ...] = ()

    @property
    def charges(self) -> list[Change]:
        return [one for one in self.changes if one.kind == "balance" and one.amount < 0]

    @property
    def price(self) -> int:
        return -sum(one.amount for one in self.charges)


@dataclass(frozen=True)
class Order:
    key: str
    label: str
    #: Raises Refused if the values make no sense together.
    make: Callable[[Values], Plan]
    inputs: tuple[Field, ...] = ()
    help: str = ""
    #: It is offered on the roster itself, and not only on the ship's own page.
    pressing: bool = False
    #: The rules ask for it now, so it is the player's next step.
    due: bool = False

    @property
    def priced_by_player(self) -> bool:
        return any(one.key == COST for one in self.inputs)

    def plan(self, given: Mapping[str, object]) -> Plan:
        """An input that is not given takes its default."""
        if unknown := set(given) - {one.key for one in self.inputs}:
            raise Refused(f"“{min(unknown)[:60]}” is not something that this order asks for now.")
        return self.make({f.key: _checked(f, given.get(f.key, f.value)) for f in self.inputs})


def whole(key: str, label: str, value: int = 0, most: int = MOST, least: int = 0) -> Field:
    return Field(key, label, "int", value, minimum=least, maximum=most)


def words(key: str, label: str, value: str = "", *, required: bool = True) -> Field:
    return Field(key, label, "text", value, required=required)


def number(given: Values, key: str) -> int:
    return int(given.get(key) or 0)


def _checked(field: Field, value: object) -> Value:
    if field.type == "text" and isinstance(value, str | None):
        text = " ".join((value or "").split())
        check_text(text, field.label, MOST_TEXT)
        if text or not field.required:
            return text
        raise Refused(f"{field.label} is missing.")
    if field.type == "bool" and isinstance(value, bool):
        return value
    if field.type == "choice":
        for choice, _ in field.choices:
            if choice == value and not (field.required and value is None):
                return choice
        raise Refused(f"{field.label}: choose one of those on offer now.")
    if field.type == "int":
        least, most = field.minimum or 0, field.maximum or 0
        if type(value) is int and least <= value <= most:
            return value
        raise Refused(f"{field.label} must be a whole number from {least:,} to {most:,}.")
    raise Refused(f"{field.label} must be {'text' if field.type == 'text' else 'true or false'}.")


def shortfall(changes: Iterable[Change], state: State, setup: Setup) -> str:
    """Why these cannot be paid for. Empty if they can."""
    charges = [one for one in changes if one.kind == "balance" and one.amount < 0]
    costs = Counter[tuple[int, str]]()
    for one in charges:
        costs[one.player, one.key] -= one.amount
    for (player, key), cost in costs.items():
        if cost > (held := state.fleets[player].balances[key]):
            parts = [f"{-one.amount:,} for {one.text}" for one in charges if one.key == key]
            working = f" ({listed(parts)})" if 1 < len(parts) <= 8 else ""
            return (
                f"That costs {setup.in_words(cost, key)}{working}, and the fleet has "
                f"{held:,}: {cost - held:,} short. Ask for less, or wait for more income."
            )
    return ""
