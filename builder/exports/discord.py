"""A list as Discord messages. Pasted together, they read back as the list."""

import re
from collections.abc import Iterator
from dataclasses import replace

from builder.exports import text
from builder.lists.evaluation import EvaluatedList
from rules.paste import keywords

LONGEST_MESSAGE = 2_000
#: What is left of a message after its number.
ROOM = LONGEST_MESSAGE - len(keywords.PART.format(9_999, 9_999)) - 1
MARKDOWN = text.STYLES["md"]


def _escape(words: str) -> str:
    # A colon can start an emoji or a link. A backslash does not stop a mention from pinging, but
    # a zero-width space does.
    return re.sub(r":(?=\S)", r"\\:", MARKDOWN.escape(words)).replace("@", "@\u200b")


STYLE = replace(MARKDOWN, name="Discord", escape=_escape, heading="**{}**", paragraph="{}")


def length(message: str) -> int:
    """In UTF-16 units, the strictest way to count: most emoji are two."""
    return len(message.encode("utf-16-le")) // 2


def messages(evaluated: EvaluatedList) -> list[str]:
    whole = text.write(evaluated, STYLE)
    if length(whole) <= LONGEST_MESSAGE:
        return [whole]
    parts = [""]
    for piece in _pieces(whole):
        if length(parts[-1] + piece) > ROOM:
            parts.append("")
        parts[-1] += piece
    return [
        keywords.PART.format(number, len(parts)) + "\n" + part.lstrip("\n")
        for number, part in enumerate(parts, 1)
    ]


def _pieces(whole: str) -> Iterator[str]:
    """Each unit with what it holds and any heading above it, if that fits in one message."""
    for unit in re.findall(r"\n*(?:\*\*.*\n)?.*\n(?: .*\n)*", whole):
        if length(unit) <= ROOM:
            yield unit
        else:
            for line in unit.splitlines(keepends=True):
                yield from _broken(line)


def _broken(line: str) -> Iterator[str]:
    """A line in pieces that each fill a message. An escape stays with what it escapes."""
    piece, size = "", 0
    for letter in re.findall(r"\\.|@\u200b|.", line.removesuffix("\n")):
        if size + length(letter) > ROOM - len(keywords.BREAK) - 1:
            yield f"{piece}{keywords.BREAK}\n"
            piece, size = keywords.BREAK, len(keywords.BREAK)
        piece, size = piece + letter, size + length(letter)
    yield f"{piece}\n"
