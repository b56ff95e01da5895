"""Games of one's own, read from spreadsheets."""

from builder.core.spreadsheets import write_workbook
from builder.houserules.gamesheet import example, reader, tables
from builder.houserules.services.own_games import Basics, blank

EXAMPLE = write_workbook(example.SHEETS)


def reading(source, base=None):
    """The game and the report. `source` is a file, a CSV text, or rows by sheet."""
    data = write_workbook(source) if isinstance(source, dict) else source
    book = tables.read(data.encode() if isinstance(data, str) else data)
    return reader.game(book, base or blank(Basics("Ours"))), book.report


def game_from(source, base=None):
    game, report = reading(source, base)
    assert report.faults == []
    return game


def example_game(name):
    return reader.game(tables.read(EXAMPLE), blank(Basics(name)), name)
