"""A text export, split into forces, units and the lines under them. It needs no game data."""

import re
from collections.abc import Iterable
from dataclasses import dataclass, field
from decimal import Decimal
from itertools import zip_longest

from rules.battlescribe import text_styles as styles
from rules.battlescribe.text_styles import Style
from rules.engine.limits import Limits, Refused, TooLarge
from rules.engine.text import check_text, listed

#: Stated costs, by the name of their type in lower case.
Costs = dict[str, Decimal]

COST = re.compile(r"([-+]?\d{1,9}(?:[., ]\d{1,4}){0,3}) ?([^\W\d][^,]*)")
PRICE = re.compile(rf" ?(?:{styles.BRACKETED.pattern}|{styles.POINTS})")
MARK = re.compile(r"(?:\. )+|[•◦*·-] ?(?=\D|\d+x)")
CHARACTER = re.compile(r"Char\d+: ")
#: In an app's text these belong to the unit above, even where their bullet is lost.
CONTINUED = re.compile(r"\d+x |\d+ with |Enhancements?:|Warlord$", re.IGNORECASE)
FOOTER = re.compile(
    rf"{styles.APP_FOOTER}|(?:Created|Exported) with \[?(?i:BattleScribe|New ?Recruit)"
)


@dataclass
class Line:
    number: int
    #: Without its bullet.
    text: str
    #: How far below its unit it is, or 0 where the text does not show that.
    depth: int = 0
    below: list["Line"] = field(default_factory=list)

    @property
    def costs(self) -> Costs:
        """Those stated before its gear, which cover everything under it."""
        found = PRICE.search(self.text)
        ends_name = found and self.text[found.end() :][:1] in ("", ":")
        return costs_in(found[0]) if found and ends_name else {}


@dataclass
class Force:
    heading: Line | None = None
    units: list[Line] = field(default_factory=list)


@dataclass
class TextExport:
    style: Style
    name: str = ""
    #: Where the text may name its catalogues.
    factions: list[str] = field(default_factory=list)
    #: The lines above the first unit: faction, detachment, size, or anything else.
    opening: list[Line] = field(default_factory=list)
    forces: list[Force] = field(default_factory=list)
    totals: Costs = field(default_factory=dict)
    notes: list[str] = field(default_factory=list)

    @property
    def needs(self) -> str:
        names = [f"“{name[:80]}”" for name in dict.fromkeys(self.factions)][:5]
        return f"a catalogue named in {listed(names)}" if names else "a line that names its faction"

    def may_use(self, catalogues: Iterable[str]) -> bool:
        return any(mention(name, line) for name in catalogues for line in self.factions)


def folded(name: str) -> str:
    """The same however a name's case, spaces, apostrophes and dashes were written."""
    return re.sub(r"[\W_]+", "", name.casefold().replace("\u02bc", ""))


def mention(catalogue: str, line: str) -> int:
    """How many of the parts of a name like “Order - Navy” the line has, if it has the last."""
    own, given = (re.split(r" [-\u2013\u2014] |[()]", name) for name in (catalogue, line))
    parts, stated = [key for part in own if (key := folded(part))], set(map(folded, given))
    return sum(part in stated for part in parts) if parts and parts[-1] in stated else 0


def costs_in(price: str) -> Costs:
    found = {}
    for figure, unit in COST.findall(price.strip(" []()")):
        # A mark before exactly three digits divides thousands. Any other is a decimal point.
        digits = re.sub(r"(?<!^0)[., ](?=\d{3}(?!\d))", "", figure).replace(",", ".")
        if re.fullmatch(r"[-+]?\d+(\.\d+)?", digits):
            found[unit.strip().casefold()] = Decimal(digits)
    return found


def without_prices(text: str) -> str:
    return PRICE.sub("", text).strip()


