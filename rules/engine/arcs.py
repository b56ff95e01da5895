"""Where weapons fire, and the one drawing of it that pages and sheets share.

The drawing shows directions only. No source gives the bounds of an arc, so they are left open.
"""

import re
from dataclasses import dataclass
from html import escape
from typing import Literal

Arc = Literal["boresight", "fore", "port", "starboard", "aft", "aft boresight", "turret"]

#: Each side as a thick stroke around the hull, whose bow points up.
SIDES: dict[Arc, str] = {
    "fore": "M-5-6.2A8 8 0 0 1 5-6.2",
    "port": "M-6.2 5A8 8 0 0 1-6.2-5",
    "starboard": "M6.2-5A8 8 0 0 1 6.2 5",
    "aft": "M5 6.2A8 8 0 0 1-5 6.2",
}
HULL = "M0-3.6 2.6 3 0 1.6-2.6 3z"
#: A boresight as an arrow: from the hull on a weapon's diagram, and beyond the sides on a ship's.
ARROWS: dict[Arc, tuple[str, str]] = {
    "boresight": ("M0-12l3 4H1v4h-2v-4h-2z", "M0-18.5l2.6 4H.8v3H-.8v-3h-1.8z"),
    "aft boresight": ("M0 12l3-4H1V4h-2v4h-2z", "M0 18.5l2.6-4H.8v-3H-.8v3h-1.8z"),
}
FIGURES_AT: dict[Arc, tuple[float, float]] = {
    "boresight": (6, -15.5),
    "fore": (0, -8),
    "port": (-8, 0),
    "starboard": (8, 0),
    "aft": (0, 8),
    "aft boresight": (-6, 15.5),
    "turret": (10.6, 10.6),
}
#: What players type for an arc. No single letters: R is right in one game, and rear in the next.
WORDS: dict[str, tuple[Arc, ...]] = {
    **dict.fromkeys(("front", "fore", "forward", "prow", "bow"), ("fore",)),
    **dict.fromkeys(("left", "port"), ("port",)),
    **dict.fromkeys(("right", "starboard"), ("starboard",)),
    **dict.fromkeys(("rear", "aft", "stern"), ("aft",)),
    **dict.fromkeys(("sides", "broadsides"), ("port", "starboard")),
    **dict.fromkeys(("all", "turret", "360"), ("turret",)),
    **dict.fromkeys(("and", "arc", "arcs", "round", "around"), ()),
}


@dataclass(frozen=True)
class ArcDiagram:
    """All the arcs of a ship."""

    #: Each arc that has a weapon, with a figure to write in it, which may be empty.
    arcs: tuple[tuple[Arc, str], ...]
    caption: str = "Arcs"

    @property
    def description(self) -> str:
        return f"{self.caption}: " + ", ".join(" ".join(arc).strip() for arc in self.arcs)


def typed_arcs(text: str) -> tuple[Arc, ...]:
    """The arcs that a player's own words name. None, unless every word is understood."""
    words = re.findall(r"\w+", text.casefold())
    if not all(word in WORDS for word in words):
        return ()
    return tuple(dict.fromkeys(arc for word in words for arc in WORDS[word]))


def outline(weapons: tuple[tuple[Arc, ...], ...]) -> ArcDiagram | None:
    """The arcs of these weapons, with no figures. None if that would leave a weapon out."""
    if not weapons or not all(weapons):
        return None
    return ArcDiagram(tuple((arc, "") for arc in FIGURES_AT if any(arc in w for w in weapons)))


def weapon_svg(arcs: tuple[Arc, ...], attributes: str = "") -> str:
    """A mark as high as a line of text, in `currentColor`. The arc's name stands beside it."""
    solid = HULL + "".join(ARROWS[arc][0] for arc in arcs if arc in ARROWS)
    sides = "".join(SIDES.get(arc, "") for arc in arcs)
    return (
        f'<svg {attributes} viewBox="-12 -12 24 24" fill="none" stroke="currentColor">'
        '<circle r="10.5" opacity=".4"/>'
        + ('<circle r="8.5" stroke-width="5"/>' if "turret" in arcs else "")
        + (f'<path stroke-width="6" d="{sides}"/>' if sides else "")
        + f'<path fill="currentColor" stroke="none" d="{solid}"/></svg>'
    )


def ship_svg(diagram: ArcDiagram, attributes: str = "") -> str:
    """In `currentColor`, with white figures of the class `on` wherever they stand on that."""
    arcs = dict(diagram.arcs)
    armed, bare = (
        "".join(d for a, d in SIDES.items() if (a in arcs) is on) for on in (True, False)
    )
    solid = HULL + "".join(ARROWS[arc][1] for arc in arcs if arc in ARROWS)
    top, bottom = (19 if arc in arcs else 14 for arc in ARROWS)
    parts = [
        f'<g fill="none" stroke="currentColor" stroke-width="6.4"><path d="{armed}"/>',
        f'<path opacity=".14" d="{bare}"/>',
        '<circle r="12.6" stroke-width=".9"/></g>' if "turret" in arcs else "</g>",
        f'<path d="{solid}"/>',
        '<circle cx="10.6" cy="10.6" r="3.3"/>' if arcs.get("turret") else "",
    ]
    for arc, figure in arcs.items():
        x, y = FIGURES_AT[arc]
        ink = "" if arc in ARROWS else ' class="on" fill="#fff"'
        parts += [f'<text x="{x}" y="{y + 1.6:g}"{ink}>{escape(figure)}</text>'] if figure else []
    return (
        f'<svg {attributes} viewBox="-14 -{top} 28 {top + bottom}" fill="currentColor" '
        'font-family="Barlow Semi Condensed" font-size="4.6" font-weight="600" '
        f'text-anchor="middle">{"".join(parts)}</svg>'
    )
