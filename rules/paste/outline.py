"""The first pass over a post: which sentences list ships, and what each of the others is."""

import re
from dataclasses import replace

from rules.paste import english, exports, keywords, labels, layout, lines
from rules.paste.grammar import Grammar
from rules.paste.headings import Headings
from rules.paste.lines import Line
from rules.paste.markup import Row
from rules.paste.mentions import Mention, Place
from rules.paste.post import KEPT, WORKED_OUT, Heading, Post, Wanted, under
from rules.paste.result import Item
from rules.paste.sentences import Sentence
from rules.paste.slots import Slots
from rules.paste.statements import Statement, statement
from rules.paste.terms import Tag
from rules.paste.vocabulary import POINTS, Vocabulary

NOT_KNOWN = "this is no unit or setting that the rules know."


class Outline:
    def __init__(self, rows: list[Row], vocabulary: Vocabulary) -> None:
        self.vocabulary, self.post = vocabulary, Post(vocabulary, exports.is_export(rows))
        self.lines = lines.lines(rows, vocabulary)
        self.headings = Headings(self.post, self.lines)
        #: The last line that only said more of the ship above it.
        self._continuation: Line | None = None

    def read(self) -> Post:
        # The full settings come first: an export's headline only sums them up.
        for line in sorted(self.lines, key=lambda line: line.label != keywords.SETTINGS):
            last, heading, known = self.post.last, self.post.heading, len(self.post.items)
            self._line(line)
            if last and self.post.last is last and self.post.heading is heading:
                self._between_ships(line, last, self.post.items[known:])
        return self.post

    def _between_ships(self, line: Line, last: Wanted, items: list[Item]) -> None:
        """Whatever else was made of a line, it may head ships that are not in the list."""
        terms = [term for sentence in line.sentences for term in sentence.terms]
        if self.post.exported or line.label or line.lists or not terms:
            return
        settled = line is self._continuation or all(item.kind == "setting" for item in items)
        total = any(t.key in english.TOTALS for t in terms) and re.search(r"\d", line.row.text)
        unread = any(item.kind == "unread" for item in items)
        if not (settled or total or layout.sorts(terms)) and layout.stands_over(line, last, unread):
            self.post.heading = Heading(doubt=under(line.row.text))

    def _line(self, line: Line) -> None:
        post, row = self.post, line.row
        if line.label and line.label != lines.HEADLINE:
            labels.read(line, post)
        elif not re.search(r"\w", row.text):
            post.add(row, "comment", "Layout")
        elif post.exported and not row.bulleted and (row.stressed or row.text.endswith(":")):
            name, factions = row.text.removesuffix(":"), self.vocabulary.catalogue.factions
            post.heading = Heading({faction.key for faction in factions if faction.name == name})
            post.add(row, "heading", "A heading")
        else:
            for sentence in line.sentences:
                text = row.raw if len(line.sentences) == 1 else sentence.text
                if sentence.label and not sentence.mentions and line.ahead:
                    options, doubt = sentence.label.options, post.heading.doubt
                    if not layout.sorts(sentence.terms[len(sentence.label.text.split()) :]):
                        doubt = under(text)
                    post.heading = Heading(post.heading.factions, "", doubt, options, row)
                    post.add(row, "heading", "A heading", text)
                elif not sentence.mentions or layout.is_heading(line, sentence):
                    self._no_ships(line, sentence, text)
                elif (post.last and layout.sums_up(sentence)) or (
                    sentence.prose and not layout.is_item(line, sentence)
                ):
                    self._talk(row, sentence, text)
                else:
                    self._ships(line, sentence, text)
            if line.value:
                ship = post.last if post.last and post.last.row is row else None
                (ship.mention.notes if ship else post.notes).append(line.value)

    def _talk(self, row: Row, sentence: Sentence, text: str) -> None:
        post = self.post
        post.notes.append(sentence.text)
        item = post.add(row, "mentioned", f"{KEPT}.", text)
        post.hint(item, statement(sentence.terms, self.vocabulary))
        post.part.talked_of += [
            Wanted(row, m, Heading(), text, sentence) for m in sentence.mentions
        ]

    def _ships(self, line: Line, sentence: Sentence, text: str) -> None:
        post, row, first = self.post, line.row, sentence.mentions[0]
        if post.last and post.last.row.quoted != row.quoted:
            post.next_part()
        outer, last = post.heading, post.last
        if outer.row and last and last.heading is outer:
            # A squadron ends at a blank line, or where the margin goes back to its heading's.
            gap = row.number > line.above + 1
            if gap or last.row.indent > outer.row.indent >= row.indent:
                post.heading = outer = replace(outer, options={}, row=None)
        if sentence.lead:
            lead = Slots(row.cells, self.vocabulary).text(sentence.lead)
            self.headings.read(line, sentence.lead, lead, first)
        if sentence.label:
            post.heading = replace(post.heading, options=sentence.label.options, row=None)
        # A line that starts with “with” goes on from the one above.
        goes_on = sentence.terms and sentence.terms[0].key in english.WITH | english.SWAP
        held = self.vocabulary.held_by(last.mention.likeliest) if last and goes_on else set()
        for mention in sentence.mentions:
            if doubt := self._marked(row, mention):
                mention.doubt = doubt
            elif sentence.prose and not mention.doubt:
                mention.doubt = "The line says more than a list would."
            if last and not held.isdisjoint(mention.fits):
                mention.holder, mention.place = last.mention, Place.INSIDE
            shown = text if len(sentence.mentions) == 1 else mention.text
            post.part.listed.append(wanted := Wanted(row, mention, post.heading, shown))
            post.last = post.last if mention.holder else wanted
        if sentence.lead or sentence.label:
            post.heading = Heading(post.heading.factions, outer.level, outer.doubt)
        for lost in sentence.unread:
            post.add(row, "unread", NOT_KNOWN, lost)

    def _marked(self, row: Row, mention: Mention) -> str:
        """Why the way its line is marked may keep a ship out of the list."""
        first = next(iter(self.post.part.listed), None)
        if row.struck:
            return "It is struck out, or not ticked."
        if row.raw.startswith("# ") and not self.post.exported:
            return "It is marked with “#”."
        if first and re.match(r"[-\u2212]\d", row.raw) and not first.row.raw.startswith("-"):
            return "It may be taken away, and not added."
        if first and mention.label and not first.mention.label:
            return f"“{mention.label[:40]}” may be its name, or a heading."
        return ""

    def _no_ships(self, line: Line, sentence: Sentence, text: str) -> None:
        post, terms, last = self.post, sentence.terms, self.post.last
        found = statement(terms, self.vocabulary)
        typed = not (sentence.mentions or line.label or (post.exported and not line.row.bulleted))
        if last and typed and layout.continues(line, sentence, last, post.part.said):
            Grammar(line.row.cells, terms, self.vocabulary).continuing(last.mention, sentence)
            self._continuation = line
            if line.row is not last.row:
                post.add(line.row, "comment", f"Part of line {last.row.number}")
            for lost in sentence.unread:
                post.add(line.row, "unread", NOT_KNOWN, lost)
        elif sentence.keys & english.TOTALS and len(terms) < 8 and not found.fleets:
            post.add(line.row, "comment", WORKED_OUT, text)
            post.part.total = {} if found.unclear else found.said
        elif line.first and len(line.sentences) == 1 and self._titles(line, sentence, found):
            return
        elif not sentence.mentions and layout.is_entry(line, sentence, found, last):
            self._unknown(line.row, sentence, text)
        else:
            self.headings.read(line, terms, text, line.next_ship)

    def _titles(self, line: Line, sentence: Sentence, found: Statement) -> bool:
        """Reads a first line such as “Coriana VI - 7pt Raid”, or a title alone."""
        post, row, terms = self.post, line.row, sentence.terms
        cut = next((at for at, term in enumerate(terms) if term.tag is Tag.MARK), len(terms))
        name, rest = terms[:cut], statement(terms[cut:], self.vocabulary)
        if post.exported or row.bulleted or not name or (found.plain and found.speaks):
            return False
        slots = Slots(row.cells, self.vocabulary)
        proper = slots.is_name(name) or name[0].tag is Tag.NAME or row.stressed
        sized = name[0].tag in (Tag.COUNT, Tag.NUMBER) or any(POINTS in t.said for t in name)
        chat = sentence.keys & (english.GREETINGS | english.VERSUS | english.LOSSES)
        ended = row.text.endswith((":", ",", ".", "?")) and not rest.said
        if not (proper and rest.plain) or sized or chat or ended:
            return False
        post.name = slots.text(name).strip('"\u201c\u201d')
        post.part.hinted_fleets |= statement(name, self.vocabulary).factions
        if rest.speaks or rest.unclear:
            self.headings.read(line, terms[cut:], row.raw, line.next_ship)
        else:
            post.add(row, "name", "The list's name")
        return True

    def _unknown(self, row: Row, sentence: Sentence, text: str) -> None:
        """Offers the names that are nearest to a line's words, if any is near."""
        post, vocabulary, slots = self.post, self.vocabulary, Slots(row.cells, self.vocabulary)
        stray = slots.stray(sentence.terms)
        near = vocabulary.spelling.suggestions("".join(term.key for term in stray))
        meant = (vocabulary.spelling.meanings[word] for word in near)
        named = (words for words in meant if vocabulary.proper.intersection(words))
        if fits := {key: fit for words in named for key, fit in vocabulary.fits(words).items()}:
            mention = Mention(text, (), fits, misspelt=True, doubt="No ship is spelt so.")
            slots.around(mention, [term for term in sentence.terms if term not in stray], [])
            post.last = Wanted(row, mention, post.heading, text)
            post.part.listed.append(post.last)
        elif any(term.options for term in sentence.terms):
            post.add(row, "unread", "put this on the line of each ship that has it.", text)
        else:
            post.add(row, "unread", NOT_KNOWN, text)
