"""The singular and the plural of the names that the data gives."""

import re


def plural(noun: str) -> str:
    if not re.search(r"[A-Za-z]$", noun) or re.search(r"(s|nce|craft|ry| (of|with) .*)$", noun):
        return noun
    if re.search(r"[^aeiou]y$", noun):
        return noun[:-1] + "ies"
    return noun + ("es" if noun.endswith(("ch", "sh", "x")) else "s")


def singular(name: str) -> str:
    """What follows “1” for a category, which the data may name in the plural."""
    head, of, rest = name.partition(" of ")
    if re.search(r"[a-z][b-df-hj-np-rtv-z]s$", head) and not re.search(r"[,&/]| and | or ", head):
        return head[:-1] + of + rest
    # Spelling does not tell “Frigates” from “Heroes” or “Astartes”.
    return f"choice from {name}" if looks_plural(head) else name


def looks_plural(name: str) -> bool:
    return bool(re.search(r"[^aiosu']s$", name, re.I))
