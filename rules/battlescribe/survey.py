"""Looks over a game's data for flaws, and for anything that it uses and we do not evaluate."""

import re
from collections import Counter
from collections.abc import Collection, Iterator, Sequence

from rules.battlescribe.definitions import MESSAGES
from rules.battlescribe.logic import (
    ALWAYS,
    BEFORE,
    COMPARISONS,
    INSTANCE_TESTS,
    LIMIT,
    SCOPES,
    Association,
    modifiers_of,
)
from rules.battlescribe.operations import ARITHMETIC, CATEGORY_OPERATIONS, TEXT_OPERATIONS
from rules.battlescribe.sources import KINDS, TARGETS, Source
from rules.battlescribe.values import Raw, flag, items, number, text
from rules.engine.text import counted

QUERIES = ("constraints", "conditions", "repeats", "localConditionGroups")
WRAPPERS = {
    *KINDS,
    *QUERIES,
    *("modifiers", "modifierGroups", "conditionGroups", "costs", "costTypes", "catalogueLinks"),
    *("profileTypes", "characteristicTypes", "characteristics", "publications"),
    # These change only how New Recruit shows things.
    *("alias", "attributes", "attributeTypes", "formatRules"),
}
#: The commonest wrappers, whose members hold only a figure or a text.
PLAIN = ("costs", "characteristics")
#: An indexed element with none of these uses nothing.
RULED = frozenset(("modifiers", "modifierGroups", "constraints", "costs"))
QUERY_ATTRIBUTES = {
    *("id", "type", "field", "scope", "value", "childId", "childName", "percentValue", "shared"),
    *("includeChildSelections", "includeChildForces", "repeats", "roundUp", "negative"),
    *("automatic", "message", "comment", "name"),
}
#: All that `_uses` reads of a query whose attributes are known.
ASKED = ("type", "field", "scope", "childId")
MODIFIER_ATTRIBUTES = {
    *("id", "type", "field", "value", "join", "arg", "position", "skipIfPresent", "scope"),
    *("affects", "automatic", "comment", "name"),
}
#: The fields of modifiers that change nothing that we show.
UNSEEN = ("readme", "comment", "sortIndex", "collapsible", "flatten")
#: The fields of modifiers that change neither a price nor what is legal.
SHOWN = ("name", "description", "page", "annotation", "info")
TEXT = (*TEXT_OPERATIONS, *ARITHMETIC)
OPERATIONS: dict[str, Collection[str]] = {
    **dict.fromkeys(("name", "description", "page", "annotation", "defaultAmount"), TEXT),
    **dict.fromkeys(MESSAGES, ("add", "set")),
    "hidden": ("set",),
    "defaultSelectionEntryId": ("set",),
    "category": CATEGORY_OPERATIONS,
}
#: Tells an unknown keyword, which is reported, from a dangling id, which nearly always has digits.
KEYWORD = re.compile(r"(?![a-f]{4}-)[A-Za-z:_-]+")
MAX_LINES = 50


def unsupported(
    sources: Sequence[Source], contents: Sequence[list[tuple[str, Raw]]]
) -> tuple[tuple[str, ...], dict[int, list[str]]]:
    """What the data uses and we do not evaluate, in two forms.

    The first counts every use. The second has those that may bear on a price or on legality, by
    the identity of the raw entry, group, link, force or category that they belong to.
    `contents` has the elements of each source.
    """
    found = [pair for pairs in contents for pair in pairs]
    ids = {text(raw.get("id")): wrapper for wrapper, raw in found}
    ids |= {source.id: "catalogues" for source in sources}
    local = (raw for wrapper, raw in found if wrapper == "localConditionGroups")
    inner = (test for raw in local for test in items(raw, "conditions"))
    skipped = {id(test) for test in inner if test.get("type") == BEFORE}
    unseen = (raw for wrapper, raw in found if wrapper == "modifiers" and _is_unseen(raw, ids))
    skipped |= {id(part) for raw in unseen for part in _with_parts(raw)}
    # Only a selection's associations are evaluated.
    entries = (raw for wrapper, raw in found if "associations" in raw and _is_entry(wrapper, raw))
    links = (link for raw in entries for link in items(raw, "associations"))
    skipped |= {id(link) for link in links if _is_evaluated(link, ids)}
    uses: dict[int, list[str]] = {}
    owners: list[Raw] = []
    sound: set[tuple[str, ...]] = set()
    for pairs in contents:
        before = len(uses)
        for wrapper, raw in pairs:
            if wrapper in PLAIN or id(raw) in skipped:
                continue
            if wrapper in KINDS and RULED.isdisjoint(raw):
                continue
            if wrapper in ("constraints", "conditions") and QUERY_ATTRIBUTES.issuperset(raw):
                # Most queries ask the same as an earlier one.
                key = (wrapper, *map(text, map(raw.get, ASKED)))
                if key in sound:
                    continue
                if not any(_uses(wrapper, raw, ids)):
                    sound.add(key)
            if own := list(_uses(wrapper, raw, ids)):
                uses[id(raw)] = own
        if len(uses) > before:
            owners += _owners(pairs, uses)
    counts = Counter(use for own in uses.values() for use in own)
    lines = [f"{use} ({counted(times, 'use')})" for use, times in counts.most_common()]
    gaps = {id(raw): own for raw in owners if (own := _gaps(raw, uses, ids))}
    return _capped(lines), gaps


