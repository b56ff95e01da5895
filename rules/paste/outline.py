"""The first pass over a text: which lines are its name, settings, headings and entries."""

import re
from dataclasses import dataclass, field
from itertools import pairwise

from rules.engine import values
from rules.engine.limits import TooLarge
from rules.engine.roster import Value
from rules.engine.text import listed, titled
from rules.paste import keywords
from rules.paste.candidates import take_hints
from rules.paste.headers import POINTS, Said, as_settings, header, labelled, parts
from rules.paste.markup import Row
from rules.paste.mentions import Mention, mentions
from rules.paste.result import Item, Kind
from rules.paste.vocabulary import FACTION, GAME, Fit, Vocabulary, words

#: Lines that an export, or a player, works out from the list. They are passed over.
DERIVED = re.compile(
    rf"(?:{keywords.LEGAL}|{keywords.NOT_LEGAL}|{keywords.FACTS}|{keywords.LIST_COSTS}"
    r"|Error|Warning|Player-priced|Prices missing from the total"
    r"|House rules?|Totals?)\b ?:|Total\b[ =]*\d",
    re.IGNORECASE,
)
#: The limit on lines that match no name exactly, since each needs a fuzzy search of all names.
MOST_UNCLEAR = 300


@dataclass
class Wanted:
    """A mention, under the headings that were in force on its line."""

    row: Row
    mention: Mention
    part: int
    factions: set[Value]
    level: str


def is_export(rows: list[Row]) -> bool:
    has_verdict = any(keywords.VERDICT_LINE.match(row.text) for row in rows)
    return has_verdict and any(row.text.startswith(f"{keywords.RULES}: ") for row in rows)


