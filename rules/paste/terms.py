"""What each run of a sentence's words is: a hull, a count, a setting, an option, a name."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from enum import Enum, auto

from rules.engine import values
from rules.engine.catalogue import Option
from rules.engine.roster import Value
from rules.paste import english
from rules.paste.spelling import singulars
from rules.paste.tokens import Kind, Token
from rules.paste.vocabulary import POINTS, YEAR, Meaning, Said, Vocabulary

LONGEST_RUN = 12
#: As in “EAS Kestrel”: what follows is a name, even if a hull is called the same.
PREFIXED = re.compile(r"[A-Z]{2,4} [A-Z][^A-Z\s]")


class Tag(Enum):
    HULL = auto()
    #: A number that can only be a count: “2x”, “two”, “a pair of”.
    COUNT = auto()
    NUMBER = auto()
    #: “Wing”, and “flight”.
    GROUP = auto()
    PIECE = auto()
    #: On a ship's line, this is its price, level or faction.
    SETTING = auto()
    OPTION = auto()
    NAME = auto()
    WORD = auto()
    MARK = auto()


@dataclass(slots=True, eq=False)
class Term:
    tag: Tag
    tokens: list[Token]
    #: None for a fraction or a range.
    number: int | None = None
    said: Said = field(default_factory=dict)
    options: dict[str, Value] = field(default_factory=dict)
    #: A hull's words.
    words: tuple[str, ...] = ()

    @property
    def key(self) -> str:
        return self.tokens[0].key

    @property
    def kind(self) -> Kind:
        return self.tokens[0].kind

    @property
    def misspelt(self) -> bool:
        return any(token.near for token in self.tokens)


class Tagger:
    """At each place it takes the longest reading."""

    def __init__(self, text: str, tokens: list[Token], vocabulary: Vocabulary) -> None:
        self.text, self.tokens, self.vocabulary = text, tokens, vocabulary

    def terms(self) -> Iterator[Term]:
        at, counted = 0, False
        while at < len(self.tokens):
            term = self._term(at, counted)
            yield term
            at, counted = at + len(term.tokens), term.tag in (Tag.COUNT, Tag.NUMBER)

    def _term(self, at: int, counted: bool) -> Term:
        token = self.tokens[at]
        if token.kind is Kind.QUOTE:
            return Term(Tag.NAME, [token])
        if token.kind is Kind.TIMES and self._is(at + 1, Kind.NUMBER):
            return self._take(Tag.COUNT, at, 2, self.tokens[at + 1].number)
        if token.kind not in (Kind.WORD, Kind.NUMBER):
            return Term(Tag.MARK, [token])
        phrase, hull = self._phrase(at), self._hull(at)
        if hull and (not phrase or len(hull.tokens) + counted > len(phrase.tokens)):
            return hull
        return phrase or self._number(at) or self._word(at)

    def _take(self, tag: Tag, at: int, size: int, number: int | None = None) -> Term:
        return Term(tag, self.tokens[at : at + size], number)

    def _key(self, at: int) -> str:
        return self.tokens[at].key if at < len(self.tokens) else ""

    def _is(self, at: int, kind: Kind) -> bool:
        return at < len(self.tokens) and self.tokens[at].kind is kind

    def _word(self, at: int) -> Term:
        token = self.tokens[at]
        if self.vocabulary.groups.intersection(singulars(token.key)):
            return Term(Tag.GROUP, [token])
        if english.PIECES.intersection(singulars(token.key)):
            return Term(Tag.PIECE, [token])
        prefixed = PREFIXED.match(self.text, token.start) and token.key not in english.COMMON
        return self._take(Tag.WORD, at, 2 if prefixed and self._is(at + 1, Kind.WORD) else 1)

    def _meanings(self, at: int) -> list[tuple[int, Meaning]]:
        """The phrases that start here, the longest first, each with where it ends."""
        key: tuple[str, ...] = ()
        found = []
        for end, token in enumerate(self.tokens[at : at + LONGEST_RUN], at + 1):
            if key and (token.kind is Kind.DASH or token.key in english.SILENT):
                continue
            key += (token.key,)
            if key not in self.vocabulary.phrase_starts:
                break
            if key in self.vocabulary.phrases:
                found.append((end, self.vocabulary.phrases[key]))
        return found[::-1]

    def _phrase(self, at: int) -> Term | None:
        for end, meaning in self._meanings(at):
            if labelled := self._labelled(at, end, meaning.labels):
                return labelled
            if meaning.name:
                return Term(Tag.HULL, self.tokens[at:end], words=meaning.name)
            if meaning.said or meaning.options:
                said = dict(meaning.said)
                size = end + (self._key(end) == "/" and self._is(end + 2, Kind.CLOSE))
                if self.vocabulary.level in said and self._is_size(size):
                    said[POINTS], end = {self.tokens[size].number}, size + 1
                tag = Tag.SETTING if said else Tag.OPTION
                return Term(tag, self.tokens[at:end], said=said, options=meaning.options)
        return None

    def _is_size(self, at: int) -> bool:
        """Whether a level's points are here, as in “Raid 5”, and not a count or a year."""
        if not self._is(at, Kind.NUMBER) or self._key(at + 1) in english.POINTS:
            return False
        number = self.tokens[at].number
        ships = self._is(at + 1, Kind.TIMES) or (self._hull(at + 1) and not self._meanings(at + 1))
        return not (ships or number is None or number in self.vocabulary.years)

    def _labelled(self, at: int, end: int, labels: list[Option]) -> Term | None:
        """A label and its value: “CQ5”, “Year: 2260”, “Squadron: Red”."""
        colon = self._key(end) in (":", "=")
        first = end + (self._is(end, Kind.DASH) or self._key(end) == "of")
        if not labels or first >= len(self.tokens):
            return None
        token, last = self.tokens[first], first
        found: list[tuple[Option, Value]] = []
        counts = self._is(first + 1, Kind.TIMES) and not self._is(first + 2, Kind.NUMBER)
        value: Value
        for option in labels:
            if option.type == "int" and token.number is not None and not counts:
                minus = self.text[max(0, token.start - 2) : token.start] == " -"
                value = -token.number if minus else token.number
            elif option.type == "dice" and values.split_dice(token.key):
                value = token.key
            elif option.type == "text" and colon and self._is_text(first):
                while self._is_text(last + 1):
                    last += 1
                value = self.text[token.start : self.tokens[last].end].strip('"\u201c\u201d')
            else:
                continue
            found.append((option, value))
        if not found or (first > end and self._hull(first + 1) and not self._meanings(first + 1)):
            return None
        return self._valued(self.tokens[at : last + 1], found)

    def _is_text(self, at: int) -> bool:
        plain = self._is(at, Kind.WORD) or self._is(at, Kind.QUOTE)
        return plain and self._key(at) not in self.vocabulary.proper

    def _valued(self, tokens: list[Token], found: list[tuple[Option, Value]]) -> Term:
        said = {option.key: {value} for option, value in found if not option.match}
        options = {option.key: value for option, value in found if option.match}
        return Term(Tag.SETTING if said else Tag.OPTION, tokens, said=said, options=options)

    def _number(self, at: int) -> Term | None:
        token, vocabulary = self.tokens[at], self.vocabulary
        article = token.key in english.ARTICLES
        if token.key in english.MULTIPLES and not self._is(at + 1, Kind.WORD):
            return self._take(Tag.COUNT, at, 1, english.MULTIPLES[token.key])
        if token.key == "times" and self._is(at + 1, Kind.NUMBER):
            return self._take(Tag.COUNT, at, 2, self.tokens[at + 1].number)
        if self._key(at + article) == "half":
            last = at + article + 1
            last += self._key(last) in english.ARTICLES
            if self._key(last) == "dozen":
                return self._take(Tag.COUNT, at, last + 1 - at, english.SETS["dozen"] // 2)
        if self._key(at + article) in english.SETS:
            return self._take(Tag.COUNT, at, 1 + article, english.SETS[self._key(at + article)])
        if token.kind is not Kind.NUMBER and token.number is None:
            return None
        number = token.number
        if number and (sets := english.SETS.get(self._key(at + 1).removesuffix("s"))):
            return self._take(Tag.COUNT, at, 2, number * sets)
        if self._is(at + 1, Kind.TIMES) and not self._is(at + 2, Kind.NUMBER):
            return self._take(Tag.COUNT, at, 2, number)
        if size := self._size(at):
            return size
        for end, meaning in self._meanings(at + 1):
            numeric = [(option, number) for option in meaning.labels if option.type == "int"]
            if numeric and not self._phrase(at + 1) and not self._hull(at + 1):
                return self._valued(self.tokens[at:end], list(numeric))
        if number in vocabulary.years:
            return Term(Tag.SETTING, [token], said={YEAR: {number}})
        return Term(Tag.NUMBER if token.kind is Kind.NUMBER else Tag.COUNT, [token], number)

    def _size(self, at: int) -> Term | None:
        """“5 points”, “5-pt Raid”, “5 Raid”, “5 Raid points”."""
        end, level = at + 1, self.vocabulary.level
        end += self._key(end) == "-" and self._key(end + 1) in english.POINTS
        unit = self._key(end) in english.POINTS
        said: Said = {POINTS: {self.tokens[at].number}}
        if not unit and (meanings := self._meanings(end)) and level in meanings[0][1].said:
            hull = self._hull(end)
            if (hull and len(hull.tokens) > 1) or self.tokens[at].number in self.vocabulary.years:
                return None
            said[level], end = meanings[0][1].said[level], meanings[0][0]
        elif not unit:
            return None
        end += self._key(end) in english.POINTS
        return Term(Tag.SETTING, self.tokens[at:end], said=said)

    def _hull(self, at: int) -> Term | None:
        """Words of one entry's name, in any order. After its proper name, any type will do."""
        vocabulary, end = self.vocabulary, at
        found: list[str] = []
        for place, token in enumerate(self.tokens[at : at + LONGEST_RUN], at):
            word = token.key
            if found and word in ("class", "type", "of", "the"):
                end = place + 1 if word in english.CLASS else end
                continue
            numeral = token.kind is Kind.NUMBER
            if token.kind is not Kind.WORD and not (numeral and found):
                break
            if word not in vocabulary.having and word not in english.TYPES:
                break
            if not found and word in english.COMMON and word not in vocabulary.proper:
                break
            if found and not vocabulary.in_one_name([*found, word]):
                loose = not (numeral or word in vocabulary.proper or word in english.COMMON)
                named = not vocabulary.proper.isdisjoint(found)
                if not (loose and named and end == place) or self._ends_hull(place):
                    break
            elif found and (self._is_option(place) or word in found):
                break
            found.append(word)
            end = place + 1
        return Term(Tag.HULL, self.tokens[at:end], words=tuple(found)) if found else None

    def _is_option(self, at: int) -> bool:
        plural = (self.tokens[end - 1].plural for end, m in self._meanings(at) if m.options)
        return any(plural)

    def _ends_hull(self, at: int) -> bool:
        """A level is part of a type only before another of its words: “war cruiser”."""
        meanings = self._meanings(at)
        if meanings and self._key(meanings[0][0]) not in english.TYPES:
            return True
        token = self.tokens[at]
        # “Advance” is a verb, and no slip for “advanced”.
        verb = token.key.startswith(self.text[token.start : token.end].lower())
        return bool(token.near) and (verb or token.key not in english.TYPES)
