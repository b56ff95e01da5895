"""Lines and asides that give settings or options: “5pt Raid, Narn”, “Crew quality: 5”."""

import re
from collections.abc import Mapping

from rules.engine import values
from rules.engine.catalogue import Option
from rules.engine.roster import Value
from rules.paste.vocabulary import FACTION, Vocabulary, words

#: Each setting that a text speaks of, with the values that it may mean.
Said = dict[str, set[Value]]
POINTS = "points"
UNITS = {"p", "pt", "pts", "point", "points", "fap", "faps"}
FILLERS = UNITS | {
    *("a", "an", "my", "our", "here", "heres", "is", "this", "of", "for", "at", "in", "and"),
    *("list", "fleet", "force", "army", "game", "level", "priority", "pl", "pool", "era", "limit"),
    *("ships", "allies", "choices", "scenario", "faction", "race"),
}
NUMBERS = ("one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten")
QUOTED = r'"(?:[^"]|"")*"'
LONGEST = 400
LONGEST_PHRASE = 8


def header(text: str, vocabulary: Vocabulary) -> Said | None:
    """The settings that a line such as “5pt Raid” gives. None if any word is not understood."""
    if len(text) > LONGEST or re.search(r"\d[.,]\d{1,2}\b|(?<![\w])-\d", text):
        return None
    text = re.sub(r"(?<=\d)[,. '\u2019](?=\d{3}\b)", "", text)
    left = words(re.sub(r"(?i)(?<=\d)(?=(?:p|pts?|points?|faps?)\b)", " ", text))
    left = [str(NUMBERS.index(word) + 1) if word in NUMBERS else word for word in left]
    said: Said = {}
    while left:
        size, meaning = _next(left, said, vocabulary)
        if meaning:
            key, meant = meaning
            said[key] = said.get(key, meant) & meant
        elif left[0] not in FILLERS:
            return None
        left = left[size:]
    return said if said and all(said.values()) else None


def _next(
    left: list[str], said: Said, vocabulary: Vocabulary
) -> tuple[int, tuple[str, set[Value]] | None]:
    for size in range(min(len(left), LONGEST_PHRASE), 0, -1):
        if meaning := vocabulary.phrase("".join(left[:size])):
            return size, meaning
    settings, word, after = vocabulary.catalogue.settings, left[0], "".join(left[1:2])
    if word in settings and settings[word].type == "int" and _is_number(after) and word not in said:
        return 2, (word, {int(after)})
    if _is_number(word):
        if POINTS in settings:
            if after in UNITS or after == settings[POINTS].label.lower():
                return 2, (POINTS, {int(word)})
            if after in vocabulary.levels and "".join(left[2:3]) in UNITS:
                return 1, (POINTS, {int(word)})
        if "year" in settings and len(word) == 4:
            return 1, ("year", {int(word)})
        if POINTS in settings and after in vocabulary.levels:
            return 1, (POINTS, {int(word)})
    return 1, None


def _is_number(word: str) -> bool:
    return bool(re.fullmatch(r"[0-9]{1,9}", word))


def as_settings(said: Said, vocabulary: Vocabulary) -> Said:
    renamed = {vocabulary.fleet if key == FACTION else key: v for key, v in said.items()}
    return {key: v for key, v in renamed.items() if key in vocabulary.catalogue.settings}


def parts(text: str, separators: str = "·") -> list[str]:
    found = re.findall(rf"(?:{QUOTED}|\d,\d{{3}}|[^{separators}])+", text)
    return [part.strip() for part in found if part.strip()]


def unquoted(text: str) -> str:
    return text[1:-1].replace('""', '"') if re.fullmatch(QUOTED, text) else text


def labelled(text: str, options: Mapping[str, Option], loose: bool) -> tuple[str, Value] | None:
    """Reads “Label: value”. A wrong value is kept for the verdict, unless `loose`."""
    for key, option in options.items():
        if option.type == "bool" and text.casefold() == option.label.casefold():
            return key, True
        names = [option.label]
        if loose and " " in option.label:
            names.append("".join(word[0] for word in option.label.split()))
        joint = r"(?: ?[:=] ?| |(?=\d))" if loose else ": "
        pattern = rf"(?:{'|'.join(map(re.escape, names))}){joint}(.+)"
        if found := re.fullmatch(pattern, text, re.IGNORECASE):
            value = _value(found[1], option)
            if not loose or values.accepts(option, value):
                return key, value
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
