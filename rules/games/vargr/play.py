"""A fleet at the table: losses and fuel."""

from collections.abc import Iterable, Mapping

from rules.engine.force import Force, Pick
from rules.engine.play import Play
from rules.engine.sheet import Card, Track
from rules.games.vargr.fleet import carried, is_type

FULL = Track("steps", "Steps", 2, 1, "Reduced", "Lost")
REDUCED = Track("steps", "Steps", 1, 1, "Reduced", "Lost")
FUEL = Track("fuel", "Needs fuel", 1, 0, "Needs fuel", switch=True)
TANKS = Track("tanks", "Tanker empty", 1, 0, "Empty", switch=True)
TROOPS = Track("strength", "Tenths of strength", 10, empty_state="Eliminated")
ADMIRAL = Track("lost", "Lost", 1, empty_state="Lost", switch=True)


def tracks(pick: Pick) -> tuple[Track, ...]:
    if pick.entry.kind != "squadron":
        return {"troops": (TROOPS,), "admiral": (ADMIRAL,)}.get(pick.entry.kind, ())
    found = [REDUCED if pick.options.get("reduced") else FULL]
    if not carried(pick) and not is_type(pick, "jump-bridge"):
        found.append(FUEL)
    if is_type(pick, "tanker"):
        found.append(TANKS)
    return tuple(found)


class FleetPlay(Play):
    def __init__(self, force: Force, cards: Iterable[Card], state: Mapping[str, int]) -> None:
        super().__init__(cards, state)
        self.force = force

    def score(self) -> tuple[tuple[str, str], ...]:
        picks = {key: self.force.pick[card.selection] for key, card in self.cards.items()}
        fleet = [card for key, card in self.cards.items() if picks[key].entry.kind == "squadron"]
        left = [card for card in fleet if not self.status(card).out]
        level = min((picks[card.key].number("tech_level") for card in left), default=None)
        return (
            ("Squadrons", f"{len(left)} of {len(fleet)}"),
            ("Tech level", "None" if level is None else str(level)),
            ("Need fuel", str(sum(self.marked(card, FUEL.key) for card in left))),
        )
