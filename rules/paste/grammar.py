"""The grammar of a sentence that lists ships.

    sentence = [lead-in] mention {joint mention}
    mention  = a hull, and in any order: count, name, options, price, level, remark, what it holds

A segment that names a hull starts a mention. Any other describes the mention before it, or else
the one that it leads up to.
"""

from collections.abc import Sequence
from dataclasses import replace

from rules.paste import english
from rules.paste.designations import join_names, split_label
from rules.paste.hulls import Hulls
from rules.paste.mentions import Mention, Place, retracts
from rules.paste.segments import Joint, Segment, segments
from rules.paste.sentences import Sentence
from rules.paste.slots import Slots
from rules.paste.terms import PREFIXED, Tag, Term
from rules.paste.tokens import Kind
from rules.paste.vocabulary import Vocabulary

MAYBE = "The text is not sure of it."
STRAY_WORDS = "Some words beside it are not understood."


class Grammar:
    def __init__(
        self, line: str, terms: list[Term], vocabulary: Vocabulary, columns: Sequence[str] = ()
    ) -> None:
        """`columns` say what the cells hold, if the line is a row of a table with a heading."""
        self.line, self.vocabulary, self.columns = line, vocabulary, columns
        self.slots = Slots(line, vocabulary)
        self.hulls = Hulls(vocabulary, self.slots)
        text = self.slots.text(terms)
        label, rest = (None, terms) if columns else split_label(terms, self.slots)
        if any(term.tag is Tag.HULL for term in rest):
            terms = join_names(rest, self.slots, columns if "hull" in columns else ())
        self.sentence = Sentence(text, terms, label=label)
        self.segments = segments(terms, vocabulary)
        #: The ship being described, the last thing put inside it, and what waits for the next.
        self.ship: Mention | None = None
        self.held: Mention | None = None
        self.waiting: list[Segment] = []

    def parse(self) -> Sentence:
        sentence, parts = self.sentence, self.segments
        for segment, following in zip(parts, [*parts[1:], None], strict=False):
            if self.ship and self._is_variant_share(self.ship, segment):
                continue
            column = self._column(segment)
            if self.ship and column != "name" and self._refines(segment):
                continue
            if segment.hull and not self.hulls.is_no_hull(segment, following, self.ship, column):
                self._mention(segment, segment.hull)
            elif self.ship is None or self._leads(segment, following):
                self.ship = None
                self.waiting.append(segment)
            else:
                self._describe(self.ship, segment)
        if not sentence.mentions:
            sentence.lead = sentence.terms
        elif any(term.key == "?" for term in sentence.terms):
            sentence.prose |= sentence.terms[-1].key == "?"
            for mention in sentence.mentions:
                mention.doubt = MAYBE
        return sentence

    def continuing(self, ship: Mention, sentence: Sentence) -> None:
        """Reads the sentence as more about a ship that came before it."""
        self.ship, self.sentence = ship, sentence
        for segment in self.segments:
            if not self._refines(segment):
                self._describe(ship, segment)

    def _column(self, segment: Segment) -> str:
        column = self.columns[segment.cell] if segment.cell < len(self.columns) else ""
        return "" if column == "name" and "hull" not in self.columns else column

    def _refines(self, segment: Segment) -> bool:
        """Takes “(assault)” after “Hyperion” as part of its name."""
        ship = self.ship
        keys = (token.key for term in segment.terms for token in term.tokens)
        extra = [
            key for key in keys if key not in english.DESCRIPTIONS | english.SILENT | english.CLASS
        ]
        if all(self.vocabulary.level in term.said for term in segment.terms):
            return False
        if not ship or not extra or segment.joint in (Joint.AND, Joint.OR, Joint.WITH):
            return False
        if segment.listed and (
            set(extra) <= set(ship.words) or self.vocabulary.proper & set(extra) or ship.by_type
        ):
            return False
        if not self.vocabulary.in_one_name(extra).intersection(ship.likeliest) or ship.holder:
            return False
        if extra[0] in self.vocabulary.proper and not ship.by_type and extra[0] not in ship.words:
            return False
        ship.words = (*ship.words, *extra)
        ship.fits = self.vocabulary.fits(ship.words)
        return True

    def _is_variant_share(self, ship: Mention, segment: Segment) -> bool:
        """Splits off the copy that “(1 is the Rail variant)” speaks of."""
        vocabulary, first = self.vocabulary, segment.terms[0]
        number = first.number if first.tag in (Tag.COUNT, Tag.NUMBER) else None
        aside = segment.bracketed or self._mark(segment) in (":", "-", "\u2013", "\u2014")
        if not (number and ship.count and (aside or segment.keys & english.SHARES)):
            return False
        idle = english.FILLERS | english.SHARES | english.DESCRIPTIONS
        extra = [k.key for term in segment.terms[1:] for k in term.tokens if k.key not in idle]
        proper = [word for word in ship.words if word in vocabulary.proper]
        if number > ship.count or segment.joint is Joint.OR or not (extra and proper):
            return False
        if english.STANDARD.issuperset(extra):
            return True
        if set(extra) <= set(ship.words) or not vocabulary.in_one_name([*proper, *extra]):
            return False
        stem = ship.words if vocabulary.in_one_name([*ship.words, *extra]) else proper
        words = tuple(dict.fromkeys([*stem, *extra]))
        if number == ship.count:
            ship.words, ship.fits = words, vocabulary.fits(words)
            return True
        ship.count -= number
        share = Mention(self.slots.text(segment.terms), words, vocabulary.fits(words), count=number)
        share.options, share.factions = list(ship.options), ship.factions
        self.sentence.mentions.append(share)
        return True

    def _mark(self, segment: Segment) -> str:
        """The mark that stands before it, as it was typed."""
        before = self.line[: segment.start].rstrip(" ")
        if before.endswith(("->", "=>")):
            return "\u2192"
        return "," if before.endswith("//") else before[-1:]

    def _doubt_pairing(self, ship: Mention, mention: Mention, segment: Segment) -> None:
        """Two ships that may be a choice, share one count, or replace one another."""
        last, mark = segment.terms[-1], self._mark(segment)
        own_count = segment.terms[0].tag in (Tag.COUNT, Tag.NUMBER)
        if mark == "\u2192" or retracts(self.slots.text(segment.terms)):
            mention.doubt = ship.doubt = "One ship may replace the other."
        elif mark == "/" and not (own_count or (ship.counted and mention.counted)):
            mention.doubt = ship.doubt = "It may be one ship or the other, or both."
        elif 0 < len(ship.names) < (ship.count or 1) and len(segment.terms) == 1:
            mention.doubt = f"It may be the name of one of “{ship.text[:40]}”."
        if last.key in english.SETS and last.tag is Tag.COUNT and not ship.counted:
            mention.other_counts.append(1)

    def _leads(self, segment: Segment, following: Segment | None) -> bool:
        """As “Timov” does in “Morella - Vorchan, Timov - Darkner”."""
        if not (segment.listed and following and following.hull and self.ship):
            return False
        if self.hulls.holds(self.ship, self.vocabulary.fits(following.hull.words)):
            return False
        classed = bool(following.keys & english.CLASS) and bool(self.ship.names)
        return following.joint is Joint.DASH or (classed and self.slots.is_name(segment.terms))

    def _mention(self, segment: Segment, hull: Term) -> None:
        sentence, slots = self.sentence, self.slots
        at = segment.terms.index(hull)
        before, after = segment.terms[:at], segment.terms[at + 1 :]
        mention = slots.mention(hull)
        if not sentence.mentions:
            before = self._lead_in(before, mention)
        mention.text = slots.text([*before, hull, *after])
        self._place(mention, segment, [*before, *after])
        if not slots.around(mention, before, after):
            mention.doubt = STRAY_WORDS
            # An aside may say what it likes, but the sentence itself may not.
            sentence.prose |= not (self.ship and (segment.bracketed or segment.joint is Joint.DASH))
        if mention.holder and self.hulls.are_flights(mention):
            # In “Omega with Badgers "Heron" CQ 5”, flights have no name or crew of their own.
            mention.holder.names += mention.names
            mention.holder.options += mention.options
            mention.names, mention.options = [], []
        if self.ship and not mention.holder and not self.hulls.are_flights(mention):
            self._doubt_pairing(self.ship, mention, segment)
        if segment.joint is Joint.OR and self.ship:
            mention.doubt = (self.held or self.ship).doubt = MAYBE
        names = len(mention.names)
        for waiting in self.waiting:
            self._describe(mention, waiting, ahead=True)
        if len(mention.names) > names and self._mark(segment) == ":":
            terms = self.waiting[-1].terms
            marked = terms[0].tag is Tag.NAME or PREFIXED.match(slots.text(terms))
            mention.label = "" if marked else slots.text(terms)
        self.waiting = []
        sentence.mentions.append(mention)
        if mention.holder and mention.place is not Place.EITHER:
            self.held = mention
        else:
            self.ship, self.held = mention, None

    def _lead_in(self, before: list[Term], mention: Mention) -> list[Term]:
        """Sets aside what introduces the first ship, and returns what is the ship's own."""
        slots, lead, kept = self.slots, self.sentence.lead, []
        verbs = [n for n, term in enumerate(before, 1) if term.key in english.TAKE | english.LIST]
        sizes = [n for n, term in enumerate(before, 1) if term.tag is Tag.SETTING]
        cut = max(
            verbs
            + (sizes if len(sizes) > 1 or slots.has_count(before[max(sizes, default=0) :]) else []),
            default=0,
        )
        introduced = bool(verbs) or self.line[
            : [*before, *self.segments[len(self.waiting)].terms][0].tokens[0].start
        ].rstrip().endswith((":", "-", "\u2013", "\u2014"))
        for segment in self.waiting:
            settings = any(term.tag is Tag.SETTING for term in segment.terms)
            topics = english.SECTIONS | english.LIST | english.GREETINGS | english.CHANGES
            topics |= english.WITH
            heading = (
                segment.keys & english.LIST
                or segment.keys <= topics | english.FILLERS | english.TYPES
            ) or (
                segment.hull
                and self.vocabulary.proper.isdisjoint(segment.hull.words)
                and not slots.stray([t for t in segment.terms if t is not segment.hull])
            )
            if self._column(segment) or (
                not heading
                and not (
                    settings
                    and not slots.stray([t for t in segment.terms if t.tag is not Tag.SETTING])
                )
                and slots.is_slots(segment.terms)
                and not segment.keys & english.LOSSES
            ):
                kept.append(segment)
            else:
                lead += segment.terms
                self.sentence.prose |= bool(slots.stray(segment.terms)) and not (
                    introduced or settings or heading
                )
        lead += before[:cut]
        self.waiting = kept
        keys = {term.key for term in (*lead, *before)}
        flights = any(self.vocabulary.catalogue.entry[key].per_purchase > 1 for key in mention.fits)
        edit = not flights and keys & (english.SWAP - {"aboard", "carried"} | {"edit", "update"})
        if edit or {term.key for term in lead} & (
            english.HEDGES | english.LOSSES | english.NEGATIONS
        ):
            mention.doubt, self.sentence.prose = MAYBE, True
        return before[cut:]

    def _place(self, mention: Mention, segment: Segment, beside: list[Term]) -> None:
        ship = self.ship
        if not ship or segment.joint is Joint.START:
            return
        aside = segment.joint in (Joint.DASH, Joint.WITH) or segment.bracketed
        counted = self.slots.has_count(beside)
        if not self.hulls.holds(ship, mention.fits) or any(t.tag is Tag.GROUP for t in beside):
            escort = any(t.tag is Tag.GROUP for t in beside)
            if (segment.bracketed and not escort) or (segment.joint is Joint.DASH and not counted):
                mention.doubt = "It may be a name or a remark."
            return
        if not self.hulls.holds(ship, mention.likeliest) and not (
            aside and len(mention.words) == 1
        ):
            return
        if aside or segment.keys & english.SWAP:
            mention.holder, mention.place = ship, Place.INSIDE
        elif self.held:
            mention.holder, mention.place = ship, Place.AFTER
        elif self.hulls.are_flights(mention) and (mention.plural or counted):
            mention.holder, mention.place = ship, Place.EITHER

    def _describe(self, ship: Mention, segment: Segment, ahead: bool = False) -> None:
        slots, terms, column = self.slots, segment.terms, self._column(segment)
        text = self.line[segment.start : terms[-1].tokens[-1].end]
        only_count = all(term.tag in (Tag.COUNT, Tag.NUMBER, Tag.PIECE) for term in terms)
        if column and slots.cell(ship, terms, column):
            return
        if not ahead and (share := self._share(ship, segment)):
            self.ship, self.held = share, None
        elif self.held and only_count and segment.joint is Joint.DASH and not self.held.counted:
            slots.aside(self.held, terms, "after")
        elif not ahead and self._is_lost_entry(ship, segment):
            self.sentence.unread.append(slots.text(terms))
        elif slots.is_slots(terms) and not (segment.joint is Joint.WITH and slots.stray(terms)):
            bare = "column" if ahead else "bracket" if segment.bracketed else "after"
            slots.aside(ship, terms, bare, joined=segment.joint is Joint.AND)
        else:
            slots.remark(ship, terms, text)
            if segment.keys & (english.HEDGES | english.LOSSES) and len(terms) < 4:
                ship.doubt = MAYBE
            if segment.hull and retracts(text) and self.vocabulary.is_hull(segment.hull.words):
                other = slots.mention(segment.hull)
                other.doubt = f"It may replace “{ship.text[:40]}”."
                if other.words != ship.words and not self.hulls.holds(ship, other.fits):
                    self.sentence.mentions.append(other)
            # “The Omega, badly hurt, turned away.”
            ended = self.sentence.terms[-1].kind is Kind.STOP
            self.sentence.prose |= segment.listed and ended and not ship.counted

    def _share(self, ship: Mention, segment: Segment) -> Mention | None:
        """Splits off the copies that “one with …” or “one at CQ 5” speaks of."""
        first, rest = segment.terms[0], segment.terms[1:]
        at = self.segments.index(segment) + 1
        leads = at < len(self.segments) and self.segments[at].joint is Joint.WITH
        tags = {term.tag for term in rest} - {Tag.WORD}
        said = leads if not tags else tags <= {Tag.OPTION, Tag.NAME}
        number = first.number if first.tag in (Tag.COUNT, Tag.NUMBER) else None
        if not (number and said) or self.slots.stray(rest) or first.tokens[-1].kind is Kind.TIMES:
            return None
        whole = next((m for m in self.sentence.mentions if m.words is ship.words), ship)
        if whole.count is None or number > whole.count or len(first.tokens) > 1:
            return None
        share = whole
        if number < whole.count:
            whole.count -= number
            share = replace(whole, count=number, names=[], notes=[], options=list(whole.options))
            self.sentence.mentions.append(share)
        self.slots.aside(share, rest, "")
        return share

    def _is_lost_entry(self, ship: Mention, segment: Segment) -> bool:
        """Whether it stands where an entry would, as in “Omega, 2 Zorblaxes and a Nova”."""
        terms, slots = segment.terms, self.slots
        if not slots.stray(terms):
            return False
        numbered = terms[0].tag in (Tag.COUNT, Tag.NUMBER) and not slots.is_name(terms)
        if numbered or any(token.kind is Kind.TIMES for term in terms for token in term.tokens):
            return (
                segment.listed
                or segment.joint in (Joint.WITH, Joint.SPACE)
                or (segment.bracketed and len(terms) == 2)
            )
        if not segment.listed or segment.keys & english.DESCRIPTIONS or len(terms) > 4:
            return False
        if segment.joint is Joint.AND and terms[0].key in english.ARTICLES:
            return True
        later = self.segments[self.segments.index(segment) :]
        ships = sum(not mention.holder for mention in self.sentence.mentions) + sum(
            bool(
                part.hull
                and part.listed
                and not slots.stray([t for t in part.terms if t is not part.hull])
            )
            for part in later
        )
        named = slots.is_name(terms) and (ship.names or segment.joint is Joint.COMMA)
        if named and ship.names and (ship.count or 1) > len(ship.names):
            return False
        return ships > 1 or (segment.joint is Joint.AND and not named and not ship.notes)
