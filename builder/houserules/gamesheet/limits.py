"""A game's limits: read from the Limits sheet and from the units' own columns, and written back."""

import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from decimal import Decimal

from builder.core.spreadsheets import Row, plain, whole_number
from builder.houserules import cells
from builder.houserules.gamesheet import names
from builder.houserules.gamesheet.columns import UNIT_LIMITS
from builder.houserules.gamesheet.matches import Vocabulary
from builder.houserules.gamesheet.tables import Table, Workbook
from builder.houserules.limits import OTHERS, Kind, Limit, constraint_for
from builder.houserules.services import changes, own_games
from builder.houserules.services.own_games import FACTION, same
from builder.houserules.services.own_limits import fielded_by, limits_of, usual_scope
from rules.engine.catalogue import Catalogue, Constraint, Entry, Match
from rules.engine.limits import Refused, TooLarge
from rules.engine.text import listed

#: What the Limit column may say, by the column that would mean the same.
WORDS = {
    "min": ("At least", "Min", "Minimum", "Share at least", "At least a share of the points"),
    "max": ("At most", "Max", "Maximum", "Up to", "Share at most", "At most a share of the points"),
    "requires": ("Requires", "Require", "Needs"),
    "excludes": ("Excludes", "Exclude", "Not with"),
}
SEVERITIES = {"error": "Illegal", "warning": "Warning", "note": "Note"}
UNLIMITED = ("any", "unlimited", "no limit", "∞", "*", "u")


def rows(catalogue: Catalogue) -> Iterator[list[str | int | None]]:
    """Limit, Number, Applies to, Other, Faction and If broken."""
    vocabulary, mixed = Vocabulary(catalogue), own_games.basics_of(catalogue).mixed
    for row in catalogue.constraints:
        for limit in limits_of(row):
            column = {"least": "min", "most": "max"}.get(limit.kind.split("-")[-1], limit.kind)
            factions = (catalogue.faction_name(key) for key in limit.when.get(FACTION, ()))
            usual = limit.when == usual_scope(limit, catalogue, mixed=mixed)
            yield [
                WORDS[column][0],
                f"{limit.number}%" if limit.kind.startswith("share") else limit.number,
                vocabulary.text(limit.match),
                vocabulary.text(limit.other) if limit.other else "",
                "" if usual else names.joined(factions) or "Any",
                SEVERITIES[row.severity],
            ]


def applied(
    book: Workbook, game: Catalogue, units: Sequence[tuple[Table, Row, Entry]], *, mixed: bool
) -> Catalogue:
    """The game with the file's limits. An unchanged one keeps its place, name and description."""
    reader = LimitReader(game, mixed=mixed)
    for table, row, entry in units:
        factions = (entry.faction,) if entry.faction and not mixed else ()
        reader.columns(table, row, Match(entries=(entry.key,)), factions, {})
    for table in book.of("limits"):
        for row in table.rows:
            reader.limit_row(table, row)
    in_columns = any(name in table.header for table in book.of("units") for name in UNIT_LIMITS)
    kept, new = [], reader.found
    for old in game.constraints:
        limits = limits_of(old)
        of_a_unit = all(len(limit.match.entries) == 1 for limit in limits)
        if limits and all(repr(limit) in new for limit in limits):
            stated = [new.pop(repr(limit)) for limit in limits]
            severity = stated[0][1] or old.severity
            kept.append(old.model_copy(update={"severity": severity}))
        elif not limits or not (book.of("limits") or (in_columns and of_a_unit)):
            kept.append(old)
    taken = {row.key for row in kept}
    for constraint, severity in new.values():
        taken.add(key := changes.free_key(constraint.name, taken))
        kept.append(constraint.model_copy(update={"key": key, "severity": severity or "error"}))
    _remark_on_unique(book, game, kept)
    return changes.with_parts(game, constraints=tuple(kept))


