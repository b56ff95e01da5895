"""The tables that a campaign's targets are rolled on."""

from collections.abc import Callable, Iterator, Sequence
from typing import TypeVar

from rules.engine.campaign.setup import Place

DOCKS, TRADE_ROUTE = "docks", "trade-route"
#: Each row is the highest roll that gives it, a name and its RR. None is a d6 of RR.
Rows = Sequence[tuple[int, tuple[str, int | None]]]
Row = TypeVar("Row")


def _rows(noun: str, *rows: tuple[int, str, int | None]) -> Rows:
    return [(top, (f"{name} {noun}".strip(), rr)) for top, name, rr in rows]


COUNTS = ((4, 6), (8, 7), (12, 8))
SPACE_DOCKS = ("Space docks", 1)
# fmt: off
SETTLED = _rows(
    "world", (3, "Leisure", 3), (5, "Primitive", 2), (8, "Industrial", 10), (10, "Agrarian", 5),
    (12, "Commerce", 6),
)
KINDS: Sequence[tuple[int, Rows]] = (
    (3, _rows(
        "", (1, "Construction yard", 3), (2, "Diplomatic station", 1),
        (3, "Military installation", 1), (4, "Scrap yard", 1), (5, *SPACE_DOCKS),
        (6, "Trade station", 3),
    )),
    (4, _rows(
        "", (3, "Asteroid belt", 0), (4, "Planetary ring", 0), (5, "Rich dust cloud", 3),
        (6, "Ship graveyard", None),
    )),
    (5, _rows(
        "gas giant", (3, "Medium-yield", 3), (4, "Low-yield", 1), (5, "High-yield", 5),
        (6, "Hidden outpost at a", 1),
    )),
    (6, SETTLED),
    (7, _rows("dead world", (2, "Barren", 0), (4, "Icy", 0), (5, "Molten", 1), (6, "Toxic", 0))),
    (8, _rows("uninhabited world", (2, "Temperate", 1), (4, "Verdant", 2), (6, "Watery", 1))),
    (9, _rows("jump gate", (4, "Ordinary", 5), (5, "Ancient", 5), (6, "Faulty", 2))),
    (10, _rows(
        "outpost", (3, "Mining", 10), (4, "Observation", 1), (5, "Religious", 1),
        (6, "Scientific", 3),
    )),
    (12, _rows("comet", (4, "Ice and rock", 0), (6, "Mineral-rich", 1))),
)
# fmt: on


def rolled(players: int, die: Callable[[], int]) -> Iterator[Place]:
    """A ship graveyard's d6 of RR is rolled once, here."""
    count, names = _look_up(COUNTS, die() + die()) + max(players - 2, 0), list[str]()
    for number in range(1, count + 1):
        rows = SETTLED if number == 1 else _look_up(KINDS, die() + die())
        name, rr = row = _look_up(rows, die() + die() if rows is SETTLED else die())
        names.append(name)
        name += f" {names.count(name)}" * (names.count(name) > 1)
        trait = DOCKS if row == SPACE_DOCKS else ""
        yield Place(f"target-{number}", name, die() if rr is None else rr, trait=trait)
    yield Place(TRADE_ROUTE, "Trade route", trait=TRADE_ROUTE)


def _look_up(rows: Sequence[tuple[int, Row]], roll: int) -> Row:
    return next(row for top, row in rows if roll <= top)
