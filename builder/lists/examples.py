"""The example lists that come with each bundled game."""

from functools import cache

from django.conf import settings

from rules.engine import listfile
from rules.engine.limits import Limits
from rules.engine.roster import Roster


@cache
def examples() -> dict[tuple[str, str], Roster]:
    """By game and file name."""
    paths = sorted((settings.ASSETS / "fixtures").glob("*/examples/*.json"))
    rosters = {path: listfile.read(path.read_bytes(), Limits()) for path in paths}
    return {(roster.game, path.stem): roster for path, roster in rosters.items()}
