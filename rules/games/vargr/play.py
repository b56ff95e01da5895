"""A fleet at the table: losses, fuel, guerrillas and replacement points."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import replace
from fractions import Fraction

from rules.engine.chances import rounded
from rules.engine.force import Force, Pick
from rules.engine.limits import Refused
from rules.engine.play import Panel, Play, Status
from rules.engine.sheet import Card, Profile, Track
from rules.engine.text import counted
from rules.games.vargr.fleet import carried, is_type
from rules.games.vargr.guerrillas import Guerrillas
from rules.games.vargr.recruitment import Recruitment
from rules.games.vargr.troops import strength

FULL = Track("steps", "Steps", 2, 1, "Reduced", "Lost")
REDUCED = Track("steps", "Steps", 1, 1, "Reduced", "Lost")
FUEL = Track("fuel", "Needs fuel", 1, 0, "Needs fuel", switch=True)
TANKS = Track("tanks", "Tanker empty", 1, 0, "Empty", switch=True)
TROOPS = Track("strength", "Tenths of strength", 10, empty_state="Eliminated")
COVERT = Track("covert", "Covert", 1, switch=True)
ADMIRAL = Track("lost", "Lost", 1, empty_state="Lost", switch=True)

#: The keys of the panels, and of their numbers in a game's state.
POINTS, TRAINING_POINTS, GUERRILLAS = "points", "training-points", "guerrillas"
STEPS = {"gain-10": 10, "gain-1": 1, "spend-1": -1, "spend-10": -10}
MOST_POINTS = 100_000
MOST_GUERRILLAS = 30


def tracks(force: Force, pick: Pick) -> tuple[Track, ...]:
    if any(pick.matches(rule.match) for rule in force.rules_of(Guerrillas)):
        return (TROOPS, COVERT)
    if pick.entry.kind != "squadron":
        return {"troops": (TROOPS,), "admiral": (ADMIRAL,)}.get(pick.entry.kind, ())
    found = [REDUCED if pick.options.get("reduced") else FULL]
    if not carried(pick) and not is_type(pick, "jump-bridge"):
        found.append(FUEL)
    if is_type(pick, "tanker"):
        found.append(TANKS)
    return tuple(found)


class FleetPlay(Play):
    """No legal fleet has guerrillas in it, so a player adds their cards during the game."""

    def __init__(self, force: Force, cards: Iterable[Card], state: Mapping[str, int]) -> None:
        added = map(_guerrilla_card, range(1, state.get(GUERRILLAS, 0) + 1))
        super().__init__((*cards, *added), state)
        self.force = force
        self.guerrillas = next(iter(force.rules_of(Guerrillas)), None)
        self.recruitment = next(iter(force.rules_of(Recruitment)), None)

    def status(self, card: Card) -> Status:
        plain, pick = super().status(card), self.force.pick.get(card.selection)
        if TROOPS not in card.tracks or plain.out:
            return plain
        remarks, tenths = [], self.left(card, TROOPS)
        if pick and tenths < TROOPS.boxes:
            remarks.append(
                ("Fights at", rounded(Fraction(strength(self.force, pick) * tenths, 10)))
            )
        if self.marked(card, COVERT.key):
            remarks.append(
                ("Covert", "it does not fight or hold the world, and recovers each turn")
            )
        elif COVERT in card.tracks:
            remarks.append(("Overt", "it fights like any troops, and does not recover"))
        return replace(plain, remarks=tuple(remarks))

    def advance(self) -> str:
        hiding = [
            card
            for card in self.in_action()
            if self.marked(card, COVERT.key) and self.marked(card, TROOPS.key)
        ]
        if not (self.guerrillas and hiding):
            return super().advance()
        for card in hiding:
            self.mark(card.key, TROOPS.key, -self.guerrillas.tenths_recovered)
        return f"{super().advance()}; {counted(len(hiding), 'guerrilla unit')} recovered"

    def panels(self) -> Iterator[Panel]:
        buttons = tuple((key, f"{step:+}".replace("-", "\u2212")) for key, step in STEPS.items())
        for key, (title, _) in self._pools().items():
            yield Panel(key, title, (("Points", f"{self.state.get(key, 0):,}"),), buttons)
        if self.guerrillas:
            added = ("On worlds", counted(self.state.get(GUERRILLAS, 0), "unit"))
            yield Panel(GUERRILLAS, "Guerrillas", (added,), (("add", "Add a unit"),))

    def act(self, card_key: str, action: str) -> str:
        if card_key in self._pools() and action in STEPS:
            return self._count_points(card_key, STEPS[action])
        if self.guerrillas and (card_key, action) == (GUERRILLAS, "add"):
            return self._add_guerrillas()
        return super().act(card_key, action)

    def score(self) -> tuple[tuple[str, str], ...]:
        fleet = [
            (card, pick)
            for card in self.cards.values()
            if (pick := self.force.pick.get(card.selection)) and pick.entry.kind == "squadron"
        ]
        left = [(card, pick) for card, pick in fleet if not self.status(card).out]
        level = min((pick.number("tech_level") for _, pick in left), default=None)
        return (
            ("Squadrons", f"{len(left)} of {len(fleet)}"),
            ("Tech level", "None" if level is None else str(level)),
            ("Need fuel", str(sum(self.marked(card, FUEL.key) for card, _ in left))),
        )

    def _pools(self) -> dict[str, tuple[str, int]]:
        """Each heap of replacement points, with its title and the most that it may hold."""
        if (rule := self.recruitment) is None:
            return {}
        pools = {POINTS: ("Troop replacements", MOST_POINTS)}
        if rule.trains(self.force):
            title = f"Troop replacements on {rule.training_world}"
            pools[TRAINING_POINTS] = (title, rule.most_points_on_training_world)
        return pools

    def _count_points(self, key: str, step: int) -> str:
        (title, most), held = self._pools()[key], self.state.get(key, 0)
        if held + step < 0:
            raise Refused(f"{title}: you cannot spend {-step} with {held:,} in hand.")
        if held + step > most:
            raise Refused(f"{title}: the limit is {most:,}, and you have {held:,}.")
        self.state[key] = held + step
        return f"{title}: {counted(held + step, 'point')}"

    def _add_guerrillas(self) -> str:
        number = self.state.get(GUERRILLAS, 0) + 1
        if number > MOST_GUERRILLAS:
            raise Refused(f"A game keeps track of {MOST_GUERRILLAS} guerrilla units at most.")
        card = _guerrilla_card(number)
        self.state[GUERRILLAS], self.cards[card.key] = number, card
        return f"Added {card.title.lower()}"


def _guerrilla_card(number: int) -> Card:
    profile = Profile(remarks=(("", "It stays on its own world. Its counter has its figures."),))
    key, title = f"guerrillas-{number}", f"Guerrilla unit {number}"
    return Card(key, title, profile, tracks=(TROOPS, COVERT))
