"""Whether words name a hull, and how two hulls in one sentence are related."""

from collections.abc import Iterable

from rules.paste import english
from rules.paste.mentions import Mention
from rules.paste.segments import Joint, Segment
from rules.paste.slots import Slots
from rules.paste.terms import Tag
from rules.paste.vocabulary import Vocabulary


class Hulls:
    def __init__(self, vocabulary: Vocabulary, slots: Slots) -> None:
        self.vocabulary, self.slots = vocabulary, slots

    def is_no_hull(
        self, segment: Segment, following: Segment | None, ship: Mention | None, column: str
    ) -> bool:
        """Whether a hull's word is only part of a name, a heading or a remark.

        `ship` is the one being described, and `column` what the segment's cell holds.
        """
        hull, slots = segment.hull, self.slots
        fits = self.vocabulary.fits(hull.words) if hull else {}
        if not hull or not fits or column in ("name", "level"):
            return True
        counted = slots.has_count(segment.terms)
        proper = not self.vocabulary.proper.isdisjoint(hull.words)
        stray = bool(slots.stray([term for term in segment.terms if term is not hull]))
        like_a_name = slots.is_name(segment.terms) and not counted
        # “Morning Star” has only a word of a hull's name.
        if stray and like_a_name and not self.vocabulary.is_hull(hull.words):
            return len(hull.words) == 1 or not proper
        if ship and self.holds(ship, fits):
            return stray and not counted and (not proper or like_a_name)
        if ship and like_a_name and 0 < len(ship.names) < (ship.count or 1):
            return not segment.listed or stray or not self._is_kin(ship, fits)
        if column == "notes":
            return True
        aside = segment.bracketed or segment.joint in (Joint.DASH, Joint.WITH)
        if counted and not proper and segment.terms[-1].tag is Tag.NUMBER and following:
            # “Ship 1: Omega”.
            named = following.hull and not self.vocabulary.proper.isdisjoint(following.hull.words)
            return bool(named) and following.joint is Joint.DASH and not ship
        if counted:
            return bool(ship and stray and aside and not proper)
        if ship and aside:
            # “Omega (Nemesis)” is a name, but “Omega / Nova” may be two ships.
            return stray or not proper or hull.misspelt or not self._is_kin(ship, fits)
        if following and self._is_label(segment, following, proper, stray):
            return True
        return stray and (not proper or (hull.misspelt and ship is not None))

    def _is_label(self, segment: Segment, following: Segment, proper: bool, stray: bool) -> bool:
        """Whether it names or heads the hull that follows: “Apollo - Omega class”, “Escorts:”."""
        if not segment.hull or not following.hull:
            return False
        vocabulary, other = self.vocabulary, following.hull.words
        named = vocabulary.is_hull(other)
        if not named and self.slots.stray([t for t in following.terms if t is not following.hull]):
            return False
        holds = vocabulary.held_by(vocabulary.fits(segment.hull.words))
        counted = self.slots.has_count(following.terms)
        if vocabulary.proper.isdisjoint(other) or not holds.isdisjoint(vocabulary.fits(other)):
            return (
                following.joint is Joint.DASH
                and segment.hull.tokens[-1].plural
                and counted
                and not proper
            )
        classed = bool(following.keys & english.CLASS) and not segment.keys & english.CLASS
        if following.joint is Joint.DASH:
            inner = stray and segment.terms[0] is not segment.hull
            return not proper or segment.hull.misspelt or classed or inner
        return following.joint is Joint.COMMA and classed and stray

    def are_flights(self, mention: Mention) -> bool:
        return all(self.vocabulary.catalogue.entry[k].per_purchase > 1 for k in mention.likeliest)

    def _is_kin(self, ship: Mention, keys: Iterable[str]) -> bool:
        entry = self.vocabulary.catalogue.entry
        return not {entry[key].faction for key in keys}.isdisjoint(
            entry[key].faction for key in ship.likeliest
        )

    def holds(self, ship: Mention, keys: Iterable[str]) -> bool:
        return not self.vocabulary.held_by(ship.likeliest).isdisjoint(keys)
