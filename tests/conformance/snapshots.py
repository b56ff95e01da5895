"""A tree in the suite's terms and in the suite's order."""

import re

from rules.battlescribe import info


def roster(session):
    tree, system = session.tree, session.system
    forces = _forces(tree.root)
    return {
        "name": session.name,
        "gameSystemId": system.id,
        "gameSystemName": system.name,
        "costs": _costs(system, tree.totals),
        "costLimits": _costs(system, tree.limits),
        "costCount": len(tree.totals),
        "forces": forces,
        "forceCount": len(forces),
        "selectionCount": sum(force["selectionCount"] for force in forces),
    }


def errors(tree):
    """Each is the owners that the suite may name for it, and where it comes from."""
    found = []
    for fault in tree.faults:
        if fault.severity == "error":
            reading = fault.reading
            # The suite repeats a limit on forces for each force. The site says it once.
            each = reading and reading.owner.is_force and reading.constraint.field == "forces"
            error = {"on": _owner(fault), "from": "/".join(fault.origin), "message": fault.message}
            found += [error] * (max(len(reading.counted), 1) if each else 1)
    return found


def _owner(fault):
    node, reading = fault.node, fault.reading
    if reading and reading.owner.is_force and reading.scope.kind == "roster":
        return "roster"
    if reading and reading.owner.kind == "category":
        return f"category {reading.owner.target_id}"
    if reading and node.is_force and reading.constraint.scope == "parent" and reading.owner.primary:
        return f"category {reading.owner.primary}"
    if reading and reading.constraint.scope == "parent" and not reading.scope.is_force:
        node = reading.scope
    if node.kind == "roster":
        return "roster"
    return f"{'force' if node.is_force else 'selection'} {node.target_id}"


def _costs(system, amounts):
    kinds = system.cost_types
    return [
        {"typeId": kind, "name": kinds[kind].name, "hidden": kinds[kind].hidden, "value": value}
        for kind, value in amounts.items()
    ]


def _natural(node):
    parts = re.split(r"(\d+)", node.name.casefold())
    return [int(part) if n % 2 else part for n, part in enumerate(parts)]


def _forces(parent):
    forces = parent.forces(nested=False)
    if parent.is_force:
        forces.sort(key=lambda force: parent.option.forces.index(force.option))
    else:
        forces.sort(key=_natural)
    return [_force(force) for force in forces]


def _force(node):
    links = node.option.category_links
    slots = {link.id: n for n, link in enumerate(links)}
    roots = [child for child in node.children if not child.is_force]
    roots.sort(key=lambda root: (slots.get(root.primary, -1), _natural(root)))
    children = _forces(node)
    categories = [{"name": node.group(link).name, "entryId": link.id} for link in links]
    return {
        **_shared(node),
        "catalogueId": node.catalogue_id,
        "catalogueName": node.catalogue.name,
        "categories": [{"name": "Uncategorised", "entryId": "(No Category)"}, *categories],
        "publications": [{"id": i, "name": n} for i, n in node.state.system.publications.items()],
        "selections": [_selection(root) for root in roots],
        "selectionCount": len(roots),
        "availableEntryCount": len(node.contents.entries),
        "childForces": children,
        "childForceCount": len(children),
    }


def _selection(node):
    return {
        **_shared(node),
        "entryGroupId": node.entry_group_id,
        "type": node.type,
        "number": node.number,
        "costs": _costs(node.state.system, node.costs),
        "categories": [
            {"entryId": category, "name": name, "primary": category == node.primary}
            for category, name in sorted(node.categories.items(), key=lambda pair: pair[1])
        ],
        "children": [_selection(child) for child in sorted(node.children, key=_natural)],
        "childCount": len(node.children),
    }


def _shared(node):
    publication = node.option.attribute("publicationId")
    return {
        "name": node.name,
        "entryId": node.entry_id,
        "hidden": node.hidden,
        "customName": node.selection.name,
        "customNotes": node.selection.notes,
        "page": node.field("page", node.option.attribute("page")),
        "publicationId": publication,
        "publicationName": node.state.system.publications.get(publication, ""),
        "profiles": [
            {
                **_info(profile),
                "typeId": profile.type_id,
                "typeName": profile.type_name,
                "characteristics": [
                    {"typeId": kind, "name": name, "value": value}
                    for kind, name, value in profile.characteristics
                ],
            }
            for profile in info.profiles(node)
        ],
        "rules": [{**_info(rule), "description": rule.description} for rule in info.rules(node)],
    }


def _info(item):
    return {
        "name": item.name,
        "hidden": False,
        "page": item.page,
        "publicationId": item.publication_id,
    }
