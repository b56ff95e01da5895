"""The sheets of a game's workbook, and the headings that each may have.

The first heading of a column is the one that is written. If a sheet has two headings for one
column, the earlier here has that meaning, and the other is a stat.
"""

import re
from collections.abc import Mapping

from builder.core.spreadsheets import plain

Layout = Mapping[str, tuple[str, ...]]

FACTION = ("Faction", "Factions", "Army", "Fleet", "Side", "Nation", "Race", "Warband", "Force")
TRAITS = ("Traits", "Trait", "Special rules", "Keywords", "Abilities", "Rules", "Special", "Skills")
POINTS = ("Points", "Pts", "Cost", "Price", "Points cost", "Point cost", "Points value", "Pts cost")

UNITS: Layout = {
    "name": ("Name", "Unit name", "Unit", "Model", "Ship", "Entry", "Fighter", "Units", "Ships"),
    "faction": FACTION,
    "type": ("Type", "Unit type", "Category", "Role", "Slot", "Class", "Group"),
    "cost": (
        *POINTS,
        "Point value",
        "Points each",
        "Cost (pts)",
        "Cost (points)",
        "Points (pts)",
        "Price (pts)",
        "Pt",
        "PV",
        "Credits",
    ),
    "weapons": ("Weapons", "Weapon", "Armament", "Wargear", "Equipment"),
    "traits": TRAITS,
    "notes": ("Notes", "Note", "Description", "Comments", "Comment"),
    "min": ("Min", "Minimum", "At least", "Min count", "Min per list"),
    "max": ("Max", "Maximum", "At most", "Max count", "Max per list", "Max allowed"),
    "range": ("Limit", "Limits", "Availability", "Allowed"),
    "unique": ("Unique",),
    "requires": ("Requires", "Require", "Needs", "Requirement", "Requirements", "Prerequisite"),
    "excludes": ("Excludes", "Exclude", "Not with", "Cannot take with", "Incompatible with"),
    "id": ("Battleline ID",),
}
#: Those of a unit's columns that hold a limit.
UNIT_LIMITS = ("min", "max", "range", "unique", "requires", "excludes")
WEAPONS: Layout = {
    "name": ("Weapon", "Weapon name", "Name", "Weapons"),
    "unit": ("Unit", "Units", "Carried by", "Unit name", "Model", "Ship"),
    "faction": ("Faction",),
    "traits": TRAITS,
}
LIMITS: Layout = {
    "limit": ("Limit", "Rule", "Kind", "Restriction", "Constraint", "Type"),
    "number": ("Number", "Amount", "Value", "Count", "How many", "Share", "Percent"),
    "of": ("Applies to", "Of", "What", "Unit", "Units", "Name", "Subject", "Target"),
    "other": ("Other", "Other unit", "Other units", "With"),
    "faction": ("Faction", "For faction", "Only for", "Army"),
    "min": UNITS["min"],
    "max": UNITS["max"],
    "requires": UNITS["requires"],
    "excludes": UNITS["excludes"],
    "severity": ("If broken", "Severity"),
}
RULES: Layout = {
    "name": ("Rule", "Trait", "Name", "Special rule", "Keyword", "Ability", "Term"),
    "text": ("What it does", "Explanation", "Text", "Description", "Effect", "Meaning", "Rules"),
}
#: The Game sheet has no header: each row is one of these labels, and then its value.
GAME: Layout = {
    "name": ("Name", "Game", "Name of the game", "Title"),
    "summary": ("Summary", "Description", "About"),
    "unit": ("One point is called", "Points are called", "Points name", "Currency"),
    "points": ("Usual size of a list", "Points limit", "Points", "Limit", "List size", "Size"),
    "mixed": ("A list may mix factions", "Mixed factions", "Allies"),
    "factions": ("Factions",),
    "accent": ("Colour", "Color"),
}
LAYOUTS = {"units": UNITS, "weapons": WEAPONS, "limits": LIMITS, "rules": RULES, "game": GAME}
TITLES: Layout = {
    "units": ("Units", "Unit", "Entries", "Models", "Ships", "Roster", "Profiles"),
    "weapons": ("Weapons", "Weapon", "Armoury", "Armory", "Wargear"),
    "limits": ("Limits", "Limit", "Restrictions", "Constraints"),
    "rules": ("Rules", "Traits", "Special rules", "Glossary", "Keywords", "Abilities"),
    "game": ("Game", "Settings"),
}
#: After a stat's heading, this asks for tick boxes.
BOXES = re.compile(r"\s*[(\[](tick ?)?boxes[)\]]$", re.IGNORECASE)


def meaning(heading: str, layout: Layout) -> tuple[str, int] | None:
    """The column that the heading names, and how far down its spellings the heading comes."""
    word = plain(heading)
    for name, spellings in layout.items():
        if word in (words := list(map(plain, spellings))):
            return name, words.index(word)
    return None


def is_reserved(label: str, holder: str) -> bool:
    """Whether a stat of this name would read back from a spreadsheet as something else."""
    found = meaning(label, UNITS if holder == "entry" else WEAPONS)
    return bool(BOXES.search(label) or (found and (found[1] == 0 or found[0] in UNIT_LIMITS)))
