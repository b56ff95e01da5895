"""The heading of a table, which says what each cell of its rows holds."""

import re

from rules.paste import english
from rules.paste.tokens import words
from rules.paste.vocabulary import Vocabulary

LONGEST_HEADING = 3


def separator(cells: str) -> str:
    return next((mark for mark in "\t;" if mark in cells), ",")


def columns(cells: str, vocabulary: Vocabulary) -> list[str]:
    """Keys of `english.COLUMNS` or of options, or "unknown". Empty if the line is no heading."""
    headings = cells.split(separator(cells))
    if sum(map(bool, headings)) < 2 or re.search(r"\d", cells):
        return []
    if any(len(heading.split()) > LONGEST_HEADING for heading in headings):
        return []
    if any(word in vocabulary.proper - english.COLUMNS["hull"] for word in words(cells)):
        return []
    found = [_column(heading.strip(), vocabulary) for heading in headings]
    if "hull" not in found and "name" in found:
        found[found.index("name")] = "hull"
    hulls = [at for at, column in enumerate(found) if column == "hull"]
    # Beside “Class”, the column “Ship” holds names.
    if len(hulls) == 2 and "name" not in found and "class" in headings[hulls[1]].lower():
        found[hulls[0]] = "name"
    unknown = sum(
        column == "unknown" and bool(text) for column, text in zip(found, headings, strict=True)
    )
    return found if hulls and 2 * unknown < len(found) else []


def _column(heading: str, vocabulary: Vocabulary) -> str:
    own = words(heading)
    if heading == "#":
        return "number"
    meaning = vocabulary.phrases.get(tuple(vocabulary.spelling.plain(own)))
    if option := next((o for o in meaning.labels if o.match), None) if meaning else None:
        return option.key
    return next(
        (key for key, known in english.COLUMNS.items() if known.intersection(own)), "unknown"
    )
