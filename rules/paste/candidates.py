"""Which entry a mention means, and how many. Where two readings are left, the player is asked."""

from collections.abc import Collection, Sequence
from math import ceil

from rules.engine.catalogue import Catalogue, Entry
from rules.engine.text import counted, titled
from rules.paste.mentions import Mention
from rules.paste.result import Candidate
from rules.paste.tokens import words
from rules.paste.vocabulary import Extent, Fit

ELSEWHERE = "It is not in this fleet."


def narrow(
    mention: Mention, scopes: Sequence[Collection[str]], level: str, catalogue: Catalogue
) -> tuple[list[Entry], str]:
    """The likeliest entries, and why even one alone must be confirmed.

    `scopes` hold the entries that the context suggests, the strongest first.
    """
    fits, doubt = mention.fits, ""
    every = found = [catalogue.entry[key] for key in fits]
    ships = mention.squadron and any(fit.extent is Extent.WHOLE for fit in fits.values())
    if (mention.groups is not None and not ships) or mention.pieces:
        every = found = [entry for entry in found if entry.per_purchase > 1] or found
    if mention.factions:
        own = [entry for entry in found if entry.faction in mention.factions]
        found, doubt = own or found, "" if own else "That fleet has no such ship."
    in_scope = bool(mention.factions) or not catalogue.factions or not found[0].faction
    for scope in scopes:
        if inside := [entry for entry in found if entry.key in scope]:
            found, in_scope = inside, True
    named = [entry for entry in every if fits[entry.key].extent < Extent.PART]
    if not set(mention.fits).isdisjoint(e.key for e in found if fits[e.key].extent < Extent.PART):
        found = [entry for entry in found if fits[entry.key].extent < Extent.PART]
    else:
        at_level = [entry for entry in found if entry.level == (mention.level or level)]
        # A type alone means the fleet's ship of that type, whatever another fleet calls its own.
        rivals = [
            e
            for e in named
            if e not in found
            and not mention.holder
            and len(mention.words) < 2
            and fits[e.key].extent is not Extent.WHOLE
        ]
        return (at_level or found) + rivals, doubt or (
            "" if in_scope else "It is named by its type alone."
        )
    least = min(fits[entry.key].wrong for entry in found)
    # “Kahtrik cruiser” may be a Kahtrik miscalled, or a Kahtrik So, which is a cruiser.
    miscalled = [entry for entry in found if fits[entry.key] == Fit(least + 1, Extent.CLASS)]
    found = [entry for entry in found if fits[entry.key].wrong == least]
    better = [entry for entry in named if fits[entry.key].wrong < least]
    classes = {entry.name.partition("-class ")[0] for entry in found if "-class " in entry.name}
    if classes and not any(set(words(name)) <= set(mention.words) for name in classes):
        better += miscalled
    scrap = min(fits[entry.key].extent for entry in found) > Extent.CLASS and len(mention.words) < 2
    if (mention.misspelt or scrap) and any(scopes) and not in_scope:
        return found, ELSEWHERE
    if mention.misspelt and len({words(entry.name)[0] for entry in found}) > 1:
        return found, doubt
    if mention.level or min(fits[entry.key].extent for entry in found) > Extent.WHOLE:
        at_level = [entry for entry in found if entry.level == (mention.level or level)]
        if mention.level and not at_level:
            doubt = f"It is not of {titled(mention.level)} level."
        found = at_level or found
    best = min(fits[entry.key].extent for entry in found)
    found = [entry for entry in found if fits[entry.key].extent == best]
    # A class's name alone means the hull, not one of its variants.
    hulls = {(entry.faction, entry.key) for entry in found}
    return [e for e in found if (e.faction, e.variant_of) not in hulls] + better, doubt


def purchases(mention: Mention, entry: Entry) -> list[int]:
    """The counts that the mention may mean, of an entry that is bought on its own."""
    size, count, groups = entry.per_purchase, mention.count, mention.groups
    if mention.exported is not None:
        return [count or 0]
    if groups is not None and size == 1:
        return [(groups or 1) * count] if count else [groups or 1, 2 * (groups or 1)]
    if groups is not None:
        if count in (None, size, size * (groups or 1)):
            return [groups] if groups else [1, 2] if mention.plural and count is None else [1]
        return sorted(
            {groups or 1, ceil((count or 1) / size)} | ({count} if count and not groups else set())
        )
    if count is None:
        return [1, 2] if mention.plural else [1]
    if size > 1 and mention.pieces:
        return [count // size] if count % size == 0 else [ceil(count / size), count]
    # “3 Frazis” can only count wings of five, but “10 Frazis” may count flights.
    return [count, count // size] if size > 1 and count % size == 0 else [count]


def candidate(entry: Entry, count: int, inside: bool, catalogue: Catalogue) -> Candidate:
    size = entry.per_purchase
    bought = counted(count, entry.kind if entry.kind != "ship" else "purchase")
    about = (
        entry.faction and catalogue.faction_name(entry.faction),
        "" if inside else titled(entry.level),
        "carried" if inside and entry.level else f"{bought} of {size}" if size > 1 else "",
    )
    key = f"{count}{'>' if inside else ':'}{entry.key}"
    detail = " · ".join(filter(None, about))
    return Candidate(key, f"{count}\u00d7 {entry.name}", detail, entry.key, count, inside)
