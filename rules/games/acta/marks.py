"""A Call to Arms at the table: beacon checks, the search for the admiral and the score."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import replace
from functools import cached_property

from rules.engine.chances import at_least, percent
from rules.engine.force import Force, Pick
from rules.engine.play import Play, Status
from rules.engine.sheet import Card, Track
from rules.games.acta.labels import squadron_of
from rules.games.acta.play import (
    Hyperspace,
    QueensLost,
    SurvivorExperience,
    VictoryPoints,
    check_bonus,
    crew_quality,
)
from rules.games.acta.search import Search

SURRENDERED = Track("surrendered", "Surrendered", 1, empty_state="Surrendered", switch=True)
WITHDRAWN = Track("withdrawn", "Withdrawn", 1, empty_state="Withdrawn", switch=True)
FIRED = Track("fired", "Fired", 1, switch=True, each_turn=True)
ACTED = Track("acted", "Special action", 1, switch=True, each_turn=True)
LOST = Track("lost", "Beacon lost", 1, threshold=0, threshold_state="Beacon lost", switch=True)
IN_FIELD = Track("in-field", "In the asteroids", 1, switch=True)
FLIGHT_NEAR = Track("flight-near", "Flight near", 1, switch=True)
ADMIRAL = Track("admiral", "Admiral aboard", 1, switch=True)
#: A ship is lost to its side once any of these tracks has run out.
FATAL = {"damage", "crew", LOST.key, SURRENDERED.key}


def beacon_rule(pick: Pick, force: Force) -> Hyperspace | None:
    """The rule that the ship rolls under, if it has to."""
    return next((r for r in force.rules_of(Hyperspace) if not pick.matches(r.never_roll)), None)


def switches(pick: Pick, force: Force) -> tuple[Track, ...]:
    beacon = (FIRED, ACTED, LOST) if beacon_rule(pick, force) else ()
    search = (ACTED, IN_FIELD, FLIGHT_NEAR, ADMIRAL) if force.rules_of(Search) else ()
    return tuple(dict.fromkeys((*beacon, *search, WITHDRAWN, SURRENDERED)))


def searchers(play: Play) -> tuple[int, int]:
    """How many ships may search now: alone, and with a flight near."""
    helped = [
        play.marked(card, FLIGHT_NEAR.key)
        for card in play.cards.values()
        if play.marked(card, IN_FIELD.key)
        and not play.marked(card, ACTED.key)
        and not Play.status(play, card).out
    ]
    return helped.count(0), helped.count(1)


class ActaPlay(Play):
    def __init__(self, cards: Iterable[Card], state: Mapping[str, int], force: Force) -> None:
        super().__init__(cards, state)
        self.force = force
        self.scoring = next(iter(force.rules_of(VictoryPoints)), None)
        self.search = next(iter(force.rules_of(Search)), None)

    def mark(self, card_key: str, track_key: str, step: int) -> str:
        said = super().mark(card_key, track_key, step)
        if track_key == ADMIRAL.key and step > 0:
            self.state |= {f"{key}:{ADMIRAL.key}": 0 for key in self.cards if key != card_key}
        return said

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
            reach = rule.range_of(pick.entry)
            again = f'; re-roll within {reach}" of a locked-on friend' * (1 < needed <= 6)
            remarks.append(("Beacon check", f"{roll} ({float(at_least(needed)):.0%}){again}"))
        if self.search and self.marked(card, IN_FIELD.key) and not (status.out or self._rescuer()):
            remarks.append(("Search", self._search_roll(card, self.search)))
        if (points := self._conceded(card, pick)) is None:
            remarks.append(("Concedes", "an agreed figure, which this list does not give"))
        elif points:
            remarks.append(("Concedes", f"{points:g} victory points"))
        return replace(status, remarks=tuple(remarks))

    def score(self) -> tuple[tuple[str, str], ...]:
        return (*self._victory_points(), *self._scenario_figures())

    def _scenario_figures(self) -> Iterator[tuple[str, str]]:
        if rescuer := self._rescuer():
            yield "Admiral", "Aboard" if self._survives(rescuer) else "Aboard a lost ship"
        elif self.search:
            yield "Admiral", f"{percent(self.search.chance(*searchers(self)))} to find"
        for rule in self.force.rules_of(SurvivorExperience)[:1]:
            ships = {pick.id for pick in self.force.picks if pick.entry.kind == "ship"}
            alive = sum(c.selection in ships and self._survives(c) for c in self.cards.values())
            yield "Extra experience dice", f"{alive * rule.dice:,}"

    def _rescuer(self) -> Card | None:
        return next((card for card in self.cards.values() if self.marked(card, ADMIRAL.key)), None)

    def _search_roll(self, card: Card, rule: Search) -> str:
        if self.marked(card, ACTED.key):
            return "not after a special action"
        needed = rule.needed(helped=bool(self.marked(card, FLIGHT_NEAR.key)))
        return f"{needed}+ on a d6 ({float(at_least(needed)):.0%})"

    def _survives(self, card: Card) -> bool:
        return not any(track.key in FATAL and not self.left(card, track) for track in card.tracks)

    def _victory_points(self) -> tuple[tuple[str, str], ...]:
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
        in_full = gone & FATAL
        if self.scoring is None or not (in_full or WITHDRAWN.key in gone or self._hurt(card)):
            return 0
        if (worth := self.scoring.worth(pick, self.force)) is None:
            return None
        if SURRENDERED.key in gone and not gone & {"damage", LOST.key}:
            return worth * self.scoring.surrendered
        return worth if in_full else self.scoring.in_part(worth)
