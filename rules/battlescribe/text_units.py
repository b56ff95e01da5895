"""A unit's lines, matched to the entries under it. What matches nothing is kept as unknown."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from itertools import pairwise, takewhile, zip_longest

from rules.battlescribe.options import Contents, Option
from rules.battlescribe.text_exports import Line, folded, without_prices
from rules.battlescribe.text_names import (
    SKIPPED_LEVELS,
    Names,
    Path,
    bound,
    is_hidden,
    is_label,
    variants,
)
from rules.battlescribe.text_styles import Style
from rules.engine.limits import Limits, TooLarge

COUNT = re.compile(r"([1-9]\d{0,5}) ?[x\u00d7] ")
CARRIERS = re.compile(r"([1-9]\d{0,5}) with ")
#: A name may hold this many commas.
COMMAS = 2


@dataclass(eq=False)
class Pick:
    """A selection in the making. Its number covers all copies of its parents together."""

    option: Option | None
    number: int = 1
    #: The entry's key where there is no option: a force's, or the words that matched nothing.
    entry: str = ""
    children: list["Pick"] = field(default_factory=list)
    #: The text does not name it, but only something within it.
    implied: bool = False

    def walk(self) -> Iterator["Pick"]:
        yield self
        for child in self.children:
            yield from child.walk()

    def held(self, option: Option) -> int:
        """How many it has of an entry, or from a group."""
        own = ((child.option, child.number) for child in self.children if child.option)
        return sum(number for one, number in own if one is option or option in one.groups)

    def room(self, option: Option) -> int:
        limited = ((one, bound(one, "max")) for one in (option, *option.groups))
        left = (most * self.number - self.held(one) for one, most in limited if most is not None)
        return min(left, default=Limits.copies)


@dataclass(frozen=True)
class Named:
    """A line or a piece of gear, taken apart."""

    paths: list[Path]
    count: int | None
    gear: str = ""


@dataclass(frozen=True)
class Gear:
    """Matched, but placed only once the gear beside it is known."""

    holder: Pick
    named: Named
    total: int
    line: int


class Units:
    def __init__(self, style: Style, limits: Limits) -> None:
        self.style, self.limits, self.names = style, limits, Names()
        self.unmatched = self._picks = 0
        #: The names of compulsory entries that the text left out.
        self.added: list[str] = []
        #: The names that stand for several entries with different costs.
        self.doubtful: list[str] = []

    def named(self, contents: Contents, text: str, levels: int = 0) -> Named | None:
        """Names may hold colons and brackets too, so the longest name that exists is taken."""
        text = without_prices(text)
        counted = COUNT.match(text)
        count, rest = (int(counted[1]), text[counted.end() :]) if counted else (None, text)
        splits = [(rest[: m.start()], rest[m.end() :]) for m in re.finditer(":", rest)][:4]
        if rest.endswith(")") and " (" in rest:
            name, _, inside = rest[:-1].partition(" (")
            splits.insert(0, (name, inside))
        for name, gear in [(rest, ""), *splits[::-1]]:
            if paths := self.names.find(contents, name, levels):
                return Named(paths, count, gear.strip())
        return None

    def unit(self, force: Pick, contents: Contents, line: Line) -> Pick:
        """The selection that a line at the top of a force becomes."""
        found = self.named(contents, line.text)
        if found is None:
            if not line.costs and not line.below and (pick := self.setting(force, contents, line)):
                return pick
            pick = self.unknown(force, line.number, line.text)
            for below in line.below:
                self.unknown(pick, below.number, below.text)
            return pick
        stated = set(line.costs.values())
        paths = sorted(
            found.paths, key=lambda p: (is_hidden(p), stated.isdisjoint(p[0].costs.values()))
        )
        option, count = paths[0][0], found.count or 1
        self._note_doubt(paths)
        models = [o for o in option.contents.entries.values() if o.type == "model"]
        # The tournament style counts a unit's models, where the others count units.
        of_models = self.style is Style.TOURNAMENT and option.type != "model" and bool(models)
        pick = self._new(force, option, 1 if of_models else count)
        holder = pick
        if of_models and len(models) == 1 and not any(COUNT.match(b.text) for b in line.below):
            holder = self._new(pick, models[0], count)
        self._gear([holder, pick], found.gear, line.number)
        self._lines([pick] if holder is pick else [pick, holder], line.below)
        present = sum(p.number for p in pick.walk() if p.option and p.option.type == "model")
        if of_models and count > 1 and present != count:
            self.unknown(pick, line.number, f"{count} models, of which {present} were matched")
        return pick

    def setting(self, force: Pick, contents: Contents, line: Line) -> Pick | None:
        """A choice such as a detachment, which a text names without the entry that holds it."""
        settings = [o for o in contents.entries.values() if o.type == "upgrade"]
        text = without_prices(line.text)
        label, _, unlabelled = text.partition(": ")
        # A detachment may be followed by the name of its rule, in brackets.
        for name in (text, unlabelled, text.partition(" (")[0]):
            paths = [(o, *path) for o in settings for path in self.names.find(o.contents, name, 1)]
            if paths := [path for path in paths if name != unlabelled or is_label(label, path)]:
                root, *path = min(paths, key=lambda p: (is_hidden(p), len(p)))
                pick = next((c for c in force.children if c.option is root), None)
                pick = pick or self._new(force, root, 1)
                self._follow(pick, tuple(path), 1)
                return pick
        return None

    def unknown(self, parent: Pick, number: int, text: str) -> Pick:
        self.unmatched += 1
        pick = self._new(parent, None, parent.number)
        pick.entry = f"Line {number}: {text}"
        return pick

    def complete(self, pick: Pick) -> None:
        """Add what leaves the player no choice, as exports often do not print it."""
        for option in pick.option.contents.entries.values() if pick.option else ():
            least = bound(option, "min")
            sure = not any(o.hidden or "hidden" in o.modifiers for o in (option, *option.groups))
            fixed = option.type == "upgrade" or least == bound(option, "max")
            if least and sure and fixed and not pick.held(option):
                self._new(pick, option, least * pick.number)
                self.added.append(option.name)
        for child in pick.children:
            self.complete(child)

    def _lines(self, stack: list[Pick], lines: list[Line]) -> None:
        """`stack` is the unit, then the latest selection at each level under it."""
        gear: list[Gear] = []
        done: list[Line] = []
        for at, (line, following) in enumerate(zip_longest(lines, lines[1:])):
            if line in done:
                continue
            if CARRIERS.match(line.text):
                self._gear([stack[min(1, len(stack) - 1)], stack[0]], line.text, line.number)
                continue
            level = min(line.depth, len(stack), self.limits.depth) - 1
            if not line.depth:
                level = self._level(stack, line.text)
            parent = stack[level]
            found = self._within(parent, line.text)
            holds_next = following and 0 < line.depth < following.depth
            if found and found.paths[0][-1].type == "upgrade" and not holds_next:
                gear.append(Gear(parent, found, self._number(parent, found), line.number))
            elif found:
                pick = self._place(parent, found, self._number(parent, found), set())
                self._gear([pick], found.gear, line.number)
                stack[level + 1 :] = [pick]
            elif holds_next and (under := self._variants(parent, line, lines[at + 1 :])):
                done = under
            elif len(_pieces(line.text.partition(":")[0])) > 1 and not holds_next:
                self._gear([parent], line.text, line.number)
            else:
                pick = self.unknown(parent, line.number, line.text)
                if holds_next:
                    stack[level + 1 :] = [pick]
        self._equip(gear)

    def _variants(self, unit: Pick, line: Line, rest: list[Line]) -> list[Line]:
        """Reads “10x Warrior” where the data has “Warrior w/ flayer” and “Warrior w/ reaper”.

        The gear under the line tells which. Gives the lines of that gear, or none if it does not.
        """
        counted = COUNT.match(line.text)
        if not counted or unit.option is None:
            return []
        models = variants(unit.option.contents, line.text[counted.end() :])
        under = list(takewhile(lambda one: one.depth > line.depth, rest))
        gear = []
        for one in under:
            found = self._within(unit, one.text)
            paths = [p for p in found.paths if len(p) > 1 and p[0] in models] if found else []
            if not found or not paths:
                return []
            gear.append(Gear(unit, replace(found, paths=paths), found.count or 1, one.number))
        before = sum(map(unit.held, models))
        # Gear that few of the models can carry says most about them.
        self._equip(sorted(gear, key=lambda piece: len({p[0] for p in piece.named.paths})))
        if (present := sum(map(unit.held, models)) - before) != int(counted[1]):
            self.unknown(unit, line.number, f"{line.text}, whose gear fits {present}")
        return under

    def _level(self, stack: list[Pick], text: str) -> int:
        """Without indentation, a line is the last model's if that has a place for it."""
        of_unit, of_model = self._within(stack[0], text), self._within(stack[-1], text)
        if of_unit and of_unit.paths[0][-1].type != "upgrade":
            return 0
        return len(stack) - 1 if of_model else 0

    def _within(self, parent: Pick, text: str) -> Named | None:
        if parent.option is None:
            return None
        contents = parent.option.contents
        if found := self.named(contents, text, SKIPPED_LEVELS):
            return found
        label, _, unlabelled = text.partition(": ")
        found = self.named(contents, unlabelled, SKIPPED_LEVELS)
        return found if found and any(is_label(label, path) for path in found.paths) else None

    def _gear(self, holders: list[Pick], text: str, number: int) -> None:
        """Each piece goes to the first of the holders that has a place for it."""
        pieces, carriers = _pieces(text), None
        gear: list[Gear] = []
        while pieces:
            if said := CARRIERS.match(pieces[0]):
                carriers, pieces[0] = int(said[1]), pieces[0][said.end() :]
            for size in range(min(len(pieces), COMMAS + 1), 0, -1):
                words = ", ".join(pieces[:size])
                fits = ((h, f) for h in holders if (f := self._within(h, words)))
                if fit := next(((h, f) for h, f in fits if size == 1 or not f.gear), None):
                    total = carriers * (fit[1].count or 1) if carriers else self._number(*fit)
                    gear.append(Gear(*fit, total, number))
                    break
            else:
                self.unknown(holders[0], number, pieces[0])
            del pieces[:size]
        self._equip(gear)

    def _equip(self, gear: list[Gear]) -> None:
        beside: dict[Pick, set[str]] = {piece.holder: set() for piece in gear}
        for piece in gear:
            beside[piece.holder].add(folded(piece.named.paths[0][-1].name))
        # What comes only as part of another entry goes first, so that the rest can join it there.
        for piece in sorted(gear, key=lambda piece: len(piece.named.paths[0]) == 1):
            pick = self._place(piece.holder, piece.named, piece.total, beside[piece.holder])
            self._gear([pick], piece.named.gear, piece.line)

    def _number(self, parent: Pick, found: Named) -> int:
        """How many a count means in all. New Recruit counts for each parent, and others in all."""
        if found.count is None:
            return parent.number
        each = found.count * parent.number
        if self.style in (Style.SIMPLE, Style.TOURNAMENT):
            fits = any(parent.room(path[0]) >= each for path in found.paths)
            return each if fits or found.count % parent.number else found.count
        return found.count

    def _place(self, parent: Pick, found: Named, total: int, beside: set[str]) -> Pick:
        """Fills the likeliest place, then the next. What has no room goes to the likeliest."""
        paths = sorted(found.paths, key=lambda path: _unlikeliness(parent, path, beside))
        self._note_doubt(paths)
        pick = None
        for path in paths:
            shown = is_hidden(path) <= is_hidden(paths[0])
            if shown and (share := min(total, _room(parent, path))) > 0:
                pick, total = self._follow(parent, path, share), total - share
        return self._follow(parent, paths[0], total) if total or not pick else pick

    def _follow(self, parent: Pick, path: Path, total: int) -> Pick:
        for option, inner in pairwise(path):
            holder = _holder(parent, option)
            if holder is None or (holder.room(inner) <= 0 < parent.room(option) and holder.implied):
                each = bound(inner, "min") or 1
                number = min(max(total // each, 1), max(parent.room(option), 1))
                holder = self._new(parent, option, number)
                holder.implied = True
            parent = holder
        if (same := _holder(parent, path[-1])) and same.implied:
            same.number, same.implied = max(same.number, total), False
            return same
        return self._new(parent, path[-1], total)

    def _new(self, parent: Pick, option: Option | None, number: int) -> Pick:
        self._picks += 1
        if self._picks > self.limits.selections:
            raise TooLarge(f"A list can hold at most {self.limits.selections:,} lines.")
        parent.children.append(Pick(option, number))
        return parent.children[-1]

    def _note_doubt(self, paths: list[Path]) -> None:
        alike = (
            p[-1] for p in paths if (len(p), is_hidden(p)) == (len(paths[0]), is_hidden(paths[0]))
        )
        if len({frozenset(cost for cost in o.costs.items() if cost[1]) for o in alike}) > 1:
            self.doubtful.append(paths[0][-1].name)


def _pieces(text: str) -> list[str]:
    """Split at the commas that are outside brackets."""
    pieces, depth = [""], 0
    for letter in text:
        depth = max(depth + (letter in "([") - (letter in ")]"), 0)
        if letter == "," and not depth:
            pieces.append("")
        else:
            pieces[-1] += letter
    return [piece.strip() for piece in pieces if piece.strip()]


def _holder(parent: Pick, option: Option) -> Pick | None:
    return next((child for child in parent.children[::-1] if child.option is option), None)


def _room(parent: Pick, path: Path) -> int:
    if len(path) == 1:
        return parent.room(path[0])
    if (holder := _holder(parent, path[0])) and (room := _room(holder, path[1:])) > 0:
        return room
    return parent.room(path[0]) * _room(Pick(path[0]), path[1:]) if parent.room(path[0]) > 0 else 0


def _unlikeliness(parent: Pick, path: Path, beside: set[str]) -> tuple[int, ...]:
    """Best is a place that must hold the entry, and then one that takes least for granted."""
    holder, steps = parent, list(path)
    while len(steps) > 1 and (found := _holder(holder, steps[0])):
        holder, steps = found, steps[1:]
    wanted = len(steps) == 1 and (bound(steps[0], "min") or 0) * holder.number > holder.held(
        steps[0]
    )
    inner = (option for step in steps[:-1] for option in step.contents.entries.values())
    required = {folded(option.name) for option in inner if bound(option, "min")}
    required.discard(folded(path[-1].name))
    unsaid, said = len(required - beside), len(required & beside)
    return is_hidden(path), not wanted, len(steps), unsaid, -said, len(path)
