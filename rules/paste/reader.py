"""A text, read as a list. Every line is accounted for, and nothing doubtful is taken."""

from collections.abc import Iterator, Mapping
from itertools import count

from rules.engine import values
from rules.engine.catalogue import Catalogue
from rules.engine.limits import Limits, TooLarge
from rules.engine.protocol import Evaluator
from rules.engine.roster import Roster, Selection, Value
from rules.paste import exports, fleets, lines
from rules.paste.entries import Entries
from rules.paste.leftovers import leftovers
from rules.paste.markup import Row
from rules.paste.outline import Outline
from rules.paste.result import Item, ParsedList
from rules.paste.terms import Tag
from rules.paste.vocabulary import GAME, Vocabulary

UNREAD_NOTE = "Not read from the pasted text:"
#: So much of a text's start tells its game.
SAMPLE = 4_000


class Reader:
    def __init__(self, catalogue: Catalogue, evaluator: Evaluator) -> None:
        self.catalogue, self.vocabulary = catalogue, Vocabulary(catalogue, evaluator)

    def score(self, rows: list[Row]) -> int:
        """How well the text suits these rules, to compare games by."""
        vocabulary, room, score = self.vocabulary, SAMPLE, 0
        for row in rows:
            text = row.cells[: min(room, lines.LONGEST_SENTENCE)]
            for term in (term for terms in lines.terms_of(text, vocabulary) for term in terms):
                if term.tag is Tag.HULL and (fits := vocabulary.fits(term.words)):
                    whole = any(set(term.words) == set(vocabulary.names[key]) for key in fits)
                    named = not vocabulary.proper.isdisjoint(term.words)
                    score += 1 if term.misspelt else 3 if named else 1 + whole
                elif not term.misspelt and (term.said or term.options):
                    score += 20 if GAME in term.said else 2 * len(term.said) or 1
            if (room := room - len(text)) <= 0:
                break
        return score

    def read(
        self,
        rows: list[Row],
        limits: Limits,
        settings: Mapping[str, Value] | None = None,
        answers: Mapping[str, str] | None = None,
    ) -> ParsedList:
        """`settings` override the text's. `answers` hold candidates' keys by their items' ids."""
        vocabulary, fleet = self.vocabulary, self.vocabulary.fleet
        outline = Outline(rows, vocabulary)
        post = outline.read()
        part, question = fleets.choose(post.parts, answers or {}, vocabulary)
        if len(part.listed) > limits.selections:
            raise TooLarge(f"A list can hold at most {limits.selections:,} lines.")
        given = {key: value for key, value in (settings or {}).items() if value is not None}
        chosen = fleets.settings_of(part, vocabulary) | given
        possible = {chosen[fleet]} if fleet in chosen else fleets.possible_fleets(part, vocabulary)
        entries = Entries(vocabulary, possible, chosen, answers or {}, limits)
        entries.read(part)
        if fleet and fleet not in chosen and not post.exported:
            used: set[Value] = {
                self.catalogue.entry[i.chosen.entry].faction for i in entries.top if i.chosen
            }
            possible = possible if len(possible) == 1 or not used <= possible else used
            if len(possible) == 1:
                chosen[fleet] = possible.pop()
        taken = set(part.listed)
        others = {
            w.row: None
            for p in post.parts
            for w in p.listed
            if w not in taken and w.row.number not in entries.numbers
        }
        aside = [
            Item(row.number, row.raw, "mentioned", "Part of another list. Kept in the notes.")
            for row in others
        ]
        found = [
            item
            for item in post.items
            if not (item.kind == "mentioned" and (item.number, item.text) in entries.asked)
        ]
        items = sorted([*found, *entries.items, *aside], key=lambda item: item.number)
        unread = list({(i.number, i.text): i.text for i in items if i.kind == "unread"}.values())
        notes = [*post.notes, *(row.text for row in others)]
        if not post.exported:
            notes += [row.text for row in leftovers(outline.lines, items, [post.name, *notes])]
        notes += [UNREAD_NOTE] if unread else []
        roster = Roster(
            game=self.catalogue.game.key,
            name=post.name,
            player=post.player,
            notes="\n".join([*notes, *unread]),
            settings=chosen,
            selections=tuple(_selections(entries.top, count(1))),
        )
        required = [] if post.exported else self.catalogue.settings.values()
        missing = (o.label for o in required if o.required and o.key not in chosen)
        is_talk = not (part.listed or post.exported) and bool(post.notes)
        items = [question, *items] if question else items
        assumed = (
            values.phrase(option, option.default)
            for option in required
            if option.primary and option.key not in chosen and option.default is not None
        )
        return ParsedList(roster, tuple(items), tuple(missing), post.title, is_talk, tuple(assumed))


def check_length(rows: list[Row]) -> None:
    """Refuses too long a text before any work is done on it."""
    if not exports.is_export(rows):
        lines.check_length(sum(len(row.text) for row in rows))


def _selections(items: list[Item], ids: Iterator[int]) -> Iterator[Selection]:
    for item in items:
        if item.chosen is None:
            continue
        stacks = [("".join(item.names), item.chosen.count)]
        if len(item.names) > 1:
            stacks = [
                *((name, 1) for name in item.names),
                ("", item.chosen.count - len(item.names)),
            ]
        for name, copies in stacks:
            if copies:
                yield Selection(
                    item.chosen.entry,
                    id=f"line-{item.number}-{next(ids)}",
                    count=copies,
                    name=name,
                    notes=item.notes,
                    options=item.options,
                    selections=tuple(_selections(item.children, ids)),
                )