def _owners(pairs: list[tuple[str, Raw]], uses: dict[int, list[str]]) -> Iterator[Raw]:
    """The indexed elements that have a use in them, at any depth."""
    holders = set(uses)
    # Backwards, an element comes after all that it holds.
    for wrapper, raw in reversed(pairs):
        for value in raw.values():
            if type(value) is list and not holders.isdisjoint(map(id, value)):
                holders.add(id(raw))
        if wrapper in KINDS and id(raw) in holders:
            yield raw


def _is_unseen(modifier: Raw, ids: dict[str, str]) -> bool:
    """Whether it changes only something that we never show."""
    field = text(modifier.get("field"))
    return field in UNSEEN or ids.get(field) == "attributeTypes"


def _with_parts(raw: Raw) -> list[Raw]:
    found = [raw]
    for one in found:
        found += items(one, *one)
    return found


def _is_entry(wrapper: str, raw: Raw) -> bool:
    if wrapper == "entryLinks":
        return raw.get("type") != "selectionEntryGroup"
    return KINDS.get(wrapper) == "entry"


def _is_evaluated(association: Raw, ids: dict[str, str]) -> bool:
    return Association(association).is_plain and not any(_scope("", association, ids))


def _gaps(owner: Raw, uses: dict[int, list[str]], ids: dict[str, str]) -> list[str]:
    """The uses in an element's own rules, without those that only change what is shown."""
    found: list[str] = []
    pending = [owner]
    for raw in pending:
        found += uses.get(id(raw), ())
        keys = (k for k, v in raw.items() if type(v) is list and k not in KINDS)
        pending += items(raw, *(key for key in keys if key != "modifiers"))
        for modifier in items(raw, "modifiers"):
            field = text(modifier.get("field"))
            if field not in SHOWN and ids.get(field) != "characteristicTypes":
                pending.append(modifier)
    return found


