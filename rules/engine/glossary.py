"""A game's terms: which of them a stat block names, and which a list has a use for.

An explanation changes no verdict, so a game's glossary is no part of any rule set. It serves all
the game's versions, and the house rules made from them.
"""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from functools import lru_cache

from rules.engine.catalogue import SOURCES, Condition, Match, Name, Note, Record, Source, holds
from rules.engine.force import Force
from rules.engine.profile import Profile, Table, Term
from rules.engine.text import fold

#: What follows a trait's name in “Stealth 5+”, “Blast (3)” or “Streamlining: none”.
RATING = re.compile(r"(:|\s[(+\u2212-]?(\d|[dD]\d)|\s\().*", re.DOTALL)
#: How a topic says that its trait has a rating: “Armour X”, “Blast (X)”.
ANY_RATING = re.compile(r"\s\(?\+?X\+?\)?$")
MOST_PROFILES = 1_000


class Use(Record):
    """Lists that need a term though no stat block names it. Every part that is given must hold."""

    when: Condition = {}
    #: The list has an entry that matches this, and that does not match `but`.
    has: Match | None = None
    but: Match | None = None
    #: One of its stat blocks names one of these terms.
    terms: tuple[Name, ...] = ()

    def applies(self, force: Force, named: set[str]) -> bool:
        picks = force.matching(self.has) if self.has else None
        return (
            holds(self.when, force.settings)
            and (picks is None or any(not (self.but and p.matches(self.but)) for p in picks))
            and (not self.terms or any(key_of(name) in named for name in self.terms))
        )


class Definition(Record):
    """A term as a glossary file gives it."""

    name: Name
    #: Other words for it on a stat block.
    also: tuple[Name, ...] = ()
    text: str
    source: Source
    cited: str = ""
    readings: dict[str, str] = {}
    missing: str = ""
    #: Figures that table play reads too. The text and the readings quote one as `{name}`.
    figures: dict[str, int] = {}
    #: The first row holds the headings.
    table: tuple[tuple[str, ...], ...] = ()
    #: One of these is enough.
    used: tuple[Use, ...] = ()

    def term(self, group: str) -> Term:
        return Term(
            key=key_of(self.name),
            name=self.name,
            text=self._filled(self.text),
            group=group,
            source=self.source,
            cited=self.cited,
            readings=tuple((who, self._filled(text)) for who, text in self.readings.items()),
            missing=self.missing,
            table=Table("", self.table[0], self.table[1:]) if self.table else None,
        )

    def _filled(self, text: str) -> str:
        return text.format_map(self.figures) if self.figures else text


#: Definitions under their headings.
Definitions = Mapping[str, Sequence[Definition]]


class Glossary:
    def __init__(self, definitions: Definitions, notes: Sequence[Note]) -> None:
        """A rule set's note on a term takes the place of the game's definition."""
        self.terms: dict[str, Term] = {}
        self._keys: dict[str, str] = {}
        self._uses: dict[str, tuple[Use, ...]] = {}
        for group, members in definitions.items():
            for definition in members:
                term = definition.term(group)
                self.terms[term.key], self._uses[term.key] = term, definition.used
                self._keys |= {key_of(name): term.key for name in (term.name, *definition.also)}
        topics: dict[str, list[Note]] = {}
        for note in notes:
            # A note with a condition is true of some lists only, and is a reminder on those.
            if not note.when and (key := key_of(ANY_RATING.sub("", note.topic))):
                topics.setdefault(self._keys.get(key, key), []).append(note)
        for key, found in topics.items():
            self._keys[key], self.terms[key] = key, _from_notes(key, found, self.terms.get(key))
        self.explained = lru_cache(MOST_PROFILES)(self._explained)

    def find(self, words: str) -> Term | None:
        """The term that the words name, with or without a rating."""
        key = self._keys.get(key_of(words)) or self._keys.get(key_of(RATING.sub("", words)))
        return self.terms[key] if key else None

    def used_by(self, force: Force, profiles: Iterable[Profile]) -> tuple[Term, ...]:
        named = {term.key for one in set(profiles) for _, term in self.explained(one).terms}
        return tuple(
            term
            for key, term in self.terms.items()
            if key in named or any(use.applies(force, named) for use in self._uses.get(key, ()))
        )

    def listed(self, profiles: Iterable[Profile]) -> tuple[Term, ...]:
        """The game's own terms, and those of the rule set's notes that a stat block names."""
        named = {term.key for one in profiles for _, term in self.explained(one).terms}
        return tuple(term for key, term in self.terms.items() if key in named or key in self._uses)

    def _explained(self, profile: Profile) -> Profile:
        found = ((words, self.find(words)) for words in dict.fromkeys(phrases(profile)))
        return replace(profile, terms=tuple((words, term) for words, term in found if term))


def key_of(name: str) -> str:
    return fold(name).replace(" ", "-")


def search(terms: Iterable[Term], query: str) -> list[Term]:
    """Those that hold every word: first those whose name does, however it is spaced."""
    words, by_name, by_text = fold(query).split(), [], []
    for term in terms:
        name = fold(term.name).replace(" ", "")
        if all(word in name for word in words):
            by_name.append(term)
            continue
        lines = (*term.readings, *term.additions, *(term.table.rows if term.table else ()))
        text = fold(" ".join([term.name, term.group, term.text, *map(" ".join, lines)]))
        if all(word in text for word in words):
            by_text.append(term)
    return by_name + [replace(term, group="Also in") if by_name else term for term in by_text]


def phrases(profile: Profile) -> Iterator[str]:
    """The words of a stat block that may name a term. A cell may list several."""
    yield from profile.traits
    lines = [*profile.stats, *(row for t in profile.tables for row in (t.columns, *t.rows))]
    yield from (words for line in lines for cell in line for words in cell.split(", "))


def _from_notes(key: str, notes: list[Note], replaced: Term | None) -> Term:
    first, *others = notes
    return Term(
        key=key,
        name=replaced.name if replaced else first.topic,
        text=first.text,
        group=replaced.group if replaced else "Rules",
        source=first.source,
        additions=tuple((SOURCES.get(note.source, "Also"), note.text) for note in others),
        reminder=all(note.when is not None for note in notes),
    )
