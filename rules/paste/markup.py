"""Text as numbered rows, without bullets, BBCode or Markdown."""

import re
from dataclasses import dataclass

from rules.engine.limits import Limits, TooLarge, size_text
from rules.engine.text import check_text
from rules.paste.keywords import PART_LINE, RULES

ROWS_PER_SELECTION = 3
LONGEST_STYLED = 600
INVISIBLE = re.compile("[\ufeff\u200b\u2060\u00ad\x1a]")
TAG = re.compile(
    r"\[/?(?:b|i|u|list|ul|ol|li|code|quote|size|colou?r|font|center|url|spoiler|h[1-6]|hr|s|\*"
    r"|table|t[rdh])"
    r"(?:=[^\]]{0,200})?\]",
    re.IGNORECASE,
)
CELL_END = re.compile(r"\[/t[dh]\]", re.IGNORECASE)
BULLET = re.compile(
    r"(?:[\u2192\u21b3\u2514\u251c\u25ba\u25b6\u27a4\u2605\u25a0\u25cb\u2022\u25e6\u25aa\u25cf\u2023\u00b7\u2013\u2014]|->|[-*+](?![-*])"
    r"|\d{1,4}[.)](?!\d)|\(?[a-zA-Z]\) |o(?=\s))\s*"
)
CROSSED = re.compile("~~|[\u274c\u274e\u2717\u2718\u26d4\U0001f6ab]")
TICKED, UNTICKED = re.compile(r"\[[xX]\]|[\u2611\u2705]"), re.compile(r"\[ \]|[\u2610\u2b1c]")
EMPHASIS = re.compile(r"(?<![\\\w])(\*{1,3}|_{1,3}|`)(?=[^\s*])(.{1,500}?)(?<![\s\\])\1(?!\w)")


@dataclass(frozen=True)
class Row:
    number: int
    #: As it was typed.
    raw: str
    text: str
    indent: int = 0
    bulleted: bool = False
    #: Bold, underlined or otherwise styled as a heading.
    stressed: bool = False
    #: Like `text`, but with any bullet or dashes kept, since they may be part of a list's name.
    whole: str = ""
    #: Like `text`, but with a tab between the cells of a table.
    cells: str = ""
    #: It is quoted from another post.
    quoted: bool = False
    #: Struck out, crossed, or left unticked where others are ticked.
    struck: bool = False


def rows(text: str, limits: Limits) -> list[Row]:
    """Every line that is not blank."""
    if len(text.encode(errors="replace")) > limits.file_bytes:
        raise TooLarge(f"A pasted list can be at most {size_text(limits.file_bytes)}.")
    text = INVISIBLE.sub("", text).replace("\f", "")
    text = PART_LINE.sub("", text)
    lines = [(n, s) for n, s in enumerate(re.split(r"\r*\n|\r", text), 1) if s.strip()]
    if len(lines) > (most := limits.selections * ROWS_PER_SELECTION):
        raise TooLarge(f"A pasted list can have at most {most:,} lines.")
    # Our plain export escapes nothing, so its names must not be taken for markup.
    bbcode = bool(re.search(r"\[/[a-z]+\]\s*$", text[:5000], re.IGNORECASE | re.MULTILINE))
    ours = any(line.lstrip().startswith(f"{RULES}: ") for _, line in lines)
    markdown = not ours or any(line.startswith("## ") for _, line in lines)
    tagged = bbcode or not ours
    ticks = bool(TICKED.search(text))
    found, depth, quotes = [], 0, 0
    for number, raw in lines:
        check_text(raw, f"Line {number}", 2 * limits.notes)
        line, lower = re.sub(r"^(?: ?>)+ ?", "", raw), raw.lower() if tagged else ""
        depth += len(re.findall(r"\[(?:list|ul|ol)\b", lower))
        quotes += lower.count("[quote")
        margin = line.expandtabs(4)
        indent, quoted = (
            depth * 100 or len(margin) - len(margin.lstrip()),
            quotes > 0 or line != raw,
        )
        depth = max(0, depth - len(re.findall(r"\[/(?:list|ul|ol)\]", lower)))
        quotes = max(0, quotes - lower.count("[/quote"))
        tabs, line = "\t" * (len(line) - len(line.lstrip("\t"))), line.strip()
        stressed = line.lower().startswith(("[b]", "[u]", "[size", "#", "**", "==", "__"))
        if tagged:
            line = TAG.sub("", CELL_END.sub("|", line)).strip()
            line = f"|{line}" if "[td" in lower else line
            line = line.replace("\uff3b", "[").replace("\uff3d", "]")
        if markdown:
            line = re.sub(r"^(?:#{1,6} |-# |```\w*$)", "", line)
            line = EMPHASIS.sub(r"\2", line) if len(line) <= LONGEST_STYLED else line
            line = re.sub(r"\\([^\w\s]|_)", r"\1", line)
        whole = " ".join(line.split())
        if not ours and len(line) <= LONGEST_STYLED:
            line = re.sub(r"^[-=*]{2,20} ?(.*?) ?[-=*]{2,20}$", r"\1", line)
        bullet = BULLET.match(line)
        line = line[bullet.end() :] if bullet else line
        bulleted = bool(bullet) or "[*]" in raw
        crossed = CROSSED.search(raw) or (ticks and UNTICKED.search(raw))
        struck = "[s]" in lower or (bool(crossed) and not ours)
        plain = " ".join(line.split())
        found.append(
            Row(
                number,
                raw.strip(),
                plain,
                indent,
                bulleted,
                stressed,
                whole,
                tabs + _cells(line),
                quoted,
                struck,
            )
        )
    return found


def _cells(line: str) -> str:
    if "|" in line or "\t" in line:
        cells = re.split(r"[|\t]", line.removeprefix("|").removesuffix("|"))
    else:
        cells = re.split(r"\s{2,}|\.{4,}", line)
    return "\t".join(" ".join(cell.split()) for cell in cells)
