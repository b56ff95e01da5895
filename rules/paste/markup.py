"""Text as numbered rows, without bullets, BBCode or Markdown."""

import re
from dataclasses import dataclass

from rules.engine.limits import Limits, TooLarge, size_text
from rules.engine.text import check_text
from rules.paste.keywords import RULES

ROWS_PER_SELECTION = 3
LONGEST_STYLED = 600
INVISIBLE = re.compile("[\ufeff\u200b\u2060\u00ad\x1a]")
TAG = re.compile(
    r"\[/?(?:b|i|u|list|ul|ol|li|code|quote|size|colou?r|font|center|url|spoiler|h[1-6]|hr|\*)"
    r"(?:=[^\]]{0,200})?\]",
    re.IGNORECASE,
)
BULLET = re.compile(
    r"(?:[\u2022\u25e6\u25aa\u25cf\u2023\u00b7\u2013\u2014]|[-*+](?![-*\d])|-(?=\d)|\*(?=\d)"
    r"|\(?\d{1,4}[.)](?!\d))\s*"
)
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


def rows(text: str, limits: Limits) -> list[Row]:
    """Every line that is not blank."""
    if len(text.encode(errors="replace")) > limits.file_bytes:
        raise TooLarge(f"A pasted list can be at most {size_text(limits.file_bytes)}.")
    text = INVISIBLE.sub("", text).replace("\f", "")
    lines = [(n, s) for n, s in enumerate(re.split(r"\r*\n|\r", text), 1) if s.strip()]
    if len(lines) > (most := limits.selections * ROWS_PER_SELECTION):
        raise TooLarge(f"A pasted list can have at most {most:,} lines.")
    # Our plain export escapes nothing, so its names must not be taken for markup.
    bbcode = bool(re.search(r"\[/[a-z]+\]\s*$", text[:5000], re.IGNORECASE | re.MULTILINE))
    ours = any(line.lstrip().startswith(f"{RULES}: ") for _, line in lines)
    markdown = not ours or any(line.startswith("## ") for _, line in lines)
    found, depth = [], 0
    for number, raw in lines:
        check_text(raw, f"Line {number}", 2 * limits.notes)
        line, lower = re.sub(r"^(?: ?>)+ ?", "", raw).expandtabs(4), raw.lower()
        depth += len(re.findall(r"\[(?:list|ul|ol)\b", lower))
        indent = depth * 100 or len(line) - len(line.lstrip())
        depth = max(0, depth - len(re.findall(r"\[/(?:list|ul|ol)\]", lower)))
        line = line.strip()
        stressed = line.lower().startswith(("[b]", "[u]", "[size", "#", "**", "=="))
        if bbcode or not ours:
            line = TAG.sub("", line).strip().replace("\uff3b", "[").replace("\uff3d", "]")
        if markdown:
            line = re.sub(r"^(?:#{1,6} |```\w*$)", "", line)
            line = EMPHASIS.sub(r"\2", line) if len(line) <= LONGEST_STYLED else line
            line = re.sub(r"\\([^\w\s]|_)", r"\1", line)
        whole = " ".join(line.split())
        line = re.sub(r"^[-=*]{2,20} ?(.*?) ?[-=*]{2,20}$", r"\1", whole)
        bullet = BULLET.match(line)
        line = line[bullet.end() :] if bullet else line
        bulleted = bool(bullet) or "[*]" in raw
        found.append(Row(number, raw.strip(), line, indent, bulleted, stressed, whole))
    return found
