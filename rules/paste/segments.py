"""A sentence cut at its commas, dashes, brackets and joining words."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from enum import Enum, auto

from rules.paste import english
from rules.paste.terms import Tag, Term
from rules.paste.tokens import Kind
from rules.paste.vocabulary import Vocabulary

NUMERIC = (Tag.COUNT, Tag.NUMBER)


class Joint(Enum):
    """What comes before a segment."""

    START = auto()
    COMMA = auto()
    AND = auto()
    OR = auto()
    #: A dash, a colon, an opening bracket or the edge of a table's cell.
    DASH = auto()
    WITH = auto()
    #: A closing bracket, or nothing but a space.
    SPACE = auto()


@dataclass(eq=False)
class Segment:
    joint: Joint
    bracketed: bool = False
    #: Which cell of a table's row it is in.
    cell: int = 0
    #: Where it starts in the line, with any joining word.
    start: int = 0
    terms: list[Term] = field(default_factory=list)
    #: The first hull that it names.
    hull: Term | None = None

    @property
    def keys(self) -> set[str]:
        return {token.key for term in self.terms for token in term.tokens}

    @property
    def listed(self) -> bool:
        """It follows as the next thing in a list would."""
        return self.joint in (Joint.COMMA, Joint.AND) and not self.bracketed


def segments(terms: list[Term], vocabulary: Vocabulary) -> list[Segment]:
    return [
        part for whole in _cut(terms) if whole.terms for part in _one_hull_each(whole, vocabulary)
    ]


def _cut(terms: list[Term]) -> Iterator[Segment]:
    segment, depth, cell, hull = Segment(Joint.START), 0, 0, False
    for term in terms:
        joint = _joint(term, hull)
        if joint is None:
            hull |= term.tag is Tag.HULL
            if term.tag is not Tag.MARK:
                segment.start = (
                    segment.start
                    if segment.terms or segment.joint is Joint.WITH
                    else term.tokens[0].start
                )
                segment.terms.append(term)
            continue
        depth = max(0, depth + (term.kind is Kind.OPEN) - (term.kind is Kind.CLOSE))
        cell += term.key == "\t"
        yield segment
        if not segment.terms and (segment.joint, joint) == (Joint.WITH, Joint.DASH):
            joint = Joint.WITH
        segment = Segment(joint, depth > 0, cell, term.tokens[0].start)
    yield segment


def _joint(term: Term, after_hull: bool) -> Joint | None:
    if term.tag is Tag.MARK:
        marks = {Kind.COMMA: Joint.COMMA, Kind.CLOSE: Joint.SPACE, Kind.TIMES: None}
        return marks.get(term.kind, Joint.DASH)
    if term.tag is not Tag.WORD or not after_hull:
        return None
    if term.key in english.WITH:
        return Joint.WITH
    return Joint.AND if term.key in english.AND else Joint.OR if term.key == "or" else None


def _one_hull_each(whole: Segment, vocabulary: Vocabulary) -> Iterator[Segment]:
    """Cuts “2x Omega 1x Nova” and “Omega x2 Nova x1”, and finds the hull of each part."""
    part = Segment(whole.joint, whole.bracketed, whole.cell, whole.start)
    leading = False
    for term in whole.terms:
        if term.tag is Tag.HULL and part.hull:
            last = part.terms[-1]
            named = [not vocabulary.proper.isdisjoint(hull.words) for hull in (part.hull, term)]
            both = all(vocabulary.is_hull(hull.words) for hull in (part.hull, term))
            if named == [False, True] and last.tag not in NUMERIC and not part.keys & english.SWAP:
                part.hull = term
            elif last.tag in NUMERIC or (last.tag is Tag.HULL and both) or part.keys & english.SWAP:
                moved = (
                    [part.terms.pop()]
                    if last.tag in NUMERIC
                    and (leading or len(part.terms) > 2)
                    and last.kind is not Kind.TIMES
                    else []
                )
                yield part
                joint = (
                    Joint.SPACE
                    if last.tag in NUMERIC and not part.keys & english.SWAP
                    else Joint.DASH
                )
                start = [*moved, term][0].tokens[0].start
                part = Segment(joint, whole.bracketed, whole.cell, start, moved)
        if term.tag is Tag.HULL and not part.hull:
            part.hull, leading = term, any(one.tag in NUMERIC for one in part.terms)
        part.terms.append(term)
    yield part
