"""A game system or catalogue of BattleScribe 1.15, in the form of version 2.

Whatever has no sure counterpart is named under `unconverted`, and so is listed as not evaluated.
"""

from collections.abc import Callable, Collection

from rules.battlescribe.logic import LIMIT
from rules.battlescribe.parser import Document
from rules.battlescribe.values import elements, flag, items, number, number_or_none, text
from rules.engine.limits import Refused

#: The id of the format's only cost type.
POINTS = "points"
EVERYWHERE = {"scope": "roster", "includeChildSelections": True, "includeChildForces": True}
IN_FORCE = {"scope": "force", "includeChildSelections": True}
PERCENT = {"field": LIMIT + POINTS, "percentValue": True}
#: What each pair of attributes, such as `minInForce` and `maxInForce`, counts.
ENTRY_LIMITS: dict[str, Document] = {
    "Selections": {"field": "selections", "scope": "parent", "shared": False},
    "Points": {"field": POINTS, "scope": "parent", "shared": False},
    "InForce": {"field": "selections", **IN_FORCE},
    "InRoster": {"field": "selections", **EVERYWHERE},
}
CATEGORY_LIMITS: dict[str, Document] = {
    "Selections": {"field": "selections", "scope": "parent"},
    "Points": {"field": POINTS, "scope": "parent"},
    "Percentage": {**PERCENT, "scope": "parent"},
}
FORCE_LIMITS = {k: v | {"scope": "self", "childId": "any"} for k, v in CATEGORY_LIMITS.items()}
NO_LIMIT = {"min": 0, "max": -1}
SCOPES: dict[str, Document] = {
    "roster": EVERYWHERE,
    "force type": IN_FORCE,
    "category": {"scope": "primary-category", "includeChildSelections": True},
    "direct parent": {"scope": "parent"},
}
TESTS = {
    "less than": "lessThan",
    "greater than": "greaterThan",
    "equal to": "equalTo",
    "not equal to": "notEqualTo",
    "at least": "atLeast",
    "at most": "atMost",
    "instance of": "instanceOf",
}
LINKS = {"entry": "selectionEntry", "entry group": "selectionEntryGroup"}
#: Attributes that mean the same in both versions.
KEPT = (
    *("id", "name", "type", "hidden", "collective", "book", "page", "description", "typeId"),
    *("targetId", "revision", "gameSystemId", "gameSystemRevision"),
    *("authorName", "authorContact", "authorUrl"),
)


class _NoCounterpart(Exception):
    """Names what a modifier uses that version 2 cannot say."""


def upgraded(kind: str, old: Document) -> Document:
    """Refuses a file whose elements or numbers are not those of the format."""
    upgrade = _Upgrade(kind, old)
    new = upgrade.catalogue(old) if kind == "catalogue" else upgrade.game_system(old)
    notes = [{"name": f"{what}, from BattleScribe 1.15"} for what in upgrade.unconverted]
    return _filled(new | {"battleScribeVersion": "2.00", "unconverted": notes})


