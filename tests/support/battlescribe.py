"""A small made-up game in BattleScribe's shape, and the helpers that write such documents."""

from decimal import Decimal

from rules.battlescribe.system import System
from rules.battlescribe.tree import Tree
from rules.engine.roster import Selection

FLEET = "force:fleet:navy"
RAID = "force:fleet:raiders"


def entry(id, name=None, points=0, type="upgrade", category=None, **more):
    made = {"id": id, "name": name or id.title(), "type": type, **more}
    made["costs"] = [{"name": "pts", "typeId": "pts", "value": points}]
    if category:
        made["categoryLinks"] = [{"id": f"{id}-in", "targetId": category, "primary": True}]
    return made


def link(id, target, type="selectionEntry", **more):
    return {"id": id, "targetId": target, "type": type, **more}


def limit(type, value, id=None, scope="parent", field="selections", **more):
    made = {"type": type, "value": value, "scope": scope, "field": field, **more}
    return {"id": id or f"{type}-{value}", **made}


def query(type, value, child, scope="force", field="selections", **more):
    """A condition, or with no type a repeat."""
    made = {"value": value, "childId": child, "scope": scope, "field": field, **more}
    return {"type": type, **made} if type else {"repeats": 1, **made}


def modifier(type, field, value, *conditions, **more):
    return {"type": type, "field": field, "value": value, "conditions": list(conditions), **more}


def hull(id, name, hits, **more):
    values = [
        {"name": "Hits", "typeId": "hits", "$text": str(hits)},
        {"name": "Speed", "typeId": "speed", "$text": "20cm"},
    ]
    made = {"id": id, "name": name, "typeId": "ship", "typeName": "Ship"}
    return {**made, "characteristics": values, **more}


def game_system(**more):
    """A fleet may have 1 Battleship per 3 Cruisers."""
    per_three = modifier("increment", "battleships", 1, repeats=[query(None, 3, "cruiser")])
    categories = [
        {"id": "fleet-commander", "targetId": "commander"},
        {
            "id": "fleet-battleship",
            "targetId": "battleship",
            "constraints": [limit("max", 0, "battleships")],
            "modifiers": [per_three],
        },
        {"id": "fleet-cruiser", "targetId": "cruiser"},
        {"id": "fleet-escort", "targetId": "escort"},
    ]
    columns = [{"id": "hits", "name": "Hits"}, {"id": "speed", "name": "Speed"}]
    system = {
        "id": "void",
        "name": "Void Fleets",
        "revision": 1,
        "battleScribeVersion": "2.03",
        "costTypes": [{"id": "pts", "name": "pts", "defaultCostLimit": -1}],
        "profileTypes": [{"id": "ship", "name": "Ship", "characteristicTypes": columns}],
        "categoryEntries": [
            {"id": id, "name": id.title()}
            for id in ("commander", "battleship", "cruiser", "escort")
        ],
        "forceEntries": [{"id": "fleet", "name": "Fleet", "categoryLinks": categories}],
        "sharedRules": [{"id": "slow", "name": "Slow", "description": "Turns once a move."}],
        "sharedSelectionEntries": [entry("armour", points=10, constraints=[limit("max", 1)])],
    }
    return {"gameSystem": system | more}


def catalogue(*entries, id="navy", **more):
    made = {"id": id, "name": id.title(), "revision": 1, "gameSystemId": "void"}
    return {"catalogue": {**made, "selectionEntries": list(entries), **more}}


def documents():
    """Navy: an Admiral, a Dreadnought, Line Cruisers and Picket Squadrons. Raiders: Corsairs."""
    weapons = {
        "id": "weapons",
        "name": "Weapons",
        "defaultSelectionEntryId": "guns",
        "constraints": [limit("min", 1), limit("max", 1)],
        "selectionEntries": [entry("guns"), entry("lances", points=20)],
    }
    armoured = modifier("increment", "hits", 1, query("atLeast", 1, "armour", scope="self"))
    no_admiral = modifier("set", "hidden", True, query("lessThan", 1, "admiral"))
    picket = entry("picket", points=30, type="model", profiles=[hull("picket-hull", "Picket", 1)])
    picket["constraints"] = [limit("min", 2), limit("max", 6)]
    navy = catalogue(
        entry(
            "admiral", None, 50, "model", "commander", constraints=[limit("max", 1, scope="roster")]
        ),
        entry(
            "dreadnought",
            points=300,
            type="model",
            category="battleship",
            profiles=[hull("dreadnought-hull", "Dreadnought", 12)],
            infoLinks=[link("dreadnought-slow", "slow", "rule")],
            selectionEntries=[entry("flag", "Flag Bridge", 25, modifiers=[no_admiral])],
        ),
        entry(
            "line",
            "Line Cruiser",
            points=150,
            type="model",
            category="cruiser",
            profiles=[hull("line-hull", "Line Cruiser", 8, modifiers=[armoured])],
            selectionEntryGroups=[weapons],
            entryLinks=[link("line-armour", "armour")],
        ),
        entry("squadron", "Picket Squadron", 0, "unit", "escort", selectionEntries=[picket]),
    )
    corsair = entry("corsair", None, 120.5, "model", "cruiser")
    corsair["profiles"] = [hull("corsair-hull", "Corsair", 6)]
    return [game_system(), navy, catalogue(corsair, id="raiders")]


def game(*entries, **more):
    """A game whose one catalogue has these entries, and `more` besides."""
    return System([game_system(), catalogue(*entries, **more)])


def codes(tree):
    return [fault.code for fault in tree.faults]


def pick(entry, *children, count=1):
    return Selection(entry, count=count, selections=children)


def fleet(system, *selections, points=None):
    """The tree of one Navy fleet."""
    system = system if isinstance(system, System) else System(system)
    limits = {} if points is None else {"pts": Decimal(points)}
    return Tree(system, [pick(FLEET, *selections)], limits)