def _uses(wrapper: str, raw: Raw, ids: dict[str, str]) -> Iterator[str]:
    kind, field = text(raw.get("type")), text(raw.get("field"))
    if wrapper == "unconverted":
        yield text(raw.get("name"))
    elif wrapper not in WRAPPERS:
        yield _spaced(wrapper)
    elif wrapper == "localConditionGroups":
        yield from _attributes(_spaced(wrapper), raw, QUERY_ATTRIBUTES - {"percentValue"})
        yield from _scope(_spaced(wrapper), raw, ids)
        if kind not in (*COMPARISONS, ALWAYS):
            yield f"local condition groups of the type “{kind}”"
        if field not in ("", "selections", "forces"):
            yield "local condition groups that count costs"
    elif wrapper in QUERIES:
        yield from _attributes(wrapper, raw, QUERY_ATTRIBUTES)
        yield from _scope(wrapper, raw, ids)
        kinds = {
            "constraints": ("min", "max", "exactly"),
            "conditions": (*COMPARISONS, *INSTANCE_TESTS, ALWAYS),
        }
        if kind not in kinds.get(wrapper, (kind,)):
            yield f"{wrapper} of the type “{kind}”"
        if field not in ("selections", "forces") and _unknown(field.removeprefix(LIMIT), ids):
            yield f"{wrapper} that count “{field}”"
        elif (what := ids.get(field.removeprefix(LIMIT), "costTypes")) != "costTypes":
            yield f"{wrapper} that count {_spaced(what)}"
        if "associations" in (ids.get(text(raw.get(key))) for key in ("childId", "scope")):
            yield f"{wrapper} that count associations"
        if field == "forces" and ids.get(text(raw.get("childId"))) == "categoryEntries":
            yield f"{wrapper} that count forces by category"
        if raw.get("scope") == "ancestor" and kind not in INSTANCE_TESTS:
            yield f"{wrapper} that count in the scope “ancestor”"
    elif wrapper == "conditionGroups" and kind not in ("", "and", "or", "not", "count"):
        yield f"condition groups of the type “{kind}”"
    elif wrapper == "modifierGroups" and kind not in ("", "and"):
        yield f"modifier groups of the type “{kind}”"
    elif wrapper == "modifiers":
        yield from _attributes(wrapper, raw, MODIFIER_ATTRIBUTES)
        yield from _scope(wrapper, raw, ids)
        numeric = ids.get(field) in ("constraints", "costTypes")
        if field not in OPERATIONS and _unknown(field, ids):
            yield f"modifiers of “{field}”"
        elif ids.get(field) == "associations":
            yield "modifiers of associations"
        elif kind not in OPERATIONS.get(field, ARITHMETIC if numeric else TEXT):
            yield f"modifiers of the type “{kind}”"
        for step in re.split(r"(?:^|\.)(?:profiles|rules)", text(raw.get("affects")))[0].split("."):
            known = ("self", "entries", "childs", "forces", "recursive", "unit", "model", "upgrade")
            if step not in known and _unknown(step, ids):
                yield f"modifiers that affect “{step}”"
    elif wrapper in ("categoryEntries", "categoryLinks"):
        if any(one.get("field") == "forces" for one in items(raw, "constraints")):
            yield "constraints that count forces by category"
        if any(number(cost.get("value")) for cost in items(raw, "costs")):
            yield "costs on categories"
    elif KINDS.get(wrapper) in ("profile", "rule", "infoGroup", "infoLink"):
        if any(modifier.reach for modifier in modifiers_of(raw)):
            yield "modifiers on profiles and rules that affect other entries"
    elif wrapper == "costTypes" and items(raw, "modifiers", "modifierGroups"):
        yield "modifiers on cost types"


def _spaced(wrapper: str) -> str:
    return re.sub("([A-Z])", r" \1", wrapper).lower()


def _unknown(word: str, ids: Collection[str]) -> bool:
    return word not in ids and bool(KEYWORD.fullmatch(word))


def _scope(wrapper: str, raw: Raw, ids: Collection[str]) -> Iterator[str]:
    scope = text(raw.get("scope"))
    if scope not in SCOPES and _unknown(scope, ids):
        yield f"{wrapper} with the scope “{scope}”"


def _attributes(wrapper: str, raw: Raw, known: Collection[str]) -> Iterator[str]:
    for key, value in raw.items():
        if key not in known and text(value) not in ("", "false"):
            yield f"“{key}” on {wrapper}"


def warnings(sources: Sequence[Source]) -> tuple[str, ...]:
    lines = []
    known = {source.id for source in sources}
    for source in sources:
        for link in items(source.raw, "catalogueLinks"):
            if text(link.get("targetId")) not in known:
                name = text(link.get("name")) or text(link.get("targetId"))
                what = "entries" if flag(link.get("importRootEntries")) else "shared entries"
                lines.append(f"{source.name} uses the {what} of “{name}”, which is missing.")
        links = (e for e in source.elements.values() if e.kind in TARGETS and not e.target)
        if dangling := [e.name or text(e.raw.get("targetId")) for e in links]:
            count = counted(len(dangling), "dangling link")
            lines.append(f"{source.name} has {count}, to {_some(dangling)}.")
        twice = [key for key, found in source.by_id.items() if key and len(found) > 1]
        if twice:
            count = counted(len(twice), "duplicate id")
            lines.append(f"{source.name} has {count}: {_some(twice)}. Links use the first.")
    homes = Counter(key for source in sources for key in source.by_id if key)
    if copied := [key for key, times in homes.items() if times > 1]:
        lines.append(
            f"The files share {counted(len(copied), 'duplicate id')}: {_some(copied)}. "
            "Each catalogue uses its own."
        )
    return _capped(lines)


def _some(names: list[str]) -> str:
    names = list(dict.fromkeys(names))
    shown = ", ".join(f"“{name}”" for name in names[:3])
    return f"{shown} and {len(names) - 3:,} more" if len(names) > 3 else shown


def _capped(lines: list[str]) -> tuple[str, ...]:
    more = len(lines) - MAX_LINES
    return (*lines[:MAX_LINES], f"and {more:,} more") if more > 0 else tuple(lines)
