"""Which entry a mention means. Where two readings are left, the player is asked."""

import re
from collections.abc import Collection, Sequence
from math import ceil

from rules.engine import values
from rules.engine.catalogue import Catalogue, Entry
from rules.engine.text import counted, titled
from rules.paste.headers import NUMBERS, header, labelled
from rules.paste.mentions import Mention
from rules.paste.result import Candidate, Item
from rules.paste.vocabulary import FACTION, Fit, Vocabulary, words

COST = re.compile(r"[\d,./]+ ?(?:pts?|points?|faps?)(?: each)?", re.IGNORECASE)
HEDGES = ("maybe", "optional", "dropped", "removed", "pair", "ally", "allied")


def take_hints(mention: Mention, vocabulary: Vocabulary) -> None:
    """Takes the asides that say which entry is meant: its faction, level or variant."""
    left = []
    for aside in mention.asides:
        said = header(aside, vocabulary) or {}
        variants = vocabulary.exact(f"{mention.text} {aside}")
        if mention.exported:
            factions = {f.key for f in vocabulary.catalogue.factions if f.name == aside}
            mention.factions |= factions
            left.append(aside)
        elif said.keys() == {FACTION}:
            mention.factions = said[FACTION]
        elif vocabulary.level in said and said.keys() <= {vocabulary.level, "points"}:
            mention.level = str(*said[vocabulary.level])
        elif variants and words(aside):
            mention.fits = variants
        elif not COST.fullmatch(aside):
            left.append(aside)
    mention.asides = left


def narrow(
    mention: Mention, scopes: Sequence[Collection[str]], level: str, catalogue: Catalogue
) -> tuple[list[Entry], bool]:
    """The likeliest entries, and whether one alone may be taken without asking.

    `scopes` hold the entries that the context suggests, the strongest first.
    """
    fits, sure = mention.fits, not mention.doubtful
    every = found = [catalogue.entry[key] for key in fits]
    if mention.factions:
        own = [entry for entry in found if entry.faction in mention.factions]
        found, sure = own or found, sure and bool(own)
    in_scope = bool(mention.factions) or not any(scopes) or not catalogue.factions
    for scope in scopes:
        if inside := [entry for entry in found if entry.key in scope]:
            found, in_scope = inside, True
    best = min(fits[entry.key] for entry in found)
    if best == Fit.PART:
        better = [entry for entry in every if fits[entry.key] < best]
        bare = bool(catalogue.factions) and not any(scopes)
        return found + better, sure and in_scope and not bare
    if mention.typo and (not in_scope or len({words(e.name)[0][:12] for e in found}) > 1):
        return found, False
    found = [entry for entry in found if fits[entry.key] < Fit.PART]
    if mention.level or best != Fit.WHOLE:
        at_level = [entry for entry in found if entry.level == (mention.level or level)]
        if mention.level and not at_level:
            return found, False
        found = at_level or found
    best = min(fits[entry.key] for entry in found)
    found = [entry for entry in found if fits[entry.key] == best]
    # A class's name alone means the hull, not one of its variants.
    hulls = {(entry.faction, entry.key) for entry in found}
    return [entry for entry in found if (entry.faction, entry.variant_of) not in hulls], sure


def candidates_for(
    mention: Mention, entry: Entry, nested: bool, catalogue: Catalogue
) -> list[Candidate]:
    """Two, if the count could be of purchases or of the models that they buy."""
    counts, size = [mention.count], 1 if nested else entry.per_purchase
    if size > 1 and not (mention.exported or mention.whole):
        # “3 Frazi flights” counts flights, where “3 Frazis” may well count wings.
        by_model = mention.text.endswith(" flights")
        if mention.count % size == 0 or (by_model and mention.count > 1):
            counts.append(ceil(mention.count / size))
    found = []
    for count in counts:
        about = (
            entry.faction and catalogue.faction_name(entry.faction),
            titled(entry.level),
            f"{counted(count, 'purchase')} of {size}" if size > 1 else "",
        )
        aside = " · ".join(filter(None, about))
        label = f"{count}\u00d7 {entry.name}" + (aside and f" ({aside})")
        found.append(Candidate(entry.key, count, label))
    return found


def describe(item: Item, mention: Mention, entry: Entry, vocabulary: Vocabulary) -> str:
    """Gives the item its name and options. Returns an aside that cannot be understood."""
    known = vocabulary.catalogue.options_of[entry.key]
    item.name, item.notes = mention.name, mention.notes
    for aside in mention.asides:
        if option := labelled(aside, known, loose=not mention.exported):
            item.options[option[0]] = option[1]
        elif mention.exported or aside.lower() in (
            entry.kind,
            f"{entry.kind} of {entry.per_purchase}",
            "swapped in",
            "aboard",
        ):
            continue
        elif item.name or _may_matter(aside, mention, vocabulary):
            return aside
        else:
            item.name = aside
    details = [values.phrase(known[key], value) for key, value in item.options.items()]
    item.meaning = " · ".join(
        filter(None, (item.meaning, item.name and f"“{item.name}”", *details))
    )
    return ""


def _may_matter(aside: str, mention: Mention, vocabulary: Vocabulary) -> bool:
    """Whether the aside could be a count, a swap or a variant, and not a ship's name."""
    own = words(aside)
    variants = {w for key in mention.fits for w in words(vocabulary.catalogue.entry[key].name)}
    carried = (
        vocabulary.catalogue.entry[key].per_purchase > 1 and fit < Fit.PART
        for word in own
        for key, fit in vocabulary.exact(word).items()
    )
    numbered = any(re.fullmatch(r"x?\d+x?|cq\d*", word) for word in own)
    numbered = numbered or set(own) <= {*NUMBERS, *HEDGES}
    return numbered or aside[0].islower() or bool(variants.intersection(own)) or any(carried)
