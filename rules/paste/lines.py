"""Each row on its own: a labelled line, a table's heading, or sentences."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from functools import cached_property
from itertools import pairwise

from rules.engine.limits import TooLarge
from rules.paste import exports, keywords, tables
from rules.paste.grammar import Grammar
from rules.paste.markup import Row
from rules.paste.mentions import Mention
from rules.paste.sentences import Sentence
from rules.paste.slots import Slots
from rules.paste.terms import Tag, Tagger, Term
from rules.paste.tokens import sentences, tokenise
from rules.paste.vocabulary import Vocabulary

#: The limit on typed text. The lines of our own exports do not count towards it.
MOST_TYPED = 40_000
LONGEST_SENTENCE = 2_000
MOST_PIECES = 50
#: Lines that an export works out from the list.
DERIVED = (
    *(keywords.LEGAL, keywords.NOT_LEGAL, keywords.FACTS, keywords.LIST_COSTS, keywords.LEFT_OUT),
    keywords.ASSUMED,
    *("Error", "Warning", "Player-priced", "Prices missing from the total"),
    *("House rule", "House rules"),
)
#: The labels of lines, besides those in `keywords`.
EVENT, TITLE, HEADLINE, COLUMNS = "Event format", "title", "headline", "columns"
DERIVED_LINE, DEPARTED = "derived", "departed"
LABELS = {
    **dict.fromkeys((label.lower() for label in DERIVED), DERIVED_LINE),
    **dict.fromkeys(("name", "list name", "fleet name", "title"), keywords.NAME),
    **dict.fromkeys(("note", "notes"), keywords.NOTES),
    **{word.lower(): word for word in (keywords.RULES, keywords.SETTINGS, keywords.PLAYER, EVENT)},
}


@dataclass(eq=False)
class Line:
    row: Row
    #: What a labelled line is, and what follows its label.
    label: str = ""
    value: str = ""
    sentences: list[Sentence] = field(default_factory=list)
    #: It is the first with any words. The next line, and the next that lists ships.
    first: bool = False
    below: "Line | None" = None
    ahead: "Line | None" = None
    #: The number of the last line above it that has any words.
    above: int = 0

    @property
    def next_ship(self) -> Mention | None:
        sentences = self.ahead.sentences if self.ahead else []
        return next((sentence.mentions[0] for sentence in sentences if sentence.mentions), None)

    @cached_property
    def lists(self) -> bool:
        return any(sentence.mentions and not sentence.prose for sentence in self.sentences)


def check_length(characters: int) -> None:
    if characters > MOST_TYPED:
        raise TooLarge(
            f"A typed list can have at most {MOST_TYPED:,} characters. Paste only the list."
        )


def terms_of(text: str, vocabulary: Vocabulary) -> Iterator[list[Term]]:
    """The terms of each sentence."""
    for tokens in sentences(list(tokenise(text))):
        if tokens[-1].end - tokens[0].start > LONGEST_SENTENCE:
            raise TooLarge(
                f"A sentence can have at most {LONGEST_SENTENCE:,} characters. "
                "Put each ship or unit on a line of its own."
            )
        yield list(Tagger(text, list(vocabulary.spelling.respell(tokens)), vocabulary).terms())


def lines(rows: list[Row], vocabulary: Vocabulary) -> list[Line]:
    found = list(_lines(rows, vocabulary))
    for below, line in pairwise(reversed(found)):
        line.below, line.ahead = below, below if below.lists else below.ahead
    worded = [line for line in found if re.search(r"\w", line.row.text)]
    for above, line in pairwise(worded):
        line.above = above.row.number
    if worded:
        worded[0].first = True
    return found


def _split_note(cells: str, vocabulary: Vocabulary) -> tuple[str, str]:
    """“//” opens a ship's note, unless it only parts settings, counts or more ships."""
    pieces = cells.split(" // ", MOST_PIECES)
    if len(pieces) == 1 or len(cells) > LONGEST_SENTENCE:
        return pieces[0], " // ".join(pieces[1:])
    tagged = [[t for terms in terms_of(piece, vocabulary) for t in terms] for piece in pieces]
    hulls = [[t for t in terms if t.tag is Tag.HULL and not t.misspelt] for terms in tagged]
    slots, end = Slots(cells, vocabulary), len(pieces)
    first = next((at for at, found in enumerate(hulls, 1) if found), 0)
    while end > max(first, 1) and slots.stray(
        [t for t in tagged[end - 1] if t not in hulls[end - 1]]
    ):
        end -= 1
    return " // ".join(pieces[:end]), " // ".join(pieces[end:])


def _lines(rows: list[Row], vocabulary: Vocabulary) -> Iterator[Line]:
    exported = exports.is_export(rows)
    title, headline = exports.opening(rows) if exported else (None, None)
    columns: list[str] = []
    separator, typed = "\t", 0
    for row in rows:
        word, colon, rest = row.text.partition(":")
        label = LABELS.get(word.lower(), "") if colon else ""
        if row is title:
            yield Line(row, TITLE, row.whole)
        elif label:
            yield Line(row, DERIVED_LINE if exported and word == "Note" else label, rest.strip())
        elif exported and exports.is_departed(row.text):
            yield Line(row, DEPARTED)
        elif row.text.startswith("//"):
            yield Line(row, keywords.NOTES, row.text[2:].strip())
        elif (exported or " · " in row.text) and (found := exports.mention(row.text, vocabulary)):
            yield Line(row, sentences=[Sentence(row.text, [], [found])])
        elif heading := tables.columns(row.cells, vocabulary):
            columns, separator = heading, tables.separator(row.cells)
            yield Line(row, COLUMNS)
        else:
            text, note = _split_note(row.cells, vocabulary)
            check_length(typed := typed + len(text))
            tabled = columns and (
                separator in text
                and (text.count(separator) + 1 == len(columns) or re.search(r"[|\t]", row.raw))
            )
            text = text.replace(separator, "\t") if tabled else text
            row = replace(row, indent=0, cells=text) if tabled else row
            parsed = [
                Grammar(text, terms, vocabulary, columns if tabled else ()).parse()
                for terms in terms_of(text, vocabulary)
            ]
            yield Line(row, HEADLINE if row is headline else "", note, parsed)
