"""A small invented game, to download and type over."""

from builder.core.spreadsheets import Cells

UNITS: Cells = (
    ("Name", "Faction", "Type", "Points", "Move", "Save", "Wounds (boxes)",
     "Weapons", "Traits", "Max", "Requires"),
    ("Marshal", "Wardens", "Leader", 40, 5, "3+", 4, "Pistol, Sabre", "Steady", 1),
    ("Trooper", "Wardens", "Troops", 10, 5, "5+", 1, "Rifle"),
    ("Marksman", "Wardens", "Troops", 18, 5, "5+", 1, "Long rifle", "Hidden", 2),
    ("Walker", "Wardens", "Vehicle", 55, 7, "3+", 8, "2x Cannon", "Steady", "", "Marshal"),
    ("Chief", "Raiders", "Leader", 35, 6, "4+", 4, "Sabre", "", 1),
    ("Runner", "Raiders", "Troops", 8, 7, "6+", 1, "Pistol", "Hidden"),
    ("Buggy", "Raiders", "Vehicle", 35, 12, "5+", 5, "Cannon"),
    ("Hired gun", "", "Troops", 20, 6, "4+", 2, "2x Pistol", "", 1),
)  # fmt: skip

SHEETS: dict[str, Cells] = {
    "Units": UNITS,
    "Weapons": (
        ("Weapon", "Range", "Dice", "Traits"),
        ("Pistol", 8, 1),
        ("Rifle", 24, 1),
        ("Long rifle", 36, 1, "Piercing"),
        ("Cannon", 30, "2D6", "Piercing"),
        ("Sabre", "Melee", 3),
    ),
    "Limits": (
        ("Limit", "Number", "Applies to", "Other", "Faction"),
        ("At least", 1, "Leader"),
        ("At least", 2, "Troops"),
        ("At most", "40%", "Vehicle"),
        ("Excludes", "", "Hired gun", "Marksman"),
    ),
    "Rules": (
        ("Rule", "What it does"),
        ("Steady", "It may move and fire with no penalty."),
        ("Hidden", "It cannot be shot at from more than 12 inches while it is in cover."),
        ("Piercing", "The target's save is 1 worse."),
    ),
    "Game": (
        ("Setting", "Value"),
        ("Name", "Border Skirmish"),
        ("One point is called", "point"),
        ("Usual size of a list", 150),
        ("A list may mix factions", "No"),
    ),
}
