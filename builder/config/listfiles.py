"""List files, BattleScribe rosters and typed lists named on the command line."""

from pathlib import Path

from django.conf import settings

from builder.accounts.viewer import Viewer
from builder.lists.services.opening import Opened, open_saved
from builder.paste.services import open_any
from rules.battlescribe.saved import is_roster
from rules.engine.limits import Refused


def open_path(name: str) -> Opened:
    try:
        with Path(name).open("rb") as file:
            data = file.read(settings.LIMITS.any_list_bytes + 1)
    except OSError as error:
        raise Refused(f"The file cannot be read: {error.strerror}.") from None
    return (open_saved if is_roster(data) else open_any)(data, Viewer(host=True))