class _Upgrade:
    """Each method takes the keys that it understands out of a copy, and `rest` sees to the rest."""

    def __init__(self, kind: str, top: Document) -> None:
        self.in_catalogue = kind == "catalogue"
        self.unconverted: list[str] = []
        #: By id. The old format repeats a category in each force type that has it.
        self.categories: dict[str, Document] = {}
        #: Each target's id with a field of it that some link modifies.
        self.modified_by_links = {
            (text(link.get("targetId")), text(modifier.get("field")))
            for wrapper, link in elements(top)
            if wrapper == "links"
            for modifier in items(link, "modifiers")
        }

    def rest(self, old: Document, new: Document) -> Document:
        for key, value in old.items():
            if isinstance(value, list | dict):
                raise Refused(f"“{key[:50]}” is out of place")
            if key in KEPT:
                new[key] = value
            elif key.startswith("countTowardsParent"):
                if flag(value):
                    self.unconverted.append("counts towards a parent's limits")
            elif key not in ("books", "battleScribeVersion", "gameSystemName"):
                self.unconverted.append(f"the attribute “{key[:50]}”")
        return _filled(new)

    def game_system(self, old: Document) -> Document:
        old = dict(old)
        new = {
            "costTypes": [{"id": POINTS, "name": "pts"}],
            "forceEntries": _each(old, "forceTypes", self.force),
            "categoryEntries": list(self.categories.values()),
            "profileTypes": _each(old, "profileTypes", self.profile_type),
        }
        return self.rest(old, new)

    def force(self, old: Document) -> Document:
        new = self.limited(old, FORCE_LIMITS)
        new["categoryLinks"] = _each(old, "categories", lambda one: self.category(one, old))
        new["forceEntries"] = _each(old, "forceTypes", self.force)
        return self.rest(old, new)

    def category(self, old: Document, force: Document) -> Document:
        target = text(old.get("id"))
        self.categories.setdefault(target, {"id": target, "name": text(old.get("name"))})
        link = self.rest(old, self.limited(old, CATEGORY_LIMITS))
        return link | {"id": f"{text(force.get('id'))}-{target}", "targetId": target}

    def profile_type(self, old: Document) -> Document:
        kinds = _each(old, "characteristics", lambda one: self.rest(one, {}))
        return self.rest(old, {"characteristicTypes": kinds})

    def catalogue(self, old: Document) -> Document:
        old = dict(old)
        new = self.contents(old) | {
            "sharedSelectionEntries": _each(old, "sharedEntries", self.entry),
            "sharedSelectionEntryGroups": _each(old, "sharedEntryGroups", self.group),
            "sharedRules": _each(old, "sharedRules", self.info),
            "sharedProfiles": _each(old, "sharedProfiles", self.info),
        }
        return self.rest(old, new)

    def contents(self, old: Document) -> Document:
        links = _each(old, "links", self.link)
        return {
            "selectionEntries": _each(old, "entries", self.entry),
            "selectionEntryGroups": _each(old, "entryGroups", self.group),
            "entryLinks": [link for link in links if link["type"] in LINKS.values()],
            "infoLinks": [link for link in links if link["type"] not in LINKS.values()],
            "rules": _each(old, "rules", self.info),
            "profiles": _each(old, "profiles", self.info),
        }

    def entry(self, old: Document) -> Document:
        new = self.limited(old, ENTRY_LIMITS, POINTS) | self.contents(old) | _category_link(old)
        new["costs"] = [{"typeId": POINTS, "name": "pts", "value": _figure(old, "points", 0)}]
        return self.rest(old, new)

    def group(self, old: Document) -> Document:
        new = self.limited(old, ENTRY_LIMITS) | self.contents(old)
        new["defaultSelectionEntryId"] = old.pop("defaultEntryId", None)
        return self.rest(old, new)

    def link(self, old: Document) -> Document:
        kind = text(old.pop("linkType", None))
        if kind not in (*LINKS, "rule", "profile"):
            raise Refused(f"a link has the unknown type “{kind[:50]}”")
        fields = [*_attributes(ENTRY_LIMITS), *[POINTS] * (kind == "entry")]
        new = {"modifiers": self.modifiers(old, fields if kind in LINKS else None)}
        return self.rest(old, new | _category_link(old)) | {"type": LINKS.get(kind, kind)}

    def info(self, old: Document) -> Document:
        values = _each(old, "characteristics", self.characteristic)
        return self.rest(old, {"characteristics": values, "modifiers": self.modifiers(old, None)})

    def characteristic(self, old: Document) -> Document:
        new = {"typeId": old.pop("characteristicId", None), "$text": old.pop("value", None)}
        return self.rest(old, new)

    def limited(self, old: Document, limits: dict[str, Document], *fields: str) -> Document:
        """Constraints and modifiers. A constraint's id is its old attribute, as modifiers say."""
        modifiers = self.modifiers(old, [*_attributes(limits), *fields])
        modified = {modifier["field"] for modifier in modifiers}
        constraints = []
        for name, query in limits.items():
            for bound, unlimited in NO_LIMIT.items():
                key = bound + name
                value = _figure(old, key, unlimited)
                linked = (text(old.get("id")), key) in self.modified_by_links
                if number(value) != unlimited or key in modified or linked:
                    constraints.append({"id": key, "type": bound, "value": value, **query})
        return {"constraints": constraints, "modifiers": modifiers}

    def modifiers(self, owner: Document, fields: Collection[str] | None) -> list[Document]:
        """`fields` are the owner's numbers, or None for a rule or a profile, which is only text."""
        found = []
        for old in _each(owner, "modifiers", dict):
            try:
                found.append(self.modifier(old, fields))
            except _NoCounterpart as what:
                self.unconverted.append(f"modifiers {what}")
        return found

    def modifier(self, old: Document, fields: Collection[str] | None) -> Document:
        kind, field = text(old.get("type")), text(old.get("field"))
        new: Document = {"type": kind, "field": field, "value": old.get("value")}
        if kind in ("hide", "show"):
            new = {"type": "set", "field": "hidden", "value": kind == "hide"}
        elif fields is not None and field != "name":
            if field not in fields:
                raise _NoCounterpart(f"of “{field[:50]}”")
            new["value"] = _figure(old, "value")
        if flag(old.get("repeat")):
            counted = text(old.get("incrementField"))
            # The editor's own upgrade counts these one way in a repeat and another in a condition.
            if counted in ("percent", "total selections"):
                raise _NoCounterpart(f"that repeat by “{counted}”")
            query = self.query(counted, old.get("incrementParentId"), old.get("incrementChildId"))
            step = {
                "value": _figure(old, "incrementValue"),
                "repeats": _figure(old, "numRepeats", 1),
            }
            new["repeats"] = [query | step]
        return self.tested(old, new)

    def tested(self, old: Document, new: Document) -> Document:
        new["conditions"] = _each(old, "conditions", self.condition)
        new["conditionGroups"] = _each(
            old, "conditionGroups", lambda group: self.tested(group, {"type": group.get("type")})
        )
        self.rest({key: value for key, value in old.items() if isinstance(value, list | dict)}, {})
        return _filled(new)

    def condition(self, old: Document) -> Document:
        kind, field = text(old.get("type")), text(old.get("field"))
        instance = kind == "instance of"
        if kind not in TESTS or (instance and not self.in_catalogue):
            raise _NoCounterpart(f"with the test “{kind[:50]}”")
        counted = "selections" if instance else field
        query = self.query(counted, old.get("parentId"), old.get("childId"))
        return query | {"type": TESTS[kind], "value": _figure(old, "value", 0)}

    def query(self, field: str, parent_id: object, child_id: object) -> Document:
        parent, child = text(parent_id), text(child_id)
        if field == "points limit":
            return {"field": LIMIT + POINTS, "scope": "roster", "childId": "any"}
        if field == "total selections":
            roots = EVERYWHERE | {"includeChildSelections": False}
            return {"field": "selections", "childId": "any", **roots}
        if self.in_catalogue:
            placed = parent in SCOPES or _is_id(parent)
            if field in ("selections", POINTS) and placed and _is_id(child):
                return {"field": field, "childId": child, **SCOPES.get(parent, {"scope": parent})}
        elif field in ("selections", POINTS, "percent") and _is_id(parent):
            # In a game system, the parent is the category that is counted.
            what = PERCENT if field == "percent" else {"field": field}
            return {"scope": "force", "childId": parent, **what}
        raise _NoCounterpart(f"that count “{field[:50]}” of “{child[:50]}” in “{parent[:50]}”")


def _each(old: Document, key: str, convert: Callable[[Document], Document]) -> list[Document]:
    found = old.pop(key, [])
    if not isinstance(found, list) or not all(isinstance(item, dict) for item in found):
        raise Refused(f"“{key}” is not a list of elements")
    return [convert(dict(item)) for item in found]


def _figure(old: Document, key: str, default: int | None = None) -> str:
    value = text(old.pop(key, default))
    if number_or_none(value) is None:
        raise Refused(f"“{key}” is “{value[:50]}”, which is not a number")
    return value


def _attributes(limits: Collection[str]) -> list[str]:
    return [bound + name for name in limits for bound in NO_LIMIT]


def _is_id(word: str) -> bool:
    """The format's keywords, such as “no child”, stand where ids do."""
    return bool(word) and " " not in word and word not in SCOPES


def _category_link(old: Document) -> Document:
    category = text(old.pop("categoryId", None))
    if category in ("", "(No Category)"):
        return {}
    link = {"id": f"{text(old.get('id'))}-category", "targetId": category, "primary": True}
    return {"categoryLinks": [link]}


def _filled(new: Document) -> Document:
    """Without empty values, as the parser leaves it, so that an export has the same digest."""
    return {key: value for key, value in new.items() if value is not None and value != []}