def read(text: str, limits: Limits) -> TextExport:
    check_text(text, "The text", limits.file_bytes)
    if (style := styles.style_of(text)) is None:
        raise Refused("This is not a text export of BattleScribe or New Recruit.")
    lines = [Line(n, line) for n, line in enumerate(styles.plain_lines(text), 1) if line]
    if len(lines) > limits.selections:
        raise TooLarge(f"A list can hold at most {limits.selections:,} lines.")
    if long := next((line for line in lines if len(line.text) > styles.LONGEST_LINE), None):
        raise TooLarge(f"Line {long.number} is longer than {styles.LONGEST_LINE:,} characters.")
    export = TextExport(style)
    lines = [line for line in lines if not FOOTER.match(line.text)]
    if style is Style.APP:
        lines = _app_opening(export, lines)
    circles = any(line.text.startswith("◦") for line in lines)
    capitals = style in (Style.APP, Style.TOURNAMENT)
    for line, following in zip_longest(lines, lines[1:]):
        heads = capitals and following and following.costs and _is_category(line)
        if not heads and not _frames(export, line):
            _add(export, line, circles)
    return export


def _app_opening(export: TextExport, lines: list[Line]) -> list[Line]:
    """Takes what stands above the first heading, and gives the rest."""
    priced = [n for n, line in enumerate(lines) if line.costs]
    title = priced[0] if priced else len(lines)
    starts = (n - 1 for n in priced if n and styles.is_heading(lines[n - 1].text))
    # A faction in capitals may stand above the size, so the app's own headings come first.
    own = (n for n, line in enumerate(lines) if line.text in {*styles.APP_HEADINGS, "BATTLELINE"})
    start = next(own, next(starts, title + 1))
    export.opening = lines[:start]
    if title < min(start, len(lines)):
        line = export.opening.pop(title)
        export.name, export.totals = without_prices(line.text), line.costs
    export.factions = [line.text for line in export.opening if not line.costs]
    return lines[start:]


def _frames(export: TextExport, line: Line) -> bool:
    """Takes a line that is a title, a heading or a total, and says whether it was one."""
    text, style = line.text, export.style
    if style is Style.APP:
        return False
    if styles.FENCE.fullmatch(text) or text == "+":
        return True
    if style is Style.TOURNAMENT:
        if key := styles.KEY.fullmatch(text):
            _keyed(export, line, key[1].strip(), key[2].strip())
        elif text.startswith("& ") and not export.forces:
            export.notes.append(text)
        else:
            return False
        return True
    if text.startswith("+++") and not export.forces:
        export.name = without_prices(text.strip("+ "))
        price = PRICE.search(text)
        export.totals = costs_in(price[0]) if price else {}
    elif force := styles.FORCE.fullmatch(text):
        if force[1].startswith("Total:"):
            export.totals = costs_in(force[1].removeprefix("Total:"))
        else:
            export.forces.append(Force(Line(line.number, name := without_prices(force[1]))))
            export.factions += [name] if "(" in name else []
    elif not export.forces and not export.name and (title := styles.TITLE.fullmatch(text)):
        export.name, export.totals = title[1], costs_in(title[2])
        export.factions.append(title[1])
    else:
        return bool(styles.SECTION.fullmatch(text))
    return True


def _keyed(export: TextExport, line: Line, key: str, value: str) -> None:
    if key == "FACTION KEYWORD":
        export.factions.append(value)
    elif key == "TOTAL ARMY POINTS":
        export.totals = costs_in(value)
    elif key in ("DETACHMENT", "BATTLE SIZE") and value:
        export.opening.append(Line(line.number, value))
    elif value:
        export.notes.append(f"{key.capitalize()}: {value}")


def _add(export: TextExport, line: Line, circles: bool) -> None:
    if not export.forces and export.style is Style.BATTLESCRIBE:
        export.opening.append(line)
        return
    if not export.forces:
        export.forces.append(Force())
    units = export.forces[-1].units
    mark = MARK.match(line.text)
    bulleted = export.style in (Style.APP, Style.TOURNAMENT) and CONTINUED.match(line.text)
    if mark:
        line.text = line.text[mark.end() :]
        line.depth = mark[0].count(".") or circles * (2 if "◦" in mark[0] else 1)
    elif character := CHARACTER.match(line.text):
        line.text = line.text[character.end() :]
    under = mark or (bulleted and not _is_unit(line))
    (units[-1].below if under and units else units).append(line)


def _is_category(line: Line) -> bool:
    return styles.is_heading(line.text) and line.text != "WARLORD" and not MARK.match(line.text)


def _is_unit(line: Line) -> bool:
    return bool(line.costs) and not line.text.startswith("Enhancement")
