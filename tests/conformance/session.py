"""A case's actions, as changes to the same selections that the site edits."""

import re
from dataclasses import replace
from decimal import Decimal

from rules.battlescribe import rosters, saved
from rules.battlescribe.system import System
from rules.battlescribe.tree import Tree
from rules.engine.limits import Limits
from tests.conformance.expectations import Failure

REFERENCE = re.compile(r"\$\{\{\s*steps\.(.+?)\s*\}\}")


class Session:
    def __init__(self, case):
        setup = case["setup"]
        game = {"id": "game", "name": "Game", **setup["gameSystem"]}
        catalogues = [{"catalogue": catalogue} for catalogue in setup.get("catalogues", [])]
        self.system = System([{"gameSystem": game}, *catalogues])
        self.name = case.get("id", "")
        self.limits = {}
        self.results = {}
        self.tree = Tree(self.system, (), {})

    def filled(self, value):
        """A value with its references to earlier steps replaced."""
        if isinstance(value, dict):
            return {key: self.filled(inner) for key, inner in value.items() if key != "engines"}
        if isinstance(value, list):
            return [self.filled(inner) for inner in value]
        if isinstance(value, str):
            return REFERENCE.sub(lambda found: self.results[found[1]], value)
        return value

    def act(self, step):
        step = self.filled(step)
        action, step_id = step.pop("action"), step.pop("id", "")
        name = "do_" + re.sub("([A-Z])", r"_\1", action).lower()
        if not hasattr(self, name):
            raise Failure(f"unknown action {action}")
        if made := getattr(self, name)(**step):
            node = self.tree.nodes[made]
            self.results[f"{step_id}.forceId"] = node.force.selection.id
            self.results[f"{step_id}.selectionId"] = made
            for child in node.children:
                for key in (child.entry_id, *child.option.ids):
                    self.results.setdefault(f"{step_id}.selections.{key}", child.selection.id)

    def do_add_force(self, forceEntryId, catalogueId=None):
        playable = (c.id for c in self.system.catalogues.values() if not c.library)
        return self._add(self.tree.root, f"force:{forceEntryId}:{catalogueId or next(playable)}")

    def do_add_child_force(self, forceId, forceEntryId, catalogueId=None):
        parent = self.tree.nodes[forceId]
        return self._add(parent, f"force:{forceEntryId}:{catalogueId or parent.catalogue_id}")

    def do_remove_force(self, forceId):
        self._swap(self.tree.nodes[forceId])

    def do_duplicate_force(self, forceId):
        return self.do_duplicate_selection(None, forceId)

    def do_select_entry(self, forceId, entryId):
        return self._add(self.tree.nodes[forceId], entryId)

    def do_select_child_entry(self, forceId, selectionId, entryId):
        return self._add(self.tree.nodes[selectionId], entryId)

    def do_deselect_selection(self, forceId, selectionId):
        node = self.tree.nodes[selectionId]
        self.do_set_selection_count(forceId, selectionId, node.selection.count - 1)

    def do_set_selection_count(self, forceId, selectionId, count):
        node = self.tree.nodes[selectionId]
        self._swap(node, *([replace(node.selection, count=count)] if count > 0 else []))

    def do_duplicate_selection(self, forceId, selectionId):
        node = self.tree.nodes[selectionId]
        copy = node.selection.copy()
        self._swap(node, node.selection, copy)
        return copy.id

    def do_set_cost_limit(self, costTypeId, value):
        self.limits[costTypeId] = Decimal(str(value))
        self._rebuild(self.tree.selections)

    def do_set_customization(
        self, forceId, selectionId=None, categoryEntryId=None, customName=None, customNotes=None
    ):
        if categoryEntryId:
            raise Failure("a list keeps no name or notes for a category")
        node = self.tree.nodes[selectionId or forceId]
        given = {"name": customName, "notes": customNotes}
        changes = {key: value for key, value in given.items() if value is not None}
        self._swap(node, replace(node.selection, **changes))

    def do_load_roster(self, content):
        roster, _ = rosters.convert(saved.read(content.encode(), Limits()), self.system, Limits())
        self.name, self.limits = roster.name, rosters.limits_of(roster.settings, self.system)
        self._rebuild(roster.selections)

    def _add(self, parent, entry):
        new = self.tree.create(parent, entry)
        if new is None:
            raise Failure(f"{entry} cannot be added")
        old = next((child for child in parent.children if child.entry_id == new.entry), None)
        if old and self.tree.stacks(parent, new.entry):
            self._swap(old, replace(old.selection, count=old.selection.count + 1))
            return old.selection.id
        self._set_children(parent, [*self._children(parent), new])
        return new.id

    def _children(self, node):
        return node.selection.selections if node.parent else self.tree.selections

    def _swap(self, node, *selections):
        siblings = self._children(node.parent)
        swapped = (selections if s is node.selection else [s] for s in siblings)
        self._set_children(node.parent, [s for some in swapped for s in some])

    def _set_children(self, node, children):
        if node.parent:
            self._swap(node, replace(node.selection, selections=tuple(children)))
        else:
            self._rebuild(children)

    def _rebuild(self, selections):
        self.tree = Tree(self.system, selections, self.limits)
