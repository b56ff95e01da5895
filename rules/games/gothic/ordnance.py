"""One ship's fighters and torpedo swarms, as they are kept in a game's state."""

from rules.engine.play import State
from rules.engine.text import counted
from rules.games.gothic.figures import FighterOperations

#: The track on which lost squadrons are marked.
SQUADRONS = "squadrons"
#: Set while the ship is on the Launch Fighters order.
LAUNCH_ORDER = "order"


class Ledger:
    """The numbers of one card. Some are kept by turn, as `CARD:NAME:TURN`."""

    def __init__(self, state: State, card_key: str) -> None:
        self.state, self.prefix = state, f"{card_key}:"

    def __getitem__(self, name: str) -> int:
        return self.state.get(self.prefix + name, 0)

    def __setitem__(self, name: str, number: int) -> None:
        if number > 0:
            self.state[self.prefix + name] = number
        else:
            self.state.pop(self.prefix + name, None)

    def by_turn(self, name: str) -> dict[int, int]:
        start = f"{self.prefix}{name}:"
        found = ((key, number) for key, number in self.state.items() if key.startswith(start))
        return dict(sorted((int(key.removeprefix(start)), number) for key, number in found))


class Hangar:
    """A squadron is ready, in flight, reloading or lost.

    `away` counts those that have not come back, so a loss falls first on those in flight, and
    taking the mark back returns the squadron to where it was.
    """

    def __init__(
        self, rule: FighterOperations, ledger: Ledger, turn: int, carried: int, rate: int
    ) -> None:
        self.rule, self.ledger, self.turn, self.carried = rule, ledger, turn, carried
        self.ordered = bool(ledger[LAUNCH_ORDER])
        self.launches_left = rule.launches(rate, ordered=self.ordered) - ledger["launched"]
        self.landings_left = rule.landings(rate, ordered=self.ordered) - ledger[f"landed:{turn}"]
        self.lost = ledger[SQUADRONS]
        self.flying = max(ledger["away"] - self.lost, 0)
        self.ready = max(carried - self.lost - self.flying, 0)
        #: Squadrons by the turn in which they may launch again.
        self.reloading: dict[int, int] = {}
        for landed, number in ledger.by_turn("landed").items():
            if (due := landed + rule.turns_to_relaunch) > turn and self.ready:
                self.reloading[due] = min(number, self.ready)
                self.ready -= self.reloading[due]

    def launch(self) -> str:
        self.ledger["away"] = self.lost + self.flying + 1
        self.ledger["launched"] += 1
        return f"launched a squadron, {self.flying + 1} in flight"

    def land(self) -> str:
        self.ledger["away"] -= 1
        self.ledger[f"landed:{self.turn}"] += 1
        return f"landed a squadron, ready in turn {self.turn + self.rule.turns_to_relaunch}"

    def lose(self) -> str:
        self.ledger[SQUADRONS] += 1
        return f"lost a squadron, {self.flying - 1} in flight"

    def start_turn(self) -> None:
        self.ledger["launched"] = 0
        for landed in self.ledger.by_turn("landed"):
            if landed + self.rule.turns_to_relaunch <= self.turn:
                self.ledger[f"landed:{landed}"] = 0

    def remarks(self) -> list[tuple[str, str]]:
        return [
            ("Fighters", f"{self.ready} ready, {self.flying} in flight, {self.lost} lost"),
            *(
                ("Reloading", f"{counted(number, 'squadron')}, ready in turn {due}")
                for due, number in self.reloading.items()
            ),
        ]
