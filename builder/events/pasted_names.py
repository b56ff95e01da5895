"""Players' names as an organiser pastes them, from a message or a spreadsheet."""

import re
import unicodedata

from rules.engine.limits import Refused, TooLarge

MOST_NAMES = 500
BULLET = re.compile(r"^\s*(?:[0-9]{1,3}(?:[.)]\s|\t)|[-*•]\s)")
HEADINGS = {"name", "names", "player", "players"}


def read_names(text: str) -> list[tuple[int, str, str]]:
    """Each line's number, its name, and the club or team that follows a tab or a comma."""
    found: list[tuple[int, str, str]] = []
    text = unicodedata.normalize("NFC", text).replace("\ufeff", "").replace("\u200b", "")
    for number, line in enumerate(text.splitlines(), 1):
        line = BULLET.sub("", line).strip()
        name, team, *_ = (*(line.split("\t") if "\t" in line else line.split(",", 1)), "")
        if line and (found or name.strip().lower() not in HEADINGS):
            found.append((number, name.strip(), team.strip()))
        if len(found) > MOST_NAMES:
            raise TooLarge(f"Add at most {MOST_NAMES} names at a time.")
    if not found:
        raise Refused("Type or paste a name on each line.")
    return found
