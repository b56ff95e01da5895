"""Damage and crew, and the states that they bring."""

from dataclasses import replace

from rules.engine.table.formulas import Operand, entered, joined, own, text, when
from rules.engine.table.layout import LOST, MOST, OUT, Action, Counter, Effect, Input, State
from rules.engine.table.tracks import counter_of
from rules.engine.table.units import Part
from rules.games.acta.table.ship import ACTIVE, CREWLESS, CRIPPLED, SKELETON, STRICKEN, Ship

#: Further hits of the attack that left it stricken still count, until its fate is rolled.
TAKES_HITS = ~(STRICKEN & own("fate") | own("withdrawn") | own("escaped"))


def hull(ship: Ship) -> Part:
    tracks = [track for key in ("damage", "crew") if (track := ship.track(key))]
    return Part(
        counters=tuple(
            replace(counter_of(track), most=MOST if track.key == "damage" else track.boxes)
            for track in tracks
        ),
        values={
            "stricken": _down_to(ship, "damage", 0),
            "crewless": _down_to(ship, "crew", 0),
            "crippled": own("stays-crippled") | _at_threshold(ship, "damage"),
            "skeleton": _at_threshold(ship, "crew"),
            "short-handed": when(ship.keeps("Flight Computer"), False, SKELETON),
            "adrift": CREWLESS | own("engines-out"),
            OUT: STRICKEN | CREWLESS | own("withdrawn") | own("surrendered") | own("escaped"),
            LOST: STRICKEN | CREWLESS | own("lost") | own("surrendered"),
        },
        states=(
            State("Crippled", CRIPPLED & ~STRICKEN),
            State("Skeleton crew", SKELETON & ~CREWLESS & ~STRICKEN),
            State("Adrift", own("adrift") & ~STRICKEN, "error"),
        ),
        actions=(_hit([(track.key, track.label) for track in tracks]),) if tracks else (),
    )


def turn_marks() -> Part:
    marks = (("moved", "Moved"), ("fired", "Fired"))
    return Part(tuple(Counter(*mark, "switch", 1, shown=ACTIVE, each_turn=True) for mark in marks))


def _down_to(ship: Ship, key: str, left: int) -> Operand:
    return own(key) >= track.boxes - left if (track := ship.track(key)) else False


def _at_threshold(ship: Ship, key: str) -> Operand:
    track = ship.track(key)
    return _down_to(ship, key, track.threshold) if track and track.threshold is not None else False


def _hit(tracks: list[tuple[str, str]]) -> Action:
    losses = joined(" and ", (when(entered(k), text(entered(k), f" {k}")) for k, _ in tracks))
    return Action(
        "hit",
        "Hit",
        tuple(Effect(key, "add", entered(key), entered(key)) for key, _ in tracks),
        says=text("lost ", losses),
        inputs=tuple(Input(key, f"{label} lost") for key, label in tracks),
        shown=TAKES_HITS,
        obstacle=when(losses, "", f"Enter the {' or '.join(key for key, _ in tracks)} lost."),
        place="open",
    )
