"""Ten entries of each of two games, for measuring."""

from tests.support.lists import pick

SHIPS = [
    "isa/white-star",
    "ea-third-age/omega",
    "ea-third-age/nova",
    "ea-third-age/hyperion-assault",
    "ea-third-age/olympus",
    "narn/gquan",
    "narn/frazi",
    "drazi/sunhawk",
    "vree/xill",
    "abbai/bimith",
]
EXTRA = pick("extra", name="Support weapon", cost=8)
UNITS = [
    pick("leader", 1, EXTRA),
    *(pick("infantry", 1, EXTRA, figures=figures) for figures in (4, 5, 6, 8)),
    pick("vehicle", **{"class": "medium", "movement": "tracked", "armour_front": "4d10"}),
    pick("vehicle", **{"class": "light", "movement": "wheeled", "transport": 6}),
    *map(pick, ("salvo/light-mortar", "air/strafing-run", "dropship")),
]
