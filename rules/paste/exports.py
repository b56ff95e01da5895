"""The lines of Battleline's own text exports, which have one form and leave no doubt."""

import re
from collections.abc import Mapping

from rules.engine.catalogue import Option
from rules.engine.roster import Value
from rules.paste import keywords
from rules.paste.markup import Row
from rules.paste.mentions import Mention
from rules.paste.vocabulary import Extent, Fit, Vocabulary

QUOTED = r'"(?:[^"]|"")*+"'
COUNT = re.compile(r"([0-9]{1,9})x ")
AFTER_TITLE = re.compile(
    rf'(?: ({QUOTED}))?(?: \(((?:{QUOTED}|[^"()]|\([^"()]*\))*+)\))?(?: // (.*))?'
)
LONGEST_TITLE = 200
#: The list starts within so many lines of the top.
MOST_OPENING_ROWS = 12


def is_export(rows: list[Row]) -> bool:
    has_verdict = any(keywords.VERDICT_LINE.match(row.text) for row in rows)
    return has_verdict and any(row.text.startswith(f"{keywords.RULES}: ") for row in rows)


def opening(rows: list[Row]) -> tuple[Row | None, Row | None]:
    """The title and the headline. The player may have typed something above them."""
    above, listed = rows[:1], False
    for row in rows[1:MOST_OPENING_ROWS]:
        listed = row.bulleted and bool(COUNT.match(row.text))
        if listed or keywords.VERDICT_LINE.match(row.text):
            break
        if row.text and not row.text.startswith(f"{keywords.PLAYER}: "):
            above.append(row)
    if listed and above[1:] and (above[-1].stressed or above[-1].text.endswith(":")):
        above.pop()
    if above[1:]:
        return above[-2], above[-1]
    return None if listed and above[0].bulleted and COUNT.match(above[0].text) else above[0], None


def mention(text: str, vocabulary: Vocabulary) -> Mention | None:
    """Reads `2x Title "Name" (details) // notes`."""
    if not (count := COUNT.match(text)):
        return None
    rest = text[count.end() :]
    ends = [found.start() for found in re.finditer(r' ["(/]|$', rest[: LONGEST_TITLE + 2])]
    for end in reversed(ends):
        keys = vocabulary.titled.get(rest[:end])
        if keys and (found := AFTER_TITLE.fullmatch(rest, end)):
            details, catalogue = parts(found[2] or ""), vocabulary.catalogue
            owners = {catalogue.entry[key].faction for key in keys} - {""}
            return Mention(
                rest[:end],
                vocabulary.names[keys[0]],
                dict.fromkeys(keys, Fit(0, Extent.WHOLE)),
                count=int(count[1]),
                names=[unquoted(found[1])] if found[1] else [],
                notes=[found[3]] if found[3] else [],
                factions={key for key in owners if catalogue.faction_name(key) in details},
                exported=details,
            )
    return None


def is_departed(text: str) -> bool:
    details = re.sub(QUOTED, "", text).partition(" // ")[0]
    return bool(re.search(rf"[(·] ?{keywords.DEPARTED}\b", details))


def parts(text: str) -> list[str]:
    return [part.strip() for part in re.findall(rf"(?:{QUOTED}|[^·])+", text) if part.strip()]


def unquoted(text: str) -> str:
    return text[1:-1].replace('""', '"') if re.fullmatch(QUOTED, text) else text


def labelled(text: str, options: Mapping[str, Option]) -> tuple[str, Value] | None:
    """Reads “Label: value”. A wrong value is kept for the verdict."""
    for key, option in options.items():
        if option.type == "bool" and text.casefold() == option.label.casefold():
            return key, True
        if text.casefold().startswith(f"{option.label.casefold()}: "):
            return key, _value(text[len(option.label) + 2 :], option)
    return None


def _value(text: str, option: Option) -> Value:
    if text != unquoted(text) or option.type == "text":
        return unquoted(text)
    if option.type == "choice":
        for value, label in option.choices:
            if text.casefold() in (label.casefold(), str(value).casefold()):
                return value
    if re.fullmatch(r"[-+]?[0-9]{1,15}", text):
        return int(text)
    return {"yes": True, "no": False}.get(text.lower(), text)
