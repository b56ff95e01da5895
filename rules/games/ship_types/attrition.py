"""Range attrition: exact losses on a journey, from a table that the game master supplies."""

import re
from collections import Counter
from collections.abc import Mapping, Sequence
from fractions import Fraction
from functools import partial
from math import comb, prod
from typing import Annotated

from pydantic import Field as Bounds

from rules.engine.calculators import Calculator, Chart, Field, Report, Values
from rules.engine.catalogue import Catalogue, Name
from rules.engine.chances import at_least, exactly, percent, rounded
from rules.engine.force import Force
from rules.engine.limits import Refused, TooLarge
from rules.engine.rule import Rule
from rules.engine.sheet import Table
from rules.engine.table.board import SideBoard
from rules.engine.text import counted, listed
from rules.games.ship_types.rulings import MOST_FACES
from rules.games.ship_types.ships import MOST_SHIPS_A_SIDE, WHOLE_LIST, fleets_in, ships_in

MOST_RANGES = 30
HIGHEST_ROLL = 99
#: Rarer numbers of losses are left off the chart.
WORTH_A_BAR = Fraction(1, 1000)
NOTES = (
    ("missing", "The attrition table and its die were not recovered. Ask your game master."),
    ("ruling", "Each ship rolls once, and is lost if its total is too low. Fighters do not roll."),
)
#: How many ships have each bonus to the roll.
Bonuses = Mapping[int, int]


class RangeAttrition(Rule):
    kind = "range-attrition"
    exclusive = True
    #: The number after this trait is added to a ship's roll.
    trait: Name
    die: Annotated[int, Bounds(ge=2, le=MOST_FACES)]
    #: The lowest safe total at range 1, at range 2 and so on, for a club that has the table.
    safe_rolls: Annotated[
        tuple[Annotated[int, Bounds(ge=0, le=HIGHEST_ROLL)], ...], Bounds(max_length=MOST_RANGES)
    ] = ()

    def sentences(self, catalogue: Catalogue) -> list[str]:
        table = "You enter the total that it needs at each range."
        if self.safe_rolls:
            needs = (f"{roll} at range {at}" for at, roll in enumerate(self.safe_rolls, 1))
            table = f"It needs {listed(needs)}."
        return [f"A ship rolls a d{self.die}, and adds its bonus for {self.trait}.", table]

    def calculator(self, force: Force, board: SideBoard | None) -> Calculator:
        names = ((str(number), name) for number, name in enumerate(fleets_in(force).values(), 1))
        table = ", ".join(map(str, self.safe_rolls))
        how = "For range 1, range 2 and so on, with commas between them."
        fields = (
            Field("fleet", "Fleet", "choice", WHOLE_LIST, ((WHOLE_LIST, "The whole list"), *names)),
            Field("safe", "Lowest safe roll at each range", "text", table, help=how),
            Field("range", "Range", "int", 1, minimum=1, maximum=MOST_RANGES),
            Field("die", "Faces of the die", "int", self.die, minimum=2, maximum=MOST_FACES),
        )
        run = partial(self._report, force, board)
        return Calculator("attrition", "Range attrition", run, fields)

    def _report(self, force: Force, board: SideBoard | None, given: Values) -> Report:
        bonuses, die = self._bonuses(force, board, str(given["fleet"])), int(given["die"] or 0)
        safe, distance = _rolls(str(given["safe"])), int(given["range"] or 0)
        if not safe:
            rolls = [(f"{roll}+", roll) for roll in range(2, die + 2)]
            table = _table("Whatever roll is needed", "Needs", rolls, bonuses, die)
            return Report("Enter your table to see losses by range", (), (table,), notes=NOTES)
        if distance > len(safe):
            raise Refused(
                f"Your table stops at range {len(safe)}. Add more rolls, or lower the range."
            )
        chances, size = losses(bonuses, safe[distance - 1], die), sum(bonuses.values())
        mean = _mean(bonuses, safe[distance - 1], die)
        bars = tuple(
            (str(lost), float(chance), percent(chance))
            for lost, chance in enumerate(chances)
            if chance >= WORTH_A_BAR
        )
        ranges = [(str(at), roll) for at, roll in enumerate(safe, 1)]
        return Report(
            f"At range {distance}, expect to lose {rounded(mean)} of {counted(size, 'ship')}",
            (("All arrive", exactly(chances[0])), ("None arrives", exactly(chances[-1]))),
            (_table("By range", "Range", ranges, bonuses, die),),
            (Chart(f"Ships lost at range {distance}", bars),),
            NOTES,
        )

    def _bonuses(self, force: Force, board: SideBoard | None, chosen: str) -> Bonuses:
        fleet = None if chosen == WHOLE_LIST else list(fleets_in(force))[int(chosen) - 1]
        found = Counter[int]()
        left = Counter(card.selection for card in board.cards_in_action()) if board else None
        for pick, copies in ships_in(force, fleet):
            if flying := copies if left is None else min(copies, left[pick.id]):
                found[pick.entry.rating(self.trait) or 0] += flying
        if not found.total():
            raise Refused("There is no ship here to send. Add one, or choose another fleet.")
        if found.total() > MOST_SHIPS_A_SIDE:
            raise TooLarge(
                f"Attrition is worked out for {MOST_SHIPS_A_SIDE} ships at most, and there are "
                f"{found.total():,}. Choose one fleet."
            )
        return dict(sorted(found.items()))


def losses(bonuses: Bonuses, needed: int, die: int) -> list[Fraction]:
    """The chance of losing no ship, one ship and so on."""
    # Counting the ways in whole numbers is far quicker than adding fractions.
    ways = [1]
    for bonus, ships in bonuses.items():
        safe = int(at_least(needed - bonus, die) * die)
        following = [0] * (len(ways) + ships)
        for lost in range(ships + 1):
            own = comb(ships, lost) * (die - safe) ** lost * safe ** (ships - lost)
            for before, earlier in enumerate(ways):
                following[before + lost] += own * earlier
        ways = following
    total = sum(ways)
    return [Fraction(number, total) for number in ways]


def _mean(bonuses: Bonuses, needed: int, die: int) -> Fraction:
    lost = (ships * (1 - at_least(needed - bonus, die)) for bonus, ships in bonuses.items())
    return sum(lost, Fraction())


def _table(
    title: str, first: str, rolls: Sequence[tuple[str, int]], bonuses: Bonuses, die: int
) -> Table:
    rows = []
    for label, needed in rolls:
        safe = {bonus: at_least(needed - bonus, die) for bonus in bonuses}
        whole = Fraction(prod(safe[bonus] ** ships for bonus, ships in bonuses.items()))
        mean = rounded(_mean(bonuses, needed, die))
        rows.append((label, *map(percent, safe.values()), percent(whole), mean))
    each = (f"A {bonus:+} ship arrives" if bonus else "A plain ship arrives" for bonus in bonuses)
    return Table(title, (first, *each, "All arrive", "Mean loss"), tuple(rows))


def _rolls(text: str) -> list[int]:
    words = re.findall(r"[^\s,;]+", text)
    if len(words) > MOST_RANGES:
        raise TooLarge(f"The table has {len(words):,} ranges; the limit is {MOST_RANGES}.")
    for word in words:
        if not re.fullmatch(r"[0-9]{1,2}\+?", word):
            raise Refused(
                f"“{word[:20]}” is not a roll. Give whole numbers up to {HIGHEST_ROLL}, with "
                "commas between them."
            )
    return [int(word.rstrip("+")) for word in words]
