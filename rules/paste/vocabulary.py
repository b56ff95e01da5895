"""The words by which people call a catalogue's entries, factions, settings and options."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator
from dataclasses import dataclass, field
from enum import IntEnum
from typing import NamedTuple

from rules.engine.catalogue import Catalogue, Entry, Option
from rules.engine.protocol import Evaluator
from rules.engine.roster import Roster, Selection, Value
from rules.paste import english
from rules.paste.spelling import Spelling
from rules.paste.tokens import Kind, tokenise, words

#: Each setting that a text speaks of, with the values that it may mean.
Said = dict[str, set[Value]]
FACTION, GAME, POINTS, YEAR, SCENARIO = "@faction", "@game", "points", "year", "scenario"
YEARS_AFTER_THE_LAST_SHIP = 30


class Extent(IntEnum):
    """How much of “Omega-class Pulse Destroyer” a text gives."""

    WHOLE = 0
    CLASS = 1  # Omega
    START = 2  # Omega Pulse
    PART = 3  # Pulse Destroyer


class Fit(NamedTuple):
    #: How many of the text's words are not in the entry's name.
    wrong: int
    extent: Extent


@dataclass
class Meaning:
    """All that a run of words may stand for."""

    said: Said = field(default_factory=dict)
    options: dict[str, Value] = field(default_factory=dict)
    #: The settings and options that it is the label of, when a value follows.
    labels: list[Option] = field(default_factory=list)
    #: The words of an entry whose name holds marks or everyday words.
    name: tuple[str, ...] = ()


class Vocabulary:
    def __init__(self, catalogue: Catalogue, evaluator: Evaluator) -> None:
        self.catalogue, self.evaluator = catalogue, evaluator
        entries = catalogue.entries
        self.levels = {entry.level for entry in entries} - {""}
        #: Words for what is bought several at a time, such as a wing.
        kinds = {entry.kind for entry in entries if entry.per_purchase > 1}
        self.groups = english.GROUPS | kinds - {e.kind for e in entries if e.per_purchase == 1}
        #: The settings that name the list's faction and its level.
        self.fleet = self._setting_of(set(catalogue.faction))
        self.level = self._setting_of(self.levels)
        years = [year for e in entries for year in (e.service_from, e.service_to) if year]
        dated = years and YEAR in catalogue.settings
        self.years = (
            range(max(min(years), max(years) - 500), max(years) + YEARS_AFTER_THE_LAST_SHIP)
            if dated
            else range(0)
        )

        self.names = {entry.key: _name(entry) for entry in entries}
        self.titled = defaultdict[str, list[str]](list)
        self.having = defaultdict[str, set[str]](set)
        for entry in entries:
            self.titled[" ".join(entry.name.split())].append(entry.key)
            for word in self.names[entry.key]:
                self.having[word].add(entry.key)
        self._classes = {e.key: set(words(e.name.partition("-class ")[0])) for e in entries}
        types = {word for e in entries for word in words(e.name.partition("-class ")[2])}
        #: The words that tell a hull, as opposed to its type.
        self.proper = {name[0] for name in self.names.values() if name} - types - english.TYPES

        phrases = list(self._phrases())
        self.spelling = Spelling(self.names.values(), (words(text) for text, _ in phrases))
        self.phrases: dict[tuple[str, ...], Meaning] = {}
        for text, meaning in phrases:
            self._learn(text, meaning)
        self.phrase_starts = {key[:end] for key in self.phrases for end in range(1, len(key) + 1)}
        self.members: dict[Value, set[str]] = {}
        for entry in entries:
            self.members.setdefault(entry.faction, set()).add(entry.key)
        self._held: dict[str, set[str]] = {}
        self._offered: dict[Value, set[str]] = {}

    def fits(self, typed: Collection[str]) -> dict[str, Fit]:
        """The entries that these words may name. Only a word for its type may be wrong."""
        given = set(typed)
        needed = [self.having.get(word, set()) for word in given & self.proper or given]
        found = {}
        for key in sorted(set.intersection(*needed)) if needed else ():
            name, wrong = self.names[key], given.difference(self.names[key])
            if self.catalogue.entry[key].per_purchase > 1:
                wrong.discard(english.SMALL_CRAFT)
            if given.issuperset(name):
                extent = Extent.WHOLE
            elif given - wrong == self._classes[key]:
                extent = Extent.CLASS
            else:
                extent = Extent.START if name[0] in given & self.proper else Extent.PART
            found[key] = Fit(len(wrong), extent)
        return found

    def is_hull(self, typed: Collection[str]) -> bool:
        """Whether the words are a whole name or class, and not a scrap of one, as “Star” is."""
        return any(fit.extent <= Extent.CLASS for fit in self.fits(typed).values())

    def in_one_name(self, typed: Iterable[str]) -> set[str]:
        """The entries whose names have all these words."""
        return set.intersection(*(self.having.get(word, set()) for word in typed))

    def members_of(self, factions: Iterable[Value]) -> set[str]:
        return set().union(*(self.members.get(faction, ()) for faction in factions))

    def offered(self, fleet: Value) -> set[str]:
        """The entries that a list of this fleet may buy, with those of its allies."""
        if fleet not in self.catalogue.faction:
            return set()
        if fleet not in self._offered:
            blank = Roster(
                self.catalogue.game.key, settings={self.fleet: fleet} if self.fleet else {}
            )
            offers = self.evaluator.evaluate(blank).offers(None)
            self._offered[fleet] = {offer.entry for offer in offers}
        return self._offered[fleet]

    def held_by(self, keys: Iterable[str]) -> set[str]:
        """The entries that may stand inside any of these."""
        return set().union(*map(self._held_by, keys))

    def _held_by(self, key: str) -> set[str]:
        if key not in self._held:
            holder = Selection(key)
            roster = Roster(self.catalogue.game.key, selections=(holder,))
            offers = self.evaluator.evaluate(roster).offers(holder.id)
            carried = {craft.entry for craft in self.catalogue.entry[key].craft}
            self._held[key] = carried | {offer.entry for offer in offers}
        return self._held[key]

    def _setting_of(self, keys: set[str]) -> str:
        options = self.catalogue.settings.values()
        return next((o.key for o in options if keys & {value for value, _ in o.choices}), "")

    def _learn(self, text: str, new: Meaning) -> None:
        tokens = self.spelling.respell(list(tokenise(text)))
        key = tuple(
            t.key for t in tokens if t.kind is not Kind.DASH and t.key not in english.SILENT
        )
        if not key or (len(key) == 1 and key[0] in english.COMMON and not new.labels):
            return
        known = self.phrases.setdefault(key, Meaning())
        if not known.said or known.said.keys() == new.said.keys():
            for setting, values in new.said.items():
                known.said.setdefault(setting, set()).update(values)
        known.options |= new.options
        known.labels += new.labels
        known.name = known.name or new.name

    def _phrases(self) -> Iterator[tuple[str, Meaning]]:
        catalogue, game = self.catalogue, self.catalogue.game
        short = game.name.rpartition(": ")[2]
        for name in (game.key, game.name, *game.name.split(": "), short.removeprefix("A ")):
            yield name, Meaning({GAME: {game.key}})
        for faction in catalogue.factions:
            for alias in _aliases(faction.key, faction.name):
                yield alias, Meaning({FACTION: {faction.key}})
        for key, option in catalogue.settings.items():
            for text, value in _value_phrases(option) if key != self.fleet else ():
                yield text, Meaning({key: {value}})
            if option.type == "bool":
                yield key, Meaning({key: {True}})
            for value, label in option.choices:
                if not label.isdigit() and (option.primary or key == SCENARIO):
                    yield label, Meaning({FACTION if key == self.fleet else key: {value}})
        for option in catalogue.options:
            if option.type in ("int", "dice", "text"):
                yield from (
                    (label, Meaning(labels=[option]))
                    for label in _labels(option)
                    if label == option.label or self.having.keys().isdisjoint(words(label))
                )
            for text, value in _value_phrases(option) if option.match else ():
                yield text, Meaning(options={option.key: value})
        for entry in catalogue.entries:
            plain = (
                t.kind is Kind.WORD
                and t.key not in english.COMMON - english.SILENT - english.PIECES
                for t in tokenise(entry.name)
            )
            if not all(plain):
                yield entry.name, Meaning(name=self.names[entry.key])


def _name(entry: Entry) -> tuple[str, ...]:
    own = words(entry.name)
    # “Flight” says how a wing is counted, and is no part of what it is called.
    kept = [word for word in own if entry.per_purchase == 1 or word not in english.PIECES]
    return tuple(kept or own)


def _initials(name: str) -> str:
    return "".join(word[0] for word in name.split())


def _labels(option: Option) -> Iterator[str]:
    yield option.label
    if " " in option.label and option.type != "bool":
        yield _initials(option.label)
        if option.type == "int" and option.match:
            yield option.label.split()[0]


def _value_phrases(option: Option) -> Iterator[tuple[str, Value]]:
    """“Fore missiles: Flash” is also “flash missiles”, which then stands for every arc."""
    if option.type == "bool":
        yield option.label, True
    first, _, last = option.label.rpartition(" ")
    for value, choice in option.choices if option.type == "choice" else ():
        for label in (*_labels(option), *([last] if first and option.match else [])):
            yield f"{label} {choice}", value
            if not choice.isdigit():
                yield f"{choice} {label}", value
        if first and option.match:
            for text in (
                f"{first} {choice} {last}",
                f"{choice} {last} {first}",
                f"{first} {choice}",
            ):
                yield text, value


def _aliases(key: str, name: str) -> Iterator[str]:
    yield from (key, name)
    if ": " in name:
        family, era = name.split(": ", 1)
        yield from (family, family.split()[0], era, *key.split("-", 1))
    elif len(name.split()) > 1:
        if len(name.split()) > 2:
            yield _initials(name)
        if " of " in name:
            yield from {name.split()[-1]} - {word.title() for word in english.TYPES}
        elif key.startswith(first := words(name)[0]):
            yield first
