"""A Call to Arms at the table: beacon checks and the victory points conceded."""

from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import replace
from functools import cached_property

from rules.engine.force import Force, Pick
from rules.engine.play import Play, Status
from rules.engine.sheet import Card, Track
from rules.games.acta.labels import squadron_of
from rules.games.acta.play import (
    Hyperspace,
    QueensLost,
    VictoryPoints,
    chance,
    check_bonus,
    crew_quality,
)

SURRENDERED = Track("surrendered", "Surrendered", 1, empty_state="Surrendered", switch=True)
WITHDRAWN = Track("withdrawn", "Withdrawn", 1, empty_state="Withdrawn", switch=True)
FIRED = Track("fired", "Fired", 1, switch=True, each_turn=True)
ACTED = Track("acted", "Special action", 1, switch=True, each_turn=True)
LOST = Track("lost", "Beacon lost", 1, threshold=0, threshold_state="Beacon lost", switch=True)


def beacon_rule(pick: Pick, force: Force) -> Hyperspace | None:
    """The rule that the ship rolls under, if it has to."""
    return next((r for r in force.rules_of(Hyperspace) if not pick.matches(r.never_roll)), None)


def switches(pick: Pick, force: Force) -> tuple[Track, ...]:
    return (*((FIRED, ACTED, LOST) if beacon_rule(pick, force) else ()), WITHDRAWN, SURRENDERED)


class ActaPlay(Play):
    def __init__(self, cards: Iterable[Card], state: Mapping[str, int], force: Force) -> None:
        super().__init__(cards, state)
        self.force = force
        self.scoring = next(iter(force.rules_of(VictoryPoints)), None)

    def status(self, card: Card) -> Status:
        status, pick = super().status(card), self.force.pick.get(card.selection)
        if pick is None or pick.entry.kind != "ship":
            return status
        remarks = [("Squadron", squadron)] if (squadron := squadron_of(pick)) else []
        quality = crew_quality(pick, self.force)
        if self._queenless and not status.out:
            quality += self._queenless
            remarks.append(("No queen left", f"crew quality {quality}"))
        rule = beacon_rule(pick, self.force)
        if rule and not status.out and not self.marked(card, LOST.key):
            needed = rule.needed(
                quality + check_bonus(pick, self.force),
                fired=bool(self.marked(card, FIRED.key)),
                acted=bool(self.marked(card, ACTED.key)),
                hurt=self._hurt(card),
            )
            roll = (
                "cannot pass"
                if needed > 6
                else "cannot fail"
                if needed == 1
                else f"{needed}+ on a d6"
            )
            again = f'; re-roll within {rule.range_of(pick.entry)}" of a friend' * (1 < needed <= 6)
            remarks.append(("Beacon check", f"{roll} ({float(chance(needed)):.0%}){again}"))
        if (points := self._conceded(card, pick)) is None:
            remarks.append(("Concedes", "an agreed figure, which this list does not give"))
        elif points:
            remarks.append(("Concedes", f"{points:g} victory points"))
        return replace(status, remarks=tuple(remarks))

    def score(self) -> tuple[tuple[str, str], ...]:
        if self.scoring is None:
            return ()
        ships, lost, wings = [], Counter[str](), {}
        for card in self.cards.values():
            if (pick := self.force.pick.get(card.selection)) and pick.entry.kind == "ship":
                ships.append(self._conceded(card, pick))
            elif pick:
                lost[pick.entry.key] += self.marked(card, "flights")
                wings[pick.entry.key] = pick
        for_wings = sum(
            lost[key] // pick.entry.per_purchase * (self.scoring.worth(pick, self.force) or 0)
            for key, pick in wings.items()
        )
        for_ships = sum(points or 0 for points in ships)
        unknown = " + Ancients" if None in ships else ""
        return (
            ("Victory points conceded", f"{for_ships + for_wings:g}{unknown}"),
            ("For ships", f"{for_ships:g}"),
            ("For whole wings", f"{for_wings:g}"),
        )

    @cached_property
    def _queenless(self) -> int:
        """The change to every ship's crew quality, if the fleet has lost all its queens."""
        change = 0
        for rule in self.force.rules_of(QueensLost):
            queens = {pick.id for pick in self.force.matching(rule.queens)}
            cards = [card for card in self.cards.values() if card.selection in queens]
            if cards and all(Play.status(self, card).out for card in cards):
                change += rule.bonus
        return change

    def _hurt(self, card: Card) -> bool:
        hull = (t for t in card.tracks if t.key in ("damage", "crew") and t.threshold is not None)
        return any(self.left(card, track) <= (track.threshold or 0) for track in hull)

    def _conceded(self, card: Card, pick: Pick) -> float | None:
        """None if the ship scores, but nobody has said what it is worth."""
        gone = {track.key for track in card.tracks if self.left(card, track) == 0}
        in_full = gone & {"damage", "crew", LOST.key, SURRENDERED.key}
        if self.scoring is None or not (in_full or WITHDRAWN.key in gone or self._hurt(card)):
            return 0
        if (worth := self.scoring.worth(pick, self.force)) is None:
            return None
        if SURRENDERED.key in gone and not gone & {"damage", LOST.key}:
            return worth * self.scoring.surrendered
        return worth if in_full else self.scoring.in_part(worth)