class LimitReader:
    def __init__(self, game: Catalogue, *, mixed: bool) -> None:
        self.vocabulary, self.mixed = Vocabulary(game), mixed
        others = tuple(r for r in game.constraints if not limits_of(r) and FACTION not in r.when)
        #: Without its limits, so that checking each new one costs the same however many there are.
        self.game = own_games.with_factions(
            changes.with_parts(game, constraints=others), game.factions, mixed=True
        )
        #: By the limit's `repr`: its row, and its severity if the file gives one.
        self.found: dict[str, tuple[Constraint, str]] = {}

    def limit_row(self, table: Table, row: Row) -> None:
        faults, factions, terms = len(table.report.faults), tuple[str, ...](), dict[str, str]()
        with table.cell(row, "faction") as text:
            factions = self.vocabulary.factions(text) if names.is_faction(text) else ()
            terms["faction"] = text
        with table.cell(row, "severity") as text:
            terms["severity"] = _severity(text)
        with table.cell(row, "of") as text:
            match = self.vocabulary.match(text, () if self.mixed else factions)
        with table.cell(row, "limit") as text:
            column, number = _limit_word(text)
            if not column and not any(row.cells.get(name) for name in UNIT_LIMITS):
                raise Refused(f"Say which limit this is: {_choices()}.")
        if len(table.report.faults) > faults:
            return
        self.columns(table, row, match, factions, terms)
        number, other = number or table.line(row, "number"), row.cells.get("other", "")
        if number and column in ("", "excludes"):
            table.fault(row, "number", "This limit takes no number.")
        if other and column not in OTHERS:
            table.fault(row, "other", "Only Requires and Excludes name other units.")
        if column in ("min", "max"):
            with table.cell(row, "number"):
                if not number:
                    raise Refused("Give a number, or a share of the points such as 25%.")
                if "share" in same(row.cells["limit"]) and re.fullmatch(r"\d+", number):
                    number += "%"
                for limit in _bounds(column, number, match):
                    self.add(limit, factions, terms)
        elif column:
            with table.cell(row, "other"):
                if names.is_blank(other):
                    raise Refused(f"Name what it {column}, in a column called “Other”.")
                for limit in self.pairs(column, other, match, factions):
                    given = replace(limit, number=whole_number(number)) if number else limit
                    self.add(given, factions, terms)

    def columns(
        self, table: Table, row: Row, match: Match, factions: tuple[str, ...], terms: dict[str, str]
    ) -> None:
        bounds: dict[Kind, int] = {}
        for name in UNIT_LIMITS:
            with table.cell(row, name) as text:
                if names.is_blank(text):
                    continue
                pairs = name in OTHERS
                for limit in (
                    self.pairs(name, text, match, factions) if pairs else _bounds(name, text, match)
                ):
                    bounds[limit.kind] = limit.number or 0
                    if bounds.get("at-least", 0) > bounds.get("at-most", 10**18):
                        raise Refused("Its minimum is more than its maximum.")
                    self.add(limit, factions, terms)

    def pairs(
        self, column: str, text: str, match: Match, factions: tuple[str, ...]
    ) -> Iterator[Limit]:
        """A unit requires each of “A, B”, and one of “A or B”."""
        vocabulary, factions = self.vocabulary, () if self.mixed else factions
        if column == "excludes":
            yield Limit("excludes", match, other=vocabulary.match(text, factions))
            return
        whole = not vocabulary.knows(text) and re.search(r":|\sor\s", text, re.IGNORECASE)
        for item in [text] if whole else vocabulary.items(text, "and|&"):
            several = not vocabulary.knows(item) and re.fullmatch(r"(\d{1,9}) ?[x×]? (.+)", item)
            other = vocabulary.match(several[2] if several else item, factions)
            if factions and not fielded_by(other, self.game) & {"", *factions}:
                raise Refused(f"“{item}” is of another faction, so no list could have both.")
            yield Limit("requires", match, int(several[1]) if several else 1, other)

    def add(self, limit: Limit, factions: tuple[str, ...], terms: dict[str, str]) -> None:
        if len(self.found) >= (most := own_games.MOST["constraints"]):
            raise TooLarge(f"A game can have {most:,} limits.")
        if not terms.get("faction"):
            limit = replace(limit, when=usual_scope(limit, self.game, mixed=self.mixed))
        elif factions:
            limit = replace(limit, when={FACTION: factions})
        self.found[repr(limit)] = constraint_for(limit, self.game), terms.get("severity", "")


def _bounds(column: str, text: str, match: Match) -> Iterator[Limit]:
    """The limits in a cell such as “2”, “25%”, “0-3” or “1+”."""
    text = same(text)
    if column == "unique":
        low, high = "", "1" if cells.from_text(bool, "yes" if text == "unique" else text) else ""
    elif found := re.fullmatch(r"(\d+) ?(?:[-\u2013\u2014]|to) ?(\d+)", text):
        low, high = found[1], found[2]
    elif column != "range":
        low, high = (text.removesuffix("+"), "") if column == "min" else ("", text)
    elif found := re.fullmatch(r"(\d+)\+", text):
        low, high = found[1], ""
    elif text.removesuffix("%").isdecimal() or text in (*UNLIMITED, "unique"):
        low, high = "", "1" if text == "unique" else text
    else:
        raise Refused(f"“{text[:50]}” is not a limit. Write one such as 0-2, 1+ or 3.")
    if low and (least := _amount(low))[0]:
        yield Limit("share-at-least" if least[1] else "at-least", match, least[0])
    if high and high not in UNLIMITED and (most := _amount(high)) != (100, True):
        yield Limit("share-at-most" if most[1] else "at-most", match, most[0])


def _amount(text: str) -> tuple[int, bool]:
    """The number, and whether it is a percentage. A workbook holds a cell of 25% as 0.25."""
    if re.fullmatch(r"0[.,]\d\d?", text):
        return int(Decimal(text.replace(",", ".")) * 100), bool(text.strip("0.,"))
    share = re.fullmatch(r"(.+?) ?(%|per ?cent)( of (the )?points)?", text)
    return whole_number(share[1] if share else text), bool(share)


def _limit_word(text: str) -> tuple[str, str]:
    """The column that the words stand for, and the number if it follows them."""
    words, number = re.split(r"(?=\d)|$", text, maxsplit=1)
    for column, spellings in WORDS.items():
        if plain(words) in map(plain, spellings):
            return column, number.strip()
    if text:
        raise Refused(f"“{text[:50]}” is not a limit. Write {_choices()}.")
    return "", ""


def _choices() -> str:
    return listed((spellings[0] for spellings in WORDS.values()), "or")


def _severity(text: str) -> str:
    with suppress(StopIteration):
        return text and next(k for k, v in SEVERITIES.items() if same(text) in (k, same(v)))
    raise Refused(f"Write {listed(SEVERITIES.values(), 'or')}.")


def _remark_on_unique(book: Workbook, game: Catalogue, constraints: list[Constraint]) -> None:
    caps = [one.match for row in constraints for one in limits_of(row) if one.kind == "at-most"]
    for entry in game.entries:
        if "unique" in map(same, entry.traits) and not any(cap.covers(entry) for cap in caps):
            book.report.remarks.append(
                "The trait Unique is only shown on cards. To check it, put 1 in a Max column."
            )
            return
