"""Reading text as people save it, and the small phrases that messages are made of."""

import codecs
import re
import unicodedata
from collections.abc import Iterable

import charset_normalizer

from rules.engine.limits import Refused, TooLarge

# UTF-32 comes first: its little-endian mark begins with UTF-16's.
BYTE_ORDER_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
    (codecs.BOM_UTF8, "utf-8-sig"),
)
#: Apostrophes, and whatever may be an accent.
SILENT = re.compile("['`\u0300-\U0010ffff]")
UNSTORABLE = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\x7f\ud800-\udfff\ufffe\uffff]")
OVERRIDE, END_OF_OVERRIDE = re.compile("[\u202d\u202e]"), "\u202c"


def decode(data: bytes) -> str:
    """The text in `data`, whichever of the usual encodings it was saved in."""
    encoding = next((name for mark, name in BYTE_ORDER_MARKS if data.startswith(mark)), None)
    if encoding is None and b"\0" in data[:200]:
        even, odd = data[:200:2].count(0), data[1:200:2].count(0)
        if max(even, odd) > len(data[:200]) // 4:
            encoding = "utf-16-be" if even > odd else "utf-16-le"
    try:
        return data.decode(encoding or "utf-8")
    except UnicodeDecodeError as error:
        guess = None if encoding else charset_normalizer.from_bytes(data, cp_isolation=["cp1252"])
        if guess and (best := guess.best()):
            return str(best)
        raise Refused(
            f"This is not a text file: byte {error.start + 1} cannot be read. Save it as UTF-8."
        ) from None


def check_text(text: str, place: str, limit: int) -> None:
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
