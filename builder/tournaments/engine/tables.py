"""Which game goes on which table."""

from collections.abc import Sequence

from builder.tournaments.engine.field import Contender
from builder.tournaments.engine.matching import cheapest


def assign(games: Sequence[tuple[Contender, Contender]], tables: int = 0) -> list[int]:
    """A table for each game, of the hall's `tables` or as many as are needed.

    Fixed tables come first. Then as few players as possible get a table that they have had, and
    then the earlier games get the lower numbers.
    """
    given: dict[int, int] = {}
    for number, game in enumerate(games):
        fixed = (one.fixed_table for one in game if one.fixed_table not in given.values())
        if table := next(filter(None, fixed), None):
            given[number] = table
    rest = [number for number in range(len(games)) if number not in given]
    free = sorted(set(range(1, max(tables, len(games)) + 1)) - set(given.values()))
    # This many leave every game a table that is new to it, so further ones would go unused.
    free = free[: len(rest) + max((len(a.tables) + len(b.tables) for a, b in games), default=0)]
    costs = {
        (row, len(rest) + column): (
            games[number][0].tables.get(table, 0) + games[number][1].tables.get(table, 0),
            (row - column) ** 2,
        )
        for row, number in enumerate(rest)
        for column, table in enumerate(free)
    }
    for row, column in cheapest(len(rest) + len(free), costs):
        given[rest[row]] = free[column - len(rest)]
    return [given[number] for number in range(len(games))]
