"""Searches, each with an entry's phrases. The server and the browser must agree on them."""

STAR = ("White Star", "Interstellar Alliance", "Jump Engine")
GQUAN = ("G'Quan-class Heavy Cruiser", "Narn Regime")

FOUND = [
    *((query, STAR) for query in ("", "whitestar", "White-Star", "whites", "whit estar")),
    *((query, STAR) for query in ("alliance whitestar", "jumpengine", "white_star")),
    *((query, GQUAN) for query in ("gquan", "g quan", "G\u2019QUAN", "g\u00b4quan", "g-quan narn")),
    *((query, GQUAN) for query in ("gquanheavy", "quan", "g\u02bcquan")),
    ("sun hawk", ("Sunhawk",)),
    ("x wing", ("X-Wing",)),
    ("elnino", ("El Niño",)),
    ("élan", ("Elan",)),
    ("lodz", ("Łódź",)),
    ("Straße", ("Strasse",)),
]
NOT_FOUND = [
    *((query, STAR) for query in ("test", "starinter", "starwhite", "white narn")),
    ("g lan", ("Kaliva Lance Cruiser", "Gravitic Energy Grid")),
    ("sheavy", GQUAN),
]
