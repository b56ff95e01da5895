"""The colour, emblem and short name of each game and faction. They are no part of a rule set."""

import random
from functools import cache, lru_cache
from typing import Any, NamedTuple

from django.conf import settings
from django.utils.html import format_html
from django.utils.safestring import SafeString


class Emblem(NamedTuple):
    colour: str
    #: SVG path data.
    frame: str
    charge: str
    #: Empty unless it is a bundled game or faction.
    short_name: str = ""

    @property
    def svg(self) -> SafeString:
        """An element for a page, and also a whole SVG document."""
        return format_html(
            '<svg xmlns="http://www.w3.org/2000/svg" class="emblem" viewBox="0 0 48 48" '
            'aria-hidden="true"><path fill="{}" d="{}"/>'
            '<path fill="#fff" fill-rule="evenodd" d="{}"/></svg>',
            self.colour,
            self.frame,
            self.charge,
        )

    @property
    def wash(self) -> SafeString:
        """Tints its parent. The content security policy allows no colour in a `style`."""
        return format_html(
            '<svg class="wash" aria-hidden="true">'
            '<rect fill="{}" width="100%" height="100%"/></svg>',
            self.colour,
        )


@lru_cache(maxsize=1_000)
def emblem_for(game: str, faction: str = "") -> Emblem:
    """The faction's emblem, or with no faction the game's."""
    data = _data()
    listed = data["factions"].get(game, {}).get(faction) if faction else data["games"].get(game)
    if listed:
        name, colour, frame, charge = listed
        return Emblem(data["colours"][colour], data["frames"][frame], data["charges"][charge], name)
    chance = random.Random(f"{game} {faction}")
    parts = (chance.choice([*data[part].values()]) for part in ("colours", "frames", "charges"))
    return Emblem(*parts)


@cache
def _data() -> dict[str, Any]:
    import yaml  # Slow to import, and checking a list needs none.

    data: dict[str, Any] = yaml.safe_load((settings.ASSETS / "fixtures/emblems.yaml").read_bytes())
    return data
