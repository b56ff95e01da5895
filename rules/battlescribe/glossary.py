"""Rules, and profiles that hold only prose, as terms."""

import hashlib
import re
from collections.abc import Iterable, Iterator

from rules.battlescribe import info
from rules.battlescribe.system import System
from rules.battlescribe.values import items, text
from rules.engine.glossary import key_of
from rules.engine.profile import Term

#: A characteristic longer than this is prose, and reads badly in a table.
LONGEST_CELL = 48
#: A profile with more characteristics than this has figures that belong on the card.
WIDEST_ABILITY = 2
#: A pair of marks. One pair may stand inside another, and a lone mark is a footnote's.
MARKED = re.compile(r"(\*\*|\^\^)([^\s].{0,200}?)\1")


def unmarked(words: str) -> str:
    """Without New Recruit's marks for bold and small capitals."""
    return MARKED.sub(r"\2", MARKED.sub(r"\2", words)).strip()


def of_rule(system: System, rule: info.Rule) -> Term | None:
    words = rule.description.strip()
    return _term(system, rule, words, "Rules") if words and rule.name else None


def of_profile(system: System, profile: info.Profile) -> Term | None:
    pairs = [(name, words.strip()) for _, name, words in profile.characteristics if words.strip()]
    has_prose = any(len(words) > LONGEST_CELL for _, words in pairs)
    if not (profile.name and has_prose and len(profile.characteristics) <= WIDEST_ABILITY):
        return None
    lines = (words if len(pairs) == 1 else f"{name}: {words}" for name, words in pairs)
    return _term(system, profile, "\n".join(lines), profile.type_name.strip() or "Rules")


def of_system(system: System) -> tuple[Term, ...]:
    """Every term in the files, as written: no modifier applies outside a list."""
    if (rows := system.stored("glossary")) is None:
        rows = to_store(system)
    return tuple(
        Term(key, name, words, group, cited=cited) for key, name, words, group, cited in rows
    )


def to_store(system: System) -> list[tuple[str, ...]]:
    terms = in_order(filter(None, _written(system)))
    return [(term.key, term.name, term.text, term.group, term.cited) for term in terms]


def in_order(terms: Iterable[Term]) -> tuple[Term, ...]:
    distinct = {term.key: term for term in terms}.values()
    return tuple(sorted(distinct, key=lambda term: (term.group != "Rules", term.group, term.key)))


def _written(system: System) -> Iterator[Term | None]:
    sources = dict.fromkeys([system.source, *(one.source for one in system.catalogues.values())])
    for element in (element for source in sources for element in source.elements.values()):
        if element.kind == "rule":
            raw = element.raw
            book = text(raw.get("page")), text(raw.get("publicationId"))
            rule = info.Rule(element.id, element.name, text(raw.get("description")), *book)
            yield of_rule(system, rule)
        elif element.kind == "profile":
            raw = element.raw
            book = text(raw.get("page")), text(raw.get("publicationId"))
            kind = text(raw.get("typeId", raw.get("profileTypeId")))
            kind_name = system.profile_types.get(kind) or text(raw.get("typeName"))
            figures = tuple(
                ("", text(one.get("name")), text(one.get("$text", one.get("value", ""))))
                for one in items(raw, "characteristics")
            )
            profile = info.Profile(element.id, element.name, kind, kind_name, figures, *book)
            yield of_profile(system, profile)


def _term(system: System, origin: info.Rule | info.Profile, words: str, group: str) -> Term:
    # Catalogues give one name to different rules, so the key depends on the text too.
    mark = hashlib.blake2b(f"{origin.name}\n{words}".encode(), digest_size=4).hexdigest()
    book = system.publications.get(origin.publication_id, "")
    cited = ", ".join(filter(None, (book, origin.page and f"page {origin.page}")))
    return Term(
        f"{key_of(origin.name)[:24]}.{mark}", origin.name, unmarked(words), group, cited=cited
    )
