"""Tells the text exports of list-building apps by their shape, as most carry no footer.

Each test asks for marks that a player who types a list would not make together.
"""

import re
from enum import Enum

POINTS = r"\(\+?\d[\d., ]{0,12}(?i:points?|pts?)\)"
PRICED = re.compile(rf"{POINTS}$")
BRACKETED = re.compile(r"\[-?\d[\d., ]{0,12}[^\W\d][^\[\]]{0,80}\]")
FORCE = re.compile(r"(?:#+ ?)?\+\+ ?([^+].*?) ?\+\+(?: ?(\[[^\[\]]*\]))?")
SECTION = re.compile(r"\+ [^+].* \+|#+ .*")
TITLE = re.compile(r"(.+) - (\[[^\[\]]*\])")
FENCE = re.compile(r"\+{5,}")
KEY = re.compile(r"\+ ?([A-Z][A-Z ]{0,40}):(.*)")
COUNTED = re.compile(rf"(Char\d+: )?\d+x [^:]*{POINTS}")
APP_FOOTER = "Exported with App Version"
APP_HEADINGS = {"CHARACTERS", "DEDICATED TRANSPORTS", "OTHER DATASHEETS", "ALLIED UNITS"}
LONGEST_LINE = 2_000


class Style(Enum):
    BATTLESCRIBE = "BattleScribe"
    SIMPLE = "New Recruit"
    TOURNAMENT = "New Recruit (tournament style)"
    APP = "the Warhammer 40,000 app"


def plain_lines(text: str) -> list[str]:
    """Every line, without its indentation or what a chat program puts around it."""
    lines = (line.replace("**", "").replace("```", "") for line in text.splitlines())
    return [" ".join(line.split()).lstrip("> \ufeff") for line in lines]


def style_of(text: str) -> Style | None:
    lines = [line[:LONGEST_LINE] for line in plain_lines(text) if line]
    forces = [found for line in lines if (found := FORCE.fullmatch(line))]
    priced = any(BRACKETED.search(line) for line in lines if line[0] not in "+#")
    if any(force[0].startswith("#") or force[2] for force in forces) and priced:
        return Style.SIMPLE
    sections = [line for line in lines if SECTION.fullmatch(line)]
    if any(force[1].startswith("Total: [") for force in forces):
        return Style.BATTLESCRIBE
    if any("(" in force[1] and (priced or BRACKETED.search(force[1])) for force in forces):
        return Style.BATTLESCRIBE
    if any(map(BRACKETED.search, sections)) and any(map(TITLE.fullmatch, lines[:5])):
        return Style.SIMPLE
    if _is_tournament(lines):
        return Style.TOURNAMENT
    return Style.APP if _is_app(lines) else None


def is_heading(line: str) -> bool:
    return line.isupper() and all(letter.isalpha() or letter in " -'&" for letter in line)


def _is_tournament(lines: list[str]) -> bool:
    keys = {found[1] for line in lines if (found := KEY.fullmatch(line))}
    units = [found for line in lines if (found := COUNTED.match(line))]
    if keys & {"FACTION KEYWORD", "TOTAL ARMY POINTS"} or any(unit[1] for unit in units):
        return True
    return bool(keys and units) and any(map(FENCE.fullmatch, lines))


def _is_app(lines: list[str]) -> bool:
    priced = [bool(PRICED.search(line)) for line in lines]
    if not any(priced):
        return False
    if any(line.startswith(APP_FOOTER) for line in lines):
        return True
    headings = [n for n, line in enumerate(lines[:-1]) if is_heading(line) and priced[n + 1]]
    if any(lines[n] in APP_HEADINGS for n in headings):
        return True
    # Under other headings, it takes the whole opening: name, faction, detachment and size.
    first = next((n for n in headings if n >= 4), 0)
    bullets = any(re.match(r"[•◦] ?\d+x ", line) for line in lines[first:])
    return bullets and priced[0] and sum(priced[:first]) == 2 and first <= 6
