"""The data formats of other programs. This is the only module that imports one."""

from collections.abc import Mapping
from typing import Any

from rules.battlescribe.format import BattleScribe
from rules.engine.dataformat import DataFormat

AnyFormat = DataFormat[Any, Any, Any]

#: The format in which an upload is read if no format recognises it. Snapshots are of it too.
DEFAULT: AnyFormat = BattleScribe()
#: By key. Each key is also a choice of `RuleSet.format`.
FORMATS: Mapping[str, AnyFormat] = {one.key: one for one in (DEFAULT,)}


def of_data(files: Mapping[str, bytes]) -> AnyFormat | None:
    """The format of a game's data files. None for a rule set in Battleline's own format."""
    return next((one for one in FORMATS.values() if one.is_data(files)), None)


def of_roster(content: bytes) -> AnyFormat | None:
    """The format of a saved roster. None for a list file or a typed list."""
    return next((one for one in FORMATS.values() if one.is_roster(content)), None)


def of_text(text: str) -> AnyFormat | None:
    """The format whose data another program's text export is on. None for a typed list."""
    return next((one for one in FORMATS.values() if one.text_source(text)), None)
