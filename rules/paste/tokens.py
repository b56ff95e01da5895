"""A line as words, numbers and marks."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from enum import Enum, auto
from functools import lru_cache

from rules.engine.text import fold
from rules.paste import english


class Kind(Enum):
    QUOTE = auto()
    TIMES = auto()
    WORD = auto()
    NUMBER = auto()
    OPEN = auto()
    CLOSE = auto()
    COMMA = auto()
    DASH = auto()
    STOP = auto()


APOSTROPHES = "'`\u2018\u2019\u00b4\u02bc"
LETTERS = rf"[^\W\d_](?:[^\W\d_]|[\u0300-\u036f]|[{APOSTROPHES}](?=[^\W\d_]))*"
PATTERNS = (
    ("QUOTE", r'["\u201c\u201e\u00ab][^"\u201c\u201d\u00bb\t]{1,200}["\u201d\u201c\u00bb]'),
    ("QUOTE", r"(?<!\w)['\u2018\u2019]\w.{0,200}?['\u2019](?!\w)"),
    ("TIMES", r"(?<=\d)[xX]|[xX](?![^\W\d]|['\u2019-][^\W\d])|[\u00d7\u2715\u2716]"),
    ("TIMES", r"(?<=\d) ?\*|\*(?= ?\d)"),
    ("WORD", r"\d{0,3}[dD]\d{1,3}\b|\d{1,3}(?:st|nd|rd|th)\b|#\d{1,4}\b"),
    ("NUMBER", r"[0-9]{1,3}(?:,[0-9]{3}\b){1,3}|[0-9]+(?:[./-][0-9]+)*|[\u00bc-\u00be]"),
    ("WORD", rf"[wW]/(?!o\b)|{LETTERS}|[&+]"),
    ("OPEN", r"[(\[{]"),
    ("CLOSE", r"[)\]}]"),
    ("COMMA", r"[,;\u00b7\u2022]|(?<!:)//"),
    ("DASH", r"(?<![^\W_])-|-(?![^\W_])|(?<=\d)-|-(?=\d)|[\u2013\u2014\u2192:=|/@\t]"),
    ("STOP", r"[.!?\u2026](?![\w.!?])|\?"),
)
TOKEN = re.compile("|".join(f"({pattern})" for _, pattern in PATTERNS))
SIGNS = {"&": "and", "+": "plus", "w/": "with", "W/": "with"}


@dataclass(slots=True)
class Token:
    kind: Kind
    #: A word folded and spelt as the rules spell it; anything else as it was typed.
    key: str
    start: int
    end: int
    plural: bool = False
    #: For a misspelt word, all the words that are as near to it as `key` is.
    near: tuple[str, ...] = ()
    #: Written as “EAS” is, which is no plural.
    initials: bool = False

    @property
    def number(self) -> int | None:
        """A whole number, in figures or in words."""
        if self.kind is not Kind.NUMBER:
            return english.NUMBERS.get(self.key)
        digits = self.key.replace(",", "")
        return int(digits) if re.fullmatch("[0-9]{1,9}", digits) else None


@lru_cache(maxsize=20_000)
def _key(word: str) -> str:
    return SIGNS.get(word) or fold(re.sub(f"[{APOSTROPHES}]", "", word)).replace(" ", "")


def words(text: str) -> list[str]:
    """The words of a name, without those that people leave out."""
    found = fold(re.sub(f"[{APOSTROPHES}]", "", text)).replace("_", " ").split()
    return [word for word in found if word not in english.SILENT] or found


def tokenise(text: str) -> Iterator[Token]:
    last = ""
    for found in TOKEN.finditer(text):
        kind, key = Kind[PATTERNS[(found.lastindex or 1) - 1][0]], found[0]
        if kind is Kind.WORD:
            key = key if key[0] == "#" else _key(key)
        elif key == "." and (last in english.SHORTENED or (len(last) == 1 and last.isalpha())):
            continue
        last = key if kind is Kind.WORD else ""
        yield Token(kind, key, *found.span(), initials=len(key) < 4 and found[0].isupper())


def sentences(tokens: list[Token]) -> Iterator[list[Token]]:
    """Each with the mark that ends it. One inside brackets ends nothing."""
    start = depth = 0
    for at, token in enumerate(tokens, 1):
        depth = max(0, depth + (token.kind is Kind.OPEN) - (token.kind is Kind.CLOSE))
        if (token.kind is Kind.STOP and not depth) or at == len(tokens):
            yield tokens[start:at]
            start = at
