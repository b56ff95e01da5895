"""Reading text as people save it, and the small phrases that messages are made of."""

import re
import unicodedata
from collections.abc import Iterable
from contextlib import suppress
from math import inf
from string import printable
from typing import TYPE_CHECKING

from rules.engine.limits import Refused, TooLarge

if TYPE_CHECKING:
    from charset_normalizer import CharsetMatch

#: In order of preference, for bytes that are valid in several.
ENCODINGS = ["utf_8", "cp1250", "cp1252", "utf_16", "utf_32", "utf_16_le", "utf_16_be"]
#: The sign of Windows-1250: in Windows-1252 these letters would be symbols, as in “£ukasza”.
POLISH_WORD = re.compile(r"[ŁĄŻłą][^\W\d]{2}|[^\W\d]{3}[łąż]")
#: Apostrophes, and whatever may be an accent.
SILENT = re.compile("['`]|[^\x00-\u02ff]")
UNSTORABLE = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\x7f\ud800-\udfff\ufffe\uffff]")
OVERRIDE, END_OF_OVERRIDE = re.compile("[\u202d\u202e]"), "\u202c"


def decode(data: bytes) -> str:
    """The text in `data`, whichever of the usual encodings it was saved in."""
    with suppress(UnicodeDecodeError):
        if not UNSTORABLE.search(text := data.decode("utf-8-sig")):
            return text
    from charset_normalizer import from_bytes  # Slow to import, and clean UTF-8 does not need it.

    # Ask for every valid decoding. The library's own best() is meant for pages of prose: on a
    # list with one accented name, it turns “Niño” into “Nińo”, and even garbles valid UTF-8.
    matches = from_bytes(data, cp_isolation=ENCODINGS, threshold=inf, preemptive_behaviour=False)
    texts = [match for group in matches for match in (group, *group.submatch) if _is_text(match)]
    if not texts:
        raise Refused("This is not a text file, or its encoding is unusual. Save it as UTF-8.")
    return str(min(texts, key=lambda match: ENCODINGS.index(match.encoding)))


def _is_text(match: "CharsetMatch") -> bool:
    if match.bom:
        return True
    if match.encoding == "utf_8":
        # UTF-16 can pass for plain ASCII, but then half of it is control characters.
        return match.multi_byte_usage > 0 or match.chaos < 2
    if match.encoding in ("utf_16_le", "utf_16_be"):
        # Almost any bytes are valid UTF-16, but lists, rules and spreadsheets are mostly ASCII.
        start = str(match)[:200]
        return 2 * sum(character in printable for character in start) > len(start)
    western = match.encoding == "cp1252"
    return match.chaos < 0.2 and (western or bool(POLISH_WORD.search(str(match))))


def check_text(text: str, place: str, limit: int) -> None:
    if not text:
        return
    if len(text) > limit:
        raise TooLarge(f"{place} has {len(text):,} characters; the limit is {limit:,}.")
    if found := UNSTORABLE.search(text):
        raise Refused(f"{place} holds the control character U+{ord(found[0]):04X}. Remove it.")
    # Left open, an override would also reverse the words and figures that follow the text.
    if found := OVERRIDE.search(text.rpartition(END_OF_OVERRIDE)[2]):
        raise Refused(
            f"{place} holds the text direction override U+{ord(found[0]):04X}. Remove it."
        )


def fold(text: str) -> str:
    """`text` for searching: no case, accents or apostrophes, so that GQuan finds G'Quan."""
    plain = unicodedata.normalize("NFKD", text).casefold()
    plain = SILENT.sub(lambda found: found[0] * _is_heard(found[0]), plain)
    return " ".join(re.findall(r"\w+", plain))


def _is_heard(character: str) -> bool:
    return character not in "'\u2019\u2018`" and not unicodedata.combining(character)


def counted(number: float, noun: str, plural: str = "") -> str:
    return f"{number:,} {noun if number == 1 else plural or noun + 's'}"


def listed(words: Iterable[object], joiner: str = "and") -> str:
    items = [str(word) for word in words]
    return f"{', '.join(items[:-1])} {joiner} {items[-1]}" if len(items) > 1 else "".join(items)


def titled(key: str) -> str:
    """A key such as `nap-of-earth` as a label."""
    words = key.replace("-", " ").replace("_", " ")
    return words[:1].upper() + words[1:]
