"""Several names in one cell or box."""

import re
from collections.abc import Container, Iterable
from itertools import groupby

from builder.houserules.cells import BLANK
from builder.houserules.services.own_games import same
from rules.engine.catalogue import Entry
from rules.engine.limits import Refused

#: A name in quotation marks, or up to the next separator that is outside brackets.
ITEM = re.compile(r'\s*"((?:[^"]|"")+)"\s*(?=[,;\n]|$)|((?:\([^()\n]*\)|[^,;\n])+)')
SEVERAL = re.compile(
    r"([1-9]\d*) ?[x×] (.+)|([1-9]\d*)[x×](\D.*)|(.+?) \(?[x×] ?([1-9]\d*)\)?", re.IGNORECASE
)
NO_FACTION = ("any", "all", "none", "any faction", "all factions")
MOST_ITEMS = 100


def is_blank(text: str) -> bool:
    return same(text) in (*BLANK, "none")


def is_faction(text: str) -> bool:
    return not is_blank(text) and same(text) not in NO_FACTION


def singular(unit: str) -> str:
    """“credit” for “credits”, since totals add the s."""
    return unit if unit.endswith("ss") else unit.removesuffix("s") or unit


def split(text: str) -> list[str]:
    found = [
        " ".join((quoted.replace('""', '"') or bare).split())
        for quoted, bare in ITEM.findall(text)
        if quoted.strip() or not is_blank(bare)
    ]
    if longest := next((name for name in found if len(name) > 200), None):
        raise Refused(f"“{longest[:30]}…” is too long for a name. The limit is 200 characters.")
    return found


def joined(names: Iterable[str]) -> str:
    """The text that `split` takes apart."""
    return ", ".join(
        name
        if split(f"{name}, )") == [name, ")"] and not name.startswith('"')
        else '"' + name.replace('"', '""') + '"'
        for name in names
    )


def lines(text: str) -> list[str]:
    return [line.strip() for line in text.splitlines() if not is_blank(line)]


def traits(text: str, others: Iterable[Entry]) -> list[str]:
    """Spelt as the other units spell them, because a limit on a trait goes by its exact name."""
    known = {same(trait): trait for entry in others for trait in entry.traits}
    return list(dict.fromkeys(known.setdefault(same(name), name) for name in split(text)))


def weapon_names(text: str, known: Container[str]) -> list[str]:
    """A name for each weapon, so two for “2x Rifle”, unless `known` has a weapon of that name."""
    found: list[str] = []
    for item in split(text):
        name, number = item, 1
        if same(item) not in known and (several := SEVERAL.fullmatch(item)):
            name = several[2] or several[4] or several[5]
            number = int((several[1] or several[3] or several[6])[:9])
        if len(found) + number > MOST_ITEMS:
            raise Refused(f"A unit can have {MOST_ITEMS} weapons.")
        found += [name.strip()] * number
    return found


def unit_lists(entry: Entry) -> dict[str, str]:
    """The unit's weapons, traits and notes as they would be typed."""
    runs = ((name, len(list(run))) for name, run in groupby(w.name for w in entry.weapons))
    return {
        "weapons": joined(name if number == 1 else f"{number}x {name}" for name, number in runs),
        "traits": joined(entry.traits),
        "abilities": "\n".join(entry.abilities),
    }
