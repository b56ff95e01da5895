"""Each mention as an entry of the list, or as a question."""

import hashlib
import re
from collections import Counter
from collections.abc import Iterator, Mapping
from dataclasses import replace
from itertools import pairwise

from rules.engine import values
from rules.engine.catalogue import Entry
from rules.engine.limits import Limits, TooLarge
from rules.engine.roster import Roster, Selection, Value
from rules.paste import english, exports
from rules.paste.candidates import candidate, narrow, purchases
from rules.paste.mentions import Mention, Place
from rules.paste.post import Part, Wanted
from rules.paste.result import COUNT, LEAVE_OUT, Candidate, Item
from rules.paste.vocabulary import Vocabulary

#: From here on, a bare number after a hull is as likely a price or a name as a count.
LARGE_COUNT = 7
MOST_FLIGHTS_TRIED = 60


class Entries:
    def __init__(
        self,
        vocabulary: Vocabulary,
        fleets: set[Value],
        settings: Mapping[str, Value],
        answers: Mapping[str, str],
        limits: Limits,
    ) -> None:
        self.vocabulary, self.catalogue = vocabulary, vocabulary.catalogue
        self.settings, self.answers, self.limits = settings, answers, limits
        self.scopes = [vocabulary.members_of(fleets), set().union(*map(vocabulary.offered, fleets))]
        #: The items at the top of the list, and all of them.
        self.top: list[Item] = []
        self.items: list[Item] = []
        self.numbers: set[int] = set()
        #: The sentences that became questions.
        self.asked: set[tuple[int, str]] = set()
        self._item_of: dict[Mention, Item] = {}
        self._seen = Counter[str]()
        self._prices: dict[str, float] = {}
        self._room: dict[tuple[str, str], int] = {}
        self._one_line = False

    def read(self, part: Part) -> None:
        listed = part.listed
        self._one_line = len({one.row.number for one in listed}) == 1
        self._nest(listed)
        _doubt_numbering(listed)
        for at, one in enumerate(listed):
            self._add(one, listed[at + 1 : at + 4])
        present = {c.entry for item in self.items for c in (item.chosen, *item.candidates) if c}
        for one in part.talked_of:
            if one.prose and self._may_add(one, one.prose.keys, present, bool(listed)):
                one.mention.doubt, one.mention.holder = "It is only mentioned in a sentence.", None
                self.asked.add((one.row.number, one.text))
                self._add(one, [])
                present |= {c.entry for c in self.items[-1].candidates}

    def _may_add(self, wanted: Wanted, keys: set[str], present: set[str], has_list: bool) -> bool:
        """Whether to ask about a ship that a sentence only talks of."""
        mention = wanted.mention
        new = present.isdisjoint(mention.fits)
        if mention.misspelt or (mention.by_type and not mention.counted):
            return False
        if not has_list:
            return new and not mention.by_type
        if keys & (english.HEDGES | english.OTHERS | english.VERSUS | {"?"}):
            return False
        ours = not any(self.scopes) or not self.scopes[1].isdisjoint(mention.fits)
        edit = keys & english.CHANGES - {"also", "place", "board", "inside", "make"}
        return ours and bool(edit or (new and (mention.counted or keys & english.CHANGES)))

    def _nest(self, listed: list[Wanted]) -> None:
        """Puts an indented line inside the ship above it."""
        above: list[tuple[float, Wanted]] = []
        opened = 0
        for wanted in listed:
            row, mention = wanted.row, wanted.mention
            if mention.holder:
                continue
            # The lines that follow “Amu, carrying:” count as indented.
            opened = row.number if opened and row.number - opened <= 1 else 0
            indent = row.indent + (0.5 if opened and not row.text.endswith(":") else 0)
            while above and (above[-1][0] >= indent or above[-1][1].heading != wanted.heading):
                above.pop()
            if len(above) >= self.limits.depth:
                raise TooLarge(f"Units can be inside one another at most {self.limits.depth} deep.")
            if above:
                holder = above[-1][1].mention
                # Uneven margins are common, so an indent nests only what could stand there.
                fits = mention.exported is not None or (
                    mention.groups is None
                    and not self.vocabulary.held_by(holder.likeliest).isdisjoint(mention.likeliest)
                )
                if fits:
                    mention.holder, mention.place = holder, Place.INSIDE
                else:
                    above = []
            above.append((indent, wanted))
            opened = row.number if row.text.endswith(":") and mention.exported is None else opened

    def _add(self, wanted: Wanted, following: list[Wanted]) -> None:
        mention, row = wanted.mention, wanted.row
        digest = hashlib.sha256(mention.text.casefold().encode()).hexdigest()[:10]
        self._seen[digest] += 1
        item = Item(row.number, wanted.text, "ambiguous", id=f"{digest}-{self._seen[digest]}")
        parent = self._item_of.get(mention.holder) if mention.holder else None
        self._item_of[mention] = item
        self.items.append(item)
        self.numbers.add(row.number)
        if parent and parent.kind == "unread":
            item.kind, item.meaning = "unread", f"it belongs to line {parent.number}."
            return
        if mention.count == 0:
            item.kind, item.meaning = "unread", "its count is 0."
            return
        if parent and self._is_standard(mention, parent, following):
            item.kind, item.meaning = "comment", "The ship carries these anyway"
            return
        found, doubt = self._candidates(wanted, parent)
        if remark := mention.retraction:
            doubt = f"“{remark[:60]}” may take it out of the list."
        self._settle(item, found, mention.doubt or wanted.heading.doubt or doubt, mention)
        if item.chosen:
            self._describe(item, wanted, self.catalogue.entry[item.chosen.entry])
        inside = parent and (item.chosen.inside if item.chosen else True)
        item.depth = parent.depth + 1 if parent and inside else 0
        (parent.children if parent and inside else self.top).append(item)

    def _entries_of(self, item: Item) -> list[str]:
        return [one.entry for one in ([item.chosen] if item.chosen else item.candidates)]

    def _is_standard(self, mention: Mention, parent: Item, following: list[Wanted]) -> bool:
        """Whether it is the Auroras of “Auroras swapped for Thunderbolts”."""
        entries = [self.catalogue.entry[key] for key in self._entries_of(parent)]
        carried = {craft.entry for entry in entries for craft in entry.craft}
        if (
            mention.exported is not None
            or mention.place is Place.EITHER
            or mention.doubt
            or carried.isdisjoint(mention.likeliest)
        ):
            return False
        if mention.place is Place.AFTER and self._one_line:
            return False
        swap = next((w.mention for w in following if w.mention.holder is mention.holder), None)
        if swap and mention.count and not swap.counted:
            if english.SWAP.isdisjoint(f"{mention.text} {swap.text}".lower().split()):
                swap.doubt = "The text does not say how many."
            swap.count = mention.count
        return True

    def _candidates(self, wanted: Wanted, parent: Item | None) -> tuple[list[Candidate], str]:
        mention, vocabulary, catalogue = wanted.mention, self.vocabulary, self.catalogue
        scopes = [vocabulary.members_of(wanted.heading.factions), *self.scopes]
        if parent:
            holders = self._entries_of(parent)
            kin = vocabulary.members_of(catalogue.entry[key].faction for key in holders)
            held = vocabulary.held_by(holders)
            scopes = [kin, held, *scopes] if mention.exported is not None else [held, kin, *scopes]
        level = "" if parent else wanted.heading.level
        entries, doubt = narrow(mention, scopes, level, catalogue)
        either = mention.place is Place.EITHER or (mention.place is Place.AFTER and self._one_line)
        found = []
        for entry in entries:
            if parent:
                found += [
                    candidate(entry, n, True, catalogue)
                    for n in self._aboard(mention, entry, parent)
                ]
            if not parent or either:
                found += [
                    candidate(entry, n, False, catalogue) for n in self._bought(mention, entry)
                ]
        if mention.bare == "after" and (numeral := english.NUMERALS.get(mention.count or 0)):
            marks = vocabulary.in_one_name([*mention.words, numeral])
            found += [
                candidate(catalogue.entry[key], 1, bool(parent), catalogue) for key in sorted(marks)
            ]
        return list(dict.fromkeys(found)), doubt

    def _bought(self, mention: Mention, entry: Entry) -> Iterator[int]:
        yield from purchases(mention, entry)
        yield from filter(None, mention.other_counts)
        numbered = all(name[-1:].isdigit() for name in mention.names)
        if mention.count is None and len(mention.names) > 1 and (mention.plural or numbered):
            yield len(mention.names)
        if mention.count and mention.bare in ("after", "bracket"):
            priced = mention.bare == "bracket" and mention.count == self._price(entry)
            if priced or mention.count >= LARGE_COUNT or mention.count == entry.cost:
                yield 1

    def _aboard(self, mention: Mention, entry: Entry, parent: Item) -> list[int]:
        """A count is for each copy of the ship above. With none, every flight is swapped."""
        count, copies = mention.count, parent.chosen.count if parent.chosen else 1
        if mention.exported is not None:
            return [count or 0]
        holders = self._entries_of(parent)
        room = self._flights(holders[0], entry) if entry.per_purchase > 1 and holders else 0
        if count is None:
            return [room] if room else [1, 2] if mention.plural else [1]
        shared = room and count > room and copies > 1 and count % copies == 0
        return [*([count // copies] if shared else []), count, *filter(None, mention.other_counts)]

    def _flights(self, holder: str, entry: Entry) -> int:
        """How many of the ship's flights may be swapped for this one."""
        if (holder, entry.key) not in self._room:
            flights = sum(craft.flights for craft in self.catalogue.entry[holder].craft)
            fits = (
                n
                for n in range(min(flights, MOST_FLIGHTS_TRIED), 0, -1)
                if self._takes(holder, entry, n)
            )
            self._room[holder, entry.key] = next(fits, flights)
        return self._room[holder, entry.key]

    def _takes(self, holder: str, entry: Entry, count: int) -> bool:
        ship = Selection(holder, selections=(Selection(entry.key, count=count - 1),) * (count > 1))
        roster = Roster(self.catalogue.game.key, selections=(ship,))
        offers = self.vocabulary.evaluator.evaluate(roster).offers(ship.id)
        return any(offer.entry == entry.key and not offer.obstacle for offer in offers)

    def _price(self, entry: Entry) -> float:
        if entry.key not in self._prices:
            roster = Roster(self.catalogue.game.key, settings=self.settings)
            alone = replace(roster, selections=(Selection(entry.key),))
            self._prices[entry.key] = self.vocabulary.evaluator.evaluate(alone).verdict.spent
        return self._prices[entry.key]

    def _settle(self, item: Item, found: list[Candidate], doubt: str, mention: Mention) -> None:
        known = {key for one in found for key in self.catalogue.options_of[one.entry]}
        for text, options in mention.options:
            if known.isdisjoint(options):
                doubt = doubt or f"It cannot have “{text}”, which is kept as a note."
        answer = self.answers.get(item.id, "")
        if len(found) == 1 and not doubt and answer in ("", found[0].key):
            item.chosen = found[0]
        else:
            item.candidates, item.answer, item.remark = tuple(found), answer, doubt
            item.chosen = next((one for one in found if one.key == answer), None)
            item.count = self.answers.get(item.id + COUNT, "").strip()
        if answer == LEAVE_OUT:
            item.kind, item.meaning = "unread", "you left it out."
        elif item.count:
            self._recount(item)

    def _recount(self, item: Item) -> None:
        """Takes the count that the player typed. It is an answer if only the count was in doubt."""
        alike = len({(one.entry, one.inside) for one in item.candidates}) == 1
        meant, item.chosen = item.chosen or (item.candidates[0] if alike else None), None
        count = int(item.count) if re.fullmatch("[0-9]{1,9}", item.count) else 0
        if not 0 < count <= self.limits.count:
            item.remark = f"The count must be a whole number from 1 to {self.limits.count:,}."
        elif meant:
            entry = self.catalogue.entry[meant.entry]
            item.chosen = candidate(entry, count, meant.inside, self.catalogue)

    def _describe(self, item: Item, wanted: Wanted, entry: Entry) -> None:
        """Gives the item its names, notes and options."""
        assert item.chosen
        mention, known = wanted.mention, self.catalogue.options_of[entry.key]
        names, notes = list(filter(None, mention.names)), list(mention.notes)
        if len(names) > item.chosen.count:
            names, notes = names[: item.chosen.count], names[item.chosen.count :] + notes
        if mention.bare == "after" and item.chosen.count == 1 != mention.count:
            notes.append(mention.text)
        item.options |= {key: v for key, v in wanted.heading.options.items() if key in known}
        for text, options in mention.options:
            item.options |= {key: value for key, value in options.items() if key in known}
            notes += [text] * known.keys().isdisjoint(options)
        item.options |= dict(
            filter(None, (exports.labelled(part, known) for part in mention.exported or ()))
        )
        item.kind, item.meaning = "matched", item.chosen.label
        item.names, item.notes = names, "; ".join(notes)
        # The list's own fleet goes without saying.
        own = f"{self.catalogue.faction_name(entry.faction)} · " * (entry.key in self.scopes[0])
        details = (
            item.chosen.detail.removeprefix(own),
            ", ".join(f"“{name}”" for name in names),
            *(values.phrase(known[key], value) for key, value in item.options.items()),
            item.notes and f"Note: {item.notes[:200]}",
            "Spelt differently" * mention.misspelt,
            "Not of its heading's level"
            * (wanted.heading.level not in ("", entry.level) and not item.chosen.inside),
        )
        item.details = " · ".join(filter(None, details))


def _doubt_numbering(listed: list[Wanted]) -> None:
    """Bare numbers that run 1, 2, 3 may number the lines, or the copies of one ship."""
    bare = [one.mention for one in listed if one.mention.bare]
    counts = [mention.count for mention in bare]
    runs = (
        [bare]
        if len(bare) > 2 and counts == list(range(1, len(bare) + 1)) and bare[0].bare == "column"
        else []
    )
    if counts == [1, 2] and listed[0].row.text.startswith("("):
        runs.append(bare)
    for first, second in pairwise(bare):
        if first.words == second.words and second.count == (first.count or 0) + 1:
            runs.append([first, second])
    for mention in (mention for run in runs for mention in run):
        mention.other_counts.append(1)
