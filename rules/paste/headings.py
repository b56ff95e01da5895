"""Words that list no ship: settings, the heading of some ships, the start of another list, chat."""

from rules.engine.text import listed, titled
from rules.paste import english, layout, lines
from rules.paste.lines import Line
from rules.paste.mentions import Mention
from rules.paste.post import KEPT, WORKED_OUT, Heading, Post, under
from rules.paste.statements import Statement, statement
from rules.paste.terms import Tag, Term
from rules.paste.vocabulary import POINTS

#: A heading stands within so many lines of its first ship.
WIDEST_GAP = 3


class Headings:
    def __init__(self, post: Post, every: list[Line]) -> None:
        self.post, self.vocabulary = post, post.vocabulary
        leads = (
            statement(line.sentences[0].lead, self.vocabulary) for line in every if line.sentences
        )
        levels = sum(self.vocabulary.level in s.said and s.plain and not s.fleets for s in leads)
        #: Several lines give just a level, so they are likely to be headings.
        self.by_level = levels > 1

    def read(self, line: Line, terms: list[Term], text: str, following: Mention | None) -> None:
        """`following` is the next ship that the post lists."""
        post, row, vocabulary = self.post, line.row, self.vocabulary
        found, headline = statement(terms, vocabulary), line.label == lines.HEADLINE
        if following and self._starts_list(terms, found, following):
            post.next_part()
        sized = found.plain or (POINTS in found.said and not post.part.said)
        if found.unclear and sized and not headline:
            post.add(row, "unread", "its numbers do not give one size or setting.", text)
        elif (
            following and not headline and (heading := self._heading(line, terms, found, following))
        ):
            heading.doubt = post.heading.doubt or heading.doubt
            post.heading = heading
            names = map(vocabulary.catalogue.faction_name, sorted(map(str, heading.factions)))
            meaning = " · ".join(filter(None, (listed(names, "or"), titled(heading.level))))
            post.add(row, "heading", meaning, text)
        elif found.plain and found.speaks and not found.unclear:
            fleet = {vocabulary.fleet: found.factions} if found.fleets and vocabulary.fleet else {}
            post.state(row, found.said | fleet, text)
        elif headline:
            post.add(row, "comment", WORKED_OUT)
        else:
            self._chat(line, terms, text, found)

    def _chat(self, line: Line, terms: list[Term], text: str, found: Statement) -> None:
        post, row = self.post, line.row
        # A sentence after a ship on its line heads nothing.
        trails = line.lists and any(s.terms is terms and not s.mentions for s in line.sentences)
        introduces = terms[-1].key == ":" or (line.lists and not trails)
        brief = len(terms) <= (layout.LONGEST_ENTRY if introduces or row.stressed else 2)
        heading = brief and bool(line.ahead or line.lists) and (introduces or not trails)
        named = any(
            t.tag is Tag.HULL and not t.misspelt and self.vocabulary.proper & set(t.words)
            for t in terms
        )
        if not (heading or found.plain):
            post.notes.append(row.cells[terms[0].tokens[0].start : terms[-1].tokens[-1].end])
        if heading:
            item = post.add(row, "heading", "A heading", text)
        else:
            item = post.add(row, "mentioned" if named and post.last else "comment", KEPT, text)
        post.hint(item, found)
        if heading or introduces:
            doubt = self._doubt(terms if brief or post.last else terms[-2:], text)
            post.heading = Heading(found.factions if post.last else set(), doubt=doubt)

    def _doubt(self, terms: list[Term], text: str) -> str:
        """After a ship, only a heading that is understood keeps the next ones in the list."""
        keys = {term.key for term in terms}
        if not self.post.last:
            # Before any ship, “I'm thinking of:” brings in the list itself.
            return under(text) if keys & (english.LOSSES | english.SPARES) else ""
        if not layout.sorts(terms):
            return under(text)
        return "" if keys & (english.LIST | {"main", "core"}) else self.post.heading.doubt

    def _starts_list(self, terms: list[Term], found: Statement, following: Mention) -> bool:
        vocabulary, part = self.vocabulary, self.post.part
        if not part.listed or not english.ALLIES.isdisjoint(term.key for term in terms):
            return False
        if layout.opens_list(terms) or not found.fleets:
            return layout.opens_list(terms)
        own = {vocabulary.catalogue.entry[key].faction for key in part.listed[0].mention.likeliest}
        fleets = part.said.get(vocabulary.fleet) or part.hinted_fleets or set(own)
        if found.factions & fleets:
            return POINTS in found.said
        size = (POINTS, vocabulary.level)
        if all(key in part.said and found.said.get(key) == part.said[key] for key in size):
            return True
        # A fleet with no ships of its own is made of others. In any other, allies say so.
        members = vocabulary.members_of(found.factions)
        mixed = (f for f in fleets if f not in vocabulary.members or POINTS in found.said)
        within = any(members & vocabulary.offered(fleet) for fleet in mixed)
        return not within and not members.isdisjoint(following.fits)

    def _heading(
        self, line: Line, terms: list[Term], found: Statement, following: Mention
    ) -> Heading | None:
        """A level or a faction that only sorts the ships below it."""
        level = self.vocabulary.level
        if not found.plain or found.said.keys() - {level, POINTS}:
            return None
        if found.fleets:
            return Heading(found.factions) if self._is_contingent(line, found) else None
        if len(found.said.get(level, ())) != 1:
            return None
        named, part = str(*found.said[level]), self.post.part
        suits = any(self.vocabulary.catalogue.entry[key].level == named for key in following.fits)
        priced = POINTS in found.said
        stated = level in part.said or any(level in said for _, said in part.hints)
        opens = suits and self._looks_like_heading(line, terms, priced)
        if not (part.listed or opens or (stated and (suits or not priced))):
            return None
        # A point may be split for smaller ships, but a bare “3 Battle” may start another list.
        unsuited = priced and not (suits or line.lists or line.row.text.endswith(":"))
        doubt = "It is not of its heading's level." if unsuited else ""
        return Heading(self.post.heading.factions, named, doubt)

    def _is_contingent(self, line: Line, found: Statement) -> bool:
        vocabulary, part = self.vocabulary, self.post.part
        fleets = part.said.get(vocabulary.fleet) or part.hinted_fleets - found.factions
        members = vocabulary.members_of(found.factions)
        allied = not fleets & found.factions and any(
            members & vocabulary.offered(f) for f in fleets
        )
        marked = line.lists or line.row.text.endswith(":")
        sure = vocabulary.fleet in part.said or marked or not found.said
        return bool(part.listed) or not vocabulary.fleet or (allied and sure)

    def _looks_like_heading(self, line: Line, terms: list[Term], priced: bool) -> bool:
        """“Raid (2 points):” does, and “2 Raid” or “Priority: Raid” does not."""
        keys, marked = {term.key for term in terms}, line.lists or line.row.text.endswith(":")
        first = next(term for term in terms if term.tag is Tag.SETTING)
        if POINTS in first.said or keys & {"priority", "pl", "game"}:
            return False
        gap = line.ahead.row.number - line.row.number if line.ahead and not line.lists else 0
        if gap > WIDEST_GAP:
            return False
        if priced:
            return self.by_level and (marked or bool(keys & {"(", "[", "-"}))
        return self.by_level or marked
