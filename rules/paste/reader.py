"""A text, read as a list. Every line is accounted for, and nothing doubtful is taken."""

from collections.abc import Iterable, Iterator, Mapping

from rules.engine.limits import Limits, TooLarge
from rules.engine.protocol import Evaluator
from rules.engine.roster import Roster, Selection, Value
from rules.paste import keywords
from rules.paste.candidates import candidates_for, describe, narrow
from rules.paste.markup import Row
from rules.paste.outline import Outline, Wanted
from rules.paste.result import LEAVE_OUT, Item, ParsedList
from rules.paste.vocabulary import Fit, Vocabulary

UNREAD_NOTE = "Not read from the pasted text:"


class Reader:
    def __init__(self, vocabulary: Vocabulary, evaluator: Evaluator) -> None:
        self.vocabulary, self.evaluator = vocabulary, evaluator
        self.catalogue = vocabulary.catalogue
        self.admitted: dict[str, set[str]] = {}
        self.members: dict[Value, set[str]] = {}
        for entry in self.catalogue.entries:
            self.members.setdefault(entry.faction, set()).add(entry.key)

    def read(
        self,
        rows: list[Row],
        limits: Limits,
        settings: Mapping[str, Value] | None = None,
        answers: Mapping[str, str] | None = None,
    ) -> ParsedList:
        """`settings` override the text's. `answers` hold candidates' keys by their items' ids."""
        outline, fleet = Outline(self.vocabulary, rows), self.vocabulary.fleet
        if len(outline.wanted) > limits.selections:
            raise TooLarge(f"A list can hold at most {limits.selections:,} selections.")
        given = {key: value for key, value in (settings or {}).items() if value is not None}
        chosen = {k: next(iter(v)) for k, v in outline.said.items() if len(v) == 1} | given
        fleets = {chosen[fleet]} if fleet in chosen else self._fleets(outline)
        scopes = [self._of(fleets)]
        if fleet in chosen:
            blank = Roster(self.catalogue.game.key, settings={fleet: chosen[fleet]})
            scopes.append({offer.entry for offer in self.evaluator.evaluate(blank).offers(None)})
        top, items = self._entries(outline, scopes, answers or {}, limits)
        if fleet and fleet not in chosen and not outline.exported:
            used = {self.catalogue.entry[i.chosen.entry].faction for i in top if i.chosen}
            fleets = fleets if len(fleets) == 1 or not used <= fleets else set(used)
            if len(fleets) == 1:
                chosen[fleet] = fleets.pop()
        items = sorted(outline.items + items, key=lambda item: item.number)
        unread = {item.number: item.text for item in items if item.kind == "unread"}
        roster = Roster(
            game=self.catalogue.game.key,
            name=outline.name,
            notes="\n".join([*outline.notes, *([UNREAD_NOTE] if unread else []), *unread.values()]),
            settings=chosen,
            selections=tuple(_selections(top)),
        )
        required = [] if outline.exported else self.catalogue.settings.values()
        score = sum(
            (1 if w.mention.typo or min(w.mention.fits.values()) == Fit.PART else 3)
            for w in outline.wanted
        )
        return ParsedList(
            roster,
            tuple(items),
            tuple(
                option.label for option in required if option.required and option.key not in chosen
            ),
            score + 2 * len(outline.said) + 1000 * outline.game_named,
        )

    def _of(self, factions: Iterable[Value]) -> set[str]:
        return set().union(*(self.members.get(faction, ()) for faction in factions))

    def _fleets(self, outline: Outline) -> set[Value]:
        """The fleets that the header allows and that hold all that the lines clearly name."""
        stated = outline.said.get(self.vocabulary.fleet, set())
        if not stated and len(outline.sections) == 1:
            stated = outline.sections[0]
        implied: set[Value] = set(stated) or set(self.catalogue.faction)
        clear = [w for w in outline.wanted if not w.mention.doubtful]
        for wanted in clear:
            fits = wanted.mention.fits
            named: set[Value] = {self.catalogue.entry[key].faction for key in fits}
            if min(fits.values()) < Fit.PART:
                named = {self.catalogue.entry[k].faction for k in fits if fits[k] < Fit.PART}
            named = named & wanted.mention.factions or named
            if named & stated or not stated:
                implied &= named
        vague = all(min(w.mention.fits.values()) == Fit.PART for w in clear)
        return set(stated) if vague else implied or set(stated)

    def _entries(
        self, outline: Outline, scopes: list[set[str]], answers: Mapping[str, str], limits: Limits
    ) -> tuple[list[Item], list[Item]]:
        """The items at the top of the list, and all of them."""
        top: list[Item] = []
        every: list[Item] = []
        above: list[tuple[Wanted, Item]] = []
        for wanted in outline.wanted:
            while above and above[-1][0].row.indent >= wanted.row.indent:
                above.pop()
            if len(above) >= limits.depth:
                raise TooLarge(f"Selections can be nested at most {limits.depth} deep.")
            parent, own = None, [self._of(wanted.factions), *scopes]
            if above:
                holder = above[-1][1]
                keys = [c.entry for c in ([holder.chosen] if holder.chosen else holder.candidates)]
                held = set().union(*map(self._admitted, keys))
                # Uneven margins are common, so an indent nests only what could stand there.
                fits = held.intersection(wanted.mention.fits) and not wanted.mention.whole
                if wanted.mention.exported or fits:
                    kin = self._of(self.catalogue.entry[key].faction for key in keys)
                    parent, own = holder, [kin, held, *own]
            item = self._item(wanted, own, parent, answers)
            (parent.children if parent else top).append(item)
            every.append(item)
            if parent or not above:
                above.append((wanted, item))
            else:
                above = [(wanted, item)]
        return top, every

    def _admitted(self, key: str) -> set[str]:
        if key not in self.admitted:
            holder = Selection(key)
            roster = Roster(self.catalogue.game.key, selections=(holder,))
            offers = self.evaluator.evaluate(roster).offers(holder.id)
            carried = {craft.entry for craft in self.catalogue.entry[key].craft}
            self.admitted[key] = carried | {offer.entry for offer in offers}
        return self.admitted[key]

    def _item(
        self,
        wanted: Wanted,
        scopes: list[set[str]],
        parent: Item | None,
        answers: Mapping[str, str],
    ) -> Item:
        mention, catalogue = wanted.mention, self.catalogue
        item = Item(wanted.row.number, wanted.row.raw, "ambiguous", part=wanted.part)
        if parent and parent.kind == "unread":
            item.kind, item.meaning = "unread", f"it belongs to line {parent.number}."
            return item
        entries, sure = narrow(mention, scopes, wanted.level, catalogue)
        found = [c for e in entries for c in candidates_for(mention, e, bool(parent), catalogue)]
        answer = answers.get(item.id, "")
        if sure and len(found) == 1 and answer in ("", found[0].key):
            item.chosen = found[0]
        else:
            item.candidates, item.answer = tuple(found), answer
            item.chosen = next((c for c in found if c.key == answer), None)
        if answer == LEAVE_OUT:
            item.kind, item.meaning = "unread", "you left it out."
        elif item.chosen:
            entry = catalogue.entry[item.chosen.entry]
            item.kind, item.meaning = "matched", item.chosen.label
            remarks = (
                "Spelt differently." if mention.typo else "",
                f"Inside line {parent.number}." if parent else "",
                "Not of its heading's level." if wanted.level not in ("", entry.level) else "",
            )
            item.remark = " ".join(filter(None, remarks))
            if keywords.DEPARTED in mention.asides:
                item.kind, item.chosen = "unread", None
                item.meaning = f"this entry is {keywords.DEPARTED}."
            elif aside := describe(item, mention, entry, self.vocabulary):
                item.kind, item.chosen = "unread", None
                item.meaning = (
                    f"“{aside}” is not understood. Put a name in quotes, a note after “//”, "
                    "and a swap on an indented line."
                )
        return item


def _selections(items: list[Item]) -> Iterator[Selection]:
    for item in items:
        if item.chosen:
            yield Selection(
                item.chosen.entry,
                id=f"line-{item.number}-{item.part}",
                count=item.chosen.count,
                name=item.name,
                notes=item.notes,
                options=item.options,
                selections=tuple(_selections(item.children)),
            )