@dataclass
class Outline:
    vocabulary: Vocabulary
    rows: list[Row]
    name: str = ""
    notes: list[str] = field(default_factory=list)
    said: Said = field(default_factory=dict)
    items: list[Item] = field(default_factory=list)
    wanted: list[Wanted] = field(default_factory=list)
    game_named: bool = False
    unclear: int = 0
    factions: set[Value] = field(default_factory=set)
    level: str = ""
    #: The factions that headings name.
    sections: list[set[Value]] = field(default_factory=list)

    def __post_init__(self) -> None:
        self.exported = is_export(self.rows)
        self.headers = {row.number: header(row.text, self.vocabulary) for row in self.rows}
        rows = [row for row in self.rows if re.search(r"\w", row.text)]
        title = self._title(rows)
        # The full settings come first: an export's headline only sums them up.
        settings = f"{keywords.SETTINGS}: "
        for row in sorted(self.rows, key=lambda row: not row.text.startswith(settings)):
            if row is title:
                self.name = "" if row.whole == keywords.UNTITLED else row.whole
                self._add(row, "name", "The list's name")
            elif not re.search(r"\w", row.text):
                self._add(row, "comment", "Layout")
            elif not self._keyword(row):
                self._line(row, first=row is rows[0], rows=rows)

    def _title(self, rows: list[Row]) -> Row | None:
        if not self.exported:
            return None
        for row, following in pairwise(rows[:6]):
            if self.headers[following.number] and not (
                following.stressed or following.text.endswith(":")
            ):
                return row
            if following.bulleted:
                break
        first = self.rows[0]
        return None if re.match(r"\d+x ", first.text) and first.bulleted else first

    def _add(self, row: Row, kind: Kind, meaning: str) -> bool:
        self.items.append(Item(row.number, row.raw, kind, meaning))
        return True

    def _keyword(self, row: Row) -> bool:
        word, _, rest = row.text.partition(": ")
        catalogue = self.vocabulary.catalogue
        settings, named = catalogue.settings, keywords.RulesLine.parse(row.text)
        if named and named.means(catalogue.name, catalogue.version, catalogue.digest):
            self.game_named = True
            return self._add(row, "setting", rest)
        if word == keywords.RULES and not header(rest, self.vocabulary):
            in_use = f"{catalogue.name}, version {catalogue.version}"
            return self._add(row, "unread", f"these are not the rules in use ({in_use}).")
        if word == keywords.SETTINGS:
            found = [labelled(part, settings, loose=False) for part in parts(rest)]
            if not all(found):
                return self._add(row, "unread", "one of these settings is not in the rules.")
            return self._set(row, {key: {value} for key, value in filter(None, found)})
        if word == "Event format":
            self.notes.append(row.text)
            return self._add(row, "comment", "Kept in the notes. Its restrictions do not apply.")
        if DERIVED.match(row.text) or (word == "Note" and self.exported):
            return self._add(row, "comment", "Worked out again from the list")
        if word.lower() in ("name", "list name", "title") and rest and not self.name:
            self.name = rest
            return self._add(row, "name", "The list's name")
        if note := re.match(r"(?i)(?:notes?:|//|#(?!\d)) ?(.*)", row.text):
            self.notes.append(note[1])
            return self._add(row, "comment", "Kept in the notes")
        if setting := labelled(row.text, settings, loose=True):
            return self._set(row, {setting[0]: {setting[1]}})
        return False

    def _line(self, row: Row, first: bool, rows: list[Row]) -> bool:
        vocabulary, said = self.vocabulary, self.headers[row.number]
        found = mentions(row.text, vocabulary, self.exported)
        exact = bool(found) and all(not m.typo and min(m.fits.values()) < Fit.PART for m in found)
        self.unclear += 0 if exact or said else len(found) or 1
        if self.unclear > MOST_UNCLEAR:
            raise TooLarge(f"Over {MOST_UNCLEAR} lines name no entry exactly. Paste only the list.")
        named = exact and min(found[0].fits.values()) <= Fit.CLASS
        if said and not (named or (exact and found[0].counted)):
            return self._header(row, said)
        if exact and row.raw.startswith("# "):
            return self._add(row, "unread", "remove the “#” if this is part of the list.")
        bare = not row.bulleted and not re.search(r"\d", row.text)
        if bare and (row.stressed or row.text.endswith(":")):
            group = words(row.text) in (["fighters"], ["wings"], ["ships"], ["allies"])
            if self.exported or group or (row.text.endswith(":") and self._is_chat(row)):
                self.factions, self.level = set(), ""
                return self._add(row, "heading", "A heading")
        start, _, rest = row.text.partition(": ")
        if (lead := header(start, vocabulary)) and (
            after := mentions(rest, vocabulary, self.exported)
        ):
            self._header(row, lead, heading=True)
            return self._want(row, after)
        if exact or (found and not (first and found[0].doubtful and self._titled(row))):
            return self._want(row, found)
        if first and self._titled(row):
            return True
        if first and bare and (row.stressed or (rows[1:] and self.headers[rows[1].number])):
            self.name = row.whole
            return self._add(row, "name", "The list's name")
        if bare and self._is_chat(row) and re.search(r"[.!?]$", row.text):
            self.notes.append(row.text)
            return self._add(row, "comment", "Kept in the notes")
        return self._add(row, "unread", "this is no entry or setting that the rules know.")

    def _is_chat(self, row: Row) -> bool:
        """No word of it is, or is nearly, the name of an entry, a faction or a setting."""
        own, vocabulary = words(row.text), self.vocabulary
        pairs = map("".join, pairwise(own))
        return len(own) < 100 and not any(
            vocabulary.phrase(word)
            or min(vocabulary.exact(word).values(), default=Fit.PART) < Fit.PART
            or (len(word) > 4 and vocabulary.near(word, 1))
            for word in (*own, *pairs)
        )

    def _titled(self, row: Row) -> bool:
        """Reads a first line such as “Coriana VI - 7pt Raid”."""
        name, *rest = re.split(r" [-\u2013\u2014|] |: | \(", row.text, maxsplit=1)
        said = header(rest[0], self.vocabulary) if rest else None
        if not said or POINTS not in said or row.bulleted or name[:1].isdigit():
            return False
        if own := header(name, self.vocabulary):
            return self._header(row, own | said)
        self.name = name.strip('"\u201c\u201d')
        return self._header(row, said)

    def _header(self, row: Row, said: Said, heading: bool = False) -> bool:
        level = self.vocabulary.level
        self.game_named |= GAME in said
        heading = heading or row.text.endswith(":")
        if said.keys() == {FACTION} and (self.vocabulary.levels or self.exported):
            named = self.vocabulary.fleet in self.said
            if heading or named or self.wanted or self.exported:
                self.factions, self.level = said[FACTION], ""
                self.sections.append(said[FACTION])
                names = map(self.vocabulary.catalogue.faction_name, sorted(map(str, said[FACTION])))
                return self._add(row, "heading", listed(names, "or"))
        costed = said.keys() == {level, POINTS} and bool(re.match(r"[^\d]+[(\[]\d", row.text))
        if said.keys() == {level} or costed:
            others = (h for n, h in self.headers.items() if n != row.number)
            priority = "priority" in words(row.text) and level not in self.said
            plain = heading and not costed
            if not priority and (plain or self.wanted or any(h and level in h for h in others)):
                self.level = str(*said[level])
                return self._add(row, "heading", f"Level: {titled(self.level)}")
        return self._set(row, as_settings(said, self.vocabulary))

    def _set(self, row: Row, said: Said) -> bool:
        settings, agreed = self.vocabulary.catalogue.settings, {}
        for key, meant in said.items():
            earlier = self.said.get(key, meant)
            wrong = not any(values.accepts(settings[key], value) for value in earlier)
            agreed[key] = earlier if wrong else earlier & meant
            if not agreed[key]:
                label = settings[key].label
                return self._add(row, "unread", f"another line sets “{label}” differently.")
        self.said |= agreed
        phrases = (
            listed(sorted(values.phrase(settings[key], value) for value in meant), "or")
            for key, meant in agreed.items()
        )
        return self._add(row, "setting", " · ".join(phrases) or "The game")

    def _want(self, row: Row, found: list[Mention]) -> bool:
        for part, mention in enumerate(found):
            take_hints(mention, self.vocabulary)
            self.wanted.append(Wanted(row, mention, part, self.factions, self.level))
        return True
