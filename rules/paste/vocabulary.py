"""The words by which people call a catalogue's entries, factions and settings."""

from collections import defaultdict
from collections.abc import Iterator
from enum import IntEnum
from itertools import combinations

from rapidfuzz import process
from rapidfuzz.distance import OSA

from rules.engine.catalogue import Catalogue, Entry
from rules.engine.roster import Value
from rules.engine.text import fold

MOST_WORDS = 6
FACTION, GAME = "@faction", "@game"


class Fit(IntEnum):
    """How a text names “Omega-class Pulse Destroyer”."""

    WHOLE = 0
    CLASS = 1  # Omega
    START = 2  # Omega Pulse
    PART = 3  # Pulse Destroyer


def words(text: str) -> list[str]:
    plain = fold(text.replace("\u00b4", "'").replace("\u02bc", "'")).replace("_", " ")
    return [{"3rd": "third"}.get(w, w) for w in plain.split() if w not in ("class", "the")]


def singulars(word: str) -> list[str]:
    endings = (("", ""), ("s", ""), ("es", ""), ("ies", "y"))
    return [word.removesuffix(old) + new for old, new in endings if word.endswith(old)]


class Vocabulary:
    def __init__(self, catalogue: Catalogue) -> None:
        self.catalogue = catalogue
        #: For each way to write a name, without spaces: the entries that it may mean.
        self.names: dict[str, dict[str, Fit]] = {}
        for entry in catalogue.entries:
            for name, fit in _names(entry):
                self.names.setdefault(name, {}).setdefault(entry.key, fit)
        self.proper = [name for name, fits in self.names.items() if min(fits.values()) < Fit.PART]
        self.levels = {entry.level for entry in catalogue.entries} - {""}
        #: Kinds that are bought several at a time, such as a wing.
        self.groups = {entry.kind for entry in catalogue.entries if entry.per_purchase > 1}
        #: The settings that name the list's faction and its level.
        self.fleet = self._setting_of(set(catalogue.faction))
        self.level = self._setting_of(self.levels)
        #: What a phrase of a header may say: a setting, and the values it may mean.
        self.phrases: dict[str, tuple[str, set[Value]]] = {}
        factions = defaultdict[str, set[Value]](set)
        for faction in catalogue.factions:
            for alias in _aliases(faction.key, faction.name):
                factions["".join(words(alias))].add(faction.key)
        game = catalogue.game
        short = game.name.rpartition(": ")[2]
        for name in (game.key, game.name, *game.name.split(": "), short.removeprefix("A ")):
            self._phrase(name, GAME, {game.key})
        for alias, keys in factions.items():
            self._phrase(alias, FACTION, keys)
        for key, option in catalogue.settings.items():
            if option.type == "bool":
                self._phrase(option.label, key, {True})
                self._phrase(key, key, {True})
            for value, label in option.choices:
                self._phrase(f"{option.label} {label}", key, {value})
                self._phrase(f"{label} {option.label}", key, {value})
                if not label.isdigit() and (option.primary or key == "scenario"):
                    self._phrase(label, key, {value})

    def exact(self, text: str) -> dict[str, Fit]:
        """The entries that the text names, in the singular or the plural."""
        found: dict[str, Fit] = {}
        for name in singulars("".join(words(text))):
            for key, fit in self.names.get(name, {}).items():
                found.setdefault(key, fit)
        return found

    def near(self, text: str, slips: int) -> dict[str, Fit]:
        """The entries whose names are at most `slips` typos away."""
        found: dict[str, Fit] = {}
        for typed in singulars("".join(words(text)))[:2]:
            for name, _, _ in process.extract(
                typed, self.proper, scorer=OSA.distance, score_cutoff=slips, limit=None
            ):
                for key, fit in self.names[name].items():
                    if fit < found.get(key, Fit.PART):
                        found[key] = fit
        return found

    def phrase(self, text: str) -> tuple[str, set[Value]] | None:
        return next((self.phrases[s] for s in singulars(text) if s in self.phrases), None)

    def _phrase(self, text: str, key: str, values: set[Value]) -> None:
        if phrase := "".join(words(text)):
            self.phrases.setdefault(phrase, (key, values))

    def _setting_of(self, keys: set[str]) -> str:
        options = self.catalogue.settings.values()
        return next((o.key for o in options if keys & {value for value, _ in o.choices}), "")


def _names(entry: Entry) -> Iterator[tuple[str, Fit]]:
    own = words(entry.name)
    yield "".join(own), Fit.WHOLE
    yield "".join(words(entry.key)), Fit.WHOLE
    if "-class " in entry.name:
        yield "".join(words(entry.name.partition("-class ")[0])), Fit.CLASS
    own = own[:MOST_WORDS]
    for size in range(1, len(own) + 1):
        for part in combinations(own, size):
            yield "".join(part), Fit.START if part[0] == own[0] else Fit.PART
    if len(own) > 1:
        yield "".join((own[1], own[0])), Fit.START


def _aliases(key: str, name: str) -> Iterator[str]:
    yield from (key, name, key.removesuffix("s"))
    if ": " in name:
        family, era = name.split(": ", 1)
        yield from (family, family.split()[0], era, *key.split("-", 1))
    elif len(name.split()) > 2:
        yield "".join(word[0] for word in name.split())
