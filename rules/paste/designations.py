"""Numbers that tell one thing from another, and count nothing: “WS-2”, “Squadron 2:”."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from rules.engine.roster import Value
from rules.paste import english
from rules.paste.slots import IDLE, Slots
from rules.paste.terms import Tag, Term
from rules.paste.tokens import Kind
from rules.paste.vocabulary import GAME

#: The marks between a ship and its names, or between a label and its ships.
OPENERS = frozenset("([:-\u2013\u2014")
LONGEST_LABEL = 3
BEFORE_HULL = [Tag.MARK, Tag.HULL]


@dataclass
class Label:
    """What opens a line and sorts its ships, or those below: “Squadron 2”, “Slot 3”."""

    text: str
    #: What it sets for each of them.
    options: dict[str, Value] = field(default_factory=dict)


def split_label(terms: list[Term], slots: Slots) -> tuple[Label | None, list[Term]]:
    """The label that opens a sentence, if one does, and the rest."""
    cut = next((at for at, term in enumerate(terms) if term.tag is Tag.MARK), len(terms))
    own, rest, vocabulary = terms[:cut], terms[cut:], slots.vocabulary
    if not 0 < cut <= LONGEST_LABEL or (rest and rest[0].key not in OPENERS):
        return None, terms
    numbered = cut > 1 and (own[-1].tag is Tag.NUMBER or own[-1].key in english.NUMBERS)
    label = Label(slots.text(own))
    group = next((t for t in (own[0], own[-1]) if t.tag is Tag.GROUP), None)
    meaning = vocabulary.phrases.get((group.key,)) if group else None
    if group and meaning and not slots.text([group]).lower().endswith("s"):
        name = [term for term in own if term is not group]
        ship = any(term.tag is Tag.HULL and vocabulary.is_hull(term.words) for term in name)
        counts = name and (name[0].key == "of" or (group is own[-1] and name[0].number))
        if ship or counts or any(term.options or term.kind is Kind.TIMES for term in name):
            return None, terms
        value = slots.text(name).strip('"#\u201c\u201d')
        label.options = {o.key: value for o in meaning.labels if o.type == "text" and value}
    elif not (numbered and cut == 2 and own[0].key in english.NUMBERED and rest):
        return None, terms
    return label, rest[1:] if rest and rest[0].kind is Kind.DASH else rest


def join_names(terms: list[Term], slots: Slots, columns: Sequence[str]) -> list[Term]:
    """Makes one word of each name that ends in a number: “(White Star 9, Red 2)”."""
    found: list[Term] = []
    hulls: list[Term] = []
    # Since the last hull: any mark has passed, and one that opens an aside.
    parted = aside = False
    at = cell = 0
    while at < len(terms):
        term, end = terms[at], _number_end(terms, at, slots)
        if not end or "name" in columns[cell : cell + 1]:
            named = bool(end)
        elif term.tag is Tag.HULL and not (term.misspelt and _is_scrap(term, slots)):
            named = aside and _is_namesake(term, hulls, slots)
        else:
            word = term.tag in (Tag.WORD, Tag.HULL) and term.key not in IDLE | english.COMMON
            leads = not hulls and end < len(terms) and terms[end].key in OPENERS
            leads = leads and any(one.tag is Tag.HULL for one in terms[end:])
            apart = parted or leads or _is_hyphenated(terms, at, slots)
            named = word and apart and slots.text([term])[0].isupper()
        if term.said.keys() == {GAME} and [t.tag for t in terms[at + 1 : at + 3]] == BEFORE_HULL:
            # A ship may be called after the game: “Babylon 5 (Omega)”.
            named, end = term.tokens[-1].kind is Kind.NUMBER, at + 1
        if named:
            term = Term(Tag.WORD, [token for one in terms[at:end] for token in one.tokens])
        elif term.tag is Tag.HULL and (not aside or slots.vocabulary.is_hull(term.words)):
            hulls.append(term)
            parted = aside = False
        elif term.tag is Tag.MARK and hulls:
            parted, aside = True, term.key in OPENERS or (aside and term.kind is not Kind.CLOSE)
        found.append(term)
        cell += term.key == "\t"
        at = end if named else at + 1
    return found


def _is_scrap(term: Term, slots: Slots) -> bool:
    return not slots.vocabulary.is_hull(term.words)


def _is_namesake(term: Term, hulls: list[Term], slots: Slots) -> bool:
    """Ships are named after their own class. “Carrier (Raiders 4)” counts what is aboard."""
    vocabulary = slots.vocabulary
    if set(term.words) <= set(hulls[-1].words) or set(term.words) <= set(hulls[0].words):
        return True
    held = vocabulary.held_by(vocabulary.fits(hulls[-1].words))
    return _is_scrap(term, slots) and held.isdisjoint(vocabulary.fits(term.words))


def _is_hyphenated(terms: list[Term], at: int, slots: Slots) -> bool:
    three = terms[at : at + 3]
    return len(three) == 3 and three[1].key == "-" and f"-{three[2].key}" in slots.text(three)


def _number_end(terms: list[Term], at: int, slots: Slots) -> int:
    """Where the number ends that closes this term's phrase. 0 if none does."""
    number = at + 1 + _is_hyphenated(terms, at, slots)
    if terms[at].tag is Tag.MARK or number >= len(terms) or terms[number].tag is not Tag.NUMBER:
        return 0
    if number > at + 1 and terms[at].tag is Tag.WORD and terms[at].key not in english.SORTING:
        return number + 1
    after = terms[number + 1 : number + 2]
    closed = all(t.tag in (Tag.MARK, Tag.OPTION) or t.key in english.AND for t in after)
    return number + 1 if closed else 0
