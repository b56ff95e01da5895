"""The units that a cell names, by their own names or by a type, a trait or a faction.

A word that could mean two things is told apart by a prefix, as in “Type: Scout”. Prefixed lines
narrow each other: “Type: Hero” above “Faction: Orcs” means the heroes of that faction.
"""

import re
from collections import defaultdict
from contextlib import suppress

from rapidfuzz import process

from builder.houserules.gamesheet import names
from builder.houserules.services.own_games import same
from rules.engine.catalogue import Catalogue, Entry, Match
from rules.engine.limits import Refused
from rules.engine.text import listed

PARTS = {"entries": "Unit", "kinds": "Type", "traits": "Trait", "factions": "Faction"}
PREFIX = re.compile(r"(unit|type|trait|faction)s?\s*:(.+)", re.IGNORECASE)
EVERY = ("All units", "Units", "All", "Any", "Any unit", "Models")
Meaning = tuple[str, tuple[str, ...]]


class Vocabulary:
    def __init__(self, catalogue: Catalogue) -> None:
        self.catalogue = catalogue
        #: For each part of a match, the keys that a word stands for.
        self.words: dict[str, dict[str, dict[str, None]]] = {p: defaultdict(dict) for p in PARTS}
        self.types: dict[str, str] = {}
        for entry in catalogue.entries:
            for name in (entry.name, self._in_full(entry)):
                self.words["entries"][same(name)][entry.key] = None
            self.types.setdefault(entry.kind, entry.group or entry.kind)
            self.words["kinds"][same(entry.group or entry.kind)][entry.kind] = None
            for trait in entry.traits:
                self.words["traits"][same(trait)][trait] = None
        for faction in catalogue.factions:
            self.words["factions"][same(faction.name)][faction.key] = None

    def match(self, text: str, factions: tuple[str, ...] = ()) -> Match:
        """A name that several factions use means the unit of `factions`, if they have one."""
        found = [PREFIX.fullmatch(line) for line in names.lines(text)]
        if (prefixed := [one for one in found if one]) and len(prefixed) == len(found):
            parts: dict[str, list[str]] = defaultdict(list)
            for one in prefixed:
                part = next(p for p, word in PARTS.items() if same(word) == same(one[1]))
                for name in self.items(one[2], "or"):
                    parts[part] += self._meaning(name, factions, part)[1]
            return Match.model_validate(parts)
        if same(text) in map(same, EVERY) and not self._meanings(text):
            return Match()
        meanings = [self._meaning(name, factions) for name in self.items(text, "or|and|&")]
        if not meanings:
            raise Refused("Name a unit, a type, a trait or a faction.")
        if len({part for part, _ in meanings}) > 1:
            meanings = [("entries", self._covered(meaning)) for meaning in meanings]
        keys = dict.fromkeys(key for _, some in meanings for key in some)
        return Match.model_validate({meanings[0][0]: list(keys)})

    def items(self, text: str, joiners: str) -> list[str]:
        """The names in the text. One that has a comma or a joiner in it is kept whole."""
        if self.knows(text):
            return [text.strip()]
        between = re.compile(rf"(?:^|\s+)(?:{joiners})\s+", re.IGNORECASE)
        parts = ([name] if self.knows(name) else between.split(name) for name in names.split(text))
        return [name for some in parts for name in some if name]

    def knows(self, name: str) -> bool:
        return bool(self._meanings(name))

    def factions(self, text: str) -> tuple[str, ...]:
        found = (self._meaning(name, (), "factions") for name in self.items(text, "or|and|&"))
        return tuple(key for _, keys in found for key in keys)

    def text(self, match: Match) -> str:
        """The words that `match` reads back as this match, in their shortest form."""
        parts = {
            part: names.joined(self._name(part, key) for key in keys)
            for part in PARTS
            if (keys := [key for key in getattr(match, part) if self._name(part, key)])
        }
        short = "".join(parts.values()) or EVERY[0]
        with suppress(Refused):
            # Without a prefix, “A, B” in a requirement would ask for each of them.
            if not parts or (len(parts) == 1 and self._is_one(short, match)):
                return short
        return "\n".join(f"{PARTS[part]}: {text}" for part, text in parts.items())

    def _is_one(self, text: str, match: Match) -> bool:
        return len(names.split(text)) == 1 and self.match(text) == match

    def _name(self, part: str, key: str) -> str:
        if part != "entries":
            known = {"kinds": self.types.get(key, ""), "traits": key}
            return known[part] if part in known else self.catalogue.faction_name(key)
        if (entry := self.catalogue.entry.get(key)) is None:
            return ""
        return self._in_full(entry) if len(self.words[part][same(entry.name)]) > 1 else entry.name

    def _in_full(self, entry: Entry) -> str:
        return f"{entry.name} ({self.catalogue.name_of(entry.faction) or 'any faction'})"

    def _meanings(self, name: str, only: str = "") -> list[Meaning]:
        """As it is written, or else as a plural or a singular."""
        word = same(name)
        stems = [word.removesuffix("s"), word.removesuffix("es"), re.sub("ies$", "y", word)]
        for forms in ([word], [*stems, f"{word}s", f"{word}es", re.sub("men$", "man", word)]):
            found = [
                (part, tuple(self.words[part][form]))
                for part in ([only] if only else PARTS)
                for form in dict.fromkeys(forms)
                if form in self.words[part]
            ]
            if found:
                return found
        return []

    def _meaning(self, name: str, factions: tuple[str, ...], only: str = "") -> Meaning:
        meanings = self._meanings(name, only)
        if not meanings:
            parts = [only] if only else list(PARTS)
            kinds = listed((PARTS[part].lower() for part in parts), "or")
            labels = {self._name(p, k) for p in parts for ks in self.words[p].values() for k in ks}
            labels |= {entry.name for entry in self.catalogue.entries if "entries" in parts}
            near = process.extractOne(name, sorted(labels), processor=same, score_cutoff=75)
            hint = f" Did you mean “{near[0]}”?" if near else ""
            raise Refused(f"There is no {kinds} called “{name[:60]}”.{hint}")
        if len({frozenset(self._covered(meaning)) for meaning in meanings}) > 1:
            ways = (f"“{PARTS[part]}: {self._name(part, keys[0])}”" for part, keys in meanings)
            raise Refused(f"“{name}” could mean more than one thing. Write {listed(ways, 'or')}.")
        part, keys = meanings[0]
        if part == "entries" and factions:
            entry = self.catalogue.entry
            keys = tuple(key for key in keys if entry[key].faction in ("", *factions)) or keys
        return part, keys

    def _covered(self, meaning: Meaning) -> tuple[str, ...]:
        match = Match.model_validate(dict([meaning]))
        return tuple(entry.key for entry in self.catalogue.covered(match))
