"""A last check on a reading: a line with a word that was neither understood nor kept."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator

from rules.paste import english
from rules.paste.lines import COLUMNS, Line
from rules.paste.markup import Row
from rules.paste.result import Item
from rules.paste.slots import IDLE
from rules.paste.terms import Tag

#: These do their work in the reading, and need not be kept.
UNDERSTOOD = frozenset().union(
    *(IDLE, english.AND, english.WITH, english.SORTING, english.TOTALS, english.DESCRIPTIONS),
    *(english.SHARES, english.STANDARD),
)


def leftovers(lines: list[Line], items: list[Item], kept: Iterable[str]) -> Iterator[Row]:
    """`kept` is what the list as a whole holds: its name and notes."""
    everywhere, on_line = _words(kept), defaultdict[int, set[str]](set)
    for item in items:
        shown = [item.text] * (item.kind in ("ambiguous", "unread"))
        options = map(str, item.options.values())
        on_line[item.number] |= _words([*item.names, item.notes, *options, *shown])
    # A line that lists no ship may have added to any ship near it.
    anywhere = set[str]().union(*on_line.values())
    for line in lines:
        odd = _words(
            line.row.cells[term.tokens[0].start : term.tokens[-1].end]
            for sentence in line.sentences
            for term in sentence.terms
            if term.tag is Tag.NAME or (term.tag is Tag.WORD and term.key not in UNDERSTOOD)
        )
        odd |= _words(s.label.text for s in line.sentences if s.label) - UNDERSTOOD
        if line.label == COLUMNS:
            odd = _words([line.row.text]).difference(UNDERSTOOD, *english.COLUMNS.values())
        if odd - everywhere - (on_line[line.row.number] if line.lists else anywhere):
            yield line.row


def _words(texts: Iterable[str]) -> set[str]:
    return {word for text in texts for word in re.findall(r"\w+", text.casefold())}
